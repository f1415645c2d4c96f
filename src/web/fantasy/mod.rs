//! Fighting Fantasy beside the book: the hero and the route, and the running adventure sheet.

mod form;
mod sheet;

use self::sheet::SheetPage;
use super::{
    pages::{ADVICE, Asked, ODDS, Page, Tab, in_words},
    ui::{Arrangement, Ui},
};
use crate::{
    games::fantasy::{route::Route, scenario::Sheet},
    session::Session,
    text::GameName,
};

const HERO: Page = Page { title: "The fight", icon: "forces", is_a_form: true };
const SHEET: Page = Page { title: "Adventure", icon: "book", is_a_form: false };

#[derive(Default)]
pub struct FantasyTab {
    asked: Asked<Route>,
    sheet: SheetPage,
    /// The scores that the form last had, which a rolled hero goes back to.
    entered: Option<Sheet>,
}

impl Tab for FantasyTab {
    fn game(&self) -> GameName {
        self.asked.game()
    }

    fn pages(&self) -> &'static [Page] {
        &[HERO, ODDS, ADVICE, SHEET]
    }

    fn notebook_page(&self) -> Option<Page> {
        Some(SHEET)
    }

    /// A reader comes back to their book, unless they have just opened something else.
    fn opens_on(&self, session: &mut Session) -> Option<Page> {
        let document = session.document_of(self.game());
        (!document.notebook.is_empty() && document.loads == 0).then_some(SHEET)
    }

    fn glance(&mut self, page: Page, ui: &mut Ui, session: &mut Session) {
        if page != SHEET || !self.sheet.glance(ui, session) {
            ui.group(Arrangement::Steady, "", |ui| self.asked.glance(page, ui, session));
        }
    }

    fn show(&mut self, page: Page, ui: &mut Ui, session: &mut Session) {
        match page {
            HERO => {
                session.edit_with::<Route>(None, |draft| form::show(ui, draft, &mut self.entered));
                in_words(ui, session, "Orc 6/5, may escape");
            }
            SHEET => self.sheet.show(ui, session),
            _ => self.asked.show(page, ui, session),
        }
    }
}
