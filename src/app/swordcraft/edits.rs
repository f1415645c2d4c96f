//! The edits to a scenario that take more than setting a field.

use bevy::math::Vec2;

use crate::{
    games::swordcraft::{
        deployment::{Deployment, FighterSpec},
        model::{Gear, Hand, Role, Side, SquadId, right_of},
        scenario::{Army, Feature, LeftyPlacement, Person, Plan, Scenario, Squad, SquadSource, Troop},
        terrain::nearest_on,
    },
    text::{Header, Label, LabelKind},
};

/// Whether the two differ only in their words and their number of runs.
pub fn is_same_battle(a: &Scenario, b: &Scenario) -> bool {
    *a == Scenario { header: Header { seed: b.header.seed, ..a.header.clone() }, ..b.clone() }
}

/// To the nearest half metre, which keeps the text short, or to an edge that is near, so that a river drawn
/// across the field leaves no path round its end.
pub fn snap(at: Vec2, arena: Vec2) -> Vec2 {
    const PULL: f32 = 1.2;
    let at = Vec2::select(at.cmplt(Vec2::splat(PULL)), Vec2::ZERO, (at * 2.0).round() / 2.0);
    Vec2::select(at.cmpgt(arena - PULL), arena, at)
}

/// Stretches the terrain and everything placed along with the arena, so that nothing is left outside it.
pub fn resize(scenario: &mut Scenario, arena: Vec2) {
    let scale = arena / scenario.arena;
    let stretch = |at: &mut Vec2| *at = ((*at * scale * 100.0).round() / 100.0).min(arena);
    scenario.terrain.iter_mut().flat_map(|feature| [&mut feature.from, &mut feature.to]).for_each(stretch);
    scenario.terrain.retain(Feature::has_size);
    scenario.point.iter_mut().for_each(stretch);
    for army in scenario.armies.values_mut() {
        army.squads.iter_mut().flat_map(|squad| &mut squad.at).chain(&mut army.flag).for_each(stretch);
    }
    scenario.arena = arena;
}

/// The piece of terrain that a click at `at` means: the smallest there, so that a bridge goes before its river.
pub fn feature_at(scenario: &Scenario, at: Vec2) -> Option<usize> {
    let size = |feature: &Feature| match feature.kind.is_segment() {
        true => Some(nearest_on(feature.from, feature.to, at).distance(at)).filter(|&miss| miss < 1.0),
        false => feature.rect().contains(at).then(|| 1.0 + feature.rect().size().element_product()),
    };
    let hits = scenario.terrain.iter().enumerate().filter_map(|(index, feature)| Some((index, size(feature)?)));
    hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// Stands one squad somewhere else.
///
/// The squads on the field may be ones that the doctrine split off or a reshaping made. So the whole army is
/// written out as it stands, which also keeps the others from moving to fill the gap.
pub fn deploy(deployment: &Deployment, moved: SquadId, at: Vec2, facing: Vec2) -> Scenario {
    let side = deployment.squad(moved).side;
    let mut scenario = deployment.scenario.clone();
    let written = &deployment.scenario.armies[side];
    let army = &mut scenario.armies[side];
    *army = Army {
        squads: Vec::new(),
        people: Vec::new(),
        plans: Vec::new(),
        size: None,
        armour: None,
        pikes_percent: None,
        archers_percent: None,
        healers: None,
        ..written.clone()
    };
    let gathers = written.lefty_placement == LeftyPlacement::OwnSquad;
    for id in deployment.squad_ids().filter(|&id| deployment.squad(id).side == side) {
        let unit = deployment.squad(id);
        let name = Label::new(&unit.name, LabelKind::Name);
        let (named, unnamed): (Vec<&FighterSpec>, Vec<_>) =
            unit.fighters().map(|id| deployment.fighter(id)).partition(|who| who.name.is_some());
        let person = |who: &FighterSpec| {
            Some(Person { name: who.name.clone()?, gear: who.gear, hand: who.hand, squad: name.clone() })
        };
        army.people.extend(named.into_iter().filter_map(person));
        army.plans.extend(
            name.clone().filter(|_| !unit.plan.is_empty()).map(|squad| Plan { squad, steps: unit.plan.clone() }),
        );

        let (at, facing) = if id == moved { (at, facing) } else { (unit.anchor, unit.facing) };
        let lefties = unnamed.iter().filter(|who| who.hand == Hand::Left).count();
        let lefties_percent = (100 * lefties / unnamed.len().max(1)) as f32;
        let placed = Squad {
            name,
            at: Some(((at * 10.0).round() / 10.0).clamp(Vec2::ZERO, scenario.arena)),
            facing_degrees: Some(degrees(side, facing)).filter(|&degrees| degrees != 0.0),
            role: Some(unit.role).filter(|role| matches!(role, Role::Flankers | Role::Reserve)).or(unit.written.role),
            lefties_percent: unit.written.lefties_percent.or(gathers.then_some(lefties_percent)),
            ..Squad::default()
        };
        // A statement has one kind of gear, so a squad of several kinds becomes several squads.
        let mut kinds: Vec<(Gear, u32)> = Vec::new();
        for who in unnamed {
            match kinds.iter_mut().find(|(gear, _)| *gear == who.gear) {
                Some((_, count)) => *count += 1,
                None => kinds.push((who.gear, 1)),
            }
        }
        army.squads.extend(kinds.is_empty().then(|| placed.clone()));
        for (index, (gear, count)) in kinds.into_iter().enumerate() {
            let name = placed.name.clone().filter(|_| index == 0);
            army.squads.push(Squad { name, gear, count: count.div_ceil(gear.kit.crew()), ..placed.clone() });
        }
    }
    scenario
}

/// Clockwise from the side's own forward, to the nearest five.
fn degrees(side: Side, facing: Vec2) -> f32 {
    let exact = facing.dot(right_of(side.forward())).atan2(facing.dot(side.forward())).to_degrees();
    (exact / 5.0).round() * 5.0 + 0.0
}

/// Gives a troop a `squad` statement and a name, if it lacks either, so that people and plans can refer to it.
pub fn declare<'a>(army: &'a mut Army, troop: &Troop) -> &'a mut Squad {
    let name = Label::new(&troop.name, LabelKind::Name);
    for &person in &troop.people {
        army.people[person].squad = name.clone();
    }
    let index = match troop.source {
        SquadSource::Statement(index) => index,
        _ => {
            army.squads.push(Squad::default());
            army.squads.len() - 1
        }
    };
    army.squads[index].name = name;
    &mut army.squads[index]
}

pub fn rename(army: &mut Army, troop: &Troop, name: Label) {
    declare(army, troop).name = Some(name.clone());
    for &person in &troop.people {
        army.people[person].squad = Some(name.clone());
    }
    for plan in army.plans.iter_mut().filter(|plan| plan.squad.is(&troop.name)) {
        plan.squad = name.clone();
    }
}

/// In a counted squad each of them takes an unnamed fighter's place.
pub fn enrol(army: &mut Army, troop: &Troop, names: Vec<Label>) {
    let last_gear = troop.people.last().map(|&person| army.people[person].gear);
    let squad = declare(army, troop);
    let (gear, home) = (if squad.count > 0 { squad.gear } else { last_gear.unwrap_or_default() }, squad.name.clone());
    squad.count = squad.count.saturating_sub(names.len() as u32 / gear.kit.crew());
    army.people.extend(names.into_iter().map(|name| Person { name, gear, hand: Hand::Right, squad: home.clone() }));
}
