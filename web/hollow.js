// Puts a hollow copy of the core before the core itself, so that a link is answered before the rest has arrived.
// `web/build` runs it, and `light/first-answer.ts` uses the copy.
//
//   node web/hollow.js MODULE.wasm
//
// The copy has only the functions that a first answer can reach. They keep their numbers and so their bytes, and xz
// then needs next to nothing to give them a second time.

import { readFileSync, writeFileSync } from "node:fs";

import binaryen from "binaryen";

const NEEDED_EXPORTS = /^(firstAnswer$|__)/;
/** A call through a pointer could be to any function, but a first answer needs no form and no saved state. */
const NEVER_POINTED_AT = /skirmish::(web|session)::(?!.*first_answer)/;

const { Features } = binaryen;
/** Those that Rust's wasm target has. With any more, Binaryen would write what a browser may not read. */
const FEATURES =
  Features.BulkMemory |
  Features.BulkMemoryOpt |
  Features.CallIndirectOverlong |
  Features.Multivalue |
  Features.MutableGlobals |
  Features.NontrappingFPToInt |
  Features.ReferenceTypes |
  Features.SIMD128 |
  Features.SignExt;

const [path = ""] = process.argv.slice(2);

function read() {
  const module = binaryen.readBinary(readFileSync(path));
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- they are flags, which add up
  module.setFeatures(FEATURES);
  return module;
}

/** @param {binaryen.Module} module */
const functionsOf = (module) =>
  Array.from({ length: module.getNumFunctions() }, (_, at) => binaryen.getFunctionInfo(module.getFunctionByIndex(at)));

/** Binaryen's declarations leave it out. */
const { setBody } = /** @type {{ Function: { setBody: (of: number, body: number) => void } }} */ (
  /** @type {unknown} */ (binaryen)
).Function;

/** @param {binaryen.Module} module which is spoilt */
function neededIn(module) {
  const exports = Array.from({ length: module.getNumExports() }, (_, at) => module.getExportByIndex(at));
  for (const { name } of exports.map(binaryen.getExportInfo)) {
    if (!NEEDED_EXPORTS.test(name)) module.removeExport(name);
  }
  const { name, table, data, offset } = binaryen.getElementSegmentInfo(module.getElementSegmentByIndex(0));
  // Small functions that are alike have been merged under any one of their names, so those that call nothing stay.
  const isNeeded = (/** @type {string} */ pointee) =>
    !NEVER_POINTED_AT.test(pointee) ||
    !binaryen.emitText(binaryen.getFunctionInfo(module.getFunction(pointee)).body).includes("(call");
  module.removeElementSegment(name);
  module.addActiveElementSegment(table, name, data.filter(isNeeded), offset);
  module.runPasses(["remove-unused-module-elements"]);
  return new Set(functionsOf(module).map(({ name }) => name));
}

const [module, needed] = [read(), neededIn(read())];
const whole = module.emitBinary();
for (const { name, body } of functionsOf(module)) {
  if (body && !needed.has(name)) setBody(module.getFunction(name), module.unreachable());
}
const hollow = module.emitBinary();
writeFileSync(path, Buffer.concat([hollow, whole]));
writeFileSync(`${path}.hollow-bytes`, String(hollow.length));
