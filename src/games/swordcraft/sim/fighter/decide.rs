//! Each fighter chooses what to do with this stride. The only writer of [`Intent`], the [`Bout`] and the slack in [`Focus`].

use super::*;

/// Those who avoid the fight back away from an enemy who is this near to reaching them.
const TOO_NEAR: f32 = 0.8;
/// With this much slack, a fighter no longer thinks of their slot.
const ROAMING_SLACK: f32 = 1.0;
/// How far beyond measure they may start in from: enough to rush someone who is hanging back.
const RUSH: f32 = 1.8;
/// How much of the way to their measure someone goes, when their foe is finding it too.
const OWN_SHARE: f32 = 0.6;

/// What a fighter means to do, most pressing first. Their foes are the target and the threat in their [`Focus`].
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub enum Intent {
    /// They are down.
    Lie,
    /// Run the enemy's flag home, whatever else is going on.
    CarryFlag { home: Vec2 },
    /// Run with their broken squad.
    Flee,
    /// Turn to find who hit them from behind.
    Reel,
    /// Kneel, facing the patient.
    Heal { patient: Vec2 },
    /// Jog to where they will kneel.
    GoToPatient { bedside: Vec2 },
    /// Kneel for a healer.
    Kneel,
    /// Step back out of the line, to the healer who has called them.
    SeekHealer { healer: Vec2 },
    /// Stand still and say a fireball.
    Cast { mark: Vec2 },
    /// Go to the spot to strike from, and strike. One who `roams` has left the line for it.
    GoIn { spot: Vec2, roams: bool, spur: Spur },
    /// Strike back from behind their guard, where they stand or half a step on.
    Answer,
    /// Get away from a foe, with their hands too full of bandages or a banner to keep a guard.
    Evade,
    /// With no line to hold, step back to keep a pike's point between them.
    GiveGround { roams: bool },
    /// Keep well back, for want of nerve.
    HangBack { spot: Vec2 },
    /// Stand just out of reach. A shooter may aim as they do.
    HoldMeasure { spot: Vec2, roams: bool, mark: Option<Vec2> },
    /// Keep their slot against a foe who is beyond their leash.
    Await,
    /// Keep their slot, turned to what they are shooting at.
    Shoot { mark: Vec2 },
    /// Go where their squad wants them.
    KeepSlot,
}

impl Intent {
    pub fn strikes(self) -> bool {
        matches!(self, Self::GoIn { .. } | Self::Answer)
    }

    fn poise(self, is_leading: bool) -> Poise {
        match self {
            Self::GoIn { .. } if is_leading => Poise::Leading,
            Self::GoIn { .. } => Poise::GoingIn,
            Self::HangBack { .. } | Self::SeekHealer { .. } => Poise::Wary,
            Self::CarryFlag { .. } | Self::Flee => Poise::Running,
            Self::Lie
            | Self::Reel
            | Self::Evade
            | Self::Heal { .. }
            | Self::Kneel
            | Self::Cast { .. }
            | Self::Shoot { .. } => Poise::Exposed,
            _ => Poise::OnGuard,
        }
    }
}

type Mind<'a> = (&'a mut Intent, &'a mut Bout, &'a mut Focus);

pub fn decide(
    Field { setting, clock, snapshot }: Field,
    (objective, briefings, patients): (Res<Objective>, Res<Briefings>, Res<Patients>),
    mut fighters: Query<(&FighterId, Mind, &Health, &Slot, Option<&Quiver>, Option<&Healer>)>,
) {
    let (estimates, snapshot, objective, now) = (&setting.estimates, &*snapshot, &*objective, *clock);
    fighters.iter_mut().for_each(|(&id, (mut intent, bout, focus), health, slot, quiver, healer)| {
        let (me, bout, focus) = (&snapshot[id], bout.into_inner(), focus.into_inner());
        // The mark and the spot are those of the last stride: eyes and hands are that much ahead of feet.
        let mark = quiver.and_then(|quiver| quiver.mark);
        *intent = if !me.is_up() {
            Intent::Lie
        } else if let Some(home) = objective.home_for(id, me.side) {
            Intent::CarryFlag { home }
        } else if slot.stance == Stance::Fleeing {
            Intent::Flee
        } else if now.0 < health.reels_until {
            Intent::Reel
        } else if let Some(healer @ &Healer { spot: Some(spot), .. }) = healer {
            if healer.is_working() { Intent::Heal { patient: spot } } else { Intent::GoToPatient { bedside: spot } }
        } else if let Some(call) = patients.call_to(id, me).filter(|_| !intent.strikes()) {
            if call.has_begun { Intent::Kneel } else { Intent::SeekHealer { healer: snapshot[call.healer].at } }
        } else if let Some(mark) = quiver.and_then(Quiver::casting_at) {
            Intent::Cast { mark }
        } else if let Some((target, threat)) = focus.target.zip(focus.threat) {
            let [target, threat] = [target, threat].map(|foe| Duel::between(me, &snapshot[foe], estimates));
            let nerve = nerve(threat, focus, briefings.0[me.squad.index()].urge);
            Facing { id, target, threat, nerve, slot, now, mark }.intent(bout, focus, health, snapshot)
        } else {
            focus.slack = (focus.slack - estimates[Knob::SlackRate] * STRIDE_SECONDS).max(0.0);
            in_slot(mark)
        };
        if !intent.strikes() {
            bout.come_out(now.0, estimates);
        }
        bout.poise = intent.poise(bout.is_leading(now.0));
    });
}

