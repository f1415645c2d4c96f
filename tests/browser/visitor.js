// Serves the built site, and uses it in Chromium as a person would: by reading its words and pointing at them.
//
//   SITE         the folder that `web/build` made [web/site]
//   SKIRMISH     a native binary, to set the browser's results against [target/debug/skirmish]
//   CHROMIUM     the browser [chromium on PATH]
//   SCREENSHOTS  a folder to keep pictures in [none are kept]

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const site = process.env.SITE ?? join(root, "web/site");
const SUB_PATH = "/games/skirmish/";
// Software rendering on a busy machine is slow.
const PATIENCE = 180_000;

export function native(input, ...options) {
  const binary = process.env.SKIRMISH ?? join(root, "target/debug/skirmish");
  return JSON.parse(execFileSync(binary, ["odds", "-", "--format", "json", ...options], { input }));
}

/** A host with nothing special: no headers but the types of HTML and scripts, and the site under a sub-path. */
export async function open() {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const file = join(site, path === SUB_PATH ? "index.html" : basename(path));
    if (!path.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(file)] ?? "application/octet-stream" }).end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
  const address = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  return {
    address,
    async visitor(options = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, permissions, ...options });
      context.setDefaultTimeout(PATIENCE);
      return new Visitor(await context.newPage(), address, options.hasTouch);
    },
    close: () => browser.close().then(() => server.close()),
  };
}

class Visitor {
  /** Console errors, uncaught exceptions, and requests to anywhere but the site. */
  complaints = [];

  constructor(page, address, hasTouch) {
    Object.assign(this, { page, address, hasTouch });
    page.on("console", (message) => message.type() === "error" && this.complaints.push(message.text()));
    page.on("pageerror", (error) => this.complaints.push(error.message));
    const isOwn = (url) => url.startsWith(address) || /^(data|blob):/.test(url);
    page.on("request", (request) => isOwn(request.url()) || this.complaints.push(request.url()));
  }

  async arrive(fragment = "") {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.address}?screen-text${fragment}`);
    await this.page.waitForSelector("#cover", { state: "hidden" });
    await this.frames();
  }

  screen() {
    return this.page.evaluate(() => JSON.parse(globalThis.skirmishScreen));
  }

  async frames(count = 3) {
    const due = (await this.screen()).frame + count;
    await this.page.waitForFunction((due) => JSON.parse(globalThis.skirmishScreen).frame >= due, due);
  }

  /** Waits for some words, and gives the text that is exactly them, or else the first that has them. */
  async sees(words) {
    const find = (words) => {
      const texts = globalThis.skirmishScreen ? JSON.parse(globalThis.skirmishScreen).texts : [];
      return texts.find(({ text }) => text === words) ?? texts.find(({ text }) => text.includes(words));
    };
    try {
      return await (await this.page.waitForFunction(find, words)).jsonValue();
    } catch {
      const shown = (await this.screen()).texts.map(({ text }) => text).join(" | ");
      throw new Error(`never saw "${words}" in: ${shown}\n${this.complaints.join("\n")}`);
    }
  }

  async clicks(words) {
    const { x, y } = await this.sees(words);
    if (this.hasTouch) return this.touches([[x, y]]);
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  /** Each argument is where the fingers are at one moment. With only one it is a tap. */
  async touches(first, ...later) {
    const session = await this.page.context().newCDPSession(this.page);
    const send = (type, fingers) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
    await send("touchStart", first);
    for (const fingers of later) {
      await this.frames(1);
      await send("touchMove", fingers);
    }
    if (later.length > 0) await this.frames(2);
    await send("touchEnd", []);
    await session.detach();
    await this.frames(4);
  }

  clipboard(text) {
    return this.page.evaluate((text) => (text ? navigator.clipboard.writeText(text) : navigator.clipboard.readText()), text);
  }

  async picture(name, clip) {
    const bytes = await this.page.screenshot({ clip });
    if (process.env.SCREENSHOTS && name) {
      mkdirSync(process.env.SCREENSHOTS, { recursive: true });
      writeFileSync(join(process.env.SCREENSHOTS, `${name}.png`), bytes);
    }
    return PNG.sync.read(bytes);
  }

  /** A scenario's odds from a Web Worker, with the seconds that they took there. */
  oddsInAWorker(scenario) {
    return this.page.evaluate(async (scenario) => {
      const worker = new Worker("worker.js", { type: "module" });
      worker.postMessage({ module: globalThis.skirmishPool.module });
      worker.postMessage({ scenario });
      const reply = await new Promise((resolve, reject) => Object.assign(worker, { onmessage: resolve, onerror: reject }));
      worker.terminate();
      return reply.data;
    }, scenario);
  }

  leave() {
    return this.page.context().close();
  }
}
