//! The Axis & Allies form, and its page for following a battle at the table.

mod counts;
mod forces;
mod orders;
mod place;
#[cfg(test)]
mod tests;
mod tracker;
mod turn;

use bevy::prelude::App;

use self::tracker::TrackerPage;
use super::shell::{
    pages::{self, Form},
    prelude::*,
};
use crate::games::axis::{place::Place, plan::Plan, scenario::Scenario, set_aside::SetAside};

pub fn plugin(app: &mut App) {
    pages::plugin::<AxisTab>(app);
}

struct AxisTab {
    /// Which units the form offers. A battle of planes alone leaves it as it was.
    place: Place,
    set_aside: SetAside,
    tracker: TrackerPage,
}

impl Form for AxisTab {
    type Game = Plan;
    const OWN_PAGES: &[&str] = &[Self::NOTEBOOK_PAGE];
    const NOTEBOOK_PAGE: &str = "At the table";

    fn new() -> Self {
        Self { place: Place::Land, set_aside: SetAside::default(), tracker: TrackerPage::default() }
    }

    fn show(&mut self, ui: &mut Ui, draft: &mut Scenario, remarks: &mut Remarks) {
        self.place = self.place.of(draft);
        let remark = self.set_aside.edit(draft, |draft| {
            let left_out = place::show(ui, draft, &mut self.place);
            forces::show(ui, draft, self.place);
            turn::show(ui, draft, self.place);
            orders::show(ui, draft, self.place);
            left_out
        });
        remark.into_iter().for_each(|remark| remarks.add(remark));
    }

    fn own_page(&mut self, _: &str, ui: &mut Ui, shell: &mut Shell) {
        self.tracker.show(ui, shell);
    }
}
