//! What a squad remembers from one thought to the next.

use super::*;

/// The most seconds of unanswered fire that a squad remembers, and how much of that it forgets each second.
const MOST_HARASSED: f32 = 10.0;
const FIRE_FADES: f32 = 0.15;
const REGROUPING_FADES: f32 = 0.1;

#[derive(Component, Debug, Default)]
pub struct SquadState {
    /// The order that the thinker is running, and the tick it began.
    pub order: Order,
    pub since: u32,
    /// The step of its opening plan that it has reached.
    pub step: Option<Step>,
    pub steps_done: usize,
    pub step_since: u32,
    pub wing: Wing,
    /// It has got round the enemy's end, or given up trying.
    pub is_round: bool,
    /// A reserve that has been sent in, or a squad that has left the ground it held.
    pub is_released: bool,
    /// Seconds, fading, of fire that it could not answer.
    pub harassed: f32,
    /// Seconds spent so, which keep it from doing either for ever.
    pub fallen_back: f32,
    pub regrouped: f32,
}

impl SquadState {
    pub fn new(spec: &SquadSpec) -> Self {
        Self { step: spec.plan.first().copied(), wing: spec.wing, ..Self::default() }
    }

    /// The order that the plan asks for, if the squad is doing something else.
    pub fn overruled(&self) -> Option<Order> {
        self.step.map(|step| step.order).filter(|&order| order != self.order)
    }

    pub fn remember(&mut self, me: &Outline, situation: &Situation, estimates: &Estimates, now: u32) {
        let spent =
            |total: f32, is_so: bool, fading: f32| (total + THINK_SECONDS * if is_so { 1.0 } else { -fading }).max(0.0);
        self.harassed =
            spent(self.harassed, situation.is_under_fire && !situation.can_answer, FIRE_FADES).min(MOST_HARASSED);
        self.fallen_back = spent(self.fallen_back, self.order == Order::FallBack, 0.0);
        self.regrouped = spent(self.regrouped, self.order == Order::Regroup, REGROUPING_FADES);

        let longest = if situation.is_balked { 0.0 } else { estimates[Knob::LongestWayRound] };
        let gives_up = situation.joined.is_some_and(|seconds| seconds > longest);
        self.is_round |= situation.is_past_their_end
            || (me.is_tied_down() && now > 0)
            || (gives_up && matches!(self.order, Order::Flank | Order::Raid));
        self.is_released |= match me.role {
            Role::Reserve => matches!(self.order, Order::Commit | Order::Engage | Order::Charge | Order::Advance),
            _ => matches!(self.order, Order::Advance | Order::Charge) && self.step.is_none(),
        };
    }

    pub fn take_next_step(&mut self, plan: &[Step], now: u32) {
        self.steps_done += 1;
        (self.step, self.step_since) = (plan.get(self.steps_done).copied(), now);
        self.wing = self.step.and_then(|step| step.wing).unwrap_or(self.wing);
        self.is_round &= self.step.is_none_or(|step| step.order != Order::Flank);
    }
}
