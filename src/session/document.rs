//! A scenario being edited, and the way back and forward through its edits.

use super::{Comparing, ShareBox};
use crate::{
    catalog::{Preset, Scenario},
    text::{GameName, Problem, Problems, Sheet},
};

const MOST_UNDOS: usize = 500;

/// Names the control being dragged. All the edits of one drag undo together.
pub type Gesture = u64;

pub struct Document {
    scenario: Scenario,
    /// As text, which is a hundredth the size of a checked scenario. The latest is last in both.
    pub earlier: Vec<String>,
    pub later: Vec<String>,
    pub gesture: Option<Gesture>,
    /// Goes up with every change.
    pub revision: u64,
    /// Goes up with every change that may change the odds.
    pub question: u64,
    /// Goes up whenever a scenario is opened, even the same one, so that a view can start afresh.
    pub loads: u64,
    /// The run that is on show.
    pub run: u32,
    /// It came by a link, and so is to wait at its start for someone who has only just arrived.
    pub is_linked: bool,
    pub comparing: Comparing,
    pub share: ShareBox,
    /// What the game's own pages keep across a restart, in that game's own format. It outlasts the scenario.
    pub notebook: String,
    /// The page that works on the notebook is on show, so Undo takes back its steps. The front end sets this.
    pub is_on_the_notebook: bool,
    notebooks: Notebooks,
    /// The lines and columns that were left out on the way to this scenario, which its answers show.
    pub left_out: Vec<Problem>,
    /// A spreadsheet that has been opened or pasted, until the game's form takes it in.
    pub spreadsheet: Option<Vec<Sheet>>,
}

/// Earlier states of a document's notebook.
#[derive(Default)]
struct Notebooks {
    /// As it was when the scenario was last edited.
    at_the_last_edit: Option<String>,
    /// For each step that Undo has taken back, the notebook with it and without it.
    taken_back: Vec<(String, String)>,
    /// One that a change of battle made useless, with the text of its own battle, to which Undo may lead back.
    put_away: Option<(String, String)>,
}

impl Document {
    pub fn new(scenario: Scenario) -> Self {
        let (earlier, later, comparing, gesture, is_linked) = Default::default();
        let share = ShareBox::of(&scenario);
        Self {
            scenario,
            earlier,
            later,
            gesture,
            revision: 0,
            question: 0,
            loads: 0,
            run: 1,
            is_linked,
            comparing,
            share,
            notebook: String::new(),
            is_on_the_notebook: false,
            notebooks: Notebooks::default(),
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
        self.forget_a_paste();
        self.share.is_loaded_in_part = false;
        (self.loads, self.run, self.is_linked) = (self.loads + 1, run, false);
    }

    /// Text that was only pasted, and refused, is out of date once something else has been opened.
    pub(super) fn forget_a_paste(&mut self) {
        self.share.is_edited &= self.share.is_typed;
        self.share.follow(&self.scenario);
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
        self.notebooks.taken_back.clear();
        self.notebooks.at_the_last_edit = Some(self.notebook.clone());
    }

    /// Whether the last thing done, on the page that is on show, was to the notebook.
    fn undoes_the_notebook(&self) -> bool {
        let is_as_at_the_edit = self.notebooks.at_the_last_edit.as_ref() == Some(&self.notebook);
        self.is_on_the_notebook && (self.redoes_the_notebook() || (!is_as_at_the_edit && !self.notebook.is_empty()))
    }

    fn redoes_the_notebook(&self) -> bool {
        self.is_on_the_notebook
            && self.notebooks.taken_back.last().is_some_and(|(_, without)| *without == self.notebook)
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
                self.notebooks.taken_back.push((std::mem::replace(&mut self.notebook, without.clone()), without));
            }
        } else if let Some(scenario) = self.earlier.pop().and_then(|text| self.read(&text)) {
            self.later.push(self.scenario.to_string());
            self.return_to(scenario);
        }
    }

    pub(super) fn redo(&mut self) {
        if self.redoes_the_notebook() {
            self.notebook = self.notebooks.taken_back.pop().map(|(with, _)| with).unwrap_or_default();
        } else if let Some(scenario) = self.later.pop().and_then(|text| self.read(&text)) {
            self.earlier.push(self.scenario.to_string());
            self.return_to(scenario);
        }
    }

    fn return_to(&mut self, scenario: Scenario) {
        let its_own = self.notebooks.put_away.take_if(|(text, _)| *text == scenario.to_string());
        self.adopt(scenario, None);
        if let Some((_, notebook)) = its_own.filter(|_| self.notebook.is_empty()) {
            self.notebook = notebook;
        }
        // Undoing goes on through the edits only while no step in the notebook stands in the way.
        self.notebooks.at_the_last_edit = None;
    }

    fn put_the_notebook_away(&mut self, next: &Scenario, is_newly_loaded: bool) {
        if !self.notebook.is_empty()
            && next.notebook().is_some_and(|game| game.outdates(&self.notebook, is_newly_loaded))
        {
            self.notebooks.put_away = Some((self.scenario.to_string(), std::mem::take(&mut self.notebook)));
        }
    }

    fn read(&self, text: &str) -> Option<Scenario> {
        Scenario::read_as(self.scenario.game().name, text, &[]).ok()
    }

    fn adopt(&mut self, scenario: Scenario, gesture: Option<Gesture>) {
        self.put_the_notebook_away(&scenario, false);
        if !scenario.fights_as(&self.scenario) {
            (self.comparing.trial, self.comparing.problems) = (None, Problems::default());
            self.question += 1;
        }
        (self.scenario, self.gesture, self.revision) = (scenario, gesture, self.revision + 1);
        self.share.follow(&self.scenario);
    }
}
