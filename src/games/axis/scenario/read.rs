//! Reads an Axis & Allies scenario's statements.

use enum_map::EnumMap;

use super::{read_force::*, *};
use crate::text::*;

const BOMBARDERS: Pieces = Pieces::of(Unit::Battleship).with(Pieces::of(Unit::Cruiser));

vocabulary! {
    pub enum Keyword: "a statement" {
        Attacker = "attacker",
        Defender = "defender",
        Bombard = "bombard" | "bombardment",
        Wave = "wave",
        Rules = "rules",
        Dice = "dice",
        // Not "from" alone, with which a mail's header starts.
        FromRound = "from round",
    }
}

vocabulary! {
    pub enum Order: "an order" {
        Loses = "loses",
        Keeps = "keeps",
        Lands = "lands",
        Retreats = "retreats",
        Submerges = "submerges",
        Surfaces = "stays surfaced" | "does not submerge",
        Without = "without",
    }
}

#[derive(Default)]
pub struct Draft {
    pub scenario: Scenario,
    /// The line on which each unit last joined the battle, and that of `bombard`.
    pub unit_lines: EnumMap<Unit, Option<usize>>,
    pub bombard_line: Option<usize>,
    /// They are taken out last, so that statements may come in any order.
    removals: Vec<Removal>,
}

struct Removal {
    line: usize,
    side: Side,
    unit: Unit,
    /// `None` is all of them.
    count: Option<u16>,
}

impl From<Scenario> for Draft {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, ..Self::default() }
    }
}

impl Grammar for Draft {
    const GAME: GameName =
        GameName { spellings: &["axis-allies", "axis and allies 1940", "axis"], label: "Axis & Allies" };
    type Keyword = Keyword;

    fn header(&mut self) -> &mut Header {
        &mut self.scenario.header
    }

    fn statement(&mut self, keyword: Keyword, words: &mut Words, reading: &mut Reading) -> Result<(), Fault> {
        match keyword {
            Keyword::Attacker => return self.side(Side::Attacker, words, reading),
            Keyword::Defender => return self.side(Side::Defender, words, reading),
            Keyword::Bombard => return self.bombard(words, reading),
            Keyword::Wave => return self.wave(words, reading),
            Keyword::Rules => self.scenario.rules = words.choose()?,
            Keyword::Dice if words.eat(&["low luck"]) => self.scenario.is_low_luck = true,
            Keyword::Dice if words.eat(&["real", "normal"]) => self.scenario.is_low_luck = false,
            Keyword::Dice => return Err(words.none_of("a kind of dice", "low luck, real")),
            Keyword::FromRound => self.scenario.rounds_past = words.whole("the round", 1..=limits::ROUNDS)? - 1,
        }
        reading.set(keyword.name());
        Ok(())
    }

    fn reword(statements: Vec<Statement>) -> Vec<Statement> {
        forms::reword(statements)
    }

    fn mentions_a_part(words: &mut Words) -> bool {
        const ORDERS: &str =
            "low luck, bombard, scramble, kamikaze, submerge, damaged, retreat, round only, 1942 rules";
        words.sees_mention::<Unit>() || forms::sees_label(words) || words.eat_listed(ORDERS)
    }

    fn is_a_label(words: &str) -> bool {
        forms::is_a_label(words)
    }

    fn finish(&mut self, reading: &mut Reading) {
        for Removal { line, side, unit, count } in self.removals.drain(..) {
            let force = &mut self.scenario.forces[side];
            let has = force.count(Pieces::of(unit));
            let mut left = count.unwrap_or(has);
            if has == 0 || left > has {
                let has = Piece::plain(unit).counted(has);
                let message = format!("the {side} has {has}, too few to leave these out; check the count");
                reading.problems.error(Some(line), message);
            }
            for piece in Pieces::of(unit).iter() {
                let taken = left.min(force[piece]);
                force[piece] -= taken;
                left -= taken;
            }
        }
    }
}

impl Draft {
    fn side(&mut self, side: Side, words: &mut Words, reading: &mut Reading) -> Result<(), Fault> {
        if words.peeking(|words| words.take::<Unit>().is_some() && words.sees_number()) {
            while words.next_clause() {
                self.set_count(side, words.choose()?, words, reading)?;
            }
            return Ok(());
        }
        if sees_force(words) || words.eat(&["with"]) {
            return self.join(side, Mark::None, words, reading);
        }
        if !words.sees::<Order>() {
            let orders: Vec<_> = Order::ALL.iter().map(|order| order.name()).collect();
            let known: Vec<_> = Unit::ALL.iter().map(|unit| unit.name()).chain(orders.clone()).collect();
            return Err(words.unknown(
                "a unit or an order",
                &known,
                &format!("a count and a unit, {}", orders.join(", ")),
            ));
        }
        let order = words.choose()?;
        if side == Side::Defender && matches!(order, Order::Keeps | Order::Lands | Order::Retreats) {
            return Err(Fault(format!("only the attacker {order}; write \"attacker {order}\", or remove the line")));
        }
        match order {
            Order::Loses => {
                self.scenario.loses[side] = preference(words)?;
                reading.set(&format!("{side} loses"));
            }
            Order::Keeps => {
                self.scenario.keeps_land = words.whole("the land units kept", 0..=limits::UNITS)? as u16;
                words.expect(&["land", "land unit"], "attacker keeps 1 land")?;
                reading.set("attacker keeps");
            }
            Order::Lands => self.join(side, Mark::Landed, words, reading)?,
            Order::Retreats => retreat(&mut self.scenario.retreat, words, reading)?,
            Order::Submerges | Order::Surfaces => self.scenario.submerges[side] = order == Order::Submerges,
            Order::Without => loop {
                words.eat(&["the"]);
                let count = words.sees_number().then(|| count(words)).transpose()?;
                self.removals.push(Removal { line: reading.line(), side, unit: words.choose()?, count });
                if !words.next_clause() {
                    break;
                }
            },
        }
        Ok(())
    }

