//! What a game gives the page, and the pages of answers that any game has.

pub use super::ui::Page;
use super::ui::{Arrangement, Look, Ui, report};
use crate::{
    catalog::Checked,
    game::Game,
    report::{Action, Brief, Medium},
    session::{Answers, Memo, Session},
    text::{GameName, quoted},
};

pub const ODDS: Page = Page { title: "Odds", icon: "odds", is_a_form: false };
pub const ADVICE: Page = Page { title: "Advice", icon: "advice", is_a_form: false };

pub trait Tab {
    fn game(&self) -> GameName;
    fn pages(&self) -> &'static [Page];

    /// The one that works on the document's notebook.
    fn notebook_page(&self) -> Option<Page> {
        None
    }

    /// In place of the first.
    fn opens_on(&self, _: &mut Session) -> Option<Page> {
        None
    }

    /// Takes in a spreadsheet that was opened, and gives the page that shows what came of it.
    fn take_in(&mut self, _: &mut Session) -> Option<Page> {
        None
    }

    /// The answer that stays in sight over `page`.
    fn glance(&mut self, page: Page, ui: &mut Ui, session: &mut Session);
    fn show(&mut self, page: Page, ui: &mut Ui, session: &mut Session);
}

/// The odds and the advice of a game's scenario. By itself it is the tab of a game that has no form.
pub struct Asked<G: Game> {
    brief: Brief,
    answers: Memo<u64, Answers<G>>,
}

impl<G: Game> Default for Asked<G> {
    fn default() -> Self {
        let brief = Brief { chance: G::PROFILE.usual_chance.unwrap_or_default(), ..Brief::default() };
        Self { brief, answers: Memo::default() }
    }
}

impl<G: Game> Asked<G> {
    /// Drops the answers if they are of another scenario.
    pub fn answers(&mut self, session: &mut Session) -> &mut Answers<G> {
        let question = session.document_of(G::PROFILE.name).question;
        let answers = self.answers.get(question, || Answers::new(Checked::clone(session.scenario_of())));
        answers.scenario.clone_from(session.scenario_of());
        answers
    }

    /// Gives any action that only the game's own tab can take.
    pub fn odds(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Action> {
        let (answers, medium) = (self.answers(session), ui.medium());
        // The shares are over every page already.
        let blocks = answers.odds(medium).blocks.into_iter().skip_while(report::is_shares);
        let action = report::cards(ui, G::PROFILE, blocks);
        match act(ui, session, action)? {
            Action::Cancel => answers.dice.iter().for_each(|dice| dice.cancel()),
            other => return Some(other),
        }
        None
    }

    fn advice(&mut self, ui: &mut Ui, session: &mut Session) {
        let (brief, medium) = (self.brief, ui.medium());
        let action = match self.answers(session).advice(brief, medium) {
            Ok(advice) => report::cards(ui, G::PROFILE, advice.blocks),
            Err(why) => return ui.warning(format!("Note: {why}.")),
        };
        if let Some(Action::Want(brief)) = act(ui, session, action) {
            self.brief = brief;
        }
    }
}

impl<G: Game> Tab for Asked<G> {
    fn game(&self) -> GameName {
        G::PROFILE.name
    }

    fn pages(&self) -> &'static [Page] {
        if G::PROFILE.advice.is_some() { &[ODDS, ADVICE] } else { &[ODDS] }
    }

    fn glance(&mut self, _: Page, ui: &mut Ui, session: &mut Session) {
        report::show(ui, G::PROFILE, self.answers(session).odds(Medium::Glance).blocks);
    }

    fn show(&mut self, page: Page, ui: &mut Ui, session: &mut Session) {
        if page == ADVICE { self.advice(ui, session) } else { drop(self.odds(ui, session)) }
    }
}

/// Does what a report's control asks, if that is the same in every tab. Gives back any other action.
pub fn act(ui: &mut Ui, session: &mut Session, action: Option<Action>) -> Option<Action> {
    match action? {
        Action::Copy(results) => ui.copy(results, "the results"),
        Action::Edit(text) => session.edit(session.game().name, &text, None),
        Action::Runs(runs) => session.set_runs(runs, None),
        other => return Some(other),
    }
    None
}

/// Lets `controls` change a copy of the scenario, and takes the copy if they did. They may give a remark on the change.
pub fn editing<G: Game>(session: &mut Session, controls: impl FnOnce(&mut G::Written) -> Option<String>) {
    let mut remark = None;
    session.edit_with::<G>(None, |draft| remark = controls(draft));
    session.notice = remark.map(|remark| remark + ".").or(session.notice.take());
}

/// The foot of a form: the scenario's warnings, and a line for whatever the form has no control for.
pub fn in_words(ui: &mut Ui, session: &mut Session, example: &str) {
    session.scenario().warnings().iter().take(3).for_each(|warning| ui.warning(warning.in_a_form()));
    ui.group(Arrangement::Card, "", |ui| {
        let Some(typed) = ui.entry("Anything else, in words", example, "Add") else { return };
        match session.scenario().with(&typed) {
            Ok(scenario) if scenario == *session.scenario() => {
                session.notice =
                    Some(format!("Not changed: {} adds nothing; try the likes of \"{example}\".", quoted(&typed)));
            }
            Ok(scenario) => {
                session.edit(session.game().name, &scenario, None);
                ui.taken();
            }
            Err(problems) => session.notice = Some(format!("Not changed: {}.", problems.errors[0].message)),
        }
    });
}

/// Buttons side by side, each with whether it can be used. Gives the place of the one that was.
pub fn buttons(ui: &mut Ui, all: &[(&str, Look, bool)]) -> Option<usize> {
    ui.group(Arrangement::Buttons, "", |ui| {
        let pressed = all.iter().enumerate().filter(|&(_, &(title, look, may))| ui.button_if(may, title, look));
        pressed.map(|(place, _)| place).max()
    })
}
