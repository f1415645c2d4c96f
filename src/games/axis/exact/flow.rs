//! Solves one wave. Boards are visited from the strongest down, so each has all its chance before it passes it on.
//! A round in which nobody is hit comes back to the same board, and those repeats are summed as a series.

use super::{Budget, Unsolved, armies::*, hits::KnownPools, spread::*};
use crate::games::axis::{force::*, rules::*, units::*};

/// What visiting a board costs beside its spreads, and what finding it empty does.
const STEPS_A_VISIT: usize = 400;
const STEPS_A_LOOK: usize = 16;

/// The attacker's army and the defender's.
type BoardId = [ArmyId; 2];
/// An error once the budget is spent.
type Progress = Result<(), Unsolved>;

#[derive(Default)]
pub struct Ends {
    /// A board may be listed more than once.
    pub boards: Vec<(Board, f64)>,
    /// The mean number begun.
    pub rounds: f64,
}

/// The chance that is waiting on each board, at each point of a round.
#[derive(Default)]
struct Waiting {
    to_begin: Grid,
    /// After the first strikes, by who had a destroyer before them.
    to_fire: [Grid; 4],
    to_end: Grid,
}

impl Waiting {
    fn grids(&mut self) -> impl Iterator<Item = &mut Grid> {
        self.to_fire.iter_mut().chain([&mut self.to_begin, &mut self.to_end])
    }
}

struct Flow<'a> {
    wave: &'a Wave,
    armies: BySide<Armies<'a>>,
    negligible: f64,
    round: u32,
    now: Waiting,
    /// While a round's number matters, it is solved alone and the next waits here. After that, one pass solves all.
    next: Option<Grid>,
    after_strikes: BySide<Spread>,
    after_fire: BySide<Spread>,
    ends: Ends,
    steps: usize,
}

/// It drops about `tolerance` of the chance in all.
pub fn solve_wave(wave: &Wave, defenders: Force, tolerance: f64, budget: &mut Budget) -> Result<Ends, Unsolved> {
    let board = wave.board(defenders);
    let mut flow = Flow {
        wave,
        armies: BySide::from_fn(|side| Armies::new(wave, side, &board[side].fighting)),
        negligible: tolerance / board.values().map(|army| f64::from(army.fighting.size() + 10)).product::<f64>(),
        round: 0,
        now: Waiting::default(),
        next: Some(Grid::default()),
        after_strikes: BySide::default(),
        after_fire: BySide::default(),
        ends: Ends::default(),
        steps: 0,
    };
    for (planes, chance) in KnownPools::default().chances(wave.aaa_fire(&board), wave.is_low_luck).iter() {
        let mut board = board;
        wave.shoot_down(&mut board, planes);
        let goes_on = is_contested(&board);
        if goes_on && !wave.mop_up(&mut board) {
            wave.submerge(&mut board);
        }
        flow.pass_on(board, goes_on, chance);
    }
    let numbered_rounds = wave.retreat.after_rounds.unwrap_or(0).max((!wave.bombardment.is_empty()).into());
    while let Some(waiting) = flow.next.take().filter(|waiting| !waiting.is_empty()) {
        flow.round += 1;
        flow.now.to_begin = waiting;
        flow.next = (flow.round <= numbered_rounds).then(Grid::default);
        flow.pass(budget)?;
    }
    Ok(flow.ends)
}

