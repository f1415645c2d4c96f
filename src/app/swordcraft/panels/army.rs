//! One army's doctrine and settings.

use crate::{
    app::shell::prelude::*,
    games::swordcraft::scenario::{Army, limits},
};

const WIDE: f32 = 150.0;

pub fn show(ui: &mut Ui, army: &mut Army, heads: usize) {
    Grid::new("doctrine").show(ui, |ui| {
        let summary = army.doctrine.summary();
        ui.label("Doctrine").explained(summary);
        choice(ui, "doctrine", WIDE, &mut army.doctrine).on_hover_text(summary);
        ui.end_row();
        ui.label("Formation");
        optional_choice(ui, "formation", WIDE, "The doctrine's", &mut army.formation);
        ui.end_row();
        ui.label("Left-handers");
        ui.horizontal(|ui| {
            ui.add(number(&mut army.lefties_percent, 0.0..=100.0, "%").speed(1.0));
            choice(ui, "placement", 100.0, &mut army.lefty_placement);
        });
    });
    let reshapes = [army.size, army.healers].iter().any(Option::is_some)
        || army.pikes_percent.or(army.archers_percent).is_some()
        || army.armour.is_some();
    CollapsingHeader::new("Ranks, healing and reshaping").default_open(reshapes).show(ui, |ui| more(ui, army, heads));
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

fn more(ui: &mut Ui, army: &mut Army, heads: usize) {
    Grid::new("more").show(ui, |ui| {
        optional_number(ui, "Ranks", &mut army.ranks, 2, limits::RANKS, "");
        optional_number(ui, "Spacing", &mut army.spacing, army.doctrine.drill().spacing, limits::SPACING, " m");
        ui.label("Healing");
        choice(ui, "healing", WIDE, &mut army.healing);
        ui.end_row();
        optional_number(ui, "Size", &mut army.size, heads as u32, 1..=limits::FIGHTERS, "");
        optional_number(ui, "Pikes", &mut army.pikes_percent, 25.0, 0.0..=100.0, "%");
        optional_number(ui, "Archers", &mut army.archers_percent, 10.0, 0.0..=100.0, "%");
        optional_number(ui, "Healers", &mut army.healers, 1, 0..=limits::FIGHTERS, "");
        ui.label("Armour");
        optional_choice(ui, "armour", WIDE, "Each squad's own", &mut army.armour);
    });
}
