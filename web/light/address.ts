// The link in the address bar. It stays there, and follows the battle, because a chat app's "open in browser" and a
// browser's own Share pass on the address as it is then.

import * as core from "#module";

/** Kept with the history's entry, which a reload has and another browser has not. */
interface Entry {
  /** The fragment that this tab has opened, and must not open again over the edits made since. */
  opened?: string;
  isPlayground?: boolean;
  /** The game's index and the page's title. */
  place?: [game: number, page: string];
}

export const entry = () => (history.state ?? {}) as Entry;

/** The link's own battle as the page would write it, until that changes. */
let asOpened: string | undefined;

/** A fragment that this tab has not opened yet. */
export function newLink() {
  return location.hash.length > 1 && entry().opened !== location.hash ? location.hash : undefined;
}

export function markOpened() {
  history.replaceState({ ...entry(), opened: location.hash }, "");
  asOpened = core.fragment();
}

/** An address that came with no link gets none. */
export function followTheBattle() {
  if (location.hash.length <= 1 || newLink()) return;
  const fragment = core.fragment() ?? "";
  if (fragment === asOpened) return;
  asOpened = fragment;
  history.replaceState({ ...entry(), opened: fragment }, "", location.pathname + location.search + fragment);
}

/** A page that the user has turned to gets an entry of its own, so that Back leads to the one before. */
export function followThePage(place: [game: number, page: string], isByATap: boolean) {
  const before = entry().place;
  if (newLink() || String(before) === String(place)) return;
  history[isByATap && before ? "pushState" : "replaceState"]({ ...entry(), place }, "");
}

/** After Back, Forward or a reload. The entry's address may be from before the latest edits. */
export function turnToTheEntrysPage() {
  const { place, isPlayground } = entry();
  if (newLink() || !place || isPlayground) return;
  asOpened = undefined;
  core.turnTo(...place);
}
