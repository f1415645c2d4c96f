// The playground, in headless Chromium. `host.js` says how to point it at a build.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";

import { PNG } from "pngjs";

import { native, root, site } from "./host.js";
import { open } from "./visitor.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const SMALL = "name Small; runs 60; gold squad 6 shield; blue squad 6 two-hander";
const OLD_LINK = new URL(readFileSync(join(root, "tests/frozen/link-1.txt"), "utf8")).hash;

let host;
before(async () => (host = await open()));
after(() => host.close());

function visit(name, options, act) {
  test(name, async () => {
    const visitor = await host.visitor(options);
    try {
      await act(visitor);
      assert.deepEqual(visitor.complaints, []);
    } finally {
      await visitor.leave();
    }
  });
}

function count({ data }, test) {
  let pixels = 0;
  for (let at = 0; at < data.length; at += 4) pixels += test(data[at], data[at + 1], data[at + 2], at);
  return pixels;
}

function assertABattleIsDrawn(picture) {
  assert.ok(count(picture, (r, g, b) => g > r + 10 && g > b + 25) > (picture.width * picture.height) / 4, "grass");
  assert.ok(count(picture, (r, g, b) => r > 150 && r > g + 15 && g > b + 60) > 30, "Gold");
  assert.ok(count(picture, (r, g, b) => b > r + 70 && b > g + 50) > 30, "Blue");
}

const differs = (one, other) => count(one, (r, g, b, at) => Math.abs(g - other.data[at + 1]) > 12) / (one.width * one.height);

const packed = (text) => `#link=1&model=2&battle=${deflateSync(text).toString("base64url")}&run=1`;

const goldsChance = (scenario) => `${(100 * native(scenario).estimate.outcomes.gold.p).toFixed(1)}%  (`;

test("the playground is at most 5.5 MB with gzip", () => {
  const files = readdirSync(site).filter((name) => name.startsWith("playground"));
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name))).length, 0);
  console.log(`${(bytes / 1e6).toFixed(2)} MB with gzip`);
  assert.ok(bytes <= 5.5e6);
});

visit("each game gives exactly its native result", { viewport: { width: 400, height: 400 } }, async (visitor) => {
  await visitor.arrive();
  for (const game of ["swordcraft", "fighting-fantasy", "axis-allies"]) {
    const frozen = readFileSync(join(root, `tests/frozen/${game}-1.txt`), "utf8");
    for (const scenario of game === "axis-allies" ? [frozen, readFileSync(join(root, "scenarios/fleet-action.txt"), "utf8")] : [frozen]) {
      const [{ odds }, { exact, sampled, estimate }] = [await visitor.oddsInAWorker(scenario), native(scenario)];
      assert.deepEqual([odds.exact, odds.estimate], [exact, estimate], game);
      assert.deepEqual([odds.sampled.outcomes, odds.sampled.means, odds.squads], [sampled.outcomes, sampled.means, sampled.squads ?? []], game);
    }
  }
});

visit("a commander pastes a scenario, runs the odds, compares, and shares a link", {}, async (visitor) => {
  await visitor.arrive();
  await visitor.sees("Two warbands");
  await visitor.picture("desktop-battle");
  assertABattleIsDrawn(await visitor.picture(null, { x: 200, y: 50, width: 630, height: 480 }));

  await visitor.clipboard(SMALL);
  await visitor.page.keyboard.press("Control+v");
  await visitor.sees("Small");
  await visitor.clicks("Decide");
  await visitor.clicks("Run the odds");
  await visitor.sees("60 of 60 battles fought");
  await visitor.sees(goldsChance(SMALL));
  assert.ok(visitor.page.workers().length > 0);
  await visitor.clicks("A typical loss");
  const run = (await visitor.screen()).texts.find(({ text }) => /^Run \d+$/.test(text)).text;
  await visitor.clicks("Compare");
  await visitor.clicks("Run the comparison");
  await visitor.sees("Copy the table");
  const [sheet] = await Promise.all([visitor.page.waitForEvent("download"), visitor.clicks("Save as CSV...")]);
  assert.ok(readFileSync(await sheet.path(), "utf8").startsWith("\ufefflabel,"), "Excel needs the mark");
  await visitor.picture("desktop-compare");

  await visitor.clicks("Share");
  await visitor.clicks("Copy link");
  const link = await visitor.clipboard();
  assert.ok(link.startsWith(`${host.address}#link=1`), link);
  await visitor.arrive(OLD_LINK);
  await visitor.sees("Old");
  await visitor.sees("Run 5");
  await visitor.arrive(new URL(link).hash);
  await visitor.sees("Small");
  await visitor.sees(run);
});

