//! `line-up auto`: stands a side's named people in a sound order, whatever order they were written in.

use std::{borrow::Cow, cmp::Reverse};

use tiny_sort::stable::{sort_by, sort_by_key};

use super::{Deployment, Member, SquadSpec};
use crate::{
    games::swordcraft::{
        model::{Hand, Role, Shield, Side, Skill, Tier},
        scenario::{Army, LineUp, Person},
    },
    text::listed,
};

// What each fault in a rank costs. Only their order matters much: a fault is accepted to avoid a dearer one.
const SHIELDLESS_END: u32 = 90;
const SEAM: u32 = 40;
const NOVICE_END: u32 = 24;
const NOVICES_TOGETHER: u32 = 10;
const REGULAR_END: u32 = 8;
/// A left-hander on a right-hander's right: their weapon arms foul each other.
const CROSSED_ARMS: u32 = 2;
/// Two veterans side by side could each have steadied someone else.
const VETERANS_TOGETHER: u32 = 1;

/// With `line-up auto`, the army with its people in order of name, so that nothing depends on the order of a roster's
/// rows. A `fixed` squad keeps its order.
pub fn in_order_of_name(army: &Army) -> Cow<'_, Army> {
    let mut army = Cow::Borrowed(army);
    if army.line_up == LineUp::Auto {
        let Army { people, squads, .. } = army.to_mut();
        let fixed = Vec::from_iter(squads.iter().filter(|squad| squad.is_fixed).flat_map(|squad| &squad.name));
        let is_free = |person: &Person| !fixed.iter().any(|name| person.squad.as_ref().is_some_and(|own| own.is(name)));
        sort_by_key(people, |person| is_free(person).then(|| person.name.key()));
    }
    army
}

/// Rearranges a squad's named people among the places that they have in its ranks.
pub fn line_up(squad: &mut SquadSpec) {
    let named = squad.ranks.places().iter().filter(|place| squad.members[place.fighter.index()].name.is_some());
    let (places, before) = (Vec::from_iter(named.copied()), squad.members.clone());
    for kind in places.chunk_by(|a, b| a.tier == b.tier) {
        // Those who come first take the foremost rank.
        let mut people = Vec::from_iter(kind.iter().map(|place| &before[place.fighter.index()]));
        sort_by_key(&mut people, |person| (person.tier(), shield(person).is_none(), Reverse(person.gear.skill)));
        let mut people = people.into_iter();
        for rank in kind.chunk_by(|a, b| a.offset.x < b.offset.x) {
            for (place, person) in rank.iter().zip(arranged(people.by_ref().take(rank.len()))) {
                squad.members[place.fighter.index()] = person.clone();
            }
        }
    }
}

/// A rank from left to right. Each person in turn steps into the gap where they cost least, or else the middlemost.
fn arranged<'a>(people: impl Iterator<Item = &'a Member>) -> Vec<&'a Member> {
    let mut rank = Vec::<&Member>::new();
    for person in people {
        let added_cost = |gap: usize| {
            let (left, right) = (gap.checked_sub(1).map(|left| rank[left]), rank.get(gap).copied());
            i64::from(cost(left, Some(person)) + cost(Some(person), right)) - i64::from(cost(left, right))
        };
        let gap = (0..=rank.len()).min_by_key(|&gap| (added_cost(gap), (2 * gap).abs_diff(rank.len())));
        rank.insert(gap.unwrap_or_default(), person);
    }
    rank
}

/// The cost of two standing side by side. `None` is the open field beyond an end.
fn cost(left: Option<&Member>, right: Option<&Member>) -> u32 {
    let total = |faults: &[(bool, u32)]| faults.iter().filter(|fault| fault.0).map(|fault| fault.1).sum();
    match (left, right) {
        (None, None) => 0,
        (Some(end), None) | (None, Some(end)) => total(&[
            (shield(end).is_none(), SHIELDLESS_END),
            (end.gear.skill == Skill::Novice, NOVICE_END),
            (end.gear.skill == Skill::Regular, REGULAR_END),
        ]),
        (Some(left), Some(right)) => total(&[
            (is_left_open(left, Hand::Right, right) || is_left_open(right, Hand::Left, left), SEAM),
            ([left.gear.skill, right.gear.skill] == [Skill::Novice; 2], NOVICES_TOGETHER),
            ((left.hand, right.hand) == (Some(Hand::Right), Some(Hand::Left)), CROSSED_ARMS),
            ([left.gear.skill, right.gear.skill] == [Skill::Veteran; 2], VETERANS_TOGETHER),
        ]),
    }
}

/// Whether `bearer` has a shield, and their weapon on the side `hand`, where `neighbour`'s shield does not cover it.
fn is_left_open(bearer: &Member, hand: Hand, neighbour: &Member) -> bool {
    let is_covered = shield(neighbour) == Some(Shield::Full) && neighbour.hand == Some(hand);
    shield(bearer).is_some() && bearer.hand == Some(hand) && !is_covered
}

fn shield(member: &Member) -> Option<Shield> {
    member.gear.kit.estimate().shield
}

