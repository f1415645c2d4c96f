//! What a fighter brings to the field.

use bevy::ecs::component::Component;
use enum_map::Enum;
use serde::Deserialize;

use crate::text::vocabulary;

vocabulary! {
    #[derive(Default)]
    pub enum Kit: "a kit" {
        #[default]
        SwordAndShield = "sword and shield" | "shield" | "sword and board",
        SpearAndShield = "spear and shield",
        Sword = "sword" | "one-hander",
        TwoSwords = "two swords" | "dual wield",
        TwoHander = "two-hander" | "two-handed" | "two-handed sword" | "greatsword",
        Spear = "spear",
        Pike = "pike",
        Bow = "bow" | "archer",
        Crossbow = "crossbow",
        BandGun = "band gun",
        Mage = "mage",
        Healer = "healer",
        Banner = "banner" | "banner bearer",
        WarMachine = "war machine",
    }
}

impl Kit {
    /// What a squad of them is called until someone names it.
    pub fn squad_name(self) -> &'static str {
        match self {
            Self::SwordAndShield => "Shields",
            Self::SpearAndShield => "Shield spears",
            Self::Sword => "Swords",
            Self::TwoSwords => "Two swords",
            Self::TwoHander => "Two-handers",
            Self::Spear => "Spears",
            Self::Pike => "Pikes",
            Self::Bow => "Archers",
            Self::Crossbow => "Crossbows",
            Self::BandGun => "Band guns",
            Self::Mage => "Mages",
            Self::Healer => "Healers",
            Self::Banner => "Banners",
            Self::WarMachine => "War machines",
        }
    }

    /// The fighters that one of this kit brings.
    pub fn crew(self) -> u32 {
        if self == Self::WarMachine { 2 } else { 1 }
    }

    pub fn is_archer(self) -> bool {
        matches!(self, Self::Bow | Self::Crossbow | Self::BandGun)
    }

    pub fn tier(self) -> Tier {
        match self {
            Self::SwordAndShield | Self::SpearAndShield | Self::Sword | Self::TwoSwords | Self::TwoHander => {
                Tier::Front
            }
            Self::Spear | Self::Pike => Tier::Polearm,
            Self::Bow | Self::Crossbow | Self::BandGun | Self::Mage | Self::WarMachine => Tier::Shooter,
            Self::Healer | Self::Banner => Tier::Sheltered,
        }
    }
}

/// How far forward a kit belongs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Enum)]
pub enum Tier {
    Front,
    Polearm,
    Shooter,
    /// Avoids the fight.
    Sheltered,
}

impl Tier {
    pub fn is_melee(self) -> bool {
        self <= Self::Polearm
    }
}

vocabulary! {
    pub enum Weapon: "a weapon" {
        ShortSword = "short sword",
        Sword = "sword",
        TwoSwords = "two swords",
        TwoHander = "two-hander",
        ShortSpear = "one-handed spear",
        Spear = "spear",
        Pike = "pike",
    }
}

vocabulary! {
    pub enum Launcher: "a missile weapon" {
        Bow = "bow",
        Crossbow = "crossbow",
        BandGun = "band gun",
        Fireball = "fireball",
        WarMachine = "war machine",
    }
}

/// A row of the rules' damage table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Enum, Deserialize)]
pub enum Strike {
    OneHanded,
    Thrust,
    Shot,
    TwoHanded,
    Blast,
}

vocabulary! {
    #[derive(Default, Component)]
    pub enum Armour: "an armour" {
        #[default]
        None = "no armour" | "unarmoured" | "unarmored",
        Quarter = "quarter armour",
        Half = "half armour",
        ThreeQuarter = "three-quarter armour",
        Full = "full armour",
        FullPlate = "full plate" | "full plate armour" | "plate" | "plate armour",
    }
}

vocabulary! {
    #[derive(Default, Component)]
    pub enum Helm: "a helm" {
        #[default]
        None = "no helm",
        Light = "light helm",
        Medium = "medium helm",
        Heavy = "heavy helm",
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum Skill: "a skill" {
        Novice = "novice",
        #[default]
        Regular = "regular",
        Veteran = "veteran",
    }
}

vocabulary! {
    /// The weapon hand. A shield goes on the other arm.
    #[derive(Default, Component)]
    pub enum Hand: "a hand" {
        #[default]
        Right = "right-handed" | "right-hander",
        Left = "left-handed" | "left-hander" | "lefty",
    }
}

impl Hand {
    /// +1 towards the fighter's own right.
    pub fn sign(self) -> f32 {
        if self == Self::Right { 1.0 } else { -1.0 }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Gear {
    pub kit: Kit,
    pub armour: Armour,
    pub helm: Helm,
    pub skill: Skill,
}
