//! Each fighter picks a target and a threat, and counts the odds. Writes [`Perception`] and the weapon in hand.

use super::Duel;
use crate::games::swordcraft::sim::world::prelude::*;

/// Fighters notice and count others within this distance (m).
const PERCEPTION_RADIUS: f32 = 5.0;
/// An enemy further off than this (m) cannot run into a fighter within two strides.
const WIDE_LOOK: f32 = 7.5;
/// A fighter who has a threat considers only enemies at most this much further off (m).
const THREAT_SEARCH_MARGIN: f32 = 1.3;
/// The ticks between looks for a fighter who is stuck behind others, unless something happens to them.
const IDLE_LOOK_TICKS: u32 = 4 * STRIDE_TICKS;
/// An enemy within this distance (m) of either weapon's reach still counts as in melee.
pub const ALMOST_IN_REACH: f32 = 0.2;
/// An enemy within this distance (m) of measure still counts as engaged.
const ALMOST_AT_MEASURE: f32 = 0.6;
/// The weight of a foe's reach, against distance, in picking the threat. A pike in the front rank outweighs the sword
/// beside it, but a pike in the second rank does not outweigh the front rank.
const REACH_WEIGHT: f32 = 0.4;
/// The cost of a target who is out of reach. Costs and appeals are in metres' worth of walking.
const OUT_OF_REACH: f32 = 3.0;
/// The appeal of a target with no shield.
const UNSHIELDED: f32 = 0.6;
/// The appeal of a target who is off guard.
const UNGUARDED: f32 = 0.8;
/// The appeal of a target whose own target is this fighter.
const MENACE: f32 = 0.2;

pub fn perceive(
    BattleView { setting, clock, snapshot }: BattleView,
    briefings: Res<Briefings>,
    mut fighters: Query<(&FighterId, &mut Perception, &mut WeaponState, &FormationSlot, &Locomotion)>,
) {
    let (setting, snapshot, now) = (&*setting, &*snapshot, clock.0);
    for (&id, mut perception, mut weapon_state, slot, locomotion) in &mut fighters {
        let (me, weapon) = (&snapshot[id], &setting.estimates.weapons[weapon_state.main]);
        let briefing = &briefings.0[me.squad.index()];
        let too_close = if weapon_state.in_hand == weapon_state.main { weapon.too_close } else { 0.0 };
        let is_news = |foe: FighterId| {
            !snapshot[foe].is_in_play() | (snapshot[foe].at.distance_squared(me.at) < too_close * too_close)
        };
        let is_due = (now >= perception.looks_at) | perception.is_startled | me.is_surprised;
        if !me.is_in_play()
            || !(is_due || perception.target.is_some_and(is_news) || perception.threat.is_some_and(is_news))
        {
            continue;
        }
        // Most looks find nobody, and a wider one that finds nobody can stand for two.
        if !perception.has_enemy_near && !perception.is_startled && weapon_state.in_hand == weapon_state.main {
            let nearest = || snapshot.least_distance_squared(me.side.enemy(), me.at, WIDE_LOOK);
            let next_look = match briefing.is_far_from_the_enemy {
                true => Some((now + 1).next_multiple_of(THINK_TICKS) + STRIDE_TICKS),
                false => nearest().map_or(Some(now + THINK_TICKS), |squared| {
                    (squared > PERCEPTION_RADIUS * PERCEPTION_RADIUS).then_some(now + STRIDE_TICKS)
                }),
            };
            if let Some(tick) = next_look {
                perception.looks_at = tick;
                continue;
            }
        }
        // A raider prefers a healer to easier targets, and stays on that healer whatever the squad is told next.
        let raids = briefing.is_raiding
            || (me.tier.is_melee()
                && briefing.role == Role::Flankers
                && perception.target.is_some_and(|target| snapshot[target].tier == Tier::Sheltered));
        let scanner = Scanner {
            id,
            me,
            weapon,
            raids,
            targets: setting.targets(briefing.command),
            hunts_backs: briefing.has_their_flank || matches!(briefing.role, Role::Flankers | Role::Reserve),
            threat: perception.threat,
            snapshot,
            setting,
        };
        let seen = if briefing.is_far_from_the_enemy { scanner.blank() } else { scanner.look(&perception, now) };
        // A pike with an enemy inside its minimum range draws a short sword, and fights that enemy.
        let in_hand = if seen.crowded_by.item.is_some() { Weapon::ShortSword } else { weapon_state.main };
        let (target, threat) = (seen.crowded_by.item.or(seen.best.item), seen.worst.item);
        let is_engaged = threat.is_some_and(|threat| {
            let duel = Duel::between(me, &snapshot[threat], &setting.estimates);
            let back = if me.posture == CombatPosture::Wary { setting.estimates[TuningParam::HangBack] } else { 0.0 };
            duel.distance < duel.measure() + back + ALMOST_AT_MEASURE
        });
        let drops_bow = me.tier == Tier::Shooter && is_engaged && !perception.is_engaged;
        if drops_bow || in_hand != weapon_state.in_hand {
            weapon_state.in_hand = in_hand;
            weapon_state.ready_at = weapon_state.ready_at.max(now + ticks(setting.estimates[TuningParam::DrawTime]));
        }
        let is_moving = |fighter: &FighterView| fighter.velocity.length_squared() > 1.0;
        let is_behind = slot.is_behind_others && slot.is_in_ranks && !is_moving(me);
        let is_out_of_it = (is_behind || now < locomotion.waits_until) && !(weapon.strikes_past && threat.is_some());
        let looks_at = match () {
            () if briefing.is_far_from_the_enemy => (now + 1).next_multiple_of(THINK_TICKS) + STRIDE_TICKS,
            () if is_out_of_it => now + IDLE_LOOK_TICKS,
            // A fighter who has yet to meet the enemy looks at every stride, so as not to be run into.
            () if !is_engaged
                && (!seen.perception.has_enemy_near
                    || is_moving(me)
                    || threat.is_some_and(|foe| is_moving(&snapshot[foe]))) =>
            {
                now + STRIDE_TICKS
            }
            () => now + THINK_TICKS,
        };
        *perception = Perception {
            phase: perception.phase,
            looks_at,
            slack: perception.slack,
            target,
            threat,
            is_engaged,
            ..seen.perception
        };
    }
}

