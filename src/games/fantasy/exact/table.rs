//! The backward pass over one fight: the best chance of surviving the route from each node, at each Luck and Stamina.
//!
//! In most fights no move costs Luck alone, so all Luck values can be computed side by side, in lanes that the compiler
//! vectorises. Otherwise there is one lane, and a pass for each Luck.

use std::array::from_fn;

use bevy::utils::HashMap;

use super::graph::{Edge, FightGraph, Node, RollNode};
use crate::games::fantasy::{rolls::chance_of_passing, rules::HeroState, scenario::Scores};

/// The relative gain below which two chances are tied. On a tie, `optimal` saves its Luck and pack, and fights on.
const TIE_TOLERANCE: f64 = 1e-12;
/// Lanes for Luck 0 to 7.
const FEW_LANES: usize = 8;
/// Lanes for Luck 0 to 13, the most that a rolled hero can have after a potion of fortune.
const MANY_LANES: usize = 14;

pub fn is_better(chance: f64, than: f64) -> bool {
    chance > than * (1.0 + TIE_TOLERANCE)
}

/// The index and value of the highest chance. The first wins a tie.
pub fn best(chances: impl Iterator<Item = f64>) -> (usize, f64) {
    chances.enumerate().reduce(|best, next| if is_better(next.1, best.1) { next } else { best }).unwrap_or_default()
}

/// The best play in a fight, by Stamina, node and Luck: the index of a choice, or a bit for each [`Clash`] to test.
#[derive(Debug, Default)]
pub struct FightPolicy {
    /// Rows of `lucks` entries, one entry for each Luck.
    choices: Vec<u8>,
    /// After [`Self::compact`] has merged equal rows, the index in `choices` of each original row. Empty until then.
    rows: Vec<u16>,
    nodes: usize,
    lucks: usize,
}

impl FightPolicy {
    #[inline]
    pub fn at(&self, hero: Scores, node: usize) -> u8 {
        let row = (hero.stamina as usize - 1) * self.nodes + node;
        self.choices[self.rows.get(row).map_or(row, |&kept| kept.into()) * self.lucks + hero.luck as usize]
    }

    pub fn compact(&mut self) {
        let (mut places, mut choices) = (HashMap::new(), Vec::new());
        let rows = self.choices.chunks(self.lucks).map(|row| {
            let next = places.len();
            let place = *places.entry(row).or_insert(next);
            choices.extend_from_slice(if place == next { row } else { &[] });
            u16::try_from(place).ok()
        });
        let rows: Option<Vec<_>> = rows.collect();
        drop(places);
        if let Some(rows) = rows {
            (self.rows, self.choices) = (rows, choices);
        }
    }
}

pub struct ValueTable<'a> {
    graph: &'a FightGraph,
    most: Scores,
    lanes: usize,
    /// By pass, Stamina, node and lane.
    survival: Vec<f64>,
}

impl<'a> ValueTable<'a> {
    pub fn new(graph: &'a FightGraph, most: Scores) -> Self {
        let lucks = most.luck as usize + 1;
        let fits = |&lanes: &usize| (lanes / 2 + 1..=lanes).contains(&lucks) && !graph.spends_luck_alone;
        let lanes = [FEW_LANES, MANY_LANES].into_iter().find(fits).unwrap_or(1);
        Self { graph, most, lanes, survival: vec![0.0; lucks.max(lanes) * most.stamina as usize * graph.nodes.len()] }
    }

    pub fn value(&self, hero: Scores, node: usize) -> f64 {
        let (pass, lane) = if self.lanes == 1 { (hero.luck, 0) } else { (0, hero.luck as usize) };
        let row = (pass * self.most.stamina + hero.stamina - 1) as usize;
        self.survival[(row * self.graph.nodes.len() + node) * self.lanes + lane]
    }

    /// Fills the table and returns the best policy. `afterwards` is the chance of surviving the rest of the route, for
    /// a hero who leaves the fight with the given scores.
    pub fn optimise(&mut self, afterwards: &dyn Fn(Scores) -> f64) -> FightPolicy {
        match self.lanes {
            FEW_LANES => self.fill::<FEW_LANES>(afterwards),
            MANY_LANES => self.fill::<MANY_LANES>(afterwards),
            _ => self.fill::<1>(afterwards),
        }
    }

