import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./suite.mjs";

/** Waits until the figure with this name shows this value. */
const seeStat = (page, name, value) =>
  page.see(new RegExp(`^${name}\\s+${value.replace(/[.$]/g, "\\$&")}$`), ".stats > div");

/** Opens the lesson's own link in a new tab, as a pupil would. */
async function handOut(page, wanted) {
  await page.waitForFunction((wanted) => location.hash.includes(wanted), {}, wanted);
  return page.newTab(page.url());
}

/** Drags across a chart. Places are shares of its width and height. */
async function drag(page, ...places) {
  const box = await (await page.waitForSelector(".graph > div")).boundingBox();
  for (const [index, [across, down]] of places.entries()) {
    await page.mouse.move(box.x + across * box.width, box.y + down * box.height);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

const keepsFocus = async (page) => assert.ok(await page.$(".lesson :focus:not(:disabled)"), "the focus has left the lesson");

test("the list leads to nine lessons, each with a question", async (t) => {
  const page = await open(t, "#/");
  await page.press("Learn");
  await page.see("How the score works");
  await page.checkScreen("learn");
  const lessons = await page.$$eval(".lessons a", (links) => links.map((link) => link.hash));
  assert.equal(lessons.length, 9);
  for (const lesson of lessons) {
    await page.visit(`${lesson}?answer=1`);
    await page.waitForSelector(`[data-lesson=${lesson.split("/").pop()}]`);
    await page.see(/Right\.|Not quite\./, ".question");
  }
  await page.visit("#/learn/nothing");
  await page.see("There is no such page");
});

test("a played level goes through the formula, and its link holds the moves", async (t) => {
  const page = await open(t, "#/learn/play");
  await page.waitForSelector(".player");
  for (const [index, key] of ["Up", "Right", "Down", "Left", "Down", "Right"].entries()) {
    await page.waitForSelector('.player[aria-busy="false"]');
    await page.keyboard.press(`Arrow${key}`);
    await seeStat(page, "Your actions", `${index + 1}`);
  }
  await page.see("69.44", ".formula");
  const pupil = await handOut(page, "moves=142324");
  await pupil.see("Finished in 6");
  await pupil.checkScreen("lesson-play");
  await pupil.press("Start again");
  await seeStat(pupil, "Your actions", "0");
  await keepsFocus(pupil);
});

test("the curve follows the pointer and the keyboard", async (t) => {
  const page = await open(t, "#/learn/curve");
  await drag(page, [0.7, 0.5], [0.4, 0.5]);
  await page.see("25.00", ".formula");
  await page.press("50");
  await page.see("Not quite", ".question");
  await page.press("25");
  const pupil = await handOut(page, "actions=44&answer=1");
  await pupil.see("Right.", ".question");
  await pupil.checkScreen("lesson-curve");
  await pupil.focus("input[type=range]");
  await pupil.keyboard.press("Home");
  await pupil.see("115.00", ".formula");
});

test("speed cannot lift a game over its ceiling", async (t) => {
  const page = await open(t, "#/learn/weights?pace=50");
  await seeStat(page, "Weighted mean", "41.07");
  await seeStat(page, "Game score: the lesser", "35.71");
  await page.checkScreen("lesson-weights");
  await drag(page, [0.99, 0.5]);
  await seeStat(page, "Game score: the lesser", "100.00");
});

test("two resets wipe the slate, except in a competition", async (t) => {
  const page = await open(t, "#/learn/counting");
  await seeStat(page, "Game, on the card", "1.50");
  await page.press("Two resets");
  await seeStat(page, "Game, on the card", "3.57");
  await page.see("Run 2");
  await page.checkScreen("lesson-counting");
  await page.press("Competition");
  await seeStat(page, "Game, on the card", "1.41");
  for (const step of ["Good move", "Die", "Good move", "Reset", "Finish the level"]) await page.press(step);
  await seeStat(page, "Counted", "16");
  await keepsFocus(page);
});

test("a lost player moves the mean and not the median", async (t) => {
  const page = await open(t, "#/learn/baseline");
  await page.see("Mean 42", ".graph text");
  await page.checkScreen("lesson-baseline");
  await drag(page, [106 / 120, 0.93], [56 / 120, 0.3]);
  await page.see("Mean 32", ".graph text");
  await page.see("Upper median 30", ".graph text");
  await page.press("Add a player");
  await page.see("Upper median 41", ".graph text");
  await page.see("made up", ".footnote");
});

test("each rule changes the total", async (t) => {
  const page = await open(t, "#/learn/total");
  const total = async () => Number(await page.text(".headline dd"));
  await page.see("as a toolkit scorecard");
  const card = await total();
  await page.checkScreen("lesson-total");
  await page.press("All 25");
  await page.see("not played", ".graph text");
  assert.ok(Math.abs((await total()) - card / 5) < 0.01);
  await page.checkScreen("lesson-total-all");
  for (const rule of ["The mean", "Five times"]) {
    const before = await total();
    await page.press(rule);
    await page.see(rule, "[aria-pressed=true]");
    assert.ok((await total()) < before, rule);
  }
});

test("published figures come with their sources", async (t) => {
  const page = await open(t, "#/learn/harness");
  await page.press("Max");
  await seeStat(page, "Standard harness", "62.7% for $26,098");
  await page.checkScreen("lesson-harness");
  await page.press("Four questions");
  await (await page.waitForSelector("select")).select("agentica");
  await page.see("$6.94 a task");
  await page.see("Symbolica", ".footnote a");
  await page.checkScreen("lesson-claims");
});

test("a claim is graded against the real move", async (t) => {
  const page = await open(t, "#/learn/predict");
  const verdicts = {
    "The ball rolls to the wall": "✓",
    "Only the top row changes": "✗",
    "The ball moves one tile": "✗",
  };
  for (const [claim, verdict] of Object.entries(verdicts)) {
    await page.press(claim);
    await page.press("Press Right");
    await page.see(verdict, ".verdicts");
    await keepsFocus(page);
  }
  await page.checkScreen("lesson-predict");
  await page.type(".claim-trial input", ",");
  await page.see("column", ".verdicts");
});

test("a solved puzzle raises pass@2", async (t) => {
  const page = await open(t, "#/learn/puzzles");
  await seeStat(page, "pass@2, task mean", "27.8%");
  await page.press("Copy input");
  await page.checkScreen("lesson-puzzles");
  await page.press("Submit attempt 1 of 2");
  await page.see("One attempt is left");
  await page.focus(".canvas");
  const arrows = { ">": "ArrowRight", v: "ArrowDown" };
  for (const key of "v>3>3>3vv7>7") await page.keyboard.press(arrows[key] ?? key);
  await page.press("Submit attempt 2 of 2");
  await page.see("Solved.");
  await seeStat(page, "pass@2, task mean", "61.1%");
  await page.press("Task 2, output 2, attempt 1 is right");
  await seeStat(page, "Whole tasks", "66.7%");
  await seeStat(page, "Cost per task", "$2.00");
});

test("nonsense in a lesson's address is passed over", async (t) => {
  const page = await open(t, "#/learn");
  const names = "actions finished pace moves players effort claim marks cents draft0 tried0 answer".split(" ");
  for (const junk of ["99999999999999999999", "0", "%C3%A9%C3%A9%C3%A9%C3%A9%C3%A9%C3%A9", "4000000000-0-1"]) {
    for (const lesson of ["curve", "weights", "counting", "baseline", "harness", "puzzles"]) {
      await page.visit(`#/learn/${lesson}?${names.map((name) => `${name}=${junk}`).join("&")}`);
      await page.waitForSelector(`[data-lesson=${lesson}] .footnote`);
    }
  }
});
