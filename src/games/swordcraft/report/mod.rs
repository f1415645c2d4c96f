//! Reports of a batch's results, and of a single battle.

pub mod battle;
mod debrief;
pub mod estimates;
mod falls;
pub mod odds;
mod sampler;
mod score;
pub mod tally;
mod unknowns;

use std::collections::{BTreeMap, HashMap};

use tiny_sort::stable::sort_by_key;

pub use self::sampler::Battles;
use self::tally::{MEASURES, Tally, Totals};
use super::{
    deployment::Deployment,
    model::{Side, TICKS_PER_SECOND},
};
use crate::{
    batch::{Estimate, Sampled},
    report::{Breakdown, Performance, ReportColor},
    text::{Vocabulary, counted},
};

pub const fn ink(side: Side) -> ReportColor {
    if matches!(side, Side::Gold) { ReportColor::Yellow } else { ReportColor::Blue }
}

/// The means that only a game with a score has.
pub const SCORES: [&str; 3] = ["gold_score", "blue_score", "score"];

pub fn sampled(tally: &Tally) -> Sampled {
    let runs = tally.runs;
    let mean = |total: u64| total as f64 / runs.max(1) as f64;
    let ([gold, blue], seconds) = (tally.wins.into_array(), mean(tally.ticks) / f64::from(TICKS_PER_SECOND));
    let (standing, seams) = (tally.standing.into_values().map(mean), tally.seams.into_values().map(mean));
    let [gold_score, blue_score] = tally.score.score.into_array().map(mean);
    let scores = tally.score.has_a_score().then_some([gold_score, blue_score, gold_score - blue_score]);
    let means = [seconds].into_iter().chain(standing).chain(seams).chain(scores.into_iter().flatten());
    MEASURES.sampled(runs, [gold, blue, runs - gold - blue], means)
}

pub fn breakdown(deployment: &Deployment, tally: &Tally) -> Breakdown {
    let squads = deployment.squads.iter().map(|squad| (squad.side, &*squad.name));
    let people = deployment.fighters.iter().filter_map(|spec| Some((spec.side, spec.name.as_deref()?)));
    let kits = tally.kits.iter().map(|(&(side, kit), totals)| performance(side, kit.name(), totals)).collect();
    Breakdown { squads: in_order(&tally.squads, squads), kits, fighters: in_order(&tally.people, people) }
}

/// The performances in the order of `deployed`, followed by any that only some runs field.
fn in_order<'a>(
    all: &BTreeMap<(Side, String), Totals>,
    deployed: impl Iterator<Item = (Side, &'a str)>,
) -> Vec<Performance> {
    let (places, mut all) = (deployed.zip(0..).collect::<HashMap<_, _>>(), Vec::from_iter(all));
    sort_by_key(&mut all, |((side, name), _)| (*side, places.get(&(*side, &**name)).copied().unwrap_or(usize::MAX)));
    all.into_iter().map(|((side, name), totals)| performance(*side, name, totals)).collect()
}

fn performance(side: Side, name: &str, totals: &Totals) -> Performance {
    let [survives, hits, kills, falls] =
        [totals.survived, totals.hits, totals.kills, totals.falls].map(|sum| sum as f64 / totals.fielded as f64);
    let size = (totals.fielded as f64 / totals.runs as f64).round() as usize;
    Performance { side: side.name(), name: name.into(), size, survives, hits, kills, falls }
}

/// Who wins, in a sentence that claims no more than the intervals allow.
pub fn verdict(tally: &Tally) -> String {
    let [gold, blue, draw] = std::array::from_fn(|outcome| tally.estimated().outcomes[outcome].1);
    let share = |chance: Estimate| format!("{:.0}%", 100.0 * chance.p);
    let (favourite, most) = if gold.p >= blue.p { (Side::Gold, gold) } else { (Side::Blue, blue) };
    if tally.runs == 0 {
        "No battle has finished.".into()
    } else if draw.p > 0.5 {
        format!("Most battles are drawn: {} of them.", share(draw))
    } else if most.low <= gold.p.midpoint(blue.p) {
        let battles = counted(tally.runs, "battle");
        format!("Too close to call after {battles}: Gold wins {} and Blue {}.", share(gold), share(blue))
    } else {
        format!("{} is the favourite, and wins {} of battles.", favourite.title(), share(most))
    }
}
