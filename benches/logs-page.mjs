// Times the page on a log of every format, from the drop to the run on screen, beside a plain reading of the file in
// the same browser: JSON.parse for the JSON formats, and splitting lines into cells for the others.
// With ARCSCOPE_LOG_FOLDER set, it takes the logs that `logs.rs` has written there.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { launch, root, serve, visitor } from "../tests/browser/harness.mjs";

const given = process.env.ARCSCOPE_LOG_FOLDER;
const folder = given ?? mkdtempSync(path.join(tmpdir(), "arcscope-logs-"));
const env = { ...process.env, ARCSCOPE_LOG_FOLDER: folder };
if (!given) execFileSync("cargo", ["bench", "--locked", "--quiet", "--bench", "logs"], { cwd: root, env });

async function readPlainly({ files: [file] }) {
  const start = performance.now();
  const text = await file.text();
  const cells = (line) => Uint8Array.from(line.length === 64 ? line : line.trim().split(/ +/), (cell) => parseInt(cell, 16));
  window.kept = text.startsWith("{\n") ? JSON.parse(text) : text.trim().split("\n").map(text[0] === "{" ? (line) => JSON.parse(line) : cells);
  return performance.now() - start;
}

const [site, browser] = await Promise.all([serve(), launch()]);
console.log("| In Chromium, 2,000 moves | Read, saved and shown | Plain reading, nothing shown | Speed-up |\n|---|--:|--:|--:|");
try {
  for (const name of readdirSync(folder)) {
    const [someone, file] = [await visitor(browser, site), path.join(folder, name)];
    const page = await someone.open();
    await page.waitForFunction(() => document.querySelectorAll(".thumbnail canvas").length >= 8);
    await page.evaluate(() => {
      addEventListener("change", () => (window.dropped = performance.now()), { capture: true });
      const look = () => document.querySelector(".replay, .runs-table") && (window.shown ??= performance.now());
      new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
    });
    await page.openFiles(file);
    await page.see(/2000\s/, "main");
    const ours = await page.evaluate(() => window.shown - window.dropped);
    const input = await page.evaluateHandle(() => Object.assign(document.createElement("input"), { type: "file" }));
    await input.uploadFile(file);
    const theirs = await input.evaluate(readPlainly);
    const size = (statSync(file).size / 1e6).toFixed(0);
    console.log(`| ${name}, ${size} MB | ${ours.toFixed(0)} ms | ${theirs.toFixed(0)} ms | ${(theirs / ours).toFixed(1)}× |`);
    await someone.close();
  }
} finally {
  await browser.close();
  site.close();
  if (!given) rmSync(folder, { recursive: true });
}
