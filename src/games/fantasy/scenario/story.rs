//! Reads a book's sentences into the draft: narrative is skipped, and each rule is read or refused.

use std::ops::Range;

use super::{
    Draft, Enemy, Event, Score, Stop,
    keywords::Keyword,
    paragraph::{Effect, FightRule, Part, Place, Said, Sentence, Unread, WORDING, encounter, number_in, plain_words},
};
use crate::text::{ParseContext, ParseError, Statement, Words, either, may_give_a_rule, quoted};

/// The longest sentence, in bytes. Every pattern is tried on each.
const MAX_SENTENCE_BYTES: usize = 1000;
const A_TEST: &str = "test luck or lose 2 stamina";

impl Draft {
    pub(super) fn read_sentence(
        &mut self,
        statement: &Statement,
        reading: &mut ParseContext,
    ) -> Result<(), ParseError> {
        let said = Said { line: reading.line(), text: statement.text.clone() };
        if said.text.len() > MAX_SENTENCE_BYTES {
            return Err(ParseError(
                "the limit is 1,000 characters in a sentence; keep only the fight's paragraph".into(),
            ));
        }
        let outline = &mut self.outline;
        let (place, is_in_a_fight) = (outline.place, outline.is_in_a_fight());
        let was_conditional = std::mem::take(&mut outline.is_after_a_condition);
        let was_a_story = std::mem::take(&mut outline.is_in_a_story);
        let sentence = match event_statement(&said.text) {
            Some(event) => Sentence { effects: vec![Effect::Event(event)], ..Sentence::default() },
            None => Sentence::read(&said.text, place).map_err(|Unread(cure)| unread(&said, cure))?,
        };
        let is_about_the_end = sentence.has_an_exit || sentence.is_after_a_win;
        if sentence.effects.is_empty() {
            // After the scores a book seldom tells a story, so there any of the game's words is taken for a rule.
            let is_among_rules =
                place == Place::Fight || (place == Place::Aftermath && (sentence.is_conditional || is_about_the_end));
            let is_doubtful = may_give_a_rule::<Self>(&sentence.rest);
            if is_among_rules && (is_doubtful || WORDING.rules_after_scores.is_match(&sentence.rest)) {
                return Err(unread(&said, "enemy 7/6, kills on 2 hits"));
            }
            outline.doubts.extend(is_doubtful.then(|| said.clone()));
            outline.is_in_a_story = true;
            reading.skip_narrative(statement, !was_a_story);
        } else if was_conditional && sentence.effects != [Effect::Fight(FightRule::InTurn)] {
            return Err(misfit(
                &said,
                "it may hang on the \"if\" before it; delete that sentence if it holds, and both if not",
            ));
        }
        outline.is_after_a_condition = sentence.is_conditional;
        outline.place = match place {
            Place::Fight if is_about_the_end => Place::Aftermath,
            Place::Aftermath if sentence.effects.is_empty() && !is_about_the_end && !sentence.is_conditional => {
                Place::Story
            }
            place => place,
        };
        let mut rules = Vec::new();
        for effect in sentence.effects {
            match effect {
                Effect::Fight(rule) => rules.push(rule),
                effect => self.happen(effect, &said, is_in_a_fight && !sentence.is_after_a_win, reading)?,
            }
        }
        self.outline.parts.push(Part::Sentence { said, rules, has_an_exit: sentence.has_an_exit });
        Ok(())
    }

    /// Adds a loss, a gain or a test to the route. `is_in_a_fight` says that it stands among a fight's rules.
    fn happen(
        &mut self,
        effect: Effect,
        said: &Said,
        is_in_a_fight: bool,
        reading: &mut ParseContext,
    ) -> Result<(), ParseError> {
        let event = match effect {
            Effect::Test(test) if !is_in_a_fight => {
                self.refuse_an_open_test(reading);
                self.outline.test = Some((test, said.clone()));
                return Ok(());
            }
            Effect::OnFailing(changes) => {
                let (test, _) = self.outline.test.take().ok_or_else(|| unread(said, A_TEST))?;
                Event { test: Some(test), is_a_gain: false, changes }
            }
            Effect::Event(event)
                if is_in_a_fight && event.changes.iter().any(|change| change.score == Score::Skill) =>
            {
                let cure = "it could be for this fight or for after it; add \"for this fight\", or start it with \"If you win,\"";
                return Err(misfit(said, cure));
            }
            Effect::Event(event) => event,
            _ => return Err(unread(said, A_TEST)),
        };
        self.push(Stop::Event(event), reading)
    }

    fn refuse_an_open_test(&mut self, reading: &mut ParseContext) {
        if let Some((test, said)) = self.outline.test.take() {
            let cure =
                format!("the text does not say what failing costs; write the likes of \"{test} or lose 2 stamina\"");
            reading.refuse(said.line, misfit(&said, &cure));
        }
    }

