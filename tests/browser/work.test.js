// No work is lost on the light page, and no edit changes what it does not name: in two tabs, under a double tap, or on
// the way from a sign-up form to a card.

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

import { native, printed, root } from "./host.js";
import { Reader, linkTo } from "./reader.js";
import { inEachBrowser } from "./visits.js";

const DUEL = "name Duel; attacker 1 infantry; defender 1 infantry";

/** @param {Reader} reader */
const scenarioText = async (reader) => (await reader.taps("Share"), reader.valueOf("Scenario text"));

inEachBrowser((visit, browser) => {
  visit("a sign-up form's export becomes the command line's card", {}, async (reader) => {
    const friday = "runs 40; blue squad 5 sword and shield";
    await reader.arrive(linkTo(`${friday}; gold squad 1 sword`));
    await reader.opensFile("sign-up-form.csv");
    await reader.sees("latest");
    await reader.taps("Keep only the roster");
    await reader.answers("40 battles.");
    await reader.isSound("sign-up-form");
    await reader.taps("Plan", "Copy as a message");
    await reader.sees("Copied the plan");
    const card = printed(friday, "card", "--roster", join(root, "tests/cases/sign-up-form.csv"));
    assert.equal((await reader.clipboard()).split("\nFind your place: ")[0], card.trimEnd());
  });

  visit("the plan's link opens the card, where a name gives a place, and the card moves", {}, async (reader) => {
    const people = ["Ash", "Elm", "Oak"].map((name) => `gold fighter ${name}, shield`).join("; ");
    const message = printed(`runs 10; time limit 30 s; ${people}; blue squad 3 sword`, "card", "--link", "https://example.org/");
    await reader.arrive(message.slice(message.indexOf("#link=")).trim());
    await reader.answers("10 battles.");
    await reader.page.locator(".picture [title=Elm]").click();
    await reader.sees("Ash on your left; Oak on your right");
    await reader.picks("Find your place", "Oak");
    await reader.sees("on the right end");
    await reader.isSound("swordcraft-card");
    await reader.page.evaluate(() => {
      URL.createObjectURL = (blob) => {
        if (blob instanceof Blob) void createImageBitmap(blob).then(({ width }) => (document.body.dataset.saved = `${blob.type} ${width}`));
        return "#";
      };
      HTMLAnchorElement.prototype.click = () => undefined;
    });
    await reader.taps("Save the picture");
    await reader.page.waitForSelector("[data-saved='image/png 1080']");
    await reader.taps("Make it move", "Save the GIF");
    await reader.page.waitForSelector("[data-saved='image/gif 720']");
  });

  visit("a squad is picked and ordered by taps, and the battle goes on from there", {}, async (reader) => {
    await reader.arrive(linkTo("runs 4; arena 20 by 30; gold squad 9 shield; blue squad 4 sword; blue doctrine hold; blue size 4 to 5"));
    await reader.sees("In this battle: blue size");
    await reader.page.waitForSelector(".transport[aria-busy=false]");
    const slider = await reader.control("Time");
    for (let step = 0; step < 4; step++) await slider.press("ArrowRight");
    await reader.page.locator(".squads button").click();
    await reader.sees("Shields 9 of 9", ".picked");
    await reader.isSound("swordcraft-picked");
    await reader.taps("Go to");
    await reader.sees("Tap the field");
    await setTimeout(400);
    await reader.page.locator(".stage canvas").click();
    await reader.page.waitForFunction(() => /0:0[3-9]/.test(document.querySelector(".score")?.textContent ?? ""));
    await reader.taps("Pause", "Close");
    await setTimeout(2000);
    await reader.page.locator(".stage canvas").click({ offset: { x: 4, y: 100 } });
    await reader.page.waitForSelector(".picked", { hidden: true });
    await reader.page.locator(".squads button").click();
    await setTimeout(2000);
    await reader.page.locator(".stage canvas").click();
    await reader.taps("Charge");
    assert.match(await scenarioText(reader), /at 2 gold Shields go to \d+ \d+\nat \d+ gold Shields charge/);
  });

  visit("people are added, renamed and removed, a paste of lines is taken, and Back turns a page", {}, async (reader) => {
    await reader.arrive(linkTo("runs 4; gold fighter Ash, pike; blue squad 2 sword"));
    await reader.taps("Who's coming");
    await reader.types("Add a person", "Ash\n");
    await reader.sees("Ash is taken", ".entry");
    await reader.types("Add a person", "Elm\n");
    await reader.taps("Names and gear");
    await reader.types("Name", "Oak\n");
    await reader.picks("Kit", "Bow");
    await reader.picks("Person", "Ash");
    await reader.taps("Remove Ash");
    await reader.isSound("swordcraft-roster");
    await reader.clipboard("blue doctrine not known\nblue size 2 to 3");
    await (await reader.control("Anything else, in words")).focus();
    await reader.page.keyboard.down("Control");
    await reader.page.keyboard.press("v");
    await reader.page.keyboard.up("Control");
    await reader.page.keyboard.press("Enter");
    assert.match(await scenarioText(reader), /gold fighter Oak, bow\nblue doctrine any\nblue size 2 to 3\n/);
    await reader.page.reload();
    await reader.control("Scenario text");
    await reader.page.evaluate(() => {
      history.back();
    });
    await reader.taps("Clear the roster");
    assert.match(await scenarioText(reader), /\ngold squad 1 sword and shield\n/);
  });

  visit("a night is set up key by key, and its odds stop where the command line's do", {}, async (reader) => {
    await reader.arrive(linkTo("arena 40 by 30; respawn every 30; time limit 60; blue squad 5 shield, half armour; gold squad 1 pike"));
    await reader.taps("Who's coming", "Mode, respawn and time", "Score to win");
    await reader.types("Score to win: enemies downed", "4\n");
    await reader.taps("Warbands, lives and spawn");
    await reader.types("Add a warband, by name", "Ravens\n");
    await reader.types("Size", "3 to 5\n");
    await reader.taps("Tickets");
    await reader.types("Tickets: respawns in all", "12\n");
    await reader.isSound("a-night");
    const text = await scenarioText(reader);
    assert.match(text, /score to win 4\n.*gold tickets 12\ngold warband Ravens, size 3 to 5\n/s);
    await reader.taps("Odds");
    const { sampled, estimate } = native(text);
    const [low, high] = [estimate.outcomes.gold.low, estimate.outcomes.gold.high].map((end) => (100 * end).toFixed(0));
    await reader.answers(`${sampled.runs} battles. Gold ${low} to ${high}`);
    await reader.taps("Fight a set number of battles");
    // The report grows above the box as the battles come in, which must not lose what is being typed.
    await reader.types("Fight a set number of battles: battles", "25\n");
    await reader.answers("25 battles.");
    await reader.isSound("a-set-number");
  });

  visit("a workbook is read as it is shown, and a sheet of several dates asks which", {}, async (reader) => {
    for (const type of ["xlsx", "ods", "xls"]) {
      await reader.arrive(linkTo(`name ${type}; runs 1; gold squad 1 sword; blue squad 5 sword`));
      await reader.opensFile(`as-shown.${type}`);
      await reader.sees("4 on the roster");
    }
    await reader.clipboard("Name\tKit\t8 Jan\t15 Jan\nAl\tpike\tyes\tno\nBo\tbow\tno\tyes");
    await reader.taps("Paste its cells");
    await reader.sees("Nothing is taken from the sheet until you choose");
    await reader.isSound("which-column");
    await reader.picks("Which column says who is coming?", "15 Jan");
    assert.match(await scenarioText(reader), /Al, pike, comes 0%\ngold fighter Bo, bow\n/);
  });

  visit("an older tab follows a newer one, and loses none of its work", {}, async (older, host) => {
    await older.arrive(linkTo(DUEL));
    const newer = new Reader(await older.page.browserContext().newPage(), host.address, browser);
    await newer.arrive(linkTo("hero 9/18/9; enemy 10/10, named Cyclops"));
    await newer.taps("Adventure", "Begin the adventure", "Lost", "No test", "Axis & Allies");
    await newer.taps("Attacker: Tanks, one more");
    await older.page.bringToFront();
    await older.sees("Changed in another tab");
    await older.taps("OK", "Defender: Infantry, one more");
    await older.arrive();
    assert.match(await scenarioText(older), /attacker 1 infantry, 1 tank\ndefender 2 infantry/);
    await older.taps("Fighting Fantasy", "Adventure");
    assert.equal(await older.valueOf("Your Stamina"), "16");
    assert.deepEqual(newer.complaints, []);
  });

  visit("the address keeps its link, which follows the battle", {}, async (reader) => {
    await reader.arrive(linkTo(DUEL));
    await reader.answers("62.5%");
    assert.ok(reader.page.url().endsWith(linkTo(DUEL)));
    await reader.taps("Attacker: Infantry, one more");
    await reader.page.waitForFunction((first) => location.hash !== first, {}, linkTo(DUEL));
    assert.match(printed(await reader.page.evaluate(() => location.href), "check"), /attacker 2 infantry/);
    await reader.page.reload();
    await reader.answers("67.7%");
    await reader.taps("Undo");
    await reader.answers("62.5%");
  });

  visit("a double tap is one tap, except on a count", {}, async (reader) => {
    await reader.arrive(linkTo("hero 9/18/9; enemy 10/10"));
    await reader.taps("Adventure", "Begin the adventure");
    await reader.doubleTaps("Lost");
    await reader.answers("You lost the round");
    assert.equal(await reader.valueOf("Your Luck"), "9");
    await reader.taps("End this fight");
    await reader.sees("The fight ends");
    assert.equal(await reader.valueOf("Your Stamina"), "16");

    await reader.arrive(linkTo("runs 20; gold squad 1 bow; gold squad 4 pike; blue squad 30 shield"));
    await reader.taps("Who's coming");
    await reader.doubleTaps("Gold's Archers, one fewer");
    await reader.doubleTaps("Blue's Shields, one fewer");
    assert.match(await scenarioText(reader), /gold squad 4 pike\n+blue squad 28 sword/);
    await reader.taps("Plan");
    await reader.doubleTaps("Find a better plan");
    await reader.page.waitForFunction(() => /: [1-9][\d,]* of [\d,]+ battles/.test(document.body.innerText));
    await reader.taps("Who's coming", "Gold's Pikes, one more", "Plan");
    await reader.sees("The battle has changed since this advice was asked for");
  });

  visit("a landing keeps its shore, and only the transports that it needs", {}, async (reader) => {
    await reader.arrive(linkTo("attacker 1 transport; then land 1 infantry; shore 6 infantry"));
    await reader.taps("Then land");
    for (const cargo of ["33", "3", "0"]) {
      await reader.types("Infantry", `${cargo}\n`);
      if (cargo === "3") assert.equal(await reader.valueOf("Attacker: Transports"), "2");
    }
    await reader.taps("Tanks, one more");
    assert.match(await scenarioText(reader), /attacker 1 transport\n.*then land 1 tank\nshore 6 infantry/s);
  });

  visit("at the table Undo takes back a tap, and a new battle starts afresh", {}, async (reader) => {
    const battle = "attacker 3 infantry; defender 2 infantry";
    const atFirst = `Attacker wins ${(100 * (native(battle).exact?.outcomes.captures ?? NaN)).toFixed(1)}%`;
    await reader.arrive(linkTo("attacker 2 infantry; defender 2 infantry"));
    await reader.taps("Attacker: Infantry, one more", "At the table", "3 infantry", "Undo");
    await reader.answers(atFirst);
    await reader.taps("3 infantry", "Forces", "Attacker: Tanks, one more", "Attacker: Tanks, one fewer");
    await reader.taps("At the table");
    await reader.answers(atFirst);
  });

  visit("a hero comes back from being rolled", {}, async (reader) => {
    await reader.arrive(linkTo("hero 8/15/7, damage 3; enemy 9/9"));
    await reader.taps("More about the hero", "Any hero the dice can roll", "Any hero the dice can roll");
    assert.match(await scenarioText(reader), /hero skill 8, stamina 15, luck 7/);
  });
});
