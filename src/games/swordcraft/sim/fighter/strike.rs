//! Blows, hand to hand. Writes [`TickEvents`] and each fighter's own [`Arms`]; nobody is hurt until resolve.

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
    mut events: ResMut<TickEvents>,
    mut ready: Local<Vec<(FighterId, FighterId)>>,
    mut fighters: Query<(&FighterId, &mut Arms, &mut OwnDice, &Focus, &Legs, &Intent)>,
) {
    let (estimates, snapshot, now) = (&setting.estimates, &*snapshot, clock.0);
    // Few are ready on any tick, and finding them is quicker without write access.
    fighters.iter().for_each(|(&id, arms, _, focus, _, intent)| {
        if (now >= arms.ready_at) & intent.strikes() {
            ready.extend(focus.target.map(|target| (id, target)));
        }
    });
    ready.drain(..).for_each(|(id, defender)| {
        let Ok((_, mut arms, mut dice, _, legs, _)) = fighters.get_mut(roll.entity(id)) else { return };
        let (me, foe, weapon) = (&snapshot[id], &snapshot[defender], &estimates.weapons[arms.in_hand]);
        let dice = &mut dice.0;
        let distance = me.at.distance(foe.at);
        let can_strike = (weapon.too_close..=weapon.reach).contains(&distance)
            && (foe.at - me.at).dot(me.facing) >= ARC * distance
            && setting.ground.can_strike(me.at, foe.at)
            && (weapon.strikes_past || !is_masked(me, foe, snapshot));
        // A blow that has waited for its chance still has to be wound up.
        if !can_strike || now > arms.ready_at {
            arms.ready_at =
                now + ticks(dice.between(estimates[Knob::QuickestReaction], estimates[Knob::SlowestReaction]));
            return;
        }
        let weariness = 1.0 + estimates[Knob::Weariness] * (1.0 - legs.wind);
        let rest = estimates[Assumption::SwingTime] * weapon.swing * weariness;
        arms.ready_at = now + ticks(rest * dice.between(RHYTHM.0, RHYTHM.1)).max(1);

        let means = Means::Melee(arms.in_hand);
        let cover = snapshot.cover(defender, me.weapon_hand());
        let meets_guard = foe.is_on_guard_against(me.at);
        let guard = if meets_guard { estimates.share(Assumption::Guard) } else { 1.0 };
        let is_on_target = dice.chance(with_odds_times(guard * arms.accuracy.min(1.0), me.prowess / foe.prowess));
        let result = if is_on_target { land(means, cover, foe.weapon, estimates, dice) } else { AttackResult::Missed };
        events.push(id, Event::Attacked(Attack { defender, means, cover, meets_guard, result }));
    });
}

fn with_odds_times(chance: f32, factor: f32) -> f32 {
    chance * factor / (chance * factor + 1.0 - chance)
}

/// Whether a friend stands between the two.
pub fn is_masked(me: &FighterView, foe: &FighterView, snapshot: &Snapshot) -> bool {
    let mut masked = false;
    if me.at.distance_squared(foe.at) > NO_ROOM_BETWEEN * NO_ROOM_BETWEEN {
        snapshot.near_each(me.at.lerp(foe.at, BETWEEN), me.side, BODY_RADIUS, 0.0, |_| masked = true);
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
