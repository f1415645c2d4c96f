//! Meshes for a fighter's body, 1.8 m tall and facing -Z. Each grade of armour adds a visible piece.

use bevy::prelude::*;

use super::{
    armoury::{LEATHER, STEEL},
    shapes::ShapeBuilder,
};
use crate::{
    app::swordcraft::palette::{self, Rgb},
    games::swordcraft::model::{Armour, Helm, Side},
};

/// Position of the right hip joint, in metres from the feet.
pub const HIP: Vec3 = Vec3::new(0.1, 0.88, 0.0);
/// Position of the right shoulder joint, in metres from the feet.
pub const SHOULDER: Vec3 = Vec3::new(0.24, 1.38, 0.0);
/// How far the body drops when kneeling, in metres.
pub const KNEEL_DROP: f32 = 0.4;

const SKIN: Rgb = Rgb(214, 160, 120);
const HAIR: Rgb = Rgb(84, 54, 34);
const MAIL: Rgb = Rgb(128, 134, 144);
const DARK: Rgb = Rgb(34, 30, 30);

/// The clothing that tells healers and mages from other fighters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Costume {
    Tabard,
    Healer,
    Mage,
}

/// The tabard is in their warband's `colour`. Sleeves and hose are always in their side's.
pub fn body(shapes: &mut ShapeBuilder, side: Side, colour: Rgb, costume: Costume, armour: Armour, helm: Helm) {
    let cloth = palette::cloth(side);
    let (coat, hem) = match costume {
        Costume::Tabard => (colour, 0.66),
        Costume::Healer => (palette::WHITE, 0.35),
        Costume::Mage => (colour.shaded(0.75), 0.25),
    };
    // The trunk is oval in section: wider than it is deep.
    let mut trunk = |low: f32, high: f32, radius_bottom: f32, radius_top: f32, colour| {
        let frustum = ConicalFrustum { radius_bottom, radius_top, height: high - low }.mesh().resolution(8);
        let place = Transform::from_xyz(0.0, (low + high) / 2.0, 0.0);
        shapes.solid(frustum, place.with_scale(Vec3::new(1.0, 1.0, 0.68)), colour);
    };
    trunk(hem, 0.98, 0.25, 0.18, coat);
    trunk(0.98, 1.45, 0.18, 0.245, coat);
    trunk(0.95, 1.02, 0.2, 0.2, if costume == Costume::Healer { cloth } else { DARK });
    match armour {
        Armour::None | Armour::Quarter => {}
        Armour::Half => trunk(1.02, 1.24, 0.2, 0.235, LEATHER),
        Armour::ThreeQuarter | Armour::Full => trunk(1.02, 1.28, 0.2, 0.24, MAIL),
        Armour::FullPlate => {
            trunk(1.02, 1.47, 0.205, 0.27, STEEL);
            trunk(0.8, 0.95, 0.245, 0.205, STEEL);
        }
    }
    if armour == Armour::FullPlate || costume == Costume::Healer {
        // Their colour must still show, front and back.
        shapes.block([0.0, 1.22, 0.0], [0.13, 0.42, 0.385], colour);
    }
    if costume == Costume::Healer {
        shapes.block([0.0, 1.28, 0.0], [0.32, 0.11, 0.38], colour);
    }
    let pauldron = match armour {
        Armour::None => cloth,
        Armour::Quarter | Armour::Half | Armour::ThreeQuarter => LEATHER,
        Armour::Full | Armour::FullPlate => STEEL,
    };
    let size = if armour == Armour::None {
        0.075
    } else if armour == Armour::FullPlate {
        0.125
    } else {
        0.1
    };
    for x in [-SHOULDER.x, SHOULDER.x] {
        shapes.ball([x, 1.41, 0.0], [size, size * 0.8, size * 1.1], pauldron);
    }
    head(shapes, cloth, costume, helm);
}

