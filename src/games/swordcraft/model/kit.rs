//! A fighter's equipment and traits: kit, weapon, armour, helm, skill and handedness.

use std::sync::LazyLock;

use bevy::ecs::prelude::Component;
use enum_map::Enum;
use serde::Deserialize;

use super::table;
use crate::text::vocabulary;

/// The usual make-up of a warband: each kit's percentage, with its armour and helm.
pub static USUAL_WARBAND: LazyLock<Vec<(usize, Kit, Armour, Helm)>> = table!("usual-warband.ron");

vocabulary! {
    /// A set of weapons and abilities. `assets/swordcraft/estimates.ron` defines each kit.
    #[derive(Default, Component)]
    pub enum Kit: "a kit" also include_str!("../../../../assets/swordcraft/kit-names.ron"); {
        #[default]
        SwordAndShield = "sword and shield",
        SpearAndShield = "spear and shield",
        SwordAndBuckler = "sword and buckler",
        Sword = "sword",
        TwoSwords = "two swords",
        TwoHander = "two-hander",
        Spear = "spear",
        Polearm = "polearm",
        Pike = "pike",
        Bow = "bow",
        Crossbow = "crossbow",
        BandGun = "band gun",
        Mage = "mage",
        Healer = "healer",
        Banner = "banner",
        WarMachine = "war machine",
    }
}

/// How far forward in a formation a kit stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Enum, Deserialize)]
pub enum Tier {
    #[default]
    Front,
    Polearm,
    Shooter,
    /// Avoids the fight, as healers and banners do.
    Sheltered,
}

impl Tier {
    pub fn is_melee(self) -> bool {
        self <= Self::Polearm
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum Weapon: "a weapon" {
        #[default]
        ShortSword = "short sword",
        Sword = "sword",
        TwoSwords = "two swords",
        TwoHander = "two-hander",
        ShortSpear = "one-handed spear",
        Spear = "spear",
        Polearm = "polearm",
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

/// A kind of attack: a row of the rules' damage table.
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
    #[derive(Default, Component)]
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
    /// 1 for right-handed, and -1 for left-handed.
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

#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub enum Shield {
    Full,
    /// Covers only the first 40° on the shield side, and never a neighbour.
    Buckler,
}
