//! Where the battle is, and how many of each unit attack and defend.

use super::{
    raid, result,
    stages::{self, COUNTS},
};
use crate::{
    forms::{Arrangement, ButtonStyle, Widgets},
    games::axis::{
        force::{Force, PieceSet},
        place::{BattleKind, fit, label, lost_by},
        report::ink,
        scenario::Scenario,
        units::{BySide, Side},
    },
    report::strong,
};

/// The side in each of a row's three columns. The unit's name is in the middle.
const COLUMNS: [Option<Side>; 3] = [Some(Side::Attacker), None, Some(Side::Defender)];

/// Returns the pieces that a change of rules or of place took off the board. Sets `clears` if the user asks for a
/// new battle.
pub fn show(ui: &mut impl Widgets, draft: &mut Scenario, place: &mut BattleKind, clears: &mut bool) -> Force {
    let facilities = |draft: &Scenario| Vec::from_iter(draft.targets.iter().map(|target| target.facility));
    let before = (draft.rules, *place, facilities(draft));
    let (places, titles): (Vec<_>, Vec<_>) = BattleKind::all(draft.rules.table()).unzip();
    ui.group(Arrangement::Card, "", |ui| {
        let chosen = places.iter().position(|offered| offered == place);
        let picked = if places.len() > 1 { ui.radios("Kind of battle", &titles, chosen) } else { None };
        both_sides(ui, draft, *place);
        *place = picked.map_or(*place, |index| places[index]);
    });
    ui.group(Arrangement::Card, "", |ui| {
        raid::targets(ui, draft);
        stages::show(ui, draft, before.1);
        result::show(ui, draft);
        ui.word("Rules", &mut draft.rules);
        *clears = ui.button("Clear the board", ButtonStyle::Plain);
    });
    *place = place.under(draft.rules.table());
    if before == (draft.rules, *place, facilities(draft)) {
        Force::default()
    } else {
        lost_by(draft, |draft| fit(draft, *place))
    }
}

fn both_sides(ui: &mut impl Widgets, draft: &mut Scenario, place: BattleKind) {
    let (table, titles) = (draft.house_table(), place.sides());
    let offered = BySide::from_fn(|side| place.offers(draft, side).without(PieceSet::LANDED));
    ui.columns(Arrangement::Versus, COLUMNS.len(), |ui, column| match COLUMNS[column] {
        Some(side) => ui.group(Arrangement::Stack, "", |ui| {
            ui.text(strong(titles[side]).ink(ink(side)));
            ui.hint(format!("{} IPCs", draft.forces[side].cost(&draft.table(side))));
        }),
        None => ui.hint("attack / defence"),
    });
    for piece in offered[Side::Attacker].with(offered[Side::Defender]).iter() {
        let (name, stats) = (label(piece, &draft.house), table.stats(piece.unit()));
        let [attack, defence] = Side::BOTH.map(|side| stats.value(side));
        ui.columns(Arrangement::Versus, COLUMNS.len(), |ui, column| match COLUMNS[column] {
            Some(side) if offered[side].contains(piece) => {
                ui.stepper(&format!("{}: {name}", titles[side]), &mut draft.forces[side][piece], COUNTS);
            }
            Some(_) => ui.hint(""),
            None => ui.caption(&name, &format!("{attack} / {defence} · {} IPCs", stats.cost)),
        });
    }
}
