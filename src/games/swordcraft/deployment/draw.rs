//! Draws a scenario's unknowns (ranges, choices and who turns up) for each run, and deploys the result.

use std::{ops::RangeInclusive, sync::Arc};

use tiny_sort::stable::sort_by;

use super::Deployment;
use crate::{
    dice::RunId,
    games::swordcraft::{
        model::{Side, Stream},
        scenario::{Army, ArmyVariable, Person, Scenario, Unknown, level_of, levels_of},
    },
    text::{Label, abridged_list},
};

/// How many draws a run tries, if they cannot be deployed, before it falls back on the typical scenario.
const MAX_ATTEMPTS: usize = 30;

/// Something uncertain in a scenario, which each run draws at random.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum DrawnFactor {
    ArmyVariable(Side, ArmyVariable),
    /// The size or the doctrine of the warband with that index in its army.
    Warband(Side, usize, ArmyVariable),
    /// Which of the side's named people turn up.
    Turnout(Side),
}

impl Scenario {
    pub fn drawn_factors(&self) -> Vec<DrawnFactor> {
        let of_side = |(side, army): (Side, &Army)| {
            let settings = army.unknowns.iter().filter(|(_, unknown)| unknown.is_some());
            let turnout = army.people.iter().any(Person::is_a_maybe).then_some(DrawnFactor::Turnout(side));
            let warbands = army.warbands.iter().enumerate().flat_map(|(index, warband)| {
                let unknowns = warband.unknowns.iter().filter(|(_, unknown)| unknown.is_some());
                unknowns.map(move |(variable, _)| DrawnFactor::Warband(side, index, variable))
            });
            let settings = settings.map(|(variable, _)| DrawnFactor::ArmyVariable(side, variable));
            settings.chain(warbands).chain(turnout).collect::<Vec<_>>()
        };
        self.armies.iter().flat_map(of_side).collect()
    }

    /// The scenario with each range at its middle and each choice at its first option. Everyone who may come is kept.
    pub fn typical(&self) -> Self {
        let mut typical = self.clone();
        for factor in self.drawn_factors() {
            let Some((variable, unknown)) = factor.unknown(self) else { continue };
            factor.set(&mut typical, variable.pick(&self.armies[factor.side()], unknown, unknown.typical_share()).0);
        }
        typical
    }

    /// The scenario as `run` draws it, and the level that each factor came out at.
    fn drawn(&self, drawn_factors: &[DrawnFactor], run: RunId, attempt: usize) -> (Self, Vec<usize>) {
        let mut drawn = self.clone();
        let level = |&factor: &DrawnFactor| match factor {
            DrawnFactor::ArmyVariable(..) | DrawnFactor::Warband(..) => {
                let (value, level) = factor.pick(self, run, attempt).expect("it is in doubt");
                factor.set(&mut drawn, value);
                level
            }
            DrawnFactor::Turnout(side) => {
                let people = &mut drawn.armies[side].people;
                for person in people.iter_mut().filter(|person| person.is_a_maybe()) {
                    person.is_absent = !comes(person, side, run, attempt);
                    person.comes_percent = if person.is_absent { 0.0 } else { 100.0 };
                }
                level_of(&turnouts(&self.armies[side]), *turnouts(&drawn.armies[side]).end())
            }
        };
        let levels = drawn_factors.iter().map(level).collect();
        (drawn, levels)
    }
}

impl Unknown {
    fn typical_share(&self) -> f32 {
        if matches!(self, Self::Range(..)) { 0.5 } else { 0.0 }
    }
}

impl DrawnFactor {
    pub fn name(self, scenario: &Scenario) -> String {
        match self {
            Self::ArmyVariable(side, variable) => format!("{side} {variable}"),
            Self::Warband(side, index, variable) => {
                format!("{side} {} {variable}", scenario.armies[side].warbands[index].name)
            }
            Self::Turnout(side) => format!("{side} turnout"),
        }
    }

    pub fn side(self) -> Side {
        let (Self::ArmyVariable(side, _) | Self::Warband(side, ..) | Self::Turnout(side)) = self;
        side
    }

    /// The labels of the levels that this factor's results are reported by.
    pub fn levels(self, scenario: &Scenario) -> Vec<String> {
        let army = &scenario.armies[self.side()];
        match self.unknown(scenario) {
            Some((variable, unknown)) => variable.levels(army, unknown),
            None => levels_of(turnouts(army), |heads| heads.to_string()),
        }
    }

    /// The setting that is drawn, and what from. `None` for the turnout.
    fn unknown(self, scenario: &Scenario) -> Option<(ArmyVariable, &Unknown)> {
        let (variable, unknowns) = match self {
            Self::ArmyVariable(side, variable) => (variable, &scenario.armies[side].unknowns),
            Self::Warband(side, index, variable) => (variable, &scenario.armies[side].warbands[index].unknowns),
            Self::Turnout(_) => return None,
        };
        Some((variable, unknowns[variable].as_ref()?))
    }

    /// The value that `run` draws for the setting, and its level. `None` for the turnout.
    fn pick(self, scenario: &Scenario, run: RunId, attempt: usize) -> Option<(f32, usize)> {
        let (variable, unknown) = self.unknown(scenario)?;
        let owner = if let Self::Warband(_, index, _) = self { index as u16 + 1 } else { 0 };
        let stream = Stream::Unknown(self.side(), owner << 8 | variable as u16);
        Some(variable.pick(&scenario.armies[self.side()], unknown, share(stream, run, attempt)))
    }

