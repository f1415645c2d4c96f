//! Solves a bombing raid exactly, one step at a time: any AA gun, the air battle, then each target's flak and bombs.

use std::collections::BTreeMap;

use super::{
    NEGLIGIBLE, STEPS_PER_ENDING, Unsolved, WorkBudget, block::add_scaled, hits::HitChanceCache, opening::openings,
};
use crate::games::axis::{
    bomb::RaidTarget,
    distribution::OutcomeDistribution,
    ending::Ending,
    force::Force,
    plan::Plan,
    rules::{Board, Wave},
    units::Side,
};

/// The budget steps charged for one transition between states, on top of those for adding up its damage.
const STEPS_PER_STATE: usize = 300;
/// The memory charged for each state, including the map's spare capacity but not its lists.
const BYTES_PER_STATE: usize = 500;

/// Two forces: the raiders and the interceptors in the air battle, and after it the raiders and those of them that
/// have bombed already.
type State = [Force; 2];
/// The chance of each total of damage, indexed from 0.
type Damage = Vec<f64>;
type States = BTreeMap<State, Reached>;

/// The probability of a state, split in two ways. Nothing that is reported needs them together.
#[derive(Default)]
struct Reached {
    by_damage: Damage,
    /// By the number of interceptors that were shot down, once the air battle is over.
    by_losses: Vec<f64>,
}

pub fn solve(plan: &Plan, budget: &mut WorkBudget) -> Result<OutcomeDistribution, Unsolved> {
    let (wave, fight, mut pools) = (&plan.waves[0], plan.first(), HitChanceCache::default());
    let start = plan.board(fight);
    let board = |[raiders, interceptors]: State| {
        let mut board = start;
        (board[Side::Attacker].fighting, board[Side::Defender].fighting) = (raiders, interceptors);
        board
    };
    let state = |board: Board| board.into_array().map(|army| army.fighting);
    let opening = |(board, _, chance)| (state(board), Reached { by_damage: vec![chance], by_losses: Vec::new() });
    let mut in_the_air = States::new();
    in_the_air.extend(openings(wave, fight.defenders).map(opening));
    for &firing in wave.air_battle() {
        in_the_air = after(in_the_air, budget, |before| {
            let mut ways = vec![(board(before), 1.0)];
            for &side in firing {
                let hits = pools.chances(wave.air_battle_dice(side, &board(before)), wave.is_low_luck);
                ways = branched(ways, hits.iter().collect(), |board, hits| wave.lose_planes(side.enemy(), board, hits));
            }
            ways.into_iter().map(|(board, chance)| (state(board), vec![chance])).collect()
        })?;
    }
    // The interceptors take no further part, so raiders that faced different numbers of them are followed as one.
    let (mut states, mut interceptors) = (States::new(), Vec::new());
    for ([raiders, left], Reached { by_damage: chance, .. }) in in_the_air {
        let losses = (start[Side::Defender].fighting - left).size() as usize;
        let reached = states.entry([raiders, Force::default()]).or_default();
        add_from(&mut reached.by_damage, 0, 1.0, &chance);
        add_from(&mut reached.by_losses, losses, 1.0, &chance);
        interceptors.resize(interceptors.len().max(losses + 1), left);
        interceptors[losses] = left;
    }
    for &target in &wave.targets {
        let mut damages = BTreeMap::new();
        states = after(states, budget, |[raiders, done]| {
            let sent = target.share_of(raiders - done, &wave.tables[Side::Attacker]);
            let ways = bombing(wave, target, sent, &mut pools, &mut damages).into_iter();
            ways.map(|(through, damage)| ([raiders - sent + through, done + through], damage)).collect()
        })?;
    }
    let endings = states.values().flat_map(|reached| &reached.by_losses).filter(|&&chance| chance > NEGLIGIBLE).count();
    budget.foresee(endings as u64 * STEPS_PER_ENDING as u64)?;
    let (mut distribution, before, mut damage) =
        (OutcomeDistribution::default(), Ending::before_any_wave(plan), Damage::new());
    for ([raiders, _], reached) in states {
        add_from(&mut damage, 0, 1.0, &reached.by_damage);
        for (&left, chance) in interceptors.iter().zip(reached.by_losses).filter(|&(_, chance)| chance > NEGLIGIBLE) {
            budget.spend(STEPS_PER_ENDING)?;
            distribution.enter(plan, fight, &before, &before.then(plan, fight, &board([raiders, left])), chance);
            distribution.enter_rounds(chance);
        }
    }
    distribution.set_damage((0..).zip(damage).filter(|&(_, chance)| chance > 0.0));
    Ok(distribution)
}

