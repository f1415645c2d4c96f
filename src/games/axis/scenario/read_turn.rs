//! Reads a whole turn: decides which battle each statement is about, and reads those that are about them all.

use super::{
    BattleDraft, Draft, GAME, Keyword, Retreat, Scenario, WORDS,
    draft::Order,
    forms, limits,
    read_force::allied_force,
    read_orders::sees_technologies,
    turn::{Spare, battle_name, numbered_name},
};
use crate::{
    games::axis::{
        edition::Technology,
        force::{Mark, PieceSet},
        units::{Side, Unit},
    },
    text::{
        GameName, Grammar, Header, Label, LabelKind, Lexicon, ParseContext, ParseError, ParsedForm, Statement, Words,
        abridged_list, closest, grouped, quoted,
    },
};

/// The words between `Battle` and a place.
pub const PREPOSITIONS: [&str; 4] = ["in", "for", "of", "at"];
const REACHES: [&str; 6] = ["reaches", "reach", "can reach", "that reach", "which reach", "reaching"];

/// Which battles a statement is about.
enum Scope {
    /// Every battle, wherever it stands.
    Shared,
    /// Every battle if it comes before the first, and otherwise its own.
    Order,
    Own,
}

impl Grammar for Draft {
    const GAME: GameName = GAME;
    type Keyword = Keyword;

    fn header(&mut self) -> &mut Header {
        &mut self.header
    }

    fn keyword(words: &mut Words) -> Option<Keyword> {
        forms::keyword(words)
    }

    fn takes_anything(keyword: Keyword) -> bool {
        keyword == Keyword::Battle
    }

    /// House rules come first, since any other line may use the units that they add.
    fn read_first(&mut self, statements: &mut Vec<Statement>, reading: &mut ParseContext) {
        let is_a_house_rule = |statement: &mut Statement| {
            statement.text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("unit"))
                && Self::keyword(&mut Words::new(&statement.text)) == Some(Keyword::Unit)
        };
        for statement in statements.extract_if(.., is_a_house_rule) {
            reading.turn_to(&statement);
            let read = reading.whole(&statement.text, |words, reading| {
                Self::keyword(words);
                self.shared.statement(Keyword::Unit, words, reading)
            });
            if let Err(ParseError(message)) = read {
                reading.problems.error(Some(reading.line()), message);
            }
        }
        if !self.shared.is_amending {
            self.read_log(statements, reading);
        }
    }

    fn statement(&mut self, keyword: Keyword, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        let side = if keyword == Keyword::Defender { Side::Defender } else { Side::Attacker };
        if keyword == Keyword::Battle {
            return self.battle(words, reading);
        } else if keyword == Keyword::Spare || (is_a_side(keyword) && eats_spare(words)) {
            return self.spare(side, words, reading);
        }
        self.follow_log(reading);
        match scope(keyword, words) {
            Scope::Shared => {
                let settings = |shared: &BattleDraft| (shared.scenario.rules, shared.scenario.is_low_luck);
                let (before, is_given) = (settings(&self.shared), self.shared.lines[keyword].is_some());
                self.shared.statement(keyword, words, reading)?;
                if is_given && before != settings(&self.shared) {
                    self.conflict = Some((reading.line(), keyword));
                }
            }
            Scope::Order if self.open.is_none() => {
                let order = words.rest();
                self.shared.statement(keyword, words, reading)?;
                for battle in &mut self.battles {
                    battle.scenario.share(&self.shared.scenario);
                    battle.statement(keyword, &mut Words::new(order), &mut ParseContext::default())?;
                    battle.retreat_line = self.shared.retreat_line;
                }
            }
            _ => {
                self.choose_the_only_battle(reading)?;
                self.open_battle().statement(keyword, words, reading)?;
            }
        }
        Ok(())
    }

    fn form(&mut self, lines: &[Statement], reading: &mut ParseContext) -> Option<ParsedForm> {
        self.follow_log(reading);
        let mut words = Words::new(&lines[0].text);
        if words.take::<Side>().is_some() && eats_spare(&mut words) {
            self.open_battle().headings.side = None;
            return None;
        } else if self.open.is_none() && self.shared.calculator_option(&lines[0].text) {
            self.battles.iter_mut().for_each(|battle| _ = battle.calculator_option(&lines[0].text));
            return Some(ParsedForm::line(Ok(())));
        }
        let is_one_too_many = self.battles.len() == limits::BATTLES
            && !self.shared.is_amending
            && Self::keyword(&mut Words::new(&lines[0].text)) == Some(Keyword::Battle);
        if (is_one_too_many || self.open_battle().is_followed_by_another(lines, reading))
            && let Err(error) = self.begin_battle(reading)
        {
            // Nothing past the limit is read, so that it is the only error.
            return Some(ParsedForm { lines: lines.len(), outcome: Err(error) });
        }
        let form = self.open_battle().read_form(lines, reading)?;
        Some(ParsedForm { outcome: self.choose_the_only_battle(reading).and(form.outcome), ..form })
    }

    fn lexicon() -> &'static Lexicon {
        &WORDS.lexicon
    }

    fn sees_battle_term(words: &mut Words) -> bool {
        words.sees_mention::<Unit>() || words.sees_mention::<Technology>() || forms::sees_label(words)
    }

    fn is_a_label(words: &str) -> bool {
        forms::is_a_label(words)
    }

    fn finish(&mut self, reading: &mut ParseContext) {
        let has_several = self.battles.len() > 1;
        if let Some((line, keyword)) = self.conflict.filter(|_| has_several || self.battles[0].scenario.name.is_some())
        {
            reading.problems.error(
                Some(line),
                format!("every battle has the same {keyword}; give \"{keyword}\" once, or make two scenarios"),
            );
        }
        if let Some((line, game)) = self.unknown_game.take().filter(|_| self.shared.lines[Keyword::Rules].is_none()) {
            let cure = "add the nearest edition, as in \"rules 1940\", and a \"unit\" line for each unit that differs";
            reading.problems.error(Some(line), format!("the rules of {} are not known; {cure}", quoted(&game)));
        }
        for battle in &mut self.battles {
            battle.scenario.share(&self.shared.scenario);
            battle.technology_lines = self.shared.technology_lines;
            battle.finish(reading);
            if has_several && battle.retreat_line == self.shared.retreat_line {
                drop_idle_orders(&mut battle.scenario);
            }
        }
        self.name_battles();
        let is_a_typed_turn = has_several && !reading.is_written();
        for battle in self.battles.iter().filter(|_| is_a_typed_turn) {
            let is_unopposed = battle.scenario.everything(Side::Defender).is_empty() && !battle.scenario.is_a_raid();
            if is_unopposed && !battle.is_amending && battle.lists == [Side::Attacker] {
                let said = format!("{} has no defender, and so is won unopposed", battle.scenario.title());
                reading
                    .problems
                    .warn(battle.first_line, format!("{said}; if that is meant, say so, as in \"defender none\""));
            }
        }
        self.resolve_reaches(reading);
    }
}

