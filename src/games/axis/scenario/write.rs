//! Writes an Axis & Allies scenario as canonical text, leaving defaults out.

use std::fmt;

use super::{Draft, Kamikaze, Raid, Scenario};
use crate::{
    games::axis::{
        allies::Allies,
        edition::RuleSet,
        force::{Force, PieceSet},
        order::{LossClause, LossPreference, PresetOrder},
        units::Side,
    },
    text::{Grammar, Writer, counted},
};

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = Writer::default();
        self.header.write(Draft::GAME, &mut out);
        out.changed("rules", self.rules, RuleSet::default());
        out.optional("dice", self.is_low_luck.then_some("low luck"));
        out.changed("from round", self.rounds_past + 1, 1);
        match self.raid {
            Some(raid) => self.write_raid(raid, &mut out),
            None => self.write_forces(&mut out),
        }
        for side in Side::BOTH {
            let known = self.technologies[side].into_iter().filter(|&(_, is_known)| is_known);
            list(&mut out, &format!("{side} has"), known.map(|(technology, _)| technology.to_string()));
            let loses = format!("{side} loses");
            match &self.loses[side] {
                LossPreference::Ready(ready) => out.changed(loses, *ready, PresetOrder::default()),
                LossPreference::Named(named) => list(&mut out, &loses, named.iter().map(LossClause::to_string)),
            }
            out.optional(side, self.submerges[side].then_some("submerges"));
        }
        out.optional("attacker keeps", (self.keeps_land > 0).then(|| format!("{} land", self.keeps_land)));
        out.optional("attacker retreats after", self.retreat.after_rounds.map(|rounds| counted(rounds, "round")));
        out.optional("attacker retreats at", self.retreat.at_units.map(|units| counted(units, "unit")));
        out.optional("attacker retreats", self.retreat.when_only_air.then_some("when only air is left"));
        out.optional("attacker retreats", self.retreat.when_only_transports.then_some("when only transports are left"));
        out.optional("attacker retreats", self.retreat.when_it_pays.then_some("when it pays"));
        out.changed("territory worth", self.territory_worth, 0);
        f.write_str(&out.finish())
    }
}

impl Scenario {
    fn write_forces(&self, out: &mut Writer) {
        let attackers = self.forces[Side::Attacker];
        list(out, "attacker", attackers.without(PieceSet::LANDED).phrases());
        list(out, "attacker lands", attackers.only(PieceSet::LANDED).unmarked().phrases());
        list(out, "bombard", self.bombarding.phrases());
        out.optional("bombard", (self.holds_fire && self.bombarding.is_empty()).then_some("none"));
        out.optional("attacker", self.fights_at_sea.then_some("fights at sea"));
        self.later_waves.iter().for_each(|wave| list(out, "wave", wave.phrases()));
        allied(out, "defender", self.forces[Side::Defender], &self.allies);
        list(out, "scramble", self.scrambled.phrases());
        list(out, "kamikaze", self.kamikaze.iter().map(Kamikaze::to_string));
        list(out, "then land", self.landing.attackers.phrases());
        allied(out, "shore", self.landing.shore, &self.landing.allies);
        list(out, "counter", self.counter.phrases());
    }

    fn write_raid(&self, raid: Raid, out: &mut Writer) {
        list(out, "raid", self.forces[Side::Attacker].phrases());
        allied(out, "interceptors", self.forces[Side::Defender], &self.allies);
        let damaged = (raid.damaged > 0).then(|| format!("damaged {}", raid.damaged));
        list(out, "target", raid.target.map(|target| target.to_string()).into_iter().chain(damaged));
    }
}

impl fmt::Display for Kamikaze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}{}", self.count, self.ship.name(), if self.is_spread { "s" } else { "" })
    }
}

/// A line for the units of no nation, and one for each nation's.
fn allied(out: &mut Writer, start: &str, force: Force, allies: &Allies) {
    let allies = allies.within(force);
    list(out, start, (force - allies.total()).phrases());
    for (nation, share) in allies.iter() {
        list(out, start, share.phrases().map(|units| format!("{units} of {}", nation.label())));
    }
}

/// Writes `start` and the `items` as one statement, or nothing if there are no items.
fn list(out: &mut Writer, start: &str, mut items: impl Iterator<Item = String>) {
    if let Some(first) = items.next() {
        out.clauses(format!("{start} {first}"), items);
    }
}
