//! The card's close-up of who stands where. The line runs across the page and faces up it, as on the map.

use bevy_math::{Rect, Vec2};

use super::{
    canvas::{Anchor, Canvas},
    lettering::{LEADING, TextStyle, width, wrapped},
    palette::{BACKGROUND, GREY, RULE, WHITE},
    rows::Entry,
};
use crate::{
    games::swordcraft::model::{ESTIMATES, Hand, Kit, Shield, Weapon},
    text::Vocabulary,
};

const NAME: TextStyle = TextStyle::bold(27.0, WHITE);
const KIT: TextStyle = TextStyle::plain(20.0, GREY);
/// The height of a row's figures, and how far down that their bodies are.
const FIGURE: (f32, f32) = (56.0, 38.0);
const ROW_GAP: f32 = 14.0;
/// The width of a figure, and of the hairlines that part the rows and lead to a name.
const WIDTHS: (f32, f32) = (50.0, 1.5);
/// A longer row goes on in the next.
const MOST_IN_A_ROW: usize = 32;
/// The room that a name is given where there is plenty.
const AMPLE: f32 = 160.0;
/// Names are written level as long as most of them can be this large, and all of them that large.
const LEVEL_SIZES: (f32, f32) = (21.0, 15.0);
/// Otherwise they slant by this many degrees, whose cosine and sine follow, and are at most this long.
const SLANT: (f32, Vec2, f32) = (60.0, Vec2::new(0.5, 0.866), 240.0);

/// Someone in the line, as the card shows them.
pub struct Figure<'a> {
    pub entry: Entry<'a>,
    pub is_a_maybe: bool,
    pub is_marked: bool,
    pub colour: &'static str,
    /// The number of the sentence that sends them somewhere of their own.
    pub sentence: Option<usize>,
}

/// The drawn line-up, with its top left at the origin.
#[derive(Default)]
pub struct LineUp<'a> {
    pub canvas: Canvas,
    pub height: f32,
    /// Where each name is.
    pub spots: Vec<(&'a str, Rect)>,
}

/// How a row's names are written.
#[derive(Clone, Copy, PartialEq)]
enum Lettering {
    Below,
    /// Below and above in turn, which gives each twice the room.
    Staggered,
    Slanted,
}

