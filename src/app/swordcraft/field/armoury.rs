//! Meshes for weapons, shields, banners and missiles. Weapons have the lengths that the simulation gives them.

use bevy::prelude::Vec3;

use super::shapes::ShapeBuilder;
use crate::{
    app::swordcraft::palette::{self, Rgb},
    games::swordcraft::model::{ESTIMATES, Launcher, Shield, Side, Weapon},
};

pub const STEEL: Rgb = Rgb(208, 214, 224);
pub const LEATHER: Rgb = Rgb(112, 70, 40);
pub const WOOD: Rgb = Rgb(150, 106, 62);
const BRASS: Rgb = Rgb(190, 150, 70);

pub fn weapon(shapes: &mut ShapeBuilder, weapon: Weapon) {
    let estimate = ESTIMATES.weapons[weapon];
    let up = |height: f32| Vec3::Y * height;
    if estimate.strikes_past {
        let (butt, point) = (-0.5, estimate.length - 0.5);
        shapes.rod(up(butt), up(point - 0.3), (0.022, 0.02), 5, WOOD);
        shapes.rod(up(point - 0.32), up(point - 0.22), (0.02, 0.055), 4, STEEL);
        shapes.rod(up(point - 0.22), up(point), (0.055, 0.0), 4, STEEL);
        if weapon == Weapon::Polearm {
            shapes.block([0.0, point - 0.4, -0.1], [0.025, 0.3, 0.2], STEEL);
            shapes.block([0.0, point - 0.4, 0.06], [0.025, 0.07, 0.12], STEEL);
        }
    } else {
        let (grip, width) = if weapon == Weapon::TwoHander { (0.32, 0.095) } else { (0.12, 0.07) };
        let point = estimate.length - grip;
        shapes.rod(up(-grip), up(0.07), (0.022, 0.022), 5, LEATHER);
        shapes.ball(up(-grip), [0.035; 3], BRASS);
        shapes.block(up(0.08), [width * 3.6, 0.035, 0.04], BRASS);
        shapes.rod(up(0.09), up(point - 0.12), (width / 2.0, width / 2.4), 4, STEEL);
        shapes.rod(up(point - 0.12), up(point), (width / 2.4, 0.0), 4, STEEL);
    }
}

/// Builds a ranged weapon that is held at the origin and shoots along -Z.
pub fn launcher(shapes: &mut ShapeBuilder, launcher: Launcher) {
    match launcher {
        Launcher::Bow => {
            for end in [-1.0, 1.0] {
                shapes.rod(Vec3::ZERO, [0.0, 0.38 * end, 0.04], (0.026, 0.02), 4, WOOD);
                shapes.rod([0.0, 0.38 * end, 0.04], [0.0, 0.72 * end, 0.22], (0.02, 0.012), 4, WOOD);
            }
            shapes.block([0.0, 0.0, 0.22], [0.012, 1.44, 0.012], palette::WHITE);
        }
        Launcher::Crossbow => {
            shapes.block([0.0, 0.03, 0.05], [0.06, 0.07, 0.75], WOOD);
            for end in [-1.0, 1.0] {
                shapes.rod([0.0, 0.05, -0.3], [0.36 * end, 0.05, -0.18], (0.026, 0.014), 4, STEEL);
            }
        }
        Launcher::BandGun => {
            shapes.block([0.0, 0.0, 0.2], [0.06, 0.11, 0.45], LEATHER);
            shapes.rod([0.0, 0.04, 0.1], [0.0, 0.04, -0.55], (0.028, 0.04), 6, BRASS);
        }
        Launcher::Fireball => {
            shapes.rod([0.0, -1.0, 0.0], [0.0, 0.65, 0.0], (0.02, 0.026), 5, LEATHER);
            shapes.ball([0.0, 0.72, 0.0], [0.08; 3], Rgb(255, 110, 30));
        }
        Launcher::WarMachine => {
            for end in [-1.0, 1.0] {
                shapes.rod([0.42 * end, 0.35, 0.0], [0.52 * end, 0.35, 0.0], (0.35, 0.35), 9, LEATHER);
                shapes.beam([0.0, 1.0, -0.55], [0.9 * end, 1.0, -0.25], (0.07, 0.09), WOOD);
                shapes.beam([0.9 * end, 1.0, -0.25], [0.0, 0.85, 0.45], (0.015, 0.015), palette::WHITE);
            }
            shapes.block([0.0, 0.35, 0.0], [0.9, 0.1, 0.1], WOOD);
            shapes.block([0.0, 0.6, 0.0], [0.16, 0.55, 0.16], WOOD);
            shapes.beam([0.0, 0.78, 0.7], [0.0, 1.03, -0.8], (0.2, 0.1), WOOD);
        }
    }
}

/// Builds a round shield facing -Z. Both faces are in its warband's `colour`, with a band that tells its side.
pub fn shield(shapes: &mut ShapeBuilder, side: Side, colour: Rgb, shield: Shield) {
    let radius = if shield == Shield::Buckler { 0.19 } else { 0.37 };
    let out = |depth: f32| Vec3::NEG_Z * depth;
    let device = match side {
        _ if colour != palette::cloth(side) => palette::cloth(side),
        Side::Gold => Rgb(60, 40, 26),
        Side::Blue => palette::WHITE,
    };
    shapes.rod(out(0.0), out(0.04), (radius, radius), 12, LEATHER);
    shapes.rod(out(-0.008), out(0.055), (radius - 0.035, radius - 0.035), 12, colour);
    shapes.block(out(0.05), [0.3 * radius, 2.0 * radius - 0.09, 0.02], device);
    shapes.ball(out(0.055), [0.085, 0.085, 0.06], STEEL);
}

pub fn banner(shapes: &mut ShapeBuilder, side: Side) {
    shapes.rod([0.0, -1.1, 0.0], [0.0, 2.2, 0.0], (0.025, 0.02), 5, WOOD);
    shapes.block([0.0, 2.1, 0.0], [0.9, 0.04, 0.04], WOOD);
    shapes.block([0.0, 1.55, 0.0], [0.8, 1.1, 0.06], palette::cloth(side));
    shapes.block([0.0, 1.55, 0.0], [0.2, 1.1, 0.07], palette::WHITE);
}

/// Builds the missile that `launcher` shoots, with its head at the origin, flying along -Z.
pub fn missile(shapes: &mut ShapeBuilder, launcher: Launcher) {
    match launcher {
        Launcher::Bow | Launcher::Crossbow => {
            shapes.rod([0.0, 0.0, 0.8], Vec3::ZERO, (0.018, 0.018), 4, palette::WHITE);
            shapes.ball(Vec3::ZERO, [0.05; 3], Rgb(40, 40, 44));
            shapes.rod([0.0, 0.0, 0.8], [0.0, 0.0, 0.55], (0.07, 0.0), 3, palette::SEAM);
        }
        Launcher::BandGun => shapes.block(Vec3::ZERO, [0.06, 0.03, 0.35], Rgb(240, 120, 60)),
        Launcher::Fireball => {
            shapes.ball(Vec3::ZERO, [0.17; 3], Rgb(255, 200, 60));
            shapes.rod(Vec3::ZERO, [0.0, 0.0, 0.7], (0.17, 0.0), 6, Rgb(255, 90, 20));
        }
        Launcher::WarMachine => {
            shapes.rod([0.0, 0.0, 1.3], Vec3::ZERO, (0.04, 0.04), 5, WOOD);
            shapes.ball(Vec3::ZERO, [0.13, 0.13, 0.2], Rgb(60, 60, 66));
        }
    }
}
