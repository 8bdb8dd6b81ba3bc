// Test files import from here: it starts one server and one browser for the file, and stops them afterwards.
import { after } from "node:test";
import { launch, serve, visitor } from "./harness.mjs";

export * from "./harness.mjs";

export const site = await serve();
export const browser = await launch();
after(async () => {
  await browser.close();
  site.close();
});

/** Opens the app as a new visitor, until the test `t` ends. The test fails on any console error or foreign request. */
export async function open(t, address, options) {
  const someone = await visitor(browser, site);
  t.after(someone.close);
  return someone.open(address, options);
}
