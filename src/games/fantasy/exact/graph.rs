//! The graph of a fight's reachable states, with what each move costs the hero.
//!
//! The rules are consulted once for each node. The passes then cover every Luck and Stamina with arithmetic alone.

use std::ops::Range;

use bevy::utils::HashMap;

use super::SolveError;
use crate::games::fantasy::{
    rolls::{Clash, Luck},
    rules::{Fight, FightState, MoveCost, Pending},
    scenario::Move,
};

/// The hero's Skill, and the state of the fight.
pub type NodeKey = (u32, FightState);

/// Nodes are numbered so that a move which costs no Stamina leads to a lower number, or to the last node of its cycle.
#[derive(Debug, Default)]
pub struct FightGraph {
    pub keys: Vec<NodeKey>,
    pub nodes: Vec<Node>,
    /// Each cycle is a range of nodes that differ only in the phase of the round. A round in which nothing happens
    /// starts at the last node, goes down through the range, and returns to the last node.
    pub cycles: Vec<Range<usize>>,
    /// Some move costs Luck but no Stamina, and does not lead to an earlier cycle: a wound of 1 that Luck cancels, say.
    pub spends_luck_alone: bool,
    ids: HashMap<NodeKey, u32>,
}

#[derive(Debug, Clone)]
pub enum Node {
    /// The fight is over.
    Exit,
    /// The node that each of [`Fight::choices`] leads to. All are in this node's cycle, of which this node is the last.
    Choice(Vec<u32>),
    Roll(RollNode),
    /// The roll for a wound's damage: each total's probability, and where it leads.
    Damage(Vec<(f64, Edge)>),
}

/// A roll with up to three outcomes. The arrays are indexed by [`Clash`] for an exchange.
#[derive(Debug, Clone, Copy, Default)]
pub struct RollNode {
    pub chances: [f64; 3],
    pub untested: [Edge; 3],
    /// The edges after a test of Luck, by wound (given, taken) and then by result (lucky, unlucky).
    tested: [[Edge; 2]; 2],
    wounds: [bool; 3],
    pub starts_a_round: bool,
}

/// A move's destination node, and the Stamina and Luck that it costs.
#[derive(Debug, Clone, Copy, Default)]
pub struct Edge {
    pub to: u32,
    pub stamina: u16,
    pub luck: u8,
    /// The move stays in its cycle, and costs no Stamina.
    is_quiet: bool,
}

impl RollNode {
    /// The lucky and unlucky edges for a clash. `None` if the clash causes no wound.
    #[inline]
    pub fn tested(&self, clash: usize) -> Option<&[Edge; 2]> {
        self.wounds[clash].then(|| &self.tested[clash / 2])
    }
}

impl Edge {
    /// Whether the move stays in its cycle and leaves a hero with this Luck unchanged.
    #[inline]
    pub fn is_idle(&self, luck: u32) -> bool {
        self.is_quiet && (self.luck == 0 || luck == 0)
    }
}

impl FightGraph {
    /// Explores every node reachable from `entries`: by any choice, or only by those that fixed strategies make.
    pub fn new(
        fight: &Fight,
        entries: Vec<NodeKey>,
        allows_any_choice: bool,
        most_nodes: usize,
    ) -> Result<Self, SolveError> {
        let mut graph = Self::default();
        for key in entries {
            graph.add(key);
        }
        while let Some(&key) = graph.keys.get(graph.nodes.len()) {
            if graph.keys.len() > most_nodes {
                return Err(SolveError::TooLarge);
            }
            let node = graph.explore(fight, key, allows_any_choice);
            graph.nodes.push(node);
        }
        graph.sort(fight);
        graph.mark_quiet_edges().map(|()| graph)
    }

    pub fn id(&self, skill: u32, scene: &FightState) -> usize {
        self.ids[&(skill, *scene)] as usize
    }

