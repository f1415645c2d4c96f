//! The orbit camera. Its viewport is the part of the window that the panels leave free.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    render::camera::Viewport,
};
use bevy_panorbit_camera::{EguiFocusIncludesHover, PanOrbitCamera, PanOrbitCameraPlugin};

use super::{
    director,
    drag::Drag,
    flatten,
    framing::{CameraPose, FIELD_OF_VIEW, MAX_CAMERA_DISTANCE, MIN_CAMERA_DISTANCE, PERSONAL_FIELD_OF_VIEW},
    landscape::SKY_RADIUS,
    lift,
    scenery::HAZE,
    to_vec2,
};
use crate::{
    app::{
        shell::{Phase, Shell},
        swordcraft::{
            playground::Playground,
            view::{AppMode, Shot, Tool},
        },
    },
    games::swordcraft::deployment::Deployment,
};

/// The fraction by which bevy_panorbit_camera zooms for each logical pixel of a pinch, at a sensitivity of 1.
const ZOOM_PER_PIXEL: f32 = 0.003;

pub fn plugin(app: &mut App) {
    app.add_plugins(PanOrbitCameraPlugin)
        .insert_resource(EguiFocusIncludesHover(true))
        .add_systems(Startup, spawn)
        .add_systems(Update, (fit_viewport, bind_buttons, aim, note_what_is_in_sight).chain().in_set(Phase::Draw));
}

#[derive(Component)]
pub struct FieldCamera;

fn spawn(mut commands: Commands) {
    commands.spawn((
        (FieldCamera, Camera3d::default()),
        lens(FIELD_OF_VIEW),
        // The default tonemapper needs lookup tables that are not built in.
        (Tonemapping::None, DebandDither::Disabled),
        DistanceFog { color: HAZE.into(), ..default() },
        Transform::from_xyz(0.0, 40.0, 40.0),
        PanOrbitCamera {
            pitch_lower_limit: Some(0.06),
            pitch_upper_limit: Some(1.55),
            zoom_lower_limit: MIN_CAMERA_DISTANCE,
            zoom_upper_limit: Some(MAX_CAMERA_DISTANCE),
            ..default()
        },
    ));
}

fn lens(fov: f32) -> Projection {
    Projection::Perspective(PerspectiveProjection { fov, far: 2.0 * SKY_RADIUS, ..default() })
}

fn fit_viewport(shell: Res<Shell>, window: Single<&Window>, mut camera: Single<&mut Camera, With<FieldCamera>>) {
    let pixels = |logical: Vec2| (logical * window.scale_factor()).round().as_uvec2().min(window.physical_size());
    let [low, high] = [shell.layout.middle.min, shell.layout.middle.max].map(to_vec2).map(pixels);
    let viewport = Viewport { physical_position: low, physical_size: high.saturating_sub(low), ..default() };
    camera.is_active = shell.shows::<Deployment>() && viewport.physical_size.min_element() > 0;
    camera.viewport = (viewport.physical_size.min_element() > 0).then_some(viewport);
}

/// Rebinds the camera's mouse buttons every frame, from Shift and the current tool, because `PanOrbitCamera` allows
/// only one button for each movement.
fn bind_buttons(
    playground: Res<Playground>,
    keys: Res<ButtonInput<KeyCode>>,
    touches: Res<Touches>,
    drag: Res<Drag>,
    mut camera: Single<&mut PanOrbitCamera>,
) {
    let is_shifted = keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    let is_editing = matches!(playground.view.tool, Tool::Draw(_)) || drag.is_editing();
    camera.button_pan = if is_shifted { MouseButton::Left } else { MouseButton::Right };
    camera.button_orbit = if is_shifted || is_editing { MouseButton::Middle } else { MouseButton::Left };
    camera.touch_enabled = !is_editing;
    // The camera zooms by a fixed fraction per pixel of pinch. Dividing by the gap makes the field track the fingers.
    camera.zoom_sensitivity = match touches.iter().collect::<Vec<_>>()[..] {
        [one, other] => 1.0 / (ZOOM_PER_PIXEL * one.position().distance(other.position()).max(20.0)),
        _ => 0.5,
    };
}

