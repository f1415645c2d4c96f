//! The participants in a fight, and its state packed into a few words.

use serde::{Deserialize, Serialize};

use crate::games::fantasy::{
    rolls::Clash,
    scenario::{Ally, Amount, CombatModifiers, Enemy, Stop},
};

/// The fixed facts of one fight against one or more enemies. What changes is in [`FightState`].
#[derive(Debug, Clone)]
pub struct Fight {
    pub foes: Vec<Foe>,
    pub ally: Option<Ally>,
    pub arms: CombatModifiers,
    /// The state before the first round.
    pub opening: FightState,
    /// The highest round number that any enemy's rule depends on.
    pub(super) counted_rounds: u16,
    /// The foes with a rule that applies between rounds: `each round` damage, leaving, or an escape.
    pub(super) round_end_foes: FoeSet,
    pub(super) ally_stamina_lost: PackedCounter,
    /// The bits of the "hits in a row" counters, which the hero can reset without losing Stamina.
    streak_bits: u128,
}

/// An enemy in a fight, with the counters that track it.
#[derive(Debug, Clone)]
pub struct Foe {
    pub enemy: Enemy,
    /// The enemy's number on the route, from 1.
    pub number: usize,
    /// The foes that fight at the same time as this foe, itself included.
    pub(super) group: FoeSet,
    pub(super) stamina_lost: PackedCounter,
    /// Wounds from the hero, towards `falls on`.
    pub(super) wounds: PackedCounter,
    /// Hits on the hero, towards `kills on`.
    pub(super) hits: PackedCounter,
    /// Hits on the hero, towards the next drain of Skill and of Luck.
    pub(super) drains: [PackedCounter; 2],
}

/// The state of a fight, without the hero's scores. It is small and `Copy`, because millions are hashed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FightState {
    /// The values of every [`PackedCounter`], packed together.
    pub(super) counters: u128,
    pub(super) standing: FoeSet,
    /// Rounds finished, up to [`Fight::counted_rounds`].
    pub(super) rounds: u16,
    pub turn: RoundPhase,
    /// The only foe whom the hero can wound in this round.
    pub target: u8,
    /// The foe whom the ally fights in this round.
    pub(super) ally_target: Option<u8>,
    /// How the hero's exchange went, while Luck may still be tested on it.
    pub rolled: Option<Clash>,
    pub damage: DamageRoll,
    /// How many of its attacks the foe of this phase has made already in this round.
    pub attacks_made: u8,
}

/// How far the roll for a wound's damage has got. It comes before any test of Luck on that wound.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DamageRoll {
    /// There is no wound, or its damage needs no dice.
    #[default]
    None,
    /// The dice are still to be rolled, for a wound that the hero's side gave (`Won`) or took (`Lost`).
    Due(Clash),
    Total(u8),
}

/// The phases of a round, each with the index of the foe involved.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RoundPhase {
    /// The hero chooses whom to attack, or to escape.
    Opening,
    Hero(u8),
    Ally(u8),
    Hazard(u8),
    Escape(u8),
    #[default]
    Over,
}

impl RoundPhase {
    pub fn foe(self) -> Option<u8> {
        match self {
            Self::Hero(foe) | Self::Ally(foe) | Self::Hazard(foe) | Self::Escape(foe) => Some(foe),
            Self::Opening | Self::Over => None,
        }
    }

    /// Whether this is an exchange of the hero's, on whose wound Luck may be tested.
    pub fn is_the_heros(self) -> bool {
        matches!(self, Self::Hero(_) | Self::Escape(_))
    }
}

/// A set of a fight's foes, one bit each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FoeSet(u128);

impl FoeSet {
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

impl FromIterator<usize> for FoeSet {
    fn from_iter<I: IntoIterator<Item = usize>>(foes: I) -> Self {
        Self(foes.into_iter().fold(0, |all, foe| all | 1 << foe))
    }
}

/// A bit field in [`FightState::counters`]. A counter with no bits always reads 0.
#[derive(Debug, Clone, Copy, Default)]
pub struct PackedCounter {
    shift: u32,
    mask: u32,
}

impl PackedCounter {
    /// Allocates the next free bits for a counter of `values` distinct values. `None` if all 128 are used up.
    fn allocate(values: u32, used: &mut u32) -> Option<Self> {
        let (shift, mask) = (*used, values.next_power_of_two() - 1);
        *used += mask.count_ones();
        (*used <= u128::BITS).then_some(if mask == 0 { Self::default() } else { Self { shift, mask } })
    }

    fn bits(self) -> u128 {
        u128::from(self.mask) << self.shift
    }

    pub fn get(self, scene: &FightState) -> u32 {
        (scene.counters >> self.shift) as u32 & self.mask
    }

