//! Reorders Gold's line by a trait, for an army that stands as it is written.

use std::{cmp::Reverse, collections::HashMap};

use tiny_sort::stable::{sort, sort_by_key};

use super::free_people;
use crate::games::swordcraft::{
    deployment::grouped_roster,
    model::{Gear, Hand, RULES, Role, Tier},
    scenario::{Army, Squad, SquadSource, Troop},
};

/// What fighters are sorted by when the line is reordered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FighterTrait {
    Shieldless,
    Armoured,
    Veterans,
    /// Applied last, because a left-hander out of place opens a seam.
    LeftHanders,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LineSection {
    Left,
    Centre,
    Right,
    Ends,
}

impl FighterTrait {
    /// How strongly a fighter has the trait: higher is more.
    pub fn score(self, gear: Gear, hand: Hand) -> u8 {
        match self {
            Self::Shieldless => gear.kit.estimate().shield.is_none().into(),
            Self::Armoured => RULES.hit_points(gear, false),
            Self::Veterans => gear.skill as u8,
            Self::LeftHanders => (hand == Hand::Left).into(),
        }
    }
}

/// Puts front-rankers who have no squad explicitly into the squad that they deploy in. Only within a named squad does
/// the order of people decide where they stand.
pub fn name_the_line(army: &mut Army) {
    let grouped = grouped_roster(army);
    let places: HashMap<_, _> =
        grouped.iter().flat_map(|(squad, names)| names.iter().map(move |name| (&**name, squad))).collect();
    let in_front = |troop: &Troop| matches!(troop.source, SquadSource::Kit(kit) if kit.tier() == Tier::Front);
    for at in army.our_troops().into_iter().filter(in_front).flat_map(|troop| troop.people) {
        army.people[at].squad = places.get(&*army.people[at].name).map(|&squad| squad.clone());
    }
}

pub fn stand(army: &mut Army, who: FighterTrait, place: LineSection) {
    name_the_line(army);
    let (troops, free) = (army.our_troops(), free_people(army));
    for troop in &troops {
        let in_front = |&at: &usize| free.binary_search(&at).is_ok() && army.people[at].gear.kit.tier() == Tier::Front;
        let places: Vec<_> = troop.people.iter().copied().filter(in_front).collect();
        rearrange(&mut army.people, &places, place, |person| who.score(person.gear, person.hand));
    }
    // Automatic squad names depend on the squads' order, and a plan or a placement may refer to such a name.
    let is_movable = |squad: &Squad| squad.name.is_some() || (army.plans.is_empty() && army.posts.is_empty());
    let in_line = |squad: &Squad| squad.count > 0 && squad.role.unwrap_or(squad.gear.kit.estimate().role) == Role::Line;
    let is_free = |squad: &Squad| in_line(squad) && is_movable(squad) && !squad.is_fixed && squad.at.is_none();
    let is_ours = |at| troops.iter().any(|troop| troop.source == SquadSource::Statement(at));
    let places: Vec<_> = (0..army.squads.len()).filter(|&at| is_ours(at) && is_free(&army.squads[at])).collect();
    rearrange(&mut army.squads, &places, place, |squad| who.score(squad.gear, Hand::Right));
}

/// Permutes the items at the indices `places`, so that the highest scores are nearest to `best`. Items with equal
/// scores keep their order, so that one change need not undo another.
fn rearrange<T: Clone>(items: &mut [T], places: &[usize], best: LineSection, score: impl Fn(&T) -> u8) {
    let (mut movers, mut spots) = (places.to_vec(), Vec::from_iter(0..places.len()));
    sort_by_key(&mut movers, |&at| Reverse(score(&items[at])));
    let from_the_middle = |spot: usize| (2 * spot + 1).abs_diff(places.len()) as isize;
    sort_by_key(&mut spots, |&spot| match best {
        LineSection::Left => spot as isize,
        LineSection::Right => -(spot as isize),
        LineSection::Centre => from_the_middle(spot),
        LineSection::Ends => -from_the_middle(spot),
    });
    let (before, mut spots) = (items.to_vec(), &mut spots[..]);
    for equals in movers.chunk_by(|&a, &b| score(&before[a]) == score(&before[b])) {
        let theirs = spots.split_off_mut(..equals.len()).expect("there is a spot for each");
        sort(theirs);
        equals.iter().zip(theirs).for_each(|(&from, spot)| items[places[*spot]] = before[from].clone());
    }
}
