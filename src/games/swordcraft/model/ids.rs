//! Stable ids for fighters and squads. Draws, sums and tie-breaks go by these, never by `Entity` or query order.

use bevy::ecs::prelude::Component;

#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FighterId(pub u16);

#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SquadId(pub u16);

impl FighterId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl SquadId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}
