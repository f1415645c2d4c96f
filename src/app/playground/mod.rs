//! Everything that the app knows, with no window in it: each game's scenario, the battle being watched, and
//! the odds.

mod battleboard;
mod comparing;
mod document;
pub mod edits;
mod gamebook;
mod memo;
mod playback;
mod sharing;
mod view;

use std::sync::Arc;

pub use battleboard::{AxisTab, BoardPage};
use bevy::prelude::*;
pub use comparing::{Comparing, Question, Trial};
pub use document::{Document, Gesture, History};
use enum_map::EnumMap;
pub use gamebook::{Gamebook, Page};
pub use playback::{Playback, SPEEDS};
pub use sharing::ShareBox;
pub use view::{Detail, Graphics, Preferences, Selection, Tab, Tool, View};

use super::{Phase, host::Dialog, work::OddsRun};
use crate::{
    Problems, Scenario,
    catalog::{AnyGame, Swordcraft},
    games::{
        axis, fantasy,
        swordcraft::{deployment::Deployment, report::tally::Tally, scenario::Scenario as Draft},
    },
    text::{GameName, Header},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance.in_set(Phase::Advance));
}

#[derive(Resource)]
pub struct Playground {
    game: GameName,
    /// Swordcraft's scenario, the battle of it that is on show, and its odds, which any change drops.
    pub document: Document<Deployment>,
    pub playback: Playback,
    pub odds: Option<OddsRun<Tally>>,
    pub gamebook: Gamebook,
    pub battleboard: AxisTab,
    pub comparing: EnumMap<GameName, Comparing>,
    pub view: View,
    pub preferences: Preferences,
    pub share: ShareBox,
    /// What the last action has to say, until it is dismissed or another succeeds.
    pub notice: Option<String>,
    /// Why edits are not being kept, for as long as they are not.
    pub unsaved: Option<String>,
    pub dialog: Option<Dialog>,
}

impl Default for Playground {
    fn default() -> Self {
        Self::new(Document::default(), Document::default(), Document::default())
    }
}

impl Playground {
    pub fn new(
        document: Document<Deployment>,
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
            battleboard: AxisTab::new(battleboard),
            comparing: EnumMap::default(),
            view: View::default(),
            preferences: Preferences::default(),
            notice: None,
            unsaved: None,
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

    /// The text of each scenario that has been changed since the app opened, and any that is typed but not loaded.
    #[cfg(not(target_family = "wasm"))]
    pub fn work(&self) -> impl Iterator<Item = String> {
        let edited = [self.document.edited(), self.gamebook.document.edited(), self.battleboard.document.edited()];
        edited.into_iter().flatten().chain(self.share.unloaded().map(str::to_owned))
    }

    /// Opens the scenario in its game's tab, on the given run.
    pub fn load(&mut self, scenario: Scenario, run: u32) {
        self.switch_to(scenario.game());
        match scenario.0 {
            AnyGame::Swordcraft(scenario) => {
                self.change(|playground| playground.document.replace(scenario, None));
                self.watch_run(run);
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

    /// The run that the open tab shows.
    pub fn run(&self) -> u32 {
        match self.game {
            GameName::Swordcraft => self.playback.recording().id.run,
            GameName::FightingFantasy => self.gamebook.run,
            GameName::AxisAllies => self.battleboard.run,
        }
    }

    /// Plays a run of the Swordcraft scenario.
    pub fn watch_run(&mut self, run: u32) {
        self.watch(&self.document.scenario().clone(), run);
    }

    /// Plays a run of it, or of a variant of it.
    pub fn watch(&mut self, scenario: &Swordcraft, run: u32) {
        self.view.selection.take_if(|_| !Arc::ptr_eq(&scenario.ready, &self.playback.recording().deployment));
        self.view.tool = Tool::Look;
        self.playback.watch(scenario, run);
    }

    /// Its label, while the field shows a variant and not the scenario.
    pub fn watched_variant(&self) -> Option<&str> {
        let shown = &self.playback.recording().deployment;
        let variants = &self.comparing[GameName::Swordcraft].trial.as_ref()?.comparison.variants.list;
        let is_shown = |scenario: &Scenario| match &scenario.0 {
            AnyGame::Swordcraft(variant) => Arc::ptr_eq(&variant.ready, shown) && variant != self.document.scenario(),
            _ => false,
        };
        variants.iter().find(|variant| is_shown(&variant.scenario)).map(|variant| variant.label.as_str())
    }

    /// Goes back to the scenario, if the field shows a variant. The tool in hand stays there.
    pub fn leave_variant(&mut self) {
        if self.watched_variant().is_some() {
            let tool = self.view.tool;
            self.watch_run(1);
            self.view.tool = tool;
        }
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
    pub fn edit_header(&mut self, header: Header, gesture: Option<Gesture>) {
        match self.game {
            GameName::Swordcraft => self.edit(&Draft { header, ..self.document.draft().clone() }, gesture),
            GameName::FightingFantasy => self.edit_gamebook(
                &fantasy::scenario::Scenario { header, ..self.gamebook.document.draft().clone() },
                gesture,
            ),
            GameName::AxisAllies => self.edit_battleboard(
                &axis::scenario::Scenario { header, ..self.battleboard.document.draft().clone() },
                gesture,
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
        self.leave_variant();
        let (before, open) = (self.document.scenario().ready.clone(), self.scenario());
        change(self);
        if self.scenario() != open {
            let comparing = &mut self.comparing[self.game];
            (comparing.trial, comparing.problems) = (None, default());
        }
        self.notice = None;
        self.switch_to(self.game);
        let now = self.document.scenario();
        self.odds.take_if(|_| now.ready.scenario != before.scenario);
        if !edits::is_same_battle(&before.scenario, &now.ready.scenario) {
            // Paused on the deployment, where the edit can be seen.
            self.playback.watch(now, 1);
            self.playback.hold_at(0.0);
            let forces = |deployment: &Deployment| (deployment.squads.len(), deployment.fighters.len());
            self.view.selection = self.view.selection.filter(|_| forces(&before) == forces(&now.ready));
            self.view.wants_framing |= before.scenario.arena != now.ready.scenario.arena;
        }
    }

    /// What goes on from frame to frame without being asked.
    pub fn advance(&mut self, elapsed: std::time::Duration) {
        self.comparing.values_mut().filter_map(|comparing| comparing.trial.as_mut()).for_each(Trial::advance);
        // The tools change the scenario, so they must work on its own field.
        if self.view.tool != Tool::Look {
            self.leave_variant();
        }
        if self.game == GameName::Swordcraft {
            self.playback.advance(elapsed);
        }
    }
}

fn advance(time: Res<Time<Real>>, mut playground: ResMut<Playground>) {
    playground.advance(time.delta());
}
