//! Chooses each fighter's [`Intent`] for the stride. Also writes the [`AttackCycle`], and the slack in [`Perception`].

use super::{
    AttackContext, AttackCycle, AttackReason, Duel, Healer, Intent, Patients, Quiver, is_blocked_by_friend, nerve,
};
use crate::games::swordcraft::sim::world::prelude::*;

/// Healers and banners back away from an enemy who is within this distance (m) of reaching them.
const EVADE_MARGIN: f32 = 0.8;
/// With more slack than this (m), a fighter ignores their slot.
const ROAMING_SLACK: f32 = 1.0;
/// How far (m) beyond measure an attack may start from: enough to rush an enemy who is hanging back.
const RUSH_RANGE: f32 = 1.8;
/// The fraction of the way to measure that a fighter moves when the foe is adjusting the distance too.
const SHARE_OF_APPROACH: f32 = 0.6;

type DecisionState<'a> = (&'a mut Intent, &'a mut AttackCycle, &'a mut Perception);

pub fn decide(
    BattleView { setting, clock, snapshot }: BattleView,
    (objective, briefings, patients): (Res<Objective>, Res<Briefings>, Res<Patients>),
    mut fighters: Query<(&FighterId, DecisionState, &Health, &FormationSlot, Option<&Quiver>, Option<&Healer>)>,
) {
    let (estimates, snapshot, objective, now) = (&setting.estimates, &*snapshot, &*objective, *clock);
    for (&id, (mut intent, cycle, perception), health, slot, quiver, healer) in &mut fighters {
        let (me, cycle, perception) = (&snapshot[id], cycle.into_inner(), perception.into_inner());
        let is_at_ease = perception.target.is_none()
            && (me.hp == me.max_hp)
                & (perception.slack == 0.0)
                & (cycle.fatigue == 0.0)
                & (slot.stance != Stance::Fleeing)
            && quiver.is_none() & healer.is_none() & !matches!(objective, Objective::Flags(_));
        // Most of a night's fighters are down or walking, and have nothing new to decide.
        if matches!(*intent, Intent::Lie if !me.is_up()) || (is_at_ease && matches!(*intent, Intent::KeepSlot)) {
            continue;
        }
        // A shooter's mark and a healer's spot were set in the last stride, so movement lags them by one stride.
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
        } else if let Some((target, threat)) = perception.target.zip(perception.threat) {
            let [target, threat] = [target, threat].map(|foe| Duel::between(me, &snapshot[foe], estimates));
            let nerve = nerve(threat, perception, briefings.0[me.squad.index()].urge);
            Encounter { id, target, threat, nerve, slot, now, mark }.intent(cycle, perception, health, snapshot)
        } else {
            perception.slack = (perception.slack - estimates[TuningParam::SlackRate] * STRIDE_SECONDS).at_least(0.0);
            in_slot(mark)
        };
        if !intent.strikes() {
            cycle.end_burst(now.0, estimates);
        }
        cycle.is_withdrawn = matches!(*intent, Intent::Kneel | Intent::SeekHealer { .. });
        if perception.is_engaged | (cycle.fatigue > 0.0 && (cycle.is_withdrawn || !perception.has_enemy_near)) {
            cycle.tire(perception.is_engaged, estimates);
        }
        cycle.posture = intent.posture(cycle.is_leading(now.0));
    }
}

fn in_slot(mark: Option<Vec2>) -> Intent {
    mark.map_or(Intent::KeepSlot, |mark| Intent::Shoot { mark })
}

/// The inputs to the decision of a fighter who has an enemy near.
#[derive(Clone, Copy)]
struct Encounter<'a> {
    id: FighterId,
    target: Duel<'a>,
    threat: Duel<'a>,
    nerve: f32,
    slot: &'a FormationSlot,
    now: Clock,
    mark: Option<Vec2>,
}

