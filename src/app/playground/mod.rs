//! Everything that the app knows, with no window in it: the scenario, the battle being watched, and the odds.

mod document;
pub mod edits;
mod files;
mod odds;
mod playback;
mod view;

use bevy::prelude::*;
pub use document::{Document, Gesture};
pub use files::{Dialog, write_atomically};
pub use odds::OddsRun;
pub use playback::{Playback, SPEEDS};
pub use view::{Detail, Graphics, Preferences, Selection, Tab, Tool, View};

use super::Phase;
use crate::{Problems, Scenario, swordcraft::scenario::Scenario as Draft};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (files::collect, advance).chain().in_set(Phase::Advance));
}

#[derive(Resource)]
pub struct Playground {
    pub document: Document,
    pub playback: Playback,
    /// Always of the document's scenario: any change drops it.
    pub odds: Option<OddsRun>,
    pub view: View,
    pub preferences: Preferences,
    pub share: ShareBox,
    /// What the last action has to say, until it is dismissed or another succeeds.
    pub notice: Option<String>,
    pub dialog: Option<Dialog>,
}

/// The scenario text as the user may be editing it.
#[derive(Default)]
pub struct ShareBox {
    pub text: String,
    /// It holds the user's own typing, which nothing may overwrite until it has been loaded or given up.
    pub is_edited: bool,
    pub problems: Problems,
}

impl Playground {
    pub fn new(scenario: Scenario) -> Self {
        Self {
            playback: Playback::new(&scenario, 1),
            share: ShareBox { text: scenario.to_string(), ..default() },
            document: Document::new(scenario),
            odds: None,
            view: View::default(),
            preferences: Preferences::default(),
            notice: None,
            dialog: None,
        }
    }

    /// Replaces the scenario with another, and starts it playing.
    pub fn load(&mut self, scenario: Scenario) {
        self.change(|document| document.replace(scenario, None));
        self.playback.watch(self.document.scenario(), 1);
        self.view.tool = Tool::Look;
        self.view.wants_framing = true;
    }

    /// Loads the share box's text. If it has errors, they are listed and nothing else changes.
    pub fn load_text(&mut self) {
        match self.share.text.parse::<Scenario>() {
            Ok(scenario) => {
                let warnings = scenario.warnings().to_vec();
                self.load(scenario);
                self.reset_text();
                self.share.problems.warnings = warnings;
            }
            Err(problems) => self.share.problems = problems,
        }
    }

    /// Loads text from a file or the clipboard. If anything is wrong with it, the share box opens to show what.
    pub fn open_text(&mut self, text: String) {
        (self.share.text, self.share.is_edited) = (text, true);
        self.load_text();
        if self.share.problems != default() {
            (self.view.tab, self.view.shows_reports) = (Tab::Share, Some(true));
        }
    }

    pub fn reset_text(&mut self) {
        self.share = ShareBox { text: self.document.scenario().to_string(), ..default() };
    }

    /// Takes an edited copy of the scenario. It goes through the text, so that no control can make a scenario
    /// that could not be saved; one that could not be fought is refused with the reason.
    pub fn edit(&mut self, edited: &Draft, gesture: Option<Gesture>) {
        if edited == self.document.draft() {
            return;
        }
        match edited.to_string().parse() {
            Ok(scenario) => self.change(|document| document.replace(scenario, gesture)),
            Err(Problems { errors, .. }) => {
                self.notice = errors.first().map(|error| format!("Not changed: {}.", error.message))
            }
        }
    }

    pub fn edit_with(&mut self, edit: impl FnOnce(&mut Draft)) {
        let mut draft = self.document.draft().clone();
        edit(&mut draft);
        self.edit(&draft, None);
    }

    pub fn undo(&mut self) {
        self.change(Document::undo);
    }

    pub fn redo(&mut self) {
        self.change(Document::redo);
    }

    fn change(&mut self, change: impl FnOnce(&mut Document)) {
        let before = self.document.scenario().clone();
        change(&mut self.document);
        let now = self.document.scenario();
        self.notice = None;
        if *now == before {
            return;
        }
        self.odds = None;
        if !edits::is_same_battle(&before.muster.scenario, self.document.draft()) {
            // Paused on the deployment, where the edit can be seen.
            self.playback.watch(now, 1);
            self.playback.hold_at(0.0);
            let same_forces = (before.muster.squads.len(), before.muster.fighters.len())
                == (now.muster.squads.len(), now.muster.fighters.len());
            self.view.selection = self.view.selection.filter(|_| same_forces);
            self.view.wants_framing |= before.muster.scenario.arena != now.muster.scenario.arena;
        }
        if !self.share.is_edited {
            self.reset_text();
        }
    }
}

fn advance(time: Res<Time<Real>>, mut playground: ResMut<Playground>) {
    playground.playback.advance(time.delta());
}
