//! The simulator's own estimates, from `assets/swordcraft/estimates.ron`, and the figures that one run is fought with.

use std::{ops::Index, sync::LazyLock};

use enum_map::{Enum, EnumMap};
use serde::Deserialize;

use super::{
    Assumption, Assumptions, Estimate, Kit, Launcher, Role, Shield, Skill, Strike, Tier, TuningParam, Weapon, table,
};

pub const TICKS_PER_SECOND: u32 = 10;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// A fighter's radius (m).
pub const BODY_RADIUS: f32 = 0.3;

pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

pub fn seconds(ticks: u32) -> f32 {
    ticks as f32 / TICKS_PER_SECOND as f32
}

pub static ESTIMATES: LazyLock<Estimates> = table!("estimates.ron");

/// The estimates that one run is fought with. Index by [`Assumption`] or [`TuningParam`] for a single value.
#[derive(Debug, Clone, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub struct Estimates {
    /// This field and `tuning` are zero until [`Self::drawn`] fills them in.
    #[serde(skip)]
    assumable: EnumMap<Assumption, f32>,
    pub weapons: EnumMap<Weapon, WeaponEstimate>,
    pub launchers: EnumMap<Launcher, LauncherEstimate>,
    pub kits: EnumMap<Kit, KitEstimate>,
    pub grades: EnumMap<Skill, f32>,
    pub speed: EnumMap<Gait, f32>,
    pub wind: EnumMap<Gait, f32>,
    #[serde(skip)]
    tuning: EnumMap<TuningParam, f32>,
}

impl Index<Assumption> for Estimates {
    type Output = f32;

    fn index(&self, assumption: Assumption) -> &f32 {
        &self.assumable[assumption]
    }
}

impl Index<TuningParam> for Estimates {
    type Output = f32;

    fn index(&self, param: TuningParam) -> &f32 {
        &self.tuning[param]
    }
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct WeaponEstimate {
    pub length: f32,
    pub reach: f32,
    pub too_close: f32,
    pub swing: f32,
    pub aim: f32,
    pub parry: f32,
    pub strike: Strike,
    pub strikes_past: bool,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct LauncherEstimate {
    pub range: f32,
    pub ammunition: f32,
    pub reload: f32,
    pub speed: f32,
    pub scatter: f32,
    pub arc: f32,
    pub strike: Strike,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KitEstimate {
    squad: &'static str,
    pub weapon: Weapon,
    pub shield: Option<Shield>,
    pub launcher: Option<Launcher>,
    pub tier: Tier,
    pub role: Role,
    pub heals: bool,
    pub banner: bool,
    mates: u32,
    pub with_a_shield: Option<Kit>,
}

impl Kit {
    pub fn estimate(self) -> &'static KitEstimate {
        &ESTIMATES.kits[self]
    }

    /// The default name for a squad with this kit.
    pub fn squad_name(self) -> &'static str {
        self.estimate().squad
    }

    /// How many fighters one of this kit brings: 1, except for a war machine's crew.
    pub fn crew(self) -> u32 {
        1 + self.estimate().mates
    }

    pub fn is_archer(self) -> bool {
        self.estimate().launcher.is_some_and(|launcher| ESTIMATES.launchers[launcher].strike == Strike::Shot)
    }

    pub fn tier(self) -> Tier {
        self.estimate().tier
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Enum, Deserialize)]
pub enum Gait {
    #[default]
    Walk,
    Jog,
    Sprint,
}

impl Estimates {
    /// A copy with one run's values filled in. `draws` says where in its range each estimate falls, from -1 to 1.
    pub fn drawn(&self, assumptions: &Assumptions, draws: &EnumMap<Estimate, f32>) -> Self {
        let drawn = |estimate| assumptions.guess(estimate).at(draws[estimate]);
        let mut estimates = Self {
            assumable: EnumMap::from_fn(|assumption| drawn(Estimate::Assumable(assumption))),
            tuning: EnumMap::from_fn(|param| drawn(Estimate::Tuned(param))),
            ..self.clone()
        };
        // An assumed parry applies to every weapon, so that the figure typed is the figure used. The usual one is a
        // sword's, and the other weapons keep their proportion to it.
        let (parry, is_assumed) = (estimates[Assumption::Parry], assumptions.given[Assumption::Parry].is_some());
        for weapon in estimates.weapons.values_mut() {
            weapon.parry = if is_assumed { parry } else { weapon.parry * parry / Assumption::Parry.guess().middle };
        }
        estimates
    }

    /// The value of a percentage assumption, as a fraction from 0 to 1.
    pub fn share(&self, assumption: Assumption) -> f32 {
        self.assumable[assumption] / 100.0
    }

    pub fn range(&self, launcher: Launcher) -> f32 {
        self.launchers[launcher].range * self.assumable[Assumption::MissileRange]
    }

    /// The multiplier on a left-hander's accuracy when `lefty_share` of all fighters are left-handed.
    pub fn lefty_factor(&self, lefty_share: f32) -> f32 {
        1.0 + self.share(Assumption::LeftyEdge) * (1.0 - 2.0 * lefty_share).max(0.0)
    }
}