impl Deployment {
    /// Why our front rank stands as it does, in a few words. `None` unless it was lined up automatically.
    pub fn line_up_reasons(&self) -> Option<String> {
        let in_line = self.our_squads().filter(|squad| matches!(squad.role, Role::Line | Role::Flankers));
        let mut front = Vec::new();
        for squad in in_line {
            let ids = squad.ranks.places().iter().filter(|place| place.is_in_front).map(|place| place.fighter);
            front.extend(ids.map(|id| (self.fighter(id).at.x, &squad.members[usize::from(id.0 - squad.first.0)])));
        }
        sort_by(&mut front, |a, b| a.0.total_cmp(&b.0));
        let front = Vec::from_iter(front.into_iter().map(|(_, member)| member));
        let [first, ref middle @ .., last] = front[..] else { return None };
        let is_a_novice = |member: &Member| member.gear.skill == Skill::Novice;
        let is_a_lefty = |member: &Member| member.hand == Some(Hand::Left) && shield(member).is_some();
        let are_lefties_together = front.iter().skip_while(|it| is_a_lefty(it)).all(|it| !is_a_lefty(it));
        let are_novices_apart = front.windows(2).all(|pair| !is_a_novice(pair[0]) || !is_a_novice(pair[1]));
        let ends = match [first, last].map(|end| (shield(end).is_some(), end.gear.skill == Skill::Veteran)) {
            [(true, true), (true, true)] => Some("veterans with shields hold the ends"),
            [(true, _), (true, _)] => Some("shields hold the ends"),
            _ => None,
        };
        let has_polearms_behind = self.our_squads().any(|it| it.role == Role::Support && it.tier() == Tier::Polearm);
        let reasons = [
            ends,
            (is_a_lefty(first) && are_lefties_together).then_some("left-handers are on the left to open no seam"),
            (middle.iter().any(|it| is_a_novice(it)) && are_novices_apart)
                .then_some("novices have steadier neighbours"),
            has_polearms_behind.then_some("long weapons reach over the line"),
        ];
        let is_auto = self.scenario.armies[Side::Gold].line_up == LineUp::Auto && first.name.is_some();
        Some(listed(reasons.into_iter().flatten())).filter(|reasons| is_auto && !reasons.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::{
        catalog::Checked,
        dice::RunId,
        games::swordcraft::{
            deployment::{Deployment, FighterSpec},
            model::{Side, Skill},
        },
    };

    const PEOPLE: [&str; 12] = [
        "Ash, shield, novice",
        "Elm, shield, novice",
        "Oak, shield, veteran, comes 50%",
        "Yew, shield",
        "Fir, shield, left-handed",
        "Box, shield, comes 50%",
        "Bay, shield, veteran, left-handed",
        "Ivy, pike",
        "Gum, shield",
        "Fig, two-hander, comes 50%",
        "Nut, sword, novice",
        "Rue, two swords",
    ];

    fn deployed<'a>(people: impl Iterator<Item = &'a str>, more: &str) -> Arc<Deployment> {
        let people: String = people.map(|person| format!("gold fighter {person}\n")).collect();
        format!("{people}blue squad 9 shield; {more}").parse::<Checked<Deployment>>().unwrap().ready
    }

    /// Gold's fighters by squad and rank, each rank from left to right.
    fn ranks(deployment: &Deployment) -> Vec<Vec<&FighterSpec>> {
        let ranks = deployment.our_squads().flat_map(|it| it.ranks.places().chunk_by(|a, b| a.offset.x < b.offset.x));
        ranks.map(|rank| rank.iter().map(|place| deployment.fighter(place.fighter)).collect()).collect()
    }

    fn names(deployment: &Deployment) -> Vec<String> {
        ranks(deployment).concat().into_iter().map(|spec| spec.name.as_ref().unwrap().to_string()).collect()
    }

    #[test]
    fn the_line_is_sound_and_the_same_whatever_the_order_of_the_rows() {
        let first = deployed(PEOPLE.into_iter(), "gold line-up auto");
        let front = &ranks(&first)[0];
        for end in [front[0], front[front.len() - 1]] {
            assert!(end.gear.skill == Skill::Veteran && end.gear.kit.estimate().shield.is_some(), "{front:?}");
        }
        assert!(front.windows(2).all(|pair| pair.iter().any(|one| one.gear.skill != Skill::Novice)), "{front:?}");
        assert_eq!(first.seams[Side::Gold], 0);
        assert!(first.line_up_reasons().unwrap().starts_with("veterans with shields hold the ends, left-handers"));
        for (step, more) in [5, 7, 11].into_iter().zip(["", "gold doctrine pincer", "gold ranks 2"]) {
            let (shuffled, more) = ((0..12).map(|row| PEOPLE[row * step % 12]), format!("gold line-up auto; {more}"));
            assert_eq!(names(&deployed(shuffled, &more)), names(&deployed(PEOPLE.into_iter(), &more)));
        }
    }

    #[test]
    fn without_the_statement_people_stand_as_written() {
        assert_eq!(names(&deployed(PEOPLE.into_iter(), ""))[..4], ["Ash", "Elm", "Oak", "Yew"]);
    }

    #[test]
    fn an_absence_moves_nobody_to_another_squad_or_past_a_neighbour() {
        for more in ["gold line-up auto", "gold line-up auto; gold doctrine pincer", "gold doctrine flank left"] {
            let (typical, mut absences) = (deployed(PEOPLE.into_iter(), more), 0);
            let places = |deployment: &Deployment| {
                let squads = ranks(deployment).concat().into_iter().map(|it| deployment.squad(it.squad).name.clone());
                Vec::from_iter(names(deployment).into_iter().zip(squads))
            };
            for run in 1..=20 {
                let (drawn, mut planned) = (places(&typical.for_run(RunId { seed: 1, run })), places(&typical));
                planned.retain(|(name, _)| drawn.iter().any(|(other, _)| other == name));
                absences += PEOPLE.len() - drawn.len();
                assert_eq!(drawn, planned, "{more}");
            }
            assert!((15..45).contains(&absences), "{absences}");
        }
    }
}
