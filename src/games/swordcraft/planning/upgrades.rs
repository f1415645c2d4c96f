//! Variants of Gold's army for the adviser to rank: with one purchase more, or with one person fewer.

use tiny_sort::stable::sort_by_key;

use super::{free_people, label};
use crate::{
    games::swordcraft::{
        deployment::Deployment,
        model::{Armour, Gear, Helm, Kit, RULES, Skill, Tier},
        scenario::{Army, ArmyVariable, Person, Squad, SquadSource, Troop, Unknown, unused_name},
    },
    text::{Vocabulary, abridged_list},
};

/// How many pieces of armour, or helms, one purchase is. Front-rankers get them first.
const PIECES: u32 = 5;
/// How many pikes one purchase is.
const PIKES: u32 = 2;
/// The most absences that are tried. The most experienced people come first.
const MOST_ABSENCES: usize = 48;

/// Each possible purchase in words, with the army that has it.
pub fn purchases(deployment: &Deployment) -> Vec<(String, Army)> {
    let army = deployment.gold();
    let armour = refit(army, "A step more armour", |gear| {
        Some(Gear { armour: *Armour::ALL.get(gear.armour as usize + 1)?, ..gear })
    });
    let helms =
        refit(army, "A light helm", |gear| (gear.helm == Helm::None).then_some(Gear { helm: Helm::Light, ..gear }));
    // An army-wide setting such as `gold armour half` would override the purchase.
    let is_open = |variable: ArmyVariable| variable.of(army).is_none() && army.unknowns[variable].is_none();
    let all = [
        armour.filter(|_| is_open(ArmyVariable::Armour)),
        helms,
        rearm(army, "Two pikes", Kit::Pike, PIKES).filter(|_| is_open(ArmyVariable::Pikes)),
        rearm(army, "A healer's kit", Kit::Healer, 1).filter(|_| is_open(ArmyVariable::Healers)),
        Some(("One more recruit, a novice with sword and shield".into(), with_a_recruit(army))),
    ];
    all.into_iter().flatten().collect()
}

/// Gives `kit` to the `count` front-rankers whom the line misses least: unnamed fighters, or else people with no
/// shield.
fn rearm(army: &Army, what: &str, kit: Kit, count: u32) -> Option<(String, Army)> {
    let (troops, mut people, mut army) = (army.our_troops(), free_people(army), army.clone());
    let stated = troops
        .iter()
        .filter_map(|troop| if let SquadSource::Statement(at) = troop.source { Some((troop, at)) } else { None });
    let can_spare =
        |&(_, at): &(_, usize)| army.squads[at].gear.kit.tier() == Tier::Front && army.squads[at].count > count;
    if let Some((troop, at)) = stated.filter(can_spare).max_by_key(|&(_, at)| army.squads[at].count) {
        army.squads[at].count -= count;
        let (gear, warband) = (Gear { kit, ..army.squads[at].gear }, army.squads[at].warband.clone());
        match army.squads.iter().position(|squad| squad.count > 0 && squad.gear.kit == kit && squad.warband == warband)
        {
            Some(alike) => army.squads[alike].count += count,
            None => army.squads.push(Squad { count, gear, warband, ..Squad::default() }),
        }
        return Some((format!("{what}, for {count} of {}", troop.name), army));
    }
    people.retain(|&at| army.people[at].gear.kit.tier() == Tier::Front);
    sort_by_key(&mut people, |&at| {
        (army.people[at].gear.kit.estimate().shield.is_some(), RULES.hit_points(army.people[at].gear, false))
    });
    let chosen = people.get(..count as usize)?;
    chosen.iter().for_each(|&at| army.people[at].take_up(kit));
    army.drop_orphaned_plans();
    Some((
        format!("{what}, for {}", abridged_list(&Vec::from_iter(chosen.iter().map(|&at| &army.people[at].name)))),
        army,
    ))
}

