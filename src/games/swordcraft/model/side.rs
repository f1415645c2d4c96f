//! The two armies, and directions as each of them sees them.

use bevy::ecs::prelude::Component;
use bevy_math::Vec2;

use crate::text::vocabulary;

vocabulary! {
    #[derive(Default, Component)]
    pub enum Side: "a side" {
        #[default]
        Gold = "gold",
        Blue = "blue",
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Gold, Self::Blue];

    pub fn enemy(self) -> Self {
        if self == Self::Gold { Self::Blue } else { Self::Gold }
    }

    /// Gold deploys at low y and faces up the field.
    pub fn forward(self) -> Vec2 {
        if self == Self::Gold { Vec2::Y } else { Vec2::NEG_Y }
    }

    /// The point `right` metres from the middle of this side's back edge and `ahead` metres up the field.
    pub fn to_field(self, arena: Vec2, right: f32, ahead: f32) -> Vec2 {
        arena / 2.0 + right_of(self.forward()) * right + self.forward() * (ahead - arena.y / 2.0)
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum Wing: "a wing" {
        Left = "left",
        #[default]
        Right = "right",
    }
}

impl Wing {
    /// The wing on which a point `rightwards` metres right of the middle lies.
    pub fn at(rightwards: f32) -> Self {
        if rightwards < 0.0 { Self::Left } else { Self::Right }
    }

    /// The enemy wing that this wing faces: our right faces their left.
    pub fn opposite(self) -> Self {
        Self::at(-self.sign())
    }

    pub fn sign(self) -> f32 {
        if self == Self::Right { 1.0 } else { -1.0 }
    }
}

/// `forward` turned a quarter turn to the right.
pub fn right_of(forward: Vec2) -> Vec2 {
    Vec2::new(forward.y, -forward.x)
}
