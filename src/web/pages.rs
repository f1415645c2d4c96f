//! What a game gives the light page: its list of pages, and the answer that stays over them.

pub use super::ui::Page;
use super::ui::Ui;
use crate::{
    forms::{self, Arrangement, Widgets},
    session::Session,
    text::{GameName, quoted},
};

pub const ODDS: Page = Page { title: "Odds", icon: "odds", is_a_form: false };
pub const SHARE: Page = Page { title: "Share", icon: "share", is_a_form: false };
pub const ADVICE: Page = Page { title: "Advice", icon: "advice", is_a_form: false };

pub trait Tab {
    fn game(&self) -> GameName;
    fn pages(&self) -> &'static [Page];

    /// The page that works on the document's notebook.
    fn notebook_page(&self) -> Option<Page> {
        None
    }

    /// The page to open on, in place of the first.
    fn opens_on(&self, _: &mut Session) -> Option<Page> {
        None
    }

    /// Moves any search on. It is called on every pass, whichever game and page are open.
    fn keep_working(&mut self) {}

    /// Takes in a spreadsheet that was opened, and returns the page that shows what came of it.
    fn take_in(&mut self, _: &mut Session) -> Option<Page> {
        None
    }

    /// The answer that stays in sight over `page`.
    fn glance(&mut self, page: Page, ui: &mut Ui, session: &mut Session);
    fn show(&mut self, page: Page, ui: &mut Ui, session: &mut Session);
}

/// The foot of a form: the scenario's warnings, and a line for whatever the form has no control for.
pub fn in_words(ui: &mut Ui, session: &mut Session, example: &str) {
    in_words_after(ui, session, "", example);
}

/// The same, with the statements in `start` put before what is typed.
pub fn in_words_after(ui: &mut Ui, session: &mut Session, start: &str, example: &str) {
    forms::warnings(ui, session);
    ui.group(Arrangement::Card, "", |ui| {
        ui.entry("Anything else, in words", example, |typed| {
            let amended = session
                .scenario()
                .with(&format!("{start}\n{typed}"))
                .map_err(|problems| problems.errors[0].message.clone())?;
            if amended == *session.scenario() {
                return Err(format!("{} adds nothing; try the likes of \"{example}\"", quoted(typed)));
            }
            session.edit(session.game().name, &amended, None);
            Ok(())
        });
    });
}
