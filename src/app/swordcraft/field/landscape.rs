//! The grass, the boundary and the terrain, as meshes.

use bevy::prelude::*;

use super::{armoury::WOOD, lift, over, shapes::ShapeBuilder};
use crate::{
    app::swordcraft::palette::{self, Rgb},
    dice::{Dice, RunId},
    games::swordcraft::{
        deployment::Deployment,
        model::Side,
        scenario::{Terrain, TerrainFeature},
        terrain::Ground,
    },
};

/// Radius of the sky dome, in metres. The grass reaches half as far.
pub const SKY_RADIUS: f32 = 4000.0;
pub const WALL_HEIGHT: f32 = 1.8;
pub const FENCE_HEIGHT: f32 = 1.0;
const GRASS: Rgb = Rgb(112, 152, 82);
const STONE: Rgb = Rgb(158, 154, 146);
/// The budget of trees, stones, posts and planks for all the terrain, so that a huge field stays quick to build.
const DETAIL_BUDGET: usize = 3000;

/// A random stream with a fixed seed, so that the scenery is the same every time.
fn scatter(stream: u32) -> Dice {
    Dice::new(RunId { seed: 0, run: 0 }, stream)
}

/// The mesh of the ground: grass, forest floor, mud, water and boundary lines. It receives shadows but casts none.
/// With `has_picture`, it leaves out the arena's grass.
pub fn ground(deployment: &Deployment, has_picture: bool) -> Mesh {
    let (scenario, ground) = (&deployment.scenario, &deployment.ground);
    let mut shapes = ShapeBuilder::default();
    let mut builder = GroundBuilder { shapes: &mut shapes, ground, dice: scatter(0) };
    // The outfield is a frame round the arena. A sheet under the arena would draw those pixels twice.
    let (far, Vec2 { x: width, y: depth }) = (SKY_RADIUS / 2.0, scenario.arena);
    for [x0, y0, x1, y1] in
        [[-far, -far, far, 0.0], [-far, depth, far, far], [-far, 0.0, 0.0, depth], [width, 0.0, far, depth]]
    {
        builder.lay(Rect::new(x0, y0, x1, y1), 0.0, 1.0, 0.0, |_| GRASS.shaded(0.88));
    }
    let grass = |at: Vec2| {
        let is_mown = ((at.y / 5.0) as u32).is_multiple_of(2);
        let Rgb(r, g, b) = GRASS.shaded(if is_mown { 1.0 } else { 1.05 });
        let dryness = (ground.height(at) * 14.0) as u8;
        Rgb(r + dryness, g + dryness / 2, b)
    };
    if !has_picture {
        builder.lay(Rect::new(0.0, 0.0, width, depth), 0.0, 100.0, 0.018, grass);
    }

    let max_cells = (DETAIL_BUDGET as f32 * 4.0 / scenario.terrain.len().max(1) as f32).sqrt().min(60.0);
    for (layer, kind) in (1..).zip([Terrain::Forest, Terrain::Mud, Terrain::Water]) {
        for feature in scenario.terrain.iter().filter(|feature| feature.kind == kind) {
            let above = 0.012 * layer as f32;
            if kind == Terrain::Water {
                builder.lay(feature.rect().inflate(0.35), above - 0.006, max_cells, 0.04, |_| Rgb(190, 176, 128));
            }
            builder.lay(feature.rect(), above, max_cells, 0.06, |_| palette::terrain(kind));
        }
    }
    for [x0, y0, x1, y1] in
        [[0.0, 0.0, width, 0.0], [0.0, depth, width, depth], [0.0, 0.0, 0.0, depth], [width, 0.0, width, depth]]
    {
        builder.lay(Rect::new(x0, y0, x1, y1).inflate(0.1), 0.045, 1.0, 0.0, |_| palette::WHITE);
    }
    shapes.finish()
}

/// The arena's ground, for a picture to cover.
pub fn picture_ground(ground: &Ground) -> Mesh {
    let mut shapes = ShapeBuilder::default();
    let mut builder = GroundBuilder { shapes: &mut shapes, ground, dice: scatter(0) };
    builder.lay(Rect::from_corners(Vec2::ZERO, ground.arena), 0.0, 100.0, 0.0, |_| Rgb(205, 205, 205));
    let uvs = Vec::from_iter(shapes.positions().iter().map(|at| Vec2::Y + at.xz() / ground.arena));
    shapes.finish().with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
}

