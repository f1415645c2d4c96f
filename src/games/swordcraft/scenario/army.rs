//! One side's part of a scenario.

use bevy_math::Vec2;
use enum_map::EnumMap;

use super::DEFAULT_LEFTIES;
use crate::{
    games::swordcraft::model::{Armour, Doctrine, Formation, Gear, Hand, Kit, Order, Role, Wing},
    text::{Label, Quota, Vocabulary, vocabulary},
};

#[derive(Debug, Clone, PartialEq)]
pub struct Army {
    pub squads: Vec<Squad>,
    pub people: Vec<Person>,
    pub plans: Vec<Plan>,
    pub posts: Vec<SquadPlacement>,
    pub doctrine: Doctrine,
    pub formation: Option<Formation>,
    pub ranks: Option<u32>,
    /// The spacing between fighters, in metres.
    pub spacing: Option<f32>,
    pub lefties: f32,
    pub lefty_placement: LeftyPlacement,
    pub line_up: LineUp,
    pub healing: Healing,
    pub flag: Option<Vec2>,
    pub warbands: Vec<Warband>,
    /// The warband that the adviser, the card and the debrief are about.
    pub ours: Option<Label>,
    /// Where fighters respawn.
    pub spawn: Option<Vec2>,
    /// Overrides the scenario's respawn interval. `Some(None)` is no respawn.
    pub respawn_seconds: Option<Option<f32>>,
    /// Each fighter's lives, counting the first.
    pub lives: Option<u32>,
    /// How many respawns the whole side has between them.
    pub tickets: Option<u32>,
    /// The person whose fall loses the battle.
    pub protects: Option<Label>,
    // These reshape whatever the squads and people above add up to.
    pub size: Option<u32>,
    pub armour: Option<Armour>,
    pub pikes: Option<f32>,
    pub archers: Option<f32>,
    pub healers: Option<u32>,
    pub veterans: Option<f32>,
    /// Whether each of `lefties`, `pikes`, `archers` and `veterans` is a head count. If not, it is a percentage.
    pub is_counted: EnumMap<ArmyVariable, bool>,
    /// The settings that each run draws. Such a setting's own field, above, is at its default.
    pub unknowns: EnumMap<ArmyVariable, Option<Unknown>>,
    /// The settings that the adviser is to leave alone.
    pub fixed: EnumMap<ArmyVariable, bool>,
}

impl Default for Army {
    fn default() -> Self {
        Self {
            squads: Vec::new(),
            people: Vec::new(),
            plans: Vec::new(),
            posts: Vec::new(),
            doctrine: Doctrine::default(),
            formation: None,
            ranks: None,
            spacing: None,
            lefties: DEFAULT_LEFTIES,
            lefty_placement: LeftyPlacement::default(),
            line_up: LineUp::default(),
            healing: Healing::default(),
            flag: None,
            warbands: Vec::new(),
            ours: None,
            spawn: None,
            respawn_seconds: None,
            lives: None,
            tickets: None,
            protects: None,
            size: None,
            armour: None,
            pikes: None,
            archers: None,
            healers: None,
            veterans: None,
            is_counted: EnumMap::default(),
            unknowns: EnumMap::default(),
            fixed: EnumMap::default(),
        }
    }
}

/// A `warband` statement. A setting that is `None` is taken from the side.
#[derive(Debug, Clone, PartialEq)]
pub struct Warband {
    pub name: Label,
    pub doctrine: Option<Doctrine>,
    pub formation: Option<Formation>,
    /// Scales its squads. With no squads, it is made up to its size with the usual mix.
    pub size: Option<u32>,
    /// Its size and doctrine, where each run draws them.
    pub unknowns: EnumMap<ArmyVariable, Option<Unknown>>,
    /// The position of the middle of its front rank.
    pub at: Option<Vec2>,
    /// The adviser leaves it, and everyone in it, alone.
    pub is_fixed: bool,
}

