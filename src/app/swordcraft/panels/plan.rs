//! The adviser, and the card that takes its plan to the group chat.

use bevy_egui::egui::{CollapsingHeader, Ui};

use super::bouts;
use crate::{
    analysis::compare::Variant,
    app::{
        shell::{Shell, widgets::heading},
        swordcraft::playground::Playground,
    },
    forms::swordcraft::adviser,
};

pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    if let Some((label, plan)) = adviser::show(ui, shell, &mut playground.adviser) {
        playground.watch_variant(Variant { label: label.into(), scenario: plan.erased() });
    }
    heading(ui, "The card");
    card(ui, shell, playground);
    ui.add_space(6.0);
    CollapsingHeader::new("Learn from real bouts").show_unindented(ui, |ui| bouts::show(ui, shell, playground));
}

fn card(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    let odds = playground.odds.as_ref().map(|run| (run.tally().gold_wins(), run.is_running()));
    let (odds, is_running) = odds.unwrap_or_default();
    playground.card.show(ui, shell, odds, is_running);
    if is_running {
        ui.ctx().request_repaint();
    } else if odds.wins.runs == 0 && ui.button("Work out the chance").clicked() {
        playground.run_the_odds();
    }
}
