//! The pass back over one fight: the best chance of surviving the route from each scene, at each Luck and Stamina.
//!
//! In most fights nothing costs Luck alone, so no Luck waits on another and all are worked out side by side, in lanes
//! that the compiler can vectorise. Otherwise there is one lane, and a pass for each Luck.

use std::array::from_fn;

use bevy::utils::HashMap;

use super::graph::*;
use crate::games::fantasy::{rolls::*, rules::*, scenario::Scores};

/// A choice must gain more than rounding could, because on a tie `optimal` keeps what it has and fights on.
const TIE: f64 = 1e-12;
/// Enough for a tired hero, and for any that the dice and a potion can make.
const FEW_LANES: usize = 8;
const MANY_LANES: usize = 14;

pub fn is_better(chance: f64, than: f64) -> bool {
    chance > than * (1.0 + TIE)
}

/// The first of the best chances, and its place.
pub fn best(chances: impl Iterator<Item = f64>) -> (usize, f64) {
    chances.enumerate().reduce(|best, next| if is_better(next.1, best.1) { next } else { best }).unwrap_or_default()
}

/// What is best in a fight, by Stamina, node and Luck: the place of a choice, or a bit for each [`Clash`] that is tested.
#[derive(Debug, Default)]
pub struct Policy {
    /// In rows, of one for each Luck.
    choices: Vec<u8>,
    /// Once it is compact, equal rows are kept once, and this has the place of each.
    rows: Vec<u16>,
    nodes: usize,
    lucks: usize,
}

impl Policy {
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

pub struct Table<'a> {
    graph: &'a Graph,
    most: Scores,
    lanes: usize,
    /// By pass, Stamina, node and lane.
    survival: Vec<f64>,
}

impl<'a> Table<'a> {
    pub fn new(graph: &'a Graph, most: Scores) -> Self {
        let lucks = most.luck as usize + 1;
        let fits = |&lanes: &usize| (lanes / 2 + 1..=lanes).contains(&lucks) && !graph.spends_luck_alone;
        let lanes = [FEW_LANES, MANY_LANES].into_iter().find(fits).unwrap_or(1);
        Self { graph, most, lanes, survival: vec![0.0; lucks.max(lanes) * most.stamina as usize * graph.nodes.len()] }
    }

    pub fn worth(&self, hero: Scores, node: usize) -> f64 {
        let (pass, lane) = if self.lanes == 1 { (hero.luck, 0) } else { (0, hero.luck as usize) };
        let row = (pass * self.most.stamina + hero.stamina - 1) as usize;
        self.survival[(row * self.graph.nodes.len() + node) * self.lanes + lane]
    }

    /// `afterwards` is the chance for a hero who leaves the fight with these scores.
    pub fn optimise(&mut self, afterwards: &dyn Fn(Scores) -> f64) -> Policy {
        match self.lanes {
            FEW_LANES => self.fill::<FEW_LANES>(afterwards),
            MANY_LANES => self.fill::<MANY_LANES>(afterwards),
            _ => self.fill::<1>(afterwards),
        }
    }

    fn fill<const LANES: usize>(&mut self, afterwards: &dyn Fn(Scores) -> f64) -> Policy {
        let (graph, most, (survival, _)) = (self.graph, self.most, self.survival.as_chunks_mut::<LANES>());
        let (nodes, lucks) = (graph.nodes.len(), most.luck as usize + 1);
        let mut choices = vec![0; most.stamina as usize * nodes * lucks];
        // Until its lap is done, a node is worth what is in the table and this share of the lap's last node.
        let mut returning = vec![0.0; nodes];
        for luck in (0..=most.luck).step_by(LANES) {
            let each: [_; LANES] = from_fn(|lane| luck + lane as u32);
            let may_test = |luck| f64::from(u8::from(Condition::can_test_luck(luck)));
            let [lucky, unlucky] = [|chance| chance, |chance| 1.0 - chance]
                .map(|share: fn(f64) -> f64| each.map(|luck| may_test(luck) * share(chance_of_passing(luck))));
            for stamina in 1..=most.stamina {
                let (row, stride) = ((stamina as usize - 1) * nodes, most.stamina as usize * nodes);
                let at = Row { luck, stamina, lucky, unlucky, start: luck as usize * stride + row, nodes, stride };
                for lap in &graph.laps {
                    let last = lap.end - 1;
                    for id in lap.clone() {
                        let chosen;
                        (survival[at.start + id], returning[id], chosen) = match &graph.nodes[id] {
                            Node::Exit => {
                                let skill = graph.keys[id].0;
                                (each.map(|luck| afterwards(Scores { skill, stamina, luck })), 0.0, [0; LANES])
                            }
                            Node::Choice(ends) => choose(ends, &survival[at.start..], &returning),
                            Node::Roll(roll) => at.weigh(roll, last, survival, &returning),
                        };
                        let kept = LANES.min(lucks);
                        choices[(row + id) * lucks + luck as usize..][..kept].copy_from_slice(&chosen[..kept]);
                    }
                    let mut worth = [0.0; LANES];
                    add(&mut worth, laps(returning[last]), &survival[at.start + last]);
                    survival[at.start + last] = worth;
                    for id in (lap.start..last).filter(|&id| returning[id] > 0.0) {
                        add(&mut survival[at.start + id], returning[id], &worth);
                    }
                }
            }
        }
        Policy { choices, rows: Vec::new(), nodes, lucks }
    }
}

