//! Who is in a fight, and how it stands.

use serde::{Deserialize, Serialize};

use crate::games::fantasy::{rolls::*, scenario::*};

/// Enemies met at once.
#[derive(Debug, Clone)]
pub struct Fight {
    pub foes: Vec<Foe>,
    pub ally: Option<Ally>,
    pub arms: Arms,
    /// Before the first round.
    pub opening: Scene,
    /// The last round that any twist counts.
    pub(super) counted_rounds: u16,
    /// Those with whom the end of a round has to do: they breathe, leave, or are escaped from.
    pub(super) eventful: Foes,
    pub(super) allys_harm: Counter,
    /// The bits of the counters that a hero can set back without being hurt.
    runs: u128,
}

#[derive(Debug, Clone)]
pub struct Foe {
    pub enemy: Enemy,
    /// Among the route's enemies, from 1.
    pub number: usize,
    /// Those who fight at the same time as it, with itself.
    pub(super) beside: Foes,
    /// The Stamina that it has lost, and the hero's wounds if it counts them.
    pub(super) harm: Counter,
    pub(super) wounds: Counter,
    /// Its hits towards a kill, and towards a drain of Skill and of Luck.
    pub(super) hits: Counter,
    pub(super) drains: [Counter; 2],
}

/// A fight at one moment, without the hero's scores. It is small and flat, because millions are looked up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scene {
    /// Every [`Counter`].
    pub(super) marks: u128,
    pub(super) standing: Foes,
    /// Rounds finished, up to [`Fight::counted_rounds`].
    pub(super) rounds: u16,
    pub turn: Turn,
    /// The only foe whom the hero can wound in this round, and the one whom the ally fights.
    pub target: u8,
    pub(super) held: Option<u8>,
    /// How the hero's exchange went, while Luck may still be tested on it.
    pub rolled: Option<Clash>,
}

/// The parts of a round, each with the foe that it is about.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Turn {
    /// The hero chooses whom to attack, or to escape.
    Opening,
    Hero(u8),
    Ally(u8),
    Hazard(u8),
    Escape(u8),
    #[default]
    Over,
}

impl Turn {
    pub fn foe(self) -> Option<u8> {
        match self {
            Self::Hero(foe) | Self::Ally(foe) | Self::Hazard(foe) | Self::Escape(foe) => Some(foe),
            Self::Opening | Self::Over => None,
        }
    }
}

/// A set of a fight's foes, one bit each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Foes(u128);

impl Foes {
    pub fn has(self, foe: u8) -> bool {
        self.0 >> foe & 1 == 1
    }

    pub fn without(self, foe: Option<u8>) -> Self {
        Self(self.0 & !foe.map_or(0, |foe| 1 << foe))
    }

    pub fn after(self, foe: Option<u8>) -> Self {
        Self(self.0 & foe.map_or(!0, |foe| !1 << foe))
    }

    pub fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub fn first(self) -> Option<u8> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as u8)
    }

    pub fn last(self) -> Option<u8> {
        self.0.checked_ilog2().map(|foe| foe as u8)
    }

    pub fn each(self) -> impl Iterator<Item = u8> {
        std::iter::successors(self.first(), move |&foe| self.after(Some(foe)).first())
    }
}

impl FromIterator<usize> for Foes {
    fn from_iter<I: IntoIterator<Item = usize>>(foes: I) -> Self {
        Self(foes.into_iter().fold(0, |all, foe| all | 1 << foe))
    }
}

/// Some bits of [`Scene::marks`]. One with none is always 0.
#[derive(Debug, Clone, Copy, Default)]
pub struct Counter {
    shift: u32,
    mask: u32,
}

impl Counter {
    /// The next free bits that can hold so many values. `None` if they have run out.
    fn holding(values: u32, used: &mut u32) -> Option<Self> {
        let (shift, mask) = (*used, values.next_power_of_two() - 1);
        *used += mask.count_ones();
        (*used <= u128::BITS).then_some(if mask == 0 { Self::default() } else { Self { shift, mask } })
    }

    fn bits(self) -> u128 {
        u128::from(self.mask) << self.shift
    }

    pub fn get(self, scene: &Scene) -> u32 {
        (scene.marks >> self.shift) as u32 & self.mask
    }

    pub fn set(self, scene: &mut Scene, count: u32) {
        scene.marks = scene.marks & !self.bits() | u128::from(count & self.mask) << self.shift;
    }
}

