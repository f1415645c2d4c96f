//! Where the battle is, and how many of each unit attack and defend.

use crate::{
    games::axis::{
        edition::RuleTable,
        force::{Force, Piece, Pieces},
        place::*,
        report::ink,
        scenario::{Facility, Scenario, limits},
        units::{BySide, Side},
    },
    report::strong,
    web::ui::{Arrangement, Look, Ui},
};

const COUNTS: std::ops::RangeInclusive<u16> = 0..=limits::UNITS as u16;

/// Gives the pieces that a change of rules or of place took off the board.
pub fn show(ui: &mut Ui, draft: &mut Scenario, place: &mut Place) -> Force {
    let before = (draft.rules, *place, draft.raid);
    let places = Vec::from_iter(Place::all(draft.rules.table()));
    ui.group(Arrangement::Card, "", |ui| {
        let titles = Vec::from_iter(places.iter().map(|&(_, title)| title));
        let chosen = places.iter().position(|(offered, _)| offered == place);
        let picked = if places.len() > 1 { ui.radios("Kind of battle", &titles, chosen) } else { None };
        both_sides(ui, draft, *place);
        *place = picked.map_or(*place, |picked| places[picked].0);
    });
    ui.group(Arrangement::Card, "", |ui| {
        if let Some(raid) = &mut draft.raid {
            let mut target = raid.target.unwrap_or(Facility::MajorFactory);
            ui.word("Target", &mut target);
            (raid.target, raid.damaged) = (Some(target), raid.damaged.min(target.most_damage()));
            ui.count("Damage", "What it has taken already", &mut raid.damaged, 0..=target.most_damage());
        }
        rest_of_the_turn(ui, draft, before.1);
        ui.word("Rules", &mut draft.rules);
        ui.button("Clear the board", Look::Plain).then(|| clear(draft, *place));
    });
    *place = place.under(draft.rules.table());
    if before == (draft.rules, *place, draft.raid) {
        Force::default()
    } else {
        lost_by(draft, |draft| fit(draft, *place))
    }
}

fn both_sides(ui: &mut Ui, draft: &mut Scenario, place: Place) {
    let (table, titles) = (draft.rules.table(), place.sides());
    let offered = BySide::from_fn(|side| place.offers(draft, side).without(Pieces::LANDED));
    ui.group(Arrangement::Versus, "", |ui| {
        for side in Side::BOTH {
            ui.group(Arrangement::Stack, "", |ui| {
                ui.text(strong(titles[side]).ink(ink(side)));
                ui.hint(format!("{} IPCs", draft.forces[side].cost(&draft.table(side))));
            });
            (side == Side::Attacker).then(|| ui.hint("attack / defence"));
        }
    });
    for piece in offered[Side::Attacker].with(offered[Side::Defender]).iter() {
        ui.group(Arrangement::Versus, "", |ui| {
            for side in Side::BOTH {
                let spoken = format!("{}: {}", titles[side], label(piece));
                if offered[side].contains(piece) {
                    ui.stepper(&spoken, &mut draft.forces[side][piece], COUNTS)
                } else {
                    ui.hint("")
                }
                (side == Side::Attacker).then(|| ui.caption(label(piece), values(piece, table)));
            }
        });
    }
}

fn values(piece: Piece, table: &RuleTable) -> String {
    let stats = table.stats(piece.unit());
    let [attack, defence] = Side::BOTH.map(|side| stats.value(side));
    format!("{attack} / {defence} · {} IPCs", stats.cost)
}

fn listed(force: Force) -> String {
    if force.is_empty() { String::new() } else { force.to_string() }
}

fn counts(ui: &mut Ui, force: &mut Force, pieces: Pieces) {
    pieces.iter().for_each(|piece| ui.count(&label(piece), "", &mut force[piece], COUNTS));
}

fn fold(ui: &mut Ui, title: &str, force: &mut Force, pieces: Pieces) {
    ui.fold(title, listed(*force), |ui| counts(ui, force, pieces));
}

fn rest_of_the_turn(ui: &mut Ui, draft: &mut Scenario, place: Place) {
    let (table, attackers) = (draft.rules.table(), place.offers(draft, Side::Attacker));
    if place == Place::Land {
        ui.fold("From the sea", listed(draft.forces[Side::Attacker].only(Pieces::LANDED)), |ui| {
            ui.hint("Landed units join those above, and cannot retreat.");
            counts(ui, &mut draft.forces[Side::Attacker], attackers.among(Pieces::LANDED));
        });
    }
    if place == Place::Sea && table.has_air_war {
        fold(ui, "Scramble", &mut draft.scrambled, Pieces::SMALL_PLANES);
    }
    if place == Place::Sea && draft.later_waves.is_empty() {
        let offered = if draft.landing.cargo().is_empty() { ashore(table).among(Pieces::LAND) } else { ashore(table) };
        fold(ui, "Then land", &mut draft.landing.attackers, offered.without(Pieces::GUNS));
        if draft.has_landing() {
            fold(ui, "The shore's defenders", &mut draft.landing.shore, ashore(table));
        }
        if draft.has_landing() && (draft.fights_at_sea || !draft.ignored().is_empty()) {
            ui.tick("Attack submarines and transports that could be ignored", &mut draft.fights_at_sea);
        }
    }
    let may_bombard = place == Place::Land || (draft.has_landing() && !draft.has_sea_battle());
    if table.has_bombardment && (may_bombard || !draft.bombarding.is_empty()) {
        fold(ui, "Bombardment", &mut draft.bombarding, Pieces::BOMBARDERS.without(Pieces::DAMAGED));
    }
    if place != Place::Raid && !draft.has_landing() {
        // An empty one is offered last, so a wave is added by giving it a unit.
        draft.later_waves.extend((draft.later_waves.len() + 1 < limits::WAVES).then(Force::default));
        for (number, wave) in (2..).zip(&mut draft.later_waves) {
            fold(ui, &format!("Wave {number}"), wave, attackers.without(Pieces::LANDED));
        }
        draft.later_waves.retain(|wave| !wave.is_empty());
    }
    if draft.everything(Side::Attacker).kinds().has(Pieces::LAND) {
        fold(ui, "Counter-attack", &mut draft.counter, ashore(table).without(Pieces::GUNS));
    }
    for strike in &draft.kamikaze {
        ui.hint(format!("Kamikaze: {strike}."));
    }
}
