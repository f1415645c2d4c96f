//! One battle, played a round at a time with the dice shown.

use bevy_egui::egui::{Color32, RichText, ScrollArea, Ui};

use super::ink;
use crate::{
    app::{
        panels::{
            dice::{DieColours, die, roll_buttons},
            widgets::{heading, hint, if_in_sight},
        },
        playground::AxisTab,
    },
    games::axis::{journal::Entry, units::Side},
};

const MISS: DieColours = (Color32::from_gray(62), Color32::from_gray(170));

pub fn show(ui: &mut Ui, board: &mut AxisTab) {
    // A roll is a round, or the AAA fire before the first.
    let starts_a_roll = |entries: &[Entry], index: usize| {
        index > 0 && (index == 1 || entries[index - 1].moment() != entries[index].moment())
    };
    let entries = &board.journal().entries;
    let length = (0..entries.len()).filter(|&index| starts_a_roll(entries, index)).count();
    roll_buttons(ui, "battle", &mut board.run, &mut board.rolled, length);

    let (journal, plan) = (board.journal(), &board.document.scenario().ready);
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        hint(ui, "Bright dice are hits.");
        let mut rolls = 0;
        for (index, entry) in journal.entries.iter().enumerate() {
            rolls += usize::from(starts_a_roll(&journal.entries, index));
            if rolls > board.rolled {
                return;
            }
            if_in_sight(ui, (board.run, board.document.revision, index), false, |ui| {
                journal.heading(plan, index).into_iter().for_each(|title| heading(ui, &title));
                Side::BOTH.into_iter().for_each(|side| dice(ui, entry, side));
                ui.label(entry.text());
            });
        }
        ui.label(RichText::new(journal.last_words()).size(17.0).strong());
    });
}

fn dice(ui: &mut Ui, entry: &Entry, side: Side) {
    if entry.rolls.iter().all(|roll| roll.side != side) {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = [3.0, 3.0].into();
        ui.colored_label(ink(Some(side)), entry.score(side));
        for roll in entry.rolls.iter().filter(|roll| roll.side == side) {
            hint(ui, format!("  {}", roll.label()));
            for &face in &roll.faces {
                die(ui, face, if face <= roll.value { (ink(Some(side)), Color32::BLACK) } else { MISS });
            }
        }
    });
}
