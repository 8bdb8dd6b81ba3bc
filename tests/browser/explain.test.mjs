import assert from "node:assert/strict";
import { test } from "node:test";
import { open, shared } from "./suite.mjs";

const card = (name) => shared(`logs/scorecard/${name}.json`);
const skip = !card("retrodict-25-games") && "../shared/data is absent";

async function retype(page, selector, text) {
  await (await page.waitForSelector(`dialog ${selector}`)).click({ count: 3 });
  await page.keyboard.type(text);
}

test("an older card's figure is explained, and every what-if is marked", { skip }, async (t) => {
  const page = await open(t, "#/");
  await page.openFiles(card("baseline1-cd82_01_scorecard"));
  await page.press("Explain this score");
  await page.see("capped at 100", ".published");
  await page.see(/^Score\s+99\.\d\d$/, "dialog .stats");
  await page.checkScreen("explain-run");
  await page.press("Launch: cap 100");
  await page.see(/What if\s+86\.51/, "dialog .stats");
  await page.press("Back to the real score");
  await page.press("5×");
  await page.see("stopped by the budget", "dialog");
  await page.see(/What if\s+0\.69/, "dialog .stats");
  await retype(page, '[aria-label="Actions of level 2"]', "8");
  await page.see(/What if\s+100\.00/, "dialog .stats");
  await page.checkScreen("explain-what-if");
  await page.press("Back to the real score");
  await page.see(/^Score\s+99\.\d\d$/, "dialog .stats");
  assert.equal(await page.$(".supposing"), null);
});

test("an unfinished level can be supposed finished", { skip }, async (t) => {
  const page = await open(t, "#/");
  await page.openFiles(card("baseline1-g50t_02_scorecard"));
  await page.press("Explain this score");
  await page.see("64.29 lost to unfinished levels", "dialog");
  await page.press("What if it were finished?");
  await page.see("46.43 lost to unfinished levels", "dialog");
});

test("a whole card is explained game by game, and a what-if in one reaches the total", { skip }, async (t) => {
  const page = await open(t, "#/");
  await page.openFiles(card("retrodict-25-games"));
  await page.press("Explain this score");
  await page.see(/^Total\s+84\.52$/, "dialog .stats");
  await page.see("agrees with ours", ".published");
  await page.checkScreen("explain-card");
  await page.press("lf52-271a04aa");
  await page.see(/^Score\s+16\.30$/, "dialog .stats");
  await page.press("What if it were finished?");
  await page.press("All games");
  await page.see(/Total\s+84\.52\s+What if\s+84\.6\d/, "dialog .stats");
});
