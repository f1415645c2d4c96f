//! The 3D view of the battlefield, drawn from the recording alone.

mod armoury;
mod banners;
mod bearing;
mod camera;
mod director;
mod drag;
mod draw_list;
mod effects;
mod figure;
mod framing;
mod graphics;
mod labels;
mod landscape;
mod marks;
mod materials;
mod model;
mod overlays;
pub mod pointer;
mod posture;
mod scenery;
mod shapes;
mod stage;
mod troops;

use bevy::prelude::*;
use bevy_egui::egui;

use crate::games::swordcraft::terrain::Ground;

pub fn plugin(app: &mut App) {
    app.add_plugins((camera::plugin, scenery::plugin, stage::plugin, graphics::plugin));
    app.add_plugins((overlays::plugin, labels::plugin, pointer::plugin));
}

/// Only the per-frame placing of models, which needs no renderer. For tests and benchmarks.
pub fn headless_plugin(app: &mut App) {
    app.init_resource::<Assets<Mesh>>().init_resource::<Assets<StandardMaterial>>().add_plugins(stage::plugin);
    app.world_mut().spawn((camera::FieldCamera, Transform::default()));
}

fn to_vec2(position: egui::Pos2) -> Vec2 {
    Vec2::new(position.x, position.y)
}

/// Converts a field position to world space. The field's y becomes -Z, which preserves the fighters' left and right.
pub fn lift(at: Vec2, height: f32) -> Vec3 {
    Vec3::new(at.x, height, -at.y)
}

/// Converts a point in world space to a field position: the inverse of [`lift`].
fn flatten(point: Vec3) -> Vec2 {
    Vec2::new(point.x, -point.z)
}

/// The point in world space that is `above` metres over the ground at the field position `at`.
fn over(ground: &Ground, at: Vec2, above: f32) -> Vec3 {
    lift(at, ground.height(at) + above)
}

/// The rotation that turns a model, which is built facing -Z, to face along `facing`.
fn turn(facing: Vec2) -> Quat {
    Quat::from_rotation_y((-facing.x).atan2(facing.y))
}
