//! The boxes of an adventure sheet that change no fight: the paragraph, gold, equipment, and scores that a book adds.

use super::{
    Score, WORDS,
    keywords::{Keyword, count},
    limits,
};
use crate::text::{Label, LabelKind, ParseError, Vocabulary, Words, Writer, grouped};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Belongings {
    /// The paragraph that the reader has reached.
    pub paragraph: Option<u32>,
    pub gold: u32,
    pub equipment: Vec<Label>,
    pub scores: Vec<AddedScore>,
}

/// A score that one book adds, such as Fear or Honour.
#[derive(Debug, Clone, PartialEq)]
pub struct AddedScore {
    pub name: Label,
    pub value: u32,
    /// Its starting value or its maximum. Only the book knows what passing it means, so it limits nothing.
    pub of: Option<u32>,
}

/// One line's box, with the words still to be read into it.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Paragraph(&'a str),
    Gold(&'a str),
    /// `item NAME`, which may be anything.
    Item(&'a str),
    /// A list, as an adventure sheet has it.
    Equipment(&'a str),
    Score(&'a str),
}

impl<'a> Entry<'a> {
    /// Recognises `paragraph 212`, `Gold: 20`, `20 gold pieces`, `item rope`, `Equipment: rope, lamp`, `Fear: 3` or
    /// `score Fear 3 of 9`.
    pub fn read(text: &'a str) -> Option<Self> {
        let mut words = Words::new(text);
        let is_a_figure = |words: &mut Words, units: &[&str]| {
            words.peeking(|words| {
                words.whole("", 0..=u32::MAX).is_ok()
                    && (words.is_finished() || (words.eat(units) && words.is_finished()))
            })
        };
        if let Some(name) = text.strip_prefix("item ") {
            Some(Self::Item(name))
        } else if words.eat(&["paragraph", "paragraphe"]) {
            is_a_figure(&mut words, &[]).then(|| Self::Paragraph(words.rest()))
        } else if words.eat(&WORDS.gold) {
            is_a_figure(&mut words, &WORDS.coins).then(|| Self::Gold(words.rest()))
        } else if words
            .peeking(|words| words.whole("", 0..=u32::MAX).is_ok() && words.eat(&WORDS.gold) && words.is_finished())
        {
            Some(Self::Gold(text))
        } else if words.eat(&["equipment", "equipement", "équipement", "items", "backpack"]) {
            (!words.is_finished() && (words.follows(':') || text.starts_with("equipment ")))
                .then(|| Self::Equipment(words.rest()))
        } else {
            let is_named =
                words.eat(&["score"]) || words.peeking(|words| words.eat(&WORDS.added_scores) && words.sees_number());
            let (rest, name) = (words.rest(), words.pass_until(|words| words.sees_number()));
            (is_named && !name.is_empty() && figures(&mut words).is_some()).then_some(Self::Score(rest))
        }
    }
}

/// Reads `3`, `3 of 9` or `3/9` to the end of the words.
fn figures(words: &mut Words) -> Option<(u32, Option<u32>)> {
    let value = words.whole("", 0..=u32::MAX).ok()?;
    let of = if words.eat(&["of", "/", "out of"]) { Some(words.whole("", 0..=u32::MAX).ok()?) } else { None };
    words.is_finished().then_some((value, of))
}

impl Belongings {
    /// Fills in a box. Returns a warning for each name that had to be cut down.
    pub fn enter(&mut self, entry: Entry) -> Result<Vec<String>, ParseError> {
        match entry {
            Entry::Paragraph(text) => {
                let mut words = Words::new(text);
                self.paragraph = Some(words.whole("the paragraph", limits::PARAGRAPH)?);
                if !words.is_finished() {
                    return Err(words.expected("only a number"));
                }
            }
            Entry::Gold(text) => self.gold = Words::new(text).whole("gold", limits::GOLD)?,
            Entry::Item(name) => return Ok(Vec::from_iter(self.add_item(name)?)),
            Entry::Equipment(list) => {
                let is_a_thing = |name: &&str| {
                    name.contains(char::is_alphanumeric) && !["none", "nothing"].contains(&&*name.trim().to_lowercase())
                };
                let warnings = list.trim_end_matches('.').split(',').filter(is_a_thing).map(|name| self.add_item(name));
                return warnings.filter_map(Result::transpose).collect();
            }
            Entry::Score(text) => self.set_score(text)?,
        }
        Ok(Vec::new())
    }

    fn add_item(&mut self, typed: &str) -> Result<Option<String>, ParseError> {
        if self.equipment.len() == limits::ITEMS {
            return Err(ParseError(format!("the limit is {} items; remove some", limits::ITEMS)));
        }
        let name =
            Label::new(typed, LabelKind::Name).ok_or_else(|| ParseError("an item needs a letter or a digit".into()))?;
        let warning = name.warning(typed, LabelKind::Name);
        self.equipment.push(name);
        Ok(warning)
    }

    /// Reads `Fear`, `Fear 3` or `Fear 3 of 9`, and adds that score or replaces it.
    fn set_score(&mut self, text: &str) -> Result<(), ParseError> {
        let mut words = Words::new(text);
        let typed = words.pass_until(|words| words.sees_number());
        let is_taken = Words::anywhere(typed, |words| Score::ALL.iter().any(|score| words.eat(&[score.name()])));
        let name = Label::new(typed, LabelKind::Name)
            .filter(|name| name.starts_with(char::is_alphabetic) && name.ends_with(char::is_alphabetic));
        let given = if words.is_finished() { Some((0, None)) } else { figures(&mut words) };
        let (Some(name), Some((value, of)), false) = (name, given, is_taken) else {
            return Err(ParseError(
                "give a name other than Skill, Stamina or Luck, and a figure, as in \"score Fear 3 of 9\"".into(),
            ));
        };
        if !limits::ADDED_SCORE.contains(&value.max(of.unwrap_or(0))) {
            return Err(ParseError(format!(
                "{name} must be a whole number from 0 to {}",
                grouped((*limits::ADDED_SCORE.end()).into())
            )));
        }
        match self.scores.iter().position(|score| score.name.is(&name)) {
            Some(index) => (self.scores[index].value, self.scores[index].of) = (value, of.or(self.scores[index].of)),
            None if self.scores.len() < limits::ADDED_SCORES => self.scores.push(AddedScore { name, value, of }),
            None => return Err(ParseError(format!("the limit is {} added scores; remove one", limits::ADDED_SCORES))),
        }
        Ok(())
    }

    /// Applies `gain 5 gold` or `Add 2 FEAR points`. `None` for any other text.
    pub fn adjust(&mut self, text: &str) -> Option<Result<(), ParseError>> {
        let mut words = Words::new(text);
        let keyword = words.take().filter(|keyword| matches!(keyword, Keyword::Lose | Keyword::Gain));
        let is_a_gain = keyword.or_else(|| words.eat(&["pay", "spend"]).then_some(Keyword::Lose))? == Keyword::Gain;
        let points = count(&mut words, "", 1..=*limits::GOLD.end()).ok()?;
        while words.eat(&["point", "of", "from", "to", "your"]) {}
        let is_gold = words.eat(&WORDS.gold);
        let name = words
            .pass_until(|words| words.eat(&["point", "score", "total"]) && words.is_finished())
            .trim_end_matches([' ', '.', '!']);
        let (name, value, range) = match self.scores.iter_mut().find(|score| score.name.is(name)) {
            Some(score) if !is_gold => (score.name.to_string(), &mut score.value, limits::ADDED_SCORE),
            _ if is_gold && name.is_empty() && words.is_finished() => ("gold".into(), &mut self.gold, limits::GOLD),
            _ => return None,
        };
        let changed = if is_a_gain {
            Some(*value + points)
        } else if is_gold {
            value.checked_sub(points)
        } else {
            Some(value.saturating_sub(points))
        };
        let outside = ParseError(format!(
            "{name} is {value}, and must stay from 0 to {}; change the figure",
            grouped((*range.end()).into())
        ));
        Some(changed.filter(|changed| range.contains(changed)).map(|changed| *value = changed).ok_or(outside))
    }

    pub fn write(&self, out: &mut Writer) {
        out.optional("paragraph", self.paragraph);
        out.changed("gold", self.gold, 0);
        for AddedScore { name, value, of } in &self.scores {
            out.statement(format!("score {name} {value}{}", of.map_or(String::new(), |of| format!(" of {of}"))));
        }
        self.equipment.iter().for_each(|name| out.statement(format!("item {name}")));
    }

    /// A line of the story for each box that differs from `before`.
    pub fn changes_since(&self, before: &Self) -> Vec<String> {
        let mut told = Vec::from_iter(
            self.paragraph.filter(|_| self.paragraph != before.paragraph).map(|now| format!("Paragraph {now}.")),
        );
        told.extend((self.gold != before.gold).then(|| format!("Gold {} to {}.", before.gold, self.gold)));
        for AddedScore { name, value, .. } in &self.scores {
            let was = before.scores.iter().find(|score| score.name == *name).map(|score| score.value);
            told.extend(was.filter(|was| was != value).map(|was| format!("{name} {was} to {value}.")));
        }
        for (verb, all, others) in
            [("Taken", &self.equipment, &before.equipment), ("Given up", &before.equipment, &self.equipment)]
        {
            told.extend(all.iter().filter(|name| !others.contains(name)).map(|name| format!("{verb}: {name}.")));
        }
        told
    }
}
