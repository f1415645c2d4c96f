//! Lays the card out: the headline, the map, the other sentences, the line, and the small print.

use bevy_math::{Rect, Vec2};
use tiny_sort::stable::sort_by;

use super::{
    Card,
    canvas::{Anchor, Canvas},
    lettering::{LEADING, TextStyle},
    line_up::{Figure, LineUp},
    map::{Map, Projection, ROUNDING},
    palette::{self, BACKGROUND, GOLD, GREY, PANEL, WHITE},
    routes,
    rows::{Entry, has_room_for_names, rows},
};
use crate::games::swordcraft::model::Hand;

pub const WIDTH: f32 = 1080.0;
/// The card's height with up to [`FEW_NAMES`] names, which is 4:5, and the most with more, which is 9:16.
const HEIGHTS: (f32, f32) = (1350.0, 1920.0);
const FEW_NAMES: usize = 30;
const MARGIN: f32 = 36.0;
const ROOM: f32 = WIDTH - 2.0 * MARGIN;
const GAP: f32 = 18.0;
/// Round the line, inside its panel.
const PADDING: f32 = 12.0;
/// What is under the map is made smaller, by these steps, until the map is this tall.
const SHRINKING: ([f32; 7], f32) = ([1.0, 0.92, 0.84, 0.76, 0.68, 0.58, 0.45], 470.0);
/// A card that may grow gives its map this height.
const AMPLE_MAP: f32 = 620.0;
/// The most sentences on the picture, with the headline. The message has more.
const MOST_SENTENCES: usize = 6;
/// The most squads that are drawn in a row, where people are counted and not named.
const MOST_COUNTS: usize = 24;

/// The card as SVG.
pub struct Picture {
    pub svg: String,
    pub size: Vec2,
    /// Where each name is.
    pub spots: Vec<(String, Rect)>,
    pub(super) projection: Projection,
}

impl<'a> Card<'a> {
    /// `marked` is someone to pick out, in the line and on the map.
    pub fn picture(&self, marked: Option<&str>) -> Picture {
        self.draw(marked, true)
    }

    /// With `deploys`, the map has the fighters on it.
    pub(super) fn draw(&self, marked: Option<&str>, deploys: bool) -> Picture {
        let (deployment, figures, mut canvas) = (self.deployment, self.figures(marked), Canvas::default());
        let ((heading, map_top), (foot, foot_height)) = (self.heading(), self.foot(&figures));
        let names = figures.iter().flatten().filter(|figure| figure.entry.name.is_some()).count();
        let most = if names <= FEW_NAMES { HEIGHTS.0 } else { HEIGHTS.1 };
        let layout = |scale: f32| {
            let ((list, list_height), line) =
                (self.list(ROOM / scale), LineUp::new(&figures, (ROOM - 2.0 * PADDING) / scale));
            let under = scale * (list_height + line.height) + 2.0 * (PADDING + GAP) + foot_height;
            (scale, list, list_height, line, map_top + under)
        };
        let roomy = SHRINKING.0.into_iter().map(layout).find(|(.., rest)| most - rest >= SHRINKING.1);
        let (scale, list, list_height, line, rest) =
            roomy.unwrap_or_else(|| layout(SHRINKING.0[SHRINKING.0.len() - 1]));
        let size = Vec2::new(WIDTH, (rest + AMPLE_MAP).round().clamp(HEIGHTS.0, most));
        let frame = Rect::new(MARGIN, map_top, WIDTH - MARGIN, map_top + size.y - rest);

        canvas.rect(Rect::from_corners(Vec2::ZERO, size), 0.0, BACKGROUND);
        canvas.paste(&heading, Vec2::ZERO, 1.0, 0.0);
        let routes = routes::of_each(deployment, &self.sentences[..self.shown()]);
        let projection = Projection::new(deployment, &routes, frame);
        let mut map = Map::new(deployment, self.backdrop, projection, &routes);
        if deploys {
            map.deploy(&format!("Them: {}", self.enemy_size()));
        }
        for figure in figures.iter().flatten().filter(|figure| figure.is_marked) {
            map.canvas.circle(projection.place(figure.entry.first.at), 17.0, "#ffffff38", WHITE);
        }
        map.finish(&mut canvas);
        canvas.paste(&list, Vec2::new(MARGIN, frame.max.y + GAP), scale, 0.0);
        let corner = Vec2::new(MARGIN, frame.max.y + GAP + scale * list_height);
        let panel = Rect::from_corners(corner, corner + Vec2::new(ROOM, scale * line.height + 2.0 * PADDING));
        canvas.rect(panel, ROUNDING, PANEL);
        canvas.paste(&line.canvas, corner + PADDING, scale, 0.0);
        canvas.paste(&foot, Vec2::new(MARGIN, panel.max.y + GAP), 1.0, 0.0);
        let on_the_card = |at: Vec2| corner + PADDING + at * scale;
        let spot = |(name, area): (&str, Rect)| {
            (name.into(), Rect::from_corners(on_the_card(area.min), on_the_card(area.max)))
        };
        let svg = canvas.finish(size, &self.sentences[0].words);
        Picture { svg, size, spots: line.spots.into_iter().map(spot).collect(), projection }
    }

