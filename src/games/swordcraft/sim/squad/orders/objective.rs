//! The `objective` order: going for a point or a flag. Its reason is the squad's [`ObjectiveTask`].

use super::{Manoeuvre, NEVER, OrderContext, Score, Tactic, attack, flank, off};
use crate::games::swordcraft::sim::{squad::facts::ObjectiveTask, world::prelude::*};

pub const OBJECTIVE: Tactic =
    Tactic::new("Going for the objective", |_, scenario| scenario.mode != Mode::Annihilation, score, go_for_it);

/// How far (m) to one side of the point, and beyond it, a squad may stand.
const BY_THE_POINT: Vec2 = Vec2::new(4.0, 2.0);
/// A squad slows to a walk this near (m) to the point.
const WALK_IN: f32 = 8.0;
/// Flankers go straight for the enemy's flag from this near (m).
const DASH: f32 = 10.0;
/// A squad attacks the carrier of its own flag from this near (m).
const CAUGHT: f32 = 4.0;

impl ObjectiveTask {
    pub fn words(self, deployment: &Deployment) -> String {
        match self {
            Self::Point { place, distance, held_seconds, is_helping, .. } => {
                let way = format!("{} is {}", deployment.scenario.point_name(place), off(distance));
                match () {
                    () if is_helping && distance > WALK_IN => format!("we are needed more there, and {way}"),
                    () if held_seconds < 1.0 || deployment.scenario.points().count() > 1 => way,
                    () => format!("{way}, and we have held it for {held_seconds:.0} s"),
                }
            }
            Self::TheirFlag { distance, .. } => format!("their flag is {}", off(distance)),
            Self::Escort { distance } => format!("we have their flag, and home is {}", off(distance)),
            Self::OurFlag { distance } => format!("they have our flag, {}", off(distance)),
        }
    }
}

fn score(&OrderContext { me, situation, ours, .. }: &OrderContext) -> Score {
    let Some((_, task)) = situation.objective.filter(|_| me.tier.is_melee() || ours.melee == 0) else { return NEVER };
    let want: f32 = match (task, me.role) {
        // An enemy inside the circle has to be fought, not stood beside.
        (ObjectiveTask::Point { is_contested: true, .. }, _) => 0.3,
        (ObjectiveTask::Point { .. }, Role::Line) => 0.66,
        (ObjectiveTask::Point { is_helping: true, .. }, _) => 0.78,
        (ObjectiveTask::Point { .. }, _) => 0.54,
        (ObjectiveTask::OurFlag { .. }, _) => 0.9,
        (ObjectiveTask::Escort { .. }, Role::Flankers) => 0.7,
        (ObjectiveTask::TheirFlag { .. }, Role::Flankers) => 0.78,
        (ObjectiveTask::TheirFlag { is_unguarded: true, .. }, _) => 0.66,
        (ObjectiveTask::Escort { .. } | ObjectiveTask::TheirFlag { .. }, _) => 0.3,
    };
    (if situation.quarry.is_none() { want.max(0.6) } else { want }, task.into())
}

fn go_for_it(squad @ &OrderContext { me, situation, state, ours, .. }: &OrderContext) -> Manoeuvre {
    let Some((at, task)) = situation.objective else { return attack::advance(squad) };
    let goes_round = me.role == Role::Flankers && !state.is_round;
    match task {
        ObjectiveTask::Point { distance, .. } => {
            let beside = if me.role == Role::Line { ours.to_local(me.march.anchor).x } else { 0.0 };
            let widest = BY_THE_POINT.x + me.size.x / 2.0;
            let goal = at + right_of(ours.heading) * beside.clamp(-widest, widest) + ours.heading * BY_THE_POINT.y;
            let gait = if distance > WALK_IN { Gait::Jog } else { Gait::Walk };
            Manoeuvre { most_slack: squad.slack(TuningParam::HoldingSlack), ..squad.go(goal, gait) }
        }
        ObjectiveTask::TheirFlag { distance, .. } if goes_round && distance > DASH => flank::flank(squad),
        ObjectiveTask::TheirFlag { .. } => Manoeuvre { cover: Some(0.0), ..squad.pass(at) },
        ObjectiveTask::OurFlag { distance } if distance > CAUGHT => Manoeuvre { gait: Gait::Sprint, ..squad.pass(at) },
        ObjectiveTask::OurFlag { .. } | ObjectiveTask::Escort { .. } => {
            Manoeuvre { stance: Stance::Loose, ..squad.go(at, Gait::Sprint) }
        }
    }
}
