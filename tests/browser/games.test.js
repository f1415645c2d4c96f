// Each game on the light page, from start to finish, on a phone 360 wide. Every page is checked by axe-core on the way.

import assert from "node:assert/strict";

import { native, oddsInAWorker, printed, read } from "./host.js";
import { linkTo } from "./reader.js";
import { inEachBrowser } from "./visits.js";

const WARBAND = `name Friday; runs 40
gold fighter Ash, pike; gold fighter Zoë, shield, left-handed; gold fighter 李明, bow; gold squad 3 shield
blue squad 6 two-hander`;

/** @param {number | undefined} share */
const percent = (share = NaN) => `${(100 * share).toFixed(1)}%`;
/** @param {string} scenario */
const goldWins = (scenario) => `Gold wins ${percent(native(scenario).estimate.outcomes.gold.p)}`;

inEachBrowser((visit, browser) => {
  visit("each game gives exactly its native result", {}, async (reader) => {
    await reader.arrive(linkTo("attacker 1 tank; defender 1 infantry"));
    const frozen = ["swordcraft", "swordcraft-roster", "fighting-fantasy", "axis-allies", "axis-allies-landing"];
    for (const name of frozen) {
      const scenario = `${read(`tests/frozen/${name}-1.txt`)}\nruns ${name.startsWith("swordcraft") ? 12 : 2000}`;
      const [{ odds }, { exact, sampled }] = [await reader.page.evaluate(oddsInAWorker, scenario), native(scenario)];
      assert.deepEqual(odds.exact, exact, name);
      assert.deepEqual(
        [odds.sampled.outcomes, odds.sampled.means, odds.squads],
        [sampled.outcomes, sampled.means, sampled.squads ?? []],
        name,
      );
    }
  });

  visit("a board gamer sets up a battle, asks for advice, and follows it at the table", {}, async (reader) => {
    await reader.arrive(linkTo("attacker 1 infantry; defender 1 infantry"));
    await reader.answers("Attacker wins 25.0% Draw 12.5% Defender wins 62.5%");
    await reader.taps("Attacker: Infantry, one more");
    await reader.answers("Attacker wins 67.7%");
    await reader.types("Defender: Bombers", "2\n");
    await reader.taps("Attacker: Bombers, one more");
    const { outcomes } = native("attacker 2 infantry, 1 bomber; defender 1 infantry, 2 bombers").exact ?? assert.fail();
    await reader.answers(`Defender wins ${percent(outcomes.holds)}`);
    const answer = await reader.page.$eval(".answer", (part) => [scrollY > 0, part.getBoundingClientRect().top >= 0]);
    assert.deepEqual(answer, [true, true], "the answer stays in sight as the page scrolls");
    await reader.taps("Sea");
    await reader.sees("Taken off the board: 3 infantry");
    await reader.isSound("axis-forces");
    await reader.taps("Undo", "Undo", "Undo", "Orders");
    await reader.answers("Attacker wins 67.7%");
    await reader.types("Anything else, in words", "attacker 3 tanks\n");
    await reader.taps("Low luck");
    await reader.answers("Attacker wins 100.0%");
    await reader.isSound("axis-orders");
    await reader.taps("Low luck", "Odds");
    await reader.sees("What it costs");
    await reader.isSound("axis-odds");
    await reader.taps("Advice", "Send only these");
    await reader.sees("captures 9");
    await reader.isSound("axis-advice");

    await reader.taps("Undo", "At the table");
    await reader.answers("The first round is always fought");
    await reader.taps("2 infantry", "3 tanks", "Next round");
    await reader.answers("Press on");
    await reader.isSound("axis-table");
    await reader.arrive();
    await reader.sees("Round 2");
    await reader.page.locator("[aria-label=Defender] button").click();
    await reader.answers("The attacker captures");
  });

  visit("a turn is a list of battles, of which a tap opens one, and a log says who was diced", {}, async (reader) => {
    await reader.arrive(linkTo(read("scenarios/three-fronts.txt")));
    await reader.sees("Karelia: 87.4%");
    await reader.isSound("axis-turn");
    await reader.taps("Egypt: 45.3%", "Attacker: Tanks, one more", "All battles");
    const { outcomes } = native("attacker 2 inf, 2 tanks; defender 2 inf, 1 art").exact ?? assert.fail();
    await reader.sees(`Egypt: ${percent(outcomes.captures)}`);
    await reader.taps("Undo", "Advice");
    await reader.sees("Send 1 bomber to Egypt");
    await reader.isSound("axis-deal");

    await reader.arrive(linkTo(read("scenarios/was-i-diced.txt")));
    await reader.taps("Odds");
    await reader.sees("luck of -14.7");
    await reader.isSound("axis-diced");

    await reader.arrive(linkTo("attacker 2 submarines, 1 cruiser; defender 2 cruisers"));
    await reader.taps("At the table", "Submerge");
    await reader.sees("Submerged: 2 submarines");
    await reader.isSound("axis-submerged");
  });

  visit("a squad that is sent home takes its orders with it", {}, async (reader) => {
    await reader.arrive(linkTo(`${WARBAND}; gold squad 1 spear, named Scouts; at 5 gold Scouts charge`));
    await reader.taps("Who's coming", "Gold's Scouts, one fewer");
    await reader.sees("Removed 1 order");
    await reader.taps("Share");
    assert.doesNotMatch(await reader.valueOf("Scenario text"), /Scouts/);
  });

  visit("a gamebook's paragraph is taken whole, and the sheet keeps its other boxes", {}, async (reader) => {
    const paragraph = "57 A ghost drifts in. Add 2 FEAR points. GHOST SKILL 8 STAMINA 4 If you win, turn to 9.";
    await reader.arrive(linkTo("hero 9/18/9; score Fear 1 of 9; enemy 7/2, damage 1d6"));
    await reader.answers(percent(native("hero 9/18/9; enemy 7/2, damage 1d6").exact?.outcomes.hero));
    await reader.taps("Adventure", "Begin the adventure", "Lost");
    await reader.sees("Roll 1d6 for the damage");
    await reader.taps("5", "No test", "Won", "No test");
    await reader.types("What comes next?", `${paragraph}\n`);
    await reader.sees("Roll against GHOST");
    await reader.taps("OK", "Gold, equipment and notes", "Gold, one more");
    await reader.types("Add equipment", "brass key\n");
    await reader.sees("Taken: brass key");
    await reader.isSound("fantasy-belongings");
    await reader.arrive();
    const boxes = [await reader.valueOf("Your Stamina"), await reader.valueOf("Fear"), await reader.valueOf("Paragraph")];
    assert.deepEqual(boxes, ["13", "3", "57"]);
    await reader.sees("1 gold, 1 item");
  });

  visit("a gamebook reader keeps their sheet, with advice for each moment", {}, async (reader) => {
    await reader.arrive(linkTo("hero 9/18/9; enemy 10/10, named Cyclops"));
    await reader.answers("57.9%");
    await reader.taps("Skill, one more");
    await reader.answers(percent(native("hero 10/18/9; enemy 10/10").exact?.outcomes.hero));
    await reader.isSound("fantasy-fight");
    await reader.taps("Skill, one fewer", "Odds", "Optimal");
    await reader.answers("79.4%");
    await reader.isSound("fantasy-odds");
    await reader.taps("Advice");
    await reader.sees("If you win the round");
    await reader.isSound("fantasy-advice");

    await reader.taps("Adventure", "Begin the adventure", "Lost");
    await reader.answers("You lost the round");
    await reader.sees("advised", ".pad");
    await reader.isSound("fantasy-sheet");
    await reader.taps("No test", "Won", "Lucky");
    await reader.types("What comes next?", "Orc 6/5\n");
    await reader.arrive();
    const scores = [
      await reader.valueOf("Your Stamina"),
      await reader.valueOf("Your Luck"),
      await reader.valueOf("Cyclops's Stamina"),
    ];
    assert.deepEqual(scores, ["16", "8", "6"]);
    await reader.answers("With the best play");
    await reader.taps("Copy as a scenario");
    await reader.sees("Copied this moment");
    await reader.sees(/If you win the round.*/.exec(printed(await reader.clipboard(), "advise"))?.[0] ?? assert.fail());
    await reader.taps("OK", "End this fight", "Roll for me");
    await reader.sees("Rolled ");
    await reader.sees("Orc");
  });

  visit("a commander watches a battle, ticks who is coming, and takes the card", {}, async (reader) => {
    const picture = () => reader.page.$eval(".stage canvas", (canvas) => canvas.toDataURL());
    await reader.arrive(linkTo(WARBAND));
    await reader.answers("40 battles.");
    await reader.answers(goldWins(WARBAND));
    await reader.sees("6 0:00 6", ".score");
    await reader.isSound("swordcraft-start");
    const atFirst = await picture();
    await reader.taps("Watch the battle");
    await reader.page.waitForFunction(() => !document.querySelector(".score")?.textContent.includes("0:00"));
    // The slider grows while the battle is being fought ahead.
    await reader.page.waitForSelector(".transport[aria-busy=false]");
    await (await reader.control("Time")).press("End");
    const ending = /(Gold|Blue) wins[^.\n]*/.exec(printed(WARBAND, "play")) ?? assert.fail();
    await reader.sees(ending[0], ".told");
    await reader.sees("All down", ".squads");
    assert.notEqual(await picture(), atFirst);

    await reader.taps("Who's coming");
    await reader.page.locator("[aria-label='Ash is coming'] label:last-child input").click();
    await reader.sees("of whom about 2 will come");
    await reader.taps("Blue's Two-handers, one fewer");
    const tonight = WARBAND.replace("pike", "pike, comes 0%").replace("6 two", "5 two");
    await reader.answers("40 battles.");
    await reader.answers(goldWins(tonight));
    await reader.isSound("swordcraft-people");
    await reader.taps("Odds");
    await reader.taps("Debrief: where we fall");
    await reader.isSound("swordcraft-odds");
    await reader.taps("A typical loss");
    assert.match(printed(tonight, "play", "--run", await reader.valueOf("Battle number")), /Blue wins/);

    await reader.taps("Plan", "Copy as a message");
    await reader.sees("Copied the plan");
    const [message, link] = (await reader.clipboard()).split("\nFind your place: ");
    assert.equal(message, printed(tonight, "card").trimEnd());
    assert.match(link ?? "", /#link=1&model=\d+&view=card&battle=/);
    await reader.taps("OK");
    await reader.control("Save the picture");
    await reader.isSound("swordcraft-plan");
    await reader.taps("Find a better plan");
    await reader.page.waitForFunction(() => /: [1-9][\d,]* of [\d,]+ battles/.test(document.body.innerText));
    await reader.taps("Stop, and take the best so far");
    await reader.page.waitForFunction(() =>
      /Keep your plan|The best so far|This plan wins/.test(document.body.innerText),
    );
  });

  // A whole search is the longest of these by far, and has nothing in it that differs between browsers.
  if (browser === "Firefox") return;

  visit("the adviser finds the command line's plan, which is watched and adopted", {}, async (reader) => {
    const pair = `time limit 40 s; arena 14 by 14; runs 20; blue squad 2 shield
gold fighter Ash, healer, or sword and shield; gold fighter Bo, sword, or sword and shield`;
    const verdict = /This plan wins.*/.exec(printed(pair, "advise")) ?? assert.fail();
    await reader.arrive(linkTo(pair));
    await reader.taps("Plan", "Find a better plan");
    // A phone may drop the page while its screen is locked, and the search then goes on from its last batch.
    await reader.sees("The best so far");
    await reader.page.reload();
    await reader.sees(verdict[0]);
    await reader.isSound("swordcraft-advice");
    await reader.taps("Watch it");
    await reader.sees("This is the advised plan");
    await reader.taps("Plan", "Adopt it", "Share");
    assert.match(await reader.valueOf("Scenario text"), /Ash, sword and shield/);
  });
});
