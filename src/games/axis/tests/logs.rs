//! TripleA's logs, and luck. The logs were written for these tests, in the wordings that TripleA uses.

use super::*;

const SUMMARY: &str = include_str!("../../../../tests/cases/triplea-summary.txt");

/// One battle with its dice, in which a tank beats an infantry.
const DUEL: &str = "Combat - Germans
    Battle in Karelia S.S.R.
    Germans attack with 1 armour
    Russians defend with 1 factory and 1 infantry
    Germans roll dice for 1 armour in Karelia S.S.R., round 2 :  1/1 hits, expectedHits=0.50
    Russians roll dice for 1 infantry in Karelia S.S.R., round 2 :  0/1 hits, expectedHits=0.33
    1 infantry owned by the Russians lost in Karelia S.S.R.
    Germans win, taking Karelia S.S.R. from Russians with 1 armour remaining. Battle score for attacker is 3
    Casualties for Russians: 1 infantry
";

#[test]
fn a_summary_is_read_whole_with_the_orders_that_were_followed() {
    let clean = "battle 110 Sea Zone; attacker 2 submarines, 1 fighter; defender 1 cruiser, 1 battleship, 1 fighter
        result for Germans, against British; result attacker lost 2 submarines; result defender lost 1 cruiser, 1 battleship, 1 fighter
        battle Norway; attacker 2 infantry, 1 fighter; bombard 1 cruiser; defender 1 infantry, 1 aaa
        result for Germans, against British; result attacker lost 1 fighter; result defender lost 1 infantry, 1 aaa
        battle Yugoslavia; attacker 4 infantry, 2 mechs, 2 artillery, 1 tactical bomber; defender 5 infantry; attacker retreats after 1 round
        result for Germans, against Neutral Allies; result attacker lost 1 infantry; result defender lost 3 infantry
        battle 106 Sea Zone; attacker 1 fighter, 1 cruiser; defender 1 submarine; defender submerges
        result for British, against Germans; result attacker lost nothing";
    let tables = "Russians : -0.50\nTerritory Summary for Germans :\nNorway : 1 flag, 2 infantry; 1 Italian fighter";
    let shouted = SUMMARY.to_uppercase();
    let flat = Vec::from_iter(SUMMARY.lines().map(str::trim)).join("\r\n\r\n");
    for text in [SUMMARY, &flat, &format!("Here is my turn\n{SUMMARY}\nGood luck"), &format!("{SUMMARY}{tables}")] {
        assert_same(text, clean);
    }
    assert_eq!(read(&shouted).to_string().to_lowercase(), read(clean).to_string().to_lowercase());
    let warnings = read(SUMMARY).warnings().to_vec();
    assert!(
        matches!(&warnings[..], [raid] if raid.is_left_out && raid.message.contains("bombing raid")),
        "{warnings:?}"
    );
}

#[test]
fn luck_is_the_real_swing_less_the_expected() {
    // The swing is +3 half of the time, and -6 and -3 a quarter each.
    let one = json(DUEL);
    for (field, expected) in [("swing", 3.0), ("expected", -0.75), ("luck", 3.75), ("worse", 0.5), ("better", 0.0)] {
        assert_near(one["result"][field].as_f64().unwrap(), expected);
    }
    let revenge = "Battle in Ukraine\nRussians attack with 1 armour\nGermans defend with 1 infantry\nGermans win\n\
        Battle casualty summary: Battle score (TUV change) for attacker is -3";
    let game = &json(&format!("{DUEL}{revenge}"))["turn"];
    assert_near(game["luck"].as_f64().unwrap(), 3.75 - 2.25);
    // The Germans' swing is the first battle's less the second's: +9 an eighth of the time, and +6 as it was another.
    let [germans, russians] = [0, 1].map(|index| &game["powers"][index]);
    assert_eq!(
        (&germans["name"], &russians["name"], &germans["battles"]),
        (&"Germans".into(), &"Russians".into(), &2.into())
    );
    for (found, expected) in [
        (&germans["luck"], 6.0),
        (&russians["luck"], -6.0),
        (&germans["worse"], 0.75),
        (&germans["better"], 0.125),
        (&russians["worse"], 0.125),
    ] {
        assert_near(found.as_f64().unwrap(), expected);
    }
}

