//! What the commanders and their squads are doing at one moment, in the words that the window and the page both show.

use std::cmp::Reverse;

use tiny_sort::stable::sort_by_key;

use super::{Recording, clock, reason};
use crate::{
    games::swordcraft::model::{Move, SquadId},
    text::Vocabulary,
};

pub struct CommanderStatus {
    /// The warband, how many of it are standing, and its doctrine.
    pub title: String,
    /// The last move, with its time.
    pub what: String,
    pub why: String,
    /// Each kind of move that was open, with its score out of 100. The one taken comes first.
    pub scores: Vec<(Move, u8)>,
}

pub struct SquadStatus {
    pub standing: usize,
    pub size: usize,
    pub doing: &'static str,
    pub why: Option<String>,
}

impl Recording {
    pub fn commander(&self, warband: usize, tick: u32) -> CommanderStatus {
        let (deployment, (last, percents)) = (&*self.deployment, self.thought(tick).commanders[warband]);
        let fighters =
            deployment.squads.iter().filter(|squad| squad.warband == warband).flat_map(|squad| squad.fighters());
        let (spec, poses) = (&deployment.warbands[warband], &self.frame(tick).poses);
        let standing = fighters.clone().filter(|id| poses[id.index()].is_up()).count();
        let (what, why) = match last {
            Some(last) => (format!("{} {}", clock(last.tick), last.what(deployment)), last.why(deployment)),
            None if deployment.scenario.has_parties() => ("Keeping everyone together".into(), String::new()),
            None => ("Keeping everyone together".into(), "there is only the one fight".into()),
        };
        let (taken, percents) = last.map_or((Move::CarryOn, percents), |last| (last.kind, last.percents));
        let mut scores = Vec::from_iter(percents.into_iter().filter(|&(_, percent)| percent > 0));
        sort_by_key(&mut scores, |&(kind, percent)| (kind != taken, Reverse(percent)));
        let title = format!("{} ({standing} of {}), {}", spec.title(), fighters.count(), spec.doctrine.name());
        CommanderStatus { title, what, why, scores }
    }

    /// A warband's squads that are on the field. In a line fight, those that are down or merged are listed too.
    pub fn squads(&self, warband: usize, tick: u32) -> impl Iterator<Item = SquadId> {
        let deployment = &*self.deployment;
        deployment.all_squad_ids().filter(move |&id| {
            let spec = deployment.squad(id);
            let is_kept = !spec.is_spare && !deployment.scenario.has_parties();
            spec.warband == warband && (is_kept || self.decision(id, tick).standing > 0)
        })
    }

    pub fn squad(&self, id: SquadId, tick: u32) -> SquadStatus {
        let (deployment, decision, poses) = (&*self.deployment, self.decision(id, tick), &self.frame(tick).poses);
        let people: Vec<_> = match decision.standing {
            0 => self.people_of(id, tick).collect(),
            _ => self.members(id, tick).collect(),
        };
        let standing = people.iter().filter(|id| poses[id.index()].is_up()).count();
        let (doing, why) = match decision.joined {
            _ if standing == 0 => ("All down", None),
            Some(line) => ("Fallen in", Some(format!("now part of {}", deployment.squad(line).name))),
            None => (decision.motive.doing(decision.order), reason(deployment, id, decision)),
        };
        SquadStatus { standing, size: people.len(), doing, why }
    }
}
