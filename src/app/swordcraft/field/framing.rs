//! Works out where the camera must be to frame the whole field, the fighting, a close-up, or one fighter's view.

use bevy::prelude::*;

use super::{lift, over, troops::InterpolatedFighter};
use crate::{
    app::swordcraft::{playback::Playback, view::Selection},
    games::swordcraft::{
        model::{FighterId, TICKS_PER_SECOND, right_of},
        replay::{Pose, Recording},
        terrain::Ground,
    },
};

/// The camera's vertical field of view, in radians.
pub const FIELD_OF_VIEW: f32 = 0.7;
/// The same from a fighter's place, where it must take in their neighbours.
pub const PERSONAL_FIELD_OF_VIEW: f32 = 1.15;
/// The camera's least distance from its focus, in metres.
pub const MIN_CAMERA_DISTANCE: f32 = 6.0;
/// The camera's greatest distance from its focus, in metres.
pub const MAX_CAMERA_DISTANCE: f32 = 1200.0;
/// The bounds of the fighting are averaged over this many seconds before and after, so that the camera glides.
const SMOOTHING_SECONDS: i32 = 3;
/// Metres added to the width and height of the framed fighting.
const MARGIN: Vec2 = Vec2::new(4.0, 4.5);
/// The least width of fighting to frame, in metres.
const MIN_FRAMED_WIDTH: f32 = 11.0;

/// An orbit camera's position: `radius` metres from `focus`, with `yaw` and `pitch` in radians.
#[derive(Debug, Clone, Copy)]
pub struct CameraPose {
    pub focus: Vec3,
    pub radius: f32,
    pub yaw: f32,
    pub pitch: f32,
}

/// How far back the camera must be for `span` to fit a viewport of `size`.
fn distance(span: Vec2, size: Vec2) -> f32 {
    (span.x * size.y / size.x).max(span.y) / 2.0 / (FIELD_OF_VIEW / 2.0).tan()
}

/// The bounding box of the fighters who have a target or, if none has, of all the fighters.
fn bounds(poses: impl Iterator<Item = Pose> + Clone) -> Rect {
    let round = |bounds: Rect, pose: Pose| bounds.union_point(pose.at());
    let fighting = poses.clone().filter(|pose| pose.target().is_some()).fold(Rect::EMPTY, round);
    if fighting.min.is_finite() { fighting } else { poses.fold(Rect::EMPTY, round) }
}

impl CameraPose {
    pub fn whole_field(Ground { arena, .. }: &Ground, size: Vec2) -> Self {
        const PITCH: f32 = 0.85;
        // Far enough back for the near corners, which are the widest on screen.
        let radius = distance(*arena * Vec2::new(1.03, 0.62), size) + arena.y * 0.46 * PITCH.cos();
        Self { focus: lift(*arena * Vec2::new(0.5, 0.46), 0.0), radius, yaw: 0.0, pitch: PITCH }
    }

    /// The whole field from almost straight above, for tracing a map.
    pub fn from_above(Ground { arena, .. }: &Ground, size: Vec2) -> Self {
        Self {
            focus: lift(*arena * Vec2::new(0.5, 0.46), 0.0),
            radius: distance(*arena * Vec2::new(1.04, 1.2), size),
            yaw: 0.0,
            pitch: 1.5,
        }
    }

    /// Looks at `spot` as `now` looks at its own, but from near enough to see who is there.
    pub fn visiting(ground: &Ground, spot: Vec2, now: Self) -> Self {
        Self { focus: over(ground, spot, 0.6), radius: now.radius.min(42.0), ..now }
    }

