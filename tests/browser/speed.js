// A benchmark, not a test: a batch in a Web Worker of the light page, and of the playground, beside the same batch on one native thread.
// Point SKIRMISH at a release build.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { native, oddsInAWorker, root } from "./host.js";
import { Reader, launch } from "./reader.js";
import { open } from "./visitor.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const batches = {
  Swordcraft: `${read("benches/mixed.txt")}runs 400`,
  "Axis & Allies": `${read("scenarios/eastern-front.txt")}runs 1000000`,
  "Fighting Fantasy": `${read("scenarios/iron-cyclops.txt")}runs 8000000`,
};

async function compare(where, fight) {
  for (const [game, scenario] of Object.entries(batches)) {
    const shares = [];
    for (let round = 0; round < 5; round++) {
      const { seconds } = await fight(scenario);
      shares.push(native(scenario, "--threads", "1").timing.sampled_seconds / seconds);
    }
    console.log(`${where}, ${game}: ${shares.sort().map((share) => share.toFixed(2)).join(", ")} of the native rate`);
  }
}

const [host, browser] = [await open(), await launch("Chromium")];
const reader = new Reader(await browser.newPage(), host.address);
await reader.arrive();
await compare("The light page", (scenario) => reader.page.evaluate(oddsInAWorker, scenario));
await browser.close();

const visitor = await host.visitor({ viewport: { width: 320, height: 320 } });
await visitor.arrive();
// Drawing in software would take the worker's core.
await visitor.frame.evaluate(() => (globalThis.requestAnimationFrame = () => 0));
await compare("The playground", (scenario) => visitor.oddsInAWorker(scenario));
await host.close();
