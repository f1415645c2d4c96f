// The built site's files.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { site } from "./host.js";

const ASKED_FOR_BY_NAME = ["index.html", "manifest.webmanifest", "service-worker.js"];
const names = readdirSync(site);
const contents = (/** @type {string} */ name) => readFileSync(join(site, name));

test("the core, with the page's HTML, CSS and scripts, is at most 1.3 MB with gzip", () => {
  const own = names.filter((name) => name.startsWith("core-") || ASKED_FOR_BY_NAME.includes(name));
  const bytes = own.reduce((sum, name) => sum + gzipSync(contents(name)).length, 0);
  console.log(`${bytes} bytes with gzip`);
  assert.ok(own.some((name) => name.includes(".wasm")));
  assert.ok(bytes <= 1_300_000);
});

test("every other file is named by its content", () => {
  for (const name of names.filter((name) => !ASKED_FOR_BY_NAME.includes(name))) {
    assert.ok(name.includes(`-${createHash("sha256").update(contents(name)).digest("hex").slice(0, 12)}.`), name);
  }
});
