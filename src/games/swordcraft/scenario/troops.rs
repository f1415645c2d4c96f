//! The squads that an army's statements and people add up to, and the names that they go by.

use std::collections::BTreeSet;

use super::{Army, Plan, Squad, SquadPlacement, Warband};
use crate::{
    games::swordcraft::model::Kit,
    text::{Label, LabelKind, Words},
};

/// The most characters of a warband's name that prefix its squads' automatic names, so that those still fit in a name.
const LONGEST_PREFIX: usize = 20;

/// A squad as the scenario has it, before deployment. It comes from a `squad` statement, or only from the people in it.
#[derive(Debug, Clone)]
pub struct Troop {
    /// Its explicit name, or else a unique name made from its kit.
    pub name: String,
    pub source: SquadSource,
    /// Indices into [`Army::people`].
    pub people: Vec<usize>,
    /// An index into [`Army::warbands`].
    pub warband: Option<usize>,
}

impl Troop {
    /// The troop that a deployed squad is, or was split from: "Shields left" comes from "Shields".
    pub fn behind<'a>(squad: &str, troops: &'a [Self]) -> Option<&'a Self> {
        let name = format!("{} ", squad.to_lowercase());
        let origins = troops.iter().filter(|troop| name.starts_with(&format!("{} ", troop.name.to_lowercase())));
        origins.max_by_key(|troop| troop.name.len())
    }

    pub fn label(&self) -> Label {
        Label::new(&self.name, LabelKind::Name).expect("a troop has a name")
    }
}

impl Warband {
    /// The automatic name of one of its squads, such as "Ravens Pikes".
    pub fn prefixed(&self, squad: &str) -> String {
        format!("{} {squad}", String::from_iter(self.name.chars().take(LONGEST_PREFIX)).trim_end())
    }
}

impl SquadPlacement {
    pub fn troop<'a>(&self, troops: &'a [Troop]) -> Option<&'a Troop> {
        Troop::behind(&self.squad, troops)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SquadSource {
    /// An index into [`Army::squads`].
    Statement(usize),
    /// The squad has no statement, and is named only by its people's `in` clauses.
    Roster,
    /// People in no squad, grouped by this kit.
    Kit(Kit),
}

impl Army {
    /// The warband that a troop names in an `of` clause, which a new squad beside it must name too. `None` if the troop
    /// is in our warband only by default.
    pub fn written_warband(&self, troop: &Troop) -> Option<Label> {
        let stated =
            if let SquadSource::Statement(index) = troop.source { self.squads[index].warband.clone() } else { None };
        stated.or_else(|| troop.people.iter().find_map(|&at| self.people[at].warband.clone()))
    }

    /// The troops of our warband, or of the whole side if no warband is ours.
    pub fn our_troops(&self) -> Vec<Troop> {
        let ours = self.our_warband();
        self.troops().into_iter().filter(|troop| ours.is_none() || troop.warband == ours).collect()
    }

    /// The warband that someone must name, to join ours. `None` if naming none does that.
    pub fn newcomers_warband(&self) -> Option<Label> {
        self.our_warband().and_then(|_| self.written_warband(self.our_troops().first()?))
    }

    /// Removes a warband, and everyone in it.
    pub fn disband(&mut self, warband: usize) {
        self.remove(&Vec::from_iter(self.troops().into_iter().filter(|troop| troop.warband == Some(warband))));
        let name = self.warbands.remove(warband).name;
        self.ours.take_if(|ours| ours.is(&name));
    }

    /// Every troop: first those with a statement, then those that only people make up.
    pub fn troops(&self) -> Vec<Troop> {
        let warband_index = |name: &Option<Label>| self.warband(name.as_ref()?);
        let troop = |name: Option<&Label>, source, warband| Troop {
            name: name.map_or_else(String::new, Label::to_string),
            source,
            people: Vec::new(),
            warband,
        };
        let stated = |(at, squad): (usize, &Squad)| {
            troop(squad.name.as_ref(), SquadSource::Statement(at), warband_index(&squad.warband))
        };
        let mut troops: Vec<_> = self.squads.iter().enumerate().map(stated).collect();
        for (index, person) in self.people.iter().enumerate() {
            let (by_kit, warband) = (SquadSource::Kit(person.gear.kit), warband_index(&person.warband));
            let found = troops.iter().position(|troop| match &person.squad {
                Some(name) => name.is(&troop.name),
                None => (troop.source, troop.warband) == (by_kit, warband),
            });
            let at = found.unwrap_or_else(|| {
                let source = if person.squad.is_some() { SquadSource::Roster } else { by_kit };
                troops.push(troop(person.squad.as_ref(), source, warband));
                troops.len() - 1
            });
            troops[at].people.push(index);
            troops[at].warband = troops[at].warband.or(warband);
        }
        // A roster names no warbands, so our warband takes everyone who has none, unless it already has members.
        let ours = self.our_warband().filter(|&ours| troops.iter().all(|troop| troop.warband != Some(ours)));
        troops.iter_mut().for_each(|troop| troop.warband = troop.warband.or(ours));
        // Someone who is to be protected is not left to be a warband of one.
        let is_protected =
            |&person: &usize| self.protects.as_ref().is_some_and(|name| name.is(&self.people[person].name));
        if let [alone] = &mut Vec::from_iter(troops.iter_mut().filter(|troop| troop.warband.is_none()))[..]
            && matches!(alone.source, SquadSource::Kit(_))
            && alone.people.iter().all(is_protected)
            && !self.warbands.is_empty()
        {
            alone.warband = Some(self.our_warband().unwrap_or(0));
        }
        let mut taken: BTreeSet<_> = troops.iter().map(|troop| troop.name.to_lowercase()).collect();
        for troop in troops.iter_mut().filter(|troop| troop.name.is_empty()) {
            let kit = self.kit_of(troop).unwrap_or_default().squad_name();
            let base = troop.warband.map_or(kit.into(), |at| self.warbands[at].prefixed(kit));
            troop.name = unused_name(&base, |name| !taken.insert(name.to_lowercase()));
        }
        troops
    }

