//! Pointer input on the field: picking fighters, giving orders, deploying squads, drawing and erasing terrain.

use bevy::prelude::*;
use bevy_egui::egui;

use super::{
    camera::FieldCamera,
    drag::{Drag, DragTarget, Erasable, HANDLE_RADIUS, rotation_handle},
    flatten,
    landscape::{FENCE_HEIGHT, WALL_HEIGHT},
    over, to_vec2,
    troops::InterpolatedFighter,
};
use crate::{
    app::{
        shell::{Phase, Screen, Shell},
        swordcraft::{
            edits::{self, Landmark},
            orders,
            playground::Playground,
            view::{AppMode, Selection, Tool},
        },
    },
    forms::{Remarks, swordcraft::orders::point_names},
    games::swordcraft::{
        deployment::Deployment,
        model::FighterId,
        order_edits::edit_armies,
        scenario::{Directive, Scenario, Terrain, TerrainFeature},
        sim::POINT_RADIUS,
    },
};

/// A press that moves fewer pixels than this is a click.
const CLICK_SLOP: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Drag>().add_systems(
        Update,
        handle_pointer.in_set(Phase::Pointer).run_if(|shell: Res<Shell>| shell.shows::<Deployment>()),
    );
}

/// Handles pointer events one by one, because on a slow frame a whole drag can arrive at once.
fn handle_pointer(
    ctx: Res<Screen>,
    mut shell: ResMut<Shell>,
    mut playground: ResMut<Playground>,
    mut drag: ResMut<Drag>,
    camera: Single<(&Camera, &GlobalTransform), With<FieldCamera>>,
    mut had_popup: Local<bool>,
    mut right_pressed_at: Local<Option<egui::Pos2>>,
) {
    let field = shell.layout.middle;
    let ray = |pos: egui::Pos2| camera.0.viewport_to_world(camera.1, to_vec2(pos) - to_vec2(field.min)).ok();
    let is_on_field =
        |pos| field.contains(pos) && ctx.layer_id_at(pos).is_none_or(|layer| layer.order == egui::Order::Background);
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            egui::Event::PointerMoved(pos) => {
                let spot = ray(pos).and_then(|ray| ground_under(&playground, ray));
                drag.hover = spot.filter(|_| is_on_field(pos));
                let erases = playground.view.tool == Tool::Erase && is_on_field(pos);
                drag.erase_target = ray(pos).filter(|_| erases).and_then(|ray| erasable_under(&playground, ray));
                if let (Some(target), Some(spot)) = (&mut drag.target, spot) {
                    target.move_to(spot, playground.scenario.written().arena);
                }
            }
            egui::Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed: true, modifiers } => {
                let is_ours = is_on_field(pos) && !modifiers.shift && !*had_popup;
                drag.target = ray(pos)
                    .filter(|_| is_ours)
                    .map(|ray| begin_drag(&mut playground, ray).unwrap_or(DragTarget::Camera { pressed_at: pos }));
            }
            egui::Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed: false, .. } => {
                match drag.target.take() {
                    Some(DragTarget::Camera { pressed_at }) if pressed_at.distance(pos) < CLICK_SLOP => {
                        if let Some(ray) = ray(pos) {
                            click(&mut shell, &mut playground, ray);
                        }
                        drag.erase_target = None;
                    }
                    Some(target) => target.release(&mut shell, &playground.playback.recording().deployment),
                    None => {}
                }
            }
            egui::Event::PointerButton { pos, button: egui::PointerButton::Secondary, pressed, .. } => {
                let earlier =
                    std::mem::replace(&mut *right_pressed_at, Some(pos).filter(|&pos| pressed && is_on_field(pos)));
                let is_a_click = !pressed && earlier.is_some_and(|earlier| earlier.distance(pos) < CLICK_SLOP);
                if let Some(ray) = ray(pos).filter(|_| is_a_click && playground.view.mode != AppMode::SetUp) {
                    send(&mut shell, &mut playground, ray);
                }
            }
            egui::Event::Key { key: egui::Key::Escape, .. } => drag.target = None,
            _ => {}
        }
        playground.follow(&mut shell);
    }
    *had_popup = ctx.memory(|memory| memory.any_popup_open());
}

fn ground_under(playground: &Playground, ray: Ray3d) -> Option<Vec2> {
    let ground = &playground.scenario.ready.ground;
    let at_height = |height| {
        ray.intersect_plane(Vec3::Y * height, InfinitePlane3d::new(Vec3::Y)).map(|far| flatten(ray.get_point(far)))
    };
    at_height(ground.height(at_height(0.0)?))
}

/// Index of the terrain feature that `ray` hits. The ray is sampled downwards from the height of a wall, because a ray
/// through the top of a wall meets the ground well behind it.
pub fn feature_under(playground: &Playground, ray: Ray3d) -> Option<usize> {
    const STEPS: u8 = 32;
    let (scenario, spot) = (playground.scenario.written(), ground_under(playground, ray)?);
    let back = flatten(*ray.direction) / ray.direction.y;
    let upright = |step: u8| {
        let height = WALL_HEIGHT * f32::from(step) / f32::from(STEPS);
        let is_that_high = |&index: &usize| match scenario.terrain[index].kind {
            Terrain::Wall => true,
            kind => kind == Terrain::Fence && height <= FENCE_HEIGHT,
        };
        edits::feature_at(scenario, spot + back * height).filter(is_that_high)
    };
    (1..=STEPS).rev().find_map(upright).or_else(|| edits::feature_at(scenario, spot))
}

