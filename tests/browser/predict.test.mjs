import assert from "node:assert/strict";
import { test } from "node:test";
import { openGame, play, spent } from "./games.mjs";
import { boardWithSquare, markedRun, row } from "./recordings.mjs";
import { open } from "./suite.mjs";

const FIELD = 'input[aria-label="Prediction"]';

async function predict(page, claims) {
  await page.keyboard.press("p");
  await page.keyboard.type(claims);
  await page.keyboard.press("Enter");
}

async function openPredictMode(t) {
  const page = await open(t);
  await openGame(page);
  await page.press("Predict mode");
  await page.waitForSelector(FIELD);
  return page;
}

async function drag(page, from, to) {
  await page.mouse.move(...(await page.cellPoint(...from)));
  await page.mouse.down();
  await page.mouse.move(...(await page.cellPoint(...to)));
  await page.mouse.up();
}

test("Replay draws claims and their refuting cells, and gives hit rates", async (t) => {
  const page = await open(t);
  await (await page.waitForSelector("::-p-text(Scripted planner)")).click();
  await page.see(/97%\s+96 hit, 3 missed/, ".rates");
  await page.see(/miss\s*3/, ".jumps");
  await page.keyboard.press("m");
  await page.see("it moved 21 right", ".claims");
  await page.waitForSelector('.stage-board .claim[data-kind="move"][data-verdict="miss"]');
  await page.waitForSelector(".stage-board .refuting");
  await page.checkScreen("claims");
  await page.press("Claims");
  await page.waitForSelector(".stage-board .claim", { hidden: true });

  await page.press("Board tools");
  await page.press("Lattice");
  await page.see("tiles of 7×7", ".board-tools");
  await page.press("Motion");
  await page.see("21 right", ".board-tools");
  await page.press("Path");
  for (const colour of ["white", "light grey", "red"]) await page.press(colour);
  await page.clickCell(14, 16);
  await page.clickCell(35, 30);
  await page.see("right ×3, down ×2", ".board-tools");
  await page.checkScreen("tools");
});

test("a predicted board is shown beside the real one, and a false verdict is flagged", async (t) => {
  const page = await open(t);
  const reasoning = { predict: { board: boardWithSquare(14), ok: true } };
  const rows = [
    row({ action: "RESET", frames: [boardWithSquare(10)], opens: true }),
    row({ action: "ACTION4", frames: [boardWithSquare(15)], reasoning }),
  ];
  await page.openFiles(page.file("run.jsonl", rows.join("\n")));
  await page.press("Next move");
  await page.see("Difference: 4 cells", ".comparison");
  await page.see("the log says otherwise", ".move-card");
  await page.keyboard.press("p");
  await page.seeBoard(boardWithSquare(14));
});

test("hit rates add up across runs", async (t) => {
  const page = await open(t);
  await page.openFiles(page.file("a.jsonl", markedRun("aa00-00000001")), page.file("b.jsonl", markedRun("bb00-00000001")));
  await page.press("Show hit rates");
  await page.see(/50%\s+2 hit, 2 missed/, ".rates");
  await page.checkScreen("rates-across-runs");
});

test("a press without a good prediction is refused at no cost", async (t) => {
  const page = await openPredictMode(t);
  await page.keyboard.press("ArrowRight");
  await page.see("No action was spent");
  await predict(page, "move 10,10 right");
  await page.see("column 12: expected a whole number; the form is `move X,Y DX,DY`");
  await page.keyboard.press("ArrowRight");
  await page.see("Mend the prediction first");
  await spent(page, 0);
  await page.press("Clear the prediction");
  await predict(page, "move 10,10 4,0");
  await play(page, "ArrowRight");
  await page.see(/✗.*it moved 5 right/s, ".last-move");
  await page.keyboard.press("ArrowRight");
  await page.see("Predict first");
  await spent(page, 1);
});

test("claims are made by pointing, and are saved and exported with the notes", async (t) => {
  const page = await openPredictMode(t);
  await page.press("Move");
  await drag(page, [10, 10], [15, 10]);
  await page.press("Box");
  await drag(page, [8, 8], [19, 13]);
  await page.press("Vanish");
  await page.clickCell(11, 11);
  await page.press("Cell");
  await page.clickCell(15, 11);
  await page.waitForSelector(".composer .palette");
  await page.checkScreen("predict-mode");
  await page.press("8 red");
  const claims = "move 10,10 5,0; region 8:20,8:14; vanish 11,11; cell 15,11=8";
  await page.waitForFunction((field, claims) => document.querySelector(field).value === claims, {}, FIELD, claims);
  await spent(page, 0);
  await play(page, "ArrowRight");
  await page.see("1 of 1 predictions hit");

  await page.press("Notes");
  await page.type('textarea[aria-label="Notes"]', "Right moves five.");
  await page.see("Saved with the run");
  await page.reload();
  await page.see("1 of 1 predictions hit");
  assert.match(await page.$eval('textarea[aria-label="Notes"]', (notes) => notes.value), /Verified.*Right moves five\./s);
  const { text } = await page.download(() => page.press("Export as arc-skill events"));
  const event = JSON.parse(text.trim().split("\n")[1]);
  assert.deepEqual([event.predict, event.predict_ok, event.grade.length], [claims, true, 4]);
});

test("a plan halts at its first miss, and at a new level", async (t) => {
  const page = await openPredictMode(t);
  const queue = async (...steps) => {
    await page.press("Queue a plan");
    for (const [index, claims] of steps.entries()) {
      await predict(page, claims);
      await page.keyboard.press("ArrowRight");
      await page.waitForSelector(`.plan li:nth-child(${index + 1})`);
    }
  };
  await queue("move 10,10 5,0", "noop", "level+1");
  await page.waitForFunction(() => location.hash.includes("level%2B1"));
  await page.reload();
  await spent(page, 0);
  await page.see(/move 10,10 5,0.*noop.*level\+1/s, ".plan");
  await page.checkScreen("plan");
  await page.press("Play the plan");
  await page.see("stopped at step 2 of 3: the prediction missed");
  await spent(page, 2);
  await queue("level+1", "change");
  await page.press("Play the plan");
  await page.see("stopped at step 1 of 2: the level was finished");
  await spent(page, 3);
  await page.press("Replay");
  await page.see(/planned presses\s+2 of 3/, ".rates");
});
