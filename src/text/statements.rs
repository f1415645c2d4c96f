//! From pasted text to statements: undoes what chat programs, mail and editors add.

use super::chat;

/// One statement, which may have been typed over several lines.
#[derive(Debug, Clone)]
pub struct Statement {
    /// Its lines, joined by `\n`. A tab is two spaces.
    pub text: String,
    /// The source's number for each of them.
    pub lines: Vec<usize>,
    /// It was continued by an `And` with a capital, which may only have been the start of a sentence.
    pub(super) may_be_prose: bool,
    pub(super) origin: Origin,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Origin {
    Typed,
    /// It came after a sender or a time, and so may be only talk.
    Message,
    /// It starts with a keyword and ends in a time: `Blue Fox - Today at 9:14 PM`, or `time limit 2:30`.
    Stamped,
    /// A sender and a time, with nothing said.
    Aside,
}

impl Statement {
    /// It starts a message of its own, or is the header of one.
    pub fn is_new_message(&self) -> bool {
        self.origin != Origin::Typed
    }

    /// Whether a game should try its players' forms on it. No such line is long, and trying a long one would be slow.
    pub fn may_be_a_form(&self) -> bool {
        matches!(self.origin, Origin::Typed | Origin::Message) && self.text.len() < 1000 && !self.text.contains("://")
    }
}

/// `opens` says whether a line starts with a keyword, which decides what a trailing comma joins.
pub fn split(source: &str, opens: impl Fn(&str) -> bool, is_a_label: fn(&str) -> bool) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    let (mut last_opened, mut any_opened, mut is_a_chat) = (false, false, false);
    let source = source.replace("\r\n", "\n");
    for (index, line) in source.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).enumerate() {
        let line = plain(line);
        let line = uncommented(undecorated(chat::unedited(&line)));
        let message = chat::message(line, &opens, is_a_label, is_a_chat || !any_opened).map(undecorated);
        let (said, origin) = match message {
            None => (undecorated(line), Origin::Typed),
            Some("") => (undecorated(line), if opens(line) { Origin::Stamped } else { Origin::Aside }),
            Some(said) => (said, Origin::Message),
        };
        is_a_chat |= origin == Origin::Message;
        for part in said.split(';').map(str::trim) {
            if !part.chars().any(char::is_alphanumeric) && after_and(part).is_none() {
                continue;
            }
            let opened = opens(part);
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

fn after_and(part: &str) -> Option<&str> {
    let (first, rest) = part.split_once(' ')?;
    first.eq_ignore_ascii_case("and").then_some(rest)
}

/// Ordinary spaces and hyphens, no bold, and nothing invisible.
fn plain(line: &str) -> String {
    let line = line.replace('\t', "  ").replace("**", "").replace(":* ", ": ");
    let plain = line.chars().filter_map(|c| match c {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{1a}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        c if c.is_whitespace() => Some(' '),
        c => Some(c),
    });
    super::unicode::composed(plain.collect())
}

/// Without quote marks, bullets, list numbers, code fences and emphasis.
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

/// `#` starts a comment, except in the likes of `name Battle #3`.
pub(super) fn uncommented(line: &str) -> &str {
    let numbers = |at: usize| at > 0 && line[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let hash = line.match_indices('#').map(|(at, _)| at).find(|&at| !numbers(at));
    if line.starts_with("//") { "" } else { &line[..hash.unwrap_or(line.len())] }
}