    /// `attacker tanks 3`, which replaces the count so far, so that it can be varied.
    fn set_count(&mut self, side: Side, unit: Unit, words: &mut Words, reading: &mut Reading) -> Result<(), Fault> {
        if !words.sees_number() {
            return Err(words.expected(&format!("a count, as in \"{side} {}\"", Piece::plain(unit).counted(3))));
        }
        let (count, piece) = (count(words)?, Piece::plain(unit));
        self.scenario.forces[side][piece] = 0;
        self.admit(side, Force::from_iter([(piece, count)]), reading)?;
        if u32::from(count) > self.room(side) {
            return Err(too_many());
        }
        self.scenario.forces[side][piece] = count;
        reading.set(&format!("{side} {unit}"));
        Ok(())
    }

    fn bombard(&mut self, words: &mut Words, reading: &Reading) -> Result<(), Fault> {
        if words.eat(&["none"]) {
            self.scenario.bombarding = Force::default();
            return Ok(());
        }
        // Damage does not weaken a ship's guns.
        let ships = force(words, Mark::None, self.room(Side::Attacker))?.remarked(Mark::Damaged, Mark::None);
        if let Some(piece) = ships.kinds().without(BOMBARDERS).iter().next() {
            return Err(Fault(format!("only battleships and cruisers bombard; remove the {}", piece.unit().plural())));
        }
        self.scenario.bombarding = self.scenario.bombarding + ships;
        self.bombard_line = Some(reading.line());
        Ok(())
    }

    fn wave(&mut self, words: &mut Words, reading: &Reading) -> Result<(), Fault> {
        let wave = self.admit(Side::Attacker, force(words, Mark::None, self.room(Side::Attacker))?, reading)?;
        if wave.is_empty() {
            return Err(Fault("a wave needs a unit; give it one, or remove the line".into()));
        }
        if self.scenario.later_waves.len() == limits::WAVES {
            return Err(Fault(format!("the limit is {} waves after the first; join some", limits::WAVES)));
        }
        self.scenario.later_waves.push(wave);
        Ok(())
    }

    fn join(&mut self, side: Side, mark: Mark, words: &mut Words, reading: &Reading) -> Result<(), Fault> {
        let joining = self.admit(side, force(words, mark, self.room(side))?, reading)?;
        self.scenario.forces[side] = self.scenario.forces[side] + joining;
        Ok(())
    }

    fn admit(&mut self, side: Side, joining: Force, reading: &Reading) -> Result<Force, Fault> {
        if side == Side::Attacker && joining[Piece::plain(Unit::Aaa)] > 0 {
            return Err(Fault("AAA cannot attack; remove them, or give them to the defender".into()));
        }
        joining.iter().for_each(|(piece, _)| self.unit_lines[piece.unit()] = Some(reading.line()));
        Ok(joining)
    }

    /// How many more units a side may have.
    fn room(&self, side: Side) -> u32 {
        let Scenario { forces, later_waves, bombarding, .. } = &self.scenario;
        let others = later_waves.iter().chain([bombarding]).filter(|_| side == Side::Attacker);
        limits::UNITS.saturating_sub(others.chain([&forces[side]]).map(Force::size).sum())
    }
}

fn preference(words: &mut Words) -> Result<Preference, Fault> {
    if let Some(ready) = words.take::<ReadyOrder>() {
        return Ok(Preference::Ready(ready));
    }
    let mut named = Vec::new();
    loop {
        let unit: Unit = words.choose()?;
        if named.contains(&unit) {
            words.warn(format!("{} are named twice; the first place holds", unit.plural()));
        } else {
            named.push(unit);
        }
        words.eat(&["first"]);
        if words.eat(&["last"]) {
            return Err(Fault("name the units that are lost first, in order; those not named follow".into()));
        }
        if !words.next_clause() {
            return Ok(Preference::Named(named));
        }
        words.eat(&["then"]);
    }
}

fn retreat(retreat: &mut Retreat, words: &mut Words, reading: &mut Reading) -> Result<(), Fault> {
    if words.eat(&["only"]) {
        *retreat = Retreat::default();
    }
    loop {
        if words.eat(&["after"]) {
            retreat.after_rounds = Some(words.whole("the rounds", 1..=limits::ROUNDS)?);
            words.expect(&["round"], "attacker retreats after 2 rounds")?;
            reading.set("attacker retreats after");
        } else if words.eat(&["at"]) {
            retreat.at_units = Some(words.whole("the units", 1..=limits::UNITS)?);
            words.expect(&["unit"], "attacker retreats at 3 units")?;
            reading.set("attacker retreats at");
        } else if words.eat(&["when only air is left", "when air is left"]) {
            retreat.when_only_air = true;
        } else if words.eat(&["never"]) {
            *retreat = Retreat::default();
        } else {
            let known = ["after", "at", "when only air is left", "never"];
            let choices = "after N rounds, at N units, when only air is left, never";
            return Err(words.unknown("a time to retreat", &known, choices));
        }
        if !words.next_clause() {
            return Ok(());
        }
        words.eat(&["or"]);
    }
}
