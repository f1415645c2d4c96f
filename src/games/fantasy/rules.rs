//! What an exchange of blows does, as plain functions from one [`State`] to the next.

use serde::{Deserialize, Serialize};

use super::*;

const MEAL_STAMINA: u32 = 4;

/// Enemies met at once, and what the hero takes before meeting them.
#[derive(Debug, Clone)]
pub struct Fight {
    pub provisions: Vec<Provision>,
    pub foes: Vec<Foe>,
    /// The last round that any twist counts.
    pub counted_rounds: u32,
    /// How many values [`State::hits`] can take.
    pub hit_counts: u64,
}

#[derive(Debug, Clone)]
pub struct Foe {
    pub enemy: Enemy,
    /// Among the route's enemies, from 1.
    pub number: usize,
    /// The place value of its digit in [`State::hits`].
    hit_stride: u64,
}

/// A fight just before an exchange.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct State {
    pub stamina: u32,
    pub luck: u32,
    /// The foe who was first standing as the round began, and so the only one who can be wounded.
    pub target: u32,
    /// Its Stamina, which is 0 once it is beaten, and the wounds it has taken if it counts them.
    pub target_stamina: u32,
    pub target_wounds: u32,
    /// The hits of each foe who kills on so many, one digit each.
    pub hits: u64,
    /// Rounds finished, up to [`Fight::counted_rounds`].
    pub rounds: u32,
    /// The foe whose exchange it is. One past the last means that the hero is escaping.
    pub turn: u32,
}

