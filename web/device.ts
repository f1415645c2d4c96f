// The clipboard and files, for the light page and the playground alike. Safari allows each only inside a tap, so
// nothing here waits before it asks.

/** One more than a scenario may be, so that the reader can tell that a file is too large. */
const MOST_BYTES = 2 ** 22 + 1;
/** Pixels to each of a picture's units. */
const SHARPNESS = 1.5;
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

export async function bytesOf(file: File) {
  return new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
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

export async function pngOf(svg: string) {
  const image = Object.assign(new Image(), { src: addressOfSvg(svg) });
  await image.decode();
  const picture = new OffscreenCanvas(image.width * SHARPNESS, image.height * SHARPNESS);
  picture.getContext("2d")?.drawImage(image, 0, 0, picture.width, picture.height);
  return picture.convertToBlob();
}
