//! Counts how often the adviser finds an answer that was planted for it, through the real binary.
//!
//!     cargo bench --no-default-features --bench adviser -- [WORD]
//!
//! Each kind of fault is planted in ten scenarios of different sizes, with the cure known. The adviser has found it if its
//! plan gains at least half as much as the cure, on runs that it never saw. With no fault, it must claim nothing.

use std::{env, io::Write, process::Command};

use serde_json::Value;

const SCENARIOS: u32 = 10;
/// The adviser's budget, which is less than it has by default.
const BATTLES: &str = "1200";
const CHECKING_RUNS: &str = "150";

struct Planted {
    name: &'static str,
    /// The scenario, for a number of fighters.
    faulty: fn(u32) -> String,
    /// The text to replace, and what with.
    cure: Option<[&'static str; 2]>,
}

const PLANTED: [Planted; 4] = [
    Planted {
        name: "guarding a point that nobody contests",
        faulty: |size| {
            format!(
                "arena 80 by 40; time limit 180; respawn every 45; points stay taken
                point at 10 10, named Mill; point at 45 20, named Tower; point at 70 22, named Ford
                gold warband Ravens, size {size}; gold warband Foxes, size 8; gold ours Ravens
                blue warband Stags, size {}, at 58 32; blue warband Wolves, size 6, at 72 32
                blue Stags hold Tower; blue Wolves hold Ford; gold Ravens hold Mill",
                size - 2
            )
        },
        cure: Some(["gold Ravens hold Mill", ""]),
    },
    Planted {
        name: "an ally about to be overrun",
        faulty: |size| {
            format!(
                "arena 70 by 60; time limit 240
                gold warband Ravens, size {size}, doctrine hold, at 22 10; gold ours Ravens
                gold warband Foxes, size {size}, doctrine hold, at 48 10
                blue warband Stags, size {}, at 50 52; blue Stags attack Foxes
                at 0 gold Ravens hold",
                2 * size - 1
            )
        },
        cure: Some(["gold Ravens hold", "gold Ravens support Foxes"]),
    },
    Planted {
        name: "healers left exposed",
        faulty: |size| {
            format!(
                "arena 50 by 36; time limit 240; gold squad {size} shield, half armour
                gold squad 4 healer, at 25 26; at 0 gold Healers hold
                blue squad {} shield, half armour; blue doctrine charge",
                size + 1
            )
        },
        cure: Some([", at 25 26; at 0 gold Healers hold", ""]),
    },
    Planted {
        name: "a plan that is already the best",
        faulty: |size| {
            format!(
                "arena 40 by 30; time limit 240; gold lefties 0%; gold squad {size} shield, half armour
                blue squad {} shield, half armour; blue doctrine mob",
                size + 1
            )
        },
        cure: None,
    },
];

fn main() {
    let word = env::args().skip(1).find(|word| !word.starts_with("--")).unwrap_or_default();
    for Planted { name, faulty, cure } in PLANTED.iter().filter(|planted| planted.name.contains(&word)) {
        let is_right = |&number: &u32| {
            let scenario = format!("seed {number}\n{}", faulty(8 + number));
            let advice = skirmish(&scenario, "advise", BATTLES);
            let plan =
                Vec::from_iter(advice["changes"].as_array().unwrap().iter().map(|change| change["text"].to_string()));
            let Some([fault, cure]) = cure else {
                println!("  {number}: {}", if plan.is_empty() { "keep".into() } else { plan.join(" ") });
                return plan.is_empty();
            };
            let before = result(&scenario);
            let [cured, advised] =
                [&scenario.replace(fault, cure), advice["text"].as_str().unwrap()].map(|text| result(text) - before);
            println!("  {number}: the cure gains {cured:.0} and the plan {advised:.0}: {}", plan.join(" "));
            advised > 0.0 && advised >= cured / 2.0
        };
        println!("{name}: {} of {SCENARIOS}", (1..=SCENARIOS).filter(is_right).count());
    }
}

/// The mean margin, or in a game with no score, Gold's percentage of wins.
fn result(scenario: &str) -> f64 {
    let odds = skirmish(scenario, "odds", CHECKING_RUNS);
    odds["sampled"]["means"]["score"]
        .as_f64()
        .unwrap_or(100.0 * odds["estimate"]["outcomes"]["gold"]["p"].as_f64().unwrap())
}

fn skirmish(scenario: &str, command: &str, runs: &str) -> Value {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(scenario.as_bytes()).unwrap();
    let mut skirmish = Command::new(env!("CARGO_BIN_EXE_skirmish"));
    let output = skirmish.arg(command).arg(file.path()).args(["--runs", runs, "--format", "json"]).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}
