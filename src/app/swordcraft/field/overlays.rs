//! Gizmo lines over the field: orders, the selection, spawns, and a preview of the current drag.

use bevy::prelude::*;

use super::{
    drag::{Drag, DragTarget, Erasable, HANDLE_RADIUS, rotation_handle},
    over,
    troops::InterpolatedFighter,
};
use crate::{
    app::{
        shell::{Phase, Shell},
        swordcraft::{
            edits,
            palette::{self, Rgb},
            playground::Playground,
            view::Tool,
        },
    },
    games::swordcraft::{
        model::{Order, right_of},
        scenario::TerrainFeature,
        sim::{Objective, POINT_RADIUS, squad::OrderReason},
        terrain::Ground,
    },
};

/// The longest that an order's arrow is drawn, in metres, unless the squad was commanded to advance.
const MAX_ARROW_LENGTH: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut store: ResMut<GizmoConfigStore>| {
        store.config_mut::<DefaultGizmoConfigGroup>().0.line_width = 3.0
    })
    .add_systems(Update, (mark_orders, mark_selection, mark_spawns_and_homes, preview_drag).in_set(Phase::Draw));
}

/// Draws gizmo lines that follow the height of the ground.
struct GroundGizmos<'a, 'w, 's> {
    gizmos: Gizmos<'w, 's>,
    ground: &'a Ground,
}

impl<'a, 'w, 's> GroundGizmos<'a, 'w, 's> {
    fn new(gizmos: Gizmos<'w, 's>, playground: &'a Playground) -> Self {
        Self { gizmos, ground: &playground.playback.recording().deployment.ground }
    }

    fn line(&mut self, points: impl IntoIterator<Item = Vec2>, colour: Rgb) {
        self.gizmos.linestrip(points.into_iter().map(|at| over(self.ground, at, 0.14)), colour);
    }

    fn circle(&mut self, centre: Vec2, radius: f32, colour: Rgb) {
        let steps = if radius < 1.0 { 12 } else { 40 };
        let angles = (0..=steps).map(|step| step as f32 / steps as f32 * std::f32::consts::TAU);
        self.line(angles.map(|angle| centre + Vec2::from_angle(angle) * radius), colour);
    }

    /// A quarter of a circle, on the side of `centre` that is `towards`.
    fn arc(&mut self, centre: Vec2, towards: Vec2, colour: Rgb) {
        self.line((-4..=4).map(|step| centre + Vec2::from_angle(step as f32 * 0.2).rotate(towards)), colour);
    }

    /// Leaves out whatever lies beyond the arena.
    fn dashed_circle(&mut self, centre: Vec2, radius: f32, colour: Rgb) {
        const DASHES: u8 = 24;
        for dash in 0..DASHES {
            let angles = [0.0, 0.5].map(|part| (f32::from(dash) + part) / f32::from(DASHES) * std::f32::consts::TAU);
            let ends = angles.map(|angle| centre + Vec2::from_angle(angle) * radius);
            if ends.iter().all(|&end| self.ground.inside(end) == end) {
                self.line(ends, colour);
            }
        }
    }

    fn arrow(&mut self, from: Vec2, to: Vec2, colour: Rgb) {
        let back = (from - to).normalize_or_zero() * 0.8;
        self.line([from, to], colour);
        self.line([to + back + right_of(back) * 0.6, to, to + back - right_of(back) * 0.6], colour);
    }

    fn outline(&mut self, feature: &TerrainFeature, colour: Rgb) {
        let (a, b) = (feature.from, feature.to);
        let upright = [(a, 0.1), (a, 1.9), (b, 1.9), (b, 0.1), (a, 0.1)];
        match feature.kind.is_segment() {
            true => self.gizmos.linestrip(upright.map(|(at, up)| over(self.ground, at, up)), colour),
            false => self.line([a, Vec2::new(b.x, a.y), b, Vec2::new(a.x, b.y), a], colour),
        }
    }
}

fn mark_orders(gizmos: Gizmos, shell: Res<Shell>, playground: Res<Playground>) {
    let (mut pen, recording) = (GroundGizmos::new(gizmos, &playground), playground.playback.recording());
    let squads = recording.deployment.all_squad_ids().map(|id| recording.deployment.squad(id));
    let decisions = squads.zip(&recording.thought(playground.playback.tick()).decisions);
    for (unit, decision) in decisions.filter(|(_, decision)| shell.preferences.shows_orders && decision.standing > 0) {
        // A squad that was sent somewhere shows its destination, however far away.
        let is_sent = decision.told == Some(Order::Advance) && matches!(decision.motive, OrderReason::Commanded { .. });
        let way = (decision.goal - decision.centre).clamp_length_max(if is_sent { f32::MAX } else { MAX_ARROW_LENGTH });
        if way.length() > 2.5 && !decision.motive.is_in_place() {
            pen.arrow(decision.centre + way.normalize(), decision.centre + way, palette::ink(unit.side));
        }
    }
}

