//! Meshes for what is drawn on the field but is not there: hit points, events and the state of a point.
//!
//! Each kind of event has a shape and a colour of its own, so that they differ from afar and without colour vision.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use bevy::prelude::*;

use super::{armoury::WOOD, shapes::ShapeBuilder};
use crate::{
    app::swordcraft::palette::{self, Rgb},
    games::swordcraft::model::Side,
};

/// The top of the flag that stands on a point, in metres.
pub const POINT_FLAG_HEIGHT: f32 = 6.0;
const DARK: Rgb = Rgb(22, 24, 28);

/// Builds a square for each hit point, facing +Z, in one row or, past eight, in two.
pub fn pips(shapes: &mut ShapeBuilder, side: Side, hp: u8, max: u8) {
    const PITCH: f32 = 0.085;
    let across = if max > 8 { max.div_ceil(2) } else { max };
    let mut square = |centre: Vec3, size: f32, colour| {
        shapes.solid(Rectangle::new(size, size), Transform::from_translation(centre), colour)
    };
    for pip in 0..max {
        let centre =
            Vec3::new(f32::from(pip % across) - f32::from(across - 1) / 2.0, f32::from(pip / across), 0.0) * PITCH;
        square(centre, PITCH + 0.012, DARK);
        square(centre + Vec3::Z * 0.01, PITCH - 0.018, if pip < hp { palette::ink(side) } else { Rgb(78, 50, 50) });
    }
}

/// A red burst with a pale heart. Like the other events' marks, it faces +Z and has a radius of one.
pub fn hit(shapes: &mut ShapeBuilder) {
    const RAYS: u8 = 7;
    for (size, depth, colour) in [(1.0, 0.0, Rgb(255, 40, 30)), (0.45, 0.02, Rgb(255, 236, 200))] {
        for ray in 0..RAYS {
            let corner = |offset: f32, radius: f32| {
                (Vec2::from_angle((f32::from(ray) + offset) / f32::from(RAYS) * TAU) * radius * size).extend(depth)
            };
            shapes.triangle([corner(-1.3, 0.35), corner(0.0, 1.0), corner(1.3, 0.35)], colour);
        }
    }
}

/// A white ring.
pub fn block(shapes: &mut ShapeBuilder) {
    shapes.solid(Annulus::new(0.68, 1.0).mesh().resolution(14), Transform::IDENTITY, Rgb(255, 255, 255));
}

/// An upright green cross.
pub fn heal(shapes: &mut ShapeBuilder) {
    cross(shapes, 0.0, [Rgb(255, 255, 255), Rgb(20, 214, 96)]);
}

/// A dark diagonal cross, edged in the colour of the side that has lost someone.
pub fn fall(shapes: &mut ShapeBuilder, side: Side) {
    cross(shapes, FRAC_PI_4, [palette::ink(side), DARK]);
}

fn cross(shapes: &mut ShapeBuilder, angle: f32, [edge, heart]: [Rgb; 2]) {
    for (length, width, depth, colour) in [(2.0, 0.8, 0.0, edge), (1.74, 0.54, 0.02, heart)] {
        for turn in [angle, angle + FRAC_PI_2] {
            let place = Transform::from_xyz(0.0, 0.0, depth).with_rotation(Quat::from_rotation_z(turn));
            shapes.solid(Rectangle::new(length, width), place, colour);
        }
    }
}

/// A pole with a flag in the colour of the side that holds the point, or a white one.
pub fn point_flag(shapes: &mut ShapeBuilder, holder: Option<Side>) {
    shapes.rod(Vec3::ZERO, Vec3::Y * POINT_FLAG_HEIGHT, (0.08, 0.05), 5, WOOD);
    shapes.block([0.95, POINT_FLAG_HEIGHT - 0.7, 0.0], [1.9, 1.2, 0.06], holder.map_or(palette::WHITE, palette::cloth));
}
