//! Writes a scenario as canonical text, leaving defaults out.

use std::fmt;

use bevy_math::Vec2;

use super::{
    Army, ArmyVariable, LineUp, Person, Scenario, Squad, SquadPlacement, Step, Warband,
    names::{starts_a_clause, starts_a_squads_clause},
    read::LIKELY_TIME_LIMIT,
    read_army::LIKELY_RESPAWN,
};
use crate::{
    games::swordcraft::model::{EstimateRange, Gear, Hand, Order, Side, UnitOfMeasure},
    text::{Grammar, Label, Vocabulary, Writer, seconds},
};

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let default = Self::default();
        let mut out = Writer::default();
        self.header.write(super::Draft::GAME, &mut out);
        out.optional("arena", (self.arena != default.arena).then(|| format!("{} by {}", self.arena.x, self.arena.y)));
        let time_limit = Some(self.time_limit_seconds).filter(|&limit| limit != default.time_limit_seconds);
        out.optional("time limit", time_limit.map(|limit| seconds(limit, LIKELY_TIME_LIMIT)));
        // Even the default mode is written if a point or a flag would otherwise imply another.
        out.optional(
            "mode",
            Some(self.mode).filter(|&mode| mode != default.mode || self.implied_modes().next().is_some()),
        );
        out.optional("point at", self.point.map(point));
        for (name, at) in &self.named_points {
            out.clauses(format!("point at {}", point(*at)), [format!("named {name}")]);
        }
        out.optional("score to win", self.score_to_win);
        out.optional("points", self.points_stay_taken.then_some("stay taken"));
        // Lives or a spawn with no `respawn` statement would be read as an error, so `respawn none` is written.
        let is_expected = self.armies.values().any(|army| army.expects_a_respawn() && army.respawn_seconds.is_none());
        out.optional("respawn", (is_expected || self.respawn_seconds.is_some()).then(|| respawn(self.respawn_seconds)));
        for (side, army) in &self.armies {
            write_settings(side, army, &mut out);
            write_forces(side, army, &mut out);
        }
        for feature in &self.terrain {
            out.statement(format!("terrain {} from {} to {}", feature.kind, point(feature.from), point(feature.to)));
        }
        out.optional("estimates", self.assumptions.pins_the_rest.then_some("middle"));
        for (assumption, guess) in self.assumptions.given {
            let sign = if assumption.unit() == UnitOfMeasure::Percent { "%" } else { "" };
            let figures = guess.map(|guess @ EstimateRange { low, high, .. }| match guess.is_pinned() {
                true => format!("{low}{sign}"),
                false => format!("{low}{sign} to {high}{sign}"),
            });
            out.optional(format!("assume {assumption}"), figures);
        }
        self.commands.iter().for_each(|command| command.write(&mut out));
        out.optional(
            "resume run",
            self.resume.map(|resume| format!("{} at {}", resume.run, seconds(resume.seconds, 0.0))),
        );
        f.write_str(&out.finish())
    }
}

fn write_settings(side: Side, army: &Army, out: &mut Writer) {
    for &variable in ArmyVariable::ALL {
        if variable == ArmyVariable::Size {
            out.optional(format!("{side} flag at"), army.flag.map(point));
        }
        let words = [variable.written(army), army.fixed[variable].then(|| "fixed".into())];
        if let Some(words) = words.into_iter().flatten().reduce(|value, mark| format!("{value}, {mark}")) {
            out.prose(&format!("{side} {variable}"), &words);
        }
    }
}

impl Person {
    pub fn write(&self, side: Side, out: &mut Writer) {
        let mut clauses = vec![self.gear.kit.to_string()];
        clauses.extend(gear_clauses(self.gear));
        clauses.extend((self.hand == Hand::Left).then(|| self.hand.to_string()));
        clauses.extend((self.comes_percent < 100.0).then(|| format!("comes {}", percent(self.comes_percent))));
        clauses.extend(self.also.iter().map(|kit| format!("or {kit}")));
        clauses.extend(self.is_fixed.then(|| "fixed".into()));
        clauses.extend(self.squad.as_ref().map(|squad| format!("in {}", guarded_name(squad))));
        clauses.extend(self.warband.as_ref().map(|warband| format!("of {}", guarded_name(warband))));
        out.clauses(format!("{side} fighter {}", guarded_name(&self.name)), clauses);
    }
}

