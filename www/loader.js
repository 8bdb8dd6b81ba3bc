// Starts the app, and gives it the means to start workers.
import init from "./app.js";

// Boards are sized in whole device pixels, so the style sheet needs the density.
function trackDensity() {
  document.documentElement.style.setProperty("--density", devicePixelRatio);
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", trackDensity, { once: true });
}
trackDensity();

// The worker's code is fetched and compiled once, however many workers there are.
let compiled;
globalThis.arcscopeStartWorker = () => {
  const worker = new Worker(new URL("./worker-loader.js", import.meta.url), { type: "module" });
  compiled ??= fetch(new URL("./worker_bg.wasm", import.meta.url))
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes));
  compiled.then(
    (module) => worker.postMessage(module),
    () => {
      compiled = undefined;
      worker.dispatchEvent(new Event("error"));
    },
  );
  return worker;
};

try {
  await init();
} catch (error) {
  document.getElementById("app").textContent = `arcscope could not start: ${error.message}`;
}

// The app works without this; it only will not start offline.
navigator.serviceWorker?.controller?.postMessage(new URL(".", import.meta.url).href);
navigator.serviceWorker?.register("service-worker.js").catch(() => {});
