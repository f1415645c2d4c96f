//! The orders, a file for each family. Each order is a [`Tactic`], and each family's `Reason` explains its scores.
//!
//! Scores run from 0 to 1: 0.5 is routine, 0.6 an enemy close by, 0.7 a task of the squad's own, and 0.8 a fight.
//! Every `gap` is in metres, to the squad named. The distance to the nearest enemy is measured when a reason is shown.

mod attack;
mod bounds;
mod commanded;
mod context;
mod defend;
mod flank;
mod guard;
mod objective;
mod reserve;
mod shoot;
mod support;

use super::facts::{Exposure, ObjectiveTask, Sighting, SquadState};
use crate::games::swordcraft::sim::world::prelude::*;
pub use context::{Manoeuvre, OrderContext};

/// Generates [`OrderReason`] and `Order::tactic` from the list of families below.
macro_rules! families {
    ($($family:ident($why:ty): $($order:ident => $tactic:expr),+;)+) => {
        /// Why an order scored as it did: the consideration that decided it, with its numbers.
        #[derive(Debug, Clone, Copy, Default, PartialEq)]
        pub enum OrderReason {
            #[default]
            NothingBetter,
            Planned { step: u8 },
            Commanded { command: u8 },
            $($family($why),)+
        }

        $(impl From<$why> for OrderReason {
            fn from(why: $why) -> Self {
                Self::$family(why)
            }
        })+

        impl OrderReason {
            /// The reason as text, with the nearest enemy `enemy` metres off. Empty where there is nothing to say.
            pub fn words(self, deployment: &Deployment, squad: SquadId, enemy: f32) -> String {
                let plan = &deployment.squad(squad).plan;
                match self {
                    Self::NothingBetter => String::new(),
                    Self::Planned { step } => {
                        format!("step {} of {} in the plan is \"{}\"", step + 1, plan.len(), plan[usize::from(step)])
                    }
                    Self::Commanded { command } => format!("the order is \"{}\"", deployment.scenario.commands[usize::from(command)].directive),
                    $(Self::$family(why) => why.words(deployment, enemy),)+
                }
            }
        }

        impl Order {
            fn tactic(self) -> &'static Tactic {
                match self {
                    $($(Self::$order => &$tactic,)+)+
                }
            }
        }
    };
}

families! {
    Attack(attack::Reason): Advance => attack::ADVANCE, Engage => attack::ENGAGE, Charge => attack::CHARGE;
    Defend(defend::Reason): Hold => defend::HOLD, FallBack => defend::FALL_BACK,
        Regroup => defend::REGROUP, Rout => defend::ROUT;
    Flank(flank::Reason): Flank => flank::FLANK, Raid => flank::RAID;
    Guard(guard::Reason): GuardFlank => guard::GUARD_FLANK, Screen => guard::SCREEN;
    Objective(ObjectiveTask): Objective => objective::OBJECTIVE;
    Reserve(reserve::Reason): Wait => reserve::WAIT, Commit => reserve::COMMIT;
    Shoot(shoot::Reason): Shoot => shoot::SHOOT;
    Support(support::Reason): Support => support::SUPPORT, Heal => support::HEAL;
}

/// The definition of an order: which squads it suits, how it is scored, and how it is carried out.
pub struct Tactic {
    doing: &'static str,
    /// Whether a squad could ever choose the order by itself.
    suits: fn(&SquadSpec, &Scenario) -> bool,
    score: fn(&OrderContext) -> Score,
    act: fn(&OrderContext) -> Manoeuvre,
    /// Whether the order is complete after so many seconds, when no time was given. With `None`, a plan's step lasts
    /// until contact.
    is_done: Option<fn(&OrderContext, f32) -> bool>,
}

impl Tactic {
    const fn new(
        doing: &'static str,
        suits: fn(&SquadSpec, &Scenario) -> bool,
        score: fn(&OrderContext) -> Score,
        act: fn(&OrderContext) -> Manoeuvre,
    ) -> Self {
        Self { doing, suits, score, act, is_done: None }
    }

    const fn until(self, is_done: fn(&OrderContext, f32) -> bool) -> Self {
        Self { is_done: Some(is_done), ..self }
    }
}

/// An order's utility, and the reason for it.
type Score = (f32, OrderReason);
const NEVER: Score = (0.0, OrderReason::NothingBetter);
/// The seconds of stand-off, beyond twice its patience, after which a squad gives up a step that waits for contact.
const LAST_STRAW: f32 = 30.0;

/// What each order last scored, and why.
#[derive(Component, Debug, Clone, Default)]
pub struct Scores(pub EnumMap<Order, Score>);

impl Scores {
    /// The reason for the squad's current order.
    pub fn motive(&self, state: &SquadState) -> OrderReason {
        match state.heard {
            _ if !state.is_obeying() => self.0[state.order].1,
            Some(heard) => OrderReason::Commanded { command: heard.command as u8 },
            None => OrderReason::Planned { step: state.steps_done as u8 },
        }
    }
}

