//! The exact odds of a route, and the best play, by dynamic programming over every state of each stage.
//!
//! For `optimal`, a backward pass finds the best choice in each state. A forward pass then propagates probability
//! through the strategy's choices, which gives the chance of surviving, the mean rounds and the final scores.

mod best;
mod flow;
mod graph;
mod survey;
mod table;

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use self::flow::{DecisionRule, FightForwardPass};
use super::{
    rolls::Luck,
    route::Route,
    rules::{HeroState, Pending, RouteState},
    scenario::LuckStrategy,
    tally::MEASURES,
};
use crate::batch::{Exact, Stop};
pub use best::{OptimalPolicy, ValueFunction};
pub use survey::StateSpace;
pub use table::{best, is_better};

/// The limit on states over all fights and heroes. They take about a second, and a byte each for `optimal`.
pub const MAX_STATES: u64 = 90_000_000;
/// The limit for `optimal`, which cannot fall back on sampling. Each group of heroes is still held to [`MAX_STATES`].
pub const MAX_OPTIMAL_STATES: u64 = 1_000_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum SolveError {
    #[error("this route is too large to solve exactly")]
    TooLarge,
    #[error("a damage of 0 lets this fight go round in circles, which the exact solver does not follow")]
    Circular,
    #[error("the exact solver was stopped")]
    Stopped,
}

/// Exact results. Probabilities and means are over all runs, won or lost, unless a field says otherwise.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Solution {
    pub survives: f64,
    pub rounds: f64,
    /// The probability of surviving with each final Stamina.
    pub stamina_left: BTreeMap<u32, f64>,
    /// The probability of surviving with each final Luck.
    pub luck_left: BTreeMap<u32, f64>,
    /// The chance of surviving for a hero who starts with each Skill.
    pub by_skill: BTreeMap<u32, f64>,
    /// Not serialised, as it is too large to send from a worker. Each worker that samples solves the route itself.
    #[serde(skip)]
    pub policies: Arc<OptimalPolicies>,
}

/// The optimal policy for each hero, by index into [`Route::heroes`].
pub type OptimalPolicies = BTreeMap<usize, Arc<OptimalPolicy>>;

impl Solution {
    pub fn as_exact(&self) -> Exact {
        let over_wins = |chances: &BTreeMap<u32, f64>| {
            let total: f64 = chances.iter().map(|(&value, chance)| f64::from(value) * chance).sum();
            if self.survives > 0.0 { total / self.survives } else { 0.0 }
        };
        let means = [self.rounds, over_wins(&self.stamina_left), over_wins(&self.luck_left)];
        MEASURES.exact([self.survives, 1.0 - self.survives], means)
    }
}

/// Solves the route under a strategy. Fails if that needs more than `most` states.
pub fn solve(route: &Route, strategy: LuckStrategy, most: u64, stop: Stop) -> Result<Solution, SolveError> {
    let (mut solution, mut policies) = (Solution::default(), OptimalPolicies::new());
    let surveys = StateSpace::all(route, strategy, most)?;
    let is_large = surveys.iter().map(|survey| survey.states).sum::<u64>() > MAX_STATES;
    for survey in surveys {
        if strategy == LuckStrategy::Optimal {
            let mut optimal = OptimalPolicy::new(&route.stages, survey, stop)?;
            ForwardPass { route, survey: &optimal.survey, strategy, optimal: Some(&optimal) }
                .add_to(&mut solution, stop)?;
            if is_large {
                optimal.compact();
            }
            let optimal = Arc::new(optimal);
            policies.extend(optimal.survey.heroes.iter().map(|&hero| (hero, optimal.clone())));
        } else {
            ForwardPass { route, survey: &survey, strategy, optimal: None }.add_to(&mut solution, stop)?;
        }
    }
    Ok(Solution { survives: solution.survives.min(1.0), policies: policies.into(), ..solution })
}

/// The forward pass for one group of heroes. The probabilities at each stage are indexed by `StateBounds::index`.
struct ForwardPass<'a> {
    route: &'a Route,
    survey: &'a StateSpace,
    strategy: LuckStrategy,
    optimal: Option<&'a OptimalPolicy>,
}