/// The result of one look round.
struct ScanResult {
    /// The nearest enemy inside the weapon's minimum range, by squared distance.
    crowded_by: Least<FighterId>,
    /// The best target.
    best: Least<FighterId>,
    /// The worst threat.
    worst: Least<FighterId>,
    perception: Perception,
}

#[derive(Clone, Copy)]
struct Scanner<'a> {
    id: FighterId,
    me: &'a FighterView,
    weapon: &'a WeaponEstimate,
    raids: bool,
    /// The enemies that the squad has been told to attack, in id order.
    targets: &'a [FighterId],
    /// The fighter joins the fight from outside it, and so prefers enemies who are facing away.
    hunts_backs: bool,
    threat: Option<FighterId>,
    snapshot: &'a Snapshot,
    setting: &'a BattleConfig,
}

impl Scanner<'_> {
    fn blank(&self) -> ScanResult {
        let is_dropped = self.me.weapon == Weapon::ShortSword && self.weapon.too_close > 0.0;
        let room =
            self.weapon.too_close + if is_dropped { self.setting.estimates[TuningParam::RoomToStoop] } else { 0.0 };
        let (crowded_by, nobody) = (Least::under(room * room), Least::default());
        ScanResult { crowded_by, best: nobody, worst: nobody, perception: Perception::default() }
    }

    fn look(&self, last: &Perception, now: u32) -> ScanResult {
        let (Self { id, me, snapshot, setting, .. }, mut seen) = (*self, self.blank());
        // The odds change slowly, so in a fight they are counted at every other look.
        let counts = last.is_startled || !last.is_engaged || now >= last.counted_at + 2 * THINK_TICKS;
        let [foes, in_sight] =
            if counts { snapshot.count_fighters_near(me, me.side.enemy(), PERCEPTION_RADIUS) } else { [0; 2] };
        let all_round = last.is_startled || (in_sight < foes && self.is_warned());
        let furthest = match self.threat.map(|threat| &snapshot[threat]) {
            Some(threat) if threat.is_up() && !self.raids && !self.hunts_backs && self.targets.is_empty() => {
                (me.at.distance(threat.at) + THREAT_SEARCH_MARGIN)
                    .clamp(self.weapon.reach + ALMOST_IN_REACH, PERCEPTION_RADIUS)
            }
            _ => PERCEPTION_RADIUS,
        };
        for near in snapshot.near(me.side.enemy(), me.at, furthest) {
            let distance = near.distance_squared.sqrt();
            let is_known = all_round | (me.target == Some(near.id)) | (self.threat == Some(near.id));
            seen.perception.has_enemy_near = true;
            if is_known | (near.offset.dot(me.facing) >= COS_EDGE_OF_SIGHT * distance) {
                self.size_up(&snapshot[near.id], near, distance, &mut seen);
            }
        }
        if seen.worst.item.is_some() {
            (seen.perception.odds, seen.perception.counted_at) = (last.odds, last.counted_at);
            if counts {
                let [friends, _] = snapshot.count_fighters_near(me, me.side, PERCEPTION_RADIUS);
                seen.perception.odds = LocalOdds { friends, foes: if all_round { foes } else { in_sight } };
                seen.perception.counted_at = now;
            }
            seen.perception.boldness = setting.estimates[TuningParam::OddsNerve] * seen.perception.odds.logarithm();
            seen.perception.is_guarded = me.shield.is_some() && snapshot.is_guarded(id);
        }
        seen
    }

    /// Whether a neighbour's target is behind this fighter.
    fn is_warned(&self) -> bool {
        let Self { id, me, snapshot, .. } = *self;
        let is_behind = |foe: FighterId| (snapshot[foe].at - me.at).dot(me.facing) < 0.0;
        snapshot.friends_near(id, BESIDE).any(|near| snapshot[near.id].target.is_some_and(is_behind))
    }

    #[inline(always)]
    fn size_up(&self, foe: &FighterView, near: Neighbour, distance: f32, seen: &mut ScanResult) {
        let Self { id, me, weapon, raids, snapshot, setting: BattleConfig { deployment, estimates }, .. } = *self;
        let is_marked = self.targets.binary_search(&near.id).is_ok() || deployment.protected[foe.side] == Some(near.id);
        let (theirs, prize) = (
            estimates.weapons[foe.weapon].reach,
            if raids || is_marked { estimates[TuningParam::HealerAppeal] } else { 0.0 },
        );
        let (danger, longer) = (distance - REACH_WEIGHT * theirs, weapon.reach.at_least(theirs));
        let is_at_hand = distance <= longer + ALMOST_IN_REACH;
        let (in_reach, ground) = (distance <= weapon.reach, &deployment.ground);
        if !ground.is_open()
            && !(if in_reach { ground.can_strike(me.at, foe.at) } else { ground.can_walk(me.at, foe.at) })
        {
            return;
        }
        seen.perception.is_in_melee |= is_at_hand;
        seen.perception.is_outreached |= (distance <= theirs) & (theirs > weapon.reach + ALMOST_IN_REACH) & !in_reach;
        seen.crowded_by.offer(near.distance_squared, near.id);
        // Only the nearest raider goes for each healer.
        let is_mine = || snapshot.nearest(me.side, foe.at, distance).is_none_or(|friend| friend.id == id);
        let lure = if is_marked || (raids && foe.tier == Tier::Sheltered && is_mine()) { prize } else { 0.0 };
        let back =
            f32::from(self.hunts_backs & (near.offset.dot(foe.facing) > 0.0)) * estimates[TuningParam::BackAppeal];
        seen.worst.offer(danger - lure - back, near.id);
        seen.best.offer(self.target_cost(foe, near, distance) - lure, near.id);
    }

    /// The cost of attacking `foe`, in metres' worth of walking. The cheapest foe becomes the target.
    fn target_cost(&self, foe: &FighterView, near: Neighbour, distance: f32) -> f32 {
        let Self { id, me, weapon, setting: BattleConfig { estimates, .. }, .. } = *self;
        let ahead = near.offset.dot(me.facing) / distance.at_least(0.01);
        let habit = f32::from(me.target == Some(near.id)) * estimates[TuningParam::Loyalty];
        let walk = (distance - weapon.reach).at_least(0.0);
        if walk > 0.0 {
            let back = f32::from(near.offset.dot(foe.facing) > 0.0) * estimates[TuningParam::BackAppeal];
            return OUT_OF_REACH + walk + estimates[TuningParam::TurnToWalk] * (1.0 - ahead) - back - habit;
        }
        // This is how fighters seek out seams: they pick the blow that is least likely to be stopped.
        let opening = match foe.cover_from(me.weapon_hand(), || foe.is_guarded) {
            Cover::Covered => 0.0,
            Cover::Unshielded => UNSHIELDED,
            Cover::Open => estimates[TuningParam::OpenSideAppeal],
            Cover::Behind => estimates[TuningParam::BackAppeal],
        };
        let unguarded = if foe.is_on_guard_against(me.at) { 0.0 } else { UNGUARDED };
        let menace = if foe.target == Some(id) { MENACE } else { 0.0 };
        // From behind a friend's shield there is time to pick out the wounded.
        let (nearness, wounds) = if weapon.strikes_past { (0.2, 0.2) } else { (0.3, 0.08) };
        let turn = estimates[TuningParam::TurnToStrike] * (1.0 - ahead);
        nearness * distance + turn + wounds * f32::from(foe.hp) - opening - unguarded - menace - habit
    }
}