/// Each part of `sent` that may get through the flak, with the chance that it does and does each total of damage.
/// `known` caches [`damage`], by the bombers.
fn bombing(
    wave: &Wave,
    target: RaidTarget,
    sent: Force,
    pools: &mut HitChanceCache,
    known: &mut BTreeMap<Force, Damage>,
) -> Vec<(Force, Damage)> {
    let mut ways = vec![(sent, 1.0)];
    for (bomber, count) in sent.iter() {
        let hits = pools.chances(wave.flak(count), wave.is_low_luck);
        ways = branched(ways, hits.iter().collect(), |through, hits| through[bomber] -= hits);
    }
    let bombed = |(through, chance): (Force, f64)| {
        let damage = known.entry(through).or_insert_with(|| damage(wave, target, &through));
        (through, damage.iter().map(|share| chance * share).collect())
    };
    ways.into_iter().map(bombed).collect()
}

/// Each of `ways` after each number of `hits`, without those that are too unlikely to matter.
fn branched<T: Copy>(ways: Vec<(T, f64)>, hits: Vec<(u16, f64)>, take: impl Fn(&mut T, u16)) -> Vec<(T, f64)> {
    let mut after = Vec::new();
    for (before, reached) in ways {
        for &(hits, chance) in hits.iter().filter(|(_, chance)| reached * chance > NEGLIGIBLE) {
            let mut way = before;
            take(&mut way, hits);
            after.push((way, reached * chance));
        }
    }
    after
}

/// Advances `states` by one step. `step` returns a state's successors, with the chance of each further damage.
fn after(
    states: States,
    budget: &mut WorkBudget,
    mut step: impl FnMut(State) -> Vec<(State, Damage)>,
) -> Result<States, Unsolved> {
    let (mut after, before) = (States::new(), states.len());
    for (state, so_far) in states {
        let (reached, mut longest) = (so_far.by_damage.iter().sum::<f64>(), 0);
        for (state, more) in step(state) {
            budget.spend(STEPS_PER_STATE + so_far.by_damage.len() * more.len() + so_far.by_losses.len())?;
            let chance = more.iter().sum::<f64>();
            if reached * chance > NEGLIGIBLE {
                let Reached { by_damage, by_losses } = after.entry(state).or_default();
                so_far
                    .by_damage
                    .iter()
                    .enumerate()
                    .for_each(|(damage, &reached)| add_from(by_damage, damage, reached, &more));
                add_from(by_losses, 0, chance, &so_far.by_losses);
                longest = longest.max(size_of::<f64>() * (by_damage.len() + by_losses.len()));
            }
        }
        budget.allow((before + after.len()) * (BYTES_PER_STATE + longest))?;
    }
    Ok(after)
}

/// Adds `weight` times `shares` to `sums` from the place `first` on, and lengthens it if need be.
fn add_from(sums: &mut Vec<f64>, first: usize, weight: f64, shares: &[f64]) {
    sums.resize(sums.len().max(first + shares.len()), 0.0);
    add_scaled(&mut sums[first..], weight, shares);
}

fn damage(wave: &Wave, target: RaidTarget, bombers: &Force) -> Damage {
    let mut chances = vec![1.0];
    // Every bomb does at least 1 damage, so bombs beyond the target's `room` add nothing.
    let bombs = bombers.iter().flat_map(|(bomber, count)| vec![wave.bomb(bomber); count.min(target.room).into()]);
    for bomb in bombs {
        let before = std::mem::replace(&mut chances, vec![0.0; usize::from(target.room) + 1]);
        for (damage, chance) in (0..).zip(before) {
            for face in 1..=6 {
                chances[usize::from(target.after(damage, bomb, face))] +=
                    chance * f64::from(bomb.chance_in_36ths(face)) / 36.0;
            }
        }
    }
    chances
}
