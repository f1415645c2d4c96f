//! The Compare panel, for any game: a comparison's results, and buttons to watch, adopt or export its variants.

use bevy_egui::egui::{Button, ProgressBar, Ui};

use super::{
    Shell, question,
    report::{self, Page},
    theme::{ERROR, WARNING},
    widgets::{heading, hint},
};
use crate::{
    analysis::compare::{Comparison, Standings, Variant},
    catalog::Scenario,
    forms::{Request, Widgets},
    report::{Action, Block, Medium, with_headline},
    session::{ComparisonRun, ComparisonState},
    text::{counted, csv_text, grouped},
};

/// What a game with a 3D field should now show on it.
pub enum Watch {
    Variant(Variant),
    Scenario,
}

/// A button's request, carried out once the panel no longer borrows the comparison.
enum PanelRequest {
    Watch(Variant),
    Adopt(Variant),
    Copy(String),
    Save(String),
}

pub fn show(ui: &mut Ui, shell: &mut Shell) -> Option<Watch> {
    let has_started = question::show(ui, shell);
    let scenario = shell.scenario().clone();
    let ComparisonState { problems, trial, selected, .. } = &mut shell.document().comparing;
    for (colour, list) in [(ERROR, &problems.errors), (WARNING, &problems.warnings)] {
        list.iter().take(5).for_each(|problem| drop(ui.colored_label(colour, &problem.message)));
    }
    match trial.as_mut().and_then(|trial| results(ui, trial, selected, &scenario)) {
        Some(PanelRequest::Watch(variant)) => return Some(Watch::Variant(variant)),
        Some(PanelRequest::Adopt(variant)) => adopt(shell, &variant),
        Some(PanelRequest::Copy(table)) => shell.copy(ui.ctx(), table, "the table"),
        Some(PanelRequest::Save(table)) => Widgets::request(ui, Request::save_csv("comparison.csv", &table)),
        None => {}
    }
    has_started.then_some(Watch::Scenario)
}

pub fn adopt(shell: &mut Shell, Variant { scenario, label }: &Variant) {
    shell.adopt(label, scenario);
}

fn results(ui: &mut Ui, trial: &mut ComparisonRun, selected: &mut usize, scenario: &Scenario) -> Option<PanelRequest> {
    let (fought, planned) = trial.progress();
    if trial.is_running() {
        ui.ctx().request_repaint();
        let runs = format!("{} of {} runs each", grouped(fought), grouped(planned));
        let bar = ProgressBar::new(fought as f32 / planned.max(1) as f32);
        ui.add(bar.text(if planned == 0 { "Working it out" } else { &runs }));
    }
    let Some((standings, is_over)) = trial.standings() else {
        if !trial.is_running() && !trial.was_cancelled {
            ui.colored_label(WARNING, "This measure needs exact answers, and not every variant has one.");
        }
        return None;
    };
    let comparison = &trial.comparison;
    // Reading intervals while they fill in would inflate false positives, so the conclusion waits for the end.
    let mut above = if is_over { comparison.conclusion(&standings) } else { Vec::new() };
    // A matrix has a sentence for each column. They go below its picture, so as not to push it out of sight.
    let below = if comparison.variants.matrix.is_some() { above.split_off(above.len().min(1)) } else { Vec::new() };
    let mut renderer = Page::new(comparison.baseline().game(), *selected);
    with_headline(above, 14.0).for_each(|sentence| renderer.block(ui, &Block::from(sentence)));
    let method =
        if standings.is_exact { "exact".into() } else { format!("from {} each", counted(standings.runs, "run")) };
    let cut_short = if trial.was_cancelled { " before it was cancelled" } else { "" };
    hint(ui, format!("{}, {method}{cut_short}.", comparison.subject()));
    let mut export = None;
    ui.horizontal_wrapped(|ui| {
        for (title, make) in
            [("Copy the table", PanelRequest::Copy as fn(_) -> _), ("Save as CSV...", PanelRequest::Save)]
        {
            if is_over && ui.button(title).clicked() {
                export = Some(make(table(trial, &standings)));
            }
        }
    });
    renderer.blocks(ui, &comparison.picture(&standings, is_over, Medium::Screen(ui.available_width())));
    if let Some(Action::Select { variant }) = renderer.action {
        *selected = variant;
    }
    let request = ui.group(|ui| card(ui, comparison, &standings, is_over, *selected, scenario)).inner.or(export);
    below.iter().for_each(|sentence| drop(ui.label(sentence)));
    if is_over {
        robustness(ui, trial, &standings);
    }
    request
}

fn table(trial: &ComparisonRun, standings: &Standings) -> String {
    csv_text(trial.comparison.sheet(Some(standings), &trial.sensitivities(), trial.was_cancelled || trial.is_running()))
}

/// Draws the selected variant's result, with buttons to watch or adopt it.
fn card(
    ui: &mut Ui,
    comparison: &Comparison,
    standings: &Standings,
    is_over: bool,
    selected: usize,
    scenario: &Scenario,
) -> Option<PanelRequest> {
    let (variant, row) = (&comparison.variants.list[selected], &standings.rows[selected]);
    ui.set_width(ui.available_width());
    ui.strong(&variant.label);
    let against = if selected == 0 { ":" } else { ". Against the first it is" };
    let judgement =
        if is_over { format!("{against} {}.", comparison.judgement(standings, row)) } else { String::new() };
    ui.label(format!("{}{}{judgement}", comparison.figure(row.value.p), comparison.interval(row.value)));
    let buttons = ui.horizontal(|ui| {
        let watches = variant.scenario.game().has_field && ui.button("Watch it").clicked();
        let adopts = !variant.scenario.fights_as(scenario)
            && ui.button("Adopt it").on_hover_text("Make it the scenario").clicked();
        adopts
            .then(|| PanelRequest::Adopt(variant.clone()))
            .or_else(|| watches.then(|| PanelRequest::Watch(variant.clone())))
    });
    buttons.inner
}

/// Draws the sensitivity test: its button, and a tornado plot of the results.
fn robustness(ui: &mut Ui, trial: &mut ComparisonRun, standings: &Standings) {
    if trial.comparison.check_has_estimates().is_err() {
        return;
    }
    heading(ui, "Does it rest on a guess?");
    hint(
        ui,
        "The chances are over luck and the drawn estimates. This also moves the five most contested, on fresh runs.",
    );
    let is_done = trial.robustness.as_ref().is_some_and(|(_, run)| run.tally().runs == run.runs());
    if !is_done && ui.add_enabled(!trial.is_running(), Button::new("Test the estimates")).clicked() {
        trial.shake(standings).unwrap_or_else(|why| drop(ui.colored_label(ERROR, why.to_string())));
    }
    let (Some((robustness, _)), sensitivities) = (&trial.robustness, trial.sensitivities()) else { return };
    let tornado = trial.comparison.tornado(robustness, &sensitivities, Medium::Screen(ui.available_width()));
    report::show(ui, trial.comparison.baseline().game(), tornado);
    if !trial.is_running() {
        ui.label(trial.survival().join(" "));
    }
}
