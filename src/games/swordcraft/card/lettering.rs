//! Measures and wraps text for a picture, without knowing which font its viewer has.

use unicode_width::UnicodeWidthChar;

use crate::text::{decomposed, is_combining_mark};

/// The distance from one line to the next, in ems.
pub const LEADING: f32 = 1.2;
/// How many times as wide bold letters are.
const BOLD_WIDTH: f32 = 1.13;

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: f32,
    pub colour: &'static str,
    pub is_bold: bool,
}

impl TextStyle {
    pub const fn plain(size: f32, colour: &'static str) -> Self {
        Self { size, colour, is_bold: false }
    }

    pub const fn bold(size: f32, colour: &'static str) -> Self {
        Self { size, colour, is_bold: true }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { size: self.size * factor, ..self }
    }

    /// The style at the largest size, up to its own, at which `text` takes at most `lines` lines of the width `room`.
    pub fn fitted(mut self, text: &str, room: f32, lines: usize) -> Self {
        let fits = |style| {
            let all = wrapped(text, room, style);
            all.len() <= lines && all.iter().all(|line| width(line, style) <= room)
        };
        while !fits(self) {
            self.size *= 0.95;
        }
        self
    }
}

/// An upper bound on the width of `text`, by each letter's class.
pub fn width(text: &str, style: TextStyle) -> f32 {
    let letter = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | 'J' | ' ' | '.' | ',' | '\'' | '’' | ':' | ';' => 0.34,
        'f' | 'r' | 't' | '-' | '(' | ')' => 0.42,
        'm' | 'w' | 'M' | 'W' | '%' => 1.0,
        'a'..='z' | '0'..='9' => 0.64,
        'A'..='Z' => 0.79,
        _ if is_combining_mark(c) && c.width() == Some(0) => 0.0,
        _ if c.is_lowercase() => 0.96,
        _ => 1.12,
    };
    let ems = |c: char| match c.width() {
        Some(2) => 1.05,
        _ => decomposed(c.encode_utf8(&mut [0; 4])).chars().map(letter).sum(),
    };
    text.chars().map(ems).sum::<f32>() * style.size * if style.is_bold { BOLD_WIDTH } else { 1.0 }
}

/// Breaks `text` between words into lines at most `room` wide. A word that is wider has a line to itself.
pub fn wrapped(text: &str, room: f32, style: TextStyle) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| width(&format!("{line} {word}"), style) <= room) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}
