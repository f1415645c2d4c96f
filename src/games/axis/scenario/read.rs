//! Reads the statements of one battle.

use super::{
    BattleDraft, Keyword, RealResult, WORDS,
    draft::{LOST, Order, Removal},
    forms, limits,
    read_force::{UnitList, allied_force, count, sees_force, sees_unit, too_many, unit},
    read_house::house_rule,
    read_orders::{preference, retreat, sees_technologies, strafe, technologies},
};
use crate::{
    games::axis::{
        edition::RuleSet,
        force::{Force, Mark, Piece, PieceSet},
        units::{BySide, Side, Unit},
    },
    text::{LabelKind, ParseContext, ParseError, Vocabulary, Words, listed, quoted},
};

impl BattleDraft {
    /// Reads the rest of any statement but those about the whole turn, which are `battle` and `spare`.
    pub(super) fn statement(
        &mut self,
        keyword: Keyword,
        words: &mut Words,
        reading: &mut ParseContext,
    ) -> Result<(), ParseError> {
        self.lines[keyword] = Some(reading.line());
        match keyword {
            Keyword::Attacker => return self.side(Side::Attacker, words, reading),
            Keyword::Defender => return self.side(Side::Defender, words, reading),
            Keyword::Bombard => return self.bombard(words),
            Keyword::Wave => return self.wave(words, reading),
            Keyword::Scramble => return self.scramble(words, reading),
            Keyword::Kamikaze => return self.kamikaze(words),
            Keyword::ThenLand => return self.then_land(words, reading),
            Keyword::Overland => return self.overland(words, reading),
            Keyword::Result => return self.result(words, reading),
            Keyword::Unit => {
                self.unit_lines[house_rule(&mut self.scenario.house, words, reading)?] = Some(reading.line());
                return Ok(());
            }
            Keyword::Battle | Keyword::Spare => return Ok(()),
            Keyword::Shore => return self.shore(words, reading),
            Keyword::Counter => return self.counter(words, reading),
            Keyword::Raid => return self.raid(Side::Attacker, words, reading),
            Keyword::Interceptors => return self.raid(Side::Defender, words, reading),
            Keyword::Target => return self.target(words, reading),
            Keyword::TerritoryWorth => {
                self.scenario.territory_worth = words.whole("the territory's worth", 0..=limits::WORTH)?;
                words.eat(&["ipc"]);
            }
            Keyword::Rules => self.scenario.rules = rule_set(words)?,
            Keyword::Dice if words.eat(&["low luck"]) => self.scenario.is_low_luck = true,
            Keyword::Dice if words.eat(&["real", "normal"]) => self.scenario.is_low_luck = false,
            Keyword::Dice => return Err(words.none_of("a kind of dice", "low luck, real")),
            Keyword::FromRound => self.scenario.rounds_past = words.whole("the round", 1..=limits::ROUNDS)? - 1,
        }
        reading.set(keyword.name());
        Ok(())
    }

    /// Applies what depends on several statements.
    pub(super) fn finish(&mut self, reading: &mut ParseContext) {
        for Removal { line, side, unit, count } in self.removals.drain(..) {
            let force = &mut self.scenario.forces[side];
            let has = force.count(PieceSet::of(unit));
            let mut left = count.unwrap_or(has);
            if has == 0 || left > has {
                let has = self.scenario.house.counted(Piece::plain(unit), has);
                let message = format!("the {side} has {has}, too few to leave these out; check the count");
                reading.problems.error(Some(line), message);
            }
            for piece in PieceSet::of(unit).iter() {
                let taken = left.min(force[piece]);
                force[piece] -= taken;
                left -= taken;
            }
        }
        self.finish_forms(reading);
        self.settle_logged_result(reading);
        let is_typed = !self.is_amending && !reading.is_written();
        for side in Side::BOTH.into_iter().filter(|&side| is_typed && self.result_lines[side].is_none()) {
            if let Some(line) = self.result_lines[side.enemy()] {
                let said = format!(
                    "the {side} is taken to have lost nothing; give its losses, as in \"result {side} lost 2 infantry\""
                );
                reading.problems.warn(Some(line), said);
            }
        }
        // In format 1, a fleet bombarded only if it was told to.
        let scenario = &mut self.scenario;
        scenario.holds_fire |= reading.in_format_1() && !scenario.bombarders().is_empty();
        scenario.holds_fire &= scenario.bombarding.is_empty();
        scenario.tidy_allies();
    }

