//! Draws everything that moves besides the fighters: missiles, the marks of events, seams, war machines, points and flags.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    draw_list::DrawList,
    model::Model,
    over,
    troops::{InterpolatedFighter, is_far},
    turn,
};
use crate::{
    app::swordcraft::{palette, playback::Playback},
    games::swordcraft::{
        model::{Kit, Launcher, Side},
        replay::{Activity, Recording},
        sim::{Attack, AttackResult, Event, Objective, POINT_RADIUS},
    },
    session::Preferences,
};

/// How long the mark of a hit or a block lasts.
const BLOW_TICKS: f32 = 3.5;
/// How long the mark of a heal or a fall lasts, and a backfired fireball.
const LINGERING_TICKS: f32 = 12.0;
/// Beyond this many metres from the camera, an event's mark grows, so that it can still be seen.
const GROWS_FROM: f32 = 22.0;
/// A camera within this many metres of a seam is low enough for people to hide its stripe, so it gets a pointer too.
const SEAM_POINTER_RANGE: f32 = 12.0;

pub fn draw(playback: &Playback, shows: Preferences, camera: &Transform, draw_list: &mut DrawList) {
    let (recording, moment) = (playback.recording(), playback.moment());
    missiles(recording, moment, draw_list);
    events(recording, moment, camera, draw_list);
    healers(recording, moment, draw_list);
    fixtures(recording, moment, draw_list);
    points(recording, moment, draw_list);
    if shows.shows_seams && !is_far(camera) {
        for seam in &recording.thought(moment as u32).seams {
            let [left, right] = [seam.left, seam.right].map(|id| InterpolatedFighter::of(recording, moment, id));
            let place = over(&recording.deployment.ground, left.at.midpoint(right.at), 0.08);
            if left.pose.is_up() && right.pose.is_up() {
                let facing = turn(left.facing + right.facing);
                draw_list.put(Model::Seam, Transform::from_translation(place).with_rotation(facing));
                if place.distance(camera.translation) < SEAM_POINTER_RANGE {
                    draw_list.put(Model::SeamPointer, Transform::from_translation(place));
                }
            }
        }
    }
}

fn missiles(recording: &Recording, moment: f32, draw_list: &mut DrawList) {
    let (frame, ground) = (recording.around(moment).0, &recording.deployment.ground);
    for missile in &frame.missiles {
        let flown = missile.flown_before + missile.pace * (moment - frame.tick as f32);
        if flown > missile.flown {
            continue;
        }
        let [at, ahead] =
            [flown, flown + 0.1].map(|flown| over(ground, missile.position(flown), missile.height(flown)));
        draw_list.put(Model::Missile(missile.launcher), Transform::from_translation(at).looking_at(ahead, Vec3::Y));
    }
}

/// Marks each hit, block, heal and fall. A mark faces the camera, from in front of the fighter whom it is about.
fn events(recording: &Recording, moment: f32, camera: &Transform, draw_list: &mut DrawList) {
    let deployment = &*recording.deployment;
    let at = |id| InterpolatedFighter::of(recording, moment, id).at;
    for &(tick, actor, event) in recording.events_between((moment - LINGERING_TICKS).ceil() as u32, moment as u32) {
        let since = moment - tick as f32;
        let (blow, age) = (since / BLOW_TICKS, since / LINGERING_TICKS);
        let facing_the_blow = |defender| at(defender).move_towards(at(actor), 0.35);
        let (model, spot, above, radius) = match event {
            Event::Attacked(Attack { defender, result, .. }) if blow < 1.0 => match result {
                AttackResult::Hit { .. } => (Model::Hit, facing_the_blow(defender), 1.3, 0.4 - 0.2 * blow),
                AttackResult::Blocked | AttackResult::Parried => {
                    (Model::Block, facing_the_blow(defender), 1.2, 0.1 + 0.1 * blow)
                }
                AttackResult::Missed => continue,
            },
            Event::Healed { patient, .. } => (Model::Heal, at(patient), 1.6 + 1.2 * age, 0.26),
            Event::Dropped { victim, .. } => {
                (Model::Fall(deployment.fighter(victim).side), at(victim), 2.3 - 1.5 * age, 0.32)
            }
            Event::Backfired => (Model::Missile(Launcher::Fireball), at(actor), 1.0, 4.0 * (1.0 - age)),
            _ => continue,
        };
        let place = over(&deployment.ground, spot, above);
        let distance = place.distance(camera.translation);
        // From afar, blocks would only hide the line.
        if model != Model::Block || !is_far(camera) {
            let size = Vec3::splat(radius * (distance / GROWS_FROM).clamp(1.0, 2.6));
            let translation = place.move_towards(camera.translation, 0.1 * distance.min(15.0));
            draw_list.put(model, Transform { translation, rotation: camera.rotation, scale: size });
        }
    }
}

