//! Aiming and shooting. Writes [`StrideEvents`], the [`Missiles`], and each shooter's [`Quiver`].

use super::{Missile, Missiles, Runestones};
use crate::games::swordcraft::sim::world::prelude::*;

/// How far (m) a crew can stand from their machine and still work it.
const AT_THE_MACHINE: f32 = 2.5;
/// How many of the likeliest targets a shooter checks for a clear shot.
const CANDIDATES: usize = 4;
/// Multiplies the cost (squared distance) of a target who is behind a shield.
const SHIELDED: f32 = 1.8;
/// Multiplies the cost of a target who is engaged with the shooter's friends.
const ENGAGED: f32 = 1.3;
/// Multiplies the cost of a target whom the squad has been told to attack.
const MARKED: f32 = 0.05;
/// The range of the random multiplier on the reload time.
const RELOAD_JITTER: (f32, f32) = (0.85, 1.15);
/// The seconds that a shooter with no clear shot waits before looking again.
const RETRY_SECONDS: f32 = 2.0;
/// How wide (m) of a friend's centre a shot must pass, before allowing for scatter.
const CLEAR_SHOT: f32 = BODY_RADIUS + 0.2;

/// A shooter's missile weapon, ammunition and aim.
#[derive(Component, Debug, Clone)]
pub struct Quiver {
    pub launcher: Launcher,
    pub shots: u16,
    /// The target's position when the shooter last took aim.
    pub mark: Option<Vec2>,
    ready_at: u32,
    drawing: Option<PendingShot>,
    stones: Runestones,
}

/// A shot being aimed, or a fireball being cast.
#[derive(Debug, Clone, Copy)]
struct PendingShot {
    target: FighterId,
    since: u32,
}

impl Quiver {
    pub fn new(launcher: Launcher, estimates: &Estimates, dice: &mut Dice) -> Self {
        let ready_at = ticks(dice.between(0.0, estimates.launchers[launcher].reload / 2.0));
        let mut quiver =
            Self { launcher, shots: 0, mark: None, ready_at, drawing: None, stones: Runestones::default() };
        quiver.restock(estimates);
        quiver
    }

    /// Refills the ammunition and the runestones, as at a spawn.
    pub fn restock(&mut self, estimates: &Estimates) {
        self.shots = (estimates[Assumption::Ammunition] * estimates.launchers[self.launcher].ammunition).ceil() as u16;
        self.stones = Runestones::default();
    }

    pub fn is_drawing(&self) -> bool {
        self.drawing.is_some()
    }

    pub fn is_casting(&self) -> bool {
        self.launcher == Launcher::Fireball && self.drawing.is_some()
    }

    pub fn casting_at(&self) -> Option<Vec2> {
        self.mark.filter(|_| self.launcher == Launcher::Fireball)
    }

    /// Spoils the shot being aimed, after a hit. A shooter who is still standing keeps facing the mark.
    pub fn interrupt(&mut self, is_up: bool) {
        (self.drawing, self.mark) = (None, self.mark.filter(|_| is_up));
    }
}

