// The simulator beside the official engine on CPython: natively, and in Chromium.
// It plays wins of the public games if they are in $ARCSCOPE_GAMES, and otherwise of the built-in ones.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { launch, root, serve, shared, visitor } from "../tests/browser/harness.mjs";

const ROUNDS = 2;
const { ARCSCOPE = `${root}target/release/arcscope`, ARCSCOPE_GAMES, ARCSCOPE_PYTHON } = process.env;
const [games, wins] = ARCSCOPE_GAMES && shared("wins") ? [ARCSCOPE_GAMES, shared("wins")] : [`${root}www/games`, `${root}tests/built_in/wins`];
const print = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const least = (measure) => Math.min(...Array.from({ length: ROUNDS }, measure));

const OFFICIAL = `
import sys, time
from official import Official, Path, read_actions
game, actions = Official(Path(sys.argv[1])), read_actions(Path(sys.argv[2]))
start = time.perf_counter()
for action in actions: game.act(action)
print((time.perf_counter() - start) * 1000, game.checksum())`;

/** The milliseconds that the actions take, and the last answer. */
function official(file, list) {
  const printed = execFileSync(ARCSCOPE_PYTHON, ["-c", OFFICIAL, file, list], { cwd: `${root}scripts`, encoding: "utf8" });
  const [time, ...answer] = printed.trim().split("\n").at(-1).split(" ");
  return [Number(time), answer.join(" ")];
}

function native(file, list) {
  const start = performance.now();
  const printed = execFileSync(ARCSCOPE, ["run", file, list, "--checksums"], { encoding: "utf8" });
  return [performance.now() - start, printed.trim().split("\n").at(-1)];
}

/** The milliseconds that the actions take, and a clone half-way through them. */
function inBrowser(name, source, actions) {
  const [game, times] = [arcscope.loadGame({ [name]: source }), { play: 0 }];
  for (const half of [actions.slice(0, actions.length / 2), actions.slice(actions.length / 2)]) {
    let start = performance.now();
    for (const { id, data } of half) times.state = game.act(id, data?.x, data?.y).state;
    times.play += performance.now() - start;
    start = performance.now();
    const clones = Array.from({ length: "clone" in times ? 0 : 5 }, () => game.clone());
    times.clone ??= (performance.now() - start) / clones.length;
    clones.forEach((clone) => clone.free());
  }
  game.free();
  return times;
}

/** From choosing a file, on a first visit, until its board is on the canvas. */
async function firstBoard(file) {
  const someone = await visitor(browser, site);
  const page = await someone.open();
  await page.waitForFunction(() => document.querySelectorAll(".thumbnail canvas").length >= 8);
  await page.evaluate(() => {
    addEventListener("change", ({ timeStamp }) => (window.chosen = timeStamp), { capture: true });
    window.shown = new Promise((resolve) => {
      const look = () => document.querySelector(".play .board canvas") && resolve(performance.now() - window.chosen);
      new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
    });
  });
  await page.openFiles(file);
  const time = await page.evaluate(() => window.shown);
  await someone.close();
  return time;
}

const [site, browser] = await Promise.all([serve(), launch()]);
const someone = await visitor(browser, site);
const page = await someone.open("example/index.html");
await page.evaluate(async () => void (window.arcscope = await import("../arcscope.js")));
const none = page.file("none.jsonl", "");

print("Game", "Official engine, per action", "Native", "Chromium", "Clone, Chromium", "Drop to first board");
print("---", ...Array(5).fill("--:"));
const ratios = [];
for (const name of readdirSync(games, { recursive: true }).filter((name) => name.endsWith(".py")).sort()) {
  const [file, id] = [path.join(games, name), path.basename(name, ".py")];
  const list = path.join(wins, readdirSync(wins).findLast((name) => name.startsWith(id) && !name.includes("prolong")) ?? readdirSync(wins).find((name) => name.startsWith(id)));
  const actions = readFileSync(list, "utf8").trim().split("\n").map((line) => JSON.parse(line).data.action_input);
  const answer = native(file, list)[1];
  const theirs = least(() => {
    const [time, theirAnswer] = official(file, list);
    assert.equal(answer, theirAnswer);
    return time;
  });
  const ours = least(() => native(file, list)[0]) - least(() => native(file, none)[0]);
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await page.evaluate(inBrowser, `${id}.py`, readFileSync(file, "utf8"), actions));
  assert.ok(rounds.every(({ state }) => answer.startsWith(state)));
  const [play, clone] = ["play", "clone"].map((what) => Math.min(...rounds.map((round) => round[what])));
  ratios.push([theirs / ours, theirs / play]);
  const shown = ratios.at(-1).map((ratio) => `${ratio.toFixed(1)}×`);
  print(id, `${((1000 * theirs) / actions.length).toFixed(0)} µs`, ...shown, `${clone.toFixed(1)} ms`, `${(await firstBoard(file)).toFixed(0)} ms`);
}
const mean = (column) => Math.exp(ratios.reduce((sum, row) => sum + Math.log(row[column]), 0) / ratios.length);
print("Geometric mean", "", `${mean(0).toFixed(1)}×`, `${mean(1).toFixed(1)}×`, "", "");

await someone.close();
await browser.close();
site.close();
