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
/// The memory charged for each state, including the map's spare capacity but not its damage.
const BYTES_PER_STATE: usize = 500;

/// The raiders, the interceptors, and those of the raiders that have bombed already.
type State = [Force; 3];
/// The chance of each total of damage, indexed from 0.
type Damage = Vec<f64>;
/// The chance of being in each state with each total of damage.
type States = BTreeMap<State, Damage>;

pub fn solve(plan: &Plan, budget: &mut WorkBudget) -> Result<OutcomeDistribution, Unsolved> {
    let (wave, fight, mut pools) = (&plan.waves[0], plan.first(), HitChanceCache::default());
    let board = |[raiders, interceptors, _]: State| {
        let mut board = plan.board(fight);
        (board[Side::Attacker].fighting, board[Side::Defender].fighting) = (raiders, interceptors);
        board
    };
    let state = |board: Board| [board[Side::Attacker].fighting, board[Side::Defender].fighting, Force::default()];
    let mut states = States::new();
    for (board, _, chance) in openings(wave, fight.defenders) {
        states.insert(state(board), vec![chance]);
    }
    for &firing in wave.air_battle() {
        states = after(states, budget, |before| {
            let mut ways = vec![(board(before), 1.0)];
            for &side in firing {
                let hits = pools.chances(wave.air_battle_dice(side, &board(before)), wave.is_low_luck);
                ways = branched(ways, hits.iter().collect(), |board, hits| wave.lose_planes(side.enemy(), board, hits));
            }
            ways.into_iter().map(|(board, chance)| (state(board), vec![chance])).collect()
        })?;
    }
    for &target in &wave.targets {
        // States that differ only in their interceptors come one after another, and are bombed alike.
        let (mut latest, mut ways, mut damages) = (None, Vec::new(), States::new());
        states = after(states, budget, |[raiders, interceptors, done]| {
            let sent = target.share_of(raiders - done, &wave.tables[Side::Attacker]);
            if latest.replace(sent) != Some(sent) {
                ways = bombing(wave, target, sent, &mut pools, &mut damages);
            }
            let state = |through| [raiders - sent + through, interceptors, done + through];
            ways.iter().map(|(through, damage)| (state(*through), damage.clone())).collect()
        })?;
    }
    let (mut distribution, before) = (OutcomeDistribution::default(), Ending::before_any_wave(plan));
    for (state, chances) in states {
        let ending = before.then(plan, fight, &board(state));
        for (damage, chance) in (0..).zip(chances).filter(|&(_, chance)| chance > 0.0) {
            budget.spend(STEPS_PER_ENDING)?;
            distribution.enter(plan, fight, &before, &Ending { damage, ..ending }, chance);
            distribution.enter_rounds(chance);
        }
    }
    Ok(distribution)
}

/// Each part of `sent` that may get through the flak, with the chance that it does and does each total of damage.
/// `known` caches [`damage`], by the bombers in each of a state's places.
fn bombing(
    wave: &Wave,
    target: RaidTarget,
    sent: Force,
    pools: &mut HitChanceCache,
    known: &mut States,
) -> Vec<(Force, Damage)> {
    let mut ways = vec![(sent, 1.0)];
    for (bomber, count) in sent.iter() {
        let hits = pools.chances(wave.flak(count), wave.is_low_luck);
        ways = branched(ways, hits.iter().collect(), |through, hits| through[bomber] -= hits);
    }
    let bombed = |(through, chance): (Force, f64)| {
        let damage = known.entry([through; 3]).or_insert_with(|| damage(wave, target, &through));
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
        let (reached, mut longest) = (so_far.iter().sum::<f64>(), 0);
        for (state, more) in step(state) {
            budget.spend(STEPS_PER_STATE + so_far.len() * more.len())?;
            if reached * more.iter().sum::<f64>() > NEGLIGIBLE {
                let sums = after.entry(state).or_default();
                sums.resize(sums.len().max(so_far.len() + more.len() - 1), 0.0);
                so_far.iter().enumerate().for_each(|(damage, &chance)| add_scaled(&mut sums[damage..], chance, &more));
                longest = longest.max(size_of_val(&sums[..]));
            }
        }
        budget.allow((before + after.len()) * (BYTES_PER_STATE + longest))?;
    }
    Ok(after)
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
