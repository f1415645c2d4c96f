//! Splits pasted text into statements, removing what chat programs, mail and editors add.

use std::ops::Range;

use super::chat;

/// One statement, which may have been typed over several lines.
#[derive(Debug, Clone)]
pub struct Statement {
    /// The statement's lines, joined by `\n`. Each tab has become two spaces.
    pub text: String,
    /// The source line number of each of those lines, from 1.
    pub lines: Vec<usize>,
    /// The statement was continued by a capitalised `And`, which may only have been the start of a sentence.
    pub(super) may_be_prose: bool,
    pub(super) origin: Origin,
}

/// Whether a line came with a chat program's sender or timestamp.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Origin {
    /// A plain line, with neither.
    Typed,
    /// The text after a sender or a time, which may be only talk.
    Message,
    /// A line that starts with a keyword and ends in a time: `Blue Fox - Today at 9:14 PM`, or `time limit 2:30`.
    Stamped,
    /// A sender and a time, with no message.
    ChatHeader,
    /// One sentence of a [`Passage`], which only the game's forms may read.
    Sentence,
}

/// Lines of prose, which the game has cut into statements itself.
pub struct Passage {
    /// The indices of the lines, from 0.
    pub lines: Range<usize>,
    pub statements: Vec<Statement>,
}

impl Statement {
    /// A piece of a [`Passage`]: a sentence, or else words to be read as if they had a line of their own.
    pub fn from_prose(text: &str, line: usize, is_a_sentence: bool) -> Self {
        let origin = if is_a_sentence { Origin::Sentence } else { Origin::Typed };
        Self { text: text.into(), lines: vec![line], may_be_prose: false, origin }
    }

    pub fn is_a_sentence(&self) -> bool {
        self.origin == Origin::Sentence
    }

    /// Whether this starts a chat message, or is a message's header.
    pub fn is_new_message(&self) -> bool {
        self.origin != Origin::Typed
    }

    /// Whether a game should try its players' forms on this. Forms are short, and trying a long line would be slow.
    pub fn may_be_a_form(&self) -> bool {
        matches!(self.origin, Origin::Typed | Origin::Message) && self.text.len() < 1000 && !self.text.contains("://")
    }
}

/// Splits `source` at line ends and semicolons, and joins continuation lines. `has_keyword` says whether a line
/// starts with a keyword; `is_a_label` says whether the words before a colon are a label, and not a sender;
/// `passages` finds the prose among the lines, which is not split in that way.
pub fn split(
    source: &str,
    has_keyword: impl Fn(&str) -> bool,
    is_a_label: fn(&str) -> bool,
    passages: fn(&[String]) -> Vec<Passage>,
) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    let (mut last_opened, mut any_opened, mut is_a_chat) = (false, false, false);
    let source = source.replace("\r\n", "\n");
    let lines = Vec::from_iter(source.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).map(normalised));
    let (mut passages, mut prose) = (passages(&lines).into_iter().peekable(), 0..0);
    for (index, line) in lines.iter().enumerate() {
        if let Some(passage) = passages.next_if(|passage| passage.lines.start == index) {
            statements.extend(passage.statements);
            (prose, last_opened) = (passage.lines, false);
        }
        if prose.contains(&index) {
            continue;
        }
        let line = bare(line);
        let message = chat::message(line, &has_keyword, is_a_label, is_a_chat || !any_opened).map(undecorated);
        let (said, origin) = match message {
            None => (undecorated(line), Origin::Typed),
            Some("") => (undecorated(line), if has_keyword(line) { Origin::Stamped } else { Origin::ChatHeader }),
            Some(said) => (said, Origin::Message),
        };
        is_a_chat |= origin == Origin::Message;
        for part in said.split(';').map(str::trim) {
            if !part.chars().any(char::is_alphanumeric) && after_and(part).is_none() {
                continue;
            }
            let opened = has_keyword(part);
            let last = statements.last_mut().filter(|_| last_opened && message.is_none());
            let broken = last.as_ref().is_some_and(|last| last.text.ends_with(',')) && !opened;
            match (last, after_and(part).or(broken.then_some(part))) {
                (Some(last), Some(more)) => {
                    last.text.push('\n');
                    last.text.push_str(more);
                    last.lines.push(index + 1);
                    last.may_be_prose |= part.starts_with("And ");
                }
                _ => {
                    let (text, origin) = (part.to_owned(), origin.clone());
                    statements.push(Statement { text, lines: vec![index + 1], may_be_prose: false, origin });
                    (last_opened, any_opened) = (opened, any_opened | opened);
                }
            }
        }
    }
    statements
}

/// A line without its comment, its decoration and any mark that it was edited.
pub(super) fn bare(line: &str) -> &str {
    uncommented(undecorated(chat::unedited(line)))
}

/// A line without its comment and its quote marks. Unlike [`bare`], it keeps a number and a full stop at its start.
pub fn unquoted_line(line: &str) -> &str {
    uncommented(line.trim_start_matches([' ', '>'])).trim_end()
}

fn after_and(part: &str) -> Option<&str> {
    let (first, rest) = part.split_once(' ')?;
    first.eq_ignore_ascii_case("and").then_some(rest)
}

/// Normalises spaces, hyphens and accents, and removes bold marks and invisible characters.
fn normalised(line: &str) -> String {
    let line = line.replace('\t', "  ").replace("**", "").replace(":* ", ": ");
    let normalised = line.chars().filter_map(|c| match c {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{1a}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        c if c.is_whitespace() => Some(' '),
        c => Some(c),
    });
    super::unicode::composed(normalised.collect())
}

/// Strips quote marks, bullets, list numbers, code fences and emphasis.
fn undecorated(mut line: &str) -> &str {
    loop {
        let before = line.len();
        line = line.trim_start_matches([' ', '>', '*', '•', '◦', '▪', '‣', '·', '●']);
        line = line.trim_end_matches([' ', '`', '*']);
        if let Some(fenced) = line.strip_prefix("```").or(line.strip_prefix("~~~")) {
            // One word after a fence names a language.
            line = if fenced.trim().contains(' ') { fenced } else { "" };
        }
        line = line.trim_start_matches('`');
        let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let markers = if unnumbered.len() < line.len() { [". ", ") "] } else { ["- ", "+ "] };
        line = markers.iter().find_map(|marker| unnumbered.strip_prefix(marker)).unwrap_or(line);
        if line.len() == before {
            return line;
        }
    }
}

/// Strips a comment: a whole line after `//`, or the rest of one after `#`, except as in `name Battle #3`.
pub(super) fn uncommented(line: &str) -> &str {
    let numbers = |at: usize| at > 0 && line[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let hash = line.match_indices('#').map(|(at, _)| at).find(|&at| !numbers(at));
    if line.starts_with("//") { "" } else { &line[..hash.unwrap_or(line.len())] }
}
