//! A scenario's text and a sign-up sheet, given together.

use std::collections::HashMap;

use super::{SignUp, columns::Field};
use crate::{
    games::swordcraft::{
        model::{Gear, Side},
        order_edits::edit_armies,
        scenario::{Army, Draft, Person},
    },
    text::{self, FORMAT, GameName, Problem, Problems, some_names},
};

impl SignUp {
    /// An earlier plan is brought up to date from the sheet. Any other text is read over the sheet's people, and so
    /// can speak of them. Either way the sheet says who comes, except against a line that only amends one of them.
    pub fn with_scenario(self, source: &str, games: &'static [GameName]) -> Result<(Draft, Vec<Problem>), Problems> {
        let mut alone = text::read(source, Draft::default(), games).ok();
        let is_a_plan =
            |(draft, _): &(Draft, _)| draft.is_written && self.shared_with(&draft.scenario.armies[Side::Gold]) > 0;
        let (draft, remarks, warnings) = match alone.take_if(|read| is_a_plan(read)) {
            Some((mut draft, warnings)) => {
                let mut changes = None;
                let lost = edit_armies(&mut draft.scenario, |scenario| {
                    let army = &mut scenario.armies[Side::Gold];
                    self.call_the_roll(army, |_| !self.has[Field::Coming]);
                    changes = self.join(army);
                });
                (draft, Vec::from_iter(changes.into_iter().chain(lost)), warnings)
            }
            None => {
                let people = format!("format {FORMAT}\n{}", self.roster.statements(Side::Gold));
                let (mut draft, warnings) =
                    text::read(source, Draft::from(text::read(&people, Draft::default(), games)?.0.scenario), games)?;
                let (army, stated) = (&mut draft.scenario.armies[Side::Gold], alone.map(|(draft, _)| draft.scenario));
                let is_stated_in_full = |person: &Person| {
                    stated
                        .iter()
                        .flat_map(|stated| &stated.armies[Side::Gold].people)
                        .any(|of| of.name.is(&person.name))
                };
                self.call_the_roll(army, |person| self.has[Field::Coming] && is_stated_in_full(person));
                let overruled = self.overruled_in(army);
                (draft, Vec::from_iter(overruled), warnings)
            }
        };
        let remarks = remarks.into_iter().map(|remark| Problem::new(None, remark));
        Ok((draft, self.warnings.into_iter().chain(remarks).chain(warnings).collect()))
    }

    /// Gives the sheet's own answer to each of its people of whom that is `wanted`.
    fn call_the_roll(&self, army: &mut Army, wanted: impl Fn(&Person) -> bool) {
        let answers: HashMap<_, _> =
            self.roster.0.iter().map(|person| (person.name.key(), person.comes_percent)).collect();
        for person in army.people.iter_mut().filter(|person| wanted(person)) {
            person.comes_percent = answers.get(&person.name.key()).copied().unwrap_or(person.comes_percent);
        }
    }

    /// Tells of its people of whom `army` says something else. Another of their own kits is no difference.
    fn overruled_in(&self, army: &Army) -> Option<String> {
        let known: HashMap<_, _> = army.people.iter().map(|person| (person.name.key(), person)).collect();
        let differs = |own: &&Person| {
            known.get(&own.name.key()).is_some_and(|theirs| {
                let kit = if own.also.contains(&theirs.gear.kit) { theirs.gear.kit } else { own.gear.kit };
                (Gear { kit, ..own.gear }, own.hand, own.comes_percent)
                    != (theirs.gear, theirs.hand, theirs.comes_percent)
            })
        };
        let names = Vec::from_iter(self.roster.0.iter().filter(differs).map(|person| &person.name));
        let cure = "to go by the roster, give the scenario without their lines";
        (!names.is_empty())
            .then(|| format!("the scenario overrules what the roster says of {}; {cure}", some_names(&names)))
    }
}
