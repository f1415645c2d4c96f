//! Writes statements in lines short enough that mail programs do not wrap them.

use std::fmt::Display;

/// The longest line, in characters.
const WIDTH: usize = 72;

#[derive(Default)]
pub struct Writer {
    text: String,
}

impl Writer {
    pub fn fits(line: &str) -> bool {
        line.chars().count() <= WIDTH
    }

    pub fn statement(&mut self, statement: String) {
        self.clauses(statement, []);
    }

    /// Puts `words` before the next statement. They do not count towards its width, so it must be short.
    pub fn start_next_with(&mut self, words: &str) {
        self.text += words;
    }

    /// Writes a setting, unless it is at its default.
    pub fn changed<T: Display + PartialEq>(&mut self, setting: impl Display, value: T, default: T) {
        self.optional(setting, (value != default).then_some(value));
    }

    pub fn optional(&mut self, setting: impl Display, value: Option<impl Display>) {
        if let Some(value) = value {
            self.statement(format!("{setting} {value}"));
        }
    }

    /// Writes a statement with comma-separated clauses, wrapping only between clauses.
    pub fn clauses(&mut self, start: String, clauses: impl IntoIterator<Item = String>) {
        self.wrap(start, clauses, ",");
    }

    /// Writes `keyword` and free text, wrapping between any two words.
    pub fn prose(&mut self, keyword: &str, text: &str) {
        self.wrap(keyword.to_owned(), text.split(' ').map(str::to_owned), "");
    }

    pub fn finish(self) -> String {
        self.text
    }

    fn wrap(&mut self, mut line: String, parts: impl IntoIterator<Item = String>, separator: &str) {
        for part in parts {
            line += separator;
            if line.chars().count() + 1 + part.chars().count() + separator.len() > WIDTH {
                self.text += &(line + "\n");
                line = "and".to_owned();
            }
            line = line + " " + &part;
        }
        self.text += &(line + "\n");
    }
}
