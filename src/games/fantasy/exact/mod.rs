//! The exact odds of a route, and the best play, by dynamic programming over every state of each stage.
//!
//! A pass from the last stage back gives each state's chance of surviving the route. A pass forward then follows
//! the hero's probability through those choices, for the rounds fought and what is left at the end.

mod best;
mod flow;
mod graph;
mod survey;
mod table;

use std::{collections::BTreeMap, sync::Arc};

pub use best::{Course, Outlook};
use serde::{Deserialize, Serialize};
pub use survey::Survey;
pub use table::{best, is_better};

use self::flow::{Flow, Mind};
use super::{rolls::Luck, route::Route, rules::*, scenario::*, tally::MEASURES};
use crate::batch::{Exact, Stop};

/// The most states of all fights and heroes: about a second, and a byte each for `optimal`.
pub const MOST_STATES: u64 = 90_000_000;
/// The same for `optimal` and a rolled hero, where the dice cannot stand in. Each kind of hero still keeps to the other.
pub const MOST_STATES_OF_ALL_HEROES: u64 = 1_000_000_000;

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
    /// The chance of surviving for a hero who starts with each Skill.
    pub by_skill: BTreeMap<u32, f64>,
    /// Too large to send from a worker, so whoever rolls the dice solves for themselves.
    #[serde(skip)]
    pub courses: Arc<Courses>,
}

/// What `optimal` does, by the hero's place in the route.
pub type Courses = BTreeMap<usize, Arc<Course>>;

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

/// If that takes no more than `most` states.
pub fn solve(route: &Route, strategy: LuckStrategy, most: u64, stop: Stop) -> Result<Solution, Unsolved> {
    let (mut solution, mut courses) = (Solution::default(), Courses::new());
    let surveys = Survey::all(route, strategy, most)?;
    let is_large = surveys.iter().map(|survey| survey.states).sum::<u64>() > MOST_STATES;
    for survey in surveys {
        if strategy == LuckStrategy::Optimal {
            let mut course = Course::new(&route.stages, survey, stop)?;
            Walk { route, survey: &course.survey, strategy, course: Some(&course) }.add_to(&mut solution, stop)?;
            if is_large {
                course.compact();
            }
            let course = Arc::new(course);
            courses.extend(course.survey.heroes.iter().map(|&hero| (hero, course.clone())));
        } else {
            Walk { route, survey: &survey, strategy, course: None }.add_to(&mut solution, stop)?;
        }
    }
    Ok(Solution { survives: solution.survives.min(1.0), courses: courses.into(), ..solution })
}

/// The pass forward, for one kind of hero. The chances at each leg are by the numbers that its reach gives.
struct Walk<'a> {
    route: &'a Route,
    survey: &'a Survey,
    strategy: LuckStrategy,
    course: Option<&'a Course>,
}

impl Walk<'_> {
    fn add_to(&self, solution: &mut Solution, stop: Stop) -> Result<(), Unsolved> {
        let (legs, heroes) = (&self.survey.legs, self.survey.heroes.iter().map(|&hero| &self.route.heroes[hero]));
        let mut arriving = vec![0.0; legs[0].reach.size() as usize];
        heroes.for_each(|hero| arriving[legs[0].reach.index(&hero.start.hero)] += hero.chance);
        for (place, next) in legs.iter().skip(1).enumerate() {
            let mut leaving = vec![0.0; next.reach.size() as usize];
            let mut leave = |hero: Condition, chance: f64| leaving[next.reach.index(&hero)] += chance;
            for (pack, chances) in arriving.chunks(arriving.len() / legs[place].reach.packs()).enumerate() {
                if stop() {
                    return Err(Unsolved::Stopped);
                } else if chances.iter().any(|&chance| chance > 0.0) {
                    solution.rounds += self.cross(place, pack, chances, &mut leave);
                }
            }
            arriving = leaving;
        }
        let (end, skills) = (legs[legs.len() - 1].reach, if self.route.is_rolled() { 6.0 } else { 1.0 });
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

    /// Takes those with one pack through a leg, and gives the rounds that they fight.
    fn cross(&self, place: usize, pack: usize, chances: &[f64], leave: &mut impl FnMut(Condition, f64)) -> f64 {
        let leg = &self.survey.legs[place];
        let arrivals = leg.reach.conditions(pack).zip(chances).filter(|&(_, &chance)| chance > 0.0);
        let Some((fight, graph)) = self.route.stages.fight_at(&leg.entry).zip(leg.graph.as_deref()) else {
            arrivals.for_each(|(hero, &chance)| self.undergo(Moment { hero, ..leg.entry }, chance, leave));
            return 0.0;
        };
        let fixed = Mind::Fixed(self.strategy, self.survey.starting);
        let mut flow = Flow::new(
            fight,
            graph,
            leg.reach,
            self.course.and_then(|of| of.policy(place, pack)).map_or(fixed, Mind::Best),
        );
        for (Condition { scores, .. }, &chance) in arrivals {
            flow.arrive(scores.luck, scores.stamina, graph.id(scores.skill, &leg.entry.scene), chance);
        }
        let like = leg.reach.with_pack(pack);
        flow.run(|scores, chance| leave(Condition { scores, ..like }, chance))
    }

    /// Between fights.
    fn undergo(&self, moment: Moment, chance: f64, leave: &mut impl FnMut(Condition, f64)) {
        let (stages, starting) = (&self.route.stages, self.survey.starting);
        let outcomes = match (stages.due(&moment), self.course) {
            (Due::Choice, Some(course)) => vec![(course.choice(stages, &moment), 1.0)],
            (Due::Choice, None) => vec![(stages.habit(starting, &moment), 1.0)],
            (due, _) => due.outcomes(),
        };
        for (made, share) in outcomes.into_iter().filter(|&(_, share)| share > 0.0) {
            match stages.after(starting, &moment, made, Luck::Untested) {
                next if next.hero.is_dead() => {}
                next if next.stage > moment.stage => leave(next.hero, chance * share),
                next => self.undergo(next, chance * share, leave),
            }
        }
    }
}
