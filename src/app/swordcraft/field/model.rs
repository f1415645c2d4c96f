//! Identifies and builds each mesh that moves about the field. A mesh is built once and shared by its instances.

use bevy::prelude::*;

use super::{
    armoury,
    figure::{self, Costume},
    shapes::ShapeBuilder,
};
use crate::{
    app::swordcraft::palette::{self, Rgb},
    games::swordcraft::model::{Armour, Helm, Launcher, Shield, Side, Weapon},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Model {
    Body(Side, Costume, Armour, Helm),
    Leg(Side, Armour),
    /// Both legs, with one knee on the ground.
    Kneeling(Side, Armour),
    /// An arm one metre long, from the shoulder along -Z. It is scaled to reach the hand.
    Arm(Side, Armour),
    /// A melee weapon with its grip at the origin, pointing up.
    Weapon(Weapon),
    Launcher(Launcher),
    Shield(Side, Shield),
    Banner(Side),
    Missile(Launcher),
    /// The hit-point display over a fighter's head.
    Pips {
        side: Side,
        hp: u8,
        max: u8,
    },
    /// The patch of its warband's colour that each fighter stands on.
    WarbandDisc(Rgb),
    Seam,
    LeftyRing,
    Spark,
    Glow,
}

impl Model {
    /// Whether the model is drawn unlit and casts no shadow.
    pub fn is_unlit(self) -> bool {
        let is_mark = matches!(self, Self::Pips { .. } | Self::WarbandDisc(_) | Self::Seam | Self::LeftyRing);
        is_mark || matches!(self, Self::Spark | Self::Glow | Self::Missile(Launcher::Fireball))
    }

    pub fn mesh(self) -> Mesh {
        let mut shapes = ShapeBuilder::default();
        let s = &mut shapes;
        match self {
            Self::Body(side, costume, armour, helm) => figure::body(s, side, costume, armour, helm),
            Self::Leg(side, armour) => figure::leg(s, side, armour),
            Self::Kneeling(side, armour) => figure::kneeling(s, side, armour),
            Self::Arm(side, armour) => figure::arm(s, side, armour),
            Self::Weapon(weapon) => armoury::weapon(s, weapon),
            Self::Launcher(launcher) => armoury::launcher(s, launcher),
            Self::Shield(side, shield) => armoury::shield(s, side, shield),
            Self::Banner(side) => armoury::banner(s, side),
            Self::Missile(launcher) => armoury::missile(s, launcher),
            Self::Pips { side, hp, max } => pips(s, side, hp, max),
            Self::Seam => {
                s.block([0.0, 0.02, -0.35], [0.13, 0.03, 1.5], palette::SEAM);
                s.rod([0.0, 2.2, 0.0], [0.0, 2.6, 0.0], (0.0, 0.16), 4, palette::SEAM);
            }
            Self::WarbandDisc(colour) => s.ring(0.01, 0.62, 10, colour),
            Self::LeftyRing => s.ring(0.36, 0.47, 14, palette::LEFTY),
            Self::Spark => {
                for axis in [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]) {
                    s.rod(Vec3::ZERO, axis, (0.22, 0.0), 3, Rgb(255, 250, 215));
                }
            }
            Self::Glow => s.ring(0.85, 1.0, 18, palette::HEALING),
        }
        shapes.finish()
    }
}

/// Builds a square for each hit point, facing +Z, in one row or, past eight, in two.
fn pips(shapes: &mut ShapeBuilder, side: Side, hp: u8, max: u8) {
    const PITCH: f32 = 0.085;
    let across = if max > 8 { max.div_ceil(2) } else { max };
    let mut square = |centre: Vec3, size: f32, colour| {
        shapes.solid(Rectangle::new(size, size), Transform::from_translation(centre), colour)
    };
    for pip in 0..max {
        let centre =
            Vec3::new(f32::from(pip % across) - f32::from(across - 1) / 2.0, f32::from(pip / across), 0.0) * PITCH;
        square(centre, PITCH + 0.012, Rgb(22, 24, 28));
        square(centre + Vec3::Z * 0.01, PITCH - 0.018, if pip < hp { palette::ink(side) } else { Rgb(78, 50, 50) });
    }
}
