//! A cursor over one statement, with which a game's grammar takes it apart.

use super::{
    Fault, Label, LabelKind, Vocabulary, closest,
    problem::either,
    quoted,
    tokens::{Kind, Token, spell, tokenise},
    vocabulary::equally_close,
};

type Spellings<V> = fn(V) -> &'static [&'static str];

const QUOTES: [char; 3] = ['"', '“', '”'];

pub struct Words<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
    pub(super) warnings: Vec<String>,
    /// See [`Reading::in_format_1`](super::Reading::in_format_1).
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

    /// How many words, numbers and commas have not been taken.
    pub fn left(&self) -> usize {
        self.tokens.len() - self.next
    }

    /// Takes the longest of `phrases` that comes next, if any does.
    pub fn eat(&mut self, phrases: &[&str]) -> bool {
        let length = self.length_of(phrases);
        self.next += length.unwrap_or(0);
        length.is_some()
    }

    /// Whether `look` would find what it wants. Nothing is taken.
    pub fn peeking(&mut self, look: impl FnOnce(&mut Self) -> bool) -> bool {
        let (start, warnings, found) = (self.next, self.warnings.len(), look(self));
        self.next = start;
        self.warnings.truncate(warnings);
        found
    }

    /// What `take` would give. Nothing is taken.
    pub fn peeking_at<T>(&mut self, take: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (start, taken) = (self.next, take(self));
        self.next = start;
        taken
    }

    /// What `take` gives. Nothing is taken unless it gives something.
    pub fn trying<T>(&mut self, take: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (start, taken) = (self.next, take(self));
        self.next = if taken.is_some() { self.next } else { start };
        taken
    }

    /// Moves on to the first place at which `look` finds what it wants, or else to the end. Gives the text passed over.
    pub fn pass_until(&mut self, mut look: impl FnMut(&mut Self) -> bool) -> &'a str {
        let start = self.offset();
        while !self.is_finished() && !self.peeking(&mut look) {
            self.next += 1;
        }
        &self.text[start..self.offset()]
    }

    /// Whether `look` finds what it wants anywhere in `text`.
    pub fn anywhere(text: &'a str, look: impl FnMut(&mut Self) -> bool) -> bool {
        Self::new(text).finds(look)
    }

    /// The same, among the words that have not been taken. Nothing is taken.
    pub fn finds(&mut self, look: impl FnMut(&mut Self) -> bool) -> bool {
        self.peeking(|words| {
            words.pass_until(look);
            !words.is_finished()
        })
    }

    /// Whether `word` is among those that have not been taken.
    pub fn sees_later(&self, word: &str) -> bool {
        self.tokens[self.next..].iter().any(|token| token.key == word)
    }

    /// All that has not been taken, as typed.
    pub fn rest(&self) -> &'a str {
        &self.text[self.offset()..]
    }

    /// All that has been, as typed.
    pub fn text_taken(&self) -> &'a str {
        &self.text[..self.offset()]
    }

    /// Whether the last word taken ends in an s.
    pub fn just_took_a_plural(&self) -> bool {
        self.tokens[..self.next].last().is_some_and(|last| self.text[last.span.clone()].ends_with(['s', 'S']))
    }

    /// Whether a word of `V` comes next, and is unlikely to be everyday English. In a sentence, a short name other than
    /// the writer's own counts only after "a" or "an": `a sub`, but not `in the car`.
    pub fn sees_mention<V: Vocabulary>(&self) -> bool {
        const SENTENCE: usize = 5;
        const LONG: usize = 6;
        let Some(first) = self.peek(0).filter(|_| self.sees::<V>()) else { return false };
        let is_a_word = |token: &&Token| token.kind == Kind::Word;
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
        words.iter().any(|word| spell(last, word).is_some())
    }

    pub fn expect(&mut self, phrases: &[&str], example: &str) -> Result<(), Fault> {
        match self.eat(phrases) {
            true => Ok(()),
            false => Err(self.expected(&format!("\"{}\", as in \"{example}\"", phrases[0]))),
        }
    }

    pub fn sees<V: Vocabulary>(&self) -> bool {
        V::ALL.iter().any(|value| self.length_of(value.spellings()).is_some())
    }

    /// Takes the longest word of `V` that comes next, if any does.
    pub fn take<V: Vocabulary>(&mut self) -> Option<V> {
        self.take_among(V::ALL, V::spellings)
    }

    /// As [`Self::take`], where a word of `V` must come next.
    pub fn choose<V: Vocabulary>(&mut self) -> Result<V, Fault> {
        self.choose_among(V::WHAT, V::ALL, V::spellings)
    }

    fn take_among<V: Copy>(&mut self, all: &[V], spellings: Spellings<V>) -> Option<V> {
        let (length, meanings) = self.meanings(all, spellings);
        let &[value] = &meanings[..] else { return None };
        self.next += length;
        Some(value)
    }

    /// The length of the longest spelling that comes next, and all that have it.
    fn meanings<V: Copy>(&self, all: &[V], spellings: Spellings<V>) -> (usize, Vec<V>) {
        let found: Vec<_> = all.iter().filter_map(|&value| Some((self.length_of(spellings(value))?, value))).collect();
        let longest = found.iter().map(|&(length, _)| length).max().unwrap_or(0);
        (longest, found.into_iter().filter(|&(length, _)| length == longest).map(|(_, value)| value).collect())
    }

    pub(super) fn choose_among<V: Copy>(&mut self, what: &str, all: &[V], spellings: Spellings<V>) -> Result<V, Fault> {
        let (start, typed, name) = (self.next, self.clause(), |&value: &V| spellings(value)[0]);
        if let (length, meanings) = self.meanings(all, spellings)
            && meanings.len() > 1
        {
            let (typed, both) = (quoted(self.advance(length)), either(meanings.iter().map(name)));
            return Err(Fault(format!("{typed} could be {both}; write the one that is meant")));
        }
        // "sword and shiled" starts with one kit, but means another.
        let slip = || closest(typed, all.iter().map(name)).is_some();
        match self.take_among(all, spellings) {
            Some(value) if self.clause().is_empty() || self.sees_number() || !slip() => Ok(value),
            _ => {
                self.next = start;
                let known: Vec<_> = all.iter().flat_map(|&value| spellings(value)).copied().collect();
                Err(self.unknown(what, &known, &all.iter().map(name).collect::<Vec<_>>().join(", ")))
            }
        }
    }

    /// The fault for words that are none of `known`: the likeliest of them, or else the `choices`.
    pub fn unknown(&self, what: &str, known: &[&str], choices: &str) -> Fault {
        let clause = self.clause();
        if clause.is_empty() {
            return Fault(format!("{what} is missing; choose from: {choices}"));
        }
        let ends = clause.match_indices(' ').map(|(at, _)| at).take(4).chain([clause.len()]);
        let starts: Vec<_> = ends.map(|end| &clause[..end]).collect();
        let slips = starts.iter().rev().map(|&typed| (typed, equally_close(typed, known.iter().copied())));
        Fault(match slips.into_iter().find(|(_, meant)| !meant.is_empty()) {
            Some((typed, meant)) => format!("{} is not {what}; did you mean {}?", quoted(typed), either(meant)),
            None => format!("{} is not {what}; choose from: {choices}", quoted(clause)),
        })
    }

    /// As [`Self::unknown`], where the `choices` are all that is known.
    pub fn none_of(&self, what: &str, choices: &str) -> Fault {
        self.unknown(what, &choices.split(", ").collect::<Vec<_>>(), choices)
    }

    pub fn expected(&self, what: &str) -> Fault {
        Fault(match self.clause() {
            "" => format!("expected {what}, but found nothing"),
            found => format!("expected {what}, but found {}", quoted(found)),
        })
    }

    /// Steps over commas and `and` to the next clause. False at the end of the statement.
    pub fn next_clause(&mut self) -> bool {
        while self.peek(0).is_some_and(|token| matches!(token.kind, Kind::Comma | Kind::Break) || token.key == "and") {
            self.next += 1;
        }
        !self.is_finished()
    }

    /// A name runs to the next comma; a title or a note to the end of the statement.
    pub fn label(&mut self, kind: LabelKind) -> Result<Label, Fault> {
        let length = self.unlabelled().find([',', '\n']).filter(|_| kind == LabelKind::Name);
        self.label_of(length.unwrap_or(self.unlabelled().len()), kind)
    }

    /// A name that also ends where a clause starts, so that a forgotten comma loses nothing. Quotation marks keep it whole.
    pub fn name(&mut self, is_clause: impl Fn(&mut Words) -> bool) -> Result<Label, Fault> {
        let rest = self.unlabelled();
        let typed = &rest[..rest.find([',', '\n']).unwrap_or(rest.len())];
        let start = typed.len() - typed.trim_start_matches([' ', ':', '=']).len();
        let quoted = typed[start..].strip_prefix(QUOTES).and_then(|inside| Some(inside.split_once(QUOTES)?.1));
        let length =
            match quoted.filter(|after| !after.contains(char::is_alphanumeric) || is_clause(&mut Words::new(after))) {
                _ if self.in_format_1 => typed.len(),
                Some(after) => typed.len() - after.len(),
                None => clause_in(&typed[start..], is_clause).map_or(typed.len(), |at| start + at),
            };
        self.label_of(length, LabelKind::Name)
    }

    /// All that follows the last word taken, with any signs that are no words.
    fn unlabelled(&self) -> &'a str {
        &self.text[self.next.checked_sub(1).map_or(0, |last| self.tokens[last].span.end)..]
    }

    fn label_of(&mut self, length: usize, kind: LabelKind) -> Result<Label, Fault> {
        let (rest, end) = (self.unlabelled(), self.text.len() - self.unlabelled().len() + length);
        let typed = rest[..length].trim_start_matches([' ', ':', '=']).trim_end();
        let typed = typed.strip_prefix(QUOTES).and_then(|inside| inside.strip_suffix(QUOTES)).unwrap_or(typed);
        while self.peek(0).is_some_and(|token| token.span.start < end) {
            self.next += 1;
        }
        let label = Label::new(typed, kind).ok_or_else(|| Fault("some letters or digits must follow here".into()))?;
        self.warnings.extend(label.warning(typed, kind));
        Ok(label)
    }

    pub(super) fn finish(&mut self) -> Result<(), Fault> {
        if !self.next_clause() {
            return Ok(());
        }
        let rest = quoted(&self.text[self.offset()..]);
        Err(Fault(format!("{rest} is left over after the statement; remove it, or give it a line of its own")))
    }

    /// Whether `sign` stands just before the next word.
    pub fn follows(&self, sign: char) -> bool {
        self.text[..self.offset()].trim_end().ends_with(sign)
    }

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

    /// Takes `count` tokens and gives them as typed.
    pub(super) fn advance(&mut self, count: usize) -> &'a str {
        let start = self.offset();
        self.next += count;
        &self.text[start..self.tokens[self.next - 1].span.end]
    }

    fn length_of(&self, phrases: &[&str]) -> Option<usize> {
        phrases.iter().filter_map(|phrase| spell(&self.tokens[self.next..], phrase)).max()
    }

    fn offset(&self) -> usize {
        self.peek(0).map_or(self.text.len(), |token| token.span.start)
    }

    /// What is typed from here to the next comma.
    fn clause(&self) -> &'a str {
        let rest = &self.text[self.offset()..];
        rest[..rest.find([',', '\n']).unwrap_or(rest.len())].trim_end_matches([' ', '.'])
    }
}

/// Where a clause starts in what would otherwise be a name. One capitalised word is more of the name, as in `Old Veteran`.
fn clause_in(name: &str, is_clause: impl Fn(&mut Words) -> bool) -> Option<usize> {
    let is_more_of_it =
        |tail: &str| !tail.contains(' ') && tail.starts_with(char::is_uppercase) && tail.contains(char::is_lowercase);
    let spaces = name.match_indices(' ').map(|(at, _)| at).take_while(|&at| at < 4 * LabelKind::Name.longest());
    spaces.into_iter().find(|&at| !is_more_of_it(name[at..].trim()) && is_clause(&mut Words::new(&name[at..])))
}

impl Label {
    /// As it must be written for [`Words::name`] to take it whole.
    pub fn guarded(&self, is_clause: impl Fn(&mut Words) -> bool) -> String {
        if clause_in(self, is_clause).is_some() { format!("\"{self}\"") } else { self.to_string() }
    }
}