impl<'a> LineUp<'a> {
    pub fn new(rows: &[Vec<Figure<'a>>], room: f32) -> Self {
        let across = rows.iter().flatten().filter(|it| it.entry.first.tier.is_melee()).map(|it| it.entry.across);
        let ends = across.fold([f32::MAX, f32::MIN], |[left, right], at| [left.min(at), right.max(at)]);
        let mut line_up = Self::default();
        for row in rows.iter().flat_map(|row| row.chunks(row.len().div_ceil(row.len().div_ceil(MOST_IN_A_ROW)))) {
            line_up.add_row(row, ends, room);
        }
        line_up
    }

    /// `ends` are the positions on the field that go at the card's edges.
    fn add_row(&mut self, row: &[Figure<'a>], [left, right]: [f32; 2], room: f32) {
        let count = row.len() as f32;
        // A long name, or a count of many, may use more room than is ample.
        let is_modest = row.iter().all(|figure| figure.entry.count == 1) && fits_level(row, AMPLE);
        let (lettering, name_room, pitch) = match (room / count, 2.0 * room / (count + 1.0)) {
            (each, _) if is_modest && each > AMPLE => (Lettering::Below, AMPLE, AMPLE),
            (each, _) if fits_level(row, each) => (Lettering::Below, each, each),
            (_, each) if fits_level(row, each) => (Lettering::Staggered, each, each / 2.0),
            _ => (Lettering::Slanted, SLANT.2, (room - SLANT.2 * SLANT.1.x) / count),
        };
        if self.height > 0.0 {
            self.canvas.line(&[0.0, room].map(|x| Vec2::new(x, self.height - ROW_GAP / 2.0)), WIDTHS.1, RULE);
        }
        let limits = match lettering {
            Lettering::Slanted => [SLANT.2 * SLANT.1.x + pitch / 2.0, room - pitch / 2.0],
            _ => [name_room / 2.0, room - name_room / 2.0],
        };
        let share =
            |figure: &Figure| if right - left < 1.0 { 0.5 } else { (figure.entry.across - left) / (right - left) };
        let wanted = row.iter().map(|figure| limits[0] + share(figure) * (limits[1] - limits[0]));
        let labels = Vec::from_iter(row.iter().map(|figure| figure.label(lettering, name_room, pitch)));
        let is_above = |place: usize| lettering == Lettering::Staggered && place % 2 == 1;
        let tallest = |above: bool| {
            labels
                .iter()
                .enumerate()
                .filter(|(place, _)| is_above(*place) == above)
                .map(|(_, it)| it.1)
                .fold(0.0, f32::max)
        };
        let top = self.height + tallest(true);
        for (place, ((figure, (label, height)), x)) in
            row.iter().zip(&labels).zip(spread(wanted, pitch, limits)).enumerate()
        {
            let at = Vec2::new(x, if is_above(place) { top - height } else { top + FIGURE.0 });
            self.canvas.paste(label, at, 1.0, if lettering == Lettering::Slanted { -SLANT.0 } else { 0.0 });
            if is_above(place) {
                self.canvas.line(&[Vec2::new(x, top + 3.0), Vec2::new(x, top + FIGURE.1)], WIDTHS.1, GREY);
            }
            let copies = figure.entry.count.min((0.9 * pitch / WIDTHS.0) as usize).max(1);
            for copy in 0..copies {
                let at = Vec2::new(x + (copy as f32 - (copies - 1) as f32 / 2.0) * WIDTHS.0, top + FIGURE.1);
                self.canvas.paste(&figure.body(), at, (pitch / WIDTHS.0).min(1.0), 0.0);
            }
            let spot = match lettering {
                Lettering::Slanted => Rect::new(x - pitch * 0.75, top, x + pitch * 0.25, at.y + height / 2.0),
                _ if is_above(place) => Rect::new(x - name_room / 2.0, at.y, x + name_room / 2.0, top + FIGURE.0 / 2.0),
                _ => Rect::new(x - name_room / 2.0, top + FIGURE.0 / 2.0, x + name_room / 2.0, at.y + height),
            };
            self.spots.extend(figure.entry.name.map(|name| (name, spot)));
        }
        self.height = top + FIGURE.0 + tallest(false) + ROW_GAP;
    }
}

fn fits_level(row: &[Figure], room: f32) -> bool {
    let sizes = Vec::from_iter(row.iter().map(|figure| level_name(&figure.title(), room).size));
    let small = sizes.iter().filter(|&&size| size < LEVEL_SIZES.0).count();
    4 * small <= row.len() && sizes.iter().all(|&size| size >= LEVEL_SIZES.1) && room > 3.5 * KIT.size
}

/// A name shrinks a little before it takes a second line.
fn level_name(name: &str, room: f32) -> TextStyle {
    let on_one_line = NAME.fitted(name, room - 6.0, 1);
    if on_one_line.size >= LEVEL_SIZES.0 { on_one_line } else { NAME.scaled(0.85).fitted(name, room - 6.0, 2) }
}

/// Moves positions, which are in order, as little as keeps them `pitch` apart and within `limits`.
fn spread(wanted: impl Iterator<Item = f32>, pitch: f32, [low, high]: [f32; 2]) -> Vec<f32> {
    // Each group of neighbours who touch, as their number and where the first of them stands.
    let mut groups = Vec::<(f32, f32)>::new();
    for at in wanted {
        let mut group = (1.0, at.clamp(low, high.max(low)));
        while let Some((count, first)) = groups.pop_if(|(count, first)| *first + *count * pitch > group.1) {
            let (all, behind) = (count + group.0, group.1 - count * pitch);
            group = (all, ((first * count + behind * group.0) / all).min(high - (all - 1.0) * pitch).max(low));
        }
        groups.push(group);
    }
    groups.into_iter().flat_map(|(count, first)| (0..count as u32).map(move |nth| first + nth as f32 * pitch)).collect()
}

impl Figure<'_> {
    fn title(&self) -> String {
        match self.entry.name {
            Some(name) => format!("{name}{}", if self.is_a_maybe { "?" } else { "" }),
            None => format!("{} ×", self.entry.count),
        }
    }

    fn hand(&self) -> Hand {
        self.entry.name.map_or(Hand::Right, |_| self.entry.first.hand)
    }

    /// The name over the kit, and how far down the page they reach.
    fn label(&self, lettering: Lettering, room: f32, pitch: f32) -> (Canvas, f32) {
        let kit = match self.entry.first.gear.kit {
            Kit::TwoSwords => "2 swords".into(),
            Kit::SwordAndShield => "shield".into(),
            Kit::SwordAndBuckler => "buckler".into(),
            kit => kit.name().replace(" and ", "+"),
        } + if self.hand() == Hand::Left { " (L)" } else { "" };
        let (mut canvas, title) = (Canvas::default(), self.title());
        let coloured = |style| TextStyle { colour: if self.is_marked { self.colour } else { WHITE }, ..style };
        if lettering == Lettering::Slanted {
            let thinning = (pitch * SLANT.1.y / (LEADING * (NAME.size + KIT.size))).min(1.0);
            let [name, small] =
                [(NAME, &title), (KIT, &kit)].map(|(it, words)| it.scaled(thinning).fitted(words, room, 1));
            canvas.text(&title, Vec2::new(-6.0, -LEADING * name.size * 0.85), Anchor::End, coloured(name));
            canvas.text(&kit, Vec2::new(-14.0, LEADING * name.size * 0.15), Anchor::End, small);
            return (canvas, (width(&title, name).max(width(&kit, small) + 24.0) + 10.0) * SLANT.1.y);
        }
        let (name, small, mut top) = (level_name(&title, room), KIT.fitted(&kit, room - 6.0, 1), 0.0);
        for line in wrapped(&title, room - 6.0, name) {
            canvas.text(&line, Vec2::Y * top, Anchor::Middle, coloured(name));
            top += LEADING * name.size;
        }
        canvas.text(&kit, Vec2::Y * top, Anchor::Middle, small);
        (canvas, top + LEADING * small.size)
    }

    /// The fighter from above, facing up the page, with their body at the origin.
    fn body(&self) -> Canvas {
        let (mut canvas, estimate) = (Canvas::default(), self.entry.first.gear.kit.estimate());
        let point = |ahead: f32, aside: f32| Vec2::new(aside * self.hand().sign(), -ahead);
        if self.is_marked {
            canvas.circle(point(5.0, 0.0), 29.0, "#ffffff38", WHITE);
        }
        match self.sentence {
            Some(number) => canvas.badge(number, Vec2::ZERO, 14.5, [self.colour, BACKGROUND]),
            None => canvas.circle(Vec2::ZERO, 11.5, if self.is_a_maybe { "none" } else { self.colour }, self.colour),
        }
        match estimate.shield {
            Some(Shield::Full) => canvas.line(&[point(2.0, -21.0), point(16.0, -15.0), point(21.0, -1.0)], 7.0, WHITE),
            Some(Shield::Buckler) => canvas.line(&[point(14.0, -16.0), point(19.0, -9.0)], 7.0, WHITE),
            None => {}
        }
        if estimate.heals {
            canvas.line(&[point(19.0, 0.0), point(33.0, 0.0)], 5.0, "#6eff96");
            canvas.line(&[point(26.0, -7.0), point(26.0, 7.0)], 5.0, "#6eff96");
        } else if estimate.banner {
            canvas.line(&[point(0.0, 18.0), point(35.0, 18.0)], 3.0, GREY);
            canvas.polygon(&[point(36.0, 17.0), point(28.0, -6.0), point(20.0, 17.0)], "#ec685c");
        } else if estimate.launcher.is_some() {
            let bow = [(18.0, -17.0), (27.0, -7.0), (27.0, 7.0), (18.0, 17.0), (18.0, -17.0)];
            canvas.line(&bow.map(|(ahead, aside)| point(ahead, aside)), 3.0, GREY);
        } else {
            let length = (10.0 + 11.0 * ESTIMATES.weapons[estimate.weapon].length).min(FIGURE.1 - 2.0);
            let hands: &[f32] = if estimate.weapon == Weapon::TwoSwords { &[-18.0, 18.0] } else { &[18.0] };
            hands.iter().for_each(|&aside| canvas.line(&[point(0.0, aside), point(length, aside)], 4.0, GREY));
        }
        canvas
    }
}
