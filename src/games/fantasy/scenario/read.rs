//! Reads a Fighting Fantasy scenario's statements.

use std::ops::RangeInclusive;

use super::{
    CombatModifiers, Draft, Enemy, Event, Hero, Move, Provision, Score, Stop, WORDS,
    fighters::{self, GivenScores, HERO},
    forms,
    keywords::{Keyword, count, potion},
    limits,
    paragraph::{Place, encounter::are_of_a_kind},
    passages::passages,
    placing::Placement,
};
use crate::text::{
    GameName, Grammar, Header, Lexicon, ParseContext, ParseError, ParsedForm, Passage, Problems, Statement, Words,
    mentions_the_battle,
};

impl Grammar for Draft {
    const GAME: GameName = GameName { spellings: &["fighting-fantasy", "ff"], label: "Fighting Fantasy" };
    type Keyword = Keyword;

    fn header(&mut self) -> &mut Header {
        &mut self.scenario.header
    }

    /// A keyword that is also everyday English needs more evidence: `so far so good` and `then we go home` are chatter.
    fn keyword(words: &mut Words) -> Option<Keyword> {
        use Keyword::{Carries, Gain, Lose, SoFar, Test, Then};
        let (text, keyword) = (words.rest(), words.peeking_at(|words| words.take())?);
        let is_meant = |words: &mut Words| {
            words.take::<Keyword>();
            let is_followed = if keyword == SoFar {
                words.peeking(|words| Move::read(words).is_ok())
            } else {
                keyword == Then && words.sees::<Keyword>()
            };
            is_followed
                || words.finds(|words| words.sees_number() || words.eat(&WORDS.telling))
                || mentions_the_battle::<Self>(text)
        };
        let is_everyday = matches!(keyword, Lose | Gain | Test | Then | Carries | SoFar);
        (!is_everyday || words.peeking(is_meant)).then(|| words.take())?
    }

    fn statement(&mut self, keyword: Keyword, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        let stop = match keyword {
            Keyword::Hero => {
                if self.context.sheet_line.is_some() && words.sees_number() {
                    return Err(forms::second_hero());
                }
                return self.hero(GivenScores::default(), words, reading);
            }
            Keyword::Strategy => {
                self.scenario.strategy = words.choose()?;
                reading.set("strategy");
                return Ok(());
            }
            Keyword::SoFar => return self.so_far(words, reading),
            Keyword::MayEscape => {
                let is_the_books = words.text_taken().to_lowercase().starts_with("you") && !reading.in_format_1();
                self.enemy_rule(keyword, words, Enemy::may_escape)?;
                return if is_the_books { self.extend_the_escape(reading) } else { Ok(()) };
            }
            Keyword::Drains => return self.enemy_rule(keyword, words, Enemy::drains),
            Keyword::EachRound => return self.enemy_rule(keyword, words, Enemy::each_round),
            Keyword::Carries => return self.carry(words, reading),
            Keyword::Enemy if self.changes_the_enemy(words)? => return Ok(()),
            Keyword::Enemy => {
                self.outline.add_break(Place::Fight);
                Stop::Enemy(fighters::enemy([None; 2], words)?)
            }
            Keyword::Ally => Stop::Ally(fighters::ally([None; 2], words)?),
            Keyword::Meal => Stop::Provision(Provision::Meal),
            Keyword::Potion => Stop::Provision(potion(words)?),
            Keyword::Lose | Keyword::Gain => Stop::Event(Event::read(words, keyword == Keyword::Gain)?),
            Keyword::Test => Stop::Event(Event::read_test(words)?),
            Keyword::Then if words.eat(&["hero"]) => Stop::Then(fighters::then(words)?),
            Keyword::Then => {
                let first = self.pinned.len();
                match words.take().filter(|&keyword| keyword != Keyword::Then) {
                    Some(keyword) => self.statement(keyword, words, reading),
                    None if words.peeking(|words| words.eat(&["provisions"])) => self.carry(words, reading),
                    None => Err(words.expected("\"hero\", as in \"then hero attack -3\"")),
                }?;
                self.pinned[first..].fill(true);
                return Ok(());
            }
        };
        self.push(stop, reading)
    }

    fn finish(&mut self, reading: &mut ParseContext) {
        self.finish_the_story(reading);
        self.finish_forms(reading);
        if !self.is_in_play {
            self.place_settings();
        }
        if !self.is_in_play && !reading.in_format_1() {
            self.place_idle_stops();
        }
    }

