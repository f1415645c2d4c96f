//! Swordcraft's own rules, from `assets/swordcraft/rules.ron`.

use std::sync::LazyLock;

use enum_map::EnumMap;
use serde::Deserialize;

use super::{Armour, Gear, Helm, Strike, table};

pub static RULES: LazyLock<Rules> = table!("rules.ron");

#[derive(Debug, Deserialize)]
pub struct Rules {
    pub hit_points: u8,
    pub armour: EnumMap<Armour, u8>,
    pub helm: EnumMap<Helm, u8>,
    pub banner: BannerRule,
    pub damage: EnumMap<Strike, Damage>,
    pub runestones: RunestoneRule,
    pub healing_timer_seconds: f32,
}

#[derive(Debug, Deserialize)]
pub struct BannerRule {
    pub side: u8,
    pub bearer: u8,
}

#[derive(Debug, Deserialize)]
pub struct RunestoneRule {
    pub good: u8,
    pub bad: u8,
    pub barred_seconds: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Damage {
    Points {
        limb: u8,
        torso: u8,
    },
    /// Downs the target wherever it lands, even on a shield.
    Drops,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Limb,
    Torso,
}

impl Rules {
    pub fn hit_points(&self, gear: Gear, has_banner: bool) -> u8 {
        let banner = if has_banner { self.banner.side } else { 0 };
        let bearer = if gear.kit.estimate().banner { self.banner.bearer } else { 0 };
        self.hit_points + self.armour[gear.armour] + self.helm[gear.helm] + banner + bearer
    }
}

impl Damage {
    pub fn on(self, zone: Zone) -> u8 {
        match (self, zone) {
            (Self::Points { limb, .. }, Zone::Limb) => limb,
            (Self::Points { torso, .. }, Zone::Torso) => torso,
            (Self::Drops, _) => u8::MAX,
        }
    }
}
