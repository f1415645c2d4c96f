//! The adviser, and the card that takes its plan to the group chat.

use bevy_egui::egui::ProgressBar;

use super::bouts;
use crate::{
    analysis::compare::Variant,
    app::{
        shell::{prelude::*, report},
        swordcraft::prelude::*,
    },
    games::swordcraft::card::Card,
    report::{Action, Medium},
    session::{Advice, Adviser, Study},
    text::grouped,
};

pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    adviser(ui, shell, playground);
    heading(ui, "The card");
    card(ui, shell, playground);
    ui.add_space(6.0);
    CollapsingHeader::new("Learn from real bouts").show_unindented(ui, |ui| bouts::show(ui, shell, playground));
}

/// Shows how far a study has got, unless it is over.
pub fn is_under_way<T>(ui: &mut Ui, study: Option<&Study<T>>) -> bool {
    let Some(study) = study.filter(|study| study.result.is_none()) else { return false };
    let stage = study.stage();
    ui.ctx().request_repaint();
    let battles = format!("{} of {} battles", grouped(stage.battles), grouped(stage.budget));
    ui.add(ProgressBar::new(stage.battles as f32 / stage.budget.max(1) as f32).text(battles));
    ui.horizontal(|ui| (is_tapped(&ui.button("Stop")).then(|| study.cancel()), ui.label(stage.title)));
    true
}

fn adviser(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    let Playground { adviser, scenario, .. } = playground;
    if adviser.is_outdated(shell) {
        ui.colored_label(WARNING, Adviser::<Deployment>::OUTDATED);
        ui.button(Adviser::<Deployment>::GO_BACK).clicked().then(|| adviser.go_back(shell));
    }
    if is_under_way(ui, adviser.study()) {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        is_tapped(&ui.button("Find a better plan")).then(|| adviser.find_a_plan(scenario));
        is_tapped(&ui.button("What to get next")).then(|| adviser.rank_upgrades(scenario));
    });
    let medium = Medium::Screen(ui.available_width());
    let report = match adviser.advice() {
        Some(Advice::Plan(counsel)) => counsel.report(medium),
        Some(Advice::Upgrades(ranking)) => ranking.report(medium),
        None => {
            hint(ui, "Tries doctrines, squads, places and people's own other kits for Gold. It takes a minute or two.");
            return;
        }
    };
    match report::show(ui, Deployment::PROFILE, report.blocks) {
        Some(Action::Select { variant }) => {
            if let Some((label, plan)) = adviser.offer(variant) {
                playground.watch_variant(Variant { label: label.into(), scenario: plan.erased() });
            }
        }
        Some(Action::Adopt { variant }) => adviser.adopt(variant, shell),
        _ => {}
    }
}

fn card(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    let odds = playground.odds.as_ref().map(|run| (run.tally().golds(), run.is_running(), run.runs));
    match odds {
        Some((wins, true, runs)) => {
            ui.ctx().request_repaint();
            ui.add(ProgressBar::new(wins.runs as f32 / runs as f32).text("Working out the chance"));
        }
        Some((wins, false, _)) if wins.runs > 0 => {
            let (card, title) = (|| Card::new(&playground.scenario.ready, wins), shell.scenario().title().to_owned());
            ui.horizontal_wrapped(|ui| {
                ui.button("Copy the message").clicked().then(|| shell.copy(ui.ctx(), card().message(), "the plan"));
                ui.button("Save PNG...").clicked().then(|| shell.save_as_png(&format!("{title}.png"), &card().svg()));
                ui.button("Save SVG...").clicked().then(|| shell.save_as(&format!("{title}.svg"), card().svg()));
            });
        }
        _ => drop(ui.button("Make the card").clicked().then(|| playground.run_the_odds())),
    }
    hint(ui, "Who stands where in the scenario as it is now, for the group chat.");
}
