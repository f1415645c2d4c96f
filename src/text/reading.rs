//! The parser's state, which a game's grammar consults and reports its problems to.

use std::collections::{BTreeMap, BTreeSet};

use super::{ParseError, Problem, Problems, Statement, Words, game_name::Games, quoted};

/// What is known about the text so far, apart from the scenario itself.
#[derive(Default)]
pub struct ParseContext {
    pub problems: Problems,
    /// Errors in lines that are not plainly typed statements: forms, chat messages and stray lines.
    pub(super) unread: Vec<Problem>,
    /// The numbers of the lines that nothing has parsed.
    pub(super) gaps: BTreeSet<usize>,
    /// The numbers of the empty lines.
    pub(super) blanks: BTreeSet<usize>,
    /// The labels that stood before battles, each with its line, to be checked for rules once all is read.
    pub labels: Vec<(usize, String)>,
    pub(super) line: usize,
    /// The line on which each setting was last given, by its lower-case name, and the part that it was in.
    settings: BTreeMap<String, (usize, usize)>,
    /// How many times [`Self::start_a_part`] has been called.
    part: usize,
    /// The number in the text's `format` statement, if it has one.
    pub(super) format: Option<u32>,
    pub(super) games: Games,
}

impl ParseContext {
    pub(super) fn new(games: Games) -> Self {
        Self { games, ..Self::default() }
    }

    /// The line number of the statement being read.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Makes `statement` the one being read, for a grammar that reads it out of turn.
    pub fn turn_to(&mut self, statement: &Statement) {
        self.line = statement.lines[0];
    }

    /// Starts a part of the scenario that has settings of its own, so that giving one again is no repeat.
    pub fn start_a_part(&mut self) {
        self.part += 1;
    }

    /// Whether the text says `format 1`. It then keeps that format's meaning wherever format 2 differs.
    pub fn in_format_1(&self) -> bool {
        self.format == Some(1)
    }

    /// Whether the text has a `format` statement, as all of the writer's output does.
    pub fn is_written(&self) -> bool {
        self.format.is_some()
    }

    /// Records that the current statement gives `setting`, with a warning if an earlier one did too.
    pub fn set(&mut self, setting: &str) {
        let earlier = self.settings.insert(setting.to_lowercase(), (self.line, self.part));
        if let Some((earlier, _)) = earlier.filter(|&(_, part)| part == self.part) {
            let message = format!("\"{setting}\" was already given on line {earlier}; this one wins");
            self.problems.warn(Some(self.line), message);
        }
    }

    /// The line on which `setting` was last given.
    pub fn line_of(&self, setting: &str) -> Option<usize> {
        self.settings.get(&setting.to_lowercase()).map(|&(line, _)| line)
    }

    /// Whether there has been no error so far. After one, anything that seems missing may be in the line that failed.
    pub fn has_no_errors(&self) -> bool {
        self.problems.errors.is_empty() && self.unread.is_empty()
    }

    /// Whether an unparsed line lies in `first..last`, as a story does between two fights.
    pub fn has_gap_between(&self, first: usize, last: usize) -> bool {
        self.gaps.range(first..last.max(first)).next().is_some()
    }

    /// Whether an empty line lies in `first..last`.
    pub fn has_blank_between(&self, first: usize, last: usize) -> bool {
        self.blanks.range(first..last.max(first)).next().is_some()
    }

    /// Fails if `setting` was already given, except in format 1. `cure` tells the user what to do.
    pub fn refuse_repeat(&self, setting: &str, cure: &str) -> Result<(), ParseError> {
        match self.line_of(setting).filter(|_| !self.in_format_1()) {
            Some(earlier) => Err(ParseError(format!("{} is on line {earlier} already; {cure}", quoted(setting)))),
            None => Ok(()),
        }
    }

    /// Parses `text`, a fragment of a form, with `read`. Fails if any words are left over.
    pub fn whole<T>(
        &mut self,
        text: &str,
        read: impl FnOnce(&mut Words, &mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let mut words = self.words(text);
        let value = read(&mut words, self)?;
        words.finish()?;
        self.take_warnings(words);
        Ok(value)
    }

    /// Warns that `statement` was skipped.
    pub fn leave_out(&mut self, statement: &Statement) {
        let (line, text) = (statement.lines[0], quoted(&statement.text));
        self.problems.leave_out(Some(line), format!("skipped {text}, which is not a statement"));
    }

    /// Skips a sentence of a story. Only the one that `starts` a stretch of them is warned of.
    pub fn skip_narrative(&mut self, sentence: &Statement, starts: bool) {
        self.gaps.insert(self.line);
        if starts {
            self.problems.leave_out(Some(self.line), format!("skipped the narrative from {}", quoted(&sentence.text)));
        }
    }

    /// Reports an error in a form that was read earlier.
    pub fn refuse(&mut self, line: usize, ParseError(message): ParseError) {
        self.unread.push(Problem::new(Some(line), message));
    }

    pub(super) fn words<'a>(&self, text: &'a str) -> Words<'a> {
        let mut words = Words::new(text);
        words.in_format_1 = self.in_format_1();
        words
    }

    pub(super) fn take_warnings(&mut self, words: Words) {
        for message in words.warnings {
            self.problems.warn(Some(self.line), message);
        }
    }
}
