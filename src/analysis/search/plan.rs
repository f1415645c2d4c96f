//! The plan search: picks a plan, and an answer to the enemy that it fears, and then measures both on fresh runs.

use super::{
    WIN,
    advice::{Fear, Figures, PlanAdvice, Proposal, Sentence},
    checked,
    experiment::Experiment,
    run_budget,
};
use crate::{
    analysis::study::{BatchExecutor, RunBudget},
    batch::{Estimate, Measure, Trial},
    catalog::{Checked, Scenario},
    game::{Planned, Scope, Threat},
    text::listed,
};

// The percentage of the budget for each stage. Confirming the plan gets what these leave.
const PICKING_PERCENT: u64 = 48;
const THREAT_PERCENT: u64 = 4;
const ANSWER_PERCENT: u64 = 8;
const WEIGHING_PERCENT: u64 = 14;
const FEAR_PERCENT: u64 = 7;
/// An answer is refused if it costs the plan more than this share of what it gains against the enemy that it is for.
const MOST_COST_OF_AN_ANSWER: f64 = 0.25;

struct Search<'a, G: Planned, V> {
    base: &'a Checked<G>,
    budget: RunBudget<V>,
}

/// A threat, with the index of the best of its answers.
struct Feared<G: Planned> {
    threat: Threat<G::Change>,
    answer: Option<usize>,
}

impl<G: Planned> Feared<G> {
    fn answer(&self) -> Option<&(G::Change, String)> {
        self.threat.answers.get(self.answer?)
    }
}

/// `budget` is in battles.
pub async fn plan<G: Planned>(base: Checked<G>, budget: Option<u32>, executor: impl BatchExecutor) -> PlanAdvice {
    let mut search = Search { budget: run_budget(executor, base.clone().erased(), budget).await, base: &base };
    let (game, battles) = (&*base.ready, search.budget.percent(PICKING_PERCENT));
    let mut experiment = Experiment::for_the_best(game, Vec::new(), game.changes());
    let in_words = |experiment: &Experiment<G>| {
        let sentences = sentences(game, &experiment.best(), None, &|_| None);
        Some(sentences.into_iter().map(|sentence| sentence.words).collect())
    };
    experiment.run(&mut search.budget, "Trying plans", battles, &in_words).await;
    let mut plan = experiment.best();
    let feared = search.find_the_fear(&plan, &experiment).await;
    let answer = feared.as_ref().and_then(Feared::answer);
    if let Some((answer, _)) = answer {
        plan.retain(|change| change != answer);
        plan.push(answer.clone());
    }

    let mut advice = search.confirm(&plan, answer).await;
    if let Some(feared) = &feared {
        let advised = if advice.advised.changes.is_empty() { &[][..] } else { &plan };
        advice.fear = search.measure_the_fear(advised, feared).await;
    }
    let RunBudget { spent: battles, is_stopped: is_partial, .. } = search.budget;
    PlanAdvice { plans_tried: experiment.plans_tried, battles, is_partial, ..advice }
}

/// The plan in words. `worth` gives the worth of the changes at some of its indices.
fn sentences<G: Planned>(
    game: &G,
    plan: &[G::Change],
    answer: Option<&(G::Change, String)>,
    worth: &dyn Fn(&[usize]) -> Option<Figures>,
) -> Vec<Sentence> {
    let sentence = |&index: &usize| {
        let as_an_answer = answer.filter(|(answer, _)| *answer == plan[index]).map(|(_, words)| words.clone());
        let words = as_an_answer.unwrap_or_else(|| game.describe(&plan[index]));
        Sentence { words, worth: worth(&[index]), parts: Vec::new() }
    };
    let (people, others): (Vec<_>, Vec<_>) = (0..plan.len()).partition(|&at| G::scope(&plan[at]) == Scope::Personal);
    let mut sentences = Vec::from_iter(others.iter().map(sentence));
    let parts = Vec::from_iter(people.iter().map(sentence));
    let shared = match parts.len() {
        0 | 1 => parts.into_iter().next(),
        _ => Some(Sentence { words: listed(parts.iter().map(|part| &part.words)), worth: worth(&people), parts }),
    };
    let place = people.first().copied().unwrap_or_default();
    sentences.splice(place..place, shared);
    sentences
}

