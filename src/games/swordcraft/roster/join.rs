//! Merges a sign-up sheet into an army that may already have people.

use std::collections::{HashMap, HashSet};

use super::{SignUp, columns::Field};
use crate::{
    games::swordcraft::{
        model::Gear,
        scenario::{Army, LineUp, Person},
        troop_edits,
    },
    text::{Label, abridged_list},
};

/// What becomes of people whom a newer copy of their list no longer has.
#[derive(Clone, Copy, PartialEq)]
pub enum Unlisted {
    Removed,
    /// They stay, as not coming. This is for a scenario that may be saved over its own file, where there is no Undo.
    Absent,
}

impl SignUp {
    /// How many of the army's people the sheet names. If any, the sheet is taken as a newer copy of their list.
    pub fn shared_with(&self, army: &Army) -> usize {
        let names = self.names();
        army.people.iter().filter(|person| names.contains(&person.name.key())).count()
    }

    /// The line-up for an army that has no people but the sheet's. Rows come in any order, unless the sheet fixes someone.
    pub(super) fn line_up(&self) -> LineUp {
        if self.roster.0.iter().any(|person| person.is_fixed) { LineUp::AsWritten } else { LineUp::Auto }
    }

    fn names(&self) -> HashSet<String> {
        self.roster.0.iter().map(|person| &person.name).chain(&self.declined).map(Label::key).collect()
    }

    /// Adds the sheet's people to the army, in our warband if there is one. People already in the army keep their
    /// place, and anything that the sheet has no column for. A newer copy of a list also removes the people who are no
    /// longer on it, and returns a message that says what changed.
    pub fn join(&self, army: &mut Army, unlisted: Unlisted) -> Option<String> {
        let (troops, names, is_a_newer_copy) = (army.troops(), self.names(), self.shared_with(army) > 0);
        *army = troop_edits::pinned(army, &troops);
        if army.people.is_empty() {
            army.line_up = self.line_up();
        }
        let places: HashMap<_, _> = army.people.iter().map(|person| person.name.key()).zip(0_usize..).collect();
        let (warband, mut added) = (army.newcomers_warband(), Vec::new());
        for person in &self.roster.0 {
            match places.get(&person.name.key()).map(|&place| &mut army.people[place]) {
                Some(known) => *known = self.merged(person, known),
                None => {
                    added.push(&person.name);
                    army.people.push(Person { warband: warband.clone(), ..person.clone() });
                }
            }
        }
        for &place in self.declined.iter().filter_map(|name| places.get(&name.key())) {
            army.people[place].comes_percent = 0.0;
        }
        // Remove people only from warbands that the sheet covers: the others came from other lists.
        let is_named = |&person: &usize| names.contains(&army.people[person].name.key());
        let listed: HashSet<_> =
            troops.iter().filter(|troop| troop.people.iter().any(is_named)).map(|troop| troop.warband).collect();
        let on_the_list = troops.iter().filter(|troop| listed.contains(&troop.warband)).flat_map(|troop| &troop.people);
        let removed: Vec<_> =
            on_the_list.filter(|person| !is_named(person)).map(|&at| army.people[at].name.clone()).collect();
        for person in army.people.iter_mut().filter(|person| removed.contains(&person.name)) {
            person.comes_percent = 0.0;
        }
        army.people.retain(|person| unlisted == Unlisted::Absent || !removed.contains(&person.name));
        let is_emptied = |troop: &_| troop_edits::unnamed(army, troop) == 0 && troop.people.is_empty();
        let emptied = Vec::from_iter(army.troops().into_iter().filter(is_emptied));
        for troop in emptied.iter().rev() {
            troop_edits::disband(army, troop);
        }
        army.drop_orphaned_plans();
        let changes = [
            ("adds", abridged_list(&added)),
            (
                if unlisted == Unlisted::Removed { "removes" } else { "lacks, and so leaves at home," },
                abridged_list(&removed),
            ),
        ];
        let changes = changes.into_iter().filter(|(_, names)| is_a_newer_copy && !names.is_empty());
        let changes =
            changes.map(|(verb, names)| format!("{verb} {names}")).reduce(|one, other| format!("{one}, and {other}"));
        changes.map(|changes| format!("the sheet {changes}"))
    }

    fn merged(&self, listed: &Person, known: &Person) -> Person {
        fn either<T>(is_listed: bool, listed: T, known: T) -> T {
            if is_listed { listed } else { known }
        }
        let has = |fields: &[Field]| fields.iter().any(|&field| self.has[field]);
        let gear = Gear {
            kit: listed.gear.kit,
            armour: either(has(&[Field::Armour]), listed.gear.armour, known.gear.armour),
            helm: either(has(&[Field::Helm]), listed.gear.helm, known.gear.helm),
            skill: either(has(&[Field::Experience]), listed.gear.skill, known.gear.skill),
        };
        let says_who_comes = has(&[Field::Coming]) || self.noted.contains(&listed.name);
        let mut person = Person {
            gear,
            hand: either(has(&[Field::Hand, Field::Lefty, Field::Righty]), listed.hand, known.hand),
            comes_percent: either(says_who_comes, listed.comes_percent, known.comes_percent),
            squad: listed.squad.clone().or_else(|| known.squad.clone()),
            warband: known.warband.clone(),
            is_fixed: listed.is_fixed || known.is_fixed,
            ..listed.clone()
        };
        for &kit in known.also.iter().filter(|_| !has(&[Field::Also, Field::Secondary])) {
            person.own(kit);
        }
        // A plan may have switched this person to another of their kits. Keep that, though the sheet still names the
        // old kit.
        if known.also.contains(&listed.gear.kit) && listed.also.contains(&known.gear.kit) {
            person.take_up(known.gear.kit);
        }
        person
    }
}
