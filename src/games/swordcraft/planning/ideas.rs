//! Lists the changes that the adviser tries on Gold's army.

use std::cmp::Reverse;

use tiny_sort::stable::sort_by_key;

use super::{
    change::Change,
    free_people, is_marked_fixed, orders,
    reorder::{FighterTrait, LineSection, stand},
};
use crate::{
    games::swordcraft::{
        deployment::{Deployment, SquadSpec, grouped_roster},
        model::{Doctrine, Formation, Hand, Role, Tier},
        scenario::{Army, ArmyVariable, LeftyPlacement, LineUp, Mode, Person, SquadSource, Troop},
    },
    text::{Label, Vocabulary},
};

/// The spacings (m) that are tried.
const SPACINGS: [f32; 3] = [0.8, 1.1, 1.6];
/// A detachment is the front line's size divided by this.
const DETACHMENT_DIVISOR: usize = 4;
/// The fewest fighters in a detachment.
const MIN_DETACHMENT: usize = 3;
/// The most squads that are tried for each kind of change.
const MOST_SQUADS: usize = 6;
/// The most changes of one person's kit that are tried.
const MOST_KITS: usize = 30;

/// Every change worth trying, without repeats, in the order that a commander would give them.
pub fn all(deployment: &Deployment) -> Vec<Change> {
    let army = deployment.gold();
    let free: Vec<_> = free_people(army).into_iter().map(|at| &army.people[at]).collect();
    let [doctrines, formations] = [
        &[ArmyVariable::Doctrine][..],
        &[ArmyVariable::Formation, ArmyVariable::Ranks, ArmyVariable::Spacing, ArmyVariable::LeftyPlacement],
    ]
    .map(|variables| variables.iter().flat_map(|&variable| settings(deployment, variable)).collect());
    let (openings, standing_orders) = orders::all(deployment);
    let ideas = [
        openings,
        doctrines,
        override_removals(army),
        roles(deployment),
        formations,
        squad_moves(deployment, &free),
        places(army),
        kits(&free),
        standing_orders,
    ];
    let mut changes = Vec::new();
    for idea in ideas.into_iter().flatten() {
        if !changes.contains(&idea) {
            changes.push(idea);
        }
    }
    changes
}

fn settings(deployment: &Deployment, variable: ArmyVariable) -> Vec<Change> {
    let (army, ours) =
        (deployment.gold(), || deployment.our_squads().flat_map(SquadSpec::fighters).map(|id| deployment.fighter(id)));
    let is_one_rank = deployment.our_squads().flat_map(|squad| squad.ranks.places()).all(|place| place.is_in_front);
    let each = |count: usize| Vec::from_iter((0..count).map(|place| Some(place as f32)));
    let values = match variable {
        // Settings after `Formation` apply to the whole side, so one warband's commander cannot change them.
        _ if army.fixed[variable] || (army.ours.is_some() && variable > ArmyVariable::Formation) => Vec::new(),
        ArmyVariable::Doctrine => each(Doctrine::ALL.len()),
        ArmyVariable::Formation => [vec![None], each(Formation::ALL.len())].concat(),
        ArmyVariable::Ranks if army.ranks.is_none() && is_one_rank => vec![Some(2.0)],
        ArmyVariable::Ranks => vec![None, Some(1.0), Some(2.0)],
        ArmyVariable::Spacing => [None].into_iter().chain(SPACINGS.map(Some)).collect(),
        _ if ours().any(|spec| spec.name.is_none() && spec.hand == Hand::Left) => each(LeftyPlacement::ALL.len()),
        _ => Vec::new(),
    };
    let warbands = deployment.our_warbands();
    if variable <= ArmyVariable::Formation && warbands.iter().any(|warband| warband.written.is_some()) {
        let free = warbands
            .iter()
            .filter_map(|spec| Some((spec, &army.warbands[spec.written?])))
            .filter(|(_, own)| !own.is_fixed);
        let others = free.flat_map(|(spec, own)| {
            let now = if variable == ArmyVariable::Doctrine {
                Some(spec.doctrine as u8)
            } else {
                own.formation.map(|formation| formation as u8)
            };
            values
                .iter()
                .filter(move |&&value| value != now.map(f32::from))
                .map(move |&value| Change::Lead(own.name.clone(), variable, value))
        });
        return others.collect();
    }
    let doctrine = army.doctrine.params();
    let usual = match variable {
        ArmyVariable::Formation => Some(f32::from(doctrine.formation as u8)),
        ArmyVariable::Spacing => Some(doctrine.spacing),
        _ => None,
    };
    let is_new = |&value: &Option<f32>| {
        army.unknowns[variable].is_some() || (value != variable.of(army) && (value.is_none() || value != usual))
    };
    values.into_iter().filter(is_new).map(|value| Change::Set(variable, value)).collect()
}

fn is_fixed(troop: &Troop, army: &Army) -> bool {
    is_marked_fixed(troop, army) || troop.people.iter().any(|&person| army.people[person].is_fixed)
}

/// Changes that remove a hand-picked position or plan, in case the doctrine does better.
fn override_removals(army: &Army) -> Vec<Change> {
    let troops = army.our_troops();
    let is_free = |troop: &Troop| troops.iter().any(|ours| ours.name == troop.name) && !is_fixed(troop, army);
    let is_placed = |troop: &&Troop| {
        let is_stated = matches!(troop.source, SquadSource::Statement(at) if army.squads[at].at.is_some() || army.squads[at].facing_degrees.is_some());
        is_stated || army.posts.iter().any(|post| post.troop(&troops).is_some_and(|placed| placed.name == troop.name))
    };
    let placed = troops.iter().filter(is_placed).filter(|troop| !is_fixed(troop, army)).take(MOST_SQUADS);
    let plans = army.plans.iter().take(MOST_SQUADS).filter(|plan| army.troops_called(&plan.squad).iter().all(is_free));
    placed
        .map(|troop| Change::Unplace(troop.label()))
        .chain(plans.map(|plan| Change::Unplan(plan.squad.clone())))
        .collect()
}

