// The browser's storage, for both modules. `src/session/storage/browser.rs` is the other half.

/** What could not be stored, and what of that has been handed over. */
const [refused, handedOver] = [new Map<string, string>(), new Map<string, string>()];

let [hasBeenUsed, hasAsked] = [false, false];
for (const type of ["pointerdown", "keydown", "paste", "drop"])
  addEventListener(type, () => (hasBeenUsed = true), true);

/** Safari otherwise clears a site's storage after a week away. Firefox asks the user, so this waits for work to keep. */
function keepForGood() {
  if (hasAsked || !(hasBeenUsed || document.querySelector("#playground.open"))) return;
  hasAsked = true;
  // There is none without HTTPS.
  if ("storage" in navigator) navigator.storage.persist().catch(() => undefined);
}

/** `bundle.js` fills this in. A search goes on only under the very module that began it. */
declare const MODULE: string;
const SEARCH_KEY = `skirmish-search-${MODULE}`;

export const storage = {
  /** The tab's unfinished search. Where it cannot be kept, a reload starts it again. */
  loadSearch() {
    try {
      return sessionStorage.getItem(SEARCH_KEY);
    } catch {
      return null;
    }
  },

  storeSearch(text?: string) {
    try {
      sessionStorage.removeItem(SEARCH_KEY);
      if (text) sessionStorage.setItem(SEARCH_KEY, text);
    } catch {
      // The search goes on all the same.
    }
  },

  load(key: string) {
    try {
      return handedOver.get(key) ?? localStorage.getItem(key);
    } catch {
      return null;
    }
  },

  store(key: string, text: string) {
    try {
      localStorage.setItem(key, text);
    } catch {
      refused.set(key, text);
      return false;
    }
    keepForGood();
    refused.delete(key);
    handedOver.delete(key);
    return true;
  },
};

/** The page and the playground pass their work on as saved state, so it is kept for them even if the browser will not. */
export function handOver() {
  for (const [key, text] of refused) handedOver.set(key, text);
}
