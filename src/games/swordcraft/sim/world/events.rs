//! What happened in a stride, as plain data. Text is made from it only on demand.

use super::prelude::*;

/// This stride's events, each with its tick and the fighter who acted. The resolve phase sorts them in that order.
#[derive(Resource, Debug, Default)]
pub struct StrideEvents(pub Vec<(u32, FighterId, Event)>);

/// Something that a fighter did. `Dropped` follows the blow that took a last hit point. `Backfired` is a fireball that
/// downs its caster, after a bad runestone or a hit while casting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Attacked(Attack),
    Shot { at: FighterId, with: Launcher },
    Dropped { victim: FighterId, cover: Cover },
    Backfired,
    Healed { patient: FighterId, to: u8, was_down: bool },
    DrewBadStone { patient: FighterId },
    BledOut,
    Respawned,
    TookFlag,
    LostFlag,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Attack {
    pub defender: FighterId,
    pub means: AttackMethod,
    pub cover: Cover,
    pub meets_guard: bool,
    pub result: AttackResult,
}

/// What an attack was made with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AttackMethod {
    Melee(Weapon),
    Missile(Launcher),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AttackResult {
    Missed,
    Blocked,
    Parried,
    Hit { zone: Zone, damage: u8 },
}

impl AttackResult {
    /// What it takes off the defender's [`FighterView::worth_at`].
    pub fn loss_to(self, defender: &FighterView) -> f32 {
        let Self::Hit { damage, .. } = self else { return 0.0 };
        defender.worth_at(defender.hp) - defender.worth_at(defender.hp.saturating_sub(damage))
    }
}

impl StrideEvents {
    pub fn push(&mut self, tick: u32, actor: FighterId, event: Event) {
        self.0.push((tick, actor, event));
    }
}
