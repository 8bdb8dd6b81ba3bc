import assert from "node:assert/strict";
import { test } from "node:test";
import { boardWithSquare, markedRun, row } from "./recordings.mjs";
import { open, site } from "./suite.mjs";

const NOTE = "Look <b>here</b> <img src=x onerror=alert(1)>";

async function replay(t, log = markedRun("ls20-9607627b")) {
  const page = await open(t, "#/");
  await page.openFiles(page.file("private-name.jsonl", log));
  await page.see("Opening", ".move-card");
  return page;
}

/** The link in the open dialog, once the dialog says what is expected of it. */
async function linkOf(page, holds) {
  await page.see(holds, ".holds");
  await page.see(/\d characters/, "dialog [role=status]");
  return page.$eval("input[aria-label=Link]", (input) => input.value);
}

async function choose(page, label) {
  await (await page.waitForSelector(`dialog label::-p-text(${label})`)).click();
}

/** Sixty moves, each of which scatters new cells, so that its link is long. */
function noisyRun() {
  let dice = 1;
  const roll = (sides) => (dice = (dice * 48271) % 0x7fffffff) % sides;
  const board = boardWithSquare(0);
  const rows = Array.from({ length: 61 }, (_, move) => {
    for (let cell = 0; cell < 30; cell++) board[roll(64)][roll(64)] = roll(16);
    return row({ action: move ? "ACTION1" : "RESET", opens: !move, frames: [board] });
  });
  return rows.join("\n");
}

test("a link shows a stranger the same move, view, grades and score, and its note as text", async (t) => {
  const sender = await replay(t);
  await sender.press("miss");
  await sender.press("Changes");
  const [card, score, cells] = [await sender.see("Move 2", ".move-card"), await sender.text(".score"), await sender.cells()];
  await sender.press("Share");
  await sender.type("dialog textarea", NOTE);
  const link = await linkOf(sender, "boards, actions, predictions, baselines and counts of moves 1 to 9, and opens at move 2");
  assert.ok(link.startsWith(`${site.url}#/link/`));
  assert.ok(await sender.$(".qr svg"));
  await sender.checkScreen("share");

  const page = await open(t, `${link.slice(0, -30)} \n${link.slice(-30)}).`);
  assert.ok(card.startsWith(await page.see("Move 2", ".move-card")));
  assert.deepEqual([await page.text(".score"), await page.cells()], [score, cells]);
  assert.equal(await page.text(".under-board [aria-pressed=true]"), "Changes");
  assert.equal(await page.text(".sender-note"), `Note: ${NOTE}`);
  assert.doesNotMatch(await page.text(), /A wall is in the way|private-name/);
  await page.checkScreen("linked");

  await page.press("Keep in my library");
  await page.see(NOTE, ".facts");
  await page.reload();
  await page.see("Move 2", ".move-card");
});

test("one level goes as a part, with its reasoning if that is chosen", async (t) => {
  const sender = await replay(t);
  await sender.press("Next move");
  await sender.press("Share");
  await sender.press("This level");
  await choose(sender, "Reasoning");
  await choose(sender, "Animations");
  const page = await open(t, await linkOf(sender, /animations.*reasoning.*moves 1 to 6/));
  await page.see("part of a run: moves 1 to 6");
  await page.see("The square should slide.");
  await page.see("Frame 3 of 3");
  await page.see("9 actions", ".summary");
});

test("a cut or altered link says so and shows no board", async (t) => {
  const sender = await replay(t);
  await sender.press("Share");
  const link = await linkOf(sender, "moves 1 to 9");
  const page = await open(t, link.slice(0, -8));
  await page.see("This link was cut off", "[role=alert]");
  await page.visit(link.slice(0, -20) + link.slice(-20).toUpperCase());
  await page.see("This link was altered", "[role=alert]");
  assert.equal(await page.$("canvas"), null);
});

