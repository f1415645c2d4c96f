// Keeps one release for use with no connection. Each of its files is named by its content, so a kept one is never stale.

declare const self: ServiceWorkerGlobalScope;
/** `bundle.js` fills it in. `start` is a copy of `index.html` under a name of its own. */
declare const RELEASE: { start: string; page: string[]; playground: string[] };

/** A connection that is slower than this to give the page is as good as none. */
const PATIENCE_MILLISECONDS = 2500;

const addressOf = (name: string) => new URL(name, self.registration.scope).href;
const files = [RELEASE.start, ...RELEASE.page, ...RELEASE.playground].map(addressOf);
/** One host may have several copies of the site. */
const shelf = () => caches.open(`skirmish ${self.registration.scope}`);

/** Some hosts redirect from `.html`, and a browser will not open a page that is marked as having come that way. */
async function shelved(address: string) {
  const kept = await (await shelf()).match(address);
  return kept && new Response(kept.body, kept);
}

async function keep(names: string[]) {
  const cache = await shelf();
  await Promise.all(names.map(async (name) => (await cache.match(addressOf(name))) ?? cache.add(addressOf(name))));
}

async function dropOtherReleases() {
  const cache = await shelf();
  const stale = (await cache.keys()).filter(({ url }) => !files.includes(url));
  await Promise.all(stale.map((request) => cache.delete(request)));
}

/** The host's own if it answers, so that a new release shows at once. */
async function start(request: Request) {
  // The browser's own cache may have an old page, whose files are gone from the host.
  const [fresh, kept] = [fetch(request, { cache: "no-cache" }), await shelved(addressOf(RELEASE.start))];
  if (!kept) return fresh;
  const answered = fresh.then((response) => (response.status >= 500 ? kept : response)).catch(() => kept);
  return Promise.race([answered, new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept))]);
}

async function file(event: FetchEvent) {
  const cache = await shelf();
  const kept = await shelved(event.request.url);
  if (kept) return kept;
  const response = await fetch(event.request);
  // With no room to keep it, it is still of use now.
  if (response.ok) event.waitUntil(cache.put(event.request.url, response.clone()).catch(() => undefined));
  return response;
}

self.addEventListener("install", (event) => {
  event.waitUntil(keep([RELEASE.start, ...RELEASE.page]).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOtherReleases().then(() => self.clients.claim()));
});

self.addEventListener("message", (event) => {
  if (event.data === "keep the playground") event.waitUntil(keep(RELEASE.playground));
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (files.includes(origin + pathname)) event.respondWith(file(event));
  else if (["./", "index.html"].map(addressOf).includes(origin + pathname)) event.respondWith(start(event.request));
});

export {};
