//! A copy of every fighter's visible state as of the last stride.
//!
//! Systems read other fighters only from the snapshot, so the order in which fighters are updated cannot matter.

use std::ops::{Index, IndexMut};

use bevy::ecs::prelude::Resource;
use bevy_math::Vec2;
use enum_map::EnumMap;

use super::{CombatPosture, FighterId, FighterView, Neighbour, Neighbours, Side, SquadId, grid::Grid};

/// A friend within this distance (m) can be joined in an attack, or can shout a warning.
pub const BESIDE: f32 = 2.0;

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
        for (members, grid) in self.sides.values_mut() {
            grid.fill(members, &self.fighters);
        }
    }

    /// Keeps a fighter who has just fallen out of searches, which is quicker than [`Self::reindex`].
    pub fn unindex(&mut self, id: FighterId) {
        self.sides[self.fighters[id.index()].side].1.remove(id);
    }

    /// Tells a fighter's target that an attack has begun, and their neighbours too if the fighter is leading.
    pub fn announce_attack(&mut self, id: FighterId) {
        let FighterView { at, side, posture, target, .. } = self[id];
        if let Some(target) = target {
            self[target].is_surprised |= self[target].target != Some(id);
        }
        if posture == CombatPosture::Leading {
            for near in self.sides[side].1.near(at, BESIDE, Some(id)) {
                self.fighters[near.id.index()].is_prompted = true;
            }
        }
    }

    /// Those of `side` who stood within `radius` of `at` at the last [`Self::reindex`], in an order
    /// that depends only on where they stood.
    #[inline(always)]
    pub fn near(&self, side: Side, at: Vec2, radius: f32) -> Neighbours<'_> {
        self.sides[side].1.near(at, radius, None)
    }

    #[inline(always)]
    pub fn friends_near(&self, id: FighterId, radius: f32) -> Neighbours<'_> {
        self.sides[self[id].side].1.near(self[id].at, radius, Some(id))
    }

    /// How many of `side` within `radius` of a fighter can fight, and how many of those that fighter can see.
    #[inline(always)]
    pub fn count_fighters_near(&self, fighter: &FighterView, side: Side, radius: f32) -> [u16; 2] {
        self.sides[side].1.count(fighter.at, radius, fighter.facing)
    }

    /// How many of `side` are standing within `radius` of `at`.
    pub fn count(&self, side: Side, at: Vec2, radius: f32) -> u16 {
        self.near(side, at, radius).count() as u16
    }

    /// The squared distance to [`Self::nearest`], which is quicker to find than who it is.
    pub fn least_distance_squared(&self, side: Side, at: Vec2, radius: f32) -> Option<f32> {
        self.sides[side].1.least_distance_squared(at, radius)
    }

    /// The nearest of `side` who is standing within `radius`.
    pub fn nearest(&self, side: Side, at: Vec2, radius: f32) -> Option<Neighbour> {
        self.near(side, at, radius).reduce(Neighbour::or_nearer)
    }

    /// A squad's standing fighters, in id order.
    pub fn squad(&self, id: SquadId) -> impl Iterator<Item = (FighterId, &FighterView)> + Clone {
        self.members(id).iter().map(|&id| (id, &self[id])).filter(|(_, fighter)| fighter.is_up())
    }

    /// A squad's members in id order, including the downed.
    pub fn members(&self, id: SquadId) -> &[FighterId] {
        self.squads.get(id.index()).map_or(&[], Vec::as_slice)
    }

    /// Moves a fighter to another squad of their side.
    pub fn transfer(&mut self, id: FighterId, to: SquadId) {
        let from = std::mem::replace(&mut self[id].squad, to);
        self.squads.resize(self.squads.len().max(to.index() + 1), Vec::new());
        self.squads[from.index()].retain(|&member| member != id);
        let members = &mut self.squads[to.index()];
        members.insert(members.partition_point(|&member| member < id), id);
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
