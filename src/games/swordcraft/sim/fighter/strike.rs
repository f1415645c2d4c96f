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
    (mut events, mut luck): (ResMut<StrideEvents>, ResMut<Luck>),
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
                let attack = roll_attack(me, defender, weapon_state.accuracy, snapshot, estimates, (dice, &mut luck));
                events.push(tick, id, Event::Attacked(attack));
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
    (dice, luck): (&mut Dice, &mut Luck),
) -> Attack {
    let (foe, means) = (&snapshot[defender], AttackMethod::Melee(me.weapon));
    let (cover, meets_guard) = (snapshot.cover(defender, me.weapon_hand()), foe.is_on_guard_against(me.at));
    let (fresh, dropped) = (estimates.share(Assumption::Guard), foe.fatigue * estimates[TuningParam::TiredGuard]);
    let guard = if meets_guard { fresh + (1.0 - fresh) * dropped } else { 1.0 };
    // A clumsy blow is no less likely to land on someone who cannot see it coming.
    let is_seen = (me.at - foe.at).normalize_or_zero().dot(foe.facing) > COS_60_DEGREES;
    let aim = if is_seen { estimates.weapons[me.weapon].aim } else { 1.0 };
    let on_target = with_odds_times(guard * (accuracy * aim).min(1.0), me.prowess / foe.prowess);
    let defence = Defence::against(means, cover, foe.weapon, estimates);
    let result = if dice.chance(on_target) { defence.roll(dice) } else { AttackResult::Missed };
    luck.note(foe.side, on_target * defence.expected_loss(foe) - result.loss_to(foe));
    Attack { defender, means, cover, meets_guard, result }
}

fn with_odds_times(chance: f32, factor: f32) -> f32 {
    chance * factor / (chance * factor + 1.0 - chance)
}

/// Whether a friend stands between `me` and `foe`.
pub fn is_blocked_by_friend(me: &FighterView, foe: &FighterView, snapshot: &Snapshot) -> bool {
    me.at.distance_squared(foe.at) > NO_ROOM_BETWEEN * NO_ROOM_BETWEEN
        && snapshot.near(me.side, me.at.lerp(foe.at, BLOCKER_FRACTION), BODY_RADIUS).next().is_some()
}

/// What stands between an attack that is on target and the damage that it does.
pub struct Defence {
    /// The chance of a block or a parry, and which of them it is. `None` if nothing can stop the attack.
    stop: Option<(f32, AttackResult)>,
    damage: Damage,
    torso_chance: f32,
}

impl Defence {
    /// `held` is the defender's weapon.
    pub fn against(means: AttackMethod, cover: Cover, held: Weapon, estimates: &Estimates) -> Self {
        let damage = RULES.damage[match means {
            AttackMethod::Melee(weapon) => estimates.weapons[weapon].strike,
            AttackMethod::Missile(launcher) => estimates.launchers[launcher].strike,
        }];
        let stop = match (cover, means) {
            _ if damage == Damage::Drops => None,
            (Cover::Covered, _) => Some((estimates.share(Assumption::CoveredBlock), AttackResult::Blocked)),
            (Cover::Open, _) => Some((estimates.share(Assumption::OpenBlock), AttackResult::Blocked)),
            (Cover::Unshielded, AttackMethod::Melee(_)) => {
                Some((estimates.weapons[held].parry / 100.0, AttackResult::Parried))
            }
            (Cover::Unshielded, AttackMethod::Missile(_)) | (Cover::Behind, _) => None,
        };
        Self { stop, damage, torso_chance: estimates.share(Assumption::Torso) }
    }

    /// The mean of [`AttackResult::loss_to`] over all the ways that [`Self::roll`] can go.
    pub fn expected_loss(&self, defender: &FighterView) -> f32 {
        let [limb, torso] = [Zone::Limb, Zone::Torso].map(|zone| self.hit(zone).loss_to(defender));
        self.stop.map_or(1.0, |(chance, _)| 1.0 - chance.min(1.0)) * (limb + self.torso_chance * (torso - limb))
    }

    /// Rolls the block or parry, and then the damage.
    pub fn roll(&self, dice: &mut Dice) -> AttackResult {
        if let Some((_, stopped)) = self.stop.filter(|&(chance, _)| dice.chance(chance)) {
            return stopped;
        }
        self.hit(if dice.chance(self.torso_chance) { Zone::Torso } else { Zone::Limb })
    }

    fn hit(&self, zone: Zone) -> AttackResult {
        AttackResult::Hit { zone, damage: self.damage.on(zone) }
    }
}
