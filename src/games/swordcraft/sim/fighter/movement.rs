//! Turns an [`Intent`] into a stride, and takes it. Writes each fighter's [`Legs`] and [`Footing`].

use super::{separation::*, *};

/// The share of the way to their goal that a fighter would cover in a second.
const EAGERNESS: f32 = 1.7;
/// A stride this short cannot run into anyone.
const SHUFFLE: f32 = 0.15;
/// Nor can one run into an enemy, while the nearest is this far beyond where the two could meet.
const AT_HAND: f32 = 1.4;
/// This far from their slot, a fighter jogs to catch up; and this far, looks where they are going.
const LAGGING: f32 = 1.0;
const TRAVELLING: f32 = 2.0;
/// The ticks from one try at getting through a crowd to the next.
const QUEUEING: u32 = 4 * STRIDE_TICKS;
const PAST_A_CORNER: f32 = 0.4;
/// A fighter turns to a foe who is this near to being at measure.
const THREAT: f32 = 1.0;
/// The share of their running that is left to someone spent, and of a walk that going backwards loses.
const SPENT_PACE: f32 = 0.3;
const BACKPEDAL: f32 = 0.2;
const COS_50_DEGREES: f32 = 0.64;
/// Speeds in m/s: too slow to be worth a step, the least that running adds to a walk, and that of a slot on the run.
const STANDING_STILL: f32 = 0.1;
const LEAST_RUN: f32 = 0.25;
const RUNNING_SQUARED: f32 = 2.5;
/// Going a fifth faster than one gait takes the wind of the next.
const OVER_THE_GAIT_SQUARED: f32 = 1.44;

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
    Field { setting, clock, snapshot }: Field,
    mut fighters: Query<(&FighterId, &mut Legs, &Focus, &Slot, &Intent)>,
) {
    let (estimates, ground, snapshot, now) = (&setting.estimates, &setting.ground, &*snapshot, *clock);
    fighters.iter_mut().for_each(|(&id, legs, focus, slot, &intent)| {
        if matches!(intent, Intent::Lie) {
            return;
        }
        let (me, legs) = (&snapshot[id], legs.into_inner());
        if now.0 < legs.waits_until && !focus.is_engaged && !focus.is_startled {
            legs.stride = Vec2::ZERO;
            return breathe(legs, 0.0, estimates);
        }
        let foe = if intent.strikes() { focus.target } else { focus.threat };
        let duel = foe.map(|foe| Duel::between(me, &snapshot[foe], estimates));
        let mut wish = wish(me, intent, slot, slot.place(now), duel);
        if !ground.is_open() {
            find_the_way(me.at, &mut wish, legs, slot, ground, focus.phase == now.0 % THINK_TICKS);
        }
        let velocity =
            me.velocity.lerp(wished_velocity(me, &wish, legs, estimates, ground), estimates[Knob::Nimbleness]);
        let wished = velocity * STRIDE_SECONDS;
        debug_assert!(wished.is_finite(), "the edge of the arena would hide this: {slot:?}");
        let length = wished.length();
        let heed = Heed {
            // Someone who had room at the last stride takes this one without looking, unless an enemy is near.
            friends: !legs.has_room || (focus.has_company && length > SHUFFLE),
            foes: focus.has_company
                && length > SHUFFLE
                && duel.is_none_or(|duel| duel.distance < AT_HAND + 2.0 * length),
            is_pressing: wish.is_pressing,
            elbow_room: if wish.is_pressing && focus.is_engaged { estimates[Knob::ElbowRoom] } else { 0.0 },
        };
        let bent = (heed.friends || heed.foes).then(|| separation(id, wished, length, heed, snapshot)).flatten();
        legs.has_room = heed.friends && bent.is_none();
        legs.stride = bent.map_or(wished, |bent| bent.stride);
        if bent.is_some_and(|bent| bent.is_hemmed_in) {
            legs.waits_until = now.0 + QUEUEING;
        }
        let face = wish.face.unwrap_or(wish.goal - me.at);
        legs.turning_to = if face.length_squared() < 0.0025 { me.facing } else { face.normalize() };
        breathe(legs, me.velocity.length_squared(), estimates);
    });
}

