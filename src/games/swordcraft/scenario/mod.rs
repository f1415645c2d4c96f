//! A Swordcraft scenario, as its author wrote it. [`deployment`](super::deployment) turns it into fighters on a field.

mod army;
mod command;
mod cue;
mod draft;
mod names;
mod places;
mod read;
mod read_army;
mod read_gear;
mod read_troops;
mod short_orders;
#[cfg(test)]
mod tests;
mod troops;
mod variable;
mod warband;
mod write;

use bevy_math::{Rect, Vec2};
use enum_map::EnumMap;

use super::model::{Assumptions, Side};
use crate::text::{Header, Label, vocabulary};
pub use army::{
    Army, ArmyVariable, Healing, LeftyPlacement, LineUp, Person, Plan, Squad, SquadPlacement, Step, Unknown, Warband,
};
pub use command::{CUE_SECONDS, Command, Directive, Resume};
pub use cue::{Cue, SquadSelector};
pub use draft::{Draft, SourceLines};
pub use places::offer;
pub use read_army::read_steps;
pub use read_gear::{bare_name, read_kit};
pub use troops::{SquadSource, Troop, unused_name};
pub use variable::{level_of, levels_of};

pub const DEFAULT_RUNS: u32 = 1000;
/// The default score to win when there is only one point, in seconds of holding it.
const SINGLE_POINT_SCORE: u32 = 60;
/// The default share of left-handers, in percent.
const DEFAULT_LEFTIES: f32 = 10.0;

/// The most that a scenario may ask for.
pub mod limits {
    use std::ops::RangeInclusive;

    pub const FIGHTERS: u32 = 2500;
    /// A side's squads, spare squads and commanders. From 500 thinkers, big-brain cuts its work short by the wall clock.
    pub const THINKERS: usize = 249;
    pub const SQUADS: usize = 200;
    pub const TERRAIN: usize = 1000;
    pub const PLAN_STEPS: usize = 50;
    pub const COMMANDS: usize = 200;
    pub const WARBANDS: usize = 12;
    pub const POINTS: usize = 9;
    pub const LIVES: RangeInclusive<u32> = 1..=100;
    pub const TICKETS: RangeInclusive<u32> = 0..=100_000;
    pub const SCORES: RangeInclusive<u32> = 1..=100_000;
    pub const ARENA: RangeInclusive<f32> = 10.0..=500.0;
    pub const SECONDS: RangeInclusive<f32> = 1.0..=3600.0;
    pub const SPACING: RangeInclusive<f32> = 0.6..=10.0;
    pub const RANKS: RangeInclusive<u32> = 1..=100;
}

#[derive(Debug, Clone, PartialEq)]
pub struct Scenario {
    pub header: Header,
    /// Width and depth in metres.
    pub arena: Vec2,
    pub time_limit_seconds: f32,
    pub mode: Mode,
    /// The position of the unnamed point.
    pub point: Option<Vec2>,
    pub named_points: Vec<(Label, Vec2)>,
    pub score_to_win: Option<u32>,
    /// A point scores for the side that last took it, even with nobody on it.
    pub points_stay_taken: bool,
    /// The seconds between respawn waves, for a side that does not set its own.
    pub respawn_seconds: Option<f32>,
    pub armies: EnumMap<Side, Army>,
    pub terrain: Vec<TerrainFeature>,
    pub assumptions: Assumptions,
    /// Mid-battle orders, in the order written. If two conflict, the later wins.
    pub commands: Vec<Command>,
    pub resume: Option<Resume>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            header: Header::default(),
            arena: Vec2::new(60.0, 40.0),
            time_limit_seconds: 600.0,
            mode: Mode::default(),
            point: None,
            named_points: Vec::new(),
            score_to_win: None,
            points_stay_taken: false,
            commands: Vec::new(),
            resume: None,
            respawn_seconds: None,
            armies: EnumMap::default(),
            terrain: Vec::new(),
            assumptions: Assumptions::default(),
        }
    }
}

