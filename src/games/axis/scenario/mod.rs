//! An Axis & Allies scenario: one battle or a whole turn, the forces, and the orders that they fight under.

mod draft;
mod forms;
mod read;
mod read_force;
mod read_house;
mod read_orders;
mod read_stages;
mod read_turn;
mod triplea;
mod triplea_lines;
mod turn;
mod write;

use std::sync::LazyLock;

use super::{
    allies::Allies,
    bomb::{Facility, RaidTarget},
    cargo::aboard,
    edition::{RuleSet, RuleTable, Technologies},
    force::{Force, Mark, Piece, PieceSet},
    house::HouseRules,
    order::LossPreference,
    units::{BySide, Side},
};
use crate::text::{GameName, Label, Lexicon, Phrases, word_lists};
pub use draft::{BattleDraft, Draft, Keyword};
pub use read_house::unit_name;
pub use turn::{Spare, Turn, numbered_name};

pub const GAME: GameName =
    GameName { spellings: &["axis-allies", "axis and allies 1940", "axis"], label: "Axis & Allies" };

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
    log_headings: Phrases,
    log_events: Phrases,
    log_other_battles: Phrases,
    log_rules: Phrases,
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
    /// The worth of a territory whose factory is raided.
    pub const FACTORY_WORTH: u32 = 30;
    /// The facilities in one raid: a factory and two bases.
    pub const TARGETS: usize = 3;
    /// The size of a real swing.
    pub const SWING: i32 = 99_999;
    pub const BATTLES: usize = 1000;
    /// Units in all the battles together.
    pub const UNITS_IN_A_TURN: u32 = 30_000;
    /// Kinds of spare unit, counting each reach apart.
    pub const SPARES: usize = 40;
}

/// One battle, with whatever comes before and after it in the same place. Every battle of a [`Turn`] has the same
/// `rules`, `is_low_luck`, `house` and `technologies`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scenario {
    /// Only a battle that is alone may have none.
    pub name: Option<Label>,
    pub rules: RuleSet,
    pub is_low_luck: bool,
    pub house: HouseRules,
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
    /// The battle is a raid if there are any.
    pub targets: Vec<Target>,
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
    /// How the battle really ended, if it has been fought.
    pub result: Option<RealResult>,
    /// Who attacked and who defended, for adding up each one's luck.
    pub powers: Option<BySide<Label>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum RealResult {
    /// What each side lost, with no marks.
    Casualties(BySide<Force>),
    /// Only the defender's loss less the attacker's is known.
    Swing(i32),
}

/// The attacker retreats as soon as any of these holds.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Retreat {
    pub after_rounds: Option<u32>,
    pub at_units: Option<u32>,
    pub when_only_air: bool,
    pub when_only_transports: bool,
    pub when_it_pays: bool,
    /// When the chance of winning is below this.
    pub below_percent: Option<f32>,
    /// When the chance that the next round destroys the defender is above this. It is for battles on land.
    pub strafe_percent: Option<f32>,
}

impl Retreat {
    /// The risk of a capture that a strafe takes unless it is told another, in percent.
    pub const USUAL_STRAFE: f32 = 5.0;

    /// Whether any of the orders depends on what may follow, which takes the solver to know.
    pub fn needs_solving(self) -> bool {
        self.when_it_pays || self.below_percent.is_some() || self.strafe_percent.is_some()
    }

    /// The orders that need no solving.
    pub fn fixed(self) -> Self {
        Self { when_it_pays: false, below_percent: None, strafe_percent: None, ..self }
    }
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
    /// Land units that attack the shore by land, whatever happens at sea.
    pub overland: Force,
    pub shore: Force,
    pub allies: Allies,
}

impl Landing {
    pub fn cargo(&self) -> Force {
        self.attackers.only(PieceSet::LAND)
    }
}

/// One of a raid's targets, as it is written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Target {
    /// `None` only in a draft that has not been checked.
    pub facility: Option<Facility>,
    /// The damage that it already has.
    pub damaged: u16,
    /// The raiders that are meant for it. If there are none, it gets the rest.
    pub bombers: Force,
}

impl Scenario {
    /// The rule set with the house rules, and no technology.
    pub fn house_table(&self) -> RuleTable {
        self.rules.table().with_house_rules(&self.house)
    }

    pub fn table(&self, side: Side) -> RuleTable {
        self.house_table().with_technologies(self.technologies[side])
    }

    /// Takes from `other` what every battle of a turn shares.
    pub fn share(&mut self, other: &Self) {
        (self.rules, self.is_low_luck, self.technologies) = (other.rules, other.is_low_luck, other.technologies);
        self.house.clone_from(&other.house);
    }

