//! A battle kept stride by stride. The window and `play` show only this, which is what makes rewinding instant.

mod account;
mod conduct;
mod pose;
mod record;
mod story;

use std::sync::Arc;

pub use account::{Line, account, clock, ending, order_and_reason, reason};
pub use conduct::Conduct;
pub use pose::{Activity, Pose};
pub use story::Beat;

use super::sim::{Battle, Bout, Healer, Intent, Missile, Missiles, Phase, Quiver, Spur, squad::*, world::prelude::*};
use crate::game::Turn;

/// A battle whose frames could outgrow this keeps only every second, third or later stride.
const MOST_BYTES: usize = 250 << 20;

#[derive(Resource)]
pub struct Recording {
    pub deployment: Arc<Deployment>,
    pub id: RunId,
    pub ending: Option<Ending>,
    /// The last tick that can be shown.
    pub latest: u32,
    /// In order of tick, as is `story`.
    pub events: Vec<(u32, FighterId, Event)>,
    pub story: Vec<(u32, Beat)>,
    /// Ticks between frames.
    interval: u32,
    frames: Vec<Frame>,
    thoughts: Vec<Thought>,
    told: story::Told,
}

/// The field as a stride begins, or as the battle ends.
pub struct Frame {
    pub tick: u32,
    /// By [`FighterId`].
    pub poses: Box<[Pose]>,
    /// Those that flew in the stride, as it left them.
    pub missiles: Box<[Missile]>,
    pub standing: EnumMap<Side, u32>,
    pub objective: Objective,
}

/// What the squads made of it, each time they thought.
pub struct Thought {
    /// By [`SquadId`].
    pub decisions: Box<[Decision]>,
    pub seams: Box<[Seam]>,
}

#[derive(Debug, Clone, Copy)]
pub struct Decision {
    pub order: Order,
    /// The tick that the order began.
    pub since: u32,
    pub motive: Motive,
    /// What it would do if it were left to itself, and what it has been told to.
    pub chosen: Order,
    pub told: Option<Order>,
    /// Every order's score, out of 100.
    pub percents: EnumMap<Order, u8>,
    pub standing: u16,
    pub centre: Vec2,
    pub goal: Vec2,
    /// The ends that it has bent back to meet flankers.
    pub refused: EnumMap<Wing, bool>,
    /// The line that its last fighters have fallen in with.
    pub joined: Option<SquadId>,
}

impl Recording {
    fn new(deployment: Arc<Deployment>, id: RunId) -> Self {
        let strides = ticks(deployment.scenario.time_limit_seconds) / STRIDE_TICKS;
        let bytes = deployment.fighters.len() * size_of::<Pose>() * strides as usize;
        Self {
            id,
            ending: None,
            latest: 0,
            events: Vec::new(),
            story: Vec::new(),
            interval: STRIDE_TICKS * bytes.div_ceil(MOST_BYTES).max(1) as u32,
            frames: Vec::new(),
            thoughts: Vec::new(),
            told: story::Told::default(),
            deployment,
        }
    }

    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The frames on either side of a moment, and how far it is from the first to the second.
    pub fn around(&self, tick: f32) -> (&Frame, &Frame, f32) {
        let last = self.frames.len() - 1;
        let index = if tick >= self.frames[last].tick as f32 {
            last
        } else {
            ((tick / self.interval as f32) as usize).min(last.saturating_sub(1))
        };
        let (before, after) = (&self.frames[index], &self.frames[(index + 1).min(last)]);
        (before, after, ((tick - before.tick as f32) / (after.tick - before.tick).max(1) as f32).clamp(0.0, 1.0))
    }

    pub fn frame(&self, tick: u32) -> &Frame {
        self.around(tick as f32).0
    }

    pub fn thought(&self, tick: u32) -> &Thought {
        &self.thoughts[((tick / THINK_TICKS) as usize).min(self.thoughts.len() - 1)]
    }

    pub fn decision(&self, squad: SquadId, tick: u32) -> &Decision {
        &self.thought(tick).decisions[squad.index()]
    }

    pub fn seams(&self, side: Side, tick: u32) -> usize {
        self.thought(tick).seams.iter().filter(|seam| self.deployment.fighter(seam.left).side == side).count()
    }

    /// Everyone as they stood, for asking about cover.
    pub fn snapshot(&self, tick: u32) -> Snapshot {
        let view = |(spec, pose): (&FighterSpec, &Pose)| FighterView {
            at: pose.at(),
            hp: pose.hp,
            ..spec.view(pose.facing())
        };
        Snapshot::new(self.deployment.fighters.iter().zip(&self.frame(tick).poses).map(view).collect())
    }

    /// The events from tick `first` to tick `last`.
    pub fn events_between(&self, first: u32, last: u32) -> &[(u32, FighterId, Event)] {
        let start = self.events.partition_point(|event| event.0 < first);
        &self.events[start..self.events.partition_point(|event| event.0 <= last).max(start)]
    }

    /// The memory that it holds, near enough.
    pub fn bytes(&self) -> usize {
        let frame = |frame: &Frame| size_of_val(&*frame.poses) + size_of_val(&*frame.missiles);
        let thought = |thought: &Thought| size_of_val(&*thought.decisions) + size_of_val(&*thought.seams);
        let lists = size_of_val(&*self.frames) + size_of_val(&*self.thoughts) + size_of_val(&*self.events);
        lists
            + size_of_val(&*self.story)
            + self.frames.iter().map(frame).sum::<usize>()
            + self.thoughts.iter().map(thought).sum::<usize>()
    }
}
