//! The rule set, and how many of each unit there are.

use crate::{
    app::shell::{layout::is_phone, prelude::*},
    games::axis::{
        force::{Force, Mark, Piece, Pieces},
        report::ink,
        scenario::{Scenario, limits},
        units::{BySide, RuleTable, Side, Unit},
    },
};

const NAME: f32 = 96.0;
/// Under this width, two counts of the usual size do not fit beside a name.
const NARROWEST_FOR_FINGERS: f32 = 330.0;

/// Gives the pieces that a change of rules or of place took off the board.
pub fn show(ui: &mut Ui, draft: &mut Scenario, is_at_sea: &mut bool) -> Force {
    let before = (draft.rules, *is_at_sea);
    ui.horizontal(|ui| {
        ui.label("Rules");
        choice(ui, "rules", 70.0, &mut draft.rules);
        if draft.rules.table().has_special_rules {
            ui.selectable_value(is_at_sea, false, "Land");
            ui.selectable_value(is_at_sea, true, "Sea");
        }
        if ui.button("Clear").on_hover_text("Start a new battle, with one unit a side and no orders").clicked() {
            let token = token_force(offered(draft.rules.table(), *is_at_sea));
            *draft = Scenario { rules: draft.rules, forces: BySide::from_fn(|_| token), ..Scenario::default() };
        }
    });
    let table = draft.rules.table();
    let offered = offered(table, *is_at_sea);
    let left_out = if before == (draft.rules, *is_at_sea) { Force::default() } else { keep_only(draft, offered) };

    let overland = offered.without(Pieces::LANDED);
    let attacking = overland.without(Pieces::of(Unit::Aaa));
    let is_narrow = ui.available_width() < NARROWEST_FOR_FINGERS && is_phone(ui.ctx());
    Grid::new("forces").striped(true).spacing([6.0, 3.0]).show(ui, |ui| {
        if is_narrow {
            ui.spacing_mut().interact_size.x = 30.0;
            ui.spacing_mut().button_padding.x = 4.0;
        }
        ui.label("");
        for side in Side::BOTH {
            ui.label(RichText::new(side.title()).strong().color(colour(ink(side))));
        }
        ui.end_row();
        for piece in overland.iter() {
            name(ui, piece, table, if is_narrow { 80.0 } else { NAME });
            for (side, allowed) in BySide::from_array([attacking, overland]) {
                if allowed.contains(piece) { count(ui, &mut draft.forces[side], piece) } else { drop(ui.label("")) }
            }
            ui.end_row();
        }
        hint(ui, "Worth");
        for force in draft.forces.values() {
            hint(ui, format!("{} IPCs", force.cost(table)));
        }
    });
    if offered.has(Pieces::LANDED) {
        landing(ui, draft, offered);
    }
    waves(ui, draft, attacking);
    left_out
}

fn offered(table: &RuleTable, is_at_sea: bool) -> Pieces {
    let elsewhere = if is_at_sea { Pieces::LAND } else { Pieces::SHIPS };
    let exists = |piece: &Piece| {
        table.has(piece.unit()) && (piece.mark() != Mark::Damaged || table.stats(piece.unit()).takes_two_hits)
    };
    let elsewhere = if table.has_special_rules { elsewhere } else { Pieces::default() };
    Pieces::ALL.without(elsewhere).iter().filter(exists).collect()
}

/// A side that this would empty is given one piece, so that there is still a battle.
fn keep_only(draft: &mut Scenario, offered: Pieces) -> Force {
    let mut left_out = Force::default();
    if !offered.has(Pieces::LAND) {
        left_out = std::mem::take(&mut draft.bombarding);
    }
    for force in draft.forces.values_mut().chain(&mut draft.later_waves) {
        left_out = left_out + (*force - force.only(offered));
        *force = force.only(offered);
    }
    draft.later_waves.retain(|wave| !wave.is_empty());
    draft.forces.values_mut().filter(|force| force.is_empty()).for_each(|force| *force = token_force(offered));
    left_out
}

fn token_force(offered: Pieces) -> Force {
    Force::from_iter([(Piece::plain(if offered.has(Pieces::LAND) { Unit::Infantry } else { Unit::Destroyer }), 1)])
}

fn name(ui: &mut Ui, piece: Piece, table: &RuleTable, width: f32) {
    let (unit, stats) = (piece.unit(), table.stats(piece.unit()));
    let label = if piece.mark() == Mark::Damaged { format!("Damaged {}", unit.plural()) } else { unit.label() };
    let [attack, defence] = Side::BOTH.map(|side| stats.value(side));
    ui.allocate_ui([width, 18.0].into(), |ui| ui.add(bevy_egui::egui::Label::new(label).wrap()))
        .inner
        .explained(format!("Attacks at {attack}, defends at {defence}, costs {}", stats.cost));
}

fn count(ui: &mut Ui, force: &mut Force, piece: Piece) {
    let mut count = force[piece].into();
    stepped(ui, &mut count, 0..=limits::UNITS);
    force[piece] = count as u16;
}

fn counts(ui: &mut Ui, force: &mut Force, pieces: impl IntoIterator<Item = Piece>, table: &RuleTable) {
    for piece in pieces {
        name(ui, piece, table, NAME);
        count(ui, force, piece);
        ui.end_row();
    }
}

fn landing(ui: &mut Ui, draft: &mut Scenario, offered: Pieces) {
    let (table, landed) = (draft.rules.table(), draft.forces[Side::Attacker].only(Pieces::LANDED));
    let folded = CollapsingHeader::new("From the sea").show(ui, |ui| {
        hint(ui, "Landed units join those above, and cannot retreat. Each lets one ship bombard. With none listed here, a bombardment makes every land unit a landed one.");
        Grid::new("landing").show(ui, |ui| {
            counts(ui, &mut draft.forces[Side::Attacker], offered.among(Pieces::LANDED).iter(), table);
            counts(ui, &mut draft.bombarding, [Unit::Cruiser, Unit::Battleship].map(Piece::plain), table);
        });
    });
    if folded.fully_closed() && !(landed + draft.bombarding).is_empty() {
        hint(ui, (landed + draft.bombarding).to_string());
    }
}

fn waves(ui: &mut Ui, draft: &mut Scenario, offered: Pieces) {
    let table = draft.rules.table();
    for (index, wave) in draft.later_waves.iter_mut().enumerate() {
        let folded = CollapsingHeader::new(format!("Wave {}", index + 2)).show(ui, |ui| {
            Grid::new("wave").show(ui, |ui| counts(ui, wave, offered.iter(), table));
            if remover(ui, "Remove this wave", "Undo brings it back") {
                *wave = Force::default();
            }
        });
        if folded.fully_closed() {
            hint(ui, wave.to_string());
        }
    }
    draft.later_waves.retain(|wave| !wave.is_empty());
    if ui.button("Add a wave").explained("A fresh attack on whatever defenders survive").clicked() {
        draft.later_waves.push(token_force(offered));
    }
}
