//! What healers choose and do. Writes [`TickEvents`], the [`Patients`], and a healer's own state and errand.

use std::sync::OnceLock;

use bevy::ecs::prelude::*;
use bevy_math::Vec2;

use super::{
    Clock, Setting, THINK_TICKS,
    events::{Event, TickEvents},
    fighter::{Errand, Focus, Health, OwnDice, Roll},
};
use crate::{
    dice::Dice,
    games::swordcraft::{
        model::{Assumption, FighterId, RULES, Side, ticks},
        scenario::Healing,
        sim::snapshot::{FighterView, Snapshot},
        terrain::Ground,
    },
};

/// A healer kneels this far from the patient, and can work from a little further.
const BEDSIDE: f32 = 1.0;
const TOUCH: f32 = 1.5;
/// A healer will not kneel this near an enemy.
const DANGER: f32 = 1.85;
const FURTHEST_CALL: f32 = 25.0;
/// Metres that a healer would walk further for one of the downed than for one still standing.
const DOWNED_FIRST: f32 = 6.0;
/// It takes a healer a tick to look over this many casualties, which tells only in a great battle.
const PATIENTS_A_TICK: u32 = 30;
const BARS: usize = 10;

/// The bag that heals and fireballs are drawn from.
#[derive(Debug, Clone, Copy)]
pub struct Runestones {
    good: u8,
}

impl Default for Runestones {
    fn default() -> Self {
        Self { good: RULES.runestones.good }
    }
}

impl Runestones {
    /// A bad draw costs a good stone.
    pub fn draw(&mut self, dice: &mut Dice) -> bool {
        let is_good = dice.below(u32::from(self.good + RULES.runestones.bad)) < u32::from(self.good);
        self.good = self.good.saturating_sub(u8::from(!is_good));
        is_good
    }
}

#[derive(Component, Debug)]
pub struct Healer {
    method: Healing,
    stones: Runestones,
    /// Patients that a bad draw has barred, and the tick until which. There is room for a bar for every stone.
    barred: [(FighterId, u32); BARS],
    patient: Option<FighterId>,
    /// The tick from which they can choose again.
    looks_at: u32,
    pub working_since: Option<u32>,
}

impl Healer {
    pub fn new(method: Healing) -> Self {
        let barred = [(FighterId::default(), 0); BARS];
        Self { method, stones: Runestones::default(), barred, patient: None, looks_at: 0, working_since: None }
    }

    fn may_heal(&self, patient: FighterId, now: u32) -> bool {
        self.stones.good > 0 && self.barred.iter().all(|&(barred, until)| barred != patient || now >= until)
    }
}

/// Those worth a healer's time, in id order.
#[derive(Resource, Default)]
pub struct Patients(Vec<Patient>);

struct Patient {
    id: FighterId,
    claimed_by: Option<FighterId>,
    /// Worked out for the first healer who asks, since it is the same for all.
    approach: OnceLock<Approach>,
}

/// From which side a patient can be knelt by.
#[derive(Clone, Copy)]
enum Approach {
    AnySide,
    /// The spot that is furthest from the enemy who stands over them.
    From(Vec2),
    TooDangerous,
}

impl Patients {
    pub fn iter(&self) -> impl Iterator<Item = FighterId> {
        self.0.iter().map(|patient| patient.id)
    }

    fn claim(&mut self, patient: Option<FighterId>, healer: FighterId) {
        if let Some(Ok(index)) = patient.map(|id| self.0.binary_search_by_key(&id, |patient| patient.id)) {
            self.0[index].claimed_by = Some(healer);
        }
    }
}

