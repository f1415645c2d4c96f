//! Names, titles and notes, restricted to characters that survive a chat program.

use std::{fmt, ops::Deref};

use super::{
    quoted,
    unicode::{composed, is_combining_mark},
};

/// The longest word, in characters, that fits on a written line after `note`.
const MAX_WORD_CHARS: usize = 66;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LabelKind {
    /// A fighter's or a squad's name. It has no commas, since a comma would end it.
    Name,
    Title,
    Note,
}

impl LabelKind {
    /// The length limit, in characters.
    pub fn longest(self) -> usize {
        match self {
            Self::Name => 40,
            Self::Title => 120,
            Self::Note => 2000,
        }
    }

    pub fn allows(self, c: char) -> bool {
        let variation_selector = ('\u{fe00}'..='\u{fe0f}').contains(&c);
        c.is_alphanumeric()
            || " .%-".contains(c)
            || is_an_apostrophe(c)
            || (c == ',' && self != Self::Name)
            || (is_combining_mark(c) && !variation_selector)
    }
}

/// A name, title or note that is never empty, and that reads back exactly as it was written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label(String);

impl Label {
    /// Cleans `typed` and cuts it to length. Returns `None` if nothing is left.
    pub fn new(typed: &str, kind: LabelKind) -> Option<Self> {
        let spaced = typed.chars().map(|c| if c.is_whitespace() || c == '_' { ' ' } else { c });
        let kept: String =
            composed(spaced.filter(|&c| kind.allows(c)).collect()).chars().filter(|&c| kind.allows(c)).collect();
        let (kept, mut words) = (unquoted(&kept), Vec::new());
        for word in kept.split_whitespace() {
            let letters: Vec<char> = word.chars().collect();
            let pieces = letters.chunks(MAX_WORD_CHARS).map(String::from_iter);
            words.extend(
                pieces
                    .map(|piece| piece.trim_start_matches(is_an_apostrophe).to_owned())
                    .filter(|piece| !piece.is_empty()),
            );
        }
        let text: String = Self::trim(&words.join(" ")).chars().take(kind.longest()).collect();
        let text = Self::trim(&text);
        (!text.is_empty()).then(|| Self(text.to_owned()))
    }

    /// A warning for the user, if cleaning `typed` into this label changed it.
    pub fn warning(&self, typed: &str, kind: LabelKind) -> Option<String> {
        let typed = typed.split_whitespace().collect::<Vec<_>>().join(" ");
        let rule = format!("it may hold up to {} letters, digits, spaces, apostrophes and . % -", kind.longest());
        (self.0 != Self::trim(&typed)).then(|| format!("{} became {}: {rule}", quoted(&typed), quoted(self)))
    }

    /// Drops the punctuation that the reader takes for the statement's own.
    fn trim(text: &str) -> &str {
        text.trim_matches([' ', ',', '.', '-'])
    }

    /// Whether `name` is this label, ignoring case and apostrophes, which people and phones vary.
    pub fn is(&self, name: &str) -> bool {
        folded(self).eq(folded(name))
    }

    /// A key that is equal for any two labels that [`Self::is`] matches.
    pub fn key(&self) -> String {
        folded(self).collect()
    }
}

fn is_an_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’')
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&c| !is_an_apostrophe(c)).flat_map(char::to_lowercase)
}

/// Drops apostrophes used as quotation marks (`'Ash'`), but keeps those of `O'Dell` and `Jess' own`.
fn unquoted(text: &str) -> String {
    let is_a_letter = |c: char| c.is_alphanumeric() || is_combining_mark(c);
    let follows_a_letter = |at: usize| text[..at].ends_with(is_a_letter);
    let is_quoted = text.match_indices(is_an_apostrophe).any(|(at, _)| !follows_a_letter(at));
    let is_inside = |at: usize, c: char| follows_a_letter(at) && text[at + c.len_utf8()..].starts_with(is_a_letter);
    let kept = text.char_indices().filter(|&(at, c)| !is_an_apostrophe(c) || !is_quoted || is_inside(at, c));
    composed(kept.map(|(_, c)| c).collect())
}

impl Deref for Label {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
