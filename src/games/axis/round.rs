//! Fights one round of one battle with random dice.

use super::{
    bomb::{Bomb, RaidTarget},
    force::Force,
    handfuls::{DiceCache, DiceGroup},
    journal::{BattleStep, DiceRoll, Journal, JournalEntry},
    opening::SalvoTarget,
    plan::{Fight, Plan},
    rules::{Board, FiringStage, RoundEnd, Wave, WavePhase, is_contested},
    units::{BySide, Side},
    volley::{DicePool, Die, HitKind, Hits},
};
use crate::dice::Dice;

/// The state of a wave that is being fought.
pub struct Battle {
    pub dice: Dice,
    /// An index into [`Plan::waves`].
    pub wave: usize,
    /// The number of rounds begun.
    pub rounds: u32,
    pub board: Board,
    /// The damage done to a raid's targets.
    pub damage: u16,
}

impl Battle {
    pub fn new(plan: &Plan, fight: Fight, dice: Dice) -> Self {
        Self { dice, wave: fight.wave, rounds: 0, board: plan.board(fight), damage: 0 }
    }
}

/// Everything that fighting one round needs. Steps are recorded only if there is a `journal`.
pub struct Round<'a> {
    pub wave: &'a Wave,
    pub battle: &'a mut Battle,
    pub dice_cache: &'a mut DiceCache,
    pub journal: Option<&'a mut Journal>,
}