fn head(shapes: &mut ShapeBuilder, cloth: Rgb, costume: Costume, helm: Helm) {
    shapes.ball([0.0, 1.61, 0.0], [0.125, 0.15, 0.13], SKIN);
    for x in [-0.048, 0.048] {
        shapes.block([x, 1.62, -0.115], [0.028, 0.028, 0.02], DARK);
    }
    match (helm, costume) {
        (Helm::None, Costume::Mage) => shapes.rod([0.0, 1.68, 0.0], [0.0, 2.05, 0.05], (0.2, 0.0), 7, cloth),
        (Helm::None, Costume::Healer) => shapes.ball([0.0, 1.65, 0.04], [0.15, 0.16, 0.14], palette::WHITE),
        (Helm::None, Costume::Tabard) => shapes.ball([0.0, 1.675, 0.025], [0.135, 0.11, 0.135], HAIR),
        (Helm::Light, _) => {
            shapes.ball([0.0, 1.69, 0.0], [0.14, 0.115, 0.145], MAIL);
            shapes.rod([0.0, 1.655, 0.0], [0.0, 1.695, 0.0], (0.15, 0.15), 8, cloth);
        }
        (Helm::Medium, _) => {
            shapes.rod([0.0, 1.66, 0.0], [0.0, 1.88, 0.0], (0.15, 0.02), 8, STEEL);
            shapes.rod([0.0, 1.64, 0.0], [0.0, 1.68, 0.0], (0.22, 0.15), 8, STEEL);
        }
        (Helm::Heavy, _) => {
            shapes.rod([0.0, 1.47, 0.0], [0.0, 1.79, 0.0], (0.155, 0.145), 8, STEEL);
            shapes.block([0.0, 1.65, -0.125], [0.19, 0.03, 0.06], DARK);
            shapes.ball([0.0, 1.84, 0.03], [0.04, 0.09, 0.15], cloth);
        }
    }
}

/// The colours of the thigh and the shin.
fn legwear(side: Side, armour: Armour) -> (Rgb, Rgb) {
    let hose = palette::cloth(side).shaded(0.62);
    match armour {
        Armour::FullPlate => (STEEL, STEEL),
        Armour::Full => (MAIL, STEEL),
        Armour::ThreeQuarter => (hose, MAIL),
        _ => (hose, hose),
    }
}

/// Builds both legs, with one knee on the ground, for a body that has been lowered by [`KNEEL_DROP`].
pub fn kneeling(shapes: &mut ShapeBuilder, side: Side, armour: Armour) {
    let (thigh, shin) = legwear(side, armour);
    let (raised, grounded) = (([-HIP.x, 0.9, -0.42], [-HIP.x, 0.48, -0.42]), ([HIP.x, 0.47, 0.02], [HIP.x, 0.5, 0.42]));
    for (knee, ankle) in [raised, grounded] {
        shapes.rod(knee, [knee[0], HIP.y, 0.0], (0.072, 0.095), 6, thigh);
        shapes.rod(ankle, knee, (0.058, 0.075), 6, shin);
        shapes.block(Vec3::from(ankle) - Vec3::Y * 0.03, [0.12, 0.1, 0.22], LEATHER.shaded(0.6));
    }
}

/// Builds one straight leg, hanging from a hip at the origin.
pub fn leg(shapes: &mut ShapeBuilder, side: Side, armour: Armour) {
    let (thigh, shin) = legwear(side, armour);
    shapes.rod([0.0, -0.45, -0.02], Vec3::ZERO, (0.072, 0.095), 6, thigh);
    shapes.rod([0.0, -0.8, 0.0], [0.0, -0.45, -0.02], (0.058, 0.075), 6, shin);
    shapes.block([0.0, -0.83, -0.045], [0.12, 0.1, 0.25], LEATHER.shaded(0.6));
}

pub fn arm(shapes: &mut ShapeBuilder, side: Side, armour: Armour) {
    let cloth = palette::cloth(side);
    let (upper, lower) = match armour {
        Armour::None => (cloth, SKIN),
        Armour::Quarter | Armour::Half => (cloth, LEATHER),
        Armour::ThreeQuarter | Armour::Full => (cloth, MAIL),
        Armour::FullPlate => (STEEL, STEEL),
    };
    let elbow = [0.0, -0.08, -0.5];
    shapes.rod(Vec3::ZERO, elbow, (0.065, 0.056), 5, upper);
    shapes.rod(elbow, [0.0, 0.0, -0.92], (0.056, 0.046), 5, lower);
    shapes.ball([0.0, 0.0, -1.0], [0.055, 0.055, 0.12], SKIN);
}