/// Changes of one person's kit. Those with no shield come first, as they have most to gain.
fn kits(free: &[&Person]) -> Vec<Change> {
    let mut free = free.to_vec();
    sort_by_key(&mut free, |person| (person.gear.kit.estimate().shield.is_some(), person.name.key()));
    let all = free.iter().flat_map(|person| person.also.iter().map(|&kit| Change::Bring(person.name.clone(), kit)));
    all.take(MOST_KITS).collect()
}

/// Changes of role, for the squads that have a statement or a name.
fn roles(deployment: &Deployment) -> Vec<Change> {
    let army = deployment.gold();
    let mut troops = army.our_troops();
    troops.retain(|troop| !matches!(troop.source, SquadSource::Kit(_)) && !is_fixed(troop, army));
    let mut fielded: Vec<_> = troops
        .iter()
        .filter_map(|troop| Some((troop, deployment.our_squads().find(|squad| squad.name == troop.name)?)))
        .collect();
    sort_by_key(&mut fielded, |(_, squad)| Reverse(squad.fighters().len()));
    let lines = deployment.our_squads().filter(|squad| squad.role == Role::Line).count();
    let others = |(troop, squad): (&Troop, &SquadSpec)| {
        let roles: &[_] = match squad.tier() {
            Tier::Front if squad.role == Role::Line && lines == 1 => &[],
            Tier::Front => &[Role::Line, Role::Flankers, Role::Reserve],
            Tier::Polearm => &[Role::Line, Role::Support],
            Tier::Shooter => &[Role::Skirmishers, Role::Support],
            Tier::Sheltered => &[Role::Support],
        };
        Vec::from_iter(
            roles.iter().filter(|&&role| role != squad.role).map(|&role| Change::Assign(troop.label(), role)),
        )
    };
    fielded.into_iter().take(MOST_SQUADS).flat_map(others).collect()
}

/// Changes that move named people to another squad.
fn squad_moves(deployment: &Deployment, free: &[&Person]) -> Vec<Change> {
    let of_tier = |tier| Vec::from_iter(free.iter().copied().filter(|person| person.gear.kit.tier() == tier));
    let names = |people: &[&Person]| Vec::from_iter(people.iter().map(|person| person.name.clone()));
    let (mut front, mut changes) = (of_tier(Tier::Front), Vec::new());
    sort_by_key(&mut front, |person| person.name.key());
    let size = (front.len() / DETACHMENT_DIVISOR).max(MIN_DETACHMENT);
    for who in [FighterTrait::Shieldless, FighterTrait::Veterans, FighterTrait::Armoured]
        .into_iter()
        .filter(|_| front.len() >= 2 * size && deployment.scenario.mode != Mode::HoldThePoint)
    {
        let mut picked = front.clone();
        sort_by_key(&mut picked, |person| Reverse(who.score(person.gear, person.hand)));
        changes.extend([Role::Flankers, Role::Reserve].map(|role| Change::Send(names(&picked[..size]), role)));
    }
    let polearms = of_tier(Tier::Polearm);
    changes.extend((polearms.len() >= MIN_DETACHMENT).then(|| Change::Send(names(&polearms), Role::Line)));

    let grouped = grouped_roster(deployment.gold());
    let in_line = |name: &Label| deployment.our_squads().any(|squad| squad.role == Role::Line && name.is(&squad.name));
    if let Some((line, _)) = grouped.iter().filter(|(name, _)| in_line(name)).max_by_key(|(_, people)| people.len()) {
        let others = grouped.iter().filter(|(name, _)| name != line).take(MOST_SQUADS);
        let strays =
            others.map(|(_, people)| Vec::from_iter(names(&front).into_iter().filter(|name| people.contains(name))));
        changes.extend(strays.filter(|people| !people.is_empty()).map(|people| Change::Join(people, line.clone())));
    }
    changes
}

/// Changes that reorder the line. Any that would move nobody is left out.
fn places(army: &Army) -> Vec<Change> {
    if army.line_up == LineUp::Auto {
        return Vec::new();
    }
    let may_line_up =
        army.people.len() > 1 && free_people(army).len() == army.people.iter().filter(|one| one.may_come()).count();
    let wishes = [
        (FighterTrait::LeftHanders, &[LineSection::Left, LineSection::Right][..]),
        (FighterTrait::Veterans, &[LineSection::Centre, LineSection::Ends]),
        (FighterTrait::Armoured, &[LineSection::Centre, LineSection::Ends]),
        (FighterTrait::Shieldless, &[LineSection::Ends]),
    ];
    let order =
        |army: &Army| (Vec::from_iter(army.people.iter().map(|person| person.name.clone())), army.squads.clone());
    let moves_someone = |&(who, place): &(FighterTrait, LineSection)| {
        let mut changed = army.clone();
        stand(&mut changed, who, place);
        order(&changed) != order(army)
    };
    let wishes = wishes.into_iter().flat_map(|(who, places)| places.iter().map(move |&place| (who, place)));
    let stands = wishes.filter(moves_someone).map(|(who, place)| Change::Stand(who, place));
    may_line_up.then_some(Change::LineUp).into_iter().chain(stands).collect()
}
