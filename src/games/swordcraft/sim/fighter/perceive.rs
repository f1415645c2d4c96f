//! Fighters look round. Writes each one's [`Focus`] and choice of weapon.

use super::*;

/// A fighter with an enemy in reach looks only this far beyond it.
const GLANCE: f32 = 0.5;
/// An enemy this far outside their reach still has them in melee.
const ALMOST_IN_REACH: f32 = 0.2;
/// What having to walk to a target at all costs; and the appeal of one with no shield, and of one who is attacking them.
const OUT_OF_REACH: f32 = 3.0;
const UNSHIELDED: f32 = 0.6;
const MENACE: f32 = 0.2;

pub fn look_round(
    Field { setting, clock, snapshot }: Field,
    briefings: Res<Briefings>,
    mut fighters: Query<(&FighterId, &mut Focus, &mut Arms)>,
) {
    let (setting, snapshot, phase) = (&*setting.0, &*snapshot, clock.0 % THINK_TICKS);
    for (&id, mut focus, mut arms) in &mut fighters {
        let (me, weapon) = (&snapshot[id], &setting.estimates.weapons[arms.main]);
        let lost_target = me.is_up() && focus.target.is_some_and(|target| !snapshot[target].is_up());
        if !me.is_up() || !(focus.phase == phase || focus.is_startled || lost_target) {
            continue;
        }
        let (briefing, sight) = (briefings.0[me.squad.index()], setting.estimates[Knob::Sight]);
        // A raider passes up easy backs for a healer, and stays on one whatever the squad is told next.
        let raids = briefing.is_raiding
            || (me.tier.is_melee()
                && briefing.is_flankers
                && focus.target.is_some_and(|target| snapshot[target].tier == Tier::Sheltered));
        let radius = match () {
            () if briefing.is_far_from_the_enemy => 0.0,
            () if focus.is_in_melee && !lost_target && !raids => weapon.reach + GLANCE,
            () => sight,
        };
        let looker = Looker { id, me, weapon, raids, snapshot, setting };
        let mut seen = looker.look(radius);
        if seen.best.1.is_none() && focus.is_in_melee {
            seen = looker.look(sight);
        }
        // A pike that is crowded fights the one who crowds it.
        let in_hand = if seen.crowded_by.1.is_some() { Weapon::ShortSword } else { arms.main };
        let drops_bow = me.tier == Tier::Shooter && seen.is_in_melee && !focus.is_in_melee;
        if drops_bow || in_hand != arms.in_hand {
            arms.in_hand = in_hand;
            arms.ready_at = arms.ready_at.max(clock.0 + ticks(setting.estimates[Knob::DrawTime]));
        }
        focus.target = seen.crowded_by.1.or(seen.best.1);
        focus.is_guarded = seen.is_guarded;
        focus.is_in_melee = seen.is_in_melee;
        focus.is_startled = false;
    }
}

struct Glimpse {
    /// The nearest enemy inside their point, and the best target: each with the figure that another must be under.
    crowded_by: (f32, Option<FighterId>),
    best: (f32, Option<FighterId>),
    is_guarded: bool,
    is_in_melee: bool,
}

#[derive(Clone, Copy)]
struct Looker<'a> {
    id: FighterId,
    me: &'a FighterView,
    weapon: &'a WeaponEstimate,
    raids: bool,
    snapshot: &'a Snapshot,
    setting: &'a Deployment,
}

impl Looker<'_> {
    fn look(&self, radius: f32) -> Glimpse {
        let Self { id, me, weapon, raids, snapshot, setting } = *self;
        let (crowded_by, best) = ((weapon.too_close * weapon.too_close, None), (f32::INFINITY, None));
        let mut seen = Glimpse { crowded_by, best, is_guarded: false, is_in_melee: false };
        if radius == 0.0 {
            return seen;
        }
        let estimates = &setting.estimates;
        let prize = if raids { estimates[Knob::HealerAppeal] } else { 0.0 };
        // Nobody out of reach costs less than their distance and this, so most need not be weighed.
        let floor = OUT_OF_REACH - weapon.reach - estimates[Knob::BackAppeal] - estimates[Knob::Loyalty] - prize - 0.01;
        snapshot.near_each(me.at, me.side, if me.has_shield { GUARD_RANGE } else { 0.0 }, radius, |near| {
            if near.side == me.side {
                seen.is_guarded = seen.is_guarded || me.is_guarded_by(&snapshot[near.id]);
                return;
            }
            let (foe, distance) = (&snapshot[near.id], near.distance_squared.sqrt());
            let is_at_hand = distance <= weapon.reach + ALMOST_IN_REACH;
            if !is_at_hand && seen.best.0 < distance + floor {
                return;
            }
            let (in_reach, ground) = (distance <= weapon.reach, &setting.ground);
            if !(if in_reach { ground.can_strike(me.at, foe.at) } else { ground.can_walk(me.at, foe.at) }) {
                return;
            }
            seen.is_in_melee |= is_at_hand;
            if near.distance_squared < seen.crowded_by.0 {
                seen.crowded_by = (near.distance_squared, Some(near.id));
            }
            // One raider is enough for each.
            let is_mine = || snapshot.nearest(me.side, foe.at, distance).is_none_or(|friend| friend.id == id);
            let is_prize = raids && foe.tier == Tier::Sheltered && is_mine();
            let cost = self.target_cost(foe, near, distance) - if is_prize { prize } else { 0.0 };
            if cost < seen.best.0 {
                seen.best = (cost, Some(near.id));
            }
        });
        seen
    }

    /// How much they would rather attack someone else, in metres' worth of walking.
    fn target_cost(&self, foe: &FighterView, near: Near, distance: f32) -> f32 {
        let Self { id, me, weapon, setting: Deployment { estimates, .. }, .. } = *self;
        let ahead = near.offset.dot(me.facing) / distance.max(0.01);
        let habit = if me.target == Some(near.id) { estimates[Knob::Loyalty] } else { 0.0 };
        let walk = (distance - weapon.reach).max(0.0);
        if walk > 0.0 {
            let back = if near.offset.dot(foe.facing) > 0.0 { estimates[Knob::BackAppeal] } else { 0.0 };
            return OUT_OF_REACH + walk + estimates[Knob::TurnToWalk] * (1.0 - ahead) - back - habit;
        }
        // This is how fighters seek out seams: they pick the blow that is least likely to be stopped.
        let opening = match foe.cover_from(me.weapon_hand(), || foe.is_guarded) {
            Cover::Covered => 0.0,
            Cover::Unshielded => UNSHIELDED,
            Cover::Open => estimates[Knob::OpenSideAppeal],
            Cover::Behind => estimates[Knob::BackAppeal],
        };
        let menace = if foe.target == Some(id) { MENACE } else { 0.0 };
        // From behind a friend's shield there is time to pick out the wounded.
        let (nearness, wounds) = if weapon.strikes_past { (0.2, 0.2) } else { (0.3, 0.08) };
        let turn = estimates[Knob::TurnToStrike] * (1.0 - ahead);
        nearness * distance + turn + wounds * f32::from(foe.hp) - opening - menace - habit
    }
}
