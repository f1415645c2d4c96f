//! What a commander has in mind, what they last decided, and how they would put it.

use crate::{
    games::swordcraft::sim::world::prelude::*,
    text::{Vocabulary, counted},
};

/// The score of carrying on. A move is made only if it scores more.
pub const CARRYING_ON: f32 = 0.35;

#[derive(Component, Debug, Clone, Default)]
pub struct Commander {
    pub warband: usize,
    /// The best plan of each kind, with its score.
    pub(super) options: EnumMap<Move, Option<(f32, Plan)>>,
    /// The kind that the thinker prefers.
    pub chosen: Move,
    pub last: Option<CommanderDecision>,
}

/// Sending some or all of a party to do a job.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Plan {
    /// The party's leader.
    pub party: SquadId,
    pub who: Who,
    pub from: Job,
    pub to: Job,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Who {
    All,
    /// About this many, picked to have the party's own mix of weapons.
    Few(u16),
    /// Everyone else goes, and about this many stay.
    AllBut(u16),
    /// A squad that cannot be divided.
    Squad(SquadId),
}

/// A move that was made, and how things stood then.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CommanderDecision {
    pub tick: u32,
    pub kind: Move,
    pub(super) plan: Plan,
    /// How many went, and how many stayed.
    pub(super) heads: [u16; 2],
    /// Those near the objective that was left, and near the one that they were sent to.
    pub(super) odds: [LocalOdds; 2],
    pub(super) holder: Option<Side>,
    /// Every kind's score, out of 100.
    pub percents: EnumMap<Move, u8>,
}

impl Commander {
    pub fn of(warband: usize) -> Self {
        Self { warband, ..Self::default() }
    }

    pub fn score(&self, kind: Move) -> f32 {
        if kind == Move::CarryOn { CARRYING_ON } else { self.options[kind].map_or(0.0, |(score, _)| score) }
    }

    pub fn percents(&self) -> EnumMap<Move, u8> {
        EnumMap::from_fn(|kind| (100.0 * self.score(kind)).round() as u8)
    }
}

impl CommanderDecision {
    /// What was decided, such as "Sent 12 to Mill".
    pub fn what(&self, deployment: &Deployment) -> String {
        let ([went, stayed], from, to) =
            (self.heads, place(self.plan.from, deployment), place(self.plan.to, deployment));
        match self.kind {
            Move::CarryOn => "Carrying on".into(),
            Move::Send if self.plan.to == Job::Fight => format!("Sent {went} at the enemy"),
            Move::Send => format!("Sent {went} to {to}"),
            Move::Reinforce => format!("Reinforced {to} with {went}"),
            Move::LeaveSentry => format!("Left {stayed} at {from}, and sent {went} to {to}"),
            Move::GiveUp => format!("Gave up {from}, and sent {went} to {to}"),
            Move::Merge => format!("Sent the last {went} of a party to join {to}"),
            Move::Raid => format!("Sent {} round their line", counted(went, "raider")),
        }
    }

    /// How things stood when it was decided.
    pub fn why(&self, deployment: &Deployment) -> String {
        let near = |job, LocalOdds { friends, foes }| match (friends, foes) {
            (0, 0) if self.kind == Move::Reinforce => format!("others were on their way to {}", place(job, deployment)),
            (0, 0) => format!("nobody was near {}", place(job, deployment)),
            (0, _) => format!("they had {foes} near {}, and we had nobody", place(job, deployment)),
            (_, 0) => format!("we had {friends} near {}, and they had nobody", place(job, deployment)),
            _ => format!("we had {friends} against {foes} near {}", place(job, deployment)),
        };
        let (Plan { from, to, .. }, [left, there]) = (self.plan, self.odds);
        let is_a_place = |job| matches!(job, Job::Point(_) | Job::GuardFlag | Job::Join(_));
        let holder = self.holder.map(|side| format!("{} held it", side.title()));
        match self.kind {
            Move::Raid if deployment.protected[deployment.squad(self.plan.party).side.enemy()].is_some() => {
                "the one whom they protect was behind it".into()
            }
            Move::Raid => "their healers were putting people back into the fight".into(),
            Move::GiveUp => near(from, left),
            _ if !is_a_place(to) => "there was no larger party to join".into(),
            Move::LeaveSentry => format!("{}; {}", near(from, left), near(to, there)),
            _ => [Some(near(to, there)), holder].into_iter().flatten().collect::<Vec<_>>().join("; "),
        }
    }
}

fn place(job: Job, deployment: &Deployment) -> String {
    match job {
        Job::Point(place) => deployment.scenario.point_name(place),
        Job::GuardFlag => "our flag".into(),
        Job::Join(squad) => deployment.squad(squad).name.clone(),
        _ => "the fight".into(),
    }
}
