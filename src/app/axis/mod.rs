//! The Axis & Allies tab: the shared form, and the page for following a battle at the table.

#[cfg(test)]
mod tests;

use bevy::prelude::App;
use bevy_egui::egui::Ui;

use super::shell::{
    Shell,
    pages::{self, DiceGame},
};
use crate::{
    forms::axis::{AxisForm, TrackerPage},
    games::axis::turn::TurnPlan,
};

pub fn plugin(app: &mut App) {
    pages::plugin::<AxisTab>(app);
}

#[derive(Default)]
struct AxisTab {
    form: AxisForm,
    tracker: TrackerPage,
}

impl DiceGame for AxisTab {
    type Game = TurnPlan;
    const OWN_PAGES: &[&str] = &["At the table"];

    fn form(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.form.forces(ui, shell);
        self.form.orders(ui, shell);
    }

    fn own_page(&mut self, _: usize, ui: &mut Ui, shell: &mut Shell) {
        self.tracker.glance(ui, shell);
        self.tracker.show(ui, shell);
    }
}
