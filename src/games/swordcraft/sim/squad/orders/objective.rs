//! The `objective` order: doing the party's job. Its reason is the squad's [`ObjectiveTask`].

use super::{Manoeuvre, NEVER, OrderContext, Score, Tactic, attack, flank, off};
use crate::{
    games::swordcraft::sim::{
        squad::facts::{ObjectiveTask, Sighting},
        world::prelude::*,
    },
    text::Vocabulary,
};

pub const OBJECTIVE: Tactic = Tactic::new("Going for the objective", has_jobs, score, go_for_it);

/// Shooters further than this (m) from where their job is go there before they shoot.
const ASTRAY: f32 = 15.0;
/// A squad on the march turns to an enemy who is this near (m).
const CONFRONTED: f32 = 6.0;
/// For this many seconds after it is given a job, a squad breaks off a fight to do it.
const BREAKING_OFF: f32 = 8.0;
/// A squad slows to a walk this near (m) to the point.
const WALK_IN: f32 = 8.0;
/// Flankers go straight for the enemy's flag from this near (m).
const DASH: f32 = 10.0;
/// A squad attacks the carrier of its own flag from this near (m).
const CAUGHT: f32 = 4.0;

impl ObjectiveTask {
    /// What the squad is doing, where that says more than the order's own label.
    pub fn doing(self) -> Option<&'static str> {
        Some(match self {
            Self::Point { distance: ..POINT_RADIUS, .. } => "Holding the point",
            Self::Point { .. } => "Going for the point",
            Self::Gather { .. } => "Gathering",
            Self::Join { distance: ..WALK_IN, .. } => "Keeping with friends",
            Self::Join { .. } | Self::Return { .. } => "Coming up",
            Self::GuardFlag { .. } => "Guarding the flag",
            _ => return None,
        })
    }

    pub fn words(self, deployment: &Deployment, _: f32) -> String {
        match self {
            Self::Point { place, distance, holder, .. } => {
                let whose = holder.map_or("nobody".into(), Side::title);
                format!("{} is {}, and {whose} holds it", deployment.scenario.point_name(place), off(distance))
            }
            Self::Gather { heads } => format!("{heads} back at the spawn, where we are safe"),
            Self::Join { squad, distance, .. } => format!("{} are {}", deployment.squad(squad).name, off(distance)),
            Self::Return { distance } => format!("our ground is {}", off(distance)),
            Self::GuardFlag { distance, .. } => format!("our flag is {}", off(distance)),
            Self::TheirFlag { distance, .. } => format!("their flag is {}", off(distance)),
            Self::Escort { distance } => format!("we have their flag, and home is {}", off(distance)),
            Self::OurFlag { distance } => format!("they have our flag, {}", off(distance)),
        }
    }
}

fn has_jobs(_: &SquadSpec, scenario: &Scenario) -> bool {
    let names_an_ally =
        |command: &Command| matches!(command.directive, Directive::Support(_) | Directive::GoToNamed(_));
    scenario.has_parties() || scenario.commands.iter().any(names_an_ally)
}

fn score(&OrderContext { me, situation, state, ours, now, .. }: &OrderContext) -> Score {
    let Some((at, task)) = situation.objective else { return NEVER };
    let is_a_post =
        !matches!(task, ObjectiveTask::TheirFlag { .. } | ObjectiveTask::Escort { .. } | ObjectiveTask::OurFlag { .. });
    let (is_astray, is_new) = (at.distance(me.centre) > ASTRAY, seconds(now - state.job_since) < BREAKING_OFF);
    // A party that meets its match on the way turns to face it, rather than march on with its flank to them.
    let is_a_match = |foe: &Sighting| foe.standing * 2 >= me.standing && foe.standing <= me.standing * 3;
    let is_confronted = at.distance(me.march.anchor) > POINT_RADIUS
        && situation.melee_gap < CONFRONTED
        && situation.has_clear_path
        && situation.quarry.filter(is_a_match).is_some();
    // Shooters and remnants are chased off, but not across the field.
    let is_no_match = |foe: Sighting| foe.standing * 3 < me.standing || (situation.quarry_shoots && is_astray);
    let is_lured = at.distance(me.centre) > WALK_IN
        && me.tier.is_melee()
        && !me.is_tied_down()
        && situation.quarry.is_some_and(is_no_match)
        && situation.nearest.distance(at) > me.centre.distance(at);
    let want: f32 = match (task, me.role) {
        (ObjectiveTask::Gather { .. }, _) => 1.0,
        // An enemy inside the circle has to be fought, not stood beside.
        (
            ObjectiveTask::Point { is_contested: true, .. }
            | ObjectiveTask::GuardFlag { is_contested: true, .. }
            | ObjectiveTask::Join { is_contested: true, .. },
            _,
        ) => 0.3,
        _ if is_a_post && me.tier == Tier::Shooter => {
            if is_astray && ours.met_at.is_none() {
                0.76
            } else {
                0.6
            }
        }
        _ if !me.tier.is_melee() && ours.melee > 0 => return NEVER,
        _ if is_a_post && is_astray && is_new && me.role == Role::Line => 0.85,
        _ if is_a_post && is_lured => 0.9,
        _ if is_a_post && is_confronted => 0.45,
        (_, Role::Line) if is_a_post => 0.66,
        _ if is_a_post => 0.56,
        (ObjectiveTask::OurFlag { .. }, _) => 0.9,
        (ObjectiveTask::Escort { .. }, Role::Flankers) => 0.7,
        (ObjectiveTask::TheirFlag { .. }, Role::Flankers) => 0.78,
        (ObjectiveTask::TheirFlag { is_unguarded: true, .. }, _) => 0.66,
        _ => 0.3,
    };
    (if situation.quarry.is_none() { want.max(0.6) } else { want }, task.into())
}

fn go_for_it(squad @ &OrderContext { me, situation, state, .. }: &OrderContext) -> Manoeuvre {
    let Some((at, task)) = situation.objective else { return attack::advance(squad) };
    let goes_round = me.role == Role::Flankers && !state.is_round;
    match task {
        ObjectiveTask::Gather { .. } => Manoeuvre { face: me.side.forward(), ..squad.go(at, Gait::Walk) },
        ObjectiveTask::Point { .. }
        | ObjectiveTask::GuardFlag { .. }
        | ObjectiveTask::Join { .. }
        | ObjectiveTask::Return { .. } => match at.distance(me.march.anchor) {
            ASTRAY.. if me.fighting > 0 => squad.pass(at),
            WALK_IN.. => squad.go(at, Gait::Jog),
            _ => Manoeuvre { most_slack: squad.slack(TuningParam::HoldingSlack), ..squad.go(at, Gait::Walk) },
        },
        ObjectiveTask::TheirFlag { distance, .. } if goes_round && distance > DASH => flank::flank(squad),
        ObjectiveTask::TheirFlag { .. } => Manoeuvre { cover: Some(0.0), ..squad.pass(at) },
        ObjectiveTask::OurFlag { distance } if distance > CAUGHT => Manoeuvre { gait: Gait::Sprint, ..squad.pass(at) },
        ObjectiveTask::OurFlag { .. } | ObjectiveTask::Escort { .. } => {
            Manoeuvre { stance: Stance::Loose, ..squad.go(at, Gait::Sprint) }
        }
    }
}
