//! The pass back over a whole route, which finds the best choices and what they are worth.

use super::{
    Unsolved,
    graph::Graph,
    survey::{self, Leg, Survey},
    table::{Policy, Table, best},
};
use crate::{
    batch::Stop,
    games::fantasy::{rolls::*, rules::*, scenario::*},
};

/// What `optimal` does anywhere on the route, for one kind of hero.
#[derive(Debug)]
pub struct Course {
    pub survey: Survey,
    /// By leg.
    plans: Vec<Plan>,
}

#[derive(Debug)]
pub enum Plan {
    /// By pack.
    Fight(Vec<Policy>),
    /// At a rest, the place of the choice for each condition.
    Between(Vec<u8>),
}

/// The best chance of surviving the route, for each condition in which a leg can be entered.
pub struct Outlook<'a> {
    stages: &'a Stages,
    survey: &'a Survey,
    /// By leg. One that is not needed any more may be empty.
    chances: Vec<Vec<f64>>,
}

impl Course {
    pub fn new(stages: &Stages, survey: Survey, stop: Stop) -> Result<Self, Unsolved> {
        let (_, plans) = Outlook::new(stages, &survey, 0, stop)?;
        Ok(Self { survey, plans })
    }

    /// Makes it several times smaller, for keeping beside hundreds of others.
    pub fn compact(&mut self) {
        for plan in &mut self.plans {
            if let Plan::Fight(policies) = plan {
                policies.iter_mut().for_each(Policy::compact);
            }
        }
    }

    /// For a hero who takes this pack into the fight of a leg.
    pub(super) fn policy(&self, place: usize, pack: usize) -> Option<&Policy> {
        let Plan::Fight(policies) = &self.plans[place] else { return None };
        policies.get(pack).or(policies.last())
    }

    pub fn choice(&self, stages: &Stages, moment: &Moment) -> Move {
        stages.choices(self.survey.starting, moment)[usize::from(self.chosen(moment))]
    }

    pub fn tests(&self, moment: &Moment, clash: Clash) -> bool {
        self.chosen(moment) >> clash as u8 & 1 == 1
    }

    fn chosen(&self, moment @ Moment { hero, scene, .. }: &Moment) -> u8 {
        let place = self.survey.place(moment);
        let Leg { reach, graph, .. } = &self.survey.legs[place];
        match (&self.plans[place], graph.as_ref().zip(self.policy(place, reach.pack(hero)))) {
            (_, Some((graph, policy))) => policy.at(hero.scores, graph.id(hero.scores.skill, scene)),
            (Plan::Between(choices), _) => choices[reach.index(hero)],
            _ => 0,
        }
    }
}

impl<'a> Outlook<'a> {
    /// It is good for the first `kept` legs. Also gives what is best in each.
    pub fn new(stages: &'a Stages, survey: &'a Survey, kept: usize, stop: Stop) -> Result<(Self, Vec<Plan>), Unsolved> {
        let mut outlook = Self { stages, survey, chances: vec![Vec::new(); survey.legs.len()] };
        let mut plans = Vec::new();
        for (place, leg) in survey.legs.iter().enumerate().rev() {
            outlook.chances[place].reserve_exact(leg.reach.size() as usize);
            plans.push(match &leg.graph {
                Some(graph) => Plan::Fight(outlook.fight(place, graph, stop)?),
                None => Plan::Between(outlook.between_fights(place, stop)?),
            });
            outlook.chances.iter_mut().skip(place.max(kept) + 1).take(1).for_each(|later| *later = Vec::new());
        }
        plans.reverse();
        Ok((outlook, plans))
    }

