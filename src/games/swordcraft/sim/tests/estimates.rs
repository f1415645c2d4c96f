//! Estimates are ranges, which each run draws from.

use super::*;

const DUEL: &str = "gold squad 1 shield; blue squad 1 shield";

/// The values that the first 200 runs draw for one estimate, lowest first.
fn drawn(changes: &str, figure: impl Fn(&Estimates) -> f32) -> Vec<f32> {
    let scenario = scenario(&format!("{DUEL}; {changes}"));
    (1..=200).map(|run| figure(&BattleConfig::new(scenario.ready.clone(), scenario.run(run)).estimates)).collect()
}

fn ends(figures: Vec<f32>) -> (f32, f32) {
    figures.into_iter().fold((f32::MAX, f32::MIN), |(low, high), figure| (low.min(figure), high.max(figure)))
}

#[test]
fn a_value_pins_a_range_is_drawn_from_and_the_middle_pins_the_rest() {
    let (guard, hang_back) = (
        |estimates: &Estimates| estimates[Assumption::Guard],
        |estimates: &Estimates| estimates[TuningParam::HangBack],
    );
    let (low, high) = ends(drawn("", guard));
    assert!((30.0..33.0).contains(&low) && (55.0..=60.0).contains(&high));
    assert_eq!(ends(drawn("assume guard 35%", guard)), (35.0, 35.0));
    assert_eq!(ends(drawn("estimates middle", guard)), (40.0, 40.0));
    assert_eq!(ends(drawn("estimates middle", hang_back)), (1.5, 1.5));
    assert_eq!(drawn("estimates drawn", hang_back), drawn("", hang_back));
    let (low, high) = ends(drawn("estimates middle; assume guard 70 to 90%", guard));
    assert!((70.0..74.0).contains(&low) && (86.0..=90.0).contains(&high));
}

#[test]
fn the_five_contested_estimates_are_drawn_about_their_middles_unless_pinned() {
    for (assumption, middle) in Assumption::CONTESTED.into_iter().zip([55.0, 15.0, 25.0, 40.0, 18.0]) {
        let (low, high) = ends(drawn("", |estimates| estimates[assumption]));
        assert!(low < middle - 4.0 && high > middle + 4.0, "{assumption}: {low} to {high}");
        let pinned = format!("assume {assumption} {middle}%");
        assert_eq!(ends(drawn(&pinned, |estimates| estimates[assumption])), (middle, middle));
        assert!(scenario(&format!("{DUEL}; {pinned}")).to_string().contains(&pinned));
    }
    let parries = |weapon| drawn("assume parry 10% to 50%", |estimates| estimates.weapons[weapon].parry);
    assert!(parries(Weapon::Pike) == parries(Weapon::TwoSwords) && ends(parries(Weapon::Pike)).1 > 42.0);
}

#[test]
fn variants_share_their_draws_and_their_people() {
    let variant = "gold squad 9 pike; assume accuracy 50%; assume measure 0.2 to 1";
    assert_eq!(
        drawn(variant, |estimates| estimates[Assumption::WaitTime]),
        drawn("", |estimates| estimates[Assumption::WaitTime])
    );
    let blue = |changes: &str| {
        let battle = scenario(&format!("{DUEL}; {changes}")).battle(3);
        battle.resource::<Snapshot>().all().last().unwrap().1.prowess
    };
    assert!(blue(variant) == blue("") && blue("") != 1.0);
}

#[test]
fn skill_acts_on_the_log_odds_of_a_swing() {
    let text = format!(
        "{PLAIN}; assume guard 100%; gold lefties 0%; blue lefties 0%; gold squad 9 sword, veteran; blue squad 9 sword, novice"
    );
    let attacks = attacks(&text, 100);
    for (is_gold, edge) in [(true, 0.6_f64), (false, -0.6)] {
        let swings = attacks.iter().filter(|(by, _)| (by.0 < 9) == is_gold);
        assert_rate(swings.map(|(_, attack)| attack.result != AttackResult::Missed), 1.0 / (1.0 + (-edge).exp() / 1.5));
    }
}

#[test]
fn a_range_that_cannot_be_meant_is_refused_with_the_cure() {
    for (typed, cure) in [
        ("assume guard 60 to 30%", "lower figure first"),
        ("assume bleed out 1 to 2 min", "unit after both"),
        ("assume measure 0.3 to", "expected a number"),
        ("assume wait time 5 to 9000", "from 0.3 to 600"),
        ("estimates midle", "did you mean \"estimates middle\""),
    ] {
        let problems = format!("{DUEL}\n{typed}").parse::<Scenario>().unwrap_err().to_string();
        assert!(problems.contains("line 2") && problems.contains(cure), "{typed}: {problems}");
    }
    let written = scenario(&format!("{DUEL}; assume bleed out 1 min to 2 min\nEstimates are that we lose")).to_string();
    assert!(written.contains("assume bleed out 60 to 120\n"), "{written}");
}
