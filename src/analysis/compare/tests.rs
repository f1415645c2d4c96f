//! The statistics, tried on dice games whose true answers are known.

use super::*;
use crate::batch::{Progress, Tally};

fn read(text: &str) -> Scenario {
    text.parse().unwrap()
}

/// A comparison of whole scenarios, which may differ in more than statements can change.
fn comparing(texts: &[String], measure: Option<&str>) -> Comparison {
    let list = texts.iter().map(|text| Variant { label: text.clone(), scenario: read(text) }).collect();
    Comparison::new(Variants { list, matrix: None, setting: String::new(), warnings: Vec::new() }, measure).unwrap()
}

fn varying(base: &str, varied: &[&str]) -> Result<Comparison, Problems> {
    Comparison::new(
        Variants::new(&read(base), &varied.iter().map(|&setting| setting.into()).collect::<Vec<_>>(), &[])?,
        None,
    )
}

fn fought(comparison: &Comparison) -> Standings {
    let (contest, mut scores) = (comparison.variant_set().contest(&|| false), Scores::default());
    while let Some(batch) = comparison.next_batch(&scores) {
        scores.merge(batch.fight(&contest, &Progress::default()));
    }
    comparison.standings(&[], &scores).unwrap()
}

/// The share of 600 seeds on which a comparison goes wrong.
fn share_wrong(comparison: &Comparison, is_wrong: impl Fn(&Standings) -> bool) -> f64 {
    let seeded = |seed| Comparison { batch: Batch { seed, ..comparison.batch }, ..comparison.clone() };
    let share = (1..=600).filter(|&seed| is_wrong(&fought(&seeded(seed)))).count() as f64 / 600.0;
    println!("{}: {share:.3}", std::thread::current().name().unwrap());
    share
}

/// 5%, and two and a half standard errors of a count over 600 seeds.
const ABOUT_5_PERCENT: f64 = 0.072;

/// Mirror matches, so each is won exactly half the time, by different dice.
fn equals(runs: u32) -> Comparison {
    comparing(&[2, 4, 6, 8, 10, 12].map(|stamina| format!("hero 9/{stamina}/0; enemy 9/{stamina}; runs {runs}")), None)
}

fn has_a_verdict(standings: &Standings) -> bool {
    standings.rows.iter().any(|row| matches!(row.verdict, Verdict::Better | Verdict::Worse))
}

#[test]
fn equal_variants_seldom_raise_a_verdict() {
    for runs in [20, 500] {
        assert!(share_wrong(&equals(runs), has_a_verdict) <= ABOUT_5_PERCENT, "{runs}");
    }
}

#[test]
fn nor_do_they_when_run_to_a_precision() {
    let comparison = equals(1).until(0.08, None);
    assert!(share_wrong(&comparison, has_a_verdict) <= 0.05);
    let standings = fought(&comparison);
    assert!(standings.runs > comparison.design().unwrap().next(0), "it must have looked more than once");
    assert!(standings.rows.iter().all(|row| row.difference.half_width() <= 0.08 && row.value.half_width() <= 0.08));
}

#[test]
fn intervals_cover_the_exact_answer_about_95_times_in_100() {
    let texts = [5, 6].map(|infantry| format!("attacker {infantry} infantry, 1 tank; defender 5 infantry; runs 300"));
    for measure in ["captures", "attacker_ipc_loss"] {
        let [baseline, other] = texts.each_ref().map(|text| {
            let exact = contest::exact([&read(text)].into_iter(), &|| false).remove(0).unwrap();
            exact.chance(measure).or(exact.mean(measure)).unwrap()
        });
        let (comparison, misses) = (comparing(&texts, Some(measure)), |estimate: crate::batch::Estimate, truth| {
            !(estimate.low..=estimate.high).contains(&truth)
        });
        let own = share_wrong(&comparison, |standings| misses(standings.rows[1].value, other));
        let paired = share_wrong(&comparison, |standings| misses(standings.rows[1].difference, other - baseline));
        assert!(
            [own, paired].iter().all(|share| (0.02..=ABOUT_5_PERCENT).contains(share)),
            "{measure}: {own} {paired}"
        );
    }
}

#[test]
fn a_real_gap_is_found_and_the_runs_said_to_settle_it_do() {
    // The exact chances are 50% and 58.8%.
    let with = |runs: f64| {
        comparing(
            &[(20, 20), (22, 20)].map(|(own, theirs)| format!("hero 9/{own}/0; enemy 9/{theirs}; runs {runs}")),
            None,
        )
    };
    assert_eq!(share_wrong(&with(3000.0), |standings| standings.rows[1].verdict != Verdict::Better), 0.0);
    let early = fought(&with(30.0));
    assert_eq!(early.rows[1].verdict, Verdict::TooClose);
    assert_eq!(fought(&with(early.rows[1].runs_to_settle.unwrap().ceil())).rows[1].verdict, Verdict::Better);
}

#[test]
fn a_variant_fights_the_runs_that_odds_does() {
    let games = [
        ("gold squad 4 shield; blue squad 4 sword; runs 30", "gold doctrine=hold,mob"),
        ("hero 9/8/9; enemy 9/8; runs 300", "strategy"),
        ("attacker 2 tanks, 1 fighter; wave 1 tank; defender 3 infantry; runs 300", "attacker loses"),
    ];
    for (base, varied) in games {
        let comparison = varying(base, &[varied]).unwrap();
        for (variant, row) in comparison.variants.list.iter().zip(fought(&comparison).rows) {
            assert_eq!(row.sampled, variant.scenario.odds().sampled, "{}", variant.label);
        }
    }
}

