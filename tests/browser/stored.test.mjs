// Nothing that is saved may be lost.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openGame, play, spent } from "./games.mjs";
import { boardWithSquare, markedRun } from "./recordings.mjs";
import { FIREFOX, open, root, site } from "./suite.mjs";

const inChromium = { skip: FIREFOX && "needs Chromium's own protocol" };

async function rename(page, from, to) {
  await page.press(`Rename ${from}`);
  await page.locator("dialog input").fill(to);
  await page.press("Save");
  await page.see(to, ".run-list");
}

test("a killed tab loses no action", inChromium, async (t) => {
  const page = await open(t);
  await openGame(page);
  await play(page, "d", "d");
  const crashed = new Promise((resolve) => page.once("error", resolve));
  (await page.createCDPSession()).send("Page.crash").catch(() => {});
  await crashed;
  const again = await page.newTab("#/play/zz99-00000001");
  await spent(again, 2);
  await again.seeBoard(boardWithSquare(20));
});

test("a page that is left while it creates the database does not hold up the next", inChromium, async (t) => {
  // The moment is short, so this tries several times.
  for (let tries = 0; tries < 5; tries++) {
    const page = await open(t);
    await page.visit("?again");
    await page.see("TL26");
    await page.close();
  }
});

test("a second tab cannot fork a run, and takes it up once the first has closed", async (t) => {
  const first = await open(t);
  await openGame(first);
  await play(first, "d");
  const second = await first.newTab(first.url());
  await second.see("being played in another tab");
  await first.bringToFront();
  await play(first, "d");
  await first.close();
  await second.reload();
  await spent(second, 2);
});

test("a log that another tab has deleted opens again, and one that it has renamed keeps its name", async (t) => {
  const first = await open(t);
  const [deleted, renamed] = ["aa11-1", "bb22-1"].map((game) => first.file(`${game}.jsonl`, markedRun(game)));
  await first.openFiles(deleted, renamed);
  await first.see("2 runs");
  const second = await first.newTab("#/library");
  await second.press("Delete aa11-1");
  await second.press("Delete");
  await rename(second, "bb22-1", "Mine");
  await first.bringToFront();
  await first.openFiles(deleted);
  await first.see(/miss\s*1/, ".jumps");
  await first.openFiles(renamed);
  await first.see("Mine", "h1");
});

test("a run that is renamed in another tab keeps its name as play goes on", async (t) => {
  const first = await open(t);
  await openGame(first);
  await play(first, "d");
  const second = await first.newTab("#/library");
  await rename(second, "zz99-00000001", "Mine");
  await first.bringToFront();
  await play(first, "d");
  await second.bringToFront();
  await second.reload();
  await second.see(/Mine.*2 actions/s, ".run-list");
});

test("a crashed worker is replaced, and the run goes on", inChromium, async (t) => {
  const page = await open(t);
  await openGame(page);
  await play(page, "d");
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      self.postMessage = () => reportError(new Error("out of memory"));
    });
  }
  await play(page, "d");
  await page.seeBoard(boardWithSquare(20));
  await page.reload();
  await spent(page, 2);
});