visit("files open and save, the keyboard copies, and edits survive a reload", {}, async (visitor) => {
  await visitor.arrive("#link=1&model=2&battle=eNpLyy_K&run=1");
  await visitor.sees("the link is damaged");
  await visitor.sees("Two warbands");
  await visitor.clicks("Axis & Allies");
  const [chooser] = await Promise.all([visitor.page.waitForEvent("filechooser"), visitor.clicks("Open a file")]);
  const text = "\ufeffname Duel\r\nattacker 1 infantry\r\ndefender 1 infantry\r\n";
  await chooser.setFiles({ name: "duel.txt", mimeType: "text/plain", buffer: Buffer.from(text, "utf16le") });
  await visitor.sees("62.5%");
  await visitor.clicks("+");
  await visitor.sees("67.7%");

  const [download] = await Promise.all([visitor.page.waitForEvent("download"), visitor.clicks("Save a file")]);
  const saved = readFileSync(await download.path(), "utf8");
  assert.ok(download.suggestedFilename() === "Duel.txt" && saved.includes("attacker 2 infantry"));
  await visitor.clicks("format 2");
  await visitor.frame.waitForSelector("#typing:focus");
  for (const key of ["Control+a", "Control+c"]) await visitor.page.keyboard.press(key);
  assert.equal(await visitor.clipboard(), saved);

  await visitor.arrive();
  await visitor.sees("67.7%");
  await visitor.clicks("Advice");
  await visitor.sees("No part of this force");
  await visitor.clicks("Fighting Fantasy");
  await visitor.sees("79.4%");
  for (const [page, answer] of [["Luck advice", "If you win the round"], ["Skill chart", "87"], ["One fight", "The hero has Skill"]]) {
    await visitor.clicks(page);
    await visitor.sees(answer);
  }
});

visit("a picture of the field becomes the ground and the card's, and outlasts a reload", {}, async (visitor) => {
  const reds = async (area) => count(await visitor.picture(null, area), (r, g, b) => r > 70 && r > 2 * g && r > 2 * b) / (area.width * area.height);
  const showsRed = async (area) => {
    for (let tries = 0; (await reds(area)) < 0.2; tries++) {
      assert.ok(tries < 20, JSON.stringify(area));
      await visitor.frames();
    }
  };
  await visitor.arrive(packed(SMALL));
  for (const control of ["Set up", "Field"]) await visitor.clicks(control);
  const [chooser] = await Promise.all([visitor.page.waitForEvent("filechooser"), visitor.clicks("Open a picture")]);
  const map = new PNG({ width: 400, height: 200 });
  map.data.fill(Buffer.from([220, 20, 20, 255]));
  await chooser.setFiles({ name: "map.png", mimeType: "image/png", buffer: PNG.sync.write(map) });
  await visitor.sees("click two spots");
  await showsRed({ x: 600, y: 250, width: 400, height: 200 });
  await visitor.picture("desktop-our-field");

  await visitor.arrive();
  for (const control of ["Decide", "Plan"]) await visitor.clicks(control);
  await showsRed({ x: 900, y: 330, width: 340, height: 150 });
  await visitor.picture("desktop-card");
});

visit("a stranger loads their warband from a workbook", {}, async (visitor) => {
  await visitor.arrive();
  await visitor.clicks("Load my warband");
  const [chooser] = await Promise.all([visitor.page.waitForEvent("filechooser"), visitor.clicks("Open a spreadsheet")]);
  await chooser.setFiles(join(root, "tests/cases/roster.xlsx"));
  await visitor.sees("on the roster, of whom");
  await visitor.picture("desktop-roster");
});

visit("a long batch can be cancelled, and the page draws meanwhile", { viewport: { width: 1100, height: 500 } }, async (visitor) => {
  await visitor.arrive();
  await visitor.clipboard("name Long; runs 1,000,000; gold squad 30 shield; blue squad 30 shield");
  await visitor.page.keyboard.press("Control+v");
  await visitor.sees("Long");
  await visitor.clicks("Decide");
  await visitor.clicks("Run the odds");
  await visitor.sees("In brackets");
  await visitor.clicks("Cancel");
  await visitor.sees("before it was cancelled");
});