    pub fn set(self, scene: &mut FightState, count: u32) {
        scene.counters = scene.counters & !self.bits() | u128::from(count & self.mask) << self.shift;
    }
}

impl Fight {
    /// `first` is the first enemy's number on the route. `None` if the counters do not fit in a [`FightState`].
    pub fn new(enemies: &[&Enemy], first: usize, ally: Option<Ally>, mut arms: CombatModifiers) -> Option<Self> {
        arms.picks_targets |= enemies.iter().any(|enemy| enemy.may_be_picked);
        let mut used = 0;
        let mut counter = |values| PackedCounter::allocate(values, &mut used);
        let ally_stamina_lost = counter(ally.as_ref().map_or(1, |ally| ally.stamina + 1))?;
        // If only the first foe standing can be wounded, the foes share one pair of counters.
        let most = |value: fn(&Enemy) -> u32| enemies.iter().map(|enemy| value(enemy)).max().unwrap_or(1);
        let shared = match arms.picks_targets || ally.is_some() {
            true => None,
            false => counter(most(|enemy| enemy.stamina)).zip(counter(most(|enemy| enemy.falls_on_hits.unwrap_or(1)))),
        };
        let mut foes = Vec::new();
        let turn_of = |foe: usize| enemies[1..=foe].iter().filter(|enemy| enemy.in_turn).count();
        for (place, &enemy) in enemies.iter().enumerate() {
            let (number, group) = (first + place, (0..enemies.len()).filter(|&foe| turn_of(foe) == turn_of(place)));
            let (stamina_lost, wounds) =
                shared.or_else(|| counter(enemy.stamina).zip(counter(enemy.falls_on_hits.unwrap_or(1))))?;
            let hits = counter(enemy.kills_on_hits.unwrap_or(1))?;
            let [skill, luck] =
                [enemy.drains_skill, enemy.drains_luck].map(|drain| counter(drain.map_or(1, |drain| drain.every_hits)));
            foes.push(Foe {
                enemy: enemy.clone(),
                number,
                group: group.collect(),
                stamina_lost,
                wounds,
                hits,
                drains: [skill?, luck?],
            });
        }
        let rounds =
            |enemy: &Enemy| enemy.leaves_after_rounds.max(enemy.escape_after_rounds).max(enemy.may_escape_after_rounds);
        let has_round_end_rule = |&foe: &usize| rounds(enemies[foe]).is_some() || enemies[foe].each_round.is_some();
        let mut fight = Self {
            counted_rounds: enemies.iter().filter_map(|enemy| rounds(enemy)).max().unwrap_or(0) as u16,
            round_end_foes: (0..foes.len()).filter(has_round_end_rule).collect(),
            streak_bits: foes.iter().filter(|foe| foe.enemy.in_a_row).fold(0, |all, foe| all | foe.hits.bits()),
            opening: FightState { standing: (0..foes.len()).collect(), ..FightState::default() },
            foes,
            ally,
            arms,
            ally_stamina_lost,
        };
        fight.opening = fight.open_round(fight.opening);
        Some(fight)
    }

    /// The foe involved in the current phase.
    pub fn foe(&self, scene: &FightState) -> &Foe {
        &self.foes[usize::from(scene.turn.foe().unwrap_or(0))]
    }

    /// The damage of a wound in the current phase, which the hero's side gives (`Won`) or takes (`Lost`).
    pub fn damage(&self, scene: &FightState, clash: Clash) -> Amount {
        let enemy = &self.foe(scene).enemy;
        match (scene.turn, clash, &self.ally, enemy.each_round) {
            (RoundPhase::Hazard(_), .., Some(hazard)) => hazard.damage,
            (RoundPhase::Ally(_), Clash::Won, Some(ally), _) => ally.damage,
            (_, Clash::Won, ..) => self.arms.damage,
            _ => enemy.damage,
        }
    }

    /// The same in points, before any test of Luck. If it is rolled, that must have been done.
    pub fn points(&self, scene: &FightState, clash: Clash) -> u32 {
        match (self.damage(scene, clash), scene.damage) {
            (damage, DamageRoll::Total(total)) if damage.is_rolled() => damage.points(total.into()),
            (damage, _) => damage.least(),
        }
    }

    /// Whether this result makes a wound whose damage has yet to be rolled.
    pub fn awaits_damage(&self, scene: &FightState, clash: Clash) -> bool {
        let is_known = matches!(scene.damage, DamageRoll::Total(_)) && scene.rolled == Some(clash);
        scene.draws_blood(clash) && self.damage(scene, clash).is_rolled() && !is_known
    }

    /// The foes standing that are not waiting their turn. A waiting foe joins only between rounds.
    pub(super) fn engaged(&self, scene: &FightState) -> FoeSet {
        let leader = scene.turn.foe().or(scene.standing.first()).unwrap_or(0);
        scene.standing.among(self.foes[usize::from(leader)].group)
    }

