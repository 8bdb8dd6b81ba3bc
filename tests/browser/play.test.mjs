import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { GAME, METADATA, openGame, play, spent } from "./games.mjs";
import { boardWithSquare, row } from "./recordings.mjs";
import { FIREFOX, open, PHONE, root, shared } from "./suite.mjs";

test("a dropped game is counted by level, scored, resumed after a reload, and won", async (t) => {
  const page = await open(t);
  await openGame(page);
  await page.seeBoard(boardWithSquare(10));
  await page.see(/1\s+0\s+–\s+–/, ".score");
  await play(page, "ArrowRight", "d", "ArrowRight");
  await page.see(/1\s+3\s+3\s+100\.00/, ".score");
  await play(page, "a", "ArrowLeft");
  await page.see("Game over");
  await page.keyboard.press("ArrowRight");
  // Neither one reset nor two go back past the level.
  await play(page, "R", "R", "d");
  await page.reload();
  await spent(page, 8);
  await page.seeBoard(boardWithSquare(15));
  await page.checkScreen("play");
  await page.press("Right");
  await spent(page, 9);
  await play(page, "d");
  await page.see("You won, in 10 actions");
  await page.see("45.58", ".stats");
  if (!FIREFOX) {
    const rows = (await page.download(() => page.press("Export"))).text.trim().split("\n").map((line) => JSON.parse(line).data);
    assert.deepEqual([rows.length, rows[0].full_reset, rows[10].state, rows[8].frame], [11, true, "WIN", [boardWithSquare(15)]]);
  }
  await page.press("Replay");
  await page.see(/2\/2 levels\s+10 actions\s+score 45\.58/, ".summary");
});

test("a held key and a press during an animation spend nothing", async (t) => {
  const page = await open(t);
  await openGame(page);
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("ArrowRight");
  await page.keyboard.up("ArrowRight");
  await spent(page, 1);
  await page.keyboard.press(" ");
  await page.see(/^2$/, '.player[aria-busy="true"] .actions-spent');
  await page.keyboard.press("ArrowRight");
  await spent(page, 2);
  await page.seeBoard(boardWithSquare(15));
});

