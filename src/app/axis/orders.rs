//! Orders of loss, retreats, and the other choices that change a battle.

use crate::{
    app::shell::prelude::*,
    games::axis::{
        force::Pieces,
        order::{Preference, ReadyOrder},
        scenario::{Scenario, limits},
        units::{Side, Unit},
    },
};

pub fn show(ui: &mut Ui, draft: &mut Scenario, is_at_sea: bool) {
    heading(ui, "Orders");
    for side in Side::BOTH {
        ui.push_id(side.name(), |ui| order_of_loss(ui, draft, side));
    }
    Grid::new("orders").show(ui, |ui| {
        if !is_at_sea || draft.keeps_land > 0 {
            let mut kept = Some(draft.keeps_land).filter(|&kept| kept > 0);
            optional_number(ui, "Keep to the last", &mut kept, 1, 1..=limits::UNITS as u16, " land");
            draft.keeps_land = kept.unwrap_or(0);
        }
        optional_number(ui, "Retreat after", &mut draft.retreat.after_rounds, 1, 1..=limits::ROUNDS, " rounds");
        optional_number(ui, "Retreat at", &mut draft.retreat.at_units, 2, 1..=limits::UNITS, " units");
    });
    ui.checkbox(&mut draft.retreat.when_only_air, "Retreat when only air is left");
    for side in Side::BOTH {
        if draft.submerges[side] || (is_at_sea && draft.rules.table().has_special_rules) {
            ui.checkbox(&mut draft.submerges[side], format!("{}'s submarines submerge", side.title()));
        }
    }
    let mut is_under_way = draft.rounds_past > 0;
    if ui.checkbox(&mut is_under_way, "Under way: no AAA fire or bombardment").changed() {
        draft.rounds_past = is_under_way.into();
    }
    ui.checkbox(&mut draft.is_low_luck, "Low luck");
}

fn order_of_loss(ui: &mut Ui, draft: &mut Scenario, side: Side) {
    let (kinds, table) = (draft.everything(side).kinds(), draft.rules.table());
    let preference = &mut draft.loses[side];
    ui.horizontal(|ui| {
        ui.label(format!("{} loses", side.title()));
        let chosen = if let Preference::Ready(ready) = preference { ready.name() } else { "in its own order" };
        ComboBox::from_id_salt("order").width(130.0).selected_text(chosen).show_ui(ui, |ui| {
            for &ready in ReadyOrder::ALL {
                ui.selectable_value(preference, Preference::Ready(ready), ready.name());
            }
        });
    });
    let mut units = preference.ranking(side, table);
    units.retain(|&unit| kinds.has(Pieces::of(unit)) && unit != Unit::Transport);
    let folded = CollapsingHeader::new("Rearrange").show(ui, |ui| {
        for place in 0..units.len() {
            ui.horizontal(|ui| {
                let moves = [
                    ("⏶", "Lose it sooner", place.checked_sub(1)),
                    ("⏷", "Lose it later", Some(place + 1).filter(|&to| to < units.len())),
                ];
                for (arrow, meaning, to) in moves {
                    let button = ui.add_enabled(to.is_some(), Button::new(arrow)).on_hover_text(meaning);
                    if let Some(to) = to.filter(|_| button.clicked()) {
                        units.swap(place, to);
                        *preference = Preference::Named(units.clone());
                    }
                }
                ui.label(units[place].label());
            });
        }
    });
    if folded.fully_closed() && matches!(preference, Preference::Named(_)) {
        hint(ui, units.iter().map(|unit| unit.plural()).collect::<Vec<_>>().join(", "));
    }
}