struct GroundBuilder<'a> {
    shapes: &'a mut ShapeBuilder,
    ground: &'a Ground,
    dice: Dice,
}

impl GroundBuilder<'_> {
    /// Covers `area` with triangles about a metre across, `above` metres over the ground, in at most `max_cells` cells
    /// each way. The brightness of each varies at random by up to the fraction `mottle`.
    fn lay(&mut self, area: Rect, above: f32, max_cells: f32, mottle: f32, colour: impl Fn(Vec2) -> Rgb) {
        let cells = area.size().ceil().clamp(Vec2::ONE, Vec2::splat(max_cells.ceil()));
        for (column, row) in (0..cells.x as u32).flat_map(|column| (0..cells.y as u32).map(move |row| (column, row))) {
            let corner = |x: u32, y: u32| area.min + area.size() * UVec2::new(column + x, row + y).as_vec2() / cells;
            for facet in [[corner(0, 0), corner(1, 0), corner(1, 1)], [corner(0, 0), corner(1, 1), corner(0, 1)]] {
                let shade = colour(facet.iter().sum::<Vec2>() / 3.0).shaded(1.0 + self.dice.between(-mottle, mottle));
                self.shapes.triangle(facet.map(|at| over(self.ground, at, above)), shade);
            }
        }
    }
}

/// The mesh of everything upright: walls, fences, bridges, trees, tents and corner flags.
pub fn props(deployment: &Deployment) -> Mesh {
    let (scenario, ground) = (&deployment.scenario, &deployment.ground);
    let mut builder = PropBuilder {
        shapes: ShapeBuilder::default(),
        ground,
        dice: scatter(1),
        max_parts: (DETAIL_BUDGET / scenario.terrain.len().max(6)) as f32,
    };
    builder.surroundings();
    for feature in &scenario.terrain {
        match feature.kind {
            Terrain::Wall => builder.wall(feature),
            Terrain::Fence => builder.rail(feature.from, feature.to, FENCE_HEIGHT),
            Terrain::Bridge => builder.bridge(feature.rect()),
            Terrain::Forest => builder.forest(feature.rect()),
            Terrain::Water | Terrain::Mud | Terrain::Hill => {}
        }
    }
    builder.shapes.finish()
}

struct PropBuilder<'a> {
    shapes: ShapeBuilder,
    ground: &'a Ground,
    dice: Dice,
    /// The most parts that one piece of terrain may have.
    max_parts: f32,
}