impl Round<'_> {
    /// Fights the next round. Returns false if the wave is over.
    #[inline]
    pub fn fight(&mut self) -> bool {
        let wave = self.wave;
        if self.battle.rounds == 0 && !self.open() {
            return false;
        }
        self.battle.rounds += 1;
        // Only the first round needs this check: `end_round` has made it for later ones.
        if self.battle.rounds == 1 && wave.is_walkover(&self.battle.board) {
            self.step(|round| wave.mop_up(&mut round.battle.board).then_some(BattleStep::End(RoundEnd::MoppedUp)));
            return false;
        }
        self.step(|round| wave.submerge(&mut round.battle.board).then_some(BattleStep::Submerging));
        let escorts = wave.escorts(&self.battle.board);
        for stage in [FiringStage::FirstStrike, FiringStage::Fire].into_iter().skip(usize::from(!wave.is_naval)) {
            if is_contested(&self.battle.board) && !wave.is_walkover(&self.battle.board) {
                self.step(|round| round.exchange(stage, escorts));
            }
        }
        let mut end = RoundEnd::GoesOn;
        self.step(|round| {
            end = wave.end_round(&mut round.battle.board, round.battle.rounds);
            (!matches!(end, RoundEnd::GoesOn | RoundEnd::Decided)).then_some(BattleStep::End(end))
        });
        end.goes_on()
    }

    /// Resolves the AAA fire and kamikaze before the first round, and any raid. Returns false if no round follows.
    fn open(&mut self) -> bool {
        let wave = self.wave;
        self.step(|_| Some(BattleStep::Arrival));

        for salvo in wave.salvos(&self.battle.board) {
            self.step(|round| {
                let hits = round.roll_pool(Side::Defender, salvo.pool, false);
                wave.apply_salvo(&mut round.battle.board, salvo, hits);
                Some(if let SalvoTarget::Ship(ship) = salvo.aim {
                    BattleStep::Kamikaze(ship.unit())
                } else {
                    BattleStep::AaaFire
                })
            });
        }
        if wave.phase == WavePhase::Raid {
            self.raid();
            return false;
        }
        is_contested(&self.battle.board)
    }

    /// Both sides roll for `stage`, and then both remove casualties.
    fn exchange(&mut self, stage: FiringStage, escorts: BySide<bool>) -> Option<BattleStep> {
        let (wave, mut hits, mut has_rolled) = (self.wave, BySide::from_array([Hits::from_array([0; _]); 2]), false);
        if stage == FiringStage::Fire && self.battle.rounds == 1 && !wave.bombardment.is_empty() {
            hits[Side::Attacker][HitKind::Other] = self.roll_pool(Side::Attacker, wave.bombardment, true);
        }
        for side in Side::BOTH {
            for &group in self.dice_cache.of(wave, side, &self.battle.board[side].fighting, stage, escorts) {
                hits[side][group.kind] += roll(group, side, false, &mut self.battle.dice, &mut self.journal);
                has_rolled = true;
            }
        }
        for side in Side::BOTH {
            wave.take(side, &mut self.battle.board[side], hits[side.enemy()]);
        }
        has_rolled.then_some(BattleStep::Volleys(stage))
    }

    fn raid(&mut self) {
        let wave = self.wave;
        self.battle.rounds = 1;
        for firing in wave.air_battle() {
            self.step(|round| {
                let dice = |side| {
                    if firing.contains(&side) {
                        wave.air_battle_dice(side, &round.battle.board)
                    } else {
                        DicePool::default()
                    }
                };
                let pools = BySide::from_fn(dice);
                for (side, hits) in pools.map(|side, pool| round.roll_pool(side, pool, false)) {
                    wave.lose_planes(side.enemy(), &mut round.battle.board, hits);
                }
                pools.values().any(|pool| !pool.is_empty()).then_some(BattleStep::AirBattle)
            });
        }
        let mut waiting = wave.bombers(&self.battle.board);
        for &target in &wave.targets {
            let bombers = target.share_of(waiting, &wave.tables[Side::Attacker]);
            waiting = waiting - bombers;
            self.raid_on(target, bombers);
        }
    }

    /// One target's flak, and the bombs of those `bombers` that get through it.
    fn raid_on(&mut self, target: RaidTarget, bombers: Force) {
        let (wave, mut through) = (self.wave, bombers);
        for (bomber, count) in bombers.iter().filter(|&(_, count)| !wave.flak(count).is_empty()) {
            self.step(|round| {
                let downed = round.roll_pool(Side::Defender, wave.flak(count), false);
                round.battle.board[Side::Attacker].fighting[bomber] -= downed;
                through[bomber] -= downed;
                Some(BattleStep::Flak)
            });
        }
        self.step(|round| {
            let mut damage = 0;
            through.iter().for_each(|(bomber, count)| round.bomb(target, wave.bomb(bomber), count, &mut damage));
            round.battle.damage += damage;
            let named = (wave.targets.len() > 1).then_some(target.facility);
            (!through.is_empty()).then_some(BattleStep::Bombs(named, damage))
        });
    }

    fn bomb(&mut self, target: RaidTarget, bomb: Bomb, count: u16, damage: &mut u16) {
        let (Bomb { is_best_of_two, .. }, mut faces) = (bomb, Vec::new());
        for _ in 0..count {
            let thrown = &self.battle.dice.roll::<2>()[..1 + usize::from(is_best_of_two)];
            *damage = target.after(*damage, bomb, thrown.iter().fold(0, |best, &face| face.max(best)));
            faces.extend(thrown.iter().filter(|_| self.journal.is_some()));
        }
        if let Some(journal) = &mut self.journal {
            let die = Die { value: 6, is_best_of_two };
            journal.rolls.push(DiceRoll { side: Side::Attacker, is_bombardment: false, certain: 0, die, faces });
        }
    }

    fn roll_pool(&mut self, side: Side, pool: DicePool, is_bombardment: bool) -> u16 {
        let mut groups = Vec::new();
        DiceGroup::split(HitKind::Other, pool, self.wave, &mut groups);
        groups
            .into_iter()
            .map(|group| roll(group, side, is_bombardment, &mut self.battle.dice, &mut self.journal))
            .sum()
    }

    /// Runs `act`. If it returns a step and there is a journal, records the step with its rolls and boards.
    fn step(&mut self, act: impl FnOnce(&mut Self) -> Option<BattleStep>) {
        if self.journal.is_none() {
            act(self);
            return;
        }
        let before = self.battle.board;
        if let (Some(step), Some(journal)) = (act(self), &mut self.journal) {
            let Battle { wave, rounds: round, board: after, .. } = *self.battle;
            journal.entries.push(JournalEntry {
                wave,
                round,
                step,
                rolls: std::mem::take(&mut journal.rolls),
                before,
                after,
            });
        }
    }
}

/// Rolls one group of dice and returns its hits. The journal's faces come from a clone of `dice`, so recording does not
/// change the battle.
#[inline]
fn roll(
    group: DiceGroup,
    side: Side,
    is_bombardment: bool,
    dice: &mut Dice,
    journal: &mut Option<&mut Journal>,
) -> u16 {
    let DiceGroup { certain, die, dice: count, .. } = group;
    if let Some(journal) = journal {
        let mut same = dice.clone();
        let faces = match die.is_best_of_two {
            true => (0..count).flat_map(|_| same.roll::<2>()).collect(),
            false => std::iter::repeat_with(|| same.roll::<4>()).flatten().take(count.into()).collect(),
        };
        journal.rolls.push(DiceRoll { side, is_bombardment, certain, die, faces });
    }
    if die.is_best_of_two {
        return (0..count).map(|_| u16::from(dice.roll::<2>().iter().any(|&face| face <= die.value))).sum();
    }
    certain + dice.hits(count, die.value)
}
