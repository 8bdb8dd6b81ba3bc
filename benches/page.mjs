// Times the page in Chromium: opening logs beside streaming JSON.parse, seeking, and playing.
// `node benches/page.mjs --large` adds a 1.5 GB log.
import assert from "node:assert/strict";
import { appendFileSync, readFileSync, rmSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { spent } from "../tests/browser/games.mjs";
import { launch, root, serve, visitor } from "../tests/browser/harness.mjs";

const [site, browser] = await Promise.all([serve(), launch()]);
const ms = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
const print = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)];

// A sample run's boards, shifted a little further on each lap so that they do not repeat. The spaces are the toolkit's.
const sample = gunzipSync(readFileSync(`${root}www/static/samples/tl26-scripted-wanderer.jsonl.gz`)).toString();
const boards = sample.trim().split("\n").flatMap((line) => JSON.parse(line).data.frame ?? []);
function line(number, frames) {
  const frame = Array.from({ length: frames }, (_, index) => {
    const place = number * frames + index;
    const lap = Math.floor(place / boards.length) % 64;
    return boards[place % boards.length].map((row) => [...row.slice(lap), ...row.slice(0, lap)]);
  });
  const action_input = { id: number ? `ACTION${1 + (number % 4)}` : "RESET", data: {}, reasoning: `step ${number}` };
  const data = { game_id: "zz99-00000001", frame, state: "NOT_FINISHED", levels_completed: 0, win_levels: 7, action_input };
  return `${JSON.stringify({ data }).replaceAll(",", ", ")}\n`;
}

function writeLog(page, name, moves, frames) {
  const file = page.file(name, line(0, frames));
  const lines = Array.from({ length: Math.min(moves, 4000) }, (_, index) => line(index + 1, frames)).join("");
  for (let written = 0; written < moves; written += 4000) appendFileSync(file, lines);
  return file;
}

/** Runs something as a new visitor, on a first screen that has settled. */
async function asVisitor(work) {
  const someone = await visitor(browser, site);
  const page = await someone.open();
  page.setDefaultTimeout(300_000);
  await page.waitForFunction(() => document.querySelectorAll(".thumbnail canvas").length >= 8);
  await work(page);
  await someone.close();
}

/** Opens something, and gives the times until each selector first matches, and the longest that the page did not respond. */
async function timeOpening(page, open, ...selectors) {
  await page.evaluate((selectors) => {
    let [start, longest] = [0, 0];
    for (const name of ["change", "paste"]) addEventListener(name, () => (start = performance.now()), { capture: true });
    new PerformanceObserver((tasks) => (longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration)))).observe({ type: "longtask" });
    const appears = (selector) =>
      new Promise((resolve) => {
        const look = () => document.querySelector(selector) && resolve(performance.now() - start);
        new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
      });
    window.timing = Promise.all(selectors.map(appears)).then((times) => [...times, longest]);
  }, selectors);
  await open();
  return page.evaluate(() => window.timing);
}

/** The rival: streaming JSON.parse into typed arrays, with no drawing. */
async function timeJsonParse(page, file) {
  const input = await page.evaluateHandle(() => Object.assign(document.createElement("input"), { type: "file" }));
  await input.uploadFile(file);
  return input.evaluate(async ({ files: [file] }) => {
    const [start, kept] = [performance.now(), []];
    let rest = "";
    for await (const text of file.stream().pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split("\n");
      rest = lines.pop();
      for (const board of lines.flatMap((line) => JSON.parse(line).data.frame)) {
        const cells = new Uint8Array(4096);
        board.forEach((row, y) => cells.set(row, y * 64));
        kept.push(cells);
      }
    }
    return performance.now() - start;
  });
}

/** The resident memory of the browser's page processes, workers included, in megabytes. Linux only. */
async function memory() {
  if (process.platform !== "linux") return NaN;
  const { processInfo } = await (await browser.target().createCDPSession()).send("SystemInfo.getProcessInfo");
  const resident = ({ id }) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s+(\d+)/)[1]) / 1000;
  return processInfo.filter(({ type }) => type === "renderer").reduce((sum, process) => sum + resident(process), 0);
}

