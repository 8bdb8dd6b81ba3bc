import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { brotliCompressSync } from "node:zlib";
import { play, spent } from "./games.mjs";
import * as study from "./study.mjs";
import { codeFolder, open, root, site } from "./suite.mjs";

const dist = path.join(root, "dist");
const folder = codeFolder();
const read = (...names) => readFileSync(path.join(dist, ...names));
site.worksOffline = true;

async function firstVisit(t) {
  t.after(() => {
    site.unreachable = false;
    site.files.clear();
  });
  const page = await open(t);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return page;
}

test("after one visit, the app works with no network", async (t) => {
  const page = await firstVisit(t);
  site.unreachable = true;
  const offline = await page.newTab("?open=samples/tl26-scripted-planner.jsonl.gz");
  await offline.see("reproduced", ".summary");
  await offline.visit("#/play/tl26-5e1c7a90");
  await spent(offline, 0);
  await play(offline, "d");
});

/** Makes the open page take an update: the code moves to another folder, and the old one is gone from the host. */
async function deploy(page) {
  const next = (name) => page.file(name, read(name).toString().replaceAll(folder, "code-next").replace('RELEASE = "', "$&next"));
  for (const name of ["index.html", "service-worker.js"]) site.files.set(name, next(name));
  for (const name of readdirSync(path.join(dist, folder))) {
    site.files.set(`code-next/${name}`, path.join(dist, folder, name)).set(`${folder}/${name}`, path.join(dist, "gone"));
  }
  await page.evaluate(async () => {
    const changed = new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
    await (await navigator.serviceWorker.ready).update();
    await changed;
    window.sameVisit = true;
  });
}

test("an update leaves an open page on its own release, and the next load gets the new one", async (t) => {
  const page = await firstVisit(t);
  await page.press("TL26");
  await spent(page, 0);
  await play(page, "d");

  await deploy(page);
  await play(page, "s");
  // A new run starts a new worker, whose code only the cache still has.
  await page.press("New run");
  await spent(page, 0);
  assert.equal(await page.evaluate(() => window.sameVisit), true);

  site.unreachable = true;
  await page.reload();
  await spent(page, 0);
  assert.match(await page.$eval("script[type=module]", (script) => script.src), /code-next/);
});

test("an update does not interrupt a study, and its result counts", async (t) => {
  const researcher = await firstVisit(t);
  await researcher.visit("#/studies/new");
  const [link, win] = [await study.create(researcher, [study.PRISM]), study.solution(study.PRISM)];
  const page = await study.join(t, link);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await study.play(page, win.slice(0, 3));
  await deploy(page);
  await study.play(page, win.slice(3, 6));
  assert.equal(await page.evaluate(() => window.sameVisit), true);

  await page.reload();
  assert.equal(await study.count(page), 6);
  await study.play(page, win.slice(6));
  await study.collect(researcher, await study.codeOn(page));
  await researcher.see("1 counted, 0 left out");
});

const unoptimised = read(folder, "app_bg.wasm").includes("attempt to add with overflow");

test("the page's code holds no interpreter and no log reader", () => {
  for (const sign of ["UnboundLocalError", "Git LFS pointer"]) {
    assert.ok(read(folder, "worker_bg.wasm").includes(sign), `the worker should hold "${sign}"`);
    for (const part of ["app_bg.wasm", "app_rest.wasm"]) assert.ok(!read(folder, part).includes(sign), `${part} holds "${sign}"`);
  }
});

const skip = unoptimised && "dist/ is a --dev build";

/** The bytes of the page and of the code files that `wanted` picks, after brotli. */
function weigh(t, wanted) {
  const sizes = readdirSync(path.join(dist, folder)).filter(wanted).map((name) => [name, brotliCompressSync(read(folder, name)).length]);
  t.diagnostic(sizes.map((pair) => pair.join(" ")).join(", "));
  return sizes.reduce((sum, [, size]) => sum + size, read("index.html").length);
}

const uncut = read(folder, "app_rest.wasm").length === 8 && "dist/ was built without wasm-split from binaryen 121";

test("the first screen is within its size", { skip: skip || uncut }, (t) => {
  // shell.test.mjs shows that it works without these.
  const bytes = weigh(t, (name) => !/^worker|^app_rest/.test(name));
  assert.ok(bytes <= 500_000, `the first screen is ${bytes} bytes; does scripts/split name every later screen?`);
});

test("the whole site is within its size", { skip }, (t) => {
  const bytes = weigh(t, () => true);
  assert.ok(bytes <= 2_000_000, `the whole site is ${bytes} bytes`);
});
