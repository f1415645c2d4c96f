//! The head of every form: the presets, Undo and Redo, and the scenario's notes.

use bevy_egui::egui::{Button, TextWrapMode, Ui, vec2};

use super::{Shell, widgets::hint};
use crate::forms::presets;

pub fn presets_and_undo(ui: &mut Ui, shell: &mut Shell) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let name = shell.scenario().header().name.as_deref().unwrap_or("Presets").to_owned();
        ui.allocate_ui(vec2(178.0, 22.0), |ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            presets(ui, shell, &name);
        });
        if ui.add_enabled(shell.document().may_undo(), Button::new("Undo")).clicked() {
            shell.undo();
        }
        if ui.add_enabled(shell.document().may_redo(), Button::new("Redo")).clicked() {
            shell.redo();
        }
    });
    for note in &shell.scenario().header().notes {
        hint(ui, format!("{note}."));
    }
}