/// Draws ripples in front of each healer who is at work.
fn healers(recording: &Recording, moment: f32, draw_list: &mut DrawList) {
    let poses = recording.deployment.fighter_ids().zip(&recording.around(moment).0.poses);
    for (id, _) in poses.filter(|(_, pose)| pose.activity == Activity::Healing) {
        let healer = InterpolatedFighter::of(recording, moment, id);
        for ripple in [0.0, 0.5] {
            let phase = (moment / 12.0 + ripple).fract();
            let place = over(&recording.deployment.ground, healer.at + healer.facing * 0.6, 0.15 + 0.9 * phase);
            draw_list.put(Model::Glow, Transform::from_translation(place).with_scale(Vec3::splat(0.8 - 0.45 * phase)));
        }
    }
}

/// Draws a war machine for each pair of crew, and the flags in capture the flag.
fn fixtures(recording: &Recording, moment: f32, draw_list: &mut DrawList) {
    let deployment = &*recording.deployment;
    for unit in deployment.squads.iter().filter(|unit| unit.has(Kit::WarMachine)) {
        let crews: Vec<_> =
            unit.fighters().map(|id| deployment.fighter(id)).filter(|spec| spec.gear.kit == Kit::WarMachine).collect();
        for crew in crews.chunks(2) {
            let at = crew.iter().map(|spec| spec.at).sum::<Vec2>() / crew.len() as f32 + unit.facing * 0.7;
            let place = Transform::from_translation(over(&deployment.ground, at, 0.0)).with_rotation(turn(unit.facing));
            draw_list.put(Model::Launcher(Launcher::WarMachine), place);
        }
    }
    if let Objective::Flags(flags) = recording.around(moment).0.objective {
        for (side, flag) in flags {
            let at = flag.carrier.map_or(flag.at, |carrier| InterpolatedFighter::of(recording, moment, carrier).at);
            let place = over(&deployment.ground, at, if flag.carrier.is_some() { 2.0 } else { 1.3 });
            draw_list.put(Model::Banner(side), Transform::from_translation(place).with_scale(Vec3::splat(1.2)));
        }
    }
}

/// A held point has a band in its holder's colour, a contested one a rim in both colours, and an empty one a broken rim.
fn points(recording: &Recording, moment: f32, draw_list: &mut DrawList) {
    const PIECES: usize = 32;
    let ground = &recording.deployment.ground;
    for point in recording.around(moment).0.objective.points() {
        draw_list.put(Model::PointFlag(point.holder()), Transform::from_translation(over(ground, point.at, 0.0)));
        for piece in 0..PIECES {
            let outwards = Vec2::from_angle(piece as f32 / PIECES as f32 * TAU);
            // A ring is laid in pieces, so that it follows a hill.
            let mut lay = |colour, radius: f32, width: f32| {
                let place = Transform::from_translation(over(ground, point.at + outwards * radius, 0.06));
                let size = Vec3::new((radius + width / 2.0) * TAU / PIECES as f32, 1.0, width);
                draw_list.put(Model::Tile(colour), place.with_rotation(turn(outwards)).with_scale(size));
            };
            match point.holder() {
                Some(holder) => lay(palette::ink(holder), POINT_RADIUS - 0.3, 0.6),
                None if !point.is_contested() && piece % 2 == 0 => lay(palette::WHITE, POINT_RADIUS, 0.25),
                None => {}
            }
            if point.is_contested() {
                lay(palette::cloth(Side::BOTH[piece % 2]), POINT_RADIUS + 0.4, 0.5);
            }
        }
    }
}
