//! One side's warbands, lives, respawn time and spawn, and whom it protects.

use bevy_math::Vec2;

use crate::{
    forms::{Arrangement, Remarks, Widgets, fresh_name, summary},
    games::swordcraft::{
        model::{Doctrine, Side},
        scenario::{Army, ArmyVariable, Unknown, Warband, limits},
    },
    text::{LabelKind, Vocabulary, parse_whole},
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
        protects(ui, army);
    });
}

/// Returns whether the warband is to be removed.
fn warband(ui: &mut impl Widgets, army: &mut Army, side: Side, index: usize) -> bool {
    let warband = &mut army.warbands[index];
    let is_removed = ui.group(Arrangement::Setting, "", |ui| {
        ui.caption(&warband.name, "");
        ui.icon_button("Remove this warband, and everyone in it", "remove", true)
    });
    typed_setting(ui, warband, ArmyVariable::Size, "40, or 40 to 60");
    if warband.unknowns[ArmyVariable::Doctrine].is_some() {
        typed_setting(ui, warband, ArmyVariable::Doctrine, "any");
    } else {
        let doctrines = Doctrine::ALL.iter().map(|doctrine| doctrine.title());
        let options = ["The side's".into()].into_iter().chain(doctrines).chain(["Not known".into()]);
        if let Some(picked) = ui.menu("Doctrine", options.collect(), warband.doctrine.map_or(0, |own| own as usize + 1))
        {
            warband.doctrine = picked.checked_sub(1).and_then(|index| Doctrine::ALL.get(index)).copied();
            warband.unknowns[ArmyVariable::Doctrine] = (picked > Doctrine::ALL.len()).then(Unknown::any_of::<Doctrine>);
        }
    }
    ui.optional_word("Formation", "The doctrine's", &mut warband.formation);
    ui.labelled_line(
        "Starts at",
        "30 5",
        &warband.at.map_or(String::new(), |at| format!("{} {}", at.x, at.y)),
        |typed| {
            let at = (!typed.trim().is_empty()).then(|| parse_whole(typed, |words| words.point()));
            at.transpose().map(|at| warband.at = at).map_err(|fault| fault.0)
        },
    );
    if side == Side::Gold {
        ui.checkbox("The adviser leaves it alone", &mut warband.is_fixed);
        let was_ours = army.ours.as_ref().is_some_and(|ours| ours.is(&warband.name));
        let mut is_ours = was_ours;
        ui.checkbox("Ours: the advice is about it alone", &mut is_ours);
        if is_ours != was_ours {
            army.ours = is_ours.then(|| warband.name.clone());
        }
    }
    is_removed
}

/// A box that takes what the clause takes. Emptying it restores the default.
fn typed_setting(ui: &mut impl Widgets, warband: &mut Warband, variable: ArmyVariable, example: &str) {
    ui.labelled_line(&variable.title(), example, &warband.written(variable).unwrap_or_default(), |typed| {
        let mut edited = warband.clone();
        match typed.trim() {
            "" => edited.set(variable, None),
            typed => parse_whole(typed, |words| edited.read(variable, words)).map_err(|fault| fault.0)?,
        }
        *warband = edited;
        Ok(())
    });
}

fn protects(ui: &mut impl Widgets, army: &mut Army) {
    let names =
        Vec::from_iter(army.people.iter().filter(|person| person.comes_percent == 100.0).map(|person| &person.name));
    if names.is_empty() {
        return ui.hint("To have someone to protect, name a fighter.");
    }
    let chosen = names.iter().position(|name| army.protects.as_ref().is_some_and(|own| own.is(name)));
    let options = ["Nobody".into()].into_iter().chain(names.iter().map(|name| name.to_string()));
    if let Some(picked) = ui.menu("Protects", options.collect(), chosen.map_or(0, |index| index + 1)) {
        army.protects = picked.checked_sub(1).map(|index| names[index].clone());
    }
}

fn lives(ui: &mut impl Widgets, army: &mut Army, side: Side, arena: Vec2) {
    ui.optional_count(["Limited lives", "lives each"], &mut army.lives, 3, limits::LIVES);
    ui.optional_count(["Tickets", "respawns in all"], &mut army.tickets, 50, limits::TICKETS);
    let mut every = army.respawn_seconds.flatten();
    ui.optional_figure(["A respawn time of its own", "Every", " s"], &mut every, 30.0, limits::SECONDS);
    if every != army.respawn_seconds.flatten() {
        army.respawn_seconds = every.map(Some);
    }
    let mut never = army.respawn_seconds == Some(None);
    ui.checkbox("This side never respawns", &mut never);
    if never != (army.respawn_seconds == Some(None)) {
        army.respawn_seconds = never.then_some(None);
    }
    let mut has_spawn = army.spawn.is_some();
    ui.checkbox("One spawn for all", &mut has_spawn);
    army.spawn = has_spawn.then(|| army.spawn.unwrap_or(side.to_field(arena, 0.0, 2.0)));
    if let Some(at) = &mut army.spawn {
        super::field::position(ui, "Spawn at", at);
    }
}