impl Warband {
    pub fn new(name: Label) -> Self {
        let (doctrine, formation, size, unknowns, at, is_fixed) = Default::default();
        Self { name, doctrine, formation, size, unknowns, at, is_fixed }
    }

    /// The greatest size that a run can give it, if it has a size.
    pub fn most_fielded(&self) -> Option<u32> {
        self.unknowns[ArmyVariable::Size].as_ref().map(|size| size.most() as u32).or(self.size)
    }
}

/// A `squad` statement.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Squad {
    pub name: Option<Label>,
    /// How many unnamed fighters, or machines, it has. With 0, the statement only configures the people who are `in`
    /// it.
    pub count: u32,
    /// One machine is one short of its unnamed crew. A named person may fill that place.
    pub is_short_handed: bool,
    pub gear: Gear,
    pub lefties: Option<Quota>,
    /// The position of the middle of its front rank.
    pub at: Option<Vec2>,
    pub facing_degrees: Option<f32>,
    pub role: Option<Role>,
    pub warband: Option<Label>,
    /// The adviser leaves it, and everyone in it, alone. Its commander neither splits it nor merges it.
    pub is_fixed: bool,
}

impl Squad {
    /// How many unnamed fighters it has, counting each machine's crew.
    pub fn unnamed(&self) -> u32 {
        self.count * self.gear.kit.crew() - u32::from(self.is_short_handed)
    }

    /// Sets the number of unnamed fighters and their gear. War machines are counted from the size of their crews.
    pub fn man(&mut self, unnamed: u32, gear: Gear) {
        let crew = gear.kit.crew();
        (self.count, self.is_short_handed) = (unnamed.div_ceil(crew), !unnamed.is_multiple_of(crew));
        self.gear = if unnamed > 0 { gear } else { Gear::default() };
    }
}

/// A `place` statement. It moves one squad after the army has deployed, leaving the others where they are. The squad
/// may be one that the doctrine split off.
#[derive(Debug, Clone, PartialEq)]
pub struct SquadPlacement {
    pub squad: Label,
    pub at: Vec2,
    pub facing_degrees: f32,
}

/// A `fighter` statement.
#[derive(Debug, Clone, PartialEq)]
pub struct Person {
    pub name: Label,
    pub gear: Gear,
    pub hand: Hand,
    pub squad: Option<Label>,
    pub warband: Option<Label>,
    /// The chance that they turn up.
    pub comes_percent: f32,
    /// In a scenario drawn for one run: they might have come, and have not. Their `comes_percent` is then 0.
    pub is_absent: bool,
    /// The other kits that they own.
    pub also: Vec<Kit>,
    /// The adviser leaves their kit, squad and place alone.
    pub is_fixed: bool,
}

impl Person {
    pub fn new(name: Label, gear: Gear) -> Self {
        Self {
            name,
            gear,
            hand: Hand::Right,
            squad: None,
            warband: None,
            comes_percent: 100.0,
            is_absent: false,
            also: Vec::new(),
            is_fixed: false,
        }
    }

    pub fn may_come(&self) -> bool {
        self.comes_percent > 0.0
    }

    pub fn is_a_maybe(&self) -> bool {
        self.may_come() && self.comes_percent < 100.0
    }

    /// Changes the kit that they bring. If they already owned `kit`, the old kit takes its place among their other
    /// kits.
    pub fn take_up(&mut self, kit: Kit) {
        let laid_down = std::mem::replace(&mut self.gear.kit, kit);
        self.also.iter_mut().filter(|other| **other == kit).for_each(|other| *other = laid_down);
    }

    /// Adds `kit` to their other kits, unless they already own it.
    pub fn own(&mut self, kit: Kit) {
        if kit != self.gear.kit && !self.also.contains(&kit) {
            self.also.push(kit);
        }
    }
}

/// An `order` statement: the steps that a squad follows from the start of the battle.
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub squad: Label,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step {
    pub order: Order,
    pub wing: Option<Wing>,
    /// Without a time, a step lasts until its work is done or the squad is in contact.
    pub seconds: Option<f32>,
}

