//! Errors and warnings about a scenario, and helpers for quoting the user's words in them.

use std::fmt;

use tiny_sort::stable::sort_by_key;

/// One thing wrong with a scenario.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Problem {
    /// The line it is on, counting from 1, if it belongs to one.
    pub line: Option<usize>,
    /// What is wrong and what to do about it.
    pub message: String,
    /// This warning reports a line, a row or a column that was skipped. Every answer shows such warnings.
    pub(crate) is_left_out: bool,
}

impl Problem {
    pub(crate) fn new(line: Option<usize>, message: impl Into<String>) -> Self {
        Self { line, message: message.into(), is_left_out: false }
    }

    /// The message without its example statement, which is no help to someone who is using controls.
    pub(crate) fn without_example(&self) -> &str {
        self.message.split_once(", as in \"").map_or(&self.message, |(words, _)| words)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// Everything wrong with a scenario that could not be read.
#[derive(Debug, Clone, Default, PartialEq, Eq, thiserror::Error)]
#[error("{}", errors.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Problems {
    /// The errors that stopped the scenario from being read, in line order.
    pub errors: Vec<Problem>,
    /// What was skipped or changed on the way.
    pub warnings: Vec<Problem>,
}

impl Problems {
    /// A single error that belongs to no line.
    pub(crate) fn only(message: impl Into<String>) -> Self {
        Self { errors: vec![Problem::new(None, message)], warnings: Vec::new() }
    }

    pub(super) fn only_on(line: usize, message: impl Into<String>) -> Self {
        Self { errors: vec![Problem::new(Some(line), message)], warnings: Vec::new() }
    }

    pub(crate) fn error(&mut self, line: Option<usize>, message: impl Into<String>) {
        self.errors.push(Problem::new(line, message));
    }

    pub(crate) fn warn(&mut self, line: Option<usize>, message: impl Into<String>) {
        self.warnings.push(Problem::new(line, message));
    }

    /// Adds a warning that some input was skipped.
    pub(crate) fn leave_out(&mut self, line: Option<usize>, message: impl Into<String>) {
        self.warnings.push(Problem { is_left_out: true, ..Problem::new(line, message) });
    }

    /// Sorts the problems by line. Returns `value` and the warnings if there is no error, and otherwise `self`.
    pub(crate) fn or<T>(mut self, value: T) -> Result<(T, Vec<Problem>), Self> {
        for list in [&mut self.errors, &mut self.warnings] {
            sort_by_key(list, |problem| problem.line.unwrap_or(usize::MAX));
        }
        if self.errors.is_empty() { Ok((value, self.warnings)) } else { Err(self) }
    }
}

/// The sentence shown with an answer to list any input that was skipped.
pub fn left_out_line(warnings: &[Problem]) -> Option<String> {
    const MOST: usize = 6;
    let all = Vec::from_iter(warnings.iter().filter(|warning| warning.is_left_out));
    let shown = all.iter().take(MOST).map(|warning| warning.to_string().replace(", which is not a statement", ""));
    let more = (all.len() > MOST).then(|| format!("and {} more", all.len() - MOST));
    (!all.is_empty()).then(|| format!("Left out of this answer: {}.", Vec::from_iter(shown.chain(more)).join("; ")))
}

/// Why a statement could not be read. The reader adds the line.
#[derive(Debug)]
pub struct ParseError(pub String);

/// Quotes and joins alternatives: `"a" or "b"`.
pub fn either<T: AsRef<str>>(choices: impl IntoIterator<Item = T>) -> String {
    choices.into_iter().map(|choice| quoted(choice.as_ref())).collect::<Vec<_>>().join(" or ")
}

/// The user's words in quotation marks, shortened and made printable for a message.
pub fn quoted(words: &str) -> String {
    const LONGEST: usize = 48;
    let words = words.trim();
    let start: String = words.chars().take(LONGEST).collect();
    let more = if start.len() < words.len() { "..." } else { "" };
    format!("\"{}{more}\"", printable(&start))
}

/// `text` with control and bidirectional characters replaced, so that it cannot drive a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = |c: char| match c {
        '\n' | '\t' => ' ',
        c if c.is_control() || reorders(c) => '\u{fffd}',
        c => c,
    };
    text.chars().map(shown).collect()
}
