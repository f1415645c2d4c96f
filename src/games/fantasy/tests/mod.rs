//! The exact solver against reference values and against the dice, and each twist against a sum done by hand.

mod advice;
mod paragraphs;
pub mod random;
mod rules;
mod text;

use super::{chart::SkillChartParams, exact, route::Route, scenario::LuckStrategy};
use crate::{Odds, Scenario, batch::Batch, catalog::Checked, game::Game};

/// At equal Skill a round is won and drawn with these chances. It is lost as often as it is won.
const WON: f64 = 575.0 / 1296.0;
const DRAWN: f64 = 146.0 / 1296.0;

fn read(text: &str) -> Checked<Route> {
    text.parse().unwrap_or_else(|problems| panic!("{problems}\nin\n{text}"))
}

fn odds(text: &str) -> Odds {
    text.parse::<Scenario>().unwrap_or_else(|problems| panic!("{problems}\nin\n{text}")).odds()
}

fn survives(route: &Route, strategy: LuckStrategy) -> f64 {
    exact::solve(route, strategy, u64::MAX, &|| false).unwrap().survives
}

/// Within 4.5 standard errors, and a few fights' worth for chances near 0 or 1.
#[track_caller]
fn assert_dice_agree(odds: &Odds) {
    let (exact, sampled) = (odds.exact.as_ref().unwrap(), odds.sampled.as_ref().unwrap());
    let (p, runs) = (exact.chance("hero").unwrap(), sampled.runs as f64);
    let error = (sampled.chance("hero").unwrap().p - p).abs();
    assert!(error <= 4.5 * (p * (1.0 - p) / runs).sqrt() + 3.0 / runs, "{exact:?}\n{sampled:?}");
    // No figure here varies by more than the larger of its mean and 6.
    let counts = [("rounds", runs), ("stamina_left", p * runs), ("luck_left", p * runs)];
    for (name, count) in counts.into_iter().filter(|&(_, count)| count > 100.0) {
        let mean = exact.mean(name).unwrap();
        let error = (sampled.mean(name).unwrap() - mean).abs();
        assert!(error <= 4.5 * mean.max(6.0) / count.sqrt(), "{name}: {exact:?}\n{sampled:?}");
    }
}

#[track_caller]
fn assert_chances(cases: &[(&str, f64)]) {
    for (text, expected) in cases {
        let odds = odds(text);
        assert!((odds.exact.as_ref().unwrap().chance("hero").unwrap() - expected).abs() < 1e-12, "{text}: {odds:?}");
        assert_dice_agree(&odds);
    }
}

#[test]
fn every_reference_case_is_met_exactly_and_by_the_dice() {
    let cases: Vec<(String, f64)> = ron::from_str(include_str!("../reference.ron")).unwrap();
    assert_eq!(cases.len(), 24);
    for (text, expected) in cases {
        let odds = odds(&format!("{text}; runs 50000"));
        let found = odds.exact.as_ref().unwrap().chance("hero").unwrap();
        assert!((found - expected).abs() < 1e-9, "{text}: {found}, not {expected}");
        assert_dice_agree(&odds);
    }
}

#[test]
fn each_twist_does_what_it_says() {
    let cases = [
        ("hero 9/2/0; enemy 9/4", 0.25),
        ("hero 9/2/0, damage 4; enemy 9/4", 0.5),
        ("hero 9/4/0; enemy 9/2, damage 4", 0.5),
        ("hero 7/2/0, attack +2; enemy 10/2, attack -1", 0.5),
        ("hero 9/2/0; enemy 9/20, yields at 18", 0.5),
        ("hero 9/2/0; enemy 9/20, falls on 2 hits", 0.25),
        ("hero 9/20/12; enemy 9/2, kills on 2 hits; strategy optimal", 0.75),
        ("hero 9/20/0; enemy 9/4, kills on 2 hits in a row", 0.75 * 0.75),
        ("hero 9/2/0; enemy 9/20, leaves after 2 rounds", (WON + DRAWN) * (WON + DRAWN)),
        ("hero 9/4/0; enemy 9/20, escape after 1 round", WON + DRAWN),
        ("hero 9/2/12; enemy 9/20, escape after 1 round; strategy optimal", WON + DRAWN),
        ("hero 9/2/0; enemy 9/2; enemy 9/2", 0.25),
        ("hero 30/2/0; enemy 0/2; enemy 30/2, together", (WON + DRAWN) * 0.5),
        ("hero skill 9, stamina 2 of 4, luck 0; meal; enemy 9/2", 0.75),
        ("hero skill 9, stamina 2 of 8, luck 0; potion of strength; enemy 9/2", 1.0 - 0.0625),
        ("hero skill 9, stamina 2, luck 0 of 11; potion of fortune; enemy 9/2; strategy optimal", 0.75),
        ("hero 9/1/0; enemy 9/6, damage 0", 1.0),
    ];
    assert_chances(&cases);
}

