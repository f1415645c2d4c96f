//! Word lists from `assets/`, by which a line that gives a game's rule or order is told from talk.

use std::{ops::Deref, sync::LazyLock};

use serde::{Deserialize, de::DeserializeOwned};

use super::Words;

/// A list of phrases, stored in RON as one comma-separated string.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Phrases(Vec<&'static str>);

impl From<String> for Phrases {
    fn from(list: String) -> Self {
        Self(list.leak().split(',').map(str::trim).filter(|phrase| !phrase.is_empty()).collect())
    }
}

impl Deref for Phrases {
    type Target = [&'static str];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Phrases {
    /// Whether any of the phrases occurs in `text`.
    pub fn are_in(&self, text: &str) -> bool {
        Words::anywhere(text, |words| words.eat(self))
    }
}

/// Parses an embedded RON file of word lists. Panics if it is malformed.
pub fn word_lists<T: DeserializeOwned>(file: &str) -> T {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(file).expect("tests read every list")
}

/// The word lists that every game shares. `assets/prose.ron` explains each.
#[derive(Deserialize)]
pub(super) struct SharedWordLists {
    pub pointers: Phrases,
    pub days: Phrases,
    pub uncounted: Phrases,
    cues: Phrases,
    pub mail_headers: Phrases,
    pub everyday_words: Phrases,
}

pub(super) static SHARED_WORDS: LazyLock<SharedWordLists> =
    LazyLock::new(|| word_lists(include_str!("../../assets/prose.ron")));

/// The words in which a game's players give a rule or an order.
#[derive(Deserialize)]
pub struct Lexicon {
    terms: Vec<Term>,
    /// Terms that are ignored in format 1 text, as `topics` are, so that stored scenarios still open.
    since_format_2: Vec<Term>,
    /// Words that stories use too. Each counts only in a sentence with a cue, such as "if" or "never".
    topics: Phrases,
    /// Openings of sentences about what follows the battle. Such a sentence is talk, whatever its topics.
    harmless: Phrases,
    /// Everyday phrases. In a sentence that has one, or in a question, neither `since_format_2` nor `topics` count.
    asides: Phrases,
}

/// Phrases that mark a line as part of the battle by themselves, with no cue.
#[derive(Deserialize)]
pub(super) struct Term {
    any: Phrases,
    #[serde(default)]
    place: TermPosition,
    /// Statements to suggest instead, separated by `|`.
    pub cure: Option<String>,
    /// A setting's name. If the text gives that setting, a line with this term is only a title for it.
    pub titles: Option<String>,
}

/// Where in a line a term must stand to count.
#[derive(Deserialize, Default, PartialEq)]
enum TermPosition {
    #[default]
    Anywhere,
    /// At the start of the line, as a command is.
    Leading,
    /// As the whole line.
    Alone,
    /// Anywhere in a label that stands before a battle, and nowhere else.
    InALabel,
}

impl Lexicon {
    /// The terms that occur in `text`.
    pub(super) fn terms(&self, text: &str, in_format_1: bool) -> Vec<&Term> {
        let said = if in_format_1 { Vec::new() } else { Vec::from_iter(self.assertions(text)) };
        let newer = self.since_format_2.iter().filter(|term| said.iter().any(|sentence| term.is_in(sentence)));
        self.terms.iter().filter(|term| term.is_in(text)).chain(newer).collect()
    }

    /// The terms in a battle's label, such as `G1 France (LL)`.
    pub(super) fn terms_in_label(&self, label: &str) -> Vec<&Term> {
        let is_there = |term: &&Term| match term.place {
            TermPosition::Alone => label.split(['(', ')', '[', ']', ',', ':', '-']).any(|part| term.is_in(part)),
            _ => term.any.are_in(label),
        };
        self.terms.iter().chain(&self.since_format_2).filter(is_there).collect()
    }

    /// Whether a sentence of `text` has both a topic and a cue.
    pub(super) fn has_a_rule(&self, text: &str) -> bool {
        self.assertions(text).any(|sentence| {
            self.has_a_topic(sentence)
                && SHARED_WORDS.cues.are_in(sentence)
                && !Words::new(sentence).eat(&self.harmless)
        })
    }

    /// Whether `sentence` has a topic outside the names of settings, which are judged as terms. The "flag" of "capture
    /// the flag" is no topic.
    fn has_a_topic(&self, sentence: &str) -> bool {
        let is_a_title =
            |words: &mut Words| self.since_format_2.iter().any(|term| term.titles.is_some() && words.eat(&term.any));
        let mut words = Words::new(sentence);
        loop {
            words.pass_until(|words| is_a_title(words) || words.eat(&self.topics));
            if !is_a_title(&mut words) {
                return !words.is_finished();
            }
        }
    }

    /// The sentences of `text` that are neither questions nor asides.
    fn assertions<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let sentences = text.split_inclusive(['!', '?']).flat_map(|part| part.split(". "));
        sentences.filter(|sentence| !sentence.ends_with('?') && !self.asides.are_in(sentence))
    }
}

impl Term {
    fn is_in(&self, text: &str) -> bool {
        let mut words = Words::new(text);
        match self.place {
            TermPosition::Anywhere => words.finds(|words| words.eat(&self.any)),
            TermPosition::Leading => words.eat(&self.any),
            TermPosition::Alone => words.eat(&self.any) && words.is_finished(),
            TermPosition::InALabel => false,
        }
    }
}
