// Links: their size beside xz and their speed in Chromium; and the JavaScript module's speed.
// The runs are wins of public games, so it needs those games in $ARCSCOPE_GAMES, and ../shared/data.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { launch, root, serve, shared, visitor } from "../tests/browser/harness.mjs";

/** The games that played no part in fitting the board model. */
const UNSEEN = ["ar25", "cn04", "ft09", "ka59", "ls20", "r11l", "sb26", "sk48", "tn36", "vc33"];
/** For speed, one more: it scrolls, so nearly every cell changes. */
const TIMED = ["ls20", "ar25", "bp35"];
const MOVES = 300;

const [games, wins] = [process.env.ARCSCOPE_GAMES, shared("wins")];
if (!games || !wins) {
  console.log("Skipped: this needs ARCSCOPE_GAMES and ../shared/data.");
  process.exit();
}
const print = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const heading = (...cells) => (console.log(), print(...cells), print(...cells.map(() => "---")));
const ms = (time) => `${time.toFixed(time < 10 ? 1 : 0)} ms`;
const run = (program, words, input) => execFileSync(program, words, { input, maxBuffer: 1 << 30 });
const arcscope = (words, input) => run(process.env.ARCSCOPE ?? `${root}target/release/arcscope`, words, input);

/** The official recording of a game's first winning list. */
function record(game, lines = Infinity) {
  const list = readFileSync(`${wins}/${readdirSync(wins).find((name) => name.startsWith(game))}`, "utf8");
  writeFileSync(scratch, list.split("\n").slice(0, lines).join("\n"));
  return arcscope(["run", `${games}/${game}`, scratch]);
}

function settledBoards(recording) {
  const boards = recording.toString().trim().split("\n").map((line) => JSON.parse(line).data.frame?.at(-1));
  return Buffer.concat(boards.filter(Boolean).flat().map((row) => Buffer.from(row)));
}

function sizes() {
  heading("Unseen game", "Moves", "Link, characters", "Link, bytes", "Boards alone in xz -9e", "Share");
  const totals = [0, 0, 0, 0];
  const row = (name, figures) => print(name, ...figures, `${((100 * figures[2]) / figures[3]).toFixed(1)}%`);
  for (const game of UNSEEN) {
    const recording = record(game);
    const link = arcscope(["link", "-", "--settled", "--no-reasoning", "--base", ""], recording).toString().trim();
    const boards = settledBoards(recording);
    assert.ok(boards.equals(settledBoards(arcscope(["convert", link]))));
    // All of the fragment counts, at the 5.95 bits that a letter or digit holds.
    const bytes = Math.ceil((link.length * Math.log2(62)) / 8);
    const figures = [boards.length / 4096 - 1, link.length, bytes, run("xz", ["-9e"], boards).length];
    figures.forEach((figure, index) => (totals[index] += figure));
    row(game, figures);
  }
  row("All", totals);
}

/** Milliseconds from a new visitor's app starting until the link's move is on screen, and until all its moves are. */
async function timeOpening(link) {
  const stranger = await visitor(browser, site);
  const fresh = await stranger.open("blank.html");
  await fresh.evaluateOnNewDocument(() => {
    window.times = {};
    const look = () => {
      if (document.querySelector("#main")) times.started ??= performance.now();
      if (document.querySelector(".move-card")) times.shown ??= performance.now();
      if (document.querySelector(".linked button")) times.whole ??= performance.now();
    };
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
  });
  await fresh.visit(link);
  await fresh.see("Move 150", ".move-card");
  await fresh.see("Keep in my library", ".linked");
  const found = await fresh.evaluate(() => [times.shown - times.started, times.whole - times.started]);
  await stranger.close();
  return found;
}

/** Serves a recording and reads it with the module, as `window.run`. */
async function load(recording) {
  site.files.set("log.jsonl", page.file("log.jsonl", recording));
  await page.evaluate(async () => {
    window.bytes = new Uint8Array(await (await fetch("../log.jsonl", { cache: "no-store" })).arrayBuffer());
    [window.run] = arcscope.readLog(bytes);
  });
}

async function speeds() {
  heading(`A link of ${MOVES} moves`, "Boards", "Characters", "Made (limit 1,000 ms)", "Shown (limit 500 ms)", "All moves read");
  for (const game of TIMED) {
    await load(record(game, MOVES));
    for (const animations of [false, true]) {
      const [made, link, boards] = await page.evaluate((animations) => {
        const [made, link] = time(() => arcscope.makeLink(run, { move: 150, animations }));
        const counts = Array.from({ length: run.last + 1 }, (_, move) => (animations ? run.move(move).boards.length : 1));
        return [made, link, counts.reduce((sum, count) => sum + count)];
      }, animations);
      print(game + (animations ? ", with animations" : ""), boards, link.length, ms(made), ...(await timeOpening(link)).map(ms));
    }
  }
}

async function moduleSpeeds() {
  heading("JavaScript module", "Moves", "Time", "Beside", "Its time", "Faster by");
  const source = readFileSync(`${games}/ls20/${readdirSync(`${games}/ls20`)[0]}/ls20.py`, "utf8");
  for (const moves of [50, 500]) {
    await load(record("ls20", moves));
    const rows = await page.evaluate((source) => {
      const best = (work) => Math.min(time(work)[0], time(work)[0], time(work)[0]);
      const parse = () => new TextDecoder().decode(bytes).trim().split("\n").map((line) => JSON.parse(line));
      const actions = Array.from({ length: run.last }, (_, index) => run.move(index + 1).action);
      const play = () => {
        const game = arcscope.loadGame({ "ls20.py": source });
        actions.forEach((action) => game.act(action));
        if (String(game.board()) !== String(run.board(run.last))) throw new Error("the game ended on another board");
      };
      const link = arcscope.makeLink(run);
      return [
        ["readLog", best(() => arcscope.readLog(bytes)), "JSON.parse", best(parse)],
        ["score and grade", best(() => [arcscope.score(run), arcscope.grade(run)])],
        ["makeLink", best(() => arcscope.makeLink(run))],
        ["openLink", best(() => arcscope.openLink(link))],
        ["gif", best(() => arcscope.gif(run))],
        ["loadGame and act", best(play)],
      ];
    }, source);
    for (const [job, own, rival, theirs] of rows) {
      print(job, moves, ms(own), ...(rival ? [rival, ms(theirs), `${(theirs / own).toFixed(1)}×`] : ["", "", ""]));
    }
  }
}

const [site, browser] = await Promise.all([serve(), launch()]);
const someone = await visitor(browser, site);
const page = await someone.open("example/index.html");
const scratch = page.file("actions.jsonl", "");
site.files.set("blank.html", page.file("blank.html", `<link rel="icon" href="icon.svg">`));
try {
  await page.evaluate(async () => {
    window.arcscope = await import("../arcscope.js");
    window.time = (work, start = performance.now(), result = work()) => [performance.now() - start, result];
  });
  sizes();
  await speeds();
  await moduleSpeeds();
} finally {
  await someone.close();
  await browser.close();
  site.close();
}
