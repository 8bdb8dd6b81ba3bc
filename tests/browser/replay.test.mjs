import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { once } from "node:events";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { boardWithSquare, markedRun, row } from "./recordings.mjs";
import { FIREFOX, open, shared, site } from "./suite.mjs";

async function openMarkedRun(t) {
  const page = await open(t);
  await page.openFiles(page.file("run.jsonl", markedRun()));
  await page.see(/miss\s*1/, ".jumps");
  return page;
}

const atMove = (page, number) => page.see(new RegExp(`^Move ${number}$`), ".move-card h2");

test("keys step through moves, frames and views, and the address keeps the place", async (t) => {
  const page = await openMarkedRun(t);
  await page.seeBoard(boardWithSquare(10));
  for (const column of [11, 12, 15]) {
    await page.keyboard.press(".");
    await page.seeBoard(boardWithSquare(column));
  }
  await page.see("moved 5 right", ".move-card");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("b");
  await page.seeBoard(boardWithSquare(15));
  await page.waitForFunction(() => location.hash.endsWith("move=2&view=before"));
  await page.reload();
  await atMove(page, 2);
  await page.seeBoard(boardWithSquare(15));
  await page.keyboard.press("Home");
  await page.keyboard.press(" ");
  await atMove(page, 9);
  await page.evaluate(() => history.back());
  await page.see("Built-in games");
});

test("one key jumps to each kind of bad move", async (t) => {
  const page = await openMarkedRun(t);
  for (const [key, number] of Object.entries({ m: 2, n: 3, r: 4, l: 6, d: 7, s: 8 })) {
    await page.keyboard.press(key);
    await atMove(page, number);
  }
  await page.press("miss");
  await page.see("noop", ".move-card");
  await page.press("Changes");
  await page.checkScreen("replay");
  const track = await (await page.$(".timeline input")).boundingBox();
  await page.mouse.click(track.x + (track.width * 5) / 9, track.y + 10);
  await atMove(page, 5);
  await page.keyboard.press("h");
  await page.see("2", ".heat");
});

test("the cursor names the cell and the object, by pointer and by keyboard", async (t) => {
  const page = await openMarkedRun(t);
  await page.mouse.move(...(await page.cellPoint(11, 10)));
  await page.see(/11,10\s+8 · red 2×2 object/, ".readout");
  await page.focus(".board");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  await page.see(/12,10\s+3 · dark grey/, ".readout");
  await page.see("Opening", ".move-card");
  await page.keyboard.press("t");
  assert.equal((await page.see("88", ".board-text")).split("\n")[10], "3".repeat(10) + "88" + "3".repeat(52));
  await page.checkScreen("board-text");
});

test("reasoning can be searched, and its Markdown can do nothing but format", async (t) => {
  const page = await openMarkedRun(t);
  await page.keyboard.type("/wall");
  await page.see("2 found");
  for (const number of [2, 4]) {
    await page.keyboard.press("Enter");
    await atMove(page, number);
  }
  await page.see("WALL", "mark");
  for (const _ of "wall") await page.keyboard.press("Backspace");
  await page.press("Previous move");
  await page.press("Markdown");
  await page.see("Push", ".reasoning strong");
  await page.see("<img src=x", ".reasoning");
  assert.equal(await page.$(".reasoning img"), null);
  assert.deepEqual(await page.$$eval(".reasoning a", (links) => links.map((link) => link.href)), ["https://example.org/a.png"]);
});

test("a run without baselines says so, and one with them shows its working", async (t) => {
  const page = await openMarkedRun(t);
  await page.see("score no baseline", ".summary");
  await page.openFiles(page.file("ls20.jsonl", markedRun("ls20-9607627b")));
  await page.see("score 3.57", ".summary");
  await page.see(/1\s+6\s+22\s+115\.00/, ".score");
  await page.see("the mean is 4.11, but the finished levels allow only 3.57", ".score");
  await page.see("ARC Prize", ".score");
});

test("a damaged line is named, and a file that is no log leaves the page usable", async (t) => {
  const page = await open(t);
  const lines = markedRun("ls20-9607627b").split("\n");
  lines[4] = lines[4].slice(0, 200);
  await page.openFiles(page.file("cut.jsonl", lines.join("\n")));
  await page.see("cut.jsonl, line 5", ".notice");
  await page.see("(uncertain)", ".summary");
  await page.openFiles(page.file("empty.jsonl", ""), page.file("page.jsonl", "<!doctype html><title>404</title>"));
  await page.see(/empty\.jsonl: this file is empty\s+page\.jsonl: this is a web page/, ".toast");
  await page.keyboard.press("End");
  await page.see("Move", ".move-card");
  await page.checkScreen("problems");
});

