// Makes the site from the sources here and the modules in `generated/`. `web/build` runs it.
//
//   node web/bundle.js FOLDER core workbooks [playground]
//
// Every file but the three that a browser asks for by name is named by its content.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

const DESCRIPTION =
  "Who wins, how likely, and what should I change? A battle simulator for Swordcraft, Axis & Allies and Fighting Fantasy.";
const NAMED_BY_CONTENT = /^(page|core|workbooks|icon|playground)-[0-9a-f]{12}\.[\w.]+$/;

const [here, site] = [fileURLToPath(new URL(".", import.meta.url)), process.argv[2] ?? "site"];
/** @type {string[]} */
const written = [];

/** @param {string} path */
const read = (path) => readFileSync(join(here, path));

/**
 * @param {string} name which gets its hash before its ending
 * @param {string | Buffer} contents
 */
function emit(name, contents) {
  const hashed = name.replace(".", `-${createHash("sha256").update(contents).digest("hex").slice(0, 12)}.`);
  writeFileSync(join(site, hashed), contents);
  written.push(hashed);
  return hashed;
}

/**
 * A classic script, since a module would not even run from disk to say what is wrong.
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 * @param {string} [module] the one that `#module` stands for
 */
function bundled(entry, constants = {}, module = "core") {
  /** @type {Record<string, string>} */
  const define = { "import.meta.url": '""' };
  for (const [name, value] of Object.entries(constants)) define[name] = JSON.stringify(value);
  const { outputFiles } = buildSync({
    absWorkingDir: here,
    entryPoints: [entry],
    alias: { "#module": `./generated/${module}.js` },
    define,
    target: ["safari16.4", "chrome111", "firefox121"],
    format: "iife",
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

/**
 * @param {string} template
 * @param {Record<string, string>} blanks
 */
const filled = (template, blanks) =>
  String(read(template)).replace(/\{\{(\w+)\}\}/g, (_, name) => blanks[String(name)] ?? "");

const workbookReader = emit("workbooks.wasm.xz", read("generated/workbooks_bg.wasm.xz"));

/**
 * A module, and the script that starts it.
 * @param {string} name
 * @param {string} entry
 * @param {Record<string, unknown>} [constants]
 */
function program(name, entry, constants) {
  const bytes = read(`generated/${name}_bg.wasm.xz`);
  const module = emit(`${name}.wasm.xz`, bytes);
  const own = { MODULE: module, MODULE_BYTES: bytes.length, WORKER_SOURCE: bundled("worker.js", {}, name) };
  return {
    module,
    script: emit(`${name}.js`, bundled(entry, { ...own, WORKBOOK_READER: workbookReader, ...constants }, name)),
  };
}

/** Its frame comes first. */
function playgroundFiles() {
  const files = program("playground", "page.js");
  return [emit("playground.html", filled("playground/index.html", files)), ...Object.values(files)];
}

const playground = process.argv.slice(3).includes("playground") ? playgroundFiles() : [];
const core = program("core", "light/main.tsx", { PLAYGROUND: playground[0] ?? "" });
const icons = { icon: emit("icon.svg", read("light/icon.svg")), largeIcon: emit("icon.png", read("light/icon.png")) };
const page = filled("light/index.html", {
  ...core,
  ...icons,
  description: DESCRIPTION.replace("&", "&amp;"),
  style: bundled("light/style.css"),
});
const release = {
  start: emit("page.html", page),
  page: [...Object.values(core), ...Object.values(icons), workbookReader],
  playground,
};
const manifest = {
  name: "Skirmish",
  description: DESCRIPTION,
  start_url: "./",
  display: "standalone",
  background_color: "#171b24",
  theme_color: "#171b24",
  icons: ["any", "maskable"].map((purpose) => ({ src: icons.largeIcon, sizes: "512x512", type: "image/png", purpose })),
};

writeFileSync(join(site, "manifest.webmanifest"), JSON.stringify(manifest));
writeFileSync(join(site, "service-worker.js"), bundled("offline/service-worker.ts", { RELEASE: release }));
writeFileSync(join(site, "index.html"), page);
for (const name of readdirSync(site)) {
  if (NAMED_BY_CONTENT.test(name) && !written.includes(name)) rmSync(join(site, name));
}