impl Scenario {
    /// The points to hold, with their names. If none is given, there is one at the centre of the arena.
    pub fn points(&self) -> impl Iterator<Item = (Option<&Label>, Vec2)> + Clone {
        let unnamed = self.point.or(self.named_points.is_empty().then_some(self.arena / 2.0));
        unnamed.map(|at| (None, at)).into_iter().chain(self.named_points.iter().map(|(name, at)| (Some(name), *at)))
    }

    /// The name of the point at that index of [`Self::points`], such as "the Tower", or else "the point".
    pub fn point_name(&self, place: usize) -> String {
        self.points().nth(place).and_then(|(name, _)| name).map_or("the point".into(), |name| name.to_string())
    }

    /// The score that wins, in seconds of holding a point. With `None`, the higher score at the time limit wins.
    pub fn winning_score(&self) -> Option<u32> {
        self.score_to_win.or((self.points().count() == 1).then_some(SINGLE_POINT_SCORE))
    }

    /// With respawn and no objective, the enemies that a side must down to win before the time limit.
    pub fn winning_count(&self) -> Option<u32> {
        self.score_to_win.filter(|_| self.mode == Mode::Annihilation && self.has_respawn())
    }

    /// The seconds between a side's respawn waves. `None` if its fighters never come back.
    pub fn respawn(&self, side: Side) -> Option<f32> {
        self.armies[side].respawn_seconds.unwrap_or(self.respawn_seconds).filter(|_| self.armies[side].lives != Some(1))
    }

    /// The modes that the scenario's points, score and flags imply.
    pub fn implied_modes(&self) -> impl Iterator<Item = Mode> {
        let has_points = self.point.is_some()
            || !self.named_points.is_empty()
            || (self.score_to_win.is_some() && !self.has_respawn())
            || self.points_stay_taken;
        let has_flags = self.armies.values().any(|army| army.flag.is_some());
        has_points.then_some(Mode::HoldThePoint).into_iter().chain(has_flags.then_some(Mode::CaptureTheFlag))
    }

    pub fn has_respawn(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.respawn(side).is_some())
    }

    /// Whether the game has objectives or respawn, so that commanders form parties. Otherwise it is a line fight.
    pub fn has_parties(&self) -> bool {
        self.mode != Mode::Annihilation || self.has_respawn()
    }

    /// Whether the game has a score: seconds on the points, or with respawn and no objective, enemies downed.
    pub fn has_a_score(&self) -> bool {
        self.mode == Mode::HoldThePoint || (self.mode == Mode::Annihilation && self.has_respawn())
    }

    pub fn flag(&self, side: Side) -> Vec2 {
        self.armies[side].flag.unwrap_or(side.to_field(self.arena, 0.0, 0.0))
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum Mode: "a mode" {
        #[default]
        Annihilation = "annihilation",
        HoldThePoint = "hold the point" | "hold point",
        CaptureTheFlag = "capture the flag" | "capture flag" | "ctf",
    }
}

vocabulary! {
    pub enum Terrain: "a kind of terrain" {
        Wall = "wall",
        Fence = "fence",
        Water = "water" | "river",
        Bridge = "bridge",
        Forest = "forest" | "wood",
        Mud = "mud",
        Hill = "hill",
    }
}

impl Terrain {
    pub fn effect(self) -> &'static str {
        match self {
            Self::Wall => "stops feet, blows and missiles",
            Self::Fence => "stops feet only",
            Self::Water => "stops feet",
            Self::Bridge => "crosses water",
            Self::Forest => "slows, and stops some missiles",
            Self::Mud => "slows",
            Self::Hill => "slows the climb, and extends range",
        }
    }

    /// Whether this terrain is a line segment. All other kinds are rectangles.
    pub fn is_segment(self) -> bool {
        matches!(self, Self::Wall | Self::Fence)
    }
}

/// A piece of terrain. `from` and `to` are a segment's ends, or a rectangle's opposite corners.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TerrainFeature {
    pub kind: Terrain,
    pub from: Vec2,
    pub to: Vec2,
}

impl TerrainFeature {
    pub fn rect(&self) -> Rect {
        Rect::from_corners(self.from, self.to)
    }

    pub fn has_size(&self) -> bool {
        if self.kind.is_segment() { self.from != self.to } else { !self.rect().is_empty() }
    }
}