visit("on a phone it is used by touch", PHONE, async (visitor) => {
  await visitor.arrive(packed(readFileSync(join(root, "scenarios/pincer.txt"))));
  await visitor.sees("Play");
  await visitor.sees("0:00 / ");
  const field = { x: 0, y: 160, width: 390, height: 480 };
  await visitor.picture("phone-battle");
  let last = await visitor.picture(null, field);
  assertABattleIsDrawn(last);
  const gestures = {
    orbit: [[[150, 400]], [[180, 400]], [[240, 400]]],
    pan: [[[150, 400], [220, 400]], [[170, 380], [240, 380]], [[230, 330], [300, 330]]],
    zoom: [[[170, 400], [220, 400]], [[140, 400], [250, 400]], [[80, 400], [310, 400]]],
  };
  for (const [name, moments] of Object.entries(gestures)) {
    await visitor.touches(...moments);
    await visitor.frames(2);
    const now = await visitor.picture(null, field);
    assert.ok(differs(last, now) > 0.02, `${name}: ${differs(last, now)}`);
    last = now;
  }

  await visitor.clicks("Set up");
  await visitor.picture("phone-set-up");
  await visitor.clicks("Wall");
  await visitor.touches([[150, 380]], [[200, 380]], [[260, 380]]);
  await visitor.picture("phone-wall");
  await visitor.clicks("Share");
  await visitor.sees("terrain wall from");
  await visitor.clipboard(SMALL);
  await visitor.clicks("Paste");
  await visitor.sees("name Small");
  await visitor.clicks("Decide");
  await visitor.clicks("Run the odds");
  await visitor.sees("60 of 60 battles fought");
  await visitor.sees(goldsChance(SMALL));
  await visitor.picture("phone-odds");

  await visitor.clicks("Swordcraft");
  await visitor.clicks("Axis & Allies");
  await visitor.sees("70.8%");
  const count = await visitor.sees("+");
  const swipe = [0, 30, 60, 90].map((up) => [[count.x - 40, count.y + 70 - up]]);
  await visitor.touches(...swipe);
  await visitor.touches(...swipe.reverse());
  await visitor.sees("70.8%");
  await visitor.clicks("+");
  await visitor.sees("83.5%");
  await visitor.picture("phone-axis");
  await visitor.clicks("Results");
  await visitor.sees("What it costs");
  await visitor.picture("phone-axis-results");
});

visit("the canvas fills a dense screen pixel for pixel", { ...PHONE, deviceScaleFactor: 3 }, async (visitor) => {
  await visitor.arrive(packed("attacker 1 tank; defender 1 infantry"));
  assert.ok((await visitor.sees("Share")).x > 300, "it is laid out for the whole width");
  assert.deepEqual(await visitor.frame.evaluate(() => [field.width, field.height]), [3 * 390, 3 * 844]);
});

visit("on a wide screen it opens by itself, and it and the page take up each other's work", {}, async (visitor) => {
  const { page } = visitor;
  await page.goto(`${host.address}?screen-text${packed(SMALL)}`);
  await visitor.entered();
  await visitor.sees("0:00 / ");
  await visitor.sees("Small");
  await visitor.clicks("Axis & Allies");
  await visitor.clicks("+");
  await visitor.sees("83.5%");
  await page.getByRole("button", { name: "Back to the page" }).click();
  await page.getByText("83.5%").first().waitFor();
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByText("70.8%").first().waitFor();
  await visitor.enter();
  await visitor.sees("70.8%");

  // Once it has been opened, it opens with no connection.
  const kept = readdirSync(site).filter((name) => name.startsWith("playground"));
  await visitor.until(async (kept) => (await Promise.all(kept.map((name) => caches.match(name)))).every(Boolean), kept);
  host.server.isDown = true;
  try {
    await visitor.arrive();
    await visitor.sees("70.8%");
  } finally {
    host.server.isDown = false;
  }
});

