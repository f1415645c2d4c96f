//! Choosing a stride, and taking it. Writes each fighter's [`Footing`] and [`Legs`], and the slack in their [`Focus`].

use bevy::ecs::prelude::*;
use bevy_math::Vec2;

use super::{
    Clock, STRIDE_TICKS, Setting, THINK_TICKS,
    fighter::{Errand, Focus, Footing, Health, Legs, Slot, Stance},
    separation::separation,
};
use crate::games::swordcraft::{
    model::{Estimates, FighterId, Gait, TICK_SECONDS, TICKS_PER_SECOND, Tier},
    sim::snapshot::{FighterView, Snapshot},
    terrain::Ground,
};

pub const STRIDE_SECONDS: f32 = STRIDE_TICKS as f32 * TICK_SECONDS;
/// The share of a change of velocity that one stride makes.
const NIMBLENESS: f32 = 0.85;
/// Fighters stand this far inside their reach.
const MEASURE: f32 = 0.3;
/// Those who avoid the fight back away from an enemy this near.
const WARY: f32 = 2.0;
/// A pike gives ground to someone who is this far from getting inside its point.
const GIVING_GROUND: f32 = 1.2;
/// The share of the way to their goal that a fighter would cover in a second.
const EAGERNESS: f32 = 2.2;
/// Cosine and sine of the 18° that a fighter turns in a tick.
const TURN: Vec2 = Vec2::new(0.951_056_5, 0.309_017);
/// A stride this short cannot run into anyone.
const SHUFFLE: f32 = 0.1;
const SLACK_PER_SECOND: f32 = 0.3;

/// What a fighter would do on an empty field.
struct Wish {
    goal: Vec2,
    /// The goal's own velocity, to keep step with.
    drift: Vec2,
    /// `None` looks where they are going.
    face: Option<Vec2>,
    gait: Gait,
    /// They are trying to get at someone, and will go round friends to do it.
    is_pressing: bool,
}

pub fn choose_stride(
    setting: Res<Setting>,
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    mut fighters: Query<(&FighterId, &mut Legs, &mut Focus, &Slot, &Errand)>,
) {
    let (estimates, ground, snapshot, phase) = (&setting.estimates, &setting.ground, &*snapshot, clock.0 % THINK_TICKS);
    for (&id, legs, focus, slot, &errand) in &mut fighters {
        let me = &snapshot[id];
        if !me.is_up() {
            continue;
        }
        let (legs, focus) = (legs.into_inner(), focus.into_inner());
        let place = slot.at + slot.velocity * (phase as f32 * TICK_SECONDS);
        let mut wish = wish(me, place, slot, errand, focus, snapshot, estimates);
        if !ground.is_open() {
            find_the_way(me.at, &mut wish, legs, slot, ground, focus.phase == phase);
        }
        let velocity = me.velocity.lerp(wished_velocity(me, &wish, legs, estimates, ground), NIMBLENESS);
        let wished = velocity * STRIDE_SECONDS;
        debug_assert!(wished.is_finite(), "the edge of the arena would hide this: {slot:?}");
        // Someone who had room at the last stride takes this one without looking, unless they are closing on an enemy.
        let looks = !legs.has_room || (focus.target.is_some() && wished.length_squared() > SHUFFLE * SHUFFLE);
        let bent = looks.then(|| separation(id, wished, wish.is_pressing, snapshot)).flatten();
        legs.has_room = looks && bent.is_none();
        legs.step = bent.unwrap_or(wished) / STRIDE_TICKS as f32;
        let face = wish.face.unwrap_or(wish.goal - me.at);
        legs.turning_to = if face.length_squared() < 0.0025 { me.facing } else { face.normalize() };
        breathe(legs, me.velocity.length_squared(), estimates);
    }
}

