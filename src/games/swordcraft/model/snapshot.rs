//! A copy of every fighter's visible state as of the last stride.
//!
//! Systems read other fighters only from the snapshot, so the order in which fighters are updated cannot matter.

use std::ops::{Index, IndexMut};

use bevy::ecs::prelude::Resource;
use bevy_math::Vec2;
use enum_map::EnumMap;

use super::{
    COS_60_DEGREES, FighterId, Gear, Hand, Neighbour, Shield, Side, SquadId, TICK_SECONDS, Tier, Weapon, grid::Grid,
};

/// The cosine of half the field of view: fighters see 100° to either side.
pub const COS_EDGE_OF_SIGHT: f32 = -0.174;
/// A friend within this distance (m) can be joined in an attack, or can shout a warning.
pub const BESIDE: f32 = 2.0;

/// What other fighters and squads can know about a fighter.
#[derive(Debug, Clone, Copy, Default)]
pub struct FighterView {
    pub at: Vec2,
    pub facing: Vec2,
    pub velocity: Vec2,
    pub side: Side,
    pub squad: SquadId,
    pub hand: Hand,
    pub gear: Gear,
    pub shield: Option<Shield>,
    /// Multiplies the odds that this fighter's swings are on target, and divides the odds of swings at them.
    pub prowess: f32,
    pub weapon: Weapon,
    pub tier: Tier,
    pub hp: u8,
    pub max_hp: u8,
    /// The fighter has bled out.
    pub is_lost: bool,
    /// A neighbour's shield covered the weapon side when the fighter last looked round.
    pub is_guarded: bool,
    /// A friend nearby has just begun an attack, which this fighter may join.
    pub is_prompted: bool,
    /// Someone other than this fighter's target has just begun to attack them.
    pub is_surprised: bool,
    /// The fighter is at measure with an enemy (just outside both weapons' reach), or nearer.
    pub is_engaged: bool,
    pub posture: CombatPosture,
    pub target: Option<FighterId>,
}

/// A fighter's bearing, as others see it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CombatPosture {
    #[default]
    OnGuard,
    /// On guard, but keeping well back.
    Wary,
    /// Has just begun an attack unprompted, which neighbours may join.
    Leading,
    /// Stepping in to attack.
    GoingIn,
    /// Kneeling, aiming, reeling, or with their hands full.
    Exposed,
    Running,
}

impl CombatPosture {
    pub fn is_on_guard(self) -> bool {
        matches!(self, Self::OnGuard | Self::Wary)
    }

    pub fn is_going_in(self) -> bool {
        matches!(self, Self::Leading | Self::GoingIn)
    }
}

impl FighterView {
    pub fn is_up(&self) -> bool {
        self.hp > 0
    }

    /// Whether the fighter counts in the local odds.
    pub fn can_fight(&self) -> bool {
        (self.tier != Tier::Sheltered) & (self.posture != CombatPosture::Running)
    }

    /// The fighter's position `ticks` before the end of the last stride.
    pub fn at_before(&self, ticks: u32) -> Vec2 {
        self.at - self.velocity * (ticks as f32 * TICK_SECONDS)
    }

    /// Whether the fighter is on guard and facing within 60° of `source`.
    pub fn is_on_guard_against(&self, source: Vec2) -> bool {
        let towards = source - self.at;
        self.posture.is_on_guard() && towards.dot(self.facing) >= COS_60_DEGREES * towards.length()
    }
}

#[derive(Resource, Debug, Clone)]
pub struct Snapshot {
    fighters: Vec<FighterView>,
    /// The members of each squad in id order, indexed by [`SquadId`].
    squads: Vec<Vec<FighterId>>,
    sides: EnumMap<Side, (Vec<FighterId>, Grid)>,
}

impl Snapshot {
    pub fn new(fighters: Vec<FighterView>) -> Self {
        let mut snapshot = Self { fighters, squads: Vec::new(), sides: EnumMap::default() };
        snapshot.regroup();
        snapshot.reindex();
        snapshot
    }

    /// Rebuilds the lists of each squad's and each side's members.
    pub fn regroup(&mut self) {
        self.squads.iter_mut().chain(self.sides.values_mut().map(|(side, _)| side)).for_each(Vec::clear);
        for (id, fighter) in (0..).map(FighterId).zip(&self.fighters) {
            self.squads.resize(self.squads.len().max(fighter.squad.index() + 1), Vec::new());
            self.squads[fighter.squad.index()].push(id);
            self.sides[fighter.side].0.push(id);
        }
    }

    /// Rebuilds the spatial grids that [`Self::near`] searches.
    pub fn reindex(&mut self) {
        self.sides.values_mut().for_each(|(side, grid)| grid.fill(side, &self.fighters));
    }

    /// Tells a fighter's target that an attack has begun, and their neighbours too if the fighter is leading.
    pub fn announce_attack(&mut self, id: FighterId) {
        let FighterView { at, side, posture, target, .. } = self[id];
        if let Some(target) = target {
            self[target].is_surprised |= self[target].target != Some(id);
        }
        if posture == CombatPosture::Leading {
            self.sides[side].1.near(at, BESIDE, |near| self.fighters[near.id.index()].is_prompted |= near.id != id);
        }
    }

    /// Calls `visit` for each of `side` who stood within `radius` of `at` at the last [`Self::reindex`], in an order
    /// that depends only on where they stood.
    #[inline(always)]
    pub fn near(&self, side: Side, at: Vec2, radius: f32, visit: impl FnMut(Neighbour)) {
        self.sides[side].1.near(at, radius, visit);
    }

    /// How many of `side` within `radius` of a fighter can fight, and how many of those that fighter can see.
    #[inline(always)]
    pub fn count_fighters_near(&self, fighter: &FighterView, side: Side, radius: f32) -> [u16; 2] {
        self.sides[side].1.count(fighter.at, radius, fighter.facing)
    }

    /// The nearest of `side` who is standing within `radius`.
    pub fn nearest(&self, side: Side, at: Vec2, radius: f32) -> Option<Neighbour> {
        let mut nearest = None::<Neighbour>;
        self.near(side, at, radius, |near| {
            if nearest.is_none_or(|best| near.distance_squared < best.distance_squared) {
                nearest = Some(near);
            }
        });
        nearest
    }

    /// A squad's standing fighters, in id order.
    pub fn squad(&self, id: SquadId) -> impl Iterator<Item = (FighterId, &FighterView)> + Clone {
        self.squads[id.index()].iter().map(|&id| (id, &self[id])).filter(|(_, fighter)| fighter.is_up())
    }

    pub fn all(&self) -> impl Iterator<Item = (FighterId, &FighterView)> {
        (0..).map(FighterId).zip(&self.fighters)
    }
}

impl Index<FighterId> for Snapshot {
    type Output = FighterView;

    fn index(&self, id: FighterId) -> &FighterView {
        &self.fighters[id.index()]
    }
}

impl IndexMut<FighterId> for Snapshot {
    fn index_mut(&mut self, id: FighterId) -> &mut FighterView {
        &mut self.fighters[id.index()]
    }
}
