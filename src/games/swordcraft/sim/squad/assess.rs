//! Fills in each squad's [`Situation`] from where the others stand, and brings its [`SquadState`] up to date.

use super::{
    ORDER_TICKS, Overview, SquadState,
    facts::{A_HANDFUL, Flankers, ObjectiveTask, SCATTERED, STRAGGLING, Sighting, Situation, SquadSummary},
    orders::OrderContext,
};
use crate::games::swordcraft::sim::{fighter::Patients, world::prelude::*};

/// A squad counts as under fire for this long after a missile strikes a member.
const FIRE_SECONDS: f32 = 4.0;
/// The clear ground (m) that a squad needs behind it in order to fall back.
const ROOM_BEHIND: f32 = 2.5;
/// Added to the cost (m) of a quarry that would distract the squad from the line or warband that it faces.
const DISTRACTION_COST: f32 = 9.0;
/// Added to the cost (m) of a host that is not a line squad of the same warband.
const OFF_LINE_HOST_COST: f32 = 30.0;
/// A squad protects shooters and healers within this distance (m).
const WARD_RANGE: f32 = 15.0;
/// An enemy within this distance (m) of shooters or healers is a threat to them.
const WARD_THREAT_RANGE: f32 = 5.0;
/// The weight of the distance between centres in a quarry's cost.
const CENTRE_WEIGHT: f32 = 0.1;
/// A quarry's size adds to its cost only up to this many fighters.
const FULL_SQUAD: f32 = 12.0;
/// A squad must be this far (m) past another's end to be on its flank.
const PAST_THE_END: f32 = 1.0;
/// An enemy on our flank must be less than this far (m) ahead of our front.
const LEVEL_WITH_US: f32 = 1.5;
/// To be on the quarry's flank, we must be less than this far (m) ahead of its front.
const LEVEL_WITH_THEM: f32 = 0.8;
/// A squad whose quarry has this much more reach (m) is outreached, and does better to charge.
const OUTREACHED: f32 = 0.45;
/// A squad that holds a gap endures missiles while melee enemies are within this distance (m).
const MELEE_WATCH_RANGE: f32 = 30.0;
/// The fewest fighters with which a line bends back an end.
const LONG_ENOUGH_TO_BEND: u16 = 6;
/// A squad within this distance (m) of a point's centre can contest it.
const AT_THE_POINT: f32 = POINT_RADIUS + 4.0;
/// The seconds of battle after which an idle squad grows restless, even if arrows or stragglers keep breaking the lull.
const LONGEST_WAIT: f32 = 240.0;
/// A flag counts as unguarded only if no enemy squad is nearer than the flag, or than this (m).
const GUARDING_THE_FLAG: f32 = 12.0;
/// How far ahead of a flag's carrier to make for, as a share of the distance to them.
const INTERCEPT: f32 = 0.6;

