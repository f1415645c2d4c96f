//! Builds a flat-shaded, vertex-coloured mesh out of simple solids, so that one material serves for everything.

use bevy::{asset::RenderAssetUsages, prelude::*, render::mesh::PrimitiveTopology};

use crate::app::swordcraft::palette::Rgb;

#[derive(Default)]
pub struct ShapeBuilder {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
}

impl ShapeBuilder {
    /// Adds a triangle. Its corners go anticlockwise as seen from outside.
    pub fn triangle(&mut self, corners: [Vec3; 3], colour: Rgb) {
        self.blended(corners.map(|corner| (corner, colour)));
    }

    /// Adds a triangle with a colour for each corner.
    pub fn blended(&mut self, corners: [(Vec3, Rgb); 3]) {
        let [a, b, c] = corners.map(|(corner, _)| corner);
        self.positions.extend([a, b, c]);
        self.normals.extend([(b - a).cross(c - a).normalize_or(Vec3::Y); 3]);
        self.colours.extend(corners.map(|(_, colour)| Color::from(colour).to_linear().to_f32_array()));
    }

    pub fn solid(&mut self, solid: impl Into<Mesh>, place: Transform, colour: Rgb) {
        for triangle in solid.into().triangles().into_iter().flatten() {
            self.triangle(triangle.vertices.map(|corner| place.transform_point(corner)), colour);
        }
    }

    pub fn block(&mut self, centre: impl Into<Vec3>, size: impl Into<Vec3>, colour: Rgb) {
        self.solid(Cuboid::from_size(size.into()), Transform::from_translation(centre.into()), colour);
    }

    /// Adds a box that runs from one point to another. `section` is its width and height.
    pub fn beam(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, section: (f32, f32), colour: Rgb) {
        let (from, to) = (from.into(), to.into());
        let place = Transform::from_translation(from.midpoint(to)).looking_at(to, Vec3::Y);
        self.solid(Cuboid::new(section.0, section.1, from.distance(to)), place, colour);
    }

    /// Adds a cylinder or a cone, with a radius for each end.
    pub fn rod(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, radii: (f32, f32), sides: u32, colour: Rgb) {
        let (from, to) = (from.into(), to.into());
        let frustum = ConicalFrustum { radius_bottom: radii.0, radius_top: radii.1, height: from.distance(to) };
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        let place = Transform::from_translation(from.midpoint(to)).with_rotation(turn);
        self.solid(frustum.mesh().resolution(sides), place, colour);
    }

    pub fn ball(&mut self, centre: impl Into<Vec3>, radii: impl Into<Vec3>, colour: Rgb) {
        let place = Transform::from_translation(centre.into()).with_scale(radii.into());
        self.solid(Sphere::new(1.0).mesh().uv(7, 5), place, colour);
    }

    /// Adds a horizontal ring round the origin.
    pub fn ring(&mut self, inner: f32, outer: f32, sides: u32, colour: Rgb) {
        let flat = Transform::from_rotation(Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2));
        self.solid(Annulus::new(inner, outer).mesh().resolution(sides), flat, colour);
    }

    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    pub fn finish(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
    }
}
