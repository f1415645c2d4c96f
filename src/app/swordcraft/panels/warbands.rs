//! The controls for one side's warbands, lives, respawn time and spawn point.

use bevy::math::Vec2;
use bevy_egui::egui::{CollapsingHeader, Grid, Ui};

use super::roster::fresh_name;
use crate::{
    app::{
        shell::{
            entry::{optional_number, text_line},
            widgets::{Explained, optional_choice, remover},
        },
        swordcraft::palette,
    },
    forms::Remarks,
    games::swordcraft::{
        model::Side,
        scenario::{Army, Warband, limits},
    },
    text::LabelKind,
};

pub fn show(ui: &mut Ui, army: &mut Army, side: Side, arena: Vec2, remarks: &mut Remarks) {
    CollapsingHeader::new("Warbands, lives and spawn").default_open(!army.warbands.is_empty()).show(ui, |ui| {
        warbands(ui, army, side);
        text_line(ui, "warband", f32::INFINITY, "Add a warband, by name", "", |typed| {
            let others = army.warbands.iter().map(|warband| &*warband.name);
            army.warbands.push(Warband::new(fresh_name(remarks.label(typed, LabelKind::Name), others)?));
            Ok(())
        });
        Grid::new("lives").show(ui, |ui| {
            optional_number(ui, "Lives each", &mut army.lives, 3, limits::LIVES, "");
            let mut every = army.respawn_seconds.flatten();
            optional_number(ui, "Own respawn", &mut every, 30.0, limits::SECONDS, " s");
            if every != army.respawn_seconds.flatten() {
                army.respawn_seconds = every.map(Some);
            }
        });
        let mut has_spawn = army.spawn.is_some();
        ui.checkbox(&mut has_spawn, "One spawn for all").explained("Move squads also moves it");
        army.spawn = has_spawn.then(|| army.spawn.unwrap_or(side.to_field(arena, 0.0, 2.0)));
    });
}

fn warbands(ui: &mut Ui, army: &mut Army, side: Side) {
    let mut removed = None;
    for (place, warband) in army.warbands.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            removed = remover(ui, "🗑", "Remove this warband, and everyone in it").then_some(place).or(removed);
            ui.colored_label(palette::livery(side, place), &*warband.name);
            let mut is_ours = army.ours.as_ref().is_some_and(|ours| ours.is(&warband.name));
            let meaning = "The adviser, the card and the debrief are about it alone";
            if side == Side::Gold && ui.checkbox(&mut is_ours, "Ours").explained(meaning).changed() {
                army.ours = is_ours.then(|| warband.name.clone());
            }
        });
        ui.horizontal(|ui| {
            optional_choice(ui, ("doctrine", place), 110.0, "Side's doctrine", &mut warband.doctrine);
            optional_choice(ui, ("formation", place), 100.0, "Its formation", &mut warband.formation);
        });
    }
    if let Some(place) = removed {
        army.disband(place);
    }
}
