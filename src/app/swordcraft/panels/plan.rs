//! The adviser, and the card that takes its plan to the group chat.

use bevy_egui::egui::{CollapsingHeader, ProgressBar, Ui};

use super::bouts;
use crate::{
    analysis::compare::Variant,
    app::{
        shell::{
            Shell,
            widgets::{heading, hint},
        },
        swordcraft::playground::Playground,
    },
    forms::swordcraft::adviser,
    games::swordcraft::card::Card,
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
    let odds = playground.odds.as_ref().map(|run| (run.tally().gold_wins(), run.is_running(), run.runs()));
    match odds {
        Some((odds, true, runs)) => {
            ui.ctx().request_repaint();
            ui.add(ProgressBar::new(odds.wins.runs as f32 / runs as f32).text("Working out the chance"));
        }
        Some((odds, false, _)) if odds.wins.runs > 0 => {
            let (card, title) = (|| Card::new(&playground.scenario.ready, odds), shell.scenario().title().to_owned());
            ui.horizontal_wrapped(|ui| {
                if ui.button("Copy the message").clicked() {
                    shell.copy(ui.ctx(), card().message(), "the plan");
                }
                if ui.button("Save PNG...").clicked() {
                    shell.save_as_png(&format!("{title}.png"), &card().svg());
                }
                if ui.button("Save SVG...").clicked() {
                    shell.save_as(&format!("{title}.svg"), card().svg());
                }
            });
        }
        _ if ui.button("Make the card").clicked() => playground.run_the_odds(),
        _ => {}
    }
    hint(ui, "Who stands where in the scenario as it is now, for the group chat.");
}