    fn fill<const LANES: usize>(&mut self, afterwards: &dyn Fn(Scores) -> f64) -> FightPolicy {
        let (graph, most, (survival, _)) = (self.graph, self.most, self.survival.as_chunks_mut::<LANES>());
        let (nodes, lucks) = (graph.nodes.len(), most.luck as usize + 1);
        let mut choices = vec![0; most.stamina as usize * nodes * lucks];
        // Until its cycle is finished, a node's value is its table entry plus this share of the last node's value.
        let mut returning = vec![0.0; nodes];
        for luck in (0..=most.luck).step_by(LANES) {
            let each: [_; LANES] = from_fn(|lane| luck + lane as u32);
            let may_test = |luck| f64::from(u8::from(HeroState::can_test_luck(luck)));
            let [lucky, unlucky] = [|chance| chance, |chance| 1.0 - chance]
                .map(|share: fn(f64) -> f64| each.map(|luck| may_test(luck) * share(chance_of_passing(luck))));
            for stamina in 1..=most.stamina {
                let (row, stride) = ((stamina as usize - 1) * nodes, most.stamina as usize * nodes);
                let at = Row { luck, stamina, lucky, unlucky, start: luck as usize * stride + row, nodes, stride };
                for cycle in &graph.cycles {
                    let last = cycle.end - 1;
                    for id in cycle.clone() {
                        let chosen;
                        (survival[at.start + id], returning[id], chosen) = match &graph.nodes[id] {
                            Node::Exit => {
                                let skill = graph.keys[id].0;
                                (each.map(|luck| afterwards(Scores { skill, stamina, luck })), 0.0, [0; LANES])
                            }
                            Node::Choice(ends) => choose(ends, &survival[at.start..], &returning),
                            Node::Roll(roll) => at.evaluate_roll(roll, last, survival, &returning),
                            Node::Damage(totals) => at.evaluate_damage(totals, last, survival, &returning),
                        };
                        let kept = LANES.min(lucks);
                        choices[(row + id) * lucks + luck as usize..][..kept].copy_from_slice(&chosen[..kept]);
                    }
                    let mut value = [0.0; LANES];
                    add(&mut value, expected_visits(returning[last]), &survival[at.start + last]);
                    survival[at.start + last] = value;
                    for id in (cycle.start..last).filter(|&id| returning[id] > 0.0) {
                        add(&mut survival[at.start + id], returning[id], &value);
                    }
                }
            }
        }
        FightPolicy { choices, rows: Vec::new(), nodes, lucks }
    }
}

/// A node's value excluding returns to its cycle's last node, the probability of such a return, and the best choices.
type NodeValue<const LANES: usize> = ([f64; LANES], f64, [u8; LANES]);

/// The expected number of times that a round is fought, if it repeats with this probability. 0 if it always repeats.
#[inline]
pub fn expected_visits(returning: f64) -> f64 {
    if returning < 1.0 { 1.0 / (1.0 - returning) } else { 0.0 }
}

#[inline(always)]
fn add<const LANES: usize>(sum: &mut [f64; LANES], share: f64, value: &[f64; LANES]) {
    *sum = from_fn(|lane| sum[lane] + share * value[lane]);
}

/// Picks the best choice in each lane. The same choice is best again after a round in which nothing happens, so each is
/// valued as if repeated.
#[inline(always)]
fn choose<const LANES: usize>(ends: &[u32], row: &[[f64; LANES]], returning: &[f64]) -> NodeValue<LANES> {
    let (mut best, mut chosen) = ([-1.0; LANES], [0; LANES]);
    for (place, &end) in ends.iter().enumerate() {
        let (value, visits) = (&row[end as usize], expected_visits(returning[end as usize]));
        let gains: [_; LANES] = from_fn(|lane| is_better(visits * value[lane], best[lane]));
        best = from_fn(|lane| if gains[lane] { visits * value[lane] } else { best[lane] });
        chosen = from_fn(|lane| if gains[lane] { place as u8 } else { chosen[lane] });
    }
    (best, 0.0, chosen)
}

