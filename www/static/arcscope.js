// arcscope for other pages. arcscope.d.ts describes it, and scripts/assemble fills in the folder's name.
import init, * as wasm from "./CODE_FOLDER/worker.js";

await init();

export const { builtInGames, gif, grade, openLink, png, scoreRun } = wasm;
export const PALETTE = wasm.palette();

const isContents = (value) => typeof value === "string" || value instanceof ArrayBuffer || ArrayBuffer.isView(value);

function toBytes(contents) {
  if (!isContents(contents)) throw new TypeError("a file's contents must be a string, an ArrayBuffer or a Uint8Array");
  return typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
}

function toFiles(files) {
  const entries = Object.entries(files ?? {});
  if (entries.length === 0) throw new TypeError("give a file's contents, or an object that has them by path");
  return new Map(entries.map(([path, contents]) => [path, toBytes(contents)]));
}

export function readLog(files, { game } = {}) {
  return wasm.readLog(toFiles(isContents(files) ? { log: files } : files), game);
}

export function score(runs) {
  return wasm.score([runs].flat().map((run) => run.share()));
}

export function makeLink(run, options = {}) {
  return wasm.makeLink(run, options, String(options.base ?? new URL(".", import.meta.url)));
}

export function loadGame(game, options) {
  return wasm.loadGame(typeof game === "string" ? game : toFiles(game), options);
}