test("a full disk stops play until the action is saved", inChromium, async (t) => {
  const page = await open(t);
  await openGame(page);
  await play(page, "d");
  // The browser answers a write past the quota by aborting its transaction with this error.
  await page.evaluate(() => {
    const { add } = IDBObjectStore.prototype;
    window.freeSpace = () => (IDBObjectStore.prototype.add = add);
    IDBObjectStore.prototype.add = function (...values) {
      const request = add.apply(this, values);
      Object.defineProperty(this.transaction, "error", { value: new DOMException("", "QuotaExceededError") });
      request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
  });
  await page.keyboard.press("d");
  await page.see("storage is full");
  await page.keyboard.press("d");
  await page.evaluate(() => void window.freeSpace());
  await page.press("Try again");
  await page.waitForSelector(".failure", { hidden: true });
  await spent(page, 2);
  await page.reload();
  await spent(page, 2);
});

test("a log that does not fit on the disk still opens, with a warning", inChromium, async (t) => {
  const page = await open(t);
  const session = await page.createCDPSession();
  await session.send("Storage.overrideQuotaForOrigin", { origin: site.origin, quotaSize: 1 });
  await page.openFiles(page.file("run.jsonl", markedRun()));
  await page.see("storage is full", ".toast");
  await page.see("9 actions", ".summary");
});

test("the library renames, deletes, backs up and restores", inChromium, async (t) => {
  const page = await open(t);
  await openGame(page);
  await play(page, "d", "d");
  await page.openFiles(page.file("run.jsonl", markedRun("ls20-9607627b")));
  await page.see("9 actions", ".summary");
  await page.press("Library");
  await rename(page, "ls20-9607627b", "<b>First</b> try");
  await page.see(/[\d.]+ MB used/);
  await page.checkScreen("library");
  const backup = await page.download(() => page.press("Back up everything"));

  await page.press("Delete ZZ99");
  await page.press("Cancel");
  await page.press("Delete ZZ99");
  await page.press("Delete");
  await page.press("Delete 2");
  await page.press("Delete");
  await page.see(/None yet[^]*None yet/);
  await page.reload();
  await page.see(/None yet[^]*None yet/);

  await page.openFiles(page.file("cut.arcscope-backup", backup.bytes.subarray(0, backup.bytes.length - 30)));
  await page.see("damaged, and nothing was restored", ".toast");
  await page.openFiles(backup.path);
  await page.see("<b>First</b> try", ".run-list");
  await page.openFiles(backup.path);
  await page.see("The backup held nothing new.");
  await page.press("Play on");
  await spent(page, 2);
  await play(page, "d");
});

test("the library asks the browser to keep its data, and says what it answered", inChromium, async (t) => {
  const page = await open(t, "#/library");
  await page.press("Ask the browser to keep it");
  await page.see("The browser declined", ".toast");
  await page.evaluate(() => (navigator.storage.persist = async () => (navigator.storage.persisted = async () => true)));
  await page.press("Ask the browser to keep it");
  await page.see("has agreed to keep it");
});

test("a study is renamed, deleted, and restored with its results", inChromium, async (t) => {
  const page = await open(t, "#/studies");
  await page.openFiles(...["study-1.txt", "result-1.txt"].map((name) => `${root}tests/study/samples/${name}`));
  await page.see("1 result, with");
  const title = await page.text("h1");
  await page.press("Library");
  await rename(page, title, "Pilot");
  const backup = await page.download(() => page.press("Back up everything"));
  await page.press("Delete Pilot");
  await page.press("Delete");
  await page.waitForSelector(".run-list", { hidden: true });
  await page.reload();
  await page.see(/MB used[^]*None yet[^]*None yet/);
  assert.doesNotMatch(await page.text(), /Pilot/);
  await page.openFiles(backup.path);
  await page.see("The backup has been restored.");
  await page.press("Pilot");
  await page.see("1 result, with");
});

test("a backup that is dropped on a study's page adds its results", inChromium, async (t) => {
  const [study, result] = ["study-1.txt", "result-1.txt"].map((name) => `${root}tests/study/samples/${name}`);
  const first = await open(t, "#/studies");
  await first.openFiles(study, result);
  await first.see("1 result, with");
  await first.press("Library");
  const backup = await first.download(() => first.press("Back up everything"));
  const second = await open(t, "#/studies");
  await second.openFiles(study);
  await second.see("No results yet");
  const title = await second.text("h1");
  await second.openFiles(backup.path);
  await second.press(title);
  await second.see("1 result, with");
});

test("a later backup adds its moves to a run, and to its count", inChromium, async (t) => {
  const page = await open(t);
  await openGame(page);
  const elsewhere = await open(t, "#/library");
  for (const count of ["1 action", "2 actions"]) {
    await page.bringToFront();
    await play(page, "d");
    await page.press("Library");
    const backup = await page.download(() => page.press("Back up everything"));
    await page.goBack();
    await page.waitForSelector(".actions-spent");
    await elsewhere.openFiles(backup.path);
    await elsewhere.see(count, ".run-list");
  }
});

test("a backup made by the first release still opens", async (t) => {
  const page = await open(t, "#/library");
  await page.openFiles(`${root}tests/saved/first.arcscope-backup`);
  await page.see("1/2 levels · 9 actions · score 3.57", ".run-list");
  await page.press("Play on");
  await spent(page, 2);
  await page.seeBoard(boardWithSquare(20));
  await page.press("Library");
  await page.press("<b>First</b> try");
  await page.see(/miss\s*1/, ".jumps");
  await page.keyboard.press("m");
  await page.see("A wall is in the way.", ".reasoning");
});
