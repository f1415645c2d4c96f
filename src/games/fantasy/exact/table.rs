//! The two passes over one fight.

use std::collections::BTreeMap;

use super::space::Space;
use crate::games::fantasy::{route::*, rules::*, scenario::*};

/// A test must gain more than rounding could, because `optimal` does not test on a tie.
const TIE: f64 = 1e-12;

/// Chances by the hero's Stamina and Luck.
pub type Arrivals = BTreeMap<(u32, u32), f64>;

/// What the clashes in which something happens are worth, the chance and end of the rest, and the choices made.
type Weighed = (f64, Option<(f64, State)>, u8);

/// Whether `optimal` tests in each state of a fight: one bit for a wound given, and one for a wound taken.
#[derive(Debug)]
pub struct Policy {
    space: Space,
    choices: Vec<u8>,
}

impl Policy {
    pub fn tests(&self, state: &State, clash: Clash) -> bool {
        self.choices[self.space.index(state)] & 1 << clash as u8 != 0
    }
}

pub struct Table<'a> {
    pub fight: &'a Fight,
    hero: &'a Adventurer,
    space: Space,
    /// Of each clash, by turn.
    clashes: Vec<[f64; 3]>,
    /// Of being lucky, by Luck up to 12.
    lucky: [f64; 13],
    /// After [`Self::optimise`], the chance of surviving the route from each state, and from each way out of the fight.
    survival: Vec<f64>,
    afterwards: Vec<Vec<f64>>,
}

impl<'a> Table<'a> {
    pub(super) fn new(fight: &'a Fight, hero: &'a Adventurer, space: Space) -> Self {
        let escape = [0.0, 0.0, 1.0];
        let clashes = fight.foes.iter().map(|foe| foe.chances(hero)).chain([escape]).collect();
        let lucky = std::array::from_fn(|luck| {
            let totals = two_dice().filter(|&(total, _)| Luck::of(total, luck as u32) == Luck::Lucky);
            f64::from(totals.map(|(_, ways)| ways).sum::<u32>()) / 36.0
        });
        Self { fight, hero, space, clashes, lucky, survival: Vec::new(), afterwards: Vec::new() }
    }

    /// The chance of surviving the route after a clash, without a test and, if one is allowed, with it.
    #[inline]
    pub fn options(&self, state: &State, clash: Clash) -> (f64, Option<f64>) {
        (self.after(state, clash, Luck::Untested), self.tested(state, clash))
    }

    pub fn is_better(tested: f64, untested: f64) -> bool {
        tested > untested * (1.0 + TIE)
    }

    #[inline(always)]
    fn after(&self, state: &State, clash: Clash, luck: Luck) -> f64 {
        self.worth(self.fight.exchange(self.hero, state, clash, luck))
    }

    #[inline(always)]
    pub fn worth(&self, next: Next) -> f64 {
        match next {
            Next::Goes(next) => self.survival[self.space.index(&next)],
            Next::Survived { stamina, luck } => self.afterwards[stamina as usize][luck as usize],
            Next::Dead => 0.0,
        }
    }

    #[inline(always)]
    fn tested(&self, state: &State, clash: Clash) -> Option<f64> {
        let lucky = self.lucky[state.luck.min(12) as usize];
        if !self.fight.may_test(state, clash) {
            return None;
        }
        Some(lucky * self.after(state, clash, Luck::Lucky) + (1.0 - lucky) * self.after(state, clash, Luck::Unlucky))
    }

    /// Whether a fight can be in this state. Numbering every combination of digits makes some that it cannot.
    #[inline]
    fn is_possible(&self, state: &State) -> bool {
        let target = &self.fight.foes[state.target as usize].enemy;
        state.turn >= state.target
            && state.target_stamina <= target.stamina
            && (state.target_stamina > 0 || state.turn > state.target)
            && state.target_wounds < target.falls_on_hits.unwrap_or(1)
    }

    /// Where nothing has happened but the passing of the turn.
    #[inline(always)]
    fn quietly(from: &State, next: Next) -> Option<State> {
        match next {
            Next::Goes(next) if State { turn: from.turn, ..next } == *from => Some(next),
            _ => None,
        }
    }

    /// Fills in the chances from the lowest state up, choosing the best at each. `later` is the next fight's table.
    pub(super) fn optimise(&mut self, later: Option<&Self>) -> Policy {
        let (most_stamina, most_luck) = self.space.most();
        let onwards = |stamina, luck| {
            later.map_or(1.0, |later| later.worth(Next::Goes(later.fight.start(self.hero, stamina, luck))))
        };
        let by_luck = |stamina: u32| (0..=most_luck).map(|luck| onwards(stamina.max(1), luck)).collect();
        self.afterwards = (0..=most_stamina).map(by_luck).collect();
        self.survival = vec![0.0; self.space.size() as usize];
        let mut choices = vec![0; self.survival.len()];

        for (index, chosen) in choices.iter_mut().enumerate() {
            let first = self.space.state(index);
            if !self.is_possible(&first) {
                continue;
            }
            // Follow the exchanges in which nothing happens, until they reach a state already solved or come round.
            let (mut state, mut total, mut reached) = (first, 0.0, 1.0);
            self.survival[index] = loop {
                let (worth, quiet, choice) = self.best_exchange(&state);
                *chosen = if state == first { choice } else { *chosen };
                total += reached * worth;
                let Some((chance, next)) = quiet else { break total };
                reached *= chance;
                if next == first {
                    break if reached < 1.0 { total / (1.0 - reached) } else { 0.0 };
                } else if next.turn > first.turn {
                    break total + reached * self.worth(Next::Goes(next));
                } else if next.turn > state.turn || state == first {
                    state = next;
                } else {
                    // The round has passed `first` by, so its foe has left and no fight gets there.
                    break 0.0;
                }
            };
        }
        Policy { space: self.space, choices }
    }

