// A static host for the built site, with nothing special: no headers but types, and the site under a sub-path.
//
//   SITE         the folder that `web/build` made [web/site]
//   SKIRMISH     a native binary, to set the browser's results against [target/debug/skirmish]

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const site = process.env.SITE ?? join(root, "web/site");
const SUB_PATH = "/games/skirmish/";
/** @type {Record<string, string | undefined>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** @param {string} path from the repository's root */
export const read = (path) => readFileSync(join(root, path), "utf8");

/** @param {string} program */
export const onPath = (program) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);

/**
 * @typedef {{ runs: number, outcomes: Record<string, { p: number }>, means: unknown, squads?: unknown }} Sampled
 * @typedef {{ outcomes: { gold: { p: number, low: number, high: number } } }} Estimate
 * @typedef {{ model: number, exact: { outcomes: Record<string, number> } | null, sampled: Sampled, estimate: Estimate, squads?: unknown }} Odds
 */

/**
 * What the command line prints.
 * @param {string} input a scenario
 * @param {string} command
 * @param {string[]} options
 */
export function printed(input, command, ...options) {
  const binary = process.env.SKIRMISH ?? join(root, "target/debug/skirmish");
  return execFileSync(binary, [command, "-", ...options], {
    input,
    encoding: "utf8",
    stdio: ["pipe", "pipe", "ignore"],
  });
}

/**
 * @param {string} input a scenario
 * @param {string[]} options
 * @returns {Odds}
 */
// eslint-disable-next-line @typescript-eslint/no-unsafe-return -- the command line's JSON is released, and so is known
export const native = (input, ...options) => JSON.parse(printed(input, "odds", "--format", "json", ...options));

/** @typedef {{ body: Buffer, headers?: Record<string, string>, stalls?: boolean }} Reply one that stalls never ends */

export async function serve() {
  const host = {
    address: "",
    /** While it is, every connection is dropped. */
    isDown: false,
    /** The name of each file that has been asked for. */
    asked: /** @type {string[]} */ ([]),
    /** What is sent for a file. It may be replaced. */
    reply: /** @type {(name: string, body: Buffer) => Reply} */ ((_, body) => ({ body })),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  const server = createServer((request, response) => {
    if (host.isDown) return request.socket.destroy();
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const name = path === SUB_PATH ? "index.html" : basename(path);
    if (!path.startsWith(SUB_PATH) || !existsSync(join(site, name))) return response.writeHead(404).end();
    host.asked.push(name);
    const { body, headers, stalls } = host.reply(name, readFileSync(join(site, name)));
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream", ...headers });
    return stalls ? response.write(body) : response.end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", /** @type {() => void} */ (listening)));
  host.address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${SUB_PATH}`;
  return host;
}

/**
 * For a page or its frame to run. It gives a scenario's odds from a Web Worker, with the seconds that they took there.
 * @param {string} scenario
 * @returns {Promise<{ odds: Odds, seconds: number }>}
 */
export function oddsInAWorker(scenario) {
  /** @type {unknown} */
  const pool = Reflect.get(globalThis, "skirmishPool");
  const { script, module } = /** @type {{ script: string, module: WebAssembly.Module }} */ (pool);
  const worker = new Worker(script);
  worker.postMessage({ module });
  worker.postMessage({ scenario });
  return new Promise((resolve, reject) => {
    worker.onerror = reject;
    worker.onmessage = (/** @type {MessageEvent<{ odds: Odds, seconds: number }>} */ { data }) => {
      worker.terminate();
      resolve(data);
    };
  });
}
