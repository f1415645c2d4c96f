//! The exact solver against reference values and against the dice, and each rule against a sum done by hand.

mod advising;
mod dealing;
mod house_rules;
mod logs;
mod properties;
mod raids;
mod retreats;
mod stages;
mod statements;
mod tracking;
mod turns;

use crate::games::axis::distribution::OutcomeDistribution;
use crate::games::axis::ending::{DAMAGE, TAKES_AND_KEEPS};
use crate::games::axis::force::Force;
use crate::games::axis::plan::Plan;
use crate::games::axis::units::Side;
use crate::games::axis::{scenario::Turn, turn::TurnPlan};
use std::{collections::BTreeMap, sync::Arc};

use super::{exact::Unsolved, *};
use crate::{Odds, Scenario, batch::Batch, catalog::Checked, text::Vocabulary};

fn read(text: &str) -> Checked<TurnPlan> {
    text.parse().unwrap_or_else(|problems| panic!("{problems}\nin\n{text}"))
}

/// The plan of a text's only battle.
fn plan(text: &str) -> Arc<Plan> {
    read(text).ready.alone().expect("there is one battle").clone()
}

/// What `skirmish odds --format json` gives.
fn json(text: &str) -> serde_json::Value {
    let scenario: Scenario = text.parse().unwrap_or_else(|problems| panic!("{problems}\nin\n{text}"));
    crate::analysis::odds(&scenario, crate::analysis::Method::Both, scenario.batch(), &()).fields.into()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[track_caller]
fn assert_same(text: &str, clean: &str) {
    assert_eq!(read(text).to_string(), read(clean).to_string(), "{text}");
    assert_eq!(read(&read(text).to_string()), read(text), "{text}");
}

#[track_caller]
fn assert_refused(text: &str, line: usize, cure: &str) {
    let errors = text.parse::<Scenario>().expect_err(text).errors;
    assert!(errors[0].line == Some(line) && errors[0].message.contains(cure), "{text}: {errors:?}");
}

fn odds(text: &str) -> Odds {
    read(text).erased().odds()
}

fn solved(text: &str) -> OutcomeDistribution {
    plan(text).solved(&|| false).unwrap()
}

#[track_caller]
fn assert_figure(text: &str, name: &str, expected: f64) {
    let exact = solved(text).as_exact(&plan(text));
    let found = exact.chance(name).or(exact.mean(name)).unwrap();
    assert!((found - expected).abs() < 1e-9, "{text}: {name} is {found}, not {expected}");
}

/// Checks that sampled figures are within 4.5 standard errors of the exact ones, plus a few runs for rare outcomes.
#[track_caller]
fn assert_dice_agree(text: &str) {
    let (odds, plan) = (odds(text), plan(text));
    let (exact, sampled) = (odds.exact.unwrap(), odds.sampled.unwrap());
    let runs = sampled.runs as f64;
    assert!((exact.outcomes.iter().map(|(_, p)| p).sum::<f64>() - 1.0).abs() < 1e-12);
    assert_eq!(sampled.outcomes.iter().map(|(_, chance)| chance.count).sum::<u64>(), sampled.runs);
    for &(name, p) in &exact.outcomes {
        let error = (sampled.chance(name).unwrap().p - p).abs();
        assert!(error <= 4.5 * (p * (1.0 - p) / runs).sqrt() + 3.0 / runs, "{name} in {text}\n{exact:?}\n{sampled:?}");
    }
    // The standard deviation of a bounded figure is at most half its range.
    let [attackers, defenders] = Side::BOTH.map(|side| plan.scenario.everything(side));
    let sum = |measure: &dyn Fn(Force) -> u32| f64::from(measure(attackers) + measure(defenders));
    for &(name, mean) in &exact.means {
        let deviation = match name {
            "rounds" => mean,
            DAMAGE => 10.0,
            TAKES_AND_KEEPS => 0.5,
            "attacker_ipc_loss" | "defender_ipc_loss" | "swing" => {
                sum(&|force| force.cost(&plan.scenario.house_table())) / 2.0
            }
            _ => sum(&|force| force.size()) / 2.0,
        };
        let error = (sampled.mean(name).unwrap() - mean).abs();
        assert!(error <= 4.5 * deviation / runs.sqrt(), "{name} in {text}\n{exact:?}\n{sampled:?}");
    }
}

#[test]
fn every_reference_case_is_met_exactly_and_by_the_dice() {
    let cases: Vec<(String, String, BTreeMap<String, f64>)> = ron::from_str(include_str!("../reference.ron")).unwrap();
    assert_eq!(cases.len(), 38);
    for (_, text, figures) in cases {
        figures.iter().for_each(|(name, &expected)| assert_figure(&text, name, expected));
        assert_dice_agree(&format!("{text}; runs 40000"));
    }
}

#[test]
fn each_option_does_what_it_says() {
    // One tank against one infantry: the tank alone hits in 1/3 of rounds, the infantry alone in 1/6, both in 1/6.
    let shelled = "attacker 1 tank; defender 1 infantry; bombard 1 cruiser";
    let behind_a_cruiser = "attacker 2 fighters; defender 1 submarine, 1 cruiser, 2 transports";
    let cases = [
        ("attacker 1 tank; defender 1 infantry", "rounds", 1.5),
        ("attacker 1 tank", "captures", 1.0),
        ("attacker 1 tank", "rounds", 0.0),
        ("attacker 1 fighter; defender 1 aaa", "holds", 1.0 / 6.0),
        ("attacker 1 fighter; defender 1 aaa; from round 2", "clears", 1.0),
        ("defender 1 transport", "holds", 1.0),
        ("attacker 1 transport; defender 1 transport", "both_survive", 1.0),
        ("attacker 1 tank; defender 1 infantry; attacker retreats after 1 round", "both_survive", 1.0 / 3.0),
        ("attacker 1 tank; defender 1 infantry; attacker retreats after 2 rounds", "both_survive", 1.0 / 9.0),
        ("attacker lands 1 tank; defender 1 infantry; attacker retreats after 1 round", "captures", 0.5),
        (&format!("{shelled}; attacker retreats after 1 round"), "both_survive", 0.0),
        (&format!("{shelled}; from round 2"), "captures", 0.5),
        ("attacker 1 bomber; defender 1 infantry; attacker retreats when only air is left", "both_survive", 2.0 / 9.0),
        ("attacker 1 tank; defender 1 infantry; wave 1 tank", "captures", 0.5 + 0.25 + 0.25 * 0.5),
        ("attacker 1 tank; defender 1 infantry; wave 1 tank", "attacker_ipc_loss", 3.0 + 0.25 * 3.0),
        ("attacker 1 fighter; defender 1 aaa; wave 1 fighter", "holds", 1.0 / 36.0),
        ("attacker 2 tanks; defender 1 infantry; dice low luck", "attacker_ipc_loss", 2.0),
        ("attacker 6 fighters; defender 2 aaa; dice low luck", "attacker_ipc_loss", 10.0),
        ("attacker 1 cruiser; defender 1 submarine; defender submerges", "defender_units_left", 1.0),
        ("attacker 1 submarine; defender 1 transport; attacker submerges", "clears", 1.0),
        (
            "attacker 1 fighter; defender 1 submarine, 3 transports; attacker retreats after 1 round",
            "defender_ipc_loss",
            21.0,
        ),
        (
            "attacker 1 submarine; defender 1 fighter, 2 transports; attacker retreats after 1 round",
            "defender_ipc_loss",
            14.0,
        ),
        (&format!("{behind_a_cruiser}; attacker retreats after 1 round"), "defender_ipc_loss", 19.5),
        ("attacker 1 destroyer; defender 1 battleship; wave 1 destroyer; rules 1942", "holds", 0.88129945856),
        ("attacker 1 submarine; defender 1 carrier; rules 1942", "clears", 0.6),
        ("attacker 1 submarine; defender 1 fighter, 1 damaged carrier", "stranded_planes", 1.0),
        ("attacker 1 tank; defender 1 submarine; rules simple", "captures", 5.0 / 7.0),
    ];
    for (text, name, expected) in cases {
        assert_figure(text, name, expected);
        assert_dice_agree(text);
    }
}

#[test]
fn damage_stays_and_submarines_resurface_for_the_next_wave() {
    let first =
        "attacker 2 cruisers; attacker retreats after 1 round; dice low luck; wave 2 cruisers; defender 1 battleship";
    assert_figure(first, "defender_ipc_loss", 20.0);
    let second = "attacker 1 cruiser; defender 1 submarine; defender submerges; wave 3 destroyers; dice low luck";
    assert_figure(second, "clears", 1.0);
}

#[test]
fn ready_made_orders_break_ties_as_stated() {
    let first_lost = |order: &str, side: Side| {
        let scenario = plan(&format!("attacker 1 tank; {side} loses {order} first")).scenario.clone();
        let ranking = scenario.loses[side].ranking(side, scenario.rules.table());
        ranking[..4].iter().map(|unit| unit.name()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(first_lost("cheapest", Side::Attacker), "infantry mech artillery aaa");
    assert_eq!(first_lost("dearest", Side::Defender), "battleship carrier bomber cruiser");
    assert_eq!(first_lost("weakest", Side::Defender), "aaa submarine bomber infantry");
    assert_eq!(first_lost("transports, tanks", Side::Defender), "tank infantry mech artillery");
}

#[test]
fn bad_input_names_its_line_and_its_cure() {
    let cases = [
        ("attacker 2 tank\ndefender 3 infantyr", "line 2: \"infantyr\" is not a unit; did you mean \"infantry\"?"),
        (
            "attacker 2 tanks\ndefender 1 cruiser",
            "line 2: tanks and cruisers cannot be in one battle; write \"bombard\"",
        ),
        ("game axis-allies", "neither side has a unit"),
        ("attacker 600 tanks\nwave 401 tanks", "line 2: the limit is 1,000 units a side"),
        ("attacker 70000 tanks", "line 1: a count of units must be a whole number from 0 to 1,000"),
        ("rules 1942\nattacker 1 mech", "line 2: \"rules 1942\" has no mechs"),
        ("attacker 1 damaged tank", "line 1: only battleships and carriers can be damaged"),
        ("attacker 1 cruiser\nbombard 1 cruiser", "line 2: ships bombard a coast"),
        ("attacker 1 tank\ndefender retreats at 2 units", "line 2: only the attacker retreats"),
        ("attacker 1 tank\nattacker without 2 tanks", "line 2: the attacker has 1 tank"),
        ("attacker 1 tank\natacker 2 tanks", "line 2: \"atacker\" starts no statement"),
    ];
    for (text, expected) in cases {
        let message = text.parse::<Scenario>().unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_battle_too_large_to_solve_is_sampled_and_says_so() {
    let fleet = "200 submarines, 200 fighters, 200 cruisers, 200 carriers";
    let odds = odds(&format!("attacker {fleet}; defender {fleet}; runs 200"));
    assert!(odds.exact.is_none() && odds.sampled.is_some() && odds.caveat.unwrap().contains("sampled"));
    assert_eq!(plan("attacker 9 tanks; defender 9 tanks").solved(&|| true), Err(Unsolved::Stopped));
}

#[test]
fn a_battle_that_only_looks_small_enough_is_refused_early_in_the_solving() {
    let plan = plan(
        "attacker 28 submarines, 24 fighters, 8 bombers, 12 battleships
        defender 32 submarines, 12 carriers, 22 fighters, 8 cruisers",
    );
    // The solver asks whether to stop after each million steps, and its limit is 6,000 million.
    let millions = std::cell::Cell::new(0);
    let stop = || millions.replace(millions.get() + 1) > 1500;
    assert_eq!(plan.solved(&stop), Err(Unsolved::TooLarge));
    assert!(millions.get() > 0);
}

#[test]
fn hits_pass_over_what_they_cannot_destroy_however_late_it_is_in_the_order_of_loss() {
    // Low luck makes each number of hits certain. The last hit falls just short of the immune piece, or just on it.
    let torpedoed = "defender 2 destroyers, 1 fighter, 1 cruiser; dice low luck; attacker retreats after 1 round";
    assert_figure(&format!("attacker 6 submarines; {torpedoed}"), "defender_ipc_loss", 16.0);
    assert_figure(&format!("attacker 9 submarines; {torpedoed}"), "defender_ipc_loss", 28.0);
    let bombed = "defender 2 destroyers, 1 submarine, 2 cruisers; defender loses destroyers; dice low luck
        attacker retreats after 1 round";
    assert_figure(&format!("attacker 4 fighters; {bombed}"), "defender_ipc_loss", 16.0);
    assert_figure(&format!("attacker 6 fighters; {bombed}"), "defender_ipc_loss", 28.0);
}

#[test]
fn a_watched_battle_is_the_one_in_the_batch() {
    let texts = [
        "attacker 3 infantry, 2 fighters; bombard 1 cruiser; wave 2 tanks; defender 5 infantry, 1 aaa",
        "attacker 3 tanks, 3 bombers; attacker has heavy bombers; defender 6 infantry; counter 3 tanks",
        "attacker 1 battleship, 2 transports; kamikaze 2 at battleship; scramble 1 fighter; then land 2 tanks; shore 2 infantry",
        "raid 3 bombers, 2 tactical bombers; attacker has heavy bombers; interceptors 2 fighters; target air base",
    ];
    for scenario in texts.map(read) {
        let batch =
            Batch { runs: 50, ..scenario.batch(None) }.fight_on_this_thread(&scenario.ready.plans[0], &|| false);
        let journals: Vec<_> =
            (1..=50).map(|run| sampled::journal(&scenario.ready.plans[0], scenario.run(run))).collect();
        let swings: i32 = journals.iter().map(|journal| journal.ending.unwrap().swing()).sum();
        assert_eq!(batch.mean("swing"), f64::from(swings) / 50.0);
    }
}

#[test]
fn the_dice_that_are_shown_are_those_that_hit() {
    let scenario =
        read("attacker 5 bombers; attacker has heavy bombers; defender 30 infantry; attacker retreats after 1 round");
    for run in 1..=30 {
        let journal = sampled::journal(&scenario.ready.plans[0], scenario.run(run));
        let roll = &journal.entries[1].rolls[0];
        assert_eq!(roll.faces.len(), 10);
        assert_eq!(3 * u32::from(roll.hits()), journal.ending.unwrap().ipc_lost[Side::Defender]);
    }
}
