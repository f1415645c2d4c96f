//! Shots, and their flight. Writes [`TickEvents`], the [`Missiles`] in flight, and a shooter's [`Quiver`].

use super::*;

const LOOSED_AT: f32 = 1.5;
const AIMED_AT: f32 = 1.1;
const HEAD_HEIGHT: f32 = 1.8;
/// How far a crew can stand from their machine and still work it.
const AT_THE_MACHINE: f32 = 2.5;
/// The furthest that anyone runs from where the snapshot's grid has them.
const DRIFT: f32 = 1.2;
/// How many of the likeliest targets a shooter checks for a clear shot.
const CANDIDATES: usize = 4;
/// What multiplies a target's squared distance when they are behind a shield, and when they are among the shooter's friends.
const SHIELDED: f32 = 1.8;
const ENGAGED: f32 = 1.3;

#[derive(Component, Debug)]
pub struct Quiver {
    pub launcher: Launcher,
    pub shots: u16,
    /// Where their target stood when they last took aim.
    pub mark: Option<Vec2>,
    ready_at: u32,
    drawing: Option<Draw>,
    stones: Runestones,
}

/// A shot being aimed, or a fireball being said.
#[derive(Debug, Clone, Copy)]
struct Draw {
    target: FighterId,
    since: u32,
}

