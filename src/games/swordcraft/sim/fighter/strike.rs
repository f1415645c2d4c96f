//! Melee attacks. Writes [`StrideEvents`] and each fighter's [`WeaponState`]. Nobody is hurt until the resolve phase.

use super::Intent;
use crate::games::swordcraft::sim::world::prelude::*;

/// Cosine of the widest angle off their facing at which a fighter can strike: 70°.
const COS_STRIKE_ARC: f32 = 0.342;
/// The range of the random multiplier on the time that a swing takes.
const SWING_JITTER: (f32, f32) = (0.8, 1.2);
/// Attacker and target closer than this (m) cannot have a friend between them.
const NO_ROOM_BETWEEN: f32 = 1.4;
/// Where to look for a blocking friend, as a fraction of the way to the target.
const BLOCKER_FRACTION: f32 = 0.42;

pub fn melee_attack(
    BattleView { setting, clock, snapshot }: BattleView,
    entities: Res<FighterEntities>,
    mut events: ResMut<StrideEvents>,
    mut ready: Local<Vec<(FighterId, FighterId)>>,
    mut fighters: Query<(&FighterId, &mut WeaponState, &mut CombatDice, &Perception, &Locomotion, &Intent)>,
) {
    let (estimates, snapshot, end) = (&setting.estimates, &*snapshot, clock.next_stride());
    // Few are ready in any stride, and finding them is quicker without write access.
    fighters.iter().for_each(|(&id, weapon_state, _, perception, _, intent)| {
        if (weapon_state.ready_at < end) & intent.strikes() {
            ready.extend(perception.target.map(|target| (id, target)));
        }
    });
    ready.drain(..).for_each(|(id, defender)| {
        let Ok((_, mut weapon_state, mut dice, _, locomotion, _)) = fighters.get_mut(entities.entity(id)) else {
            return;
        };
        let (me, foe, weapon) = (&snapshot[id], &snapshot[defender], &estimates.weapons[weapon_state.in_hand]);
        let dice = &mut dice.0;
        let can_strike = |tick: u32| {
            let line = foe.at_before(end - tick) - me.at_before(end - tick);
            (weapon.too_close..=weapon.reach).contains(&line.length())
                && line.dot(me.facing) >= COS_STRIKE_ARC * line.length()
                && setting.ground.can_strike(me.at, foe.at)
                && (weapon.strikes_past || !is_blocked_by_friend(me, foe, snapshot))
        };
        while weapon_state.ready_at < end {
            let tick = weapon_state.ready_at.max(clock.0);
            // A fighter who has been waiting for a chance needs a reaction time before the blow.
            let seconds = if tick > weapon_state.ready_at || !can_strike(tick) {
                dice.between(estimates[TuningParam::QuickestReaction], estimates[TuningParam::SlowestReaction])
            } else {
                events.push(
                    tick,
                    id,
                    Event::Attacked(roll_attack(me, defender, weapon_state.accuracy, snapshot, estimates, dice)),
                );
                let weariness = 1.0 + estimates[TuningParam::Weariness] * (1.0 - locomotion.wind);
                estimates[Assumption::SwingTime]
                    * weapon.swing
                    * weariness
                    * dice.between(SWING_JITTER.0, SWING_JITTER.1)
            };
            weapon_state.ready_at = tick + ticks(seconds).max(1);
        }
    });
}

fn roll_attack(
    me: &FighterView,
    defender: FighterId,
    accuracy: f32,
    snapshot: &Snapshot,
    estimates: &Estimates,
    dice: &mut Dice,
) -> Attack {
    let (foe, means) = (&snapshot[defender], AttackMethod::Melee(me.weapon));
    let (cover, meets_guard) = (snapshot.cover(defender, me.weapon_hand()), foe.is_on_guard_against(me.at));
    let (fresh, dropped) = (estimates.share(Assumption::Guard), foe.fatigue * estimates[TuningParam::TiredGuard]);
    let guard = if meets_guard { fresh + (1.0 - fresh) * dropped } else { 1.0 };
    // A clumsy blow is no less likely to land on someone who cannot see it coming.
    let is_seen = (me.at - foe.at).normalize_or_zero().dot(foe.facing) > COS_60_DEGREES;
    let aim = if is_seen { estimates.weapons[me.weapon].aim } else { 1.0 };
    let is_on_target = dice.chance(with_odds_times(guard * (accuracy * aim).min(1.0), me.prowess / foe.prowess));
    let result = if is_on_target {
        roll_defence_and_damage(means, cover, foe.weapon, estimates, dice)
    } else {
        AttackResult::Missed
    };
    Attack { defender, means, cover, meets_guard, result }
}

fn with_odds_times(chance: f32, factor: f32) -> f32 {
    chance * factor / (chance * factor + 1.0 - chance)
}

/// Whether a friend stands between `me` and `foe`.
pub fn is_blocked_by_friend(me: &FighterView, foe: &FighterView, snapshot: &Snapshot) -> bool {
    let mut masked = false;
    if me.at.distance_squared(foe.at) > NO_ROOM_BETWEEN * NO_ROOM_BETWEEN {
        snapshot.near(me.side, me.at.lerp(foe.at, BLOCKER_FRACTION), BODY_RADIUS, |_| masked = true);
    }
    masked
}

/// Rolls the block or parry, and then the damage, for an attack that is on target. `held` is the defender's weapon.
pub fn roll_defence_and_damage(
    means: AttackMethod,
    cover: Cover,
    held: Weapon,
    estimates: &Estimates,
    dice: &mut Dice,
) -> AttackResult {
    let damage = RULES.damage[match means {
        AttackMethod::Melee(weapon) => estimates.weapons[weapon].strike,
        AttackMethod::Missile(launcher) => estimates.launchers[launcher].strike,
    }];
    let defence = match (cover, means) {
        _ if damage == Damage::Drops => None,
        (Cover::Covered, _) => Some((estimates.share(Assumption::CoveredBlock), AttackResult::Blocked)),
        (Cover::Open, _) => Some((estimates.share(Assumption::OpenBlock), AttackResult::Blocked)),
        (Cover::Unshielded, AttackMethod::Melee(_)) => {
            Some((estimates.weapons[held].parry / 100.0, AttackResult::Parried))
        }
        (Cover::Unshielded, AttackMethod::Missile(_)) | (Cover::Behind, _) => None,
    };
    if let Some((_, stopped)) = defence.filter(|&(chance, _)| dice.chance(chance)) {
        return stopped;
    }
    let zone = if dice.chance(estimates.share(Assumption::Torso)) { Zone::Torso } else { Zone::Limb };
    AttackResult::Hit { zone, damage: damage.on(zone) }
}