    /// A battle with nothing but what it shares with this one.
    pub fn blank(&self) -> Self {
        let mut blank = Self::default();
        blank.share(self);
        blank
    }

    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or("The battle")
    }

    pub fn is_a_raid(&self) -> bool {
        !self.targets.is_empty()
    }

    /// The targets in the order in which they get their bombers: those that name theirs, the factory, and the bases.
    pub fn raid_targets(&self) -> Vec<RaidTarget> {
        let target = |&Target { facility, damaged, bombers }: &Target| {
            Some(RaidTarget {
                facility: facility?,
                room: facility?.most_damage(self.territory_worth).saturating_sub(damaged),
                bombers,
            })
        };
        let mut targets = Vec::from_iter(self.targets.iter().filter_map(target));
        tiny_sort::stable::sort_by_key(&mut targets, |target| {
            target.bombers.is_empty().then(|| target.facility.is_a_base())
        });
        targets
    }

    /// The defender's real loss less the attacker's, in IPCs, if the battle has been fought.
    pub fn real_swing(&self) -> Option<i32> {
        Some(match self.result? {
            RealResult::Swing(swing) => swing,
            RealResult::Casualties(lost) => {
                let [attacker, defender] = Side::BOTH.map(|side| lost[side].cost(&self.table(side)) as i32);
                defender - attacker
            }
        })
    }

    /// This battle with `more` units on `side`. With a landing, land units and the planes in `ashore` fight for the
    /// shore, and the rest at sea.
    pub fn reinforced(&self, side: Side, more: Force, ashore: Force) -> Self {
        let mut battle = self.clone();
        let [troops, planes] =
            [more.only(PieceSet::LAND), ashore].map(|part| if self.has_landing() { part } else { Force::default() });
        if side == Side::Defender {
            battle.landing.shore = self.landing.shore + troops + planes;
        } else if self.has_landing() {
            (battle.landing.overland, battle.landing.attackers) =
                (self.landing.overland + troops, self.landing.attackers + planes);
        } else if more.kinds().has(PieceSet::LAND) {
            // A bombardment would otherwise make the newcomers landed too.
            battle.forces[side] = self.first_wave();
        }
        battle.forces[side] = battle.forces[side] + (more - troops - planes);
        battle
    }

    /// All that a side fights with, in any battle.
    pub fn everything(&self, side: Side) -> Force {
        match side {
            Side::Attacker => self
                .later_waves
                .iter()
                .fold(self.forces[side] + self.landing.attackers + self.landing.overland, |all, &wave| all + wave),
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
            true if is_unsaid => self.forces[Side::Attacker].only(self.house_table().bombarders()).unmarked(),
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
        let submarines = self.house_table().submarines();
        let is_forced = self.fights_at_sea
            || self.rounds_past > 0
            || !self.scrambled.is_empty()
            || !self.kamikaze.is_empty()
            || (self.rules.table().transports_need_an_escort
                && enemy.kinds().has(submarines)
                && !fleet.kinds().has(PieceSet::SHIPS.without(PieceSet::TRANSPORTS)));
        let is_harmless = enemy.kinds().is_only(submarines.with(PieceSet::TRANSPORTS));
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
        !self.landing.attackers.is_empty() || !self.landing.overland.is_empty()
    }

    /// Whether anything opposes the fleet before a landing, or has done.
    pub fn has_sea_battle(&self) -> bool {
        !self.defenders().is_empty() || !self.kamikaze.is_empty() || self.rounds_past > 0 || self.is_past_opening_fire
    }

    /// After a change of forces, drops what depended on the units that are gone.
    pub fn tidy(&mut self) {
        let fleet = self.forces[Side::Attacker];
        self.kamikaze.retain(|strike| fleet.kinds().has(strike.targets()));
        let cargo = aboard(&self.landing.attackers, fleet.count(PieceSet::TRANSPORTS), &self.house_table());
        if self.landing != Landing::default() && cargo.is_empty() {
            (self.landing, self.bombarding) = Default::default();
        }
        self.landing.attackers = cargo + self.landing.attackers.only(PieceSet::PLANES);
        if !self.has_troops() {
            self.counter = Force::default();
        }
        let mut raiders = fleet;
        for target in &mut self.targets {
            target.bombers = target.bombers.within(raiders);
            raiders = raiders - target.bombers;
        }
        if let Some(RealResult::Casualties(lost)) = self.result {
            self.result =
                Some(RealResult::Casualties(lost.map(|side, lost| lost.within(self.everything(side).unmarked()))));
        }
        self.tidy_allies();
    }

    fn tidy_allies(&mut self) {
        self.allies = self.allies.within(self.forces[Side::Defender]);
        self.landing.allies = self.landing.allies.within(self.landing.shore);
    }
}
