//! What others can see of one fighter.

use bevy_math::Vec2;

use super::{FighterId, Gear, Hand, Shield, Side, SquadId, TICK_SECONDS, Tier, Weapon};

/// The cosine of half the field of view: fighters see 100° to either side.
pub const COS_EDGE_OF_SIGHT: f32 = -0.174;
pub const COS_60_DEGREES: f32 = 0.5;

/// What other fighters and squads can know about a fighter.
#[derive(Debug, Clone, Copy, Default)]
pub struct FighterView {
    pub at: Vec2,
    pub facing: Vec2,
    pub velocity: Vec2,
    pub side: Side,
    pub squad: SquadId,
    pub hand: Hand,
    pub gear: Gear,
    pub shield: Option<Shield>,
    /// Multiplies the odds that this fighter's swings are on target, and divides the odds of swings at them.
    pub prowess: f32,
    pub weapon: Weapon,
    pub tier: Tier,
    pub hp: u8,
    pub max_hp: u8,
    /// The fighter has bled out.
    pub is_lost: bool,
    /// The fighter has respawned and has yet to leave the spawn. They can neither strike nor be struck.
    pub is_safe: bool,
    /// The fighter has left the line for a healer.
    pub is_withdrawn: bool,
    /// Tiredness from fighting, from 0 (fresh) to 1 (worn out).
    pub fatigue: f32,
    /// A neighbour's shield covered the weapon side when the fighter last looked round.
    pub is_guarded: bool,
    /// A friend nearby has just begun an attack, which this fighter may join.
    pub is_prompted: bool,
    /// Someone other than this fighter's target has just begun to attack them.
    pub is_surprised: bool,
    /// The fighter is at measure with an enemy (just outside both weapons' reach), or nearer.
    pub is_engaged: bool,
    pub posture: CombatPosture,
    pub target: Option<FighterId>,
}

/// A fighter's bearing, as others see it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CombatPosture {
    #[default]
    OnGuard,
    /// On guard, but keeping well back.
    Wary,
    /// Has just begun an attack unprompted, which neighbours may join.
    Leading,
    /// Stepping in to attack.
    GoingIn,
    /// Kneeling, aiming, reeling, or with their hands full.
    Exposed,
    Running,
}

impl CombatPosture {
    pub fn is_on_guard(self) -> bool {
        matches!(self, Self::OnGuard | Self::Wary)
    }

    pub fn is_going_in(self) -> bool {
        matches!(self, Self::Leading | Self::GoingIn)
    }
}

/// The worth of a regular fighter with `hp` hit points: 1 at five. Being on one's feet at all counts for one and a half.
pub fn worth(hp: u8) -> f32 {
    if hp > 0 { (f32::from(hp) + 1.5) / 6.5 } else { 0.0 }
}

impl FighterView {
    pub fn is_up(&self) -> bool {
        self.hp > 0
    }

    /// Whether the fighter is standing, and can be found by others.
    pub fn is_in_play(&self) -> bool {
        self.is_up() & !self.is_safe
    }

    /// Whether the fighter counts in the local odds.
    pub fn can_fight(&self) -> bool {
        (self.tier != Tier::Sheltered) & (self.posture != CombatPosture::Running) & !self.is_withdrawn
    }

    /// Roughly what the fighter would add to their side's strength with `hp` hit points. No rule of the battle reads it.
    pub fn worth_at(&self, hp: u8) -> f32 {
        worth(hp) * self.prowess.sqrt()
    }

    /// The fighter's position `ticks` before the end of the last stride.
    pub fn at_before(&self, ticks: u32) -> Vec2 {
        self.at - self.velocity * (ticks as f32 * TICK_SECONDS)
    }

    /// Whether the fighter is on guard and facing within 60° of `source`.
    pub fn is_on_guard_against(&self, source: Vec2) -> bool {
        let towards = source - self.at;
        self.posture.is_on_guard() && towards.dot(self.facing) >= COS_60_DEGREES * towards.length()
    }
}
