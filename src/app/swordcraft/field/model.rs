//! Identifies and builds each mesh that moves about the field. A mesh is built once and shared by its instances.

use bevy::prelude::*;

use super::{
    armoury,
    figure::{self, Costume},
    marks,
    shapes::ShapeBuilder,
};
use crate::{
    app::swordcraft::palette::{self, Rgb},
    games::swordcraft::model::{Armour, Helm, Launcher, Shield, Side, Weapon},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Model {
    /// The colour is their warband's, here and on a shield.
    Body(Side, Rgb, Costume, Armour, Helm),
    Leg(Side, Armour),
    /// Both legs, with one knee on the ground.
    Kneeling(Side, Armour),
    /// An arm one metre long, from the shoulder along -Z. It is scaled to reach the hand.
    Arm(Side, Armour),
    /// A melee weapon with its grip at the origin, pointing up.
    Weapon(Weapon),
    Launcher(Launcher),
    Shield(Side, Rgb, Shield),
    Banner(Side),
    Missile(Launcher),
    /// The hit-point display over a fighter's head.
    Pips {
        side: Side,
        hp: u8,
        max: u8,
    },
    /// The patch of its warband's colour that each fighter stands on, when seen from afar.
    WarbandDisc(Rgb),
    Seam,
    SeamPointer,
    LeftyRing,
    Hit,
    Block,
    Heal,
    Fall(Side),
    Glow,
    /// The flag on a point, of the side that holds it.
    PointFlag(Option<Side>),
    /// A square metre of paint on the ground.
    Tile(Rgb),
}

impl Model {
    /// Whether the model is drawn unlit and casts no shadow.
    pub fn is_unlit(self) -> bool {
        let is_mark = matches!(
            self,
            Self::Pips { .. } | Self::WarbandDisc(_) | Self::Tile(_) | Self::Seam | Self::SeamPointer | Self::LeftyRing
        );
        is_mark
            || matches!(
                self,
                Self::Hit | Self::Block | Self::Heal | Self::Fall(_) | Self::Glow | Self::Missile(Launcher::Fireball)
            )
    }

    pub fn mesh(self) -> Mesh {
        let mut shapes = ShapeBuilder::default();
        let s = &mut shapes;
        match self {
            Self::Body(side, colour, costume, armour, helm) => figure::body(s, side, colour, costume, armour, helm),
            Self::Leg(side, armour) => figure::leg(s, side, armour),
            Self::Kneeling(side, armour) => figure::kneeling(s, side, armour),
            Self::Arm(side, armour) => figure::arm(s, side, armour),
            Self::Weapon(weapon) => armoury::weapon(s, weapon),
            Self::Launcher(launcher) => armoury::launcher(s, launcher),
            Self::Shield(side, colour, shield) => armoury::shield(s, side, colour, shield),
            Self::Banner(side) => armoury::banner(s, side),
            Self::Missile(launcher) => armoury::missile(s, launcher),
            Self::Pips { side, hp, max } => marks::pips(s, side, hp, max),
            Self::Seam => s.block([0.0, 0.02, -0.35], [0.13, 0.03, 1.5], palette::SEAM),
            Self::SeamPointer => s.rod([0.0, 2.2, 0.0], [0.0, 2.45, 0.0], (0.0, 0.1), 4, palette::SEAM),
            Self::WarbandDisc(colour) => s.ring(0.01, 0.62, 10, colour),
            Self::LeftyRing => s.ring(0.36, 0.47, 14, palette::LEFTY),
            Self::Tile(colour) => s.solid(Plane3d::new(Vec3::Y, Vec2::splat(0.5)), Transform::IDENTITY, colour),
            Self::Hit => marks::hit(s),
            Self::Block => marks::block(s),
            Self::Heal => marks::heal(s),
            Self::Fall(side) => marks::fall(s, side),
            Self::PointFlag(holder) => marks::point_flag(s, holder),
            Self::Glow => s.ring(0.85, 1.0, 18, palette::HEALING),
        }
        shapes.finish()
    }
}