    #[inline(always)]
    fn best_exchange(&self, state: &State) -> Weighed {
        let [won, drawn, lost] = self.clashes[state.turn as usize];
        let mut sum = (0.0, None, 0);
        self.add_clash(&mut sum, state, Clash::Won, won);
        self.add_clash(&mut sum, state, Clash::Drawn, drawn);
        self.add_clash(&mut sum, state, Clash::Lost, lost);
        sum
    }

    #[inline(always)]
    fn add_clash(&self, (worth, quiet, choice): &mut Weighed, state: &State, clash: Clash, chance: f64) {
        if chance == 0.0 {
            return;
        }
        let next = self.fight.exchange(self.hero, state, clash, Luck::Untested);
        // A harmless wound is the only quiet clash that could be tested, and a test cannot better it.
        if let Some(next) = Self::quietly(state, next) {
            *quiet = Some((chance + quiet.map_or(0.0, |(chance, _)| chance), next));
            return;
        }
        let untested = self.worth(next);
        let tested = self.tested(state, clash).filter(|&tested| Self::is_better(tested, untested));
        *choice |= u8::from(tested.is_some()) << clash as u8;
        *worth += chance * tested.unwrap_or(untested);
    }

    /// Follows the heroes who arrive through the fight. Gives those who leave it alive, and the rounds they all fought.
    pub(super) fn flow(&self, arriving: &Arrivals, strategy: LuckStrategy, policy: Option<&Policy>) -> (Arrivals, f64) {
        let waiting = vec![0.0; self.space.size() as usize];
        let mut flow = Flow { table: self, strategy, policy, waiting, leaving: Arrivals::new(), rounds: 0.0 };
        for (&(stamina, luck), &chance) in arriving {
            flow.send(Next::Goes(self.fight.start(self.hero, stamina, luck)), chance);
        }
        for index in (0..flow.waiting.len()).rev() {
            if flow.waiting[index] > 0.0 {
                flow.drain(self.space.state(index), flow.waiting[index]);
            }
        }
        (flow.leaving, flow.rounds)
    }
}

struct Flow<'a> {
    table: &'a Table<'a>,
    strategy: LuckStrategy,
    policy: Option<&'a Policy>,
    /// The chance that has reached each state and not yet left it.
    waiting: Vec<f64>,
    leaving: Arrivals,
    rounds: f64,
}

impl Flow<'_> {
    #[inline]
    fn send(&mut self, next: Next, chance: f64) {
        match next {
            _ if chance == 0.0 => {}
            Next::Goes(state) => self.waiting[self.table.space.index(&state)] += chance,
            Next::Survived { stamina, luck } => *self.leaving.entry((stamina, luck)).or_default() += chance,
            Next::Dead => {}
        }
    }

    fn drain(&mut self, first: State, chance: f64) {
        let Some((quiet, next)) = self.exchange(&first, chance) else { return };
        if next.turn > first.turn {
            return self.send(Next::Goes(next), chance * quiet);
        }
        // A round with nothing in it comes back here. One dry lap gives the chance of that, and so the number of laps.
        let lap = self.lap(next, first, 0.0);
        self.lap(next, first, chance * quiet / (1.0 - lap));
    }

    /// Takes `chance` through the exchanges from `state` to `last`, and gives the share to which nothing happened.
    fn lap(&mut self, mut state: State, last: State, chance: f64) -> f64 {
        let mut share = 1.0;
        while let Some((quiet, next)) = self.exchange(&state, chance * share) {
            share *= quiet;
            if state == last {
                return share;
            }
            state = next;
        }
        0.0
    }

    /// Sends on the part of `chance` to which something happens. Gives the share of the rest, and where it goes.
    #[inline]
    fn exchange(&mut self, state: &State, chance: f64) -> Option<(f64, State)> {
        let Table { fight, hero, .. } = *self.table;
        self.rounds += if state.turn == state.target { chance } else { 0.0 };
        let mut quiet = None::<(f64, State)>;
        let clashes = Clash::ALL.into_iter().zip(self.table.clashes[state.turn as usize]);
        for (clash, share) in clashes.filter(|&(_, share)| share > 0.0) {
            let by_rule = || fight.tests(self.strategy, hero, state, clash);
            let tests = || self.policy.map_or_else(by_rule, |policy| policy.tests(state, clash));
            if fight.may_test(state, clash) && tests() {
                let lucky = self.table.lucky[state.luck.min(12) as usize];
                if chance > 0.0 {
                    self.send(fight.exchange(hero, state, clash, Luck::Lucky), chance * share * lucky);
                    self.send(fight.exchange(hero, state, clash, Luck::Unlucky), chance * share * (1.0 - lucky));
                }
                continue;
            }
            let next = fight.exchange(hero, state, clash, Luck::Untested);
            match Table::quietly(state, next) {
                Some(next) => quiet = Some((share + quiet.map_or(0.0, |(share, _)| share), next)),
                None => self.send(next, chance * share),
            }
        }
        quiet
    }
}
