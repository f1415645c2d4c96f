//! Fills in each squad's [`Situation`] from where the others stand, and brings its [`SquadState`] up to date.

use super::{
    Overview, SquadState,
    facts::{
        A_HANDFUL, AfterGathering, Exposure, Flankers, ObjectiveTask, SCATTERED, STRAGGLING, Sighting, Situation,
        SquadSummary,
    },
    orders::OrderContext,
    task::task,
};
use crate::games::swordcraft::sim::{fighter::Patients, world::prelude::*};

/// A squad counts as under fire for this long after a missile strikes a member.
const FIRE_SECONDS: f32 = 4.0;
/// The clear ground (m) that a squad needs behind it in order to fall back.
const ROOM_BEHIND: f32 = 2.5;
/// Added to the cost (m) of a quarry that would distract the squad from the line or warband that it faces.
const DISTRACTION_COST: f32 = 9.0;
/// Added to the cost (m) of a host that is not a line squad of the same party.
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
/// A party is worth going round if it is this near (m) to one's own, or to one's objective.
const WORTH_GOING_ROUND: f32 = 25.0;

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
        let is_stranded = me.tier == Tier::Sheltered
            && overview.ours(me).melee == 0
            && setting.protected[me.side].is_some_and(|protected| snapshot[protected].squad == id);
        let assessor = Assessor {
            me,
            is_stranded,
            doctrine,
            targets,
            overview: &overview,
            snapshot: &snapshot,
            setting: &setting,
        };
        if setting.scenario.has_parties() && overview.party(me).all(|squad| squad.is_far_from_the_enemy) {
            state.rest(me.standing);
        }
        let task = task(me, &objective, &overview, &snapshot, &setting)
            .filter(|_| !is_stranded || me.job == Job::Gather || state.assigned.is_some());
        let behind = me.centre - me.march.facing * (me.size.y + ROOM_BEHIND);
        let has_a_post = task.is_some() && !matches!(me.job, Job::Fight | Job::Unassigned);
        let (ours, theirs) = (overview.ours(me), overview.theirs(me));
        let is_by = |at: Vec2| ours.opponent.is_some() && at.distance(theirs.centre) < WORTH_GOING_ROUND;
        *situation = Situation {
            lull: if has_a_post { 0.0 } else { seconds(now - overview.hurt_at(me)) },
            has_an_opponent: !has_a_post
                || (is_by(ours.centre) && (ours.met_at.is_some() || task.is_some_and(|(at, _)| is_by(at)))),
            joined: overview.ours(me).joined_at.map(|at| seconds(now - at)),
            is_under_fire: board.shot_at[id.index()].is_some_and(|at| now < at + ticks(FIRE_SECONDS)),
            has_room_behind: ground.can_stand(behind) && ground.can_walk(me.centre, behind),
            objective: task,
            ..Situation::default()
        };
        assessor.size_up_the_enemy(&mut situation);
        assessor.look_to_friends(&mut situation, &state);
        assessor.watch_the_ends(&mut situation, &state);
        let weighs = overview.is_weighing;
        if weighs {
            assessor.count_heads(&mut situation, &patients);
            assessor.check_the_ranks(&mut situation, ranks);
        }
        if weighs || matches!(state.order, Order::GuardFlank | Order::Screen) {
            assessor.watch_the_flanks(&mut situation);
        }
        state.remember(me, setting.squad(id), &situation, &setting.estimates, now);
        let context = OrderContext::new(id, &setting, &overview, &situation, &state);
        let is_taken = |place: usize| {
            objective.points()[place].holder() == Some(me.side)
                && objective.points()[place].present[me.side.enemy()] == 0
        };
        let is_an_attack =
            |command: usize| matches!(setting.scenario.commands[command].directive, Directive::Attack(_));
        if context.has_done_as_told(now) {
            state.heard = None;
        } else if state.assigned.is_some_and(is_an_attack) && matches!(me.job, Job::Point(place) if is_taken(place)) {
            state.assigned = None;
        } else if context.has_done_its_step(now) {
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
    /// The squad has the fighter whom its side protects, and its party has nobody left to fight for them.
    is_stranded: bool,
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
            if !me.may_be_within(least.max(situation.melee_gap).max(here), foe) {
                continue;
            }
            let sighting = self.sight(foe);
            let size = f32::from(foe.standing).min(FULL_SQUAD) * each;
            // A line that turned for every flanker would show its own flank to their line.
            let is_sideshow = me.role == Role::Line && foe.role != Role::Line && me.fighting * 3 < me.standing;
            let apart = CENTRE_WEIGHT * foe.centre.distance(me.centre);
            let is_anothers = Some(foe.party) != self.overview.ours(me).opponent && sighting.gap > here;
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
                let is_beside = local.x.abs() > me.size.x / 2.0 + PAST_THE_END && local.y < LEVEL_WITH_US;
                if foe.tier.is_melee() && is_beside {
                    situation.exposure = Some(Exposure::Flank(Wing::at(local.x)));
                } else if foe.tier.is_melee() && local.y < -me.size.y - LEVEL_WITH_US {
                    situation.exposure = Some(Exposure::Rear);
                }
            }
        }
        let standing =
            self.targets.iter().map(|&id| &self.snapshot[id]).filter(|foe| foe.is_in_play() && foe.side != me.side);
        let target =
            standing.min_by(|a, b| a.at.distance_squared(me.centre).total_cmp(&b.at.distance_squared(me.centre)));
        situation.has_its_target = target.is_some();
        situation.quarry = target.map(|foe| self.sight(&self.overview[foe.squad])).or(situation.quarry);
        let Some(quarry) = situation.quarry.map(|quarry| &self.overview[quarry.squad]) else { return };
        // A box round two stragglers is mostly empty, so measure the gap to an actual fighter.
        let (mut gap, mut nearest) = (f32::INFINITY, Least::default());
        for (_, foe) in
            self.snapshot.squad(quarry.id).filter(|(id, _)| target.is_none() || self.targets.binary_search(id).is_ok())
        {
            gap = me.distance_squared(foe.at).at_most(gap);
            nearest.offer(foe.at.distance_squared(me.centre), foe.at);
        }
        let nearest = nearest.item.unwrap_or(quarry.centre);
        (situation.gap, situation.nearest) = (gap.sqrt(), nearest);
        situation.has_clear_path = self.setting.ground.can_walk(me.centre, situation.nearest);
        situation.has_line_of_sight = self.setting.ground.can_strike(me.centre, situation.nearest);
        let is_cut_off = |(_, fighter): (_, &FighterView)| self.setting.ground.route(fighter.at, nearest).is_none();
        situation.is_cut_off = !situation.has_clear_path && self.snapshot.squad(me.id).take(2).all(is_cut_off);
        // A squad that holds a gap endures missiles for as long as there are melee enemies to keep out.
        let has_work = self.setting.squad(me.id).holds_a_gap() && situation.melee_gap < MELEE_WATCH_RANGE;
        // So does a line that is standing its ground while its own shooters shoot back.
        let shoots_back = |squad: &SquadSummary| squad.tier == Tier::Shooter && situation.gap < squad.range;
        let is_covered = || me.order == Order::Hold && self.overview.party(me).any(shoots_back);
        situation.can_answer = me.fighting > 0 || has_work || shoots_back(me) || is_covered();
        situation.quarry_shoots = quarry.tier == Tier::Shooter;
        situation.is_outreached = quarry.reach > me.reach + OUTREACHED;
        let local = quarry.march.to_local(me.centre);
        let is_beside = local.y < LEVEL_WITH_THEM && local.x.abs() > quarry.size.x / 2.0 + PAST_THE_END;
        situation.quarry_is_turned = local.y < 0.0 || is_beside;
    }

    fn count_heads(&self, situation: &mut Situation, patients: &Patients) {
        let here = self.setting.estimates[TuningParam::SameFight];
        let near_friends = self.friends().filter(|friend| self.me.is_within(here, friend));
        situation.odds.friends = self.me.standing + near_friends.map(|friend| friend.standing).sum::<u16>();
        let is_busy =
            |foe: &SquadSummary| !foe.tier.is_melee() || self.friends().any(|friend| friend.is_within(here, foe));
        situation.is_left_out = self.doctrine.takes_ground && situation.gap > here && self.foes().all(is_busy);
        if self.me.tier == Tier::Sheltered && self.setting.squad(self.me.id).kits().any(|kit| kit.heals) {
            let is_in_call = |patient: &&FighterView| {
                patient.at.distance(self.me.centre) < self.setting.estimates[TuningParam::FurthestCall]
            };
            for patient in patients.of(self.me.side).map(|id| &self.snapshot[id]).filter(is_in_call) {
                *(if patient.is_up() { &mut situation.patients.1 } else { &mut situation.patients.0 }) += 1;
            }
        }
    }

    fn look_to_friends(&self, situation: &mut Situation, state: &SquadState) {
        let (me, spec) = (self.me, self.setting.squad(self.me.id));
        // In a line fight, any friend will do. Another party has a job of its own.
        let companions = || {
            self.friends()
                .filter(|friend| friend.party == me.party || self.is_stranded || !self.setting.scenario.has_parties())
        };
        if me.role == Role::Support || !me.tier.is_melee() || state.is_under_orders() {
            let shelters = |friend: &&SquadSummary| match me.tier {
                Tier::Front | Tier::Polearm => {
                    friend.role == Role::Line && friend.tier.is_melee() && friend.standing * 2 >= me.standing
                }
                Tier::Shooter | Tier::Sheltered => friend.tier.is_melee(),
            };
            let cost = |friend: &SquadSummary| {
                friend.centre.distance(me.centre)
                    + if friend.role == Role::Line && friend.party == me.party { 0.0 } else { OFF_LINE_HOST_COST }
            };
            let host = companions().filter(shelters).min_by(|a, b| cost(a).total_cmp(&cost(b)));
            situation.host = host.map(|host| self.sight(host));
        }
        let is_line =
            |squad: &SquadSummary| squad.role == Role::Line && squad.tier.is_melee() && squad.order != Order::Rout;
        let is_too_few = me.standing <= A_HANDFUL && is_line(me);
        let has_run_out = me.role == Role::Skirmishers && me.tier.is_melee() && spec.tier() == Tier::Shooter;
        let is_bound =
            state.is_under_orders() || spec.written.is_fixed || state.after_gathering != AfterGathering::Free;
        if (is_too_few || has_run_out) && !is_bound {
            let lines = companions().filter(|friend| is_line(friend) && friend.standing > A_HANDFUL);
            let can_reach = |line: &&SquadSummary| self.setting.ground.can_walk(me.centre, line.nearest_to(me.centre));
            // Sentries stay at their post, unless the line is there too.
            let is_at_our_post = |line: &&SquadSummary| match situation.objective {
                Some((at, ObjectiveTask::Point { .. })) if is_too_few => {
                    line.distance_squared(at) < POINT_RADIUS * POINT_RADIUS
                }
                _ => true,
            };
            situation.line_to_join =
                lines.filter(is_at_our_post).filter(can_reach).map(|line| self.sight(line)).min_by(nearest);
        }
        if me.tier.is_melee() && (me.role == Role::Flankers || state.is_under_orders()) {
            let (theirs, ground) = (self.overview.theirs(me), &self.setting.ground);
            let (local, low, high) = (theirs.to_local(me.centre), theirs.low, theirs.high);
            situation.is_past_their_end = local.y < low.y && (low.x - 0.5..high.x + 0.5).contains(&local.x);
            let beside = |ahead| ground.inside(theirs.beside(state.wing.opposite(), 2.0, ahead));
            let (level, behind) = (beside(high.y + 1.0), beside(low.y - 1.0));
            situation.is_way_round_blocked =
                !(state.is_round || (ground.can_stand(level) && ground.can_walk(level, behind)));
            let nearest_with = |is_soft: fn(&&SquadSummary) -> bool| {
                self.foes().filter(is_soft).map(|foe| self.sight(foe)).min_by(nearest)
            };
            situation.prey =
                nearest_with(|foe| foe.sheltered > 0).or_else(|| nearest_with(|foe| foe.tier == Tier::Shooter));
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
            let wing = Wing::at(local.x);
            let end = me.march.hinges[wing].map_or(me.size.x / 2.0 + PAST_THE_END, |hinge| hinge.from_the_middle);
            let warning = if foe.role == Role::Line { 0.0 } else { estimates[TuningParam::FlankWarning] };
            // Enemies behind the line are known of only if they were seen going there.
            let is_followed = state.alarmed[wing] > 0.0 && local.y < -LEVEL_WITH_US;
            let is_round = is_followed || (local.x.abs() > end && local.y < warning);
            if !is_round || !me.is_within(estimates[TuningParam::FlankWatch], foe) {
                continue;
            }
            let gap = me.gap_to(foe);
            let meets_them = |friend: &&SquadSummary| {
                let is_sent =
                    friend.order == Order::GuardFlank && Wing::at(me.march.to_local(friend.march.goal).x) == wing;
                is_sent || (friend.tier.is_melee() && friend.role != Role::Support && friend.is_within(gap, foe))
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
        if !me.tier.is_melee() || me.fighting > 0 || !situation.has_an_opponent {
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
        let threats = wards.filter(|ward| me.is_within(WARD_RANGE, ward)).flat_map(|ward| {
            let is_upon =
                move |foe: &&SquadSummary| foe.is_within(WARD_THREAT_RANGE, ward) && foe.gap_to(ward) < foe.gap_to(me);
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
}
