//! Reads the battles in a TripleA turn summary or game history, and how each one ended.

use super::{
    BattleDraft, Draft, Keyword, RealResult, limits,
    read_force::{allied_force, too_many},
    triplea_lines::{LogLine, rules_of},
};
use crate::{
    games::axis::{
        edition::{RuleSet, Technology},
        force::{Force, Mark, PieceSet},
        house::HouseRules,
        units::{BySide, Side, Unit},
    },
    text::{Label, LabelKind, ParseContext, ParseError, Statement, Words, has_a_count, quoted},
};

/// What a log has said so far about one battle.
#[derive(Default)]
struct LoggedBattle {
    line: usize,
    place: Option<Label>,
    /// Each power that is there, with its side if it takes part, and how many units it has.
    powers: Vec<(Label, Option<Side>, u32)>,
    forces: BySide<Option<Force>>,
    bombarding: Force,
    /// The number that the log gave the latest round. Some versions give the first round the number 2.
    round: Option<u32>,
    rounds: u32,
    /// The attackers that retreated, and after how many rounds. That is 0 in a log that has no dice.
    retreat: Option<(Force, u32)>,
    submerges: BySide<bool>,
    score: Option<i32>,
    casualties: BySide<Option<Force>>,
    /// A line could not be read, so the battle is not to be judged.
    is_spoilt: bool,
}

/// Where in a log the reader is.
#[derive(Default)]
struct LogReader {
    battle: Option<LoggedBattle>,
    /// In a raid or an air battle, whose lines are passed over.
    is_skipping: bool,
    rules: Option<RuleSet>,
}

impl Draft {
    /// If `statements` has a log, reads it and takes its lines out. What the user has added to it stays.
    pub(super) fn read_log(&mut self, statements: &mut Vec<Statement>, reading: &mut ParseContext) {
        let facts = Vec::from_iter(statements.iter().map(|statement| LogLine::fact(&statement.text)));
        let has_forces = facts.iter().any(|line| matches!(line, Some(LogLine::Forces { .. })));
        // Forces alone are also how people write a battle, which the forms read.
        let is_telling = |line: &LogLine| match line {
            LogLine::Game(_) => true,
            LogLine::Heading | LogLine::Dice { .. } | LogLine::Score(_) | LogLine::Casualties { .. } => has_forces,
            _ => false,
        };
        if !facts.iter().flatten().any(is_telling) {
            return;
        }
        let first = facts.iter().position(Option::is_some).unwrap_or(0);
        let lines = facts.into_iter().zip(statements.iter());
        let mut lines =
            Vec::from_iter(lines.map(|(fact, statement)| fact.unwrap_or_else(|| LogLine::other(&statement.text))));
        for index in (1..lines.len()).filter(|&index| statements[index].lines[0] == statements[index - 1].lines[0]) {
            // A semicolon does not end an event.
            if let [LogLine::Event, rest @ LogLine::Unknown] = &mut lines[index - 1..=index] {
                *rest = LogLine::Event;
            }
        }
        let last = lines.iter().rposition(|line| !matches!(line, LogLine::Statement | LogLine::Unknown)).unwrap_or(0);
        let (mut log, mut stays) = (LogReader::default(), vec![true; lines.len()]);
        self.battles.clear();
        for (index, line) in lines.into_iter().enumerate().take(last + 1).skip(first) {
            let statement = &statements[index];
            reading.turn_to(statement);
            let is_in_a_battle = log.battle.as_ref().is_some_and(|battle| battle.score.is_none());
            match line {
                LogLine::Statement => continue,
                // It may be part of the battle, so it is judged as any other line that nothing reads.
                LogLine::Unknown if is_in_a_battle && has_a_count(&statement.text) => continue,
                LogLine::Unknown if !log.is_skipping => reading.leave_out(statement),
                LogLine::OtherBattle => reading.problems.leave_out(
                    Some(reading.line()),
                    format!("skipped {}, as a log does not say who flew", quoted(&statement.text)),
                ),
                _ => {}
            }
            stays[index] = false;
            if let Err(ParseError(message)) = self.log_line(&mut log, line, reading) {
                reading.problems.error(Some(reading.line()), message);
                log.battle.iter_mut().for_each(|battle| battle.is_spoilt = true);
                if self.battles.len() == limits::BATTLES {
                    (log.battle, stays) = (None, vec![false; stays.len()]);
                    break;
                }
            }
        }
        if let Err(ParseError(message)) = self.add_logged(log.battle, true, reading) {
            reading.problems.error(Some(reading.line()), message);
        }
        if self.battles.is_empty() {
            if reading.has_no_errors() {
                reading.problems.error(
                    Some(statements[first].lines[0]),
                    "this log has no battle; paste one that has a \"Battle in\" line",
                );
            }
            self.battles.push(BattleDraft::default());
        }
        (self.is_a_log, self.open) = (true, None);
        let mut stays = stays.into_iter();
        statements.retain(|_| stays.next() == Some(true));
    }

