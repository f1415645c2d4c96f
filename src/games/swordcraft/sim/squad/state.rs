//! What a squad remembers from one thought to the next.

use bevy::ecs::component::Component;
use enum_map::EnumMap;

use super::{Motive, THINK_SECONDS, situation::Situation};
use crate::games::swordcraft::{
    deployment::SquadSpec,
    model::{Order, Role, Wing, seconds},
    scenario::Step,
};

/// Seconds after the lines have met by which flankers come in, wherever they have got to.
const LONGEST_WAY_ROUND: f32 = 20.0;

#[derive(Component, Debug)]
pub struct SquadState {
    /// The order that the thinker is running, and the tick it began.
    pub order: Order,
    pub since: u32,
    /// What each order last scored, and why.
    pub scores: EnumMap<Order, f32>,
    pub motives: EnumMap<Order, Motive>,
    /// The step of its opening plan that it has reached.
    pub step: Option<Step>,
    pub(super) steps_done: usize,
    step_since: u32,
    pub(super) wing: Wing,
    /// It has got round the enemy's end, or given up trying.
    pub(super) is_round: bool,
    /// A reserve that has been sent in, or a squad that has left the ground it held.
    pub(super) is_released: bool,
    /// Seconds, fading, of fire that it could not answer.
    pub(super) harassed: f32,
    /// Seconds spent so, which keep it from doing either for ever.
    pub(super) fallen_back: f32,
    pub(super) regrouped: f32,
}

impl SquadState {
    pub(super) fn new(unit: &SquadSpec) -> Self {
        Self {
            order: Order::Hold,
            since: 0,
            scores: EnumMap::default(),
            motives: EnumMap::default(),
            step: unit.plan.first().copied(),
            steps_done: 0,
            step_since: 0,
            wing: unit.wing,
            is_round: false,
            is_released: false,
            harassed: 0.0,
            fallen_back: 0.0,
            regrouped: 0.0,
        }
    }

    pub(super) fn begin(&mut self, order: Order, now: u32) {
        (self.order, self.since) = (order, now);
    }

    /// The order that the plan asks for, if the squad is doing something else.
    pub fn overruled(&self) -> Option<Order> {
        self.step.map(|step| step.order).filter(|&order| order != self.order)
    }

    pub(super) fn remember(&mut self, unit: &SquadSpec, situation: &Situation, now: u32) {
        let spent =
            |total: f32, is_so: bool, fading: f32| (total + THINK_SECONDS * if is_so { 1.0 } else { -fading }).max(0.0);
        self.harassed = spent(self.harassed, situation.is_under_fire && !situation.can_answer, 0.15).min(10.0);
        self.fallen_back = spent(self.fallen_back, self.order == Order::FallBack, 0.0);
        self.regrouped = spent(self.regrouped, self.order == Order::Regroup, 0.1);

        let is_fighting = situation.fighting * 2 > situation.standing;
        let gives_up =
            situation.joined.is_some_and(|seconds| seconds > if situation.is_balked { 0.0 } else { LONGEST_WAY_ROUND });
        self.is_round |= situation.is_past_their_end
            || (is_fighting && now > 0)
            || (gives_up && matches!(self.order, Order::Flank | Order::Raid));
        self.is_released |= match unit.role {
            Role::Reserve => matches!(self.order, Order::Commit | Order::Engage | Order::Charge | Order::Advance),
            _ => matches!(self.order, Order::Advance | Order::Charge) && self.step.is_none(),
        };

        let Some(step) = self.step else { return };
        let lasted = seconds(now - self.step_since);
        let is_done = match (step.seconds, step.order) {
            (Some(planned), _) => lasted >= planned,
            (None, Order::Flank) => self.is_round,
            (None, Order::FallBack) => lasted >= 10.0,
            (None, Order::Regroup) => lasted >= 5.0,
            (None, Order::Advance) => situation.gap < 8.0,
            (None, Order::Raid) => situation.prey.is_none(),
            (None, _) => situation.fighting > 0 || situation.lull > 2.0 * situation.drill().patience + 30.0,
        };
        if is_done {
            self.steps_done += 1;
            (self.step, self.step_since) = (unit.plan.get(self.steps_done).copied(), now);
            self.wing = self.step.and_then(|step| step.wing).unwrap_or(self.wing);
            self.is_round &= self.step.is_none_or(|step| step.order != Order::Flank);
        }
    }
}