impl ForwardPass<'_> {
    fn add_to(&self, solution: &mut Solution, stop: Stop) -> Result<(), SolveError> {
        let (legs, heroes) = (&self.survey.legs, self.survey.heroes.iter().map(|&hero| &self.route.heroes[hero]));
        let mut arriving = vec![0.0; legs[0].bounds.size() as usize];
        heroes.for_each(|hero| arriving[legs[0].bounds.index(&hero.start.hero)] += hero.chance);
        for (place, next) in legs.iter().skip(1).enumerate() {
            let mut leaving = vec![0.0; next.bounds.size() as usize];
            let mut leave = |hero: HeroState, chance: f64| leaving[next.bounds.index(&hero)] += chance;
            for (pack, chances) in arriving.chunks(arriving.len() / legs[place].bounds.packs()).enumerate() {
                if stop() {
                    return Err(SolveError::Stopped);
                } else if chances.iter().any(|&chance| chance > 0.0) {
                    solution.rounds += self.cross(place, pack, chances, &mut leave);
                }
            }
            arriving = leaving;
        }
        let (end, skills) = (legs[legs.len() - 1].bounds, if self.route.is_rolled() { 6.0 } else { 1.0 });
        let of_skill = solution.by_skill.entry(self.survey.starting.skill).or_default();
        let survivors = (0..end.packs()).flat_map(|pack| end.conditions(pack)).zip(arriving);
        for (hero, chance) in survivors.filter(|&(_, chance)| chance > 0.0) {
            solution.survives += chance;
            *solution.stamina_left.entry(hero.scores.stamina).or_default() += chance;
            *solution.luck_left.entry(hero.scores.luck).or_default() += chance;
            *of_skill += chance * skills;
        }
        Ok(())
    }

    /// Propagates the probabilities of one pack through a stage. Returns the rounds fought, weighted by probability.
    fn cross(&self, place: usize, pack: usize, chances: &[f64], leave: &mut impl FnMut(HeroState, f64)) -> f64 {
        let leg = &self.survey.legs[place];
        let arrivals = leg.bounds.conditions(pack).zip(chances).filter(|&(_, &chance)| chance > 0.0);
        let Some((fight, graph)) = self.route.stages.fight_at(&leg.entry).zip(leg.graph.as_deref()) else {
            arrivals
                .for_each(|(hero, &chance)| self.cross_between_fights(RouteState { hero, ..leg.entry }, chance, leave));
            return 0.0;
        };
        let fixed = DecisionRule::Fixed(self.strategy, self.survey.starting);
        let mut flow = FightForwardPass::new(
            fight,
            graph,
            leg.bounds,
            self.optimal.and_then(|optimal| optimal.policy(place, pack)).map_or(fixed, DecisionRule::Best),
        );
        for (HeroState { scores, .. }, &chance) in arrivals {
            flow.arrive(scores.luck, scores.stamina, graph.id(scores.skill, &leg.entry.scene), chance);
        }
        let like = leg.bounds.with_pack(pack);
        flow.run(|scores, chance| leave(HeroState { scores, ..like }, chance))
    }

    /// Propagates one state's probability through a stage that is not a fight.
    fn cross_between_fights(&self, moment: RouteState, chance: f64, leave: &mut impl FnMut(HeroState, f64)) {
        let (stages, starting) = (&self.route.stages, self.survey.starting);
        let outcomes = match (stages.due(&moment), self.optimal) {
            (Pending::Choice, Some(optimal)) => vec![(optimal.choice(stages, &moment), 1.0)],
            (Pending::Choice, None) => vec![(stages.fixed_choice(starting, &moment), 1.0)],
            (due, _) => due.outcomes(),
        };
        for (made, share) in outcomes.into_iter().filter(|&(_, share)| share > 0.0) {
            match stages.after(starting, &moment, made, Luck::Untested) {
                next if next.hero.is_dead() => {}
                next if next.stage > moment.stage => leave(next.hero, chance * share),
                next => self.cross_between_fights(next, chance * share, leave),
            }
        }
    }
}