/// Who rolled higher, for the hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Clash {
    Won,
    Drawn,
    Lost,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Luck {
    Untested,
    Lucky,
    Unlucky,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Next {
    Goes(State),
    Survived { stamina: u32, luck: u32 },
    Dead,
}

impl Clash {
    pub const ALL: [Self; 3] = [Self::Won, Self::Drawn, Self::Lost];

    pub fn between(hero_total: i32, enemy_total: i32) -> Self {
        // Not a branch, because no processor can predict dice.
        match u8::from(hero_total <= enemy_total) + u8::from(hero_total < enemy_total) {
            0 => Self::Won,
            1 => Self::Drawn,
            _ => Self::Lost,
        }
    }
}

impl Luck {
    /// Two dice at or under the hero's Luck are lucky.
    pub fn of(total: u32, luck: u32) -> Self {
        if total <= luck { Self::Lucky } else { Self::Unlucky }
    }

    pub fn given(self, damage: u32) -> u32 {
        match self {
            Self::Untested => damage,
            Self::Lucky => damage + 2,
            Self::Unlucky => damage.saturating_sub(1),
        }
    }

    pub fn taken(self, damage: u32) -> u32 {
        match self {
            Self::Untested => damage,
            Self::Lucky => damage.saturating_sub(1),
            Self::Unlucky => damage + 1,
        }
    }
}

/// Each total of two dice, and its ways out of 36.
pub fn two_dice() -> impl Iterator<Item = (u32, u32)> {
    (2..=12).map(|total: u32| (total, 6 - total.abs_diff(7)))
}

impl Foe {
    pub fn strength(&self) -> i32 {
        self.enemy.skill as i32 + self.enemy.attack
    }

    /// Of each [`Clash`].
    pub fn chances(&self, hero: &Adventurer) -> [f64; 3] {
        let mut ways = [0; 3];
        for (own, own_ways) in two_dice() {
            for (theirs, their_ways) in two_dice() {
                ways[Clash::between(hero.strength + own as i32, self.strength() + theirs as i32) as usize] +=
                    own_ways * their_ways;
            }
        }
        ways.map(|ways| f64::from(ways) / 1296.0)
    }

    pub fn name(&self) -> String {
        self.enemy.name.as_ref().map_or_else(|| format!("Enemy {}", self.number), ToString::to_string)
    }

    fn has_left(&self, rounds: u32) -> bool {
        self.enemy.leaves_after_rounds.is_some_and(|after| rounds >= after)
    }

    fn hits(&self, state: &State) -> u64 {
        self.enemy.kills_on_hits.map_or(0, |fatal| state.hits / self.hit_stride % u64::from(fatal))
    }

    /// Whether its next wound, of this much, kills the hero.
    fn kills(&self, state: &State, luck: Luck) -> bool {
        luck.taken(self.enemy.damage) >= state.stamina
            || self.enemy.kills_on_hits.is_some_and(|fatal| self.hits(state) + 1 >= fatal.into())
    }

    /// Whether the hero's next wound beats it.
    pub fn falls(&self, state: &State, wound: u32) -> bool {
        state.target_stamina.saturating_sub(wound) <= self.enemy.yields_at.unwrap_or(0)
            || self.enemy.falls_on_hits.is_some_and(|last| state.target_wounds + 1 >= last)
    }
}

impl Fight {
    pub fn after(provisions: Vec<Provision>) -> Self {
        Self { provisions, foes: Vec::new(), counted_rounds: 0, hit_counts: 1 }
    }

    /// `None` if its hits no longer fit the one number that counts everyone's.
    pub fn join(&mut self, enemy: Enemy, number: usize) -> Option<()> {
        let hit_stride = self.hit_counts;
        self.hit_counts = hit_stride.checked_mul(enemy.kills_on_hits.unwrap_or(1).into())?;
        self.counted_rounds =
            self.counted_rounds.max(enemy.leaves_after_rounds.max(enemy.escape_after_rounds).unwrap_or(0));
        self.foes.push(Foe { enemy, number, hit_stride });
        Some(())
    }

    /// The first exchange, for a hero who arrives with these scores and then takes the provisions.
    pub fn start(&self, hero: &Adventurer, mut stamina: u32, mut luck: u32) -> State {
        for provision in &self.provisions {
            match provision {
                Provision::Meal => stamina = (stamina + MEAL_STAMINA).min(hero.sheet.starting_stamina),
                Provision::Strength => stamina = hero.sheet.starting_stamina,
                Provision::Fortune => luck = hero.sheet.starting_luck + 1,
            }
        }
        State { stamina, luck, target_stamina: self.foes[0].enemy.stamina, ..State::default() }
    }

    pub fn is_escaping(&self, state: &State) -> bool {
        state.turn as usize == self.foes.len()
    }

    /// Who the exchange is with. An escape is a lost exchange with the foe that the hero runs from.
    #[inline]
    pub fn foe(&self, state: &State) -> &Foe {
        self.foes.get(state.turn as usize).or_else(|| self.fled_from(state)).unwrap_or(&self.foes[0])
    }

    /// Whether there is a wound that Luck could change.
    #[inline]
    pub fn may_test(&self, state: &State, clash: Clash) -> bool {
        state.luck >= 2 && (clash == Clash::Lost || (clash == Clash::Won && state.turn == state.target))
    }

    /// What a fixed strategy does, where [`Self::may_test`]. `optimal` has no rule: see the solver.
    #[inline]
    pub fn tests(&self, strategy: LuckStrategy, hero: &Adventurer, state: &State, clash: Clash) -> bool {
        let foe = || self.foe(state);
        let fells = |luck: Luck| foe().falls(state, luck.given(hero.damage));
        match (strategy, clash) {
            (LuckStrategy::Never | LuckStrategy::Optimal, _) => false,
            (LuckStrategy::EveryChance, _) => true,
            (LuckStrategy::WhenItPays, _) => state.luck >= 8,
            (LuckStrategy::Cornered, Clash::Won) => state.luck >= 8 && !fells(Luck::Untested) && fells(Luck::Lucky),
            (LuckStrategy::Cornered, _) => {
                (2 * state.stamina <= hero.sheet.starting_stamina && state.luck >= 5)
                    || (foe().kills(state, Luck::Untested) && !foe().kills(state, Luck::Lucky))
            }
        }
    }

    // The solver spends its time here. Inlined, each clash gets a copy with the other two left out.
    #[inline(always)]
    pub fn exchange(&self, hero: &Adventurer, before: &State, clash: Clash, luck: Luck) -> Next {
        let (foe, mut state) = (self.foe(before), *before);
        state.luck -= u32::from(luck != Luck::Untested);
        match clash {
            Clash::Drawn => {}
            Clash::Won => {
                if foe.enemy.in_a_row {
                    state.hits -= foe.hits(before) * foe.hit_stride;
                }
                if state.turn == state.target {
                    let wound = luck.given(hero.damage);
                    let wounds = state.target_wounds + u32::from(foe.enemy.falls_on_hits.is_some());
                    (state.target_stamina, state.target_wounds) =
                        if foe.falls(before, wound) { (0, 0) } else { (state.target_stamina - wound, wounds) };
                }
            }
            Clash::Lost if foe.kills(before, luck) => return Next::Dead,
            Clash::Lost => {
                state.stamina -= luck.taken(foe.enemy.damage);
                state.hits += if foe.enemy.kills_on_hits.is_some() { foe.hit_stride } else { 0 };
            }
        }
        self.go_on(state)
    }

    /// On to the next foe still in the fight, or else to the end of the round.
    #[inline(always)]
    fn go_on(&self, mut state: State) -> Next {
        let survived = Next::Survived { stamina: state.stamina, luck: state.luck };
        if self.is_escaping(&state) {
            return survived;
        }
        let standing_after = |last: u32, rounds| {
            (last + 1..self.foes.len() as u32).find(|&foe| !self.foes[foe as usize].has_left(rounds))
        };
        if let Some(turn) = standing_after(state.turn, state.rounds) {
            return Next::Goes(State { turn, ..state });
        }
        state.rounds = (state.rounds + 1).min(self.counted_rounds);
        if state.target_stamina == 0 || self.foes[state.target as usize].has_left(state.rounds) {
            let Some(target) = standing_after(state.target, state.rounds) else { return survived };
            state =
                State { target, target_stamina: self.foes[target as usize].enemy.stamina, target_wounds: 0, ..state };
        }
        let escapes = self.counted_rounds > 0 && self.fled_from(&state).is_some();
        Next::Goes(State { turn: if escapes { self.foes.len() as u32 } else { state.target }, ..state })
    }

    /// The first foe still standing whose `escape after` has come.
    fn fled_from(&self, state: &State) -> Option<&Foe> {
        let is_due = |foe: &&Foe| {
            foe.enemy.escape_after_rounds.is_some_and(|after| state.rounds >= after) && !foe.has_left(state.rounds)
        };
        self.foes[state.target as usize..].iter().find(is_due)
    }
}
