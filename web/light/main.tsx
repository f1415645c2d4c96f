// Starts the light page: loads the core, and gives it links, files and the clipboard.

import { render } from "preact";

import init, * as core from "#module";

import { messageOf } from "../device.ts";
import { compile, unpacked, workerScript } from "../module.ts";
import { Pool } from "../pool.js";
import { followTheBattle, followThePage, markOpened, newLink, turnToTheEntrysPage } from "./address.ts";
import { act, drawWith, openFile, openText, redrawSoon, view } from "./core.ts";
import { keepThePage } from "./offline.ts";
import { Page, PlaygroundBar, gameOf } from "./page.tsx";
import { follow, playground, takesLink } from "./playground.ts";
import { storage } from "./storage.ts";
import { guardAgainstDoubleTaps } from "./taps.ts";

/** `index.html` starts it. */
declare const skirmishDownload: Promise<Response>;

function element(id: string) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no ${id}`);
  return found;
}

const [root, cover] = [element("page"), element("cover")];
let [hasFailed, isDrawing] = [false, false];

function fail(message: string) {
  if (hasFailed) return;
  hasFailed = true;
  element("message").textContent = message;
  [element("progress").hidden, root.hidden, cover.hidden] = [true, true, false];
}

function crash(why: string) {
  fail(`Skirmish has stopped (${why}). Reload the page to carry on from your last edit.`);
}

function draw(isByATap = false) {
  // A field that is taken away as it is being typed in reports its change in mid-draw.
  if (isDrawing) redrawSoon();
  if (hasFailed || isDrawing) return;
  const [focused, shown] = [document.activeElement, playground.stage === "open" ? null : view()];
  const card = focused?.closest("section");
  isDrawing = true;
  render(shown ? <Page view={shown} /> : <PlaygroundBar />, root);
  isDrawing = false;
  if (!shown) return;
  document.title = `${shown.title} · Skirmish`;
  // A control that has gone would leave the keyboard at the top of the page.
  if (focused && !focused.isConnected)
    (card?.isConnected ? card : root.querySelector("main"))?.focus({ preventScroll: true });
  followThePage([gameOf(shown), shown.page], isByATap);
  followTheBattle();
  follow(shown);
}

function followLink() {
  const link = newLink();
  if (link && !takesLink(link)) core.openLink(link);
  if (link) markOpened();
  draw();
}

/** The playground does this for itself. A tab that has been asleep has had no word of changes. */
function followOtherTabs() {
  if (playground.stage === "open" || hasFailed) return;
  core.follow();
  redrawSoon();
}

function listen() {
  const isForThePage = ({ target }: Event) =>
    playground.stage !== "open" &&
    !(target instanceof Element && target.matches("textarea, input:is([type=text], [type=number])"));
  addEventListener("hashchange", followLink);
  addEventListener("popstate", () => {
    if (playground.stage === "open" || hasFailed) return;
    turnToTheEntrysPage();
    draw();
  });
  for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, followOtherTabs);
  guardAgainstDoubleTaps(root);
  addEventListener("resize", redrawSoon);
  addEventListener("dragover", (event) => {
    event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    if (playground.stage !== "open") void openFile(file);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && isForThePage(event)) openText(text);
  });
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || !isForThePage(event)) return;
    event.preventDefault();
    act(key === "y" || event.shiftKey ? "Redo" : "Undo");
  });
}

async function main() {
  if (location.protocol === "file:") {
    fail(
      "A browser will not run Skirmish from a file on disk. Put this folder on a web host, or serve it with web/build --serve.",
    );
    return;
  }
  let module;
  try {
    const download = unpacked(await skirmishDownload, (share) => {
      element("progress").setAttribute("value", String(share));
    });
    module = await compile(download);
    await init({ module_or_path: module });
  } catch (error) {
    fail(
      `Skirmish could not be loaded (${messageOf(error)}). Check the connection, and reload the page. ` +
        "It needs WebAssembly, and a browser from 2023 or later.",
    );
    return;
  }
  const finished = (ticket: number, reply: Uint8Array) => {
    core.finished(ticket, reply);
    redrawSoon();
  };
  const skirmishPool = new Pool(module, workerScript(), finished, crash);
  Object.assign(globalThis, { skirmishPool, skirmishStorage: storage, skirmishCore: { failed: crash } });
  core.restore();
  turnToTheEntrysPage();
  cover.hidden = true;
  drawWith(draw);
  listen();
  followLink();
  keepThePage();
}

void main();