test("a log that names no game asks for one", async (t) => {
  const page = await open(t);
  await page.openFiles(page.file("mystery.jsonl", markedRun().replaceAll('"game_id":"zz99-00000001",', "")));
  await page.see("Which game is it?");
  await page.select(".notice select", "ls20-9607627b");
  await page.press("Use this game");
  await page.see("score 3.57", ".summary");
});

test("?open= fetches a log and opens it at a move", async (t) => {
  const page = await open(t);
  site.files.set("logs/run.jsonl.gz", page.file("run.gz", gzipSync(markedRun())));
  await page.visit("?open=logs/run.jsonl.gz#/?move=4");
  await atMove(page, 4);
  assert.equal(new URL(page.url()).search, "");
  page.expectError(/404/);
  await page.visit("?open=logs/gone.jsonl");
  await page.see("logs/gone.jsonl: its host answered 404", ".toast");
});

test("a download shows its first board while it is under way, and can be cancelled or break off", async (t) => {
  const page = await open(t);
  const log = Buffer.from(markedRun());
  const half = log.indexOf("\n", log.length / 2) + 1;
  const begin = async () => {
    const answered = new Promise((resolve) => {
      site.files.set("slow.jsonl", (request, response) => {
        response.writeHead(200, { "content-length": log.length }).write(log.subarray(0, half));
        resolve({ request, response });
      });
    });
    await page.visit("?open=slow.jsonl");
    const { request, response } = await answered;
    await page.waitForSelector(".opening .board");
    await page.seeBoard(boardWithSquare(10), ".opening .board");
    assert.equal(request.headers.referer, undefined);
    return response;
  };

  const closed = once(await begin(), "close");
  await page.press("Cancel");
  await closed;

  (await begin()).end(log.subarray(half));
  await page.see("9 actions", ".summary");

  page.expectError(/ERR_CONTENT_LENGTH_MISMATCH|ERR_CONNECTION/);
  (await begin()).destroy();
  await page.see(/the download broke off.*uncertain/, ".notice");
});

test("pasted text opens", async (t) => {
  const page = await open(t);
  await page.press("Paste");
  await page.$eval("textarea", (field, text) => {
    field.value = text;
    field.dispatchEvent(new InputEvent("input", { bubbles: true }));
  }, markedRun());
  await page.press("Open");
  await page.see("9 actions", ".summary");
});

test("a folder can be dropped on any page", { skip: FIREFOX && "needs Chromium's drag events" }, async (t) => {
  const page = await open(t, "#/library");
  const folder = path.dirname(path.dirname(page.file("logs/deep/run.jsonl", markedRun())));
  page.file("logs/notes.txt", "nothing to open");
  const session = await page.createCDPSession();
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data: { items: [], files: [folder], dragOperationsMask: 1 } });
  }
  await page.see("logs/deep/run.jsonl", ".facts");
});

test("a large log shows its first board while it loads, and can be cancelled", async (t) => {
  const page = await open(t);
  const [first, later] = [markedRun().split("\n")[0], row({ action: "ACTION1", frames: Array(100).fill(boardWithSquare(3)) })];
  const file = page.file("large.jsonl", [first, ...Array(200).fill(later)].join("\n"));
  // Cancelled from within the page, which cannot be too late however quick the machine is.
  await page.evaluate(() => {
    window.seen = new Promise((resolve) => {
      new MutationObserver((_, observer) => {
        if (!document.querySelector(".opening .board")) return;
        observer.disconnect();
        resolve(Boolean(document.querySelector(".opening progress")));
        document.querySelector(".opening button").click();
      }).observe(document.body, { childList: true, subtree: true });
    });
  });
  await page.openFiles(file);
  assert.equal(await page.evaluate(() => window.seen), true);
  await page.waitForSelector("dialog", { hidden: true });
  await page.openFiles(page.file("run.jsonl", markedRun()));
  await page.see("9 actions", ".summary");
  await page.press("Library");
  assert.doesNotMatch(await page.see("run.jsonl", ".run-list"), /large/);
});

test("a real recording shows its own boards", { skip: !shared("logs") && "../shared/data is absent" }, async (t) => {
  const file = shared("logs/derived/ft09-0d8bbf25.jsonl");
  const rows = readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line).data);
  const page = await open(t);
  await page.openFiles(file);
  await page.see("ft09-0d8bbf25", "h1");
  for (const board of rows.slice(1, 12).flatMap((data) => data.frame)) {
    await page.keyboard.press(".");
    await page.seeBoard(board);
  }
});

test("the first screen offers a sample run", async (t) => {
  const page = await open(t);
  await page.waitForFunction(() => [...document.querySelectorAll(".thumbnail")].filter((game) => game.children.length).length >= 8);
  await page.checkScreen("home");
  await page.click(".samples a");
  await page.see(/miss\s*[1-9]/, ".jumps");
  await page.keyboard.press("m");
  await page.checkScreen("sample");
});
