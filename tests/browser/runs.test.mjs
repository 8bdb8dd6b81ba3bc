import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { spent } from "./games.mjs";
import { shared } from "./harness.mjs";
import { boardWithSquare, row } from "./recordings.mjs";
import { open } from "./suite.mjs";

// Its first two baselines are 22 and 123, of seven.
const GAME = "ls20-9607627b";

/** A recording that spends these numbers of actions on its levels, and stops on the last. */
function recording(guid, spent, { game = GAME, turn = Infinity } = {}) {
  const rows = [row({ game, action: "RESET", frames: [boardWithSquare(0)], opens: true })];
  spent.forEach((actions, level) => {
    for (let step = 1; step <= actions; step++) {
      const levels = level + (step === actions && level < spent.length - 1);
      const action = step < turn ? "ACTION4" : "ACTION3";
      rows.push(row({ game, action, frames: [boardWithSquare(step < turn ? step % 60 : 61)], levels }));
    }
  });
  return rows.join("\n").replaceAll("one-session", guid).replaceAll('"win_levels":2', '"win_levels":7') + "\n";
}

async function openThree(t) {
  const page = await open(t, "#/runs");
  await page.see("Drop logs");
  await page.openFiles(
    page.file("quick.jsonl", recording("quick", [11, 30, 5])),
    page.file("slow.jsonl", recording("slow", [44, 9], { turn: 4 })),
    page.file("other.jsonl", recording("other", [3, 1], { game: "zz99-00000001" })),
  );
  await page.see("3 runs", "[role=status]");
  return page;
}

const files = (page) => page.$$eval("tbody th .origin", (cells) => cells.map((cell) => cell.title));
const tickRow = (page, number) => page.click(`tbody tr:nth-child(${number}) input[type=checkbox]`);

