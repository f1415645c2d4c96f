//! Combines a scenario's text with a sign-up sheet.

use std::collections::HashMap;

use super::{SignUp, columns::Field, join::Unlisted};
use crate::{
    games::swordcraft::{
        model::{Gear, Side},
        order_edits::edit_armies,
        scenario::{Army, Draft, Person},
    },
    text::{self, FORMAT, GameName, Problem, Problems, abridged_list},
};

impl SignUp {
    /// Reads `source` together with the sheet. A saved plan that names the sheet's people is updated from the sheet.
    /// Any other text is read after the sheet's people, and so can refer to them. Either way the sheet decides who
    /// comes, unless a statement only amends one of its people.
    pub fn with_scenario(self, source: &str, games: &'static [GameName]) -> Result<(Draft, Vec<Problem>), Problems> {
        let mut alone = text::read(source, Draft::default(), games).ok();
        let is_a_plan =
            |(draft, _): &(Draft, _)| draft.is_written && self.shared_with(&draft.scenario.armies[Side::Gold]) > 0;
        let (draft, remarks, warnings) = match alone.take_if(|read| is_a_plan(read)) {
            Some((mut draft, warnings)) => {
                let mut changes = Vec::new();
                let lost = edit_armies(&mut draft.scenario, |scenario| {
                    let army = &mut scenario.armies[Side::Gold];
                    changes.extend(self.apply_attendance(army, |_| true));
                    changes.extend(self.join(army, Unlisted::Absent));
                });
                (draft, Vec::from_iter(changes.into_iter().chain(lost)), warnings)
            }
            None => {
                let (people, line_up) = (self.roster.statements(Side::Gold), self.line_up());
                let people = format!("format {FORMAT}\ngold line-up {line_up}\n{people}");
                let (mut draft, warnings) =
                    text::read(source, Draft::from(text::read(&people, Draft::default(), games)?.0.scenario), games)?;
                let (army, stated) = (&mut draft.scenario.armies[Side::Gold], alone.map(|(draft, _)| draft.scenario));
                let is_stated_in_full = |person: &Person| {
                    stated
                        .iter()
                        .flat_map(|stated| &stated.armies[Side::Gold].people)
                        .any(|other| other.name.is(&person.name))
                };
                let changed =
                    self.apply_attendance(army, |person| self.has[Field::Coming] && is_stated_in_full(person));
                let remarks = Vec::from_iter(changed.into_iter().chain(self.overruled_in(army)));
                (draft, remarks, warnings)
            }
        };
        let remarks = remarks.into_iter().map(|remark| Problem::new(None, remark));
        Ok((draft, self.warnings.into_iter().chain(remarks).chain(warnings).collect()))
    }

    /// Sets the chance of coming from the sheet, for each of the army's people who is on it and passes `wanted`.
    /// Returns a warning that names those for whom it changed.
    fn apply_attendance(&self, army: &mut Army, wanted: impl Fn(&Person) -> bool) -> Option<String> {
        let answers: HashMap<_, _> =
            self.roster.0.iter().map(|person| (person.name.key(), person.comes_percent)).collect();
        let mut changed = Vec::new();
        for person in army.people.iter_mut().filter(|person| wanted(person)) {
            if let Some(&answer) = answers.get(&person.name.key()).filter(|&&answer| answer != person.comes_percent) {
                person.comes_percent = answer;
                changed.push(&person.name);
            }
        }
        let cure = format!("to overrule it, add --set 'gold fighter {}, comes 0%'", changed.first()?);
        Some(format!("the roster, and not the scenario, says whether these come: {}; {cure}", abridged_list(&changed)))
    }

    /// A warning that names the people whom `army` describes differently from the sheet. Bringing another of their own
    /// kits is not a difference.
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
            .then(|| format!("the scenario overrules what the roster says of {}; {cure}", abridged_list(&names)))
    }
}