    /// The rest of the fight from the start of a round, as scenario stops. `None` if a streak or a drain is partly
    /// counted, which stops cannot express.
    pub fn remainder(&self, scene: &FightState) -> Option<Vec<Stop>> {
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
                in_turn: last.is_some_and(|last| !foe.group.has(last)),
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

    /// A foe's current Stamina: 0 if it is beaten or has left.
    pub fn stamina_of(&self, scene: &FightState, foe: u8) -> u32 {
        let own = &self.foes[usize::from(foe)];
        match (scene.standing.has(foe), self.may_be_hurt(scene, foe)) {
            (false, _) => 0,
            (true, false) => own.enemy.stamina,
            (true, true) => own.stamina(scene),
        }
    }

    /// Whether a foe can be wounded now. If not, the damage counters that it shares belong to another foe.
    pub(super) fn may_be_hurt(&self, scene: &FightState, foe: u8) -> bool {
        self.can_wound_any_foe() || scene.standing.first() == Some(foe)
    }

    /// Whether foes other than the first one standing can be wounded.
    pub fn can_wound_any_foe(&self) -> bool {
        self.arms.picks_targets || self.ally.is_some()
    }

    pub fn allys_stamina(&self, scene: &FightState) -> u32 {
        self.ally.as_ref().map_or(0, |ally| ally.stamina - self.ally_stamina_lost.get(scene))
    }

    /// `scene` with the target's Stamina changed. `stamina` must be from 1 to the target's starting Stamina.
    pub fn with_target_at(&self, mut scene: FightState, stamina: u32) -> FightState {
        let target = &self.foes[usize::from(scene.target)];
        target.stamina_lost.set(&mut scene, target.enemy.stamina - stamina);
        scene
    }

    /// Orders states for the solver, by progress through the fight and then through the round. A move that costs the
    /// hero no Stamina lowers the first part, or else the second, or else returns to the start of the round.
    pub fn sort_key(&self, skill: u32, scene: &FightState) -> (impl Ord + Copy + use<>, impl Ord + Copy + use<>) {
        let turn = match scene.turn {
            RoundPhase::Over | RoundPhase::Escape(_) => (0, 0),
            RoundPhase::Hazard(foe) => (1, !foe),
            RoundPhase::Ally(_) => (2, 0),
            RoundPhase::Hero(foe) if foe != scene.target => (3, !foe),
            RoundPhase::Hero(_) => (4, 0),
            RoundPhase::Opening => (5, 0),
        };
        let step = (turn, !scene.attacks_made, scene.rolled.is_none(), scene.damage == DamageRoll::None);
        ((scene.standing, skill, !scene.counters ^ self.streak_bits, !scene.rounds), step)
    }
}

impl FightState {
    /// Whether this is the one exchange of the round in which the hero can wound: the first with their target.
    pub fn is_the_heros_blow(&self) -> bool {
        self.turn == RoundPhase::Hero(self.target) && self.attacks_made == 0
    }

    /// Whether that exchange is next, and not the roll of its damage or what follows. Rounds are counted here.
    pub fn starts_a_round(&self) -> bool {
        self.is_the_heros_blow() && self.damage == DamageRoll::None
    }

    /// Whether this result of the current phase wounds anyone.
    pub(super) fn draws_blood(&self, clash: Clash) -> bool {
        let can_wound = self.is_the_heros_blow() || matches!(self.turn, RoundPhase::Ally(_));
        clash == Clash::Lost || (clash == Clash::Won && can_wound)
    }
}

impl Foe {
    pub fn strength(&self) -> i32 {
        self.enemy.skill as i32 + self.enemy.attack
    }

    pub fn name(&self) -> String {
        self.enemy.name.as_ref().map_or_else(|| format!("Enemy {}", self.number), ToString::to_string)
    }

    /// The current Stamina. Valid only for a foe that can be wounded now.
    pub fn stamina(&self, scene: &FightState) -> u32 {
        self.enemy.stamina - self.stamina_lost.get(scene)
    }

    /// Whether `wounds` more wounds from this foe, of `points` each, would kill a hero with this Stamina.
    pub fn kills(&self, scene: &FightState, stamina: u32, wounds: u32, points: u32) -> bool {
        wounds * points >= stamina
            || self.enemy.kills_on_hits.is_some_and(|fatal| self.hits.get(scene) + wounds >= fatal)
    }

    /// Whether a wound of this much damage from the hero would beat this foe.
    pub fn falls(&self, scene: &FightState, wound: u32) -> bool {
        self.yields(scene, wound) || self.enemy.falls_on_hits.is_some_and(|last| self.wounds.get(scene) + 1 >= last)
    }

    /// Whether this much damage, from anyone, would take the foe's Stamina low enough to beat it.
    pub fn yields(&self, scene: &FightState, wound: u32) -> bool {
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
