//! One side's warbands, lives, respawn time and spawn.

use bevy_math::Vec2;

use crate::{
    forms::{Arrangement, Remarks, Widgets, fresh_name, summary},
    games::swordcraft::{
        model::Side,
        scenario::{Army, Warband, limits},
    },
    text::LabelKind,
};

pub fn show(ui: &mut impl Widgets, army: &mut Army, side: Side, arena: Vec2, remarks: &mut Remarks) {
    ui.fold("Warbands, lives and spawn", summary(army.warbands.iter().map(|warband| &warband.name)), |ui| {
        let removed = (0..army.warbands.len()).filter(|&index| {
            let name = army.warbands[index].name.clone();
            ui.keyed_group(&name, Arrangement::Item, "", |ui| warband(ui, army, side, index))
        });
        if let Some(index) = removed.max() {
            army.disband(index);
        }
        ui.entry("Add a warband, by name", "", |typed| {
            let others = army.warbands.iter().map(|warband| &*warband.name);
            army.warbands.push(Warband::new(fresh_name(remarks.label(typed, LabelKind::Name), others)?));
            Ok(())
        });
        lives(ui, army, side, arena);
    });
}

/// Returns whether the warband is to be removed.
fn warband(ui: &mut impl Widgets, army: &mut Army, side: Side, index: usize) -> bool {
    let warband = &mut army.warbands[index];
    let is_removed = ui.group(Arrangement::Setting, "", |ui| {
        ui.caption(&warband.name, "");
        ui.icon_button("Remove this warband, and everyone in it", "remove", true)
    });
    ui.optional_word("Doctrine", "The side's", &mut warband.doctrine);
    ui.optional_word("Formation", "The doctrine's", &mut warband.formation);
    if side == Side::Gold {
        let was_ours = army.ours.as_ref().is_some_and(|ours| ours.is(&warband.name));
        let mut is_ours = was_ours;
        ui.checkbox("Ours: the advice is about it alone", &mut is_ours);
        if is_ours != was_ours {
            army.ours = is_ours.then(|| warband.name.clone());
        }
    }
    is_removed
}

fn lives(ui: &mut impl Widgets, army: &mut Army, side: Side, arena: Vec2) {
    ui.optional_count(["Limited lives", "lives each"], &mut army.lives, 3, limits::LIVES);
    let mut every = army.respawn_seconds.flatten();
    ui.optional_figure(["A respawn time of its own", "Every", " s"], &mut every, 30.0, limits::SECONDS);
    if every != army.respawn_seconds.flatten() {
        army.respawn_seconds = every.map(Some);
    }
    let mut has_spawn = army.spawn.is_some();
    ui.checkbox("One spawn for all", &mut has_spawn);
    army.spawn = has_spawn.then(|| army.spawn.unwrap_or(side.to_field(arena, 0.0, 2.0)));
    if let Some(at) = &mut army.spawn {
        super::field::position(ui, "Spawn at", at);
    }
}
