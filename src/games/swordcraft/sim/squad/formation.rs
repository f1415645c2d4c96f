//! Carries out a squad's [`Manoeuvre`]: moves its formation, and gives every fighter their slot in it.

use super::{
    FormationState, Overview, Scores, SquadState,
    facts::{ARRIVED, Flankers, STRAGGLING, Situation, SquadSummary},
    orders::{Manoeuvre, OrderContext},
};
use crate::games::swordcraft::sim::world::prelude::*;

/// How far ahead (m) a squad checks that its whole frontage can pass.
const LOOK_AHEAD: f32 = 4.0;
/// About how many fighters are sampled in that check.
const SAMPLES: usize = 8;
/// The most enemy positions that are sampled for fighters to run at.
const MARKS: usize = 32;
/// The narrowest frontage (m) that a supporting squad forms. Any narrower would be a queue.
const NARROWEST: f32 = 6.0;
/// A line whose ends would have to walk further than this (m) to face its enemy forms up afresh instead.
const LONGEST_WHEEL: f32 = 14.0;
const FEWEST_IN_A_LINE: usize = 5;
/// A squad that has broken ranks rushes its enemy from this near (m).
const RUSH_RANGE: f32 = 8.0;
/// The cosine past which a squad turns about instead of wheeling.
const COS_ABOUT_TURN: f32 = -0.3;
/// The multiplier on a formation's speed before laggards slow it. The result is capped at 1.
const SPEED_HEADROOM: f32 = 1.3;
/// The least fraction of its speed that laggards can slow a formation to.
const MIN_PACE: f32 = 0.1;
/// The tangent of the largest angle that a formation wheels through in one squad update.
const SHARPEST_WHEEL: f32 = 1.2;
/// The speed (m/s) of a formation's ends when it wheels in a fight.
const WHEEL_IN_CONTACT: f32 = 0.6;
/// In a fight, a formation turns to a threat when the cosine of its angle off the front is under this.
const COS_SQUARE_ON: f32 = 0.85;
/// The fraction of a squad that must be fighting to turn the formation, or to move it at the full rate.
const ENGAGED_SHARE: f32 = 0.3;
/// A formation follows its fighters once they are displaced by this much (m) on average.
const SWAY: f32 = 0.2;
/// A formation stops pressing once its fighters are pushed back by this much (m).
const PUSHED_BACK: f32 = 0.5;
/// The weight of a fighter who is hanging back, in that average.
const WARY_WEIGHT: f32 = 0.2;
/// How far (m) behind a rush its healers and shooters stay.
const BEHIND_THE_RUSH: f32 = 2.5;
/// How many fighters turn to meet flankers, per flanker.
const REFUSED_PER_FLANKER: f32 = 0.8;
/// The largest fraction of a line that bends back at one end.
const MOST_REFUSED: f32 = 0.3;
/// The size of a squad on the run, as a fraction of its size in ranks.
const RUNNING_SPREAD: f32 = 0.6;

