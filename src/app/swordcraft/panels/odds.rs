//! The Odds tab: starts a batch, and shows results that fill in as its battles finish.

use bevy_egui::egui::{ProgressBar, Ui};

use crate::{
    app::{
        shell::{
            Shell,
            entry::number,
            icons::main_button,
            report,
            widgets::{Explained, hint},
        },
        swordcraft::playground::Playground,
    },
    forms::{answers::battles_to_fight, editing},
    game::{Evidence, Game, Solved},
    games::swordcraft::{
        deployment::Deployment,
        model::seconds,
        scenario::{CUE_SECONDS, Resume},
    },
    report::{Action, Medium},
    text::{MAX_RUNS, grouped},
};

pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    match playground.odds.as_ref().filter(|run| run.is_running()) {
        Some(run) if ui.button("Cancel").clicked() => run.cancel(),
        None if ui.add(main_button("Run the odds")).clicked() => playground.run_the_odds(),
        _ => {}
    }
    battles_to_fight(ui, shell);
    from_a_moment(ui, shell, playground);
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

/// Lets every battle start from one moment of one run, which at first is the moment on show.
fn from_a_moment(ui: &mut Ui, shell: &mut Shell, playground: &Playground) {
    let now = Resume { run: playground.run(), seconds: seconds(playground.playback.tick()).floor() };
    editing::<Deployment, _>(ui, shell, |ui, draft, _| {
        let mut resumes = draft.resume.is_some();
        ui.checkbox(&mut resumes, "Fight on from one moment").explained("Each battle is the same up to then");
        draft.resume = resumes.then(|| draft.resume.unwrap_or(now));
        if let Some(Resume { run, seconds }) = &mut draft.resume {
            ui.horizontal(|ui| {
                ui.add(number(run, 1..=MAX_RUNS, "").prefix("Of run "));
                ui.add(number(seconds, CUE_SECONDS, " s").prefix("At "));
            });
        }
    });
}
