//! The battle that is on show, and its odds. Both follow the session's scenario.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    edits,
    playback::Playback,
    view::{Tool, View},
};
use crate::{
    analysis::compare::Variant,
    app::shell::Shell,
    catalog::Checked,
    game::Game,
    games::swordcraft::{deployment::Deployment, report::tally::Tally},
    session::{Session, work::OddsRun},
};

#[derive(Resource)]
pub struct Playground {
    /// As it was when last followed, with its document's count of changes and of loads.
    pub scenario: Checked<Deployment>,
    followed: (u64, u64),
    pub playback: Playback,
    /// Its label, while the field shows a variant and not the scenario.
    pub variant: Option<String>,
    /// Any change to the scenario drops them.
    pub odds: Option<OddsRun<Tally>>,
    pub view: View,
}

impl FromWorld for Playground {
    fn from_world(world: &mut World) -> Self {
        let mut shell = world.resource_mut::<Shell>();
        let scenario = shell.scenario_of().clone();
        let document = shell.document_of(Deployment::PROFILE.name);
        let (followed, playback) = ((document.revision, document.loads), Playback::new(&scenario, document.run));
        Self { scenario, followed, playback, variant: None, odds: None, view: View::default() }
    }
}

impl Playground {
    /// Brings everything into line with whatever has been done to the scenario.
    pub fn follow(&mut self, session: &mut Session) {
        let document = session.document_of(Deployment::PROFILE.name);
        let (revision, loads) = std::mem::replace(&mut self.followed, (document.revision, document.loads));
        // The tools change the scenario, so they must work on its own field.
        if revision != document.revision || self.view.tool != Tool::Look {
            self.leave_variant();
        }
        if revision != document.revision {
            self.change_to(document.scenario().of().cloned().expect("a document keeps to its game"));
        }
        if loads != document.loads {
            self.watch_run(document.run);
            (self.view.follows, self.view.wants_framing) = (true, true);
        }
        document.run = self.playback.recording().id.run;
    }

    fn change_to(&mut self, scenario: Checked<Deployment>) {
        let (before, now) = (std::mem::replace(&mut self.scenario, scenario).ready, &self.scenario.ready);
        self.odds = None;
        if !edits::is_same_battle(&before.scenario, &now.scenario) {
            // Paused on the deployment, where the edit can be seen.
            self.playback.watch(&self.scenario, 1);
            self.playback.hold_at(0.0);
            let forces = |deployment: &Deployment| (deployment.squads.len(), deployment.fighters.len());
            self.view.selection.take_if(|_| forces(&before) != forces(now));
            self.view.wants_framing |= before.scenario.arena != now.scenario.arena;
        }
    }

    pub fn watch_run(&mut self, run: u32) {
        self.watch(&self.scenario.clone(), run);
    }

    pub fn watch_variant(&mut self, Variant { label, scenario }: Variant) {
        let Some(variant) = scenario.of() else { return };
        self.watch(variant, 1);
        self.variant = (*variant != self.scenario).then_some(label);
    }

    /// Goes back to the scenario, if the field shows a variant. The tool in hand stays there.
    pub fn leave_variant(&mut self) {
        if self.variant.is_some() {
            let tool = self.view.tool;
            self.watch_run(1);
            self.view.tool = tool;
        }
    }

    fn watch(&mut self, scenario: &Checked<Deployment>, run: u32) {
        self.view.selection.take_if(|_| !Arc::ptr_eq(&scenario.ready, &self.playback.recording().deployment));
        (self.view.tool, self.variant) = (Tool::Look, None);
        self.playback.watch(scenario, run);
    }
}
