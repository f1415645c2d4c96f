//! The form that sets up a comparison: what to vary, what to measure, and how many runs.

use bevy_egui::egui::{CollapsingHeader, ComboBox, Grid, TextEdit, Ui};

use super::{Shell, entry::optional_number, icons::main_button, widgets::hint};
use crate::{analysis::compare::choices, forms::answers::battles_to_fight, game::Choice, session::ComparisonSettings};

const CUSTOM_LABEL: &str = "Statements of my own";
const WINNING_LABEL: &str = "Winning";
const NO_MATRIX_LABEL: &str = "Nothing else";

/// Draws the form, and returns whether a comparison was started.
pub fn show(ui: &mut Ui, shell: &mut Shell) -> bool {
    let (scenario, game) = (shell.scenario().clone(), shell.game());
    let (comparing, measures) = (&mut shell.document().comparing, scenario.measures());
    let question = &mut comparing.question;
    // Clamp the stored indices, since the scenario may have changed to one with fewer choices.
    let choices = choices(&scenario);
    (question.choice, question.against) =
        (question.choice.min(choices.len() - 1), question.against.filter(|&place| place < choices.len()));
    Grid::new("question").show(ui, |ui| settings(ui, question, &choices, measures.opponent));
    if question.is_written {
        let variants = TextEdit::multiline(&mut question.written).hint_text(game.example_variants);
        ui.add(variants.desired_rows(3).desired_width(f32::INFINITY));
        hint(ui, "One variant on each line. Each is set against the scenario as written.");
    }
    CollapsingHeader::new("Measure and precision").show(ui, |ui| {
        Grid::new("precision").show(ui, |ui| {
            ui.label("Compare by");
            ComboBox::from_id_salt("measure").selected_text(question.measure.unwrap_or(WINNING_LABEL)).show_ui(
                ui,
                |ui| {
                    ui.selectable_value(&mut question.measure, None, WINNING_LABEL);
                    for name in measures.all().map(|measure| measures.name(measure)) {
                        ui.selectable_value(&mut question.measure, Some(name), name);
                    }
                },
            );
            ui.end_row();
            optional_number(ui, "Run until within", &mut question.precision, 5.0, 0.1..=25.0, "%");
        });
    });
    let (mut starts, has_precision) = (false, comparing.question.precision.is_some());
    ui.horizontal(|ui| match comparing.trial.as_mut().filter(|trial| trial.is_running()) {
        Some(trial) => {
            if ui.button("Cancel").clicked() {
                trial.cancel();
            }
        }
        None => starts = ui.add(main_button("Run the comparison")).clicked(),
    });
    if starts {
        comparing.start(&scenario);
    }
    if !has_precision {
        battles_to_fight(ui, shell);
    }
    starts
}

fn settings(ui: &mut Ui, question: &mut ComparisonSettings, choices: &[Choice], opponent: &str) {
    ui.label("Vary");
    let chosen = if question.is_written { CUSTOM_LABEL } else { &choices[question.choice].title };
    ComboBox::from_id_salt("vary").width(210.0).selected_text(chosen).show_ui(ui, |ui| {
        question.is_written |= ui.selectable_label(question.is_written, CUSTOM_LABEL).clicked();
        for (place, choice) in choices.iter().enumerate() {
            if ui.selectable_label(!question.is_written && question.choice == place, &choice.title).clicked() {
                (question.choice, question.is_written) = (place, false);
            }
        }
    });
    ui.end_row();
    ui.label("against");
    let chosen = question.against.map_or(NO_MATRIX_LABEL, |place| &choices[place].title);
    ComboBox::from_id_salt("against").width(210.0).selected_text(chosen).show_ui(ui, |ui| {
        ui.selectable_value(&mut question.against, None, NO_MATRIX_LABEL);
        // The enemy's settings come first, because a matrix is usually run against one of them.
        let (theirs, ours): (Vec<_>, Vec<_>) =
            choices.iter().enumerate().partition(|(_, choice)| choice.setting.starts_with(opponent));
        for (place, choice) in theirs.into_iter().chain(ours) {
            ui.selectable_value(&mut question.against, Some(place), &choice.title);
        }
    });
    ui.end_row();
}
