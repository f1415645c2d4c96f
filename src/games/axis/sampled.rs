//! Battles with real dice. A battle is an entity and a round is a system, so one world fights a thousand at once;
//! the round-by-round view runs the same system on one.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::{ecs::prelude::*, utils::HashMap};

use super::{handfuls::*, *};
use crate::{batch::*, dice::*};

#[derive(Resource)]
struct Orders(Arc<Plan>);

#[derive(Component)]
struct Battle {
    run: u32,
    dice: Dice,
    is_over: bool,
    wave: usize,
    /// Begun in this wave.
    rounds: u32,
    rounds_before: u32,
    board: Board,
    /// The last wave's place in [`Results::endings`].
    after: Option<usize>,
}

#[derive(Resource, Default)]
struct Results {
    fighting: usize,
    /// Each way that a wave has ended is worked out once, and counted.
    endings: Vec<WaveEnding>,
    places: HashMap<(Option<usize>, Board), usize>,
    /// Each run's rounds and the place of its last ending.
    runs: Vec<(u32, u32, usize)>,
}

struct WaveEnding {
    wave: usize,
    before: Ending,
    after: Ending,
    times: u32,
}

impl Results {
    fn end_wave(&mut self, plan: &Plan, battle: &Battle) -> usize {
        let place = *self.places.entry((battle.after, battle.board)).or_insert_with(|| {
            let before = battle.after.map_or(Ending::before_any_wave(plan), |place| self.endings[place].after);
            let after = before.then(plan, battle.wave, &battle.board);
            self.endings.push(WaveEnding { wave: battle.wave, before, after, times: 0 });
            self.endings.len() - 1
        });
        self.endings[place].times += 1;
        place
    }
}

/// A world of battles, all to one plan.
pub struct Table {
    world: World,
    schedule: Schedule,
}

impl Default for Table {
    fn default() -> Self {
        let mut schedule = schedule();
        schedule.add_systems(fight_round);
        Self { world: World::new(), schedule }
    }
}

fn fight_round(
    orders: Res<Orders>,
    mut results: ResMut<Results>,
    mut handfuls: ResMut<Handfuls>,
    journal: Option<ResMut<Journal>>,
    mut battles: Query<&mut Battle>,
) {
    let (plan, handfuls, mut journal) = (&*orders.0, &mut *handfuls, journal.map(ResMut::into_inner));
    for battle in battles.iter_mut().filter(|battle| !battle.is_over) {
        let battle = battle.into_inner();
        if (Round { wave: &plan.waves[battle.wave], battle, handfuls, journal: journal.as_deref_mut() }).fight() {
            continue;
        }
        let (place, wave, rounds) = (results.end_wave(plan, battle), battle.wave, battle.rounds_before + battle.rounds);
        let after = &results.endings[place].after;
        if after.is_final(plan, wave) {
            battle.is_over = true;
            results.fighting -= 1;
            results.runs.push((battle.run, rounds, place));
        } else {
            battle.board = plan.waves[wave + 1].board(after.survivors[Side::Defender]);
            (battle.wave, battle.rounds, battle.rounds_before, battle.after) = (wave + 1, 0, rounds, Some(place));
        }
    }
}

/// One round of one battle.
struct Round<'a> {
    wave: &'a Wave,
    battle: &'a mut Battle,
    handfuls: &'a mut Handfuls,
    journal: Option<&'a mut Journal>,
}

impl Round<'_> {
    /// False if the wave is over.
    fn fight(&mut self) -> bool {
        let wave = self.wave;
        if self.battle.rounds == 0 {
            self.step(|_| Some(Step::Arrival));
            self.step(Self::aaa_fire);
            if !is_contested(&self.battle.board) {
                return false;
            }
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

    fn aaa_fire(&mut self) -> Option<Step> {
        let pool = Some(self.wave.aaa_fire(&self.battle.board)).filter(|pool| !pool.is_empty())?;
        let planes = self.roll_pool(Side::Defender, pool, false);
        self.wave.shoot_down(&mut self.battle.board, planes);
        Some(Step::AaaFire)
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
    let Handful { certain, value, dice: count, .. } = handful;
    if let Some(journal) = journal {
        let mut same = dice.clone();
        let faces = std::iter::repeat_with(|| same.roll::<4>()).flatten().take(count.into()).collect();
        journal.rolls.push(Roll { side, is_bombardment, certain, value, faces });
    }
    certain + dice.hits(count, value)
}

/// Run `id` of the batch, step by step.
pub fn journal(plan: &Arc<Plan>, id: RunId) -> Journal {
    let mut table = Table::default();
    table.world.init_resource::<Journal>();
    Sampler::fight(plan, &mut table, id.seed, id.run..=id.run, &|| false);
    let ending = table.world.resource::<Results>().endings.last().map(|last| last.after);
    Journal { ending, ..table.world.remove_resource().unwrap_or_default() }
}

impl Sampler for Arc<Plan> {
    type Table = Table;
    type Tally = OutcomeDistribution;
    fn runs_at_once(&self) -> u32 {
        1024
    }

    fn fight(&self, table: &mut Table, seed: u32, runs: RangeInclusive<u32>, stop: Stop) -> bool {
        let Table { world, schedule } = table;
        world.clear_entities();
        world.clear_trackers();
        world.insert_resource(Orders(self.clone()));
        world.insert_resource(Handfuls::default());
        let board = self.waves[0].board(self.defenders());
        let battle = |run| {
            let dice = Dice::new(RunId { seed, run }, 0);
            Battle { run, dice, is_over: false, wave: 0, rounds: 0, rounds_before: 0, board, after: None }
        };
        let fighting = world.spawn_batch(runs.map(battle)).count();
        world.insert_resource(Results { fighting, ..Results::default() });
        while world.resource::<Results>().fighting > 0 && !stop() {
            schedule.run(world);
        }
        world.resource::<Results>().fighting == 0
    }

    fn count(&self, table: &Table, distribution: &mut OutcomeDistribution) {
        let Results { endings, runs, .. } = table.world.resource();
        for WaveEnding { wave, before, after, times } in endings {
            distribution.enter(self, *wave, before, after, (*times).into());
        }
        distribution.enter_rounds(runs.iter().map(|&(_, rounds, _)| f64::from(rounds)).sum());
    }
}

impl Observed for Arc<Plan> {
    fn observe(&self, table: &Table, first: u32, observed: &mut [Observation]) {
        let Results { endings, runs, .. } = table.world.resource();
        for &(run, rounds, place) in runs {
            let after = &endings[place].after;
            observed[(run - first) as usize] = Observation::new(after.outcome as usize, after.figures(self, rounds));
        }
    }
}
