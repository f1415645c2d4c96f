//! The forward pass over one fight, which propagates the probability of each node at each Luck and Stamina.

use std::ops::Range;

use super::{
    graph::{Edge, FightGraph, Node, RollNode},
    table::{FightPolicy, expected_visits},
};
use crate::{
    games::fantasy::{
        reach::StateBounds,
        rolls::{Clash, chance_of_passing},
        rules::{Fight, HeroState},
        scenario::{LuckStrategy, Scores},
    },
    text::Vocabulary,
};

/// How the hero's choices are made.
#[derive(Clone, Copy)]
pub enum DecisionRule<'a> {
    /// A fixed strategy, and the hero's starting scores.
    Fixed(LuckStrategy, Scores),
    Best(&'a FightPolicy),
}

pub struct FightForwardPass<'a> {
    fight: &'a Fight,
    graph: &'a FightGraph,
    bounds: StateBounds,
    rule: DecisionRule<'a>,
    /// The probability that has arrived and not yet moved on, by cell and then node. An unreached cell is empty.
    waiting: Vec<Vec<f64>>,
    /// For the current cycle: each node's probability of reaching the last node with nothing happening.
    returning: Vec<f64>,
    rounds: f64,
}

/// The (Luck, Stamina) pair being processed, with the chance of passing a test of that Luck.
#[derive(Clone, Copy)]
struct Cell {
    index: usize,
    hero: Scores,
    lucky: f64,
}

impl<'a> FightForwardPass<'a> {
    pub fn new(fight: &'a Fight, graph: &'a FightGraph, bounds: StateBounds, rule: DecisionRule<'a>) -> Self {
        let (waiting, returning) = (vec![Vec::new(); bounds.cells()], vec![0.0; graph.nodes.len()]);
        Self { fight, graph, bounds, rule, waiting, returning, rounds: 0.0 }
    }

    #[inline]
    pub fn arrive(&mut self, luck: u32, stamina: u32, node: usize, chance: f64) {
        let row = &mut self.waiting[self.bounds.cell(luck, stamina)];
        if row.is_empty() {
            row.resize(self.graph.nodes.len(), 0.0);
        }
        row[node] += chance;
    }

    /// Calls `leave` with each way to survive and its probability. Returns the rounds fought, weighted by probability.
    pub fn run(mut self, mut leave: impl FnMut(Scores, f64)) -> f64 {
        let (graph, most) = (self.graph, self.bounds.most.scores);
        for luck in (0..=most.luck).rev() {
            let lucky = chance_of_passing(luck);
            for stamina in (1..=most.stamina).rev() {
                let index = self.bounds.cell(luck, stamina);
                let cell = Cell { index, hero: Scores { skill: 0, stamina, luck }, lucky };
                if self.waiting[index].is_empty() {
                    continue;
                }
                for cycle in graph.cycles.iter().rev() {
                    if self.waiting[index][cycle.clone()].iter().all(|&chance| chance == 0.0) {
                        continue;
                    }
                    match graph.nodes[cycle.start] {
                        Node::Exit => leave(
                            Scores { skill: graph.keys[cycle.start].0, ..cell.hero },
                            self.waiting[index][cycle.start],
                        ),
                        _ => self.drain_cycle(&cell, cycle.clone()),
                    }
                }
                self.waiting[index] = Vec::new();
            }
        }
        self.rounds
    }

    /// Moves all probability out of a cycle: finds the expected visits to its last node, and propagates that total
    /// once.
    fn drain_cycle(&mut self, cell: &Cell, cycle: Range<usize>) {
        let (graph, last) = (self.graph, cycle.end - 1);
        let mut passes = 0.0;
        for id in cycle.clone() {
            let onwards = |to: u32| if to as usize == last { 1.0 } else { self.returning[to as usize] };
            self.returning[id] = match &graph.nodes[id] {
                Node::Exit => 0.0,
                Node::Choice(ends) => onwards(self.choose(cell, id, ends)),
                Node::Damage(totals) => {
                    let idle = totals.iter().filter(|(_, edge)| edge.is_idle(cell.hero.luck));
                    idle.map(|(chance, edge)| chance * onwards(edge.to)).sum()
                }
                Node::Roll(roll) => {
                    let is_idle = |&clash: &usize| {
                        roll.untested[clash].is_idle(cell.hero.luck) && self.tests(cell, id, roll, clash).is_none()
                    };
                    (0..3).filter(is_idle).map(|clash| roll.chances[clash] * onwards(roll.untested[clash].to)).sum()
                }
            };
            passes += self.waiting[cell.index][id] * if id == last { 1.0 } else { self.returning[id] };
        }
        self.waiting[cell.index][last] = passes * expected_visits(self.returning[last]);
        // Probability that returns to the last node is left there, as it has been counted already.
        for id in cycle.rev() {
            let chance = self.waiting[cell.index][id];
            match &graph.nodes[id] {
                Node::Choice(ends) => {
                    let end = self.choose(cell, id, ends);
                    self.waiting[cell.index][end as usize] += chance;
                }
                Node::Roll(roll) if chance > 0.0 => self.roll(cell, id, roll, chance),
                Node::Damage(totals) => totals.iter().for_each(|(share, edge)| self.send(cell, edge, chance * share)),
                _ => {}
            }
        }
    }

    #[inline]
    fn roll(&mut self, cell: &Cell, id: usize, roll: &RollNode, chance: f64) {
        self.rounds += if roll.starts_a_round { chance } else { 0.0 };
        for (clash, share) in roll.chances.into_iter().enumerate() {
            match self.tests(cell, id, roll, clash) {
                Some([lucky, unlucky]) => {
                    self.send(cell, lucky, chance * share * cell.lucky);
                    self.send(cell, unlucky, chance * share * (1.0 - cell.lucky));
                }
                None => self.send(cell, &roll.untested[clash], chance * share),
            }
        }
    }

    #[inline]
    fn send(&mut self, cell: &Cell, edge: &Edge, chance: f64) {
        let stamina = cell.hero.stamina.saturating_sub(edge.stamina.into());
        if stamina > 0 && chance > 0.0 {
            self.arrive(cell.hero.luck.saturating_sub(edge.luck.into()), stamina, edge.to as usize, chance);
        }
    }

    /// The lucky and unlucky edges, if the hero tests Luck after this clash.
    #[inline]
    fn tests<'r>(&self, cell: &Cell, id: usize, roll: &'r RollNode, clash: usize) -> Option<&'r [Edge; 2]> {
        let wishes = || match self.rule {
            DecisionRule::Best(policy) => policy.at(cell.hero, id) >> clash & 1 == 1,
            DecisionRule::Fixed(strategy, starting) => {
                strategy.tests(starting, cell.hero, self.fight, &self.graph.keys[id].1, Clash::ALL[clash])
            }
        };
        roll.tested(clash).filter(|_| HeroState::can_test_luck(cell.hero.luck) && wishes())
    }

    fn choose(&self, cell: &Cell, id: usize, ends: &[u32]) -> u32 {
        ends[match self.rule {
            DecisionRule::Best(policy) => policy.at(cell.hero, id).into(),
            DecisionRule::Fixed(..) if self.fight.fixed_strategy_escapes(&self.graph.keys[id].1, cell.hero.stamina) => {
                ends.len() - 1
            }
            DecisionRule::Fixed(..) => 0,
        }]
    }
}
