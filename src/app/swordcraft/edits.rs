//! Edits to a scenario's field that need more than setting one value: snapping and placing things.

use bevy::math::Vec2;

use crate::{
    games::swordcraft::{
        deployment::SquadSpec,
        model::{Side, right_of},
        scenario::{Mode, Scenario, SquadPlacement, TerrainFeature},
        terrain::nearest_on,
    },
    text::{Label, LabelKind},
};

/// Rounds a position to the nearest half metre, which keeps the scenario's text short. A position near an edge of the
/// arena goes onto that edge, so that a river drawn across the field leaves no path round its end.
pub fn snap(at: Vec2, arena: Vec2) -> Vec2 {
    const PULL: f32 = 1.2;
    let at = Vec2::select(at.cmplt(Vec2::splat(PULL)), Vec2::ZERO, (at * 2.0).round() / 2.0);
    Vec2::select(at.cmpgt(arena - PULL), arena, at)
}

/// A capture point, flag or spawn that the user can drag.
#[derive(Debug, Clone, Copy)]
pub enum Landmark {
    Point,
    NamedPoint(usize),
    Flag(Side),
    Spawn(Side),
}

impl Landmark {
    /// The one that the pointer is on when it is at `spot`, and its position.
    pub fn near(scenario: &Scenario, spot: Vec2) -> Option<(Self, Vec2)> {
        Self::all(scenario).into_iter().find(|(_, at)| at.distance(spot) < 3.0)
    }

    fn all(scenario: &Scenario) -> Vec<(Self, Vec2)> {
        let mut all = match scenario.mode {
            Mode::Annihilation => Vec::new(),
            Mode::HoldThePoint => {
                let unnamed = scenario.points().filter(|(name, _)| name.is_none()).map(|(_, at)| (Self::Point, at));
                let named =
                    scenario.named_points.iter().enumerate().map(|(place, &(_, at))| (Self::NamedPoint(place), at));
                unnamed.chain(named).collect()
            }
            Mode::CaptureTheFlag => Side::BOTH.map(|side| (Self::Flag(side), scenario.flag(side))).into(),
        };
        all.extend(scenario.armies.iter().filter_map(|(side, army)| Some((Self::Spawn(side), army.spawn?))));
        all
    }

    pub fn put(self, scenario: &mut Scenario, at: Vec2) {
        match self {
            Self::Point => scenario.point = Some(at),
            Self::NamedPoint(place) => {
                if let Some(point) = scenario.named_points.get_mut(place) {
                    point.1 = at;
                }
            }
            Self::Flag(side) => scenario.armies[side].flag = Some(at),
            Self::Spawn(side) => scenario.armies[side].spawn = Some(at),
        }
    }

    /// The same as [`Self::near`], but never a flag, which its game cannot do without.
    pub fn erasable_near(scenario: &Scenario, spot: Vec2) -> Option<(Self, Vec2)> {
        Self::near(scenario, spot).filter(|(which, _)| !matches!(which, Self::Flag(_)))
    }

    /// With the last point gone, the game is a plain fight.
    pub fn remove(self, scenario: &mut Scenario) {
        match self {
            Self::Point => scenario.point = None,
            Self::NamedPoint(place) => drop(scenario.named_points.remove(place)),
            Self::Flag(side) => scenario.armies[side].flag = None,
            Self::Spawn(side) => scenario.armies[side].spawn = None,
        }
        if matches!(self, Self::Point | Self::NamedPoint(_))
            && scenario.point.is_none()
            && scenario.named_points.is_empty()
        {
            change_mode(scenario, Mode::Annihilation);
        }
    }
}

/// A score to win counts something else in another game, and so goes.
fn change_mode(scenario: &mut Scenario, mode: Mode) {
    scenario.score_to_win.take_if(|_| scenario.mode != mode);
    scenario.mode = mode;
}

/// Puts down a point, named by the first letter that is free, and makes the game one of holding points.
pub fn put_down_point(scenario: &mut Scenario, at: Vec2) {
    let is_free = |name: &String| scenario.named_points.iter().all(|(other, _)| !other.is(name));
    let name = ('A'..='Z').map(|letter| format!("Point {letter}")).find(is_free);
    scenario.named_points.extend(name.and_then(|name| Label::new(&name, LabelKind::Name)).map(|name| (name, at)));
    change_mode(scenario, Mode::HoldThePoint);
}

/// Moves a side's spawn. If only the lack of a respawn keeps them from using it, there is now one each minute.
pub fn set_spawn(scenario: &mut Scenario, side: Side, at: Vec2) {
    Landmark::Spawn(side).put(scenario, at);
    if scenario.armies[side].respawn_seconds.is_none() && scenario.armies[side].lives != Some(1) {
        scenario.respawn_seconds.get_or_insert(60.0);
    }
}

/// Index of the terrain feature at `at`. The smallest wins, so that a bridge is picked before its river.
pub fn feature_at(scenario: &Scenario, at: Vec2) -> Option<usize> {
    let size = |feature: &TerrainFeature| match feature.kind.is_segment() {
        true => Some(nearest_on(feature.from, feature.to, at).distance(at)).filter(|&miss| miss < 1.0),
        false => feature.rect().contains(at).then(|| 1.0 + feature.rect().size().element_product()),
    };
    let hits = scenario.terrain.iter().enumerate().filter_map(|(index, feature)| Some((index, size(feature)?)));
    hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// Sets one squad's starting position and facing, and changes nothing else.
pub fn deploy(scenario: &mut Scenario, unit: &SquadSpec, at: Vec2, facing: Vec2) {
    let at = ((at * 10.0).round() / 10.0).clamp(Vec2::ZERO, scenario.arena);
    let post = SquadPlacement { squad: unit.label(), at, facing_degrees: degrees(unit.side, facing) };
    let posts = &mut scenario.armies[unit.side].posts;
    match posts.iter_mut().find(|earlier| earlier.squad.is(&post.squad)) {
        Some(earlier) => *earlier = post,
        None => posts.push(post),
    }
}

/// The angle of `facing` in degrees, clockwise from the side's forward direction, to the nearest five.
fn degrees(side: Side, facing: Vec2) -> f32 {
    let exact = facing.dot(right_of(side.forward())).atan2(facing.dot(side.forward())).to_degrees();
    (exact / 5.0).round() * 5.0 + 0.0
}
