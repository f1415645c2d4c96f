//! Tests of the fit. Every log is simulated by the model itself with known estimates, since no real logs exist.

use super::*;
use crate::{
    analysis::study::{BlockingExecutor, finished},
    catalog::Scenario,
    games::swordcraft::{deployment::Deployment, model::seconds, sim::Battle},
    text::{Problems, sheets},
};

const BOUT: &str = "arena 30 by 24; gold squad 7 sword and shield; blue squad 7 two-hander, half armour";

fn simulated_log(planted: &str, bouts: u32) -> String {
    let truth: Checked<Deployment> = format!("{BOUT}; seed 77; {planted}").parse().unwrap();
    let row = |run| {
        let mut battle = Battle::new(truth.ready.clone(), truth.run(run));
        let ending = battle.finish();
        let left = ending.winner.map_or(0, |side| battle.scoreboard().standing[side]);
        let winner = ending.winner.map_or("draw".into(), |side| side.to_string());
        format!("friday.txt,{winner},{},{left}\n", seconds(ending.ticks) / 60.0)
    };
    LOG_HEADING.join(",") + "\n" + &(1..=bouts).map(row).collect::<String>()
}

fn read(log: &str) -> Result<Vec<LoggedBout<Deployment>>, Problems> {
    let open = |name: &str| {
        if name == "friday.txt" { Ok(BOUT.parse::<Scenario>().unwrap()) } else { Err("no such file".into()) }
    };
    Ok(read_log(&sheets(log.as_bytes())?, open)?.0)
}

fn fitted(log: &str) -> Fit {
    finished(fit(read(log).unwrap(), None, BlockingExecutor(&(), None))).unwrap()
}

#[test]
fn planted_estimates_are_recovered_from_a_simulated_log() {
    for (planted, truths) in [
        ("assume wait time 25; assume covered block 80%", [25.0, 80.0]),
        ("assume wait time 2; assume covered block 35%", [2.0, 35.0]),
    ] {
        let fit = fitted(&simulated_log(planted, 40));
        assert_eq!(fit.caveat(), None, "{planted}");
        for (Posterior { range, dial, .. }, truth) in fit.posteriors.iter().zip(truths) {
            assert!((range[0]..=range[1]).contains(&truth), "{}: {range:?} for {truth}", dial.name);
        }
        assert!(
            fit.posteriors.iter().any(Posterior::is_learnt) && fit.fitted.minutes < fit.unfitted.minutes,
            "{planted}"
        );
        BOUT.parse::<Scenario>().unwrap().with(&fit.statements().join("\n")).unwrap();
    }
}

#[test]
fn a_short_log_and_one_that_the_model_already_explains_teach_nothing() {
    for log in [simulated_log("assume wait time 25", 3), simulated_log("", 30)] {
        let fit = fitted(&log);
        assert!(fit.caveat().is_some() && fit.statements().is_empty(), "{:?}", fit.statements());
    }
}

#[test]
fn a_log_is_read_as_people_keep_it_and_a_bad_cell_is_named() {
    let bouts = read("Our bouts\n\nResult;File;Duration\nUs;friday.txt;2:30\ntie;friday.txt;1,5\n").unwrap();
    let read_as: Vec<_> = bouts.iter().map(|bout| (bout.outcome, bout.seconds)).collect();
    assert_eq!(read_as, [(0, Some(150.0)), (2, Some(90.0))]);
    let why = read("scenario,winner,survivors\nfriday.txt,red,\nfriday.txt,gold,8\nlost.txt,blue,1")
        .err()
        .unwrap()
        .to_string();
    for said in ["row 2", "gold, blue, draw", "row 3", "row 4", "no such file"] {
        assert!(why.contains(said), "{why}");
    }
}
