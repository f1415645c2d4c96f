//! Shields, hands and seams: which side of a fighter a blow meets.

use super::*;

/// How far to the side of their centre a fighter's weapon hand is.
const HAND_OFFSET: f32 = 0.3;
pub const GUARD_RANGE: f32 = 1.2;
/// A line ends where the next friend is further off than this.
const LINE_BREAK: f32 = 3.0;
/// A friend within this box, so far ahead and to either side, puts a fighter in a rear rank.
const AHEAD: (f32, f32) = (0.55, 2.4);
const SAME_FILE: f32 = 0.7;
pub const COS_60_DEGREES: f32 = 0.5;
const COS_40_DEGREES: f32 = 0.766;
const SIN_10_DEGREES: f32 = 0.173_648_18;
const COS_110_DEGREES: f32 = -0.342_020_15;

#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub enum Shield {
    Full,
    /// It covers only 40° round on its own side, and nothing of a neighbour's.
    Buckler,
}

/// What stands between a blow and the fighter it is aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    /// Their own shield, or a neighbour's.
    Covered,
    /// A shield-bearer's weapon side, with no shield next to it; or wide of a buckler.
    Open,
    /// No shield: only a weapon to parry with.
    Unshielded,
    Behind,
}

/// Two neighbours in a front rank, as they face, with an open side between them.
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

    /// `is_guarded` is asked only when the blow comes at the weapon side.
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
        let mut guarded = false;
        self.friends_near(id, GUARD_RANGE, |near| guarded |= self[id].is_guarded_by(&self[near.id]));
        guarded
    }

    pub fn seams(&self) -> impl Iterator<Item = Seam> {
        self.all().filter(|(_, fighter)| fighter.is_up()).filter_map(|(id, _)| self.seam_right_of(id))
    }

    pub fn seam_right_of(&self, left: FighterId) -> Option<Seam> {
        if !self.is_in_front_rank(left) {
            return None;
        }
        let me = &self[left];
        let mut next = None::<Near>;
        self.friends_near(left, LINE_BREAK, |near| {
            let is_beside = near.offset.dot(right_of(me.facing)) > near.offset.dot(me.facing).abs();
            let is_nearer = next.is_none_or(|best| near.distance_squared < best.distance_squared);
            let faces_the_same_way = self[near.id].facing.dot(me.facing) > COS_60_DEGREES;
            if is_beside && is_nearer && faces_the_same_way && self.is_in_front_rank(near.id) {
                next = Some(near);
            }
        });
        let right = next?.id;
        let is_open = |id: FighterId, hand| self[id].shield.is_some() && self[id].hand == hand && !self.is_guarded(id);
        (is_open(left, Hand::Right) || is_open(right, Hand::Left)).then_some(Seam { left, right })
    }

    /// Whether they have no friend just ahead.
    fn is_in_front_rank(&self, id: FighterId) -> bool {
        let facing = self[id].facing;
        let mut in_front = true;
        self.friends_near(id, AHEAD.1, |near| {
            let (ahead, aside) = (near.offset.dot(facing), near.offset.dot(right_of(facing)).abs());
            in_front &= !(ahead > AHEAD.0 && aside < SAME_FILE);
        });
        in_front
    }

    #[inline]
    pub fn friends_near(&self, id: FighterId, radius: f32, mut visit: impl FnMut(Near)) {
        let me = &self[id];
        self.near(me.side, me.at, radius, |near| {
            if near.id != id {
                visit(near);
            }
        });
    }
}
