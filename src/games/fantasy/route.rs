//! A scenario that has been checked and laid out in stages, with every hero that it could start with.

use std::{collections::BTreeMap, sync::OnceLock};

use enum_map::EnumMap;

use super::{
    reach::StateBounds,
    rolls::Clash,
    rules::{Fight, Foe, Stage, Stages},
    scenario::{Draft, Event, Scenario, Stop, limits},
    starting::{StartingHero, heroes},
};
use crate::text::{Problem, Problems};

#[derive(Debug, Clone)]
pub struct Route {
    pub scenario: Scenario,
    pub stages: Stages,
    /// For each stage, the index of the scenario's stop that it begins with or comes just before.
    pub stops: Vec<usize>,
    /// Just one, unless the hero is rolled.
    pub heroes: Vec<StartingHero>,
    pub(super) length: OnceLock<Option<u32>>,
    pub(super) refusal: OnceLock<Option<String>>,
}

impl Route {
    /// Checks a draft for odds or advice, which need something left to play.
    pub fn new(draft: Draft) -> Result<(Self, Vec<Problem>), Problems> {
        let (stops, mut problems) = (&draft.scenario.stops, Problems::default());
        let last_fight = stops.iter().rposition(|stop| stop.enemy().is_some());
        let last_event = stops.iter().rposition(|stop| matches!(stop, Stop::Event(_)));
        if last_fight.or(last_event).is_none() {
            problems.error(None, "there is nobody to fight; add an enemy, as in \"enemy skill 7, stamina 6\"");
        } else {
            report_idle_stops(&draft, last_fight, last_event, &mut problems);
        }
        if draft.scenario.hero.arms.picks_targets && stops.iter().filter_map(Stop::enemy).all(|enemy| !enemy.together) {
            problems.warn(draft.picks_line, "no enemies are fought \"together\", so there are no targets to pick");
        }
        let route = Self::laid_out(&draft, last_fight.max(last_event).map_or(0, |last| last + 1), &mut problems);
        if problems.errors.is_empty() && route.stages.at(&route.heroes[0].start).is_none() {
            problems.error(draft.so_far_line, "these moves leave nothing to play; take back the last, or add an enemy");
        }
        problems.or(route)
    }

    /// Checks a draft for the adventure sheet, whose route may be finished or empty.
    pub fn in_play(draft: &Draft) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let route = Self::laid_out(draft, draft.scenario.stops.len(), &mut problems);
        problems.or(route).map(|(route, _)| route)
    }

    /// Lays out the first `count` stops.
    fn laid_out(draft: &Draft, count: usize, problems: &mut Problems) -> Self {
        let (stops, stages) = stages(draft, count, problems).into_iter().unzip();
        let (scenario, stages) = (draft.scenario.clone(), Stages(stages));
        let heroes = heroes(scenario.hero, &stages);
        let mut route = Self { scenario, stages, stops, heroes, length: OnceLock::new(), refusal: OnceLock::new() };
        if !problems.errors.is_empty() {
            return route;
        }
        match route.replayed() {
            Ok(start) => route.heroes[0].start = start,
            Err(why) => problems.error(draft.so_far_line, why),
        }
        for (stage, foe) in route.deadlocks() {
            let message = "this fight could never end: the hero cannot wound this enemy, and nobody can wound the hero; change a Skill or a damage";
            problems.error(draft.line_of(route.stops[stage] + foe), message);
        }
        route
    }

    pub fn is_rolled(&self) -> bool {
        self.scenario.hero.sheet.is_none()
    }

    /// The index in [`Self::heroes`] of the hero rolled up by these four dice, each from 0 to 5.
    pub fn rolled([skill, stamina, more_stamina, luck]: [u8; 4]) -> usize {
        (usize::from(skill) * 11 + usize::from(stamina + more_stamina)) * 6 + usize::from(luck)
    }

    /// Maps the stage of each fight that could last for ever, at some Skill the hero may have, to the foe responsible.
    fn deadlocks(&self) -> BTreeMap<usize, usize> {
        let stuck = |(stage, bounds): (usize, StateBounds)| {
            let fight = self.stages.get(stage)?.fight()?;
            Some((stage, bounds.after_drains(fight).skills().find_map(|skill| deadlock(fight, skill))?))
        };
        let of_a_skill = self.heroes.chunk_by(|one, other| one.starting.skill == other.starting.skill);
        let reaches = of_a_skill.map(|heroes| StateBounds::along(&self.stages, &Vec::from_iter(heroes)));
        reaches.flat_map(|reaches| (self.heroes[0].start.stage.into()..).zip(reaches)).filter_map(stuck).collect()
    }
}

