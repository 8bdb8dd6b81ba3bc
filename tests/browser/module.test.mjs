// The JavaScript module, and its example page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { GAME } from "./games.mjs";
import { boardWithSquare, markedRun } from "./recordings.mjs";
import { open, root, site } from "./suite.mjs";

/** The example page, with the module as `arcscope` and with `failure(work)`, which gives the message that work throws. */
async function example(t) {
  const page = await open(t, "example/index.html");
  await page.see("Actions: 0", "#score");
  await page.evaluate(async () => {
    window.arcscope = await import("../arcscope.js");
    window.failure = (work) => {
      try {
        work();
      } catch (error) {
        return error.message;
      }
    };
  });
  return page;
}

test("the example page plays a game, reads a log and links to a move", async (t) => {
  const page = await example(t);
  await page.press("Right");
  await page.see("Actions: 1", "#score");
  await (await page.$("#log")).uploadFile(page.file("run.jsonl", markedRun("ls20-9607627b")));
  await page.see("Actions: 9 · levels: 1 · score: 3.57", "#score");
  await page.focus("#move");
  for (const key of ["Home", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await page.see("Move 2 · ✗ noop", "#grade");
  assert.deepEqual(await page.cells("main"), boardWithSquare(20).flat());
  await page.checkScreen("example");
  await page.press("Open this move in arcscope");
  await page.see("Move 2", ".move-card");
});

test("a log in UTF-16 gives the same run", async (t) => {
  const note = "é 漢 😀";
  const rows = markedRun("ls20-9607627b").trim().split("\n").map((line) => JSON.parse(line));
  rows[1].data.action_input.reasoning = note;
  const little = Buffer.from(`\ufeff${rows.map((row) => JSON.stringify(row)).join("\r\n")}`, "utf16le");
  const page = await example(t);
  for (const bytes of [little, Buffer.from(little).swap16()]) {
    const read = (text) => arcscope.readLog(Uint8Array.fromBase64(text)).map((run) => [run.last, run.move(1).reasoning]);
    assert.deepEqual(await page.evaluate(read, bytes.toString("base64")), [[9, note]]);
  }
});

test("the types name what the module exports", async (t) => {
  const types = readFileSync(`${root}www/static/arcscope.d.ts`, "utf8");
  const declared = [...types.matchAll(/^export (?:function|const) (\w+)/gm)].map((match) => match[1]);
  assert.deepEqual(await (await example(t)).evaluate(() => Object.keys(arcscope)), declared.sort());
});

test("links made by the command line give the same boards in wasm", async (t) => {
  const samples = JSON.parse(readFileSync(`${root}tests/link/samples.json`, "utf8"));
  const opened = await (await example(t)).evaluate((samples) => {
    const table = Array.from({ length: 256 }, (_, byte) => [...Array(8)].reduce((sum) => (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0), byte));
    return samples.map((sample) => {
      const { run, move, note } = arcscope.openLink(sample.link);
      let sum = -1;
      for (let number = run.first; number <= run.last; number++) {
        for (const board of run.move(number).boards) for (const cell of board) sum = (sum >>> 8) ^ table[(sum ^ cell) & 255];
      }
      const { hit: hits, miss: misses } = arcscope.grade(run).hit_rates.moves;
      const { actions } = arcscope.scoreRun(run);
      return { ...sample, game: run.gameId, first: run.first, last: run.last, move, note, boards_crc32: ~sum >>> 0, hits, misses, actions };
    });
  }, samples);
  assert.deepEqual(opened, samples);
});

test("a log is read, scored, graded, linked and drawn", async (t) => {
  const answers = await (await example(t)).evaluate((log) => {
    const { readLog, score, scoreRun, grade, makeLink, openLink, png, gif } = arcscope;
    const [run] = readLog(new TextEncoder().encode(log));
    const link = makeLink(run, { moves: [2, 4], move: 3, note: "hello" });
    const part = openLink(link);
    const { action, x, y, reasoning } = part.run.move(3);
    return {
      scores: [score(run).score, scoreRun(part.run).score].map((score) => score.toFixed(2)),
      verdicts: grade(run).moves.map(({ move, ok, claims }) => [move, ok, claims[0].kind]),
      site: link.split("#")[0],
      part: [part.run.first, part.run.last, part.move, part.note, action, x, y, reasoning],
      pictures: [png(run, 2)[1], gif(run, { moves: [1, 2], grades: true })[0]].map((byte) => String.fromCharCode(byte)),
      failures: [() => readLog(""), () => run.board(10), () => openLink(link.slice(0, -2))].map(failure),
    };
  }, markedRun("ls20-9607627b"));
  assert.match(answers.failures.pop(), /^This link was cut off/);
  assert.deepEqual(answers, {
    scores: ["3.57", "3.57"],
    verdicts: [[1, true, "move"], [2, false, "noop"]],
    site: site.url,
    part: [1, 4, 3, "hello", "ACTION6", 40, 30, null],
    pictures: ["P", "G"],
    failures: ["log: this file is empty", "there is no move 10: this run has moves 0 to 9"],
  });
});

test("a game is loaded from its file, stepped and cloned", async (t) => {
  const answers = await (await example(t)).evaluate((source) => {
    const game = arcscope.loadGame({ "zz99.py": source }, { seed: 3 });
    const twin = game.clone();
    const replies = [game.act(4), game.act("ACTION4"), game.act(4)];
    twin.act(6, 40, 10);
    return {
      levels: replies.map((reply) => reply.levels_completed),
      boards: [[...replies[0].boards[0]], [...twin.board()]],
      moves: [game.run().last, twin.run().last],
      failures: [() => twin.act(6), () => twin.act(2), () => twin.act(4), () => arcscope.loadGame("none")].map(failure),
    };
  }, GAME);
  assert.deepEqual([answers.levels, answers.moves], [[0, 0, 1], [3, 1]]);
  assert.deepEqual(answers.boards, [boardWithSquare(15).flat(), boardWithSquare(40).flat()]);
  const expected = [/needs x and y/, /zz99.py, line \d+: KeyError/, /has stopped/, /not a built-in game/];
  expected.forEach((pattern, index) => assert.match(answers.failures[index], pattern));
});

test("the manual's program runs", async (t) => {
  const [, program] = readFileSync(`${root}docs/javascript.md`, "utf8").match(/```js\n([^]*?)```/);
  const page = await example(t);
  site.files.set("manual.js", page.file("manual.js", program));
  site.files.set("manual.html", page.file("manual.html", '<link rel="icon" href="icon.svg">'));
  await page.visit("manual.html");
  const [actions, link, state] = await page.evaluate(async () => {
    const printed = [];
    console.log = (...values) => printed.push(values.join(" "));
    await import("./manual.js");
    return printed;
  });
  assert.match(actions, /^\d+(,\d+)+$/);
  assert.match(state, /^NOT_FINISHED \d+$/);
  await page.visit(link);
  await page.see("✗", ".move-card");
});