#[test]
fn extra_fighters_are_worth_about_their_number() {
    let comparison = varying("gold squad 20 sword; blue squad 21 sword; runs 2000", &["gold size=20,22,19"]).unwrap();
    let standings = fought(&comparison);
    for (row, fighters) in standings.rows[1..].iter().zip([2.0, -1.0]) {
        assert!((row.fighters_worth.unwrap() - fighters).abs() < 0.6, "{row:?}");
    }
    assert!(comparison.conclusion(&standings)[0].starts_with("Choose \"22\""));
}

#[test]
fn usual_values_start_with_the_scenarios_own() {
    let base = "gold squad 4 shield; gold doctrine pincer; gold lefties 15%; blue squad 4 sword";
    let names = |varied| {
        let variants = varying(base, &[varied]).unwrap().variants;
        (0..variants.list.len()).map(|variant| variants.name(variant).to_owned()).collect::<Vec<_>>()
    };
    assert_eq!((names("Gold Doctrine").len(), &*names("doctrine")[0]), (10, "pincer"));
    assert_eq!(names("gold lefties")[..2], ["as written", "0%"]);
    assert_eq!(names("gold lefties=30%,0%"), ["30%", "0%"]);
    for preset in &*crate::catalog::PRESETS {
        for choice in choices(&preset.scenario())
            .iter()
            .filter(|choice| !choice.setting.starts_with("hero") && choice.setting != "rules")
        {
            assert!(varying(preset.text, &[&choice.setting]).is_ok(), "{}: {}", preset.name, choice.setting);
        }
    }
}

#[test]
fn a_matrix_has_a_best_answer_to_each_column_and_a_safest_row() {
    let comparison =
        varying("attacker 1 tank; defender 1 infantry", &["attacker=1 infantry,3 tanks", "defender=1 aaa,4 tanks"])
            .unwrap();
    let exact = comparison.variant_set().solve(&|| false);
    let matrix = comparison.matrix(&comparison.standings(&exact, &Scores::default()).unwrap()).unwrap();
    assert_eq!(matrix.answers.iter().map(|best| best.variant).collect::<Vec<_>>(), [2, 3]);
    assert!(matrix.safest.variant == 3 && matrix.safest.rivals.is_empty());
}

#[test]
fn a_winner_that_rests_on_a_guess_is_found_out() {
    let survival = |base: &str, varied| {
        let comparison = varying(base, &[varied]).unwrap();
        let robustness = comparison.robustness(&fought(&comparison)).unwrap();
        let scores = robustness.batch.fight(&robustness.variant_set.contest(&|| false), &Progress::default());
        comparison.survival(&robustness, &comparison.sensitivities(&robustness, &scores), &[]).join(" ")
    };
    let safe = survival("gold squad 5 sword; blue squad 5 sword; runs 150", "gold size=5,8");
    assert!(safe.starts_with("\"8\" survives"), "{safe}");
    let base = "gold fighter Ash, sword, full plate; blue squad 1 sword, full plate; assume covered block 25%; gold lefties 0%; runs 1500";
    let fragile = survival(base, "gold fighter Ash,=sword,sword and shield");
    assert!(
        fragile.contains("does not survive")
            && (fragile.contains("most on parry") || fragile.contains("most on covered")),
        "{fragile}"
    );
}

#[test]
fn what_cannot_be_compared_is_refused_with_its_cure() {
    let cases: [(&[&str], &str); 6] = [
        (&["gold doctrin"], "did you mean \"gold doctrine\"?"),
        (&["weather"], "choose from: gold doctrine"),
        (&["gold lefties=0%,130%"], "variant \"gold lefties 130%\""),
        (&["seed=1,2"], "all variants fight the same runs"),
        (&["gold size="], "has no values"),
        (&["gold ranks", "gold ranks"], "two different settings"),
    ];
    for (varied, expected) in cases {
        let message = varying("gold squad 4 shield; blue squad 4 sword", varied).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_value_replaces_the_scenarios_own() {
    let last = |base, varied| varying(base, &[varied]).unwrap().variants.list.pop().unwrap().scenario;
    let strafe = "attacker 2 tanks; defender 1 infantry; attacker retreats after 1 round";
    assert_eq!(last(strafe, "attacker retreats"), read(&strafe.replace("after 1 round", "when only air is left")));
    assert_eq!(last(strafe, "attacker tanks=1,5"), read(&strafe.replace("2 tanks", "5 tanks")));
    assert_eq!(last("hero 9/9/9; enemy 7/6", "enemy skill=8,9"), read("hero 9/9/9; enemy 9/6"));
    let from_the_air = varying("attacker 3 fighters; defender 1 infantry", &["attacker tanks=0,1"]).unwrap();
    assert_eq!(from_the_air.measures.name(from_the_air.measure), "captures");
}

#[test]
fn a_setting_that_changes_nothing_and_a_misspelt_name_are_pointed_out() {
    let named = "runs 20; gold fighter Ash, pike; blue fighter Elm, sword";
    let comparison = varying(named, &["gold lefties"]).unwrap();
    let said = comparison.conclusion(&fought(&comparison)).join(" ");
    assert!(said.starts_with("This changes nothing") && said.contains("keeps their own hand"), "{said}");
    let slip = Variants::new(&read(named), &[], &["gold fighter Ahs, bow".into()]).err().unwrap();
    assert!(slip.errors[0].message.contains("did you mean Ash?"));
    assert!(Variants::new(&read(named), &[], &["gold fighter Ashe, bow".into()]).is_err());
}
