//! Makes the choices on a route for the sampler: which move to play, and when to test Luck.

use std::sync::Arc;

use bevy::ecs::prelude::Resource;

use super::{
    exact::OptimalPolicies,
    journal::PlayedMove,
    rolls::{Clash, Luck},
    route::Route,
    rules::{Pending, RouteState},
    scenario::LuckStrategy,
};

/// A route, and how choices are made on it.
#[derive(Resource, Clone)]
pub struct RouteSampler {
    pub route: Arc<Route>,
    pub strategy: LuckStrategy,
    /// The solver's choices, for `optimal`.
    pub policies: Option<Arc<OptimalPolicies>>,
}

impl RouteSampler {
    /// Plays choices and forced moves until dice are needed or the route ends, passing each move to `watch`.
    #[inline]
    pub fn settle(&self, hero: usize, mut moment: RouteState, mut watch: impl FnMut(PlayedMove)) -> RouteState {
        let (stages, starting) = (&self.route.stages, self.route.heroes[hero].starting);
        loop {
            let made = match (stages.due(&moment), &self.policies) {
                (Pending::Certain(sure), _) => sure,
                (Pending::Choice, Some(policies)) => policies[&hero].choice(stages, &moment),
                (Pending::Choice, None) => stages.fixed_choice(starting, &moment),
                _ => return moment,
            };
            let played = PlayedMove::of(stages, starting, moment, made, Luck::Untested);
            watch(played);
            moment = played.after;
        }
    }

    pub fn tests(&self, hero: usize, moment: &RouteState, clash: Clash) -> bool {
        let Route { stages, heroes, .. } = &*self.route;
        let wishes = |fight| match &self.policies {
            Some(policies) => policies[&hero].tests(moment, clash),
            None => self.strategy.tests(heroes[hero].starting, moment.hero.scores, fight, &moment.scene, clash),
        };
        stages.may_test(moment, clash) && stages.fight_at(moment).is_some_and(wishes)
    }
}
