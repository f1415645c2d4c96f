// Declares each of the light page's tests once for each browser.
//
//   BROWSERS   those to use, by name [Chromium Firefox]

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { serve } from "./host.js";
import { Reader, launch } from "./reader.js";

/** @typedef {Awaited<ReturnType<typeof serve>>} Host */
/** @typedef {{ width?: number, deviceScaleFactor?: number, isDark?: boolean }} Screen a phone's, unless it is wider */
/** @typedef {(title: string, screen: Screen, act: (reader: Reader, host: Host) => Promise<void>) => void} Visit */

/**
 * Each visit has a host and a profile of its own, and must end with no complaint.
 * @param {(visit: Visit, browser: "Chromium" | "Firefox") => void} declare
 */
export function inEachBrowser(declare) {
  for (const name of /** @type {const} */ (["Chromium", "Firefox"])) {
    if (process.env.BROWSERS?.includes(name) === false) continue;
    describe(name, () => {
      /** @type {import("puppeteer-core").Browser} */
      let usual;
      before(async () => (usual = await launch(name)));
      after(() => usual.close());
      declare((title, { width = 360, deviceScaleFactor = 1, isDark = false }, act) => {
        test(title, async () => {
          const [host, browser] = [await serve(), isDark ? await launch(name, { isDark }) : usual];
          const context = await browser.createBrowserContext();
          try {
            const [page, hasTouch] = [await context.newPage(), name === "Chromium" && width < 500];
            await page.setViewport({ width, height: 740, deviceScaleFactor, hasTouch, isMobile: hasTouch });
            if (name === "Chromium") {
              for (const name of ["clipboard-read", "clipboard-write"]) {
                await context.setPermission(new URL(host.address).origin, { permission: { name }, state: "granted" });
              }
              await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: isDark ? "dark" : "light" }]);
            }
            const reader = new Reader(page, host.address, name);
            await act(reader, host);
            assert.deepEqual(reader.complaints, []);
          } finally {
            await (isDark ? browser : context).close();
            host.close();
          }
        });
      }, name);
    });
  }
}
