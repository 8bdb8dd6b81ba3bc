// Times the page from a dropped mailbox of 1,000 results of 500 actions to their baselines.
import { execFileSync } from "node:child_process";
import { launch, root, serve, visitor } from "../tests/browser/harness.mjs";

const ALLOWED_SECONDS = 60;

const [site, browser] = await Promise.all([serve(), launch()]);
const someone = await visitor(browser, site);
try {
  const page = await someone.open("#/studies");
  page.setDefaultTimeout(5 * ALLOWED_SECONDS * 1000);
  const file = page.file("mailbox.txt", "");
  const env = { ...process.env, ARCSCOPE_STUDY_FILE: file };
  execFileSync("cargo", ["bench", "--locked", "--quiet", "--bench", "study"], { cwd: root, env });

  const start = performance.now();
  await page.openFiles(file);
  await page.see("1000 counted, 0 left out", "p[role=status]");
  const seconds = (performance.now() - start) / 1000;
  const cells = ["Verify 1,000 study results of 500 actions, in Chromium", `${seconds.toFixed(1)} s`, "the minute allowed"];
  console.log(`| ${cells.join(" | ")} | ${ALLOWED_SECONDS} s | ${(ALLOWED_SECONDS / seconds).toFixed(1)}× |`);
} finally {
  await someone.close();
  await browser.close();
  site.close();
}
