// Uses the light page as a person would, by its words, in either browser.
//
//   CHROMIUM, FIREFOX   the browsers [chromium and firefox-esr, or firefox, on PATH]
//   SCREENSHOTS         a folder to keep pictures in [none are kept]

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { deflateSync } from "node:zlib";

import axe from "axe-core";
import puppeteer from "puppeteer-core";

import { native, onPath, root } from "./host.js";

/** A busy machine is slow. */
const PATIENCE = Number(process.env.PATIENCE ?? 300_000);

/** @typedef {import("puppeteer-core").Page} Page */

const MODEL = native("hero 9/9/9; enemy 1/1; runs 1").model;

/** @param {string} text a scenario */
export const linkTo = (text) => `#link=1&model=${MODEL}&battle=${deflateSync(text).toString("base64url")}&run=1`;

/**
 * @param {"Chromium" | "Firefox"} name
 * @param {{ isDark?: boolean }} [taste] which Firefox takes only as it starts
 */
export function launch(name, { isDark = false } = {}) {
  const patient = { timeout: PATIENCE, protocolTimeout: 2 * PATIENCE };
  if (name === "Firefox") {
    const executablePath = process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox");
    const extraPrefsFirefox = {
      "dom.events.testing.asyncClipboard": true,
      "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1,
    };
    return puppeteer.launch({ ...patient, browser: "firefox", executablePath, extraPrefsFirefox });
  }
  const args = [
    "--disable-quic",
    "--disable-gpu",
    "--disable-component-update",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  return puppeteer.launch({ ...patient, executablePath: process.env.CHROMIUM ?? onPath("chromium"), args });
}

export class Reader {
  /** Console errors, uncaught exceptions, and requests to anywhere but the site. */
  complaints = /** @type {string[]} */ ([]);

  /**
   * @param {Page} page
   * @param {string} address
   * @param {string} [browser] for its pictures' names
   */
  constructor(page, address, browser = "Chromium") {
    this.page = page;
    this.address = address;
    this.browser = browser;
    page.setDefaultTimeout(PATIENCE);
    page.on("console", (message) => {
      if (message.type() === "error") this.complaints.push(message.text());
    });
    page.on("pageerror", (error) => this.complaints.push(String(error)));
    page.on("request", (request) => {
      if (!request.url().startsWith(address) && !/^(data|blob|about|file):/.test(request.url()))
        this.complaints.push(request.url());
    });
  }

  async arrive(fragment = "") {
    await this.page.goto("about:blank");
    await this.page.goto(this.address + fragment);
    await this.page.waitForSelector("header h1");
  }

  /** @param {string} [selector] */
  words(selector = "body") {
    return this.page.$eval(selector, (part) => /** @type {HTMLElement} */ (part).innerText.replace(/\s+/g, " "));
  }

  /**
   * @param {string} words
   * @param {string} [selector] where they must be
   */
  async sees(words, selector = "body") {
    const isThere = (/** @type {string} */ words, /** @type {string} */ selector) =>
      /** @type {HTMLElement | null} */ (document.querySelector(selector))?.innerText
        .replace(/\s+/g, " ")
        .includes(words);
    await this.page.waitForFunction(isThere, { polling: 50 }, words, selector).catch(async () => {
      assert.fail(`never saw "${words}" in: ${await this.words()}\n${this.complaints.join("\n")}`);
    });
  }

  /** @param {string} words */
  answers(words) {
    return this.sees(words, ".answer");
  }

  /**
   * The first control in sight that has this name and can be used.
   * @param {string} name
   */
  async control(name) {
    const find = (/** @type {string} */ name) =>
      [
        .../** @type {NodeListOf<HTMLInputElement>} */ (
          document.querySelectorAll("button, input, select, textarea, summary")
        ),
      ].find((control) => {
        const names = [
          control.getAttribute("aria-label"),
          ...[...(control.closest("label") ?? control).childNodes].map((part) => part.textContent),
        ];
        return names.includes(name) && control.checkVisibility() && control.getAttribute("aria-disabled") !== "true";
      });
    const found = await this.page.waitForFunction(find, { polling: 50 }, name).catch(async () => {
      assert.fail(`there is no "${name}" in: ${await this.words()}\n${this.complaints.join("\n")}`);
    });
    const control = /** @type {import("puppeteer-core").ElementHandle<HTMLInputElement>} */ (found);
    await control.evaluate((control) => {
      control.scrollIntoView({ block: "nearest" });
    });
    return control;
  }

  /** @param {string[]} names each in turn */
  async taps(...names) {
    for (const name of names) {
      const control = await this.#unhurried(name);
      await (this.page.viewport()?.hasTouch ? control.tap() : control.click());
    }
  }

  /**
   * Both land on the spot where it is now.
   * @param {string} name
   */
  async doubleTaps(name) {
    const { x, y } = await (await this.#unhurried(name)).clickablePoint();
    if (!this.page.viewport()?.hasTouch) return this.page.mouse.click(x, y, { count: 2 });
    for (let tap = 0; tap < 2; tap++) await this.page.touchscreen.tap(x, y);
  }

  /**
   * A control that is clear of the bars, once a tap on it could be no part of a double one.
   * @param {string} name
   */
  async #unhurried(name) {
    await setTimeout(400);
    const control = await this.control(name);
    await control.evaluate((control) => {
      const { left, top, width, height } = control.getBoundingClientRect();
      const isClear = control.contains(document.elementFromPoint(left + width / 2, top + height / 2));
      if (!isClear) control.scrollIntoView({ block: "center" });
    });
    return control;
  }

  /** @param {string} name of a file, from `tests/cases` */
  async opensFile(name) {
    const chooser = (await this.page.$("input[type=file]")) ?? assert.fail();
    await chooser.uploadFile(join(root, "tests/cases", name));
  }

  /**
   * Replaces what a box holds.
   * @param {string} name
   * @param {string} text
   */
  async types(name, text) {
    const box = await this.control(name);
    await box.evaluate((box) => {
      box.focus();
      box.select();
    });
    await this.page.keyboard.type(text);
  }

  /**
   * @param {string} name a menu's
   * @param {string} option
   */
  async picks(name, option) {
    const menu = await this.control(name);
    await menu.select(
      await menu.$$eval("option", (all, option) => all.find(({ text }) => text === option)?.value ?? "", option),
    );
  }

  /** @param {string} name */
  async valueOf(name) {
    return (await this.control(name)).evaluate(({ value }) => value);
  }

  /** @param {string} [text] to put there */
  clipboard(text) {
    return this.page.evaluate(async (text) => {
      if (text) await navigator.clipboard.writeText(text);
      return navigator.clipboard.readText();
    }, text);
  }

  /**
   * The page as it is now has no serious finding from axe-core, no sideways scrolling, and bears large text.
   * @param {string} name for its picture
   */
  async isSound(name) {
    if (!(await this.page.evaluate(() => "axe" in globalThis))) await this.page.addScriptTag({ content: axe.source });
    const found = await this.page.evaluate(async () => {
      const { violations } = await /** @type {{ axe: typeof axe }} */ (/** @type {unknown} */ (globalThis)).axe.run({
        resultTypes: ["violations"],
      });
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      const { scrollWidth, clientWidth } = document.documentElement;
      return {
        serious: serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""} ${nodes[0]?.failureSummary ?? ""}`),
        sideways: scrollWidth - clientWidth,
      };
    });
    await this.picture(name);
    assert.deepEqual(found, { serious: [], sideways: 0 }, `${name}: ${JSON.stringify(found)}`);
    if ((this.page.viewport()?.width ?? 0) < 500) await this.#bearsLargeText(name);
  }

  /**
   * With the text at twice its size, no word is broken over two lines or runs off the screen.
   * @param {string} name
   */
  async #bearsLargeText(name) {
    // Only Chromium lets a test change the reader's own setting.
    if (this.browser !== "Chromium") return;
    const session = await this.page.createCDPSession();
    const setSize = (/** @type {number} */ standard) => session.send("Page.setFontSizes", { fontSizes: { standard } });
    const scrolled = await this.page.evaluate(() => scrollY);
    await setSize(32);
    const spoilt = await this.page.evaluate(() => {
      const [texts, range, words] = [
        document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT),
        document.createRange(),
        /** @type {string[]} */ ([]),
      ];
      for (let text = texts.nextNode(); text; text = texts.nextNode()) {
        if (!text.parentElement?.checkVisibility() || text.parentElement.closest(".spoken, svg, textarea")) continue;
        for (const word of (text.textContent ?? "").matchAll(/\p{L}{2,14}/gu)) {
          range.setStart(text, word.index);
          range.setEnd(text, word.index + word[0].length);
          if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) words.push(word[0]);
        }
      }
      const { scrollWidth, clientWidth } = document.documentElement;
      return { broken: [...new Set(words)], sideways: scrollWidth - clientWidth };
    });
    await setSize(16);
    await this.page.evaluate((top) => {
      scrollTo({ top });
    }, scrolled);
    assert.deepEqual(spoilt, { broken: [], sideways: 0 }, `${name}, large: ${JSON.stringify(spoilt)}`);
  }

  /** @param {string} name */
  async picture(name) {
    if (!process.env.SCREENSHOTS) return;
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    writeFileSync(join(process.env.SCREENSHOTS, `${this.browser}-${name}.png`), await this.page.screenshot());
  }
}