impl<G: Planned, V: BatchExecutor> Search<'_, G, V> {
    fn scenario(&self, changes: &[G::Change]) -> Option<Scenario> {
        let changed = || checked(&self.base.ready.changed(changes));
        (if changes.is_empty() { Some(self.base.clone()) } else { changed() }).map(Checked::erased)
    }

    fn figures(&self, figure: impl Fn(Measure) -> Estimate) -> Figures {
        Figures { chance: figure(WIN), margin: self.base.ready.margin().map(figure) }
    }

    /// Finds the enemy that `plan` does worst against, and the order that helps most against it. `usual` is the
    /// experiment against the enemy as written.
    async fn find_the_fear(&mut self, plan: &[G::Change], usual: &Experiment<'_, G>) -> Option<Feared<G>> {
        let (game, title) = (&*self.base.ready, "Looking for what it fears");
        let mut threats = Some(game.threats()).filter(|all| self.budget.percent(THREAT_PERCENT) >= all.len() as u64)?;
        threats.retain(|threat| self.scenario(&[plan, std::slice::from_ref(&threat.change)].concat()).is_some());
        let options = threats.iter().map(|threat| threat.change.clone()).collect();
        let (mut worst, battles) =
            (Experiment::for_the_worst(game, plan.into(), options), self.budget.percent(THREAT_PERCENT));
        worst.run(&mut self.budget, title, battles, &|_| None).await;
        let worst = worst.ranked().first().filter(|_| worst.plans_tried > 0 && !self.budget.is_stopped)?.0.clone();
        let threat = threats.into_iter().find(|threat| threat.change == worst)?;
        let position = |changes: &[G::Change]| threat.answers.iter().position(|(answer, _)| changes.contains(answer));
        if let answer @ Some(_) = position(plan) {
            return Some(Feared { threat, answer });
        }

        let options = threat.answers.iter().map(|(answer, _)| answer.clone()).filter(|it| G::fits(plan, it)).collect();
        let mut answers = Experiment::for_the_best(game, [plan, &[worst]].concat(), options);
        let battles = self.budget.percent(ANSWER_PERCENT);
        answers.run(&mut self.budget, "Looking for an answer", battles, &|_| None).await;
        let effect = |experiment: &Experiment<G>, change: &G::Change| {
            experiment.ranked().into_iter().find(|(other, _)| *other == change).map_or(0.0, |(_, effect)| effect)
        };
        let is_affordable = |answer: &G::Change| {
            -effect(usual, answer) < MOST_COST_OF_AN_ANSWER * effect(&answers, answer)
                && self.scenario(&[plan, std::slice::from_ref(answer)].concat()).is_some()
        };
        let answer = answers.best().into_iter().find(is_affordable).and_then(|answer| position(&[answer]));
        Some(Feared { threat, answer })
    }

    /// Sets `plan` against the user's own on fresh runs. If it is not clearly better, it becomes the runner-up.
    async fn confirm(&mut self, plan: &[G::Change], answer: Option<&(G::Change, String)>) -> PlanAdvice {
        let (own, planned) = (self.base.clone().erased(), self.scenario(plan).expect("the plan was checked"));
        let kept_back = self.budget.percent(FEAR_PERCENT + if plan.len() > 1 { WEIGHING_PERCENT } else { 0 });
        let (rivals, battles) = match plan.is_empty() {
            true => (vec![own.clone()], self.budget.percent(WEIGHING_PERCENT)),
            false => (vec![own.clone(), planned.clone()], self.budget.left().saturating_sub(kept_back)),
        };
        let trial = self.budget.trial("Confirming on fresh runs", rivals, 1, battles).await;
        let measured = |figure: &dyn Fn(Measure) -> Estimate| (trial.runs() > 1).then(|| self.figures(figure));
        let baseline = measured(&|measure| trial.level(measure, 0));
        let keep = Proposal {
            scenario: own,
            changes: Vec::new(),
            result: baseline,
            gain: measured(&|_| Estimate::exactly(0.0)),
        };
        let (advised, runner_up) = if plan.is_empty() {
            (keep, None)
        } else {
            let (result, gain) = (measured(&|it| trial.level(it, 1)), measured(&|it| second_less_first(&trial, it)));
            let is_refused = gain.is_some_and(|gain| !gain.is_clear());
            let weighed = if is_refused || plan.len() == 1 { None } else { self.weigh(plan).await };
            let worth = |changes: &[usize]| match &weighed {
                _ if changes.len() == plan.len() => gain,
                None => None,
                Some(trial) => Some(self.figures(|measure| trial.contrast(measure, &|row| weight(row, changes), 1))),
            };
            let best = Proposal {
                scenario: planned,
                changes: sentences(&*self.base.ready, plan, answer, &worth),
                result,
                gain,
            };
            let is_promising = gain.is_some_and(|gain| gain.deciding().p > 0.0);
            if is_refused { (keep, is_promising.then_some(best)) } else { (best, None) }
        };
        let (fear, plans_tried, battles, is_partial) = Default::default();
        PlanAdvice { baseline, advised, runner_up, fear, plans_tried, battles, fresh_runs: trial.runs(), is_partial }
    }

    /// Fights the rows of a fractional factorial design over the plan's changes: see [`has_change`].
    async fn weigh(&mut self, plan: &[G::Change]) -> Option<Trial> {
        let heats = plan.len().next_power_of_two();
        let scenario = |row| {
            self.scenario(&Vec::from_iter((0..plan.len()).filter(|&at| has_change(row, at)).map(|at| plan[at].clone())))
        };
        let rows = (0..2 * heats).map(scenario).collect::<Option<_>>()?;
        let battles = self.budget.percent(WEIGHING_PERCENT);
        let trial = self.budget.trial("Weighing each sentence", rows, heats, battles).await;
        (trial.runs() > 1 && !self.budget.is_stopped).then_some(trial)
    }

    /// Measures the advised plan against the enemy that it fears, with the answer and without.
    async fn measure_the_fear(&mut self, advised: &[G::Change], feared: &Feared<G>) -> Option<Fear> {
        let answer = feared.answer();
        let others = advised.iter().filter(|change| answer.is_none_or(|(answer, _)| *change != answer));
        let without = Vec::from_iter(others.chain([&feared.threat.change]).cloned());
        let with = answer.map(|(answer, _)| [&without[..], std::slice::from_ref(answer)].concat());
        let rivals = [Some(&without), with.as_ref()].into_iter().flatten().map(|changes| self.scenario(changes));
        let (rivals, battles) = (rivals.collect::<Option<_>>()?, self.budget.percent(FEAR_PERCENT));
        let trial = self.budget.trial("Measuring what it fears", rivals, 1, battles).await;
        let advised_variant = usize::from(answer.is_some() && !advised.is_empty());
        (trial.runs() > 1).then(|| Fear {
            tactic: feared.threat.tactic.clone(),
            result: self.figures(|measure| trial.level(measure, advised_variant)),
            answer: Sentence {
                words: answer.map_or(&feared.threat.unanswered, |(_, words)| words).clone(),
                worth: answer.map(|_| self.figures(|measure| second_less_first(&trial, measure))),
                parts: Vec::new(),
            },
        })
    }
}

