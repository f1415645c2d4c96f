//! The distances between a fighter and one foe. "Measure" is the fencing term: just outside both weapons' reach.

use crate::games::swordcraft::sim::world::prelude::*;

/// How far (m) inside a pike's minimum range a fighter with a short weapon goes.
const INSIDE_THE_POINT: f32 = 0.15;
/// For a fighter to stay in file, the foe's sideways offset must be under this fraction of the distance wanted.
const MAX_SIDEWAYS_SHARE: f32 = 0.85;
/// For a fighter to stay in file, the cosine of the foe's angle off the line's facing must be over this.
const COS_IN_FRONT: f32 = 0.3;

/// A fighter and their foe, and the weapons in their hands.
#[derive(Clone, Copy)]
pub struct Duel<'a> {
    pub me: &'a FighterView,
    pub foe: &'a FighterView,
    pub mine: &'a WeaponEstimate,
    pub theirs: &'a WeaponEstimate,
    pub distance: f32,
    pub estimates: &'a Estimates,
}

impl<'a> Duel<'a> {
    pub fn between(me: &'a FighterView, foe: &'a FighterView, estimates: &'a Estimates) -> Self {
        let (mine, theirs) = (&estimates.weapons[me.weapon], &estimates.weapons[foe.weapon]);
        Self { me, foe, mine, theirs, distance: me.at.distance(foe.at).at_least(0.01), estimates }
    }

    pub fn towards(&self) -> Vec2 {
        (self.foe.at - self.me.at) / self.distance
    }

    pub fn is_in_reach(&self) -> bool {
        self.distance <= self.mine.reach
    }

    /// Just outside the foe's reach: the nearest that the fighter is willing to wait.
    pub fn safe_distance(&self) -> f32 {
        self.theirs.reach + self.estimates[Assumption::Measure]
    }

    /// Just outside both reaches: the distance that the fighter keeps between attacks.
    pub fn measure(&self) -> f32 {
        self.mine.reach.at_least(self.theirs.reach) + self.estimates[Assumption::Measure]
    }

    pub fn own_measure(&self) -> f32 {
        self.mine.reach + self.estimates[Assumption::Measure]
    }

    /// Whether the fighter is so far along the foe's long weapon that closing is shorter than backing out.
    pub fn is_past_half_way(&self) -> bool {
        let (own, safe) = (self.own_measure(), self.safe_distance());
        self.theirs.too_close > 0.0 && !self.mine.strikes_past && self.distance < own.midpoint(safe)
    }

    /// The distance that the fighter closes to in an attack.
    pub fn striking_distance(&self) -> f32 {
        let too_close = self.foes_own_weapon().too_close;
        let gets_inside = too_close > 0.0 && !self.mine.strikes_past;
        let usual = self.mine.reach - self.estimates[TuningParam::StepIn];
        if gets_inside { usual.at_most(too_close - INSIDE_THE_POINT) } else { usual }
    }

    /// Whether the fighter is inside the minimum range of the foe's main weapon.
    pub fn is_inside_the_point(&self) -> bool {
        self.distance < self.foes_own_weapon().too_close
    }

    /// Whether the foe is turned away, exposed, running, or not a melee fighter.
    pub fn is_an_opening(&self) -> bool {
        matches!(self.foe.posture, CombatPosture::Exposed | CombatPosture::Running)
            || !self.foe.tier.is_melee()
            || self.towards().dot(self.foe.facing) > 0.0
    }

    /// The spot nearest to `place` that is from `least` to `most` metres from the foe.
    pub fn spot(&self, place: Vec2, least: f32, most: f32) -> Vec2 {
        let distance = place.distance(self.foe.at);
        // A slot that has moved up to the foe, or past, must not draw the fighter round behind the foe.
        let outwards = place - self.foe.at - self.towards() * 2.0 * (least - distance).at_least(0.0);
        self.foe.at + outwards.normalize_or(-self.towards()) * distance.at_most(most).at_least(least)
    }

    /// Like [`Self::spot`], but straight ahead of `place` or behind it, so that a line keeps its files. `None` if the
    /// foe is too far to one side.
    pub fn spot_in_file(&self, place: Vec2, facing: Vec2, least: f32, most: f32) -> Option<Vec2> {
        let (ahead, aside) = ((self.foe.at - place).dot(facing), (self.foe.at - place).dot(right_of(facing)).abs());
        let short_by = |distance: f32| (distance * distance - aside * aside).at_least(0.0).sqrt();
        let is_in_front = aside < MAX_SIDEWAYS_SHARE * most && self.towards().dot(facing) > COS_IN_FRONT;
        is_in_front.then(|| place + facing * (ahead - ahead.at_most(short_by(most)).at_least(short_by(least))))
    }

    fn foes_own_weapon(&self) -> &WeaponEstimate {
        &self.estimates.weapons[self.estimates.kits[self.foe.gear.kit].weapon]
    }
}
