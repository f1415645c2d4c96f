//! The Odds tab: starts a batch, and shows results that fill in as its battles finish.

use bevy_egui::egui::{ProgressBar, Ui};

use crate::{
    app::{
        shell::{Shell, icons::main_button, report, widgets::hint},
        swordcraft::playground::Playground,
    },
    forms::answers::battles_to_fight,
    game::{Evidence, Game, Solved},
    games::swordcraft::deployment::Deployment,
    report::{Action, Medium},
    text::grouped,
};

pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    match playground.odds.as_ref().filter(|run| run.is_running()) {
        Some(run) if ui.button("Cancel").clicked() => run.cancel(),
        None if ui.add(main_button("Run the odds")).clicked() => playground.run_the_odds(),
        _ => {}
    }
    battles_to_fight(ui, shell);
    let Some(run) = &playground.odds else {
        return drop(hint(ui, "Fights this battle many times over, with the same armies and other luck."));
    };
    let (tally, runs, is_running) = (&run.tally(), run.runs(), run.is_running());
    let state = match (is_running, tally.runs < runs) {
        (true, _) => "so far",
        (false, true) => "before it was cancelled",
        (false, false) => "fought",
    };
    if is_running {
        ui.ctx().request_repaint();
    }
    let progress = format!("{} of {} battles {state}", grouped(tally.runs), grouped(runs));
    ui.add(ProgressBar::new(tally.runs as f32 / runs as f32).text(progress));
    if let Some(limit) = run.batch.limit_reached(tally).filter(|_| tally.runs == runs && !is_running) {
        hint(ui, format!("Note: {limit}."));
    }
    let evidence = Evidence { solved: &Solved::NotTried, tally, extras: None, runs, is_running };
    let odds = playground.scenario.ready.report_odds(&evidence, Medium::Screen(ui.available_width()));
    if let Some(Action::Watch { run }) = report::show(ui, Deployment::PROFILE, odds.blocks) {
        playground.watch_the_scenario(run);
    }
}