/// The downed have no stride, and so stay as they lie.
pub fn step(setting: Res<Setting>, mut fighters: Query<(&mut Footing, &Legs)>) {
    let ground = &setting.ground;
    fighters.iter_mut().for_each(|(mut footing, legs)| {
        let at = ground.step(footing.at, footing.at + legs.stride);
        let velocity = (at - footing.at) * STRIDE_SECONDS.recip();
        *footing = Footing { at, facing: turned(footing.facing, legs.turning_to), velocity };
    });
}

fn wish(me: &FighterView, intent: Intent, slot: &Slot, place: Vec2, duel: Option<Duel>) -> Wish {
    let astray = me.at.distance_squared(place);
    let is_running = slot.gait > Gait::Walk && slot.velocity.length_squared() > RUNNING_SQUARED;
    let travels = astray > TRAVELLING * TRAVELLING || is_running;
    let mut wish = Wish {
        goal: place,
        drift: slot.velocity,
        face: (!travels || slot.stance == Stance::Backing).then_some(slot.facing),
        gait: if astray > LAGGING * LAGGING && slot.is_in_ranks { slot.gait.max(Gait::Jog) } else { slot.gait },
        is_pressing: slot.stance == Stance::Loose,
    };
    match intent {
        Intent::CarryFlag { home: goal } | Intent::GoToPatient { bedside: goal } => {
            return Wish { goal, drift: Vec2::ZERO, face: None, gait: Gait::Jog, is_pressing: true };
        }
        Intent::Heal { patient: at } | Intent::Cast { mark: at } => {
            return Wish { goal: me.at, drift: Vec2::ZERO, face: Some(at - me.at), ..wish };
        }
        Intent::Flee => return Wish { face: None, ..wish },
        Intent::Kneel => return Wish { goal: me.at, drift: Vec2::ZERO, face: Some(me.facing), ..wish },
        Intent::SeekHealer { healer } => (wish.goal, wish.drift, wish.face) = (healer, Vec2::ZERO, None),
        Intent::Reel | Intent::Answer => (wish.goal, wish.drift) = (me.at, Vec2::ZERO),
        Intent::Shoot { mark } | Intent::HoldMeasure { mark: Some(mark), .. } => wish.face = Some(mark - me.at),
        _ => {}
    }
    if let Some(duel) = duel {
        confront(me, intent, slot, &duel, &mut wish);
    }
    wish
}

/// Bends a wish to keep one's slot round the foe that a fighter is striking at, or keeping measure from.
fn confront(me: &FighterView, intent: Intent, slot: &Slot, duel: &Duel, wish: &mut Wish) {
    let towards = duel.towards();
    let is_threatened =
        duel.distance < duel.measure() + THREAT || matches!(intent, Intent::HangBack { .. } | Intent::Reel);
    let is_in_the_way = intent.strikes() || (duel.is_in_reach() && towards.dot(me.facing) > COS_60_DEGREES);
    if is_threatened && (slot.stance != Stance::Passing || is_in_the_way) {
        // In a line, a shield stays square to the front while its bearer strikes across.
        let keeps_front = slot.stance == Stance::Formed && me.is_guarded && towards.dot(slot.facing) > COS_50_DEGREES;
        wish.face = Some(if keeps_front { slot.facing } else { towards });
    }
    // Someone who only made for the spot would trail a retreating enemy for ever, just out of reach.
    let pursuit = towards * duel.foe.velocity.dot(towards).max(0.0);
    match intent {
        Intent::Evade => (wish.goal, wish.drift, wish.gait) = (me.at - towards, Vec2::ZERO, Gait::Jog),
        Intent::GiveGround { roams } => {
            (wish.goal, wish.drift, wish.is_pressing) = (me.at - towards, Vec2::ZERO, roams)
        }
        Intent::Answer if duel.distance < duel.mine.reach + HALF_STEP => {
            wish.goal += towards * (duel.distance - duel.mine.reach + duel.estimates[Knob::StepIn]).max(0.0)
        }
        Intent::HangBack { spot } => (wish.goal, wish.drift, wish.is_pressing) = (spot, Vec2::ZERO, false),
        Intent::GoIn { spot, roams, .. } => {
            (wish.goal, wish.is_pressing, wish.gait) = (spot, roams, wish.gait.max(Gait::Jog));
            wish.drift = if duel.distance > duel.striking_distance() { pursuit } else { Vec2::ZERO };
        }
        Intent::HoldMeasure { spot, roams, .. } => {
            let is_far = duel.distance > duel.measure() + THREAT;
            (wish.goal, wish.is_pressing) = (spot, roams);
            wish.drift = if roams && duel.distance > duel.measure() { pursuit } else { Vec2::ZERO };
            wish.gait = if roams && is_far { wish.gait.max(Gait::Jog) } else { wish.gait };
        }
        _ => {}
    }
}