impl Fight {
    /// The first enemy has this number on the route. `None` if there is more to count than a [`Scene`] holds.
    pub fn new(enemies: &[&Enemy], first: usize, ally: Option<Ally>, mut arms: Arms) -> Option<Self> {
        arms.picks_targets |= enemies.iter().any(|enemy| enemy.may_be_picked);
        let mut used = 0;
        let mut counter = |values| Counter::holding(values, &mut used);
        let allys_harm = counter(ally.as_ref().map_or(1, |ally| ally.stamina + 1))?;
        // Where only the first standing can be hurt, one pair of counters serves them all in turn.
        let most = |of: fn(&Enemy) -> u32| enemies.iter().map(|enemy| of(enemy)).max().unwrap_or(1);
        let shared = match arms.picks_targets || ally.is_some() {
            true => None,
            false => counter(most(|enemy| enemy.stamina)).zip(counter(most(|enemy| enemy.falls_on_hits.unwrap_or(1)))),
        };
        let mut foes = Vec::new();
        let turn_of = |foe: usize| enemies[1..=foe].iter().filter(|enemy| enemy.in_turn).count();
        for (place, &enemy) in enemies.iter().enumerate() {
            let (number, beside) = (first + place, (0..enemies.len()).filter(|&foe| turn_of(foe) == turn_of(place)));
            let (harm, wounds) =
                shared.or_else(|| counter(enemy.stamina).zip(counter(enemy.falls_on_hits.unwrap_or(1))))?;
            let hits = counter(enemy.kills_on_hits.unwrap_or(1))?;
            let [skill, luck] =
                [enemy.drains_skill, enemy.drains_luck].map(|drain| counter(drain.map_or(1, |drain| drain.every_hits)));
            foes.push(Foe {
                enemy: enemy.clone(),
                number,
                beside: beside.collect(),
                harm,
                wounds,
                hits,
                drains: [skill?, luck?],
            });
        }
        let rounds =
            |enemy: &Enemy| enemy.leaves_after_rounds.max(enemy.escape_after_rounds).max(enemy.may_escape_after_rounds);
        let is_eventful = |&foe: &usize| rounds(enemies[foe]).is_some() || enemies[foe].each_round.is_some();
        let mut fight = Self {
            counted_rounds: enemies.iter().filter_map(|enemy| rounds(enemy)).max().unwrap_or(0) as u16,
            eventful: (0..foes.len()).filter(is_eventful).collect(),
            runs: foes.iter().filter(|foe| foe.enemy.in_a_row).fold(0, |all, foe| all | foe.hits.bits()),
            opening: Scene { standing: (0..foes.len()).collect(), ..Scene::default() },
            foes,
            ally,
            arms,
            allys_harm,
        };
        fight.opening = fight.open_round(fight.opening);
        Some(fight)
    }

    /// Who this part of the round is with.
    pub fn foe(&self, scene: &Scene) -> &Foe {
        &self.foes[usize::from(scene.turn.foe().unwrap_or(0))]
    }

    /// Those standing who are not waiting their turn. The next comes on only once a round is over.
    pub(super) fn engaged(&self, scene: &Scene) -> Foes {
        let leader = scene.turn.foe().or(scene.standing.first()).unwrap_or(0);
        scene.standing.among(self.foes[usize::from(leader)].beside)
    }

    /// What is left of it at the start of a round, as a fight of its own. `None` if a count of hits is part-way.
    pub fn remainder(&self, scene: &Scene) -> Option<Vec<Stop>> {
        let stamina = self.allys_stamina(scene);
        let mut stops =
            Vec::from_iter(self.ally.clone().filter(|_| stamina > 0).map(|ally| Stop::Ally(Ally { stamina, ..ally })));
        let (fought, mut last) = (u32::from(scene.rounds), None);
        for index in scene.standing.each() {
            let foe @ Foe { enemy, .. } = &self.foes[usize::from(index)];
            let (hits, wounds) =
                (foe.hits.get(scene), if self.may_be_hurt(scene, index) { foe.wounds.get(scene) } else { 0 });
            if (enemy.in_a_row && hits > 0) || foe.drains.iter().any(|drain| drain.get(scene) > 0) {
                return None;
            }
            let to_go = |rounds: Option<u32>, least| rounds.map(|rounds| rounds.saturating_sub(fought).max(least));
            stops.push(Stop::Enemy(Enemy {
                stamina: self.stamina_of(scene, index),
                together: last.is_some(),
                in_turn: last.is_some_and(|last| !foe.beside.has(last)),
                falls_on_hits: enemy.falls_on_hits.map(|all| all - wounds),
                kills_on_hits: enemy.kills_on_hits.map(|all| all - hits),
                leaves_after_rounds: to_go(enemy.leaves_after_rounds, 1),
                escape_after_rounds: to_go(enemy.escape_after_rounds, 1),
                may_escape_after_rounds: to_go(enemy.may_escape_after_rounds, 0),
                ..enemy.clone()
            }));
            last = Some(index);
        }
        Some(stops)
    }