    fn side(&mut self, side: Side, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        if words.eat(&WORDS.nothing) {
            self.scenario.forces[side] = Force::default();
            return self.note_a_list(side, reading);
        }
        if words.peeking(|words| {
            sees_unit(words, &self.scenario.house) && unit(words, &self.scenario.house).is_ok() && words.sees_number()
        }) {
            self.note_a_list(side, reading)?;
            while words.next_clause() {
                self.set_count(side, unit(words, &self.scenario.house)?, words, reading)?;
            }
            return Ok(());
        }
        if sees_technologies(words) {
            let added = technologies(&mut self.scenario.technologies[side], words)?;
            for technology in added {
                self.technology_lines[technology] = Some(reading.line());
            }
            return Ok(());
        }
        if sees_force(words) || sees_unit(words, &self.scenario.house) || words.eat(&["with"]) {
            self.note_a_list(side, reading)?;
            return self.join(side, Mark::None, words, reading);
        }
        if !words.sees::<Order>() {
            let orders: Vec<_> = Order::ALL.iter().map(|order| order.name()).collect();
            let known: Vec<_> = Unit::ALL.iter().map(|unit| unit.name()).chain(orders.clone()).collect();
            return Err(words.unknown(
                "a unit or an order",
                &known,
                &format!("a count and a unit, {}, has", orders.join(", ")),
            ));
        }
        let order = words.choose()?;
        if side == Side::Defender
            && !matches!(order, Order::Loses | Order::Submerges | Order::Surfaces | Order::Without)
        {
            return Err(ParseError(format!(
                "only the attacker {order}; write \"attacker {order}\", or remove the line"
            )));
        }
        match order {
            Order::Loses => {
                self.scenario.loses[side] = preference(words, &self.scenario.house)?;
                reading.set(&format!("{side} loses"));
            }
            Order::Keeps => {
                self.scenario.keeps_land = words.whole("the land units kept", 0..=limits::UNITS)? as u16;
                words.expect(&["land", "land unit"], "attacker keeps 1 land")?;
                reading.set("attacker keeps");
            }
            Order::Lands => self.join(side, Mark::Landed, words, reading)?,
            Order::Retreats => {
                retreat(&mut self.scenario.retreat, words, reading)?;
                self.retreat_line = Some(reading.line());
            }
            Order::Strafes => {
                strafe(&mut self.scenario.retreat, words, reading)?;
                self.retreat_line = Some(reading.line());
            }
            Order::Submerges | Order::Surfaces => self.scenario.submerges[side] = order == Order::Submerges,
            Order::FightsAtSea | Order::PassesBy => self.scenario.fights_at_sea = order == Order::FightsAtSea,
            Order::Without => loop {
                words.eat(&["the"]);
                let count = words.sees_number().then(|| count(words)).transpose()?;
                self.removals.push(Removal {
                    line: reading.line(),
                    side,
                    unit: unit(words, &self.scenario.house)?,
                    count,
                });
                if !words.next_clause() {
                    break;
                }
            },
        }
        Ok(())
    }

    /// `attacker tanks 3`, which replaces the count so far, so that it can be varied.
    fn set_count(
        &mut self,
        side: Side,
        unit: Unit,
        words: &mut Words,
        reading: &mut ParseContext,
    ) -> Result<(), ParseError> {
        if !words.sees_number() {
            return Err(words.expected(&format!(
                "a count, as in \"{side} {}\"",
                self.scenario.house.counted(Piece::plain(unit), 3)
            )));
        }
        let (count, piece) = (count(words)?, Piece::plain(unit));
        self.scenario.forces[side][piece] = 0;
        self.admit(side, Force::from_iter([(piece, count)]), reading)?;
        if u32::from(count) > self.room(side) {
            return Err(too_many());
        }
        self.scenario.forces[side][piece] = count;
        reading.set(&format!("{side} {}", self.scenario.house.name(unit)));
        Ok(())
    }

    fn bombard(&mut self, words: &mut Words) -> Result<(), ParseError> {
        if words.eat(&["none"]) {
            (self.scenario.bombarding, self.scenario.holds_fire) = (Force::default(), true);
            return Ok(());
        }
        // Damage does not weaken a ship's guns.
        let ships = self.units(Side::Attacker, words)?.force.change_mark(Mark::Damaged, Mark::None);
        if let Some(piece) = ships.kinds().without(self.scenario.house_table().bombarders()).iter().next() {
            return Err(ParseError(format!(
                "only battleships and cruisers bombard; remove the {}",
                self.scenario.house.plural(piece.unit())
            )));
        }
        self.scenario.bombarding = self.scenario.bombarding + ships;
        Ok(())
    }

    fn wave(&mut self, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        let wave = self.admit(Side::Attacker, self.units(Side::Attacker, words)?.force, reading)?;
        if wave.is_empty() {
            return Err(ParseError("a wave needs a unit; give it one, or remove the line".into()));
        }
        if self.scenario.later_waves.len() == limits::WAVES {
            return Err(ParseError(format!("the limit is {} waves after the first; join some", limits::WAVES)));
        }
        self.scenario.later_waves.push(wave);
        Ok(())
    }