pub fn shoot(
    BattleView { setting, clock, snapshot }: BattleView,
    briefings: Res<Briefings>,
    (mut events, mut luck): (ResMut<StrideEvents>, ResMut<Luck>),
    mut missiles: ResMut<Missiles>,
    mut shooters: Query<(&FighterId, &mut Quiver, &mut CombatDice, &Perception, &FormationSlot)>,
) {
    let (estimates, now) = (&setting.estimates, clock.0);
    for (&id, mut quiver, mut dice, perception, slot) in &mut shooters {
        let (me, launcher, dice) = (&snapshot[id], quiver.launcher, &mut dice.0);
        let targets = setting.targets(briefings.0[me.squad.index()].command);
        let battery = || AT_THE_MACHINE + setting.squad(me.squad).ranks.width() / 2.0;
        if launcher == Launcher::WarMachine && me.at.distance(setting.fighter(id).at) > battery() {
            // A crew that has left its machine fights on with short swords.
            quiver.shots = 0;
        }
        let is_free =
            me.is_in_play() && !perception.is_engaged && !matches!(slot.stance, Stance::Passing | Stance::Fleeing);
        // An incantation, once begun, is seen through.
        if quiver.shots == 0 || !(is_free || quiver.is_casting()) {
            (quiver.drawing, quiver.mark) = (None, None);
            continue;
        }
        let Some(draw) = quiver.drawing else {
            if now >= quiver.ready_at && now % THINK_TICKS == perception.phase {
                quiver.drawing = pick_target(id, launcher, targets, &snapshot, &setting)
                    .map(|target| PendingShot { target, since: now });
                if quiver.drawing.is_none() {
                    (quiver.ready_at, quiver.mark) = (now + ticks(RETRY_SECONDS), None);
                }
            }
            continue;
        };

        let casts = launcher == Launcher::Fireball;
        let seconds = if casts { estimates[Assumption::IncantationTime] } else { estimates[TuningParam::AimTime] };
        if now < draw.since + ticks(seconds) {
            quiver.mark = Some(snapshot[draw.target].at);
            continue;
        }
        (quiver.drawing, quiver.mark) = (None, None);
        let is_still_on =
            |&target: &FighterId| snapshot[target].is_up() && is_clear_shot(id, target, launcher, &snapshot, &setting);
        let target =
            Some(draw.target).filter(is_still_on).or_else(|| pick_target(id, launcher, targets, &snapshot, &setting));
        let Some(target) = target else { continue };
        let own = &estimates.launchers[launcher];
        quiver.ready_at = now + ticks(own.reload * dice.between(RELOAD_JITTER.0, RELOAD_JITTER.1));
        quiver.shots -= 1;
        let unsteadiness = 1.0 + estimates[TuningParam::MovingScatter] * me.velocity.length();
        let aim = aim(me, &snapshot[target], own.speed, own.scatter * unsteadiness / me.prowess.sqrt(), dice);
        missiles.0.push((Missile::towards(launcher, id, me.at, aim, estimates), dice.fork()));
        events.push(now, id, Event::Shot { at: target, with: launcher });
        // The stone is drawn after the throw, so the fireball flies even if it backfires.
        if casts {
            let (chance, is_good) = (quiver.stones.chance(), quiver.stones.draw(dice));
            luck.note(me.side, (f32::from(is_good) - chance) * me.worth_at(me.hp));
            if !is_good {
                events.push(now, id, Event::Backfired);
            }
        }
    }
}

/// The best enemy in range with no friend or wall in the way. Those in `targets` are strongly preferred.
fn pick_target(
    id: FighterId,
    launcher: Launcher,
    targets: &[FighterId],
    snapshot: &Snapshot,
    setting: &BattleConfig,
) -> Option<FighterId> {
    let (me, estimates, ground) = (&snapshot[id], &setting.estimates, &setting.ground);
    let range = estimates.range(launcher) * (1.0 + estimates[TuningParam::RangePerHeight] * ground.height(me.at));
    let mut likeliest = [(f32::INFINITY, id); CANDIDATES];
    for near in snapshot.near(me.side.enemy(), me.at, range) {
        let distance = near.distance_squared * if targets.binary_search(&near.id).is_ok() { MARKED } else { 1.0 };
        if distance > likeliest[CANDIDATES - 1].0 {
            continue;
        }
        let foe = &snapshot[near.id];
        let is_shielded = foe.cover_from(me.at, || foe.is_guarded) == Cover::Covered;
        let cost = distance * if is_shielded { SHIELDED } else { 1.0 } * if foe.is_engaged { ENGAGED } else { 1.0 };
        if let Some(place) = likeliest.iter().position(|&(other, _)| cost < other) {
            likeliest[place..].rotate_right(1);
            likeliest[place] = (cost, near.id);
        }
    }
    let mut likeliest = likeliest.into_iter().map(|(_, target)| target).filter(|&target| target != id);
    likeliest.find(|&target| is_clear_shot(id, target, launcher, snapshot, setting))
}

fn is_clear_shot(
    id: FighterId,
    target: FighterId,
    launcher: Launcher,
    snapshot: &Snapshot,
    setting: &BattleConfig,
) -> bool {
    let (me, mark, estimates) = (&snapshot[id], snapshot[target].at, &setting.estimates);
    let flight = Missile::towards(launcher, id, me.at, mark, estimates);
    let wide_of_friends = |flown: f32| CLEAR_SHOT + estimates.launchers[launcher].scatter * flown;
    let friend = flight.first_in_the_way(me.side, [0.0, flight.length], 0, wide_of_friends, snapshot);
    let foe_comes_first = |(flown, _)| {
        let foe = flight.first_in_the_way(me.side.enemy(), [0.0, flown], 0, |_| BODY_RADIUS, snapshot);
        foe.is_some_and(|(sooner, _)| sooner < flown)
    };
    friend.is_none_or(foe_comes_first) && setting.ground.can_strike(me.at, mark)
}

/// The point that a shot goes towards: it leads a moving target, with a random error of `scatter` per metre.
fn aim(me: &FighterView, foe: &FighterView, speed: f32, scatter: f32, dice: &mut Dice) -> Vec2 {
    let line = foe.at + foe.velocity * me.at.distance(foe.at) / speed - me.at;
    me.at + line * (1.0 + 2.0 * scatter * dice.bell()) + right_of(line) * scatter * dice.bell()
}
