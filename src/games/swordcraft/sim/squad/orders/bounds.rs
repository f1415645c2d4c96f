//! Bounds on where a fight may take a squad: not into the enemy's spawn, and not far past its own point.

use super::{Manoeuvre, OrderContext};
use crate::games::swordcraft::sim::{squad::facts::ObjectiveTask, world::prelude::*};

/// A line backs on to its point if a fight has drawn it this far (m) from the centre.
const DRAWN_OFF: std::ops::Range<f32> = POINT_RADIUS + 1.5..25.0;

impl Manoeuvre {
    /// This manoeuvre, or else one back to the squad's point, if the enemy is further from it than the squad is.
    pub fn keeping_to_its_point(self, squad @ &OrderContext { me, situation, state, .. }: &OrderContext) -> Self {
        let Some((goal, ObjectiveTask::Point { distance, .. })) = situation.objective else { return self };
        let is_beyond_us = |foe: SquadId| (squad.overview[foe].centre - me.centre).dot(goal - me.centre) < 0.0;
        let is_drawn_off = me.role == Role::Line
            && state.told.is_none()
            && matches!(state.order, Order::Engage | Order::Charge | Order::Advance)
            && DRAWN_OFF.contains(&distance)
            && squad.quarry().is_some_and(is_beyond_us);
        if is_drawn_off { squad.back_to(goal) } else { self }
    }

    /// This manoeuvre, or else one to the edge of an enemy spawn's ground. A squad goes in only for an objective, or for
    /// enemies who are staying there.
    pub fn keeping_off_spawns(
        self,
        squad @ &OrderContext { me, situation, .. }: &OrderContext,
        deployment: &Deployment,
    ) -> Self {
        let theirs = deployment.warbands.iter().filter(|warband| warband.side != me.side);
        let mut spawns = theirs.filter_map(|warband| warband.spawn);
        let Some(spawn) = spawns.find(|spawn| spawn.at.distance(self.goal) < spawn.keep_off()) else { return self };
        let is_inside = |at: Vec2| at.distance(spawn.at) < spawn.keep_off() + POINT_RADIUS;
        let is_a_prize = |(at, task): (Vec2, _)| match task {
            ObjectiveTask::Join { .. } => false,
            // A point can be held from the edge of its ring.
            ObjectiveTask::Point { .. } => at.distance(spawn.at) < spawn.keep_off() - POINT_RADIUS / 2.0,
            _ => is_inside(at),
        };
        let is_staying = |foe: SquadId| {
            let foe = &squad.overview[foe];
            let is_passing = matches!(
                foe.order,
                Order::Rout | Order::Advance | Order::Objective | Order::Regroup | Order::Engage | Order::Charge
            );
            is_inside(foe.centre) && (!is_passing || squad.restlessness() > 0.0)
        };
        if situation.objective.is_some_and(is_a_prize) || squad.quarry().is_some_and(is_staying) {
            return self;
        }
        let outwards = (me.centre - spawn.at).normalize_or(-me.side.forward());
        let goal = spawn.at + outwards * spawn.keep_off();
        if me.fighting > 0 {
            // A fight that has drifted in backs out again, and the enemy follows.
            return squad.back_to(goal);
        }
        // A squad that is only passing by goes round.
        let is_passing = me.centre.distance(spawn.at) > spawn.keep_off() && self.hunt.is_none();
        let goal =
            if is_passing { spawn.at + (self.goal - spawn.at).normalize_or(outwards) * spawn.keep_off() } else { goal };
        squad.go(goal, self.gait.min(Gait::Jog))
    }
}
