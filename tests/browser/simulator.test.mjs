// The simulator as WebAssembly: the official engine's boards, and limits that hold on a browser's small stack.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { GAME, spent } from "./games.mjs";
import { open, root, shared } from "./suite.mjs";

const { ARCSCOPE_PYTHON, ARCSCOPE_GAMES } = process.env;

async function withModule(t) {
  const page = await open(t, "example/index.html");
  await page.evaluate(async () => void (window.arcscope = await import("../arcscope.js")));
  return page;
}

/** Each answer's state and levels done, with its boards in base 64. */
function play(name, source, { level, seed, actions }) {
  const game = arcscope.loadGame({ [name]: source }, { level, seed });
  const frames = actions.map(({ id, data }) => game.act(id, data?.x, data?.y));
  game.free();
  return frames.map(({ state, levels_completed, boards }) => [state, levels_completed, boards.map((board) => board.toBase64())]);
}

async function compare(t, games, lists) {
  const words = [`${root}scripts/compare.py`, games, "--lists", lists, "--actions", "40", "--print-official"];
  const official = JSON.parse(execFileSync(ARCSCOPE_PYTHON, words, { maxBuffer: 1 << 30 }));
  const page = await withModule(t);
  for (const [file, plays] of Object.entries(official)) {
    for (const expected of plays) {
      const answers = await page.evaluate(play, path.basename(file), readFileSync(file, "utf8"), expected);
      const checksum = (boards) => boards.reduce((sum, board) => crc32(Buffer.from(board, "base64"), sum), 0);
      const lines = answers.map(([state, done, boards]) => `${state} ${done} ${checksum(boards).toString(16).padStart(8, "0")}`);
      assert.deepEqual(lines, expected.lines.slice(1), `${file}, from level ${expected.level}`);
    }
  }
  assert.ok(Object.keys(official).length >= 8);
}

test("built-in games give the official boards", { skip: !ARCSCOPE_PYTHON && "set ARCSCOPE_PYTHON" }, (t) =>
  compare(t, `${root}www/games`, `${root}tests/built_in/wins`),
);

const lacksGames = !(ARCSCOPE_PYTHON && ARCSCOPE_GAMES && shared("wins"));
test("public games give the official boards", { skip: lacksGames && "needs ARCSCOPE_GAMES and ../shared/data" }, (t) =>
  compare(t, ARCSCOPE_GAMES, shared("wins")),
);

test("a runaway game is stopped by name in the worker, and the run is kept", async (t) => {
  const runaways = [
    ["while True: pass", "endless loop"],
    ["f = lambda: f(); f()", "RecursionError"],
    ["f = lambda n: sorted([n], key=f); f(1)", "nested over"],
    ["f = lambda: (yield from f()); list(f())", "nested over"],
    ["import copy, functools; copy.deepcopy(functools.reduce(lambda a, _: [a], range(9999), 0))", "nested over"],
    ["import functools; repr(functools.reduce(lambda a, _: {1: a}, range(9999), 0))", "nested over"],
    ["[0] * 10**10", "MB of memory"],
  ];
  for (const [code, cause] of runaways) {
    const page = await open(t);
    await page.openFiles(page.file("zz99.py", GAME.replace('{}["door"]', code)));
    await spent(page, 0);
    await page.keyboard.press("ArrowRight");
    await spent(page, 1);
    await page.keyboard.press("ArrowDown");
    await page.see(cause);
    await page.see("zz99.py, line 20");
    await spent(page, 1);
  }
});

test("code nested to the limit compiles in the worker, and deeper code is refused", async (t) => {
  for (const [depth, outcome] of [[125, "This level"], [5000, "nested too deeply"]]) {
    const page = await open(t);
    const deep = `a = ${"[-".repeat(depth * 0.7)}1${"][0]".repeat(depth * 0.7)}\nb = ${"-".repeat(3 * depth)}1\n`;
    await page.openFiles(page.file("zz99.py", deep + GAME));
    await page.see(outcome);
  }
});