fn write_forces(side: Side, army: &Army, out: &mut Writer) {
    out.optional(format!("{side} spawn at"), army.spawn.map(point));
    out.optional(format!("{side} respawn"), army.respawn_seconds.map(respawn));
    out.optional(format!("{side} lives"), army.lives);
    out.optional(format!("{side} tickets"), army.tickets);
    out.optional(format!("{side} protects"), army.protects.as_ref().map(guarded_name));
    for warband @ Warband { name, formation, at, is_fixed, .. } in &army.warbands {
        let [size, doctrine] =
            Warband::VARIABLES.map(|variable| Some(format!("{variable} {}", warband.written(variable)?)));
        let clauses = [
            size,
            doctrine,
            formation.map(|formation| format!("formation {formation}")),
            at.map(|at| format!("at {}", point(at))),
            is_fixed.then(|| "fixed".into()),
        ];
        // A line wraps only between clauses, so a long list of choices is written as several.
        let in_parts = |clause: String| {
            let choices = Vec::from_iter(clause.split(" or "));
            let part =
                |(nth, few): (usize, &[&str])| format!("{}{}", if nth == 0 { "" } else { "or " }, few.join(" or "));
            Vec::from_iter(choices.chunks(3).enumerate().map(part))
        };
        out.clauses(format!("{side} warband {}", guarded_name(name)), clauses.into_iter().flatten().flat_map(in_parts));
    }
    out.optional(format!("{side} ours"), army.ours.as_ref().map(guarded_name));
    for squad in &army.squads {
        let mut clauses = squad_clauses(squad, army);
        let first = clauses.remove(0);
        out.clauses(format!("{side} squad {first}"), clauses);
    }
    out.optional(format!("{side} line-up"), Some(army.line_up).filter(|&line_up| line_up != LineUp::default()));
    army.people.iter().for_each(|person| person.write(side, out));
    for plan in &army.plans {
        out.clauses(format!("{side} order {}", plan.squad), plan.steps.iter().map(Step::to_string));
    }
    for SquadPlacement { squad, at, facing_degrees } in &army.posts {
        let facing = (*facing_degrees != 0.0).then(|| format!("facing {facing_degrees}"));
        out.clauses(format!("{side} place {squad}"), [format!("at {}", point(*at))].into_iter().chain(facing));
    }
}

/// Never empty: a squad has a count or a name.
fn squad_clauses(squad: &Squad, army: &Army) -> Vec<String> {
    let mut name =
        squad.name.as_ref().map(|name| format!("named {}", name.guarded(|words| starts_a_squads_clause(words, army))));
    let mut clauses = match name.take_if(|_| squad.count == 0) {
        Some(name) => vec![name],
        None => [format!("{} {}", squad.count, squad.gear.kit)].into_iter().chain(gear_clauses(squad.gear)).collect(),
    };
    clauses.extend(squad.is_short_handed.then(|| "short-handed".into()));
    clauses.extend(squad.lefties.map(|quota| format!("lefties {quota}")));
    clauses.extend(squad.at.map(|at| format!("at {}", point(at))));
    clauses.extend(squad.facing_degrees.map(|degrees| format!("facing {degrees}")));
    clauses.extend(squad.role.map(|role| format!("as {role}")));
    clauses.extend(squad.is_fixed.then(|| "fixed".into()));
    clauses.extend(name);
    clauses.extend(squad.warband.as_ref().map(|warband| format!("of {}", guarded_name(warband))));
    clauses
}

fn gear_clauses(gear: Gear) -> impl Iterator<Item = String> {
    fn changed<V: Vocabulary + Default>(value: V) -> Option<String> {
        (value != V::default()).then(|| value.name().to_owned())
    }
    [changed(gear.armour), changed(gear.helm), changed(gear.skill)].into_iter().flatten()
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.order, self.wing) {
            (Order::GuardFlank, Some(wing)) => write!(f, "guard {wing} flank")?,
            (order, Some(wing)) => write!(f, "{order} {wing}")?,
            (order, None) => write!(f, "{order}")?,
        }
        self.seconds.map_or(Ok(()), |time| write!(f, " {}", seconds(time, 0.0)))
    }
}

fn guarded_name(name: &Label) -> String {
    name.guarded(starts_a_clause)
}

fn respawn(every: Option<f32>) -> String {
    every.map_or("none".into(), |every| format!("every {}", seconds(every, LIKELY_RESPAWN)))
}

fn point(at: Vec2) -> String {
    format!("{} {}", at.x, at.y)
}

fn percent(value: f32) -> String {
    format!("{value}%")
}
