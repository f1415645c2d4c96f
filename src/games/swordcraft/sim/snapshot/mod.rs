//! Everyone on the field as they stood when the tick began.
//!
//! Systems read other fighters only from here, so it cannot matter who is updated first.

mod grid;
mod shields;

use std::ops::{Index, IndexMut};

use bevy::ecs::system::Resource;
use bevy_math::Vec2;
use enum_map::EnumMap;
pub use grid::Near;
pub use shields::{Cover, GUARD_RANGE, Seam};

use self::grid::Grid;
use crate::games::swordcraft::{
    deployment::FighterSpec,
    model::{ESTIMATES, FighterId, Hand, Side, SquadId, Tier, Weapon},
};

#[derive(Debug, Clone, Copy)]
pub struct FighterView {
    pub at: Vec2,
    pub facing: Vec2,
    pub velocity: Vec2,
    pub side: Side,
    pub squad: SquadId,
    pub hand: Hand,
    pub has_shield: bool,
    pub weapon: Weapon,
    pub tier: Tier,
    pub hp: u8,
    pub max_hp: u8,
    /// They have bled out.
    pub is_lost: bool,
    /// A neighbour's shield was next to their weapon side when they last looked.
    pub is_guarded: bool,
    /// They have an enemy within their own reach, or are within one's.
    pub is_in_melee: bool,
    pub target: Option<FighterId>,
}

impl FighterView {
    pub fn deployed(spec: &FighterSpec, facing: Vec2) -> Self {
        let kit = ESTIMATES.kits[spec.gear.kit];
        Self {
            at: spec.at,
            facing,
            velocity: Vec2::ZERO,
            side: spec.side,
            squad: spec.squad,
            hand: spec.hand,
            has_shield: kit.shield,
            weapon: kit.weapon,
            tier: spec.gear.kit.tier(),
            hp: spec.hit_points,
            max_hp: spec.hit_points,
            is_lost: false,
            is_guarded: false,
            is_in_melee: false,
            target: None,
        }
    }

    pub fn is_up(&self) -> bool {
        self.hp > 0
    }
}

#[derive(Resource, Debug, Clone)]
pub struct Snapshot {
    bodies: Vec<FighterView>,
    grid: Grid,
}

impl Snapshot {
    pub fn new(bodies: Vec<FighterView>) -> Self {
        let mut snapshot = Self { bodies, grid: Grid::default() };
        snapshot.reindex();
        snapshot
    }

    /// Brings [`Self::near`] up to date with the bodies. A battle does so as each stride begins.
    pub fn reindex(&mut self) {
        self.grid.fill(&self.bodies);
    }

    /// Calls `visit` for everyone who stood within `radius` of `at` at the last [`Self::reindex`], in an order that
    /// depends only on the bodies.
    #[inline]
    pub fn near(&self, at: Vec2, radius: f32, visit: impl FnMut(Near)) {
        self.grid.near(at, EnumMap::from_fn(|_| radius), visit);
    }

    /// The same, with one radius for `side` and another for its enemy. A radius of 0 finds nobody.
    #[inline]
    pub fn near_each(&self, at: Vec2, side: Side, friends: f32, foes: f32, visit: impl FnMut(Near)) {
        self.grid.near(at, EnumMap::from_fn(|of| if of == side { friends } else { foes }), visit);
    }

    /// The nearest of `side` who is standing within `radius`.
    pub fn nearest(&self, side: Side, at: Vec2, radius: f32) -> Option<Near> {
        let mut nearest = None::<Near>;
        self.near_each(at, side, radius, 0.0, |near| {
            if nearest.is_none_or(|best| near.distance_squared < best.distance_squared) {
                nearest = Some(near);
            }
        });
        nearest
    }

    pub fn standing(&self) -> impl Iterator<Item = (FighterId, &FighterView)> {
        self.all().filter(|(_, body)| body.is_up())
    }

    pub fn all(&self) -> impl Iterator<Item = (FighterId, &FighterView)> {
        (0..).map(FighterId).zip(&self.bodies)
    }
}

impl Index<FighterId> for Snapshot {
    type Output = FighterView;

    fn index(&self, id: FighterId) -> &FighterView {
        &self.bodies[id.index()]
    }
}

impl IndexMut<FighterId> for Snapshot {
    fn index_mut(&mut self, id: FighterId) -> &mut FighterView {
        &mut self.bodies[id.index()]
    }
}