    fn set(self, scenario: &mut Scenario, value: f32) {
        match self {
            Self::ArmyVariable(side, variable) => variable.set(&mut scenario.armies[side], Some(value)),
            Self::Warband(side, index, variable) => scenario.armies[side].warbands[index].set(variable, Some(value)),
            Self::Turnout(_) => {}
        }
    }
}

impl Deployment {
    /// The deployment that `run` fights. If the scenario has no unknowns, every run shares `self`.
    pub fn for_run(self: &Arc<Self>, run: RunId) -> Arc<Self> {
        if self.drawn_factors.is_empty() {
            return self.clone();
        }
        let attempt = |attempt| {
            let (scenario, levels) = self.scenario.drawn(&self.drawn_factors, run, attempt);
            Some(Self { levels, ..Self::deploy_both(scenario, self.ground.clone()).ok()? })
        };
        let typical =
            || Self::deploy_both(self.scenario.typical(), self.ground.clone()).expect("it was deployed before");
        Arc::new((0..MAX_ATTEMPTS).find_map(attempt).unwrap_or_else(typical))
    }

    /// Roughly how many more fighters `side` has in `run` than in the typical scenario, without deploying them.
    pub fn extra_heads(&self, side: Side, run: RunId) -> f32 {
        let army = &self.scenario.armies[side];
        let extra = |factor: &DrawnFactor| match factor.unknown(&self.scenario) {
            Some((ArmyVariable::Size, unknown)) => {
                let typical = ArmyVariable::Size.pick(army, unknown, unknown.typical_share()).0;
                factor.pick(&self.scenario, run, 0).map_or(0.0, |(size, _)| size - typical)
            }
            Some(_) => 0.0,
            None => -(army.people.iter().filter(|one| one.is_a_maybe() && !comes(one, side, run, 0)).count() as f32),
        };
        self.drawn_factors.iter().filter(|factor| factor.side() == side).map(extra).sum()
    }

    /// The side and the reason, if some value of a range or a choice cannot be deployed.
    pub(super) fn impossible_draw(&self) -> Option<(Side, String)> {
        let (mut cases, mut crowded) = (Vec::new(), self.scenario.typical());
        for &factor in &self.drawn_factors {
            let Some((variable, unknown)) = factor.unknown(&self.scenario) else { continue };
            let mut values = unknown.extremes();
            sort_by(&mut values, f32::total_cmp);
            values.dedup();
            cases.extend(values.iter().map(|&value| (factor, variable, value)));
            match (factor, variable) {
                (DrawnFactor::ArmyVariable(..), ArmyVariable::Size) => factor.set(&mut crowded, values[0]),
                (_, ArmyVariable::Size | ArmyVariable::Pikes | ArmyVariable::Archers | ArmyVariable::Healers) => {
                    factor.set(&mut crowded, unknown.most())
                }
                _ => {}
            }
        }
        let fault = |scenario, when: String| {
            let (side, why) = Self::deploy_both(scenario, self.ground.clone()).err()?.swap_remove(0);
            Some((side, format!("{when}, {why}")))
        };
        let alone = cases.iter().find_map(|&(factor, variable, value)| {
            let mut scenario = self.scenario.typical();
            factor.set(&mut scenario, value);
            let value = variable.spell(&self.scenario.armies[factor.side()], value);
            fault(scenario, format!("with {} {value}", factor.name(&self.scenario)))
        });
        alone.or_else(|| fault(Some(crowded).filter(|_| !cases.is_empty())?, "at the ends of its ranges".into()))
    }

    /// What this run drew, such as "blue size 23". `written` is the deployment that it was drawn from.
    pub fn draws(&self, written: &Self) -> Vec<String> {
        let describe = |&factor: &DrawnFactor| {
            let army = &self.scenario.armies[factor.side()];
            if let DrawnFactor::ArmyVariable(_, variable) = factor {
                let value = (variable.of(army)? * 10.0).round() / 10.0;
                return Some(format!("{} {}", factor.name(&self.scenario), variable.spell(army, value)));
            } else if let DrawnFactor::Warband(_, index, variable) = factor {
                return Some(format!("{} {}", factor.name(&self.scenario), army.warbands[index].written(variable)?));
            }
            let both = army.people.iter().zip(&written.scenario.armies[factor.side()].people);
            let absent: Vec<_> =
                both.filter(|(now, was)| was.may_come() && !now.may_come()).map(|(person, _)| &*person.name).collect();
            (!absent.is_empty()).then(|| format!("{} without {}", factor.side(), abridged_list(&absent)))
        };
        written.drawn_factors.iter().filter_map(describe).collect()
    }
}

/// A uniform draw from 0 to 1. Each attempt at deploying a run takes the next.
fn share(stream: Stream, run: RunId, attempt: usize) -> f32 {
    let mut dice = stream.dice(run);
    (0..=attempt).fold(0.0, |_, _| dice.between(0.0, 1.0))
}

fn comes(person: &Person, side: Side, run: RunId, attempt: usize) -> bool {
    100.0 * share(Stream::Attendance(side, hash(&person.name)), run, attempt) < person.comes_percent
}

/// The possible turnouts: from the number who are sure to come to the number who may.
fn turnouts(army: &Army) -> RangeInclusive<u32> {
    let count = |test: fn(&Person) -> bool| army.people.iter().filter(|person| test(person)).count() as u32;
    count(Person::may_come) - count(Person::is_a_maybe)..=count(Person::may_come)
}

/// FNV-1a, because the standard library's hashes may change between releases.
fn hash(name: &Label) -> u32 {
    name.key().bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