#[test]
fn rolled_damage_several_attacks_and_tests_do_what_they_say() {
    // Of a round's results, a win comes at once, and a loss at the first or the second exchange.
    let two_attacks = WON / (WON + WON + DRAWN * WON);
    let cases = [
        // A wound of 1 is survived, and then any wound kills.
        ("hero 9/2/0; enemy 9/2, damage 1d6", 0.5 + 0.5 / 6.0 * 0.5),
        ("hero 9/1/0, damage 1d6; enemy 9/2", 0.5 * (5.0 / 6.0 + 0.5 / 6.0)),
        ("hero 9/1/0; enemy 9/2, damage 1d6-3", 2.0 / 3.0),
        ("hero 9/1/0; enemy 9/2, damage 1d6-3; strategy optimal", 2.0 / 3.0),
        ("hero 9/1/0; then hero damage 1d6+1; enemy 9/2", 0.5),
        ("hero 0/4/0; enemy 30/2, damage 1d6, escape after 1 round", 3.0 / 36.0),
        ("hero 0/7/0; enemy 30/2, damage 2d6, leaves after 1 round", 15.0 / 36.0),
        // Luck is tested once the damage is known, and saves the hero from a 4.
        ("hero 0/4/12; enemy 30/2, damage 1d6, leaves after 1 round; strategy optimal", 4.0 / 6.0),
        ("hero 0/4/12; enemy 30/2, damage 1d6, leaves after 1 round; strategy cornered", 4.0 / 6.0),
        ("hero 30/3/0; enemy 0/4, each round 1d6 damage", 2.0 / 6.0),
        ("hero 0/3/0; ally 60/1, damage 1d6; enemy 30/5", 2.0 / 6.0),
        ("hero 9/2/0; enemy 9/2, attacks 2", two_attacks),
        ("hero 0/7/0; enemy 30/2, attacks 3, leaves after 1 round", 1.0),
        ("hero 0/6/0; enemy 30/2, attacks 3, leaves after 1 round", 0.0),
        // Four dice make 14 or less in 721 ways.
        ("hero 9/14/9; test stamina or die", 721.0 / 1296.0),
        ("hero 9/10/9; test stamina on 3 dice or die", 0.5),
        ("hero 9/7/9; test stamina with 2d6 or die", 21.0 / 36.0),
    ];
    assert_chances(&cases);
    let format_1 = read("format 1; hero 9/9/9; enemy 7/6, attacks 2");
    assert!(format_1 == read("hero 9/9/9; enemy 7/6, attacks +2"), "there it was a bonus");
}

#[test]
fn a_rolled_hero_is_the_average_of_every_hero() {
    let routes = [
        ("enemy 9/8; meal; enemy 8/8", LuckStrategy::Cornered),
        ("enemy 9/4; lose 1 skill; enemy 8/4", LuckStrategy::Optimal),
        ("provisions 1; enemy 10/4; gain 1 luck; gain 1 skill; enemy 10/4", LuckStrategy::Optimal),
    ];
    for (route, strategy) in routes {
        let (rolled, mut average) = (read(&format!("hero rolled; {route}")), 0.0);
        for (skill, stamina, luck) in (0..396).map(|hero: u32| (7 + hero % 6, 14 + hero / 36, 7 + hero / 6 % 6)) {
            let one = rolled.with(&format!("hero {skill}/{stamina}/{luck}")).unwrap();
            average += survives(&one.ready, strategy) * f64::from(6 - stamina.abs_diff(19)) / 1296.0;
        }
        let solution = exact::solve(&rolled.ready, strategy, u64::MAX, &|| false).unwrap();
        assert!((solution.survives - average).abs() < 1e-10, "{route}");
        assert!((solution.by_skill.values().sum::<f64>() / 6.0 - average).abs() < 1e-10);
    }
    assert_dice_agree(&odds("hero rolled; enemy 10/10; strategy optimal; runs 50000"));
    assert_dice_agree(&odds("hero rolled; carries potion of fortune; enemy 9/6; enemy 10/8; strategy optimal"));
}