impl Encounter<'_> {
    fn intent(
        self,
        cycle: &mut AttackCycle,
        perception: &mut Perception,
        health: &Health,
        snapshot: &Snapshot,
    ) -> Intent {
        let Self { id, target: duel @ Duel { me, foe, mine, estimates, .. }, threat, nerve, slot, now, mark } = self;
        let is_free = slot.stance == Stance::Loose || (slot.stance == Stance::Formed && me.tier.is_melee());
        let may_go_in = is_free && duel.distance < duel.measure() + RUSH_RANGE;
        let is_clear = || mine.strikes_past || !is_blocked_by_friend(me, foe, snapshot);
        let spur = cycle.spur(
            AttackContext { duel, nerve, perception, slot, may_go_in, is_attacked: foe.target == Some(id) },
            health,
            now.0,
            is_clear,
        );

        let roams = slot.stance == Stance::Loose || perception.slack > ROAMING_SLACK;
        let is_crowded = mine.too_close > 0.0 && threat.distance < mine.too_close + estimates[TuningParam::PikeRetreat];
        match spur {
            Some(AttackReason::Answer) => Intent::Answer,
            Some(spur) => {
                let least = if is_crowded && slot.may_give_ground { duel.distance + 1.0 } else { 0.0 };
                let spot = self.spot(
                    duel,
                    roams,
                    least.at_least(duel.striking_distance().at_most(duel.distance)),
                    duel.striking_distance(),
                );
                Intent::GoIn { spot, roams, spur }
            }
            None if me.tier == Tier::Sheltered && !is_free && threat.distance < threat.theirs.reach + EVADE_MARGIN => {
                Intent::Evade
            }
            None if !is_free => in_slot(mark),
            None if is_crowded && slot.may_give_ground => Intent::GiveGround { roams },
            None if nerve < estimates[TuningParam::WaryNerve] => {
                let back = threat.safe_distance() + estimates[TuningParam::HangBack];
                Intent::HangBack { spot: self.spot(threat, roams, back, if roams { back } else { f32::INFINITY }) }
            }
            None => self.hold(roams, cycle.is_resting(now.0), &mut perception.slack),
        }
    }

    /// A spot from `least` to `most` metres from the foe, as near as possible to the slot, or to a roaming fighter.
    fn spot(&self, duel: Duel, roams: bool, least: f32, most: f32) -> Vec2 {
        let from = if roams { duel.me.at } else { self.slot.place(self.now) };
        let in_file = || duel.spot_in_file(from, self.slot.facing, least, most);
        (!roams).then(in_file).flatten().unwrap_or_else(|| duel.spot(from, least, most))
    }

    /// Holds measure if the leash allows. Otherwise waits in the slot, while `slack` grows.
    fn hold(self, roams: bool, is_resting: bool, slack: &mut f32) -> Intent {
        let Self { threat, slot, now, mark, .. } = self;
        // A fighter under attack stands their ground, and leaves it to the attacker to withdraw.
        let stands = threat.foe.posture.is_going_in() && !is_resting;
        let least = match () {
            () if slot.stands_fast && !roams => threat.safe_distance().at_most(threat.foe.at.distance(slot.place(now))),
            () if stands => threat.safe_distance().at_most(threat.distance),
            () if threat.is_past_half_way() => threat.own_measure(),
            // A friend in front is worth a rank's depth.
            () if slot.is_behind_others => threat.safe_distance() - RANK_DEPTH,
            () => threat.safe_distance(),
        };
        let spot = self.spot(threat, roams, least, threat.measure());
        let beyond_leash = spot.distance(slot.place(now)) - slot.leash;
        let is_allowed = slot.stance == Stance::Loose || beyond_leash <= *slack || threat.distance < threat.measure();
        let change = threat.estimates[TuningParam::SlackRate] * STRIDE_SECONDS;
        *slack = (beyond_leash + change).clamp(*slack - change, *slack + change).clamp(0.0, slot.most_slack);
        // If both fighters closed the whole difference, they would overshoot and oscillate for ever.
        let is_shared = !is_resting && threat.foe.posture.is_on_guard();
        let spot = if is_shared { threat.me.at.lerp(spot, SHARE_OF_APPROACH) } else { spot };
        if is_allowed { Intent::HoldMeasure { spot, roams, mark } } else { Intent::Await }
    }
}
