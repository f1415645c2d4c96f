// The page's line to the core. `src/web/mod.rs` is the other half.

import * as core from "#module";

import { FILE_TYPES, bytesOf, copy, copyByHand, gifOf, messageOf, pngOf, save } from "../device.ts";
import type { Effect, View } from "./view.ts";

/** `style.css` changes its layout at the same width. */
export const wide = matchMedia("(min-width: 960px)");
/** What a page's column loses to its margins, and on a wide screen the most that it has. */
const [MARGINS, WIDEST] = [56, 640];

export const address = location.origin + location.pathname;

/** `isByATap` says that the user has just used a control. */
let draw: (isByATap?: boolean) => void = () => undefined;
let isDue = false;

export function drawWith(drawer: typeof draw) {
  draw = drawer;
}

export function redraw() {
  draw();
}

/** For changes that may come many to a frame. A timer goes on in a hidden tab, and so the adviser does. */
export function redrawSoon() {
  if (isDue) return;
  isDue = true;
  setTimeout(() => {
    isDue = false;
    draw();
  }, 40);
}

function device() {
  const width = Math.min(innerWidth - MARGINS, WIDEST);
  const [luck = 0] = crypto.getRandomValues(new Uint32Array(1));
  return new core.Device(width, wide.matches, address, "share" in navigator, luck);
}

export const view = () => JSON.parse(core.view(device())) as View;

/** Gives what came of it. */
export function act(control: string, value: string | number | boolean = "") {
  const effects = JSON.parse(core.act(device(), control, String(value))) as Effect[];
  effects.forEach(perform);
  draw(true);
  return effects;
}

export function notify(notice?: string) {
  core.notify(notice);
  draw();
}

export function openText(text: string) {
  core.openText(text);
  draw();
}

export async function openFile(file: File | undefined) {
  if (!file) return;
  try {
    core.openFile(file.name, await bytesOf(file));
    draw();
  } catch (error) {
    notify(`Could not open ${file.name}: ${messageOf(error)}`);
  }
}

function share(what: ShareData) {
  navigator.share(what).catch((error: unknown) => {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!wasCancelled) notify(`It could not be sent: ${messageOf(error)}`);
  });
}

let prepared: { svg: string; png: Promise<Blob> } | undefined;

/** Makes a picture's PNG, or gives the last again. Safari shares only inside a tap, which is over before one is made. */
export function preparePicture(svg: string) {
  if (prepared?.svg !== svg) prepared = { svg, png: pngOf(svg) };
  return prepared.png;
}

function passOn(picture: Promise<Blob>, name: string, shares: boolean) {
  picture.then(
    (blob) => {
      const files = [new File([blob], name, { type: blob.type })];
      if (shares && navigator.canShare({ files })) share({ files });
      else save(name, blob);
    },
    (error: unknown) => {
      notify(`The picture could not be made: ${messageOf(error)}`);
    },
  );
}

async function paste() {
  let text;
  try {
    text = await navigator.clipboard.readText();
  } catch {
    notify("The browser would not paste. Paste it into the text under Share, and load that.");
    return;
  }
  if (text.trim()) openText(text);
  else notify("There is no text to paste.");
}

/** Safari forgets the choice of an input that is not in the document. */
const chooser = Object.assign(document.createElement("input"), { type: "file", accept: FILE_TYPES, hidden: true });
chooser.addEventListener("change", () => void openFile(chooser.files?.[0]).then(() => (chooser.value = "")));
document.body.append(chooser);

function perform(effect: Effect) {
  switch (effect.kind) {
    case "Copy":
      copy(effect.text).then(
        () => {
          notify([`Copied ${effect.what}.`, effect.warning].join(" ").trim());
        },
        () => copyByHand(effect.text),
      );
      break;
    case "Share":
      share({ title: effect.title, url: effect.url });
      break;
    case "Save":
      save(effect.name, effect.text);
      break;
    case "SavePicture":
      passOn(preparePicture(effect.svg), effect.name, effect.shares);
      break;
    case "SaveFilm":
      notify("Drawing the GIF, which takes a few seconds.");
      passOn(gifOf(effect.film.still, effect.film.frames), effect.name, false);
      break;
    case "Paste":
      void paste();
      break;
    case "Open":
      chooser.click();
      break;
    case "Taken":
    case "Refused":
  }
}
