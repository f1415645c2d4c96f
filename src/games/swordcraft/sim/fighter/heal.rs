//! Healers find patients and heal them. Writes [`StrideEvents`], the [`Patients`], and each [`Healer`].

use std::sync::OnceLock;

use super::BADLY_HURT;
use crate::games::swordcraft::sim::world::prelude::*;

/// How far (m) from the patient a healer kneels.
const BEDSIDE: f32 = 1.0;
/// The greatest distance (m) at which a heal can start.
const START_RANGE: f32 = 1.5;
/// The greatest distance (m) at which a heal can continue.
const CONTINUE_RANGE: f32 = START_RANGE + 0.3;
/// How much further (m) a healer will walk for the patient already chosen.
const SAME_PATIENT_BONUS: f32 = 2.0;
/// A healer kneels on the far side of the patient from an enemy within this distance (m).
const STANDING_OVER: f32 = 5.5;
/// A healer takes a tick to look over this many casualties, which matters only in a large battle.
const PATIENTS_A_TICK: u32 = 30;
/// How far (m) behind a patient who is still in the line the healer waits.
const BEHIND_THE_LINE: f32 = 2.5;
/// A patient who can walk kneels only this far (m) outside every enemy's reach.
const OUT_OF_THE_LINE: f32 = 1.5;
/// The squared speed (m²/s²) above which a fighter is marching, and will not stop to be healed.
const MARCHING_SQUARED: f32 = 3.0;
/// A patient steps back out of the line once the healer is this near (m).
const EARSHOT: f32 = 4.5;
/// How many patients a healer can be barred from at once: one for each good runestone.
const MAX_BARRED: usize = 10;

/// The bag of runestones that decides whether a heal or a fireball succeeds.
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
    /// The chance that the next stone is good.
    pub fn chance(self) -> f32 {
        f32::from(self.good) / f32::from(self.good + RULES.runestones.bad)
    }

    /// Returns whether the stone drawn is good. A bad draw removes a good stone from the bag.
    pub fn draw(&mut self, dice: &mut Dice) -> bool {
        let is_good = dice.below(u32::from(self.good + RULES.runestones.bad)) < u32::from(self.good);
        self.good = self.good.saturating_sub(u8::from(!is_good));
        is_good
    }
}

#[derive(Component, Debug, Clone, Default)]
pub struct Healer {
    method: Healing,
    stones: Runestones,
    /// The patients that a bad draw has barred this healer from, each with the tick on which the bar ends.
    barred: [(FighterId, u32); MAX_BARRED],
    patient: Option<FighterId>,
    /// The tick from which the healer can choose a patient again.
    looks_at: u32,
    working_since: Option<u32>,
    /// The spot that the healer is walking to or, once the heal has begun, the patient's position.
    pub spot: Option<Vec2>,
}

impl Healer {
    pub fn new(method: Healing) -> Self {
        Self { method, ..Self::default() }
    }

    /// Refills the bag of runestones, as at a spawn.
    pub fn restock(&mut self) {
        self.stones = Runestones::default();
    }

    pub fn is_working(&self) -> bool {
        self.working_since.is_some()
    }

    pub fn give_up(&mut self) {
        (self.patient, self.working_since, self.spot) = (None, None, None);
    }

    fn may_heal(&self, patient: FighterId, now: u32) -> bool {
        self.stones.good > 0 && self.barred.iter().all(|&(barred, until)| barred != patient || now >= until)
    }
}

/// Each side's fighters who need healing, in id order.
#[derive(Resource, Clone, Default)]
pub struct Patients(EnumMap<Side, Vec<Patient>>);

#[derive(Clone)]
struct Patient {
    id: FighterId,
    call: Option<HealerClaim>,
    /// Computed for the first healer who asks, since it is the same for all.
    approach: OnceLock<Approach>,
}

/// A healer's claim on a patient.
#[derive(Clone, Copy)]
pub struct HealerClaim {
    pub healer: FighterId,
    /// The healer is near enough for the patient to come to them.
    is_heard: bool,
    pub has_begun: bool,
}

/// Where a healer can kneel by a patient.
#[derive(Clone, Copy)]
enum Approach {
    AnySide,
    /// Only at this spot, on the far side from the nearest enemy.
    From(Vec2),
    TooDangerous,
}

impl Patients {
    pub fn of(&self, side: Side) -> impl Iterator<Item = FighterId> {
        self.0[side].iter().map(|patient| patient.id)
    }

