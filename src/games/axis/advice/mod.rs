//! Advice on a side's force: the cheapest force that reaches a wanted chance, the best purchase for a budget, or where
//! a turn's spare units go.

mod deal;
mod dealing;
mod least;
mod purchase;

use serde::{Deserialize, Serialize};

use super::{
    exact::{TOLERANCE, Unsolved, WorkBudget, score},
    force::{Force, Mark, PieceSet},
    plan::Plan,
    rules::Outcome,
    scenario::{Landing, Scenario},
    smartest::with_orders_found,
    turn::TurnPlan,
    units::{BySide, Side},
};
use crate::{batch::Stop, report::AdviceGoal};
pub use deal::{Deal, DealtBattle, Rating};
pub use least::CheapestForce;
pub use purchase::Purchase;

pub const DEFAULT_CHANCE: f64 = 0.9;

/// The budget steps charged for setting up one wave with one candidate force.
const STEPS_PER_FORCE: usize = 20_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Advice {
    Least(CheapestForce),
    Purchase(Purchase),
    Deal(Deal),
}

impl Advice {
    pub fn new(turn: &TurnPlan, brief: AdviceGoal, stop: Stop) -> Result<Self, Unsolved> {
        let plan = &turn.plans[0];
        match brief.budget {
            _ if deals(turn, brief) => Deal::new(&turn.written, advised(brief), brief.by_swing, stop).map(Self::Deal),
            Some(budget) => Purchase::new(plan, advised(brief), budget, stop).map(Self::Purchase),
            None => CheapestForce::new(plan, advised(brief), brief.chance, stop).map(Self::Least),
        }
    }
}

pub fn advised(brief: AdviceGoal) -> Side {
    if brief.defends { Side::Defender } else { Side::Attacker }
}

/// Whether the advice is on where the spare units go, and not on the force for one battle.
pub fn deals(turn: &TurnPlan, brief: AdviceGoal) -> bool {
    let has_spares = turn.written.spares_of(advised(brief)).next().is_some();
    turn.alone().is_none() || brief.by_swing || (has_spares && brief.budget.is_none() && brief.chance == DEFAULT_CHANCE)
}

/// Why this advice cannot be given, and what to do instead. `None` if it can.
pub fn refusal(turn: &TurnPlan, brief: AdviceGoal) -> Option<&'static str> {
    let has_spares = turn.written.spares_of(advised(brief)).next().is_some();
    if !deals(turn, brief) {
        refusal_for_one(&turn.plans[0], brief)
    } else if brief.budget.is_some() || brief.chance != DEFAULT_CHANCE {
        Some("a purchase and a least force are for one battle; give that battle a scenario of its own")
    } else if !has_spares && brief.defends {
        Some("the defender has nothing to place; add some units, as in \"defender spare 2 fighters\"")
    } else if !has_spares && !brief.by_swing && !turn.written.spares.is_empty() {
        Some("only the defender has spare units; ask for the defender's advice, which on the command line is --defend")
    } else {
        let why = "there is nothing to deal out; add some units, as in \"spare 2 fighters\", or ask by the swing which \
            attacks to call off";
        (!has_spares && !brief.by_swing).then_some(why)
    }
}

fn refusal_for_one(plan: &Plan, brief: AdviceGoal) -> Option<&'static str> {
    let is_empty = advised_force(&plan.scenario, advised(brief)).is_empty() && brief.budget.is_none();
    if plan.is_a_raid() {
        Some("advice is for battles; to size a raid, compare it by the measure \"damage\"")
    } else if brief.defends && plan.waves[0].attackers.is_empty() {
        Some("nothing attacks; list all that the enemy could send")
    } else if is_empty && brief.defends {
        Some("the defender has nothing to leave; list all that could defend")
    } else {
        is_empty.then_some("the attacker has nothing to send; list all that could attack")
    }
}

/// A force or a purchase, with its cost in IPCs and the side's chance of success with it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RatedForce {
    pub force: Force,
    pub cost: u32,
    pub chance: f64,
}

/// The force that advice may change: the attacker's first wave with its cargo, or the territory's defenders.
pub fn advised_force(scenario: &Scenario, side: Side) -> Force {
    match side {
        Side::Attacker => scenario.forces[side] + scenario.landing.cargo().change_mark(Mark::None, Mark::Landed),
        Side::Defender if scenario.has_landing() => scenario.landing.shore,
        Side::Defender => scenario.forces[side],
    }
}

