//! The trait through which a game parses its statements, and helpers that apply it to a single statement.

use super::{
    GameName, Header, Lexicon, ParseContext, ParseError, Statement, Vocabulary, Words, chat,
    game_name::Games,
    header::Keyword,
    statements::{Passage, bare},
};

/// A game's parser. The implementing type is a draft: a scenario part-way through being read.
pub trait Grammar: Default {
    const GAME: GameName;
    /// The words that the game's own statements start with.
    type Keyword: Vocabulary;

    fn header(&mut self) -> &mut Header;

    /// Consumes the keyword that a statement starts with. A game may override this to require more after a keyword that
    /// is also an everyday word.
    fn keyword(words: &mut Words) -> Option<Self::Keyword> {
        words.take()
    }

    /// Whether any words at all may follow `keyword`, as a name's do. It is then no use in repairing a line.
    fn takes_anything(_keyword: Self::Keyword) -> bool {
        false
    }

    /// Reads and takes out any `statements` that must be read before the rest: definitions, or another program's log.
    fn read_first(&mut self, _statements: &mut Vec<Statement>, _: &mut ParseContext) {}

    /// Parses the rest of a statement into the draft. The caller reports any words left over.
    fn statement(
        &mut self,
        keyword: Self::Keyword,
        words: &mut Words,
        reading: &mut ParseContext,
    ) -> Result<(), ParseError>;

    /// Checks what depends on several statements, which may have come in any order.
    fn finish(&mut self, _: &mut ParseContext) {}

    /// Parses the first of `lines`, and any that belong with it, if it is in a notation that the game's players use.
    /// Every line but the header's is offered here first, so this must return `None` for an ordinary statement.
    fn form(&mut self, _lines: &[Statement], _: &mut ParseContext) -> Option<ParsedForm> {
        None
    }

    /// The prose among a text's lines, in order. Each of its sentences is offered to [`Self::form`], which must take it.
    fn passages(_lines: &[String]) -> Vec<Passage> {
        Vec::new()
    }

    /// The words that mark an unreadable line as part of a battle.
    fn lexicon() -> &'static Lexicon;

    /// Whether the words before a colon head one of the game's forms, and so are not a chat sender's name.
    fn is_a_label(_words: &str) -> bool {
        false
    }

    /// Whether a unit, a kit or a score comes next, in which case the line must not be skipped as talk.
    fn sees_battle_term(_: &mut Words) -> bool;

    /// Statements that `text`, which starts with no keyword, may have been meant as. An error suggests the valid ones.
    fn guesses(_text: &str) -> Vec<String> {
        Vec::new()
    }

    /// The statement that `text` was surely meant as, going by the names in the rest of the scenario.
    fn completed(&self, _text: &str) -> Option<String> {
        None
    }
}

/// The result of [`Grammar::form`].
pub struct ParsedForm {
    /// How many lines the form consumed.
    pub lines: usize,
    pub outcome: Result<(), ParseError>,
}

impl ParsedForm {
    /// A form that consumed one line.
    pub fn line(outcome: Result<(), ParseError>) -> Self {
        Self { lines: 1, outcome }
    }
}

/// Whether `text` starts with a keyword that every game shares, such as `name` or `seed`.
pub fn is_header(text: &str) -> bool {
    Words::new(text).sees::<Keyword>()
}

/// Whether `text` is one of the game's own statements, and is valid with no other before it.
pub fn reads<G: Grammar>(text: &str) -> bool {
    !is_header(text)
        && matches!(apply(&mut G::default(), &mut Words::new(text), &mut ParseContext::default()), Some(Ok(())))
}

/// Whether `line` starts with one of the game's keywords or a header keyword.
pub fn has_keyword<G: Grammar>(line: &str) -> bool {
    let mut words = Words::new(line);
    G::keyword(&mut words).is_some() || words.take::<Keyword>().is_some()
}

/// What a line says without its decoration, or nothing if it has a chat program's sender or time.
pub fn typed_line<G: Grammar>(line: &str) -> &str {
    let line = bare(line).trim_end();
    // More words than a name has, before a colon, are the start of a sentence.
    let may_have_a_sender = line.split(':').next().is_some_and(|before| before.split_whitespace().count() <= 2);
    if chat::message(line, has_keyword::<G>, G::is_a_label, may_have_a_sender).is_some() { "" } else { line }
}

/// Parses one statement into `draft`. Returns `None` if it starts with no keyword.
pub(super) fn apply<G: Grammar>(
    draft: &mut G,
    words: &mut Words,
    reading: &mut ParseContext,
) -> Option<Result<(), ParseError>> {
    let read = match G::keyword(words) {
        Some(keyword) => draft.statement(keyword, words, reading),
        None => draft.header().read(G::GAME, words.take()?, words, reading),
    };
    Some(read.and_then(|()| words.finish()))
}

/// Tries `text` on an empty draft. Returns whether it parses without warnings, and how many tokens were consumed.
pub(super) fn try_statement<G: Grammar>(text: &str, games: Games) -> (bool, usize) {
    let mut words = Words::new(text);
    let reads = matches!(apply(&mut G::default(), &mut words, &mut ParseContext::new(games)), Some(Ok(())));
    (reads && words.warnings.is_empty(), words.taken())
}
