//! The units that are in no battle yet, and the battles that each can reach.

use super::stages::COUNTS;
use crate::{
    forms::{Arrangement, Widgets, summary},
    games::axis::{
        check::may_join,
        force::PieceSet,
        place::{available_pieces, label},
        scenario::{Scenario, Spare, Turn},
        units::Side,
    },
    text::{Label, Vocabulary},
};

pub fn show(ui: &mut impl Widgets, turn: &mut Turn) {
    let (house, table) = (&turn.battles[0].house, turn.battles[0].house_table());
    for side in Side::BOTH {
        let held = summary(turn.spares_of(side).map(|spare| house.counted(spare.piece, spare.count)));
        ui.fold(&format!("{}'s spare units", side.title()), held, |ui| {
            ui.hint("They are in no battle yet. The advice deals them out.");
            for (index, spare) in turn.spares.iter_mut().filter(|spare| spare.side == side).enumerate() {
                ui.keyed_group(&index.to_string(), Arrangement::Item, "", |ui| {
                    ui.count(&label(spare.piece, house), "", &mut spare.count, COUNTS);
                    if turn.battles.len() > 1 || !spare.reach.is_empty() {
                        ui.fold("Reaches", summary(&spare.reach), |ui| reach(ui, spare, &turn.battles));
                    }
                });
            }
            let fits = |&piece: &_| turn.battles.iter().any(|battle| may_join(battle, side, piece));
            let offered = Vec::from_iter(available_pieces(&table).without(PieceSet::LANDED).iter().filter(fits));
            if let Some(index) =
                ui.drop_down("Add a spare unit", offered.iter().map(|&piece| label(piece, house)).collect(), None)
            {
                turn.spares.push(Spare { side, piece: offered[index], count: 1, reach: Vec::new() });
            }
        });
    }
    turn.spares.retain(|spare| spare.count > 0);
}

/// A checkbox for each name among the battles that `spare` has a place in. The last tick cannot be taken away.
fn reach(ui: &mut impl Widgets, spare: &mut Spare, battles: &[Scenario]) {
    let (mut offered, mut ticked, mut is_changed) = (Vec::<&Label>::new(), Vec::new(), false);
    for battle in battles.iter().filter(|battle| may_join(battle, spare.side, spare.piece)) {
        if let Some(name) = battle.name.as_ref().filter(|name| !offered.iter().any(|other| other.is(name))) {
            let mut reaches = spare.reaches(battle);
            ui.checkbox(name, &mut reaches);
            is_changed |= reaches != spare.reaches(battle);
            offered.push(name);
            ticked.extend(reaches.then(|| name.clone()));
        }
    }
    if is_changed && !ticked.is_empty() {
        spare.reach = if ticked.len() == offered.len() { Vec::new() } else { ticked };
    }
}

/// After an edit, takes out of each reach the battles that no longer have a place for those units, and drops the units
/// that have none left. Returns a message if any were dropped.
pub fn drop_misfits(turn: &mut Turn) -> Option<String> {
    let (battles, before) = (&turn.battles, turn.spares.len());
    turn.spares.retain_mut(|spare| {
        let (is_free, fits) = (spare.reach.is_empty(), |battle: &Scenario| may_join(battle, spare.side, spare.piece));
        spare.reach.retain(|name| battles.iter().filter(|battle| battle.is_called(name)).all(fits));
        if is_free { battles.iter().any(fits) } else { !spare.reach.is_empty() }
    });
    (turn.spares.len() < before)
        .then(|| "Spare units that have no place now were removed. Undo brings them back".into())
}