    pub fn call_to(&self, id: FighterId, fighter: &FighterView) -> Option<HealerClaim> {
        let patients = &self.0[fighter.side];
        let found = (!patients.is_empty() && is_a_patient(fighter))
            .then(|| patients.binary_search_by_key(&id, |patient| patient.id));
        patients[found?.ok()?].call.filter(|call| call.is_heard)
    }

    fn set_call(&mut self, patient: Option<FighterId>, side: Side, call: Option<HealerClaim>) {
        if let Some(Ok(index)) = patient.map(|id| self.0[side].binary_search_by_key(&id, |patient| patient.id)) {
            self.0[side][index].call = call;
        }
    }

    fn claim(&mut self, id: FighterId, healer: &Healer, snapshot: &Snapshot) {
        let is_heard = healer.patient.is_some_and(|patient| snapshot[id].at.distance(snapshot[patient].at) < EARSHOT);
        let call = HealerClaim { healer: id, is_heard, has_begun: healer.is_working() };
        self.set_call(healer.patient, snapshot[id].side, Some(call));
    }
}

fn is_a_patient(fighter: &FighterView) -> bool {
    fighter.hp < fighter.max_hp && fighter.hp <= BADLY_HURT.max(fighter.max_hp / 2) && !fighter.is_lost
}

/// Lets each healer choose a patient, and start, continue or finish a heal.
pub fn heal(
    field: BattleView,
    entities: Res<FighterEntities>,
    (mut events, mut luck): (ResMut<StrideEvents>, ResMut<Luck>),
    mut patients: ResMut<Patients>,
    mut order: Local<Vec<FighterId>>,
    health: Query<&Health>,
    mut healers: Query<(&FighterId, &mut Healer, &mut CombatDice, &Perception, &FormationSlot)>,
) {
    let (setting, snapshot, now) = (&*field.setting, &*field.snapshot, field.clock.0);
    let health = |id| health.get(entities.entity(id)).expect("every fighter has health");
    let rethinks = now.is_multiple_of(THINK_TICKS);
    // Healers choose one after another, so they must do so in id order.
    order.clear();
    order.extend(healers.iter().filter(|(_, healer, ..)| rethinks || healer.patient.is_some()).map(|(&id, ..)| id));
    order.sort_unstable();
    if rethinks && !order.is_empty() {
        patients.0.values_mut().for_each(Vec::clear);
        for (id, hurt) in snapshot.all().filter(|(_, fighter)| is_a_patient(fighter)) {
            patients.0[hurt.side].push(Patient { id, call: None, approach: OnceLock::new() });
        }
        for (&id, healer, ..) in &healers {
            patients.claim(id, healer, snapshot);
        }
    }

    for &id in &*order {
        let Ok((_, mut healer, mut dice, perception, slot)) = healers.get_mut(entities.entity(id)) else { continue };
        let me = &snapshot[id];
        let is_free = me.is_in_play()
            && !perception.is_in_melee
            && slot.stance != Stance::Fleeing
            && healer.patient.is_none_or(|id| snapshot[id].side == me.side);
        // This uses the enemies' true positions, whether or not the fighters have noticed them.
        let can_work = |patient: FighterId, within: f32, berth: f32| {
            let (hurt, is_clear) = (&snapshot[patient], |at, berth| is_out_of_reach(at, berth, me.side, &field));
            me.at.distance(hurt.at) <= within && is_clear(me.at, 0.0) && (!hurt.is_up() || is_clear(hurt.at, berth))
        };
        let carries_on = healer.patient.zip(healer.working_since).is_some_and(|(patient, since)| {
            let is_spoilt = health(id).was_hit_since(since) || health(patient).was_hit_since(since);
            // A patient takes one stride to kneel, and another passes before the snapshot shows it.
            let is_still = now < since + THINK_TICKS
                || !snapshot[patient].is_up()
                || snapshot[patient].posture == CombatPosture::Exposed;
            is_still && !is_spoilt && !health(patient).is_lost && can_work(patient, CONTINUE_RANGE, 0.0)
        });
        patients.set_call(healer.patient, me.side, None);
        if !is_free || (healer.is_working() && !carries_on) {
            healer.give_up();
        }
        if is_free && rethinks && !healer.is_working() && now >= healer.looks_at {
            (healer.patient, healer.spot) = choose_patient(id, &healer, &patients, &field).unzip();
            let pause = if healer.patient.is_none() { THINK_TICKS + 1 } else { 0 };
            healer.looks_at = now + pause + patients.0.values().map(Vec::len).sum::<usize>() as u32 / PATIENTS_A_TICK;
        }
        let Some(patient) = healer.patient else { continue };
        let hurt = &snapshot[patient];
        if !healer.is_working()
            && can_work(patient, START_RANGE, OUT_OF_THE_LINE)
            && setting.ground.can_strike(me.at, hurt.at)
        {
            healer.working_since.get_or_insert(now);
        }
        patients.claim(id, &healer, snapshot);
        let Some(since) = healer.working_since else { continue };
        healer.spot = Some(hurt.at);
        let timed = healer.method == Healing::Timer;
        let seconds = if timed { RULES.healing_timer_seconds } else { setting.estimates[Assumption::IncantationTime] };
        if now < since + ticks(seconds) {
            continue;
        }
        let to = if timed || hurt.is_up() { hurt.max_hp } else { 1 };
        let (chance, is_good) =
            if timed { (1.0, true) } else { (healer.stones.chance(), healer.stones.draw(&mut dice.0)) };
        luck.note(me.side, (f32::from(is_good) - chance) * (hurt.worth_at(to) - hurt.worth_at(hurt.hp)));
        if is_good {
            events.push(now, id, Event::Healed { patient, to, was_down: !hurt.is_up() });
        } else {
            let bar = usize::from(healer.stones.good) % MAX_BARRED;
            healer.barred[bar] = (patient, now + ticks(RULES.runestones.barred_seconds));
            events.push(now, id, Event::DrewBadStone { patient });
        }
        patients.set_call(Some(patient), me.side, None);
        healer.give_up();
    }
}

