//! Reads an Axis & Allies scenario's statements.

use enum_map::EnumMap;

use super::{read_force::*, read_orders::*, *};
use crate::text::*;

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
        Scramble = "scramble",
        Kamikaze = "kamikaze",
        ThenLand = "then land",
        Shore = "shore",
        Counter = "counter" | "counter-attack",
        TerritoryWorth = "territory worth" | "territory is worth",
        Raid = "raid",
        Interceptors = "interceptors",
        Target = "target",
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
    /// The line on which each of these was last given.
    pub lines: EnumMap<Keyword, Option<usize>>,
    pub unit_lines: EnumMap<Unit, Option<usize>>,
    pub technology_lines: EnumMap<Technology, Option<usize>>,
    pub retreat_line: Option<usize>,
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
        self.lines[keyword] = Some(reading.line());
        match keyword {
            Keyword::Attacker => return self.side(Side::Attacker, words, reading),
            Keyword::Defender => return self.side(Side::Defender, words, reading),
            Keyword::Bombard => return self.bombard(words),
            Keyword::Wave => return self.wave(words, reading),
            Keyword::Scramble => return self.scramble(words, reading),
            Keyword::Kamikaze => return self.kamikaze(words),
            Keyword::ThenLand => return self.then_land(words, reading),
            Keyword::Shore => return self.shore(words, reading),
            Keyword::Counter => return self.counter(words, reading),
            Keyword::Raid => return self.raid(Side::Attacker, words, reading),
            Keyword::Interceptors => return self.raid(Side::Defender, words, reading),
            Keyword::Target => return self.target(words, reading),
            Keyword::TerritoryWorth => {
                self.scenario.territory_worth = words.whole("the territory's worth", 0..=limits::WORTH)?;
                words.eat(&["ipc"]);
            }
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
            "low luck, bombard, scramble, kamikaze, submerge, damaged, retreat, round only, must take territory";
        words.taken() == 0 && cell_is(words.rest(), &["ll", "amphibious"])
            || forms::sees_an_edition(words)
            || words.sees_mention::<Unit>()
            || words.sees_mention::<Technology>()
            || forms::sees_label(words)
            || words.eat_listed(ORDERS)
    }

    fn guesses(text: &str) -> Vec<String> {
        let has = |phrases: &[&str]| Words::anywhere(text, |words| words.eat(phrases));
        let editions = RuleSet::ALL.iter().filter(|rules| has(rules.spellings())).map(|rules| format!("rules {rules}"));
        let orders = [
            (has(&["low luck"]) || text.eq_ignore_ascii_case("ll"), "dice low luck"),
            (has(&["no retreat", "never retreat"]), "attacker retreats never"),
            (has(&["retreat after", "round only"]), "attacker retreats after 1 round"),
            (has(&["must take"]), "attacker keeps 1 land"),
            (has(&["amphibious"]), "attacker lands 2 infantry"),
        ];
        editions.chain(orders.into_iter().filter(|&(fits, _)| fits).map(|(_, guess)| guess.into())).collect()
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
        self.scenario.tidy_allies();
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
        if sees_technologies(words) {
            let added = technologies(&mut self.scenario.technologies[side], words)?;
            added.into_iter().for_each(|technology| self.technology_lines[technology] = Some(reading.line()));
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
                &format!("a count and a unit, {}, has", orders.join(", ")),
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
            Order::Retreats => {
                retreat(&mut self.scenario.retreat, words, reading)?;
                self.retreat_line = Some(reading.line());
            }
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

    fn bombard(&mut self, words: &mut Words) -> Result<(), Fault> {
        if words.eat(&["none"]) {
            self.scenario.bombarding = Force::default();
            return Ok(());
        }
        // Damage does not weaken a ship's guns.
        let ships = force(words, Mark::None, self.room(Side::Attacker))?.remarked(Mark::Damaged, Mark::None);
        if let Some(piece) = ships.kinds().without(Pieces::BOMBARDERS).iter().next() {
            return Err(Fault(format!("only battleships and cruisers bombard; remove the {}", piece.unit().plural())));
        }
        self.scenario.bombarding = self.scenario.bombarding + ships;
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

    pub(super) fn join(&mut self, side: Side, mark: Mark, words: &mut Words, reading: &Reading) -> Result<(), Fault> {
        let (joining, allies) = allied_force(words, mark, self.room(side))?;
        self.scenario.forces[side] = self.scenario.forces[side] + self.admit(side, joining, reading)?;
        self.scenario.allies.extend(allies.iter().filter(|_| side == Side::Defender));
        Ok(())
    }

    pub(super) fn admit(&mut self, side: Side, joining: Force, reading: &Reading) -> Result<Force, Fault> {
        if side == Side::Attacker && joining[Piece::plain(Unit::Aaa)] > 0 {
            return Err(Fault("AAA cannot attack; remove them, or give them to the defender".into()));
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
