//! When a fighter attacks and withdraws. Attacks come in bursts, at a rate that depends on the fighter's nerve.

use super::Duel;
use crate::games::swordcraft::sim::world::prelude::*;

/// At this many hit points or fewer, one more hit may be the last.
pub const BADLY_HURT: u8 = 2;
/// The limit, either way, on the nerve that comes from odds and wounds.
const MAX_NERVE: f32 = 3.5;
/// How long a counter-attack lasts.
const ANSWER_SECONDS: f32 = 1.0;
/// The range of the random multiplier on a burst's duration.
const BURST_JITTER: (f32, f32) = (0.7, 1.3);
/// The speed (m/s) assumed for an approach from beyond measure, whose time is added to the burst.
const RUSH_SPEED: f32 = 2.0;
/// The furthest (m) that a fighter steps to counter-attack.
pub const HALF_STEP: f32 = 0.6;

/// Why a fighter is attacking.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AttackReason {
    /// The fighter's own initiative.
    Nerve,
    /// Closing on a foe with a longer weapon.
    Outreached,
    /// Joining a neighbour's attack.
    Together,
    /// The foe is turned away or exposed.
    Opening,
    Charge,
    /// A counter-attack, without stepping in, on a foe who has come close.
    Answer,
}

/// One spell of attacking, from tick `since` to tick `until`.
#[derive(Debug, Clone, Copy)]
struct Burst {
    spur: AttackReason,
    since: u32,
    until: u32,
}

/// Where a fighter is in the cycle of waiting, attacking and resting.
#[derive(Component, Debug, Clone)]
pub struct AttackCycle {
    pub posture: CombatPosture,
    /// Tiredness from fighting, from 0 (fresh) to 1 (worn out).
    pub fatigue: f32,
    /// The fighter has left the line for a healer.
    pub is_withdrawn: bool,
    burst: Option<Burst>,
    rests_until: u32,
    pub(super) dice: Dice,
}

/// The inputs to a fighter's decision whether to attack.
#[derive(Clone, Copy)]
pub struct AttackContext<'a> {
    pub duel: Duel<'a>,
    pub nerve: f32,
    pub perception: &'a Perception,
    pub slot: &'a FormationSlot,
    /// If false, the fighter may only counter-attack.
    pub may_go_in: bool,
    /// The fighter is the foe's target.
    pub is_attacked: bool,
}

/// How bold a fighter is. At 0 they wait the usual time before attacking, and each point divides that time by e.
pub fn nerve(Duel { me, foe, estimates, .. }: Duel, perception: &Perception, urge: f32) -> f32 {
    // No distance is safe from a bow, so there is nothing to be had by hanging back.
    if foe.tier == Tier::Shooter {
        return urge;
    }
    let wounds = if me.hp <= BADLY_HURT { estimates[TuningParam::WoundNerve] } else { 0.0 };
    (perception.boldness - wounds).clamp(-MAX_NERVE, MAX_NERVE) + urge
}

impl AttackCycle {
    pub fn new(dice: Dice) -> Self {
        Self { posture: CombatPosture::default(), fatigue: 0.0, is_withdrawn: false, burst: None, rests_until: 0, dice }
    }

    /// Adds a stride's tiredness, or takes off a stride's rest.
    pub fn tire(&mut self, is_fighting: bool, estimates: &Estimates) {
        let seconds =
            if is_fighting { estimates[TuningParam::TiringTime] } else { -estimates[TuningParam::RecoveryTime] };
        self.fatigue = (self.fatigue + STRIDE_SECONDS / seconds).clamp(0.0, 1.0);
    }

    pub fn is_resting(&self, now: u32) -> bool {
        now < self.rests_until
    }

    pub fn is_leading(&self, now: u32) -> bool {
        self.burst.is_some_and(|burst| burst.spur != AttackReason::Together && burst.since == now)
    }

    pub fn end_burst(&mut self, now: u32, estimates: &Estimates) {
        if self.burst.take().is_some_and(|burst| burst.spur != AttackReason::Answer) {
            self.rests_until = now + ticks(estimates[Assumption::RestTime]);
        }
    }

