//! The backward pass over a whole route, which finds the best choices and the chance of surviving with them.

use super::{
    SolveError,
    graph::FightGraph,
    survey::{self, StageSpace, StateSpace},
    table::{FightPolicy, ValueTable, best},
};
use crate::{
    batch::Stop,
    games::fantasy::{
        rolls::{Clash, Luck},
        rules::{Pending, RouteState, Stages},
        scenario::{Move, Scores},
    },
};

/// What `optimal` does anywhere on the route, for one group of heroes.
#[derive(Debug)]
pub struct OptimalPolicy {
    pub survey: StateSpace,
    /// One for each stage.
    plans: Vec<StagePolicy>,
}

#[derive(Debug)]
pub enum StagePolicy {
    /// One policy for each pack that the hero may bring.
    Fight(Vec<FightPolicy>),
    /// At a rest, the index of the best choice for each hero state. Empty for other stages.
    Between(Vec<u8>),
}

/// The best chance of surviving the route, for each hero state in which a stage can be entered.
pub struct ValueFunction<'a> {
    stages: &'a Stages,
    survey: &'a StateSpace,
    /// By stage, then `StateBounds::index`. A stage's values are freed once they are no longer needed.
    chances: Vec<Vec<f64>>,
}

impl OptimalPolicy {
    pub fn new(stages: &Stages, survey: StateSpace, stop: Stop) -> Result<Self, SolveError> {
        let (_, plans) = ValueFunction::new(stages, &survey, 0, stop)?;
        Ok(Self { survey, plans })
    }

    /// Makes the policy several times smaller, for when hundreds are kept.
    pub fn compact(&mut self) {
        for plan in &mut self.plans {
            if let StagePolicy::Fight(policies) = plan {
                policies.iter_mut().for_each(FightPolicy::compact);
            }
        }
    }

    /// The policy for the fight at this stage index, with this pack. `None` if the stage is not a fight.
    pub(super) fn policy(&self, place: usize, pack: usize) -> Option<&FightPolicy> {
        let StagePolicy::Fight(policies) = &self.plans[place] else { return None };
        policies.get(pack).or(policies.last())
    }

    pub fn choice(&self, stages: &Stages, moment: &RouteState) -> Move {
        stages.choices(self.survey.starting, moment)[usize::from(self.chosen(moment))]
    }

    pub fn tests(&self, moment: &RouteState, clash: Clash) -> bool {
        self.chosen(moment) >> clash as u8 & 1 == 1
    }

    fn chosen(&self, moment @ RouteState { hero, scene, .. }: &RouteState) -> u8 {
        let place = self.survey.place(moment);
        let StageSpace { bounds, graph, .. } = &self.survey.legs[place];
        match (&self.plans[place], graph.as_ref().zip(self.policy(place, bounds.pack(hero)))) {
            (_, Some((graph, policy))) => policy.at(hero.scores, graph.id(hero.scores.skill, scene)),
            (StagePolicy::Between(choices), _) => choices[bounds.index(hero)],
            _ => 0,
        }
    }
}

impl<'a> ValueFunction<'a> {
    /// Runs the backward pass, keeping the values of stage indices up to `kept`. Also returns each stage's policy.
    pub fn new(
        stages: &'a Stages,
        survey: &'a StateSpace,
        kept: usize,
        stop: Stop,
    ) -> Result<(Self, Vec<StagePolicy>), SolveError> {
        let mut outlook = Self { stages, survey, chances: vec![Vec::new(); survey.legs.len()] };
        let mut plans = Vec::new();
        for (place, leg) in survey.legs.iter().enumerate().rev() {
            outlook.chances[place].reserve_exact(leg.bounds.size() as usize);
            plans.push(match &leg.graph {
                Some(graph) => StagePolicy::Fight(outlook.fight(place, graph, stop)?),
                None => StagePolicy::Between(outlook.between_fights(place, stop)?),
            });
            if let Some(later) = outlook.chances.get_mut(place.max(kept) + 1) {
                *later = Vec::new();
            }
        }
        plans.reverse();
        Ok((outlook, plans))
    }

