//! The plan search: races single changes, combines the best, prunes changes that add nothing, and measures the result.

use super::{
    chance, checked, difference,
    race::{max_entrants, race},
};
use crate::{
    analysis::study::{BatchExecutor, RunBudget},
    batch::{Estimate, Scores},
    catalog::{Checked, Scenario},
    game::Planned,
};

/// The percentage of the budget for racing single changes. The final measurement gets what all these shares leave.
const FIRST_RACE_PERCENT: u64 = 28;
/// The percentage of the budget for each round of racing combined changes.
const LATER_RACE_PERCENTS: [u64; 2] = [12, 9];
/// The percentage of the budget for each round of pruning. There are two, because a useless change survives one round
/// about one time in four.
const PRUNING_PERCENTS: [u64; 2] = [12, 9];
/// The percentage of the budget for finding the enemy's best counter to the advised plan.
const FIND_COUNTER_PERCENT: u64 = 5;
/// The percentage of the budget for measuring the advised plan against that counter.
const MEASURE_COUNTER_PERCENT: u64 = 3;
/// How many of the first race's best changes are tried again on the leading plans.
const MAX_PROMISING: usize = 11;
/// A change is pruned unless it adds more merit than this.
const MIN_MERIT_GAIN: f64 = 0.015;
/// A change is also pruned unless its gain in merit exceeds this fraction of its interval's half-width.
const MIN_GAIN_IN_HALF_WIDTHS: f64 = 0.3;

/// A plan proposed to the user, with its measured effect.
#[derive(Debug, Clone)]
pub struct Proposal {
    pub scenario: Scenario,
    /// Each change's description, and its gain over the changes applied before it. The largest gain comes first.
    pub changes: Vec<(String, Option<Estimate>)>,
    /// The probability of winning. `None` if the search was stopped before measuring it.
    pub chance: Option<Estimate>,
    /// The gain in that probability over the user's own plan, if it was measured.
    pub gain: Option<Estimate>,
}

/// The result of the plan search.
#[derive(Debug, Clone)]
pub struct PlanAdvice {
    /// The probability of winning with the user's own plan, if it was measured.
    pub baseline: Option<Estimate>,
    /// With no changes, the advice is to keep the plan as it is.
    pub advised: Proposal,
    pub runner_up: Option<Proposal>,
    /// The enemy tactic that the advised plan does worst against, and the probability of winning against it.
    pub worst_counter: Option<(String, Estimate)>,
    pub plans_tried: usize,
    pub battles: u64,
    /// The number of runs behind the baseline's and the proposals' estimates.
    pub fresh_runs: u64,
    pub is_partial: bool,
}

struct Plan<G: Planned> {
    changes: Vec<G::Change>,
    scenario: Checked<G>,
}

impl<G: Planned> Clone for Plan<G> {
    fn clone(&self) -> Self {
        Self { changes: self.changes.clone(), scenario: self.scenario.clone() }
    }
}

struct Search<G: Planned, V> {
    base: Checked<G>,
    run_budget: RunBudget<V>,
    plans_tried: usize,
}

pub async fn plan<G: Planned>(base: Checked<G>, budget: Option<u32>, executor: impl BatchExecutor) -> PlanAdvice {
    let run_budget = RunBudget::new(executor, base.header().seed, budget.unwrap_or(base.ready.usual_budget()));
    let mut search = Search { base, run_budget, plans_tried: 0 };
    let singles = search.base.ready.changes().into_iter().map(|change| vec![change]);
    let firsts =
        search.race("Racing changes", [Vec::new()].into_iter().chain(singles).collect(), FIRST_RACE_PERCENT).await;
    let promising: Vec<_> = firsts.iter().flat_map(|plan| plan.changes.clone()).take(MAX_PROMISING).collect();
    let mut leaders = firsts.clone();
    for share in LATER_RACE_PERCENTS {
        leaders = search.race("Building on the best", neighbours(&leaders, &promising), share).await;
    }
    let mut best = leaders.swap_remove(0);
    for share in PRUNING_PERCENTS {
        best = search.prune(best, share).await;
    }
    let is_unlike = |plan: &&Plan<G>| plan.changes.first().is_some_and(|change| !best.changes.contains(change));
    let sweeping = firsts.iter().filter(is_unlike).find(|plan| G::is_sweeping(&plan.changes[0]));
    let alternative = sweeping.or_else(|| firsts.iter().find(is_unlike)).cloned();
    let mut counsel = search.measure(best, alternative).await;
    let is_worse = |(_, feared): &(String, Estimate)| counsel.advised.chance.is_some_and(|usual| feared.p < usual.p);
    counsel.worst_counter = search.worst_counter(&counsel.advised.scenario).await.filter(is_worse);
    PlanAdvice { battles: search.run_budget.spent, is_partial: search.run_budget.is_stopped, ..counsel }
}

