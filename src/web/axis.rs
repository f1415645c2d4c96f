//! Axis & Allies at the table: both forces, their orders, and the battle as its dice fall.

use super::{
    pages::{ADVICE, ODDS, Page, Tab, in_words_after},
    ui::Ui,
};
use crate::{
    forms::{
        answers::{AdvicePage, OddsPage},
        axis::{AxisForm, TrackerPage},
    },
    game::Game,
    games::axis::turn::TurnPlan,
    session::Session,
    text::GameName,
};

const FORCES: Page = Page { title: "Forces", icon: "forces", is_a_form: true };
const ORDERS: Page = Page { title: "Orders", icon: "orders", is_a_form: true };
const TABLE: Page = Page { title: "At the table", icon: "dice", is_a_form: false };

#[derive(Default)]
pub struct AxisTab {
    form: AxisForm,
    odds: OddsPage<TurnPlan>,
    advice: AdvicePage<TurnPlan>,
    tracker: TrackerPage,
}

impl Tab for AxisTab {
    fn game(&self) -> GameName {
        TurnPlan::PROFILE.name
    }

    fn pages(&self) -> &'static [Page] {
        &[FORCES, ORDERS, ODDS, ADVICE, TABLE]
    }

    fn notebook_page(&self) -> Option<Page> {
        Some(TABLE)
    }

    fn opens_on(&self, session: &mut Session) -> Option<Page> {
        TrackerPage::is_under_way(session).then_some(TABLE)
    }

    fn glance(&mut self, page: Page, ui: &mut Ui, session: &mut Session) {
        self.advice.follow(session);
        if page != TABLE || !self.tracker.glance(ui, session) {
            self.odds.glance(ui, session);
        }
    }

    fn show(&mut self, page: Page, ui: &mut Ui, session: &mut Session) {
        match page {
            FORCES => self.form.forces(ui, session),
            ORDERS => {
                self.form.orders(ui, session);
                let start = AxisForm::heading(session);
                in_words_after(ui, session, &start, "attacker loses 2 infantry, 1 tank");
            }
            TABLE => self.tracker.show(ui, session),
            ADVICE => self.advice.show(ui, session),
            _ => _ = self.odds.show(ui, session),
        }
    }
}
