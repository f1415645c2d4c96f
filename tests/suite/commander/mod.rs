//! What a commander must recognise: seeded checks that the battles are credible. `docs/swordcraft.md` lists the rows.
//!
//! Each test prints what it measured; `cargo test commander -- --include-ignored --nocapture` shows it. The
//! long sweeps are ignored by a plain `cargo test`, and `.ci/full` runs them.

mod line_fight;
mod night;
mod other_armies;
mod rows;
mod sense;

use skirmish::{Odds, Sampled};

use crate::scenario;

const DOCTRINES: [&str; 10] = [
    "shield wall",
    "mob",
    "charge",
    "hold",
    "flank left",
    "flank right",
    "pincer",
    "refused flank",
    "reserve",
    "skirmish",
];
const WALLS: &str = "gold squad 20 shield, half armour; blue squad 20 shield, half armour";
const WARBANDS: &str = "gold squad 15 shield, half armour; gold squad 6 spear; gold squad 2 bow; gold squad 2 healer
    blue squad 15 shield, half armour; blue squad 6 spear; blue squad 2 bow; blue squad 2 healer";
/// "Beats" and "helps" mean this share of otherwise equal battles.
const BEATS: f64 = 0.6;
/// Standard errors allowed where two figures should be equal. Over fourteen such checks, chance fails one model in 150.
const EQUAL_WITHIN: f64 = 3.5;

fn both(army: &str) -> String {
    ["gold", "blue"].map(|side| army.replace("SIDE", side)).join("; ")
}

fn odds(base: &str, changes: &str, runs: u32) -> Odds {
    let odds = scenario(base).with(&format!("runs {runs}; {changes}")).unwrap().odds();
    let sampled = odds.sampled.as_ref().unwrap();
    let (gold, blue, up) = (share(sampled, "gold"), share(sampled, "blue"), sampled.mean("blue_up").unwrap());
    println!(
        "{}: gold {gold:.3}, blue {blue:.3}, blue up {up:.1} of {runs} runs [{changes}]",
        std::thread::current().name().unwrap()
    );
    odds
}

fn fight(base: &str, changes: &str, runs: u32) -> Sampled {
    odds(base, changes, runs).sampled.unwrap()
}

fn share(sampled: &Sampled, outcome: &str) -> f64 {
    sampled.chance(outcome).unwrap().p
}

fn gold(base: &str, changes: &str) -> f64 {
    share(&fight(base, changes, 300), "gold")
}

#[track_caller]
fn assert_even(sampled: &Sampled) {
    let [gold, blue] = ["gold", "blue"].map(|side| sampled.chance(side).unwrap().count as f64);
    assert!(gold + blue > 0.9 * sampled.runs as f64);
    assert!((gold - blue).abs() <= EQUAL_WITHIN * (gold + blue).sqrt(), "{gold} to {blue}");
}

#[track_caller]
fn assert_no_doctrine_answers_all(armies: &str) {
    let chance = |gold, blue, more: &str, runs| {
        share(&fight(armies, &format!("gold doctrine {gold}; blue doctrine {blue}{more}"), runs), "gold")
    };
    let table = DOCTRINES.map(|blue| DOCTRINES.map(|gold| chance(gold, blue, "", 100)));
    for (index, doctrine) in DOCTRINES.into_iter().enumerate() {
        let cells = (0..DOCTRINES.len()).flat_map(|blue| (0..DOCTRINES.len()).map(move |gold| (blue, gold)));
        let mut rivals: Vec<_> = cells.filter(|&(blue, _)| blue != index).collect();
        let lead = |&(blue, gold): &(usize, usize)| table[blue][gold] - table[blue][index];
        rivals.sort_by(|a, b| lead(b).total_cmp(&lead(a)));
        // The table only picks the likeliest. Fresh runs must confirm one, by more than three standard errors.
        let is_confirmed = |&(blue, gold): &(usize, usize)| {
            let runs = if lead(&(blue, gold)) > 0.2 { 300 } else { 1500 };
            let [rival, own] = [DOCTRINES[gold], doctrine].map(|gold| chance(gold, DOCTRINES[blue], "; seed 2", runs));
            println!("row 11: {} leads {doctrine} by {:.2}", DOCTRINES[gold], rival - own);
            rival - own > 3.0 * (0.5 / f64::from(runs)).sqrt()
        };
        assert!(
            rivals[..4].iter().any(is_confirmed),
            "nothing clearly answers any doctrine better than {doctrine} does"
        );
    }
}

#[track_caller]
fn assert_mirrored(base: &str, one: &str, other: &str) {
    const RUNS: u32 = 1500;
    let [one, other] = [one, other].map(|rest| share(&fight(&format!("{base}; {rest}"), "", RUNS), "gold"));
    assert!((0.1..0.9).contains(&one), "a foregone battle would show nothing");
    assert!((one - other).abs() <= EQUAL_WITHIN * (2.0 * one * (1.0 - one) / f64::from(RUNS)).sqrt());
}

/// `long` is the long weapon that both sides carry beside their shields.
#[track_caller]
fn assert_a_bridge_tells(base: &str, river: &str, long: &str) {
    let (open, bridge) = (fight(base, "", 200), odds(base, river, 200));
    assert!(bridge.sampled.unwrap().mean("blue_up").unwrap() < open.mean("blue_up").unwrap() - 2.0);
    let kills =
        |side, kit| bridge.breakdown.kits.iter().find(|row| (row.side, &*row.name) == (side, kit)).unwrap().kills;
    for side in ["gold", "blue"] {
        assert!(kills(side, long) > 1.5 * kills(side, "sword and shield"), "{side}");
    }
}
