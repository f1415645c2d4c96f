//! The exact odds of a route, and the best use of Luck, by dynamic programming over every state of each fight.
//!
//! A pass from the last fight back gives each state's chance of surviving the route. A pass forward then follows
//! the hero's probability through those choices, for the rounds fought and what is left at the end.

mod space;
mod table;

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
pub use table::{Policy, Table};

use self::space::Space;
use super::{route::*, scenario::LuckStrategy, tally::MEASURES};
use crate::batch::{Exact, Stop};

/// The most states of one fight, and of all fights and heroes: about 200 MB, and some seconds.
const MOST_IN_A_FIGHT: u128 = 12_000_000;
const MOST_IN_ALL: u128 = 60_000_000;
/// `optimal` weighs every state, where a fixed strategy visits only those that it reaches.
const MOST_OPTIMISED: u128 = 40_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Unsolved {
    #[error("this route is too large to solve exactly")]
    TooLarge,
    #[error("a damage of 0 lets this fight go round in circles, which the exact solver does not follow")]
    Circular,
    #[error("the exact solver was stopped")]
    Stopped,
}

/// Shares of all fights, won or lost, unless a field says otherwise.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Solution {
    pub survives: f64,
    pub rounds: f64,
    /// The chance of surviving with each score.
    pub stamina_left: BTreeMap<u32, f64>,
    pub luck_left: BTreeMap<u32, f64>,
    /// The chance of surviving for a hero of each Skill.
    pub by_skill: BTreeMap<u32, f64>,
    /// Too large to send from a worker, so whoever rolls the dice solves for themselves.
    #[serde(skip)]
    pub policies: Arc<Policies>,
}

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

/// What `optimal` does for one hero, by fight.
type Course = Vec<Policy>;
/// By hero.
pub type Policies = Vec<Course>;

/// How many states solving the route takes.
pub fn size(route: &Route, strategy: LuckStrategy) -> Result<u128, Unsolved> {
    let mut foes = route.fights.iter().flat_map(|fight| &fight.foes);
    let counts_harmless_hits = foes.any(|foe| foe.enemy.damage == 0 && foe.enemy.kills_on_hits.is_some());
    if route.scenario.hero.damage == 0 || counts_harmless_hits {
        return Err(Unsolved::Circular);
    }
    let mut total = 0;
    for space in route.heroes.iter().flat_map(|(hero, _)| spaces(route, hero, strategy)) {
        total += Some(space.size()).filter(|&size| size <= MOST_IN_A_FIGHT).ok_or(Unsolved::TooLarge)?;
    }
    let most = if strategy == LuckStrategy::Optimal { MOST_OPTIMISED } else { MOST_IN_ALL };
    if total <= most { Ok(total) } else { Err(Unsolved::TooLarge) }
}

pub fn solve(route: &Route, strategy: LuckStrategy, stop: Stop) -> Result<Solution, Unsolved> {
    size(route, strategy)?;
    let (mut solution, mut all_policies) = (Solution::default(), Vec::new());
    let skills = if route.is_rolled() { 6.0 } else { 1.0 };
    for (hero, weight) in &route.heroes {
        let policies = match strategy {
            LuckStrategy::Optimal => optimise(route, hero, stop, |_| {})?,
            _ => Vec::new(),
        };
        let mut arriving = BTreeMap::from([((hero.sheet.stamina, hero.sheet.luck), *weight)]);
        for (index, space) in spaces(route, hero, strategy).enumerate() {
            if stop() {
                return Err(Unsolved::Stopped);
            }
            let rounds;
            (arriving, rounds) =
                Table::new(&route.fights[index], hero, space).flow(&arriving, strategy, policies.get(index));
            solution.rounds += rounds;
        }
        solution.by_skill.entry(hero.sheet.skill).or_default();
        for ((stamina, luck), chance) in arriving {
            solution.survives += chance;
            *solution.stamina_left.entry(stamina).or_default() += chance;
            *solution.luck_left.entry(luck).or_default() += chance;
            *solution.by_skill.entry(hero.sheet.skill).or_default() += chance * skills;
        }
        all_policies.push(policies);
    }
    Ok(Solution { survives: solution.survives.min(1.0), policies: all_policies.into(), ..solution })
}

/// The best choices in each fight. `first` is shown the first fight's table, with its chances.
pub fn optimise(route: &Route, hero: &Adventurer, stop: Stop, first: impl FnOnce(&Table)) -> Result<Course, Unsolved> {
    let spaces: Vec<_> = spaces(route, hero, LuckStrategy::Optimal).collect();
    let (mut policies, mut later) = (Vec::new(), None::<Table>);
    for (fight, space) in route.fights.iter().zip(spaces).rev() {
        if stop() {
            return Err(Unsolved::Stopped);
        }
        let mut table = Table::new(fight, hero, space);
        policies.push(table.optimise(later.as_ref()));
        later = Some(table);
    }
    later.inspect(first);
    policies.reverse();
    Ok(policies)
}

/// The states of each fight. With `never`, Luck has only the one value that it arrives with.
fn spaces<'a>(route: &'a Route, hero: &'a Adventurer, strategy: LuckStrategy) -> impl Iterator<Item = Space> + 'a {
    let sheet = hero.sheet;
    route.fights.iter().scan((sheet.stamina, sheet.luck), move |(stamina, luck), fight| {
        let most = fight.start(hero, *stamina, *luck);
        (*stamina, *luck) = (most.stamina, most.luck);
        Some(Space::new(fight, *stamina, if strategy == LuckStrategy::Never { *luck } else { 0 }..=*luck))
    })
}
