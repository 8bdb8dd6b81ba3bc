// What every browser test shares: a server for dist/, a browser, and pages that fail on errors and foreign requests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createReadStream, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
/** The folder of dist/ that holds the code. */
export const codeFolder = () => readdirSync(path.join(root, "dist")).find((name) => name.startsWith("code-"));
export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 740, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
export const FIREFOX = process.env.ARCSCOPE_BROWSER === "firefox";

/** A file under ../shared/data, or undefined where that folder is absent. */
export function shared(name) {
  const file = path.join(root, "../shared/data", name);
  return existsSync(file) ? file : undefined;
}

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
// Hosts put sites in subfolders, so the tests do too.
const FOLDER = "/some/folder/";

/**
 * Serves dist/ on loopback. `site.files` maps further names to paths on disk or to request handlers, and overrides
 * dist/. Set `site.worksOffline` to serve the service worker, and `site.unreachable` to stop answering. The answer
 * for a name in `site.held` waits for that name's promise.
 */
export async function serve() {
  const files = new Map();
  // Saving the whole site for each new visitor is slow, so only tests that ask for it get the service worker.
  const site = { files, held: new Map(), worksOffline: false };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = decodeURIComponent(pathname.slice(FOLDER.length)) || "index.html";
    if (name === "service-worker.js" && !site.worksOffline) {
      return response.writeHead(200, { "content-type": TYPES[".js"] }).end();
    }
    await site.held.get(name);
    if (site.unreachable) return request.socket.destroy();
    const file = files.get(name) ?? path.join(root, "dist", path.normalize(`/${name}`));
    if (typeof file === "function") return file(request, response);
    const found = pathname.startsWith(FOLDER) && statSync(file, { throwIfNoEntry: false });
    if (!found?.isFile?.()) return response.writeHead(404).end();
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    createReadStream(file).pipe(response.writeHead(200, { "content-type": type, "content-length": found.size }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return Object.assign(site, { origin, url: origin + FOLDER, close });
}

function findProgram(...names) {
  return execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();
}

export function launch() {
  if (FIREFOX) return puppeteer.launch({ browser: "firefox", executablePath: findProgram("firefox-esr", "firefox") });
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  // Each new window would load its address bar's menus as pages of their own, which takes a second of work.
  args.push("--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup");
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  const executablePath = process.env.ARCSCOPE_CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");
  return puppeteer.launch({ executablePath, args, protocolTimeout: 600_000 });
}

/** One visitor: a browser profile of their own, with its own storage. */
export async function visitor(browser, site) {
  const scratch = mkdtempSync(path.join(tmpdir(), "arcscope-"));
  const downloads = path.join(scratch, "downloads");
  mkdirSync(downloads);
  const options = FIREFOX ? {} : { downloadBehavior: { policy: "allow", downloadPath: downloads } };
  const context = await browser.createBrowserContext(options);
  const faults = [];
  const expected = [];

  async function open(address = "", { viewport = DESKTOP } = {}) {
    const page = await context.newPage();
    page.setDefaultTimeout(Number(process.env.ARCSCOPE_TIMEOUT_MS ?? 60_000));
    page.on("pageerror", (error) => faults.push(`uncaught: ${error?.message}`));
    page.on("console", (message) => message.type() === "error" && faults.push(`console: ${message.text()}`));
    page.on("request", (request) => {
      const url = request.url();
      if (/^(http|ws)/.test(url) && new URL(url).origin !== site.origin) faults.push(`foreign request: ${url}`);
    });
    await page.setViewport(viewport);
    Object.assign(page, helpers(page, site, scratch, downloads));
    /** Another tab of the same visitor. */
    page.newTab = open;
    /** Lets errors that match a pattern pass. */
    page.expectError = (pattern) => expected.push(pattern);
    await page.visit(address);
    return page;
  }

  async function close() {
    await context.close();
    rmSync(scratch, { recursive: true });
    assert.deepEqual(
      faults.filter((fault) => !expected.some((pattern) => pattern.test(fault))),
      [],
    );
  }
  return { open, close };
}

function helpers(page, site, scratch, downloads) {
  return {
    site,

    /** Goes to an address such as "#/learn", "?open=x" or a whole URL, and waits for the app. */
    async visit(address) {
      await page.goto(new URL(address, site.url).href);
      await page.waitForFunction(() => !document.querySelector(".starting"));
    },

    /** Waits until an element's text holds a string or matches a pattern, and returns that text. */
    async see(wanted, selector = "body") {
      const pattern = wanted instanceof RegExp ? wanted : new RegExp(wanted.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
      const find = (selector, source, flags) =>
        [...document.querySelectorAll(selector)]
          .map((element) => element.innerText ?? element.textContent)
          .find((text) => new RegExp(source, flags).test(text));
      try {
        const text = await (await page.waitForFunction(find, { polling: 25 }, selector, pattern.source, pattern.flags)).jsonValue();
        // On a busy machine Yew yields between writing a screen's text and painting its boards.
        await page.evaluate(() => new Promise((resolve) => setTimeout(() => setTimeout(resolve)))).catch(() => {});
        return text;
      } catch {
        assert.fail(`never saw ${wanted} in ${selector}. The page says:\n${(await page.text()).slice(0, 3000)}`);
      }
    },

    text: (selector = "body") => page.$eval(selector, (element) => element.innerText),

    /** Clicks the enabled button or link with this text or label; inside the open dialog, if there is one. */
    async press(label) {
      const find = (label) =>
        [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button:enabled, a, summary")].find(
          (element) =>
            element.checkVisibility() &&
            [element.innerText.trim(), element.innerText.trim().split("\n")[0], element.ariaLabel].includes(label),
        );
      const found = await page.waitForFunction(find, { polling: 25 }, label).catch(async () => {
        assert.fail(`no button "${label}". The page says:\n${(await page.text()).slice(0, 3000)}`);
      });
      await found.click();
    },

    /** Writes a scratch file and returns its path. */
    file(name, contents) {
      const file = path.join(scratch, name);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, contents);
      return file;
    },

    /** Opens files through the header's Open button, which is what dropping them does. */
    async openFiles(...files) {
      await (await page.waitForSelector("header input[type=file]")).uploadFile(...files);
    },

    /** Runs `action`, waits for the download that it starts, and returns { name, bytes, text, path }. */
    async download(action) {
      await action();
      for (let tries = 0; tries < 1200; tries++, await sleep(50)) {
        const name = readdirSync(downloads).find((name) => !name.endsWith(".crdownload") && !name.startsWith("."));
        if (!name) continue;
        const bytes = readFileSync(path.join(downloads, name));
        rmSync(path.join(downloads, name));
        return { name, bytes, text: bytes.toString(), path: page.file(name, bytes) };
      }
      assert.fail("nothing was downloaded");
    },

    /** The middle of a board's cell, in page coordinates. */
    async cellPoint(x, y, selector = ".board") {
      const board = await page.waitForSelector(`${selector} canvas`);
      await board.scrollIntoView();
      const box = await board.boundingBox();
      return [box.x + ((x + 0.5) * box.width) / 64, box.y + ((y + 0.5) * box.height) / 64];
    },

    async clickCell(x, y, selector) {
      await page.mouse.click(...(await page.cellPoint(x, y, selector)));
    },

    /** The 4,096 cell values that a board's canvas shows, row by row; -1 for a colour outside the palette. */
    cells: (selector = ".board") =>
      page.$eval(`${selector} canvas`, (canvas) => {
        const palette =
          "ffffff cccccc 999999 666666 333333 000000 e53aa3 ff7bcc f93c31 1e93ff 88d8f1 ffdc00 ff851b 921231 4fcc30 a356d6";
        const colours = palette.split(" ").map((hex) => parseInt(hex, 16));
        const pixels = new DataView(canvas.getContext("2d").getImageData(0, 0, 64, 64).data.buffer);
        return Array.from({ length: 4096 }, (_, cell) => colours.indexOf(pixels.getUint32(cell * 4) >>> 8));
      }),

    /** Waits until a board shows these rows of cells. */
    async seeBoard(rows, selector) {
      const wanted = String(rows.flat());
      for (let tries = 0; tries < 400 && String(await page.cells(selector)) !== wanted; tries++) await sleep(25);
      assert.ok(String(await page.cells(selector)) === wanted, "the board is not the one expected");
    },

    /**
     * Checks the screen as it stands, in both themes and at both widths: axe-core finds nothing serious and nothing
     * overflows. With ARCSCOPE_SHOTS set to a folder, it also saves the four screenshots there.
     */
    async checkScreen(name) {
      const before = page.viewport();
      if (!(await page.evaluate(() => "axe" in window))) {
        await page.evaluate(readFileSync(new URL("node_modules/axe-core/axe.min.js", import.meta.url), "utf8"));
      }
      const problems = [];
      for (const [size, { width, height }] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
        await page.setViewport({ ...before, width, height });
        for (const theme of ["light", "dark"]) {
          await page.evaluate((theme) => (document.documentElement.dataset.theme = theme), theme);
          if (process.env.ARCSCOPE_SHOTS) {
            mkdirSync(process.env.ARCSCOPE_SHOTS, { recursive: true });
            const file = path.join(process.env.ARCSCOPE_SHOTS, `${name}-${size}-${theme}.png`);
            await page.screenshot({ path: file, fullPage: !(await page.$("dialog[open]")) });
          }
          const found = await page.evaluate(async (width) => {
            const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
            const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
            const overflow = document.documentElement.scrollWidth > width ? ["the page overflows"] : [];
            return [...overflow, ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`)];
          }, width);
          problems.push(...found.map((problem) => `${name}, ${size}, ${theme}: ${problem}`));
        }
      }
      await page.evaluate(() => delete document.documentElement.dataset.theme);
      await page.setViewport(before);
      assert.deepEqual(problems, []);
    },
  };
}
