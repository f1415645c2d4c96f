// Loads the playground, in a frame of the light page, and gives it what only a page can: files and the clipboard.
// `src/app/launch/page.rs` and `src/app/shell/browser.rs` are the other half, and `light/playground.ts` is the host.

import init, * as app from "#module";
import { bytesOf, copy, copyByHand, gifOf, pngOf, save } from "./device.ts";
import { compile, unpacked, workerScript } from "./module.ts";
import { startDrawing, takeDrawing } from "./playground/drawing.ts";
import { inATap } from "./playground/tap.ts";
import { typingFor } from "./playground/typing.ts";
import { Pool } from "./pool.js";

const host = parent.skirmishHost;
const element = (id) => document.getElementById(id);
const canvas = element("field");
let hasFailed = false;

function fail(message) {
  if (hasFailed) return;
  hasFailed = true;
  element("message").textContent = message;
  element("progress").hidden = true;
  element("cover").hidden = false;
}

const crash = (why) => fail(`Skirmish has stopped (${why}). Go back, and open it again to carry on from your last edit.`);

const paste = async () => app.openText(await navigator.clipboard.readText());

function pasteByHand() {
  const text = window.prompt("Paste a scenario or a link here:");
  if (text) app.openText(text);
}

async function openFile(file) {
  if (!file) return;
  try {
    app.openFile(file.name, await bytesOf(file));
  } catch (error) {
    app.notify(`Could not open ${file.name}: ${error.message}`);
  }
}

globalThis.skirmishStorage = host?.storage;
globalThis.skirmishTyping = typingFor(app, canvas);
globalThis.skirmishPage = {
  address: () => host.address,
  copy: (text) => inATap("Copy it", () => copy(text), () => copyByHand(text)),
  paste: () => inATap("Paste it", paste, pasteByHand),
  isAMac: () => navigator.userAgent.includes("Mac"),
  startDrawing,
  takeDrawing,
  download: save,
  downloadPng: async (name, svg) => save(name, await pngOf(svg)),
  downloadGif: async (name, still, frames) => save(name, await gifOf(still, frames)),
  // Unlike a click, `showPicker` says when it is refused.
  chooseFile: () => inATap("Choose a file", async () => element("file").showPicker(), () => element("file").click()),
  drawn() {
    element("cover").hidden = !hasFailed;
    canvas.focus();
  },
  failed: crash,
  // With `?screen-text`, each frame's words and their places are listed, for tests to read.
  isWatched: () => new URLSearchParams(parent.location.search).has("screen-text"),
  showScreen: (json) => (globalThis.skirmishScreen = json),
};

function listen() {
  element("file").addEventListener("change", async ({ target }) => {
    await openFile(target.files[0]);
    target.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
  // winit cancels every key it sees, and its switch to stop that also takes away the phone keyboard. So it is kept
  // from seeing those that the browser must act on: the clipboard, reloading, the address bar and its own tools.
  const isForTheBrowser = ({ key, ctrlKey, metaKey }) =>
    ((ctrlKey || metaKey) && /^[cvxrl0=+-]$/i.test(key)) || /^F\d+$/.test(key);
  addEventListener("keydown", (event) => isForTheBrowser(event) && event.stopPropagation(), { capture: true });
  canvas.addEventListener("webglcontextlost", () => crash("the browser took its graphics away"));
}

// winit sizes the canvas by the device pixels that the browser reports. Where a screen's density is emulated, as in
// a browser's own phone view, those are wrong, and without them winit works the size out for itself.
async function checkDevicePixels() {
  const [entry] = await new Promise((resolve) => {
    const observer = new ResizeObserver((entries) => (observer.disconnect(), resolve(entries)));
    observer.observe(canvas);
  });
  const reported = entry.devicePixelContentBoxSize?.[0].inlineSize;
  if (Math.abs(reported - entry.contentRect.width * devicePixelRatio) > 2) {
    delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  }
}

async function main() {
  if (!host) return location.replace("./");
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) {
    return host.failed("The 3D field needs WebGL2, and this browser lacks it or has it turned off. All of this page works without it.");
  }
  const renderer = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  // A dense screen can have more pixels than the largest texture.
  const longest = `${Math.floor(gl.getParameter(gl.MAX_TEXTURE_SIZE) / devicePixelRatio)}px`;
  Object.assign(canvas.parentElement.style, { maxWidth: longest, maxHeight: longest });
  gl.getExtension("WEBGL_lose_context")?.loseContext();

  let module;
  try {
    module = await compile(unpacked(await fetch(MODULE), host.progress));
    await init({ module_or_path: module });
  } catch (error) {
    return host.failed(`The 3D field could not be loaded (${error.message}). Check the connection, reload, and try again.`);
  }
  await host.ready(app);
  globalThis.skirmishPool = new Pool(module, workerScript(), app.finished, crash);
  await checkDevicePixels();
  listen();
  try {
    app.start(/swiftshader|llvmpipe|software/i.test(renderer));
  } catch (error) {
    // winit leaves `start` by throwing, which is no failure.
    if (!String(error).includes("exceptions for control flow")) crash(error.message);
  }
}

main();
