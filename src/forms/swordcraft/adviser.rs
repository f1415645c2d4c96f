//! The search for a better plan: its buttons, its progress and its advice.

use crate::{
    catalog::Checked,
    forms::{ButtonStyle, Widgets},
    game::Game,
    games::swordcraft::deployment::Deployment,
    report::{Action, Report, hint, plain},
    session::{Adviser, Question, SearchResult, Session, StudyJob},
    text::grouped,
};

/// Returns a plan that the user has asked to watch, with its label.
pub fn show(
    ui: &mut impl Widgets,
    session: &mut Session,
    adviser: &mut Adviser<Deployment>,
) -> Option<(&'static str, Checked<Deployment>)> {
    if adviser.is_outdated(session) {
        ui.warning(Adviser::<Deployment>::OUTDATED);
        if ui.button(Adviser::<Deployment>::GO_BACK, ButtonStyle::Plain) {
            adviser.go_back(session);
        }
    }
    if shows_progress(ui, adviser.study()) {
        return None;
    }
    let report = match adviser.advice() {
        Some(SearchResult::Plan(advice)) => advice.report(ui.medium()),
        Some(SearchResult::Upgrades(ranking)) => ranking.report(ui.medium()),
        None => Report::from_iter([hint(
            "Tries objectives, allies, doctrines, orders and people's own other kits. It takes from 10 s for a line \
             fight to a few minutes for a night.",
        )]),
    };
    let action = ui.report(Deployment::PROFILE, report.blocks);
    match ui.buttons(&[("Find a better plan", ButtonStyle::Main, true), ("What to get next", ButtonStyle::Plain, true)])
    {
        Some(0) => adviser.ask(Question::Plan, session.scenario_of()),
        Some(_) => adviser.ask(Question::Upgrades, session.scenario_of()),
        None => {}
    }
    match action? {
        Action::Select { variant } => return adviser.offer(variant),
        Action::Adopt { variant } => adviser.adopt(variant, session),
        _ => {}
    }
    None
}

/// If a study is running, shows how far it has got with a button to stop it, and returns true.
pub fn shows_progress<T>(ui: &mut impl Widgets, study: Option<&StudyJob<T>>) -> bool {
    let Some(study) = study.filter(|study| study.result.is_none()) else { return false };
    let stage = study.stage();
    let words = format!("{}: {} of {} battles", stage.title, grouped(stage.battles), grouped(stage.budget));
    ui.progress(Some(stage.battles as f64 / stage.budget.max(1) as f64), words);
    if ui.button("Stop, and take the best so far", ButtonStyle::Plain) {
        study.cancel();
    }
    if !stage.best_so_far.is_empty() {
        ui.hint("The best so far, which is not yet confirmed:");
        stage.best_so_far.iter().for_each(|sentence| ui.text(plain(format!("{sentence}."))));
    }
    true
}