vocabulary! {
    #[derive(Default)]
    pub enum LeftyPlacement: "a lefty placement" {
        #[default]
        Scattered = "scattered",
        Left = "left",
        Right = "right",
        Centre = "centre" | "middle",
        OwnSquad = "own squad",
    }
}

vocabulary! {
    /// How a side's named people are ordered within their squads.
    #[derive(Default)]
    pub enum LineUp: "a line-up" {
        #[default]
        AsWritten = "as written" | "written" | "off" | "manual",
        Auto = "auto" | "automatic" | "on",
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum Healing: "a kind of healing" {
        #[default]
        Quick = "quick",
        Timer = "timer",
        None = "none" | "off",
    }
}

vocabulary! {
    /// An army-wide setting. Its index here selects its random stream, so new variants must come last.
    pub enum ArmyVariable: "something a side can set" {
        Doctrine = "doctrine",
        Formation = "formation",
        Ranks = "ranks",
        Spacing = "spacing",
        Lefties = "lefties" | "left-handers",
        LeftyPlacement = "lefty placement",
        Healing = "healing",
        Size = "size",
        Armour = "armour",
        Pikes = "pikes",
        Archers = "archers",
        Healers = "healers",
        Veterans = "veterans",
    }
}

/// The values that a run may draw for a setting. A word is stored as its index in its vocabulary.
#[derive(Debug, Clone, PartialEq)]
pub enum Unknown {
    Range(f32, f32),
    /// Every entry is equally likely.
    Choice(Vec<f32>),
}

impl Unknown {
    /// Every word of a vocabulary, which is written `any`.
    pub fn any_of<V: Vocabulary>() -> Self {
        Self::Choice((0..V::ALL.len()).map(|index| index as f32).collect())
    }

    pub fn most(&self) -> f32 {
        self.extremes().into_iter().fold(0.0, f32::max)
    }

    /// A range's ends, or every choice.
    pub fn extremes(&self) -> Vec<f32> {
        match self {
            Self::Range(low, high) => vec![*low, *high],
            Self::Choice(values) => values.clone(),
        }
    }
}

impl Army {
    /// The formation of the warband with that index: its own, or else the side's.
    pub fn formation_of(&self, warband: Option<usize>) -> Option<Formation> {
        warband.and_then(|index| self.warbands[index].formation).or(self.formation)
    }

    pub fn head_count(&self) -> u32 {
        let counted: u32 = self.squads.iter().map(Squad::unnamed).sum();
        counted + self.people.len() as u32
    }

    /// The most fighters that any run can field.
    pub fn most_fielded(&self) -> u32 {
        let size = self.unknowns[ArmyVariable::Size].as_ref().map(|size| size.most() as u32).or(self.size);
        let sized: u32 = self.warbands.iter().filter_map(Warband::most_fielded).sum();
        size.unwrap_or(
            sized + self.head_count() - self.people.iter().filter(|person| !person.may_come()).count() as u32,
        )
    }

    /// Whether a size or a quota reshapes the army, and so makes up for anyone who is absent.
    pub fn is_reshaped(&self) -> bool {
        [self.size, self.healers].iter().any(Option::is_some)
            || [self.pikes, self.archers, self.veterans].iter().any(Option::is_some)
    }

    /// Whether the army sets extra lives, tickets or a spawn, which have no effect without a respawn interval.
    pub fn expects_a_respawn(&self) -> bool {
        self.lives.map_or(self.spawn.is_some() || self.tickets.is_some_and(|tickets| tickets > 0), |lives| lives > 1)
    }

    pub fn warband(&self, name: &Label) -> Option<usize> {
        self.warbands.iter().position(|warband| warband.name.is(name))
    }

    pub fn our_warband(&self) -> Option<usize> {
        self.warband(self.ours.as_ref()?)
    }
}
