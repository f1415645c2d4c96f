//! The Axis & Allies form.

mod forces;
mod orders;

use bevy::prelude::App;

use super::shell::{
    pages::{self, Form},
    prelude::*,
};
use crate::games::axis::{force::Pieces, plan::Plan, scenario::Scenario};

pub fn plugin(app: &mut App) {
    pages::plugin::<AxisTab>(app);
}

struct AxisTab {
    /// Which units the form offers. A battle of planes alone leaves it as it was.
    is_at_sea: bool,
}

impl Form for AxisTab {
    type Game = Plan;

    fn new() -> Self {
        Self { is_at_sea: false }
    }

    fn show(&mut self, ui: &mut Ui, draft: &mut Scenario, remarks: &mut Remarks) {
        let kinds = draft.kinds();
        self.is_at_sea = kinds.has(Pieces::SHIPS) || (self.is_at_sea && !kinds.has(Pieces::LAND));
        let left_out = forces::show(ui, draft, &mut self.is_at_sea);
        if !left_out.is_empty() {
            remarks.add(format!("Taken off the board: {left_out}. Undo brings them back"));
        }
        orders::show(ui, draft, self.is_at_sea);
    }
}
