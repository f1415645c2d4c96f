// The clipboard and files, for the light page and the playground alike. Safari allows each only inside a tap, so
// nothing here waits before it asks.

import { Gif, needsTheWorkbookReader } from "#module";

import { loadTheWorkbookReader } from "./workbooks/load.ts";

/** One more than a scenario may be, so that the reader can tell that a file is too large. */
const MOST_BYTES = 2 ** 22 + 1;
/** The same for a picture of a field. */
const MOST_PICTURE_BYTES = 2 ** 25 + 1;
const TYPES: Record<string, string | undefined> = { csv: "text/csv", svg: "image/svg+xml" };

export const FILE_TYPES = ".txt,.csv,.tsv,.xlsx,.xls,.ods,text/plain";

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Rejects if the browser will not. */
export async function copy(text: string) {
  // The modern way needs HTTPS or localhost, which a page served to phones on a home network does not have.
  if (isSecureContext) return navigator.clipboard.writeText(text);
  const [focused, box] = [document.activeElement, document.createElement("textarea")];
  box.value = text;
  box.addEventListener("copy", (event) => {
    event.stopPropagation();
  });
  (focused?.closest("dialog") ?? document.body).append(box);
  box.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- it is the only way there
  const isCopied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  if (!isCopied) throw new Error("the browser would not copy it");
}

export const copyByHand = (text: string) => prompt("The browser would not copy it. Copy it from here:", text);

/** Resolves once the app is able to read them. */
export async function bytesOf(file: File) {
  const most = file.type.startsWith("image/") ? MOST_PICTURE_BYTES : MOST_BYTES;
  const bytes = new Uint8Array(await file.slice(0, most).arrayBuffer());
  if (needsTheWorkbookReader(bytes)) await loadTheWorkbookReader();
  return bytes;
}

export function save(name: string, contents: string | Blob) {
  const type = TYPES[name.split(".").pop() ?? ""] ?? "text/plain";
  const href = URL.createObjectURL(typeof contents === "string" ? new Blob([contents], { type }) : contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

/** As an image, an SVG can run nothing and fetch nothing. */
export const addressOfSvg = (svg: string) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

async function imageOf(svg: string) {
  const image = Object.assign(new Image(), { src: addressOfSvg(svg) });
  await image.decode();
  return image;
}

/** A canvas with the picture on it, at `scale` pixels to each of its units, or stretched to a width and a height. */
export async function drawn(svg: string, scale: number | [number, number]) {
  const image = await imageOf(svg);
  const [width, height] = Array.isArray(scale) ? scale : [image.width * scale, image.height * scale];
  const canvas = new OffscreenCanvas(Math.round(width), Math.round(height));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser gave no canvas");
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return context;
}

export const pngOf = async (svg: string) => (await drawn(svg, 1)).canvas.convertToBlob();

/** Each frame is drawn over the still. `src/report/film.rs` is the encoder. */
export async function gifOf(still: string, frames: string[]) {
  const context = await drawn(still, Gif.scale());
  const { width, height } = context.canvas;
  const background = context.getImageData(0, 0, width, height);
  let gif: Gif | undefined;
  for (const [index, frame] of frames.entries()) {
    context.putImageData(background, 0, 0);
    context.drawImage(await imageOf(frame), 0, 0, width, height);
    const pixels = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
    if (gif) gif.add(pixels, index === frames.length - 1);
    else gif = Gif.begin(width, pixels);
  }
  return new Blob([new Uint8Array(gif?.finish() ?? [])], { type: "image/gif" });
}