#[test]
fn the_share_of_turns_that_go_worse_agrees_with_the_dice() {
    use crate::game::{Game, Solved};

    let turn = read(SUMMARY);
    let (fortune, dice) =
        (turn.ready.solved(&|| false).unwrap().luck.unwrap().turn, turn.ready.sampler(&Solved::NotTried));
    let swing = |run| dice.journals(turn.run(run)).iter().map(|journal| journal.ending.unwrap().swing()).sum::<i32>();
    let (worse, [exact, _]) =
        ((1..=600).filter(|&run| swing(run) < fortune.real).count(), fortune.worse_and_better.unwrap());
    assert!(
        exact > 0.1 && (worse as f64 / 600.0 - exact).abs() < 4.5 * (exact * (1.0 - exact) / 600.0).sqrt(),
        "{worse} against {exact}"
    );
}

#[test]
fn the_title_gives_the_rules_and_the_user_may_add_to_a_log() {
    let titled = |game| format!("TripleA Turn Summary for game: {game}, version: 1.8\nGame History\n{DUEL}");
    for (game, rules) in [
        ("World War II v3 1942", "anniversary"),
        ("World War II v5 1942 Second Edition", "1942"),
        ("World War II Pacific 1940", "1940"),
    ] {
        assert_eq!(plan(&titled(game)).scenario.rules.name(), rules);
    }
    for game in ["World War II Revised", "World War II Global 1940 Balanced Mod3", "Big World 1942"] {
        assert_refused(&titled(game), 1, "add the nearest edition");
        assert_eq!(plan(&format!("{}rules 1941", titled(game))).scenario.rules.name(), "1941");
    }
    let turn = read(&format!(
        "attacker keeps 1 land\n{DUEL}territory worth 2\n{DUEL}spare 1 marine\nunit marine like infantry"
    ));
    assert_eq!(
        Vec::from_iter(turn.written().battles.iter().map(|battle| (battle.keeps_land, battle.territory_worth))),
        [(1, 2), (1, 0)]
    );
    assert!(plan(&DUEL.replace("1/1 hits", "2/1 hits")).scenario.is_low_luck);
}

#[test]
fn a_log_that_cannot_be_judged_names_the_line_and_the_cure() {
    let lines = Vec::from_iter(DUEL.lines());
    assert_refused(&lines[..3].join("\n"), 2, "cut off");
    assert_refused(&lines[3..].join("\n"), 1, "whose start is missing");
    assert_refused(&DUEL.replace("attack with 1 armour", "attack with 1 marine"), 3, "\"marine\" is not a unit");
    assert_refused(&DUEL.replace("for Russians", "for Italians"), 9, "is not in this battle");
    assert_refused(&DUEL.replace("Russians: 1", "Russians: 2").replace("is 3", "is 6"), 2, "more than it had");
    assert_refused(&DUEL.replace("owned by the Russians lost in", "parachute into"), 7, "cannot be read");
    assert_refused(&format!("{DUEL}Germans discover heavyBomber"), 10, "the same technologies");
    assert_refused(&format!("{DUEL}we play low luck\n{DUEL}"), 10, "dice low luck");
    assert_refused("TripleA Turn Summary for game: World War II v3 1941, version: 1\nGame History", 1, "no battle");
    assert_refused(&DUEL.repeat(1002), 9 * 1001 + 1, "the limit is 1,000 battles");
    // Without the end of a battle there are odds, but no luck.
    assert_eq!(plan(&lines[..7].join("\n")).scenario.result, None);
}
