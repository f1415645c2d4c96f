//! Nobody camps at the enemy's spawn. A squad goes in only for an objective, or for enemies who are staying there.

use super::{Manoeuvre, OrderContext};
use crate::games::swordcraft::sim::{squad::facts::ObjectiveTask, world::prelude::*};

impl Manoeuvre {
    /// This manoeuvre, or else one to the edge of the ground that it would trespass on.
    pub fn keeping_off_spawns(
        self,
        squad @ &OrderContext { me, situation, .. }: &OrderContext,
        deployment: &Deployment,
    ) -> Self {
        let theirs = deployment.warbands.iter().filter(|warband| warband.side != me.side);
        let mut spawns = theirs.filter_map(|warband| warband.spawn);
        let Some(spawn) = spawns.find(|spawn| spawn.at.distance(self.goal) < spawn.keep_off()) else { return self };
        let is_inside = |at: Vec2| at.distance(spawn.at) < spawn.keep_off() + POINT_RADIUS;
        let is_a_prize = |(at, task)| is_inside(at) && !matches!(task, ObjectiveTask::Join { .. });
        let is_staying = |foe: SquadId| {
            let foe = &squad.overview[foe];
            let is_passing = matches!(foe.order, Order::Rout | Order::Advance | Order::Objective | Order::Regroup);
            is_inside(foe.centre) && (!is_passing || squad.restlessness() > 0.0)
        };
        if me.fighting > 0 || situation.objective.is_some_and(is_a_prize) || squad.quarry().is_some_and(is_staying) {
            return self;
        }
        let outwards = (me.centre - spawn.at).normalize_or(-me.side.forward());
        let goal = spawn.at + outwards * spawn.keep_off();
        // A squad that is only passing by goes round.
        let is_passing = me.centre.distance(spawn.at) > spawn.keep_off() && self.hunt.is_none();
        let goal =
            if is_passing { spawn.at + (self.goal - spawn.at).normalize_or(outwards) * spawn.keep_off() } else { goal };
        squad.go(goal, self.gait.min(Gait::Jog))
    }
}