    /// 0 for one that is beaten or gone.
    pub fn stamina_of(&self, scene: &Scene, foe: u8) -> u32 {
        let own = &self.foes[usize::from(foe)];
        match (scene.standing.has(foe), self.may_be_hurt(scene, foe)) {
            (false, _) => 0,
            (true, false) => own.enemy.stamina,
            (true, true) => own.stamina(scene),
        }
    }

    /// If not, the counters of harm that it shares are another's for now.
    pub(super) fn may_be_hurt(&self, scene: &Scene, foe: u8) -> bool {
        self.is_open() || scene.standing.first() == Some(foe)
    }

    /// Whether any foe but the first standing can be wounded.
    pub fn is_open(&self) -> bool {
        self.arms.picks_targets || self.ally.is_some()
    }

    pub fn allys_stamina(&self, scene: &Scene) -> u32 {
        self.ally.as_ref().map_or(0, |ally| ally.stamina - self.allys_harm.get(scene))
    }

    /// The same, with the hero's target at another Stamina that it could have.
    pub fn with_target_at(&self, mut scene: Scene, stamina: u32) -> Scene {
        let target = &self.foes[usize::from(scene.target)];
        target.harm.set(&mut scene, target.enemy.stamina - stamina);
        scene
    }

    /// How far there is to go, as the fight and then as its round. Whatever leaves the hero's Stamina alone lowers the
    /// first, or else the second, or else comes back to the start of the round.
    pub fn remaining(&self, skill: u32, scene: &Scene) -> (impl Ord + Copy + use<>, impl Ord + Copy + use<>) {
        let turn = match scene.turn {
            Turn::Over | Turn::Escape(_) => (0, 0),
            Turn::Hazard(foe) => (1, !foe),
            Turn::Ally(_) => (2, 0),
            Turn::Hero(foe) if foe != scene.target => (3, !foe),
            Turn::Hero(_) => (4, 0),
            Turn::Opening => (5, 0),
        };
        ((scene.standing, skill, !scene.marks ^ self.runs, !scene.rounds), (turn, scene.rolled.is_none()))
    }
}

impl Scene {
    /// The hero is about to roll against their target, which is how a round is counted.
    pub fn starts_a_round(&self) -> bool {
        self.turn == Turn::Hero(self.target)
    }
}

impl Foe {
    pub fn strength(&self) -> i32 {
        self.enemy.skill as i32 + self.enemy.attack
    }

    pub fn name(&self) -> String {
        self.enemy.name.as_ref().map_or_else(|| format!("Enemy {}", self.number), ToString::to_string)
    }

    /// Of one that can be wounded now.
    pub fn stamina(&self, scene: &Scene) -> u32 {
        self.enemy.stamina - self.harm.get(scene)
    }

    /// Whether so many more of its wounds kill a hero with this Stamina.
    pub fn kills(&self, scene: &Scene, stamina: u32, wounds: u32, luck: Luck) -> bool {
        wounds * luck.taken(self.enemy.damage) >= stamina
            || self.enemy.kills_on_hits.is_some_and(|fatal| self.hits.get(scene) + wounds >= fatal)
    }

    /// Whether the hero's next wound beats it.
    pub fn falls(&self, scene: &Scene, wound: u32) -> bool {
        self.yields(scene, wound) || self.enemy.falls_on_hits.is_some_and(|last| self.wounds.get(scene) + 1 >= last)
    }

    /// Whether anyone's would.
    pub fn yields(&self, scene: &Scene, wound: u32) -> bool {
        self.stamina(scene).saturating_sub(wound) <= self.enemy.yields_at.unwrap_or(0)
    }
}

impl Ally {
    pub fn strength(&self) -> i32 {
        self.skill as i32 + self.attack
    }

    pub fn name(&self) -> String {
        self.name.as_ref().map_or_else(|| "The ally".into(), ToString::to_string)
    }
}