/// Applies `better` to the gear of the few melee fighters with the fewest hit points. A squad's unnamed fighters are
/// all upgraded together.
fn refit(army: &Army, what: &str, better: impl Fn(Gear) -> Option<Gear>) -> Option<(String, Army)> {
    let (mut army, troops) = (army.clone(), army.our_troops());
    let troop_of = |at| troops.iter().find(|troop| troop.source == SquadSource::Statement(at));
    let squads = army
        .squads
        .iter_mut()
        .enumerate()
        .filter_map(|(at, squad)| Some((squad.unnamed(), troop_of(at)?.name.clone(), &mut squad.gear)));
    let people =
        army.people.iter_mut().enumerate().filter(|(at, _)| troops.iter().any(|troop| troop.people.contains(at)));
    let people = people.map(|(_, person)| (person.may_come().into(), person.name.to_string(), &mut person.gear));
    let mut needy: Vec<_> =
        people.chain(squads).filter(|(heads, _, gear)| *heads > 0 && gear.kit.tier().is_melee()).collect();
    sort_by_key(&mut needy, |(.., gear)| (gear.kit.tier(), RULES.hit_points(**gear, false)));
    let (mut count, mut names) = (0, Vec::new());
    for (heads, name, gear) in needy {
        if let Some(better) = better(*gear).filter(|_| count < PIECES) {
            (*gear, count) = (better, count + heads);
            names.push(name);
        }
    }
    (count > 0).then(|| (format!("{what} for {count} ({})", abridged_list(&names)), army))
}

fn with_a_recruit(army: &Army) -> Army {
    let mut army = army.clone();
    let line = army.our_troops().into_iter().find(|troop| match troop.source {
        SquadSource::Statement(index) if army.squads[index].count > 0 => {
            army.squads[index].gear.kit.tier() == Tier::Front
        }
        _ => troop.people.iter().any(|&person| army.people[person].gear.kit.tier() == Tier::Front),
    });
    let name = label(&unused_name("Recruit", |name| army.people.iter().any(|person| person.name.is(name))));
    let warband = army.our_troops().first().and_then(|troop| army.written_warband(line.as_ref().unwrap_or(troop)));
    army.people.push(Person { warband, ..Person::new(name, Gear { skill: Skill::Novice, ..Gear::default() }) });
    if let Some(mut line) = line.filter(|line| !matches!(line.source, SquadSource::Kit(_))) {
        line.people.push(army.people.len() - 1);
        army.call(&line, line.label());
    }
    resized(army, 1.0)
}

/// Adds `by` to the army's `size` setting, if it has one, which would otherwise undo an added or missing person.
fn resized(mut army: Army, by: f32) -> Army {
    let moved = |size: f32| (size + by).max(1.0);
    army.size = army.size.map(|size| moved(size as f32) as u32);
    match &mut army.unknowns[ArmyVariable::Size] {
        Some(Unknown::Range(low, high)) => (*low, *high) = (moved(*low), moved(*high)),
        Some(Unknown::Choice(sizes)) => sizes.iter_mut().for_each(|size| *size = moved(*size)),
        None => {}
    }
    army
}

/// Each person who could be missing, with the army that lacks them.
pub fn absences(deployment: &Deployment) -> Vec<(String, Army)> {
    let army = deployment.gold();
    let troops = army.our_troops();
    let mut people: Vec<_> =
        troops.iter().flat_map(|troop| troop.people.clone()).filter(|&at| army.people[at].may_come()).collect();
    sort_by_key(&mut people, |&at| std::cmp::Reverse(army.people[at].gear.skill));
    let person = |at: usize| {
        let mut army = army.clone();
        army.people[at].comes_percent = 0.0;
        (army.people[at].name.to_string(), army)
    };
    let one_of = |troop: Troop| {
        let SquadSource::Statement(at) = troop.source else { return None };
        let (mut army, squad) = (army.clone(), &army.squads[at]);
        match squad.unnamed().checked_sub(1)? {
            0 if troop.people.is_empty() => army.remove(std::slice::from_ref(&troop)),
            left => army.squads[at].man(left, squad.gear),
        }
        Some((format!("One of {}", troop.name), army))
    };
    let squads = troops.into_iter().filter_map(one_of);
    people
        .into_iter()
        .map(person)
        .chain(squads)
        .take(MOST_ABSENCES)
        .map(|(who, army)| (who, resized(army, -1.0)))
        .collect()
}