pub fn step(setting: Res<Setting>, mut fighters: Query<(&mut Footing, &Legs, &Health)>) {
    let ground = &setting.ground;
    fighters.iter_mut().for_each(|(mut footing, legs, health)| {
        if health.is_up() {
            let at = ground.step(footing.at, footing.at + legs.step);
            let (facing, velocity) =
                (turned(footing.facing, legs.turning_to), (at - footing.at) * TICKS_PER_SECOND as f32);
            *footing = Footing { at, facing, velocity };
        }
    });
}

fn wish(
    me: &FighterView,
    place: Vec2,
    slot: &Slot,
    errand: Errand,
    focus: &mut Focus,
    snapshot: &Snapshot,
    estimates: &Estimates,
) -> Wish {
    let astray = me.at.distance_squared(place);
    let travels = astray > 4.0 || (slot.gait > Gait::Walk && slot.velocity.length_squared() > 2.5);
    let mut wish = Wish {
        goal: place,
        drift: slot.velocity,
        face: (!travels || slot.stance == Stance::Backing).then_some(slot.facing),
        gait: if astray > 1.0 && slot.is_in_ranks { slot.gait.max(Gait::Jog) } else { slot.gait },
        is_pressing: slot.stance == Stance::Loose,
    };
    match errand {
        Errand::GoTo(goal) => return Wish { goal, drift: Vec2::ZERO, face: None, gait: Gait::Jog, is_pressing: true },
        Errand::Attend(at) => return Wish { goal: me.at, drift: Vec2::ZERO, face: Some(at - me.at), ..wish },
        Errand::Aim(at) => wish.face = Some(at - me.at),
        Errand::None => {}
    }
    match focus.target {
        Some(target) => confront(me, &snapshot[target], &mut wish, slot, focus, estimates),
        None => focus.slack = (focus.slack - SLACK_PER_SECOND * STRIDE_SECONDS).max(0.0),
    }
    wish
}

/// Bends a wish to keep one's place round the enemy that a fighter has picked.
fn confront(
    me: &FighterView,
    foe: &FighterView,
    wish: &mut Wish,
    slot: &Slot,
    focus: &mut Focus,
    estimates: &Estimates,
) {
    let (mine, theirs) = (&estimates.weapons[me.weapon], &estimates.weapons[foe.weapon]);
    let distance = me.at.distance(foe.at).max(0.01);
    let towards = (foe.at - me.at) / distance;
    let in_reach = distance <= mine.reach;

    let is_threatened = distance < mine.reach.max(theirs.reach) + 1.0;
    if is_threatened && (slot.stance != Stance::Passing || (in_reach && towards.dot(me.facing) > 0.5)) {
        // In a line, a shield stays square to the front while its bearer strikes across.
        let keeps_front = slot.stance == Stance::Formed && me.is_guarded && towards.dot(slot.facing) > 0.64;
        wish.face = Some(if keeps_front { slot.facing } else { towards });
    }
    if matches!(slot.stance, Stance::Passing | Stance::Backing) {
        return;
    }
    if !me.tier.is_melee() && slot.stance != Stance::Loose {
        if me.tier == Tier::Sheltered && distance < WARY {
            (wish.goal, wish.drift, wish.gait) = (me.at - towards, Vec2::ZERO, Gait::Jog);
        }
        return;
    }

    // A short weapon gets inside a pike's point.
    let gets_inside = theirs.too_close > 0.0 && !mine.strikes_past;
    let measure = if gets_inside { theirs.too_close - 0.15 } else { mine.reach - MEASURE };
    let place = wish.goal;
    let roams = slot.stance == Stance::Loose || focus.slack > 1.0;
    // In a line, the spot to strike from is the one nearest their own place.
    let from = if roams { me.at } else { place };
    let spot = foe.at + (from - foe.at).clamp_length_max(measure);
    let leash = slot.leash + focus.slack;
    if slot.stance == Stance::Loose || spot.distance_squared(place) <= leash * leash || (roams && in_reach) {
        // Someone who only made for the spot would trail a retreating enemy for ever, just out of reach.
        let pursuit = if slot.stance == Stance::Loose { foe.velocity.dot(towards).max(0.0) } else { 0.0 };
        (wish.goal, wish.drift) = (spot, towards * pursuit);
        wish.is_pressing = roams;
        if !in_reach && (roams || distance < theirs.reach) {
            wish.gait = wish.gait.max(Gait::Jog);
        }
    }
    if !in_reach {
        focus.slack = (focus.slack + SLACK_PER_SECOND * STRIDE_SECONDS).min(slot.most_slack);
    }
    if mine.too_close > 0.0 && distance < mine.too_close + GIVING_GROUND && slot.may_give_ground {
        // With no line to hold, a pike steps back to keep its point between them.
        (wish.goal, wish.drift) = (me.at - towards, Vec2::ZERO);
    } else if distance < measure {
        // Near enough. Whatever their place says, they press no closer.
        let inwards = (wish.goal - me.at).dot(towards).max(0.0);
        (wish.goal, wish.drift) = (wish.goal - towards * inwards, Vec2::ZERO);
    }
}