impl Flow<'_> {
    fn pass(&mut self, budget: &mut Budget) -> Progress {
        self.strongest_first(Side::Attacker, |flow, attacker| {
            if flow.now.grids().any(|grid| grid.has_row(attacker)) {
                flow.strongest_first(Side::Defender, |flow, defender| {
                    flow.visit([attacker, defender]);
                    budget.spend(STEPS_A_LOOK + std::mem::take(&mut flow.steps))
                })?;
                flow.now.grids().for_each(|grid| grid.drop_row(attacker));
                budget.allow(flow.bytes())?;
            }
            Ok(())
        })
    }

    /// `visit` may add armies, but only weaker ones.
    fn strongest_first(&mut self, side: Side, mut visit: impl FnMut(&mut Self, ArmyId) -> Progress) -> Progress {
        for strength in (0..self.armies[side].by_strength.len()).rev() {
            for place in 0..self.armies[side].by_strength[strength].len() {
                visit(self, self.armies[side].by_strength[strength][place])?;
            }
        }
        Ok(())
    }

    fn visit(&mut self, id: BoardId) {
        let (beginning, mut ending) = (self.now.to_begin.take(id), self.now.to_end.take(id));
        let firing = if self.wave.is_naval { self.now.to_fire.each_mut().map(|grid| grid.take(id)) } else { [0.0; 4] };
        let chance = beginning + ending + firing.iter().sum::<f64>();
        if chance <= self.negligible {
            return;
        }
        self.steps += STEPS_A_VISIT;
        let floor = self.negligible / chance;
        let mut board = Board::from_fn(|side| self.armies[side].army(id[side as usize]));
        let escorts = self.wave.escorts(&board);
        let own = usize::from(escorts[Side::Attacker]) + 2 * usize::from(escorts[Side::Defender]);

        // Rounds whose first strikes have sunk a side's last destroyer.
        for (earlier, &chance) in firing.iter().enumerate().filter(|&(of, &chance)| of != own && chance > 0.0) {
            self.aim(id, Stage::Fire, Escorts::from_array([earlier % 2 == 1, earlier >= 2]), floor);
            ending += self.fire(id, chance);
        }

        let end = self.wave.end_round(&mut board, self.round);
        let has_dived = end.goes_on() && self.wave.is_naval && self.wave.submerge(&mut board);
        let repeats = end == RoundEnd::GoesOn && !has_dived && self.next.is_none();
        if repeats || beginning + firing[own] > 0.0 {
            let strikes = |side: Side| !escorts[side.enemy()] && self.kinds(id, side).has(Pieces::SUBMARINES);
            let has_strikes = self.wave.is_naval && Side::BOTH.into_iter().any(strikes);
            let strikes_miss = if has_strikes { self.aim(id, Stage::FirstStrike, escorts, floor) } else { 1.0 };
            let fire_misses = self.aim(id, Stage::Fire, escorts, floor);
            let begun = match repeats {
                true => (beginning + ending + firing[own] * fire_misses) / (1.0 - strikes_miss * fire_misses),
                false => beginning,
            };
            self.ends.rounds += begun;
            if has_strikes {
                let [attackers, defenders] = self.after_strikes.as_array();
                self.steps += self.now.to_fire[own].scatter(begun, attackers, defenders);
                self.now.to_fire[own].take(id);
            }
            ending += self.fire(id, firing[own] + begun * strikes_miss);
        }
        if !repeats && ending > 0.0 {
            self.pass_on(board, end.goes_on(), ending);
        }
    }

    /// Works out what a stage's volleys may leave of each army. Gives the chance that both come through whole.
    fn aim(&mut self, id: BoardId, stage: Stage, escorts: Escorts, floor: f64) -> f64 {
        let has_bombardment = stage == Stage::Fire && self.round == 1 && !self.wave.bombardment.is_empty();
        let mut both_whole = 1.0;
        for side in Side::BOTH {
            let (target, kinds) = (id[side as usize], self.kinds(id, side));
            let occasion = Occasion { stage, escorts, has_bombardment };
            let shots = self.armies[side.enemy()].shots(id[side.enemy() as usize], occasion, kinds);
            let spread = if stage == Stage::Fire { &mut self.after_fire[side] } else { &mut self.after_strikes[side] };
            self.steps += self.armies[side].suffer(target, &shots, floor, spread);
            both_whole *= spread.chance_of(target);
        }
        both_whole
    }

    /// Fires what was last aimed, and gives back the part of `chance` that stays on this board.
    fn fire(&mut self, id: BoardId, chance: f64) -> f64 {
        let [attackers, defenders] = self.after_fire.as_array();
        self.steps += self.now.to_end.scatter(chance, attackers, defenders);
        self.now.to_end.take(id)
    }

    fn pass_on(&mut self, board: Board, goes_on: bool, chance: f64) {
        if goes_on {
            let id = Side::BOTH.map(|side| self.armies[side].id_of(board[side]));
            self.next.as_mut().unwrap_or(&mut self.now.to_begin).add(id, chance);
        } else {
            self.ends.boards.push((board, chance));
        }
    }

    fn kinds(&self, id: BoardId, side: Side) -> Pieces {
        self.armies[side].kinds(id[side as usize])
    }

    fn bytes(&mut self) -> usize {
        let grids: usize = self.now.grids().chain(&mut self.next).map(|grid| grid.bytes()).sum();
        let armies: usize = self.armies.values().map(|armies| armies.bytes).sum();
        grids + armies + self.ends.boards.capacity() * size_of::<(Board, f64)>()
    }
}
