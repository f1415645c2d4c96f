//! The scenario being edited, and the way back and forward through its edits.

use bevy_egui::egui;

use crate::{Scenario, swordcraft::scenario::Scenario as Draft};

const MOST_UNDOS: usize = 500;

/// The widget being dragged. All the edits of one drag undo together.
pub type Gesture = egui::Id;

pub struct Document {
    scenario: Scenario,
    /// As text, which is a hundredth the size of a muster. The latest is last in both.
    earlier: Vec<String>,
    later: Vec<String>,
    gesture: Option<Gesture>,
    /// Goes up with every change.
    pub revision: u64,
}

impl Document {
    pub fn new(scenario: Scenario) -> Self {
        Self::with_history(scenario, Vec::new())
    }

    pub fn with_history(scenario: Scenario, earlier: Vec<String>) -> Self {
        Self { scenario, earlier, later: Vec::new(), gesture: None, revision: 0 }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn draft(&self) -> &Draft {
        &self.scenario.muster.scenario
    }

    pub fn earlier(&self) -> &[String] {
        &self.earlier
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub(super) fn replace(&mut self, scenario: Scenario, gesture: Option<Gesture>) {
        if scenario == self.scenario {
            return;
        }
        if gesture.is_none() || gesture != self.gesture {
            self.earlier.push(self.scenario.to_string());
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDOS));
        }
        self.later.clear();
        self.adopt(scenario, gesture);
    }

    pub(super) fn undo(&mut self) {
        if let Some(scenario) = self.earlier.pop().and_then(|text| text.parse().ok()) {
            self.later.push(self.scenario.to_string());
            self.adopt(scenario, None);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(scenario) = self.later.pop().and_then(|text| text.parse().ok()) {
            self.earlier.push(self.scenario.to_string());
            self.adopt(scenario, None);
        }
    }

    fn adopt(&mut self, scenario: Scenario, gesture: Option<Gesture>) {
        (self.scenario, self.gesture) = (scenario, gesture);
        self.revision += 1;
    }
}