    /// How many of the sentences are drawn.
    fn shown(&self) -> usize {
        if self.sentences.len() > MOST_SENTENCES { MOST_SENTENCES - 1 } else { self.sentences.len() }
    }

    fn figures(&self, marked: Option<&str>) -> Vec<Vec<Figure<'a>>> {
        let (names, mut figures) = (has_room_for_names(self.deployment), Vec::new());
        let figure = |entry: Entry<'a>| {
            let sentence = Some(self.sentence_for(entry.first)).filter(|index| (1..self.shown()).contains(index));
            Figure {
                is_a_maybe: entry.name.is_some_and(|name| self.is_a_maybe(name)),
                is_marked: marked.is_some() && entry.name == marked,
                colour: sentence.map_or(GOLD, palette::of_sentence),
                sentence: sentence.map(|index| index + 1),
                entry,
            }
        };
        for mut row in rows(self.deployment, names) {
            // The smallest squads of a great army are left to the map.
            let mut counts = Vec::from_iter(row.iter().filter(|entry| entry.name.is_none()).map(|entry| entry.count));
            sort_by(&mut counts, |a, b| b.cmp(a));
            let (least, mut room) = (counts.get(MOST_COUNTS).copied().unwrap_or(0), 0..MOST_COUNTS);
            row.retain(|entry| entry.name.is_some() || (entry.count >= least && room.next().is_some()));
            figures.push(row.into_iter().map(figure).collect());
        }
        figures
    }

    /// The title over the first sentence, and their bottom edge.
    fn heading(&self) -> (Canvas, f32) {
        const INDENT: f32 = 80.0;
        let (mut canvas, title, headline) = (Canvas::default(), self.title().to_uppercase(), &self.sentences[0].words);
        canvas.text(
            &title,
            Vec2::new(MARGIN, 26.0),
            Anchor::Start,
            TextStyle::bold(26.0, GOLD).fitted(&title, ROOM, 1),
        );
        let one_line = TextStyle::bold(66.0, WHITE).fitted(headline, ROOM - INDENT, 1);
        let two_lines = TextStyle::bold(52.0, WHITE).fitted(headline, ROOM - INDENT, 2);
        let (style, corner) =
            (if one_line.size >= 46.0 { one_line } else { two_lines }, Vec2::new(MARGIN + INDENT, 66.0));
        let bottom = canvas.paragraph(headline, corner, Anchor::Start, ROOM - INDENT, style);
        canvas.badge(1, Vec2::new(MARGIN + 30.0, corner.y + LEADING * style.size / 2.0), 30.0, [GOLD, BACKGROUND]);
        (canvas, bottom + GAP)
    }

    /// The other sentences, and their height.
    fn list(&self, room: f32) -> (Canvas, f32) {
        const INDENT: f32 = 58.0;
        let (mut canvas, mut top, style) = (Canvas::default(), 0.0, TextStyle::plain(34.0, WHITE));
        for (index, sentence) in self.sentences[..self.shown()].iter().enumerate().skip(1) {
            let (words, at) = (format!("{}.", sentence.words), Vec2::new(INDENT, top));
            canvas.badge(index + 1, Vec2::new(22.0, top + 20.0), 21.0, [palette::of_sentence(index), BACKGROUND]);
            let style =
                Some(style.fitted(&words, room - INDENT, 1)).filter(|it| it.size > 28.0).unwrap_or(style.scaled(0.88));
            top = canvas.paragraph(&words, at, Anchor::Start, room - INDENT, style).max(top + 40.0) + 8.0;
        }
        if let more @ 1.. = self.sentences.len() - self.shown() {
            let (words, style) = (format!("And {more} more orders."), TextStyle::plain(28.0, GREY));
            top = canvas.paragraph(&words, Vec2::new(INDENT, top), Anchor::Start, room, style) + 8.0;
        }
        (canvas, if top > 0.0 { top + 6.0 } else { 0.0 })
    }

    /// The small print, and its height with the margin under it.
    fn foot(&self, figures: &[Vec<Figure>]) -> (Canvas, f32) {
        let mut named = figures.iter().flatten().filter(|figure| figure.entry.name.is_some());
        let has_lefties = named.clone().any(|figure| figure.entry.first.hand == Hand::Left);
        let key = [(has_lefties, " (L) is left-handed."), (named.any(|figure| figure.is_a_maybe), " ? is a maybe.")];
        let key = String::from_iter(key.into_iter().filter(|(is_used, _)| *is_used).map(|(_, words)| words));
        let words = [self.reasons(), Some(self.game() + &key), self.chance()].into_iter().flatten();
        let words = Vec::from_iter(words).join(" ");
        let (mut canvas, style) = (Canvas::default(), TextStyle::plain(22.0, GREY).fitted(&words, ROOM, 3));
        let bottom = canvas.paragraph(&words, Vec2::NEG_Y * 4.0, Anchor::Start, ROOM, style);
        (canvas, bottom + 22.0)
    }
}
