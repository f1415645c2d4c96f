//! The sense phase. Writes the [`Snapshot`], and each fighter's [`Focus`] and choice of weapon.

use bevy::ecs::prelude::*;

use super::{
    Clock, Quiver, STRIDE_TICKS, Setting, THINK_TICKS, TickEvents,
    fighter::{Arms, Focus, Footing, Health, Shield},
};
use crate::games::swordcraft::{
    deployment::Deployment,
    model::{FighterId, Order, Role, Tier, Weapon, WeaponEstimate, ticks},
    sim::{
        snapshot::{Cover, FighterView, GUARD_RANGE, Near, Snapshot},
        squad::Overview,
    },
};

/// Fighters choose among the enemies this near. Anything further is their squad's business.
const SIGHT: f32 = 5.0;
/// A fighter with an enemy in reach looks only this far beyond it.
const GLANCE: f32 = 0.5;
/// How much further a raider would walk for a healer, in metres.
const HEALERS_WORTH: f32 = 7.0;
/// To get a short sword out, or to take a pike up again.
const DRAW_SECONDS: f32 = 1.2;

pub fn take_snapshot(
    clock: Res<Clock>,
    mut snapshot: ResMut<Snapshot>,
    mut events: ResMut<TickEvents>,
    fighters: Query<(&FighterId, &Footing, &Health, &Focus, &Arms, Has<Shield>, Option<&Quiver>)>,
) {
    events.0.clear();
    let snapshot = &mut *snapshot;
    fighters.iter().for_each(|(&id, footing, health, focus, arms, has_shield, quiver)| {
        let body = &mut snapshot[id];
        if !health.is_up() && !body.is_up() {
            body.is_lost = health.is_lost;
            return;
        }
        (body.at, body.facing, body.velocity) = (footing.at, footing.facing, footing.velocity);
        (body.hp, body.is_lost, body.weapon, body.has_shield) = (health.hp, health.is_lost, arms.in_hand, has_shield);
        (body.target, body.is_guarded, body.is_in_melee) = (focus.target, focus.is_guarded, focus.is_in_melee);
        if let Some(quiver) = quiver {
            body.tier = if quiver.shots > 0 { Tier::Shooter } else { Tier::Front };
        }
    });
    if clock.0.is_multiple_of(STRIDE_TICKS) {
        snapshot.reindex();
    }
}

pub fn look_round(
    setting: Res<Setting>,
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    overview: Res<Overview>,
    mut fighters: Query<(&FighterId, &mut Focus, &mut Arms)>,
) {
    let (deployment, snapshot, phase) = (&**setting, &*snapshot, clock.0 % THINK_TICKS);
    for (&id, mut focus, mut arms) in &mut fighters {
        let (me, weapon) = (&snapshot[id], &deployment.estimates.weapons[arms.main]);
        let lost_target = focus.target.is_some_and(|target| !snapshot[target].is_up());
        if !me.is_up() || !(focus.phase == phase || focus.is_startled || lost_target) {
            continue;
        }
        // A raider passes up easy backs for a healer, and stays on one whatever the squad is told next.
        let raids = overview[me.squad].order == Order::Raid
            || (me.tier.is_melee()
                && overview[me.squad].role == Role::Flankers
                && focus.target.is_some_and(|target| snapshot[target].tier == Tier::Sheltered));
        let radius = match () {
            () if overview[me.squad].is_far_from_the_enemy => 0.0,
            () if focus.is_in_melee && !lost_target && !raids => weapon.reach + GLANCE,
            () => SIGHT,
        };
        let mut view = View::of(id, snapshot, deployment, weapon, radius, raids);
        if view.best.is_none() && focus.is_in_melee {
            view = View::of(id, snapshot, deployment, weapon, SIGHT, raids);
        }
        // A pike that is crowded fights the one who crowds it.
        let crowded = view.nearest.filter(|near| near.distance_squared < weapon.too_close * weapon.too_close);
        let in_hand = if crowded.is_some() { Weapon::ShortSword } else { arms.main };
        let drops_bow = me.tier == Tier::Shooter && view.is_in_melee && !focus.is_in_melee;
        if drops_bow || in_hand != arms.in_hand {
            (arms.in_hand, arms.ready_at) = (in_hand, arms.ready_at.max(clock.0 + ticks(DRAW_SECONDS)));
        }
        focus.target = crowded.map(|near| near.id).or(view.best.map(|(_, id)| id));
        focus.is_guarded = view.is_guarded;
        focus.is_in_melee = view.is_in_melee;
        focus.is_startled = false;
    }
}

