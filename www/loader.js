// Starts the app, and gives it the means to start workers.
import { imports, start } from "./app.js";

// Boards are sized in whole device pixels, so the style sheet needs the density.
const setDensity = () => document.documentElement.style.setProperty("--density", devicePixelRatio);
function trackDensity() {
  setDensity();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", trackDensity, { once: true });
}
trackDensity();
// On a zoom this event comes first, and boards measure themselves in it.
addEventListener("resize", setDensity);

// Each file is fetched and compiled once, unless that fails.
const compiled = {};
function compile(name) {
  return (compiled[name] ??= fetch(new URL(name, import.meta.url))
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error) => {
      delete compiled[name];
      throw error;
    }));
}

globalThis.arcscopeStartWorker = () => {
  const worker = new Worker(new URL("./worker-loader.js", import.meta.url), { type: "module" });
  compile("worker_bg.wasm").then(
    (module) => worker.postMessage(module),
    () => worker.dispatchEvent(new Event("error")),
  );
  return worker;
};

function giveUp(error) {
  const app = document.getElementById("app");
  app.className = "starting";
  app.textContent = `arcscope could not be loaded. Check the connection, then reload the page. (${error.message})`;
}

// The page's program comes in two parts: see scripts/split. The first calls the functions of the rest through a table,
// which holds placeholders until the rest is joined to it.
const REST = "app_rest.wasm";
let first, rest, slots;

function join(module) {
  rest ??= new WebAssembly.Instance(module, { primary: first.exports });
}

// WebAssembly cannot wait, so a call that comes too early, as when a file is dropped at once, holds the page up.
function joinNow() {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(REST, import.meta.url), false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  try {
    request.send();
    join(new WebAssembly.Module(Uint8Array.from(request.responseText, (character) => character.charCodeAt(0))));
  } catch (error) {
    giveUp(error);
    throw error;
  }
}

function placeholder(slot, ...values) {
  joinNow();
  return slots.get(slot)(...values);
}

// The first screen stays, and works, until the one that was asked for can be drawn.
addEventListener("hashchange", async (event) => {
  if (rest || !first) return;
  event.stopImmediatePropagation();
  document.body.ariaBusy = true;
  await compile(REST).then(join).then(() => dispatchEvent(new Event("hashchange")), giveUp);
  document.body.ariaBusy = null;
});

async function startApp() {
  const needsRest = () => location.search || !["", "#/"].includes(location.hash);
  if (needsRest()) compile(REST).catch(() => {});
  const module = await compile("app_bg.wasm");
  const missing = WebAssembly.Module.imports(module).filter((wanted) => wanted.module === "placeholder");
  const placeholders = Object.fromEntries(missing.map(({ name }) => [name, placeholder.bind(null, Number(name))]));
  first = await WebAssembly.instantiate(module, { ...imports(), placeholder: placeholders });
  slots = Object.values(first.exports).find((part) => part instanceof WebAssembly.Table && part.length === missing.length);
  if (needsRest()) join(await compile(REST));
  start(first, module);
  // If this fails, it is tried again when the rest is needed.
  compile(REST).then(join, () => {});
}
await startApp().catch(giveUp);

// The app works without this; it only will not start offline.
navigator.serviceWorker?.controller?.postMessage(new URL(".", import.meta.url).href);
navigator.serviceWorker?.register("service-worker.js").catch(() => {});
