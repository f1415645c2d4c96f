//! Battles with real dice. A battle is an entity and a round is a system, so one world fights a thousand at once;
//! the round-by-round view runs the same system on one.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::ecs::prelude::*;

use super::*;
use crate::{batch::*, dice::*};

#[derive(Resource)]
struct Orders(Arc<Plan>);

#[derive(Component)]
struct Battle {
    run: u32,
    dice: Dice,
    wave: usize,
    /// Begun in this wave.
    rounds: u32,
    rounds_before: u32,
    board: Board,
    before_this_wave: Ending,
}

#[derive(Resource, Default)]
struct Results {
    fighting: usize,
    waves: Vec<FoughtWave>,
}

struct FoughtWave {
    run: u32,
    wave: usize,
    /// In this wave and those before it.
    rounds: u32,
    before: Ending,
    after: Ending,
}

/// A world of battles, all to one plan.
pub struct Table {
    world: World,
    schedule: Schedule,
}

impl Default for Table {
    fn default() -> Self {
        let (mut world, mut schedule) = (World::new(), schedule());
        world.init_resource::<Results>();
        schedule.add_systems(fight_round);
        Self { world, schedule }
    }
}

fn fight_round(
    mut commands: Commands,
    orders: Res<Orders>,
    mut results: ResMut<Results>,
    journal: Option<ResMut<Journal>>,
    mut battles: Query<(Entity, &mut Battle)>,
) {
    let (plan, mut journal) = (&*orders.0, journal.map(ResMut::into_inner));
    for (entity, battle) in &mut battles {
        let battle = battle.into_inner();
        if (Round { wave: &plan.waves[battle.wave], battle, journal: journal.as_deref_mut() }).fight() {
            continue;
        }
        let Battle { run, wave, before_this_wave: before, .. } = *battle;
        let rounds = battle.rounds_before + battle.rounds;
        let after = before.then(plan, wave, &battle.board);
        results.waves.push(FoughtWave { run, wave, rounds, before, after });
        if after.is_final(plan, wave) {
            results.fighting -= 1;
            commands.entity(entity).despawn();
        } else {
            battle.board = plan.waves[wave + 1].board(after.survivors[Side::Defender]);
            (battle.wave, battle.rounds, battle.rounds_before, battle.before_this_wave) = (wave + 1, 0, rounds, after);
        }
    }
}

/// One round of one battle.
struct Round<'a> {
    wave: &'a Wave,
    battle: &'a mut Battle,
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
        let planes = self.roll(Side::Defender, pool, false);
        self.wave.shoot_down(&mut self.battle.board, planes);
        Some(Step::AaaFire)
    }

    fn exchange(&mut self, stage: Stage, escorts: BySide<bool>) -> Option<Step> {
        let (wave, mut hits, mut has_rolled) = (self.wave, BySide::<Hits>::default(), false);
        if stage == Stage::Fire && self.battle.rounds == 1 {
            hits[Side::Attacker][HitKind::Other] = self.roll(Side::Attacker, wave.bombardment, true);
        }
        for side in Side::BOTH {
            for (kind, pool) in wave.volley(side, &self.battle.board[side].fighting, stage, escorts) {
                if !pool.is_empty() {
                    hits[side][kind] += self.roll(side, pool, false);
                    has_rolled = true;
                }
            }
        }
        for side in Side::BOTH {
            wave.take(side, &mut self.battle.board[side], hits[side.enemy()]);
        }
        has_rolled.then_some(Step::Volleys(stage))
    }

    fn roll(&mut self, side: Side, pool: Pool, is_bombardment: bool) -> u16 {
        let (mut hits, pool) = if self.wave.is_low_luck { pool.low_luck() } else { (0, pool) };
        if let Some(journal) = self.journal.as_mut().filter(|_| hits > 0) {
            journal.rolls.push(Roll { side, is_bombardment, certain: hits, value: 0, faces: Vec::new() });
        }
        for (value, dice) in pool.dice() {
            let mut shown = Vec::new();
            for thrown in (0..usize::from(dice)).step_by(4) {
                let faces = self.battle.dice.roll::<4>();
                let faces = &faces[..(usize::from(dice) - thrown).min(4)];
                hits += faces.iter().filter(|&&face| face <= value).count() as u16;
                if self.journal.is_some() {
                    shown.extend(faces);
                }
            }
            if let Some(journal) = &mut self.journal {
                journal.rolls.push(Roll { side, is_bombardment, certain: 0, value, faces: shown });
            }
        }
        hits
    }

    /// Does something, and writes it in the journal under the name that it gives, if it gives one.
    fn step(&mut self, act: impl FnOnce(&mut Self) -> Option<Step>) {
        let before = self.journal.is_some().then_some(self.battle.board);
        if let (Some(step), Some(before), Some(journal)) = (act(self), before, &mut self.journal) {
            let Battle { wave, rounds: round, board: after, .. } = *self.battle;
            journal.entries.push(Entry { wave, round, step, rolls: std::mem::take(&mut journal.rolls), before, after });
        }
    }
}

/// Run `id` of the batch, step by step.
pub fn journal(plan: &Arc<Plan>, id: RunId) -> Journal {
    let mut table = Table::default();
    table.world.init_resource::<Journal>();
    Sampler::fight(plan, &mut table, id.seed, id.run..=id.run, &|| false);
    let ending = table.world.resource::<Results>().waves.last().map(|last| last.after);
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
        world.clear_trackers();
        world.insert_resource(Orders(self.clone()));
        let (board, before_this_wave) = (self.waves[0].board(self.defenders()), Ending::before_any_wave(self));
        let battle = |run| {
            let dice = Dice::new(RunId { seed, run }, 0);
            Battle { run, dice, wave: 0, rounds: 0, rounds_before: 0, board, before_this_wave }
        };
        let fighting = world.spawn_batch(runs.map(battle)).count();
        let mut results = world.resource_mut::<Results>();
        results.fighting = fighting;
        results.waves.clear();
        while world.resource::<Results>().fighting > 0 && !stop() {
            schedule.run(world);
        }
        world.resource::<Results>().fighting == 0
    }

    fn count(&self, table: &Table, distribution: &mut OutcomeDistribution) {
        for fought in &table.world.resource::<Results>().waves {
            distribution.enter(self, fought.wave, &fought.before, &fought.after, 1.0);
            if fought.after.is_final(self, fought.wave) {
                distribution.enter_rounds(fought.rounds.into());
            }
        }
    }
}

impl Observed for Arc<Plan> {
    fn observe(&self, table: &Table, first: u32, observed: &mut [Observation]) {
        // A run's last wave is listed after its others.
        for FoughtWave { run, rounds, after, .. } in &table.world.resource::<Results>().waves {
            observed[(run - first) as usize] = Observation::new(after.outcome as usize, after.figures(self, *rounds));
        }
    }
}
