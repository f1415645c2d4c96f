//! Several enemies with one set of scores: `2 ORCS`, `TWO ORCS`, `Orc x2` or `ORCS (2)`.

use super::{Enemy, paragraph::number_in};
use crate::text::{Label, LabelKind, Words};

/// A larger count than this is more likely a paragraph's number.
pub const LARGEST_LIKELY: u32 = 12;

/// The number and the name in the words before a pair of scores, if they count several enemies.
pub fn counted_name(text: &str) -> Option<(u32, &str)> {
    let figure = |word: &str| word.trim().parse::<u32>().ok();
    let (first, rest) = text.split_once(' ')?;
    let times = || {
        let before = ["x ", "X ", "× "].iter().filter_map(|sign| text.split_once(sign));
        let after = [" x", " X", " ×", " (x", " (×"].iter().filter_map(|sign| text.rsplit_once(sign));
        let mut all = before.chain(after.map(|(name, count)| (count, name)));
        all.find_map(|(count, name)| Some((figure(count)?, name)))
    };
    // The name must be a plural: `CYCLOPS (2)` is an item of a list, and `212 ORC` starts with its paragraph's number.
    let bracketed = || text.split_once(" (").and_then(|(name, count)| Some((figure(count)?, name)));
    let leading = || Some((figure(first).or_else(|| spelt_number(first))?, rest)).filter(|_| !is_a_body(rest));
    times().or_else(|| bracketed().or_else(leading).filter(|(_, name)| is_plural(name))).filter(|&(count, _)| count > 1)
}

/// The value of `two` or `deux`, but not of `second` or `deuxième`.
fn spelt_number(word: &str) -> Option<u32> {
    let is_an_ordinal = Words::new(word).ordinal(1..=99).is_some() || word.to_lowercase().ends_with("me");
    Words::new(word).spelt_count().or_else(|| number_in(word)).filter(|_| !is_an_ordinal)
}

/// Whether the words after a number say how one creature is built, as in `Two Headed Dog`.
pub fn is_a_body(words: &str) -> bool {
    Words::new(words).eat(&["headed", "tailed", "armed", "legged", "eyed", "horned"])
}

fn is_plural(name: &str) -> bool {
    name.to_lowercase().split([' ', '-']).any(|word| {
        let ends_in = |ends: &[&str]| ends.iter().any(|end| word.ends_with(end));
        (ends_in(&["s", "men", "aux"]) && !ends_in(&["ss", "us", "is", "ops", "'s", "’s"]) && word != "des")
            || word == "mice"
    })
}

/// `count` copies of an enemy, numbered from 1. They fight in turn, unless the enemy has the clause `together`.
pub fn copies(enemy: &Enemy, count: u32) -> impl Iterator<Item = Enemy> {
    let name = enemy.name.as_deref().unwrap_or("Enemy");
    // Only a plain plural can be undone with no dictionary.
    let one = name
        .strip_suffix(['s', 'S'])
        .filter(|one| !one.to_lowercase().ends_with(['e', 's', 'u', 'i']) && is_plural(name));
    let (name, are_together) = (one.unwrap_or(name), enemy.together && !enemy.in_turn);
    (1..=count).map(move |number| Enemy {
        name: Label::new(&format!("{name} {number}"), LabelKind::Name),
        together: number > 1,
        in_turn: number > 1 && !are_together,
        ..enemy.clone()
    })
}
