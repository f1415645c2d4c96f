//! Reads the `squad` and `fighter` statements, with their clauses.

use super::{
    Draft, Person, Squad, limits,
    names::{read_name, starts_a_squads_clause},
    places::{Placed, TypedPlace},
    read_gear::{GearChanges, read_kit},
};
use crate::{
    games::swordcraft::model::{Armour, Gear, Hand, Helm, Kit, Side, Skill},
    text::{ParseContext, ParseError, Quota, Vocabulary, Words, quoted},
};

impl Draft {
    pub(super) fn squad(
        &mut self,
        side: Side,
        words: &mut Words,
        reading: &mut ParseContext,
    ) -> Result<(), ParseError> {
        let mut changes = GearChanges::default();
        let (mut squad, mut place) = (Squad::default(), None);
        if words.eat(&["named"]) {
            squad.name = Some(words.name(|words| starts_a_squads_clause(words, &self.scenario.armies[side]))?);
        } else {
            squad.count = words.whole("the squad's size", 1..=limits::FIGHTERS)?;
            words.eat(&["x"]);
            if !words.sees::<Kit>() && (words.eat(&["to"]) || words.follows('-') && words.sees_number()) {
                return Err(ParseError(format!(
                    "a squad has one size; for a range, add the likes of \"{side} size 20 to 25\""
                )));
            }
            while changes.take(words)? {}
            changes.take_kit(words)?;
        }
        while words.next_clause() {
            if words.eat(&["lefties", "left-handers"]) {
                squad.lefties = Some(words.quota("lefties", limits::FIGHTERS)?);
            } else if words.eat(&["at"]) {
                place = Some(TypedPlace::read(words)?);
            } else if words.eat(&["facing"]) {
                squad.facing_degrees = Some(facing(words)?);
            } else if words.eat(&["short-handed"]) {
                squad.is_short_handed = true;
            } else if words.eat(&["fixed"]) {
                squad.is_fixed = true;
            } else if words.eat(&["of"]) {
                squad.warband = Some(self.mention(side, words, reading)?);
            } else if words.eat(&["as"]) {
                squad.role = Some(words.choose()?);
            } else if words.eat(&["named", "called"]) {
                squad.name = Some(words.name(|words| starts_a_squads_clause(words, &self.scenario.armies[side]))?);
            } else if !changes.take(words)? {
                if words.sees_number() {
                    return Err(ParseError(format!(
                        "a squad has one count; start the next with \"{side} squad\" on a new line"
                    )));
                }
                let choices = "an armour, a helm, a skill, lefties, at, facing, as, named, of, fixed";
                return Err(unknown_clause(
                    words,
                    "a squad's clause",
                    &["lefties", "facing", "named", "fixed"],
                    choices,
                ));
            }
        }

        let army = &self.scenario.armies[side];
        let same_name = |other: &Squad| other.name.as_ref().zip(squad.name.as_ref()).is_some_and(|(a, b)| a.is(b));
        let index = army.squads.iter().position(same_name).unwrap_or(army.squads.len());
        let earlier = army.squads.get(index).cloned().unwrap_or_default();
        if index == limits::SQUADS {
            return Err(ParseError(format!("the limit is {} squads a side; merge some", limits::SQUADS)));
        }
        let warbands = earlier.warband.as_ref().zip(squad.warband.as_ref());
        if let Some((theirs, _)) = warbands.filter(|(theirs, ours)| squad.count > 0 && !theirs.is(ours)) {
            return Err(ParseError(format!("{theirs} already has a squad of that name; give this one another")));
        }
        if let Some(name) = squad.name.as_ref().filter(|_| squad.count > 0 && self.counted.contains(&(side, index))) {
            let cure = format!("give this one another name, or mix kits with \"{side} fighter Ash, pike, in {name}\"");
            reading.refuse_repeat(&format!("{side} squad {name}"), &cure)?;
        }
        self.counted.extend((squad.count > 0 && !self.counted.contains(&(side, index))).then_some((side, index)));
        if squad.count == 0 && earlier.count == 0 && changes != GearChanges::default() {
            return Err(ParseError("a squad with no count has no gear; put it on each of its fighters instead".into()));
        }
        if let Some(name) = &squad.name {
            reading.set(&format!("{side} squad {name}"));
        }
        if let Some(place) = place {
            squad.at = Some(self.put_at((side, Placed::Squad(index)), place, reading));
            self.placed.push((side, index, reading.line()));
        }
        let gear = changes.to(earlier.gear);
        if squad.is_short_handed && gear.kit.crew() == 1 {
            return Err(ParseError("only war machines can be short-handed; lower the count instead".into()));
        }
        let heads = squad.count * gear.kit.crew();
        if let Some(Quota::Heads(lefties)) = squad.lefties.filter(|quota| heads > 0 && quota.of(0) > heads as usize) {
            let cure = format!("ask for fewer, or for a share, as in \"lefties {}%\"", lefties.min(100));
            return Err(ParseError(format!("a squad of {heads} cannot have {lefties} lefties; {cure}")));
        }
        let squad = Squad {
            is_short_handed: squad.is_short_handed || (squad.count == 0 && earlier.is_short_handed),
            name: earlier.name.or(squad.name),
            count: if squad.count > 0 { squad.count } else { earlier.count },
            gear,
            lefties: squad.lefties.or(earlier.lefties),
            at: squad.at.or(earlier.at),
            facing_degrees: squad.facing_degrees.or(earlier.facing_degrees),
            role: squad.role.or(earlier.role),
            warband: squad.warband.or(earlier.warband),
            is_fixed: squad.is_fixed || earlier.is_fixed,
        };
        put(&mut self.scenario.armies[side].squads, index, squad);
        Ok(())
    }

