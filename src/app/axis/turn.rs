//! The rest of the turn, each part folded away: a landing, a counter-attack, allies and technologies.

use super::{counts::*, forces::bombarding_ships};
use crate::{
    app::shell::prelude::*,
    games::axis::{
        allies::{Allies, Owner},
        edition::Technology,
        force::{Force, Pieces},
        place::{Place, ashore, label},
        scenario::{Kamikaze, Scenario, limits},
        units::Side,
    },
};

pub fn show(ui: &mut Ui, draft: &mut Scenario, place: Place) {
    let table = draft.rules.table();
    if place == Place::Sea && table.has_air_war {
        let holds: Vec<_> =
            listed(draft.scrambled).into_iter().chain(draft.kamikaze.iter().map(Kamikaze::to_string)).collect();
        fold(ui, "Scramble and kamikaze", holds, |ui| {
            hint(ui, "Planes that scramble from an air base");
            Grid::new("scramble").show(ui, |ui| counts(ui, &mut draft.scrambled, Pieces::SMALL_PLANES, table));
            kamikaze(ui, draft);
        });
    }
    let ashore = ashore(table);
    if place == Place::Sea && draft.later_waves.is_empty() {
        let holds = listed(draft.landing.attackers).map(|landing| format!("{landing} against {}", draft.landing.shore));
        fold(ui, "Then land", holds, |ui| landing(ui, draft, ashore));
    }
    if draft.everything(Side::Attacker).kinds().has(Pieces::LAND) {
        fold(ui, "Counter-attack", listed(draft.counter), |ui| {
            hint(ui, "After a capture, these attack the land units that took the territory.");
            Grid::new("counter").show(ui, |ui| counts(ui, &mut draft.counter, ashore.without(Pieces::GUNS), table));
        });
    }
    if place != Place::Raid {
        let (force, shares) = match draft.has_landing() {
            true => (draft.landing.shore, &mut draft.landing.allies),
            false => (draft.forces[Side::Defender], &mut draft.allies),
        };
        let nations: Vec<_> = shares.iter().map(|(nation, _)| nation.label()).collect();
        fold(ui, "Allied defenders", nations, |ui| allies(ui, force, shares));
    }
    if table.offers.values().any(|&is_offered| is_offered) {
        let known = draft.technologies.into_values().flatten().filter(|&(_, is_known)| is_known);
        fold(ui, "Technologies", known.map(|(technology, _)| technology.to_string()), |ui| technologies(ui, draft));
    }
}

fn kamikaze(ui: &mut Ui, draft: &mut Scenario) {
    let ships = draft.forces[Side::Attacker].kinds().among(Pieces::SURFACE_WARSHIPS);
    let Some(first) = ships.iter().next() else { return drop(hint(ui, "Kamikaze strike only surface warships.")) };
    hint(ui, "Kamikaze, with a row for each ship that they strike");
    for (index, strike) in draft.kamikaze.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            up_to(ui, &mut strike.count, limits::KAMIKAZE);
            let shown = format!("at {}{}", strike.ship.name(), if strike.is_spread { "s" } else { "" });
            menu(ui, ComboBox::from_id_salt(("kamikaze", index)).width(110.0), &shown, |ui| {
                for ship in ships.iter() {
                    ui.selectable_value(strike, Kamikaze { ship, is_spread: false, ..*strike }, ship.name());
                }
            });
        });
    }
    draft.kamikaze.retain(|strike| strike.count > 0);
    if ui.button("Add a kamikaze").clicked() {
        draft.kamikaze.push(Kamikaze { count: 1, ship: first, is_spread: false });
    }
}

fn landing(ui: &mut Ui, draft: &mut Scenario, ashore: Pieces) {
    let (table, before) = (draft.rules.table(), draft.landing.cargo());
    hint(ui, "What the transports carry, and planes that fly straight to the shore. Transports are added as needed.");
    let offered = if before.is_empty() { ashore.among(Pieces::LAND) } else { ashore };
    Grid::new("cargo").show(ui, |ui| counts(ui, &mut draft.landing.attackers, offered.without(Pieces::GUNS), table));
    if !draft.has_landing() {
        return;
    }
    if draft.fights_at_sea || !draft.ignored().is_empty() {
        ui.checkbox(&mut draft.fights_at_sea, "Attack submarines and transports that could be ignored");
    }
    hint(ui, "The shore's defenders");
    Grid::new("shore").show(ui, |ui| counts(ui, &mut draft.landing.shore, ashore, table));
    if table.has_bombardment && !(draft.has_sea_battle() && draft.bombarding.is_empty()) {
        hint(ui, "Ships that bombard, if there is no sea battle. With none here, the fleet's own do");
        Grid::new("bombard").show(ui, |ui| bombarding_ships(ui, draft));
    }
}

/// Shares `force` out among nations.
fn allies(ui: &mut Ui, force: Force, allies: &mut Allies) {
    hint(
        ui,
        "Say whose the defenders are, and the losses are given by nation. Of one unit, the first nation's go first.",
    );
    let mut shares: Vec<_> = allies.within(force).iter().collect();
    let spare = force - allies.total();
    for (nation, share) in &mut shares {
        ui.strong(nation.label());
        Grid::new(("ally", *nation)).show(ui, |ui| {
            for piece in force.kinds().iter() {
                let most = share[piece] + spare[piece];
                ui.label(label(piece));
                up_to(ui, &mut share[piece], most.into());
                ui.end_row();
            }
        });
    }
    if let Some((piece, _)) = spare.iter().next() {
        menu(ui, ComboBox::from_id_salt("ally").width(110.0), "Add a nation", |ui| {
            for nation in Owner::nations() {
                shares.extend(
                    ui.selectable_label(false, nation.label()).clicked().then(|| (nation, Force::of(piece, 1))),
                );
            }
        });
    }
    *allies = shares.into_iter().collect();
}

fn technologies(ui: &mut Ui, draft: &mut Scenario) {
    let offers = draft.rules.table().offers;
    Grid::new("technologies").show(ui, |ui| {
        for title in ["", "Attacker", "Defender"] {
            hint(ui, title);
        }
        ui.end_row();
        for technology in Technology::ALL.iter().copied().filter(|&technology| offers[technology]) {
            ui.label(technology.title());
            for (side, known) in &mut draft.technologies {
                let (tick, name) =
                    (ui.checkbox(&mut known[technology], ""), format!("{} has {technology}", side.title()));
                tick.widget_info(|| {
                    egui::WidgetInfo::selected(egui::WidgetType::Checkbox, true, known[technology], &name)
                });
            }
            ui.end_row();
        }
    });
}
