//! How an army means to fight: its doctrine, its squads' roles, and the orders they choose among.

use std::{collections::BTreeMap, sync::LazyLock};

use enum_map::{EnumArray, EnumMap};
use serde::Deserialize;

use super::{Move, Wing, table};
use crate::text::vocabulary;

static DOCTRINE_PARAMS: LazyLock<EnumMap<Doctrine, DoctrineParams>> = table!("doctrines.ron");

vocabulary! {
    #[derive(Default)]
    pub enum Doctrine: "a doctrine" {
        #[default]
        ShieldWall = "shield wall",
        Mob = "mob",
        Charge = "charge",
        Hold = "hold",
        FlankLeft = "flank left",
        FlankRight = "flank right",
        Pincer = "pincer",
        RefusedFlank = "refused flank",
        Reserve = "reserve",
        Skirmish = "skirmish",
    }
}

impl Doctrine {
    pub fn params(self) -> &'static DoctrineParams {
        &DOCTRINE_PARAMS[self]
    }

    pub fn summary(self) -> &'static str {
        &self.params().summary
    }
}

/// A doctrine's parameters, from `assets/swordcraft/doctrines.ron`, which explains the fields.
#[derive(Debug, Deserialize)]
pub struct DoctrineParams {
    summary: String,
    pub shout: String,
    pub sign: String,
    pub formation: Formation,
    pub spacing: f32,
    pub leash: f32,
    pub patience: f32,
    #[serde(default)]
    pub zeal: f32,
    #[serde(default)]
    pub is_a_mob: bool,
    #[serde(default)]
    pub takes_ground: bool,
    #[serde(default)]
    pub hunts_stragglers: bool,
    #[serde(default)]
    pub detachments: Vec<Detachment>,
    #[serde(deserialize_with = "one_unless_given")]
    pub weights: EnumMap<Order, f32>,
    #[serde(deserialize_with = "one_unless_given")]
    pub habits: EnumMap<Move, f32>,
}

fn one_unless_given<'a, D, K>(deserializer: D) -> Result<EnumMap<K, f32>, D::Error>
where
    D: serde::Deserializer<'a>,
    K: Deserialize<'a> + EnumArray<f32> + Ord,
{
    let given = BTreeMap::<K, f32>::deserialize(deserializer)?;
    Ok(EnumMap::from_fn(|key| given.get(&key).copied().unwrap_or(1.0)))
}

/// A share of the melee fighters that a doctrine splits off for another role.
#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Detachment {
    pub role: Role,
    pub wing: Wing,
    pub share: f32,
    /// Metres behind the rest of the line.
    #[serde(default)]
    pub set_back: f32,
}

vocabulary! {
    #[derive(Default)]
    pub enum Formation: "a formation" {
        #[default]
        Line = "line",
        Wedge = "wedge",
        Column = "column",
        Loose = "loose",
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum Role: "a role" {
        #[default]
        Line = "line",
        Support = "support",
        Flankers = "flankers",
        Reserve = "reserve",
        Skirmishers = "skirmishers",
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum Order: "an order" {
        Advance = "advance",
        #[default]
        Hold = "hold",
        Engage = "engage" | "attack",
        Charge = "charge",
        Flank = "flank",
        GuardFlank = "guard flank" | "guard" | "guard a flank" | "guard the flank",
        Wait = "wait" | "wait in reserve" | "reserve",
        Commit = "commit",
        FallBack = "fall back" | "retreat",
        Regroup = "regroup",
        Rout = "rout",
        Shoot = "shoot" | "shoot and give ground",
        Screen = "screen",
        Raid = "raid" | "raid the rear",
        Support = "support",
        Heal = "heal",
        Objective = "objective" | "go for the objective",
    }
}

impl Order {
    pub fn takes_a_wing(self) -> bool {
        matches!(self, Self::Flank | Self::GuardFlank)
    }
}
