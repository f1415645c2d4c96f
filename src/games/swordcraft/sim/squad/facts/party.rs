//! Parties: the squads of one warband that stand together and have the same job. In a line fight, a warband is one party.

use std::cmp::Reverse;

use super::SquadSummary;
use crate::games::swordcraft::sim::world::prelude::*;

/// Two main bodies nearer than this (m) keep their headings, since the line between their centres says little.
pub const HEADING_HOLDS: f32 = 7.0;
/// A squad joins a party whose leader is this near (m).
const MEETS: f32 = 10.0;
/// A squad stays in its party until the leader is this far (m) off.
const STRAYS: f32 = 30.0;
/// In picking an opponent, multiplies the distance to the party already faced.
const KEPT_FACING: f32 = 0.8;
/// In picking an opponent, multiplies the distance to a party that is beating a friendly one.
const PRESSING: f32 = 0.7;
/// In picking an opponent, multiplies the distance to a party of under a third of one's own numbers.
const TOO_FEW_TO_FACE: f32 = 1.5;

/// A party's main body: its line, or with no line left whoever can still fight.
#[derive(Debug, Clone, Copy, Default)]
pub struct MainBody {
    pub centre: Vec2,
    /// The unit vector towards the opponent's main body.
    pub heading: Vec2,
    /// The corners of its bounding box, in metres from `centre` to the right and along `heading`.
    pub low: Vec2,
    pub high: Vec2,
    /// Where the line's front is, in metres along `heading`: the mean of its squads' anchors, ignoring set-backs.
    pub dressing: f32,
    pub line_standing: u16,
    pub line_started: u16,
    pub standing: u16,
    pub melee: u16,
    /// The tick on which it first came to measure.
    pub joined_at: Option<u32>,
    /// The tick on which any of the party first came to measure.
    pub met_at: Option<u32>,
    /// The last tick on which any of the party hurt anyone or was hurt.
    pub hurt_at: u32,
    /// The leader of the enemy party that it is facing.
    pub opponent: Option<SquadId>,
}

impl MainBody {
    pub fn to_local(self, at: Vec2) -> Vec2 {
        Vec2::new((at - self.centre).dot(right_of(self.heading)), (at - self.centre).dot(self.heading))
    }

    pub fn to_field(self, local: Vec2) -> Vec2 {
        self.centre + right_of(self.heading) * local.x + self.heading * local.y
    }

    /// Where `wing` ends, in metres right of the centre.
    pub fn end(&self, wing: Wing) -> f32 {
        if wing == Wing::Right { self.high.x } else { self.low.x }
    }

    /// The point `beyond` metres past the end of `wing`, and `ahead` metres in front of the centre.
    pub fn beside(&self, wing: Wing, beyond: f32, ahead: f32) -> Vec2 {
        self.to_field(Vec2::new(self.end(wing) + wing.sign() * beyond, ahead))
    }

    /// The main body of `party`, which are the squads that one leader has, facing `opponent` at its centre.
    pub(super) fn of<'a>(
        party: impl Iterator<Item = &'a SquadSummary> + Clone,
        centre: Vec2,
        opponent: Option<(SquadId, Vec2)>,
        last: &Self,
        (deployment, board, now): (&Deployment, &Scoreboard, u32),
    ) -> Self {
        let towards = opponent.map(|(_, at)| at - centre).filter(|towards| towards.length() > HEADING_HOLDS);
        // Between one fight and the next, a party starts afresh.
        let is_resting = deployment.scenario.has_parties() && party.clone().all(|squad| squad.is_far_from_the_enemy);
        let mut body = Self {
            centre,
            opponent: opponent.map(|(leader, _)| leader),
            heading: towards.map_or(last.heading, Vec2::normalize),
            joined_at: last.joined_at.filter(|_| !is_resting),
            met_at: last.met_at.filter(|_| !is_resting),
            hurt_at: last.hurt_at,
            ..Self::default()
        };
        for squad in foremost(party.clone()) {
            for local in squad.corners().map(|corner| body.to_local(corner)) {
                (body.low, body.high) = (body.low.at_most(local), body.high.at_least(local));
            }
            let set_back = deployment.squad(squad.id).set_back;
            body.dressing += (body.to_local(squad.march.anchor).y + set_back) * f32::from(squad.standing);
            body.line_standing += squad.standing;
            body.line_started += squad.strength;
            body.joined_at = body.joined_at.or((squad.fighting > 0).then_some(now));
        }
        body.dressing /= f32::from(body.line_standing.max(1));
        for squad in party {
            body.standing += squad.standing;
            body.melee += if squad.tier.is_melee() { squad.standing } else { 0 };
            body.met_at = body.met_at.or((squad.fighting > 0).then_some(now));
            body.hurt_at = body.hurt_at.max(board.hurt_at[squad.id.index()]);
        }
        body
    }

    /// How far off an enemy party at `centre` seems, in picking the one to face. The nearest is chosen.
    pub(super) fn cost_of_facing(&self, foe: &Self, distance: f32, is_faced: bool, is_pressing: bool) -> f32 {
        let is_few = foe.standing * 3 < self.standing;
        let shares = [(is_faced, KEPT_FACING), (is_pressing, PRESSING), (is_few, TOO_FEW_TO_FACE)];
        shares.into_iter().filter(|&(is_so, _)| is_so).fold(distance, |cost, (_, share)| cost * share)
    }
}

/// Lower for the squads that make a party's main body.
fn rank(squad: &SquadSummary) -> (bool, bool) {
    (!squad.tier.is_melee(), squad.role != Role::Line)
}

fn foremost<'a>(
    party: impl Iterator<Item = &'a SquadSummary> + Clone,
) -> impl Iterator<Item = &'a SquadSummary> + Clone {
    let foremost = party.clone().map(rank).min();
    party.filter(move |squad| Some(rank(squad)) == foremost)
}

pub(super) fn centre_of<'a>(party: impl Iterator<Item = &'a SquadSummary> + Clone) -> Vec2 {
    let squads = foremost(party);
    let standing: f32 = squads.clone().map(|squad| f32::from(squad.standing)).sum();
    squads.map(|squad| squad.centre * f32::from(squad.standing) / standing).sum()
}

/// Sets the `party` of each of one side's `active` squads. Returns in `leaders` each party's leader, with the leader
/// that they had before. `active` is left sorted by id.
pub(super) fn form_parties(
    squads: &mut [SquadSummary],
    active: &mut [SquadId],
    leaders: &mut Vec<(SquadId, SquadId)>,
    has_parties: bool,
) {
    leaders.clear();
    active.sort_unstable_by_key(|&id| (rank(&squads[id.index()]), Reverse(squads[id.index()].standing), id));
    for &id in &*active {
        let me = &squads[id.index()];
        let is_ours = |&&(leader, before): &&(SquadId, SquadId)| {
            let (leader, furthest) = (&squads[leader.index()], if before == me.party { STRAYS } else { MEETS });
            leader.warband == me.warband && (!has_parties || (leader.job == me.job && me.is_within(furthest, leader)))
        };
        let leader = leaders.iter().find(is_ours).map(|&(leader, _)| leader);
        leaders.extend(leader.is_none().then_some((id, me.party)));
        squads[id.index()].party = leader.unwrap_or(id);
    }
    active.sort_unstable();
}
