import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PRISM, RESET, TILT, codeOn, collect, count, create, fill, giveUp, join, linkOn, play, solution, valueOf, winsFile } from "./study.mjs";
import { PHONE, open, root, site } from "./suite.mjs";

const prismSource = readFileSync(path.join(root, "www/games/pr31/b84d02f6/pr31.py"), "utf8");

test("a whole study, from its link to its baseline", async (t) => {
  const researcher = await open(t, "#/studies");
  await researcher.see("1. Create");
  await researcher.checkScreen("studies");
  await researcher.press("New study");
  await researcher.press("Add a question");
  await fill(researcher, "[name=title]", "Prisms");
  await researcher.reload();
  assert.equal(await valueOf(researcher, "[name=title]"), "Prisms", "the draft outlasts a reload");
  await researcher.checkScreen("study-create");
  await researcher.evaluate(() => (navigator.storage.persist = async () => (window.wasAsked = true)));
  const fields = { question: "How was it?", completion: "https://example.org/done" };
  const link = await create(researcher, [PRISM], fields);
  await researcher.waitForFunction(() => window.wasAsked);
  const win = solution(PRISM);

  // The first participant comes from Prolific, and is shown every screen.
  const first = await open(t, `${link}?PROLIFIC_PID=alpha&STUDY_ID=s1&SESSION_ID=x1`);
  await first.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  const screens = { consent: "I agree", practice: "Continue", ready: "Start" };
  for (const [name, next] of Object.entries(screens)) {
    await first.see(next);
    await first.checkScreen(`take-${name}`);
    assert.doesNotMatch(`${await first.title()} ${await first.text()}`, /\bAI\b|\bARC\b|arcscope|score|baseline|\bpar\b|pr31/i);
    assert.equal(await first.$("a"), null, "there is no way into the rest of the app");
    await first.press(next);
  }
  await play(first, win.slice(0, 3));
  await first.checkScreen("take-playing");
  await play(first, win.slice(3));
  await fill(first, "textarea", "=good");
  await first.reload();
  assert.equal(await valueOf(first, "textarea"), "=good", "an answer outlasts a reload");
  await first.checkScreen("take-questions");
  await first.press("Finish");
  await first.see("One step is left");
  assert.equal(await first.$("a"), null, "the completion address waits until the result is safe");
  const file = await first.download(() => first.press("Save as a file"));
  assert.equal(await (await first.waitForSelector("a")).evaluate((a) => a.href), fields.completion);
  await first.checkScreen("take-done");

  // The second wastes three actions, and reloads in the middle of level 2, with a second tab waiting.
  const second = await join(t, `${link}?participant=beta`);
  await play(second, [RESET, RESET, RESET, ...win.slice(0, 4)]);
  await second.press("Stop for now");
  const early = await codeOn(second);
  await second.press("Close");
  const board = await second.cells();
  await second.reload();
  assert.equal(await count(second), 7);
  assert.deepEqual(await second.cells(), board);
  const otherTab = await second.newTab(link);
  await otherTab.see("open in another tab");
  await second.close();
  await otherTab.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  assert.equal(await count(otherTab), 7);
  await otherTab.setOfflineMode(true);
  await play(otherTab, [RESET, ...win.slice(2)]);
  await otherTab.press("Finish");
  await otherTab.see("One step is left");
  const late = await codeOn(otherTab);

  // The third taps on a phone, and gives up on level 2.
  const third = await join(t, `${link}?participant=gamma`, { viewport: PHONE });
  await play(third, [{ id: 6, data: { x: 0, y: 63 } }, ...win.slice(0, 3)]);
  await giveUp(third);
  await third.press("Finish");
  await third.see("One step is left");
  const gaveUp = await codeOn(third);

  await researcher.bringToFront();
  await collect(researcher, `Hello,\n${gaveUp.replace(/.{40}/g, "$&\n> ")}\n\nbeta,${early},so far`);
  await researcher.see("2 counted");
  await researcher.press("metadata.json");
  await researcher.see("Nobody has finished levels 2, 3, 4, 5 and 6", ".toast");
  await researcher.press("Dismiss");
  await collect(researcher, `${late} and again ${late}`);
  await researcher.see("Fewer than two people finished levels 2, 3, 4, 5, 6");
  await researcher.openFiles(file.path);
  await researcher.see("3 results, with 3 attempts: 3 counted");
  const exported = async () => JSON.parse((await researcher.download(() => researcher.press("metadata.json"))).text);
  const metadata = await exported();
  assert.deepEqual([metadata.game_id, metadata.baseline_actions], [PRISM, [3, 9, 5, 6, 6, 7]]);

  const table = (await researcher.download(() => researcher.press("CSV"))).text;
  assert.match(table, /alpha,s1,x1,pr31-b84d02f6,1,1,2,true,.*mouse,won,.*'=good/);
  assert.match(table, /gamma,.*,2,1,false,.*touch,gave up/);
  assert.match((await researcher.download(() => researcher.press("Recordings"))).text, /beta\.\w+\.recording\.jsonl/);

  await researcher.openFiles(winsFile(PRISM));
  await researcher.see("Loaded 1 run");
  await researcher.press("Score loaded runs");
  await researcher.see(/6\/6\s+32\s+100\.00/, ".study-scores");
  await researcher.checkScreen("study-collect");

  await researcher.click(".study-results tbody tr:nth-child(2) button");
  await researcher.see("excluded by the researcher");
  await researcher.reload();
  await researcher.see("2 counted, 1 left out");
  assert.deepEqual((await exported()).baseline_actions, [3, 6, 5, 6, 6, 7]);
  await researcher.press("Restore");
  await researcher.see("3 counted");
  await researcher.press("Replay");
  await researcher.see("Participant alpha");
});

test("a researcher's own game is checked, and travels in a hosted file", async (t) => {
  const researcher = await open(t, "#/studies/new");
  await researcher.openFiles(researcher.file("mine.py", prismSource.replace("import numpy as np", "import torch")));
  await researcher.waitForSelector("input[value=mine]:checked");
  await researcher.press("Create the study");
  await researcher.see(/mine cannot be used in a study: mine\.py, line \d+.*torch/);

  await researcher.waitForFunction(() => !document.querySelector(".toast"));
  await researcher.openFiles(researcher.file("mine.py", prismSource));
  await researcher.see("Added mine", ".toast");
  assert.doesNotMatch(await researcher.text(), /cannot be used/);
  await create(researcher, [], { soft: "0.02", hard: "0.1" });
  const file = await researcher.download(() => researcher.press("Save the study file"));
  researcher.site.files.set(file.name, file.path);
  await fill(researcher, "[name=hosted-at]", file.name);
  await researcher.see(/\b\d{2,3} characters/);

  const participant = await join(t, await linkOn(researcher));
  await participant.see("You have spent the usual time");
  await participant.see("The time for that game is up");
  const code = await codeOn(participant);

  // A colleague collects in another browser.
  const colleague = await open(t, "#/studies");
  await collect(colleague, code);
  await colleague.see("lacks the study of 1 result");
  await colleague.openFiles(file.path, colleague.file("result.txt", code));
  await colleague.see(/mine.*time up/s, ".study-results");
});

test("a participant who reloads with no network carries on, and their result counts", async (t) => {
  const researcher = await open(t, "#/studies/new");
  const link = await create(researcher, [PRISM]);
  const win = solution(PRISM);
  t.after(() => Object.assign(site, { worksOffline: false, unreachable: false }));
  site.worksOffline = true;
  const page = await join(t, link, { viewport: PHONE });
  await play(page, win.slice(0, 3));
  const board = await page.cells();
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  site.unreachable = true;
  await page.reload();
  assert.equal(await count(page), 3);
  assert.deepEqual(await page.cells(), board);
  await play(page, win.slice(3));
  const code = await codeOn(page);

  site.unreachable = false;
  await collect(researcher, code);
  await researcher.see("1 counted, 0 left out");
  await researcher.see(new RegExp(`\\b${win.length}\\b.*won`, "s"), ".study-results");
});

test("a preview is no attempt, and a repeat player is left out", async (t) => {
  const page = await open(t, "#/studies/new");
  const link = await create(page, [TILT, PRISM]);
  const home = page.url();
  for (const label of ["Preview", "I agree", "Continue", "Start"]) await page.press(label);
  await page.see("Time left");
  await page.press("End the preview");
  await page.see("No results yet");

  await page.visit(link);
  for (const label of ["I agree", "Continue", "Start"]) await page.press(label);
  await giveUp(page);
  await page.see("Game 2 of 2");
  await page.press("Start");
  await giveUp(page);
  const code = await codeOn(page);
  await page.visit(home);
  await collect(page, code);
  await page.see(/tl26.*played or watched the game before/s, ".study-results tr");
  await page.see(/pr31.*Counts/s, ".study-results tr");
});

test("a game that a lesson has shown is no first play", async (t) => {
  const page = await open(t, "#/learn/play");
  await page.see("Your actions");
  await page.visit("#/studies/new");
  const link = await create(page, [TILT]);
  const home = page.url();
  await page.visit(link);
  for (const label of ["I agree", "Continue", "Start"]) await page.press(label);
  await giveUp(page);
  const code = await codeOn(page);
  await page.visit(home);
  await collect(page, code);
  await page.see("played or watched the game before", ".study-results");
});

test("a participant has the display settings and the keys of play, and is told of a copy within a dialog", async (t) => {
  const page = await join(t, await create(await open(t, "#/studies/new"), [TILT]));
  await page.keyboard.type("?");
  assert.doesNotMatch(await page.see("Show the cursor", "dialog"), /predict|replay|model|puzzle|log/i);
  await page.press("Close");
  assert.ok(!(await page.cells()).includes(-1));
  await page.press("Display settings");
  await page.locator("::-p-text(Colour-blind palette)").click();
  await page.press("Close");
  assert.ok((await page.cells()).includes(-1), "the board is in other colours");

  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await page.press("Stop for now");
  await page.press("Copy the code");
  await page.see("copy it yourself", "dialog .toast");
  await page.checkScreen("take-stopping");
  await page.press("Dismiss");
  assert.equal(await count(page), 0);
});

test("full or missing storage is said before anything is lost", async (t) => {
  const link = await create(await open(t, "#/studies/new"), [TILT]);
  const page = await join(t, link);
  await page.evaluate(() => {
    window.add = IDBObjectStore.prototype.add;
    IDBObjectStore.prototype.add = () => {
      throw new DOMException("The quota is used up.", "QuotaExceededError");
    };
  });
  await page.keyboard.press("ArrowRight");
  await page.see("Nothing is lost yet");
  assert.equal(await count(page), 0, "a move is not shown until it is saved");
  await page.keyboard.press("ArrowDown");
  await page.evaluate(() => (IDBObjectStore.prototype.add = window.add));
  await page.press("Try again");
  await page.see(/Actions\s+1\b/);
  await page.reload();
  assert.equal(await count(page), 1);

  await page.evaluateOnNewDocument(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Storage is turned off.", "SecurityError");
    };
  });
  await page.reload();
  await page.see("so it cannot start");
});