    fn form(&mut self, lines: &[Statement], reading: &mut ParseContext) -> Option<ParsedForm> {
        self.read_form(lines, reading)
    }

    fn passages(lines: &[String]) -> Vec<Passage> {
        passages(lines)
    }

    fn lexicon() -> &'static Lexicon {
        &WORDS.lexicon
    }

    fn sees_battle_term(words: &mut Words) -> bool {
        let is_a_score = words.take::<Score>().is_some() || words.eat(&["attack", "drains", "poison"]);
        words.eat(&["and", "is"]);
        is_a_score && words.sees_number()
    }

    fn is_a_label(words: &str) -> bool {
        Words::anywhere(words, |words| words.sees::<Score>() && words.left() == 1 && words.rest().len() > 1)
    }

    fn guesses(text: &str) -> Vec<String> {
        let mut words = Words::new(text);
        if let Some(score) = words.take::<Score>() {
            if words.peeking(|words| words.whole("a score", limits::STAMINA).is_ok()) {
                return vec![HERO.into(), "enemy skill 7, stamina 6".into()];
            }
            if let Ok(change) = words.signed("a change", -99..=99) {
                return vec![format!("{} {} {score}", if change < 0 { "lose" } else { "gain" }, change.abs())];
            }
        }
        Vec::new()
    }
}

impl Draft {
    /// The line that a stop was read from.
    pub fn line_of(&self, stop: usize) -> Option<usize> {
        self.lines[stop]
    }

    fn has_added(&self, is_such: impl Fn(&Stop) -> bool) -> bool {
        self.scenario.stops.iter().zip(&self.lines).any(|(stop, line)| line.is_some() && is_such(stop))
    }

    /// Whether a stop came after `then`, or was in the draft before this text was read.
    pub fn is_pinned(&self, stop: usize) -> bool {
        self.pinned[stop]
    }

    pub(super) fn push(&mut self, stop: Stop, reading: &mut ParseContext) -> Result<(), ParseError> {
        let is_a_danger = matches!(stop, Stop::Enemy(_) | Stop::Event(_));
        if let Some(line) = self.changed_on.take_if(|_| is_a_danger) {
            let fix = "for a change from here on, write \"then hero attack 2\", or \"gain 1 skill\" or \"lose 1 skill\" \
                for a score; for the whole route, put it first";
            let message = format!("this would change the hero for the fights before it too; {fix}");
            let report = if reading.in_format_1() { Problems::warn } else { Problems::error };
            report(&mut reading.problems, Some(line), message);
        }
        self.add(self.lines.len(), stop, reading)
    }

    /// Reads the list of provisions after `carries`.
    pub(super) fn carry(&mut self, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        loop {
            words.eat(&["carries"]);
            self.push(carried(words)?, reading)?;
            if !words.next_clause() {
                return Ok(());
            }
        }
    }

    /// Applies a book's "You may escape" to the whole list of enemies above it, which become one fight.
    pub(super) fn extend_the_escape(&mut self, reading: &ParseContext) -> Result<(), ParseError> {
        let (stops, last) = (&self.scenario.stops, self.lines.len() - 1);
        let is_in_the_list = |index: &usize| {
            let (Some(line), Some(next)) = (self.lines[*index], self.lines[index + 1]) else { return false };
            stops[*index].enemy().is_some_and(|enemy| enemy.may_escape_after_rounds.is_none())
                && !reading.has_gap_between(line, next)
        };
        let first = (0..last).rev().take_while(is_in_the_list).last().unwrap_or(last);
        let rounds = stops[last].enemy().and_then(|enemy| enemy.may_escape_after_rounds);
        self.offer_escape(first..=last, rounds, reading)
    }

