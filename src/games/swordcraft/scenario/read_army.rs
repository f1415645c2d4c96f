//! Reads the statements that start with `gold` or `blue`.

use super::{
    ArmyVariable, Command, Cue, Draft, Person, Plan, Squad, SquadPlacement, Step, Warband,
    command::read_order,
    limits,
    names::{read_name, starts_a_squads_clause},
    places::{Placed, TypedPlace},
    read_gear::{GearChanges, read_kit},
};
use crate::{
    games::swordcraft::model::{Armour, Doctrine, Gear, Hand, Helm, Kit, Side, Skill},
    text::{Label, LabelKind, ParseContext, ParseError, Quota, Vocabulary, Words, quoted, vocabulary},
};

/// A respawn interval below this (s) needs a unit, since the figure could as well be minutes.
pub const LIKELY_RESPAWN: f32 = 5.0;

vocabulary! {
    /// The word after `gold` or `blue` in a statement that does not set a [`ArmyVariable`].
    enum Subject: "something a side can set" {
        Squad = "squad",
        Fighter = "fighter",
        Without = "without",
        Order = "order",
        Place = "place",
        Flag = "flag",
        Warband = "warband",
        Ours = "ours",
        Spawn = "spawn",
        Respawn = "respawn",
        Lives = "lives",
        Tickets = "tickets",
        Protects = "protects",
    }
}

impl Draft {
    pub(super) fn army_statement(
        &mut self,
        side: Side,
        words: &mut Words,
        reading: &mut ParseContext,
    ) -> Result<(), ParseError> {
        if words.sees_number() {
            return Err(words.expected(&format!("\"squad\" before a count, as in \"{side} squad 12 pike\"")));
        }
        // A squad may share its name with a setting, as "Pikes" does, so a failed setting may be a misworded order.
        let typed = words.rest();
        let or_an_order = |fault| match Command::in_place_of(side, typed) {
            Some(order) => ParseError(format!("an order starts with when it is given, as in {}", quoted(&order))),
            None => fault,
        };
        let starts_a_setting = |words: &mut Words| {
            let is_set = |variable: ArmyVariable, words: &mut Words| {
                !(variable.takes_a_quota() || variable == ArmyVariable::Healers) || words.sees_number()
            };
            words.sees::<Subject>() || words.take().is_some_and(|variable| is_set(variable, words))
        };
        if !words.peeking(starts_a_setting) && self.is_a_standing_order(side, typed) {
            words.pass_until(|_| false);
            return self.command(Cue::At { seconds: 0.0 }, &mut Words::new(&format!("{side} {typed}")), reading);
        }
        if let Some(variable) = words.take() {
            return self.variable(side, variable, words, reading).map_err(or_an_order);
        }
        if words.peeking(|words| words.take::<Doctrine>().is_some() && words.is_finished()) {
            return Err(words.expected(&format!("\"doctrine\" before one, as in \"{side} doctrine {}\"", typed.trim())));
        }
        let Some(subject) = words.take::<Subject>() else {
            let names: Vec<_> = names::<Subject>().chain(names::<ArmyVariable>()).collect();
            let known = [&names[..], &["left-handers"]].concat();
            return Err(or_an_order(words.unknown(Subject::WHAT, &known, &names.join(", "))));
        };
        if matches!(subject, Subject::Squad | Subject::Fighter | Subject::Without) {
            self.lines.army[side] = Some(reading.line());
        }
        let army = &mut self.scenario.armies[side];
        match subject {
            Subject::Squad => return self.squad(side, words, reading),
            Subject::Fighter => return self.fighter(side, words, reading),
            Subject::Order => return self.plan(side, words, reading),
            Subject::Place => return self.post(side, words, reading),
            Subject::Without => return self.without(side, words, reading),
            Subject::Warband => return self.warband(side, words, reading),
            Subject::Flag | Subject::Spawn => {
                words.eat(&["at"]);
                let placed = if subject == Subject::Flag { Placed::Flag } else { Placed::Spawn };
                let at = self.put_at((side, placed), TypedPlace::read(words)?, reading);
                let army = &mut self.scenario.armies[side];
                *(if subject == Subject::Flag { &mut army.flag } else { &mut army.spawn }) = Some(at);
            }
            Subject::Respawn => army.respawn_seconds = Some(read_respawn(words)?),
            Subject::Lives => army.lives = Some(words.whole("lives", limits::LIVES)?),
            Subject::Tickets => army.tickets = Some(words.whole("tickets", limits::TICKETS)?),
            Subject::Protects => army.protects = Some(read_name(words)?),
            Subject::Ours if side == Side::Blue => {
                return Err(ParseError(
                    "advice is always for gold; write your own side as gold, as in \"gold ours Ravens\"".into(),
                ));
            }
            Subject::Ours => self.scenario.armies[side].ours = Some(self.mention(side, words, reading)?),
        }
        reading.set(&format!("{side} {subject}"));
        Ok(())
    }

    fn variable(
        &mut self,
        side: Side,
        variable: ArmyVariable,
        words: &mut Words,
        reading: &mut ParseContext,
    ) -> Result<(), ParseError> {
        if matches!(variable, ArmyVariable::Size | ArmyVariable::Healers) || variable.takes_a_quota() {
            self.lines.army[side] = Some(reading.line());
        }
        let army = &mut self.scenario.armies[side];
        // `gold formation fixed` gives no value: it locks the present one, even if that comes from the doctrine.
        let is_marked = |words: &mut Words| variable.is_planned() && words.next_clause() && words.eat(&["fixed"]);
        if !words.peeking(is_marked) {
            variable.read(words, army)?;
            reading.set(&format!("{side} {variable}"));
        }
        army.fixed[variable] |= is_marked(words);
        Ok(())
    }

