//! Everything that a user has open, with no window in it: a scenario for each game with its undo, the work that is
//! under way on them, and the saved state.

mod advising;
mod answers;
mod comparing;
mod document;
mod memo;
mod preferences;
mod sharing;
pub mod storage;
mod studying;
pub mod work;

use std::fmt::Display;

pub use advising::{Advice, Adviser};
pub use answers::Answers;
pub use comparing::{Comparing, Question, Trial};
pub use document::{Document, Gesture};
pub use memo::Memo;
pub use preferences::{Graphics, Preferences};
pub use sharing::ShareBox;
pub use studying::Study;

use crate::{
    catalog::{Checked, NAMES, Scenario},
    game::{Game, Profile},
    text::{GameName, Header},
};

pub struct Session {
    /// One for each game, in the catalog's order.
    documents: Vec<Document>,
    open: usize,
    pub preferences: Preferences,
    /// What the last action has to say, until it is dismissed, has been read, or another succeeds.
    pub notice: Option<String>,
    /// Why edits are not being kept, for as long as they are not.
    pub unsaved: Option<String>,
    /// Where saved work that could not be opened has been put. Only the user dismisses this.
    pub set_aside: Option<String>,
}

impl Default for Session {
    fn default() -> Self {
        Self::new(NAMES.iter().map(|&game| Document::first_preset(game)).collect())
    }
}

impl Session {
    pub fn new(documents: Vec<Document>) -> Self {
        Self { documents, open: 0, preferences: Preferences::default(), notice: None, unsaved: None, set_aside: None }
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    /// Goes up whenever a scenario of any game is opened.
    pub fn loads(&self) -> u64 {
        self.documents.iter().map(|document| document.loads).sum()
    }

    pub fn document_of(&mut self, game: GameName) -> &mut Document {
        &mut self.documents[place_of(game)]
    }

    /// That of the open game.
    pub fn document(&mut self) -> &mut Document {
        &mut self.documents[self.open]
    }

    pub fn scenario(&self) -> &Scenario {
        self.documents[self.open].scenario()
    }

    pub fn scenario_of<G: Game>(&self) -> &Checked<G> {
        self.documents.iter().find_map(|document| document.scenario().of()).expect("every game has a document")
    }

    pub fn game(&self) -> &'static Profile {
        self.scenario().game()
    }

    pub fn switch_to(&mut self, game: GameName) {
        self.open = place_of(game);
    }

    /// Opens the scenario's game on it, at the given run.
    pub fn load(&mut self, scenario: Scenario, run: u32) {
        self.leave_for(scenario.game().name);
        self.change(|document| document.load(scenario, run));
    }

    /// Something good has been opened, so a paste that was refused before it is out of date.
    fn leave_for(&mut self, game: GameName) {
        for place in [self.open, place_of(game)] {
            // What a game has in part still withholds that game's odds.
            if !self.documents[place].share.is_loaded_in_part {
                self.documents[place].forget_a_paste();
            }
        }
        self.switch_to(game);
    }

    /// Takes an edited copy of a game's scenario. One that could not be fought is refused with the reason.
    ///
    /// An edit goes through the text, so that no control can make a scenario that could not be saved.
    pub fn edit(&mut self, game: GameName, edited: &dyn Display, gesture: Option<Gesture>) {
        match Scenario::read_as(game, &edited.to_string(), &[]) {
            Ok(scenario) => {
                self.document_of(game).replace(scenario, gesture);
                self.notice = None;
            }
            Err(problems) => self.notice = Some(format!("Not changed: {}.", problems.errors[0].in_a_form())),
        }
    }

    /// Lets `edit` change a copy of a game's scenario, and takes the copy if it did.
    pub fn edit_with<G: Game>(&mut self, gesture: Option<Gesture>, edit: impl FnOnce(&mut G::Written)) {
        let mut draft = self.scenario_of::<G>().written().clone();
        edit(&mut draft);
        if draft != *self.scenario_of::<G>().written() {
            self.edit(G::PROFILE.name, &draft, gesture);
        }
    }

    /// Of the open scenario.
    pub fn edit_header(&mut self, header: Header, gesture: Option<Gesture>) {
        self.edit(self.game().name, &self.scenario().text_under(header), gesture);
    }

    /// The size of the open scenario's batch. The game's usual number is left out of the text.
    pub fn set_runs(&mut self, runs: u32, gesture: Option<Gesture>) {
        let runs = Some(runs).filter(|&runs| runs != self.game().default_runs);
        self.edit_header(Header { runs, ..self.scenario().header().clone() }, gesture);
    }

    /// Takes a variant of the open scenario in its place.
    pub fn adopt(&mut self, label: &str, variant: &Scenario) {
        // The battle may have been named since the variant was made.
        self.edit(self.game().name, &variant.text_under(self.scenario().header().clone()), None);
        self.notice = Some(format!("Adopted {label}. Undo goes back."));
    }

    pub fn undo(&mut self) {
        self.change(Document::undo);
    }

    pub fn redo(&mut self) {
        self.change(Document::redo);
    }

    /// Starts whatever work was waiting for other work to end.
    pub fn advance(&mut self) {
        self.documents.iter_mut().filter_map(|document| document.comparing.trial.as_mut()).for_each(Trial::advance);
    }

    /// The text of each scenario that has been changed in this session, and any that is typed but not loaded.
    pub fn work(&self) -> impl Iterator<Item = String> {
        let edited = self.documents.iter().filter(|document| document.revision > 0);
        let unloaded = self.documents.iter().filter_map(|document| document.share.unloaded());
        edited.map(|document| document.scenario().to_string()).chain(unloaded.map(str::to_owned))
    }

    fn change(&mut self, change: impl FnOnce(&mut Document)) {
        change(self.document());
        self.notice = None;
    }
}

fn place_of(game: GameName) -> usize {
    NAMES.iter().position(|&listed| listed == game).expect("every game is listed")
}
