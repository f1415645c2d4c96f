//! An Axis & Allies scenario: two forces, and the orders that they fight under.

mod draft;
mod forms;
mod read;
mod read_force;
mod read_orders;
mod read_turn;
mod write;

use std::sync::LazyLock;

use super::{
    allies::Allies,
    cargo::aboard,
    edition::{RuleSet, RuleTable, Technologies},
    force::{Force, Mark, Piece, PieceSet},
    order::LossPreference,
    units::{BySide, Side},
};
use crate::text::{Header, Lexicon, Phrases, vocabulary, word_lists};
pub use draft::{Draft, Keyword};

/// The lists in `assets/axis/words.ron`.
#[derive(serde::Deserialize)]
struct WordLists {
    fillers: Phrases,
    versus: Phrases,
    nothing: Phrases,
    amphibious: Phrases,
    keeps_a_land_unit: Phrases,
    retreats_with_only_air: Phrases,
    other_editions: Phrases,
    lexicon: Lexicon,
}

static WORDS: LazyLock<WordLists> = LazyLock::new(|| word_lists(include_str!("../../../../assets/axis/words.ron")));

pub const DEFAULT_RUNS: u32 = 10_000;

/// The most that a scenario may ask for.
pub mod limits {
    /// Units on each side, counting every wave and bombarding ship.
    pub const UNITS: u32 = 1000;
    pub const ROUNDS: u32 = 999;
    pub const WAVES: usize = 20;
    pub const KAMIKAZE: u32 = 20;
    /// A territory's worth in IPCs. The limit is high because a capital yields its owner's whole treasury.
    pub const WORTH: u32 = 999;
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scenario {
    pub header: Header,
    pub rules: RuleSet,
    pub is_low_luck: bool,
    pub technologies: BySide<Technologies>,
    /// The attacker's first wave, and the defenders. In a raid, the raiders and the interceptors.
    pub forces: BySide<Force>,
    pub allies: Allies,
    pub later_waves: Vec<Force>,
    pub bombarding: Force,
    /// `bombard none`: not even the fleet's own ships bombard.
    pub holds_fire: bool,
    /// Before a landing, the fleet attacks even submarines and transports that it could ignore.
    pub fights_at_sea: bool,
    pub scrambled: Force,
    pub kamikaze: Vec<Kamikaze>,
    pub landing: Landing,
    /// The defender's force that counter-attacks after a capture.
    pub counter: Force,
    pub raid: Option<Raid>,
    /// Each side's order of loss.
    pub loses: BySide<LossPreference>,
    /// How many land units the attacker loses last, so that it can still capture.
    pub keeps_land: u16,
    pub submerges: BySide<bool>,
    pub retreat: Retreat,
    pub territory_worth: u32,
    /// How many rounds were fought before this board: one less than `from round`.
    pub rounds_past: u32,
    /// AAA and kamikaze have fired, but the first round has not been fought. Only the tracker sets this: no statement
    /// does.
    pub is_past_opening_fire: bool,
}

/// The attacker retreats as soon as any of these holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Retreat {
    pub after_rounds: Option<u32>,
    pub at_units: Option<u32>,
    pub when_only_air: bool,
    pub when_only_transports: bool,
    pub when_it_pays: bool,
}

/// A strike by `count` kamikaze at one ship.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Kamikaze {
    pub count: u16,
    pub ship: Piece,
    /// The kamikaze are spread over all the ships of that kind instead.
    pub is_spread: bool,
}

impl Kamikaze {
    /// The pieces that the strike may hit. Unless it names a damaged ship, they may be damaged or not.
    pub fn targets(&self) -> PieceSet {
        if self.ship.mark() == Mark::Damaged {
            PieceSet::from_iter([self.ship])
        } else {
            PieceSet::of(self.ship.unit())
        }
    }
}

/// An amphibious assault that follows the sea battle.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Landing {
    /// The cargo, and planes that fly straight to the shore.
    pub attackers: Force,
    pub shore: Force,
    pub allies: Allies,
}

impl Landing {
    pub fn cargo(&self) -> Force {
        self.attackers.only(PieceSet::LAND)
    }
}

vocabulary! {
    pub enum Facility: "a target" {
        MajorFactory = "major factory" | "major industrial complex" | "major ic",
        MinorFactory = "minor factory" | "minor industrial complex" | "minor ic",
        AirBase = "air base" | "airfield",
        NavalBase = "naval base" | "harbour" | "harbor",
    }
}

impl Facility {
    pub fn most_damage(self) -> u16 {
        if self == Self::MajorFactory { 20 } else { 6 }
    }

