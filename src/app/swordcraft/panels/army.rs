//! The controls for one army's doctrine and settings, including those that are unknown and drawn for each battle.

use std::ops::RangeInclusive;

use bevy_egui::egui::{CollapsingHeader, Grid, Ui};
use enum_map::EnumMap;

use crate::{
    app::shell::{
        entry::{number, optional_number, text_line},
        widgets::{Explained, choice, hint, optional_choice, remover},
    },
    games::swordcraft::scenario::{Army, ArmyVariable, limits},
    text::{Vocabulary, Words, parse_whole},
};

const MENU_WIDTH: f32 = 150.0;

pub fn show(ui: &mut Ui, army: &mut Army, head_count: usize) {
    let before = EnumMap::from_fn(|variable: ArmyVariable| variable.of(army));
    known(ui, army, head_count);
    // A variable that the user has just set is no longer unknown.
    for (variable, was) in before {
        let is_set = variable.of(army) != was;
        army.is_counted[variable] &= army.unknowns[variable].take_if(|_| is_set).is_none();
    }
    let has_unknowns = army.unknowns.values().any(Option::is_some);
    CollapsingHeader::new("What is not known").default_open(has_unknowns).show(ui, |ui| unknowns(ui, army, head_count));
}

fn unknowns(ui: &mut Ui, army: &mut Army, head_count: usize) {
    Grid::new("unknowns").show(ui, |ui| {
        for &variable in ArmyVariable::ALL {
            let Some(words) = army.unknowns[variable].as_ref().and_then(|_| variable.written(army)) else { continue };
            ui.label(variable.title());
            text_line(ui, variable, 140.0, "", &words, |typed| {
                let mut read = army.clone();
                parse_whole(typed, |words| variable.read(words, &mut read))
                    .map(|()| *army = read)
                    .map_err(|fault| fault.0)
            });
            if remover(ui, "🗑", "Stop drawing it for each battle") {
                variable.set(army, None);
            }
            ui.end_row();
        }
    });
    let size =
        format!("{} to {}", (head_count * 4 / 5).max(1), (head_count * 6 / 5 + 1).min(limits::FIGHTERS as usize));
    let usual = [
        (ArmyVariable::Size, &*size),
        (ArmyVariable::Doctrine, "any"),
        (ArmyVariable::Veterans, "10% to 50%"),
        (ArmyVariable::Armour, "quarter to full"),
        (ArmyVariable::Pikes, "10% to 40%"),
        (ArmyVariable::Archers, "0% to 20%"),
        (ArmyVariable::Healers, "0 to 2"),
    ];
    ui.menu_button("Not sure of...", |ui| {
        for (variable, typed) in usual {
            if army.unknowns[variable].is_none() && ui.button(variable.title()).clicked() {
                variable.read(&mut Words::new(typed), army).expect("the usual ranges read");
                ui.close_menu();
            }
        }
    });
    hint(ui, "Type a range, as in 20 to 30, or a choice, as in mob or hold. Each battle draws its own.");
}

fn known(ui: &mut Ui, army: &mut Army, head_count: usize) {
    Grid::new("doctrine").show(ui, |ui| {
        let summary = army.doctrine.summary();
        ui.label("Doctrine").explained(summary);
        ui.horizontal(|ui| match army.unknowns[ArmyVariable::Doctrine] {
            Some(_) => ui.label("Not known"),
            None => choice(ui, "doctrine", MENU_WIDTH, &mut army.doctrine).on_hover_text(summary),
        });
        ui.end_row();
        ui.label("Formation");
        optional_choice(ui, "formation", MENU_WIDTH, "The doctrine's", &mut army.formation);
        ui.end_row();
        ui.label("Left-handers");
        ui.horizontal(|ui| {
            let (range, suffix) = quota_unit(army, ArmyVariable::Lefties);
            ui.add(number(&mut army.lefties, range, suffix).speed(1.0));
            army.lefties = if army.is_counted[ArmyVariable::Lefties] { army.lefties.round() } else { army.lefties };
            choice(ui, "placement", 100.0, &mut army.lefty_placement);
        });
    });
    let reshapes = [army.size, army.healers].iter().any(Option::is_some)
        || army.pikes.or(army.archers).or(army.veterans).is_some()
        || army.armour.is_some();
    CollapsingHeader::new("Ranks, healing and reshaping")
        .default_open(reshapes)
        .show(ui, |ui| advanced(ui, army, head_count));
    if reshapes {
        hint(ui, "The reshaping above is applied to the squads below.");
    }
    let is_placed = army.squads.iter().any(|squad| squad.at.is_some() || squad.facing_degrees.is_some());
    if (is_placed || !army.posts.is_empty())
        && ui.button("Deploy by doctrine").on_hover_text("Forget where squads were placed by hand").clicked()
    {
        army.squads.iter_mut().for_each(|squad| (squad.at, squad.facing_degrees) = (None, None));
        army.posts.clear();
    }
}

/// The range and suffix for a quota's control: a head count or a percentage, whichever the scenario uses.
fn quota_unit(army: &Army, variable: ArmyVariable) -> (RangeInclusive<f32>, &'static str) {
    let is_counted = army.is_counted[variable] && army.unknowns[variable].is_none();
    if is_counted { (0.0..=limits::FIGHTERS as f32, " fighters") } else { (0.0..=100.0, "%") }
}

fn quota(ui: &mut Ui, army: &mut Army, variable: ArmyVariable, usual_percent: f32) {
    let (mut figure, (range, suffix)) = (variable.of(army), quota_unit(army, variable));
    optional_number(ui, &variable.title(), &mut figure, usual_percent, range, suffix);
    if figure != variable.of(army) {
        army.is_counted[variable] = suffix != "%";
        variable.set(army, if army.is_counted[variable] { figure.map(f32::round) } else { figure });
    }
}

fn advanced(ui: &mut Ui, army: &mut Army, head_count: usize) {
    Grid::new("more").show(ui, |ui| {
        optional_number(ui, "Ranks", &mut army.ranks, 2, limits::RANKS, "");
        optional_number(ui, "Spacing", &mut army.spacing, army.doctrine.params().spacing, limits::SPACING, " m");
        ui.label("Healing");
        choice(ui, "healing", MENU_WIDTH, &mut army.healing);
        ui.end_row();
        optional_number(ui, "Size", &mut army.size, head_count as u32, 1..=limits::FIGHTERS, "");
        quota(ui, army, ArmyVariable::Pikes, 25.0);
        quota(ui, army, ArmyVariable::Archers, 10.0);
        optional_number(ui, "Healers", &mut army.healers, 1, 0..=limits::FIGHTERS, "");
        quota(ui, army, ArmyVariable::Veterans, 25.0);
        ui.label("Armour");
        optional_choice(ui, "armour", MENU_WIDTH, "Each squad's own", &mut army.armour);
        ui.end_row();
        ui.label("Fixed").explained("The adviser leaves these alone");
        ui.horizontal(|ui| {
            [ArmyVariable::Doctrine, ArmyVariable::Formation]
                .map(|variable| ui.checkbox(&mut army.fixed[variable], variable.title()))
        });
    });
}
