//! How long Swordcraft takes, on one thread, to give an answer that is good to 3 points either way.

use serde_json::Value;

use super::{BATTLES, Case, Figure, case, mixed};

const ODDS: Figure = Figure {
    unit: "s to 3 points",
    is_a_rate: false,
    read: |run| {
        let headline = &run.json[if run.json["estimate"].is_null() { "sampled" } else { "estimate" }];
        Some(run.seconds * shortfall(&headline["outcomes"]["gold"])?)
    },
};
const DIFFERENCE: Figure =
    Figure { read: |run| Some(run.seconds * shortfall(&run.json["variants"][1]["difference"])?), ..ODDS };
const FIRST_MOMENT: Figure = Figure { read: |run| Some(run.seconds * shortfall(&run.json["chances"][0])?), ..ODDS };

/// How many times its runs an interval needs, to come down to 3 points either way.
fn shortfall(interval: &Value) -> Option<f64> {
    Some(((interval["high"].as_f64()? - interval["low"].as_f64()?) / 0.06).powi(2))
}

/// The sides are equal, so that the chance, and with it a plain interval's width, is the same under any battle model.
fn mirrored(statements: &str) -> String {
    ["gold", "blue"].map(|side| statements.replace("SIDE", side)).join("\n")
}

pub fn cases() -> Vec<Case> {
    let army = "SIDE squad 13 shield, half armour; SIDE squad 4 two-hander; SIDE squad 4 spear; SIDE squad 3 bow
        SIDE squad 1 healer";
    let line = |size: u32, arena: &str| format!("{}\narena {arena}", mirrored(&format!("{army}; SIDE size {size}")));
    let night = line(200, "130 by 80")
        + "; respawn every 60; mode hold the point
        point at 22 40, named Wood; point at 65 40, named Well; point at 108 40, named Ruin";
    let doctrines = "compare --vary gold+doctrine=shield+wall,charge --runs 300 --threads 1";
    vec![
        case("precision, 25 a side", line(25, "60 by 40"), "odds --runs 400 --threads 1", &[BATTLES, ODDS]),
        case("precision, 250 a side", line(250, "140 by 70"), "odds --runs 100 --threads 1", &[BATTLES, ODDS]),
        case("precision, a night of 200 a side", &night, "odds --runs 60 --threads 1", &[BATTLES, ODDS]),
        case("precision, a comparison", mixed(25, "60 by 40"), doctrines, &[DIFFERENCE]),
        case(
            "precision, a night from its eighth minute",
            night + "; resume run 1 at 480",
            "odds --runs 60 --threads 1",
            &[BATTLES],
        ),
        case(
            "precision, a chance curve",
            line(25, "60 by 40"),
            "play --chances --runs 60 --threads 1",
            &[FIRST_MOMENT],
        ),
    ]
}
