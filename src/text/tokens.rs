//! Splits a statement into tokens (words, numbers and commas), and matches phrases against them.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    Comma,
    /// A line break inside a statement.
    Break,
}

#[derive(Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Range<usize>,
    /// The text to match by: in lower case, and normalised by [`stem`].
    pub key: String,
}

pub fn tokenise(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut start = 0;
    // Only armour comes in fractions: `enemy 3/4` is two scores.
    let fractions: &[&str] = if text.to_lowercase().contains("armo") { &["1/4", "1/2", "3/4"] } else { &[] };
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let after_word = text[..start].ends_with(char::is_alphanumeric);
        let (kind, length) = if let Some(fraction) = fractions.iter().find(|f| is_fraction(rest, f)) {
            (Some(TokenKind::Word), fraction.len())
        } else if let Some(length) = number_length(rest, after_word) {
            (Some(TokenKind::Number), length)
        } else if first.is_alphabetic() {
            (Some(TokenKind::Word), rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()))
        } else {
            let kind = match first {
                ',' => Some(TokenKind::Comma),
                '\n' => Some(TokenKind::Break),
                ' ' | '-' | '_' | ':' | '=' | '.' | '(' | ')' | '"' | '\'' | '“' | '”' | '‘' | '’' => None,
                _ => Some(TokenKind::Word),
            };
            (kind, first.len_utf8())
        };
        if let Some(kind) = kind {
            let key = stem(&rest[..length].to_lowercase()).to_owned();
            tokens.push(Token { kind, span: start..start + length, key });
        }
        start += length;
    }
    tokens
}

fn is_fraction(text: &str, fraction: &str) -> bool {
    text.strip_prefix(fraction).is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit() || c == '/'))
}

/// The length in bytes of the number that `text` starts with. Straight after a word, a hyphen or a dot is punctuation,
/// and starts no number.
fn number_length(text: &str, after_word: bool) -> Option<usize> {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let sign = usize::from(!after_word && text.starts_with('-'));
    let mut end = sign + digits(sign);
    while text[end..].starts_with('.') && digits(end + 1) > 0 && (end > 0 || !after_word) {
        end += 1 + digits(end + 1);
    }
    (end > sign).then_some(end)
}

/// Strips a lower-case word's plural s, and maps variant spellings and symbols to one spelling.
pub fn stem(word: &str) -> &str {
    let singular = word.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(word);
    match singular {
        "&" | "+" => "and",
        "×" => "x",
        "1/4" | "¼" => "quarter",
        "1/2" | "½" => "half",
        "3/4" | "¾" => "threequarter",
        "armor" | "armored" | "armoured" => "armour",
        "center" => "centre",
        "helmet" => "helm",
        "leftie" => "lefty",
        "meter" => "metre",
        other => other,
    }
}

/// How many of the leading `tokens` spell `phrase`, however its words were joined or split. `None` if they do not.
pub fn match_phrase(tokens: &[Token], phrase: &str) -> Option<usize> {
    // A quick rejection by first letter, since a vocabulary may have a hundred phrases.
    let initial = phrase.bytes().next().filter(u8::is_ascii_alphabetic);
    if initial.is_some() && tokens.first()?.key.bytes().next() != initial {
        return None;
    }
    let words = phrase.split([' ', '-']).filter(|&word| word != "and" || phrase == "and");
    let mut wanted = words.flat_map(|word| stem(word).bytes()).peekable();
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && (token.kind == TokenKind::Break || token.key == "and") {
            continue;
        }
        if !token.key.bytes().all(|byte| wanted.next() == Some(byte)) {
            return None;
        }
        if wanted.peek().is_none() {
            return Some(index + 1);
        }
    }
    None
}