    fn fight(&mut self, place: usize, graph: &FightGraph, stop: Stop) -> Result<Vec<FightPolicy>, SolveError> {
        let &StageSpace { entry, bounds, packs, .. } = &self.survey.legs[place];
        let (mut table, mut policies, most) =
            (ValueTable::new(graph, bounds.most.scores), Vec::new(), bounds.most.scores);
        for pack in 0..bounds.packs() {
            if stop() {
                return Err(SolveError::Stopped);
            } else if pack < packs {
                policies.push(table.optimise(&self.with_pack(place + 1, pack)));
            }
            for (skill, node) in bounds.skills().map(|skill| (skill, graph.id(skill, &entry.scene))) {
                for luck in 0..=most.luck {
                    let value = |stamina| table.value(Scores { skill, stamina, luck }, node);
                    self.chances[place].extend((1..=most.stamina).map(value));
                }
            }
        }
        Ok(policies)
    }

    /// Evaluates a stage that is not a fight. Smaller packs come first, so a rest can look up the value after a meal.
    fn between_fights(&mut self, place: usize, stop: Stop) -> Result<Vec<u8>, SolveError> {
        let (&StageSpace { entry, bounds, .. }, mut choices) = (&self.survey.legs[place], Vec::new());
        for pack in 0..bounds.packs() {
            if stop() {
                return Err(SolveError::Stopped);
            }
            for hero in bounds.conditions(pack) {
                let moment = RouteState { hero, ..entry };
                let chance = if self.stages.due(&moment) == Pending::Choice {
                    let all = self.stages.choices(self.survey.starting, &moment);
                    let (choice, chance) = best(all.into_iter().map(|choice| self.after(&moment, choice)));
                    choices.push(choice as u8);
                    chance
                } else {
                    self.expected_value(&moment)
                };
                self.chances[place].push(chance);
            }
        }
        Ok(choices)
    }

    /// The value of entering a stage with this pack, by the hero's scores. Unreachable scores that lie outside the
    /// bounds are clamped.
    fn with_pack(&self, place: usize, pack: usize) -> impl Fn(Scores) -> f64 {
        let (bounds, chances) = (&self.survey.legs[place].bounds, &self.chances[place]);
        move |scores| chances[bounds.index_in(pack, bounds.nearest(scores))]
    }

    /// The best chance of surviving from a state between fights, or at the start of a fight.
    pub fn value(&self, moment: &RouteState) -> f64 {
        let place = self.survey.place(moment);
        match moment.step {
            _ if moment.hero.is_dead() => 0.0,
            step if step > self.survey.legs[place].entry.step => self.expected_value(moment),
            _ => self.with_pack(place, self.survey.legs[place].bounds.pack(&moment.hero))(moment.hero.scores),
        }
    }

    pub fn after(&self, moment: &RouteState, made: Move) -> f64 {
        self.value(&self.stages.after(self.survey.starting, moment, made, Luck::Untested))
    }

    fn expected_value(&self, moment: &RouteState) -> f64 {
        match self.stages.due(moment) {
            Pending::Nothing => 1.0,
            due => due.outcomes().into_iter().map(|(made, chance)| chance * self.after(moment, made)).sum(),
        }
    }

    /// Solves the fight at `at`, and passes `ask` a value function. The function is valid for `moments`, which must
    /// follow `at`, at their own Stamina or any lower.
    pub fn in_fight<T>(
        &self,
        at: &RouteState,
        moments: impl Iterator<Item = RouteState>,
        ask: impl FnOnce(&dyn Fn(&RouteState) -> f64) -> T,
    ) -> Result<T, SolveError> {
        let (place, Some(fight)) = (self.survey.place(at), self.stages.fight_at(at)) else {
            return Ok(ask(&|moment| self.value(moment)));
        };
        let (bounds, goes_on) =
            (self.survey.legs[place].bounds, |next: &RouteState| next.stage == at.stage && !next.hero.is_dead());
        let entries = moments.filter(goes_on).map(|moment| (moment.hero.scores.skill, moment.scene)).collect();
        // Allow extra nodes: advice tries the enemy at every Stamina, including values that the fight cannot reach.
        let graph = FightGraph::new(fight, entries, true, 2 * survey::max_nodes(bounds.cells() as u64))?;
        let mut table = ValueTable::new(&graph, bounds.most.scores);
        table.optimise(&self.with_pack(place + 1, bounds.pack(&at.hero)));
        Ok(ask(&|moment| match goes_on(moment) {
            true => table.value(moment.hero.scores, graph.id(moment.hero.scores.skill, &moment.scene)),
            false => self.value(moment),
        }))
    }
}