impl Quiver {
    pub fn new(launcher: Launcher, estimates: &Estimates, dice: &mut Dice) -> Self {
        let own = &estimates.launchers[launcher];
        Self {
            launcher,
            shots: (estimates.assumable[Assumption::Ammunition] * own.ammunition).ceil() as u16,
            mark: None,
            ready_at: ticks(dice.between(0.0, own.reload / 2.0)),
            drawing: None,
            stones: Runestones::default(),
        }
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

    /// A hit spoils the shot, but someone who is still standing keeps their eye on the mark.
    pub fn interrupt(&mut self, is_up: bool) {
        (self.drawing, self.mark) = (None, self.mark.filter(|_| is_up));
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Missile {
    pub launcher: Launcher,
    pub shooter: FighterId,
    pub from: Vec2,
    pub heading: Vec2,
    /// Metres from `from` to where it was aimed, and how high it rises above the straight line on the way.
    length: f32,
    rise: f32,
    /// Metres flown, and flown each tick.
    pub flown: f32,
    pub stride: f32,
}

impl Missile {
    fn towards(launcher: Launcher, shooter: FighterId, from: Vec2, aim: Vec2, estimates: &Estimates) -> Self {
        let own = &estimates.launchers[launcher];
        let length = from.distance(aim).max(0.5);
        let heading = (aim - from).normalize_or(Vec2::X);
        let (rise, stride) = (own.arc * length, own.speed * TICK_SECONDS);
        Self { launcher, shooter, from, heading, length, rise, flown: 0.0, stride }
    }

    pub fn position(&self, flown: f32) -> Vec2 {
        self.from + self.heading * flown
    }

    pub fn height(&self, flown: f32) -> f32 {
        let share = flown / self.length;
        LOOSED_AT + (AIMED_AT - LOOSED_AT) * share + 4.0 * self.rise * share * (1.0 - share)
    }

    /// The first fighter within `berth` of the flight between two distances, and low enough to be hit.
    fn first_in_the_way(&self, from: f32, to: f32, berth: f32, snapshot: &Snapshot) -> Option<FighterId> {
        let (start, end) = (self.position(from), self.position(to));
        let mut first = None::<(f32, FighterId)>;
        snapshot.near(start.midpoint(end), (to - from) / 2.0 + berth + DRIFT, |near| {
            let at = snapshot[near.id].at;
            let flown = (at - self.from).dot(self.heading);
            let is_hit = snapshot[near.id].is_up()
                && flown > 2.0 * BODY_RADIUS
                && nearest_on(start, end, at).distance_squared(at) < berth * berth
                && (0.0..HEAD_HEIGHT).contains(&self.height(flown));
            if is_hit && near.id != self.shooter && first.is_none_or(|(nearest, _)| flown < nearest) {
                first = Some((flown, near.id));
            }
        });
        first.map(|(_, id)| id)
    }
}

/// Each with dice of its own, so that the order they are kept in decides nothing.
#[derive(Resource, Default)]
pub struct Missiles(pub Vec<(Missile, Dice)>);

pub fn shoot(
    setting: Res<Setting>,
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    mut events: ResMut<TickEvents>,
    mut missiles: ResMut<Missiles>,
    mut shooters: Query<(&FighterId, &mut Quiver, &mut OwnDice, &Skill, &Focus, &Slot)>,
) {
    let (estimates, now) = (&setting.estimates, clock.0);
    for (&id, mut quiver, mut dice, &skill, focus, slot) in &mut shooters {
        let (me, launcher, dice) = (&snapshot[id], quiver.launcher, &mut dice.0);
        let battery = || AT_THE_MACHINE + setting.squad(me.squad).ranks.width() / 2.0;
        if launcher == Launcher::WarMachine && me.at.distance(setting.fighter(id).at) > battery() {
            // A crew that has left its machine fights on with short swords.
            quiver.shots = 0;
        }
        let is_free = me.is_up() && !focus.is_in_melee && slot.stance != Stance::Passing;
        // An incantation, once begun, is seen through.
        if quiver.shots == 0 || !(is_free || quiver.is_casting()) {
            (quiver.drawing, quiver.mark) = (None, None);
            continue;
        }
        let Some(draw) = quiver.drawing else {
            if now >= quiver.ready_at && now % THINK_TICKS == focus.phase {
                quiver.drawing =
                    pick_target(id, launcher, &snapshot, &setting).map(|target| Draw { target, since: now });
                if quiver.drawing.is_none() {
                    (quiver.ready_at, quiver.mark) = (now + TICKS_PER_SECOND, None);
                }
            }
            continue;
        };

        let casts = launcher == Launcher::Fireball;
        let seconds = if casts { estimates.assumable[Assumption::IncantationTime] } else { estimates[Knob::AimTime] };
        if now < draw.since + ticks(seconds) {
            quiver.mark = Some(snapshot[draw.target].at);
            continue;
        }
        (quiver.drawing, quiver.mark) = (None, None);
        let Some(target) = pick_target(id, launcher, &snapshot, &setting) else { continue };
        quiver.ready_at = now + ticks(estimates.launchers[launcher].reload * dice.between(0.85, 1.15));
        quiver.shots -= 1;
        if casts && !quiver.stones.draw(dice) {
            events.push(id, Event::Backfired);
            continue;
        }
        let aim = aim(me, &snapshot[target], launcher, skill, estimates, dice);
        missiles.0.push((Missile::towards(launcher, id, me.at, aim, estimates), dice.fork()));
        events.push(id, Event::Shot { at: target, with: launcher });
    }
}

/// The likeliest enemy in range that can be shot at without a friend or a wall in the way.
fn pick_target(id: FighterId, launcher: Launcher, snapshot: &Snapshot, deployment: &Deployment) -> Option<FighterId> {
    let (me, Deployment { estimates, ground, .. }) = (&snapshot[id], deployment);
    let range = estimates.range(launcher) * (1.0 + estimates[Knob::RangePerHeight] * ground.height(me.at));
    let mut likeliest = [(f32::INFINITY, id); CANDIDATES];
    snapshot.near_each(me.at, me.side, 0.0, range, |near| {
        if near.distance_squared > likeliest[CANDIDATES - 1].0 {
            return;
        }
        let foe = &snapshot[near.id];
        let is_shielded = foe.cover_from(me.at, || foe.is_guarded) == Cover::Covered;
        let cost = near.distance_squared
            * if is_shielded { SHIELDED } else { 1.0 }
            * if foe.is_in_melee { ENGAGED } else { 1.0 };
        if let Some(place) = likeliest.iter().position(|&(other, _)| cost < other) {
            likeliest[place..].rotate_right(1);
            likeliest[place] = (cost, near.id);
        }
    });
    likeliest.into_iter().map(|(_, target)| target).filter(|&target| target != id).find(|&target| {
        let flight = Missile::towards(launcher, id, me.at, snapshot[target].at, estimates);
        let first = flight.first_in_the_way(0.0, flight.length, BODY_RADIUS + 0.2, snapshot);
        ground.can_strike(me.at, snapshot[target].at) && first.is_none_or(|first| snapshot[first].side != me.side)
    })
}

/// Ahead of a moving target, and off by more the further it is and the faster the shooter moves.
fn aim(
    me: &FighterView,
    foe: &FighterView,
    launcher: Launcher,
    skill: Skill,
    estimates: &Estimates,
    dice: &mut Dice,
) -> Vec2 {
    let own = &estimates.launchers[launcher];
    let line = foe.at + foe.velocity * me.at.distance(foe.at) / own.speed - me.at;
    let scatter = own.scatter * (1.0 + estimates[Knob::MovingScatter] * me.velocity.length()) / estimates.skill[skill];
    me.at + line * (1.0 + 2.0 * scatter * dice.bell()) + right_of(line) * scatter * dice.bell()
}

pub fn fly(
    setting: Res<Setting>,
    snapshot: Res<Snapshot>,
    mut events: ResMut<TickEvents>,
    mut missiles: ResMut<Missiles>,
) {
    // A shooter's missiles stay in the order shot, because the sort is stable.
    missiles.0.sort_by_key(|(missile, _)| missile.shooter);
    missiles.0.retain_mut(|(missile, dice)| {
        let (from, to) = (missile.flown, missile.flown + missile.stride);
        missile.flown = to;
        let start = missile.position(from);
        let victim = missile.first_in_the_way(from, to, BODY_RADIUS, &snapshot);
        let end = victim.map_or(missile.position(to), |victim| snapshot[victim].at);
        if is_stopped(&setting, start, end, dice) {
            return false;
        }
        if let Some(defender) = victim {
            let means = Means::Missile(missile.launcher);
            let cover = snapshot.cover(defender, snapshot[defender].at - missile.heading);
            let result = land(means, cover, snapshot[defender].weapon, &setting.estimates, dice);
            events.push(missile.shooter, Event::Attacked(Attack { defender, means, cover, result }));
        }
        victim.is_none() && missile.height(to) > 0.0
    });
}

fn is_stopped(Deployment { ground, estimates, .. }: &Deployment, start: Vec2, end: Vec2, dice: &mut Dice) -> bool {
    !ground.can_strike(start, end)
        || (ground.is_in(Terrain::Forest, start.midpoint(end))
            && dice.chance(estimates[Knob::ForestStops] * start.distance(end)))
}
