//! What the units cost and roll in each rule set, and what house rules and technologies change. The figures are in
//! `assets/axis/`.

use std::{collections::BTreeMap, sync::LazyLock};

use enum_map::EnumMap;
use serde::Deserialize;

use super::{
    force::{Force, PieceSet},
    house::{BEST_VALUE, HouseRules},
    units::{Side, Unit},
};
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

/// How a rule set fights a bombing raid.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RaidRules {
    /// There are major and minor factories and bases. Otherwise there is one kind of factory, which takes up to twice
    /// its territory's worth in damage.
    pub has_bases: bool,
    /// The damage that a strategic bomber adds to its die.
    pub strategic_bonus: u16,
    /// Bombers roll in the air battle, as their escorts do.
    pub bombers_fire: bool,
    /// The highest face on which an interceptor hits.
    pub interceptors_hit: u8,
    /// Interceptors that are hit do not fire back.
    pub raiders_fire_first: bool,
}

/// A rule set's options and unit stats, with any house rules and one side's technologies applied.
#[derive(Debug, Clone, Copy)]
pub struct RuleTable {
    /// Units support each other, submarines have their own rules, and land and sea battles are separate.
    pub has_special_rules: bool,
    /// A damaged ship is whole again when a battle ends.
    pub repairs_at_once: bool,
    pub has_bombardment: bool,
    /// The rule set has scrambling and kamikaze.
    pub has_air_war: bool,
    pub raids: Option<RaidRules>,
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
    /// What improved shipyards take off each cost.
    shipyard_discounts: EnumMap<Unit, u32>,
    /// The rulebook's unit whose abilities each unit has.
    models: EnumMap<Unit, Unit>,
    /// The pieces that have the abilities of each of the rulebook's units.
    kin: EnumMap<Unit, PieceSet>,
}

/// The layout of a rule set's RON file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RuleFile {
    has_special_rules: bool,
    repairs_at_once: bool,
    has_bombardment: bool,
    has_air_war: bool,
    raids: Option<RaidRules>,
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
            raids: file.raids,
            guns_stand_aside: file.guns_stand_aside,
            transports_need_an_escort: file.transports_need_an_escort,
            offers: EnumMap::from_fn(|technology| file.technologies.contains(&technology)),
            known: Technologies::default(),
            units: EnumMap::from_fn(|unit| file.units.get(&unit).copied()),
            shipyard_discounts: EnumMap::from_fn(|unit| {
                file.shipyard_costs.get(&unit).map_or(0, |&cost| file.units[&unit].cost - u32::from(cost))
            }),
            models: EnumMap::from_fn(|unit| unit),
            kin: EnumMap::from_fn(PieceSet::of),
        }
    }

    /// This table with `house` applied. A new unit starts from its model as the house rules have changed it.
    pub fn with_house_rules(mut self, house: &HouseRules) -> Self {
        for is_new in [false, true] {
            for rule in house.0.iter().filter(|rule| rule.unit.is_new() == is_new) {
                self.units[rule.unit] = self.units[rule.like].map(|model| UnitStats {
                    cost: rule.cost.unwrap_or(model.cost),
                    attack: rule.attack.unwrap_or(model.attack),
                    defence: rule.defence.unwrap_or(model.defence),
                    takes_two_hits: rule.takes_two_hits.unwrap_or(model.takes_two_hits),
                });
                self.models[rule.unit] = rule.like;
                self.kin[rule.like] = self.kin[rule.like].with(PieceSet::of(rule.unit));
            }
        }
        self
    }

    /// This table with the `known` technologies applied to attack values and costs.
    pub fn with_technologies(mut self, known: Technologies) -> Self {
        for (unit, stats) in self.units.iter_mut().filter_map(|(unit, stats)| Some((unit, stats.as_mut()?))) {
            let is_improved = match self.models[unit] {
                Unit::Fighter => known[Technology::JetFighters],
                Unit::Submarine => known[Technology::SuperSubmarines],
                _ => false,
            };
            stats.attack = (stats.attack + u8::from(is_improved)).min(BEST_VALUE);
            if known[Technology::ImprovedShipyards] {
                stats.cost = stats.cost.saturating_sub(self.shipyard_discounts[self.models[unit]]).max(1);
            }
        }
        Self { known, ..self }
    }

    /// The rulebook's unit whose abilities `unit` has.
    pub fn model(&self, unit: Unit) -> Unit {
        self.models[unit]
    }

    /// The pieces of the rulebook's `unit`, and of the new units that are like it.
    pub fn like(&self, unit: Unit) -> PieceSet {
        self.kin[unit]
    }

    pub fn submarines(&self) -> PieceSet {
        self.like(Unit::Submarine)
    }

    pub fn surface_warships(&self) -> PieceSet {
        PieceSet::SHIPS.without(self.submarines()).without(PieceSet::TRANSPORTS)
    }

    pub fn bombarders(&self) -> PieceSet {
        self.like(Unit::Battleship).with(self.like(Unit::Cruiser))
    }

    pub fn bombers(&self) -> PieceSet {
        self.like(Unit::Bomber).with(self.like(Unit::TacticalBomber))
    }

    /// The planes that can land on a carrier or scramble: all but strategic bombers.
    pub fn small_planes(&self) -> PieceSet {
        self.like(Unit::Fighter).with(self.like(Unit::TacticalBomber))
    }

    /// The carriers that planes can land on.
    pub fn decks(&self) -> PieceSet {
        self.like(Unit::Carrier).without(PieceSet::DAMAGED)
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

impl Force {
    /// The total cost in IPCs, the game's currency.
    pub fn cost(&self, table: &RuleTable) -> u32 {
        self.iter().map(|(piece, count)| u32::from(count) * table.stats(piece.unit()).cost).sum()
    }
}

impl RuleSet {
    /// The rule set's table, with no house rule or technology applied.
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
