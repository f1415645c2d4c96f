//! The left panel: the field, the tools, and one army at a time.

use bevy_egui::egui::{Button, CollapsingHeader, Grid, Ui};

use super::{army, roster, side_text, warbands};
use crate::{
    app::{
        shell::{
            Shell,
            entry::{number, optional_number, text_line},
            widgets::{Explained, choice, heading, hint, remover},
        },
        swordcraft::{
            edits,
            playground::Playground,
            view::{Selection, Tool},
        },
    },
    forms::{Remarks, editing, swordcraft::editing_armies},
    games::swordcraft::{
        deployment::Deployment,
        model::{Kit, Side},
        scenario::{Mode, Scenario, Terrain, limits},
    },
    text::{LabelKind, Vocabulary},
};

pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    heading(ui, "Field");
    editing::<Deployment, _>(ui, shell, field);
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
    let was_open = playground.view.person.clone();
    editing_armies(ui, shell, |ui, draft, remarks| {
        let (arena, army, open) = (draft.arena, &mut draft.armies[shown], &mut playground.view.person);
        ui.push_id(shown.name(), |ui| {
            army::show(ui, army, deployment.head_count(shown));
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

fn field(ui: &mut Ui, draft: &mut Scenario, remarks: &mut Remarks) {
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
            ui.end_row();
            if draft.mode == Mode::HoldThePoint {
                optional_number(ui, "Score to win", &mut draft.score_to_win, 200, limits::SCORES, "");
            }
        });
        if draft.mode == Mode::HoldThePoint {
            points(ui, draft, remarks);
        }
    });
}

fn points(ui: &mut Ui, draft: &mut Scenario, remarks: &mut Remarks) {
    if !draft.named_points.is_empty() {
        draft
            .point
            .take_if(|_| ui.horizontal(|ui| (remover(ui, "🗑", "Remove this point"), ui.label("The point")).0).inner);
    }
    draft
        .named_points
        .retain(|(name, _)| !ui.horizontal(|ui| (remover(ui, "🗑", "Remove this point"), ui.label(&**name)).0).inner);
    text_line(ui, "point", f32::INFINITY, "Add a point, by name", "", |typed| {
        let others = draft.named_points.iter().map(|(name, _)| &**name);
        let name = roster::fresh_name(remarks.label(typed, LabelKind::Name), others)?;
        edits::add_point(draft, name);
        Ok(())
    });
    hint(ui, "Move squads also moves points, flags and spawns.");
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
