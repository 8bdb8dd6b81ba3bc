// Keeps the site working offline. scripts/assemble puts RELEASE, CODE_FOLDER and FILES in front of this.
//
// A page and all its code belong to one release, since the code's folder is named after its contents. So a new release
// can take over at once: pages that are open go on finding their own code in the older cache, and nothing reloads them.

const PREFIX = `arcscope ${registration.scope} `;
const PATIENCE_MS = 3000;

async function keepRelease() {
  const cache = await caches.open(PREFIX + RELEASE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: file.startsWith(CODE_FOLDER) ? "default" : "reload" })));
  // Half-way through a deployment, a host can serve one release's page with another's worker.
  const page = await (await cache.match("index.html")).text();
  if (!page.includes(CODE_FOLDER)) {
    await caches.delete(PREFIX + RELEASE);
    throw new Error("the site changed while it was being saved");
  }
  await skipWaiting();
}

async function dropOldReleases() {
  if (registration.installing || (await clients.matchAll({ includeUncontrolled: true })).length > 1) return;
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + RELEASE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function freshOrKept(request, file) {
  const kept = await caches.match(file, { cacheName: PREFIX + RELEASE });
  if (!kept) return fetch(request);
  const fresh = fetch(request).then((response) => (response.status >= 500 ? kept : response), () => kept);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

addEventListener("install", (event) => event.waitUntil(keepRelease()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// Each page says which code it runs. When that is this release's and it is the only page, no older one is needed.
addEventListener("message", (event) => {
  if (event.data === `${registration.scope}${CODE_FOLDER}/`) event.waitUntil(dropOldReleases());
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const file = request.url.slice(registration.scope.length).split(/[?#]/)[0] || "index.html";
  if (file.startsWith("code-")) event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  else if (FILES.includes(file)) event.respondWith(freshOrKept(request, file));
});
