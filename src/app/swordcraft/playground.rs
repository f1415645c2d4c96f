//! The battle that is on show, and its odds. Both follow the session's scenario.

use bevy::prelude::*;

use super::{
    playback::Playback,
    view::{Selection, Tool, View},
};
use crate::{
    analysis::{compare::Variant, fit::Fit},
    app::shell::Shell,
    catalog::Checked,
    game::Game,
    games::swordcraft::{
        deployment::Deployment, order_edits::with_names_written_out, replay::Line, report::tally::Tally,
        scenario::Scenario,
    },
    session::{Adviser, Session, Study, work::OddsRun},
    text::Header,
};

#[derive(Resource)]
pub struct Playground {
    /// As it was when last followed, with its document's counts of changes, of other battles and of loads.
    pub scenario: Checked<Deployment>,
    followed: [u64; 3],
    pub playback: Playback,
    /// With its label, while the field shows a variant and not the scenario.
    pub variant: Option<(String, Checked<Deployment>)>,
    /// A change to the battle drops these.
    pub odds: Option<OddsRun<Tally>>,
    pub adviser: Adviser<Deployment>,
    /// Of the log, whatever the scenario.
    pub fit: Option<Study<Option<Fit>>>,
    pub view: View,
}

impl FromWorld for Playground {
    fn from_world(world: &mut World) -> Self {
        let mut shell = world.resource_mut::<Shell>();
        let scenario = shell.scenario_of().clone();
        let document = shell.document_of(Deployment::PROFILE.name);
        let (followed, playback) =
            ([document.revision, document.question, document.loads], Playback::new(&scenario, document.run));
        Self {
            scenario,
            followed,
            playback,
            variant: None,
            odds: None,
            adviser: Adviser::default(),
            fit: None,
            view: View::default(),
        }
    }
}

impl Playground {
    /// Brings everything into line with whatever has been done to the scenario.
    pub fn follow(&mut self, session: &mut Session) {
        let document = session.document_of(Deployment::PROFILE.name);
        let counts = [document.revision, document.question, document.loads];
        let [is_changed, is_another_battle, is_loaded] = [0, 1, 2].map(|at| counts[at] != self.followed[at]);
        self.followed = counts;
        // The tools change the scenario, so they must work on its own field.
        if is_another_battle || self.view.tool != Tool::Look {
            self.leave_variant();
        }
        if is_changed {
            self.odds.take_if(|_| is_another_battle);
            self.change_to(document.scenario().of().cloned().expect("a document keeps to its game"));
        }
        if is_loaded {
            self.watch_the_scenario(document.run);
            self.playback.is_playing = !document.is_linked;
            self.view = View { tab: self.view.tab, side: self.view.side, detail: self.view.detail, ..View::default() };
        }
        document.run = self.run();
    }

    pub fn on_show(&self) -> &Checked<Deployment> {
        self.variant.as_ref().map_or(&self.scenario, |(_, variant)| variant)
    }

    /// On something that the user asked for.
    pub fn is_working(&self) -> bool {
        self.odds.as_ref().is_some_and(OddsRun::is_running)
            || self.adviser.study().is_some_and(|study| study.result.is_none())
            || self.fit.as_ref().is_some_and(|study| study.result.is_none())
    }

    pub fn run(&self) -> u32 {
        self.playback.recording().id.run
    }

    /// Of the variant, if one is on show.
    pub fn watch_run(&mut self, run: u32) {
        self.refight(run);
        self.view.tool = Tool::Look;
    }

    /// Each run may field other people, so the selection is found again by name.
    fn refight(&mut self, run: u32) {
        let before = self.playback.recording().deployment.clone();
        self.playback.watch(&self.on_show().clone(), run);
        self.view.selection =
            self.view.selection.and_then(|selection| selection.carried(&before, &self.playback.recording().deployment));
    }

    pub fn run_the_odds(&mut self) {
        self.odds = Some(OddsRun::start(self.scenario.batch(None), self.scenario.clone()));
    }

    pub fn watch_the_scenario(&mut self, run: u32) {
        self.leave_variant();
        self.watch_run(run);
    }

    pub fn watch_variant(&mut self, Variant { label, scenario }: Variant) {
        let is_another = !scenario.fights_as(&self.scenario.clone().erased());
        (self.variant, self.view.selection) =
            (scenario.of().filter(|_| is_another).map(|of| (label, of.clone())), None);
        self.watch_run(self.run());
    }

    /// Goes back to the scenario, if the field shows a variant. The tool in hand stays there.
    pub fn leave_variant(&mut self) {
        if self.variant.take().is_some() {
            self.playback.watch(&self.scenario, self.run());
            self.view.selection = None;
        }
    }

    /// Holds the battle where a line of its account shows, with whomever that is about marked.
    pub fn turn_to(&mut self, line: Line) {
        let deployment = &self.playback.recording().deployment;
        self.view.selection = line.fighter().map(|id| Selection::of(deployment, id)).or(self.view.selection);
        self.playback.hold_at(line.moment());
    }

    fn change_to(&mut self, scenario: Checked<Deployment>) {
        let (before, now) = (std::mem::replace(&mut self.scenario, scenario).ready, &self.scenario.ready);
        // The words, and the number of runs, change no one battle.
        let header = Header { seed: before.scenario.header.seed, ..now.scenario.header.clone() };
        let as_before = Scenario { header, ..before.scenario.clone() };
        if now.scenario == as_before {
            return;
        }
        let is_only_ordered = with_names_written_out(now.scenario.clone())
            == with_names_written_out(Scenario { commands: now.scenario.commands.clone(), ..as_before });
        if is_only_ordered {
            self.playback.recommand(&self.scenario);
        } else {
            // Paused on the deployment, where the edit can be seen.
            self.view.wants_framing |= before.scenario.arena != now.scenario.arena;
            self.view.is_setting_up = true;
            self.refight(self.run());
            self.playback.hold_at(0.0);
        }
    }
}
