//! The Swordcraft tab's state: the battle being shown, its odds and its studies, kept in step with the session.

use bevy::prelude::*;

use super::{
    playback::Playback,
    tracing::Tracing,
    view::{AppMode, Selection, Tool, View},
};
use crate::{
    analysis::{compare::Variant, fit::Fit},
    app::shell::Shell,
    catalog::Checked,
    forms::swordcraft::card::CardPanel,
    game::Game,
    games::swordcraft::{
        deployment::Deployment, order_edits::with_names_written_out, replay::AccountLine, report::tally::Tally,
        scenario::Scenario,
    },
    session::{Adviser, Session, StudyJob, work::BatchJob},
    text::Header,
};

#[derive(Resource)]
pub struct Playground {
    /// The session's scenario, as of the last call to [`Self::follow`].
    pub scenario: Checked<Deployment>,
    /// The document's `revision`, `question` and `loads` counters at that call.
    seen_counters: [u64; 3],
    pub playback: Playback,
    /// The variant and its label, while the field shows a variant instead of the scenario.
    pub variant: Option<(String, Checked<Deployment>)>,
    /// The batch of odds, running or finished. An edit that may change the odds discards it.
    pub odds: Option<BatchJob<Tally>>,
    pub adviser: Adviser<Deployment>,
    pub card: CardPanel,
    /// The fit of the estimates to the log of real bouts. It does not depend on the current scenario.
    pub fit: Option<StudyJob<Option<Fit>>>,
    pub tracing: Tracing,
    pub view: View,
}

impl FromWorld for Playground {
    fn from_world(world: &mut World) -> Self {
        let mut shell = world.resource_mut::<Shell>();
        let scenario = shell.scenario_of().clone();
        let document = shell.document_of(Deployment::PROFILE.name);
        let (seen_counters, playback) =
            ([document.revision, document.question, document.loads], Playback::new(&scenario, document.run));
        Self {
            scenario,
            seen_counters,
            playback,
            variant: None,
            odds: None,
            adviser: Adviser::default(),
            card: CardPanel::default(),
            fit: None,
            tracing: Tracing::default(),
            view: View::default(),
        }
    }
}

impl Playground {
    /// Updates the playback, odds and view after any edit, undo or load of the session's scenario.
    pub fn follow(&mut self, session: &mut Session) {
        let document = session.document_of(Deployment::PROFILE.name);
        let counts = [document.revision, document.question, document.loads];
        let [is_changed, is_another_battle, is_loaded] = [0, 1, 2].map(|at| counts[at] != self.seen_counters[at]);
        self.seen_counters = counts;
        // The tools edit the scenario, so the field must show the scenario and not a variant.
        if is_another_battle || self.view.mode == AppMode::SetUp || self.view.tool != Tool::Look {
            self.leave_variant();
        }
        if is_changed {
            self.odds.take_if(|_| is_another_battle);
            self.change_to(document.scenario().of().cloned().expect("a document keeps to its game"));
        }
        if is_loaded {
            self.watch_the_scenario(document.run);
            self.playback.is_playing = !document.is_linked;
            self.view = self.view.afresh();
        }
        // Setting up is done on the field as it is before the battle.
        if self.view.mode == AppMode::SetUp {
            self.playback.pause_at(0.0);
            self.view.is_setting_up = true;
        }
        document.run = self.run();
        document.variant_on_show = self.variant.as_ref().map(|(_, variant)| variant.clone().erased());
    }

    /// Changes mode. Going on from setting up starts the battle.
    pub fn enter(&mut self, mode: AppMode) {
        let was = std::mem::replace(&mut self.view.mode, mode);
        if (was == AppMode::SetUp) != (mode == AppMode::SetUp) {
            (self.view.tool, self.view.follows, self.playback.is_playing) = (Tool::Look, true, mode != AppMode::SetUp);
            self.view.wants_framing |= mode == AppMode::SetUp;
        }
    }

    /// The variant being shown, or else the scenario.
    pub fn shown_scenario(&self) -> &Checked<Deployment> {
        self.variant.as_ref().map_or(&self.scenario, |(_, variant)| variant)
    }

    /// Whether the odds, the adviser or the fit is still running.
    pub fn is_working(&self) -> bool {
        self.odds.as_ref().is_some_and(BatchJob::is_running)
            || self.adviser.is_searching()
            || self.fit.as_ref().is_some_and(|study| study.result.is_none())
    }

    pub fn run(&self) -> u32 {
        self.playback.recording().id.run
    }

    /// Plays `run` from its start: of the variant if one is being shown, or else of the scenario.
    pub fn watch_run(&mut self, run: u32) {
        self.refight(run);
        self.view.tool = Tool::Look;
    }

    /// Restarts playback with `run`. Each run may field different people, so the selection is found again by name.
    fn refight(&mut self, run: u32) {
        let before = self.playback.recording().deployment.clone();
        self.playback.watch(&self.shown_scenario().clone(), run);
        self.view.selection = self
            .view
            .selection
            .and_then(|selection| selection.find_after_edit(&before, &self.playback.recording().deployment));
    }

    /// Keeps the selected squad the one that the selected fighter is now in, as their commander moves them.
    pub fn follow_the_selected_fighter(&mut self) {
        let poses = &self.playback.recording().frame(self.playback.tick()).poses;
        if let Some(Selection { squad, fighter: Some(id), .. }) = &mut self.view.selection {
            *squad = poses.get(id.index()).map_or(*squad, |pose| pose.squad());
        }
    }

    pub fn run_the_odds(&mut self) {
        self.odds = Some(BatchJob::start(self.scenario.batch(None), self.scenario.clone()));
    }

    pub fn watch_the_scenario(&mut self, run: u32) {
        self.leave_variant();
        self.watch_run(run);
    }

    pub fn watch_variant(&mut self, Variant { label, scenario }: Variant) {
        let is_another = !scenario.fights_as(&self.scenario.clone().erased());
        (self.variant, self.view.selection) =
            (scenario.of().filter(|_| is_another).map(|checked| (label, checked.clone())), None);
        self.watch_run(self.run());
    }

    /// Goes back to the scenario, if the field shows a variant. The current tool stays selected.
    pub fn leave_variant(&mut self) {
        if self.variant.take().is_some() {
            self.playback.watch(&self.scenario, self.run());
            self.view.selection = None;
        }
    }

    /// Pauses at the moment of a line of the account, and selects the fighter whom the line is about.
    pub fn jump_to(&mut self, line: AccountLine) {
        let deployment = &self.playback.recording().deployment;
        self.view.selection = line.fighter().map(|id| Selection::of(deployment, id)).or(self.view.selection);
        self.playback.pause_at(line.moment());
    }

    fn change_to(&mut self, scenario: Checked<Deployment>) {
        let (before, now) = (std::mem::replace(&mut self.scenario, scenario).ready, &self.scenario.ready);
        // Of the header, only the seed affects a single battle.
        let header = Header { seed: before.scenario.header.seed, ..now.scenario.header.clone() };
        let as_before = Scenario { header, ..before.scenario.clone() };
        if now.scenario == as_before {
            return;
        }
        let is_only_ordered = with_names_written_out(now.scenario.clone())
            == with_names_written_out(Scenario { commands: now.scenario.commands.clone(), ..as_before });
        if is_only_ordered {
            self.playback.restart_with_orders(&self.scenario);
        } else {
            // Pause at the start, where the edit can be seen.
            self.view.wants_framing |= before.scenario.arena != now.scenario.arena;
            self.view.is_setting_up = true;
            self.refight(self.run());
            self.playback.pause_at(0.0);
        }
    }
}