impl Draft {
    /// The battle that statements are about, with what it shares brought up to date.
    fn open_battle(&mut self) -> &mut BattleDraft {
        let battle = &mut self.battles[self.open.unwrap_or(0)];
        battle.scenario.share(&self.shared.scenario);
        battle
    }

    fn choose_the_only_battle(&mut self, reading: &ParseContext) -> Result<(), ParseError> {
        match &mut self.battles[..] {
            _ if self.open.is_some() => {}
            [only] => (self.open, only.first_line) = (Some(0), only.first_line.or(Some(reading.line()))),
            _ if self.is_a_log => return Err(ParseError("this is about one battle; move it under that battle".into())),
            several => {
                let example = several[0].scenario.title();
                return Err(ParseError(format!(
                    "there are several battles; say which first, as in \"battle {example}; ...\""
                )));
            }
        }
        Ok(())
    }

    /// Adds a battle that has the orders which were given to them all, and opens it.
    pub(super) fn begin_battle(&mut self, reading: &mut ParseContext) -> Result<&mut BattleDraft, ParseError> {
        if self.battles.len() == limits::BATTLES {
            let limit = grouped(limits::BATTLES as u64);
            return Err(ParseError(format!("the limit is {limit} battles; give the rest a scenario of their own")));
        }
        let (scenario, retreat_line) = (self.shared.scenario.clone(), self.shared.retreat_line);
        self.open = Some(self.battles.len());
        self.battles.push(BattleDraft {
            scenario,
            retreat_line,
            first_line: Some(reading.line()),
            ..BattleDraft::default()
        });
        reading.start_a_part();
        Ok(self.open_battle())
    }