/// Points the camera at the requested view, or follows the fighting until the user moves the camera.
fn aim(
    shell: Res<Shell>,
    mut playground: ResMut<Playground>,
    camera: Single<(&mut PanOrbitCamera, &mut DistanceFog, &mut Projection, &Transform)>,
    mut followed: Local<Option<CameraPose>>,
) {
    let (mut camera, mut fog, mut projection, transform) = camera.into_inner();
    let Playground { view, playback, tracing, .. } = &mut *playground;
    let (recording, size) = (playback.recording(), to_vec2(shell.layout.middle.size().to_pos2()));
    let ground = &recording.deployment.ground;
    if !camera.initialized || size.min_element() < 1.0 {
        return;
    }
    let is_new_view = std::mem::take(&mut view.wants_framing);
    let PanOrbitCamera { target_focus: focus, target_radius: radius, target_yaw: yaw, target_pitch: pitch, .. } =
        *camera;
    let was_moved = followed.is_some_and(|pose| !pose.is_close_to(CameraPose { focus, radius, yaw, pitch }));
    view.follows &= !view.wants_close_up && (is_new_view || !was_moved);
    // During set-up the camera shows the whole field and keeps still.
    view.is_setting_up &= playback.moment() == 0.0 && !playback.is_playing;
    let has_a_tool = !matches!(view.tool, Tool::Look | Tool::Send);
    let is_setting_up = view.is_setting_up || has_a_tool;
    let is_personal = view.follows && !is_setting_up && matches!(view.shot, Shot::Shoulder | Shot::Eyes);
    let watched = view.selection.and_then(|selection| selection.fighter).filter(|_| is_personal);
    let event = (view.shot == Shot::Director).then(|| director::subject(recording, playback.tick())).flatten();
    let following = || match (watched, event) {
        (Some(id), _) => CameraPose::from_a_place(playback, id, view.shot == Shot::Eyes),
        (_, Some(at)) => CameraPose::on_the_spot(ground, at, size),
        _ => CameraPose::fighting(playback, view.selection, size),
    };
    let is_tracing = view.mode == AppMode::SetUp && tracing.pixels_of(ground.arena).is_some();
    let whole_field = if is_tracing { CameraPose::from_above } else { CameraPose::whole_field };
    let visit = view
        .wants_to_see
        .take()
        .map(|spot| CameraPose::visiting(ground, spot, CameraPose { focus, radius, yaw, pitch }));
    let pose = match () {
        () if visit.is_some() => visit,
        () if std::mem::take(&mut view.wants_close_up) => Some(CameraPose::close_up(playback, view.selection, size)),
        () if view.follows && !is_setting_up => Some(following()),
        () => (view.follows || is_new_view).then(|| whole_field(ground, size)),
    };
    // The camera clamps a larger radius, and the difference would be mistaken for a move by the user.
    let pose = pose.map(|pose| CameraPose { radius: pose.radius.min(MAX_CAMERA_DISTANCE), ..pose });
    *followed = pose.filter(|_| view.follows);
    if let Some(CameraPose { focus, radius, yaw, pitch }) = pose {
        (camera.target_focus, camera.target_radius, camera.target_yaw, camera.target_pitch) =
            (focus, radius, yaw, pitch);
        // Gliding after a fighter would leave the camera inside them.
        if is_new_view || (view.follows && has_a_tool) || watched.is_some() {
            (camera.focus, camera.radius, camera.yaw, camera.pitch) = (focus, Some(radius), Some(yaw), Some(pitch));
            camera.force_update = true;
        }
    }
    let fov = if watched.is_some() { PERSONAL_FIELD_OF_VIEW } else { FIELD_OF_VIEW };
    if matches!(*projection, Projection::Perspective(ref lens) if lens.fov != fov) {
        *projection = lens(fov);
    }
    // Panning moves the focus in the plane of the screen, so clamp the focus to stop it going underground.
    let focus = flatten(camera.target_focus).clamp(Vec2::splat(-20.0), ground.arena + 20.0);
    let floor = ground.height(focus).max(ground.height(flatten(transform.translation)));
    camera.target_focus = lift(focus, camera.target_focus.y.clamp(floor, floor + 1.2));
    let radius = camera.radius.unwrap_or_default();
    fog.falloff = FogFalloff::Linear {
        start: radius + ground.arena.length() * 0.5,
        end: radius * 2.0 + ground.arena.length() + 260.0,
    };
}

/// Tells the small map which ground the camera has in view.
fn note_what_is_in_sight(
    mut playground: ResMut<Playground>,
    camera: Single<(&Camera, &GlobalTransform), With<FieldCamera>>,
) {
    let size = camera.0.logical_viewport_size().unwrap_or_default();
    playground.view.in_sight = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| {
        let Ok(ray) = camera.0.viewport_to_world(camera.1, corner * size) else { return Vec2::ZERO };
        // A corner that shows the sky is taken to be very far off.
        let reach = ray.intersect_plane(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y));
        flatten(ray.get_point(reach.unwrap_or(MAX_CAMERA_DISTANCE).min(MAX_CAMERA_DISTANCE)))
    });
}
