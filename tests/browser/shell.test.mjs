import assert from "node:assert/strict";
import { test } from "node:test";
import { openGame, play, spent } from "./games.mjs";
import { FIREFOX, codeFolder, open, site } from "./suite.mjs";

const REST = `${codeFolder()}/app_rest.wasm`;

test("the first screen works before the rest of the code arrives", async (t) => {
  const earlier = await open(t);
  await openGame(earlier);
  await play(earlier, "d");

  let release;
  const released = new Promise((resolve) => (release = resolve));
  for (const name of [REST, `${codeFolder()}/worker_bg.wasm`]) site.held.set(name, released);
  t.after(release);
  const page = await earlier.newTab();
  await earlier.close();
  await page.see(/Your games.*Built-in games.*TL26.*Sample runs.*Recent runs.*1 action/s);
  await page.keyboard.type("?");
  await page.press("Close");
  await page.press("Display settings");
  await page.press("Dark");
  await page.press("Close");
  await page.press("TL26");
  await page.waitForSelector("body[aria-busy] .home");
  release();
  await spent(page, 0);
  await play(page, "d");
});

test("a file opens even if the rest of the code has not come", async (t) => {
  const earlier = await open(t);
  site.files.set(REST, earlier.file("broken.wasm", ""));
  const page = await earlier.newTab();
  await page.waitForFunction((name) => performance.getEntries().some((entry) => entry.name.endsWith(name)), {}, REST);
  site.files.clear();
  await openGame(page);
  await play(page, "d");
});

test("a key that is pressed the moment that a game appears is played", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    // To Yew every render now seems slow, so it lets events through before it runs the effects.
    let now = Date.now();
    Date.now = () => (now += 20);
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".player")) return;
      observer.disconnect();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "d", bubbles: true }));
    }).observe(document.body, { childList: true, subtree: true });
  });
  await page.press("TL26");
  await spent(page, 1);
});

test("every view has an address, and Back works", async (t) => {
  const page = await open(t, "#/no/such/page");
  await page.see("There is no such page");
  await page.press("Go to the start");
  await page.see("ARC-AGI-3", "h1");
  await page.goBack();
  await page.see("There is no such page");
});

test("the policy refuses inline scripts", async (t) => {
  const page = await open(t);
  page.expectError(/Content.Security.Policy/);
  const ran = await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    return "ran" in window;
  });
  assert.equal(ran, false);
});

test("? lists the shortcuts, and settings outlast a reload", async (t) => {
  const page = await open(t);
  await page.keyboard.type("?");
  await page.see("Keyboard shortcuts", "dialog");
  await page.checkScreen("shortcuts");
  await page.keyboard.press("Escape");
  await page.press("Display settings");
  await page.press("Dark");
  await page.checkScreen("settings");
  await page.reload();
  await page.waitForSelector("html[data-theme=dark]");
});

test("whatever Tab reaches shows that it has the focus", async (t) => {
  const screens = { "#/": "TL26", "#/play/tl26-5e1c7a90": "New run", "#/studies/new": "Create the study", "#/library": "Restore" };
  for (const [address, sign] of Object.entries(screens)) {
    // A new tab each time, since Tab ends up in the browser's own controls.
    const page = await open(t, address);
    await page.see(sign);
    let reached = 0;
    for (let presses = 0; presses < 30; presses++) {
      await page.keyboard.press("Tab");
      const [html, outlined] = await page.evaluate(() => {
        const focused = document.activeElement;
        const rings = [focused, focused.closest("label, .button")].map((part) => part && getComputedStyle(part));
        const shows = (style) => style && style.outlineStyle !== "none" && style.opacity !== "0";
        return focused.matches(":focus-visible") ? [focused.outerHTML.slice(0, 200), rings.some(shows)] : [];
      });
      assert.notEqual(outlined, false, `${address}: ${html}`);
      reached += Boolean(html);
    }
    assert.ok(reached > 5, address);
  }
});

test("with reduced motion, an animation is left out", { skip: FIREFOX && "needs Chromium's own protocol" }, async (t) => {
  const page = await open(t);
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  await openGame(page);
  // This one would last three minutes, and a press during it would only skip it.
  await play(page, "f", "d");
});

test("at any density a cell is whole pixels, and its printed value follows the board's size", async (t) => {
  const page = await open(t);
  await openGame(page);
  await page.press("Display settings");
  await page.locator("::-p-text(Print each cell)").click();
  await page.press("Close");
  for (const [width, deviceScaleFactor] of [[1280, 1], [500, 1.25], [900, 1.5], [400, 3]]) {
    await page.setViewport({ width, height: 800, deviceScaleFactor });
    await page.waitForFunction(() => {
      const values = document.querySelector(".values");
      return values.width % 64 === 0 && Math.abs(values.getBoundingClientRect().width * devicePixelRatio - values.width) < 0.1;
    });
  }
});