/// The scenario with `force` in place of the side's [`advised_force`].
pub fn with_advised_force(scenario: &Scenario, side: Side, force: Force) -> Scenario {
    let mut fielded = scenario.clone();
    match side {
        Side::Attacker if scenario.has_landing() => {
            fielded.forces[side] = force.without(PieceSet::LANDED);
            let planes = scenario.landing.attackers.only(PieceSet::PLANES);
            fielded.landing.attackers = force.only(PieceSet::LANDED).unmarked() + planes;
            if fielded.landing.cargo().is_empty() && !fielded.landing.overland.is_empty() {
                return overland_alone(fielded);
            } else if !fielded.has_landing() {
                (fielded.landing, fielded.bombarding) = Default::default();
            }
        }
        Side::Defender if scenario.has_landing() => fielded.landing.shore = force,
        _ => fielded.forces[side] = force,
    }
    // With no landed unit left, `bombard` would be read as making the overland ones landed.
    if [scenario, &fielded].map(|version| version.forces[Side::Attacker].kinds().has(PieceSet::LANDED)) == [true, false]
    {
        fielded.bombarding = Force::default();
    }
    fielded.tidy();
    fielded
}

/// The land battle that is left of a landing with no cargo. The fleets then have no part in it.
fn overland_alone(mut battle: Scenario) -> Scenario {
    let Landing { attackers, overland, shore, allies } = std::mem::take(&mut battle.landing);
    (battle.bombarding, battle.scrambled, battle.kamikaze, battle.fights_at_sea) = Default::default();
    battle = Scenario { forces: BySide::from_array([attackers + overland, shore]), allies, ..battle };
    battle.tidy();
    battle
}

/// Solves a plan with one candidate after another as a side's [`advised_force`], all on one work budget.
struct ForceRater<'a> {
    plan: &'a Plan,
    side: Side,
    goal_outcomes: Vec<Outcome>,
    budget: WorkBudget<'a>,
}

impl<'a> ForceRater<'a> {
    fn new(plan: &'a Plan, side: Side, goal_outcomes: &[Outcome], stop: Stop<'a>) -> Result<Self, Unsolved> {
        Ok(Self { plan, side, goal_outcomes: goal_outcomes.into(), budget: WorkBudget::for_plan(plan, stop)? })
    }

    /// Rates `force` quickly: a smartest order of loss uses its heuristic, with no search.
    fn estimate(&mut self, force: Force, tolerance: f64) -> Result<RatedForce, Unsolved> {
        self.rate(self.plan_with(force), force, tolerance)
    }

    /// Rates `force` at full precision, searching for any smartest order of loss.
    fn solve(&mut self, force: Force) -> Result<RatedForce, Unsolved> {
        let plan = with_orders_found(&self.plan_with(force), &mut self.budget)?;
        self.rate(plan, force, TOLERANCE)
    }

    fn plan_with(&self, force: Force) -> Plan {
        let mut scenario = with_advised_force(&self.plan.scenario, self.side, force);
        // A counter-attack follows the capture, so it affects the chance only through the decision to retreat.
        if !scenario.retreat.when_it_pays {
            scenario.counter = Force::default();
        }
        let is_naval = self.plan.waves[0].is_naval && (scenario.has_landing() || !scenario.has_troops());
        Plan::at(scenario, is_naval)
    }

    fn rate(&mut self, plan: Plan, force: Force, tolerance: f64) -> Result<RatedForce, Unsolved> {
        let (cost, (chance, _)) = (force.cost(plan.table(self.side)), self.chance(plan, tolerance)?);
        Ok(RatedForce { force, cost, chance })
    }

    /// The chance of success, and the most that a closer look could find it to be.
    fn chance(&mut self, mut plan: Plan, tolerance: f64) -> Result<(f64, f64), Unsolved> {
        self.budget.spend(STEPS_PER_FORCE * plan.waves.len())?;
        plan.find_retreat_policies(tolerance, &mut self.budget)?;
        let score = score(&plan, tolerance, &mut self.budget)?;
        let chance = score.chance_of(&self.goal_outcomes);
        // At best, all that was discarded would succeed, and its share of successes is counted already.
        Ok((chance, chance + (1.0 - chance) * score.discarded))
    }
}