pub fn assign_slots(
    setting: Res<BattleConfig>,
    snapshot: Res<Snapshot>,
    overview: Res<Overview>,
    entities: Res<FighterEntities>,
    mut squads: Query<(&SquadId, &Situation, &SquadState, &Scores, &mut Ranks, &mut FormationState)>,
    mut slots: Query<&mut FormationSlot>,
    mut marks: Local<Vec<Vec2>>,
) {
    let (setting, snapshot) = (&*setting, &*snapshot);
    for (&id, situation, state, scores, mut ranks, mut march) in &mut squads {
        let me = &overview[id];
        if me.standing == 0 {
            march.velocity = Vec2::ZERO;
            continue;
        }
        let context = OrderContext::new(id, setting, &overview, situation, state);
        let mut manoeuvre = context.manoeuvre(scores);
        manoeuvre = manoeuvre.keeping_to_its_point(&context).keeping_off_spawns(&context, setting);
        manoeuvre.goal = setting.ground.inside(manoeuvre.goal);
        if situation.is_cut_off
            && setting.ground.route(snapshot[ranks.places()[0].fighter].at, manoeuvre.goal).is_none()
        {
            // With no route, the squad walks up to the obstacle in its ranks, rather than crush against it.
            let (heading, most) = (march.facing, march.anchor.distance(manoeuvre.goal).min(LOOK_AHEAD));
            let goal =
                march.anchor + heading * (setting.ground.room(march.anchor, heading, most) - BODY_RADIUS).at_least(0.0);
            manoeuvre = Manoeuvre { goal, face: heading, pace: 1.0, leash: manoeuvre.leash, ..Manoeuvre::default() };
        }
        if let Some(frontage) = manoeuvre.cover {
            // Support that is much wider than the line it stands behind takes more ranks.
            let (breadth, overlap) = (manoeuvre.breadth_ahead, setting.estimates[TuningParam::Overlap]);
            if let Some(breadth) = breadth.filter(|breadth| ranks.width() > breadth + overlap) {
                ranks.reassign_places(march.facing, breadth.max(NARROWEST), |id| snapshot[id].at);
            }
            ranks.cover(frontage.min(breadth.map_or(frontage, |breadth| breadth + overlap / 2.0)));
        }
        let quarry = situation.quarry.map(|quarry| &overview[quarry.squad]);
        let mut controller =
            FormationController { march: &mut march, ranks: &mut ranks, manoeuvre, snapshot, setting, me, quarry };
        controller.lead();
        let has_had_word = |wing| state.alarmed[wing] > setting.estimates[TuningParam::TurningTime];
        controller.refuse(situation.round_the_end.map(|wing, flankers| flankers.filter(|_| has_had_word(wing))));

        let has_idle_hands =
            || manoeuvre.is_locked && controller.ranks.places().iter().any(|place| controller.is_idle(place));
        let rushes = controller.march.is_filing && (situation.gap < RUSH_RANGE || manoeuvre.stance != Stance::Formed);
        marks.clear();
        if let Some(quarry) = manoeuvre.hunt.filter(|_| rushes || has_idle_hands()) {
            let targets = setting.targets(state.heard.filter(|_| situation.has_its_target).map(|heard| heard.command));
            let foes = snapshot.squad(quarry).filter(|(id, _)| targets.is_empty() || targets.binary_search(id).is_ok());
            let is_a_raid = state.order == Order::Raid && overview[quarry].sheltered > 0;
            let foes = foes.filter(|(_, foe)| !is_a_raid || foe.tier == Tier::Sheltered);
            let apart = usize::from(if is_a_raid { 1 } else { overview[quarry].standing }).div_ceil(MARKS).max(1);
            marks.extend(foes.step_by(apart).map(|(_, foe)| foe.at));
        }
        for place in controller.ranks.places() {
            if let Ok(mut slot) = slots.get_mut(entities.entity(place.fighter)) {
                *slot = controller.slot(place, &marks);
            }
        }
    }
}

fn nearest(spots: impl Iterator<Item = Vec2>, to: Vec2) -> Option<Vec2> {
    let mut nearest = Least::default();
    spots.for_each(|spot| nearest.offer(spot.distance_squared(to), spot));
    nearest.item
}

/// Turns a squad's [`Manoeuvre`] into its formation's movement and its fighters' slots.
struct FormationController<'a> {
    march: &'a mut FormationState,
    ranks: &'a mut Ranks,
    manoeuvre: Manoeuvre,
    snapshot: &'a Snapshot,
    setting: &'a BattleConfig,
    me: &'a SquadSummary,
    quarry: Option<&'a SquadSummary>,
}

