//! Poses every fighter for the current moment. The recording runs ahead of the playhead, so a wind-up can be shown
//! before its blow lands.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::{
    bearing::BodyPose,
    draw_list::DrawList,
    figure::{Costume, HIP, KNEEL_DROP, SHOULDER},
    model::Model,
    over,
    posture::{RECOVERY_TICKS, WIND_UP_TICKS, WeaponPose},
    turn,
};
use crate::{
    app::swordcraft::{
        palette::{self, Rgb},
        playback::Playback,
    },
    games::swordcraft::{
        deployment::FighterSpec,
        model::{ESTIMATES, FighterId, Hand, Kit, Launcher, TICKS_PER_SECOND, Weapon},
        replay::{Activity, Conduct, Pose, Recording},
        sim::{Attack, AttackMethod, AttackResult, Event, STRIDE_TICKS},
    },
    session::Preferences,
};

/// Ticks that a flinch, a block or a fall takes.
const REACTION_TICKS: f32 = 4.0;
/// From a camera this many metres up, a fighter is too small for marks of their own, and stands on a patch of colour.
const FAR_HEIGHT: f32 = 30.0;
/// Nearer to the camera than this many metres, hit points would hide the battle.
const NEAREST_PIPS: f32 = 3.0;

pub fn is_far(camera: &Transform) -> bool {
    camera.translation.y > FAR_HEIGHT
}

/// Ticks since each recent event that animates a fighter. `blow` and `block` are negative before the event.
#[derive(Default, Clone, Copy)]
struct AnimationTimers {
    blow: Option<f32>,
    block: Option<f32>,
    flinch: Option<f32>,
    fall: Option<f32>,
}

/// A fighter's position and facing, interpolated between two recorded frames.
pub struct InterpolatedFighter {
    pub at: Vec2,
    pub facing: Vec2,
    /// In metres per second.
    speed: f32,
    /// The recorded state in the earlier of the two frames.
    pub pose: Pose,
}

impl InterpolatedFighter {
    pub fn of(recording: &Recording, moment: f32, id: FighterId) -> Self {
        let (before, after, share) = recording.around(moment);
        let (pose, next) = (before.poses[id.index()], after.poses[id.index()]);
        // A fallen fighter is not interpolated, or a respawn would slide across the field.
        let next = if pose.is_up() { next } else { pose };
        let ticks = (after.tick - before.tick).max(1) as f32;
        Self {
            at: pose.at().lerp(next.at(), share),
            facing: pose.facing().lerp(next.facing(), share).normalize_or(next.facing()),
            speed: pose.at().distance(next.at()) * TICKS_PER_SECOND as f32 / ticks,
            pose,
        }
    }
}

pub fn draw(playback: &Playback, shows: Preferences, camera: &Transform, draw_list: &mut DrawList) {
    let (recording, moment) = (playback.recording(), playback.moment());
    let deployment = &*recording.deployment;
    for (id, timers) in deployment.fighter_ids().zip(timers(recording, moment)) {
        let (spec, fighter) = (deployment.fighter(id), InterpolatedFighter::of(recording, moment, id));
        let feet = over(&deployment.ground, fighter.at, 0.0);
        let target =
            fighter.pose.target().map(|target| InterpolatedFighter::of(recording, moment, target).at - fighter.at);
        let is_up = fighter.pose.is_up();
        let bearing = BodyPose::at(recording, moment, id);
        let warband = deployment.warband_of(deployment.squad(spec.squad));
        let animated = AnimatedFighter {
            spec,
            colour: palette::colours(warband),
            fighter: &fighter,
            bearing,
            timers,
            target,
            walk_phase: moment * 0.85 + f32::from(id.0),
        };
        draw_list.faded_if(!is_up && timers.fall.is_none(), |draw_list| animated.draw(feet, draw_list));
        if is_up && shows.shows_pips && !is_far(camera) && feet.distance(camera.translation) > NEAREST_PIPS {
            let pips = Model::Pips { side: spec.side, hp: fighter.pose.hp, max: spec.hit_points };
            draw_list.put(pips, Transform::from_translation(feet + Vec3::Y * 2.0).with_rotation(camera.rotation));
        }
        if is_up && is_far(camera) {
            draw_list
                .put(Model::WarbandDisc(palette::warband(warband)), Transform::from_translation(feet + Vec3::Y * 0.07));
        }
        if is_up && shows.shows_lefties && spec.hand == Hand::Left && !is_far(camera) {
            draw_list.put(Model::LeftyRing, Transform::from_translation(feet + Vec3::Y * 0.1));
        }
    }
}