    /// The troop called `name`, or else every troop of the kit that `name` spells.
    pub fn troops_called(&self, name: &Label) -> Vec<Troop> {
        let troops = self.troops();
        self.places_called(name, &troops).into_iter().map(|place| troops[place].clone()).collect()
    }

    /// Gives a troop an explicit name, on its statement and on everyone in it.
    pub fn call(&mut self, troop: &Troop, name: Label) {
        troop.people.iter().for_each(|&person| self.people[person].squad = Some(name.clone()));
        if let SquadSource::Statement(index) = troop.source {
            self.squads[index].name = Some(name);
        }
    }

    /// The troop's `squad` statement, which is added if it has none.
    pub fn statement(&mut self, troop: &mut Troop) -> &mut Squad {
        if let SquadSource::Statement(index) = troop.source {
            return &mut self.squads[index];
        }
        troop.source = SquadSource::Statement(self.squads.len());
        self.squads.push(Squad::default());
        self.call(troop, troop.label());
        self.squads.last_mut().expect("it was just added")
    }

    /// Removes the troops, their people and placements, and any plan that then has no squad.
    pub fn remove(&mut self, troops: &[Troop]) {
        let all = self.troops();
        self.posts
            .retain(|post| post.troop(&all).is_none_or(|placed| troops.iter().all(|troop| troop.name != placed.name)));
        let mut people = 0..;
        self.people.retain(|_| people.next().is_some_and(|at| troops.iter().all(|troop| !troop.people.contains(&at))));
        let mut squads = (0..).map(SquadSource::Statement);
        self.squads.retain(|_| squads.next().is_some_and(|at| troops.iter().all(|troop| troop.source != at)));
        self.drop_orphaned_plans();
    }

    pub fn drop_orphaned_plans(&mut self) {
        let plans = std::mem::take(&mut self.plans);
        self.plans = plans.into_iter().filter(|plan| !self.troops_called(&plan.squad).is_empty()).collect();
    }

    /// The plan of each of `troops`, in the same order. If several plans match a troop, the last wins.
    pub fn plans_of(&self, troops: &[Troop]) -> Vec<Option<&Plan>> {
        let mut plans = vec![None; troops.len()];
        for plan in &self.plans {
            self.places_called(&plan.squad, troops).into_iter().for_each(|place| plans[place] = Some(plan));
        }
        plans
    }

    fn places_called(&self, name: &Label, troops: &[Troop]) -> Vec<usize> {
        let (named, others): (Vec<_>, Vec<_>) = (0..troops.len()).partition(|&place| name.is(&troops[place].name));
        let mut words = Words::new(name.strip_prefix("the ").unwrap_or(name));
        match words.take::<Kit>().filter(|_| named.is_empty() && words.is_finished()) {
            Some(kit) => others.into_iter().filter(|&place| self.kit_of(&troops[place]) == Some(kit)).collect(),
            None => named,
        }
    }

    fn kit_of(&self, troop: &Troop) -> Option<Kit> {
        match troop.source {
            SquadSource::Statement(at) => (self.squads[at].count > 0).then_some(self.squads[at].gear.kit),
            SquadSource::Roster => None,
            SquadSource::Kit(kit) => Some(kit),
        }
    }
}

/// `base`, or `base 2`, `base 3` and so on.
pub fn unused_name(base: &str, mut is_taken: impl FnMut(&str) -> bool) -> String {
    let mut name = base.to_owned();
    for number in 2.. {
        if !is_taken(&name) {
            break;
        }
        name = format!("{base} {number}");
    }
    name
}
