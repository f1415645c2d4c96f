//! Draws everything that moves besides the fighters: missiles, hits, healing, seams, war machines and flags.

use bevy::prelude::*;

use super::{draw_list::DrawList, model::Model, over, troops::InterpolatedFighter, turn};
use crate::{
    app::swordcraft::playback::Playback,
    games::swordcraft::{
        model::{Kit, Launcher},
        replay::{Activity, Recording},
        sim::{Attack, AttackResult, Event, Objective},
    },
    session::Preferences,
};

/// How long the spark of a hit lasts.
const SPARK_TICKS: f32 = 2.5;
/// How long the glow of a finished heal, or a backfired fireball, lasts.
const HEALED_TICKS: f32 = 8.0;

pub fn draw(playback: &Playback, shows: Preferences, draw_list: &mut DrawList) {
    let (recording, moment) = (playback.recording(), playback.moment());
    missiles(recording, moment, draw_list);
    hits_and_healing(recording, moment, draw_list);
    fixtures(recording, moment, draw_list);
    if shows.shows_seams {
        for seam in &recording.thought(moment as u32).seams {
            let [left, right] = [seam.left, seam.right].map(|id| InterpolatedFighter::of(recording, moment, id));
            if left.pose.is_up() && right.pose.is_up() {
                let place = over(&recording.deployment.ground, left.at.midpoint(right.at), 0.08);
                let facing = turn(left.facing + right.facing);
                draw_list.put(Model::Seam, Transform::from_translation(place).with_rotation(facing));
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

fn hits_and_healing(recording: &Recording, moment: f32, draw_list: &mut DrawList) {
    let ground = &recording.deployment.ground;
    let interpolate = |id| InterpolatedFighter::of(recording, moment, id);
    let mut put = |model, at, above, size| {
        draw_list.put(model, Transform::from_translation(over(ground, at, above)).with_scale(Vec3::splat(size)))
    };
    for &(tick, actor, event) in recording.events_between((moment - HEALED_TICKS).ceil() as u32, moment as u32) {
        let since = moment - tick as f32;
        match event {
            Event::Attacked(Attack { defender, result: AttackResult::Hit { .. }, .. }) if since < SPARK_TICKS => {
                let at = interpolate(defender).at;
                put(Model::Spark, at + (interpolate(actor).at - at).normalize_or_zero() * 0.3, 1.3, 0.3 - 0.08 * since);
            }
            Event::Backfired => {
                put(Model::Missile(Launcher::Fireball), interpolate(actor).at, 1.0, 4.0 * (1.0 - since / HEALED_TICKS))
            }
            Event::Healed { patient, .. } => {
                put(Model::Glow, interpolate(patient).at, 2.0 * since / HEALED_TICKS, 0.55)
            }
            _ => {}
        }
    }
    let poses = recording.deployment.fighter_ids().zip(&recording.around(moment).0.poses);
    for (id, _) in poses.filter(|(_, pose)| pose.activity == Activity::Healing) {
        let healer = interpolate(id);
        for ripple in [0.0, 0.5] {
            let phase = (moment / 12.0 + ripple).fract();
            put(Model::Glow, healer.at + healer.facing * 0.6, 0.15 + 0.9 * phase, 0.8 - 0.45 * phase);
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