    /// Reads the name of a warband, and notes its line so that the name can be checked at the end.
    fn mention(&mut self, side: Side, words: &mut Words, reading: &ParseContext) -> Result<Label, ParseError> {
        let name = read_name(words)?;
        if !self.mentioned.iter().rev().take(limits::SQUADS).any(|(owner, other, _)| *owner == side && *other == name) {
            self.mentioned.push((side, name.clone(), reading.line()));
        }
        Ok(name)
    }

    fn warband(&mut self, side: Side, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        let (name, army) = (read_name(words)?, &self.scenario.armies[side]);
        let index = army.warband(&name).unwrap_or(army.warbands.len());
        if index == limits::WARBANDS {
            return Err(ParseError(format!("the limit is {} warbands a side; merge some", limits::WARBANDS)));
        }
        let mut warband = army.warbands.get(index).cloned().unwrap_or_else(|| Warband::new(name));
        if let Some(place) = warband.read_clauses(words)? {
            warband.at = Some(self.put_at((side, Placed::Warband(index)), place, reading));
        }
        if warband.most_fielded().is_some() {
            self.lines.army[side] = Some(reading.line());
        }
        reading.set(&format!("{side} warband {}", warband.name));
        put(&mut self.scenario.armies[side].warbands, index, warband);
        Ok(())
    }

    fn squad(&mut self, side: Side, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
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

    fn fighter(&mut self, side: Side, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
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

    fn plan(&mut self, side: Side, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        let squad = words.label(LabelKind::Name)?;
        let steps = read_steps(words)?;
        if steps.is_empty() {
            return Err(ParseError(format!(
                "give the squad, a comma and its orders, as in \"{side} order Pikes, wait 20\""
            )));
        }
        let plans = &mut self.scenario.armies[side].plans;
        let index = plans.iter().position(|plan| plan.squad.is(&squad)).unwrap_or(plans.len());
        if steps.len() > limits::PLAN_STEPS || index == limits::SQUADS {
            let (steps, plans) = (limits::PLAN_STEPS, limits::SQUADS);
            return Err(ParseError(format!(
                "the limits are {steps} steps a plan and {plans} plans a side; remove some"
            )));
        }
        reading.refuse_repeat(&format!("{side} order {squad}"), "put all of a squad's steps on one line")?;
        reading.set(&format!("{side} order {squad}"));
        put(plans, index, Plan { squad, steps });
        Ok(())
    }

    fn post(&mut self, side: Side, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        let squad = words.label(LabelKind::Name)?;
        words.next_clause();
        words.expect(&["at"], &format!("{side} place Pikes, at 20 12"))?;
        let place = TypedPlace::read(words)?;
        let facing_degrees = if words.next_clause() && words.eat(&["facing"]) { facing(words)? } else { 0.0 };
        let posts = &self.scenario.armies[side].posts;
        let index = posts.iter().position(|post| post.squad.is(&squad)).unwrap_or(posts.len());
        if index == limits::SQUADS {
            return Err(ParseError(format!("the limit is {} of these a side; remove some", limits::SQUADS)));
        }
        reading.set(&format!("{side} place {squad}"));
        let at = self.put_at((side, Placed::Post(index)), place, reading);
        put(&mut self.scenario.armies[side].posts, index, SquadPlacement { squad, at, facing_degrees });
        Ok(())
    }

    fn without(&mut self, side: Side, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        loop {
            let name = words.label(LabelKind::Name)?;
            if self.without.len() == limits::SQUADS {
                return Err(ParseError(format!(
                    "the limit is {} of these; delete the lines they drop",
                    limits::SQUADS
                )));
            }
            if !self.without.iter().any(|(owner, other, _)| *owner == side && other.is(&name)) {
                self.without.push((side, name, reading.line()));
            }
            if !words.next_clause() {
                return Ok(());
            }
        }
    }
}

/// Reads the steps of a plan, such as `wait 20, then flank left`.
pub fn read_steps(words: &mut Words) -> Result<Vec<Step>, ParseError> {
    let mut steps = Vec::new();
    while words.next_clause() {
        words.eat(&["then"]);
        let (order, wing) = read_order(words)?;
        let timed = words.eat(&["for"]) || words.sees_number();
        let seconds = timed.then(|| words.moment("a step's time", limits::SECONDS)).transpose()?;
        steps.push(Step { order, wing, seconds });
    }
    Ok(steps)
}

pub(super) fn read_respawn(words: &mut Words) -> Result<Option<f32>, ParseError> {
    if words.eat(&["none", "off", "never"]) {
        return Ok(None);
    }
    words.eat(&["every"]);
    words.duration("the time between respawns", limits::SECONDS, LIKELY_RESPAWN).map(Some)
}

fn facing(words: &mut Words) -> Result<f32, ParseError> {
    let degrees = words.number("the facing in degrees", -360.0..=360.0)?;
    words.eat(&["degrees", "deg", "°"]);
    Ok(degrees)
}

fn put<T>(list: &mut Vec<T>, index: usize, value: T) {
    match list.get_mut(index) {
        Some(slot) => *slot = value,
        None => list.push(value),
    }
}

fn names<V: Vocabulary>() -> impl Iterator<Item = &'static str> {
    V::ALL.iter().map(|value| value.name())
}

fn unknown_clause(words: &Words, what: &str, own: &[&'static str], choices: &str) -> ParseError {
    let known: Vec<_> = names::<Armour>().chain(names::<Helm>()).chain(names::<Skill>()).chain(own.to_vec()).collect();
    words.unknown(what, &known, choices)
}
