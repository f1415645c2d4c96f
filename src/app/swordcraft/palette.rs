//! The colours that the field and the panels share.

use bevy::color::Color;
use bevy_egui::egui::Color32;

use crate::games::swordcraft::{deployment::WarbandSpec, model::Side, report, scenario::Terrain};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

pub const SEAM: Rgb = Rgb(255, 58, 48);
pub const LEFTY: Rgb = Rgb(255, 110, 235);
pub const HEALING: Rgb = Rgb(110, 255, 150);
pub const WHITE: Rgb = Rgb(244, 242, 234);

/// The colour of a side's clothing. Gold is much lighter, so that the sides differ without colour vision too.
pub fn cloth(side: Side) -> Rgb {
    if side == Side::Gold { Rgb(250, 196, 40) } else { Rgb(30, 72, 190) }
}

/// A side's colour for text and lines on a dark background.
pub fn ink(side: Side) -> Rgb {
    let [red, green, blue] = report::ink(side).rgb();
    Rgb(red, green, blue)
}

/// A warband's colour, by its index among its side's warbands. Gold's colours are warm and Blue's are cool.
pub fn livery(side: Side, warband: usize) -> Rgb {
    const WARM: [Rgb; 6] = [
        Rgb(255, 84, 64),
        Rgb(255, 244, 170),
        Rgb(255, 150, 30),
        Rgb(255, 160, 180),
        Rgb(196, 140, 90),
        Rgb(214, 230, 60),
    ];
    const COOL: [Rgb; 6] = [
        Rgb(60, 226, 255),
        Rgb(176, 110, 255),
        Rgb(104, 146, 255),
        Rgb(30, 190, 160),
        Rgb(200, 210, 255),
        Rgb(140, 160, 180),
    ];
    (if side == Side::Gold { WARM } else { COOL })[warband % WARM.len()]
}

/// A named warband's own colour, or the side's text colour for an unnamed warband.
pub fn warband(warband: &WarbandSpec) -> Rgb {
    warband.written.map_or(ink(warband.side), |place| livery(warband.side, place))
}

/// The colour of a warband's tabards and shields, which for an unnamed warband is its side's.
pub fn colours(warband: &WarbandSpec) -> Rgb {
    warband.written.map_or(cloth(warband.side), |place| livery(warband.side, place))
}

pub fn terrain(kind: Terrain) -> Rgb {
    match kind {
        Terrain::Wall => Rgb(214, 210, 200),
        Terrain::Fence | Terrain::Bridge => Rgb(186, 140, 88),
        Terrain::Water => Rgb(72, 146, 196),
        Terrain::Forest => Rgb(52, 92, 46),
        Terrain::Mud => Rgb(116, 88, 58),
        Terrain::Hill => Rgb(132, 156, 92),
    }
}

impl Rgb {
    pub fn shaded(self, brightness: f32) -> Self {
        let [r, g, b] = [self.0, self.1, self.2].map(|part| (f32::from(part) * brightness) as u8);
        Self(r, g, b)
    }
}

impl From<Rgb> for Color {
    fn from(Rgb(r, g, b): Rgb) -> Self {
        Self::srgb_u8(r, g, b)
    }
}

impl From<Rgb> for Color32 {
    fn from(Rgb(r, g, b): Rgb) -> Self {
        Self::from_rgb(r, g, b)
    }
}
