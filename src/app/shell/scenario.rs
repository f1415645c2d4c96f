//! The head of a panel: the scenario's name, which is also the menu of presets, and its notes.

use bevy_egui::egui::{TextWrapMode, Ui};

use super::{Shell, widgets::hint};
use crate::forms::presets;

pub fn name_and_presets(ui: &mut Ui, shell: &mut Shell) {
    let name = shell.scenario().header().name.as_deref().unwrap_or("Presets").to_owned();
    ui.scope(|ui| {
        (ui.style_mut().wrap_mode, ui.spacing_mut().combo_width) = (Some(TextWrapMode::Truncate), ui.available_width());
        presets(ui, shell, &name);
    });
}

pub fn notes(ui: &mut Ui, shell: &Shell) {
    for note in &shell.scenario().header().notes {
        hint(ui, format!("{note}."));
    }
}
