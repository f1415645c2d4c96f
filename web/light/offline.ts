// Has the site kept for use with no connection. `offline/service-worker.ts` is the other half.

/** There is none without HTTPS, or in some private windows. A page that has loaded works all the same. */
const workers = "serviceWorker" in navigator ? navigator.serviceWorker : undefined;

export function keepThePage() {
  workers?.register("service-worker.js", { updateViaCache: "none" }).catch(() => undefined);
}

/** On a first visit it may have been fetched before there was a service worker to see it go by. */
export function keepThePlayground() {
  void workers?.ready.then(({ active }) => active?.postMessage("keep the playground"));
}
