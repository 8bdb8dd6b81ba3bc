// Times whole jobs through the command line and the page, at a usual size and at ten times it.
// No other tool does most of them, so the baseline is only parsing the same files: in CPython, and with JSON.parse.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { launch, root, serve, visitor } from "../tests/browser/harness.mjs";

const { ARCSCOPE = `${root}target/release/arcscope`, ARCSCOPE_PYTHON } = process.env;
const USUAL = { moves: 400, players: 10, tasks: 120 };
const MODEL = `${root}www/static/samples/tl26-rules.py`;
const PARSE = "import json, sys\nfor name in sys.argv[1:]: rows = [json.loads(line) for line in open(name)]";

const run = (program, ...words) => execFileSync(program, words, { maxBuffer: 1 << 30, encoding: "utf8", stdio: "pipe" });
const arcscope = (...words) => run(ARCSCOPE, ...words);
const rowsOf = (text) => text.trim().split("\n").map((line) => JSON.parse(line));
const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
let seed = 1;
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;

/** Writes the files for every job. The log is of random play, with a prediction on each move. */
function write(page, times) {
  const [moves, players, tasks] = Object.values(USUAL).map((count) => count * times);
  const list = (ids) => page.file("actions.jsonl", jsonl(ids.map((id) => ({ data: { action_input: { id, data: {} } } }))));
  const tried = Array.from({ length: 4 * moves }, (_, index) => (index % 10 === 9 ? 0 : 1 + below(4)));
  // After a death the engine takes nothing but a reset.
  const before = arcscope("run", "tl26", list(tried), "--only-reset-levels", "--checksums").split("\n");
  const actions = list(tried.filter((id, index) => id === 0 || !before[index].startsWith("GAME_OVER")).slice(0, moves));
  const rows = rowsOf(arcscope("run", "tl26", actions, "--only-reset-levels"));
  assert.equal(rows.length, moves + 1);
  for (const { data } of rows.slice(1)) data.action_input.reasoning = { predict: `move ${below(64)},${below(64)} 7,0` };

  const win = rowsOf(arcscope("run", "tl26", `${root}tests/built_in/wins/tl26-5e1c7a90.jsonl`));
  const play = (guid) => page.file(`${guid}.jsonl`, jsonl(win.map((row) => ({ ...row, data: { ...row.data, guid } }))));
  const grid = () => Array.from({ length: 20 }, () => Array.from({ length: 20 }, () => below(10)));
  const answers = Array.from({ length: tasks }, (_, number) => [number.toString(16).padStart(8, "0"), grid()]);
  const byTask = (name, value) => page.file(name, JSON.stringify(Object.fromEntries(answers.map(([id, answer]) => [id, [value(answer)]]))));
  return {
    moves,
    actions,
    log: page.file("run.jsonl", jsonl(rows)),
    plays: Array.from({ length: players }, (_, number) => play(`player-${number}`)),
    puzzles: [byTask("solutions.json", (answer) => answer), byTask("submission.json", (answer) => ({ attempt_1: grid(), attempt_2: answer }))],
    picture: page.file("run.gif", ""),
  };
}

async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function best(work) {
  return Math.min(await time(work), await time(work), await time(work));
}

/** Each job's name, its milliseconds, and those of its baseline. */
async function commandLine({ moves, actions, log, plays, picture }) {
  const parsing = (...files) => best(() => run(ARCSCOPE_PYTHON, "-S", "-c", PARSE, ...files));
  const parsed = await parsing(log);
  assert.equal(JSON.parse(arcscope("grade", log, "--json")).moves.length, moves);
  const jobs = {
    score: ["score", log],
    grade: ["grade", log],
    convert: ["convert", log],
    link: ["link", log, "--settled"],
    run: ["run", "tl26", actions, "--only-reset-levels"],
    "check --against": ["check", "tl26", "--against", log],
    "grade --model": ["grade", log, "--model", MODEL],
    "picture, a GIF": ["picture", log, "--settled", "--out", picture],
  };
  const found = [];
  for (const [name, words] of Object.entries(jobs)) found.push([name, await best(() => arcscope(...words)), parsed]);
  return [...found, ["baseline", await best(() => arcscope("baseline", ...plays)), await parsing(...plays)]];
}

async function inPage(page, { log, plays, puzzles }) {
  const parsing = async (...files) => {
    const input = await page.evaluateHandle(() => Object.assign(document.createElement("input"), { type: "file", multiple: true }));
    await input.uploadFile(...files);
    return input.evaluate(async ({ files }) => {
      const start = performance.now();
      for (const file of files) window.kept = (await file.text()).trim().split("\n").map((line) => JSON.parse(line));
      return performance.now() - start;
    });
  };
  const opening = (files, ...sign) => time(() => page.openFiles(...files).then(() => page.see(...sign)));
  const parsed = await parsing(log);
  const found = [["Open a log and play it again", await opening([log], "reproduced", ".summary"), parsed]];
  found.push(["Grade a world model", await opening([MODEL], /\d+ fit/, ".model-summary"), parsed]);
  const sharing = () => page.press("Share").then(() => page.see(/\d characters/, "dialog [role=status]"));
  found.push(["Make a link", await time(sharing), parsed]);
  await page.press("Close");
  found.push(["Open and score players' runs", await opening(plays, new RegExp(`${plays.length + 1} runs`), "main"), await parsing(...plays)]);
  return [...found, ["Score puzzles", await opening(puzzles, "100.00%", ".headline"), await parsing(...puzzles)]];
}

const [site, browser] = await Promise.all([serve(), launch()]);
const measured = [];
for (const times of [1, 10]) {
  const someone = await visitor(browser, site);
  const page = await someone.open();
  await page.waitForFunction(() => document.querySelectorAll(".thumbnail canvas").length >= 8);
  const files = write(page, times);
  measured.push([await commandLine(files), await inPage(page, files)]);
  await someone.close();
}
await browser.close();
site.close();

const [usual, large] = measured;
for (const [place, where] of ["Command", "In the page"].entries()) {
  console.log(`| ${where} | Usual size | Parsing alone | Ten times | Parsing alone |\n|---|--:|--:|--:|--:|`);
  for (const [row, [name, ...small]] of usual[place].entries()) {
    const figures = [...small, ...large[place][row].slice(1)].map((figure) => `${figure.toFixed(0)} ms`);
    console.log(`| ${name} | ${figures.join(" | ")} |`);
  }
  console.log();
}
