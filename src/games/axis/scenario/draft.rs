//! An Axis & Allies scenario that is being read, and the keywords of its statements.

use enum_map::EnumMap;

use super::Scenario;
use crate::{
    games::axis::{
        allies::Owner,
        edition::Technology,
        units::{Side, Unit},
    },
    text::vocabulary,
};

vocabulary! {
    pub enum Keyword: "a statement" {
        Attacker = "attacker",
        Defender = "defender",
        Bombard = "bombard" | "bombardment",
        Wave = "wave",
        Rules = "rules",
        Dice = "dice",
        // Not "from" alone, with which a mail's header starts.
        FromRound = "from round",
        Scramble = "scramble",
        Kamikaze = "kamikaze",
        ThenLand = "then land",
        Shore = "shore",
        Counter = "counter" | "counter-attack",
        TerritoryWorth = "territory worth" | "territory is worth",
        Raid = "raid",
        Interceptors = "interceptors",
        Target = "target",
    }
}

vocabulary! {
    /// What may follow `attacker` or `defender`, other than units and technologies.
    pub enum Order: "an order" {
        Loses = "loses",
        Keeps = "keeps",
        Lands = "lands",
        Retreats = "retreats",
        Submerges = "submerges",
        Surfaces = "stays surfaced" | "does not submerge",
        Without = "without",
        FightsAtSea = "fights at sea",
        PassesBy = "ignores submarines and transports" | "ignores submarines" | "ignores subs" | "ignores transports",
    }
}

/// A scenario that is being read, with the line numbers that error messages need.
#[derive(Default)]
pub struct Draft {
    pub scenario: Scenario,
    /// The line on which each keyword was last given.
    pub lines: EnumMap<Keyword, Option<usize>>,
    pub unit_lines: EnumMap<Unit, Option<usize>>,
    pub technology_lines: EnumMap<Technology, Option<usize>>,
    pub retreat_line: Option<usize>,
    /// The `without` statements. They are applied last, so that statements may come in any order.
    pub(super) removals: Vec<Removal>,
    /// The sides whose units the text has listed, in order, with consecutive repeats merged.
    pub(super) lists: Vec<Side>,
    pub(super) headings: Headings,
    /// The line on which a factory or a base was listed among the defenders.
    pub facility_line: Option<usize>,
    /// The text amends an existing scenario, as a setting or a variant does.
    pub(super) is_amending: bool,
}

pub(super) struct Removal {
    pub(super) line: usize,
    pub(super) side: Side,
    pub(super) unit: Unit,
    /// `None` is all of them.
    pub(super) count: Option<u16>,
}

/// The context that earlier lines set for reading later ones.
#[derive(Default)]
pub struct Headings {
    /// The side that owns a list of units with no label.
    pub(super) side: Option<Side>,
    /// The nation that the attacker's lines started with.
    pub(super) attacker: Option<Owner>,
    /// The line numbers of the unlabelled lists under the attacker's heading.
    pub(super) bare_lists: Vec<usize>,
    /// The last line of a two-sided form. If a side turns out to be missing, the error is reported there.
    pub(super) open_since: Option<usize>,
    /// Every land unit of the attacker's comes from the sea.
    pub(super) is_amphibious: bool,
}

impl From<Scenario> for Draft {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, is_amending: true, ..Self::default() }
    }
}
