//! The Axis & Allies tab: the forces on the left, and answers that follow them.

mod battle;
mod forces;
mod odds;
mod orders;

use bevy_egui::egui::{Color32, RichText, ScrollArea, Slider, Ui};
pub use odds::headline;

use super::{
    compare, setup,
    widgets::{WARNING, hint, waiting},
};
use crate::{
    app::playground::{BoardPage, Playground},
    games::axis::{advice::sending, units::Side},
};

/// Green and red differ in brightness too.
fn ink(winner: Option<Side>) -> Color32 {
    match winner {
        Some(Side::Attacker) => Color32::from_rgb(122, 222, 176),
        Some(Side::Defender) => Color32::from_rgb(236, 104, 92),
        None => Color32::from_gray(150),
    }
}

pub fn form(ui: &mut Ui, playground: &mut Playground) {
    setup::presets_and_undo(ui, playground);
    let board = &mut playground.battleboard;
    board.follow_the_units();
    let mut draft = board.document.draft().clone();
    let left_out = forces::show(ui, &mut draft, &mut board.is_at_sea);
    orders::show(ui, &mut draft, board.is_at_sea);
    for warning in board.document.scenario().warnings().iter().take(3) {
        ui.colored_label(WARNING, &warning.message);
    }
    playground.edit_battleboard(&draft, ui.ctx().dragged_id());
    if !left_out.is_empty() && playground.notice.is_none() {
        playground.notice = Some(format!("Taken off the board: {left_out}. Undo brings them back."));
    }
}

pub fn pages(ui: &mut Ui, playground: &mut Playground) {
    let page = &mut playground.battleboard.page;
    ui.horizontal_wrapped(|ui| {
        for (of, title) in [
            (BoardPage::Odds, "Odds"),
            (BoardPage::Advice, "Cheapest force"),
            (BoardPage::Battle, "One battle"),
            (BoardPage::Compare, "Compare"),
        ] {
            ui.selectable_value(page, of, title);
        }
    });
    ui.separator();
    let scrolled = ScrollArea::vertical().id_salt(("battleboard", *page as u8)).auto_shrink(false);
    match *page {
        BoardPage::Odds => scrolled.show(ui, |ui| odds::show(ui, playground)).inner,
        BoardPage::Advice => scrolled.show(ui, |ui| advice(ui, playground)).inner,
        BoardPage::Compare => scrolled.show(ui, |ui| compare::show(ui, playground)).inner,
        BoardPage::Battle => battle::show(ui, &mut playground.battleboard),
    }
}

fn advice(ui: &mut Ui, playground: &mut Playground) {
    let board = &mut playground.battleboard;
    let plan = board.document.scenario().ready.clone();
    if plan.waves[0].attackers.is_empty() {
        ui.label("Give the attacker everything that could join the attack, and this finds the least to send.");
        return;
    }
    ui.label(format!("The least that the attacker can send, and still have this chance that it {}:", plan.goal()));
    ui.add(Slider::new(&mut board.wanted, 1.0..=100.0).step_by(1.0).max_decimals(0).suffix("%"));
    if plan.waves.len() > 1 {
        hint(ui, "This is for the first wave, fighting alone.");
    }
    ui.add_space(6.0);
    match board.advice() {
        None => waiting(ui),
        Some(Err(why)) => drop(ui.colored_label(WARNING, format!("No advice: {why}. Try fewer units."))),
        Some(Ok(advice)) => {
            for (index, sentence) in advice.sentences().into_iter().enumerate() {
                ui.label(if index == 0 { RichText::new(sentence).size(18.0).strong() } else { sentence.into() });
            }
            if advice.send.force != advice.whole.force && ui.button("Send only these").clicked() {
                playground.edit_battleboard(&sending(&plan.scenario, advice.send.force), None);
            }
        }
    }
}
