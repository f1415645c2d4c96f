//! The left panel: the field, the tools, and one army at a time.

use bevy_egui::egui::{Button, Ui};

use super::{roster, side_text};
use crate::{
    app::{
        shell::{
            Shell,
            widgets::{Explained, heading},
        },
        swordcraft::{
            playground::Playground,
            view::{Selection, Tool},
        },
    },
    forms::swordcraft::{army, editing_armies, field, orders, warbands},
    games::swordcraft::{
        deployment::Deployment,
        model::{Kit, Side},
        scenario::Terrain,
    },
    text::Vocabulary,
};

pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    heading(ui, "Field");
    editing_armies(ui, shell, field::show);
    tools(ui, shell, playground);

    ui.separator();
    let (deployment, shown) = (shell.scenario_of::<Deployment>().ready.clone(), playground.view.side);
    ui.horizontal(|ui| {
        for side in Side::BOTH {
            let title = format!("{} ({})", side.title(), deployment.head_count(side));
            let tab = ui.selectable_value(&mut playground.view.side, side, side_text(side, title).size(15.0));
            playground.view.person.take_if(|_| tab.changed());
        }
        ui.toggle_value(&mut playground.view.roster.is_open, "Roster...")
            .on_hover_text("Open a spreadsheet, and say who is coming");
    });
    ui.push_id(shown.name(), |ui| orders::show(ui, shell, shown));
    let was_open = playground.view.person.clone();
    editing_armies(ui, shell, |ui, draft, remarks| {
        let (arena, army, open) = (draft.arena, &mut draft.armies[shown], &mut playground.view.person);
        ui.push_id(shown.name(), |ui| {
            army::show(ui, army, shown);
            warbands::show(ui, army, shown, arena, remarks);
            let has_banner = deployment.squads.iter().any(|unit| unit.side == shown && unit.has(Kit::Banner));
            roster::show(ui, army, has_banner, open, remarks);
        });
    });
    if let Some(name) = playground.view.person.clone().filter(|name| Some(name) != was_open.as_ref()) {
        playground.leave_variant();
        playground.follow(shell);
        playground.view.selection = Selection::named(&playground.playback.recording().deployment, shown, &name);
    }
}

fn tools(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut playground.view.tool, Tool::Look, "Look");
        if ui.selectable_value(&mut playground.view.tool, Tool::Deploy, "Move squads").clicked() {
            playground.playback.pause_at(0.0);
        }
        ui.selectable_value(&mut playground.view.tool, Tool::Erase, "Erase");
        let has_terrain = !playground.scenario.written().terrain.is_empty();
        if ui.add_enabled(has_terrain, Button::new("Clear")).on_hover_text("Remove all terrain").clicked() {
            shell.edit_with::<Deployment>(None, |draft| draft.terrain.clear());
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.label("Draw");
        for &kind in Terrain::ALL {
            let is_chosen = playground.view.tool == Tool::Draw(kind);
            if ui.add(Button::new(kind.title()).selected(is_chosen)).explained(kind.effect()).clicked() {
                playground.view.tool = if is_chosen { Tool::Look } else { Tool::Draw(kind) };
            }
        }
    });
}
