// The steps of a study, for the researcher and the participant.
import { readFileSync } from "node:fs";
import path from "node:path";
import { open, root } from "./suite.mjs";

export const PRISM = "pr31-b84d02f6";
export const TILT = "tl26-5e1c7a90";
const KEYS = { 1: "ArrowUp", 2: "ArrowDown", 3: "ArrowLeft", 4: "ArrowRight" };
export const RESET = { id: 0 };

export const winsFile = (id) => path.join(root, `tests/built_in/wins/${id}.jsonl`);
export const solution = (id) =>
  readFileSync(winsFile(id), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).data.action_input);

/** Puts text in a field at once, as pasting does. */
export async function fill(page, selector, text) {
  await page.waitForSelector(selector);
  await page.$eval(
    selector,
    (field, text) => {
      field.value = text;
      field.dispatchEvent(new InputEvent("input", { bubbles: true }));
    },
    text,
  );
}

export const valueOf = async (page, selector) => (await page.waitForSelector(selector)).evaluate((field) => field.value);
export const linkOn = (page) => valueOf(page, "[aria-label='Link for participants']");
export const count = async (page) => Number((await page.see(/Actions\s+\d+/, ".stats")).match(/Actions\s+(\d+)/)[1]);

export async function create(page, games, fields = {}) {
  for (const id of games) await (await page.waitForSelector(`input[value="${id}"]`)).click();
  for (const [name, text] of Object.entries(fields)) await fill(page, `[name=${name}]`, text);
  await page.press("Create the study");
  return linkOn(page);
}

/** Opens a link as a new visitor who skips animations, and goes as far as the first game. */
export async function join(t, link, options) {
  const page = await open(t, link, options);
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  for (const label of ["I agree", "Continue", "Start"]) await page.press(label);
  await page.see("Time left");
  return page;
}

export async function play(page, actions) {
  let made = await count(page);
  for (const { id, data } of actions) {
    if (id === 0) await page.press("Reset");
    else if (id !== 6) await page.keyboard.press(KEYS[id]);
    else if (page.viewport().hasTouch) await page.touchscreen.tap(...(await page.cellPoint(data.x, data.y)));
    else await page.clickCell(data.x, data.y);
    await page.see(new RegExp(`Actions\\s+${++made}\\b|You finished that game`));
  }
}

export async function giveUp(page) {
  await page.press("Give up this game");
  await page.press("Give up");
}

export const codeOn = (page) => valueOf(page, "textarea.code");

export async function collect(page, text) {
  await fill(page, "[name=codes]", text);
  await page.press("Add");
}
