//! Lists of words, which are kept in `assets/`, and the lexicon by which a game's rules are told from talk.

use std::{ops::Deref, sync::LazyLock};

use serde::{Deserialize, de::DeserializeOwned};

use super::Words;

/// In a file, one string with commas between.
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
    /// Whether one of them stands anywhere in `text`.
    pub fn are_in(&self, text: &str) -> bool {
        Words::anywhere(text, |words| words.eat(self))
    }
}

/// Parses an embedded file of such lists.
pub fn word_lists<T: DeserializeOwned>(file: &str) -> T {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(file).expect("tests read every list")
}

/// The lists that every game shares. The file says what each is for.
#[derive(Deserialize)]
pub(super) struct Prose {
    pub pointers: Phrases,
    pub days: Phrases,
    pub uncounted: Phrases,
    cues: Phrases,
    pub mail_headers: Phrases,
    pub everyday_words: Phrases,
}

pub(super) static PROSE: LazyLock<Prose> = LazyLock::new(|| word_lists(include_str!("../../assets/prose.ron")));

/// The words in which a game's players give a rule or an order.
#[derive(Deserialize)]
pub struct Lexicon {
    terms: Vec<Term>,
    /// Text of format 1 must still open, so there these and the topics are skipped.
    since_format_2: Vec<Term>,
    /// Words that stories use too. Each counts only in a sentence with a cue, such as "if" or "never".
    topics: Phrases,
    /// A sentence that starts so says only what comes after the battle, whatever its topics.
    harmless: Phrases,
}

/// Phrases that are enough by themselves.
#[derive(Deserialize)]
pub(super) struct Term {
    any: Phrases,
    #[serde(default)]
    place: Place,
    /// Statements to offer in its place, with `|` between.
    pub cure: Option<String>,
    /// In a text that gives this setting, the line is only a title for it.
    pub titles: Option<String>,
}

#[derive(Deserialize, Default, PartialEq)]
enum Place {
    #[default]
    Anywhere,
    /// At the start of the line, as a command is.
    Leading,
    /// As the whole line.
    Alone,
}

impl Lexicon {
    /// Those that are in `text`.
    pub(super) fn terms(&self, text: &str, in_format_1: bool) -> Vec<&Term> {
        let mut words = Words::new(text);
        let is_there = |term: &&Term| match term.place {
            Place::Anywhere => words.finds(|words| words.eat(&term.any)),
            Place::Leading => words.peeking(|words| words.eat(&term.any)),
            Place::Alone => words.peeking(|words| words.eat(&term.any) && words.is_finished()),
        };
        let newer = if in_format_1 { &[][..] } else { &self.since_format_2 };
        self.terms.iter().chain(newer).filter(is_there).collect()
    }

    /// Whether a sentence of `text` has both a topic and a cue.
    pub(super) fn has_a_rule(&self, text: &str) -> bool {
        text.split(['.', '!', '?']).any(|sentence| {
            self.topics.are_in(sentence) && PROSE.cues.are_in(sentence) && !Words::new(sentence).eat(&self.harmless)
        })
    }
}