    fn fight(&mut self, place: usize, graph: &Graph, stop: Stop) -> Result<Vec<Policy>, Unsolved> {
        let &Leg { entry, reach, packs, .. } = &self.survey.legs[place];
        let (mut table, mut policies, most) = (Table::new(graph, reach.most.scores), Vec::new(), reach.most.scores);
        for pack in 0..reach.packs() {
            if stop() {
                return Err(Unsolved::Stopped);
            } else if pack < packs {
                policies.push(table.optimise(&self.with_pack(place + 1, pack)));
            }
            for (skill, node) in reach.skills().map(|skill| (skill, graph.id(skill, &entry.scene))) {
                for luck in 0..=most.luck {
                    let worth = |stamina| table.worth(Scores { skill, stamina, luck }, node);
                    self.chances[place].extend((1..=most.stamina).map(worth));
                }
            }
        }
        Ok(policies)
    }

    /// Lighter packs come first, so that a rest can look up what follows a meal.
    fn between_fights(&mut self, place: usize, stop: Stop) -> Result<Vec<u8>, Unsolved> {
        let (&Leg { entry, reach, .. }, mut choices) = (&self.survey.legs[place], Vec::new());
        for pack in 0..reach.packs() {
            if stop() {
                return Err(Unsolved::Stopped);
            }
            for hero in reach.conditions(pack) {
                let moment = Moment { hero, ..entry };
                let chance = if self.stages.due(&moment) == Due::Choice {
                    let all = self.stages.choices(self.survey.starting, &moment);
                    let (choice, chance) = best(all.into_iter().map(|choice| self.after(&moment, choice)));
                    choices.push(choice as u8);
                    chance
                } else {
                    self.by_the_dice(&moment)
                };
                self.chances[place].push(chance);
            }
        }
        Ok(choices)
    }

    /// Of those who enter a leg with one pack. Scores that nobody can have may lead out of reach, and count as the nearest.
    fn with_pack(&self, place: usize, pack: usize) -> impl Fn(Scores) -> f64 {
        let (reach, chances) = (&self.survey.legs[place].reach, &self.chances[place]);
        move |scores| chances[reach.index_in(pack, reach.nearest(scores))]
    }

    /// Between fights, or on the way into one.
    pub fn worth(&self, moment: &Moment) -> f64 {
        let place = self.survey.place(moment);
        match moment.step {
            _ if moment.hero.is_dead() => 0.0,
            step if step > self.survey.legs[place].entry.step => self.by_the_dice(moment),
            _ => self.with_pack(place, self.survey.legs[place].reach.pack(&moment.hero))(moment.hero.scores),
        }
    }

    pub fn after(&self, moment: &Moment, made: Move) -> f64 {
        self.worth(&self.stages.after(self.survey.starting, moment, made, Luck::Untested))
    }

    fn by_the_dice(&self, moment: &Moment) -> f64 {
        match self.stages.due(moment) {
            Due::Nothing => 1.0,
            due => due.outcomes().into_iter().map(|(made, chance)| chance * self.after(moment, made)).sum(),
        }
    }

    /// Lends `ask` the worth of these `moments`, which follow `at` in its fight, at their own Stamina or any lower.
    pub fn in_fight<T>(
        &self,
        at: &Moment,
        moments: impl Iterator<Item = Moment>,
        ask: impl FnOnce(&dyn Fn(&Moment) -> f64) -> T,
    ) -> Result<T, Unsolved> {
        let (place, Some(fight)) = (self.survey.place(at), self.stages.fight_at(at)) else {
            return Ok(ask(&|moment| self.worth(moment)));
        };
        let (reach, goes_on) =
            (self.survey.legs[place].reach, |of: &Moment| of.stage == at.stage && !of.hero.is_dead());
        let entries = moments.filter(goes_on).map(|moment| (moment.hero.scores.skill, moment.scene)).collect();
        // There may be more scenes than the fight itself can come to, as the enemy is put at every Stamina.
        let graph = Graph::new(fight, entries, true, 2 * survey::room(reach.cells() as u64))?;
        let mut table = Table::new(&graph, reach.most.scores);
        table.optimise(&self.with_pack(place + 1, reach.pack(&at.hero)));
        Ok(ask(&|moment| match goes_on(moment) {
            true => table.worth(moment.hero.scores, graph.id(moment.hero.scores.skill, &moment.scene)),
            false => self.worth(moment),
        }))
    }
}
