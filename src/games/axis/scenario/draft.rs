//! An Axis & Allies scenario that is being read, and the keywords of its statements.

use enum_map::EnumMap;

use super::{
    Scenario,
    turn::{Spare, Turn},
};
use crate::{
    games::axis::{
        allies::Owner,
        edition::Technology,
        units::{Side, Unit},
    },
    text::{Header, Label, vocabulary},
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
        Overland = "overland" | "by land",
        Battle = "battle",
        Spare = "spare",
        Unit = "unit",
        Result = "result",
    }
}

vocabulary! {
    /// What may follow `attacker` or `defender`, other than units and technologies.
    pub enum Order: "an order" {
        Loses = "loses",
        Keeps = "keeps",
        Lands = "lands",
        Retreats = "retreats",
        Strafes = "strafes",
        Submerges = "submerges",
        Surfaces = "stays surfaced" | "does not submerge",
        Without = "without",
        FightsAtSea = "fights at sea",
        PassesBy = "ignores submarines and transports" | "ignores submarines" | "ignores subs" | "ignores transports",
    }
}

/// How a side's real losses begin, with or without `result` before them.
pub const LOST: [&str; 2] = ["attacker lost", "defender lost"];

/// A turn that is being read.
pub struct Draft {
    pub header: Header,
    /// Never empty.
    pub battles: Vec<BattleDraft>,
    /// Each with its line.
    pub spares: Vec<(Spare, Option<usize>)>,
    /// What the battles share, and the orders that were given to them all.
    pub shared: BattleDraft,
    /// The battle that statements are about. `None` until one is begun or chosen: orders are then for every battle.
    pub(super) open: Option<usize>,
    /// The battles came from a log, so a statement is about the one that it stands under.
    pub(super) is_a_log: bool,
    /// The line and the name of a log's game, if its rules are not known.
    pub(super) unknown_game: Option<(usize, String)>,
    /// A statement that gave a shared setting a second value, with its line.
    pub(super) conflict: Option<(usize, Keyword)>,
}

/// A battle that is being read, with the line numbers that error messages need.
#[derive(Default)]
pub struct BattleDraft {
    pub scenario: Scenario,
    /// The line that began it.
    pub first_line: Option<usize>,
    /// The label of `Egypt: 3 inf vs 2 inf`, which names the whole scenario if there is no other battle.
    pub(super) label: Option<Label>,
    /// The place in `Battle in Egypt`, which a lone battle that is yet to be fought has no use for.
    pub(super) place: Option<Label>,
    /// The swing that a log gives, and whether its list of casualties is surely whole.
    pub(super) logged_swing: Option<(i32, bool)>,
    /// The text has named a target, so another is one more.
    pub(super) has_a_target: bool,
    /// The line on which each keyword was last given.
    pub lines: EnumMap<Keyword, Option<usize>>,
    pub unit_lines: EnumMap<Unit, Option<usize>>,
    pub technology_lines: EnumMap<Technology, Option<usize>>,
    pub retreat_line: Option<usize>,
    /// The `without` statements. They are applied last, so that statements may come in any order.
    pub(super) removals: Vec<Removal>,
    /// The sides whose units the text has listed, in order, with consecutive repeats merged.
    pub(super) lists: Vec<Side>,
    /// The line on which the last of those lists began.
    pub(super) list_line: usize,
    /// The line on which each side's real losses were given.
    pub(super) result_lines: EnumMap<Side, Option<usize>>,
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

impl From<Scenario> for BattleDraft {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, is_amending: true, ..Self::default() }
    }
}

impl Default for Draft {
    fn default() -> Self {
        let (header, spares, shared, open, is_a_log, unknown_game, conflict) = Default::default();
        Self { header, battles: vec![BattleDraft::default()], spares, shared, open, is_a_log, unknown_game, conflict }
    }
}

impl From<Turn> for Draft {
    fn from(Turn { header, battles, spares }: Turn) -> Self {
        let (shared, spares) = (battles[0].blank().into(), spares.into_iter().map(|spare| (spare, None)).collect());
        Self {
            header,
            battles: battles.into_iter().map(BattleDraft::from).collect(),
            spares,
            shared,
            ..Self::default()
        }
    }
}

impl From<Draft> for Turn {
    fn from(Draft { header, battles, spares, .. }: Draft) -> Self {
        let spares = spares.into_iter().map(|(spare, _)| spare).collect();
        Self { header, battles: battles.into_iter().map(|battle| battle.scenario).collect(), spares }
    }
}