    pub(super) fn fighter(
        &mut self,
        side: Side,
        words: &mut Words,
        reading: &mut ParseContext,
    ) -> Result<(), ParseError> {
        let own_name = read_name(words)?;
        let people = &self.scenario.armies[side].people;
        let index = people.iter().position(|person| person.name.is(&own_name)).unwrap_or(people.len());
        if index == limits::FIGHTERS as usize {
            return Err(ParseError("the limit is 2,500 fighters a side; remove some".into()));
        }
        let mut person = people.get(index).cloned().unwrap_or_else(|| Person::new(own_name, Gear::default()));
        let (mut changes, mut also, is_new) = (GearChanges::default(), Vec::new(), index == people.len());
        while words.next_clause() {
            if changes.take(words)? {
                continue;
            } else if let Some(hand) = words.take() {
                person.hand = hand;
            } else if words.sees::<Kit>() {
                changes.take_kit(words)?;
            } else if words.eat(&["in"]) {
                person.squad = Some(read_name(words)?);
            } else if words.eat(&["of"]) {
                person.warband = Some(self.mention(side, words, reading)?);
            } else if words.eat(&["or"]) {
                also.push(read_kit(words)?);
            } else if words.eat(&["comes"]) {
                person.comes_percent = words.percent("the chance that they come", 0.0..=100.0)?;
            } else if words.eat(&["fixed"]) {
                person.is_fixed = true;
            } else {
                let known: Vec<_> = names::<Kit>().chain(names::<Hand>()).chain(["comes", "fixed"]).collect();
                let kits = names::<Kit>().collect::<Vec<_>>().join(", ");
                let choices = format!("{kits}, an armour, a helm, a skill, left-handed, in, of, or, comes, fixed");
                return Err(unknown_clause(words, "a fighter's clause", &known, &choices));
            }
        }
        if is_new && changes.kit.is_none() {
            let name = quoted(&person.name);
            return Err(ParseError(format!(
                "{name} has no kit; give one after a comma, as in \"{side} fighter Ash, pike\""
            )));
        }
        if let Some(kit) = changes.kit {
            if kit != person.gear.kit && !person.also.contains(&kit) {
                let cure = "give two people different names, or one person a second kit with \"or\"";
                reading.refuse_repeat(&format!("{side} fighter {}", person.name), cure)?;
            }
            person.take_up(kit);
        }
        person.gear = changes.to(person.gear);
        also.into_iter().for_each(|kit| person.own(kit));
        reading.set(&format!("{side} fighter {}", person.name));
        put(&mut self.scenario.armies[side].people, index, person);
        Ok(())
    }
}

pub(super) fn facing(words: &mut Words) -> Result<f32, ParseError> {
    let degrees = words.number("the facing in degrees", -360.0..=360.0)?;
    words.eat(&["degrees", "deg", "°"]);
    Ok(degrees)
}

pub(super) fn put<T>(list: &mut Vec<T>, index: usize, value: T) {
    match list.get_mut(index) {
        Some(slot) => *slot = value,
        None => list.push(value),
    }
}

pub(super) fn names<V: Vocabulary>() -> impl Iterator<Item = &'static str> {
    V::ALL.iter().map(|value| value.name())
}

fn unknown_clause(words: &Words, what: &str, own: &[&'static str], choices: &str) -> ParseError {
    let known: Vec<_> = names::<Armour>().chain(names::<Helm>()).chain(names::<Skill>()).chain(own.to_vec()).collect();
    words.unknown(what, &known, choices)
}