/// One Stamina, at the Luck of each lane.
struct Row<const LANES: usize> {
    /// The Luck of the first lane.
    luck: u32,
    stamina: u32,
    /// The chance of being lucky. This and `unlucky` are both 0 where Luck is too low to test.
    lucky: [f64; LANES],
    unlucky: [f64; LANES],
    /// The index of the row's first node in the table.
    start: usize,
    /// The distance in the table to the row with one less Stamina.
    nodes: usize,
    /// The distance in the table to the previous pass.
    stride: usize,
}

impl<const LANES: usize> Row<LANES> {
    #[inline(always)]
    fn after(&self, edge: &Edge, survival: &[[f64; LANES]]) -> [f64; LANES] {
        if u32::from(edge.stamina) >= self.stamina {
            return [0.0; LANES];
        }
        let back = u32::from(edge.luck).min(self.luck) as usize * self.stride + usize::from(edge.stamina) * self.nodes;
        let value = &survival[self.start - back + edge.to as usize];
        // The usual cases are spelt out, so that they need no look-up for each lane.
        match edge.luck {
            0 => *value,
            1 => from_fn(|lane| value[lane.saturating_sub(1)]),
            lost => from_fn(|lane| value[lane.saturating_sub(lost.into())]),
        }
    }

    /// Adds an idle edge's share to `value`, and returns its probability of leading back to the cycle's last node.
    #[inline(always)]
    fn idle(
        &self,
        value: &mut [f64; LANES],
        (chance, edge): (f64, &Edge),
        last: usize,
        survival: &[[f64; LANES]],
        returning: &[f64],
    ) -> f64 {
        let to = edge.to as usize;
        if to == last {
            return chance;
        }
        add(value, chance, &survival[self.start + to]);
        chance * returning[to]
    }

    fn evaluate_damage(
        &self,
        totals: &[(f64, Edge)],
        last: usize,
        survival: &[[f64; LANES]],
        returning: &[f64],
    ) -> NodeValue<LANES> {
        let (mut value, mut returns) = ([0.0; LANES], 0.0);
        for &(chance, ref edge) in totals {
            match edge.is_idle(self.luck) {
                true => returns += self.idle(&mut value, (chance, edge), last, survival, returning),
                false => add(&mut value, chance, &self.after(edge, survival)),
            }
        }
        (value, returns, [0; LANES])
    }

    #[inline(always)]
    fn evaluate_roll(
        &self,
        roll: &RollNode,
        last: usize,
        survival: &[[f64; LANES]],
        returning: &[f64],
    ) -> NodeValue<LANES> {
        let (mut value, mut returns, mut tests) = ([0.0; LANES], 0.0, [0; LANES]);
        for (clash, (edge, &chance)) in roll.untested.iter().zip(&roll.chances).enumerate() {
            if chance == 0.0 {
                continue;
            } else if edge.is_idle(self.luck) {
                // The only idle clash that could be tested is a wound of no damage, which a test cannot improve.
                returns += self.idle(&mut value, (chance, edge), last, survival, returning);
                continue;
            }
            let mut best = self.after(edge, survival);
            if let Some([lucky, unlucky]) = roll.tested(clash) {
                let (lucky, unlucky) = (self.after(lucky, survival), self.after(unlucky, survival));
                let tested: [_; LANES] =
                    from_fn(|lane| self.lucky[lane] * lucky[lane] + self.unlucky[lane] * unlucky[lane]);
                let gains: [_; LANES] = from_fn(|lane| is_better(tested[lane], best[lane]));
                best = from_fn(|lane| if gains[lane] { tested[lane] } else { best[lane] });
                tests = from_fn(|lane| tests[lane] | u8::from(gains[lane]) << clash);
            }
            add(&mut value, chance, &best);
        }
        (value, returns, tests)
    }
}
