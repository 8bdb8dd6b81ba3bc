import assert from "node:assert/strict";
import { test } from "node:test";
import { open, shared } from "./suite.mjs";

const kaggle = (name) => shared(`puzzles/kaggle/${name}_3tasks.json`);
const skip = !kaggle("evaluation_solutions") && "../shared/data is absent";
const taskIds = (page) => page.$$eval(".tasks .mono", (ids) => ids.map((id) => id.textContent));

const TASK = JSON.stringify({
  train: [{ input: [[1, 0]], output: [[0, 1]] }],
  test: [{ input: [[2, 0]], output: [[0, 2], [2, 2]] }],
});

test("Kaggle files are scored in whichever order they come, and filtered by outcome", { skip }, async (t) => {
  const page = await open(t, "#/");
  await page.openFiles(kaggle("constructed_submission"));
  await page.see("there are no tasks");
  await page.openFiles(kaggle("evaluation_challenges"));
  await page.see("withheld");
  await page.openFiles(kaggle("evaluation_solutions"));
  await page.see(/61\.11%.*50\.00%.*33\.33%.*unofficial/s, ".stats");
  await page.type("input.number", "30");
  await page.see("$10.00", ".stats");
  await page.checkScreen("puzzles");
  await page.press("Partly solved 2");
  await page.see("Partly solved", "[aria-pressed=true]");
  assert.deepEqual(await taskIds(page), ["20270e3b", "d35bdbdc"]);
  await page.click(".tasks a");
  await page.see("✓ right");
  await page.checkScreen("puzzle-task");
  await page.press("Next task");
  await page.see("d35bdbdc", "h1");
  assert.equal(await page.$('[aria-label="Next task"]'), null);
});

test("wrong cells are crossed, and what does not count says why", async (t) => {
  const page = await open(t, "#/puzzles");
  const attempts = { attempt_1: [[0, 2], [2, 5]], attempt_2: [[1], [1, 1]], attempt_3: [[0, 2], [2, 2]] };
  const files = [
    page.file("0000000a.json", TASK),
    page.file("0000000b.json", TASK),
    page.file("0000000c.json", TASK.slice(0, 40)),
    page.file("submission.json", JSON.stringify({ "0000000a": [attempts] })),
  ];
  await page.openFiles(...files);
  await page.see(/counted as 0 \(1\): 0000000b.*ragged.*attempt 3 is ignored/s, ".problems");
  await page.see("0.00%", ".headline");
  await page.see(/uncertain.*0000000c\.json/, ".notice.bad");
  await page.press("Dismiss");
  await page.click(".tasks a");
  await page.see(/1 cell wrong.*malformed.*right, not counted/s, ".grids");
  const crosses = await page.$$eval(".grids .ink", (marks) => marks.map((mark) => mark.getAttribute("d")).join(""));
  assert.match(crosses, /^M1\.25 1\.25[^M]*$/);
  await page.checkScreen("puzzle-flaws");
});

test("a person solves a task with the pointer, resizing and filling", async (t) => {
  const page = await open(t, "#/puzzles");
  await page.openFiles(page.file("0000000a.json", TASK));
  await page.see("pick a task to solve");
  await page.click(".tasks a");
  const paint = async (across, down) => {
    const box = await (await page.waitForSelector(".canvas")).boundingBox();
    await page.mouse.click(box.x + across * box.width, box.y + down * box.height);
  };
  await (await page.waitForSelector('[aria-label="Height"]')).press("ArrowUp");
  await page.press("2, red");
  await page.press("Fill");
  await paint(0.75, 0.75);
  await page.press("Fill");
  await page.press("0, black");
  await paint(0.25, 0.25);
  await page.checkScreen("puzzle-solve");
  await page.press("Submit attempt 1 of 2");
  await page.see("You have solved 1 of 1");
});

test("typing a size of two digits keeps the drawing", async (t) => {
  const page = await open(t, "#/puzzles");
  await page.openFiles(page.file("0000000a.json", TASK.replace("[[2,0]]", "[[2,3]]")));
  await page.press("0000000a");
  await page.press("Copy input");
  await page.click('[aria-label="Width"]', { count: 3 });
  await page.keyboard.type("10", { delay: 100 });
  await page.waitForSelector('.canvas [aria-label="10 by 1 cells: 2300000000"]');
});

test("two wrong attempts end the task and show the answer", async (t) => {
  const page = await open(t, "#/puzzles");
  await page.see("made-up attempts");
  await page.checkScreen("puzzles-samples");
  await page.press("Solve a puzzle");
  await page.press("Submit attempt 1 of 2");
  await page.press("Copy input");
  assert.doesNotMatch(await page.text(".solver"), /Answer 5×5/);
  await page.press("Submit attempt 2 of 2");
  await page.see(/Answer 5×5.*both attempts are spent/s, ".solver");
});
