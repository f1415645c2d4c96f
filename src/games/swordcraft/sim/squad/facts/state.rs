//! What a squad remembers from one update to the next.

use crate::games::swordcraft::sim::world::prelude::*;

#[derive(Component, Debug, Clone, Default)]
pub struct SquadState {
    /// The order being carried out.
    pub order: Order,
    /// The tick on which `order` began.
    pub since: u32,
    /// Where its anchor was then.
    pub began_at: Vec2,
    /// The order that the squad's thinker prefers.
    pub chosen: Order,
    /// The order that a command or the opening plan imposes.
    pub told: Option<Order>,
    pub heard: Option<ActiveCommand>,
    pub job: Job,
    /// The tick on which it was given `job`.
    pub job_since: u32,
    /// The index of the mid-battle command that gave it `job`. Its commander cannot take it off that job.
    pub assigned: Option<usize>,
    /// What it is to do once it has gathered.
    pub after_gathering: AfterGathering,
    /// The tick on which it last finished gathering.
    pub left_the_spawn_at: u32,
    /// How many it had at the start of this fight.
    pub strength: u16,
    /// The step of its opening plan that it has reached.
    pub step: Option<Step>,
    pub steps_done: usize,
    pub step_since: u32,
    pub wing: Wing,
    /// The squad has got round the enemy's end, or given up trying.
    pub is_round: bool,
    /// The tick on which its commander sent it for the enemy's healers.
    pub raid_since: Option<u32>,
    /// The squad is a reserve that has been sent in, or has left the ground that it held.
    pub is_released: bool,
    /// Seconds under fire that the squad could not answer. Decays over time.
    pub harassed: f32,
    /// Seconds spent falling back. This and the next two totals keep a squad from doing the same for ever.
    pub fallen_back: f32,
    pub regrouped: f32,
    pub routed: f32,
    /// Seconds for which the quarry has been behind this line, before the lines have met.
    pub outflanked_for: f32,
    /// The squad is at the side or the back of its quarry.
    pub has_their_flank: bool,
    /// Seconds for which terrain has blocked the way to the quarry without the squad getting nearer.
    pub circling: f32,
    /// The gap (m) to the quarry when the squad last made progress.
    pub(super) nearest_yet: f32,
    /// Seconds for which the squad has seen flankers at each end.
    pub alarmed: EnumMap<Wing, f32>,
    /// The squad is over the crossing that it was sent to, or has none.
    pub has_crossed: bool,
    /// The line that the squad's last one or two fighters have just reached.
    pub falls_in: Option<SquadId>,
}

/// What binds those who have respawned.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum AfterGathering {
    /// Nothing: their commander sends them where they are needed.
    #[default]
    Free,
    /// The mid-battle command with that index.
    Obey(usize),
    /// They go back to their own squad, which is fixed or under orders.
    Rejoin(SquadId),
}

/// A mid-battle command that is still in force.
#[derive(Debug, Clone, Copy)]
pub struct ActiveCommand {
    /// The command's index in the scenario.
    pub command: usize,
    /// The tick on which the command was heard.
    pub since: u32,
    /// The seconds since then that the squad has been fighting.
    pub in_contact: f32,
    pub is_to_a_gap: bool,
}

impl SquadState {
    pub fn new(spec: &SquadSpec, deployment: &Deployment) -> Self {
        Self {
            job: if deployment.scenario.mode == Mode::HoldThePoint { Job::Unassigned } else { Job::Fight },
            strength: spec.fighters().len() as u16,
            step: spec.plan.first().copied(),
            began_at: spec.anchor,
            wing: spec.wing,
            nearest_yet: f32::INFINITY,
            ..Self::default()
        }
    }

    pub fn take_job(&mut self, job: Job, now: u32) {
        (self.job, self.job_since) = (job, now);
    }

    /// Whether its commander may send it elsewhere.
    pub fn is_free(&self) -> bool {
        !self.is_under_orders() && self.assigned.is_none() && self.after_gathering == AfterGathering::Free
    }

    /// Forgets the last fight, so that the next is fought afresh.
    pub fn rest(&mut self, standing: u16) {
        (self.strength, self.fallen_back, self.routed, self.is_released) = (standing, 0.0, 0.0, false);
        self.is_round &= self.is_under_orders();
        self.raid_since = None;
    }

    pub fn is_under_orders(&self) -> bool {
        self.step.is_some() || self.heard.is_some()
    }

    /// Whether the squad is carrying out an imposed order. False for a routed squad, whatever it has been told.
    pub fn is_obeying(&self) -> bool {
        self.told == Some(self.order)
    }

    /// Takes up a command, which replaces the last one and whatever is left of the opening plan.
    pub fn hear(&mut self, command: usize, deployment: &Deployment, now: u32) {
        let (directive, is_to_a_gap) =
            (&deployment.scenario.commands[command].directive, deployment.commands[command].is_to_a_gap);
        let job = deployment.commands[command].job;
        if let Some(job) = job.or(self.assigned.map(|_| Job::Unassigned)) {
            self.take_job(job, now);
        }
        (self.step, self.assigned) = (None, job.map(|_| command));
        self.heard = (*directive != Directive::AsYouWill && job.is_none()).then_some(ActiveCommand {
            command,
            since: now,
            in_contact: 0.0,
            is_to_a_gap,
        });
        if let &Directive::Do(order, wing) = directive {
            self.wing = wing.unwrap_or(self.wing);
            self.is_round &= order != Order::Flank;
        }
    }

    pub fn take_next_step(&mut self, plan: &[Step], now: u32) {
        self.steps_done += 1;
        (self.step, self.step_since) = (plan.get(self.steps_done).copied(), now);
        self.wing = self.step.and_then(|step| step.wing).unwrap_or(self.wing);
        self.is_round &= self.step.is_none_or(|step| step.order != Order::Flank);
    }
}
