//! Where each warband's fallen come back.

use bevy_math::Vec2;

use super::Deployment;
use crate::games::swordcraft::{
    model::{Side, right_of},
    scenario::Mode,
};

/// How far (m) inside the arena's edge a spawn lies, unless it is placed.
const INSIDE_THE_EDGE: f32 = 3.0;
/// How far (m) to one side of its own flag a spawn lies, unless it is placed.
const BESIDE_THE_FLAG: f32 = 20.0;
/// The radius (m) of a spawn's safe ground, on a field with room for it.
const SAFE_RADIUS: f32 = 10.0;
/// On a small field, the safe radius is this fraction of the way to the enemy's edge.
const SAFE_SHARE: f32 = 0.27;
/// Enemies keep this many safe radii away.
const KEEP_OFF: f32 = 1.5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spawn {
    pub at: Vec2,
    /// Those who have respawned are safe until they are this far (m) from `at`.
    pub safe_radius: f32,
}

impl Spawn {
    /// How near (m) enemies may come, unless there is someone or something there to go for.
    pub fn keep_off(self) -> f32 {
        KEEP_OFF * self.safe_radius
    }
}

impl Deployment {
    /// Gives each warband its side's spawn, or else one at its own edge, behind where it deployed.
    pub(super) fn place_spawns(&mut self) {
        for index in 0..self.warbands.len() {
            let (side, ground) = (self.warbands[index].side, &self.ground);
            let placed =
                self.scenario.armies[side].spawn.map(|at| ground.inside(at)).filter(|&at| ground.can_stand(at));
            let safe_radius = SAFE_RADIUS.min(SAFE_SHARE * ground.arena.y);
            let spawn = |_| Spawn { at: placed.unwrap_or_else(|| self.behind(index, side)), safe_radius };
            self.warbands[index].spawn = self.scenario.respawn(side).map(spawn);
        }
    }

    fn behind(&self, warband: usize, side: Side) -> Vec2 {
        let (ground, back) = (&self.ground, -side.forward());
        let starts = self.fighters.iter().filter(|spec| self.squad(spec.squad).warband == warband).map(|spec| spec.at);
        let centre = starts.clone().sum::<Vec2>() / starts.clone().count() as f32;
        let nearest = starts.min_by(|a, b| a.distance_squared(centre).total_cmp(&b.distance_squared(centre)));
        let start = nearest.filter(|_| !ground.can_stand(centre)).unwrap_or(centre);
        let walk = |from: Vec2, heading: Vec2, most: f32| {
            from + heading * (ground.room(from, heading, most + INSIDE_THE_EDGE) - INSIDE_THE_EDGE).max(0.0)
        };
        let at = walk(start, back, ground.arena.y);
        let is_by_the_flag =
            self.scenario.mode == Mode::CaptureTheFlag && at.distance(self.scenario.flag(side)) < BESIDE_THE_FLAG / 2.0;
        if is_by_the_flag { walk(at, right_of(back), BESIDE_THE_FLAG) } else { at }
    }
}
