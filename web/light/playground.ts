// The 3D playground, in a frame that is made when it is wanted and dropped when it is left. `page.js` runs inside it.
// Only one of the two works on the scenario at a time, and each takes it up from the saved state.

import * as core from "#module";

import { entry, newLink } from "./address.ts";
import { address, notify, redraw, redrawSoon, wide } from "./core.ts";
import { keepThePlayground } from "./offline.ts";
import { handOver, storage } from "./storage.ts";
import type { View } from "./view.ts";

/** `bundle.js` fills it in. It is empty in a site that was built without the playground. */
declare const PLAYGROUND: string;
export const hasPlayground = PLAYGROUND !== "";

/** Whoever has once come back from it is not taken there again unasked. */
const STAYS = "skirmish-stays-on-the-page";

interface App {
  openLink(fragment: string): void;
  notify(notice: string): void;
}

export const playground = {
  stage: "away" as "away" | "loading" | "ready" | "open",
  /** The share of it that has been fetched. */
  progress: 0,
};

let frame: HTMLIFrameElement | undefined;
let loaded: { app: App; start: () => void } | undefined;
let notice: string | null = null;
let [isAskedFor, hasBeenOffered, isInUse] = [false, false, false];

for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isInUse = true), { capture: true });
addEventListener("popstate", () => {
  if (!newLink() && !entry().isPlayground) leave();
});

/** On a wide screen, a battle on a field opens it by itself. */
export function follow(view: View) {
  notice = view.notice;
  if (!view.offersField) isInUse = true;
  if (!hasPlayground || hasBeenOffered || !view.offersField || !wide.matches || storage.load(STAYS) === "yes") return;
  [hasBeenOffered, isInUse] = [true, false];
  load();
}

export function open() {
  [isAskedFor, hasBeenOffered] = [true, true];
  if (storage.load(STAYS)) storage.store(STAYS, "no");
  if (loaded) enter();
  else load();
  redraw();
}

export function goBack() {
  if (entry().isPlayground) history.back();
  else leave();
}

/** False if it is not open to take it. */
export function takesLink(fragment: string) {
  if (playground.stage === "open") loaded?.app.openLink(fragment);
  return playground.stage === "open";
}

function load() {
  if (frame) return;
  Object.assign(playground, { stage: "loading", progress: 0 });
  frame = Object.assign(document.createElement("iframe"), {
    src: PLAYGROUND,
    title: "The 3D playground",
    id: "playground",
  });
  frame.addEventListener("load", () => {
    const hasScript = frame?.contentWindow && frame.contentDocument && "skirmishPage" in frame.contentWindow;
    if (frame && !hasScript) fail("The 3D field could not be loaded. Check the connection, reload, and try again.");
  });
  document.body.append(frame);
  redrawSoon();
}

function enter() {
  if (!loaded) return;
  const link = core.arrivedBy();
  if (link) loaded.app.openLink(link);
  if (notice) loaded.app.notify(notice);
  handOver();
  core.restore();
  // So that a phone's own way back leads to the page.
  if (isAskedFor) history.pushState({ ...entry(), isPlayground: true }, "");
  playground.stage = "open";
  frame?.classList.add("open");
  loaded.start();
}

function drop() {
  frame?.remove();
  [frame, loaded, isAskedFor, playground.stage] = [undefined, undefined, false, "away"];
}

function leave() {
  if (playground.stage !== "open") return;
  drop();
  handOver();
  core.restore();
  if (wide.matches) storage.store(STAYS, "yes");
  redraw();
  document.querySelector("h1")?.focus();
}

function fail(why: string) {
  drop();
  notify(why);
}

Object.assign(globalThis, {
  skirmishHost: {
    address,
    storage,
    failed: fail,
    progress(share: number) {
      if (Math.floor(20 * share) > Math.floor(20 * playground.progress)) redrawSoon();
      playground.progress = share;
    },
    /** It resolves when the playground is to start. */
    ready: (app: App) =>
      new Promise<void>((start) => {
        [loaded, playground.stage] = [{ app, start }, "ready"];
        keepThePlayground();
        // The page is not taken from under someone who has begun to use it.
        if (isAskedFor || !isInUse) enter();
        redraw();
      }),
  },
});