fn in_slot(mark: Option<Vec2>) -> Intent {
    mark.map_or(Intent::KeepSlot, |mark| Intent::Shoot { mark })
}

/// Someone with an enemy near.
#[derive(Clone, Copy)]
struct Facing<'a> {
    id: FighterId,
    target: Duel<'a>,
    threat: Duel<'a>,
    nerve: f32,
    slot: &'a Slot,
    now: Clock,
    mark: Option<Vec2>,
}

impl Facing<'_> {
    fn intent(self, bout: &mut Bout, focus: &mut Focus, health: &Health, snapshot: &Snapshot) -> Intent {
        let Self { id, target: duel @ Duel { me, foe, mine, estimates, .. }, threat, nerve, slot, now, mark } = self;
        let is_free = slot.stance == Stance::Loose || (slot.stance == Stance::Formed && me.tier.is_melee());
        let may_go_in = is_free && duel.distance < duel.measure() + RUSH;
        let is_clear = || mine.strikes_past || !is_masked(me, foe, snapshot);
        let spur = bout.spur(
            Chance { duel, nerve, focus, slot, may_go_in, is_attacked: foe.target == Some(id) },
            health,
            now.0,
            is_clear,
        );

        let roams = slot.stance == Stance::Loose || focus.slack > ROAMING_SLACK;
        let is_crowded = mine.too_close > 0.0 && threat.distance < mine.too_close + estimates[Knob::PikeRetreat];
        match spur {
            Some(Spur::Answer) => Intent::Answer,
            Some(spur) => {
                let least = if is_crowded && slot.may_give_ground { duel.distance + 1.0 } else { 0.0 };
                let spot = self.spot(
                    duel,
                    roams,
                    least.max(duel.striking_distance().min(duel.distance)),
                    duel.striking_distance(),
                );
                Intent::GoIn { spot, roams, spur }
            }
            None if me.tier == Tier::Sheltered && !is_free && threat.distance < threat.theirs.reach + TOO_NEAR => {
                Intent::Evade
            }
            None if !is_free => in_slot(mark),
            None if is_crowded && slot.may_give_ground => Intent::GiveGround { roams },
            None if nerve < estimates[Knob::WaryNerve] => {
                let back = threat.safe_distance() + estimates[Knob::HangBack];
                Intent::HangBack { spot: self.spot(threat, roams, back, if roams { back } else { f32::INFINITY }) }
            }
            None => self.hold(roams, bout.is_resting(now.0), &mut focus.slack),
        }
    }

    /// From `least` to `most` metres from a foe: in a line, as near to their own place as can be.
    fn spot(&self, duel: Duel, roams: bool, least: f32, most: f32) -> Vec2 {
        let from = if roams { duel.me.at } else { self.slot.place(self.now) };
        let in_file = || duel.spot_in_file(from, self.slot.facing, least, most);
        (!roams).then(in_file).flatten().unwrap_or_else(|| duel.spot(from, least, most))
    }

    /// They come up to measure if their leash lets them, and the leash lengthens while it does not.
    fn hold(self, roams: bool, is_resting: bool, slack: &mut f32) -> Intent {
        let Self { threat, slot, now, mark, .. } = self;
        // Whoever is attacked stands their ground. It is the attacker who comes out again.
        let stands = threat.foe.poise.is_going_in() && !is_resting;
        let least = match () {
            () if slot.stands_fast && !roams => threat.safe_distance().min(threat.foe.at.distance(slot.place(now))),
            () if stands => threat.safe_distance().min(threat.distance),
            () if threat.is_past_half_way() => threat.own_measure(),
            // A friend in front is worth a rank's depth.
            () if slot.is_behind_others => threat.safe_distance() - RANK_DEPTH,
            () => threat.safe_distance(),
        };
        let spot = self.spot(threat, roams, least, threat.measure());
        let beyond_leash = spot.distance(slot.place(now)) - slot.leash;
        let is_allowed = slot.stance == Stance::Loose || beyond_leash <= *slack || threat.distance < threat.measure();
        let change = threat.estimates[Knob::SlackRate] * STRIDE_SECONDS;
        *slack = (beyond_leash + change).clamp(*slack - change, *slack + change).clamp(0.0, slot.most_slack);
        // Two who each made up the whole difference would overshoot, and bob in and out for ever.
        let is_shared = !is_resting && threat.foe.poise.is_on_guard();
        let spot = if is_shared { threat.me.at.lerp(spot, OWN_SHARE) } else { spot };
        if is_allowed { Intent::HoldMeasure { spot, roams, mark } } else { Intent::Await }
    }
}
