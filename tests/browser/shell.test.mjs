import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./suite.mjs";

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
