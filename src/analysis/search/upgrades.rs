//! Ranks upgrades by their effect on the probability of winning, and finds the fighters whose absence costs most.

use serde_json::{Value, json};
use tiny_sort::stable::sort_by;

use super::{
    WIN, checked,
    experiment::Experiment,
    report::{SHEET, chance_in_words, points, sheet_row},
    run_budget,
};
use crate::{
    analysis::{report_header, study::BatchExecutor},
    batch::Estimate,
    catalog::{Checked, Scenario},
    game::Planned,
    report::{Block, Medium, Report, heading, hint, spans, strong},
    text::{counted, grouped, listed},
};

/// How many absences are measured and reported.
const MAX_ABSENCES: usize = 3;
/// The percentage of the budget spent on picking those absences.
const PICKING_PERCENT: u64 = 30;

pub struct UpgradeRanking {
    scenario: Scenario,
    baseline: Option<Estimate>,
    /// Each upgrade's description and its change in the probability of winning, the largest gain first.
    upgrades: Vec<(String, Estimate)>,
    /// Each absence's description and its change in the probability of winning, the largest loss first.
    missed: Vec<(String, Estimate)>,
    battles: u64,
    fresh_runs: u64,
    is_partial: bool,
}

pub async fn upgrades<G: Planned>(
    base: Checked<G>,
    budget: Option<u32>,
    executor: impl BatchExecutor,
) -> UpgradeRanking {
    let (game, scenario) = (&*base.ready, base.clone().erased());
    let mut budget = run_budget(executor, scenario.clone(), budget).await;
    let mut absences = game.absences();
    if absences.len() > MAX_ABSENCES {
        let (mut worst, battles) =
            (Experiment::for_the_worst(game, Vec::new(), absences), budget.percent(PICKING_PERCENT));
        worst.run(&mut budget, "Looking for who is missed", battles, &|_| None).await;
        absences = worst.ranked().into_iter().take(MAX_ABSENCES).map(|(absence, _)| absence.clone()).collect();
    }
    let variant = |change| Some((game.describe(&change), checked::<G>(&game.changed(&[change]))?.erased()));
    let [(upgrades, upgraded), (absences, depleted)]: [(Vec<_>, Vec<_>); 2] =
        [game.upgrades(), absences].map(|all| all.into_iter().filter_map(variant).unzip());
    let (all, battles) = ([vec![scenario.clone()], upgraded, depleted].concat(), budget.left());
    let trial = budget.trial("Measuring on fresh runs", all, 1, battles).await;
    let measured = |all: Vec<String>, first: usize, sign: f64| {
        let (claims, variants) = (all.len(), (first..).take_while(|_| trial.runs() > 0));
        let gain = |variant| trial.contrast(WIN, &|other| i32::from(other == variant) - i32::from(other == 0), claims);
        let mut all = Vec::from_iter(all.into_iter().zip(variants.map(gain)));
        sort_by(&mut all, |a, b| (sign * b.1.p).total_cmp(&(sign * a.1.p)));
        all
    };
    UpgradeRanking {
        scenario,
        baseline: (trial.runs() > 0).then(|| trial.level(WIN, 0)),
        missed: measured(absences, 1 + upgrades.len(), -1.0),
        upgrades: measured(upgrades, 1, 1.0),
        battles: budget.spent,
        fresh_runs: trial.runs(),
        is_partial: budget.is_stopped,
    }
}

fn verdict(gain: Estimate) -> &'static str {
    match gain {
        Estimate { low, .. } if low > 0.0 => "better",
        Estimate { high, .. } if high < 0.0 => "worse",
        _ => "too small to tell",
    }
}

/// A numbered list of effects, and a note of which are too close to the first to tell apart.
fn ranked(title: &str, all: &[(String, Estimate)]) -> Vec<Block> {
    let Some(&(_, first)) = all.first() else { return Vec::new() };
    let line = |(number, (words, gain)): (u32, &(String, Estimate))| {
        format!("{number}. {words}: {}, {}.", points(*gain), verdict(*gain)).into()
    };
    let is_level = |gain: Estimate| (gain.p - first.p).abs() <= gain.half_width().max(first.half_width());
    let level: Vec<_> =
        (1..).zip(all).filter(|(_, (_, gain))| is_level(*gain)).map(|(number, _): (u32, _)| number).collect();
    let caveat =
        (level.len() > 1).then(|| hint(format!("The gaps between {} are too small to tell.", listed(level))).into());
    [heading(title)].into_iter().chain((1..).zip(all).map(line)).chain(caveat).collect()
}

impl UpgradeRanking {
    pub fn report(&self, medium: Medium) -> Report<'static> {
        let list = |all: &[(String, Estimate)]| {
            Value::from_iter(
                all.iter().map(|(text, gain)| json!({ "text": text, "gain": gain, "verdict": verdict(*gain) })),
            )
        };
        let mut report = report_header(&self.scenario).then(Report::of_fields(json!({
            "partial": self.is_partial, "baseline": self.baseline, "upgrades": list(&self.upgrades), "missed": list(&self.missed),
            "battles": self.battles, "fresh_runs": self.fresh_runs,
        })));
        let rows = |kind, all: &[(String, Estimate)]| {
            Vec::from_iter(all.iter().map(|(text, gain)| sheet_row(kind, text, Some(*gain))))
        };
        report.set_sheet(
            SHEET,
            [
                vec![sheet_row("baseline", "", self.baseline)],
                rows("upgrade", &self.upgrades),
                rows("missed", &self.missed),
            ]
            .concat(),
        );
        report
            .warnings
            .extend(self.is_partial.then(|| "stopped before all the runs were fought; the result is partial".into()));
        let method = format!(": {}, seed {}", counted(self.battles, "battle"), self.scenario.header().seed);
        report
            .blocks
            .extend((medium == Medium::Print).then(|| Block::sentence(spans![strong(self.scenario.title()), method])));
        let Some(baseline) = self.baseline else {
            return report.then(Report::from_iter(["Nothing had been measured."]));
        };
        report.add(format!(
            "As things are, we win {}. The figures below are points on top of that.",
            chance_in_words(baseline)
        ));
        report.blocks.extend(
            [ranked("What to get next", &self.upgrades), ranked("Who would be missed most", &self.missed)].concat(),
        );
        let method = format!(
            "From {} fresh runs of each. A list's intervals all hold together 95% of the time.",
            grouped(self.fresh_runs)
        );
        report.blocks.extend([Block::Gap, hint(method).into()]);
        report
    }
}