    fn add(&mut self, key: NodeKey) -> u32 {
        *self.ids.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.keys.len() as u32 - 1
        })
    }

    fn explore(&mut self, fight: &Fight, (skill, scene): NodeKey, allows_any_choice: bool) -> Node {
        let mut edge = |made, luck| {
            let (next, toll) = fight.after(&scene, made, luck);
            let to =
                if toll.stamina == MoveCost::FATAL { 0 } else { self.add((skill.saturating_sub(toll.skill), next)) };
            Edge { to, stamina: toll.stamina as u16, luck: toll.luck as u8, is_quiet: false }
        };
        let outcomes = match fight.due(&scene, skill) {
            Pending::Nothing => return Node::Exit,
            Pending::Choice => {
                let choices = fight.choices(&scene).enumerate();
                let open = choices.filter(|&(place, choice)| allows_any_choice || place == 0 || choice == Move::Escape);
                return Node::Choice(open.map(|(_, choice)| edge(choice, Luck::Untested).to).collect());
            }
            due @ Pending::Amount(_) => {
                let totals = due.outcomes().into_iter();
                return Node::Damage(totals.map(|(total, chance)| (chance, edge(total, Luck::Untested))).collect());
            }
            due => due.outcomes(),
        };
        let mut roll = RollNode { starts_a_round: scene.starts_a_round(), ..RollNode::default() };
        for (place, (made, chance)) in outcomes.into_iter().enumerate().filter(|&(_, (_, chance))| chance > 0.0) {
            let place = if let Move::Clash(clash) = made { clash as usize } else { place };
            (roll.chances[place], roll.untested[place]) = (chance, edge(made, Luck::Untested));
            if matches!(made, Move::Clash(clash) if fight.wounds(&scene, clash)) {
                roll.wounds[place] = true;
                roll.tested[place / 2] = [Luck::Lucky, Luck::Unlucky].map(|luck| edge(made, luck));
            }
        }
        Node::Roll(roll)
    }

    fn sort(&mut self, fight: &Fight) {
        let mut order: Vec<_> =
            self.keys.iter().enumerate().map(|(id, (skill, scene))| (fight.sort_key(*skill, scene), id)).collect();
        order.sort_unstable();
        let mut renumbered = vec![0; order.len()];
        (0..).zip(&order).for_each(|(new, &(_, old))| renumbered[old] = new);
        let renumber = |id: &mut u32| *id = renumbered[*id as usize];
        self.ids.values_mut().for_each(renumber);
        for node in &mut self.nodes {
            match node {
                Node::Exit => {}
                Node::Choice(ends) => ends.iter_mut().for_each(renumber),
                Node::Damage(totals) => totals.iter_mut().for_each(|(_, edge)| renumber(&mut edge.to)),
                Node::Roll(RollNode { untested, tested, .. }) => {
                    untested.iter_mut().chain(tested.as_flattened_mut()).for_each(|edge| renumber(&mut edge.to))
                }
            }
        }
        self.keys = order.iter().map(|&(_, old)| self.keys[old]).collect();
        self.nodes = order.iter().map(|&(_, old)| std::mem::replace(&mut self.nodes[old], Node::Exit)).collect();
        for cycle in order.chunk_by(|((one, _), _), ((other, _), _)| one == other) {
            let start = self.cycles.last().map_or(0, |last| last.end);
            self.cycles.push(start..start + cycle.len());
        }
    }

    /// Fails if a move that costs no Stamina leads to a later cycle, or if the hero can give a wound that changes
    /// nothing unless Luck is tested. The passes handle neither.
    fn mark_quiet_edges(&mut self) -> Result<(), SolveError> {
        for cycle in &self.cycles {
            let mark = |edge: &mut Edge| {
                edge.is_quiet = edge.stamina == 0 && cycle.contains(&(edge.to as usize));
                if edge.stamina == 0 && edge.to as usize >= cycle.end { Err(SolveError::Circular) } else { Ok(()) }
            };
            for node in &mut self.nodes[cycle.clone()] {
                if let Node::Damage(totals) = node {
                    totals.iter_mut().try_for_each(|(_, edge)| mark(edge))?;
                }
                let Node::Roll(roll) = node else { continue };
                for (edge, _) in roll.untested.iter_mut().zip(roll.chances).filter(|&(_, chance)| chance > 0.0) {
                    mark(edge)?;
                }
                let mut edges = roll.untested.iter().chain(roll.tested.as_flattened());
                self.spends_luck_alone |=
                    edges.any(|edge| edge.stamina == 0 && edge.luck > 0 && edge.to as usize >= cycle.start);
                if roll.wounds[Clash::Won as usize] && roll.untested[Clash::Won as usize].is_quiet {
                    return Err(SolveError::Circular);
                }
            }
        }
        Ok(())
    }
}