    /// Frames the fighting and the selected squad. The result depends only on the selection and the current moment, not
    /// on how the playhead got there.
    pub fn fighting(playback: &Playback, selection: Option<Selection>, size: Vec2) -> Self {
        const YAW: f32 = 0.7;
        const PITCH: f32 = 0.78;
        let (recording, second) = (playback.recording(), playback.moment() / TICKS_PER_SECOND as f32);
        let (mut low, mut high, mut total) = (Vec2::ZERO, Vec2::ZERO, 0.0);
        for sample in second as i32 - SMOOTHING_SECONDS + 1..=second as i32 + SMOOTHING_SECONDS {
            let all = &recording.frame(sample.max(0) as u32 * TICKS_PER_SECOND).poses;
            let poses = all.iter().copied();
            let is_anyone_up = poses.clone().any(|pose| pose.is_up());
            let bounds = bounds(poses.filter(move |pose| pose.is_up() || !is_anyone_up));
            let chosen = selection
                .iter()
                .flat_map(|chosen| recording.people_of(chosen.squad, sample.max(0) as u32 * TICKS_PER_SECOND));
            let chosen = chosen.map(|id| all[id.index()]).filter(|pose| pose.is_up());
            let bounds = chosen.fold(bounds, |bounds, pose| bounds.union_point(pose.at()));
            let weight = SMOOTHING_SECONDS as f32 - (sample as f32 - second).abs();
            (low, high, total) = (low + bounds.min * weight, high + bounds.max * weight, total + weight);
        }
        let (centre, span) = (low.midpoint(high) / total, (high - low) / total);
        let (across, deep) = (span.x * YAW.cos() + span.y * YAW.sin(), span.x * YAW.sin() + span.y * YAW.cos());
        let on_screen = Vec2::new(across.max(MIN_FRAMED_WIDTH), deep * PITCH.sin()) + MARGIN;
        let radius = distance(on_screen, size) + deep * 0.3 * PITCH.cos();
        Self { focus: over(&recording.deployment.ground, centre, 0.6), radius, yaw: YAW, pitch: PITCH }
    }

    /// Frames the selection, or else the fighting, from an angle so that weapons are not seen end on.
    pub fn close_up(playback: &Playback, selection: Option<Selection>, size: Vec2) -> Self {
        let Recording { deployment, .. } = playback.recording();
        let mut chosen: Vec<_> = match selection {
            Some(Selection { fighter: Some(id), .. }) => vec![id],
            Some(Selection { squad, .. }) => playback.recording().people_of(squad, playback.tick()).collect(),
            None => Vec::new(),
        };
        if chosen.is_empty() {
            chosen.extend(deployment.fighter_ids());
        }
        let poses = &playback.recording().frame(playback.tick()).poses;
        let bounds = bounds(chosen.iter().map(|id| poses[id.index()]));
        let radius = distance(Vec2::new(1.0, 0.72) * (bounds.size().length() + 3.0), size);
        Self { focus: over(&deployment.ground, bounds.center(), 1.0), radius, yaw: 0.75, pitch: 0.68 }
    }

    /// Frames the few metres round an event.
    pub fn on_the_spot(ground: &Ground, at: Vec2, size: Vec2) -> Self {
        Self { focus: over(ground, at, 0.8), radius: distance(Vec2::new(17.0, 10.0), size), yaw: 0.7, pitch: 0.55 }
    }

    /// Looks the way that a fighter faces: from their eyes, or else from behind their shield shoulder.
    pub fn from_a_place(playback: &Playback, id: FighterId, is_from_the_eyes: bool) -> Self {
        // Metres ahead of the fighter and to their weapon side, and the pitch.
        let (ahead, aside, pitch) = if is_from_the_eyes { (0.2, 0.0, 0.09) } else { (-2.4, -0.4, 0.22) };
        let (recording, moment) = (playback.recording(), playback.moment());
        let fighter = |moment: f32| InterpolatedFighter::of(recording, moment.clamp(0.0, recording.latest as f32), id);
        // A fighter turns at every blow, so the view follows where they face over a couple of seconds.
        let facing = (-10..=10).map(|tick| fighter(moment + tick as f32).facing).sum::<Vec2>().normalize_or(Vec2::Y);
        let hand = recording.deployment.fighter(id).hand.sign();
        let camera = fighter(moment).at + facing * ahead + right_of(facing) * aside * hand;
        let (ground, radius) = (&recording.deployment.ground, MIN_CAMERA_DISTANCE);
        let focus = lift(camera + facing * radius * f32::cos(pitch), ground.height(camera) + 1.1);
        Self { focus, radius, yaw: (-facing.x).atan2(facing.y), pitch }
    }

    /// Whether the two poses differ by no more than the mouse's shake during a click.
    pub fn is_close_to(self, other: Self) -> bool {
        let turn = (self.yaw - other.yaw).abs() + (self.pitch - other.pitch).abs();
        turn < 0.02
            && self.focus.xz().distance(other.focus.xz()) + (self.radius - other.radius).abs() < 0.002 * self.radius
    }
}
