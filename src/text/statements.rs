//! From pasted text to statements: undoes what chat programs, mail and editors add.

use unicode_normalization::UnicodeNormalization;

/// One statement, which may have been typed over several lines.
#[derive(Debug)]
pub struct Statement {
    /// Its lines, joined by `\n`.
    pub text: String,
    /// The source's number for each of them.
    pub lines: Vec<usize>,
    /// It was continued by an `And` with a capital, which may only have been the start of a sentence.
    pub may_be_prose: bool,
}

/// `opens` says whether a line starts with a keyword, which decides what a trailing comma joins.
pub fn split(source: &str, opens: impl Fn(&str) -> bool) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    let mut last_opened = false;
    let source = source.replace("\r\n", "\n");
    for (index, line) in source.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).enumerate() {
        let line = plain(line);
        for part in undecorated(uncommented(undecorated(&line))).split(';').map(str::trim) {
            if !part.chars().any(char::is_alphanumeric) && after_and(part).is_none() {
                continue;
            }
            let opened = opens(part);
            let last = statements.last_mut().filter(|_| last_opened);
            let broken = last.as_ref().is_some_and(|last| last.text.ends_with(',')) && !opened;
            match (last, after_and(part).or(broken.then_some(part))) {
                (Some(last), Some(more)) => {
                    last.text.push('\n');
                    last.text.push_str(more);
                    last.lines.push(index + 1);
                    last.may_be_prose |= part.starts_with("And ");
                }
                _ => {
                    statements.push(Statement { text: part.to_owned(), lines: vec![index + 1], may_be_prose: false });
                    last_opened = opened;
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

/// Ordinary spaces and hyphens, and nothing invisible.
fn plain(line: &str) -> String {
    let plain = line.chars().filter_map(|c| match c {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{1a}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        c if c.is_whitespace() => Some(' '),
        c => Some(c),
    });
    plain.nfc().collect()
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
fn uncommented(line: &str) -> &str {
    let numbers = |at: usize| at > 0 && line[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let hash = line.match_indices('#').map(|(at, _)| at).find(|&at| !numbers(at));
    if line.starts_with("//") { "" } else { &line[..hash.unwrap_or(line.len())] }
}