    fn log_line(&mut self, log: &mut LogReader, line: LogLine, reading: &mut ParseContext) -> Result<(), ParseError> {
        let begins = match line {
            LogLine::Game(_) | LogLine::Heading | LogLine::Battle(_) | LogLine::OtherBattle => true,
            LogLine::Forces { side: Some(Side::Attacker), .. } => {
                !log.is_skipping && log.battle.as_ref().is_none_or(|battle| battle.forces[Side::Attacker].is_some())
            }
            _ => false,
        };
        if begins {
            self.add_logged(log.battle.take(), false, reading)?;
            log.is_skipping = matches!(line, LogLine::OtherBattle);
            let is_a_battle = matches!(line, LogLine::Battle(_) | LogLine::Forces { .. });
            log.battle = is_a_battle.then(|| LoggedBattle { line: reading.line(), ..LoggedBattle::default() });
        }
        match (line, &mut log.battle) {
            (LogLine::Game(game), _) => match rules_of(game) {
                Some(rules) if *log.rules.get_or_insert(rules) != rules => {
                    return Err(ParseError("this is a log of another edition; give it a scenario of its own".into()));
                }
                Some(rules) => self.shared.scenario.rules = rules,
                None => self.unknown_game = Some((reading.line(), game.into())),
            },
            (LogLine::Discovery(discovered), _) => {
                let mut words = Words::new(discovered);
                words.pass_until(|words| {
                    words.sees::<Technology>() || words.eat(&["jet power", "aa radar", "improved artillery"])
                });
                if !words.is_finished() {
                    let cure = "paste the turns after it apart, without this line and with the likes of \
                        \"attacker has heavy bombers\"";
                    return Err(ParseError(format!(
                        "every battle has the same technologies, and this one is new; {cure}"
                    )));
                }
            }
            (LogLine::Forces { .. } | LogLine::Score(_), None) if !log.is_skipping => {
                return Err(ParseError(
                    "this belongs to a battle whose start is missing; paste from its \"Battle in\" line".into(),
                ));
            }
            (line, Some(battle)) => {
                self.shared.scenario.is_low_luck |= matches!(line, LogLine::Dice { is_low_luck: true, .. });
                battle.read(line, &self.shared.scenario.house, reading)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds a battle whose lines have all been read. `is_last` if nothing follows them, so that it may be cut off.
    fn add_logged(
        &mut self,
        logged: Option<LoggedBattle>,
        is_last: bool,
        reading: &mut ParseContext,
    ) -> Result<(), ParseError> {
        let Some(logged) = logged.filter(|logged| !logged.is_spoilt) else { return Ok(()) };
        let (line, mut forces) = (Some(logged.line), logged.forces.map(|_, force| force.unwrap_or_default()));
        if let Some(side) =
            Side::BOTH.into_iter().find(|&side| logged.forces[side].is_none() && logged.score.is_none() && is_last)
        {
            reading
                .problems
                .error(line, format!("the {side} has no units, as if the text was cut off; paste the rest"));
            return Ok(());
        } else if forces[Side::Attacker].is_empty() {
            reading.problems.leave_out(line, "skipped a battle that nothing attacked in");
            return Ok(());
        }
        let has = |side: Side, pieces| forces[side].kinds().has(pieces);
        let is_at_sea = has(Side::Defender, PieceSet::SHIPS)
            || (has(Side::Attacker, PieceSet::SHIPS) && !has(Side::Defender, PieceSet::LAND));
        let idle = BySide::from_array([PieceSet::GUNS, PieceSet::default()])
            .map(|_, idle| if is_at_sea { PieceSet::LAND } else { idle });
        let aside = forces.map(|side, force| force.only(idle[side]));
        forces = forces.map(|side, force| force - aside[side]);

        let battle = self.begin_battle(reading)?;
        (battle.first_line, battle.place, battle.lists) = (line, logged.place.clone(), Side::BOTH.into());
        (battle.lines, battle.unit_lines) = (battle.lines.map(|_, _| line), battle.unit_lines.map(|_, _| line));
        battle.scenario.forces = forces;
        battle.headings.is_amphibious = !is_at_sea && forces[Side::Attacker].kinds().has(PieceSet::SHIPS);
        let aside = aside[Side::Attacker] + aside[Side::Defender];
        if !aside.is_empty() {
            reading
                .problems
                .leave_out(line, format!("{} took no part in the battle", battle.scenario.house.list(aside)));
        }
        let lost = logged.casualties.map(|side, lost| lost.unwrap_or_default().without(idle[side]));
        logged.copy_orders(battle, lost[Side::Attacker], is_at_sea);
        // With no casualty there is no score, and only what follows shows that the battle is over.
        let has_left = !is_last && (logged.retreat.is_some() || logged.submerges.values().any(|&has| has));
        let has_casualties = logged.casualties.values().any(Option::is_some);
        battle.scenario.result = (has_casualties || has_left).then_some(RealResult::Casualties(lost));
        let is_whole = logged.casualties.values().all(Option::is_some) || (has_casualties && !is_last);
        battle.logged_swing =
            logged.score.filter(|_| aside.is_empty() || !has_casualties).map(|score| (score, is_whole));
        if battle.scenario.result.is_some() || logged.score.is_some() {
            let [attacker, defender] = Side::BOTH.map(|side| logged.leader(side));
            battle.scenario.powers = attacker.zip(defender).map(|powers| BySide::from_array(powers.into()));
        }
        Ok(())
    }
}

impl LoggedBattle {
    fn read(&mut self, line: LogLine, house: &HouseRules, reading: &mut ParseContext) -> Result<(), ParseError> {
        let mut force = |units: &str| {
            Ok(reading.whole(units, |words, _| allied_force(words, Mark::None, limits::UNITS, house))?.force)
        };
        match line {
            _ if self.is_spoilt => {}
            LogLine::Battle(place) => self.place = Label::new(place, LabelKind::Name),
            LogLine::Forces { power, side, units } => {
                let force: Force = force(units)?;
                self.powers.extend(Label::new(power, LabelKind::Name).map(|power| (power, side, force.size())));
                if let Some(all) = side.map(|side| self.forces[side].get_or_insert_default()) {
                    *all = Some(*all + force).filter(|all| all.size() <= limits::UNITS).ok_or_else(too_many)?;
                }
            }
            LogLine::Dice { power, units, round, .. } => {
                self.rounds += u32::from(self.rounds == 0 || round != self.round);
                self.round = round;
                let attackers = self.forces[Side::Attacker].unwrap_or_default().kinds();
                // Ships that roll in the first round of a battle that they are not in are bombarding.
                if self.rounds == 1
                    && !attackers.has(PieceSet::SHIPS)
                    && attackers.has(PieceSet::LAND)
                    && self.side_of(power) == Some(Some(Side::Attacker))
                {
                    self.bombarding = self.bombarding + force(units)?.only(PieceSet::SHIPS).unmarked();
                }
            }
            LogLine::Leaving { units, submerges } if self.score.is_none() => {
                let (units, owner) = without_owners(units);
                let side = owner.and_then(|owner| self.side_of(owner)).unwrap_or(Some(Side::Attacker));
                match side {
                    Some(Side::Attacker) if !submerges => {
                        let (gone, _) = self.retreat.get_or_insert((Force::default(), self.rounds));
                        *gone = *gone + force(&units)?;
                    }
                    // Those that stayed for a round when they could have left do not fit an order to submerge.
                    Some(side) => {
                        let is_hunted =
                            self.forces[side.enemy()].unwrap_or_default().kinds().has(PieceSet::of(Unit::Destroyer));
                        self.submerges[side] |= self.rounds == 0 || is_hunted;
                    }
                    None => {}
                }
            }
            LogLine::Score(score) => {
                let score = score.filter(|score| (-limits::SWING..=limits::SWING).contains(score));
                self.score = Some(
                    score
                        .ok_or_else(|| ParseError("the battle's score cannot be read; paste the whole line".into()))?,
                );
            }
            LogLine::Casualties { power, units } => {
                let stranger = || ParseError(format!("{} is not in this battle; paste the whole of it", quoted(power)));
                if let Some(side) = self.side_of(power).ok_or_else(stranger)? {
                    self.casualties[side] = Some(self.casualties[side].unwrap_or_default() + force(units)?.unmarked());
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `None` if `power` is not there, and `Some(None)` if it takes no part.
    fn side_of(&self, power: &str) -> Option<Option<Side>> {
        let power = Label::new(power, LabelKind::Name)?;
        self.powers.iter().find(|(known, ..)| known.is(&power)).map(|&(_, side, _)| side)
    }

    /// The power that has the most units on `side`.
    fn leader(&self, side: Side) -> Option<Label> {
        let powers = self.powers.iter().rev().filter(|power| power.1 == Some(side));
        powers.max_by_key(|&&(_, _, units)| units).map(|(power, ..)| power.clone())
    }

    /// Gives `battle` the orders that the players were seen to follow, so that the odds are of the battle they fought.
    fn copy_orders(&self, battle: &mut BattleDraft, lost: Force, is_at_sea: bool) {
        let scenario = &mut battle.scenario;
        scenario.bombarding = self.bombarding;
        scenario.submerges = self.submerges.map(|_, submerges| submerges && is_at_sea);
        let Some((gone, rounds)) = self.retreat else { return };
        let attackers = &mut scenario.forces[Side::Attacker];
        // Only landed units stay behind when the rest retreat.
        let stayers = (*attackers - gone).only(PieceSet::LAND);
        let is_partial = self.rounds > rounds || !(stayers - lost).is_empty();
        if is_partial || !self.bombarding.is_empty() {
            *attackers = *attackers - stayers + stayers.change_mark(Mark::None, Mark::Landed);
        }
        match rounds {
            0 if !lost.is_empty() && !is_partial => {
                scenario.retreat.at_units = Some(attackers.size().saturating_sub(lost.size()).max(1))
            }
            _ => scenario.retreat.after_rounds = Some(rounds.clamp(1, limits::ROUNDS)),
        }
        battle.retreat_line = Some(self.line);
    }
}

impl BattleDraft {
    /// Holds a log's casualties against its score, now that the rules are known.
    pub(super) fn settle_logged_result(&mut self, reading: &mut ParseContext) {
        let Some((score, is_whole)) = self.logged_swing.take() else { return };
        let swing = self.scenario.real_swing();
        if let Some(swing) = swing.filter(|&swing| swing != score) {
            let why =
                format!("the log scores this battle {score:+}, and the casualties that it lists come to {swing:+}");
            let cure = format!(
                "check that \"rules {}\" is right, or give costs as in \"unit tank costs 5\"",
                self.scenario.rules
            );
            reading.problems.warn(self.lines[Keyword::Result], format!("{why}; {cure}"));
        }
        // One side's casualties may have been cut off.
        if swing != Some(score) && !is_whole {
            self.scenario.result = Some(RealResult::Swing(score));
        }
    }
}

/// `2 infantry owned by the Germans` as a plain list of units, and the first owner that it names.
fn without_owners(units: &str) -> (String, Option<&str>) {
    const OWNED: &str = " owned by the ";
    let (mut plain, mut first, mut rest) = (String::new(), None, units);
    while let Some(at) = rest.to_ascii_lowercase().find(OWNED) {
        let after = &rest[at + OWNED.len()..];
        let (owner, later) = after.split_at(after.find([' ', ',']).unwrap_or(after.len()));
        plain += &rest[..at];
        (first, rest) = (first.or(Some(owner)), later);
    }
    (plain + rest, first)
}
