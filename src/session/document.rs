//! A scenario being edited, with its undo and redo history.

use std::{any::Any, sync::Arc};

use super::{ComparisonState, ShareBox};
use crate::{
    catalog::{Preset, Scenario},
    text::{GameName, Problem, Problems, Sheet},
};

const MAX_UNDOS: usize = 500;

/// Identifies the control being dragged. Consecutive edits with the same id undo together.
pub type GestureId = u64;

pub struct Document {
    scenario: Scenario,
    /// The undo stack, latest last. It holds text, which is a hundredth the size of a checked scenario.
    pub earlier: Vec<String>,
    /// The redo stack, with the next step last.
    pub later: Vec<String>,
    /// The drag that made the last edit, if one did.
    pub gesture: Option<GestureId>,
    /// Goes up with every change.
    pub revision: u64,
    /// Goes up with every change that may change the odds.
    pub question: u64,
    /// The game's [`super::answers::Solving`] of the present question, once it has been asked for.
    pub(super) solving: Option<Arc<dyn Any + Send + Sync>>,
    /// Goes up whenever a scenario is opened, even the same one, so that a view can start afresh.
    pub loads: u64,
    /// The run that is on show.
    pub run: u32,
    /// The part of the scenario that the user has opened, such as one battle among several.
    pub open_part: Option<usize>,
    /// The scenario came from a link, so its battle waits at the start for the newly arrived visitor.
    pub is_linked: bool,
    /// That link was to the plan card, which is then the first thing shown.
    pub opens_on_the_card: bool,
    /// A variant or an advised plan that the field shows in the scenario's place. A link is to that. The front end sets it.
    pub variant_on_show: Option<Scenario>,
    pub comparing: ComparisonState,
    pub share: ShareBox,
    /// State that the game's own pages keep across a restart, in that game's format. It can outlast the scenario.
    pub notebook: String,
    /// The page that edits the notebook is on show, so Undo applies to the notebook. The front end sets this.
    pub is_on_the_notebook: bool,
    notebook_history: NotebookHistory,
    /// Warnings about the lines and columns skipped when this scenario was loaded. Its answers show them.
    pub left_out: Vec<Problem>,
    /// A spreadsheet that was opened or pasted, and is waiting for the game's form to import it.
    pub spreadsheet: Option<Vec<Sheet>>,
}

/// Earlier states of a document's notebook.
#[derive(Default)]
struct NotebookHistory {
    /// The notebook as it was when the scenario was last edited.
    at_the_last_edit: Option<String>,
    /// The notebook's redo stack: for each undone step, the notebook with the step and without it.
    taken_back: Vec<(String, String)>,
    /// A scenario's text and its notebook, set aside when the battle changed, in case Undo returns to that scenario.
    put_away: Option<(String, String)>,
}

impl Document {
    pub fn new(scenario: Scenario) -> Self {
        let (earlier, later, comparing, gesture, is_linked, opens_on_the_card) = Default::default();
        let share = ShareBox::of(&scenario);
        Self {
            scenario,
            earlier,
            later,
            gesture,
            revision: 0,
            question: 0,
            solving: None,
            loads: 0,
            run: 1,
            open_part: None,
            is_linked,
            opens_on_the_card,
            variant_on_show: None,
            comparing,
            share,
            notebook: String::new(),
            is_on_the_notebook: false,
            notebook_history: NotebookHistory::default(),
            left_out: Vec::new(),
            spreadsheet: None,
        }
    }