    /// Makes the enemies at these stops one fight, from which the hero may escape after so many `rounds`.
    pub(super) fn offer_escape(
        &mut self,
        listed: RangeInclusive<usize>,
        rounds: Option<u32>,
        reading: &ParseContext,
    ) -> Result<(), ParseError> {
        let (stops, (first, last)) = (&mut self.scenario.stops, listed.into_inner());
        // Across an empty line, only their names or a clause show that two enemies belong together.
        let is_apart = |index: usize| {
            let (lines, pair) =
                (self.lines[index].zip(self.lines[index + 1]), stops[index].enemy().zip(stops[index + 1].enemy()));
            lines.is_some_and(|(line, next)| reading.has_blank_between(line, next))
                && pair.is_some_and(|(one, next)| !next.together && !are_of_a_kind(one, next))
        };
        if (first..last).any(is_apart) {
            let fix = "for one encounter, remove the empty lines between the enemies; for the last alone, write \"may escape\"";
            return Err(ParseError(format!("it is not plain which enemies this escape is from; {fix}")));
        }
        for (index, stop) in stops.iter_mut().enumerate().take(last + 1).skip(first) {
            let Stop::Enemy(enemy) = stop else { continue };
            enemy.in_turn |= index > first && !enemy.together;
            (enemy.together, enemy.may_escape_after_rounds) = (enemy.together || enemy.in_turn, rounds);
            enemy.check()?;
        }
        Ok(())
    }

    /// Moves a pack or an ally given in a setting to the start. Settings are read after the whole route, where either
    /// would have no effect.
    fn place_settings(&mut self) {
        let (given, stops) = (self.lines.iter().filter(|line| line.is_none()).count(), &self.scenario.stops);
        if given == 0 || self.has_added(|stop| matches!(stop, Stop::Enemy(_) | Stop::Event(_))) {
            return;
        }
        let has_one_fight = stops.iter().filter(|stop| stop.starts_a_fight()).count() == 1;
        let added = self.lines.iter().rposition(Option::is_none).map_or(0, |last| last + 1);
        for index in added..stops.len() {
            let is_due_first = match self.scenario.stops[index] {
                Stop::Ally(_) => has_one_fight,
                ref stop => matches!(stop, Stop::Carries(..)) && !self.is_pinned(index),
            };
            if is_due_first {
                self.bring_first(index);
            }
        }
        self.drop_what_is_replaced();
    }

    fn place_idle_stops(&mut self) {
        for index in 0..self.lines.len() {
            match self.scenario.intended_placement(index).filter(|_| !self.is_pinned(index)) {
                Some(Placement::Carried(potion)) => self.scenario.stops[index] = Stop::Carries(potion, 1),
                Some(Placement::FromTheStart(provision, count)) => {
                    self.scenario.stops[index] = Stop::Carries(provision, count);
                    self.bring_first(index);
                }
                None => {}
            }
        }
    }

    fn bring_first(&mut self, index: usize) {
        self.scenario.stops[..=index].rotate_right(1);
        self.lines[..=index].rotate_right(1);
        self.pinned[..=index].rotate_right(1);
    }

    fn add(&mut self, place: usize, stop: Stop, reading: &ParseContext) -> Result<(), ParseError> {
        let is_enemy = stop.enemy().is_some();
        let (most, what) =
            if is_enemy { (limits::ENEMIES, "enemies") } else { (limits::OTHER_STOPS, "meals, potions and events") };
        if self.scenario.stops.iter().filter(|other| other.enemy().is_some() == is_enemy).count() == most {
            return Err(ParseError(format!("the limit is {most} {what}; remove some")));
        }
        self.scenario.stops.insert(place, stop);
        self.lines.insert(place, Some(reading.line()));
        self.pinned.insert(place, false);
        Ok(())
    }

    /// Removes an original pack entry or ally before the first fight, if a setting has added one of the same kind.
    fn drop_what_is_replaced(&mut self) {
        let first_fight = self.scenario.stops.iter().position(Stop::starts_a_fight).unwrap_or(0);
        for index in (0..first_fight).rev() {
            let is_alike = |new: &Stop| match (new, &self.scenario.stops[index]) {
                (Stop::Carries(new, _), Stop::Carries(old, _)) => new == old,
                pair => matches!(pair, (Stop::Ally(_), Stop::Ally(_))),
            };
            let is_replaced = (0..index).any(|new| self.lines[new].is_some() && is_alike(&self.scenario.stops[new]));
            if is_replaced && self.lines[index].is_none() {
                self.scenario.stops.remove(index);
                self.lines.remove(index);
                self.pinned.remove(index);
            }
        }
    }

    /// When amending a scenario with one enemy, `enemy skill 8` changes that enemy. Returns whether the statement did
    /// so.
    fn changes_the_enemy(&mut self, words: &mut Words) -> Result<bool, ParseError> {
        let may_change = !self.has_added(|_| true) && words.left() == 2;
        let stops = self.scenario.stops.iter_mut();
        let mut enemies = stops.filter_map(|stop| if let Stop::Enemy(enemy) = stop { Some(enemy) } else { None });
        let (Some(enemy), None, true) = (enemies.next(), enemies.next(), may_change) else { return Ok(false) };
        if words.eat(&["skill"]) {
            enemy.skill = words.whole("Skill", limits::SCORE)?;
        } else if words.eat(&["stamina"]) {
            enemy.stamina = words.whole("Stamina", enemy.yields_at.unwrap_or(0) + 1..=*limits::STAMINA.end())?;
        }
        Ok(words.is_finished())
    }

