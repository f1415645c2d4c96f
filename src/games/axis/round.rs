//! One round of one battle, with real dice.

use super::{handfuls::*, *};
use crate::dice::Dice;

/// A wave that is being fought.
pub struct Battle {
    pub dice: Dice,
    pub wave: usize,
    /// How many have begun.
    pub rounds: u32,
    pub board: Board,
    /// Done by a raid.
    pub damage: u16,
}

impl Battle {
    pub fn new(plan: &Plan, fight: Fight, dice: Dice) -> Self {
        Self { dice, wave: fight.wave, rounds: 0, board: plan.board(fight), damage: 0 }
    }
}

pub struct Round<'a> {
    pub wave: &'a Wave,
    pub battle: &'a mut Battle,
    pub handfuls: &'a mut Handfuls,
    pub journal: Option<&'a mut Journal>,
}

impl Round<'_> {
    /// False if the wave is over.
    #[inline]
    pub fn fight(&mut self) -> bool {
        let wave = self.wave;
        if self.battle.rounds == 0 && !self.open() {
            return false;
        }
        self.battle.rounds += 1;
        // Later rounds were checked as the one before them ended.
        if self.battle.rounds == 1 && wave.is_walkover(&self.battle.board) {
            self.step(|round| wave.mop_up(&mut round.battle.board).then_some(Step::End(RoundEnd::MoppedUp)));
            return false;
        }
        self.step(|round| wave.submerge(&mut round.battle.board).then_some(Step::Submerging));
        let escorts = wave.escorts(&self.battle.board);
        for stage in [Stage::FirstStrike, Stage::Fire].into_iter().skip(usize::from(!wave.is_naval)) {
            if is_contested(&self.battle.board) && !wave.is_walkover(&self.battle.board) {
                self.step(|round| round.exchange(stage, escorts));
            }
        }
        let mut end = RoundEnd::GoesOn;
        self.step(|round| {
            end = wave.end_round(&mut round.battle.board, round.battle.rounds);
            (!matches!(end, RoundEnd::GoesOn | RoundEnd::Decided)).then_some(Step::End(end))
        });
        end.goes_on()
    }

    /// All that comes before the first round. False if there is none to fight.
    fn open(&mut self) -> bool {
        let wave = self.wave;
        self.step(|_| Some(Step::Arrival));
        if let Phase::Raid(target) = wave.phase {
            self.raid(target);
            return false;
        }
        for salvo in wave.salvos(&self.battle.board) {
            self.step(|round| {
                let hits = round.roll_pool(Side::Defender, salvo.pool, false);
                wave.suffer(&mut round.battle.board, salvo, hits);
                Some(if let Aim::Ship(ship) = salvo.aim { Step::Kamikaze(ship.unit()) } else { Step::AaaFire })
            });
        }
        is_contested(&self.battle.board)
    }

    fn exchange(&mut self, stage: Stage, escorts: BySide<bool>) -> Option<Step> {
        let (wave, mut hits, mut has_rolled) = (self.wave, BySide::<Hits>::default(), false);
        if stage == Stage::Fire && self.battle.rounds == 1 && !wave.bombardment.is_empty() {
            hits[Side::Attacker][HitKind::Other] = self.roll_pool(Side::Attacker, wave.bombardment, true);
        }
        for side in Side::BOTH {
            for &handful in self.handfuls.of(wave, side, &self.battle.board[side].fighting, stage, escorts) {
                hits[side][handful.kind] += roll(handful, side, false, &mut self.battle.dice, &mut self.journal);
                has_rolled = true;
            }
        }
        for side in Side::BOTH {
            wave.take(side, &mut self.battle.board[side], hits[side.enemy()]);
        }
        has_rolled.then_some(Step::Volleys(stage))
    }

    fn raid(&mut self, target: Target) {
        let wave = self.wave;
        self.battle.rounds = 1;
        self.step(|round| {
            let pools = BySide::from_fn(|side| wave.dogfight(side, &round.battle.board));
            for (side, hits) in pools.map(|side, pool| round.roll_pool(side, pool, false)) {
                wave.lose_planes(side.enemy(), &mut round.battle.board, hits);
            }
            (!pools[Side::Defender].is_empty()).then_some(Step::AirBattle)
        });
        for (bomber, count) in bombers(&self.battle.board).iter() {
            self.step(|round| {
                let downed = round.roll_pool(Side::Defender, wave.flak(count), false);
                round.battle.board[Side::Attacker].fighting[bomber] -= downed;
                Some(Step::Flak)
            });
        }
        self.step(|round| {
            let bombers = bombers(&round.battle.board);
            bombers.iter().for_each(|(bomber, count)| round.bomb(target, wave.bomb(bomber), count));
            (!bombers.is_empty()).then_some(Step::Bombs(round.battle.damage))
        });
    }

    fn bomb(&mut self, target: Target, bomb: Bomb, count: u16) {
        let (Bomb { is_best_of_two, .. }, mut faces) = (bomb, Vec::new());
        for _ in 0..count {
            let thrown = &self.battle.dice.roll::<2>()[..1 + usize::from(is_best_of_two)];
            self.battle.damage =
                target.after(self.battle.damage, bomb, thrown.iter().fold(0, |best, &face| face.max(best)));
            faces.extend(thrown.iter().filter(|_| self.journal.is_some()));
        }
        if let Some(journal) = &mut self.journal {
            let die = Die { value: 6, is_best_of_two };
            journal.rolls.push(Roll { side: Side::Attacker, is_bombardment: false, certain: 0, die, faces });
        }
    }

    fn roll_pool(&mut self, side: Side, pool: Pool, is_bombardment: bool) -> u16 {
        let mut handfuls = Vec::new();
        Handful::part(HitKind::Other, pool, self.wave, &mut handfuls);
        handfuls.into_iter().map(|it| roll(it, side, is_bombardment, &mut self.battle.dice, &mut self.journal)).sum()
    }

    /// Does something, and writes it in the journal under the name that it gives, if it gives one.
    fn step(&mut self, act: impl FnOnce(&mut Self) -> Option<Step>) {
        if self.journal.is_none() {
            act(self);
            return;
        }
        let before = self.battle.board;
        if let (Some(step), Some(journal)) = (act(self), &mut self.journal) {
            let Battle { wave, rounds: round, board: after, .. } = *self.battle;
            journal.entries.push(Entry { wave, round, step, rolls: std::mem::take(&mut journal.rolls), before, after });
        }
    }
}

#[inline]
fn roll(
    handful: Handful,
    side: Side,
    is_bombardment: bool,
    dice: &mut Dice,
    journal: &mut Option<&mut Journal>,
) -> u16 {
    let Handful { certain, die, dice: count, .. } = handful;
    if let Some(journal) = journal {
        let mut same = dice.clone();
        let faces = match die.is_best_of_two {
            true => (0..count).flat_map(|_| same.roll::<2>()).collect(),
            false => std::iter::repeat_with(|| same.roll::<4>()).flatten().take(count.into()).collect(),
        };
        journal.rolls.push(Roll { side, is_bombardment, certain, die, faces });
    }
    if die.is_best_of_two {
        return (0..count).map(|_| u16::from(dice.roll::<2>().iter().any(|&face| face <= die.value))).sum();
    }
    certain + dice.hits(count, die.value)
}
