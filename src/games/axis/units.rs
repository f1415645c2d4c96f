//! The units, and what each rule set says they cost and roll. The figures are in `assets/axis/`.

use std::{collections::BTreeMap, sync::LazyLock};

use enum_map::{EnumMap, enum_map};
use serde::Deserialize;

use crate::text::{Vocabulary, vocabulary};

vocabulary! {
    pub enum Side: "a side" {
        Attacker = "attacker",
        Defender = "defender",
    }
}

pub type BySide<T> = EnumMap<Side, T>;

impl Side {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub fn enemy(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }
}

vocabulary! {
    /// In the order that settles the last ties in an order of loss.
    pub enum Unit: "a unit" also include_str!("../../../assets/axis/unit-names.ron"); {
        Infantry = "infantry",
        Mech = "mech",
        Artillery = "artillery",
        Aaa = "aaa",
        Tank = "tank",
        Fighter = "fighter",
        TacticalBomber = "tactical bomber",
        Bomber = "bomber",
        Submarine = "submarine",
        Transport = "transport",
        Destroyer = "destroyer",
        Cruiser = "cruiser",
        Carrier = "carrier",
        Battleship = "battleship",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Branch {
    Land,
    Air,
    Sea,
}

impl Unit {
    pub const fn branch(self) -> Branch {
        match self {
            Self::Infantry | Self::Mech | Self::Artillery | Self::Aaa | Self::Tank => Branch::Land,
            Self::Fighter | Self::TacticalBomber | Self::Bomber => Branch::Air,
            _ => Branch::Sea,
        }
    }

    pub fn plural_ending(self) -> &'static str {
        if matches!(self, Self::Infantry | Self::Artillery | Self::Aaa) { "" } else { "s" }
    }

    pub fn plural(self) -> String {
        format!("{self}{}", self.plural_ending())
    }

    /// The plural, as it heads a row.
    pub fn label(self) -> String {
        if self == Self::Aaa { "AAA".into() } else { self.title() + self.plural_ending() }
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum RuleSet: "a rule set" {
        #[default]
        Of1940 = "1940" | "global 1940" | "europe 1940" | "pacific 1940",
        Of1942 = "1942",
        Simple = "simple",
    }
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stats {
    pub cost: u32,
    attack: u8,
    defence: u8,
    #[serde(default)]
    pub takes_two_hits: bool,
}

impl Stats {
    /// The highest face that hits, without support.
    pub fn value(self, side: Side) -> u8 {
        if side == Side::Attacker { self.attack } else { self.defence }
    }
}

#[derive(Debug)]
pub struct RuleTable {
    /// Support, submarine rules, and keeping land and sea apart.
    pub has_special_rules: bool,
    /// A damaged ship is whole again when a battle ends.
    pub repairs_at_once: bool,
    units: EnumMap<Unit, Option<Stats>>,
}

impl RuleTable {
    fn parse(text: &str) -> Self {
        #[derive(Deserialize)]
        struct File {
            has_special_rules: bool,
            repairs_at_once: bool,
            units: BTreeMap<Unit, Stats>,
        }
        let File { has_special_rules, repairs_at_once, units } =
            ron::from_str(text).expect("tests fight under every rule set");
        Self { has_special_rules, repairs_at_once, units: EnumMap::from_fn(|unit| units.get(&unit).copied()) }
    }

    pub fn has(&self, unit: Unit) -> bool {
        self.units[unit].is_some()
    }

    /// All zero for a unit that the rule set lacks.
    pub fn stats(&self, unit: Unit) -> Stats {
        self.units[unit].unwrap_or_default()
    }
}

impl RuleSet {
    pub fn table(self) -> &'static RuleTable {
        static TABLES: LazyLock<EnumMap<RuleSet, RuleTable>> = LazyLock::new(|| {
            enum_map! {
                RuleSet::Of1940 => RuleTable::parse(include_str!("../../../assets/axis/1940.ron")),
                RuleSet::Of1942 => RuleTable::parse(include_str!("../../../assets/axis/1942.ron")),
                RuleSet::Simple => RuleTable::parse(include_str!("../../../assets/axis/simple.ron")),
            }
        });
        &TABLES[self]
    }
}
