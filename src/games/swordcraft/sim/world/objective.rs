//! The state of the objective: the points to hold, or the flags to capture.

use super::prelude::*;

pub const POINT_RADIUS: f32 = 5.0;
/// A side holds a point while it has at least this many fighters in the ring for each enemy there.
const ODDS_TO_HOLD: u16 = 2;
/// For how many ticks on end a side must hold a point to take it.
const TICKS_TO_TAKE: u32 = 3 * TICKS_PER_SECOND;
/// How near (m) a fighter must be to a flag to take it, and to home to win with it.
pub const FLAG_REACH: f32 = 1.2;

#[derive(Resource, Debug, Clone)]
pub enum Objective {
    /// There is nothing to take.
    Annihilation,
    /// A side scores a tick for each point that it holds, and wins on reaching `goal` ticks, if there is a goal.
    Points { all: Vec<Point>, held_ticks: EnumMap<Side, u32>, goal: Option<u32> },
    /// Indexed by the side that owns each flag.
    Flags(EnumMap<Side, Flag>),
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Point {
    pub at: Vec2,
    /// How many standing fighters each side has within [`POINT_RADIUS`].
    pub present: EnumMap<Side, u16>,
    /// The side that last took it.
    pub owner: Option<Side>,
    /// The ticks for which it has scored for each side.
    pub held_ticks: EnumMap<Side, u32>,
    stays_taken: bool,
    /// The side that is in the middle of taking it, and for how many ticks.
    taking: Option<(Side, u32)>,
}

impl Point {
    /// The side that the point is scoring for.
    pub fn holder(self) -> Option<Side> {
        if self.stays_taken { self.owner } else { self.stronger() }
    }

    /// Whether both sides have someone on it.
    pub fn is_contested(self) -> bool {
        self.present.values().all(|&present| present > 0)
    }

    fn stronger(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.present[side] >= (ODDS_TO_HOLD * self.present[side.enemy()]).max(1))
    }

    /// Counts a stride in which `present` stood in the ring. Returns the side that has just taken the point, if any.
    pub fn contest(&mut self, present: EnumMap<Side, u16>) -> Option<Side> {
        self.present = present;
        let so_far = |side| self.taking.filter(|&(taker, _)| taker == side).map_or(0, |(_, ticks)| ticks);
        self.taking =
            self.stronger().filter(|&side| self.owner != Some(side)).map(|side| (side, so_far(side) + STRIDE_TICKS));
        let taker = self.taking.filter(|&(_, ticks)| ticks >= TICKS_TO_TAKE).map(|(side, _)| side);
        self.owner = taker.or(self.owner);
        if let Some(side) = self.holder() {
            self.held_ticks[side] += STRIDE_TICKS;
        }
        taker
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Flag {
    pub home: Vec2,
    pub at: Vec2,
    pub carrier: Option<FighterId>,
}

impl Objective {
    pub fn new(deployment: &Deployment) -> Self {
        let scenario = &deployment.scenario;
        match scenario.mode {
            Mode::Annihilation => Self::Annihilation,
            Mode::HoldThePoint => Self::Points {
                all: scenario
                    .points()
                    .map(|(_, at)| Point { at, stays_taken: scenario.points_stay_taken, ..Point::default() })
                    .collect(),
                held_ticks: EnumMap::default(),
                goal: scenario.winning_score().map(|score| score * TICKS_PER_SECOND),
            },
            Mode::CaptureTheFlag => Self::Flags(EnumMap::from_fn(|side| {
                let home = deployment.ground.inside(scenario.flag(side));
                Flag { home, at: home, carrier: None }
            })),
        }
    }

    /// The points in play. Empty in the other modes.
    pub fn points(&self) -> &[Point] {
        if let Self::Points { all, .. } = self { all } else { &[] }
    }

    /// Each side's score: its whole seconds on the points, or else the enemies that it has downed.
    pub fn score(&self, downed: EnumMap<Side, u32>) -> EnumMap<Side, u32> {
        match self {
            Self::Points { held_ticks, .. } => held_ticks.map(|_, ticks| ticks / TICKS_PER_SECOND),
            _ => EnumMap::from_fn(|side: Side| downed[side.enemy()]),
        }
    }

    /// Where a fighter is taking the flag, if they carry one.
    pub fn home_for(&self, id: FighterId, side: Side) -> Option<Vec2> {
        let Self::Flags(flags) = self else { return None };
        (flags[side.enemy()].carrier == Some(id)).then_some(flags[side].home)
    }

    /// A point is scoring, or a flag is being carried.
    pub fn is_being_won(&self) -> bool {
        match self {
            Self::Annihilation => false,
            Self::Points { .. } => self.points().iter().any(|point| point.holder().is_some()),
            Self::Flags(flags) => flags.values().any(|flag| flag.carrier.is_some()),
        }
    }

    /// If `side` has won, its margin past the winning line. When both win in one stride, the larger margin was first.
    pub fn won_by(&self, side: Side) -> Option<f32> {
        match self {
            Self::Annihilation => None,
            Self::Points { held_ticks, goal, .. } => held_ticks[side].checked_sub((*goal)?).map(|past| past as f32),
            Self::Flags(flags) => {
                let prize = &flags[side.enemy()];
                prize.carrier.map(|_| FLAG_REACH - prize.at.distance(flags[side].home)).filter(|&past| past >= 0.0)
            }
        }
    }
}
