//! Reads the statements for the rest of the turn: what comes before a battle and after it, and raids.

use super::{
    Draft, Facility, Kamikaze, Keyword, Raid, limits,
    read_force::{UnitList, allied_force, force, is_plural, marked},
};
use crate::{
    games::axis::{
        allies::Allies,
        force::{Force, Mark, PieceSet},
        units::{Side, Unit},
    },
    text::{ParseContext, ParseError, Words},
};

impl Draft {
    pub(super) fn scramble(&mut self, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        let Some((planes, _)) = self.listed(Side::Defender, words, reading)? else {
            self.scenario.scrambled = Force::default();
            return Ok(());
        };
        only(planes, PieceSet::SMALL_PLANES, "only fighters and tactical bombers scramble")?;
        self.scenario.scrambled = self.scenario.scrambled + planes;
        Ok(())
    }

    pub(super) fn kamikaze(&mut self, words: &mut Words) -> Result<(), ParseError> {
        const EXAMPLE: &str = "kamikaze 2 at cruiser";
        let strikes = &mut self.scenario.kamikaze;
        if words.eat(&["none"]) {
            strikes.clear();
            return Ok(());
        }
        loop {
            let count = match words.spelt_count() {
                Some(count) => count,
                None if words.sees_number() => words.whole("a count of kamikaze", 0..=limits::KAMIKAZE)?,
                None => return Err(words.expected(&format!("a count, as in \"{EXAMPLE}\""))),
            };
            words.expect(&["at", "on", "against"], EXAMPLE)?;
            words.eat(&["a", "an", "the", "another"]);
            let (mark, unit) =
                (if words.eat(&["damaged"]) { Mark::Damaged } else { Mark::None }, words.choose::<Unit>()?);
            if !PieceSet::SURFACE_WARSHIPS.has(PieceSet::of(unit)) {
                let ships = "a destroyer, a cruiser, a carrier or a battleship";
                return Err(ParseError(format!(
                    "kamikaze strike only surface warships, not {}; name {ships}",
                    unit.plural()
                )));
            }
            let is_spread = is_plural(words);
            let strike = Kamikaze { count: count as u16, ship: marked(unit, mark)?, is_spread };
            strikes.extend((count > 0).then_some(strike));
            if strikes.iter().map(|strike| u32::from(strike.count)).sum::<u32>() > limits::KAMIKAZE {
                return Err(ParseError(format!("the limit is {} kamikaze; remove some", limits::KAMIKAZE)));
            }
            if !words.next_clause() {
                return Ok(());
            }
        }
    }

    pub(super) fn then_land(&mut self, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        let landing = self.admit(Side::Attacker, force(words, Mark::None, self.room(Side::Attacker))?, reading)?;
        only(landing, PieceSet::LAND.with(PieceSet::PLANES), "ships stay at sea, under \"attacker\"")?;
        self.scenario.landing.attackers = self.scenario.landing.attackers + landing;
        Ok(())
    }

    pub(super) fn shore(&mut self, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        let listed = self.listed(Side::Defender, words, reading)?;
        let landing = &mut self.scenario.landing;
        let Some((shore, allies)) = listed else {
            (landing.shore, landing.allies) = Default::default();
            return Ok(());
        };
        only(shore, PieceSet::LAND.with(PieceSet::PLANES), "ships defend the sea zone, under \"defender\"")?;
        landing.shore = landing.shore + shore;
        landing.allies.extend(allies.iter());
        Ok(())
    }

    pub(super) fn counter(&mut self, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        let Some((counter, _)) = self.listed(Side::Defender, words, reading)? else {
            self.scenario.counter = Force::default();
            return Ok(());
        };
        only(counter, PieceSet::ALL.without(PieceSet::GUNS), "AAA cannot attack")?;
        only(counter, PieceSet::LAND.with(PieceSet::PLANES), "a counter-attack is fought on land")?;
        self.scenario.counter = self.scenario.counter + counter;
        Ok(())
    }

    /// Reads the raiders, or for the defender the interceptors.
    pub(super) fn raid(&mut self, side: Side, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        self.begin_raid(reading);
        if side == Side::Defender && words.eat(&["none"]) {
            (self.scenario.forces[side], self.scenario.allies) = Default::default();
            return Ok(());
        }
        self.join(side, Mark::None, words, reading)
    }

    /// Reads `major factory`, `damaged 3`, or both.
    pub(super) fn target(&mut self, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        let raid = self.begin_raid(reading);
        loop {
            if words.eat(&["damaged"]) {
                raid.damaged = words.whole("the damage", 0..=Facility::MajorFactory.most_damage().into())? as u16;
                reading.set("target damaged");
            } else {
                raid.target = Some(words.choose()?);
                reading.refuse_repeat("target", "a raid has one, so give the other a scenario of its own")?;
                reading.set("target");
            }
            if !words.next_clause() {
                return Ok(());
            }
        }
    }

    /// Makes the scenario a raid, as any raid statement does.
    fn begin_raid(&mut self, reading: &ParseContext) -> &mut Raid {
        self.lines[Keyword::Raid].get_or_insert(reading.line());
        self.scenario.raid.get_or_insert_default()
    }

    /// Reads a list of units and their nations, or returns `None` for the word `none`.
    fn listed(
        &mut self,
        side: Side,
        words: &mut Words,
        reading: &ParseContext,
    ) -> Result<Option<(Force, Allies)>, ParseError> {
        if words.eat(&["none"]) {
            return Ok(None);
        }
        let UnitList { force, allies, .. } = allied_force(words, Mark::None, self.room(side))?;
        Ok(Some((self.admit(side, force, reading)?, allies)))
    }
}

/// Fails with the reason `why` if `force` has a piece that is not `allowed`.
fn only(force: Force, allowed: PieceSet, why: &str) -> Result<(), ParseError> {
    let stray = force.kinds().without(allowed).iter().next();
    stray.map_or(Ok(()), |piece| Err(ParseError(format!("{why}; remove the {}", piece.unit().plural()))))
}
