//! Records a battle stride by stride. The window and `play` show only the recording, which makes rewinding instant.

mod account;
mod caption;
mod conduct;
mod panel;
mod pose;
mod record;
mod story;

use std::sync::Arc;

use bevy::ecs::prelude::Resource;
use bevy_math::Vec2;
use enum_map::EnumMap;

use super::{
    deployment::{Deployment, FighterSpec},
    model::{FighterId, FighterView, Job, Move, Order, Seam, Side, Snapshot, SquadId, Wing, ticks},
    sim::{
        Missile,
        squad::{CommanderDecision, OrderReason},
        world::prelude::{Ending, Event, Objective, STRIDE_TICKS, THINK_TICKS},
    },
};
use crate::dice::RunId;
pub use account::{AccountLine, account, clock, ending, order_and_reason, reason};
pub use conduct::Conduct;
pub use panel::CommanderStatus;
pub use pose::{Activity, Pose};
pub use story::StoryBeat;

/// If a battle's frames could exceed this many bytes, only every second, third or later stride is kept.
const MOST_BYTES: usize = 250 << 20;

/// Everything that is kept of a watched battle.
#[derive(Resource)]
pub struct Recording {
    pub deployment: Arc<Deployment>,
    pub id: RunId,
    pub ending: Option<Ending>,
    /// The last tick that can be shown.
    pub latest: u32,
    /// Every event, with its tick and the fighter who caused it, in order of tick.
    pub events: Vec<(u32, FighterId, Event)>,
    /// The moments worth telling, in order of tick.
    pub story: Vec<(u32, StoryBeat)>,
    /// Ticks between frames.
    interval: u32,
    frames: Vec<Frame>,
    decision_frames: Vec<DecisionFrame>,
    told: story::StoryFlags,
}

/// The state of the field at the start of a stride, or at the end of the battle.
pub struct Frame {
    pub tick: u32,
    /// Indexed by [`FighterId`].
    pub poses: Box<[Pose]>,
    /// The missiles that flew during the stride, as they were at its end.
    pub missiles: Box<[Missile]>,
    pub standing: EnumMap<Side, u32>,
    pub objective: Objective,
    /// `None` if the game has no score.
    pub score: Option<EnumMap<Side, u32>>,
}

/// Every commander's and squad's decision, and the seams in the lines. Recorded every `THINK_TICKS`.
pub struct DecisionFrame {
    /// Indexed by [`SquadId`].
    pub decisions: Box<[Decision]>,
    /// For each warband: its commander's last move, and what each kind of move scores now, out of 100.
    pub commanders: Box<[(Option<CommanderDecision>, EnumMap<Move, u8>)]>,
    pub seams: Box<[Seam]>,
}

/// One squad's order at one moment, and the reasons for it.
#[derive(Debug, Clone, Copy)]
pub struct Decision {
    pub order: Order,
    /// The tick on which the order began.
    pub since: u32,
    pub motive: OrderReason,
    /// The order that the squad would choose for itself.
    pub chosen: Order,
    /// The order that it has been given, if any.
    pub told: Option<Order>,
    /// Every order's score, out of 100.
    pub percents: EnumMap<Order, u8>,
    pub job: Job,
    /// The squad that leads its party.
    pub party: SquadId,
    /// The index of the mid-battle command that gave it its job.
    pub assigned: Option<u8>,
    pub standing: u16,
    /// How many it had at the start of this fight.
    pub strength: u16,
    /// Metres to the nearest enemy.
    pub enemy_gap: f32,
    pub centre: Vec2,
    pub goal: Vec2,
    /// The wings that it has bent back to meet flankers.
    pub refused: EnumMap<Wing, bool>,
    /// For a deployed squad that has nobody standing in it: the squad that its people are now in.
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
            decision_frames: Vec::new(),
            told: story::StoryFlags::default(),
            deployment,
        }
    }

    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The frames before and after `tick`, and the fraction (0 to 1) of the way from the first to the second.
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

    pub fn thought(&self, tick: u32) -> &DecisionFrame {
        &self.decision_frames[((tick / THINK_TICKS) as usize).min(self.decision_frames.len() - 1)]
    }

    pub fn decision(&self, squad: SquadId, tick: u32) -> &Decision {
        &self.thought(tick).decisions[squad.index()]
    }

    /// Those who are in a squad at `tick`, standing or not.
    pub fn members(&self, squad: SquadId, tick: u32) -> impl Iterator<Item = FighterId> + Clone {
        let poses = &self.frame(tick).poses;
        self.deployment.fighter_ids().filter(move |id| poses[id.index()].squad() == squad)
    }

    /// Those whom an order to a squad would reach at `tick`: its members, and those who were deployed in it.
    pub fn people_of(&self, squad: SquadId, tick: u32) -> impl Iterator<Item = FighterId> + Clone {
        let (poses, deployment) = (&self.frame(tick).poses, &*self.deployment);
        deployment
            .fighter_ids()
            .filter(move |&id| poses[id.index()].squad() == squad || deployment.fighter(id).squad == squad)
    }

    pub fn seams(&self, side: Side, tick: u32) -> usize {
        self.thought(tick).seams.iter().filter(|seam| self.deployment.fighter(seam.left).side == side).count()
    }

    /// A snapshot of the fighters at `tick`, for working out cover.
    pub fn snapshot(&self, tick: u32) -> Snapshot {
        let view = |(spec, pose): (&FighterSpec, &Pose)| FighterView {
            at: pose.at(),
            hp: pose.hp,
            ..spec.view(pose.facing())
        };
        Snapshot::new(self.deployment.fighters.iter().zip(&self.frame(tick).poses).map(view).collect())
    }

    /// The events from tick `first` to tick `last`, inclusive.
    pub fn events_between(&self, first: u32, last: u32) -> &[(u32, FighterId, Event)] {
        let start = self.events.partition_point(|event| event.0 < first);
        &self.events[start..self.events.partition_point(|event| event.0 <= last).max(start)]
    }

    /// The approximate size of the recording in memory.
    pub fn bytes(&self) -> usize {
        let frame = |frame: &Frame| size_of_val(&*frame.poses) + size_of_val(&*frame.missiles);
        let thought = |thought: &DecisionFrame| {
            size_of_val(&*thought.decisions) + size_of_val(&*thought.commanders) + size_of_val(&*thought.seams)
        };
        let lists = size_of_val(&*self.frames) + size_of_val(&*self.decision_frames) + size_of_val(&*self.events);
        lists
            + size_of_val(&*self.story)
            + self.frames.iter().map(frame).sum::<usize>()
            + self.decision_frames.iter().map(thought).sum::<usize>()
    }
}
