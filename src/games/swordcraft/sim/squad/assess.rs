//! Fills in a [`Situation`] from where the other squads stand.

use bevy_math::Vec2;

use super::{
    Motive, Overview, SquadState,
    overview::Outline,
    situation::{Goal, Sighting, Situation},
};
use crate::games::swordcraft::{
    deployment::Deployment,
    model::{Role, Tier, Wing, seconds},
    sim::{Objective, POINT_RADIUS, snapshot::Snapshot},
};

/// Squads this near each other are in the same fight.
const HERE: f32 = 6.0;

pub struct Assessor<'a> {
    pub me: &'a Outline,
    pub overview: &'a Overview,
    pub deployment: &'a Deployment,
}

impl Assessor<'_> {
    fn foes(&self) -> impl Iterator<Item = &Outline> {
        self.overview.of(self.me.side.enemy())
    }

    fn friends(&self) -> impl Iterator<Item = &Outline> {
        self.overview.of(self.me.side).filter(|friend| friend.id != self.me.id)
    }

    fn sight(&self, other: &Outline) -> Sighting {
        Sighting { squad: other.id, standing: other.standing, gap: self.me.gap_to(other) }
    }

    pub fn size_up_the_enemy(&self, situation: &mut Situation, snapshot: &Snapshot) {
        let me = self.me;
        let mut least = f32::INFINITY;
        (situation.gap, situation.melee_gap) = (f32::INFINITY, f32::INFINITY);
        situation.odds.friends = me.standing;
        for foe in self.foes() {
            let sighting = self.sight(foe);
            let size = if situation.drill().hunts_stragglers { f32::from(foe.standing).min(12.0) * 0.4 } else { 0.0 };
            // A line that turned for every flanker would show its own flank to their line.
            let is_sideshow = me.role == Role::Line && foe.role != Role::Line && me.fighting * 3 < me.standing;
            let bother =
                sighting.gap + 0.1 * foe.centre.distance(me.centre) + size + if is_sideshow { 9.0 } else { 0.0 };
            if bother < least {
                (least, situation.quarry) = (bother, Some(sighting));
            }
            if foe.tier.is_melee() {
                situation.melee_gap = situation.melee_gap.min(sighting.gap);
            }
            if sighting.gap < HERE {
                situation.odds.foes += foe.standing;
                let local = me.march.to_local(foe.centre);
                if foe.tier.is_melee() && local.x.abs() > me.size.x / 2.0 + 1.0 && local.y < 1.5 {
                    situation.open_flank = Some(Wing::at(local.x));
                }
            }
        }
        let Some(quarry) = situation.quarry.map(|quarry| &self.overview[quarry.squad]) else { return };
        // A box round two stragglers is mostly empty, so the gap that counts is to a real fighter.
        let bodies = self.deployment.squad(quarry.id).fighters().map(|id| &snapshot[id]).filter(|body| body.is_up());
        let mut nearest = (f32::INFINITY, quarry.centre);
        for body in bodies {
            situation.gap = situation.gap.min(me.distance_squared(body.at));
            if body.at.distance_squared(me.centre) < nearest.0 {
                nearest = (body.at.distance_squared(me.centre), body.at);
            }
        }
        (situation.gap, situation.nearest) = (situation.gap.sqrt(), nearest.1);
        situation.is_in_plain_way = self.deployment.ground.can_walk(me.centre, situation.nearest);
        situation.is_in_plain_sight = self.deployment.ground.can_strike(me.centre, situation.nearest);
        situation.can_answer = me.fighting > 0 || (me.tier == Tier::Shooter && situation.gap < me.range);
        situation.quarry_shoots = quarry.tier == Tier::Shooter;
        let local = quarry.march.to_local(me.centre);
        situation.quarry_is_turned = local.y < 0.0 || (local.y < 0.8 && local.x.abs() > quarry.size.x / 2.0 + 1.0);
    }

    pub fn look_to_friends(&self, situation: &mut Situation, state: &SquadState) {
        let me = self.me;
        let nearest = |a: &Sighting, b: &Sighting| a.gap.total_cmp(&b.gap);
        let near_friends = self.friends().map(|friend| self.sight(friend)).filter(|friend| friend.gap < HERE);
        situation.odds.friends += near_friends.map(|friend| friend.standing).sum::<u16>();

        if me.role == Role::Support || !me.tier.is_melee() || state.step.is_some() {
            let shelters = |friend: &&Outline| match me.tier {
                Tier::Front | Tier::Polearm => {
                    friend.role == Role::Line && friend.tier.is_melee() && friend.standing * 2 >= me.standing
                }
                Tier::Shooter | Tier::Sheltered => friend.tier.is_melee(),
            };
            let bother = |friend: &Outline| {
                friend.centre.distance(me.centre) + if friend.role == Role::Line { 0.0 } else { 30.0 }
            };
            let host = self.friends().filter(shelters).min_by(|a, b| bother(a).total_cmp(&bother(b)));
            situation.host = host.map(|host| self.sight(host));
        }
        if !me.tier.is_melee() {
            return;
        }
        if me.role == Role::Flankers || state.step.is_some() {
            let local = situation.theirs.to_local(me.centre);
            let (low, high) = (situation.theirs.low, situation.theirs.high);
            situation.is_past_their_end = local.y < low.y && (low.x - 0.5..high.x + 0.5).contains(&local.x);
            // Our right faces their left.
            let (theirs, ground, their_wing) =
                (&situation.theirs, &self.deployment.ground, Wing::at(-state.wing.sign()));
            let beside = |ahead| {
                ground.inside(theirs.to_field(Vec2::new(theirs.end(their_wing) + 2.0 * their_wing.sign(), ahead)))
            };
            let (level, behind) = (beside(high.y + 1.0), beside(low.y - 1.0));
            situation.is_balked = !(state.is_round || (ground.can_stand(level) && ground.can_walk(level, behind)));
            let soft = |tier| self.foes().filter(move |foe| foe.tier == tier).map(|foe| self.sight(foe));
            situation.prey = soft(Tier::Sheltered).min_by(nearest).or_else(|| soft(Tier::Shooter).min_by(nearest));
        }
        if me.fighting > 0 {
            return;
        }
        let ours = &situation.ours;
        let is_loose = |foe: &&Outline| foe.tier.is_melee() && foe.fighting * 2 <= foe.standing;
        let flanking = self.foes().filter(is_loose).filter_map(|foe| {
            let local = ours.to_local(foe.centre);
            let wing = Wing::at(local.x);
            let beyond = (local.x - ours.end(wing)) * wing.sign();
            (beyond > 1.0 && beyond < 14.0 && local.y < ours.high.y + 6.0).then(|| (wing, self.sight(foe)))
        });
        situation.flanker = flanking.min_by(|a, b| nearest(&a.1, &b.1));
        let wards = self.friends().filter(|friend| !friend.tier.is_melee() && !friend.is_far_from_the_enemy);
        let threats = wards.filter(|ward| me.gap_to(ward) < 15.0).flat_map(|ward| {
            let is_upon = move |foe: &&Outline| foe.gap_to(ward) < 5.0 && foe.gap_to(ward) < foe.gap_to(me);
            self.foes().filter(is_loose).filter(is_upon).map(|foe| (ward.id, self.sight(foe)))
        });
        situation.ward = threats.min_by(|a, b| nearest(&a.1, &b.1));
    }

    pub fn goal(&self, objective: &Objective, snapshot: &Snapshot) -> Option<Goal> {
        let me = self.me;
        match objective {
            Objective::Annihilation => None,
            Objective::Point { at, present, held_ticks } => {
                let distance = me.centre.distance(*at);
                // An enemy inside the circle has to be fought, not stood beside.
                let is_contested = present[me.side.enemy()] && distance < POINT_RADIUS + 4.0;
                let urgency = if is_contested {
                    0.3
                } else if me.role == Role::Line {
                    0.66
                } else {
                    0.54
                };
                Some(Goal {
                    at: *at,
                    urgency,
                    motive: Motive::Point { distance, held_seconds: seconds(held_ticks[me.side]) },
                })
            }
            Objective::Flags(flags) => {
                let (own, prize) = (&flags[me.side], &flags[me.side.enemy()]);
                let (to_own, distance) = (me.centre.distance(own.at), me.centre.distance(prize.at));
                let carries = prize.carrier.is_some_and(|carrier| snapshot[carrier].squad == me.id);
                Some(if own.carrier.is_some() && !carries && (me.role != Role::Flankers || to_own < distance) {
                    // They run for their own flag, so the way to cut them off is ahead of them.
                    let lead = (prize.home - own.at).clamp_length_max(to_own * 0.6);
                    Goal { at: own.at + lead, urgency: 0.9, motive: Motive::OurFlag { distance: to_own } }
                } else if prize.carrier.is_some() {
                    let motive = Motive::Escort { distance: prize.at.distance(own.home) };
                    Goal { at: prize.at, urgency: if me.role == Role::Flankers { 0.7 } else { 0.3 }, motive }
                } else {
                    let is_unguarded = self.foes().all(|foe| me.gap_to(foe) > distance.min(12.0))
                        && distance < me.centre.distance(own.home);
                    let urgency = if me.role == Role::Flankers {
                        0.78
                    } else if is_unguarded {
                        0.66
                    } else {
                        0.3
                    };
                    Goal { at: prize.at, urgency, motive: Motive::TheirFlag { distance } }
                })
            }
        }
    }
}