    /// Applies each sentence's rules to its fight, now that all the enemies are known.
    pub(super) fn finish_the_story(&mut self, reading: &mut ParseContext) {
        self.refuse_an_open_test(reading);
        let outline = std::mem::take(&mut self.outline);
        for said in outline.doubts.iter().filter(|_| !outline.is_a_books()) {
            reading.refuse(said.line, unread(said, "enemy 7/6, damage 3"));
        }
        let mut placed = Vec::new();
        for (index, part) in outline.parts.iter().enumerate() {
            let Part::Sentence { said, rules, .. } = part else { continue };
            for &rule in rules {
                match outline.encounter_of(index, rule) {
                    Ok(enemies) => placed.push((enemies, rule, said)),
                    // It is what happens in any case.
                    Err(_) if rule == FightRule::InTurn => {}
                    Err(cure) => reading.refuse(said.line, misfit(said, cure)),
                }
            }
        }
        for (index, part) in outline.parts.iter().enumerate() {
            let (Part::Sentence { said, .. }, Ok(enemies)) = (part, outline.encounter_of(index, FightRule::InTurn))
            else {
                continue;
            };
            let is_as_one = placed.iter().any(|(own, rule, _)| *own == enemies && *rule == FightRule::AsOne);
            let enemy = self.scenario.stops.iter().filter_map(Stop::enemy).nth(enemies.start);
            if enemies.len() == 1 && !is_as_one && enemy.is_some_and(|enemy| counts_several(&said.text, enemy)) {
                let cure = "one enemy is listed; give their number, as in \"2 ORCS SKILL 6 STAMINA 5\", or delete it";
                reading.refuse(said.line, misfit(said, cure));
            }
        }
        // An escape comes last, since it depends on whether the enemies fight together.
        let (escapes, others): (Vec<_>, Vec<_>) =
            placed.iter().partition(|(_, rule, _)| matches!(rule, FightRule::MayEscape { .. }));
        for &(ref enemies, rule, said) in others.into_iter().chain(escapes) {
            let all = Vec::from_iter(placed.iter().filter(|other| other.0 == *enemies).map(|other| other.1));
            if let Err(ParseError(cure)) = self.apply_rule(rule, &all, enemies.clone(), reading) {
                reading.refuse(said.line, misfit(said, &cure));
            }
        }
    }

    /// `all` is every rule for these `enemies`, who are given by their indices among the route's.
    fn apply_rule(
        &mut self,
        rule: FightRule,
        all: &[FightRule],
        enemies: Range<usize>,
        reading: &ParseContext,
    ) -> Result<(), ParseError> {
        let refusal = |cure: &str| Err(ParseError(cure.into()));
        let stops = &mut self.scenario.stops;
        let first = (0..stops.len()).filter(|&stop| stops[stop].enemy().is_some()).nth(enemies.start).unwrap_or(0);
        let mut before = stops[..first].iter().rev().take_while(|stop| stop.enemy().is_none());
        if matches!(rule, FightRule::Attack(_)) && before.any(|stop| matches!(stop, Stop::Ally(_))) {
            return refusal("the fight has an ally; delete it, and write the likes of \"then hero attack -2\"");
        }
        let listed = stops[first..].iter_mut().take(enemies.len());
        let mut listed =
            Vec::from_iter(listed.map_while(|stop| if let Stop::Enemy(enemy) = stop { Some(enemy) } else { None }));
        if listed.len() < enemies.len() {
            return refusal("a statement parts its enemies; move that before or after them");
        }
        encounter::apply(rule, all, &mut listed).or_else(refusal)?;
        listed.iter().try_for_each(|enemy| enemy.check())?;
        let rounds = |rule: &FightRule| {
            if let FightRule::MayEscape { after_rounds } = *rule { Some(after_rounds) } else { None }
        };
        match rounds(&rule) {
            // "If you wish to escape, turn to 5" may follow "You may escape after two rounds".
            Some(_) => {
                self.offer_escape(first..=first + enemies.len() - 1, all.iter().filter_map(rounds).max(), reading)
            }
            None => Ok(()),
        }
    }
}

/// The sentence as a `lose` or `gain` statement, if it is one.
fn event_statement(text: &str) -> Option<Event> {
    let mut words = Words::new(text);
    let keyword = words.take().filter(|keyword| matches!(keyword, Keyword::Lose | Keyword::Gain))?;
    Event::read(&mut words, keyword == Keyword::Gain).ok().filter(|_| words.is_finished())
}

/// Whether a sentence counts several of this enemy, as "three hungry WOLVES" or "two Orcs" does.
fn counts_several(sentence: &str, enemy: &Enemy) -> bool {
    let is_unfinished = sentence.ends_with(char::is_alphabetic);
    let [sentence, name] = [sentence, enemy.name.as_deref().unwrap_or("")].map(|text| plain_words(text).to_lowercase());
    let Some(kind) = name.split(' ').next_back().filter(|kind| kind.len() > 2) else { return false };
    // A sentence with no full stop runs on into the name, as "You must fight two" does.
    let words = Vec::from_iter(sentence.split(' ').chain(is_unfinished.then_some(kind)));
    let plurals = [("", "s"), ("s", "s"), ("", "es"), ("", "x"), ("f", "ves"), ("y", "ies"), ("man", "men")];
    let is_its_plural = |word: &str| {
        plurals
            .iter()
            .any(|(one, many)| kind.strip_suffix(one).is_some_and(|stem| word.strip_suffix(many) == Some(stem)))
    };
    let is_counted = |at: usize| words[at.saturating_sub(3)..at].iter().any(|word| number_in(word) > Some(1));
    (0..words.len()).any(|at| is_its_plural(words[at]) && is_counted(at))
}

fn unread(said: &Said, statements: &str) -> ParseError {
    let cure = format!("delete it, and if it applies, write it as the likes of {}", either(statements.split('|')));
    ParseError(format!("{} seems to give a rule, but cannot be read; {cure}", quoted(&said.text)))
}

fn misfit(said: &Said, why: &str) -> ParseError {
    ParseError(format!("{} cannot be applied: {why}", quoted(&said.text)))
}
