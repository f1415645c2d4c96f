//! Draws shapes and text as SVG.

use bevy_math::{Rect, Vec2};

use super::lettering::{LEADING, TextStyle, width, wrapped};
use crate::report::Backdrop;

/// The first font is the widest that a viewer is likely to use, and is the font that a PNG is drawn with.
const FONTS: &str = "DejaVu Sans, Verdana, Arial, sans-serif";
/// The distance from the top of a line to its baseline, in ems.
const ASCENT: f32 = 0.94;

/// Which part of a line of text stands at its position.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Default, Clone)]
pub struct Canvas(String);

impl Canvas {
    pub fn rect(&mut self, area: Rect, rounding: f32, fill: &str) {
        let (Vec2 { x, y }, Vec2 { x: width, y: height }) = (area.min, area.size());
        self.0 += &format!(
            "<rect x='{x:.1}' y='{y:.1}' width='{width:.1}' height='{height:.1}' rx='{rounding}' fill='{fill}'/>\n"
        );
    }

    pub fn backdrop(&mut self, backdrop: &Backdrop, area: Rect) {
        self.0 += &backdrop.svg(area);
    }

    pub fn circle(&mut self, Vec2 { x, y }: Vec2, radius: f32, fill: &str, rim: &str) {
        self.0 += &format!(
            "<circle cx='{x:.1}' cy='{y:.1}' r='{radius:.1}' fill='{fill}' stroke='{rim}' stroke-width='3'/>\n"
        );
    }

    /// Many small discs, as one shape.
    pub fn dots(&mut self, all: impl Iterator<Item = Vec2>, radius: f32, colour: &str) {
        let path: String = all.map(|Vec2 { x, y }| format!("M{x:.1} {y:.1}h.1")).collect();
        self.stroke(&path, 2.0 * radius, colour, "");
    }

    pub fn line(&mut self, points: &[Vec2], width: f32, colour: &str) {
        self.stroke(&path_through(points), width, colour, "");
    }

    pub fn dashed_line(&mut self, points: &[Vec2], width: f32, colour: &str) {
        self.stroke(&path_through(points), width, colour, &format!(" stroke-dasharray='{width} {}'", 2.0 * width));
    }

    fn stroke(&mut self, path: &str, width: f32, colour: &str, more: &str) {
        let ends = "stroke-linecap='round' stroke-linejoin='round'";
        self.0 += &format!("<path d='{path}' fill='none' stroke='{colour}' stroke-width='{width:.1}' {ends}{more}/>\n");
    }

    pub fn polygon(&mut self, corners: &[Vec2], fill: &str) {
        self.0 += &format!("<path d='{}z' fill='{fill}'/>\n", path_through(corners));
    }

    /// Draws one line of text, whose top is at `at`.
    pub fn text(&mut self, words: &str, at: Vec2, anchor: Anchor, TextStyle { size, colour, is_bold }: TextStyle) {
        let (x, y, anchor) = (at.x, at.y + ASCENT * size, ["start", "middle", "end"][anchor as usize]);
        let weight = if is_bold { " font-weight='bold'" } else { "" };
        let style = format!("font-size='{size:.1}' fill='{colour}' text-anchor='{anchor}'{weight}");
        self.0 += &format!("<text x='{x:.1}' y='{y:.1}' {style}>{}</text>\n", escaped(words));
    }

    /// Draws text wrapped to the width `room`, and made smaller if a word would not fit. Returns its bottom edge.
    pub fn paragraph(&mut self, words: &str, at: Vec2, anchor: Anchor, room: f32, style: TextStyle) -> f32 {
        let widest = words.split(' ').map(|word| width(word, style)).fold(0.0, f32::max);
        let (style, mut top) = (style.scaled((room / widest).min(1.0)), at.y);
        for line in wrapped(words, room, style) {
            self.text(&line, Vec2::new(at.x, top), anchor, style);
            top += LEADING * style.size;
        }
        top
    }

    /// A number in a disc.
    pub fn badge(&mut self, number: usize, at: Vec2, radius: f32, [fill, ink]: [&'static str; 2]) {
        let style = TextStyle::bold(if number < 10 { 1.3 } else { 1.0 } * radius, ink);
        self.circle(at, radius, fill, ink);
        self.text(&number.to_string(), at - Vec2::Y * 0.58 * style.size, Anchor::Middle, style);
    }

    /// Draws all of `other`, scaled, then turned clockwise by `degrees`, and then moved by `at`.
    pub fn paste(&mut self, other: &Self, Vec2 { x, y }: Vec2, scale: f32, degrees: f32) {
        let transform = format!("translate({x:.1} {y:.1}) rotate({degrees}) scale({scale})");
        self.0 += &format!("<g transform='{transform}'>\n{}</g>\n", other.0);
    }

    /// Draws the part of `other` that is in `area`.
    pub fn paste_within(&mut self, other: &Self, area: Rect, rounding: f32) {
        self.0 += "<clipPath id='within'>";
        self.rect(area, rounding, "none");
        self.0 += &format!("</clipPath>\n<g clip-path='url(#within)'>\n{}</g>\n", other.0);
    }

    pub fn finish(self, Vec2 { x: width, y: height }: Vec2, title: &str) -> String {
        let frame = format!("width='{width}' height='{height}' viewBox='0 0 {width} {height}' font-family='{FONTS}'");
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' {frame}>\n<title>{}</title>\n{}</svg>\n",
            escaped(title),
            self.0
        )
    }
}

fn path_through(points: &[Vec2]) -> String {
    points.iter().fold("M".into(), |path, Vec2 { x, y }| format!("{path} {x:.1} {y:.1}"))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
