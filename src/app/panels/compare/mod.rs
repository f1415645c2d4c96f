//! Comparing variants, in any game: the question, the verdicts, and what to do with them.

mod plots;
mod question;

use bevy_egui::egui::{Button, ProgressBar, RichText, Ui};

use super::widgets::{ERROR, WARNING, heading, hint};
use crate::{
    Scenario,
    app::playground::{Playground, Trial},
    catalog::{AnyGame, compare::Report},
    text::{counted, grouped, write_csv},
};

/// What the user asked for, to be done once the panel has let go of the comparison.
enum Wish {
    Watch(Scenario),
    Adopt(Scenario, String),
    Copy(String),
    Save(String),
}

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    question::show(ui, playground);
    let game = playground.game();
    let comparing = &mut playground.comparing[game];
    let problems = &comparing.problems;
    for (colour, list) in [(ERROR, &problems.errors), (WARNING, &problems.warnings)] {
        list.iter().take(5).for_each(|problem| drop(ui.colored_label(colour, &problem.message)));
    }
    let Some(trial) = &mut comparing.trial else { return };
    match results(ui, trial, &mut comparing.selected) {
        Some(Wish::Watch(Scenario(AnyGame::Swordcraft(battle)))) => playground.watch(&battle, 1),
        Some(Wish::Adopt(scenario, label)) => {
            playground.load(scenario, 1);
            playground.notice = Some(format!("Adopted {label}. Undo goes back."));
        }
        Some(Wish::Copy(table)) => playground.copy(ui.ctx(), table, "the table"),
        Some(Wish::Save(table)) => playground.save_as("comparison.csv", table),
        _ => {}
    }
}

fn results(ui: &mut Ui, trial: &mut Trial, selected: &mut usize) -> Option<Wish> {
    let (fought, planned) = trial.progress();
    if trial.is_running() {
        let words = if planned == 0 {
            "Working it out".into()
        } else {
            format!("{} of {} runs each", grouped(fought), grouped(planned))
        };
        ui.add(ProgressBar::new(fought as f32 / planned.max(1) as f32).text(words));
    }
    let Some((report, is_over)) = trial.report() else {
        if !trial.is_running() && !trial.was_cancelled {
            ui.colored_label(WARNING, "This measure needs exact answers, and not every variant has one.");
        }
        return None;
    };
    let comparison = &trial.comparison;
    // Intervals that are read as they fill in would cry wolf, so the words wait for the end.
    let conclusion = if is_over { comparison.conclusion(&report) } else { Vec::new() };
    // A matrix has a sentence for each column, which would push its picture out of sight.
    let (above, below) = conclusion.split_at(if comparison.variants.matrix.is_some() {
        conclusion.len().min(1)
    } else {
        conclusion.len()
    });
    for (index, sentence) in above.iter().enumerate() {
        ui.label(if index == 0 { RichText::new(sentence).strong().size(14.0) } else { sentence.into() });
    }
    let method = if report.is_exact { "exact".into() } else { format!("from {} each", counted(report.runs, "run")) };
    hint(
        ui,
        format!(
            "{}, {method}{}.",
            comparison.subject(),
            if trial.was_cancelled { " before it was cancelled" } else { "" }
        ),
    );
    match comparison.matrix(&report) {
        Some(matrix) => plots::heat_map(ui, comparison, &report, &matrix, selected),
        None => plots::intervals(ui, comparison, &report, is_over, selected),
    }
    let mut wish = chosen(ui, trial, &report, is_over, *selected);
    below.iter().for_each(|sentence| drop(ui.label(sentence)));
    if is_over {
        ui.horizontal_wrapped(|ui| {
            let table = || {
                let mut table = Vec::new();
                write_csv(
                    trial.comparison.table(Some(&report), &trial.shaken(), trial.was_cancelled || trial.is_running()),
                    &mut table,
                )
                .ok()?;
                String::from_utf8(table).ok()
            };
            for (title, make) in [("Copy the table", Wish::Copy as fn(_) -> _), ("Save as CSV...", Wish::Save)] {
                if ui.button(title).clicked() {
                    wish = table().map(make);
                }
            }
        });
        robustness(ui, trial, &report);
    }
    wish
}

/// The variant that was clicked.
fn chosen(ui: &mut Ui, trial: &Trial, report: &Report, is_over: bool, selected: usize) -> Option<Wish> {
    let comparison = &trial.comparison;
    let (variant, row) = (&comparison.variants.list[selected], &report.rows[selected]);
    let group = ui.group(|ui| {
        ui.set_width(ui.available_width());
        ui.strong(&variant.label);
        let interval = comparison.interval(row.value);
        let against = if selected == 0 { ":" } else { ". Against the first it is" };
        let judgement =
            if is_over { format!("{against} {}.", comparison.judgement(report, row)) } else { String::new() };
        ui.label(format!("{}{interval}{judgement}", comparison.figure(row.value.p)));
        let buttons = ui.horizontal(|ui| {
            let watches = matches!(variant.scenario.0, AnyGame::Swordcraft(_)) && ui.button("Watch it").clicked();
            let adopts = ui.button("Adopt it").on_hover_text("Make it the scenario").clicked();
            let scenario = variant.scenario.clone();
            if adopts {
                Some(Wish::Adopt(scenario, variant.label.clone()))
            } else {
                watches.then_some(Wish::Watch(scenario))
            }
        });
        buttons.inner
    });
    group.inner
}

fn robustness(ui: &mut Ui, trial: &mut Trial, report: &Report) {
    if trial.comparison.check_can_be_shaken().is_err() {
        return;
    }
    heading(ui, "Does it rest on a guess?");
    hint(ui, "The intervals cover luck alone. The model's five fixed estimates can matter more.");
    let is_done = trial.robustness.as_ref().is_some_and(|(_, run)| run.tally().runs == run.runs);
    if !is_done && ui.add_enabled(!trial.is_running(), Button::new("Test the estimates")).clicked() {
        trial.shake(report).unwrap_or_else(|why| drop(ui.colored_label(ERROR, why.to_string())));
    }
    let (Some((robustness, _)), shaken) = (&trial.robustness, trial.shaken()) else { return };
    plots::tornado(ui, &trial.comparison, robustness, &shaken);
    if !trial.is_running() {
        ui.label(trial.comparison.survival(robustness, &shaken).join(" "));
    }
}
