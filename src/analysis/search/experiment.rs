//! A designed experiment, in which every battle tries several changes at once and so says something of each.
//!
//! It goes in rounds, each of one [`Phase`], and fits the effects afresh after each.

use tiny_sort::stable::{sort, sort_by};

use super::{
    checked,
    effects::{Effects, Evidence, Sample},
};
use crate::{
    analysis::study::{BatchExecutor, RunBudget},
    catalog::Scenario,
    dice::{Dice, RunId},
    game::{Planned, Scope},
};

/// The most sentences in a plan, besides its answer to the enemy that it fears.
const MOST_SENTENCES: usize = 4;
/// The most people whom a plan changes one by one. They share a sentence.
const MOST_PEOPLE: usize = 4;
/// The fewest battles in a round, if there are to be several.
const LEAST_ROUND: u64 = 40;
/// How many plans fight each run, and so share its draws.
const HEAT: u64 = 8;
/// The most heats in a round. Checking a plan takes about as long as a small battle, so each fights several.
const MOST_HEATS: u64 = 4;
/// Changes do not quite add up, so each round counts for this share of the next, whose plans are nearer to the best.
const DISCOUNT: f64 = 0.8;
/// The most options that are refined.
const SHORTLIST: usize = 10;
/// A change is picked only if its effect is more than this many standard errors.
const LEAST_ERRORS: f64 = 1.3;
/// And more than this many standard deviations of merit, or it would not be worth the breath.
const LEAST_EFFECT: f64 = 0.04;

/// How a round's plans are drawn.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Each plan is the best under one plausible set of effects (Thompson sampling), however long that makes it.
    Screening,
    /// The same, but short enough to shout, so that the battles go to the choices that are still open.
    Narrowing,
    /// Only the likeliest options are tried, each in and out of the plan, so that none is picked by luck.
    Refining,
}

/// The phase of each eighth of an experiment.
const PHASES: [Phase; 8] = {
    use Phase::{Narrowing, Refining, Screening};
    [Screening, Screening, Narrowing, Narrowing, Narrowing, Refining, Refining, Refining]
};

pub struct Experiment<'a, G: Planned> {
    game: &'a G,
    /// The changes that every plan has.
    given: Vec<G::Change>,
    options: Vec<G::Change>,
    /// 1 to look for the best plan, and -1 for the worst.
    sign: f64,
    evidence: Evidence,
    effects: Effects,
    pub plans_tried: usize,
}

impl<'a, G: Planned> Experiment<'a, G> {
    /// Looks for the best of `options` to add to the changes that are `given`.
    pub fn for_the_best(game: &'a G, given: Vec<G::Change>, options: Vec<G::Change>) -> Self {
        let evidence = Evidence::new(options.iter().map(G::scope).collect());
        Self { game, given, options, sign: 1.0, effects: evidence.effects(), evidence, plans_tried: 0 }
    }

    pub fn for_the_worst(game: &'a G, given: Vec<G::Change>, options: Vec<G::Change>) -> Self {
        Self { sign: -1.0, ..Self::for_the_best(game, given, options) }
    }

    /// Fights up to `battles` battles. After each round, `leader` says what to show as the best so far, if anything.
    pub async fn run(
        &mut self,
        budget: &mut RunBudget<impl BatchExecutor>,
        title: &'static str,
        battles: u64,
        leader: &(dyn Fn(&Self) -> Option<Vec<String>> + Sync),
    ) {
        let (rounds, end) = ((battles / LEAST_ROUND).clamp(1, PHASES.len() as u64), budget.spent + battles);
        let mut dice = Dice::new(RunId { seed: self.game.written().0.seed, run: budget.spent as u32 }, u32::MAX);
        for round in 0..rounds {
            let battles = (end - budget.spent) / (rounds - round);
            let heat = HEAT.min(battles);
            if budget.is_stopped || heat < 2 || self.options.is_empty() {
                return;
            }
            let phase = PHASES[round as usize * PHASES.len() / rounds as usize];
            let heats = (battles / heat / 2).clamp(1, MOST_HEATS);
            let (plans, scenarios) = self.draw_plans((heat * heats) as usize, phase, &mut dice);
            let trial = budget.trial(title, scenarios, heats as usize, battles).await;
            self.evidence.discount(DISCOUNT);
            for battles in trial.0.values() {
                let samples = battles.iter().map(|battle| Sample {
                    changes: &plans[battle.variant],
                    luck: battle.luck,
                    merit: self.sign * self.game.merit(&battle.observation),
                });
                self.evidence.add_run(&Vec::from_iter(samples));
            }
            self.effects = self.evidence.effects();
            self.plans_tried += (0..plans.len()).filter(|&plan| !plans[..plan].contains(&plans[plan])).count();
            budget.best_so_far = leader(self).unwrap_or_else(|| budget.best_so_far.clone());
        }
    }

