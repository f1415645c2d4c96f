//! A cursor over one statement's tokens, with which a game's grammar parses it.

use super::{
    Label, LabelKind, ParseError, Vocabulary, closest,
    problem::either,
    quoted,
    tokens::{Token, TokenKind, match_phrase, tokenise},
    vocabulary::equally_close,
};

type Spellings<V> = fn(V) -> &'static [&'static str];

const QUOTES: [char; 3] = ['"', '“', '”'];

/// A cursor over one statement. To *take* or *eat* a token is to consume it; `sees` methods only look ahead.
pub struct Words<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
    pub(super) warnings: Vec<String>,
    /// The statement is from a `format 1` text, and keeps that format's meaning.
    pub in_format_1: bool,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, tokens: tokenise(text), next: 0, warnings: Vec::new(), in_format_1: false }
    }

    pub fn warn(&mut self, message: String) {
        self.warnings.push(message);
    }

    pub fn is_finished(&self) -> bool {
        self.next == self.tokens.len()
    }

    /// How many tokens remain.
    pub fn left(&self) -> usize {
        self.tokens.len() - self.next
    }

    /// Takes the longest of `phrases` that comes next, and returns whether there was one.
    pub fn eat(&mut self, phrases: &[&str]) -> bool {
        let length = self.length_of(phrases);
        self.next += length.unwrap_or(0);
        length.is_some()
    }

    /// Runs `look` as a lookahead, then restores the cursor and the warnings.
    pub fn peeking(&mut self, look: impl FnOnce(&mut Self) -> bool) -> bool {
        let (start, warnings, found) = (self.next, self.warnings.len(), look(self));
        self.next = start;
        self.warnings.truncate(warnings);
        found
    }

    /// Returns the result of `take`, then restores the cursor.
    pub fn peeking_at<T>(&mut self, take: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (start, taken) = (self.next, take(self));
        self.next = start;
        taken
    }

    /// Returns the result of `take`, and restores the cursor if that is `None`.
    pub fn trying<T>(&mut self, take: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (start, taken) = (self.next, take(self));
        self.next = if taken.is_some() { self.next } else { start };
        taken
    }

    /// Advances to the first position at which `look` is true, or else to the end. Returns the text passed over.
    pub fn pass_until(&mut self, mut look: impl FnMut(&mut Self) -> bool) -> &'a str {
        let start = self.offset();
        while !self.is_finished() && !self.peeking(&mut look) {
            self.next += 1;
        }
        &self.text[start..self.offset()]
    }

    /// Whether `look` is true at any position in `text`.
    pub fn anywhere(text: &'a str, look: impl FnMut(&mut Self) -> bool) -> bool {
        Self::new(text).finds(look)
    }

    /// Whether `look` is true at any position from here on. The cursor does not move.
    pub fn finds(&mut self, look: impl FnMut(&mut Self) -> bool) -> bool {
        self.peeking(|words| {
            words.pass_until(look);
            !words.is_finished()
        })
    }

    /// Whether `word` is among the remaining tokens.
    pub fn sees_later(&self, word: &str) -> bool {
        self.tokens[self.next..].iter().any(|token| token.key == word)
    }

    /// The remaining text, as typed.
    pub fn rest(&self) -> &'a str {
        &self.text[self.offset()..]
    }

    /// The text before the cursor, as typed.
    pub fn text_taken(&self) -> &'a str {
        &self.text[..self.offset()]
    }

    /// Whether the last word taken ends in an s.
    pub fn just_took_a_plural(&self) -> bool {
        self.tokens[..self.next].last().is_some_and(|last| self.text[last.span.clone()].ends_with(['s', 'S']))
    }

    /// Whether a word of `V` comes next, and is unlikely to be everyday English. In a sentence, a short name other than
    /// the canonical one counts only after "a" or "an": `a sub`, but not `in the car`.
    pub fn sees_mention<V: Vocabulary>(&self) -> bool {
        const SENTENCE: usize = 5;
        const LONG: usize = 6;
        let Some(first) = self.peek(0).filter(|_| self.sees::<V>()) else { return false };
        let is_a_word = |token: &&Token| token.kind == TokenKind::Word;
        let (before, after) = self.tokens.split_at(self.next);
        let back = before.iter().rev().take(SENTENCE).take_while(is_a_word).count();
        let on = after.iter().take(SENTENCE).take_while(is_a_word).count();
        let is_prose = back + on >= SENTENCE || self.just_took(&["the"]) || first.key.len() < 2;
        let is_own = || V::ALL.iter().any(|value| self.length_of(&[value.name()]).is_some());
        !is_prose || first.key.len() >= LONG || self.just_took(&["a", "an"]) || is_own()
    }

    /// Whether the last word taken is one of `words`.
    pub fn just_took(&self, words: &[&str]) -> bool {
        let last = &self.tokens[self.next.saturating_sub(1)..self.next];
        words.iter().any(|word| match_phrase(last, word).is_some())
    }

    /// Takes one of `phrases`, or fails with a message that shows `example`.
    pub fn expect(&mut self, phrases: &[&str], example: &str) -> Result<(), ParseError> {
        match self.eat(phrases) {
            true => Ok(()),
            false => Err(self.expected(&format!("\"{}\", as in \"{example}\"", phrases[0]))),
        }
    }

    pub fn sees<V: Vocabulary>(&self) -> bool {
        V::ALL.iter().any(|value| self.length_of(value.spellings()).is_some())
    }

    /// Takes the longest spelling of a `V` that comes next. `None` if there is none, or if it is ambiguous.
    pub fn take<V: Vocabulary>(&mut self) -> Option<V> {
        self.take_among(V::ALL, V::spellings)
    }

    /// Like [`Self::take`], but fails with suggestions if no `V` comes next.
    pub fn choose<V: Vocabulary>(&mut self) -> Result<V, ParseError> {
        self.choose_among(V::WHAT, V::ALL, V::spellings)
    }

    fn take_among<V: Copy>(&mut self, all: &[V], spellings: Spellings<V>) -> Option<V> {
        let (length, meanings) = self.meanings(all, spellings);
        let &[value] = &meanings[..] else { return None };
        self.next += length;
        Some(value)
    }

    /// The length in tokens of the longest spelling that comes next, and every value that it could mean.
    fn meanings<V: Copy>(&self, all: &[V], spellings: Spellings<V>) -> (usize, Vec<V>) {
        let found: Vec<_> = all.iter().filter_map(|&value| Some((self.length_of(spellings(value))?, value))).collect();
        let longest = found.iter().map(|&(length, _)| length).max().unwrap_or(0);
        (longest, found.into_iter().filter(|&(length, _)| length == longest).map(|(_, value)| value).collect())
    }

    pub(super) fn choose_among<V: Copy>(
        &mut self,
        what: &str,
        all: &[V],
        spellings: Spellings<V>,
    ) -> Result<V, ParseError> {
        let (start, typed, name) = (self.next, self.clause(), |&value: &V| spellings(value)[0]);
        if let (length, meanings) = self.meanings(all, spellings)
            && meanings.len() > 1
        {
            let (typed, both) = (quoted(self.advance(length)), either(meanings.iter().map(name)));
            return Err(ParseError(format!("{typed} could be {both}; write the one that is meant")));
        }
        // "sword and shiled" starts with one kit, but means another.
        let is_typo = || closest(typed, all.iter().map(name)).is_some();
        match self.take_among(all, spellings) {
            Some(value) if self.clause().is_empty() || self.sees_number() || !is_typo() => Ok(value),
            _ => {
                self.next = start;
                let known: Vec<_> = all.iter().flat_map(|&value| spellings(value)).copied().collect();
                Err(self.unknown(what, &known, &all.iter().map(name).collect::<Vec<_>>().join(", ")))
            }
        }
    }

    /// The error for words that are none of `known`. It suggests the closest of those, or else lists `choices`.
    pub fn unknown(&self, what: &str, known: &[&str], choices: &str) -> ParseError {
        let clause = self.clause();
        if clause.is_empty() {
            return ParseError(format!("{what} is missing; choose from: {choices}"));
        }
        let ends = clause.match_indices(' ').map(|(at, _)| at).take(4).chain([clause.len()]);
        let starts: Vec<_> = ends.map(|end| &clause[..end]).collect();
        let suggestions = starts.iter().rev().map(|&typed| (typed, equally_close(typed, known.iter().copied())));
        ParseError(match suggestions.into_iter().find(|(_, meant)| !meant.is_empty()) {
            Some((typed, meant)) => format!("{} is not {what}; did you mean {}?", quoted(typed), either(meant)),
            None => format!("{} is not {what}; choose from: {choices}", quoted(clause)),
        })
    }

    /// Like [`Self::unknown`], where the comma-separated `choices` are also the known words.
    pub fn none_of(&self, what: &str, choices: &str) -> ParseError {
        self.unknown(what, &choices.split(", ").collect::<Vec<_>>(), choices)
    }

    pub fn expected(&self, what: &str) -> ParseError {
        ParseError(match self.clause() {
            "" => format!("expected {what}, but found nothing"),
            found => format!("expected {what}, but found {}", quoted(found)),
        })
    }

    /// Skips commas, line breaks and `and`. Returns whether another clause follows.
    pub fn next_clause(&mut self) -> bool {
        while self
            .peek(0)
            .is_some_and(|token| matches!(token.kind, TokenKind::Comma | TokenKind::Break) || token.key == "and")
        {
            self.next += 1;
        }
        !self.is_finished()
    }

    /// Takes a label. A name runs to the next comma, and a title or a note to the end of the statement.
    pub fn label(&mut self, kind: LabelKind) -> Result<Label, ParseError> {
        let length = self.raw_rest().find([',', '\n']).filter(|_| kind == LabelKind::Name);
        self.take_label(length.unwrap_or(self.raw_rest().len()), kind)
    }

    /// Takes a name, which also ends where `is_clause` sees a clause start, so that a forgotten comma loses nothing. A
    /// name in quotation marks is taken whole.
    pub fn name(&mut self, is_clause: impl Fn(&mut Words) -> bool) -> Result<Label, ParseError> {
        let rest = self.raw_rest();
        let typed = &rest[..rest.find([',', '\n']).unwrap_or(rest.len())];
        let start = typed.len() - typed.trim_start_matches([' ', ':', '=']).len();
        let quoted = typed[start..].strip_prefix(QUOTES).and_then(|inside| Some(inside.split_once(QUOTES)?.1));
        let length =
            match quoted.filter(|after| !after.contains(char::is_alphanumeric) || is_clause(&mut Words::new(after))) {
                _ if self.in_format_1 => typed.len(),
                Some(after) => typed.len() - after.len(),
                None => clause_in(&typed[start..], is_clause).map_or(typed.len(), |at| start + at),
            };
        self.take_label(length, LabelKind::Name)
    }

    /// The text after the last token taken. Unlike [`Self::rest`], it includes any punctuation before the next token.
    fn raw_rest(&self) -> &'a str {
        &self.text[self.next.checked_sub(1).map_or(0, |last| self.tokens[last].span.end)..]
    }

    /// Takes the next `length` bytes as a label.
    fn take_label(&mut self, length: usize, kind: LabelKind) -> Result<Label, ParseError> {
        let (rest, end) = (self.raw_rest(), self.text.len() - self.raw_rest().len() + length);
        let typed = rest[..length].trim_start_matches([' ', ':', '=']).trim_end();
        let typed = typed.strip_prefix(QUOTES).and_then(|inside| inside.strip_suffix(QUOTES)).unwrap_or(typed);
        while self.peek(0).is_some_and(|token| token.span.start < end) {
            self.next += 1;
        }
        let label =
            Label::new(typed, kind).ok_or_else(|| ParseError("some letters or digits must follow here".into()))?;
        self.warnings.extend(label.warning(typed, kind));
        Ok(label)
    }

    /// Fails if any words are left over.
    pub(super) fn finish(&mut self) -> Result<(), ParseError> {
        if !self.next_clause() {
            return Ok(());
        }
        let rest = quoted(&self.text[self.offset()..]);
        Err(ParseError(format!("{rest} is left over after the statement; remove it, or give it a line of its own")))
    }

    /// Whether `sign` stands just before the next word.
    pub fn follows(&self, sign: char) -> bool {
        self.text[..self.offset()].trim_end().ends_with(sign)
    }

    /// How many tokens have been taken.
    pub fn taken(&self) -> usize {
        self.next
    }

    /// Which of the statement's lines the cursor is on, from 0.
    pub(super) fn line_index(&self) -> usize {
        self.text[..self.offset()].matches('\n').count()
    }

    pub(super) fn peek(&self, ahead: usize) -> Option<&Token> {
        self.tokens.get(self.next + ahead)
    }

    /// Takes `count` tokens and returns their text as typed.
    pub(super) fn advance(&mut self, count: usize) -> &'a str {
        let start = self.offset();
        self.next += count;
        &self.text[start..self.tokens[self.next - 1].span.end]
    }

    fn length_of(&self, phrases: &[&str]) -> Option<usize> {
        phrases.iter().filter_map(|phrase| match_phrase(&self.tokens[self.next..], phrase)).max()
    }

    fn offset(&self) -> usize {
        self.peek(0).map_or(self.text.len(), |token| token.span.start)
    }

    /// The text from the cursor to the next comma or line break.
    fn clause(&self) -> &'a str {
        let rest = &self.text[self.offset()..];
        rest[..rest.find([',', '\n']).unwrap_or(rest.len())].trim_end_matches([' ', '.'])
    }
}

/// The byte offset at which a clause starts inside `name`. A final capitalised word is part of the name, as in `Old
/// Veteran`.
fn clause_in(name: &str, is_clause: impl Fn(&mut Words) -> bool) -> Option<usize> {
    let is_more_of_it =
        |tail: &str| !tail.contains(' ') && tail.starts_with(char::is_uppercase) && tail.contains(char::is_lowercase);
    let spaces = name.match_indices(' ').map(|(at, _)| at).take_while(|&at| at < 4 * LabelKind::Name.longest());
    spaces.into_iter().find(|&at| !is_more_of_it(name[at..].trim()) && is_clause(&mut Words::new(&name[at..])))
}

impl Label {
    /// The label, in quotation marks if [`Words::name`] would otherwise stop part-way through it.
    pub fn guarded(&self, is_clause: impl Fn(&mut Words) -> bool) -> String {
        if clause_in(self, is_clause).is_some() { format!("\"{self}\"") } else { self.to_string() }
    }
}