pub fn assess(
    BattleView { setting, clock, snapshot }: BattleView,
    overview: Res<Overview>,
    mut board: ResMut<Scoreboard>,
    objective: Res<Objective>,
    patients: Res<Patients>,
    mut squads: Query<(&SquadId, &Ranks, &mut Situation, &mut SquadState)>,
) {
    let (now, ground) = (clock.0, &setting.ground);
    for (&id, ranks, mut situation, mut state) in squads.iter_mut().filter(|(id, ..)| overview[**id].standing > 0) {
        let me = &overview[id];
        let (doctrine, targets) =
            (setting.doctrine_params(id), setting.targets(state.heard.map(|heard| heard.command)));
        let assessor = Assessor { me, doctrine, targets, overview: &overview, snapshot: &snapshot, setting: &setting };
        let task = assessor
            .task(&objective, &state)
            .filter(|&(at, _)| ground.route(me.march.anchor, ground.inside(at)).is_some());
        let behind = me.centre - me.march.facing * (me.size.y + ROOM_BEHIND);
        let holds_the_point = matches!(task, Some((_, ObjectiveTask::Point { .. })));
        let may_wait = holds_the_point || me.fighting > 0 || setting.scenario.has_respawn();
        *situation = Situation {
            lull: if holds_the_point { 0.0 } else { seconds(now - board.hurt_at) },
            overdue: if may_wait { 0.0 } else { (seconds(now) - LONGEST_WAIT).max(0.0) },
            joined: overview.ours(me).joined_at.map(|at| seconds(now - at)),
            is_under_fire: board.shot_at[id.index()].is_some_and(|at| now < at + ticks(FIRE_SECONDS)),
            has_room_behind: ground.can_stand(behind) && ground.can_walk(me.centre, behind),
            objective: task,
            ..Situation::default()
        };
        assessor.size_up_the_enemy(&mut situation);
        assessor.look_to_friends(&mut situation, &state);
        assessor.watch_the_ends(&mut situation, &state);
        let weighs = now.is_multiple_of(ORDER_TICKS);
        if weighs {
            assessor.count_heads(&mut situation, &patients);
            assessor.check_the_ranks(&mut situation, ranks);
        }
        if weighs || matches!(state.order, Order::GuardFlank | Order::Screen) {
            assessor.watch_the_flanks(&mut situation);
        }
        state.remember(me, setting.squad(id), &situation, &setting.estimates, now);
        let commander = OrderContext::new(id, &setting, &overview, &situation, &state);
        if commander.has_done_as_told(now) {
            state.heard = None;
        } else if commander.has_done_its_step(now) {
            state.take_next_step(&setting.squad(id).plan, now);
            board.steps_begun[id.index()] = state.steps_done + 1;
        }
    }
}

fn nearest(a: &Sighting, b: &Sighting) -> std::cmp::Ordering {
    a.gap.total_cmp(&b.gap)
}

struct Assessor<'a> {
    me: &'a SquadSummary,
    doctrine: &'a DoctrineParams,
    /// The enemies that the squad has been told to attack, in id order.
    targets: &'a [FighterId],
    overview: &'a Overview,
    snapshot: &'a Snapshot,
    setting: &'a BattleConfig,
}