impl FormationController<'_> {
    fn lead(&mut self) {
        let (ground, manoeuvre) = (&self.setting.ground, self.manoeuvre);
        let rushes = matches!(manoeuvre.stance, Stance::Passing | Stance::Fleeing)
            || (manoeuvre.hunt.is_some() && manoeuvre.stance != Stance::Formed);
        let is_anchored = !self.march.is_filing && ground.can_stand(self.march.anchor);
        let from = if is_anchored { self.march.anchor } else { self.middle() };
        let via = ground.route(from, manoeuvre.goal).unwrap_or(manoeuvre.goal);
        let way = via - from;
        let keeps_face = via == manoeuvre.goal || manoeuvre.stance == Stance::Backing;
        let face = if keeps_face { manoeuvre.face } else { way.normalize_or(manoeuvre.face) };
        self.march.goal = manoeuvre.goal;

        if rushes || self.is_obstructed(ground, way, from.distance(manoeuvre.goal)) {
            *self.march = FormationState {
                anchor: self.middle(),
                facing: face,
                velocity: Vec2::ZERO,
                is_filing: true,
                ..*self.march
            };
            return;
        }
        let is_far_round = self.march.facing.dot(face) < COS_ABOUT_TURN
            || (self.me.fighting == 0 && self.march.facing.distance(face) * self.ranks.width() / 2.0 > LONGEST_WHEEL);
        if self.march.is_filing || is_far_round && !manoeuvre.is_locked || self.has_lost_its_anchor() {
            self.form_up(face);
        }
        let estimates = &self.setting.estimates;
        let speed = estimates.speed[manoeuvre.gait]
            * if manoeuvre.gait == Gait::Walk { 1.0 } else { estimates[TuningParam::RunInRanks] };
        if manoeuvre.is_locked {
            self.follow_the_fight();
        } else {
            self.wheel(face, speed);
            let wanted = (way / THINK_SECONDS).clamp_length_max(speed * manoeuvre.pace);
            let waiting = estimates[TuningParam::WaitForLaggards] * self.lag(wanted.normalize_or_zero());
            self.march.velocity = wanted * (SPEED_HEADROOM - waiting).clamp(MIN_PACE, 1.0);
        }
    }

    /// Bends back ("refuses") as much of each end of the line as it takes to meet the flankers there.
    fn refuse(&mut self, flankers: EnumMap<Wing, Option<Flankers>>) {
        let (width, march) = (self.ranks.width(), *self.march);
        self.march.hinges = flankers.map(|wing, flankers| {
            let Flankers { count, at } = flankers.filter(|_| !march.is_filing)?;
            let refused = (f32::from(count) * self.ranks.spacing() * REFUSED_PER_FLANKER).min(width * MOST_REFUSED);
            Some(march.hinge(wing, width / 2.0 - refused, at))
        });
    }

    fn position(&self, place: &Place) -> Vec2 {
        self.snapshot[place.fighter].at
    }

    /// Where the fighter nearest to the squad's centre stands: unlike the centre, that is never in a river.
    fn middle(&self) -> Vec2 {
        let positions = self.ranks.places().iter().map(|place| self.position(place));
        nearest(positions, self.me.centre).unwrap_or(self.me.centre)
    }

    fn is_obstructed(&self, ground: &Ground, way: Vec2, to_go: f32) -> bool {
        let stays = to_go < ARRIVED && self.manoeuvre.hunt.is_none();
        if ground.is_open() || stays {
            return false;
        }
        let probe = way.normalize_or_zero() * to_go.min(LOOK_AHEAD);
        let places = self.ranks.places();
        let mut sample = places.iter().step_by(places.len().div_ceil(SAMPLES)).chain(places.last());
        sample.any(|place| {
            let (at, own) = (self.position(place), ground.inside(self.march.place(place)));
            let is_straggling = !self.march.is_filing && at.distance(own) > STRAGGLING;
            !is_straggling && (!ground.can_walk(at, at + probe) || !ground.can_stand(own))
        })
    }

    fn has_lost_its_anchor(&self) -> bool {
        let is_straggling =
            |place: &Place| self.position(place).distance_squared(self.march.place(place)) > STRAGGLING * STRAGGLING;
        self.ranks.places().iter().all(is_straggling)
    }

    /// Forms ranks afresh round where the fighters are.
    fn form_up(&mut self, facing: Vec2) {
        let snapshot = self.snapshot;
        // A long line does not march out to its full width again to face a handful.
        let across =
            self.ranks.places().iter().map(|place| (self.position(place) - self.me.centre).perp_dot(facing).abs());
        let spread = 4.0 * across.sum::<f32>() / self.ranks.places().len() as f32;
        let theirs = self.quarry.map_or(0.0, SquadSummary::breadth);
        self.ranks.reassign_places(facing, spread.max(theirs + self.setting.estimates[TuningParam::Overlap]), |id| {
            snapshot[id].at
        });
        let middle = self.middle();
        let centre = if middle.distance(self.me.centre) < STRAGGLING / 2.0 { self.me.centre } else { middle };
        *self.march = FormationState {
            anchor: centre + facing * self.ranks.depth() / 2.0,
            facing,
            is_filing: false,
            ..*self.march
        };
    }

    /// Turns no faster than the ends of the line can walk.
    fn wheel(&mut self, face: Vec2, speed: f32) {
        let facing = self.march.facing;
        let most = (speed * THINK_SECONDS / (self.ranks.width() / 2.0 + 0.5)).min(SHARPEST_WHEEL);
        let (ahead, aside) = (facing.dot(face), facing.perp_dot(face));
        let turn = if ahead > 0.0 { aside / ahead } else { aside.signum() };
        self.march.facing = (facing + facing.perp() * turn.clamp(-most, most)).normalize_or(facing);
    }

    /// The mean metres that the fighters trail their places by.
    fn lag(&self, heading: Vec2) -> f32 {
        let lags =
            self.ranks.places().iter().map(|place| (self.march.place(place) - self.position(place)).dot(heading));
        lags.filter(|&lag| lag < STRAGGLING).sum::<f32>() / self.ranks.places().len() as f32
    }

    /// In contact, the formation goes where those who are fighting have taken it, and turns to what they face.
    fn follow_the_fight(&mut self) {
        let (mut shift, mut threat, mut count, mut holding) = (Vec2::ZERO, Vec2::ZERO, 0.0, 0.0);
        for place in self.ranks.places() {
            let fighter = &self.snapshot[place.fighter];
            let Some(target) = fighter.target.filter(|_| fighter.is_engaged) else { continue };
            count += 1.0;
            if !self.march.is_refused(place) {
                threat += (self.snapshot[target].at - fighter.at).normalize_or_zero();
            }
            // Attackers will step back again, so they do not count. Wary fighters count for little.
            if !fighter.posture.is_going_in() {
                let weight = if fighter.posture == CombatPosture::Wary { WARY_WEIGHT } else { 1.0 };
                shift += (fighter.at - self.march.place(place)).clamp_length_max(1.0) * weight;
                holding += weight;
            }
        }
        let threat = threat.normalize_or(self.march.facing);
        let share = count / self.ranks.places().len() as f32;
        if threat.dot(self.march.facing) < COS_ABOUT_TURN && share >= 0.5 {
            self.form_up(threat);
        } else if threat.dot(self.march.facing) < COS_SQUARE_ON && share >= ENGAGED_SHARE {
            self.wheel(threat, WHEEL_IN_CONTACT);
        }
        // While most have nobody to fight, the line keeps pressing.
        let is_pressing = count * 2.0 < self.ranks.places().iter().filter(|place| place.is_in_front).count() as f32;
        // A few at one end do not drag the whole line with them.
        let shift = shift / f32::max(holding, ENGAGED_SHARE * self.ranks.places().len() as f32);
        let (estimates, facing) = (&self.setting.estimates, self.march.facing);
        let presses = is_pressing && shift.dot(facing) > -PUSHED_BACK;
        let press = if presses { facing * estimates[TuningParam::PressSpeed] } else { Vec2::ZERO };
        let follow = if shift.length() > SWAY { shift * estimates[TuningParam::FollowTheFight] } else { Vec2::ZERO };
        self.march.velocity = press + follow;
    }

    /// Whether the fighter in `place` is a melee fighter with no target, and not on a refused end.
    fn is_idle(&self, place: &Place) -> bool {
        let fighter = &self.snapshot[place.fighter];
        fighter.tier.is_melee() && fighter.target.is_none() && !self.march.is_refused(place)
    }

    /// The slot for the fighter in `place`. `marks` are enemy positions, for fighters who leave the ranks to run at.
    fn slot(&self, place: &Place, marks: &[Vec2]) -> FormationSlot {
        let (march, manoeuvre, fighter) = (&*self.march, &self.manoeuvre, &self.snapshot[place.fighter]);
        let nearest_mark = || nearest(marks.iter().copied(), fighter.at);
        let is_held_back = !place.is_in_front && place.tier == self.ranks.places()[0].tier;
        let is_behind_others = !place.is_in_front || manoeuvre.cover.is_some();
        let formed = FormationSlot {
            at: march.place(place),
            velocity: march.velocity,
            facing: march.facing_at(place),
            rally: march.anchor,
            is_in_ranks: !march.is_filing,
            is_behind_others,
            stands_fast: manoeuvre.stands_fast,
            may_give_ground: is_behind_others || self.ranks.places().len() < FEWEST_IN_A_LINE,
            gait: manoeuvre.gait,
            stance: manoeuvre.stance,
            leash: if place.is_in_front { manoeuvre.leash } else { Manoeuvre::SHORT_LEASH },
            most_slack: match () {
                () if march.is_refused(place) => 0.0,
                () if is_held_back => manoeuvre.most_slack / 2.0,
                () => manoeuvre.most_slack,
            },
        };
        if !march.is_filing {
            // The far end of a long line swings in, and its rear ranks close up.
            let mark = (manoeuvre.is_locked && self.is_idle(place)).then(nearest_mark).flatten();
            let Some(at) = mark else { return formed };
            return FormationSlot { at, velocity: Vec2::ZERO, is_in_ranks: false, gait: Gait::Jog, ..formed };
        }
        // Healers and archers in a mixed squad follow it, but join no rush.
        let rushes = fighter.tier.is_melee() || !self.ranks.places()[0].tier.is_melee();
        let is_let_loose = rushes && manoeuvre.hunt.is_some() && manoeuvre.stance == Stance::Formed;
        let stance = if is_let_loose { Stance::Loose } else { manoeuvre.stance };
        match nearest_mark() {
            Some(at) if rushes => FormationSlot { at, rally: manoeuvre.goal, stance, ..formed },
            Some(_) => {
                FormationSlot { at: march.anchor - march.facing * BEHIND_THE_RUSH, stance: Stance::Formed, ..formed }
            }
            None => {
                // A squad on the run keeps in a pack.
                let spread = if matches!(stance, Stance::Passing | Stance::Fleeing) { RUNNING_SPREAD } else { 1.0 };
                let at = manoeuvre.goal.lerp(place.at(manoeuvre.goal, manoeuvre.face), spread);
                FormationSlot { at, rally: manoeuvre.goal, stance, ..formed }
            }
        }
    }
}
