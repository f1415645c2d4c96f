//! Writes an Axis & Allies scenario as canonical text, leaving defaults out.

use std::fmt;

use super::{GAME, Kamikaze, RealResult, Scenario, Target, Turn, forms::could_be_a_name, read_turn::PREPOSITIONS};
use crate::{
    games::axis::{
        allies::Allies,
        edition::RuleSet,
        force::{Force, PieceSet},
        house::HouseRules,
        order::LossPreference,
        units::Side,
    },
    text::{Label, Vocabulary, Words, Writer, counted},
};

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut out, first) = (Writer::default(), &self.battles[0]);
        self.header.write(GAME, &mut out);
        out.changed("rules", first.rules, RuleSet::default());
        out.optional("dice", first.is_low_luck.then_some("low luck"));
        for rule in &first.house.0 {
            let like = rule.unit.is_new().then(|| format!("like {}", rule.like.name()));
            list(&mut out, &format!("unit {}", rule.name), like.into_iter().chain(rule.clauses()));
        }
        for side in Side::BOTH.into_iter().filter(|_| self.has_several()) {
            first.write_technologies(side, &mut out);
        }
        for battle in &self.battles {
            if self.has_several() || battle.name.is_some() {
                out.statement(battle.heading());
            }
            battle.write(!self.has_several(), &mut out);
        }
        for spare in &self.spares {
            let (whose, units) = (
                if spare.side == Side::Defender { "defender " } else { "" },
                first.house.counted(spare.piece, spare.count),
            );
            let name = |(index, name): (usize, &Label)| format!("{}{name}", if index == 0 { "reaches " } else { "" });
            out.clauses(format!("{whose}spare {units}"), spare.reach.iter().enumerate().map(name));
        }
        f.write_str(&out.finish())
    }
}

impl Scenario {
    /// The statement that begins this battle, or chooses it.
    pub fn heading(&self) -> String {
        let Some(name) = &self.name else { return "battle".into() };
        match name.strip_prefix("Battle ").filter(|number| number.bytes().all(|letter| letter.is_ascii_digit())) {
            Some(number) => format!("battle {number}"),
            None if could_be_a_name(name) && !Words::new(name).eat(&PREPOSITIONS) => format!("battle {name}"),
            None => format!("battle \"{name}\""),
        }
    }

    fn write_technologies(&self, side: Side, out: &mut Writer) {
        let known = self.technologies[side].into_iter().filter(|&(_, is_known)| is_known);
        list(out, &format!("{side} has"), known.map(|(technology, _)| technology.to_string()));
    }

    fn write(&self, with_technologies: bool, out: &mut Writer) {
        out.changed("from round", self.rounds_past + 1, 1);
        if self.is_a_raid() {
            self.write_raid(out)
        } else {
            self.write_forces(out)
        }
        for side in Side::BOTH {
            if with_technologies {
                self.write_technologies(side, out);
            }
            if self.loses[side] != LossPreference::default() {
                list(out, &format!("{side} loses"), self.loses[side].clauses(&self.house));
            }
            out.optional(side, self.submerges[side].then_some("submerges"));
        }
        out.optional("attacker keeps", (self.keeps_land > 0).then(|| format!("{} land", self.keeps_land)));
        out.optional("attacker retreats after", self.retreat.after_rounds.map(|rounds| counted(rounds, "round")));
        out.optional("attacker retreats at", self.retreat.at_units.map(|units| counted(units, "unit")));
        out.optional("attacker retreats", self.retreat.when_only_air.then_some("when only air is left"));
        out.optional("attacker retreats", self.retreat.when_only_transports.then_some("when only transports are left"));
        out.optional("attacker retreats", self.retreat.when_it_pays.then_some("when it pays"));
        let [below, strafe] = [self.retreat.below_percent, self.retreat.strafe_percent]
            .map(|share| share.map(|percent| format!("{percent}%")));
        out.optional("attacker retreats when the chance falls below", below);
        out.optional("attacker strafes at", strafe);
        out.changed("territory worth", self.territory_worth, 0);
        self.write_result(out);
    }

    fn write_forces(&self, out: &mut Writer) {
        let (attackers, house) = (self.forces[Side::Attacker], &self.house);
        list(out, "attacker", house.phrases(attackers.without(PieceSet::LANDED)));
        list(out, "attacker lands", house.phrases(attackers.only(PieceSet::LANDED).unmarked()));
        list(out, "bombard", house.phrases(self.bombarding));
        out.optional("bombard", (self.holds_fire && self.bombarding.is_empty()).then_some("none"));
        out.optional("attacker", self.fights_at_sea.then_some("fights at sea"));
        self.later_waves.iter().for_each(|&wave| list(out, "wave", house.phrases(wave)));
        self.write_allied(out, "defender", self.forces[Side::Defender], &self.allies);
        list(out, "scramble", house.phrases(self.scrambled));
        list(out, "kamikaze", self.kamikaze.iter().map(|strike| strike.clause(house)));
        list(out, "then land", house.phrases(self.landing.attackers));
        list(out, "overland", house.phrases(self.landing.overland));
        self.write_allied(out, "shore", self.landing.shore, &self.landing.allies);
        list(out, "counter", house.phrases(self.counter));
    }

    fn write_raid(&self, out: &mut Writer) {
        list(out, "raid", self.house.phrases(self.forces[Side::Attacker]));
        self.write_allied(out, "interceptors", self.forces[Side::Defender], &self.allies);
        for &Target { facility, damaged, bombers } in &self.targets {
            let mut clauses = self.house.phrases(bombers);
            clauses.iter_mut().take(1).for_each(|first| first.insert_str(0, "by "));
            let damaged = (damaged > 0).then(|| format!("damaged {damaged}"));
            list(
                out,
                "target",
                facility.map(|facility| facility.to_string()).into_iter().chain(damaged).chain(clauses),
            );
        }
    }

    /// A line for the units of no nation, and one for each nation's.
    fn write_allied(&self, out: &mut Writer, start: &str, force: Force, allies: &Allies) {
        let allies = allies.within(force);
        list(out, start, self.house.phrases(force - allies.total()));
        for (nation, share) in allies.iter() {
            list(out, start, self.house.phrases(share).iter().map(|units| format!("{units} of {}", nation.label())));
        }
    }

    fn write_result(&self, out: &mut Writer) {
        if let Some(powers) = &self.powers {
            out.clauses(
                format!("result for {}", powers[Side::Attacker]),
                [format!("against {}", powers[Side::Defender])],
            );
        }
        match self.result {
            Some(RealResult::Swing(swing)) => out.statement(format!("result swing {swing}")),
            Some(RealResult::Casualties(lost)) => {
                for (side, lost) in lost {
                    let nothing = lost.is_empty().then(|| "nothing".to_owned());
                    list(out, &format!("result {side} lost"), self.house.phrases(lost).into_iter().chain(nothing));
                }
            }
            None => {}
        }
    }
}

impl Kamikaze {
    /// The ship or ships that are aimed at.
    pub fn aim(&self, house: &HouseRules) -> String {
        house.piece(self.ship) + if self.is_spread { "s" } else { "" }
    }

    pub fn clause(&self, house: &HouseRules) -> String {
        format!("{} at {}", self.count, self.aim(house))
    }
}

/// Writes `start` and the `items` as one statement, or nothing if there are no items.
fn list(out: &mut Writer, start: &str, items: impl IntoIterator<Item = String>) {
    let mut items = items.into_iter();
    if let Some(first) = items.next() {
        out.clauses(format!("{start} {first}"), items);
    }
}