fn mark_selection(gizmos: Gizmos, playground: Res<Playground>) {
    let Some(selection) = playground.view.selection else { return };
    let (mut pen, recording) = (GroundGizmos::new(gizmos, &playground), playground.playback.recording());
    let interpolate = |id| InterpolatedFighter::of(recording, playground.playback.moment(), id);
    let unit = recording.deployment.squad(selection.squad);
    for member in recording
        .people_of(selection.squad, playground.playback.tick())
        .map(interpolate)
        .filter(|member| member.pose.is_up())
    {
        pen.circle(member.at, 0.34, palette::WHITE);
    }
    if let Some(chosen) = selection.fighter.map(interpolate) {
        pen.circle(chosen.at, 0.62, palette::HEALING);
        if let Some(target) = chosen.pose.target().map(interpolate) {
            pen.circle(target.at, 0.5, palette::SEAM);
        }
    }
    if let Some(id) = selection.fighter {
        let (snapshot, chosen) = (recording.snapshot(playground.playback.tick()), interpolate(id));
        if chosen.pose.is_up() && snapshot[id].shield.is_some() && !snapshot.is_guarded(id) {
            let open_side = (right_of(chosen.facing) * snapshot[id].hand.sign() + chosen.facing).normalize_or_zero();
            [0.8, 0.86, 0.92].into_iter().for_each(|radius| pen.arc(chosen.at, open_side * radius, palette::SEAM));
        }
    }
    if playground.view.tool == Tool::Deploy && !unit.is_spare {
        pen.line([unit.anchor, rotation_handle(unit) - unit.facing * HANDLE_RADIUS], palette::WHITE);
        pen.circle(rotation_handle(unit), HANDLE_RADIUS, palette::WHITE);
    }
}

fn mark_spawns_and_homes(gizmos: Gizmos, playground: Res<Playground>) {
    let mut pen = GroundGizmos::new(gizmos, &playground);
    for (side, army) in &playground.shown_scenario().written().armies {
        if let Some(spawn) = army.spawn {
            for radius in [1.5, 2.0] {
                pen.circle(spawn, radius, palette::ink(side));
            }
        }
    }
    for warband in &playground.playback.recording().deployment.warbands {
        if let Some(spawn) = warband.spawn {
            pen.dashed_circle(spawn.at, spawn.safe_radius, palette::ink(warband.side));
        }
    }
    if let Objective::Flags(flags) = &playground.playback.recording().frame(playground.playback.tick()).objective {
        for (side, flag) in flags {
            pen.circle(flag.home, 1.2, palette::ink(side));
        }
    }
}

fn preview_drag(gizmos: Gizmos, playground: Res<Playground>, drag: Res<Drag>) {
    let (mut pen, deployment) = (GroundGizmos::new(gizmos, &playground), &playground.playback.recording().deployment);
    match (drag.target, drag.hover, playground.view.tool) {
        (Some(DragTarget::Terrain(feature)), ..) => pen.outline(&feature, palette::WHITE),
        (Some(DragTarget::Landmark { at, .. }), ..) => pen.circle(at, 1.5, palette::WHITE),
        (Some(DragTarget::Squad { id, at, facing, .. }), ..) => {
            for place in deployment.squads.get(id.index()).into_iter().flat_map(|unit| unit.ranks.places()) {
                pen.circle(place.at(at, facing), 0.3, palette::HEALING);
            }
            pen.arrow(at, at + facing * 3.0, palette::HEALING);
        }
        (_, Some(spot), Tool::Draw(_)) => pen.circle(edits::snap(spot, deployment.scenario.arena), 0.4, palette::WHITE),
        (_, Some(spot), Tool::Send) => pen.circle(spot, 1.0, palette::WHITE),
        (_, Some(spot), Tool::Point) => pen.circle(spot, POINT_RADIUS, palette::WHITE),
        (_, Some(spot), Tool::Spawn(side)) => pen.circle(spot, 2.0, palette::ink(side)),
        (_, hover, Tool::Measure) => {
            let ends = playground.view.ruler.ends.iter().copied().chain(hover).take(2);
            ends.clone()
                .for_each(|end| pen.circle(end, deployment.scenario.arena.max_element() / 150.0, palette::SEAM));
            pen.line(ends, palette::SEAM);
        }
        (.., Tool::Erase) => match drag.erase_target {
            Some(Erasable::Landmark(_, at)) => pen.circle(at, 2.5, palette::SEAM),
            Some(Erasable::Terrain(index)) => {
                deployment.scenario.terrain.get(index).into_iter().for_each(|it| pen.outline(it, palette::SEAM))
            }
            None => {}
        },
        _ => {}
    }
}