    /// Continues, ends or starts a burst, and returns the reason if the fighter is attacking. `is_clear` says whether
    /// the way to the foe is free of friends, and is called last because it searches the grid.
    pub fn spur(
        &mut self,
        context: AttackContext,
        health: &Health,
        now: u32,
        is_clear: impl Fn() -> bool,
    ) -> Option<AttackReason> {
        let AttackContext { duel, may_go_in, .. } = context;
        if let Some(Burst { spur, since, until }) = self.burst {
            let has_time = now < until || (spur != AttackReason::Answer && duel.is_inside_the_point());
            if has_time && !health.was_hit_since(since) && (may_go_in || spur == AttackReason::Answer) {
                return Some(spur);
            }
            self.end_burst(now, duel.estimates);
            return None;
        }
        if self.is_resting(now) || !(may_go_in || duel.is_in_reach()) {
            return None;
        }
        let spur = self.roll_reason(context).filter(|_| is_clear())?;
        let approach = (duel.distance - duel.mine.reach - duel.estimates[Assumption::Measure]).max(0.0) / RUSH_SPEED;
        let burst =
            approach + duel.estimates[Assumption::BurstTime] * self.dice.between(BURST_JITTER.0, BURST_JITTER.1);
        let until = now + ticks(if spur == AttackReason::Answer { ANSWER_SECONDS } else { burst });
        self.burst = Some(Burst { spur, since: now, until });
        Some(spur)
    }

    /// Rolls for a reason to attack. Each reason has a rate per second, and one roll picks one of them or none.
    fn roll_reason(
        &mut self,
        AttackContext { duel, nerve, perception, slot, may_go_in, is_attacked }: AttackContext,
    ) -> Option<AttackReason> {
        let estimates = duel.estimates;
        if may_go_in && slot.gait == Gait::Sprint && slot.stance == Stance::Loose {
            return Some(AttackReason::Charge);
        }
        let only_if = |is_so: bool, rate: f32| if is_so { rate } else { 0.0 };
        let is_bold = may_go_in && nerve >= estimates[TuningParam::WaryNerve];
        let sees_an_opening = is_bold && duel.is_an_opening();
        let is_in_ranks = slot.is_in_ranks && slot.stance == Stance::Formed;
        let joining = if is_in_ranks { estimates[Assumption::JoinRate] } else { estimates[TuningParam::LooseJoinRate] };
        let (own, nerve) = match perception.is_outreached {
            true => (AttackReason::Outreached, nerve + estimates[TuningParam::OutreachedNerve]),
            false if slot.is_behind_others && duel.mine.strikes_past => {
                (AttackReason::Nerve, nerve + estimates[TuningParam::CoveredNerve])
            }
            false => (AttackReason::Nerve, nerve),
        };
        // A fighter who may not step in has no other way to be rid of a close foe, so counters at the opening rate.
        let answering =
            if may_go_in { estimates[TuningParam::AnswerRate] } else { estimates[TuningParam::OpeningRate] };
        // In ranks, fighters also counter attacks on their neighbours.
        let is_provoked = match may_go_in {
            true if !duel.foe.posture.is_going_in() => false,
            true if is_attacked => duel.distance < duel.mine.reach + HALF_STEP,
            true => is_in_ranks && duel.is_in_reach(),
            false => true,
        };
        // A fighter facing an attack deals with it before starting their own.
        let (is_bold, may_go_in) = (is_bold && !is_provoked, may_go_in && !is_provoked);
        let rates = [
            (AttackReason::Answer, only_if(is_provoked, answering)),
            (AttackReason::Opening, only_if(sees_an_opening, estimates[TuningParam::OpeningRate])),
            (AttackReason::Together, only_if(is_bold && duel.me.is_prompted, joining)),
        ];
        let mut throw = self.dice.between(0.0, 1.0) / STRIDE_SECONDS;
        let picked = rates.into_iter().find(|&(_, rate)| {
            throw -= rate;
            throw < 0.0
        });
        // The middle test avoids most calls of `exp`: for x < 1, e^x is never over 1 / (1 - x).
        let odds = throw * estimates[Assumption::WaitTime];
        let dares = || may_go_in && odds * (1.0 - nerve) < 1.0 && odds < libm::expf(nerve);
        picked.map(|(spur, _)| spur).or_else(|| dares().then_some(own))
    }
}