test("a long link goes as a file, or is fitted to 2,000 characters in one click", async (t) => {
  const sender = await replay(t, noisyRun());
  await sender.press("Last move");
  await sender.press("Previous move");
  const cells = await sender.see("Move 59", ".move-card").then(() => sender.cells());
  await sender.press("Share");
  assert.ok((await linkOf(sender, "moves 1 to 60")).length > 3000);
  await sender.press("Link to a hosted file instead");
  await sender.type("input[type=url]", "https://example.org/a b.arcscope");
  const hosted = await sender.$eval("details input[readonly]", (input) => input.value);
  assert.equal(hosted, `${site.url}?open=https%3A%2F%2Fexample.org%2Fa%20b.arcscope`);
  await sender.checkScreen("share-long");

  const file = await sender.download(() => sender.press("Save as a file"));
  site.files.set(file.name, file.path);
  const page = await open(t, `?open=${file.name}`);
  await page.see("Move 59", ".move-card");
  assert.deepEqual(await page.cells(), cells);

  await sender.press("Fit the moves around this one");
  await sender.waitForSelector(".stretch input");
  const short = await linkOf(sender, "opens at move 59");
  assert.ok(short.length <= 2000);
  await page.visit(short);
  await page.see("part of a run");
  assert.deepEqual(await page.cells(), cells);
});

test("a link that takes long to read shows its move first", async (t) => {
  const stripes = (move) => Array.from({ length: 64 }, (_, y) => Array.from({ length: 64 }, (_, x) => ((x >> 2) + (y >> 3) * move) % 16));
  const moves = Array.from({ length: 61 }, (_, move) => row({ action: move ? "ACTION1" : "RESET", opens: !move, frames: [stripes(move)] }));
  const sender = await replay(t, moves.join("\n"));
  await sender.keyboard.press("End");
  await sender.press("Share");
  const link = await linkOf(sender, "opens at move 60");

  const page = await open(t);
  await page.evaluate(() => {
    const look = () => (window.first ??= document.querySelector(".replay")?.innerText);
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
  });
  await page.visit(link);
  await page.see("Keep in my library", ".linked");
  assert.match(await page.evaluate(() => window.first), /60 actions.*Reading the other moves.*Move 60/s);
  await page.seeBoard(stripes(60));
  await page.keyboard.press("Home");
  await page.seeBoard(stripes(0));
});

test("the embed view fits a frame in another page", async (t) => {
  const sender = await replay(t);
  await sender.press("miss");
  await sender.press("Share");
  await sender.type("dialog textarea", "The wall was not there.");
  await linkOf(sender, "opens at move 2");
  await sender.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await sender.press("Copy embed code");
  await sender.see("Copied", "dialog .toast");
  const code = await sender.evaluate(() => window.copied);
  site.files.set("blog.html", sender.file("blog.html", `<!doctype html><link rel="icon" href="icon.svg">${code}`));

  const page = await open(t, "blog.html");
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await frame.waitForSelector(".claims .bad");
  for (const width of [900, 360]) {
    await page.setViewport({ width, height: 600 });
    const fit = await frame.evaluate(() => {
      const { scrollHeight, scrollWidth } = document.documentElement;
      return [scrollHeight <= innerHeight, scrollWidth <= innerWidth, document.querySelector("canvas").clientWidth >= 192];
    });
    assert.deepEqual(fit, [true, true, true]);
  }
  await page.visit(frame.url());
  await page.press("Next move");
  await page.see("Move 3", ".move-card");
  assert.equal(await page.$("header"), null);
  await page.checkScreen("embed");
});

test("a board is saved as a PNG, and moves as a GIF", async (t) => {
  const page = await replay(t);
  await page.press("miss");
  await page.press("Image");
  const png = await page.download(() => page.press("Save PNG"));
  assert.deepEqual([png.name, png.bytes.toString("latin1", 1, 4)], ["ls20-9607627b-move-2.png", "PNG"]);
  await page.press("Moves, as GIF");
  const gif = await page.download(() => page.press("Save GIF"));
  assert.deepEqual([gif.name, gif.bytes.toString("latin1", 0, 6)], ["ls20-9607627b-moves-1-6.gif", "GIF89a"]);
  assert.equal(await page.$eval(".picture-preview img", (image) => image.decode().then(() => image.naturalWidth)), 512);
  await page.checkScreen("image");
});