fn erasable_under(playground: &Playground, ray: Ray3d) -> Option<Erasable> {
    let landmark = Landmark::erasable_near(playground.scenario.written(), ground_under(playground, ray)?);
    landmark
        .map(|(which, at)| Erasable::Landmark(which, at))
        .or_else(|| feature_under(playground, ray).map(Erasable::Terrain))
}

fn fighter_under(playground: &Playground, ray: Ray3d) -> Option<FighterId> {
    let (recording, moment) = (playground.playback.recording(), playground.playback.moment());
    let misses = recording.deployment.fighter_ids().filter_map(|id| {
        let fighter = InterpolatedFighter::of(recording, moment, id);
        let offset =
            over(&recording.deployment.ground, fighter.at, if fighter.pose.is_up() { 1.1 } else { 0.1 }) - ray.origin;
        let (along, miss) = (offset.dot(*ray.direction), offset.cross(*ray.direction).length());
        // From afar a fighter is a few pixels wide, so a near miss counts.
        (along > 0.0 && miss < 0.7 + along * 0.008).then_some((id, miss))
    });
    misses.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

/// What a press along `ray` grabs with the current tool. Grabbing a squad also selects it.
fn begin_drag(playground: &mut Playground, ray: Ray3d) -> Option<DragTarget> {
    let spot = ground_under(playground, ray)?;
    let deployment = playground.playback.recording().deployment.clone();
    let scenario = &deployment.scenario;
    if let Tool::Draw(kind) = playground.view.tool {
        let from = edits::snap(spot, scenario.arena);
        return Some(DragTarget::Terrain(TerrainFeature { kind, from, to: from }));
    }
    if playground.view.tool != Tool::Deploy {
        return None;
    }
    let squad = |id, grab_offset| DragTarget::Squad {
        id,
        grab_offset,
        at: deployment.squad(id).anchor,
        facing: deployment.squad(id).facing,
    };
    let chosen =
        playground.view.selection.map(|selection| selection.squad).filter(|&id| !deployment.squad(id).is_spare);
    if let Some(id) = chosen.filter(|&id| rotation_handle(deployment.squad(id)).distance(spot) < HANDLE_RADIUS * 1.5) {
        return Some(squad(id, None));
    }
    if let Some(id) = fighter_under(playground, ray).map(|fighter| deployment.fighter(fighter).squad) {
        playground.view.selection = Some(Selection::of_squad(id));
        playground.view.side = deployment.squad(id).side;
        return Some(squad(id, Some(spot - deployment.squad(id).anchor)));
    }
    Landmark::near(scenario, spot).map(|(which, at)| DragTarget::Landmark { which, at })
}

fn click(shell: &mut Shell, playground: &mut Playground, ray: Ray3d) {
    let arena = playground.scenario.written().arena;
    let spot =
        ground_under(playground, ray).filter(|&spot| Rect::from_corners(Vec2::ZERO, arena).inflate(2.0).contains(spot));
    match (playground.view.tool, spot) {
        (Tool::Send, _) => send(shell, playground, ray),
        (Tool::Erase, _) => match erasable_under(playground, ray) {
            Some(Erasable::Landmark(which, _)) => edit(shell, |draft| which.remove(draft)),
            Some(Erasable::Terrain(index)) => edit(shell, |draft| _ = draft.terrain.remove(index)),
            None => {}
        },
        (Tool::Point, Some(spot)) => edit(shell, |draft| edits::put_down_point(draft, edits::snap(spot, arena))),
        (Tool::Spawn(side), Some(spot)) => edit(shell, |draft| edits::set_spawn(draft, side, edits::snap(spot, arena))),
        (Tool::Measure, Some(spot)) => playground.view.ruler.mark(spot),
        _ => {
            let deployment = &playground.playback.recording().deployment;
            playground.view.selection = fighter_under(playground, ray).map(|id| Selection::of(deployment, id));
        }
    }
}

/// Edits the scenario, and tells of what follows from that: another game, a respawn, or orders that are now for nothing.
fn edit(shell: &mut Shell, change: impl FnOnce(&mut Scenario)) {
    let mut remarks = Remarks::default();
    shell.edit_with::<Deployment>(None, |draft| {
        let (mode, respawn) = (draft.mode, draft.respawn_seconds);
        remarks.extend(edit_armies(draft, change));
        remarks.extend((draft.mode != mode).then(|| format!("The game is now {}. Undo goes back", draft.mode)));
        remarks.extend((draft.respawn_seconds != respawn).then(|| "The fallen now come back each minute".into()));
    });
    remarks.tell(shell);
}

/// Orders the selection to attack the enemy under the pointer or, if there is none, to hold that point or go to that spot.
fn send(shell: &mut Shell, playground: &mut Playground, ray: Ray3d) {
    let (Some(party), Some(spot)) = (orders::party(playground), ground_under(playground, ray)) else {
        shell.notice = Some("Click a squad first, and then right-click where it is to go.".into());
        return;
    };
    let (recording, tick) = (playground.playback.recording(), playground.playback.tick());
    let deployment = &recording.deployment;
    let is_a_foe =
        |id: &FighterId| deployment.fighter(*id).side != party.side && recording.frame(tick).poses[id.index()].is_up();
    let point = point_names(deployment)
        .into_iter()
        .zip(deployment.scenario.points())
        .find(|(_, (_, at))| at.distance(spot) < POINT_RADIUS);
    let directive = match fighter_under(playground, ray).filter(is_a_foe) {
        Some(foe) => Directive::Attack(deployment.squad(deployment.fighter(foe).squad).label()),
        None => point
            .map_or(Directive::GoTo(edits::snap(spot, deployment.scenario.arena)), |(name, _)| Directive::Hold(name)),
    };
    orders::give(shell, playground, directive);
}