impl PropBuilder<'_> {
    /// Splits a line into equal segments of about `length` metres, and yields the ends of each.
    fn segments(&self, from: Vec2, to: Vec2, length: f32) -> impl Iterator<Item = (Vec2, Vec2)> + use<> {
        let count = (from.distance(to) / length).ceil().clamp(1.0, self.max_parts);
        (0..count as u32)
            .map(move |part| (from.lerp(to, part as f32 / count), from.lerp(to, (part + 1) as f32 / count)))
    }

    fn wall(&mut self, wall: &TerrainFeature) {
        for (course, length) in [(0.5, 1.1), (1.5, 0.8), (2.5, 1.3)] {
            for (from, to) in self.segments(wall.from, wall.to, length) {
                let (thickness, shade) = (self.dice.between(0.24, 0.32), self.dice.between(0.82, 1.1));
                let [from, to] = [from, to].map(|end| over(self.ground, end, course * WALL_HEIGHT / 3.0));
                self.shapes.beam(from, to, (thickness, WALL_HEIGHT / 3.0), STONE.shaded(shade));
            }
        }
    }

    fn rail(&mut self, from: Vec2, to: Vec2, height: f32) {
        let ground = self.ground;
        self.shapes.block(over(ground, from, height / 2.0), [0.13, height + 0.15, 0.13], WOOD.shaded(0.8));
        for (from, to) in self.segments(from, to, 1.8) {
            self.shapes.block(over(ground, to, height / 2.0), [0.13, height + 0.15, 0.13], WOOD.shaded(0.8));
            for share in [0.45, 0.9] {
                let [from, to] = [from, to].map(|end| over(ground, end, height * share));
                self.shapes.beam(from, to, (0.05, 0.1), WOOD);
            }
        }
    }

    /// Builds a bridge, with planks across the direction of travel and a rail on each side that has water beside it.
    fn bridge(&mut self, deck: Rect) {
        let centre = deck.center();
        let is_wet = |side: Vec2| self.ground.is_in(Terrain::Water, centre + side * (deck.half_size() + 0.3));
        let wet_sides: Vec<_> =
            [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter().filter(|&side| is_wet(side)).collect();
        let across =
            wet_sides.first().map_or(if deck.width() < deck.height() { Vec2::X } else { Vec2::Y }, |side| side.abs());
        let (half_span, half_width) = (deck.half_size() * across.yx(), deck.half_size() * across);
        for (from, to) in self.segments(centre - half_span, centre + half_span, 0.4) {
            let shade = WOOD.shaded(self.dice.between(0.95, 1.25));
            let [from, to] = [from, from.lerp(to, 0.93)].map(|end| over(self.ground, end, 0.02));
            self.shapes.beam(from, to, (2.0 * half_width.length(), 0.09), shade);
        }
        for side in wet_sides.into_iter().filter(|side| side.abs() == across) {
            let edge = centre + side * deck.half_size();
            self.rail(edge - half_span, edge + half_span, 0.8);
        }
    }

    fn forest(&mut self, wood: Rect) {
        let pitch = (wood.size().element_product() / self.max_parts).sqrt().max(3.2);
        let count = (wood.size() / pitch).round().max(Vec2::ONE);
        for (x, y) in (0..count.x as u32).flat_map(|x| (0..count.y as u32).map(move |y| (x, y))) {
            let within = Vec2::new(self.dice.between(0.15, 0.85), self.dice.between(0.15, 0.85));
            let at = wood.min + wood.size() * (UVec2::new(x, y).as_vec2() + within) / count;
            if !self.ground.is_in(Terrain::Water, at) {
                self.tree(at, 1.0);
            }
        }
    }

    /// A gum tree: bare below, so that fighters can be seen under it.
    fn tree(&mut self, at: Vec2, size: f32) {
        let (foot, dice) = (over(self.ground, at, 0.0), &mut self.dice);
        let fork = foot + Vec3::new(dice.between(-0.3, 0.3), dice.between(2.6, 3.6), dice.between(-0.3, 0.3)) * size;
        self.shapes.rod(foot, fork, (0.16 * size, 0.09 * size), 5, Rgb(196, 182, 160));
        for _ in 0..3 {
            let crown =
                fork + Vec3::new(dice.between(-0.7, 0.7), dice.between(0.2, 1.1), dice.between(-0.7, 0.7)) * size;
            let radius = dice.between(0.65, 1.0) * size;
            let place = Transform::from_translation(crown).with_scale(Vec3::new(radius, radius * 0.75, radius));
            if let Ok(leaves) = Sphere::new(1.0).mesh().ico(0) {
                self.shapes.solid(leaves, place, Rgb(70, 124, 66).shaded(dice.between(0.8, 1.25)));
            }
        }
    }

    /// Corner flags, each side's tents behind its edge, and trees well back from the field.
    fn surroundings(&mut self) {
        let arena = self.ground.arena;
        for side in Side::BOTH {
            for right in [-0.5, 0.5] {
                let foot = lift(side.to_field(arena, right * arena.x, 0.0), 0.0);
                self.shapes.rod(foot, foot + Vec3::Y * 2.2, (0.04, 0.03), 5, palette::WHITE);
                self.shapes.block(foot + Vec3::new(0.35, 1.95, 0.0), [0.7, 0.45, 0.04], palette::cloth(side));
            }
            for right in [-0.42, -0.3, 0.36] {
                let foot =
                    lift(side.to_field(arena, right * arena.x.max(40.0), -5.0 - self.dice.between(0.0, 2.0)), 0.0);
                self.shapes.rod(foot, foot + Vec3::Y * 1.7, (1.9, 1.7), 8, palette::WHITE);
                self.shapes.rod(foot + Vec3::Y * 1.7, foot + Vec3::Y * 3.2, (1.95, 0.0), 8, palette::cloth(side));
            }
        }
        for _ in 0..110 {
            let heading = Vec2::from_angle(self.dice.between(0.0, std::f32::consts::TAU));
            let to_edge = (arena / 2.0 / heading.abs()).min_element();
            let at = arena / 2.0 + heading * (to_edge + self.dice.between(18.0, 70.0));
            let size = self.dice.between(1.3, 2.3);
            // No trees on the near side, where they would block the camera's first view.
            if heading.y > -0.45 {
                self.tree(at, size);
            }
        }
    }
}
