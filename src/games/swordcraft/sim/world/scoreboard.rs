//! How the battle stands, and how it ended.

use super::prelude::*;
use crate::text::vocabulary;

#[derive(Resource, Debug, Clone, Default)]
pub struct Scoreboard {
    pub ending: Option<Ending>,
    pub standing: EnumMap<Side, u32>,
    /// How many times each side has had someone downed.
    pub downed: EnumMap<Side, u32>,
    /// Indexed by [`FighterId`].
    pub fighters: Vec<FighterStats>,
    /// Each mid-battle command as it reached a squad: the tick, the squad, and the command's index in the scenario.
    pub heard: Vec<(u32, SquadId, usize)>,
    /// For each squad, how many steps of its opening plan it has begun.
    pub steps_begun: Vec<usize>,
    /// Every time a fighter was downed, in order.
    pub falls: Vec<Fall>,
    /// Standing fighters, summed over ticks.
    pub fighter_steps: u64,
    /// The tick on which anyone was last hurt.
    pub hurt_at: u32,
    /// The tick of the last event of any kind.
    pub last_event_at: u32,
    /// Nothing more is going to happen before the time limit.
    pub is_stalemate: bool,
    /// For each squad, the last tick on which an enemy missile struck a member or their shield.
    pub shot_at: Vec<Option<u32>>,
}

#[derive(Debug, Clone, Copy)]
pub struct FighterStats {
    pub is_up: bool,
    pub hits: u32,
    pub kills: u32,
    /// How many more times the fighter can respawn.
    pub spare_lives: u32,
}

/// A record of a fighter being downed.
#[derive(Debug, Clone, Copy)]
pub struct Fall {
    pub victim: FighterId,
    pub at: Vec2,
    pub cause: Cause,
}

vocabulary! {
    /// Where the blow that downed a fighter came from, relative to their squad's facing.
    pub enum Cause: "a cause" {
        Front = "front",
        Seam = "seam",
        Flank = "flank",
        Rear = "rear",
        Missile = "missile",
    }
}

impl Cause {
    /// Classifies a melee blow. `towards` points from the victim to the attacker, and `slot` is the victim's.
    pub fn of_blow(cover: Cover, towards: Vec2, slot: &FormationSlot) -> Self {
        match towards.normalize_or_zero().dot(slot.facing) {
            ahead if cover == Cover::Behind || ahead < -COS_60_DEGREES => Self::Rear,
            ahead if ahead < COS_60_DEGREES => Self::Flank,
            _ if cover == Cover::Open && slot.is_in_ranks => Self::Seam,
            _ => Self::Front,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    pub winner: Option<Side>,
    pub by: Victory,
    pub ticks: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Victory {
    LastStanding,
    Point,
    Flag,
    /// With respawn, annihilation goes to the side that has downed more.
    Count,
    TimeLimit,
}

impl Scoreboard {
    pub fn new(deployment: &Deployment) -> Self {
        let scenario = &deployment.scenario;
        let spare_lives = EnumMap::from_fn(|side| {
            scenario.respawn(side).map_or(0, |_| scenario.armies[side].lives.unwrap_or(u32::MAX) - 1)
        });
        Self {
            standing: EnumMap::from_fn(|side| deployment.head_count(side) as u32),
            fighters: deployment
                .fighters
                .iter()
                .map(|spec| FighterStats { is_up: true, hits: 0, kills: 0, spare_lives: spare_lives[spec.side] })
                .collect(),
            steps_begun: vec![1; deployment.squads.len()],
            shot_at: vec![None; deployment.squads.len()],
            ..Self::default()
        }
    }

    /// Records that a fighter is now standing or down, and updates their side's counts.
    pub fn set_standing(&mut self, id: FighterId, side: Side, is_up: bool) {
        if std::mem::replace(&mut self.fighters[id.index()].is_up, is_up) != is_up {
            self.standing[side] = if is_up { self.standing[side] + 1 } else { self.standing[side] - 1 };
            self.downed[side] += u32::from(!is_up);
        }
    }
}