#[derive(Default)]
struct View {
    nearest: Option<Near>,
    best: Option<(f32, FighterId)>,
    is_guarded: bool,
    is_in_melee: bool,
}

impl View {
    fn of(
        id: FighterId,
        snapshot: &Snapshot,
        deployment: &Deployment,
        weapon: &WeaponEstimate,
        radius: f32,
        raids: bool,
    ) -> Self {
        let me = &snapshot[id];
        let mut view = Self::default();
        if radius == 0.0 {
            return view;
        }
        snapshot.near_each(me.at, me.side, if me.has_shield { GUARD_RANGE } else { 0.0 }, radius, |near| {
            if near.side == me.side {
                view.is_guarded |= me.is_guarded_by(&snapshot[near.id]);
                return;
            }
            let (foe, distance) = (&snapshot[near.id], near.distance_squared.sqrt());
            let in_reach = distance <= weapon.reach;
            let ground = &deployment.ground;
            if !(if in_reach { ground.can_strike(me.at, foe.at) } else { ground.can_walk(me.at, foe.at) }) {
                return;
            }
            view.is_in_melee |= distance <= weapon.reach + 0.2;
            if view.nearest.is_none_or(|nearest| near.distance_squared < nearest.distance_squared) {
                view.nearest = Some(near);
            }
            // One raider is enough for each.
            let is_mine = || snapshot.nearest(me.side, foe.at, distance).is_none_or(|friend| friend.id == id);
            let prize = if raids && foe.tier == Tier::Sheltered && is_mine() { HEALERS_WORTH } else { 0.0 };
            let bother = bother(id, me, foe, near, distance, weapon) - prize;
            if view.best.is_none_or(|(least, _)| bother < least) {
                view.best = Some((bother, near.id));
            }
        });
        view
    }
}

/// How much a fighter would rather attack someone else, in metres' worth of walking.
fn bother(
    id: FighterId,
    me: &FighterView,
    foe: &FighterView,
    near: Near,
    distance: f32,
    weapon: &WeaponEstimate,
) -> f32 {
    let ahead = near.offset.dot(me.facing) / distance.max(0.01);
    let habit = if me.target == Some(near.id) { 0.3 } else { 0.0 };
    let walk = (distance - weapon.reach).max(0.0);
    if walk > 0.0 {
        let back = if near.offset.dot(foe.facing) > 0.0 { 1.0 } else { 0.0 };
        return 3.0 + walk + 0.4 * (1.0 - ahead) - back - habit;
    }
    // This is how fighters seek out seams: they pick the blow that is least likely to be stopped.
    let opening = match foe.cover_from(me.weapon_hand(), || foe.is_guarded) {
        Cover::Covered => 0.0,
        Cover::Unshielded => 0.6,
        Cover::Open => 0.8,
        Cover::Behind => 1.0,
    };
    let menace = if foe.target == Some(id) { 0.2 } else { 0.0 };
    // From behind a friend's shield there is time to pick out the wounded.
    let (nearness, wounds) = if weapon.strikes_past { (0.2, 0.2) } else { (0.3, 0.08) };
    nearness * distance + 0.9 * (1.0 - ahead) + wounds * f32::from(foe.hp) - opening - menace - habit
}
