//! Draws shapes and wrapped text as SVG.

use bevy_math::Vec2;
use unicode_width::UnicodeWidthChar;

use crate::text::{decomposed, is_combining_mark};

const BACKGROUND: &str = "#171a20";
/// The first font is the widest that a viewer is likely to use, and is the font that a PNG is drawn with.
const FONTS: &str = "DejaVu Sans, Verdana, Arial, sans-serif";
/// The distance from one line to the next, in ems.
const LEADING: f32 = 1.2;
/// The distance from the top of a line to its baseline, in ems.
const ASCENT: f32 = 0.94;

/// A font size and a colour.
#[derive(Clone, Copy)]
pub struct TextStyle(pub f32, pub &'static str);

#[derive(Default)]
pub struct Canvas(String);

impl Canvas {
    pub fn rect(&mut self, corner: Vec2, size: Vec2, fill: &str) {
        self.0 += &format!(
            "<rect x='{:.1}' y='{:.1}' width='{:.1}' height='{:.1}' fill='{fill}'/>\n",
            corner.x, corner.y, size.x, size.y
        );
    }

    pub fn circle(&mut self, at: Vec2, radius: f32, fill: &str, rim: &str) {
        self.0 += &format!(
            "<circle cx='{:.1}' cy='{:.1}' r='{radius:.1}' fill='{fill}' stroke='{rim}' stroke-width='2.5'/>\n",
            at.x, at.y
        );
    }

    pub fn line(&mut self, points: &[Vec2], width: f32, colour: &str) {
        let points: Vec<_> = points.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect();
        let stroke =
            format!("stroke='{colour}' stroke-width='{width:.1}' stroke-linecap='round' stroke-linejoin='round'");
        self.0 += &format!("<polyline points='{}' fill='none' {stroke}/>\n", points.join(" "));
    }

    /// Draws text wrapped to the width `room`. Returns the y coordinate of its bottom edge.
    pub fn paragraph(&mut self, words: &str, corner: Vec2, room: f32, TextStyle(size, colour): TextStyle) -> f32 {
        let (lines, mut top) = (wrapped(words, room / size), corner.y);
        for line in lines {
            let (x, y) = (corner.x, top + ASCENT * size);
            self.0 +=
                &format!("<text x='{x:.1}' y='{y:.1}' font-size='{size}' fill='{colour}'>{}</text>\n", escaped(&line));
            top += LEADING * size;
        }
        top
    }

    /// Draws all of `other`, offset by `at`.
    pub fn paste(&mut self, other: &Self, at: Vec2) {
        self.0 += &format!("<g transform='translate({:.1} {:.1})'>\n{}</g>\n", at.x, at.y, other.0);
    }

    pub fn finish(self, size: Vec2, title: &str) -> String {
        let (width, height) = (size.x.ceil(), size.y.ceil());
        let frame = format!("width='{width}' height='{height}' viewBox='0 0 {width} {height}' font-family='{FONTS}'");
        let ground =
            format!("<title>{}</title>\n<rect width='{width}' height='{height}' fill='{BACKGROUND}'/>", escaped(title));
        format!("<svg xmlns='http://www.w3.org/2000/svg' {frame}>\n{ground}\n{}</svg>\n", self.0)
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// An upper bound on the width of `text`, in ems. The viewer's font is not known, so widths go by class of letter.
pub fn width(text: &str) -> f32 {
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
    text.chars()
        .map(
            |c| {
                if c.width() == Some(2) {
                    1.05
                } else {
                    decomposed(c.encode_utf8(&mut [0; 4])).chars().map(letter).sum()
                }
            },
        )
        .sum()
}

/// Breaks `text` into lines at most `ems` wide. A word that is too long for a line continues on the next.
fn wrapped(text: &str, ems: f32) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        let last = lines.len() - 1;
        match lines[last].is_empty() {
            true => {}
            false if width(&lines[last]) + width(" ") + width(word) <= ems => lines[last].push(' '),
            false => lines.push(String::new()),
        }
        for letter in word.chars() {
            let last = lines.len() - 1;
            match width(&format!("{}{letter}", lines[last])) > ems && !lines[last].is_empty() {
                true => lines.push(letter.into()),
                false => lines[last].push(letter),
            }
        }
    }
    lines
}