/// Candidates for the next race: the two leading plans, each of them with one more of the `promising` changes, and the
/// leader with several at once.
fn neighbours<G: Planned>(leaders: &[Plan<G>], promising: &[G::Change]) -> Vec<Vec<G::Change>> {
    let with = |changes: &[G::Change], more: &G::Change| {
        changes.iter().filter(|change| !G::clash(change, more)).chain([more]).cloned().collect::<Vec<_>>()
    };
    let (leader, second) = (&leaders[0].changes, &leaders[leaders.len().min(2) - 1].changes);
    let mut combined = leader.clone();
    for change in promising.iter().take(MAX_PROMISING / 2) {
        if combined.iter().all(|other| !G::clash(other, change)) {
            combined.push(change.clone());
        }
    }
    let more = |changes: &[G::Change], count| {
        Vec::from_iter(
            promising.iter().filter(|more| !changes.contains(more)).take(count).map(|more| with(changes, more)),
        )
    };
    [vec![leader.clone(), combined, second.clone()], more(leader, MAX_PROMISING - 1), more(second, 3)].concat()
}

impl<G: Planned, V: BatchExecutor> Search<G, V> {
    fn plan(&self, changes: &[G::Change]) -> Option<Plan<G>> {
        let scenario = if changes.is_empty() { self.base.clone() } else { checked(&self.base.ready.changed(changes))? };
        Some(Plan { changes: changes.into(), scenario })
    }

    /// Races the distinct valid `ideas` on `share` percent of the budget, and returns them best first. The first idea
    /// must be valid.
    async fn race(&mut self, title: &'static str, ideas: Vec<Vec<G::Change>>, share: u64) -> Vec<Plan<G>> {
        let (battles, mut plans) = (self.run_budget.percent(share), Vec::<Plan<G>>::new());
        let most = if self.run_budget.is_stopped { 1 } else { max_entrants(battles) };
        for plan in ideas.iter().filter_map(|changes| self.plan(changes)) {
            if plans.iter().all(|other| other.scenario != plan.scenario) {
                plans.push(plan);
            }
            if plans.len() == most {
                break;
            }
        }
        self.plans_tried += plans.len() - 1;
        let order =
            race(&mut self.run_budget, title, &erased(&plans), battles, |sampled| self.base.ready.plan_score(sampled))
                .await;
        order.into_iter().map(|index| plans[index].clone()).collect()
    }

    /// The scenario as written, and then with each change of a plan added in turn.
    fn steps(&self, plan: &Plan<G>) -> Vec<Plan<G>> {
        (0..=plan.changes.len()).map_while(|count| self.plan(&plan.changes[..count])).collect()
    }

    /// Returns `plan` without the changes that add next to nothing, judged on `share` percent of the budget.
    async fn prune(&mut self, plan: Plan<G>, share: u64) -> Plan<G> {
        let (steps, battles) =
            (self.steps(&plan), if plan.changes.is_empty() { 0 } else { self.run_budget.percent(share) });
        let scores = self
            .run_budget
            .fight("Weighing each change", erased(&steps), consecutive_pairs(steps.len()), battles)
            .await;
        if scores.runs == 0 || self.run_budget.is_stopped {
            return plan;
        }
        let plan_score = |step| {
            scores.sampled(step, &G::PROFILE.measures).map_or(0.0, |sampled| self.base.ready.plan_score(&sampled))
        };
        let is_worth_it = |&change: &usize| {
            let worth = difference(&scores, change, 1);
            worth.p > 0.0
                && plan_score(change + 1) - plan_score(change)
                    > MIN_MERIT_GAIN.max(MIN_GAIN_IN_HALF_WIDTHS * worth.half_width())
        };
        let kept: Vec<_> =
            (0..steps.len() - 1).filter(is_worth_it).map(|change| plan.changes[change].clone()).collect();
        self.plan(&kept).unwrap_or(plan)
    }

