// Times whole jobs through the command line and the page, at a usual size and at ten times it.
// No other tool does most of them, so the baseline is only parsing the same files: in CPython, and with JSON.parse.
// A search is timed beside the same one in CPython, and a GIF beside Pillow.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { launch, root, serve, visitor } from "../tests/browser/harness.mjs";

const { ARCSCOPE = `${root}target/release/arcscope`, ARCSCOPE_PYTHON } = process.env;
const USUAL = { moves: 400, players: 10, tasks: 120, states: 2500 };
const MODEL = `${root}www/static/samples/tl26-rules.py`;
const PARSE = "import json, sys\nfor name in sys.argv[1:]: rows = [json.loads(line) for line in open(name)]";
const PILLOW = `import json, sys, numpy
from PIL import Image
def picture(line):
    image = Image.fromarray(numpy.array(json.loads(line)["data"]["frame"][-1], "uint8"))
    image.putpalette(range(48))
    return image.resize((512, 512), Image.Resampling.NEAREST)
first, *rest = map(picture, open(sys.argv[1]))
first.save(sys.argv[2], save_all=True, append_images=rest, duration=300, loop=0, optimize=False)`;
/** Added to the model, so that a search neither ends nor runs out of states. */
const ENDLESS = `
def goal(state): return False
def dead(state): return state.fallen
def key(state): return state.balls, state.plugs, state.used
`;
const SAMPLE = `${root}www/static/samples/tl26-scripted-planner.jsonl.gz`;

const run = (program, ...words) => execFileSync(program, words, { maxBuffer: 1 << 30, encoding: "utf8", stdio: "pipe" });
const arcscope = (...words) => run(ARCSCOPE, ...words);
const rowsOf = (text) => text.trim().split("\n").map((line) => JSON.parse(line));
const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
let seed = 1;
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;

/** Writes the files for every job. The log is of random play, with a prediction on each move. */
function write(page, times) {
  const [moves, players, tasks, states] = Object.values(USUAL).map((count) => count * times);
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
  const endless = page.file("rules.py", readFileSync(MODEL, "utf8") + ENDLESS);
  const [seconds, expanded] = JSON.parse(run(ARCSCOPE_PYTHON, "-B", `${root}benches/predict/cpython.py`, endless, SAMPLE, String(states)));
  assert.equal(expanded, states);
  return {
    moves,
    states,
    actions,
    endless,
    searched: 1000 * seconds,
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
async function commandLine({ moves, states, actions, log, plays, picture, endless, searched }) {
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
  };
  const found = [];
  for (const [name, words] of Object.entries(jobs)) found.push([name, await best(() => arcscope(...words)), parsed]);
  const drawn = await time(() => run(ARCSCOPE_PYTHON, "-c", PILLOW, log, picture));
  found.push(["picture, a GIF", await best(() => arcscope("picture", log, "--settled", "--out", picture)), drawn]);
  const search = ["grade", SAMPLE, "--model", endless, "--search", "0", "--max-nodes", String(states), "--json"];
  found.push(["grade --search", await best(() => assert.match(arcscope(...search), /NODE_LIMIT/)), searched]);
  return [...found, ["baseline", await best(() => arcscope("baseline", ...plays)), await parsing(...plays)]];
}

async function inPage(page, { states, log, plays, puzzles, endless, searched }, elsewhere) {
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
  await opening([endless], /^rules\.py/, ".model-card .name");
  await page.press("Search for a plan");
  await page.locator("[name=nodes]").fill(String(states));
  found.push(["Search the model", await time(() => page.press("Search").then(() => page.see(/states/, "dialog .notice[role=status]"))), searched]);
  await page.press("Close");
  const all = parsed + (await parsing(...plays));
  found.push(["Open and score players' runs", await opening(plays, new RegExp(`${plays.length + 1} runs`), "main"), all - parsed]);
  await page.press("Library");
  let backup;
  found.push(["Back up all those", await time(async () => (backup = await page.download(() => page.press("Back up everything")))), all]);
  const other = await elsewhere.open("#/library");
  found.push(["Restore them", await time(() => other.openFiles(backup.path).then(() => other.see("has been restored"))), all]);
  await page.bringToFront();
  return [...found, ["Score puzzles", await opening(puzzles, "100.00%", ".headline"), await parsing(...puzzles)]];
}

/** The milliseconds from going to each lesson until its figure has been painted, in order of length. */
async function lessons(page) {
  await page.press("Learn");
  await page.waitForSelector('a[href^="#/learn/"]');
  return page.evaluate(async () => {
    const times = [];
    for (const href of new Set([...document.querySelectorAll('a[href^="#/learn/"]')].map((link) => link.hash))) {
      const start = performance.now();
      location.hash = href;
      const figure = `[data-lesson="${href.split("/").pop()}"]`;
      while (!document.querySelector(`${figure}:not(:has(.loading))`)) await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b);
  });
}

const [site, browser] = await Promise.all([serve(), launch()]);
const measured = [];
let shown;
for (const times of [1, 10]) {
  const [someone, elsewhere] = [await visitor(browser, site), await visitor(browser, site)];
  const page = await someone.open();
  await page.waitForFunction(() => document.querySelectorAll(".thumbnail canvas").length >= 8);
  const files = write(page, times);
  measured.push([await commandLine(files), await inPage(page, files, elsewhere)]);
  shown ??= await lessons(page);
  await Promise.all([someone.close(), elsewhere.close()]);
}
await browser.close();
site.close();

const [usual, large] = measured;
for (const [place, where] of ["Command", "In the page"].entries()) {
  console.log(`| ${where} | Usual size | Baseline | Ten times | Baseline |\n|---|--:|--:|--:|--:|`);
  for (const [row, [name, ...small]] of usual[place].entries()) {
    const figures = [...small, ...large[place][row].slice(1)].map((figure) => `${figure.toFixed(0)} ms`);
    console.log(`| ${name} | ${figures.join(" | ")} |`);
  }
  console.log();
}
console.log(`A lesson is drawn in ${shown[shown.length >> 1].toFixed(0)} ms at the median, and ${shown.at(-1).toFixed(0)} ms at worst.`);
