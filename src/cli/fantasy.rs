//! Fighting Fantasy on the command line: its part of `odds`, and `play`.

use std::{io::Write, num::NonZeroUsize, time::Instant};

use serde_json::{Map, Value, json};

use super::{
    Failure,
    arguments::{Format, Method},
    failure,
    odds::{Answer, Timing, bar, figure},
    output::{self, BOLD, Out},
    progress::{fight, is_interrupted},
};
use crate::{
    Odds,
    batch::Batch,
    catalog::Fantasy,
    games::fantasy::{
        exact::Unsolved,
        sampled::Exchange,
        scenario::DEFAULT_RUNS,
        study::{self, Prospect, Study},
        tally::Tally,
        words::LONGEST_TOLD,
    },
    text::{GameName, Vocabulary},
};

pub fn answer(scenario: &Fantasy, method: Method, threads: Option<NonZeroUsize>) -> Result<Answer, Failure> {
    let (route, batch, started) = (&scenario.ready, scenario.batch(threads), Instant::now());
    let mut study = match method {
        Method::Sampled => Study::unsolved(route, &is_interrupted),
        _ => Study::new(route, route.scenario.strategy, &is_interrupted),
    };
    let exact_seconds = started.elapsed().as_secs_f64();
    if method == Method::Sampled && study.solution.is_ok() {
        study.solution = Err(Unsolved::Stopped);
    }
    let samples = method != Method::Exact || study::caveat(route, &study.solution).is_some();
    let (tally, sampled_seconds) = if samples { fight(batch, &study.expedition) } else { (Tally::default(), 0.0) };
    let odds = Odds::fantasy(route, &study.solution, &tally);
    let timing = Timing { exact_seconds, sampled_seconds, ..Timing::default() };
    let runs = if samples { batch.runs } else { 0 };
    let mut answer =
        Answer { odds, noun: "fight", runs, timing, text: Vec::new(), json: Vec::new(), figures: Vec::new() };

    let means = answer.odds.exact.as_ref().map(|exact| &exact.means).or(answer
        .odds
        .sampled
        .as_ref()
        .map(|sampled| &sampled.means));
    if let Some(&[(_, rounds), (_, stamina), (_, luck)]) = means.map(Vec::as_slice) {
        writeln!(
            answer.text,
            "On average it takes {rounds:.1} rounds, and a survivor has {stamina:.1} Stamina and {luck:.1} Luck left."
        )?;
    }
    if method != Method::Sampled {
        let prospects = study.prospects(Batch { runs: batch.runs.min(DEFAULT_RUNS), ..batch }, &is_interrupted);
        writeln!(answer.text, "\n{BOLD}By use of Luck{BOLD:#}")?;
        for prospect in &prospects {
            let (name, Some(p)) = (prospect.strategy.name(), prospect.survives) else { continue };
            let mark = if prospect.strategy == route.scenario.strategy { "  (chosen)" } else { "" };
            let how = if prospect.is_exact { "" } else { "  by the dice" };
            writeln!(answer.text, "{name:12}  {:5.1}%  {}{how}{mark}", 100.0 * p, bar("hero", p))?;
            answer.figures.push(figure(["strategy", "", name, if prospect.is_exact { "exact" } else { "p" }], &[p]));
        }
        let entry =
            |of: &Prospect| json!({ "strategy": of.strategy.name(), "hero": of.survives, "exact": of.is_exact });
        answer.json.push(("strategies", prospects.iter().map(entry).collect()));
    }
    if route.is_rolled() {
        let by_skill = study::by_skill(&study.solution, &tally);
        writeln!(answer.text, "\n{BOLD}By the Skill rolled{BOLD:#}")?;
        for (skill, &p) in &by_skill {
            writeln!(answer.text, "{skill:2}  {:5.1}%  {}", 100.0 * p, bar("hero", p))?;
            answer.figures.push(figure(
                ["skill", "", &skill.to_string(), if study.solution.is_ok() { "exact" } else { "p" }],
                &[p],
            ));
        }
        answer.json.push((
            "by_skill",
            by_skill.iter().map(|(skill, &p)| (skill.to_string(), Value::from(p))).collect::<Map<_, _>>().into(),
        ));
    }
    Ok(answer)
}

pub fn play(scenario: &Fantasy, run: u32, format: Format, out: Out) -> Result<(), Failure> {
    let (route, id) = (&*scenario.ready, scenario.run(run));
    let study = Study::unsolved(&scenario.ready, &|| false);
    failure::list("warning", study::caveat(route, &study.solution).as_slice());
    let journal = study.expedition.journal(id, LONGEST_TOLD);
    let rolls = |exchange: &Exchange| match exchange.dice.zip(exchange.totals(route, journal.hero)) {
        Some(([a, b, c, d], (hero, enemy))) => [format!("{a}+{b}: {hero}"), format!("{c}+{d}: {enemy}")],
        None => Default::default(),
    };
    let told = |exchange: &Exchange| exchange.text(route, journal.hero);
    match format {
        Format::Text => {
            writeln!(out, "{}", journal.opening(route))?;
            for (index, exchange) in journal.exchanges.iter().enumerate() {
                if let Some(heading) = journal.heading(route, index) {
                    writeln!(out, "\n{BOLD}{heading}{BOLD:#}\nRound  Hero      Enemy     The hero")?;
                }
                let [hero, enemy] = rolls(exchange);
                writeln!(out, "{:5}  {hero:8}  {enemy:8}  {}", exchange.round, told(exchange))?;
            }
            Ok(writeln!(out, "\n{BOLD}{}{BOLD:#}", journal.ending(route))?)
        }
        Format::Json => {
            let entry = |of: &Exchange| {
                json!({
                    "round": of.round, "dice": of.dice, "luck_dice": of.luck_dice, "text": told(of),
                })
            };
            let report = json!({
                "run": run,
                "outcome": journal.outcome(route), "rounds": journal.exchanges.last().map(|last| last.round),
                "account": journal.exchanges.iter().map(entry).collect::<Vec<_>>(),
            });
            output::json(out, &output::stamped(GameName::FightingFantasy, id.seed, report))
        }
        Format::Csv => {
            let row = |of: &Exchange| [of.round.to_string()].into_iter().chain(rolls(of)).chain([told(of)]).collect();
            output::csv(["round", "hero", "enemy", "text"], journal.exchanges.iter().map(row), out)
        }
    }
}
