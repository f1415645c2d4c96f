//! The orders that go round the enemy's end: `flank` and `raid`.

use super::{Manoeuvre, NEVER, OrderContext, Score, Tactic, context::A_FEW_STEPS, off, only_if, some_of, the_enemy};
use crate::games::swordcraft::sim::{squad::facts::Sighting, world::prelude::*};

pub const FLANK: Tactic = Tactic::new("Flanking", |spec, _| spec.role == Role::Flankers, score_flank, flank)
    .until(|squad, _| squad.state.is_round);
pub const RAID: Tactic = Tactic::new("Raiding the rear", |spec, _| spec.role == Role::Flankers, score_raid, raid)
    .until(|squad, _| squad.situation.prey.is_none());

/// Flankers wait short of the enemy until the two lines are this near (m).
const LINES_MEETING: f32 = 10.0;
/// How much further (m) than their quarry raiders will go for their prey.
const WORTH_THE_RUN: f32 = 10.0;
/// Raiders go straight for prey that is this near (m), instead of round the enemy's end.
const STRAIGHT_AT_THEM: f32 = 8.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reason {
    GoingRound { wing: Wing },
    Prey(Sighting),
    Sent(Sighting),
}

impl Reason {
    pub fn words(self, deployment: &Deployment, enemy: f32) -> String {
        match self {
            Self::GoingRound { wing } => {
                format!("going round the {wing} while the line pins them; {}", the_enemy(enemy))
            }
            Self::Sent(Sighting { squad, gap, .. }) => {
                format!(
                    "we were sent for those behind their line, with {} {}",
                    deployment.squad(squad).full_name(),
                    off(gap)
                )
            }
            Self::Prey(prey) => format!("{} {}", some_of(deployment, prey), off(prey.gap)),
        }
    }
}

fn score_flank(&OrderContext { me, situation, state, ours, theirs, .. }: &OrderContext) -> Score {
    let is_worth_it = situation.has_an_opponent
        && state.raid_since.is_none()
        && theirs.line_standing > 2
        && ours.standing > me.standing;
    only_if(!state.is_round && is_worth_it, 0.74, Reason::GoingRound { wing: state.wing })
}

/// Out beyond the enemy's end, past it, and then in behind it.
pub fn flank(squad @ &OrderContext { me, situation, ours, theirs, .. }: &OrderContext) -> Manoeuvre {
    let (their_wing, berth) = (squad.state.wing.opposite(), squad.estimates[TuningParam::FlankBerth]);
    let (end, outwards, local) = (theirs.end(their_wing), their_wing.sign(), theirs.to_local(me.centre));
    let beside = end + outwards * (berth + me.size.x / 4.0);
    // Sent in before the lines have met, they would fight the whole enemy alone.
    let is_closing = squad.overview.party(me).any(|friend| friend.role == Role::Line && friend.order == Order::Advance);
    let is_early = is_closing && situation.joined.is_none() && theirs.centre.distance(ours.centre) > LINES_MEETING;
    let corner = match () {
        () if is_early && local.y > theirs.high.y => Vec2::new(beside + outwards, theirs.high.y + 4.0),
        () if local.y < theirs.low.y + 0.5 => Vec2::new(end - outwards * me.size.x, theirs.low.y - 2.0),
        () if (local.x - end) * outwards > berth / 2.0 => Vec2::new(beside, theirs.low.y - 4.0),
        () => Vec2::new(beside + outwards, (local.y - 5.0).max(theirs.high.y + 3.0)),
    };
    squad.pass(theirs.to_field(corner))
}

fn score_raid(&OrderContext { me, situation, state, .. }: &OrderContext) -> Score {
    if let Some(prey) = situation.prey.filter(|_| state.raid_since.is_some() && situation.has_an_opponent) {
        return (0.95, Reason::Sent(prey).into());
    }
    let prey = situation.prey.filter(|prey| {
        situation.has_an_opponent && me.tier.is_melee() && state.is_round && prey.gap < situation.gap + WORTH_THE_RUN
    });
    prey.map_or(NEVER, |prey| (if me.is_tied_down() { 0.55 } else { 1.15 }, Reason::Prey(prey).into()))
}

fn raid(squad @ &OrderContext { situation, state, .. }: &OrderContext) -> Manoeuvre {
    // Those sent from the line start close to their prey, with the enemy's line between.
    let is_in_the_open = |prey: Sighting| prey.gap <= STRAIGHT_AT_THEM && state.raid_since.is_none();
    if !state.is_round && !situation.prey.is_some_and(is_in_the_open) {
        return flank(squad);
    }
    let rush = squad.rush(situation.prey.map(|prey| prey.squad).or(squad.quarry()));
    if situation.prey.is_some_and(|prey| prey.gap > A_FEW_STEPS) {
        Manoeuvre { stance: Stance::Passing, ..rush }
    } else {
        rush
    }
}
