//! The distances between a fighter and one foe.

use super::*;

/// How far inside a pike's point a short weapon goes.
const INSIDE_THE_POINT: f32 = 0.15;
/// The share of the distance to a foe that may lie across the front, and the cosine within which they are before it.
const ACROSS: f32 = 0.85;
const IN_FRONT: f32 = 0.3;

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
        Self { me, foe, mine, theirs, distance: me.at.distance(foe.at).max(0.01), estimates }
    }

    pub fn towards(&self) -> Vec2 {
        (self.foe.at - self.me.at) / self.distance
    }

    pub fn is_in_reach(&self) -> bool {
        self.distance <= self.mine.reach
    }

    /// Just outside the foe's reach: as near as they care to wait.
    pub fn safe_distance(&self) -> f32 {
        self.theirs.reach + self.estimates[Assumption::Measure]
    }

    /// Just outside both reaches: as near as they go until they go in.
    pub fn measure(&self) -> f32 {
        self.mine.reach.max(self.theirs.reach) + self.estimates[Assumption::Measure]
    }

    pub fn own_measure(&self) -> f32 {
        self.mine.reach + self.estimates[Assumption::Measure]
    }

    /// They are so far up a long shaft that the way on is shorter than the way out.
    pub fn is_past_half_way(&self) -> bool {
        let (own, safe) = (self.own_measure(), self.safe_distance());
        self.theirs.too_close > 0.0 && !self.mine.strikes_past && self.distance < own.midpoint(safe)
    }

    /// The distance that they go in to.
    pub fn striking_distance(&self) -> f32 {
        let too_close = self.foes_own_weapon().too_close;
        let gets_inside = too_close > 0.0 && !self.mine.strikes_past;
        let usual = self.mine.reach - self.estimates[Knob::StepIn];
        if gets_inside { usual.min(too_close - INSIDE_THE_POINT) } else { usual }
    }

    /// They have got past a pike's point, and would be fools to come out again.
    pub fn is_inside_the_point(&self) -> bool {
        self.distance < self.foes_own_weapon().too_close
    }

    /// The foe is turned away, or has something else on their mind.
    pub fn is_an_opening(&self) -> bool {
        matches!(self.foe.poise, Poise::Exposed | Poise::Running)
            || !self.foe.tier.is_melee()
            || self.towards().dot(self.foe.facing) > 0.0
    }

    /// The spot nearest to `place` that is from `least` to `most` metres from the foe.
    pub fn spot(&self, place: Vec2, least: f32, most: f32) -> Vec2 {
        let distance = place.distance(self.foe.at);
        // A slot that has been carried up to the foe, or past them, must not draw anyone round behind them.
        let outwards = place - self.foe.at - self.towards() * 2.0 * (least - distance).max(0.0);
        self.foe.at + outwards.normalize_or(-self.towards()) * distance.min(most).max(least)
    }

    /// The same, but straight ahead of `place` or behind it, so that a line keeps its files. `None` if the foe is too
    /// far off that front.
    pub fn spot_in_file(&self, place: Vec2, facing: Vec2, least: f32, most: f32) -> Option<Vec2> {
        let (ahead, aside) = ((self.foe.at - place).dot(facing), (self.foe.at - place).dot(right_of(facing)).abs());
        let short_by = |distance: f32| (distance * distance - aside * aside).max(0.0).sqrt();
        let is_in_front = aside < ACROSS * most && self.towards().dot(facing) > IN_FRONT;
        is_in_front.then(|| place + facing * (ahead - ahead.min(short_by(most)).max(short_by(least))))
    }

    fn foes_own_weapon(&self) -> &WeaponEstimate {
        &self.estimates.weapons[self.estimates.kits[self.foe.gear.kit].weapon]
    }
}
