import { test } from "node:test";
import { markedRun } from "./recordings.mjs";
import { open } from "./suite.mjs";

const EDITOR = ".code-editor textarea";

async function rewrite(page, change) {
  const text = change(await page.$eval(EDITOR, (editor) => editor.value));
  await page.$eval(EDITOR, (editor, text) => {
    editor.value = text;
    editor.dispatchEvent(new InputEvent("input", { bubbles: true }));
  }, text);
}

test("a wrong model is graded, mended in the editor, searched, and its plan played", async (t) => {
  const page = await open(t);
  await (await page.waitForSelector("::-p-text(Scripted wanderer)")).click();
  await page.press("Test a world model");
  await page.press("A subtly wrong model");
  await page.see(/[1-9]\d* mismatch/, ".model-summary");
  await page.waitForSelector('.lane[data-lane="mismatch"]');
  await page.keyboard.press("x");
  await page.see("This move: mismatch", ".model-card");
  await page.see("level 4", ".move-card");
  await page.see("Difference", ".comparison");
  await page.checkScreen("model");

  await page.press("Edit");
  await page.checkScreen("model-editor");
  await rewrite(page, (text) => text.replace("still_rolling.append(ahead)", 'still_rolling += [ahead] * (kind != "sand")'));
  await page.waitForFunction(() => JSON.stringify(sessionStorage).includes("[ahead] *"));
  await page.reload();
  await page.press("Edit");
  await page.press("Grade");
  await page.see(/\b0 mismatch/, "dialog .model-summary");
  await page.press("Close");
  await page.reload();
  await page.see("This move: fit", ".model-card");

  await page.press("Search for a plan");
  await page.press("Search");
  await page.see("Found a plan", "dialog");
  await page.checkScreen("model-search");
  await page.press("Play it in the game");
  await page.see("The plan finished the level");
  await page.see("practice", ".summary");
  await page.see("level finished", ".move-card");
});

test("a dropped model that raises shows its traceback at that move, and a search can be cancelled", async (t) => {
  const page = await open(t);
  const source = `def init_state(grid):
    return 0

def predict(state, grid, action, x=None, y=None):
    if action == 6 and x == 40:
        raise KeyError("door")
    return grid, {}, state * 8 + action
`;
  const file = page.file("world_model_v1.py", source);
  await page.openFiles(file);
  await page.see("Open a run first");
  await page.openFiles(file, ...["aa11-1", "bb22-1"].map((game) => page.file(`${game}.jsonl`, markedRun(game))));
  await page.see(/2 runs.*Open a run of its game first/s);
  await page.openFiles(page.file("run.jsonl", markedRun()));
  await page.see("Test a world model");
  await page.openFiles(file);
  await page.see("by Schema's rules");
  for (const move of [1, 2, 3]) {
    await page.keyboard.press("x");
    await page.see(new RegExp(`^Move ${move}$`), ".move-card h2");
  }
  await page.see(/line 6, in predict.*KeyError: 'door'/s, ".traceback");

  await page.press("Search for a plan");
  await page.press("Search");
  await page.see(/[1-9]\d* states/, "dialog .progress");
  await page.press("Cancel");
  await page.see("The search finds the fewest actions", "dialog");
  await page.press("Close");

  await page.press("Edit");
  await rewrite(page, (text) => `${text}def (\n`);
  await page.press("Grade");
  await page.see("line 8: SyntaxError", "dialog");
  await page.press("Close");
  await page.press("Remove the model");
  await page.press("Remove");
  await page.see("Test a world model");
});