/// Reports stops that come too late to have any effect.
fn report_idle_stops(draft: &Draft, last_fight: Option<usize>, last_event: Option<usize>, problems: &mut Problems) {
    const IDLE: &str = "no fight comes after this, so it changes nothing";
    let mut last_idle = None;
    for (index, stop) in draft.scenario.stops.iter().enumerate().filter(|&(index, _)| Some(index) > last_fight) {
        let (line, is_after_all) = (draft.line_of(index), Some(index) > last_event);
        match stop {
            Stop::Ally(_) => problems.error(line, "an ally is for the next fight, and none comes; put it before one"),
            Stop::Carries(..) if is_after_all => {
                problems.warn(line, format!("{IDLE}; to set out with it, put it first"))
            }
            Stop::Provision(_) if is_after_all => last_idle = Some(line),
            Stop::Then(_) => last_idle = Some(line),
            _ => {}
        }
    }
    if let Some(line) = last_idle {
        problems.warn(line, IDLE);
    }
}

/// The stages of the first `count` stops, each with the index of its stop.
fn stages(draft: &Draft, count: usize, problems: &mut Problems) -> Vec<(usize, Stage)> {
    let (stops, mut stages) = (&draft.scenario.stops, Vec::new());
    let (mut arms, mut ally, mut carried, mut met) = (draft.scenario.hero.arms, None, EnumMap::<_, u32>::default(), 0);
    for (index, stop) in stops.iter().enumerate().take(count) {
        let mut refuse = |why: &str| problems.error(draft.line_of(index), why);
        let stage = match *stop {
            Stop::Enemy(ref enemy) if enemy.together => {
                if stops[..index].last().and_then(Stop::enemy).is_none() {
                    let clause = if enemy.in_turn { "in turn" } else { "together" };
                    refuse(&format!("\"{clause}\" needs an enemy just before it to join; move it, or drop that"));
                }
                continue;
            }
            Stop::Enemy(ref first) => {
                let others = stops[index + 1..].iter().map_while(|stop| stop.enemy().filter(|enemy| enemy.together));
                let enemies: Vec<_> = [first].into_iter().chain(others).collect();
                let Some(fight) = Fight::new(&enemies, met + 1, ally.take(), arms) else {
                    refuse("too many enemies in one fight have wounds or hits to count; split the fight");
                    continue;
                };
                met += enemies.len();
                Stage::Fight(Box::new(fight))
            }
            Stop::Ally(ref new) => {
                if ally.replace(new.clone()).is_some() {
                    refuse("the next fight has an ally already; keep one of the two");
                }
                continue;
            }
            Stop::Then(then) => {
                arms = arms.then(then);
                continue;
            }
            Stop::Carries(provision, count) => {
                carried[provision] += count;
                if !limits::CARRIED.contains(&carried[provision]) {
                    refuse(&format!("the limit is {} in all; carry fewer", provision.counted(*limits::CARRIED.end())));
                }
                Stage::Carries(provision, count as u8)
            }
            Stop::Provision(provision) => Stage::Provision(provision),
            Stop::Event(ref event) => Stage::Event(event.clone()),
        };
        let may_harm = matches!(stage, Stage::Fight(_) | Stage::Event(Event { is_a_gain: false, .. }));
        stages.extend((may_harm && carried.values().any(|&count| count > 0)).then_some((index, Stage::Rest)));
        stages.push((index, stage));
    }
    stages
}

/// The first foe against which a fight could last for ever. Luck runs out and an ally may fall, so both are ignored.
fn deadlock(fight: &Fight, skill: u32) -> Option<usize> {
    let can =
        |foe: &Foe, clash| Clash::chances(skill as i32 + fight.arms.attack - foe.strength())[clash as usize] > 0.0;
    let ends_it = |foe: &Foe| {
        let (enemy, stays) = (&foe.enemy, foe.enemy.leaves_after_rounds.is_none());
        let kills = can(foe, Clash::Lost) && (enemy.damage.most() > 0 || enemy.kills_on_hits.is_some());
        stays
            && (kills
                || enemy.each_round.is_some_and(|hazard| hazard.damage.most() > 0)
                || enemy.escape_after_rounds.is_some())
    };
    (0..fight.foes.len()).find(|&target| {
        let foe = &fight.foes[target];
        let falls = can(foe, Clash::Won) && (fight.arms.damage.most() > 0 || foe.enemy.falls_on_hits.is_some());
        // If the other foes can be beaten first, any foe may be left alone with the hero.
        let beside =
            fight.foes[target + 1..].iter().take_while(|foe| !fight.can_wound_any_foe() && !foe.enemy.in_turn).count();
        let left = &fight.foes[target..=target + beside];
        !falls && foe.enemy.leaves_after_rounds.is_none() && !left.iter().any(ends_it)
    })
}