    /// In a log, opens the battle that the current line stands under.
    fn follow_log(&mut self, reading: &mut ParseContext) {
        if self.is_a_log {
            let begun = (0..self.battles.len()).filter(|&index| self.battles[index].first_line <= Some(reading.line()));
            let above = begun.max_by_key(|&index| self.battles[index].first_line);
            if std::mem::replace(&mut self.open, above) != above {
                reading.start_a_part();
            }
        }
    }

    /// Reads `battle NAME`, which begins a battle. In an amendment it chooses the battle of that name, if there is one.
    fn battle(&mut self, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        let is_quoted = words.follows('"');
        let is_a_place = !is_quoted && words.eat(&PREPOSITIONS);
        let is_amphibious = !reading.is_written() && !self.shared.is_amending && WORDS.amphibious.are_in(words.rest());
        let name = match words.is_finished() {
            true => None,
            false if is_a_place => Label::new(&words.label(LabelKind::Title)?, LabelKind::Name),
            false => Some(battle_name(words.label(LabelKind::Name)?)),
        };
        let is_named = |index: &usize| name.as_ref().is_some_and(|name| self.battles[*index].scenario.is_called(name));
        match Vec::from_iter((0..self.battles.len()).filter(|index| self.shared.is_amending && is_named(index)))[..] {
            [] if self.shared.is_amending && !is_quoted => {
                name.as_ref().map_or(Ok(()), |name| self.check_spelling(name))?
            }
            [] => {}
            [index] => {
                self.open = Some(index);
                reading.start_a_part();
                return Ok(());
            }
            _ => {
                return Err(ParseError(
                    "several battles have this name; change the one that is meant in the text".into(),
                ));
            }
        }
        let first = &mut self.battles[0];
        let is_empty = Side::BOTH.iter().all(|&side| first.scenario.everything(side).is_empty());
        let is_unbegun =
            is_empty || (is_a_place && !first.has_both_sides() && !first.is_amending && !first.scenario.is_a_raid());
        let battle = if is_unbegun && first.scenario.name.is_none() && first.place.is_none() && self.battles.len() == 1
        {
            (self.open, self.battles[0].first_line) = (Some(0), Some(reading.line()));
            reading.start_a_part();
            self.open_battle()
        } else {
            self.begin_battle(reading)?
        };
        *(if is_a_place { &mut battle.place } else { &mut battle.scenario.name }) = name;
        battle.headings.is_amphibious |= is_amphibious;
        Ok(())
    }

    /// Fails if `name` is more likely a typo for a battle's than a new one. Names that differ only in a number are not.
    fn check_spelling(&self, name: &str) -> Result<(), ParseError> {
        let words = |name: &str| name.replace(char::is_numeric, "").to_lowercase();
        let others = self.battles.iter().filter_map(|battle| battle.scenario.name.as_deref());
        closest(name, others.filter(|other| words(other) != words(name))).map_or(Ok(()), |meant| {
            let cure = format!("did you mean {}? For a new battle, put its name in quotation marks", quoted(meant));
            Err(ParseError(format!("no battle is called {}; {cure}", quoted(name))))
        })
    }

    /// Reads `2 fighters, 1 bomber, reaches Egypt, Karelia`, or `none`.
    fn spare(&mut self, side: Side, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        if words.eat(&WORDS.nothing) {
            self.spares.retain(|(spare, _)| spare.side != side);
            return Ok(());
        }
        let (house, units) = (&self.shared.scenario.house, words.pass_until(|words| words.eat(&REACHES)));
        let held: u32 =
            self.spares.iter().filter(|(spare, _)| spare.side == side).map(|(spare, _)| u32::from(spare.count)).sum();
        let force =
            reading.whole(units, |words, _| allied_force(words, Mark::None, limits::UNITS - held, house))?.force;
        if force.kinds().has(PieceSet::LANDED) {
            return Err(ParseError("spare units come by land, or fly; list those that land with their battle".into()));
        }
        let mut reach = Vec::new();
        if words.eat(&REACHES) {
            if words.is_finished() {
                return Err(words.expected("the name of a battle, as in \"spare 1 bomber, reaches Egypt\""));
            }
            reach.push(words.label(LabelKind::Name)?);
            while words.next_clause() {
                reach.push(words.label(LabelKind::Name)?);
            }
        }
        if self.spares.len() + force.iter().count() > limits::SPARES || reach.len() > limits::BATTLES {
            let (kinds, battles) = (limits::SPARES, grouped(limits::BATTLES as u64));
            return Err(ParseError(format!(
                "the limit is {kinds} kinds of spare unit, each reaching {battles} battles; join or remove some"
            )));
        }
        let spare = |(piece, count)| (Spare { side, piece, count, reach: reach.clone() }, Some(reading.line()));
        self.spares.extend(force.iter().map(spare));
        Ok(())
    }

