//! Reads the statements for the rest of the attack: what comes before a battle and after it, and raids.

use super::{
    BattleDraft, Kamikaze, Keyword, Target, limits,
    read_force::{UnitList, is_plural, marked, unit},
};
use crate::{
    games::axis::{
        allies::Allies,
        force::{Force, Mark, PieceSet},
        units::Side,
    },
    text::{ParseContext, ParseError, Words},
};

impl BattleDraft {
    pub(super) fn scramble(&mut self, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        let Some((planes, _)) = self.listed(Side::Defender, words, reading)? else {
            self.scenario.scrambled = Force::default();
            return Ok(());
        };
        self.only(planes, self.scenario.house_table().small_planes(), "only fighters and tactical bombers scramble")?;
        self.scenario.scrambled = self.scenario.scrambled + planes;
        Ok(())
    }

    pub(super) fn kamikaze(&mut self, words: &mut Words) -> Result<(), ParseError> {
        const EXAMPLE: &str = "kamikaze 2 at cruiser";
        let warships = self.scenario.house_table().surface_warships();
        let (strikes, house) = (&mut self.scenario.kamikaze, &self.scenario.house);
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
            let (mark, unit) = (if words.eat(&["damaged"]) { Mark::Damaged } else { Mark::None }, unit(words, house)?);
            if !warships.has(PieceSet::of(unit)) {
                let ships = "a destroyer, a cruiser, a carrier or a battleship";
                return Err(ParseError(format!(
                    "kamikaze strike only surface warships, not {}; name {ships}",
                    house.plural(unit)
                )));
            }
            let is_spread = is_plural(words) && house.plural(unit) != house.name(unit);
            let strike = Kamikaze { count: count as u16, ship: marked(unit, mark, house)?, is_spread };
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
        let landing = self.admit(Side::Attacker, self.units(Side::Attacker, words)?.force, reading)?;
        self.only(landing, PieceSet::LAND.with(PieceSet::PLANES), "ships stay at sea, under \"attacker\"")?;
        self.scenario.landing.attackers = self.scenario.landing.attackers + landing;
        Ok(())
    }

    /// Planes may be listed too. They join those that fly straight to the shore.
    pub(super) fn overland(&mut self, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        let Some((force, _)) = self.listed(Side::Attacker, words, reading)? else {
            self.scenario.landing.overland = Force::default();
            return Ok(());
        };
        self.only(force, PieceSet::ALL.without(PieceSet::SHIPS), "ships stay at sea, under \"attacker\"")?;
        let landing = &mut self.scenario.landing;
        landing.overland = landing.overland + force.only(PieceSet::LAND).unmarked();
        landing.attackers = landing.attackers + force.only(PieceSet::PLANES);
        Ok(())
    }

    pub(super) fn shore(&mut self, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        let Some((shore, allies)) = self.listed(Side::Defender, words, reading)? else {
            (self.scenario.landing.shore, self.scenario.landing.allies) = Default::default();
            return Ok(());
        };
        self.only(shore, PieceSet::LAND.with(PieceSet::PLANES), "ships defend the sea zone, under \"defender\"")?;
        let landing = &mut self.scenario.landing;
        landing.shore = landing.shore + shore;
        landing.allies.extend(allies.iter());
        Ok(())
    }

    pub(super) fn counter(&mut self, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        let Some((counter, _)) = self.listed(Side::Defender, words, reading)? else {
            self.scenario.counter = Force::default();
            return Ok(());
        };
        self.only(counter, PieceSet::ALL.without(PieceSet::GUNS), "AAA cannot attack")?;
        self.only(counter, PieceSet::LAND.with(PieceSet::PLANES), "a counter-attack is fought on land")?;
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

    /// Reads `major factory`, `damaged 3`, `worth 8` and `by 2 bombers`, or some of them.
    pub(super) fn target(&mut self, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        loop {
            if words.eat(&["damaged"]) {
                self.begin_raid(reading).damaged = words.whole("the damage", 0..=2 * limits::FACTORY_WORTH)? as u16;
                if self.scenario.targets.len() == 1 {
                    reading.set("target damaged");
                }
            } else if words.eat(&["worth"]) {
                self.scenario.territory_worth = words.whole("the territory's worth", 1..=limits::FACTORY_WORTH)?;
            } else if words.eat(&["by", "with"]) {
                self.begin_raid(reading).bombers = self.units(Side::Attacker, words)?.force;
            } else {
                let facility = Some(words.choose()?);
                // The first that a text names replaces any that the scenario had.
                if !self.has_a_target || reading.in_format_1() {
                    self.scenario.targets.truncate(1);
                    reading.set("target");
                } else if self.scenario.targets.len() == limits::TARGETS {
                    return Err(ParseError(
                        "a territory has a factory and two bases at most; remove this target".into(),
                    ));
                } else {
                    self.scenario.targets.push(Target::default());
                }
                (self.begin_raid(reading).facility, self.has_a_target) = (facility, true);
            }
            if !words.next_clause() {
                return Ok(());
            }
        }
    }

    /// Makes the battle a raid, as any raid statement does, and returns its latest target.
    fn begin_raid(&mut self, reading: &ParseContext) -> &mut Target {
        self.lines[Keyword::Raid].get_or_insert(reading.line());
        let targets = &mut self.scenario.targets;
        targets.resize(targets.len().max(1), Target::default());
        targets.last_mut().expect("there is one now")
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
        let UnitList { force, allies, .. } = self.units(side, words)?;
        Ok(Some((self.admit(side, force, reading)?, allies)))
    }

    /// Fails with the reason `why` if `force` has a piece that is not `allowed`.
    fn only(&self, force: Force, allowed: PieceSet, why: &str) -> Result<(), ParseError> {
        let stray = force.kinds().without(allowed).iter().next();
        stray.map_or(Ok(()), |piece| {
            Err(ParseError(format!("{why}; remove the {}", self.scenario.house.plural(piece.unit()))))
        })
    }
}
