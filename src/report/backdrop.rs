//! A user's picture of a real field, which is drawn as the ground.

use bevy_math::{Rect, Vec2, Vec2Swizzles};
use serde::{Deserialize, Serialize};

/// The serde names are stored in saved state, and must never change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Backdrop {
    /// The picture's file, in base64.
    #[serde(rename = "jpeg")]
    pub jpeg: String,
    /// How many quarters it is turned, clockwise.
    #[serde(rename = "turns")]
    pub turns: u8,
    /// The width and depth of the ground that it covers, as turned.
    #[serde(rename = "metres")]
    pub metres: [f32; 2],
}

/// Its size is always a number. This lets an `Arc` of it be compared by address, and not by its whole picture.
impl Eq for Backdrop {}

impl Backdrop {
    pub fn has_a_size(&self) -> bool {
        self.size().is_finite() && self.size().min_element() > 0.0
    }

    pub fn size(&self) -> Vec2 {
        self.metres.into()
    }

    /// It is the ground only of an arena of its own size, so it never lies stretched under another battle.
    pub fn fits(&self, arena: Vec2) -> bool {
        self.size().abs_diff_eq(arena, 0.5)
    }

    /// An SVG element that fills `area` with it.
    pub fn svg(&self, area: Rect) -> String {
        let Vec2 { x: width, y: height } = if self.turns.is_multiple_of(2) { area.size() } else { area.size().yx() };
        let (Vec2 { x, y }, degrees) = (area.center(), 90 * u32::from(self.turns));
        // A saved state may be damaged, and must not then break the picture round it.
        let jpeg = self.jpeg.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"+/=".contains(letter), "");
        format!(
            "<image transform='translate({x} {y}) rotate({degrees})' x='{}' y='{}' width='{width}' height='{height}' \
             preserveAspectRatio='none' href='data:image/jpeg;base64,{jpeg}'/>\n",
            -width / 2.0,
            -height / 2.0
        )
    }
}
