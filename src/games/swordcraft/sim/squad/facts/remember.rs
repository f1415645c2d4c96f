//! Updates what a squad remembers from its latest situation.

use super::{ARRIVED, Situation, SquadState, SquadSummary};
use crate::games::swordcraft::sim::world::prelude::*;

/// The most seconds of unanswered fire that a squad remembers.
const MOST_HARASSED: f32 = 10.0;
/// The seconds of unanswered fire that a squad forgets each second.
const FIRE_FADES: f32 = 0.15;
/// The seconds of regrouping that a squad forgets each second.
const REGROUPING_FADES: f32 = 0.1;
/// The seconds that a squad sent to flank in mid-fight is given to disengage.
const BREAKING_OFF: f32 = 10.0;
/// How near a line (m) stragglers must come to merge into it.
const FALL_IN: f32 = 3.0;

impl SquadState {
    pub fn remember(
        &mut self,
        me: &SquadSummary,
        spec: &SquadSpec,
        situation: &Situation,
        estimates: &Estimates,
        now: u32,
    ) {
        let spent =
            |total: f32, is_so: bool, fading: f32| (total + THINK_SECONDS * if is_so { 1.0 } else { -fading }).max(0.0);
        self.harassed =
            spent(self.harassed, situation.is_under_fire && !situation.can_answer, FIRE_FADES).min(MOST_HARASSED);
        self.fallen_back = spent(self.fallen_back, self.order == Order::FallBack, 0.0);
        self.regrouped = spent(self.regrouped, self.order == Order::Regroup, REGROUPING_FADES);
        // A squad breaks only once, unless it has been brought back up to strength.
        self.strength = self.strength.max(me.standing);
        let is_whole = me.standing == self.strength && self.order != Order::Rout;
        self.routed = if is_whole { 0.0 } else { spent(self.routed, self.order == Order::Rout, 0.0) };
        self.alarmed =
            self.alarmed.map(|wing, seconds| situation.round_the_end[wing].map_or(0.0, |_| seconds + THINK_SECONDS));
        let gains = situation.has_clear_path || me.fighting > 0 || situation.gap < self.nearest_yet - ARRIVED;
        self.circling = if gains { 0.0 } else { self.circling + THINK_SECONDS };
        self.nearest_yet = if gains { situation.gap } else { self.nearest_yet };
        let is_behind = (situation.nearest - me.centre).normalize_or_zero().dot(me.march.facing) < COS_EDGE_OF_SIGHT;
        let is_outflanked = is_behind && me.role == Role::Line && !me.march.is_filing && situation.joined.is_none();
        self.outflanked_for = if is_outflanked { self.outflanked_for + THINK_SECONDS } else { 0.0 };
        if let Some(heard) = &mut self.heard {
            heard.in_contact = spent(heard.in_contact, me.fighting > 0, 0.0);
        }
        self.has_their_flank = situation.quarry_is_turned;
        self.has_crossed = spec.crossing.is_none_or(|far_end| (me.centre - far_end).dot(me.side.forward()) > -ARRIVED);
        self.falls_in = situation.line_to_join.filter(|line| line.gap < FALL_IN).map(|line| line.squad);

        let longest = if situation.is_way_round_blocked { 0.0 } else { estimates[TuningParam::LongestWayRound] };
        // A squad that is sent round in mid-fight has first to get out of it.
        let sent = self.heard.map(|heard| heard.since).or(self.raid_since).map(|since| seconds(now - since));
        let gives_up = situation.joined.is_some_and(|seconds| seconds.min(sent.unwrap_or(seconds)) > longest);
        self.is_round |= situation.is_past_their_end
            || (me.is_tied_down() && now > 0 && sent.is_none_or(|seconds| seconds > BREAKING_OFF))
            || (gives_up && matches!(self.order, Order::Flank | Order::Raid));
        self.is_released |= match me.role {
            Role::Reserve => matches!(self.order, Order::Commit | Order::Engage | Order::Charge | Order::Advance),
            _ => matches!(self.order, Order::Advance | Order::Charge) && self.step.is_none(),
        };
    }
}