/// Whether `at` is more than `berth` outside the reach of every enemy of `side`.
fn is_out_of_reach(at: Vec2, berth: f32, side: Side, BattleView { setting, snapshot, .. }: &BattleView) -> bool {
    let weapons = &setting.estimates.weapons;
    snapshot.near(side.enemy(), at, weapons[Weapon::Pike].reach + berth).all(|near| {
        let foe = &snapshot[near.id];
        let reach = weapons[foe.weapon].reach + berth;
        near.distance_squared > reach * reach || !setting.ground.can_strike(at, foe.at)
    })
}

/// The nearest patient who can be reached in safety, and where to kneel.
fn choose_patient(
    id: FighterId,
    healer: &Healer,
    patients: &Patients,
    field: &BattleView,
) -> Option<(FighterId, Vec2)> {
    let (ground, estimates, snapshot) = (&field.setting.ground, &field.setting.estimates, &*field.snapshot);
    let (me, now) = (&snapshot[id], field.clock.0);
    let is_safe = |at| is_out_of_reach(at, estimates[TuningParam::HealerDanger], me.side, field);
    let mut best = (estimates[TuningParam::FurthestCall], None);
    for patient in &patients.0[me.side] {
        let hurt = &snapshot[patient.id];
        let habit = if healer.patient == Some(patient.id) { SAME_PATIENT_BONUS } else { 0.0 };
        let cost =
            me.at.distance(hurt.at) + if hurt.is_up() { estimates[TuningParam::DownedFirst] } else { 0.0 } - habit;
        if cost >= best.0 || patient.id == id || patient.call.is_some() {
            continue;
        }
        let is_busy = hurt.is_up()
            && (hurt.posture == CombatPosture::Running || hurt.velocity.length_squared() > MARCHING_SQUARED);
        if is_busy || !healer.may_heal(patient.id, now) {
            continue;
        }
        let apart = if hurt.is_up() && !is_out_of_reach(hurt.at, OUT_OF_THE_LINE, me.side, field) {
            BEHIND_THE_LINE
        } else {
            BEDSIDE
        };
        let beside = |away: Vec2| ground.inside(hurt.at + away.normalize_or_zero() * apart);
        let standing_over = || {
            [STANDING_OVER / 2.0, STANDING_OVER]
                .into_iter()
                .find_map(|radius| snapshot.nearest(me.side.enemy(), hurt.at, radius))
        };
        let approach = || match standing_over().map(|foe| beside(-foe.offset)) {
            None => Approach::AnySide,
            Some(bedside) if is_safe(bedside) => Approach::From(bedside),
            Some(_) => Approach::TooDangerous,
        };
        let bedside = match *patient.approach.get_or_init(approach) {
            Approach::AnySide => beside(me.at - hurt.at),
            Approach::From(bedside) => bedside,
            Approach::TooDangerous => continue,
        };
        if is_safe(me.at.midpoint(bedside)) && ground.route(me.at, bedside).is_some() {
            best = (cost, Some((patient.id, bedside)));
        }
    }
    best.1
}