fn timers(recording: &Recording, moment: f32) -> Vec<AnimationTimers> {
    let mut timers = vec![AnimationTimers::default(); recording.deployment.fighters.len()];
    let first = (moment - RECOVERY_TICKS - STRIDE_TICKS as f32).ceil() as u32;
    for &(tick, actor, event) in recording.events_between(first, (moment + WIND_UP_TICKS) as u32) {
        let since = moment - tick as f32;
        let past = (since >= 0.0).then_some(since);
        // A fighter who is dropped finishes the current stride, and then falls.
        let fall = Some(moment - (tick + 1).next_multiple_of(STRIDE_TICKS) as f32)
            .filter(|since| (0.0..=RECOVERY_TICKS).contains(since));
        match event {
            Event::Attacked(Attack { defender, means, result, .. }) if since <= RECOVERY_TICKS => {
                if matches!(means, AttackMethod::Melee(_)) {
                    timers[actor.index()].blow = Some(since);
                }
                let timers = &mut timers[defender.index()];
                match result {
                    AttackResult::Blocked | AttackResult::Parried => timers.block = Some(since),
                    AttackResult::Hit { .. } => timers.flinch = past.or(timers.flinch),
                    AttackResult::Missed => {}
                }
            }
            Event::Dropped { victim, .. } => timers[victim.index()].fall = fall,
            Event::Backfired => timers[actor.index()].fall = fall,
            _ => {}
        }
    }
    timers
}

/// Everything needed to draw one fighter.
struct AnimatedFighter<'a> {
    spec: &'a FighterSpec,
    colour: Rgb,
    fighter: &'a InterpolatedFighter,
    bearing: BodyPose,
    timers: AnimationTimers,
    /// The offset from the fighter to their target, in metres.
    target: Option<Vec2>,
    /// The phase of the walk cycle, in radians.
    walk_phase: f32,
}

