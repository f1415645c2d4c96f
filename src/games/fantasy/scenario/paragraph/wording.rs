//! Finds in a sentence the phrases of `assets/fantasy/paragraphs.ron`, in which the books give their rules.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde::Deserialize;

use crate::{
    games::fantasy::scenario::{Amount, Score},
    text::{Words, decomposed, is_combining_mark, word_lists},
};

/// What a phrase says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Meaning {
    /// Words that only look like a rule.
    Nothing,
    /// A rule that a later pattern would take for another.
    Unreadable,
    /// "Turn to 212".
    Exit,
    /// "Instead of the usual 2".
    Instead,
    /// "As well as the usual 2".
    OnTop,

    /// The enemy's Stamina has fallen to a number.
    ReducedTo,
    /// The hero has wounded the enemy so many times.
    HeroHits,
    AfterRounds,
    /// On every Nth wound to the hero.
    EveryHits,
    HitsInARow,
    /// On the Nth wound to the hero, or with no number on each.
    Hits,
    Won,
    Lost,
    Failed,
    Passed,
    ThisFight,
    EachRound,
    /// It is up to the reader, or depends on what they carry.
    Choice,

    Escape,
    /// The hero's Attack Strength is lowered.
    Penalty,
    Bonus,
    EnemyBonus,
    Loss,
    /// A loss on top of a wound's own.
    FurtherLoss,
    Gain,
    /// A second score in a loss or a gain.
    More,
    Damage,
    Death,
    Test,
    Attacks,

    InTurn,
    /// A crowd with one set of scores is a single enemy.
    AsOne,
    Picks,
    Together,
    /// The hero is hampered, which is understood only if the book also says by how much.
    Handicap,
}

impl Meaning {
    /// Whether it says when a rule applies.
    pub fn is_a_trigger(self) -> bool {
        use Meaning::*;
        matches!(
            self,
            ReducedTo
                | HeroHits
                | AfterRounds
                | EveryHits
                | HitsInARow
                | Hits
                | Won
                | Lost
                | Failed
                | Passed
                | ThisFight
                | EachRound
                | Choice
        )
    }

    /// Whether it says what then happens.
    pub fn is_a_deed(self) -> bool {
        use Meaning::*;
        matches!(
            self,
            Escape | Penalty | Bonus | EnemyBonus | Loss | FurtherLoss | Gain | More | Damage | Death | Test | Attacks
        )
    }
}

/// A phrase that was found, with any figure and score that it gives.
#[derive(Debug, Clone, Copy)]
pub struct Phrase {
    pub meaning: Meaning,
    pub amount: Option<Amount>,
    pub score: Option<Score>,
}

#[derive(Deserialize)]
struct WordingFile {
    numbers: Vec<String>,
    parts: Vec<(String, String)>,
    phrases: Vec<(Meaning, Vec<String>)>,
    rules: Vec<(String, String)>,
    rules_after_scores: String,
    qualifiers: String,
    denials: String,
    conditions: String,
    the_hero: String,
}

/// The file's patterns, compiled. The file explains each.
pub struct Wording {
    phrases: Vec<(Meaning, Regex)>,
    rules: Vec<(Regex, String)>,
    pub rules_after_scores: Regex,
    pub qualifiers: Regex,
    pub denials: Regex,
    pub conditions: Regex,
    pub the_hero: Regex,
}

static FILE: LazyLock<WordingFile> =
    LazyLock::new(|| word_lists(include_str!("../../../../../assets/fantasy/paragraphs.ron")));

/// Compiling it takes longer than solving most fights, so only prose should ask for it.
pub static WORDING: LazyLock<Wording> = LazyLock::new(|| {
    let file = &*FILE;
    let number = format!(r"(?:\d+(?:st|nd|rd|th)?|{})", file.numbers.join("|"));
    let compiled = |pattern: &String| {
        let expand = |pattern: String, (name, part): &(String, String)| pattern.replace(&format!("{{{name}}}"), part);
        let pattern = file.parts.iter().fold(pattern.clone(), expand).replace("{number}", &number);
        Regex::new(&format!(r"(?i)\b(?:{pattern})\b")).expect("tests compile every pattern")
    };
    let phrases =
        file.phrases.iter().flat_map(|(meaning, all)| all.iter().map(|pattern| (*meaning, compiled(pattern))));
    Wording {
        phrases: phrases.collect(),
        rules: file.rules.iter().map(|(pattern, cure)| (compiled(pattern), cure.clone())).collect(),
        rules_after_scores: compiled(&file.rules_after_scores),
        qualifiers: compiled(&file.qualifiers),
        denials: compiled(&file.denials),
        conditions: compiled(&file.conditions),
        the_hero: compiled(&file.the_hero),
    }
});

impl Wording {
    /// The phrases in a sentence, and the words that are left, with `_` where each phrase was.
    pub fn find(&self, sentence: &str) -> (Vec<Phrase>, String) {
        let (mut found, mut rest) = (Vec::new(), plain_words(sentence));
        for &(meaning, ref pattern) in &self.phrases {
            while let Some(captures) = pattern.captures(&rest) {
                let score = captures.name("score").and_then(|score| Words::new(score.as_str()).take());
                found.push(Phrase { meaning, amount: amount(&captures), score });
                rest.replace_range(captures.get(0).map_or(0..rest.len(), |all| all.range()), "_");
            }
        }
        (found, rest)
    }

    /// If these words give a rule, a statement for a rule of that kind.
    pub fn cure_for(&self, words: &str) -> Option<&str> {
        self.rules.iter().find(|(pattern, _)| pattern.is_match(words)).map(|(_, cure)| cure.as_str())
    }
}

fn amount(captures: &Captures) -> Option<Amount> {
    let figure = |name| number_in(captures.name(name)?.as_str());
    let (count, plus) = (figure("n")?, figure("plus").unwrap_or(0));
    Some(if captures.name("dice").is_some() {
        Amount { dice: count, plus: plus as i32 }
    } else {
        Amount::fixed(count + plus)
    })
}

/// The value of `3`, `3rd`, `three` or `trois`. One too large for any rule is cut down to one that still is.
pub fn number_in(word: &str) -> Option<u32> {
    const TOO_LARGE: u32 = 1_000_000;
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return Some(word.trim_end_matches(char::is_alphabetic).parse().map_or(TOO_LARGE, |n| TOO_LARGE.min(n)));
    }
    let has_it = |words: &String| words.split('|').any(|spelt| spelt.eq_ignore_ascii_case(word));
    FILE.numbers.iter().position(has_it).map(|index| index as u32 + 1)
}

/// `text` with no accents, and with single spaces in place of all its punctuation but `+`.
pub fn plain_words(text: &str) -> String {
    let unaccented: String = decomposed(text).chars().filter(|&c| !is_combining_mark(c)).collect();
    let words = unaccented.split(|c: char| !c.is_alphanumeric() && c != '+').filter(|word| !word.is_empty());
    Vec::from_iter(words).join(" ")
}
