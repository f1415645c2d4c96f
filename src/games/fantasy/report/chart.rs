//! The report for the Skill chart.

use serde_json::json;

use crate::{
    batch::Batch,
    games::fantasy::chart::{Chart, SkillChartParams},
    report::{Block, HeatCell, HeatMap, Report, spans, strong},
    text::{counted, percent},
};

/// The chart as a heat map of percentages, to this many decimal places.
pub fn heat_map(chart: &Chart, places: usize) -> Block {
    let skills = 1..=chart.len() as u32;
    Block::HeatMap(HeatMap::new([skills.clone(), skills], 42.0, |hero, enemy| {
        let chance = chart[hero as usize - 1][enemy as usize - 1];
        let hover = format!("Skill {hero} against {enemy}: {}", percent(chance));
        HeatCell { heat: 2.0 * chance - 1.0, text: format!("{:.places$}", 100.0 * chance), hover }
    }))
}

/// `sampled` is the chart that `batch` produced, with the runs completed per cell.
pub fn report(
    duels: SkillChartParams,
    exact: Option<Chart>,
    sampled: Option<(Chart, u32)>,
    batch: Batch,
) -> Report<'static> {
    let SkillChartParams { hero_stamina, enemy_stamina, most_skill } = duels;
    let (is_partial, runs) = sampled.as_ref().map_or((false, 0), |&(_, fought)| (fought < batch.runs, fought));
    let (sampled, fights) = (sampled.map(|(chart, _)| chart).filter(|_| runs > 0), counted(runs, "fight"));
    let terms = format!(", at Stamina {hero_stamina} against {enemy_stamina} and with no Luck");
    let mut report = Report::from_iter([
        Block::sentence(spans![strong("The hero's chance in percent"), terms]),
        "The hero's Skill is down, and the enemy's across.".into(),
    ]);
    report.warnings.extend(is_partial.then(|| format!("stopped after {fights} a cell; the result is partial")));
    let dice = format!("{fights} a cell, seed {}{}", batch.seed, if is_partial { " (partial)" } else { "" });
    for (how, chart) in [("Exact", &exact), (&dice, &sampled)] {
        let blocks = chart.as_ref().map(|chart| [Block::Gap, how.into(), heat_map(chart, 1)]);
        report.blocks.extend(blocks.into_iter().flatten());
    }
    report.set(json!({
        "hero_stamina": hero_stamina, "enemy_stamina": enemy_stamina,
        "exact": exact.as_ref().map(|chart| json!({ "hero": chart })),
        "sampled": sampled.as_ref().map(|chart| json!({ "runs": runs, "seed": batch.seed, "hero": chart })),
        "partial": is_partial,
    }));
    let side = most_skill as usize;
    // Only a partial result has the `partial` and `runs` columns.
    let mark = is_partial.then(|| [true.to_string(), runs.to_string()]);
    let rows = (0..side * side).map(move |cell| (cell / side, cell % side)).map(move |(hero, enemy)| {
        let cell =
            |chart: &Option<Chart>| chart.as_ref().map(|chart| chart[hero][enemy].to_string()).unwrap_or_default();
        let figures = [(hero + 1).to_string(), (enemy + 1).to_string(), cell(&exact), cell(&sampled)];
        figures.into_iter().chain(mark.iter().flatten().cloned()).collect()
    });
    let heading = ["hero_skill", "enemy_skill", "exact", "sampled", "partial", "runs"];
    report.set_sheet(&heading[..if is_partial { 6 } else { 4 }], rows);
    report
}
