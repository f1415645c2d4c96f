//! Edits to one written squad (a [`Troop`]) and to the people in it.
//!
//! Plans and placements refer to a squad by name. An automatic name depends on the kit and on the other squads, so
//! every edit must start from [`pinned`].

use super::{
    model::Gear,
    scenario::{Army, ArmyVariable, Person, Plan, Squad, SquadSource, Step, Troop},
};
use crate::text::{Label, LabelKind};

/// A copy of the army in which each squad with a plan or a placement has an explicit name, and each plan uses that
/// name.
pub fn pinned(written: &Army, troops: &[Troop]) -> Army {
    let mut army = Army { plans: Vec::new(), ..written.clone() };
    let placed: Vec<_> = written.posts.iter().filter_map(|post| post.troop(troops)).collect();
    for (troop, plan) in troops.iter().zip(written.plans_of(troops)) {
        if plan.is_some() || placed.iter().any(|other| other.name == troop.name) {
            army.call(troop, troop.label());
        }
        army.plans.extend(plan.map(|plan| Plan { squad: troop.label(), steps: plan.steps.clone() }));
    }
    army
}

/// How many unnamed fighters the troop has.
pub fn unnamed(army: &Army, troop: &Troop) -> u32 {
    if let SquadSource::Statement(index) = troop.source { army.squads[index].unnamed() } else { 0 }
}

/// The gear of the troop's unnamed fighters or, if it has none, the commonest gear among its people.
pub fn usual_gear(army: &Army, troop: &Troop) -> Gear {
    if let (SquadSource::Statement(index), 1..) = (troop.source, unnamed(army, troop)) {
        return army.squads[index].gear;
    }
    let mut kinds: Vec<(Gear, u32)> = Vec::new();
    for gear in troop.people.iter().map(|&person| army.people[person].gear) {
        match kinds.iter_mut().find(|(kind, _)| *kind == gear) {
            Some((_, count)) => *count += 1,
            None => kinds.push((gear, 1)),
        }
    }
    kinds.into_iter().rev().max_by_key(|&(_, count)| count).map(|(gear, _)| gear).unwrap_or_default()
}

/// Changes the troop's usual gear. A person keeps any piece of their gear that differs from the usual.
pub fn re_equip(army: &mut Army, troop: &mut Troop, to: Gear) {
    fn follow<T: PartialEq>(own: &mut T, from: T, to: T) {
        if *own == from {
            *own = to;
        }
    }
    let (from, unnamed) = (usual_gear(army, troop), unnamed(army, troop));
    for &person in &troop.people {
        let own = &mut army.people[person].gear;
        follow(&mut own.kit, from.kit, to.kit);
        follow(&mut own.armour, from.armour, to.armour);
        follow(&mut own.helm, from.helm, to.helm);
        follow(&mut own.skill, from.skill, to.skill);
    }
    if unnamed > 0 {
        army.statement(troop).man(unnamed, to);
    }
}

pub fn set_unnamed(army: &mut Army, troop: &mut Troop, count: u32) {
    let gear = usual_gear(army, troop);
    army.statement(troop).man(count, gear);
}

/// Renames a troop, and its plan and placements. `troops` must be all of the army's troops.
pub fn rename(army: &mut Army, troop: &mut Troop, troops: &[Troop], name: Label) {
    for plan in army.plans.iter_mut().filter(|plan| plan.squad.is(&troop.name)) {
        plan.squad = name.clone();
    }
    for post in army.posts.iter_mut().filter(|post| post.troop(troops).is_some_and(|placed| placed.name == troop.name))
    {
        let ending: String = post.squad.chars().skip(troop.name.chars().count()).collect();
        post.squad = Label::new(&format!("{name}{ending}"), LabelKind::Name).expect("the name is in it");
    }
    troop.name = name.to_string();
    army.call(troop, name);
}

/// Adds named people to the troop. Each replaces an unnamed fighter, while there are any.
pub fn enrol(army: &mut Army, troop: &mut Troop, names: Vec<Label>) {
    let (gear, unnamed) = (usual_gear(army, troop), unnamed(army, troop));
    if unnamed > 0 {
        set_unnamed(army, troop, unnamed.saturating_sub(names.len() as u32));
    }
    for name in names {
        troop.people.push(army.people.len());
        army.people.push(Person::new(name, gear));
    }
    // People in no squad are grouped by kit. The newcomers have the same kit, so such a troop needs no name.
    if !matches!(troop.source, SquadSource::Kit(_)) || army.people[troop.people[0]].squad.is_some() {
        army.call(troop, troop.label());
    }
}

/// Moves a troop to the warband at that index of [`Army::warbands`], or to none.
pub fn transfer(army: &mut Army, troop: &Troop, warband: Option<usize>) {
    let name = warband.map(|place| army.warbands[place].name.clone());
    troop.people.iter().for_each(|&person| army.people[person].warband = name.clone());
    if let SquadSource::Statement(index) = troop.source {
        army.squads[index].warband = name;
    }
}

pub fn set_plan(army: &mut Army, troop: &Troop, steps: Vec<Step>) {
    army.plans.retain(|plan| !plan.squad.is(&troop.name));
    if !steps.is_empty() {
        army.call(troop, troop.label());
        army.plans.push(Plan { squad: troop.label(), steps });
    }
}

pub fn disband(army: &mut Army, troop: &Troop) {
    // "Pikes" is also a kit, so a plan left behind would pass to the other pike squads.
    set_plan(army, troop, Vec::new());
    army.remove(std::slice::from_ref(troop));
}

/// Removes the person at that index of [`Army::people`]. If they are the troop's last member, disbands it.
pub fn dismiss(army: &mut Army, troop: &Troop, person: usize) {
    if troop.people.len() == 1 && unnamed(army, troop) == 0 {
        disband(army, troop);
    } else {
        army.people.remove(person);
    }
}

/// Removes every unnamed fighter, and any squad that is then empty.
pub fn dismiss_the_unnamed(army: &mut Army) {
    let troops = army.troops();
    *army = pinned(army, &troops);
    army.squads.iter_mut().for_each(|squad| squad.man(0, Gear::default()));
    army.remove(&Vec::from_iter(troops.into_iter().filter(|troop| troop.people.is_empty())));
}

/// Removes the people who pass `goes`, and any squad that is then empty.
pub fn dismiss_all(army: &mut Army, goes: impl Fn(&Person) -> bool) {
    let troops = army.troops();
    let is_emptied = |troop: &Troop| unnamed(army, troop) == 0 && troop.people.iter().all(|&at| goes(&army.people[at]));
    army.remove(&Vec::from_iter(troops.into_iter().filter(is_emptied)));
    army.people.retain(|person| !goes(person));
}

/// Removes every named person. If that would leave our warband with nobody, as many unnamed take their place.
pub fn clear_the_roster(army: &mut Army) {
    let (count, warband) = (army.people.len() as u32, army.newcomers_warband());
    dismiss_all(army, |_| true);
    let is_sized = army.our_warband().is_some_and(|ours| army.warbands[ours].most_fielded().is_some());
    if army.our_troops().is_empty() && !is_sized {
        army.squads.push(Squad { count, warband, ..Squad::default() });
    }
}

/// Removes our warband's people and squads, and its size.
pub fn stand_down(army: &mut Army) {
    army.remove(&army.our_troops());
    match army.our_warband() {
        Some(ours) => army.warbands[ours].set(ArmyVariable::Size, None),
        None => (army.warbands, army.size) = Default::default(),
    }
}
