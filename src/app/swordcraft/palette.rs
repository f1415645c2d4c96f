//! The colours that the field and the panels share.

use bevy::color::Color;
use bevy_egui::egui::Color32;

use crate::games::swordcraft::{model::Side, report};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

pub const SEAM: Rgb = Rgb(255, 58, 48);
pub const LEFTY: Rgb = Rgb(255, 110, 235);
pub const HEALING: Rgb = Rgb(110, 255, 150);
pub const WHITE: Rgb = Rgb(244, 242, 234);

/// Gold is much the lighter, so that the sides differ without colour vision too.
pub fn cloth(side: Side) -> Rgb {
    if side == Side::Gold { Rgb(250, 196, 40) } else { Rgb(30, 72, 190) }
}

/// For text and lines on a dark ground.
pub fn ink(side: Side) -> Rgb {
    let [red, green, blue] = report::ink(side).rgb();
    Rgb(red, green, blue)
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
