//! Shield geometry: whether a blow meets a shield or an open side, and where a shield wall has seams.

use bevy_math::Vec2;

use super::{COS_60_DEGREES, FighterId, FighterView, Hand, Neighbour, Shield, Snapshot, right_of};

/// How far (m) to the side of a fighter's centre the weapon hand is.
const HAND_OFFSET: f32 = 0.3;
/// How near (m) a neighbour must be for their shield to cover a fighter's weapon side.
pub const GUARD_RANGE: f32 = 1.2;
/// A line ends where the next friend is further off than this (m).
const LINE_BREAK: f32 = 3.0;
/// A friend between these distances ahead (m), and in the same file, puts a fighter in a rear rank.
const AHEAD: (f32, f32) = (0.55, 2.4);
/// Two fighters less than this far apart sideways (m) are in the same file.
const SAME_FILE: f32 = 0.7;
const COS_40_DEGREES: f32 = 0.766;
const SIN_10_DEGREES: f32 = 0.173_648_18;
const COS_110_DEGREES: f32 = -0.342_020_15;

/// What stands between a blow and the fighter it is aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    /// The defender's own shield, or a neighbour's.
    Covered,
    /// A shield-bearer's weapon side with no neighbour's shield next to it, or the part that a buckler misses.
    Open,
    /// No shield: only a weapon to parry with.
    Unshielded,
    /// Nothing: the blow comes from more than 110° off the defender's facing.
    Behind,
}

/// Two neighbours in a front rank with an open side between them. Left and right are from their point of view.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seam {
    pub left: FighterId,
    pub right: FighterId,
}

impl FighterView {
    fn weapon_side(&self) -> Vec2 {
        right_of(self.facing) * self.hand.sign()
    }

    pub fn weapon_hand(&self) -> Vec2 {
        self.at + self.weapon_side() * HAND_OFFSET
    }

    /// This fighter's cover against a blow from `source`. `is_guarded` says whether a neighbour's shield covers the
    /// weapon side, and is called only for a blow on that side.
    pub fn cover_from(&self, source: Vec2, is_guarded: impl FnOnce() -> bool) -> Cover {
        let towards = source - self.at;
        let distance = towards.length();
        let ahead = towards.dot(self.facing);
        let is_covered = match self.shield {
            _ if ahead < COS_110_DEGREES * distance => return Cover::Behind,
            None => return Cover::Unshielded,
            _ if towards.dot(self.weapon_side()) > SIN_10_DEGREES * distance => is_guarded(),
            Some(Shield::Full) => true,
            Some(Shield::Buckler) => ahead >= COS_40_DEGREES * distance,
        };
        if is_covered { Cover::Covered } else { Cover::Open }
    }

    /// Whether `friend` stands beside this fighter's weapon side with their shield towards it.
    pub fn is_guarded_by(&self, friend: &FighterView) -> bool {
        let offset = friend.at - self.at;
        friend.shield == Some(Shield::Full)
            && offset.length_squared() <= GUARD_RANGE * GUARD_RANGE
            && offset.dot(self.weapon_side()) > offset.dot(self.facing).abs()
            && friend.weapon_side().dot(self.weapon_side()) > COS_60_DEGREES
    }
}

impl Snapshot {
    pub fn cover(&self, defender: FighterId, source: Vec2) -> Cover {
        self[defender].cover_from(source, || self.is_guarded(defender))
    }

    pub fn is_guarded(&self, id: FighterId) -> bool {
        self.friends_near(id, GUARD_RANGE).any(|near| self[id].is_guarded_by(&self[near.id]))
    }

    pub fn seams(&self) -> impl Iterator<Item = Seam> {
        self.all().filter(|(_, fighter)| fighter.is_up()).filter_map(|(id, _)| self.seam_right_of(id))
    }

    pub fn seam_right_of(&self, left: FighterId) -> Option<Seam> {
        if !self.is_in_front_rank(left) {
            return None;
        }
        let me = &self[left];
        let is_in_line = |near: &Neighbour| {
            let is_beside = near.offset.dot(right_of(me.facing)) > near.offset.dot(me.facing).abs();
            let faces_the_same_way = self[near.id].facing.dot(me.facing) > COS_60_DEGREES;
            is_beside && faces_the_same_way && self.is_in_front_rank(near.id)
        };
        let right = self.friends_near(left, LINE_BREAK).filter(is_in_line).reduce(Neighbour::or_nearer)?.id;
        let is_open = |id: FighterId, hand| self[id].shield.is_some() && self[id].hand == hand && !self.is_guarded(id);
        (is_open(left, Hand::Right) || is_open(right, Hand::Left)).then_some(Seam { left, right })
    }

    /// Whether the fighter has no friend just ahead.
    fn is_in_front_rank(&self, id: FighterId) -> bool {
        let facing = self[id].facing;
        !self.friends_near(id, AHEAD.1).any(|near| {
            let (ahead, aside) = (near.offset.dot(facing), near.offset.dot(right_of(facing)).abs());
            (ahead > AHEAD.0) & (aside < SAME_FILE)
        })
    }
}
