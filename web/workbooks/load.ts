// Loads the module that reads .xlsx, .xls and .ods files. `src/text/spreadsheet/browser.rs` is the other half.

import init, { packedSheets } from "../generated/workbooks.js";
import { compile, unpacked } from "../module.ts";

/** `bundle.js` fills it in. */
declare const WORKBOOK_READER: string;

/** Does nothing if it is loaded already. After a failure it may be tried again. */
export async function loadTheWorkbookReader() {
  if ("skirmishWorkbooks" in globalThis) return;
  try {
    await init({ module_or_path: await compile(unpacked(await fetch(WORKBOOK_READER))) });
  } catch (cause) {
    const cure = "check the connection and try again, or save the sheet as .csv";
    throw new Error(`the part of Skirmish that reads workbooks could not be fetched; ${cure}.`, { cause });
  }
  Object.assign(globalThis, { skirmishWorkbooks: { packedSheets } });
}
