//! What is on the field besides the fighters: missiles, hits, healing, seams, machines and flags.

use bevy::prelude::*;

use super::{model::Model, over, stage::Pieces, troops::Glimpse, turn};
use crate::{
    app::swordcraft::prelude::*,
    games::swordcraft::sim::{Attack, AttackResult, Event, Objective},
    session::Preferences,
};

const SPARK_TICKS: f32 = 2.5;
const HEALED_TICKS: f32 = 8.0;

pub fn stage(playback: &Playback, shows: Preferences, pieces: &mut Pieces) {
    let (recording, moment) = (playback.recording(), playback.moment());
    missiles(recording, moment, pieces);
    hits_and_healing(recording, moment, pieces);
    fixtures(recording, moment, pieces);
    if shows.shows_seams {
        for seam in &recording.thought(moment as u32).seams {
            let [left, right] = [seam.left, seam.right].map(|id| Glimpse::of(recording, moment, id));
            if left.pose.is_up() && right.pose.is_up() {
                let place = over(&recording.deployment.ground, left.at.midpoint(right.at), 0.08);
                let facing = turn(left.facing + right.facing);
                pieces.put(Model::Seam, Transform::from_translation(place).with_rotation(facing));
            }
        }
    }
}

fn missiles(recording: &Recording, moment: f32, pieces: &mut Pieces) {
    let (frame, ground) = (recording.around(moment).0, &recording.deployment.ground);
    for missile in &frame.missiles {
        let flown = missile.flown_before + missile.pace * (moment - frame.tick as f32);
        if flown > missile.flown {
            continue;
        }
        let [at, ahead] =
            [flown, flown + 0.1].map(|flown| over(ground, missile.position(flown), missile.height(flown)));
        pieces.put(Model::Missile(missile.launcher), Transform::from_translation(at).looking_at(ahead, Vec3::Y));
    }
}

fn hits_and_healing(recording: &Recording, moment: f32, pieces: &mut Pieces) {
    let ground = &recording.deployment.ground;
    let glimpse = |id| Glimpse::of(recording, moment, id);
    let mut put = |model, at, above, size| {
        pieces.put(model, Transform::from_translation(over(ground, at, above)).with_scale(Vec3::splat(size)))
    };
    for &(tick, actor, event) in recording.events_between((moment - HEALED_TICKS).ceil() as u32, moment as u32) {
        let since = moment - tick as f32;
        match event {
            Event::Attacked(Attack { defender, result: AttackResult::Hit { .. }, .. }) if since < SPARK_TICKS => {
                let at = glimpse(defender).at;
                put(Model::Spark, at + (glimpse(actor).at - at).normalize_or_zero() * 0.3, 1.3, 0.3 - 0.08 * since);
            }
            Event::Backfired => {
                put(Model::Missile(Launcher::Fireball), glimpse(actor).at, 1.0, 4.0 * (1.0 - since / HEALED_TICKS))
            }
            Event::Healed { patient, .. } => put(Model::Glow, glimpse(patient).at, 2.0 * since / HEALED_TICKS, 0.55),
            _ => {}
        }
    }
    let poses = recording.deployment.fighter_ids().zip(&recording.around(moment).0.poses);
    for (id, _) in poses.filter(|(_, pose)| pose.activity == Activity::Healing) {
        let healer = glimpse(id);
        for ripple in [0.0, 0.5] {
            let phase = (moment / 12.0 + ripple).fract();
            put(Model::Glow, healer.at + healer.facing * 0.6, 0.15 + 0.9 * phase, 0.8 - 0.45 * phase);
        }
    }
}

fn fixtures(recording: &Recording, moment: f32, pieces: &mut Pieces) {
    let deployment = &*recording.deployment;
    for unit in deployment.squads.iter().filter(|unit| unit.has(Kit::WarMachine)) {
        let crews: Vec<_> =
            unit.fighters().map(|id| deployment.fighter(id)).filter(|who| who.gear.kit == Kit::WarMachine).collect();
        for crew in crews.chunks(2) {
            let at = crew.iter().map(|who| who.at).sum::<Vec2>() / crew.len() as f32 + unit.facing * 0.7;
            let place = Transform::from_translation(over(&deployment.ground, at, 0.0)).with_rotation(turn(unit.facing));
            pieces.put(Model::Launcher(Launcher::WarMachine), place);
        }
    }
    if let Objective::Flags(flags) = recording.around(moment).0.objective {
        for (side, flag) in flags {
            let at = flag.carrier.map_or(flag.at, |carrier| Glimpse::of(recording, moment, carrier).at);
            let place = over(&deployment.ground, at, if flag.carrier.is_some() { 2.0 } else { 1.3 });
            pieces.put(Model::Banner(side), Transform::from_translation(place).with_scale(Vec3::splat(1.2)));
        }
    }
}
