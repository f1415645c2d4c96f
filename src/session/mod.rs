//! The user's working state, independent of any user interface: a scenario for each game with its undo history, the
//! background work on them, and the saved state.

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

use std::{fmt::Display, sync::Arc};

use crate::{
    catalog::{Checked, NAMES, Scenario},
    game::{Game, Profile},
    report::Backdrop,
    text::{GameName, Header},
};
pub use advising::{Adviser, Question, SearchResult};
pub use answers::AnswerCache;
use answers::Solving;
pub use comparing::{ComparisonRun, ComparisonSettings, ComparisonState};
pub use document::{Document, GestureId};
pub use memo::Memo;
pub use preferences::{Graphics, Preferences};
pub use sharing::ShareBox;
pub use studying::StudyJob;

pub struct Session {
    /// One document for each game, in the catalog's order.
    documents: Vec<Document>,
    /// The index in `documents` of the game on show.
    open: usize,
    pub preferences: Preferences,
    /// The picture of the user's own field. It is saved, but is no part of a scenario or of a link.
    pub backdrop: Option<Arc<Backdrop>>,
    /// A message about the last action. It stays until it is dismissed or has been read, or another action succeeds.
    pub notice: Option<String>,
    /// Why saving is failing, for as long as it is.
    pub unsaved: Option<String>,
    /// A message that says where unreadable saved work was moved to. Only the user dismisses it.
    pub set_aside: Option<String>,
}

impl Default for Session {
    fn default() -> Self {
        Self::new(NAMES.iter().map(|&game| Document::first_preset(game)).collect())
    }
}

impl Session {
    pub fn new(documents: Vec<Document>) -> Self {
        let (preferences, backdrop, notice, unsaved, set_aside) = Default::default();
        Self { documents, open: 0, preferences, backdrop, notice, unsaved, set_aside }
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    /// A counter that goes up whenever a scenario of any game is opened.
    pub fn loads(&self) -> u64 {
        self.documents.iter().map(|document| document.loads).sum()
    }

    pub fn document_of(&mut self, game: GameName) -> &mut Document {
        &mut self.documents[index_of(game)]
    }

    /// The open game's document.
    pub fn document(&mut self) -> &mut Document {
        &mut self.documents[self.open]
    }

    pub fn scenario(&self) -> &Scenario {
        self.documents[self.open].scenario()
    }

    pub fn scenario_of<G: Game>(&self) -> &Checked<G> {
        self.documents.iter().find_map(|document| document.scenario().of()).expect("every game has a document")
    }

    /// The solver's work on a game's scenario as it is now. After an edit it stops, once nothing else holds it.
    pub fn solving<G: Game>(&mut self) -> Arc<Solving<G>> {
        let shared = self.document_of(G::PROFILE.name).solving.get_or_insert_with(|| Arc::new(Solving::<G>::default()));
        shared.clone().downcast().expect("a document keeps its game")
    }

    pub fn game(&self) -> &'static Profile {
        self.scenario().game()
    }

    pub fn switch_to(&mut self, game: GameName) {
        self.open = index_of(game);
    }

    /// Switches to the scenario's game, and opens the scenario at the given run.
    pub fn load(&mut self, scenario: Scenario, run: u32) {
        self.switch_after_opening(scenario.game().name);
        self.change(|document| document.load(scenario, run));
    }

    /// Switches to `game` after something was opened successfully, and discards any paste that was refused earlier.
    fn switch_after_opening(&mut self, game: GameName) {
        for place in [self.open, index_of(game)] {
            // A partly loaded text must stay, since it is what withholds that game's odds.
            if !self.documents[place].share.is_loaded_in_part {
                self.documents[place].discard_refused_paste();
            }
        }
        self.switch_to(game);
    }

    /// Replaces a game's scenario with an edited copy. An invalid copy is refused, with the reason in `notice`.
    ///
    /// The copy is written as text and read back, so that no control can make a scenario that could not be saved.
    pub fn edit(&mut self, game: GameName, edited: &dyn Display, gesture: Option<GestureId>) {
        match Scenario::read_as(game, &edited.to_string(), &[]) {
            Ok(scenario) => {
                self.document_of(game).replace(scenario, gesture);
                self.notice = None;
            }
            Err(problems) => self.notice = Some(format!("Not changed: {}.", problems.errors[0].without_example())),
        }
    }

    /// Lets `edit` change a copy of a game's scenario, and passes the copy to [`Self::edit`] if it differs.
    pub fn edit_with<G: Game>(&mut self, gesture: Option<GestureId>, edit: impl FnOnce(&mut G::Written)) {
        let mut draft = self.scenario_of::<G>().written().clone();
        edit(&mut draft);
        if draft != *self.scenario_of::<G>().written() {
            self.edit(G::PROFILE.name, &draft, gesture);
        }
    }

    /// Replaces the open scenario's header.
    pub fn edit_header(&mut self, header: Header, gesture: Option<GestureId>) {
        self.edit(self.game().name, &self.scenario().text_under(header), gesture);
    }

    /// Sets the open scenario's batch size. The game's default is left out of the text.
    pub fn set_runs(&mut self, runs: Option<u32>, gesture: Option<GestureId>) {
        let runs = runs.filter(|&runs| runs != self.game().default_runs || self.game().stopping_rule.is_some());
        self.edit_header(Header { runs, ..self.scenario().header().clone() }, gesture);
    }

    /// Replaces the open scenario with a variant of it. `label` names the variant in the notice.
    pub fn adopt(&mut self, label: &str, variant: &Scenario) {
        // Keep the current header: the battle may have been renamed since the variant was made.
        self.edit(self.game().name, &variant.text_under(self.scenario().header().clone()), None);
        self.notice = Some(format!("Adopted {label}. Undo goes back."));
    }

    pub fn undo(&mut self) {
        self.change(Document::undo);
    }

    pub fn redo(&mut self) {
        self.change(Document::redo);
    }

    /// Starts the next batch of each comparison whose last batch has ended.
    pub fn advance(&mut self) {
        for trial in self.documents.iter_mut().filter_map(|document| document.comparing.trial.as_mut()) {
            trial.advance();
        }
    }

    /// The text of each scenario changed in this session, and any text in a share box that is not loaded.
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

fn index_of(game: GameName) -> usize {
    NAMES.iter().position(|&listed| listed == game).expect("every game is listed")
}
