//! Everyone on the field as they stood after the last stride.
//!
//! Systems read other fighters only from here, so it cannot matter who is updated first.

use std::ops::{Index, IndexMut};

use super::{grid::Grid, *};

/// The cosine of the 100° that people see to either side.
pub const EDGE_OF_SIGHT: f32 = -0.174;
/// A friend this near can be joined, or can shout a warning.
pub const BESIDE: f32 = 2.0;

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
    /// The odds of their swings being on target are multiplied by this, and the odds of swings at them divided.
    pub prowess: f32,
    pub weapon: Weapon,
    pub tier: Tier,
    pub hp: u8,
    pub max_hp: u8,
    /// They have bled out.
    pub is_lost: bool,
    /// A neighbour's shield was next to their weapon side when they last looked.
    pub is_guarded: bool,
    /// A friend beside them has just started in.
    pub is_called: bool,
    /// Someone whom they were not watching has just started in at them.
    pub is_assailed: bool,
    /// They are at measure with an enemy, or nearer.
    pub is_engaged: bool,
    pub poise: Poise,
    pub target: Option<FighterId>,
}

/// What anyone can see of what a fighter is about.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Poise {
    #[default]
    OnGuard,
    /// On guard, but keeping well back.
    Wary,
    /// They have just started in, of their own accord, and others may go with them.
    Leading,
    GoingIn,
    /// Kneeling, aiming, reeling, or with their hands full.
    Exposed,
    Running,
}

impl Poise {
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

    /// Whether they count in the odds that others weigh.
    pub fn can_fight(&self) -> bool {
        (self.tier != Tier::Sheltered) & (self.poise != Poise::Running)
    }

    /// Where they were so many ticks before the last stride ended.
    pub fn at_before(&self, ticks: u32) -> Vec2 {
        self.at - self.velocity * (ticks as f32 * TICK_SECONDS)
    }

    /// Whether a blow from `source` meets their guard.
    pub fn is_on_guard_against(&self, source: Vec2) -> bool {
        let towards = source - self.at;
        self.poise.is_on_guard() && towards.dot(self.facing) >= COS_60_DEGREES * towards.length()
    }
}

#[derive(Resource, Debug, Clone)]
pub struct Snapshot {
    fighters: Vec<FighterView>,
    /// By [`SquadId`], each in id order.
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

    /// Brings the squads and the sides up to date with the fighters.
    pub fn regroup(&mut self) {
        self.squads.iter_mut().chain(self.sides.values_mut().map(|(side, _)| side)).for_each(Vec::clear);
        for (id, fighter) in (0..).map(FighterId).zip(&self.fighters) {
            self.squads.resize(self.squads.len().max(fighter.squad.index() + 1), Vec::new());
            self.squads[fighter.squad.index()].push(id);
            self.sides[fighter.side].0.push(id);
        }
    }

    /// Brings [`Self::near`] up to date with the fighters.
    pub fn reindex(&mut self) {
        self.sides.values_mut().for_each(|(side, grid)| grid.fill(side, &self.fighters));
    }

    /// Lets a fighter's target see that they have started in, and their neighbours too if they are leading.
    pub fn show_start(&mut self, id: FighterId) {
        let FighterView { at, side, poise, target, .. } = self[id];
        if let Some(target) = target {
            self[target].is_assailed |= self[target].target != Some(id);
        }
        if poise == Poise::Leading {
            self.sides[side].1.near(at, BESIDE, |near| self.fighters[near.id.index()].is_called |= near.id != id);
        }
    }

    /// Calls `visit` for each of `side` who stood within `radius` of `at` at the last [`Self::reindex`], in an order
    /// that depends only on where they stood.
    #[inline(always)]
    pub fn near(&self, side: Side, at: Vec2, radius: f32, visit: impl FnMut(Near)) {
        self.sides[side].1.near(at, radius, visit);
    }

    /// How many of `side` within `radius` of a fighter can fight, and how many of those that fighter can see.
    #[inline(always)]
    pub fn count_round(&self, fighter: &FighterView, side: Side, radius: f32) -> [u16; 2] {
        self.sides[side].1.count(fighter.at, radius, fighter.facing)
    }

    /// The nearest of `side` who is standing within `radius`.
    pub fn nearest(&self, side: Side, at: Vec2, radius: f32) -> Option<Near> {
        let mut nearest = None::<Near>;
        self.near(side, at, radius, |near| {
            if nearest.is_none_or(|best| near.distance_squared < best.distance_squared) {
                nearest = Some(near);
            }
        });
        nearest
    }

    /// Those of a squad who are standing.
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
