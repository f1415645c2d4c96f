//! Writes an Axis & Allies scenario in its one spelling, leaving defaults out.

use std::fmt;

use super::*;
use crate::text::*;

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = Writer::default();
        self.header.write(Draft::GAME, &mut out);
        out.changed("rules", self.rules, RuleSet::default());
        out.optional("dice", self.is_low_luck.then_some("low luck"));
        out.changed("from round", self.rounds_past + 1, 1);
        for side in Side::BOTH {
            let landed = self.forces[side].only(Pieces::LANDED);
            list(&mut out, &side.to_string(), (self.forces[side] - landed).phrases());
            if side == Side::Attacker {
                list(&mut out, "attacker lands", landed.remarked(Mark::Landed, Mark::None).phrases());
                list(&mut out, "bombard", self.bombarding.phrases());
                self.later_waves.iter().for_each(|wave| list(&mut out, "wave", wave.phrases()));
            }
        }
        for side in Side::BOTH {
            let loses = format!("{side} loses");
            match &self.loses[side] {
                Preference::Ready(ready) => out.changed(loses, *ready, ReadyOrder::default()),
                Preference::Named(units) => list(&mut out, &loses, units.iter().map(|unit| unit.plural())),
            }
            out.optional(side, self.submerges[side].then_some("submerges"));
        }
        out.optional("attacker keeps", (self.keeps_land > 0).then(|| format!("{} land", self.keeps_land)));
        out.optional("attacker retreats after", self.retreat.after_rounds.map(|rounds| counted(rounds, "round")));
        out.optional("attacker retreats at", self.retreat.at_units.map(|units| counted(units, "unit")));
        out.optional("attacker retreats", self.retreat.when_only_air.then_some("when only air is left"));
        f.write_str(&out.finish())
    }
}

/// Nothing if there are no items.
fn list(out: &mut Writer, start: &str, mut items: impl Iterator<Item = String>) {
    if let Some(first) = items.next() {
        out.clauses(format!("{start} {first}"), items);
    }
}
