//! A log of real bouts, and the estimates that are fitted to it.
//!
//! The log is the game's notebook. It is the CSV that `skirmish fit` reads, with each scenario as a link.

use bevy_egui::egui::{Button, Grid, Ui};

use crate::{
    analysis::fit::{self, LOG_HEADING},
    app::{
        shell::{
            Shell,
            entry::optional_number,
            report,
            widgets::{hint, remover},
        },
        swordcraft::playground::Playground,
    },
    catalog::{Scenario, link},
    forms::{Request, Widgets, swordcraft::adviser::shows_progress},
    game::{Fitted, Game},
    games::swordcraft::deployment::Deployment,
    report::Medium,
    session::StudyJob,
    text::{Problems, counted, csv_text, sheets},
};

pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    hint(ui, "When this scenario has been fought for real, log how it went.");
    form(ui, shell, playground);
    let log = shell.document().notebook.clone();
    let bouts = log.lines().count().saturating_sub(1);
    if bouts == 0 || shows_progress(ui, playground.fit.as_ref()) {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        if ui.button(format!("Fit to {}", counted(bouts as u64, "bout"))).clicked() {
            match read(&log) {
                Ok(bouts) => playground.fit = Some(StudyJob::start(|venue| fit::fit(bouts, None, venue))),
                Err(why) => shell.notice = Some(format!("The log cannot be fitted: {}.", why.errors[0])),
            }
        }
        if ui.button("Save the log...").clicked() {
            ui.request(Request::save_csv("bouts.csv", &log));
        }
        if remover(ui, "Take the latest bout out of the log") {
            shell.document().notebook = log.split_inclusive('\n').take(bouts).collect();
            playground.fit = None;
        }
    });
    let Some(fit) = playground.fit.as_ref().and_then(|study| study.result.as_ref()?.as_ref()) else { return };
    if !fit.statements().is_empty() && ui.button("Apply the fit").clicked() {
        let fitted = format!("{}{}", shell.scenario(), fit.statements().join("\n"));
        shell.session.edit(Deployment::PROFILE.name, &fitted, None);
        shell.notice.get_or_insert("The scenario now assumes the fitted ranges. Undo goes back.".into());
    }
    report::show(ui, Deployment::PROFILE, fit.report(Medium::Screen(ui.available_width())).blocks);
}

fn form(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    let bout = &mut playground.view.bout;
    let most = playground.scenario.ready.most_survivors(bout.outcome.unwrap_or(0));
    Grid::new("bout").show(ui, |ui| {
        ui.label("Winner");
        ui.horizontal(|ui| {
            for (place, title) in ["Gold", "Blue", "A draw"].into_iter().enumerate() {
                ui.selectable_value(&mut bout.outcome, Some(place), title);
            }
        });
        ui.end_row();
        optional_number(ui, "It lasted", &mut bout.minutes, 2.0, 0.1..=60.0, " minutes");
        optional_number(ui, "The winner had", &mut bout.survivors, most / 2, 0..=most, " standing");
    });
    let log =
        ui.add_enabled(bout.outcome.is_some(), Button::new("Log this bout")).on_disabled_hover_text("Say who won");
    // The next bout has its own winner, so a double click logs only one.
    if let Some(outcome) = bout.outcome.take_if(|_| log.clicked()) {
        match link::fragment(shell.scenario(), 1) {
            Ok(scenario) => {
                let (minutes, survivors) =
                    (bout.minutes.map(|minutes| minutes.to_string()), bout.survivors.map(|up| up.to_string()));
                let row = vec![
                    scenario,
                    Deployment::PROFILE.measures.outcomes[outcome].into(),
                    minutes.unwrap_or_default(),
                    survivors.unwrap_or_default(),
                ];
                let log = &mut shell.document().notebook;
                *log +=
                    &csv_text(log.is_empty().then(|| LOG_HEADING.map(String::from).into()).into_iter().chain([row]));
                playground.fit = None;
            }
            Err(why) => shell.notice = Some(format!("Not logged: {why}.")),
        }
    }
}

fn read(log: &str) -> Result<Vec<fit::LoggedBout<Deployment>>, Problems> {
    let open = |link: &str| link.parse::<Scenario>().map_err(|why| why.to_string());
    Ok(fit::read_log(&sheets(log.as_bytes())?, open)?.0)
}
