//! Getting ready for a night, and commanding it.

use super::{BATTLES, Case, Figure, MEMORY, SECONDS, case, mixed};

/// The adviser's own figure, which is from runs that did not pick its plan.
const GAIN: Figure =
    Figure { unit: "points gained", is_a_rate: true, read: |run| Some(100.0 * run.json["gain"]["p"].as_f64()?) };

pub fn cases() -> Vec<Case> {
    let roster: String = (0..2500).map(|number| format!("Fighter {number},pike,half\n")).collect();
    vec![
        case("commander, advice at 25 a side", mixed(25, "60 by 40"), "advise --threads 2", &[SECONDS, GAIN, MEMORY]),
        case(
            "commander, advice for a roster",
            include_str!("../../scenarios/half-known.txt"),
            "advise --threads 2",
            &[SECONDS, GAIN],
        ),
        case("commander, a roster of 2,500", format!("Name,Kit,Armour\n{roster}"), "roster", &[SECONDS]),
        case(
            "commander, the chance through a battle",
            include_str!("../../scenarios/the-bridge.txt"),
            "play --chances --threads 2",
            &[SECONDS],
        ),
        case(
            "commander, six warbands",
            include_str!("../../scenarios/six-warbands.txt"),
            "odds --runs 10 --threads 1",
            &[BATTLES],
        ),
    ]
}