    /// Measures `plan` and a dissimilar alternative on fresh runs. If `plan` is not significantly better than the
    /// user's own, it becomes the runner-up.
    async fn measure(&mut self, plan: Plan<G>, alternative: Option<Plan<G>>) -> PlanAdvice {
        let mut plans = self.steps(&plan);
        let (last, mut pairs) = (plans.len() - 1, consecutive_pairs(plans.len()));
        plans.extend(alternative);
        pairs.extend((last..plans.len()).map(|plan| (plan, 0)));
        let battles = self.run_budget.left() - self.run_budget.percent(FIND_COUNTER_PERCENT + MEASURE_COUNTER_PERCENT);
        let scores = self.run_budget.fight("Measuring on fresh runs", erased(&plans), pairs, battles).await;
        let measured = |figure: &dyn Fn(&Scores) -> Estimate| (scores.runs > 0).then(|| figure(&scores));
        let proposal = |index: usize| {
            let gain =
                measured(&|scores| if index == 0 { Estimate::exactly(0.0) } else { difference(scores, index, 1) });
            let worth = |step| if index == last { measured(&|scores| difference(scores, step, 1)) } else { gain };
            let mut changes: Vec<_> = plans[index]
                .changes
                .iter()
                .enumerate()
                .map(|(step, change)| (self.base.ready.describe(change), worth(step)))
                .collect();
            changes.sort_by(|a, b| b.1.unwrap_or_default().p.total_cmp(&a.1.unwrap_or_default().p));
            Proposal {
                scenario: plans[index].scenario.clone().erased(),
                changes,
                chance: measured(&|scores| chance(scores, index)),
                gain,
            }
        };
        let (best, other) = (proposal(last), (plans.len() > last + 1).then(|| proposal(last + 1)));
        let other = other.filter(|other| other.gain.is_none_or(|gain| gain.high >= 0.0));
        let is_unclear = last > 0 && best.gain.is_some_and(|gain| gain.low <= 0.0);
        let (advised, runner_up) = if is_unclear { (proposal(0), Some(best)) } else { (best, other) };
        let baseline = measured(&|scores| chance(scores, 0));
        PlanAdvice {
            baseline,
            advised,
            runner_up,
            worst_counter: None,
            plans_tried: self.plans_tried,
            battles: 0,
            fresh_runs: scores.runs,
            is_partial: false,
        }
    }

    /// Finds the enemy tactic that `plan` does worst against, and measures the probability of winning against it.
    async fn worst_counter(&mut self, plan: &Scenario) -> Option<(String, Estimate)> {
        let threats =
            self.base.ready.threats().into_iter().filter_map(|(words, threat)| Some((plan.with(&threat).ok()?, words)));
        let (scenarios, threats): (Vec<_>, Vec<_>) = threats.unzip();
        let (title, battles) = ("Looking for what it fears", self.run_budget.percent(FIND_COUNTER_PERCENT));
        let scenarios = Some(scenarios).filter(|all| all.len() > 1 && all.len() <= 2 * max_entrants(battles))?;
        let worst =
            race(&mut self.run_budget, title, &scenarios, battles, |sampled| -self.base.ready.plan_score(sampled))
                .await[0];
        let battles = self.run_budget.percent(MEASURE_COUNTER_PERCENT);
        let scores = self.run_budget.fight(title, vec![scenarios[worst].clone()], Vec::new(), battles).await;
        (scores.runs > 0).then(|| (threats[worst].clone(), chance(&scores, 0)))
    }
}

fn erased<G: Planned>(plans: &[Plan<G>]) -> Vec<Scenario> {
    plans.iter().map(|plan| plan.scenario.clone().erased()).collect()
}

/// The index pairs `(1, 0)`, `(2, 1)` and so on, for `count` variants.
fn consecutive_pairs(count: usize) -> Vec<(usize, usize)> {
    (1..count).map(|step| (step, step - 1)).collect()
}