    /// Reads `swing 5`, `attacker lost 2 infantry`, `for Germans, against Russians` or `none`.
    fn result(&mut self, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        let contradicts = match self.scenario.result.filter(|_| !self.is_amending && self.logged_swing.is_none()) {
            Some(RealResult::Casualties(_)) => words.peeking(|words| words.eat(&["swing"])),
            Some(RealResult::Swing(_)) => words.sees::<Side>(),
            None => false,
        };
        if contradicts {
            return Err(ParseError("the result is given both as a swing and as losses; keep one".into()));
        } else if words.eat(&["swing"]) {
            self.scenario.result = Some(RealResult::Swing(words.signed("the swing", -limits::SWING..=limits::SWING)?));
            reading.set("result swing");
        } else if words.eat(&["for"]) {
            let attacker = words.label(LabelKind::Name)?;
            words.next_clause();
            words.expect(&["against"], "result for Germany, against Russia")?;
            self.scenario.powers = Some(BySide::from_array([attacker, words.label(LabelKind::Name)?]));
        } else if words.sees::<Side>() {
            while let Some(side) = words.take() {
                words.expect(&["lost"], "result attacker lost 2 infantry")?;
                let units = words.pass_until(|words| words.eat(&LOST)).trim_end_matches([' ', ',']);
                self.losses(side, units, reading)?;
            }
        } else {
            words.expect(&["none"], "result none")?;
            (self.scenario.result, self.scenario.powers) = (None, None);
        }
        self.logged_swing = None;
        Ok(())
    }

    /// Takes the list `units` as what `side` really lost.
    fn losses(&mut self, side: Side, units: &str, reading: &mut ParseContext) -> Result<(), ParseError> {
        let mut lost =
            if let Some(RealResult::Casualties(lost)) = self.scenario.result { lost } else { BySide::default() };
        lost[side] = reading.whole(units, |words, _| match words.eat(&WORDS.nothing) {
            true => Ok(Force::default()),
            false => Ok(allied_force(words, Mark::None, limits::UNITS, &self.scenario.house)?.force.unmarked()),
        })?;
        (self.scenario.result, self.result_lines[side]) = (Some(RealResult::Casualties(lost)), Some(reading.line()));
        reading.set(&format!("result {side}"));
        Ok(())
    }

    /// Reads a list of units that `side` has room for.
    pub(super) fn units(&self, side: Side, words: &mut Words) -> Result<UnitList, ParseError> {
        allied_force(words, Mark::None, self.room(side), &self.scenario.house)
    }

    /// Reads a list of units and adds it to a side's force.
    pub(super) fn join(
        &mut self,
        side: Side,
        mark: Mark,
        words: &mut Words,
        reading: &ParseContext,
    ) -> Result<(), ParseError> {
        self.take_in(side, allied_force(words, mark, self.room(side), &self.scenario.house)?, reading)
    }

    pub(super) fn take_in(&mut self, side: Side, listed: UnitList, reading: &ParseContext) -> Result<(), ParseError> {
        self.scenario.forces[side] = self.scenario.forces[side] + self.admit(side, listed.force, reading)?;
        if side == Side::Defender {
            self.scenario.allies.extend(listed.allies.iter());
            self.facility_line = listed.has_a_facility.then(|| reading.line()).or(self.facility_line);
        }
        Ok(())
    }

    /// Notes that a list of `side`'s units starts. A side's lists add up, but it is an error if both sides are listed
    /// and then both listed again: that is a second battle.
    pub(super) fn note_a_list(&mut self, side: Side, reading: &ParseContext) -> Result<(), ParseError> {
        self.list_line = reading.line();
        if self.lists.last() != Some(&side) {
            self.lists.push(side);
        }
        let is_a_second = self.lists.len() == 4 && !self.is_amending && !reading.in_format_1();
        if is_a_second { Err(ParseError(forms::SECOND_BATTLE.replace("starts", "is part of"))) } else { Ok(()) }
    }

    /// Checks that `side` may have the `joining` units, notes the line that names them, and returns them.
    pub(super) fn admit(&mut self, side: Side, joining: Force, reading: &ParseContext) -> Result<Force, ParseError> {
        if side == Side::Attacker && joining[Piece::plain(Unit::Aaa)] > 0 {
            return Err(ParseError("AAA cannot attack; remove them, or give them to the defender".into()));
        }
        joining.iter().for_each(|(piece, _)| self.unit_lines[piece.unit()] = Some(reading.line()));
        Ok(joining)
    }

    /// How many more units a side may have.
    pub(super) fn room(&self, side: Side) -> u32 {
        let bombarding = if side == Side::Attacker { self.scenario.bombarding.size() } else { 0 };
        limits::UNITS.saturating_sub(self.scenario.everything(side).size() + bombarding)
    }
}

fn rule_set(words: &mut Words) -> Result<RuleSet, ParseError> {
    let typed = words.rest();
    if words.eat(&WORDS.other_editions) {
        let known = listed(RuleSet::ALL);
        return Err(ParseError(format!("the edition {} is not supported; Skirmish has {known}", quoted(typed))));
    }
    words.choose()
}