test("clicks land on their cell: by mouse, by keyboard, and by finger at 360 px", async (t) => {
  const squareAt = async (page) => (await page.cells()).indexOf(8);
  const page = await open(t);
  await openGame(page);
  for (const [index, [x, y]] of [[0, 0], [63, 63], [31, 32]].entries()) {
    await page.clickCell(x, y);
    await spent(page, index + 1);
    assert.equal(await squareAt(page), y * 64 + x);
  }
  for (const key of ["Enter", "ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
  await play(page, "Enter");
  assert.equal(await squareAt(page), 31 * 64 + 32);
  if (FIREFOX) return;

  const phone = await open(t, "", { viewport: { ...PHONE, deviceScaleFactor: 2.625 } });
  await openGame(phone);
  const width = await phone.$eval(".board", (board) => board.getBoundingClientRect().width * devicePixelRatio);
  assert.equal(Math.round(width) % 64, 0);
  await phone.touchscreen.tap(...(await phone.cellPoint(47, 5)));
  await spent(phone, 1);
  assert.equal(await squareAt(phone), 5 * 64 + 47);
});

test("an author sees printing and tracebacks, and can choose the level and seed", async (t) => {
  const page = await open(t);
  await openGame(page);
  await play(page, "d", "w");
  await page.see("the square is at 15", ".console");
  await page.keyboard.press("s");
  await page.see(/zz99\.py, line 20: KeyError: 'door'[^]*Traceback/, ".failure");
  await page.checkScreen("traceback");
  await play(page, "d");
  await page.seeBoard(boardWithSquare(20));

  await page.press("For the game's author");
  await page.locator("[name=level]").fill("2");
  await page.locator("[name=seed]").fill("7");
  await page.press("Start a practice run");
  await page.see("seed 7", ".console");
  await page.see(/Level\s+2 of 2/, ".stats");
  await page.see("practice", ".summary");
});

test("opening a changed game starts a run of the new version, and Back does not mix them", async (t) => {
  const page = await open(t);
  await openGame(page);
  await play(page, "d");
  await openGame(page, GAME.replace("x=10", "x=40"));
  await page.seeBoard(boardWithSquare(40));
  await page.goBack();
  await spent(page, 1);
  await page.seeBoard(boardWithSquare(15));
});

test("the check lists unsupported names and the errors of random play", async (t) => {
  const page = await open(t);
  await openGame(page, `${GAME}\n\ndef unused():\n    import socket\n    return socket.gethostname()\n`);
  await page.press("For the game's author");
  await page.press("Check the game");
  await page.see(/Level 2 fails at action \d+: zz99\.py, line 20: KeyError/, "dialog");
  await page.see("socket", "dialog li");
  await page.checkScreen("check");
});

test("a game that never answers is stopped, and the run so far is kept", async (t) => {
  const page = await open(t);
  await openGame(page, GAME.replace('{}["door"]', "while True: bytes(1 << 24)"));
  await play(page, "d");
  await page.keyboard.press("s");
  await page.see("zz99.py, line 20", ".failure");
  await play(page, "d");
  await page.seeBoard(boardWithSquare(20));
});

test("a game that does not start names its file and line", async (t) => {
  const page = await open(t);
  await page.openFiles(page.file("zz99.py", GAME.replace("self.ticks = 0", "self.ticks = missing")));
  await page.see("zz99.py, line 10: NameError", ".failure");
});

test("with its game at hand, a log is rebuilt, verified and taken over", async (t) => {
  const page = await open(t);
  const recording = (...frames) => frames.map((frames, index) => row({ action: index ? "ACTION4" : "RESET", frames, opens: !index })).join("\n");
  await page.openFiles(page.file("bare.jsonl", recording(undefined, undefined, undefined)));
  await page.see("Open the Python file of zz99-00000001");
  await page.openFiles(page.file("zz99.py", GAME), page.file("metadata.json", METADATA));
  await page.see("rebuilt", ".summary");
  await page.seeBoard(boardWithSquare(10));

  const session = (name, columns) => page.file(`${name}.jsonl`, recording(...columns.map((x) => [boardWithSquare(x)])).replaceAll("one-session", name));
  await page.openFiles(session("wrong", [10, 15, 21]));
  await page.see("differs from the game at move 2");
  await page.openFiles(session("right", [10, 15, 20]));
  await page.see("reproduced", ".summary");
  await page.keyboard.press("ArrowRight");
  await page.press("Take over");
  await spent(page, 1);
  await page.see("practice", ".summary");
  await play(page, "a");
  await page.seeBoard(boardWithSquare(10));
});

/** Plays a list of actions through the controls, skipping animations. */
async function playList(page, file) {
  const inputs = readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line).data.action_input);
  for (const [index, { id, data }] of inputs.filter(Boolean).entries()) {
    if (id === 6) await page.clickCell(data.x, data.y);
    else await page.keyboard.press("Rwsadf"[id]);
    await spent(page, index + 1);
  }
}

const STILL = [{ name: "prefers-reduced-motion", value: "reduce" }];

test("a built-in game can be won with nothing to drop", async (t) => {
  const page = await open(t);
  if (!FIREFOX) await page.emulateMediaFeatures(STILL);
  await page.press("PR31");
  await spent(page, 0);
  await playList(page, path.join(root, "tests/built_in/wins/pr31-b84d02f6.jsonl"));
  await page.see("100.00 against par", ".stats");
});

const official = process.env.ARCSCOPE_GAMES;
test("the official ft09 can be won", { skip: !(official && shared("wins")) && "needs ARCSCOPE_GAMES and ../shared/data" }, async (t) => {
  const page = await open(t);
  if (!FIREFOX) await page.emulateMediaFeatures(STILL);
  const folder = path.join(official, "ft09/0d8bbf25");
  await page.openFiles(path.join(folder, "ft09.py"), path.join(folder, "metadata.json"));
  await spent(page, 0);
  await playList(page, shared("wins/ft09-0d8bbf25.prolong.jsonl"));
  await page.see("You won");
});