visit("on a phone, text is typed in a real field, and a notice stays under the top bar", PHONE, async (visitor) => {
  const { page } = visitor;
  // With no storage, the two still hand their work over.
  await page.addInitScript(() => (Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }));
  await visitor.arrive(packed("attacker 1 tank; defender 1 infantry"));
  await visitor.sees("50.0%");
  await visitor.clicks("0");
  assert.equal(await (await visitor.frame.waitForSelector("#typing:focus")).inputValue(), "0");
  await page.keyboard.type("12");
  await page.keyboard.press("Enter");
  await visitor.sees("100.0%");

  await visitor.clicks("Share");
  await visitor.clicks("Name this battle");
  await visitor.frame.waitForSelector("#typing:focus");
  const session = await page.context().newCDPSession(page);
  await page.keyboard.type("Zo");
  // A dead key, and then an input method.
  for (const [composing, text] of [["¨", "ë"], ["にほん", "日本"]]) {
    await session.send("Input.imeSetComposition", { text: composing, selectionStart: 1, selectionEnd: 1 });
    await visitor.frames();
    await session.send("Input.insertText", { text });
  }
  await visitor.picture("phone-typing");
  await page.keyboard.press("Enter");
  await visitor.sees("name Zoë日本");

  // Safari refuses what comes a frame after the tap.
  await visitor.frame.evaluate(() => {
    const write = navigator.clipboard.writeText.bind(navigator.clipboard);
    navigator.clipboard.writeText = (text) => (window.event?.type === "click" ? write(text) : Promise.reject(new Error("not in a tap")));
  });
  await visitor.clicks("Copy link");
  await visitor.frame.getByRole("button", { name: "Copy it" }).tap();
  await visitor.until(async () => (await navigator.clipboard.readText()).includes("#link=1"));

  await visitor.page.goBack();
  await page.getByRole("heading", { name: "Zoë日本" }).waitFor();
  await page.getByRole("button", { name: "Swordcraft" }).tap();
  await visitor.enter();
  await visitor.clicks("Decide");
  await page.evaluate(() => (location.hash = "#link=1&model=2&battle=eNpLyy_K&run=1"));
  const [notice, bar] = [await visitor.sees("the link is damaged"), await visitor.sees("Edits cannot be kept")];
  assert.ok(notice.y > bar.y + 20, `${notice.y} is under ${bar.y}`);
  await visitor.picture("phone-notice");
});

visit("every box takes what is typed key by key as one edit, and Esc gives it up", { viewport: { width: 1280, height: 1300 }, deviceScaleFactor: 0.4 }, async (visitor) => {
  const types = async (box, text, last = "Enter") => {
    await visitor.clicks(box);
    await visitor.frame.waitForSelector("#typing:focus");
    await visitor.page.keyboard.press("Control+a");
    for (const key of text) {
      await visitor.page.keyboard.type(key);
      await visitor.frames(1);
    }
    await visitor.page.keyboard.press(last);
    await visitor.frames();
  };
  const scenario = async () => (await visitor.sees("format 2")).text;
  /** It makes the lines, and one Undo takes all of it back. */
  const edits = async (box, typed, lines) => {
    const before = await scenario();
    await types(box, typed);
    assert.match(await scenario(), lines);
    // The app looks at Ctrl once a frame, so hold it as a finger would.
    await visitor.page.keyboard.down("Control");
    await visitor.page.keyboard.press("z");
    await visitor.frames();
    await visitor.page.keyboard.up("Control");
    await visitor.frames(1);
    assert.equal(await scenario(), before, box);
  };

  await visitor.arrive(packed(`runs 1; time limit 1 s; mode hold the point; gold warband Foxes; gold size 5 to 7
    gold squad 4 pike, named Front; gold fighter Elm, pike, in Front; blue squad 2 shield`));
  for (const control of ["Set up", "Share", "Warbands, lives and spawn"]) await visitor.clicks(control);
  await edits("Add a warband, by name", "Ravens", /warband Foxes\ngold warband Ravens\n(?!gold warband)/);
  await visitor.clicks("Warbands, lives and spawn");
  await edits("Add names, with commas between", "Ash, Bo", /Elm.*\ngold fighter Ash,.*\ngold fighter Bo,.*\n(?!gold fighter)/);
  await edits("5 to 7", "10 to 14", /gold size 10 to 14/);
  await edits("Name this battle", "Friday", /name Friday/);
  await edits("Plan, such as", "wait 15", /gold order Front, wait 15/);
  for (const control of ["Field", "Mode, respawn and time"]) await visitor.clicks(control);
  await edits("Add a point, by name", "Mill", /named Mill\n(?!point)/);
  await edits("60 m", "120", /arena 120 by 40/);
  await visitor.clicks("Gold (");
  const before = await scenario();
  await visitor.clicks("Warbands, lives and spawn");
  await types("Add a warband, by name", "Owls", "Escape");
  assert.equal(await scenario(), before);
  await visitor.clicks("Roster...");
  await edits("Elm", "Oak", /gold fighter Oak, pike, in Front/);

  await visitor.clipboard("hero 9/18/9; enemy 7/6");
  await visitor.page.keyboard.press("Control+v");
  await visitor.clicks("Name and twists");
  await edits("Name", "Ogre", /named Ogre\n/);
  await visitor.clicks("Adventure sheet");
  await visitor.clicks("Begin the adventure");
  await types("What comes next?", "lose 12 stamina");
  await visitor.sees("Stamina 18 to 6");
});