    /// Each option with its effect on merit, the largest first.
    pub fn ranked(&self) -> Vec<(&G::Change, f64)> {
        let effects = Vec::from_iter((0..self.options.len()).map(|at| self.effects.mean(at) * self.effects.unit));
        in_order(&effects).into_iter().map(|option| (&self.options[option], effects[option])).collect()
    }

    /// The best plan that is short enough to shout, of the options that probably help.
    pub fn best(&self) -> Vec<G::Change> {
        let clear_effect = |option| {
            let effect = self.effects.mean(option);
            if effect > LEAST_EFFECT.max(LEAST_ERRORS * self.effects.error(option)) { effect } else { 0.0 }
        };
        let mut plan = self.pick(&Vec::from_iter((0..self.options.len()).map(clear_effect)), true);
        sort(&mut plan);
        self.mend(&mut plan);
        plan.into_iter().map(|option| self.options[option].clone()).collect()
    }

    fn draw_plans(&self, count: usize, phase: Phase, dice: &mut Dice) -> (Vec<Vec<usize>>, Vec<Scenario>) {
        let (mut plans, mut scenarios) = (Vec::<Vec<usize>>::new(), Vec::<Scenario>::new());
        for _ in 0..count {
            let effects = if phase == Phase::Refining { self.lots(dice) } else { self.effects.draw(dice) };
            let mut plan = self.pick(&effects, phase == Phase::Narrowing);
            let known = plans.iter().position(|known| *known == plan);
            scenarios.push(known.map_or_else(|| self.mend(&mut plan), |known| scenarios[known].clone()));
            plans.push(plan);
        }
        (plans, scenarios)
    }

    /// A random figure for each option, which is above 0 for those to try: about half of the shortlist, and mostly
    /// those that clearly help.
    fn lots(&self, dice: &mut Dice) -> Vec<f64> {
        let hopes = Vec::from_iter((0..self.options.len()).map(|at| self.effects.mean(at) + self.effects.error(at)));
        let mut lots = vec![0.0; hopes.len()];
        for option in in_order(&hopes).into_iter().take(SHORTLIST) {
            let errors = self.effects.mean(option) / self.effects.error(option);
            lots[option] = f64::from(dice.between(-1.0, 1.0)) + ((errors - LEAST_ERRORS) / 4.0).clamp(-0.8, 0.8);
        }
        lots
    }

    /// The options to take if these were their effects, the largest first.
    fn pick(&self, effects: &[f64], is_short: bool) -> Vec<usize> {
        let is_personal = |option: &usize| G::scope(&self.options[*option]) == Scope::Personal;
        let mut plan = Vec::new();
        for option in in_order(effects).into_iter().filter(|&option| effects[option] > 0.0) {
            let is_full =
                is_short && is_personal(&option) && plan.iter().filter(|it| is_personal(it)).count() == MOST_PEOPLE;
            if !is_full && G::fits(&self.changes(&plan), &self.options[option]) {
                plan.push(option);
            }
        }
        if is_short {
            let (people, others): (Vec<usize>, Vec<usize>) = plan.iter().partition(|it| is_personal(it));
            let of_the_people: f64 = people.iter().map(|&option| effects[option]).sum();
            let has_people = of_the_people > others.get(MOST_SENTENCES - 1).map_or(0.0, |&last| effects[last]);
            let others = &others[..others.len().min(MOST_SENTENCES - usize::from(has_people))];
            plan.retain(|option| others.contains(option) || (has_people && is_personal(option)));
        }
        plan
    }

    /// The plan's scenario. While that is invalid, as when an order has nobody left to hear it, drops the last change.
    fn mend(&self, plan: &mut Vec<usize>) -> Scenario {
        loop {
            match checked::<G>(&self.game.changed(&self.changes(plan))) {
                Some(scenario) => return scenario.erased(),
                None => _ = plan.pop().expect("the given changes are valid"),
            }
        }
    }

    fn changes(&self, plan: &[usize]) -> Vec<G::Change> {
        self.given.iter().chain(plan.iter().map(|&option| &self.options[option])).cloned().collect()
    }
}

/// The indices of `figures`, from the largest figure down.
fn in_order(figures: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..figures.len());
    sort_by(&mut order, |&a, &b| figures[b].total_cmp(&figures[a]));
    order
}