impl Order {
    /// The order as something a squad is doing.
    pub fn doing(self) -> &'static str {
        self.tactic().doing
    }

    /// Whether the squad could ever choose this order by itself. Its thinker scores only such orders.
    pub fn is_open_to(self, spec: &SquadSpec, scenario: &Scenario) -> bool {
        (self.tactic().suits)(spec, scenario)
    }
}

impl OrderReason {
    /// What a squad is doing when it follows `order` for this reason.
    pub fn doing(self, order: Order) -> &'static str {
        if let Self::Objective(task) = self { task.doing() } else { None }.unwrap_or(order.doing())
    }

    /// Whether this reason means that the squad is already where it should be, however far off its goal is.
    pub fn is_in_place(self) -> bool {
        matches!(self, Self::Attack(attack::Reason::InContact { .. }) | Self::Support(support::Reason::Behind { .. }))
    }
}

impl OrderContext<'_> {
    /// An order's score, times the doctrine's weight, plus a bonus if it is already the squad's choice.
    pub fn weigh(&self, order: Order) -> Score {
        let (Self { me, state, estimates, .. }, (want, motive)) = (*self, (order.tactic().score)(self));
        // Squads that are not melee may shelter behind the others under any doctrine, and those sent to raid do.
        let is_sent = order == Order::Raid && state.raid_since.is_some();
        let weight = if is_sent || (order == Order::Support && !me.tier.is_melee()) {
            1.0
        } else {
            self.doctrine.weights[order]
        };
        let bonus = if state.chosen == order && want * weight > 0.0 { estimates[TuningParam::Steadiness] } else { 0.0 };
        ((want * weight + bonus).clamp(0.0, 1.0), motive)
    }

    /// The manoeuvre that carries out the current order.
    pub fn manoeuvre(self, scores: &Scores) -> Manoeuvre {
        if self.directive.is_none()
            && self.state.outflanked_for > 0.0
            && self.state.outflanked_for < self.estimates[TuningParam::TurningTime]
        {
            return Manoeuvre { face: self.me.march.facing, ..self.stand() };
        }
        // Shooters who are told to shoot still give ground to do it.
        let motive =
            if self.state.order == Order::Shoot { scores.0[Order::Shoot].1 } else { scores.motive(self.state) };
        let as_told = self.as_told().filter(|_| self.state.is_obeying());
        as_told.unwrap_or_else(|| (self.state.order.tactic().act)(&Self { motive, ..self }))
    }

    pub fn has_done_its_step(&self, now: u32) -> bool {
        let Some(step) = self.state.step else { return false };
        let lasted = seconds(now - self.state.step_since);
        match (step.seconds, step.order.tactic().is_done) {
            (Some(planned), _) => lasted >= planned,
            (None, Some(is_done)) => is_done(self, lasted),
            (None, None) => {
                // An attack that begins in contact would otherwise be over before it had begun.
                let is_an_attack = matches!(step.order, Order::Engage | Order::Charge | Order::Commit);
                let has_met_them = self.me.fighting > 0 && (!is_an_attack || lasted >= commanded::DRIVEN_HOME);
                has_met_them || self.situation.lull > 2.0 * self.doctrine.patience + LAST_STRAW
            }
        }
    }
}

fn best<const N: usize>(considerations: [Score; N]) -> Score {
    considerations.into_iter().fold(NEVER, |best, next| if next.0 > best.0 { next } else { best })
}

fn only_if(condition: bool, want: f32, why: impl Into<OrderReason>) -> Score {
    if condition { (want, why.into()) } else { NEVER }
}

fn the_enemy(gap: f32) -> String {
    if gap.is_finite() { format!("the enemy is {}", off(gap)) } else { "no enemy is standing".into() }
}

fn off(metres: f32) -> String {
    match metres {
        ..1.5 => "at hand".into(),
        f32::INFINITY => "out of sight".into(),
        _ => format!("{metres:.0} m off"),
    }
}

/// The start of a sentence about a sighted squad, such as "1 of Gold Banners is".
fn some_of(deployment: &Deployment, Sighting { squad, standing, .. }: Sighting) -> String {
    format!("{standing} of {} {}", deployment.squad(squad).full_name(), if standing == 1 { "is" } else { "are" })
}

/// Appends the odds to `words`, unless one side has nobody near.
fn with_odds(words: String, odds: LocalOdds) -> String {
    if odds.friends == 0 || odds.foes == 0 { words } else { format!("{words}, {odds} here") }
}

/// Appends where the enemy has got round, if anywhere.
fn with_exposure(words: String, exposure: Option<Exposure>) -> String {
    match exposure {
        Some(Exposure::Flank(wing)) => format!("{words}, and the {wing} flank is open"),
        Some(Exposure::Rear) => format!("{words}, and some are behind us"),
        None => words,
    }
}