/// Sends a wish by way of the next corner when terrain is in the way.
fn find_the_way(at: Vec2, wish: &mut Wish, legs: &mut Legs, slot: &Slot, ground: &Ground, rethinks: bool) {
    if rethinks || legs.via.is_some_and(|via| via.distance(at) < REACHED.max(legs.stride.length())) {
        let goal = ground.inside(wish.goal);
        let next = ground.route(at, goal).or_else(|| ground.route(at, slot.rally));
        legs.via = next.filter(|&next| next != goal);
    }
    if let Some(via) = legs.via {
        // A corner is passed, not crept up to.
        let stride = via - at + (via - at).normalize_or_zero() * if via == slot.rally { 0.0 } else { PAST_A_CORNER };
        (wish.goal, wish.drift) = (at + stride, Vec2::ZERO);
        if slot.stance != Stance::Backing {
            wish.face = wish.face.filter(|&face| face != slot.facing);
        }
    }
}

fn wished_velocity(me: &FighterView, wish: &Wish, legs: &Legs, estimates: &Estimates, ground: &Ground) -> Vec2 {
    let velocity = wish.drift + (wish.goal - me.at) * EAGERNESS;
    let speed = velocity.length();
    if speed < STANDING_STILL {
        return Vec2::ZERO;
    }
    let heading = velocity / speed;
    let walk = estimates.speed[Gait::Walk];
    let run =
        (estimates.speed[wish.gait] * legs.pace - walk).max(LEAST_RUN) * (SPENT_PACE + (1.0 - SPENT_PACE) * legs.wind);
    // Nobody runs sideways, and backwards is slower than a walk.
    let ahead = heading.dot(me.facing);
    let top = walk * (1.0 + BACKPEDAL * ahead.min(0.0)) + run * ahead.max(0.0);
    heading * speed.min(top * ground.going(me.at, heading))
}

/// A stride turns someone a quarter round at most.
fn turned(facing: Vec2, wanted: Vec2) -> Vec2 {
    if facing.dot(wanted) >= 0.0 { wanted } else { facing.perp() * facing.perp_dot(wanted).signum() }
}

fn breathe(legs: &mut Legs, speed_squared: f32, estimates: &Estimates) {
    let faster_than = |gait| speed_squared > estimates.speed[gait] * estimates.speed[gait] * OVER_THE_GAIT_SQUARED;
    let change = match (faster_than(Gait::Walk), faster_than(Gait::Jog)) {
        (_, true) => -STRIDE_SECONDS / estimates.wind[Gait::Sprint],
        (true, _) => -STRIDE_SECONDS / estimates.wind[Gait::Jog],
        _ => STRIDE_SECONDS / estimates.wind[Gait::Walk],
    };
    legs.wind = (legs.wind + change).clamp(0.0, 1.0);
}