/// The worth of what happens, the share that comes back to the lap's last node, and what is chosen.
type Weighed<const LANES: usize> = ([f64; LANES], f64, [u8; LANES]);

/// How often a round is fought on average, if this share of it comes back to where it began.
#[inline]
pub fn laps(returning: f64) -> f64 {
    if returning < 1.0 { 1.0 / (1.0 - returning) } else { 0.0 }
}

#[inline(always)]
fn add<const LANES: usize>(sum: &mut [f64; LANES], share: f64, worth: &[f64; LANES]) {
    *sum = from_fn(|lane| sum[lane] + share * worth[lane]);
}

/// What is best once is best again after a round in which nothing happened.
#[inline(always)]
fn choose<const LANES: usize>(ends: &[u32], row: &[[f64; LANES]], returning: &[f64]) -> Weighed<LANES> {
    let (mut best, mut chosen) = ([-1.0; LANES], [0; LANES]);
    for (place, &end) in ends.iter().enumerate() {
        let (worth, laps) = (&row[end as usize], laps(returning[end as usize]));
        let gains: [_; LANES] = from_fn(|lane| is_better(laps * worth[lane], best[lane]));
        best = from_fn(|lane| if gains[lane] { laps * worth[lane] } else { best[lane] });
        chosen = from_fn(|lane| if gains[lane] { place as u8 } else { chosen[lane] });
    }
    (best, 0.0, chosen)
}

/// One Stamina, at the Luck of each lane.
struct Row<const LANES: usize> {
    /// Of the first lane.
    luck: u32,
    stamina: u32,
    /// Both are 0 where there is too little Luck to test.
    lucky: [f64; LANES],
    unlucky: [f64; LANES],
    /// Its place in the table, and how far back the Stamina and the pass before it are.
    start: usize,
    nodes: usize,
    stride: usize,
}

impl<const LANES: usize> Row<LANES> {
    #[inline(always)]
    fn after(&self, edge: &Edge, survival: &[[f64; LANES]]) -> [f64; LANES] {
        if u32::from(edge.stamina) >= self.stamina {
            return [0.0; LANES];
        }
        let back = u32::from(edge.luck).min(self.luck) as usize * self.stride + usize::from(edge.stamina) * self.nodes;
        let worth = &survival[self.start - back + edge.to as usize];
        // The usual cases are spelt out, so that they need no look-up for each lane.
        match edge.luck {
            0 => *worth,
            1 => from_fn(|lane| worth[lane.saturating_sub(1)]),
            lost => from_fn(|lane| worth[lane.saturating_sub(lost.into())]),
        }
    }

    #[inline(always)]
    fn weigh(&self, roll: &Roll, last: usize, survival: &[[f64; LANES]], returning: &[f64]) -> Weighed<LANES> {
        let (mut worth, mut returns, mut tests) = ([0.0; LANES], 0.0, [0; LANES]);
        for (clash, (edge, &chance)) in roll.untested.iter().zip(&roll.chances).enumerate() {
            let to = edge.to as usize;
            if chance == 0.0 {
                continue;
            } else if edge.is_idle(self.luck) {
                // A harmless wound is the only such clash that could be tested, and a test cannot better it.
                returns += chance * if to == last { 1.0 } else { returning[to] };
                if to != last {
                    add(&mut worth, chance, &survival[self.start + to]);
                }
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
            add(&mut worth, chance, &best);
        }
        (worth, returns, tests)
    }
}
