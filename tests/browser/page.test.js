// What the light page does for every game: links, saved state, sharing, the keyboard, touch, and going wrong.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { printed, read, root, site } from "./host.js";
import { linkTo } from "./reader.js";
import { inEachBrowser } from "./visits.js";

/** @typedef {import("./reader.js").Reader} Reader */

const DUEL = "name Duel; attacker 1 infantry; defender 1 infantry";
const frozen = (/** @type {string} */ start) =>
  readdirSync(join(root, "tests/frozen")).filter((name) => name.startsWith(start));

/**
 * From a page that is open already.
 * @param {Reader} reader
 * @param {string} state
 */
async function arriveWith(reader, state) {
  await reader.page.evaluate((state) => {
    localStorage.clear();
    localStorage.setItem("skirmish-state", state);
  }, state);
  await reader.arrive();
}

/** @param {Reader} reader */
const isKept = (reader) =>
  reader.page.waitForFunction(() => navigator.serviceWorker.controller !== null, { polling: 100 });

inEachBrowser((visit, browser) => {
  visit("every released link and saved state opens, and damage is set aside", {}, async (reader) => {
    const shown = async () => (await reader.taps("Share"), reader.valueOf("Scenario text"));
    for (const name of frozen("link-")) {
      const link = read(`tests/frozen/${name}`).trim();
      await reader.arrive(link.slice(link.indexOf("#")));
      assert.equal(await shown(), printed(link, "check"), name);
    }
    for (const name of frozen("state-")) {
      const state = read(`tests/frozen/${name}`);
      await arriveWith(reader, state);
      const [title, names] = [
        await reader.words("header h1"),
        await reader.page.evaluate(() => Object.keys(localStorage)),
      ];
      assert.deepEqual(names, ["skirmish-state"], `nothing of ${name} is set aside`);
      assert.ok(
        state
          .toLowerCase()
          .replace(/[ -]|& /g, "")
          .includes(title.toLowerCase().replace(/[ -]|& /g, "")),
        `${title} is in ${name}`,
      );
    }
    await arriveWith(reader, "(format: 1, gam");
    await reader.sees("skirmish-state-set-aside-1");
    await reader.arrive("#link=1&model=2&battle=eNpLyy_K&run=1");
    await reader.sees("the link is damaged");
    const kept = await reader.page.evaluate(() => [
      Object.keys(localStorage).sort(),
      localStorage.getItem("skirmish-state-set-aside-1"),
    ]);
    assert.deepEqual(kept, [["skirmish-state", "skirmish-state-set-aside-1"], "(format: 1, gam"]);
  });

  visit("copy, paste, share and open are each called inside the tap", {}, async (reader) => {
    await reader.page.evaluateOnNewDocument(() => {
      const note = (/** @type {string} */ what) => {
        // eslint-disable-next-line @typescript-eslint/no-deprecated -- only this tells whether an event is being handled
        document.body.dataset.calls = `${document.body.dataset.calls ?? ""}${what} in a ${window.event?.type ?? "later task"}. `;
      };
      if (!("clipboard" in navigator)) return;
      const { clipboard } = navigator;
      const [write, readText] = [clipboard.writeText.bind(clipboard), clipboard.readText.bind(clipboard)];
      Object.assign(clipboard, {
        writeText: (/** @type {string} */ text) => (note("copy"), write(text)),
        readText: () => (note("paste"), readText()),
      });
      Object.assign(navigator, {
        share: (/** @type {ShareData} */ { url }) => (
          note(`share ${new URL(url ?? "").hash.slice(0, 7)}`),
          Promise.resolve()
        ),
      });
      HTMLInputElement.prototype.click = () => {
        note("open");
      };
    });
    await reader.arrive(linkTo(DUEL));
    await reader.taps("Share", "Copy link");
    await reader.sees("Copied a link");
    await reader.isSound("share");
    await reader.taps("OK", "Send the link", "Open a file", "Swordcraft", "Share", "Paste");
    await reader.sees("Duel", "header h1");
    const calls = await reader.page.evaluate(() => document.body.dataset.calls);
    assert.equal(calls, "copy in a click. share #link=1 in a click. open in a click. paste in a click. ");
  });

  visit("any text can be typed and mended, a roster opened, and a long link is warned of", {}, async (reader) => {
    await reader.arrive(linkTo(DUEL));
    await reader.taps("Share");
    await reader.types("Scenario text", "attacker 2 infantry\ndefender 1 infantry\ndefender 3 <img src=x>");
    await reader.taps("Load from text");
    await reader.sees('line 3: "<img src=x>" is not a unit', ".body");
    assert.equal(await reader.page.$("img"), null);
    await reader.isSound("mending");
    await reader.arrive();
    await reader.taps("Share");
    assert.match(await reader.valueOf("Scenario text"), /<img src=x>$/, "typing outlasts a reload");
    await reader.types("Scenario text", "attacker 2 infantry\ndefender 1 infantry\nmaybe 2 tanks come later");
    await reader.taps("Load from text");
    await reader.answers("Line 3 of the text could not be read");
    await reader.taps("Go on without it");
    await reader.answers("67.7%");

    await reader.opensFile("uncalculated.xlsx");
    await reader.sees('row 3, column "C"');
    await reader.opensFile("../../assets/swordcraft/example-roster.csv");
    await reader.sees("on the roster, of whom");
    assert.doesNotMatch(await reader.words(), /with no name/, "the sheet takes the place of the preset's army");

    const names = Array.from(
      { length: 200 },
      (_, place) => `X${createHash("sha256").update(String(place)).digest("hex").slice(0, 14)}`,
    );
    await reader.arrive(
      linkTo(
        `runs 1; time limit 1 s; blue squad 1 sword\n${names.map((name) => `gold fighter ${name}, sword`).join("\n")}`,
      ),
    );
    await reader.taps("Share", "Copy link");
    await reader.sees("Copied a link to this battle. The link has");
    assert.ok((await reader.clipboard()).length > 2000);
  });

  visit(
    "it is used by the keyboard alone, in the dark, on a wide screen",
    { width: 1280, isDark: true },
    async (reader) => {
      const { keyboard } = reader.page;
      const tabTo = async (/** @type {string} */ name) => {
        for (let stops = 0; stops < 80; stops++) {
          await keyboard.press("Tab");
          if (
            await reader.page.evaluate(
              (name) => [document.activeElement?.ariaLabel, document.activeElement?.textContent].includes(name),
              name,
            )
          )
            return;
        }
        assert.fail(`Tab never came to ${name}`);
      };
      await reader.arrive(linkTo(DUEL));
      await tabTo("Attacker: Infantry");
      await keyboard.press("ArrowUp");
      await reader.answers("67.7%");
      await tabTo("At the table");
      await keyboard.press("Enter");
      await tabTo("2 infantry");
      await keyboard.press(" ");
      await reader.answers("Attacker wins 25.0%");
      assert.equal(
        await reader.page.evaluate(() => document.activeElement?.textContent),
        "1 infantry",
        "the focus stays",
      );
      assert.equal(
        await reader.page.$eval("html", (page) => getComputedStyle(page).backgroundColor),
        "rgb(14, 17, 23)",
      );
      await reader.isSound("wide-table");
      await reader.taps("Fighting Fantasy", "Advice");
      await reader.sees("If you win the round");
      await reader.isSound("wide-advice");
    },
  );

  // A site that was built with --light has no playground to refuse.
  if (readdirSync(site).some((name) => name.startsWith("playground"))) {
    visit("without WebGL2 the page says so, and still works", { width: 1280 }, async (reader, host) => {
      await reader.page.evaluateOnNewDocument(() => {
        // eslint-disable-next-line @typescript-eslint/unbound-method -- it is given its canvas below
        const { getContext } = HTMLCanvasElement.prototype;
        Object.assign(HTMLCanvasElement.prototype, {
          /** @this {HTMLCanvasElement} */
          getContext(/** @type {string} */ kind) {
            return kind === "2d" ? getContext.call(this, kind) : null;
          },
        });
      });
      await reader.arrive(linkTo("runs 20; gold squad 6 shield; blue squad 6 pike"));
      await reader.sees("needs WebGL2");
      await reader.answers("20 battles.");
      await reader.isSound("wide-battle");
      assert.ok(!host.asked.some((name) => /^playground.*wasm/.test(name)));
    });
  }

  visit("it goes on when the connection drops, and opens again without one", {}, async (reader, host) => {
    await reader.arrive(linkTo(DUEL));
    await reader.answers("62.5%");
    await isKept(reader);
    assert.ok(!host.asked.some((name) => name.startsWith("playground")), "a phone is not sent the playground");
    host.isDown = true;
    // So long a sum has its worker ended when it is cancelled, and another must be started.
    await reader.page.evaluate(() => {
      // eslint-disable-next-line @typescript-eslint/unbound-method -- it is given its worker below
      const { terminate } = Worker.prototype;
      Worker.prototype.terminate = function () {
        document.body.dataset.ended = "yes";
        terminate.call(this);
      };
    });
    await reader.taps("Orders");
    await reader.types(
      "Anything else, in words",
      "attacker 300 infantry, 200 tanks; defender 500 infantry; attacker retreats when it pays\n",
    );
    await reader.taps("Undo");
    await reader.page.waitForSelector("[data-ended]");
    await reader.taps("Forces", "Attacker: Infantry, one more");
    await reader.answers("67.7%");
    await reader.arrive();
    await reader.answers("67.7%");
    await reader.arrive(linkTo("hero 9/18/9; enemy 10/10"));
    await reader.answers("57.9%");
    await reader.opensFile("as-shown.xlsx");
    await reader.sees("4 on the roster");
  });

  visit("the workbook reader is fetched only for a workbook, and again after a failure", {}, async (reader, host) => {
    const fetches = () => host.asked.filter((name) => name.startsWith("workbooks-")).length;
    // A service worker would fetch it by itself, once the page is up.
    await reader.page.evaluateOnNewDocument(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
    await reader.arrive(linkTo("runs 1; gold squad 1 sword; blue squad 5 sword"));
    await reader.opensFile("sign-up-form.csv");
    await reader.sees("on the roster");
    assert.equal(fetches(), 0);
    host.isDown = true;
    await reader.opensFile("as-shown.ods");
    await reader.sees("the part of Skirmish that reads workbooks could not be fetched");
    // A browser has its own words for that.
    reader.complaints.length = 0;
    host.isDown = false;
    await reader.opensFile("uncalculated.xlsx");
    await reader.sees('row 3, column "C"');
    assert.equal(fetches(), 1);
  });

  visit("a new release takes the place of a kept one", {}, async (reader, host) => {
    await reader.arrive(linkTo(DUEL));
    await isKept(reader);
    const old = readdirSync(site).find((name) => name.startsWith("page-")) ?? assert.fail();
    const isOldKept = async (/** @type {string} */ old) => (await caches.match(old)) !== undefined;
    assert.ok(await reader.page.evaluate(isOldKept, old));
    const reply = host.reply;
    host.reply = (name, body) =>
      reply(name, name === "service-worker.js" ? Buffer.from(String(body).replace(old, "index.html")) : body);
    await reader.page.evaluate(async () => {
      await (await navigator.serviceWorker.ready).update();
    });
    await reader.page.waitForFunction(async (old) => (await caches.match(old)) === undefined, { polling: 100 }, old);
    host.isDown = true;
    await reader.arrive();
    await reader.answers("62.5%");
  });

  visit(
    "it says what is wrong from disk, with a module cut short, and with storage refused",
    {},
    async (reader, host) => {
      await reader.page.goto(pathToFileURL(join(site, "index.html")).href);
      await reader.sees("from a file on disk");
      const reply = host.reply;
      host.reply = (name, body) => ({ body: name.includes(".wasm") ? body.subarray(0, 1000) : body });
      await reader.page.goto(host.address);
      await reader.sees("could not be loaded");
      host.reply = reply;
      // A browser has its own words for the first two.
      reader.complaints.length = 0;
      await reader.page.evaluateOnNewDocument(() => {
        Object.defineProperty(globalThis, "localStorage", {
          get() {
            throw new DOMException("refused", "SecurityError");
          },
        });
      });
      await reader.arrive(linkTo(DUEL));
      await reader.sees("Edits cannot be kept");
      await reader.taps("Attacker: Infantry, one more");
      await reader.answers("67.7%");
    },
  );

  visit("the field fills a dense screen pixel for pixel", { deviceScaleFactor: 3 }, async (reader) => {
    await reader.arrive(linkTo("runs 1; gold squad 6 shield; blue squad 6 pike"));
    const isSharp = () => {
      const canvas = document.querySelector("canvas");
      if (!canvas || canvas.width !== 3 * canvas.clientWidth) return false;
      const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      // Six of Gold, each at least eight of the page's pixels across.
      return (
        pixels.filter((red, at) => at % 4 === 0 && red > 240 && (pixels[at + 2] ?? 0) < 90).length >
        6 * Math.PI * (4 * 3) ** 2 * 0.8
      );
    };
    await reader.page.waitForFunction(isSharp, { polling: 200 });
  });

  // Firefox has no way to be a phone.
  if (browser === "Firefox") return;

  visit("a finger on a control or a chart scrolls the page, and changes nothing", {}, async (reader) => {
    const swipesOver = async (/** @type {string} */ selector) => {
      const { x, y, before } = await reader.page.$eval(selector, (part) => {
        part.scrollIntoView({ block: "center" });
        const { left, width, top, height } = part.getBoundingClientRect();
        return { x: left + width / 2, y: top + height / 2, before: scrollY };
      });
      const finger = await reader.page.touchscreen.touchStart(x, y);
      for (const up of [20, 45, 70, 90]) await finger.move(x, y - up);
      await reader.page.waitForFunction((before) => scrollY > before + 30, {}, before);
      await finger.end();
    };
    await reader.arrive(linkTo(read("scenarios/eastern-front.txt")));
    for (const selector of [".stepper button:last-child", ".stepper input", ".radios label:nth-child(2)"])
      await swipesOver(selector);
    await reader.answers("70.8%");
    await reader.arrive();
    await reader.taps("Odds");
    await reader.sees("What it costs");
    await swipesOver(".histogram");
    await reader.arrive(linkTo("runs 1; gold squad 6 shield; blue squad 6 pike"));
    for (const selector of [".stage canvas", ".transport input"]) await swipesOver(selector);
    await reader.sees("0:00", ".score");
  });

  visit("it can be installed", {}, async (reader) => {
    await reader.arrive(linkTo(DUEL));
    const session = await reader.page.createCDPSession();
    assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito"),
      [],
    );
  });
});