test("runs are ranked by score lost, down to the level that lost it", async (t) => {
  const page = await openThree(t);
  assert.deepEqual(await files(page), ["slow.jsonl", "quick.jsonl", "other.jsonl"]);
  // 100 × 3/28 for the best run, its mean with 25/28, and the first over 25 games.
  const totals = await page.text(".runs-totals");
  assert.match(totals, /Official score\s+10\.71\s+Mean over passes\s+5\.80\s+Over all 25 public games\s+0\.43/);
  assert.match(totals, /ARC Prize's current human baselines.*zz99-00000001/s);
  assert.match(await page.text("tbody tr:nth-child(3)"), /no baseline/);
  await page.checkScreen("runs");

  await page.press("Actions");
  await page.press("Actions");
  await page.see("Actions", "th[aria-sort=ascending]");
  await page.waitForFunction(() => location.hash.includes("sort=-actions"));
  await page.reload();
  await page.see("3 runs", "[role=status]");
  assert.deepEqual(await files(page), ["other.jsonl", "quick.jsonl", "slow.jsonl"]);

  await page.press("Level 3");
  await page.see("Move 42");
});

test("runs are labelled, grouped, filtered and exported", async (t) => {
  const page = await openThree(t);
  await tickRow(page, 1);
  await page.press("Label");
  await page.type("input[name=model]", "=big");
  await page.type("input[name=cost]", "1,5");
  await page.see("no commas", "dialog");
  await page.checkScreen("runs-label");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await page.press("Save");
  await page.see("$1.00", "tbody");
  await page.select("select[aria-label='Group by']", "model");
  await page.see(/=big\s+score 0\.89/, ".group");
  await page.see(/No model\s+score 10\.71/, ".group");
  await page.checkScreen("runs-grouped");

  await page.click("tr.selected input");
  await page.press("Export");
  await page.checkScreen("runs-export");
  const card = JSON.parse((await page.download(() => page.press("Scorecard"))).text);
  assert.deepEqual([card.score.toFixed(2), card.total_actions, card.unscored], ["10.71", 103, ["zz99-00000001"]]);
  assert.match((await page.download(() => page.press("CSV"))).text, /,'=big,/);
  const archive = await page.download(() => page.press("Recordings"));
  await page.press("Close");

  await page.type("input[type=search]", "slow");
  await page.see("1 of 3 runs", "[role=status]");
  await page.press("Export");
  const one = await page.download(() => page.press("Recording"));
  assert.deepEqual([one.name, one.text.trim().split("\n").length], [`${GAME}-slow.jsonl`, 54]);

  const another = await open(t, "#/runs");
  await another.openFiles(archive.path);
  await another.see(/Official score\s+10\.71/);
  await another.see("=big", "tbody");
  await another.press("Unload");
  await another.see("Drop logs");
});

test("two runs compare level by level and move by move", async (t) => {
  const page = await openThree(t);
  await tickRow(page, 1);
  await tickRow(page, 2);
  await page.press("Compare");
  await page.see(/1\s+22\s+11\s+115\.00\s+44\s+25\.00\s+−90\.00/, "tbody tr");
  const chart = await page.$eval(".graph", (plot) => plot.ariaLabel);
  assert.match(chart, /^Human: 7 levels in 776 actions\. A: 2 levels in 46 actions\. B: 1 levels? in 53 actions$/);
  await page.press("First different action");
  await page.see("Level 1, after 4 of 44 moves");
  const column = async (side) => (await page.cells(`.boards > :nth-child(${side}) .board`)).indexOf(8) % 64;
  assert.deepEqual([await column(1), await column(2)], [4, 61]);
  await page.keyboard.press("ArrowLeft");
  await page.see("after 3 of 44 moves");
  await page.checkScreen("compare");
});

test("a copy and a scorecard opened later join the run that is loaded", async (t) => {
  const page = await open(t, "#/");
  await page.openFiles(page.file("early.jsonl", recording("same", [11, 4])));
  await page.see("15 actions");
  await page.openFiles(page.file("late.jsonl", recording("same", [11, 30, 5])));
  await page.see("46 actions");
  const line = { guid: "same", score: 1, actions: 46, levels_completed: 2, level_actions: [11, 30, 5], level_baseline_actions: [11, 15, 9] };
  const card = { card_id: "card", api_key: "live-key-123", environments: [{ id: GAME, runs: [line] }] };
  await page.openFiles(page.file("card.json", JSON.stringify(card)));
  await page.see("baselines from the scorecard");
  await page.visit("#/runs");
  await page.see(/^1 run$/, "[role=status]");
  assert.match(await page.text(".runs-totals"), /Official score\s+25\.00/);
});

test("a run played here exports as a recording, and as a list is rebuilt or verified", async (t) => {
  const page = await open(t, "#/play/tl26");
  await spent(page, 0);
  for (const count of [1, 2]) {
    await page.keyboard.press("ArrowRight");
    await spent(page, count);
  }
  const played = await page.download(() => page.press("Export"));
  const rows = played.text.trim().split("\n").map((line) => JSON.parse(line).data);
  assert.deepEqual(rows.map((row) => [row.action_input.id, row.full_reset]), [["RESET", true], ["ACTION4", false], ["ACTION4", false]]);

  const other = await open(t, "#/runs");
  const list = JSON.stringify({ data: { action_input: { id: 3, data: { game_id: rows[0].game_id } } } });
  await other.openFiles(other.file("played.jsonl", played.text), other.file("list.jsonl", list));
  await other.see("rebuilt", "tbody");
  await other.press("Verify");
  await other.see("reproduced", "tbody");
  await other.see("no baseline", ".runs-totals");
  await other.click("tbody th a");
  await other.see("About this run".toUpperCase());
  await other.press("Export");
  assert.match((await other.download(() => other.press("Recording"))).text, /"frame": \[\[\[/);
});

test("real logs of every kind open together", { skip: !shared("logs") && "../shared/data is absent" }, async (t) => {
  const page = await open(t, "#/runs");
  const within = (folder) => readdirSync(shared(folder)).map((name) => path.join(shared(folder), name));
  const logs = ["logs/duck", "logs/official-recording", "logs/official-actions-only", "logs/scorecard"].flatMap(within);
  await page.openFiles(...logs.filter((file) => !file.endsWith("/score.json")), shared("logs/prolong/re86/logs.txt"));
  await page.see("53 runs", "[role=status]");
  await page.see(/re86-8af5384d.*PRO-LONG.*5\/8\s+331\s+41\.67/s, "tbody tr");
  await page.see("8 logs hold only actions");
  await page.checkScreen("runs-real");
});
