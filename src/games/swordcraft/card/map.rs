//! The card's map: the field from above, with our side at the bottom and our left on the left.

use bevy_math::{Rect, Vec2};
use tiny_sort::stable::sort_by_key;

use super::{
    canvas::{Anchor, Canvas},
    lettering::{LEADING, TextStyle, width},
    palette::{self, ALLIES, BACKGROUND, BLUE, GOLD, GREY, SHADE, WHITE},
};
use crate::games::swordcraft::{
    deployment::{Deployment, FighterSpec, WarbandSpec},
    model::Side,
    scenario::{Mode, Terrain},
    sim::POINT_RADIUS,
};
use crate::{report::Backdrop, text::Vocabulary};

pub const ROUNDING: f32 = 22.0;
/// The ground (m) shown round a line fight, which takes up only part of its arena.
const SURROUND: f32 = 5.0;
/// To fill its frame, the map may be drawn up to this many times as large one way as the other.
const MOST_STRETCH: f32 = 1.35;
const ARROW_WIDTH: f32 = 9.0;
const BADGE_RADIUS: f32 = 21.0;
/// The most pieces of terrain that are named.
const MOST_NAMED_TERRAIN: usize = 6;

/// Where on the card each position on the field is drawn.
#[derive(Clone, Copy)]
pub struct Projection {
    pub frame: Rect,
    middle: Vec2,
    /// Pixels to a metre, across and up.
    scale: Vec2,
}

impl Projection {
    pub fn new(deployment: &Deployment, routes: &[Vec<Vec2>], frame: Rect) -> Self {
        let arena = Rect::from_corners(Vec2::ZERO, deployment.scenario.arena);
        let action = deployment.fighters.iter().map(|spec| spec.at).chain(routes.iter().flatten().copied());
        let action = action.fold(Rect::EMPTY, |area, at| area.union_point(at)).inflate(SURROUND);
        let shown = if deployment.scenario.has_parties() { arena } else { action.intersect(arena) };
        let scale = frame.size() / shown.size();
        Self { frame, middle: shown.center(), scale: scale.min(Vec2::splat(MOST_STRETCH * scale.min_element())) }
    }

    pub fn place(self, at: Vec2) -> Vec2 {
        self.frame.center() + (at - self.middle) * self.scale * Vec2::new(1.0, -1.0)
    }

    fn area(self, field: Rect) -> Rect {
        Rect::from_corners(self.place(field.min), self.place(field.max))
    }

    pub fn point_radius(self) -> f32 {
        (POINT_RADIUS * self.scale.min_element()).max(16.0)
    }

    /// Draws fighters, each at a position on the field.
    pub fn fighters(self, canvas: &mut Canvas, deployment: &Deployment, all: &[(&FighterSpec, Vec2)]) {
        let radius = (0.4 * self.scale.min_element()).clamp(3.0, 9.0);
        for colour in [ALLIES, BLUE, GOLD] {
            let own = all.iter().filter(|(spec, _)| colour_of(deployment, spec) == colour);
            canvas.dots(own.map(|&(_, at)| self.place(at)), radius, colour);
        }
    }
}

fn colour_of(deployment: &Deployment, spec: &FighterSpec) -> &'static str {
    let is_an_ally = spec.side == Side::Gold && !deployment.is_ours(deployment.squad(spec.squad));
    if is_an_ally { ALLIES } else { palette::of_side(spec.side) }
}

/// A map that is being drawn.
pub struct Map<'a> {
    deployment: &'a Deployment,
    projection: Projection,
    pub canvas: Canvas,
    /// The labels and badges, which go over everything else.
    labels: Canvas,
    /// The areas that a label must keep off.
    taken: Vec<Rect>,
}

impl<'a> Map<'a> {
    /// The ground, the objectives and an arrow for each route, with no fighters.
    pub fn new(
        deployment: &'a Deployment,
        backdrop: Option<&Backdrop>,
        projection: Projection,
        routes: &[Vec<Vec2>],
    ) -> Self {
        let (canvas, labels, taken) = Default::default();
        let mut map = Self { deployment, projection, canvas, labels, taken };
        map.ground(backdrop);
        map.objectives();
        let spots = Vec::from_iter(routes.iter().enumerate().map(|(index, route)| map.arrow(index, route)));
        spots.into_iter().enumerate().for_each(|(index, spots)| map.badge(index, &spots));
        map
    }