    pub fn is_a_base(self) -> bool {
        matches!(self, Self::AirBase | Self::NavalBase)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Raid {
    /// `None` only in a draft that has not been checked.
    pub target: Option<Facility>,
    /// The damage that the target already has.
    pub damaged: u16,
}

impl Raid {
    /// The damage that the target can still take.
    pub fn room(self) -> u16 {
        self.target.map_or(0, Facility::most_damage).saturating_sub(self.damaged)
    }
}

impl Scenario {
    pub fn table(&self, side: Side) -> RuleTable {
        self.rules.table().with_technologies(self.technologies[side])
    }

    /// All that a side fights with, in any battle.
    pub fn everything(&self, side: Side) -> Force {
        match side {
            Side::Attacker => {
                self.later_waves.iter().fold(self.forces[side] + self.landing.attackers, |all, &wave| all + wave)
            }
            Side::Defender => self.forces[side] + self.scrambled + self.landing.shore + self.counter,
        }
    }

    /// The units with which `side` counter-attacks: none for the attacker.
    pub fn counter_of(&self, side: Side) -> Force {
        if side == Side::Defender { self.counter } else { Force::default() }
    }

    /// The attackers in the first battle. With a bombardment and no `lands` statement, every land unit counts as
    /// landed. If a sea battle precedes a landing, the bombarding ships join it, except those that the fleet already
    /// lists.
    pub fn first_wave(&self) -> Force {
        let first = self.forces[Side::Attacker];
        if self.has_landing() && self.has_sea_battle() {
            return first + (self.bombarding - first.unmarked());
        }
        let is_all_landed = !self.bombarding.is_empty() && !first.kinds().has(PieceSet::LANDED);
        if is_all_landed { first.change_mark(Mark::None, Mark::Landed) } else { first }
    }

    /// The ships that shell the coast. Before a landing they are the fleet's, unless others are named.
    pub fn bombarders(&self) -> Force {
        let is_unsaid = self.bombarding.is_empty() && !self.holds_fire && self.rules.table().has_bombardment;
        match self.has_landing() {
            true if self.has_sea_battle() => Force::default(),
            true if is_unsaid => self.forces[Side::Attacker].only(PieceSet::BOMBARDERS).unmarked(),
            _ => self.bombarding,
        }
    }

    /// The defenders that the first wave meets.
    pub fn defenders(&self) -> Force {
        self.forces[Side::Defender] + self.scrambled - self.ignored()
    }

    /// The defenders that a landing bypasses: submarines and transports alone do not make a sea zone hostile.
    pub fn ignored(&self) -> Force {
        let (enemy, fleet) = (self.forces[Side::Defender], self.forces[Side::Attacker] + self.bombarding);
        let is_forced = self.fights_at_sea
            || self.rounds_past > 0
            || !self.scrambled.is_empty()
            || !self.kamikaze.is_empty()
            || (self.rules.table().transports_need_an_escort
                && enemy.kinds().has(PieceSet::SUBMARINES)
                && !fleet.kinds().has(PieceSet::SHIPS.without(PieceSet::TRANSPORTS)));
        let is_harmless = enemy.kinds().is_only(PieceSet::SUBMARINES.with(PieceSet::TRANSPORTS));
        if self.has_landing() && is_harmless && !is_forced { enemy } else { Force::default() }
    }

    /// Every kind of piece that is listed for the first battle, on either side and in any wave.
    pub fn kinds(&self) -> PieceSet {
        self.forces
            .values()
            .chain(&self.later_waves)
            .fold(PieceSet::default(), |kinds, force| kinds.with(force.kinds()))
    }

    /// Whether submarines and planes follow their own rules in the first battle.
    pub fn is_naval(&self) -> bool {
        self.rules.table().has_special_rules && (self.kinds().has(PieceSet::SHIPS) || !self.scrambled.is_empty())
    }

    /// Whether the attacker has anything to capture with.
    pub fn has_troops(&self) -> bool {
        self.everything(Side::Attacker).kinds().has(PieceSet::LAND)
    }

    pub fn has_landing(&self) -> bool {
        !self.landing.attackers.is_empty()
    }

    /// Whether anything opposes the fleet before a landing, or has done.
    pub fn has_sea_battle(&self) -> bool {
        !self.defenders().is_empty() || !self.kamikaze.is_empty() || self.rounds_past > 0 || self.is_past_opening_fire
    }

    /// After a change of forces, drops what depended on the units that are gone.
    pub fn tidy(&mut self) {
        let fleet = self.forces[Side::Attacker];
        self.kamikaze.retain(|strike| fleet.kinds().has(strike.targets()));
        let cargo = aboard(&self.landing.attackers, fleet.count(PieceSet::TRANSPORTS));
        if self.landing != Landing::default() && cargo.is_empty() {
            (self.landing, self.bombarding) = Default::default();
        }
        self.landing.attackers = cargo + self.landing.attackers.only(PieceSet::PLANES);
        if !self.has_troops() {
            self.counter = Force::default();
        }
        self.tidy_allies();
    }

    fn tidy_allies(&mut self) {
        self.allies = self.allies.within(self.forces[Side::Defender]);
        self.landing.allies = self.landing.allies.within(self.landing.shore);
    }
}
