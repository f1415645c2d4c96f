//! Reads the statements that start with `gold` or `blue`.

use super::{
    ArmyVariable, Command, Cue, Draft, Plan, SquadPlacement, Step, Warband,
    command::read_order,
    limits,
    names::read_name,
    places::{Placed, TypedPlace},
    read_troops::{facing, names, put},
};
use crate::{
    games::swordcraft::model::{Doctrine, Side},
    text::{Label, LabelKind, ParseContext, ParseError, Vocabulary, Words, quoted, vocabulary},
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
        LineUp = "line-up" | "lineup" | "lines up",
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
            Subject::LineUp => army.line_up = words.choose()?,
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
    pub(super) fn mention(
        &mut self,
        side: Side,
        words: &mut Words,
        reading: &ParseContext,
    ) -> Result<Label, ParseError> {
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