fn second_less_first(trial: &Trial, measure: Measure) -> Estimate {
    trial.contrast(measure, &|variant| if variant == 0 { -1 } else { 1 }, 1)
}

/// Whether a row of the design has a change. The rows are those of a Hadamard matrix, each followed by its opposite,
/// with which it shares a run. So each change is measured by every run, free of the other changes and of any two's
/// effect together.
fn has_change(row: usize, change: usize) -> bool {
    (((row / 2) & change).count_ones() as usize + row).is_multiple_of(2)
}

/// What a row's result counts for in the worth of `changes`.
fn weight(row: usize, changes: &[usize]) -> i32 {
    changes.iter().map(|&change| if has_change(row, change) { 1 } else { -1 }).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_design_recovers_each_effect_though_two_changes_help_each_other() {
        let effects = [3, -1, 4, 1, -5, 9, 2];
        let result = |row| {
            let together = if has_change(row, 1) && has_change(row, 2) { 20 } else { 0 };
            (0..7).filter(|&change| has_change(row, change)).map(|change| effects[change]).sum::<i32>() + together
        };
        let worth = |changes: &[usize]| (0..16).map(|row| weight(row, changes) * result(row)).sum::<i32>() / 8;
        assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|change| worth(&[change])), [3, 9, 14, 1, -5, 9, 2]);
        assert_eq!(worth(&[0, 5]), 12);
    }
}
