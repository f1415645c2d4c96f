// A benchmark, not a test: the seconds from following a link to its answer, on a first visit,
// at 1.6 Mbit/s with 150 ms of latency and the processor slowed four times.

import { gzipSync } from "node:zlib";

import { read, serve } from "./host.js";
import { Reader, launch, linkTo } from "./reader.js";

const ROUNDS = 5;
const SLOW = { download: 1.6e6 / 8, upload: 0.75e6 / 8, latency: 150 };

const [host, browser] = [await serve(), await launch("Chromium")];

/** @param {string} link */
async function seconds(link) {
  const context = await browser.createBrowserContext();
  const reader = new Reader(await context.newPage(), host.address);
  await reader.page.setViewport({ width: 390, height: 844, hasTouch: true, isMobile: true });
  await Promise.all([reader.page.emulateNetworkConditions(SLOW), reader.page.emulateCPUThrottling(4)]);
  await reader.page.goto(host.address + link);
  const whenAnswered = () => /\d%/.test(document.querySelector(".answer")?.textContent ?? "") && performance.now() / 1000;
  const taken = Number(await (await reader.page.waitForFunction(whenAnswered, { polling: "mutation" })).jsonValue());
  await context.close();
  return taken;
}

/** @param {number[]} all */
const listed = (all) => all.sort((a, b) => a - b).map((taken) => taken.toFixed(1));

host.reply = (/** @type {string} */ name, /** @type {Buffer} */ body) =>
  /\.(html|js)$/.test(name) ? { body: gzipSync(body), headers: { "Content-Encoding": "gzip" } } : { body };
for (const preset of ["eastern-front", "iron-cyclops", "warbands"]) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push(await seconds(linkTo(read(`scenarios/${preset}.txt`))));
  console.log(`${preset}: ${listed(rounds).join(", ")} s`);
}
await browser.close();
host.close();
