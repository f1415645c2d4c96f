//! Everything that the app knows, with no window in it: each game's scenario, the battle being watched, and
//! the odds.

mod battleboard;
mod document;
pub mod edits;
mod files;
mod gamebook;
mod job;
mod odds;
mod playback;
mod view;

pub use battleboard::{Battleboard, BoardPage};
use bevy::prelude::*;
pub use document::{Document, Gesture, History};
pub use files::{Dialog, write_atomically};
pub use gamebook::{Gamebook, Page};
pub use job::Job;
pub use odds::OddsRun;
pub use playback::{Playback, SPEEDS};
pub use view::{Detail, Graphics, Preferences, Selection, Tab, Tool, View};

use super::Phase;
use crate::{
    Problems, Scenario, axis,
    catalog::AnyGame,
    fantasy,
    swordcraft::{muster::Muster, scenario::Scenario as Draft, tally::Tally},
    text::{GameName, Header},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (files::collect, advance).chain().in_set(Phase::Advance));
}

#[derive(Resource)]
pub struct Playground {
    game: GameName,
    /// Swordcraft's scenario, the battle of it that is on show, and its odds, which any change drops.
    pub document: Document<Muster>,
    pub playback: Playback,
    pub odds: Option<OddsRun<Tally>>,
    pub gamebook: Gamebook,
    pub battleboard: Battleboard,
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

impl Default for Playground {
    fn default() -> Self {
        Self::new(Document::default(), Document::default(), Document::default())
    }
}

impl Playground {
    pub fn new(
        document: Document<Muster>,
        gamebook: Document<fantasy::route::Route>,
        battleboard: Document<axis::plan::Plan>,
    ) -> Self {
        Self {
            game: GameName::Swordcraft,
            playback: Playback::new(document.scenario(), 1),
            share: ShareBox { text: document.scenario().to_string(), ..default() },
            document,
            odds: None,
            gamebook: Gamebook::new(gamebook),
            battleboard: Battleboard::new(battleboard),
            view: View::default(),
            preferences: Preferences::default(),
            notice: None,
            dialog: None,
        }
    }

    /// The game whose tab is open.
    pub fn game(&self) -> GameName {
        self.game
    }

    pub fn switch_to(&mut self, game: GameName) {
        self.game = game;
        if !self.share.is_edited {
            self.reset_text();
        }
    }

    /// That tab's scenario.
    pub fn scenario(&self) -> Scenario {
        Scenario(match self.game {
            GameName::Swordcraft => AnyGame::Swordcraft(self.document.scenario().clone()),
            GameName::AxisAllies => AnyGame::Axis(self.battleboard.document.scenario().clone()),
            GameName::FightingFantasy => AnyGame::Fantasy(self.gamebook.document.scenario().clone()),
        })
    }

    /// Opens the scenario in its game's tab, on the given run.
    pub fn load(&mut self, scenario: Scenario, run: u32) {
        self.switch_to(scenario.game());
        match scenario.0 {
            AnyGame::Swordcraft(scenario) => {
                self.change(|playground| playground.document.replace(scenario, None));
                self.playback.watch(self.document.scenario(), run);
                (self.view.tool, self.view.wants_framing) = (Tool::Look, true);
            }
            AnyGame::Fantasy(scenario) => {
                self.change(|playground| playground.gamebook.document.replace(scenario, None));
                self.gamebook.run = run;
            }
            AnyGame::Axis(scenario) => {
                self.change(|playground| playground.battleboard.document.replace(scenario, None));
                self.battleboard.run = run;
            }
        }
    }

    /// Loads the share box's text. If it has errors, they are listed and nothing else changes.
    pub fn load_text(&mut self) {
        match self.share.text.parse::<Scenario>() {
            Ok(scenario) => {
                let warnings = scenario.warnings().to_vec();
                self.load(scenario, 1);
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
        self.share = ShareBox { text: self.scenario().to_string(), ..default() };
    }

    /// Takes an edited copy of the Swordcraft scenario. One that could not be fought is refused with the reason.
    pub fn edit(&mut self, edited: &Draft, gesture: Option<Gesture>) {
        if edited != self.document.draft() {
            self.try_change(|playground| playground.document.edit(edited, gesture));
        }
    }

    pub fn edit_with(&mut self, edit: impl FnOnce(&mut Draft)) {
        let mut draft = self.document.draft().clone();
        edit(&mut draft);
        self.edit(&draft, None);
    }

    pub fn edit_gamebook(&mut self, edited: &fantasy::scenario::Scenario, gesture: Option<Gesture>) {
        if edited != self.gamebook.document.draft() {
            self.try_change(|playground| playground.gamebook.document.edit(edited, gesture));
        }
    }

    pub fn edit_battleboard(&mut self, edited: &axis::scenario::Scenario, gesture: Option<Gesture>) {
        if edited != self.battleboard.document.draft() {
            self.try_change(|playground| playground.battleboard.document.edit(edited, gesture));
        }
    }

    /// Of the open tab's scenario.
    pub fn edit_header(&mut self, header: Header) {
        match self.game {
            GameName::Swordcraft => self.edit_with(|draft| draft.header = header),
            GameName::FightingFantasy => self
                .edit_gamebook(&fantasy::scenario::Scenario { header, ..self.gamebook.document.draft().clone() }, None),
            GameName::AxisAllies => self.edit_battleboard(
                &axis::scenario::Scenario { header, ..self.battleboard.document.draft().clone() },
                None,
            ),
        }
    }

    /// The open tab's edits.
    pub fn history(&mut self) -> &mut dyn History {
        match self.game {
            GameName::Swordcraft => &mut self.document,
            GameName::FightingFantasy => &mut self.gamebook.document,
            GameName::AxisAllies => &mut self.battleboard.document,
        }
    }

    pub fn undo(&mut self) {
        self.change(|playground| playground.history().undo());
    }

    pub fn redo(&mut self) {
        self.change(|playground| playground.history().redo());
    }

    fn try_change(&mut self, change: impl FnOnce(&mut Self) -> Result<(), Problems>) {
        let mut outcome = Ok(());
        self.change(|playground| outcome = change(playground));
        self.notice = outcome.err().map(|problems| format!("Not changed: {}.", problems.errors[0].message));
    }

    /// Brings everything else into line with whatever `change` does to a document.
    fn change(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.document.scenario().ready.clone();
        change(self);
        self.notice = None;
        self.switch_to(self.game);
        let now = self.document.scenario();
        self.odds.take_if(|_| now.ready.scenario != before.scenario);
        if !edits::is_same_battle(&before.scenario, &now.ready.scenario) {
            // Paused on the deployment, where the edit can be seen.
            self.playback.watch(now, 1);
            self.playback.hold_at(0.0);
            let forces = |muster: &Muster| (muster.squads.len(), muster.fighters.len());
            self.view.selection = self.view.selection.filter(|_| forces(&before) == forces(&now.ready));
            self.view.wants_framing |= before.scenario.arena != now.ready.scenario.arena;
        }
    }
}

fn advance(time: Res<Time<Real>>, mut playground: ResMut<Playground>) {
    if playground.game == GameName::Swordcraft {
        playground.playback.advance(time.delta());
    }
}