    /// Adds the fighters as they deploy, and names each warband. `enemy` describes an enemy that has no name.
    pub fn deploy(&mut self, enemy: &str) {
        let deployment = self.deployment;
        let all = Vec::from_iter(deployment.fighters.iter().map(|spec| (spec, spec.at)));
        self.projection.fighters(&mut self.canvas, deployment, &all);
        let footprint = |(index, warband): (usize, &'a WarbandSpec)| {
            let own =
                Vec::from_iter(deployment.fighters.iter().filter(|it| deployment.squad(it.squad).warband == index));
            let area = own.iter().fold(Rect::EMPTY, |area, spec| area.union_point(self.projection.place(spec.at)));
            Some((warband, colour_of(deployment, own.first()?), area.inflate(6.0)))
        };
        let warbands = Vec::from_iter(deployment.warbands.iter().enumerate().filter_map(footprint));
        self.taken.extend(warbands.iter().map(|&(.., area)| area));
        for (warband, colour, area) in warbands {
            let name = match (&warband.name, colour) {
                (Some(name), _) => name,
                (None, BLUE) if deployment.scenario.armies[Side::Blue].warbands.is_empty() => enemy,
                (None, _) => {
                    if colour == GOLD {
                        "Us"
                    } else {
                        "Others"
                    }
                }
            };
            let behind = if warband.side == Side::Gold { Vec2::Y } else { Vec2::NEG_Y };
            self.label(name, area, behind, TextStyle { is_bold: colour == GOLD, ..TextStyle::plain(25.0, colour) });
        }
    }

    /// Names the terrain where there is room, and draws the map on `card`.
    pub fn finish(mut self, card: &mut Canvas) {
        let terrain = &self.deployment.scenario.terrain;
        for feature in terrain.iter().filter(|it| terrain.len() <= MOST_NAMED_TERRAIN && !it.kind.is_segment()) {
            let (area, style) = (self.projection.area(feature.rect()), TextStyle::plain(20.0, "#ffffffa0"));
            let size = Vec2::new(width(feature.kind.name(), style), LEADING * style.size);
            let inside = area.intersect(self.projection.frame).inflate(-8.0);
            let corners = [Vec2::ZERO, Vec2::Y, Vec2::X, Vec2::ONE].map(|at| inside.min + at * (inside.size() - size));
            let mut spots = corners.map(|corner| Rect::from_corners(corner, corner + size)).into_iter();
            if let Some(spot) = spots.find(|&spot| inside.size().cmpge(size).all() && self.is_free(spot)) {
                self.labels.text(feature.kind.name(), spot.min, Anchor::Start, style);
                self.taken.push(spot);
            }
        }
        self.canvas.paste(&self.labels, Vec2::ZERO, 1.0, 0.0);
        card.paste_within(&self.canvas, self.projection.frame, ROUNDING);
    }

    fn ground(&mut self, backdrop: Option<&Backdrop>) {
        let (scenario, projection) = (&self.deployment.scenario, self.projection);
        self.canvas.rect(projection.frame, 0.0, "#223526");
        let arena = projection.area(Rect::from_corners(Vec2::ZERO, scenario.arena));
        self.canvas.rect(arena, 0.0, "#2f4c35");
        if let Some(backdrop) = backdrop {
            // It is dimmed, so that the light marks and words over it can be read.
            self.canvas.backdrop(backdrop, arena);
            self.canvas.rect(arena, 0.0, "#171b2490");
        }
        let mut terrain = scenario.terrain.clone();
        sort_by_key(&mut terrain, |feature| (feature.kind.is_segment(), feature.kind == Terrain::Bridge));
        for feature in terrain {
            let (colour, rounding) = match feature.kind {
                Terrain::Wall => ("#c9c9c0", 0.0),
                Terrain::Fence | Terrain::Bridge => ("#9a7a50", 0.0),
                Terrain::Water => ("#28527e", 0.0),
                Terrain::Forest => ("#1a3520", 18.0),
                Terrain::Mud => ("#51402c", 14.0),
                Terrain::Hill => ("#536d42", 30.0),
            };
            match feature.kind.is_segment() {
                true => self.canvas.line(&[feature.from, feature.to].map(|at| projection.place(at)), 6.0, colour),
                false if backdrop.is_some() => {
                    self.canvas.rect(projection.area(feature.rect()), rounding, &format!("{colour}90"))
                }
                false => self.canvas.rect(projection.area(feature.rect()), rounding, colour),
            }
        }
    }

    fn objectives(&mut self) {
        let (deployment, projection) = (self.deployment, self.projection);
        let (scenario, mut marks) = (&deployment.scenario, Vec::new());
        for (index, (_, at)) in scenario.points().enumerate().filter(|_| scenario.mode == Mode::HoldThePoint) {
            let style = TextStyle::bold(if scenario.points().count() > 5 { 22.0 } else { 30.0 }, WHITE);
            marks.push((scenario.point_name(index), at, projection.point_radius(), Vec2::NEG_Y, style));
        }
        for side in Side::BOTH.into_iter().filter(|_| scenario.mode == Mode::CaptureTheFlag) {
            let name = if side == Side::Gold { "Our flag" } else { "Their flag" };
            marks.push((
                name.into(),
                scenario.flag(side),
                14.0,
                Vec2::X,
                TextStyle::bold(25.0, palette::of_side(side)),
            ));
        }
        let spawn = deployment.our_warbands().first().and_then(|warband| warband.spawn);
        marks.extend(spawn.map(|spawn| ("Spawn".into(), spawn.at, 11.0, Vec2::X, TextStyle::plain(22.0, GREY))));
        let area = |at, radius| Rect::from_center_half_size(projection.place(at), Vec2::splat(radius));
        self.taken.extend(marks.iter().map(|&(_, at, radius, ..)| area(at, radius)));
        for (name, at, radius, side, style) in marks {
            self.canvas.circle(projection.place(at), radius, "#ffffff24", style.colour);
            if !self.label(&name, area(at, radius), side, style) {
                let style = style.fitted(&name, 2.0 * radius, 1);
                self.labels.text(&name, projection.place(at) - Vec2::Y * 0.6 * style.size, Anchor::Middle, style);
            }
        }
    }

