//! What is not known until the night: each run draws the ranges, the choices and who turns up, and deploys that.

use std::ops::RangeInclusive;

use super::*;
use crate::{dice::RunId, sorting::Arrange};

/// A draw that cannot take the field is made again, this many times at most.
const TRIES: usize = 30;

/// One thing that runs draw.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Doubt {
    Setting(Side, Variable),
    /// How many of the roster come.
    Turnout(Side),
}

impl Scenario {
    pub fn doubts(&self) -> Vec<Doubt> {
        let of_side = |(side, army): (Side, &Army)| {
            let settings = army.unknowns.iter().filter(|(_, unknown)| unknown.is_some());
            let turnout = army.people.iter().any(Person::is_a_maybe).then_some(Doubt::Turnout(side));
            settings.map(|(variable, _)| Doubt::Setting(side, variable)).chain(turnout).collect::<Vec<_>>()
        };
        self.armies.iter().flat_map(of_side).collect()
    }

    /// With each range at its middle and each choice at its first. Everyone who may come is still there.
    pub fn typical(&self) -> Self {
        let mut typical = self.clone();
        for (side, army) in &self.armies {
            for (variable, unknown) in army.unknowns.iter().filter_map(|(of, unknown)| Some((of, unknown.as_ref()?))) {
                let share = if matches!(unknown, Unknown::Range(..)) { 0.5 } else { 0.0 };
                variable.set(&mut typical.armies[side], Some(variable.pick(army, unknown, share).0));
            }
        }
        typical
    }

    /// Also gives the level that each of its doubts came out at.
    fn drawn(&self, doubts: &[Doubt], run: RunId, attempt: usize) -> (Self, Vec<usize>) {
        let share = |stream: Stream| {
            let mut dice = stream.dice(run);
            (0..=attempt).fold(0.0, |_, _| dice.between(0.0, 1.0))
        };
        let mut drawn = self.clone();
        let level = |&doubt: &Doubt| match doubt {
            Doubt::Setting(side, variable) => {
                let unknown = self.armies[side].unknowns[variable].as_ref().expect("it is in doubt");
                let (value, level) =
                    variable.pick(&self.armies[side], unknown, share(Stream::Unknown(side, variable as u16)));
                variable.set(&mut drawn.armies[side], Some(value));
                level
            }
            Doubt::Turnout(side) => {
                let people = &mut drawn.armies[side].people;
                for person in people.iter_mut().filter(|person| person.is_a_maybe()) {
                    let comes = 100.0 * share(Stream::Attendance(side, hash(&person.name))) < person.comes_percent;
                    person.comes_percent = if comes { 100.0 } else { 0.0 };
                }
                level_of(&turnouts(&self.armies[side]), *turnouts(&drawn.armies[side]).end())
            }
        };
        let levels = doubts.iter().map(level).collect();
        (drawn, levels)
    }
}

impl Doubt {
    pub fn name(self) -> String {
        match self {
            Self::Setting(side, variable) => format!("{side} {variable}"),
            Self::Turnout(side) => format!("{side} turnout"),
        }
    }

    pub fn side(self) -> Side {
        let (Self::Setting(side, _) | Self::Turnout(side)) = self;
        side
    }

    pub fn levels(self, scenario: &Scenario) -> Vec<String> {
        let army = &scenario.armies[self.side()];
        match self {
            Self::Setting(_, variable) => {
                army.unknowns[variable].iter().flat_map(|of| variable.levels(army, of)).collect()
            }
            Self::Turnout(_) => levels_of(turnouts(army), |heads| heads.to_string()),
        }
    }
}

impl Deployment {
    /// The battle that one run is of. With nothing in doubt, all runs share this one.
    pub fn for_run(self: &Arc<Self>, run: RunId) -> Arc<Self> {
        if self.doubts.is_empty() {
            return self.clone();
        }
        let attempt = |attempt| {
            let (scenario, levels) = self.scenario.drawn(&self.doubts, run, attempt);
            Some(Self { levels, ..Self::raised(scenario, self.ground.clone()).ok()? })
        };
        let typical = || Self::raised(self.scenario.typical(), self.ground.clone()).expect("it was deployed before");
        Arc::new((0..TRIES).find_map(attempt).unwrap_or_else(typical))
    }

    /// Why some value of a range or a choice cannot take the field, if one cannot.
    pub(super) fn impossible_draw(&self) -> Option<(Side, String)> {
        let settings = self.doubts.iter().filter_map(|&doubt| match doubt {
            Doubt::Setting(side, variable) => {
                Some((side, variable, self.scenario.armies[side].unknowns[variable].as_ref()?))
            }
            Doubt::Turnout(_) => None,
        });
        let (mut cases, mut crowded) = (Vec::new(), self.scenario.typical());
        for (side, variable, unknown) in settings {
            let mut values = unknown.extremes();
            values.arrange_by(f32::total_cmp);
            values.dedup();
            cases.extend(values.iter().map(|&value| (side, variable, value)));
            match variable {
                Variable::Size => variable.set(&mut crowded.armies[side], Some(values[0])),
                Variable::Pikes | Variable::Archers | Variable::Healers => {
                    variable.set(&mut crowded.armies[side], Some(unknown.most()))
                }
                _ => {}
            }
        }
        let fault = |scenario, when: String| {
            let (side, why) = Self::raised(scenario, self.ground.clone()).err()?.swap_remove(0);
            Some((side, format!("{when}, {why}")))
        };
        let alone = cases.iter().find_map(|&(side, variable, value)| {
            let mut scenario = self.scenario.typical();
            variable.set(&mut scenario.armies[side], Some(value));
            fault(scenario, format!("with {side} {variable} {}", variable.spell(&self.scenario.armies[side], value)))
        });
        alone.or_else(|| fault(Some(crowded).filter(|_| !cases.is_empty())?, "at the ends of its ranges".into()))
    }

    /// What this run of `written` drew, such as "blue size 23".
    pub fn draws(&self, written: &Self) -> Vec<String> {
        let told = |&doubt: &Doubt| {
            let army = &self.scenario.armies[doubt.side()];
            if let Doubt::Setting(_, variable) = doubt {
                let value = (variable.of(army)? * 10.0).round() / 10.0;
                return Some(format!("{} {}", doubt.name(), variable.spell(army, value)));
            }
            let both = army.people.iter().zip(&written.scenario.armies[doubt.side()].people);
            let absent: Vec<_> =
                both.filter(|(now, was)| was.may_come() && !now.may_come()).map(|(of, _)| &*of.name).collect();
            (!absent.is_empty()).then(|| format!("{} without {}", doubt.side(), some_names(&absent)))
        };
        written.doubts.iter().filter_map(told).collect()
    }
}

/// From those who are sure to come to all who may.
fn turnouts(army: &Army) -> RangeInclusive<u32> {
    let count = |test: fn(&Person) -> bool| army.people.iter().filter(|person| test(person)).count() as u32;
    count(Person::may_come) - count(Person::is_a_maybe)..=count(Person::may_come)
}

/// FNV-1a, because the standard library's hashes may change between releases.
fn hash(name: &Label) -> u32 {
    name.key().bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
