//! Sets this checkout's speed and memory beside another commit's, through the two real binaries in turn.
//!
//!     cargo bench --no-default-features --bench against -- COMMIT [WORD]
//!
//! The commit is built under the target folder. With a WORD, only the cases that have it in their name are run.

mod cases;

use std::{
    fs,
    io::{Read, Seek},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use cases::{Case, Figure, Run};
use wait4::Wait4;

const ROUNDS: usize = 5;
/// A command is stopped after this long, and its case is not tried again.
const PATIENCE: Duration = Duration::from_secs(120);

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let Some(commit) = words.first() else { return println!("give a commit to compare with, after \"--\"") };
    let binaries = [PathBuf::from(env!("CARGO_BIN_EXE_skirmish")), build(commit)];
    println!("The median of {ROUNDS} rounds. A ratio over 1 is in this checkout's favour.");
    println!("{:<62}{:>10}{commit:>10}  Ratio (range)", "", "Now");
    for case in cases::all().iter().filter(|case| words.get(1).is_none_or(|word| case.name.contains(word))) {
        // In turn, so that a change in the machine's load falls on both.
        let mut rounds = [Vec::new(), Vec::new()];
        for round in 0..ROUNDS {
            for (runs, binary) in rounds.iter_mut().zip(&binaries).filter(|(runs, _)| runs.len() == round) {
                runs.extend(run(binary, case));
            }
        }
        case.figures.iter().for_each(|figure| print(case, figure, &rounds));
    }
}

fn build(commit: &str) -> PathBuf {
    let succeed = |command: &mut Command| assert!(command.status().is_ok_and(|it| it.success()), "{command:?} failed");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("against");
    let (source, target) = (folder.join("source"), folder.join("target"));
    let git = |folder: &Path, arguments: &[&str]| succeed(Command::new("git").current_dir(folder).args(arguments));
    fs::create_dir_all(&source).expect("the target folder can be written to");
    git(&source, &["init", "--quiet"]);
    git(&source, &["fetch", "--quiet", "--force", env!("CARGO_MANIFEST_DIR"), "refs/*:refs/theirs/*", "HEAD"]);
    let named = Command::new("git").args(["-C", env!("CARGO_MANIFEST_DIR"), "rev-parse", commit]).output();
    git(&source, &["checkout", "--quiet", String::from_utf8_lossy(&named.expect("git runs").stdout).trim()]);
    let build = ["build", "--release", "--locked", "--no-default-features", "--target-dir"];
    succeed(Command::new(env!("CARGO")).current_dir(&source).args(build).arg(&target));
    target.join("release/skirmish")
}

/// `None` if it took too long, or that commit cannot do it.
fn run(binary: &Path, case: &Case) -> Option<Run> {
    let (scenario, mut output) = (tempfile::NamedTempFile::new().unwrap(), tempfile::tempfile().unwrap());
    fs::write(&scenario, &case.scenario).unwrap();
    let mut command = Command::new(binary);
    command.arg(&case.arguments[0]).arg(scenario.path()).args(&case.arguments[1..]).args(["--format", "json"]);
    let started = Instant::now();
    let mut child = command.stdout(output.try_clone().unwrap()).stderr(Stdio::null()).spawn().expect("it runs");
    let used = loop {
        if let Some(used) = child.try_wait4().unwrap() {
            break used;
        } else if started.elapsed() > PATIENCE {
            child.kill().and_then(|()| child.wait()).unwrap();
            return None;
        }
        thread::sleep(started.elapsed() / 100);
    };
    if !used.status.success() {
        return None;
    }
    let (seconds, mut json) = (started.elapsed().as_secs_f64(), String::new());
    output.rewind().and_then(|()| output.read_to_string(&mut json)).unwrap();
    let json = serde_json::from_str(&json).unwrap_or_default();
    Some(Run { seconds, megabytes: used.rusage.maxrss as f64 / 1e6, json })
}

fn print(case: &Case, figure: &Figure, rounds: &[Vec<Run>; 2]) {
    let [now, then] = rounds.each_ref().map(|runs| runs.iter().filter_map(figure.read).collect::<Vec<_>>());
    let ratios = now.iter().zip(&then).map(|(now, then)| if figure.is_a_rate { now / then } else { then / now });
    let sorted = |mut figures: Vec<f64>| {
        figures.sort_by(f64::total_cmp);
        figures
    };
    let ratios = sorted(ratios.collect());
    let [now, then] =
        [now, then].map(sorted).map(|all| all.get(all.len() / 2).map_or("no result".into(), |it| rounded(*it)));
    let ratio = match ratios[..] {
        [least, .., most] => format!("{:.2} ({least:.2} to {most:.2})", ratios[ratios.len() / 2]),
        _ => String::new(),
    };
    println!("{:<62}{now:>10}{then:>10}  {ratio}", format!("{}: {}", case.name, figure.unit));
}

/// Formats a number to three significant figures.
fn rounded(figure: f64) -> String {
    format!("{figure:.*}", (2.0 - figure.log10().floor()).clamp(0.0, 6.0) as usize)
}