/** The times from each event until its board has been put on the canvas. */
function timeToCanvas(page, count, send) {
  return page.evaluate(`(async () => {
    const times = [], { putImageData } = CanvasRenderingContext2D.prototype;
    for (let index = 0; index < ${count}; index++) {
      const drawn = new Promise((resolve) => {
        CanvasRenderingContext2D.prototype.putImageData = function (...values) {
          putImageData.apply(this, values);
          resolve();
        };
      });
      const start = performance.now();
      (${send})(index);
      await drawn;
      document.body.getBoundingClientRect();
      times.push(performance.now() - start);
      do await new Promise(requestAnimationFrame);
      while (document.querySelector('[aria-busy="true"]'));
    }
    return times;
  })()`);
}

function seek(index) {
  const slider = document.querySelector(".timeline input");
  slider.value = 1 + (((index + 1) * 7919) % slider.max);
  slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
}

print("Log", "First board", "Loaded", "Streaming JSON.parse", "Faster by", "Longest pause", "Added memory", "Seek, median and worst");
print(...Array(8).fill("---"));
const logs = [[400, 3], [4000, 3], [100_000, 0]];
if (process.argv.includes("--large")) logs.push([40_000, 3], [100_000, 1]);
for (const [moves, frames] of logs) {
  await asVisitor(async (page) => {
    const file = writeLog(page, "run.jsonl", moves, frames);
    const before = await memory();
    const first = frames ? ".opening .board, .replay .board" : ".replay";
    const [firstBoard, loaded, pause] = await timeOpening(page, () => page.openFiles(file), first, ".replay .timeline");
    await page.see(`${moves} actions`, ".summary");
    await sleep(500);
    const added = (await memory()) - before;
    const seeks = frames ? await timeToCanvas(page, 40, seek) : undefined;
    const rival = await timeJsonParse(page, file);
    print(
      `${(statSync(file).size / 1e6).toFixed(0)} MB, ${moves} moves${frames ? "" : ", no boards"}`,
      ...[frames ? ms(firstBoard) : "", ms(loaded), ms(rival), `${(rival / loaded).toFixed(1)}×`, pause ? ms(pause) : "under 50 ms"],
      ...[`${added.toFixed(0)} MB`, seeks ? `${ms(percentile(seeks, 0.5))}, ${ms(percentile(seeks, 1))}` : ""],
    );
    rmSync(file);
  });
}

console.log();
print("Task", "Time", "Goal");
print("---", "---", "---");
await asVisitor(async (page) => {
  site.files.set("run.jsonl", writeLog(page, "run.jsonl", 4000, 3));
  const paste = () =>
    page.evaluate((address) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", address);
      dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }, `${site.url}run.jsonl`);
  const [firstBoard, loaded] = await timeOpening(page, paste, ".opening .board, .replay .board", ".replay .timeline");
  await page.see("4000 actions", ".summary");
  print("Download and open the log of 4000 moves", `${ms(loaded)}; first board ${ms(firstBoard)}`, "200 ms to the first board");
});
for (const count of [50, 500]) {
  await asVisitor(async (page) => {
    const files = Array.from({ length: count }, (_, index) => {
      const log = line(0, 1) + line(index + 1, 20);
      return page.file(`${index}.jsonl`, log.replaceAll('"game_id"', `"guid": "run-${index}", "game_id"`));
    });
    const [loaded, pause] = await timeOpening(page, () => page.openFiles(...files), "main tbody tr");
    assert.match(await page.text("main"), new RegExp(`${count}`));
    print(`Open ${count} runs at once`, `${ms(loaded)}; longest pause ${pause ? ms(pause) : "under 50 ms"}`, "linear");
  });
}
await asVisitor(async (page) => {
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  await page.press("TL26");
  await spent(page, 0);
  const times = await timeToCanvas(page, 40, (index) => dispatchEvent(new KeyboardEvent("keydown", { key: "daR"[index % 3] })));
  await spent(page, 40);
  print("Key press to board, median and worst", `${ms(percentile(times, 0.5))}, ${ms(percentile(times, 1))}`, "16.7 ms");
});

await browser.close();
site.close();
