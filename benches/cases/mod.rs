//! The work that `against` measures.

mod axis;
mod commander;
mod fantasy;
mod precision;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;

const MIXED: &str = include_str!("../mixed.txt");
const SOLVE: &str = "odds --method exact";

pub struct Case {
    pub name: String,
    pub scenario: String,
    /// The command, and what follows the scenario.
    pub arguments: Vec<String>,
    pub figures: &'static [Figure],
}

pub struct Run {
    pub seconds: f64,
    pub megabytes: f64,
    pub json: Value,
}

pub struct Figure {
    pub unit: &'static str,
    /// More is better.
    pub is_a_rate: bool,
    pub read: fn(&Run) -> Option<f64>,
}

const SECONDS: Figure = Figure { unit: "s", is_a_rate: false, read: |run| Some(run.seconds) };
const MEMORY: Figure = Figure { unit: "peak MB", is_a_rate: false, read: |run| Some(run.megabytes) };
const SOLVING: Figure = Figure {
    unit: "ms to solve",
    is_a_rate: false,
    read: |run| Some(1e3 * run.json["timing"]["exact_seconds"].as_f64()?),
};
const STEPS: Figure = Figure {
    unit: "million fighter-steps/s",
    is_a_rate: true,
    read: |run| Some(run.json["timing"]["fighter_steps"].as_f64()? / 1e6 / run.seconds),
};
const BATTLES: Figure = Figure {
    unit: "battles/s",
    is_a_rate: true,
    read: |run| Some(run.json["sampled"]["runs"].as_f64()? / run.seconds),
};
const MILLIONS: Figure = Figure { unit: "million/s", is_a_rate: true, read: |run| Some((BATTLES.read)(run)? / 1e6) };

/// The `command`'s words are parted by spaces, and a `+` is a space within one.
fn case(name: impl Into<String>, scenario: impl Into<String>, command: &str, figures: &'static [Figure]) -> Case {
    let arguments = command.split(' ').map(|word| word.replace('+', " ")).collect();
    Case { name: name.into(), scenario: scenario.into(), arguments, figures }
}

pub fn all() -> Vec<Case> {
    [melee(), precision::cases(), terrain(), memory(), commander::cases(), axis::cases(), fantasy::cases()]
        .into_iter()
        .flatten()
        .collect()
}

fn mixed(size: u32, arena: &str) -> String {
    format!("{MIXED}gold size {size}; blue size {size}; arena {arena}\n")
}

fn melee() -> Vec<Case> {
    let batches =
        [(25, "60 by 40", 400, 1), (25, "60 by 40", 400, 2), (250, "140 by 70", 12, 1), (2500, "500 by 100", 1, 1)];
    let batch = |(size, arena, runs, threads)| {
        let command = format!("odds --runs {runs} --threads {threads}");
        case(format!("melee, {size} a side, threads {threads}"), mixed(size, arena), &command, &[STEPS, BATTLES])
    };
    batches.map(batch).into()
}

fn terrain() -> Vec<Case> {
    // Pieces of `size` metres or up to half as much again, which start anywhere in the `ranges` of x and y.
    let strewn = |kind: &str, count, ranges: [[f32; 2]; 2], size: [f32; 2]| -> String {
        let mut random = Pcg32::seed_from_u64(1);
        let mut piece = |_| {
            let [x, y] = ranges.map(|[low, high]| random.random_range(low..high));
            let [width, depth] = size.map(|metres| metres * random.random_range(1.0..1.5));
            format!("terrain {kind} from {x:.1} {y:.1} to {:.1} {:.1}\n", x + width, y + depth)
        };
        (0..count).map(&mut piece).collect()
    };
    let mut cases = Vec::new();
    for (kind, count) in [("wall", 100), ("wall", 1000), ("water", 100), ("water", 1000)] {
        let scenario = mixed(25, "300 by 300") + &strewn(kind, count, [[1.0, 290.0]; 2], [3.0, 2.0]);
        cases.push(case(format!("terrain, {count} of {kind}, check"), &scenario, "check", &[SECONDS]));
        let start = "odds --runs 1 --set time+limit+2";
        cases.push(case(format!("terrain, {count} of {kind}, a battle's first 2 s"), scenario, start, &[SECONDS]));
    }
    for count in [10, 300] {
        let hills = strewn("hill", count, [[0.0, 7.0], [0.0, 4.0]], [35.0, 24.0]);
        let scenario = format!("gold squad 25 bow; blue squad 25 bow\n{hills}");
        cases.push(case(
            format!("terrain, archers on {count} hills"),
            scenario,
            "odds --runs 4 --threads 1",
            &[SECONDS],
        ));
    }
    let sealed = mixed(2500, "500 by 100") + "time limit 3600; terrain wall from 0 50 to 500 50";
    cases.push(case("terrain, a sealed hour at 2500 a side", sealed, "odds --runs 1", &[SECONDS]));
    cases
}

fn memory() -> Vec<Case> {
    let doctrines = "compare --vary gold+doctrine --vary blue+doctrine --runs 16 --threads 16";
    let shares: Vec<_> = (0..200).map(|halves| format!("{}%", f64::from(halves) / 2.0)).collect();
    let many = format!("compare --vary gold+lefties={} --runs 4 --threads 4", shares.join(","));
    let duel = "gold squad 1 sword; blue squad 1 sword";
    vec![
        case("memory, 100 variants on 16 threads", include_str!("../../scenarios/warbands.txt"), doctrines, &[MEMORY]),
        case("memory, 200 variants at 2500 a side", mixed(2500, "500 by 100") + "time limit 1 s", &many, &[MEMORY]),
        case("memory, 2,000 duels", duel, "odds --runs 2000", &[MEMORY]),
        case("memory, 40,000 duels", duel, "odds --runs 40000", &[MEMORY]),
    ]
}

fn sample(runs: u32, threads: u32) -> String {
    format!("odds --method sampled --runs {runs} --threads {threads}")
}
