//! The head of every form: the presets, Undo and Redo, and the scenario's notes.

use bevy_egui::egui::{Button, ComboBox, Ui, vec2};

use super::{
    Shell,
    widgets::{hint, menu},
};
use crate::catalog::Preset;

pub fn presets_and_undo(ui: &mut Ui, shell: &mut Shell) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.allocate_ui(vec2(178.0, 22.0), |ui| presets(ui, shell));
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

fn presets(ui: &mut Ui, shell: &mut Shell) {
    let name = shell.scenario().header().name.as_deref().unwrap_or("Presets").to_owned();
    menu(ui, ComboBox::from_id_salt("preset").width(174.0).truncate(), &name, |ui| {
        if ui.selectable_label(false, "Start blank").clicked() {
            let blank = shell.game().blank.parse().expect("tests start every game blank");
            shell.load(blank, 1);
        }
        ui.separator();
        for preset in Preset::of(shell.shown) {
            if ui.selectable_label(false, preset.title()).clicked() {
                shell.load(preset.scenario(), 1);
            }
        }
    });
}
