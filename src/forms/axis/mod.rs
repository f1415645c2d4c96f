//! The Axis & Allies form, and the page that follows a battle at the table.

mod forces;
mod orders;
mod tracker;
mod turn;

use super::{Widgets, editing};
use crate::{
    games::axis::{place::BattleKind, plan::Plan, set_aside::EditStash},
    session::Session,
};
pub use tracker::TrackerPage;

pub struct AxisForm {
    /// Decides which units are offered. A battle of planes alone could be anywhere, and leaves it as it was.
    place: BattleKind,
    set_aside: EditStash,
}

impl Default for AxisForm {
    fn default() -> Self {
        Self { place: BattleKind::Land, set_aside: EditStash::default() }
    }
}

impl AxisForm {
    /// The kind of battle, both sides' units, and the rest of the turn.
    pub fn forces(&mut self, ui: &mut impl Widgets, session: &mut Session) {
        editing::<Plan, _>(ui, session, |ui, draft, remarks| {
            self.place = self.place.of(draft);
            remarks.extend(self.set_aside.edit(draft, |draft| forces::show(ui, draft, &mut self.place)));
        });
    }

    /// Casualties, retreats, the dice and technologies.
    pub fn orders(&self, ui: &mut impl Widgets, session: &mut Session) {
        editing::<Plan, _>(ui, session, |ui, draft, _| orders::show(ui, draft, self.place.of(draft)));
    }
}
