//! Axis & Allies at the table: both forces, their orders, and the battle as its dice fall.

mod forces;
mod orders;
mod tracker;

use self::tracker::TrackerPage;
use super::{
    pages::{ADVICE, Asked, ODDS, Page, Tab, editing, in_words},
    ui::Ui,
};
use crate::{
    games::axis::{place::Place, plan::Plan, set_aside::SetAside},
    session::Session,
    text::GameName,
};

const FORCES: Page = Page { title: "Forces", icon: "forces", is_a_form: true };
const ORDERS: Page = Page { title: "Orders", icon: "orders", is_a_form: true };
const TABLE: Page = Page { title: "At the table", icon: "dice", is_a_form: false };

pub struct AxisTab {
    /// Which units the form offers. A battle of planes alone leaves it as it was.
    place: Place,
    set_aside: SetAside,
    asked: Asked<Plan>,
    tracker: TrackerPage,
}

impl Default for AxisTab {
    fn default() -> Self {
        Self {
            place: Place::Land,
            set_aside: SetAside::default(),
            asked: Asked::default(),
            tracker: TrackerPage::default(),
        }
    }
}

impl Tab for AxisTab {
    fn game(&self) -> GameName {
        self.asked.game()
    }

    fn pages(&self) -> &'static [Page] {
        &[FORCES, ORDERS, ODDS, ADVICE, TABLE]
    }

    fn notebook_page(&self) -> Option<Page> {
        Some(TABLE)
    }

    fn opens_on(&self, session: &mut Session) -> Option<Page> {
        tracker::is_under_way(session).then_some(TABLE)
    }

    fn glance(&mut self, page: Page, ui: &mut Ui, session: &mut Session) {
        if page != TABLE || !self.tracker.glance(ui, session) {
            self.asked.glance(page, ui, session);
        }
    }

    fn show(&mut self, page: Page, ui: &mut Ui, session: &mut Session) {
        self.place = self.place.of(session.scenario_of::<Plan>().written());
        match page {
            FORCES => editing::<Plan>(session, |draft| {
                self.set_aside.edit(draft, |draft| forces::show(ui, draft, &mut self.place))
            }),
            ORDERS => {
                session.edit_with::<Plan>(None, |draft| orders::show(ui, draft, self.place));
                in_words(ui, session, "attacker loses 2 infantry, 1 tank");
            }
            TABLE => self.tracker.show(ui, session),
            _ => self.asked.show(page, ui, session),
        }
    }
}