impl AnimatedFighter<'_> {
    fn draw(&self, feet: Vec3, draw_list: &mut DrawList) {
        let (FighterSpec { side, gear, hand, .. }, pose) = (self.spec, self.fighter.pose);
        let kit = ESTIMATES.kits[gear.kit];
        let weapon = if pose.activity == Activity::Sidearm { Weapon::ShortSword } else { kit.weapon };
        let alert = self.bearing.alert;
        let mut posture = WeaponPose::of(weapon, alert, self.timers.blow.filter(|_| pose.is_up()));
        if !pose.is_up() {
            posture = WeaponPose { hand: Vec3::new(0.55, 1.1, 0.05), tip: 4.0, lunge: 0.0 };
        }
        let root = self.root(feet, posture.lunge);
        let mut put = |model, place| draw_list.put(model, root * place);

        let costume = match gear.kit {
            Kit::Healer => Costume::Healer,
            Kit::Mage => Costume::Mage,
            _ => Costume::Tabard,
        };
        put(Model::Body(*side, self.colour, costume, gear.armour, gear.helm), Transform::IDENTITY);
        let sign = hand.sign();
        let swing = self.walk_phase.sin() * (self.fighter.speed * 0.3).min(0.75);
        if self.kneels() {
            put(Model::Kneeling(*side, gear.armour), Transform::IDENTITY);
        }
        for leg in [-1.0, 1.0].into_iter().filter(|_| !self.kneels()) {
            // On guard, the shield-side foot leads. The legs stay under a body that leans.
            let angle = leg * (swing - sign * self.bearing.stance.max(posture.lunge)) + 0.6 * self.bearing.lean;
            let turn =
                Quat::from_rotation_x(angle) * Quat::from_rotation_z(leg * if pose.is_up() { 0.05 } else { 0.2 });
            let hip = Transform::from_translation(HIP * Vec3::new(leg, 1.0, 1.0));
            put(Model::Leg(*side, gear.armour), hip.with_rotation(turn));
        }
        let hands = self.arms(weapon, posture, alert, &mut put);
        for (hand, sign) in hands.into_iter().zip([sign, -sign]) {
            let shoulder = SHOULDER * Vec3::new(sign, 1.0, 1.0);
            let arm = Transform::from_translation(shoulder).looking_at(hand, Vec3::Y);
            put(Model::Arm(*side, gear.armour), arm.with_scale(Vec3::new(1.0, 1.0, shoulder.distance(hand))));
        }
    }

    fn kneels(&self) -> bool {
        matches!(self.fighter.pose.conduct, Conduct::Healing | Conduct::Kneeling)
    }

    /// The transform of the whole figure: leaning into a blow, rocked by a hit, kneeling, or lying on the ground.
    fn root(&self, feet: Vec3, lunge: f32) -> Transform {
        let pose = self.fighter.pose;
        let fallen = if pose.is_up() {
            0.0
        } else {
            self.timers.fall.map_or(1.0, |since| (since / REACTION_TICKS).powi(2).min(1.0))
        };
        let lean = fallen * FRAC_PI_2
            + (1.0 - fallen)
                * (0.25 * pulse(self.timers.flinch)
                    - 0.4 * lunge
                    - 0.7 * self.bearing.lean
                    - 0.02 * self.fighter.speed);
        let sunk = if self.kneels() { KNEEL_DROP } else { HIP.y * (1.0 - self.bearing.stance.cos()) };
        let facing = turn(self.fighter.facing);
        let shift = facing * Vec3::new(0.0, 0.16 * fallen - sunk, -lunge - 0.6 * fallen);
        Transform::from_translation(feet + shift).with_rotation(facing * Quat::from_rotation_x(lean))
    }

    /// Draws what the fighter holds, and returns the positions of the weapon hand and the other hand.
    fn arms(
        &self,
        weapon: Weapon,
        posture: WeaponPose,
        alert: f32,
        put: &mut impl FnMut(Model, Transform),
    ) -> [Vec3; 2] {
        let (FighterSpec { side, gear, hand, .. }, pose) = (self.spec, self.fighter.pose);
        let (kit, sign) = (ESTIMATES.kits[gear.kit], hand.sign());
        let at = |x: f32, y: f32, z: f32| Vec3::new(x * sign, y, z);
        let idle = at(-0.31, 0.88, -0.04);
        if pose.activity == Activity::Healing {
            return [at(0.15, 1.1, -0.55), at(-0.15, 1.1, -0.55)];
        }
        if let Some(launcher) = kit.launcher.filter(|_| pose.is_up() && pose.activity != Activity::Sidearm) {
            let [held, other] = match (launcher, pose.activity == Activity::Aiming) {
                (Launcher::WarMachine, _) => return [at(0.2, 1.1, -0.4), at(-0.2, 1.1, -0.4)],
                (Launcher::Fireball, true) => [at(-0.33, 1.1, -0.25), at(0.3, 1.85, -0.15)],
                (_, true) => [at(-0.05, 1.42, -0.6), at(0.08, 1.48, -0.15)],
                (_, false) => [at(-0.3, 1.05, -0.3), at(0.31, 0.9, -0.05)],
            };
            put(Model::Launcher(launcher), Transform::from_translation(held));
            if (launcher, pose.activity) == (Launcher::Fireball, Activity::Aiming) {
                let ball = Transform::from_translation(other + Vec3::Y * 0.15).looking_to(Vec3::NEG_Y, Vec3::X);
                put(Model::Missile(launcher), ball.with_scale(Vec3::splat(0.6)));
            }
            return [other, held];
        }

        let aside = self.target.map_or(0.0, |target| self.fighter.facing.angle_to(target).clamp(-1.1, 1.1) * alert);
        let mut grip = posture.grip(sign, aside);
        let block = pulse(self.timers.block.map(|since| since + REACTION_TICKS / 2.0));
        if kit.shield.is_none() && self.timers.blow.is_none() {
            grip.rotate_z(sign * block * 0.9);
        }
        put(Model::Weapon(weapon), grip);
        if let Some(shield) = kit.shield {
            let raised = self.bearing.shield;
            let held = at(
                -0.36 + 0.17 * raised + 0.06 * block,
                0.98 + 0.24 * raised + 0.15 * block,
                -0.2 - 0.22 * raised - 0.1 * block,
            );
            let (centre, slant) = if pose.is_up() { (held, 0.85 - 0.75 * raised) } else { (at(-0.6, 1.05, 0.05), 0.0) };
            put(
                Model::Shield(*side, self.colour, shield),
                Transform::from_translation(centre).with_rotation(Quat::from_rotation_y(sign * slant)),
            );
            return [grip.translation, centre + Vec3::Z * 0.04];
        }
        let other = match gear.kit {
            Kit::TwoSwords => {
                let second =
                    if pose.is_up() { WeaponPose::of(weapon, alert, None) } else { posture }.grip(-sign, aside);
                put(Model::Weapon(Weapon::ShortSword), second);
                second.translation
            }
            Kit::Banner => {
                put(Model::Banner(*side), Transform::from_translation(at(-0.32, 1.15, -0.2)));
                at(-0.32, 1.15, -0.2)
            }
            _ if !pose.is_up() => at(-0.6, 1.2, 0.05),
            _ if weapon == Weapon::TwoHander => grip.transform_point(Vec3::Y * -0.18),
            _ if ESTIMATES.weapons[weapon].strikes_past => grip.transform_point(Vec3::Y * 0.4),
            _ => idle,
        };
        [grip.translation, other]
    }
}

/// Rises from 0 to 1 and falls back to 0 as `since` goes from 0 to [`REACTION_TICKS`] ticks.
fn pulse(since: Option<f32>) -> f32 {
    since.map_or(0.0, |since| ((since / REACTION_TICKS).clamp(0.0, 1.0) * PI).sin())
}
