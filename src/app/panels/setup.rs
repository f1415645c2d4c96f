//! The left panel: presets, the field, the tools, and one army at a time.

use bevy_egui::egui::{Button, CollapsingHeader, ComboBox, Grid, Ui};

use super::{
    army,
    widgets::{choice, editing, heading, hint, in_colour, number, optional_number},
};
use crate::{
    app::playground::{Playground, Tool, edits},
    catalog::Preset,
    games::swordcraft::{
        model::Side,
        scenario::{Scenario, Terrain, limits},
    },
    text::Vocabulary,
};

/// The top of the left panel, in any tab.
pub fn presets_and_undo(ui: &mut Ui, playground: &mut Playground) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        presets(ui, playground);
        if ui.add_enabled(playground.history().can_undo(), Button::new("Undo")).clicked() {
            playground.undo();
        }
        if ui.add_enabled(playground.history().can_redo(), Button::new("Redo")).clicked() {
            playground.redo();
        }
    });
    for note in &playground.scenario().header().notes {
        hint(ui, format!("{note}."));
    }
}

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    presets_and_undo(ui, playground);
    heading(ui, "Field");
    editing(ui, playground, |ui, draft| {
        field(ui, draft);
        Ok(())
    });
    tools(ui, playground);

    ui.separator();
    ui.horizontal(|ui| {
        for side in Side::BOTH {
            let title = format!("{} ({})", side.title(), playground.document.scenario().ready.head_count(side));
            ui.selectable_value(&mut playground.view.side, side, in_colour(side, title).size(15.0));
        }
    });
    let (side, deployment) = (playground.view.side, playground.document.scenario().ready.clone());
    editing(ui, playground, |ui, draft| ui.push_id(side.name(), |ui| army::show(ui, side, draft, &deployment)).inner);
}

fn presets(ui: &mut Ui, playground: &mut Playground) {
    let name = playground.scenario().header().name.as_deref().unwrap_or("Presets").to_owned();
    ui.allocate_ui(bevy_egui::egui::vec2(178.0, 22.0), |ui| {
        ComboBox::from_id_salt("preset").width(174.0).truncate().selected_text(name).show_ui(ui, |ui| {
            for preset in Preset::of(playground.game()) {
                if ui.selectable_label(false, preset.title()).clicked() {
                    playground.load(preset.scenario(), 1);
                }
            }
        });
    });
}

fn field(ui: &mut Ui, draft: &mut Scenario) {
    let mut arena = draft.arena;
    ui.horizontal(|ui| {
        ui.label("Arena");
        ui.add(number(&mut arena.x, limits::ARENA, " m wide").speed(1.0));
        ui.add(number(&mut arena.y, limits::ARENA, " m deep").speed(1.0));
    });
    if arena != draft.arena {
        edits::resize(draft, arena);
    }
    CollapsingHeader::new("Mode, respawn and time").show(ui, |ui| {
        Grid::new("game").show(ui, |ui| {
            ui.label("Mode");
            choice(ui, "mode", 130.0, &mut draft.mode);
            ui.end_row();
            optional_number(ui, "Respawn every", &mut draft.respawn_seconds, 60.0, limits::SECONDS, " s");
            ui.label("Time limit");
            ui.add(number(&mut draft.time_limit_seconds, limits::SECONDS, " s").speed(5.0));
        });
    });
}

fn tools(ui: &mut Ui, playground: &mut Playground) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut playground.view.tool, Tool::Look, "Look");
        if ui.selectable_value(&mut playground.view.tool, Tool::Deploy, "Move squads").clicked() {
            playground.playback.hold_at(0.0);
        }
        ui.selectable_value(&mut playground.view.tool, Tool::Erase, "Erase");
        let has_terrain = !playground.document.draft().terrain.is_empty();
        if ui.add_enabled(has_terrain, Button::new("Clear")).on_hover_text("Remove all terrain").clicked() {
            playground.edit_with(|draft| draft.terrain.clear());
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.label("Draw");
        for &kind in Terrain::ALL {
            let is_chosen = playground.view.tool == Tool::Draw(kind);
            if ui.add(Button::new(kind.title()).selected(is_chosen)).on_hover_text(kind.effect()).clicked() {
                playground.view.tool = if is_chosen { Tool::Look } else { Tool::Draw(kind) };
            }
        }
    });
}
