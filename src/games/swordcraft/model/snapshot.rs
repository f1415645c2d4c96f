//! Everyone on the field as they stood when the tick began.
//!
//! Systems read other fighters only from here, so it cannot matter who is updated first.

use std::ops::{Index, IndexMut};

use super::{grid::Grid, *};

/// The cosine of the 100° that people see to either side.
pub const EDGE_OF_SIGHT: f32 = -0.174;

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
    /// They have an enemy within their own reach, or are within one's.
    pub is_in_melee: bool,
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
    grid: Grid,
}

impl Snapshot {
    pub fn new(fighters: Vec<FighterView>) -> Self {
        let mut snapshot = Self { fighters, squads: Vec::new(), grid: Grid::default() };
        snapshot.regroup();
        snapshot.reindex();
        snapshot
    }

    /// Brings [`Self::squad`] up to date with the fighters.
    pub fn regroup(&mut self) {
        self.squads.iter_mut().for_each(Vec::clear);
        for (id, fighter) in (0..).map(FighterId).zip(&self.fighters) {
            self.squads.resize(self.squads.len().max(fighter.squad.index() + 1), Vec::new());
            self.squads[fighter.squad.index()].push(id);
        }
    }

    /// Brings [`Self::near`] up to date with the fighters. A battle does so as each stride begins.
    pub fn reindex(&mut self) {
        self.grid.fill(&self.fighters);
    }

    /// Calls `visit` for everyone who stood within `radius` of `at` at the last [`Self::reindex`], in an order that
    /// depends only on where they stood.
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
