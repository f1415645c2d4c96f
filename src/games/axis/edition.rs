//! What the units cost and roll in each rule set, and what technologies change. The figures are in `assets/axis/`.

use std::{collections::BTreeMap, sync::LazyLock};

use enum_map::EnumMap;
use serde::Deserialize;

use super::units::{Side, Unit};
use crate::text::vocabulary;

vocabulary! {
    #[derive(Default)]
    pub enum RuleSet: "a rule set" {
        #[default]
        Of1940 = "1940" | "global 1940" | "europe 1940" | "pacific 1940" | "1940 global" | "1940 second edition" | "global" | "g40",
        Of1941 = "1941" | "v6",
        Of1942 = "1942" | "1942 second edition" | "1942 2nd edition" | "1942 online" | "1942.2" | "aa42" | "v5",
        Anniversary = "anniversary" | "anniversary edition" | "anniversary 1941" | "anniversary 1942" | "aa50" | "v3",
        Simple = "simple",
    }
}

vocabulary! {
    pub enum Technology: "a technology that changes a battle" {
        HeavyBombers = "heavy bombers",
        AdvancedArtillery = "advanced artillery" | "advanced arty" | "advanced art",
        ImprovedMech = "improved mech" | "improved mechanised infantry" | "improved mechanized infantry"
            | "improved mech infantry" | "improved mech inf",
        JetFighters = "jet fighters" | "jets",
        SuperSubmarines = "super submarines" | "super subs",
        Radar = "radar",
        ImprovedShipyards = "improved shipyards" | "shipyards",
    }
}

pub type Technologies = EnumMap<Technology, bool>;

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitStats {
    pub cost: u32,
    attack: u8,
    defence: u8,
    #[serde(default)]
    pub takes_two_hits: bool,
}

impl UnitStats {
    /// The highest die face that hits, before any support bonus.
    pub fn value(self, side: Side) -> u8 {
        if side == Side::Attacker { self.attack } else { self.defence }
    }
}

/// A rule set's options and unit stats, with one side's technologies applied.
#[derive(Debug, Clone, Copy)]
pub struct RuleTable {
    /// Units support each other, submarines have their own rules, and land and sea battles are separate.
    pub has_special_rules: bool,
    /// A damaged ship is whole again when a battle ends.
    pub repairs_at_once: bool,
    pub has_bombardment: bool,
    /// The rule set has scrambling, kamikaze, and raids on facilities.
    pub has_air_war: bool,
    /// AA guns roll one die at each plane, however many guns there are, and that die can hit only that plane. Guns are
    /// captured, never taken as casualties.
    pub guns_stand_aside: bool,
    /// Transports may unload beside an ignored submarine only if a warship is with them.
    pub transports_need_an_escort: bool,
    /// The technologies that exist in this rule set.
    pub offers: Technologies,
    /// The technologies that this side has.
    known: Technologies,
    units: EnumMap<Unit, Option<UnitStats>>,
    shipyard_costs: EnumMap<Unit, Option<u8>>,
}

/// The layout of a rule set's RON file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RuleFile {
    has_special_rules: bool,
    repairs_at_once: bool,
    has_bombardment: bool,
    has_air_war: bool,
    guns_stand_aside: bool,
    transports_need_an_escort: bool,
    technologies: Vec<Technology>,
    shipyard_costs: BTreeMap<Unit, u8>,
    units: BTreeMap<Unit, UnitStats>,
}

impl RuleTable {
    fn parse(text: &str) -> Self {
        let file: RuleFile = ron::from_str(text).expect("tests fight under every rule set");
        Self {
            has_special_rules: file.has_special_rules,
            repairs_at_once: file.repairs_at_once,
            has_bombardment: file.has_bombardment,
            has_air_war: file.has_air_war,
            guns_stand_aside: file.guns_stand_aside,
            transports_need_an_escort: file.transports_need_an_escort,
            offers: EnumMap::from_fn(|technology| file.technologies.contains(&technology)),
            known: Technologies::default(),
            units: EnumMap::from_fn(|unit| file.units.get(&unit).copied()),
            shipyard_costs: EnumMap::from_fn(|unit| file.shipyard_costs.get(&unit).copied()),
        }
    }

    /// This table with the `known` technologies applied to attack values and costs.
    pub fn with_technologies(mut self, known: Technologies) -> Self {
        for (unit, stats) in self.units.iter_mut().filter_map(|(unit, stats)| Some((unit, stats.as_mut()?))) {
            stats.attack += u8::from(match unit {
                Unit::Fighter => known[Technology::JetFighters],
                Unit::Submarine => known[Technology::SuperSubmarines],
                _ => false,
            });
            if let Some(cost) = self.shipyard_costs[unit].filter(|_| known[Technology::ImprovedShipyards]) {
                stats.cost = cost.into();
            }
        }
        Self { known, ..self }
    }

    pub fn knows(&self, technology: Technology) -> bool {
        self.known[technology]
    }

    /// The highest face on which AAA and facilities down a plane.
    pub fn flak(&self) -> u8 {
        1 + u8::from(self.knows(Technology::Radar))
    }

    pub fn has(&self, unit: Unit) -> bool {
        self.units[unit].is_some()
    }

    /// All zero for a unit that the rule set lacks.
    pub fn stats(&self, unit: Unit) -> UnitStats {
        self.units[unit].unwrap_or_default()
    }
}

impl RuleSet {
    /// The rule set's table, with no technology applied.
    pub fn table(self) -> &'static RuleTable {
        // Each file is parsed on first use.
        macro_rules! table {
            ($file:literal) => {{
                static TABLE: LazyLock<RuleTable> =
                    LazyLock::new(|| RuleTable::parse(include_str!(concat!("../../../assets/axis/", $file))));
                &TABLE
            }};
        }
        match self {
            Self::Of1940 => table!("1940.ron"),
            Self::Of1941 => table!("1941.ron"),
            Self::Of1942 => table!("1942.ron"),
            Self::Anniversary => table!("anniversary.ron"),
            Self::Simple => table!("simple.ron"),
        }
    }
}
