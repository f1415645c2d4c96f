//! What a squad remembers from one thought to the next.

use super::*;

/// The most seconds of unanswered fire that a squad remembers, and how much of that it forgets each second.
const MOST_HARASSED: f32 = 10.0;
const FIRE_FADES: f32 = 0.15;
const REGROUPING_FADES: f32 = 0.1;
const BREAKING_OFF: f32 = 10.0;
/// How near a line stragglers come before they are part of it.
const FALL_IN: f32 = 3.0;

#[derive(Component, Debug, Default)]
pub struct SquadState {
    /// What it is doing, and the tick that began.
    pub order: Order,
    pub since: u32,
    /// What its thinker would have it do, and what its commander would.
    pub chosen: Order,
    pub told: Option<Order>,
    pub heard: Option<Heard>,
    /// Where there are several: the point that it is for, and whether it was sent there to help.
    pub point: usize,
    pub is_helping: bool,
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
    pub routed: f32,
    /// Seconds for which its enemy has been behind a line that has not yet met anyone.
    pub stalked: f32,
    /// It is at the side or the back of its enemy.
    pub has_their_flank: bool,
    /// Seconds for which terrain has stood between it and an enemy whom it is getting no nearer, and the nearest that it got.
    pub circling: f32,
    nearest_yet: f32,
    /// Seconds for which it has seen flankers at each end.
    pub alarmed: EnumMap<Wing, f32>,
    /// It is over the crossing that it was sent to.
    pub has_crossed: bool,
    /// The line that its last one or two have just reached, and the one that they are now part of.
    pub falls_in: Option<SquadId>,
    pub joined: Option<SquadId>,
    /// The command for which its people are stepping out of that line. They take it up at the next thought.
    pub recalled_by: Option<usize>,
}

/// An order in mid-battle that still stands.
#[derive(Debug, Clone, Copy)]
pub struct Heard {
    /// Its place among the scenario's, and the tick on which it arrived.
    pub command: usize,
    pub since: u32,
    /// The seconds since then that the squad has been fighting.
    pub in_contact: f32,
    pub is_to_a_gap: bool,
}

impl SquadState {
    pub fn new(spec: &SquadSpec, point: usize) -> Self {
        Self { point, step: spec.plan.first().copied(), wing: spec.wing, nearest_yet: f32::INFINITY, ..Self::default() }
    }

    pub fn is_under_orders(&self) -> bool {
        self.step.is_some() || self.heard.is_some()
    }

    /// False for a broken squad, whatever it has been told.
    pub fn is_obeying(&self) -> bool {
        self.told == Some(self.order)
    }

    /// It takes the place of the last order, and of whatever is left of the plan.
    pub fn hear(&mut self, command: usize, deployment: &Deployment, now: u32) {
        let (directive, is_to_a_gap) =
            (&deployment.scenario.commands[command].directive, deployment.commands[command].is_to_a_gap);
        self.step = None;
        self.heard =
            (*directive != Directive::AsYouWill).then_some(Heard { command, since: now, in_contact: 0.0, is_to_a_gap });
        if let &Directive::Do(order, wing) = directive {
            self.wing = wing.unwrap_or(self.wing);
            self.is_round &= order != Order::Flank;
        }
    }

    pub fn remember(&mut self, me: &Outline, spec: &SquadSpec, situation: &Situation, estimates: &Estimates, now: u32) {
        let spent =
            |total: f32, is_so: bool, fading: f32| (total + THINK_SECONDS * if is_so { 1.0 } else { -fading }).max(0.0);
        self.harassed =
            spent(self.harassed, situation.is_under_fire && !situation.can_answer, FIRE_FADES).min(MOST_HARASSED);
        self.fallen_back = spent(self.fallen_back, self.order == Order::FallBack, 0.0);
        self.regrouped = spent(self.regrouped, self.order == Order::Regroup, REGROUPING_FADES);
        // A squad breaks only once, unless it has been brought back up to strength.
        let is_whole = usize::from(me.standing) >= spec.fighters().len() && self.order != Order::Rout;
        self.routed = if is_whole { 0.0 } else { spent(self.routed, self.order == Order::Rout, 0.0) };
        self.alarmed =
            self.alarmed.map(|wing, seconds| situation.round_the_end[wing].map_or(0.0, |_| seconds + THINK_SECONDS));
        let gains = situation.is_in_plain_way || me.fighting > 0 || situation.gap < self.nearest_yet - ARRIVED;
        self.circling = if gains { 0.0 } else { self.circling + THINK_SECONDS };
        self.nearest_yet = if gains { situation.gap } else { self.nearest_yet };
        let is_behind = (situation.nearest - me.centre).normalize_or_zero().dot(me.march.facing) < EDGE_OF_SIGHT;
        let is_stalked = is_behind && me.role == Role::Line && !me.march.is_filing && situation.joined.is_none();
        self.stalked = if is_stalked { self.stalked + THINK_SECONDS } else { 0.0 };
        self.heard.iter_mut().for_each(|heard| heard.in_contact = spent(heard.in_contact, me.fighting > 0, 0.0));
        self.has_their_flank = situation.quarry_is_turned;
        self.has_crossed = spec.crossing.is_none_or(|far_end| (me.centre - far_end).dot(me.side.forward()) > -ARRIVED);
        self.falls_in = situation.line_to_join.filter(|line| line.gap < FALL_IN).map(|line| line.squad);
        self.joined = None;

        let longest = if situation.is_balked { 0.0 } else { estimates[Knob::LongestWayRound] };
        // A squad that is sent round in mid-fight has first to get out of it.
        let sent = self.heard.map(|heard| seconds(now - heard.since));
        let gives_up = situation.joined.is_some_and(|seconds| seconds.min(sent.unwrap_or(seconds)) > longest);
        self.is_round |= situation.is_past_their_end
            || (me.is_tied_down() && now > 0 && sent.is_none_or(|seconds| seconds > BREAKING_OFF))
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