impl Assessor<'_> {
    fn foes(&self) -> impl Iterator<Item = &SquadSummary> {
        self.overview.of(self.me.side.enemy())
    }

    fn friends(&self) -> impl Iterator<Item = &SquadSummary> {
        self.overview.of(self.me.side).filter(|friend| friend.id != self.me.id)
    }

    fn sight(&self, other: &SquadSummary) -> Sighting {
        Sighting { squad: other.id, standing: other.standing, gap: self.me.gap_to(other) }
    }

    fn size_up_the_enemy(&self, situation: &mut Situation) {
        let (me, here, mut least) = (self.me, self.setting.estimates[TuningParam::SameFight], f32::INFINITY);
        let each =
            if self.doctrine.hunts_stragglers { self.setting.estimates[TuningParam::StragglerAppeal] } else { 0.0 };
        (situation.gap, situation.melee_gap) = (f32::INFINITY, f32::INFINITY);
        for foe in self.foes() {
            let sighting = self.sight(foe);
            let size = f32::from(foe.standing).min(FULL_SQUAD) * each;
            // A line that turned for every flanker would show its own flank to their line.
            let is_sideshow = me.role == Role::Line && foe.role != Role::Line && me.fighting * 3 < me.standing;
            let apart = CENTRE_WEIGHT * foe.centre.distance(me.centre);
            let is_anothers = foe.warband != self.overview.ours(me).opponent && sighting.gap > here;
            let cost = sighting.gap + apart + size + if is_sideshow || is_anothers { DISTRACTION_COST } else { 0.0 };
            if cost < least {
                (least, situation.quarry) = (cost, Some(sighting));
            }
            if foe.tier.is_melee() {
                situation.melee_gap = situation.melee_gap.min(sighting.gap);
            }
            if sighting.gap < here {
                situation.odds.foes += foe.standing;
                let local = me.march.to_local(foe.centre);
                if foe.tier.is_melee() && local.x.abs() > me.size.x / 2.0 + PAST_THE_END && local.y < LEVEL_WITH_US {
                    situation.open_flank = Some(Wing::at(local.x));
                }
            }
        }
        let standing =
            self.targets.iter().map(|&id| &self.snapshot[id]).filter(|foe| foe.is_up() && foe.side != me.side);
        let target =
            standing.min_by(|a, b| a.at.distance_squared(me.centre).total_cmp(&b.at.distance_squared(me.centre)));
        situation.has_its_target = target.is_some();
        situation.quarry = target.map(|foe| self.sight(&self.overview[foe.squad])).or(situation.quarry);
        let Some(quarry) = situation.quarry.map(|quarry| &self.overview[quarry.squad]) else { return };
        // A box round two stragglers is mostly empty, so measure the gap to an actual fighter.
        let (mut gap, mut nearest) = (f32::INFINITY, (f32::INFINITY, quarry.centre));
        for (_, foe) in
            self.snapshot.squad(quarry.id).filter(|(id, _)| target.is_none() || self.targets.binary_search(id).is_ok())
        {
            let (to_box, to_centre) = (me.distance_squared(foe.at), foe.at.distance_squared(me.centre));
            gap = if to_box < gap { to_box } else { gap };
            nearest = if to_centre < nearest.0 { (to_centre, foe.at) } else { nearest };
        }
        (situation.gap, situation.nearest) = (gap.sqrt(), nearest.1);
        situation.has_clear_path = self.setting.ground.can_walk(me.centre, situation.nearest);
        situation.has_line_of_sight = self.setting.ground.can_strike(me.centre, situation.nearest);
        let is_cut_off = |(_, fighter): (_, &FighterView)| self.setting.ground.route(fighter.at, nearest.1).is_none();
        situation.is_cut_off = !situation.has_clear_path && self.snapshot.squad(me.id).take(2).all(is_cut_off);
        // A squad that holds a gap endures missiles for as long as there are melee enemies to keep out.
        let has_work = self.setting.squad(me.id).holds_a_gap() && situation.melee_gap < MELEE_WATCH_RANGE;
        situation.can_answer = me.fighting > 0 || has_work || (me.tier == Tier::Shooter && situation.gap < me.range);
        situation.quarry_shoots = quarry.tier == Tier::Shooter;
        situation.is_outreached = quarry.reach > me.reach + OUTREACHED;
        let local = quarry.march.to_local(me.centre);
        let is_beside = local.y < LEVEL_WITH_THEM && local.x.abs() > quarry.size.x / 2.0 + PAST_THE_END;
        situation.quarry_is_turned = local.y < 0.0 || is_beside;
    }

    fn count_heads(&self, situation: &mut Situation, patients: &Patients) {
        let here = self.setting.estimates[TuningParam::SameFight];
        let near_friends = self.friends().filter(|friend| self.me.gap_to(friend) < here);
        situation.odds.friends = self.me.standing + near_friends.map(|friend| friend.standing).sum::<u16>();
        let is_busy =
            |foe: &SquadSummary| !foe.tier.is_melee() || self.friends().any(|friend| friend.gap_to(foe) < here);
        situation.is_left_out = self.doctrine.takes_ground && situation.gap > here && self.foes().all(is_busy);
        if self.me.tier == Tier::Sheltered && self.setting.squad(self.me.id).kits().any(|kit| kit.heals) {
            for patient in patients.of(self.me.side).map(|id| &self.snapshot[id]) {
                *(if patient.is_up() { &mut situation.patients.1 } else { &mut situation.patients.0 }) += 1;
            }
        }
    }

    fn look_to_friends(&self, situation: &mut Situation, state: &SquadState) {
        let me = self.me;
        if me.role == Role::Support || !me.tier.is_melee() || state.is_under_orders() {
            let shelters = |friend: &&SquadSummary| match me.tier {
                Tier::Front | Tier::Polearm => {
                    friend.role == Role::Line && friend.tier.is_melee() && friend.standing * 2 >= me.standing
                }
                Tier::Shooter | Tier::Sheltered => friend.tier.is_melee(),
            };
            let cost = |friend: &SquadSummary| {
                friend.centre.distance(me.centre)
                    + if friend.role == Role::Line && friend.warband == me.warband { 0.0 } else { OFF_LINE_HOST_COST }
            };
            let host = self.friends().filter(shelters).min_by(|a, b| cost(a).total_cmp(&cost(b)));
            situation.host = host.map(|host| self.sight(host));
        }
        let is_line =
            |squad: &SquadSummary| squad.role == Role::Line && squad.tier.is_melee() && squad.order != Order::Rout;
        // With respawn, the rest of the squad is on its way back.
        let is_all_there_is = self.setting.scenario.respawn(me.side).is_none()
            || self.setting.squad(me.id).fighters().len() <= A_HANDFUL.into();
        if me.standing <= A_HANDFUL && is_line(me) && is_all_there_is && !state.is_under_orders() {
            let lines = self.friends().filter(|friend| is_line(friend) && friend.standing > A_HANDFUL);
            let can_reach = |line: &&SquadSummary| self.setting.ground.can_walk(me.centre, line.nearest_to(me.centre));
            situation.line_to_join = lines.filter(can_reach).map(|line| self.sight(line)).min_by(nearest);
        }
        if me.tier.is_melee() && (me.role == Role::Flankers || state.is_under_orders()) {
            let (theirs, ground) = (self.overview.theirs(me), &self.setting.ground);
            let (local, low, high) = (theirs.to_local(me.centre), theirs.low, theirs.high);
            situation.is_past_their_end = local.y < low.y && (low.x - 0.5..high.x + 0.5).contains(&local.x);
            let beside = |ahead| ground.inside(theirs.beside(state.wing.opposite(), 2.0, ahead));
            let (level, behind) = (beside(high.y + 1.0), beside(low.y - 1.0));
            situation.is_way_round_blocked =
                !(state.is_round || (ground.can_stand(level) && ground.can_walk(level, behind)));
            let soft = |tier| self.foes().filter(move |foe| foe.tier == tier).map(|foe| self.sight(foe));
            situation.prey = soft(Tier::Sheltered).min_by(nearest).or_else(|| soft(Tier::Shooter).min_by(nearest));
        }
    }

    /// Finds enemies coming round this squad's own ends whom no other squad is placed to meet.
    fn watch_the_ends(&self, situation: &mut Situation, state: &SquadState) {
        let (me, estimates) = (self.me, &self.setting.estimates);
        if me.role != Role::Line || !me.tier.is_melee() || me.standing < LONG_ENOUGH_TO_BEND || me.is_far_from_the_enemy
        {
            return;
        }
        // Against most of the enemy, the whole line turns.
        let is_a_part = |foe: &&SquadSummary| foe.standing * 2 <= self.overview.ours(foe).melee;
        for foe in self.foes().filter(is_a_part).filter(|foe| foe.tier.is_melee() && foe.order != Order::Rout) {
            let local = me.march.to_local(foe.centre);
            let (wing, sighting) = (Wing::at(local.x), self.sight(foe));
            let end = me.march.hinges[wing].map_or(me.size.x / 2.0 + PAST_THE_END, |hinge| hinge.from_the_middle);
            let warning = if foe.role == Role::Line { 0.0 } else { estimates[TuningParam::FlankWarning] };
            // Enemies behind the line are known of only if they were seen going there.
            let is_followed = state.alarmed[wing] > 0.0 && local.y < -LEVEL_WITH_US;
            let is_round = is_followed || (local.x.abs() > end && local.y < warning);
            if !is_round || sighting.gap > estimates[TuningParam::FlankWatch] {
                continue;
            }
            let meets_them = |friend: &&SquadSummary| {
                let is_sent =
                    friend.order == Order::GuardFlank && Wing::at(me.march.to_local(friend.march.goal).x) == wing;
                is_sent || (friend.tier.is_melee() && friend.role != Role::Support && friend.gap_to(foe) < sighting.gap)
            };
            let count =
                foe.standing.saturating_sub(self.friends().filter(meets_them).map(|friend| friend.standing).sum());
            if count > situation.round_the_end[wing].map_or(0, |others| others.count) {
                situation.round_the_end[wing] = Some(Flankers { count, at: foe.centre });
            }
        }
    }

    fn watch_the_flanks(&self, situation: &mut Situation) {
        let (me, ours, estimates) = (self.me, self.overview.ours(self.me), &self.setting.estimates);
        if !me.tier.is_melee() || me.fighting > 0 {
            return;
        }
        let is_loose = |foe: &&SquadSummary| foe.tier.is_melee() && !foe.is_tied_down();
        let flanking = self.foes().filter(is_loose).filter_map(|foe| {
            let local = ours.to_local(foe.centre);
            let wing = Wing::at(local.x);
            let beyond = (local.x - ours.end(wing)) * wing.sign();
            let is_near = beyond < estimates[TuningParam::FlankWatch]
                && local.y < ours.high.y + estimates[TuningParam::FlankWarning];
            (beyond > PAST_THE_END && is_near).then(|| (wing, self.sight(foe)))
        });
        situation.flanker = flanking.min_by(|a, b| nearest(&a.1, &b.1));
        let wards = self.friends().filter(|friend| !friend.tier.is_melee() && !friend.is_far_from_the_enemy);
        let threats = wards.filter(|ward| me.gap_to(ward) < WARD_RANGE).flat_map(|ward| {
            let is_upon =
                move |foe: &&SquadSummary| foe.gap_to(ward) < WARD_THREAT_RANGE && foe.gap_to(ward) < foe.gap_to(me);
            self.foes().filter(is_loose).filter(is_upon).map(|foe| (ward.id, self.sight(foe)))
        });
        situation.friend_in_danger = threats.min_by(|a, b| nearest(&a.1, &b.1));
    }

    fn check_the_ranks(&self, situation: &mut Situation, ranks: &Ranks) {
        let (me, places) = (self.me, ranks.places().iter());
        if me.fighting == 0 && self.doctrine.weights[Order::Regroup] > 0.0 && !me.march.is_filing {
            let astray = |place: &_| me.march.place(place).distance(self.snapshot[place.fighter].at).min(STRAGGLING);
            situation.scatter = places.clone().map(astray).sum::<f32>() / f32::from(me.standing);
            if situation.scatter > SCATTERED {
                situation.seams = places.filter_map(|place| self.snapshot.seam_right_of(place.fighter)).count() as u16;
            }
        }
    }

    fn task(&self, objective: &Objective, state: &SquadState) -> Option<(Vec2, ObjectiveTask)> {
        let me = self.me;
        match objective {
            Objective::Annihilation => None,
            Objective::Points { held_ticks, .. } => {
                let (place, Point { at, present }) = (state.point, objective.points()[state.point]);
                let (distance, held_seconds) = (me.centre.distance(at), seconds(held_ticks[me.side]));
                let is_contested = present[me.side.enemy()] && distance < AT_THE_POINT;
                Some((
                    at,
                    ObjectiveTask::Point { place, distance, held_seconds, is_contested, is_helping: state.is_helping },
                ))
            }
            Objective::Flags(flags) => {
                let (own, prize) = (&flags[me.side], &flags[me.side.enemy()]);
                let (to_own, distance) = (me.centre.distance(own.at), me.centre.distance(prize.at));
                let carries = prize.carrier.is_some_and(|carrier| self.snapshot[carrier].squad == me.id);
                Some(if own.carrier.is_some() && !carries && (me.role != Role::Flankers || to_own < distance) {
                    // They run for their own flag, so the way to cut them off is ahead of them.
                    (
                        own.at + (prize.home - own.at).clamp_length_max(to_own * INTERCEPT),
                        ObjectiveTask::OurFlag { distance: to_own },
                    )
                } else if prize.carrier.is_some() {
                    (prize.at, ObjectiveTask::Escort { distance: prize.at.distance(own.home) })
                } else {
                    let is_unguarded = self.foes().all(|foe| me.gap_to(foe) > distance.min(GUARDING_THE_FLAG))
                        && distance < me.centre.distance(own.home);
                    (prize.at, ObjectiveTask::TheirFlag { distance, is_unguarded })
                })
            }
        }
    }
}
