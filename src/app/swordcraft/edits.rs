//! The edits to the field that take more than setting one thing.

use bevy::math::Vec2;

use crate::games::swordcraft::{
    deployment::SquadSpec,
    model::{Side, right_of},
    scenario::{Feature, Post, Scenario},
    terrain::nearest_on,
};

/// To the nearest half metre, which keeps the text short, or to an edge that is near, so that a river drawn
/// across the field leaves no path round its end.
pub fn snap(at: Vec2, arena: Vec2) -> Vec2 {
    const PULL: f32 = 1.2;
    let at = Vec2::select(at.cmplt(Vec2::splat(PULL)), Vec2::ZERO, (at * 2.0).round() / 2.0);
    Vec2::select(at.cmpgt(arena - PULL), arena, at)
}

/// Stretches the terrain and everything placed along with the arena, so that nothing is left outside it.
pub fn resize(scenario: &mut Scenario, arena: Vec2) {
    let scale = arena / scenario.arena;
    let stretch = |at: &mut Vec2| *at = ((*at * scale * 100.0).round() / 100.0).min(arena);
    scenario.terrain.iter_mut().flat_map(|feature| [&mut feature.from, &mut feature.to]).for_each(stretch);
    scenario.terrain.retain(Feature::has_size);
    scenario.point.iter_mut().for_each(stretch);
    for army in scenario.armies.values_mut() {
        army.squads.iter_mut().flat_map(|squad| &mut squad.at).chain(&mut army.flag).for_each(stretch);
        army.posts.iter_mut().map(|post| &mut post.at).for_each(stretch);
    }
    scenario.arena = arena;
}

/// The piece of terrain that a click at `at` means: the smallest there, so that a bridge goes before its river.
pub fn feature_at(scenario: &Scenario, at: Vec2) -> Option<usize> {
    let size = |feature: &Feature| match feature.kind.is_segment() {
        true => Some(nearest_on(feature.from, feature.to, at).distance(at)).filter(|&miss| miss < 1.0),
        false => feature.rect().contains(at).then(|| 1.0 + feature.rect().size().element_product()),
    };
    let hits = scenario.terrain.iter().enumerate().filter_map(|(index, feature)| Some((index, size(feature)?)));
    hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// Stands one squad somewhere else, and changes nothing more.
pub fn deploy(scenario: &mut Scenario, unit: &SquadSpec, at: Vec2, facing: Vec2) {
    let at = ((at * 10.0).round() / 10.0).clamp(Vec2::ZERO, scenario.arena);
    let post = Post { squad: unit.label(), at, facing_degrees: degrees(unit.side, facing) };
    let posts = &mut scenario.armies[unit.side].posts;
    match posts.iter_mut().find(|earlier| earlier.squad.is(&post.squad)) {
        Some(earlier) => *earlier = post,
        None => posts.push(post),
    }
}

/// Clockwise from the side's own forward, to the nearest five.
fn degrees(side: Side, facing: Vec2) -> f32 {
    let exact = facing.dot(right_of(side.forward())).atan2(facing.dot(side.forward())).to_degrees();
    (exact / 5.0).round() * 5.0 + 0.0
}
