// Keeps one whole release of the book, for when the network is gone.
// Pages come from the network whenever it answers, so a republished book shows at once.
import type { Visit } from "../worker/visit.ts";

declare const self: ServiceWorkerGlobalScope;
type Manifest = { version: string; python: string[]; files: Record<string, string> };

const { scope } = self.registration;
const PREFIX = `occam ${scope} `;
const MANIFEST = `${scope}files.json`;
const IMMUTABLE = /^_static\/occam\/[0-9a-f]{16}\//; // These addresses change with their content.
const sources = new Map<string, "network" | "kept">(); // For each open page.
const nameOf = (url: string) => decodeURI(url.slice(scope.length).replace(/[?#].*/, "")) || "index.html";
let keeping = Promise.resolve();

/** The kept release. A cache counts only once it holds the manifest, which goes in last. */
async function release() {
  for (const key of (await caches.keys()).filter((key) => key.startsWith(PREFIX)).reverse()) {
    const cache = await caches.open(key);
    const manifest = await cache.match(MANIFEST);
    if (manifest) return { cache, manifest };
  }
}

async function kept(name: string) {
  const cache = (await release().catch(() => undefined))?.cache;
  return (await cache?.match(scope + name)) ?? cache?.match(`${scope}${name}.html`);
}

/** A first visit keeps what its page used. A reader who comes back gets the whole book. */
async function keep({ used, python, whole }: Visit) {
  const manifest: Manifest = await (await fetch(MANIFEST, { cache: "no-cache" })).json();
  const old = await release();
  const before: Manifest["files"] = old ? (await old.manifest.json()).files : {};
  const had = old ? (await old.cache.keys()).map(({ url }) => nameOf(url)) : [];
  const asked = new Set(["index.html", ...used.map(nameOf), ...had, ...(python ? manifest.python : [])]);
  const key = PREFIX + manifest.version;
  const cache = await caches.open(key);
  for (const [name, integrity] of Object.entries(manifest.files)) {
    if (!(asked.has(name) || asked.has(name.replace(/\.html$/, "")) || (old && whole))) continue;
    if (await cache.match(scope + name)) continue;
    // The checksum refuses a file of any other release, and the old release then stays.
    const same = before[name] === integrity && (await old?.cache.match(scope + name));
    const got =
      same || (await fetch(scope + name, { integrity, cache: IMMUTABLE.test(name) ? "default" : "no-cache" }));
    await cache.put(scope + name, new Response(got.body, got)); // As new, in case it was redirected.
  }
  await cache.put(MANIFEST, Response.json(manifest));
  for (const other of await caches.keys()) if (other.startsWith(PREFIX) && other !== key) await caches.delete(other);
}

async function page({ request, resultingClientId }: FetchEvent) {
  try {
    const response = await fetch(request, { cache: "no-cache" });
    sources.set(resultingClientId, "network");
    return response;
  } catch {
    sources.set(resultingClientId, "kept");
    const sorry = "There is no network, and this page was not kept. Go back, or connect and reload.";
    return (await kept(nameOf(request.url))) ?? new Response(sorry, { status: 503 });
  }
}

/** A page's files come from where the page did. */
async function file({ request, clientId }: FetchEvent) {
  const [name, source] = [nameOf(request.url), sources.get(clientId)];
  if (source === "kept" || IMMUTABLE.test(name)) return (await kept(name)) ?? fetch(request);
  return fetch(request).catch(async () => (source !== "network" && (await kept(name))) || Response.error());
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(mode === "navigate" ? page(event) : file(event));
});
self.addEventListener("message", (event) => {
  const client = event.source as Client;
  keeping = keeping
    .then(() => keep(event.data))
    .then(() => {
      sources.delete(client.id);
      client.postMessage("kept");
    })
    .catch(() => {}); // No network, or no room. The next page tries again.
  event.waitUntil(keeping);
});
