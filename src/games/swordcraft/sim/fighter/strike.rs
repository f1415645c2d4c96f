//! Blows, hand to hand. Writes [`StrideEvents`] and each fighter's own [`Arms`]; nobody is hurt until resolve.

use super::*;

/// Cosine of the widest angle off their facing at which a fighter can strike: 70°.
const ARC: f32 = 0.342;
/// The least and the most of the usual time that one swing takes.
const RHYTHM: (f32, f32) = (0.8, 1.2);
/// Nearer than this there is no room for a friend between two, and further they are looked for this share of the way.
const NO_ROOM_BETWEEN: f32 = 1.4;
const BETWEEN: f32 = 0.42;

pub fn swing(
    Field { setting, clock, snapshot }: Field,
    roll: Res<Roll>,
    mut events: ResMut<StrideEvents>,
    mut ready: Local<Vec<(FighterId, FighterId)>>,
    mut fighters: Query<(&FighterId, &mut Arms, &mut OwnDice, &Focus, &Legs, &Intent)>,
) {
    let (estimates, snapshot, end) = (&setting.estimates, &*snapshot, clock.next_stride());
    // Few are ready in any stride, and finding them is quicker without write access.
    fighters.iter().for_each(|(&id, arms, _, focus, _, intent)| {
        if (arms.ready_at < end) & intent.strikes() {
            ready.extend(focus.target.map(|target| (id, target)));
        }
    });
    ready.drain(..).for_each(|(id, defender)| {
        let Ok((_, mut arms, mut dice, _, legs, _)) = fighters.get_mut(roll.entity(id)) else { return };
        let (me, foe, weapon) = (&snapshot[id], &snapshot[defender], &estimates.weapons[arms.in_hand]);
        let dice = &mut dice.0;
        let can_strike = |tick: u32| {
            let line = foe.at_before(end - tick) - me.at_before(end - tick);
            (weapon.too_close..=weapon.reach).contains(&line.length())
                && line.dot(me.facing) >= ARC * line.length()
                && setting.ground.can_strike(me.at, foe.at)
                && (weapon.strikes_past || !is_masked(me, foe, snapshot))
        };
        while arms.ready_at < end {
            let tick = arms.ready_at.max(clock.0);
            // A blow that has waited for its chance still has to be wound up.
            let seconds = if tick > arms.ready_at || !can_strike(tick) {
                dice.between(estimates[Knob::QuickestReaction], estimates[Knob::SlowestReaction])
            } else {
                events.push(tick, id, Event::Attacked(blow(me, defender, arms.accuracy, snapshot, estimates, dice)));
                let weariness = 1.0 + estimates[Knob::Weariness] * (1.0 - legs.wind);
                estimates[Assumption::SwingTime] * weapon.swing * weariness * dice.between(RHYTHM.0, RHYTHM.1)
            };
            arms.ready_at = tick + ticks(seconds).max(1);
        }
    });
}

fn blow(
    me: &FighterView,
    defender: FighterId,
    accuracy: f32,
    snapshot: &Snapshot,
    estimates: &Estimates,
    dice: &mut Dice,
) -> Attack {
    let (foe, means) = (&snapshot[defender], Means::Melee(me.weapon));
    let (cover, meets_guard) = (snapshot.cover(defender, me.weapon_hand()), foe.is_on_guard_against(me.at));
    let guard = if meets_guard { estimates.share(Assumption::Guard) } else { 1.0 };
    let is_on_target = dice.chance(with_odds_times(guard * accuracy.min(1.0), me.prowess / foe.prowess));
    let result = if is_on_target { land(means, cover, foe.weapon, estimates, dice) } else { AttackResult::Missed };
    Attack { defender, means, cover, meets_guard, result }
}

fn with_odds_times(chance: f32, factor: f32) -> f32 {
    chance * factor / (chance * factor + 1.0 - chance)
}

/// Whether a friend stands between the two.
pub fn is_masked(me: &FighterView, foe: &FighterView, snapshot: &Snapshot) -> bool {
    let mut masked = false;
    if me.at.distance_squared(foe.at) > NO_ROOM_BETWEEN * NO_ROOM_BETWEEN {
        snapshot.near(me.side, me.at.lerp(foe.at, BETWEEN), BODY_RADIUS, |_| masked = true);
    }
    masked
}

/// What becomes of a blow or a missile that is on target, against someone with `held` in their hand.
pub fn land(means: Means, cover: Cover, held: Weapon, estimates: &Estimates, dice: &mut Dice) -> AttackResult {
    let damage = RULES.damage[match means {
        Means::Melee(weapon) => estimates.weapons[weapon].strike,
        Means::Missile(launcher) => estimates.launchers[launcher].strike,
    }];
    let defence = match (cover, means) {
        _ if damage == Damage::Drops => None,
        (Cover::Covered, _) => Some((estimates.share(Assumption::CoveredBlock), AttackResult::Blocked)),
        (Cover::Open, _) => Some((estimates.share(Assumption::OpenBlock), AttackResult::Blocked)),
        (Cover::Unshielded, Means::Melee(_)) => Some((estimates.weapons[held].parry / 100.0, AttackResult::Parried)),
        (Cover::Unshielded, Means::Missile(_)) | (Cover::Behind, _) => None,
    };
    if let Some((_, stopped)) = defence.filter(|&(chance, _)| dice.chance(chance)) {
        return stopped;
    }
    let zone = if dice.chance(estimates.share(Assumption::Torso)) { Zone::Torso } else { Zone::Limb };
    AttackResult::Hit { zone, damage: damage.on(zone) }
}