#[test]
fn the_chart_is_even_on_its_diagonal_and_its_dice_agree() {
    let duels = SkillChartParams { hero_stamina: 12, enemy_stamina: 12, most_skill: 12 };
    let (exact, sampled) = (duels.exact(&|| false), duels.sampled(Batch::new(1, 0, 2000), &|| false).0);
    assert!((0..12).all(|skill| (exact[skill][skill] - 0.5).abs() < 1e-12) && exact[8][7] > 0.7);
    assert!(exact.concat().iter().zip(sampled.concat()).all(|(exact, sampled)| (exact - sampled).abs() < 0.05));
}

#[test]
fn what_cannot_be_solved_says_so_and_is_never_called_optimal() {
    let refusal = |text: &str| text.parse::<Checked<Route>>().unwrap().ready.refusal().unwrap();
    assert!(refusal("hero 9/999/99; enemy 9/999; strategy optimal").contains("optimal"));
    let crowd =
        odds(&format!("hero 12/24/12, picks targets; enemy 5/12; {} runs 50", "enemy 5/12, together; ".repeat(7)));
    assert!(crowd.exact.is_some(), "a fixed strategy takes them in order");
    let crowd = format!("hero 12/24/12, picks targets; enemy 5/12; {}", "enemy 5/12, together; ".repeat(7));
    assert!(refusal(&format!("{crowd} strategy optimal")).contains("optimal"));
    assert!(odds("hero 9/20/9; enemy 9/6, damage 0, kills on 2 hits in a row").caveat.is_some());
}

#[test]
fn a_fight_with_more_positions_than_are_remembered_still_agrees() {
    assert_dice_agree(&odds("hero 9/900/0, damage 1; enemy 9/900, damage 1; runs 3000"));
}

#[test]
fn a_watched_fight_is_the_batchs_own() {
    let route = "provisions 1; ally 7/4; enemy 8/7; enemy 8/6, together, may escape; meal; test luck or lose 1d6 stamina; \
        enemy 10/8, escape after 5 rounds, each round 1 damage on 6";
    let scenario = read(&format!("hero 9/18/9; {route}; strategy optimal; runs 9000"));
    let (expedition, batch) =
        (scenario.ready.sampler(&scenario.solved_for_dice(&|| false)), scenario.batch(3.try_into().ok()));
    let tally = batch.fight(&expedition, &Default::default());
    let journals: Vec<_> = (1..=9000).map(|run| expedition.journal(scenario.run(run), 1000)).collect();
    let wins = journals.iter().filter(|journal| journal.outcome() == Some("hero")).count();
    let rounds = journals.iter().map(|journal| u64::from(journal.entries.last().unwrap().0)).sum();
    assert_eq!((wins as u64, rounds), (tally.wins, tally.rounds.total));
}

#[test]
fn a_long_route_gets_fewer_runs_and_one_that_cannot_be_rolled_is_refused() {
    let horde =
        |hero: &str, enemy: &str| format!("hero {hero}; enemy 1/999\n{}", format!("enemy {enemy}\n").repeat(99));
    let long = odds(&horde("99/999/12", "1/999"));
    assert_eq!(long.sampled.unwrap().runs, 120);
    assert!(long.caveat.unwrap().contains("about 50,000 exchanges, so the dice stop at 120 runs"));
    assert_eq!(odds(&(horde("99/999/12", "1/999") + "runs 130")).sampled.unwrap().runs, 130);

    let endless = "skill 3, stamina 4, damage 0, kills on 9 hits in a row";
    for text in [
        horde("99/999/12", "1/999, together"),
        format!("hero skill 12, stamina 20, luck 0, damage 0; enemy {endless}; runs 1"),
        format!("hero 12/20/12, damage 0; enemy {endless}; strategy every chance"),
    ] {
        assert!(read(&text).ready.refusal().unwrap().contains("too long to roll"), "{text}");
        assert!(odds(&text).sampled.is_none());
    }
    let solvable = odds("hero 2/20/9; enemy skill 11, stamina 999, damage 0");
    assert!(solvable.exact.unwrap().chance("hero").unwrap() > 0.999 && solvable.sampled.is_none());
}
