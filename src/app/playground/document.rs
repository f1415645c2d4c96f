//! The scenario being edited, and the way back and forward through its edits.

use bevy_egui::egui;

use crate::{
    Problems,
    catalog::{Checked, Preset, Ready},
    text::Grammar,
};

const MOST_UNDOS: usize = 500;

/// The widget being dragged. All the edits of one drag undo together.
pub type Gesture = egui::Id;

pub struct Document<R> {
    scenario: Checked<R>,
    /// As text, which is a hundredth the size of a muster. The latest is last in both.
    earlier: Vec<String>,
    later: Vec<String>,
    gesture: Option<Gesture>,
    /// Goes up with every change.
    pub revision: u64,
}

/// The game's first preset.
impl<R: Ready> Default for Document<R> {
    fn default() -> Self {
        Self::new(Preset::of(R::Draft::GAME).next().expect("every game has a preset").scenario())
    }
}

impl<R: Ready> Document<R> {
    pub fn new(scenario: Checked<R>) -> Self {
        Self::with_history(scenario, Vec::new())
    }

    pub fn with_history(scenario: Checked<R>, earlier: Vec<String>) -> Self {
        Self { scenario, earlier, later: Vec::new(), gesture: None, revision: 0 }
    }

    pub fn scenario(&self) -> &Checked<R> {
        &self.scenario
    }

    pub fn draft(&self) -> &R::Written {
        self.scenario.ready.written()
    }

    pub fn earlier(&self) -> &[String] {
        &self.earlier
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn edited(&self) -> Option<String> {
        (self.revision > 0).then(|| self.scenario.to_string())
    }

    /// An edit goes through the text, so that no control can make a scenario that could not be saved.
    pub(super) fn edit(&mut self, edited: &R::Written, gesture: Option<Gesture>) -> Result<(), Problems> {
        edited.to_string().parse().map(|scenario| self.replace(scenario, gesture))
    }

    pub(super) fn replace(&mut self, scenario: Checked<R>, gesture: Option<Gesture>) {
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

    fn adopt(&mut self, scenario: Checked<R>, gesture: Option<Gesture>) {
        (self.scenario, self.gesture) = (scenario, gesture);
        self.revision += 1;
    }
}

/// A document of any game, as far as undo cares.
pub trait History {
    fn can_undo(&self) -> bool;
    fn can_redo(&self) -> bool;
    fn undo(&mut self);
    fn redo(&mut self);
    fn end_gesture(&mut self);
}

impl<R: Ready> History for Document<R> {
    fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    fn end_gesture(&mut self) {
        self.gesture = None;
    }

    fn undo(&mut self) {
        if let Some(scenario) = self.earlier.pop().and_then(|text| text.parse().ok()) {
            self.later.push(self.scenario.to_string());
            self.adopt(scenario, None);
        }
    }

    fn redo(&mut self) {
        if let Some(scenario) = self.later.pop().and_then(|text| text.parse().ok()) {
            self.earlier.push(self.scenario.to_string());
            self.adopt(scenario, None);
        }
    }
}
