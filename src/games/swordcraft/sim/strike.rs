//! The strike phase, hand to hand. Writes [`TickEvents`] and each fighter's own [`Arms`]; nobody is hurt until resolve.

use bevy::ecs::prelude::*;

use super::{
    Clock, Setting,
    events::{Attack, AttackResult, Event, Means, TickEvents},
    fighter::{Arms, Errand, Focus, Legs, OwnDice, Roll},
};
use crate::{
    dice::Dice,
    games::swordcraft::{
        model::{Assumption, BODY_RADIUS, Damage, Estimates, FighterId, RULES, Zone, ticks},
        sim::snapshot::{Cover, FighterView, Snapshot},
    },
};

/// Cosine of the widest angle off their facing at which a fighter can strike: 70°.
const ARC: f32 = 0.342;
/// Seconds from an enemy's coming into reach to the first blow, at least and at most.
const REACTION: (f32, f32) = (0.2, 0.9);
/// How much longer a spent fighter takes between swings.
const WEARINESS: f32 = 0.2;

pub fn swing(
    setting: Res<Setting>,
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    roll: Res<Roll>,
    mut events: ResMut<TickEvents>,
    mut ready: Local<Vec<(FighterId, FighterId)>>,
    mut fighters: Query<(&FighterId, &mut Arms, &mut OwnDice, &Focus, &Legs, &Errand)>,
) {
    let (estimates, snapshot, now) = (&setting.estimates, &*snapshot, clock.0);
    // Few are ready on any tick, and finding them is quicker without write access.
    fighters.iter().for_each(|(&id, arms, _, focus, ..)| {
        if (now >= arms.ready_at) & focus.target.is_some() {
            ready.extend(focus.target.map(|target| (id, target)));
        }
    });
    ready.drain(..).for_each(|(id, defender)| {
        let Ok((_, mut arms, mut dice, _, legs, errand)) = fighters.get_mut(roll.entity(id)) else { return };
        let (me, foe, weapon) = (&snapshot[id], &snapshot[defender], &estimates.weapons[arms.in_hand]);
        let dice = &mut dice.0;
        let distance = me.at.distance(foe.at);
        let can_strike = (weapon.too_close..=weapon.reach).contains(&distance)
            && (foe.at - me.at).dot(me.facing) >= ARC * distance
            && !matches!(errand, Errand::Attend(_))
            && setting.ground.can_strike(me.at, foe.at)
            && (weapon.strikes_past || !is_masked(me, foe, snapshot));
        // A blow that has waited for its chance still has to be wound up.
        if !can_strike || now > arms.ready_at {
            arms.ready_at = now + ticks(dice.between(REACTION.0, REACTION.1));
            return;
        }
        let rest = estimates.assumable[Assumption::SwingTime] * weapon.swing * (1.0 + WEARINESS * (1.0 - legs.wind));
        arms.ready_at = now + ticks(rest * dice.between(0.8, 1.2)).max(1);

        let means = Means::Melee(arms.in_hand);
        let cover = snapshot.cover(defender, me.weapon_hand());
        let result =
            if dice.chance(arms.accuracy) { land(means, cover, foe, estimates, dice) } else { AttackResult::Missed };
        events.push(id, Event::Attacked(Attack { defender, means, cover, result }));
    });
}

/// Whether a friend stands between the two.
fn is_masked(me: &FighterView, foe: &FighterView, snapshot: &Snapshot) -> bool {
    let mut masked = false;
    if me.at.distance_squared(foe.at) > 1.4 * 1.4 {
        snapshot.near_each(me.at.lerp(foe.at, 0.42), me.side, BODY_RADIUS, 0.0, |_| masked = true);
    }
    masked
}

/// What becomes of a blow or a missile that is on target.
pub fn land(
    means: Means,
    cover: Cover,
    defender: &FighterView,
    estimates: &Estimates,
    dice: &mut Dice,
) -> AttackResult {
    let damage = RULES.damage[match means {
        Means::Melee(weapon) => estimates.weapons[weapon].strike,
        Means::Missile(launcher) => estimates.launchers[launcher].strike,
    }];
    let defence = match (cover, means) {
        _ if damage == Damage::Drops => None,
        (Cover::Covered, _) => Some((estimates.share(Assumption::CoveredBlock), AttackResult::Blocked)),
        (Cover::Open, _) => Some((estimates.share(Assumption::OpenBlock), AttackResult::Blocked)),
        (Cover::Unshielded, Means::Melee(_)) => {
            Some((estimates.weapons[defender.weapon].parry / 100.0, AttackResult::Parried))
        }
        (Cover::Unshielded, Means::Missile(_)) | (Cover::Behind, _) => None,
    };
    if let Some((_, stopped)) = defence.filter(|&(chance, _)| dice.chance(chance)) {
        return stopped;
    }
    let zone = if dice.chance(estimates.share(Assumption::Torso)) { Zone::Torso } else { Zone::Limb };
    AttackResult::Hit { zone, damage: damage.on(zone) }
}