    /// Names each of several battles by its label, its place or its number. A lone battle's label names the scenario.
    fn name_battles(&mut self) {
        let is_referred_to = self.battles.len() > 1 || self.spares.iter().any(|(spare, _)| !spare.reach.is_empty());
        for battle in &mut self.battles {
            let (label, place) = (battle.label.take(), battle.place.take());
            let place = place.filter(|_| is_referred_to || battle.scenario.result.is_some());
            let labelled = label.as_ref().filter(|_| is_referred_to).and_then(|label| {
                let mut words = Words::new(label);
                let is_prefixed = words.eat(&["battle"]) && (words.eat(&PREPOSITIONS) || !words.is_finished());
                Label::new(if is_prefixed { words.rest() } else { label }, LabelKind::Name)
            });
            battle.scenario.name = battle.scenario.name.take().or(place).or(labelled).map(battle_name);
            self.header.name = self.header.name.take().or(label.filter(|_| !is_referred_to));
        }
        for index in 0..self.battles.len() {
            if self.battles[index].scenario.name.is_none() && self.battles.len() > 1 {
                let is_taken = |name: &str| self.battles.iter().any(|battle| battle.scenario.is_called(name));
                self.battles[index].scenario.name = numbered_name(index, is_taken);
            }
        }
    }

    /// Replaces what each `reaches` says with the names of battles, as the battles spell them.
    fn resolve_reaches(&mut self, reading: &mut ParseContext) {
        let names = Vec::from_iter(self.battles.iter().filter_map(|battle| battle.scenario.name.as_ref()));
        let named = |typed: &str| {
            let typed = battle_name(Label::new(typed, LabelKind::Name)?);
            names.iter().copied().find(|name| name.is(&typed)).cloned()
        };
        for (spare, line) in &mut self.spares {
            for typed in std::mem::take(&mut spare.reach) {
                let parts = || {
                    typed
                        .split(" and ")
                        .flat_map(|part| part.split(" or "))
                        .map(|part| named(part.trim_start_matches("or ")))
                };
                let Some(found) = named(&typed).map(|name| vec![name]).or_else(|| parts().collect()) else {
                    let cure = match closest(&typed, names.iter().map(|name| &name[..])) {
                        Some(meant) => format!("did you mean {}?", quoted(meant)),
                        None if names.is_empty() => format!("begin one with \"battle {typed}\""),
                        None => format!("choose from: {}", abridged_list(&names)),
                    };
                    // Each kind of unit on the line has the same reach.
                    if reading.problems.errors.last().is_none_or(|last| last.line != *line) {
                        reading.problems.error(*line, format!("no battle is called {}; {cure}", quoted(&typed)));
                    }
                    break;
                };
                for name in found {
                    spare.reach.extend((!spare.reach.contains(&name)).then_some(name));
                }
            }
        }
    }
}

fn is_a_side(keyword: Keyword) -> bool {
    matches!(keyword, Keyword::Attacker | Keyword::Defender)
}

fn eats_spare(words: &mut Words) -> bool {
    words.eat(&["spare", "has spare"])
}

fn scope(keyword: Keyword, words: &mut Words) -> Scope {
    match keyword {
        Keyword::Rules | Keyword::Dice | Keyword::Unit => Scope::Shared,
        _ if !is_a_side(keyword) => Scope::Own,
        _ if sees_technologies(words) => Scope::Shared,
        _ => match words.peeking_at(Words::take) {
            None | Some(Order::Lands | Order::Without | Order::FightsAtSea | Order::PassesBy) => Scope::Own,
            Some(_) => Scope::Order,
        },
    }
}

/// Drops the orders to retreat that were given to every battle and mean nothing in this one.
fn drop_idle_orders(battle: &mut Scenario) {
    if battle.is_a_raid() {
        battle.retreat = Retreat::default();
    } else if battle.is_naval() && !battle.has_landing() {
        battle.retreat.strafe_percent = None;
    }
}