/// Sends a wish by way of the next corner when terrain is in the way.
fn find_the_way(at: Vec2, wish: &mut Wish, legs: &mut Legs, slot: &Slot, ground: &Ground, rethinks: bool) {
    if rethinks || legs.via.is_some_and(|via| via.distance(at) < 0.25_f32.max(2.0 * legs.step.length())) {
        let goal = ground.inside(wish.goal);
        let next = ground.route(at, goal).or_else(|| ground.route(at, slot.rally));
        legs.via = next.filter(|&next| next != goal);
    }
    if let Some(via) = legs.via {
        // A corner is passed at full stride, not crept up to.
        let stride = if via == slot.rally { via - at } else { (via - at).normalize_or_zero() * 2.0 };
        (wish.goal, wish.drift) = (at + stride, Vec2::ZERO);
        if slot.stance != Stance::Backing {
            wish.face = wish.face.filter(|&face| face != slot.facing);
        }
    }
}

fn wished_velocity(me: &FighterView, wish: &Wish, legs: &Legs, estimates: &Estimates, ground: &Ground) -> Vec2 {
    let velocity = wish.drift + (wish.goal - me.at) * EAGERNESS;
    let speed = velocity.length();
    if speed < 0.1 {
        return Vec2::ZERO;
    }
    let heading = velocity / speed;
    let walk = estimates.speed[Gait::Walk];
    let run = (estimates.speed[wish.gait] * legs.pace - walk).max(0.25) * (0.3 + 0.7 * legs.wind);
    // Nobody runs sideways, and backwards is slower than a walk.
    let ahead = heading.dot(me.facing);
    let top = walk * (1.0 + 0.2 * ahead.min(0.0)) + run * ahead.max(0.0);
    heading * speed.min(top * ground.going(me.at, heading))
}

/// `facing`, turned one tick's worth towards `wanted`.
fn turned(facing: Vec2, wanted: Vec2) -> Vec2 {
    if facing.dot(wanted) >= TURN.x {
        wanted
    } else {
        facing.rotate(Vec2::new(TURN.x, TURN.y.copysign(facing.perp_dot(wanted))))
    }
}

fn breathe(legs: &mut Legs, speed_squared: f32, estimates: &Estimates) {
    let faster_than = |gait| speed_squared > estimates.speed[gait] * estimates.speed[gait] * 1.44;
    let change = match (faster_than(Gait::Walk), faster_than(Gait::Jog)) {
        (_, true) => -STRIDE_SECONDS / estimates.wind[Gait::Sprint],
        (true, _) => -STRIDE_SECONDS / estimates.wind[Gait::Jog],
        _ => STRIDE_SECONDS / estimates.wind[Gait::Walk],
    };
    legs.wind = (legs.wind + change).clamp(0.0, 1.0);
}