    /// Reads a clause that stands on its own line, as books print it under the scores, and applies it to the last
    /// enemy.
    fn enemy_rule(
        &mut self,
        keyword: Keyword,
        words: &mut Words,
        read: fn(&mut Enemy, &mut Words) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let Some(Stop::Enemy(enemy)) = self.scenario.stops.last_mut() else {
            return Err(ParseError(format!(
                "\"{keyword}\" is about an enemy; put it straight after that enemy's scores"
            )));
        };
        let mut changed = enemy.clone();
        read(&mut changed, words)?;
        while words.next_clause() {
            changed.clause(words)?;
        }
        changed.check().map(|()| *enemy = changed)
    }

    pub(super) fn hero(
        &mut self,
        given: GivenScores,
        words: &mut Words,
        reading: &mut ParseContext,
    ) -> Result<(), ParseError> {
        let (before, mut pack) = (self.scenario.hero, Vec::new());
        let hero = fighters::hero(given, words, before, |words| {
            let is_carried = words.eat(&["carries"]) || words.peeking(|words| words.eat(&["provisions"]));
            pack.extend(is_carried.then(|| carried(words)).transpose()?);
            Ok(is_carried)
        })?;
        self.scenario.hero = hero;
        let picks_targets = hero.arms.picks_targets && !before.arms.picks_targets;
        self.picks_line = picks_targets.then(|| reading.line()).or(self.picks_line);
        let is_only_an_extra = (picks_targets || !pack.is_empty())
            && hero
                == Hero { arms: CombatModifiers { picks_targets: hero.arms.picks_targets, ..before.arms }, ..before };
        // Provisions given along with the scores go into the starting pack.
        let place = if before.sheet == hero.sheet || self.is_in_play { self.lines.len() } else { 0 };
        pack.into_iter().rev().try_for_each(|stop| self.add(place, stop, reading))?;
        if !is_only_an_extra {
            self.hero_line = Some(reading.line());
            let is_a_change = (before.sheet.is_some() || hero.sheet.is_none()) && hero != before;
            let is_late = self.has_added(|stop| matches!(stop, Stop::Enemy(_) | Stop::Event(_)));
            self.changed_on = Some(reading.line()).filter(|_| is_a_change && is_late);
            if self.changed_on.is_none() || before.sheet != hero.sheet {
                reading.set("hero");
            }
        }
        Ok(())
    }

    fn so_far(&mut self, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        if self.scenario.stops.is_empty() {
            return Err(ParseError("\"so far\" plays moves on the route; put it after the enemies".into()));
        }
        let mut moves = vec![Move::read(words)?];
        while words.next_clause() {
            moves.push(Move::read(words)?);
        }
        if self.scenario.so_far.len() + moves.len() > limits::MOVES {
            return Err(ParseError(format!("the limit is {} moves; give the scores as they are now", limits::MOVES)));
        }
        self.scenario.so_far.extend(moves);
        self.so_far_line = Some(reading.line());
        Ok(())
    }
}

/// Reads `provisions 4`, `4 provisions`, `potion of fortune` or `2 potions of strength`.
fn carried(words: &mut Words) -> Result<Stop, ParseError> {
    const MEALS: [&str; 3] = ["provisions", "meals", "rations"];
    if words.eat(&["provisions"]) {
        let count = words.whole("provisions", limits::CARRIED)?;
        words.eat(&MEALS);
        return Ok(Stop::Carries(Provision::Meal, count));
    }
    let is_counted = words.sees_number() || words.peeking(|words| words.spelt_count().is_some());
    let count = if is_counted { count(words, "the number carried", limits::CARRIED)? } else { 1 };
    if words.eat(&["potion"]) {
        Ok(Stop::Carries(potion(words)?, count))
    } else if is_counted && words.eat(&MEALS) {
        Ok(Stop::Carries(Provision::Meal, count))
    } else {
        Err(words.expected("provisions or a potion, as in \"carries potion of fortune\""))
    }
}