pub fn tend(
    setting: Res<Setting>,
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    roll: Res<Roll>,
    mut events: ResMut<TickEvents>,
    mut patients: ResMut<Patients>,
    mut order: Local<Vec<FighterId>>,
    health: Query<&Health>,
    mut healers: Query<(&FighterId, &mut Healer, &mut Errand, &mut OwnDice, &Focus)>,
) {
    let now = clock.0;
    let health = |id| health.get(roll.entity(id)).expect("every fighter has health");
    let rethinks = now.is_multiple_of(THINK_TICKS);
    // Healers choose one after another, so they must do so in id order.
    order.clear();
    order.extend(healers.iter().filter(|(_, healer, ..)| rethinks || healer.patient.is_some()).map(|(&id, ..)| id));
    order.sort_unstable();
    if rethinks && !order.is_empty() {
        let needs_help = |body: &FighterView| body.hp <= body.max_hp / 2 && !body.is_lost;
        patients.0.clear();
        let unclaimed = |(id, _)| Patient { id, claimed_by: None, approach: OnceLock::new() };
        patients.0.extend(snapshot.all().filter(|(_, body)| needs_help(body)).map(unclaimed));
        for (&id, healer, ..) in &healers {
            patients.claim(healer.patient, id);
        }
    }

    for &id in &*order {
        let Ok((_, mut healer, mut errand, mut dice, focus)) = healers.get_mut(roll.entity(id)) else { continue };
        let me = &snapshot[id];
        let is_free = me.is_up() && !focus.is_in_melee;
        let carries_on = healer.patient.zip(healer.working_since).is_some_and(|(patient, since)| {
            let is_spoilt = health(id).was_hit_since(since) || health(patient).was_hit_since(since);
            !is_spoilt && !health(patient).is_lost && me.at.distance(snapshot[patient].at) <= TOUCH + 0.3
        });
        if !is_free || (healer.working_since.is_some() && !carries_on) {
            (healer.patient, healer.working_since, *errand) = (None, None, Errand::None);
        }
        if is_free && rethinks && healer.working_since.is_none() && now >= healer.looks_at {
            healer.looks_at = now + patients.0.len() as u32 / PATIENTS_A_TICK;
            let call = choose_patient(id, &healer, &patients, &snapshot, &setting.ground, now);
            healer.patient = call.map(|(patient, _)| patient);
            patients.claim(healer.patient, id);
            *errand = call.map_or(Errand::None, |(_, bedside)| Errand::GoTo(bedside));
        }
        let Some(patient) = healer.patient else { continue };
        let body = &snapshot[patient];
        if healer.working_since.is_none()
            && (me.at.distance(body.at) > TOUCH || !setting.ground.can_strike(me.at, body.at))
        {
            continue;
        }
        *errand = Errand::Attend(body.at);
        let timed = healer.method == Healing::Timer;
        let seconds =
            if timed { RULES.healing_timer_seconds } else { setting.estimates.assumable[Assumption::IncantationTime] };
        if now < *healer.working_since.get_or_insert(now) + ticks(seconds) {
            continue;
        }
        if timed || healer.stones.draw(&mut dice.0) {
            let to = if timed || body.is_up() { body.max_hp } else { 1 };
            events.push(id, Event::Healed { patient, to, was_down: !body.is_up() });
        } else {
            let bar = usize::from(healer.stones.good) % BARS;
            healer.barred[bar] = (patient, now + ticks(RULES.runestones.barred_seconds));
            events.push(id, Event::DrewBadStone { patient });
        }
        (healer.patient, healer.working_since, *errand) = (None, None, Errand::None);
    }
}

/// The nearest patient who can be reached in safety, and where to kneel.
fn choose_patient(
    id: FighterId,
    healer: &Healer,
    patients: &Patients,
    snapshot: &Snapshot,
    ground: &Ground,
    now: u32,
) -> Option<(FighterId, Vec2)> {
    let me = &snapshot[id];
    let is_safe = |at| snapshot.nearest(me.side.enemy(), at, DANGER).is_none();
    let (gold, blue) =
        patients.0.split_at(patients.0.partition_point(|patient| snapshot[patient.id].side == Side::Gold));
    let mut best = (FURTHEST_CALL, None);
    for patient in if me.side == Side::Gold { gold } else { blue } {
        let body = &snapshot[patient.id];
        let habit = if healer.patient == Some(patient.id) { 2.0 } else { 0.0 };
        let bother = me.at.distance(body.at) + if body.is_up() { DOWNED_FIRST } else { 0.0 } - habit;
        if bother >= best.0 || patient.id == id || patient.claimed_by.is_some_and(|other| other != id) {
            continue;
        }
        // Someone on the march cannot be healed, and someone in a fight will not go unhit for a whole timer.
        let is_busy = body.is_up()
            && (body.velocity.length_squared() > 0.5 || (body.is_in_melee && healer.method == Healing::Timer));
        if is_busy || !healer.may_heal(patient.id, now) {
            continue;
        }
        let beside = |away: Vec2| ground.inside(body.at + away.normalize_or_zero() * BEDSIDE);
        let approach = || match snapshot.nearest(me.side.enemy(), body.at, 4.0).map(|foe| beside(-foe.offset)) {
            None => Approach::AnySide,
            Some(bedside) if is_safe(bedside) => Approach::From(bedside),
            Some(_) => Approach::TooDangerous,
        };
        let bedside = match *patient.approach.get_or_init(approach) {
            Approach::AnySide => beside(me.at - body.at),
            Approach::From(bedside) => bedside,
            Approach::TooDangerous => continue,
        };
        if is_safe(me.at.midpoint(bedside)) && ground.route(me.at, bedside).is_some() {
            best = (bother, Some((patient.id, bedside)));
        }
    }
    best.1
}