    /// Draws the route of the sentence with that index, and returns the spots where its number could go. A route from
    /// one point to another is for later, and is dashed.
    fn arrow(&mut self, index: usize, route: &[Vec2]) -> Vec<Vec2> {
        let (projection, colour) = (self.projection, palette::of_sentence(index));
        let is_a_point = |at: Vec2| {
            self.deployment.scenario.mode == Mode::HoldThePoint
                && self.deployment.scenario.points().any(|(_, point)| point.distance(at) < 1.0)
        };
        let clearance = |at: Option<&Vec2>| at.filter(|&&at| is_a_point(at)).map_or(0.0, |_| projection.point_radius());
        let [start, end] = [route.first(), route.last()].map(clearance);
        let mut path = Vec::from_iter(route.iter().map(|&at| projection.place(self.deployment.ground.inside(at))));
        match path[..] {
            [] => Vec::new(),
            [at] => [Vec2::X, Vec2::NEG_X, Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::Y]
                .map(|side| at + side * (end + BADGE_RADIUS + 3.0))
                .into(),
            [.., before, last] => {
                let (heading, count) = ((last - before).normalize_or_zero(), path.len());
                let (tip, head) = (last - heading * end, heading * 3.4 * ARROW_WIDTH);
                path[0] = path[0].move_towards(path[1], start);
                path[count - 1] = tip - head;
                let draw = if start > 0.0 { Canvas::dashed_line } else { Canvas::line };
                draw(&mut self.canvas, &path, ARROW_WIDTH, colour);
                self.canvas.polygon(&[tip, tip - head + head.perp() * 0.6, tip - head - head.perp() * 0.6], colour);
                let longest = path.windows(2).max_by_key(|leg| leg[0].distance(leg[1]) as u32).unwrap_or(&path);
                self.taken.push(Rect::from_center_half_size(tip - head / 2.0, Vec2::splat(ARROW_WIDTH)));
                let beside = longest[0].midpoint(longest[1]) + heading.perp() * 2.0 * BADGE_RADIUS;
                [0.5, 0.25, 0.75, 0.05]
                    .map(|share| longest[0].lerp(longest[1], share))
                    .into_iter()
                    .chain([beside])
                    .collect()
            }
        }
    }

    /// Draws the number of the sentence with that index, at the first of `spots` that is free.
    fn badge(&mut self, index: usize, spots: &[Vec2]) {
        let mut areas = spots.iter().map(|&at| Rect::from_center_half_size(at, Vec2::splat(BADGE_RADIUS)));
        if let Some(area) = areas.find(|&area| self.is_free(area)) {
            self.labels.badge(index + 1, area.center(), BADGE_RADIUS, [palette::of_sentence(index), BACKGROUND]);
            self.taken.push(area);
        }
    }

    /// Writes `words` beside `area`: on that `side` of it if there is room, and otherwise on another, or smaller. Returns
    /// false if there is no room at all.
    fn label(&mut self, words: &str, area: Rect, side: Vec2, style: TextStyle) -> bool {
        let (style, frame) =
            (style.fitted(words, self.projection.frame.width() / 3.0, 1), self.projection.frame.inflate(-4.0));
        let beside = |style: TextStyle, side: Vec2| {
            let half = Vec2::new(width(words, style) + 0.6 * style.size, 1.4 * style.size) / 2.0;
            let centre = area.center() + side * (area.half_size() + half + 3.0);
            (Rect::from_center_half_size(centre.clamp(frame.min + half, frame.max - half), half), style)
        };
        let across = side.perp();
        let sides = [side, side + across, side - across, across, -across, -side, across - side, -across - side];
        let mut spots =
            [1.0, 0.8, 0.6].into_iter().flat_map(|scale| sides.map(|side| beside(style.scaled(scale), side)));
        let Some((chip, style)) = spots.find(|&(chip, _)| self.is_free(chip)) else { return false };
        self.labels.rect(chip, 10.0, SHADE);
        self.labels.text(words, chip.center() - Vec2::Y * 0.6 * style.size, Anchor::Middle, style);
        self.taken.push(chip);
        true
    }

    fn is_free(&self, area: Rect) -> bool {
        self.projection.frame.union(area) == self.projection.frame
            && self.taken.iter().all(|taken| taken.intersect(area).is_empty())
    }
}