    pub fn first_preset(game: GameName) -> Self {
        Self::new(Preset::of(game).next().expect("every game has a preset").scenario())
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub(super) fn load(&mut self, scenario: Scenario, run: u32) {
        self.put_the_notebook_away(&scenario, true);
        self.left_out = scenario.warnings().iter().filter(|warning| warning.is_left_out).cloned().collect();
        self.replace(scenario, None);
        self.discard_refused_paste();
        self.share.is_loaded_in_part = false;
        self.open_part = None;
        (self.loads, self.run, self.is_linked, self.opens_on_the_card) = (self.loads + 1, run, false, false);
    }

    /// Discards refused text in the share box, unless the user typed some of it.
    pub(super) fn discard_refused_paste(&mut self) {
        self.share.is_edited &= self.share.is_typed;
        self.share.follow(&self.scenario);
    }

    /// Makes `scenario` the current one, as a step that can be undone.
    pub(super) fn replace(&mut self, scenario: Scenario, gesture: Option<GestureId>) {
        if scenario == self.scenario {
            return;
        }
        if gesture.is_none() || gesture != self.gesture {
            self.earlier.push(self.scenario.to_string());
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_UNDOS));
        }
        self.later.clear();
        self.adopt(scenario, gesture);
        self.notebook_history.taken_back.clear();
        self.notebook_history.at_the_last_edit = Some(self.notebook.clone());
    }

    /// Whether Undo applies to the notebook: its page is on show, and it changed more recently than the scenario.
    fn undoes_the_notebook(&self) -> bool {
        let is_as_at_the_edit = self.notebook_history.at_the_last_edit.as_ref() == Some(&self.notebook);
        self.is_on_the_notebook && (self.redoes_the_notebook() || (!is_as_at_the_edit && !self.notebook.is_empty()))
    }

    fn redoes_the_notebook(&self) -> bool {
        self.is_on_the_notebook
            && self.notebook_history.taken_back.last().is_some_and(|(_, without)| *without == self.notebook)
    }

    pub fn may_undo(&self) -> bool {
        if self.undoes_the_notebook() { !self.notebook.is_empty() } else { !self.earlier.is_empty() }
    }

    pub fn may_redo(&self) -> bool {
        self.redoes_the_notebook() || !self.later.is_empty()
    }

    pub(super) fn undo(&mut self) {
        if self.undoes_the_notebook() {
            if let Some(without) = self.scenario.notebook().and_then(|game| game.take_back(&self.notebook)) {
                self.notebook_history
                    .taken_back
                    .push((std::mem::replace(&mut self.notebook, without.clone()), without));
            }
        } else if let Some(scenario) = self.earlier.pop().and_then(|text| self.read(&text)) {
            self.later.push(self.scenario.to_string());
            self.return_to(scenario);
        }
    }

    pub(super) fn redo(&mut self) {
        if self.redoes_the_notebook() {
            self.notebook = self.notebook_history.taken_back.pop().map(|(with, _)| with).unwrap_or_default();
        } else if let Some(scenario) = self.later.pop().and_then(|text| self.read(&text)) {
            self.earlier.push(self.scenario.to_string());
            self.return_to(scenario);
        }
    }

    /// Moves to a scenario from the undo or redo stack, and restores its notebook if that was set aside.
    fn return_to(&mut self, scenario: Scenario) {
        let its_own = self.notebook_history.put_away.take_if(|(text, _)| *text == scenario.to_string());
        self.adopt(scenario, None);
        if let Some((_, notebook)) = its_own.filter(|_| self.notebook.is_empty()) {
            self.notebook = notebook;
        }
        // Undoing goes on through the edits only while no step in the notebook stands in the way.
        self.notebook_history.at_the_last_edit = None;
    }

    /// Sets the notebook aside if it does not apply to the scenario `next`.
    fn put_the_notebook_away(&mut self, next: &Scenario, is_newly_loaded: bool) {
        if !self.notebook.is_empty()
            && next.notebook().is_some_and(|game| game.outdates(&self.notebook, is_newly_loaded))
        {
            self.notebook_history.put_away = Some((self.scenario.to_string(), std::mem::take(&mut self.notebook)));
        }
    }

    fn read(&self, text: &str) -> Option<Scenario> {
        Scenario::read_as(self.scenario.game().name, text, &[]).ok()
    }

    fn adopt(&mut self, scenario: Scenario, gesture: Option<GestureId>) {
        self.put_the_notebook_away(&scenario, false);
        if !scenario.fights_as(&self.scenario) {
            (self.comparing.trial, self.comparing.problems) = (None, Problems::default());
            (self.question, self.solving) = (self.question + 1, None);
        }
        (self.scenario, self.gesture, self.revision) = (scenario, gesture, self.revision + 1);
        self.share.follow(&self.scenario);
    }
}
