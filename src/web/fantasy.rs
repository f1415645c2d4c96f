//! Fighting Fantasy beside the book: the hero and the route, and the running adventure sheet.

use super::{
    pages::{ADVICE, ODDS, Page, Tab, in_words},
    ui::Ui,
};
use crate::{
    forms::{
        Arrangement, Widgets,
        answers::{AdvicePage, OddsPage},
        fantasy::{FantasyForm, SheetPage},
    },
    game::Game,
    games::fantasy::route::Route,
    session::Session,
    text::GameName,
};

const HERO: Page = Page { title: "The fight", icon: "forces", is_a_form: true };
const SHEET: Page = Page { title: "Adventure", icon: "book", is_a_form: false };

#[derive(Default)]
pub struct FantasyTab {
    form: FantasyForm,
    odds: OddsPage<Route>,
    advice: AdvicePage<Route>,
    sheet: SheetPage,
}

impl Tab for FantasyTab {
    fn game(&self) -> GameName {
        Route::PROFILE.name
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
        self.advice.follow(session);
        if page != SHEET || !self.sheet.glance(ui, session) {
            ui.group(Arrangement::Steady, "", |ui| {
                self.odds.glance(ui, session);
            });
        }
    }

    fn show(&mut self, page: Page, ui: &mut Ui, session: &mut Session) {
        match page {
            HERO => {
                self.form.show(ui, session);
                in_words(ui, session, "Orc 6/5, may escape");
            }
            SHEET => self.sheet.show(ui, session),
            ADVICE => self.advice.show(ui, session),
            _ => _ = self.odds.show(ui, session),
        }
    }
}
