//! Each fighter chooses what to do with this stride. The only writer of [`Intent`], and of the slack in [`Focus`].

use super::*;

/// Those who avoid the fight back away from an enemy this near.
const WARY: f32 = 2.0;
/// With this much slack, a fighter no longer thinks of their slot.
const ROAMING_SLACK: f32 = 1.0;
/// How far inside a pike's point a short weapon goes.
const INSIDE_THE_POINT: f32 = 0.15;

/// What a fighter means to do, most pressing first. Their foe is the target in their [`Focus`].
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub enum Intent {
    /// They are down.
    Lie,
    /// Run the enemy's flag home, whatever else is going on.
    CarryFlag { home: Vec2 },
    /// Stand still, facing the patient.
    Heal { patient: Vec2 },
    /// Jog to where they will kneel.
    GoToPatient { bedside: Vec2 },
    /// Stand still and say a fireball.
    Cast { mark: Vec2 },
    /// Get away from a foe whom they are not there to fight.
    Evade,
    /// With no line to hold, step back to keep a pike's point between them.
    GiveGround { roams: bool },
    /// Go to the spot to strike from. One who `roams` has left the line for it, and a shooter may aim as they go.
    Close { spot: Vec2, roams: bool, mark: Option<Vec2> },
    /// Keep their slot against a foe who is beyond their leash.
    Await,
    /// Keep their slot, turned to what they are shooting at.
    Shoot { mark: Vec2 },
    /// Go where their squad wants them.
    KeepSlot,
}

pub fn decide(
    Field { setting, clock, snapshot }: Field,
    objective: Res<Objective>,
    mut fighters: Query<(&FighterId, &mut Intent, &mut Focus, &Slot, Option<&Quiver>, Option<&Healer>)>,
) {
    let (estimates, snapshot, objective, now) = (&setting.estimates, &*snapshot, &*objective, *clock);
    let slack_a_stride = estimates[Knob::SlackRate] * STRIDE_SECONDS;
    for (&id, mut intent, mut focus, slot, quiver, healer) in &mut fighters {
        let me = &snapshot[id];
        // The mark and the spot are those of the last stride: eyes and hands are that much ahead of feet.
        let mark = || quiver.and_then(|quiver| quiver.mark);
        let in_slot = || mark().map_or(Intent::KeepSlot, |mark| Intent::Shoot { mark });
        *intent = if !me.is_up() {
            Intent::Lie
        } else if let Some(home) = objective.home_for(id, me.side) {
            Intent::CarryFlag { home }
        } else if let Some(healer @ &Healer { spot: Some(spot), .. }) = healer {
            if healer.is_working() { Intent::Heal { patient: spot } } else { Intent::GoToPatient { bedside: spot } }
        } else if let Some(mark) = quiver.and_then(Quiver::casting_at) {
            Intent::Cast { mark }
        } else if let Some(target) = focus.target {
            let duel = Duel::between(me, &snapshot[target], estimates);
            if matches!(slot.stance, Stance::Passing | Stance::Backing) {
                in_slot()
            } else if !me.tier.is_melee() && slot.stance != Stance::Loose {
                if me.tier == Tier::Sheltered && duel.distance < WARY { Intent::Evade } else { in_slot() }
            } else {
                let slack = focus.slack;
                if !duel.is_in_reach() {
                    focus.slack = (slack + slack_a_stride).min(slot.most_slack);
                }
                fight(&duel, slot, slot.place(now), slack, mark())
            }
        } else {
            focus.slack = (focus.slack - slack_a_stride).max(0.0);
            in_slot()
        };
    }
}

/// For someone who is free to fight: whether to go for their foe.
#[inline]
fn fight(duel: &Duel, slot: &Slot, place: Vec2, slack: f32, mark: Option<Vec2>) -> Intent {
    let Duel { me, foe, mine, estimates, .. } = *duel;
    let roams = slot.stance == Stance::Loose || slack > ROAMING_SLACK;
    if mine.too_close > 0.0 && duel.distance < mine.too_close + estimates[Knob::PikeRetreat] && slot.may_give_ground {
        return Intent::GiveGround { roams };
    }
    // In a line, the spot to strike from is the one nearest their own place.
    let spot = foe.at + (if roams { me.at } else { place } - foe.at).clamp_length_max(duel.measure());
    let leash = slot.leash + slack;
    if slot.stance == Stance::Loose || spot.distance_squared(place) <= leash * leash || (roams && duel.is_in_reach()) {
        Intent::Close { spot, roams, mark }
    } else {
        Intent::Await
    }
}

/// A fighter and their foe, and the weapons in their hands.
pub struct Duel<'a> {
    me: &'a FighterView,
    pub foe: &'a FighterView,
    pub mine: &'a WeaponEstimate,
    pub theirs: &'a WeaponEstimate,
    pub distance: f32,
    estimates: &'a Estimates,
}

impl<'a> Duel<'a> {
    pub fn between(me: &'a FighterView, foe: &'a FighterView, estimates: &'a Estimates) -> Self {
        let (mine, theirs) = (&estimates.weapons[me.weapon], &estimates.weapons[foe.weapon]);
        Self { me, foe, mine, theirs, distance: me.at.distance(foe.at).max(0.01), estimates }
    }

    pub fn is_in_reach(&self) -> bool {
        self.distance <= self.mine.reach
    }

    /// The distance that they would fight at.
    pub fn measure(&self) -> f32 {
        let (inside, within) = (self.theirs.too_close - INSIDE_THE_POINT, self.estimates[Knob::Measure]);
        if self.theirs.too_close > 0.0 && !self.mine.strikes_past { inside } else { self.mine.reach - within }
    }
}
