//! Missiles in flight. Writes the [`Missiles`] and [`StrideEvents`].

use super::*;

const LOOSED_AT: f32 = 1.5;
const AIMED_AT: f32 = 1.1;
const HEAD_HEIGHT: f32 = 1.8;
/// How far someone runs in a tick, at the most.
const DRIFT: f32 = 0.5;
const LONGEST_SEARCH: f32 = 7.0;

#[derive(Debug, Clone, Copy)]
pub struct Missile {
    pub launcher: Launcher,
    pub shooter: FighterId,
    pub from: Vec2,
    pub heading: Vec2,
    /// Metres from `from` to where it was aimed, and how high it rises above the straight line on the way.
    pub(super) length: f32,
    rise: f32,
    /// Metres flown, and flown each tick.
    pub flown: f32,
    pub pace: f32,
    /// It has landed, and is kept until the next stride only for whoever is watching.
    is_spent: bool,
    /// Metres that it had flown as this stride began.
    pub flown_before: f32,
}

impl Missile {
    pub(super) fn towards(
        launcher: Launcher,
        shooter: FighterId,
        from: Vec2,
        aim: Vec2,
        estimates: &Estimates,
    ) -> Self {
        let own = &estimates.launchers[launcher];
        let length = from.distance(aim).max(0.5);
        let heading = (aim - from).normalize_or(Vec2::X);
        let (rise, pace) = (own.arc * length, own.speed * TICK_SECONDS);
        Self { launcher, shooter, from, heading, length, rise, flown: 0.0, pace, is_spent: false, flown_before: 0.0 }
    }

    pub fn position(&self, flown: f32) -> Vec2 {
        self.from + self.heading * flown
    }

    pub fn height(&self, flown: f32) -> f32 {
        let share = flown / self.length;
        LOOSED_AT + (AIMED_AT - LOOSED_AT) * share + 4.0 * self.rise * share * (1.0 - share)
    }

    /// The first of `side` within their `berth` of a stretch of the flight and low enough to be hit, with the metres
    /// flown to them. They stand where they did so many `ticks_ago`. The berth goes by the metres flown.
    pub(super) fn first_in_the_way(
        &self,
        side: Side,
        [from, to]: [f32; 2],
        ticks_ago: u32,
        berth: impl Fn(f32) -> f32,
        snapshot: &Snapshot,
    ) -> Option<(f32, FighterId)> {
        // A circle round the whole of a long flight would take in most of an army.
        let circles = ((to - from) / LONGEST_SEARCH) as u32 + 1;
        let apart = (to - from) / circles as f32;
        let radius = apart / 2.0 + berth(to) + DRIFT * ticks_ago as f32;
        let mut first = None::<(f32, FighterId)>;
        for circle in 0..circles {
            snapshot.near(side, self.position(from + apart * (circle as f32 + 0.5)), radius, |near| {
                let offset = snapshot[near.id].at_before(ticks_ago) - self.from;
                let (flown, aside) = (offset.dot(self.heading), offset.perp_dot(self.heading));
                let beyond = flown - flown.clamp(from, to);
                let is_hit = aside * aside + beyond * beyond < berth(flown) * berth(flown)
                    && flown > 2.0 * BODY_RADIUS
                    && (0.0..HEAD_HEIGHT).contains(&self.height(flown));
                if is_hit && near.id != self.shooter && first.is_none_or(|(nearest, _)| flown < nearest) {
                    first = Some((flown, near.id));
                }
            });
            if first.is_some_and(|(flown, _)| flown < from + apart * (circle + 1) as f32) {
                break;
            }
        }
        first
    }

    /// A tick's flight, so many `ticks_ago`. Gives whom it strikes.
    fn fly(&mut self, ticks_ago: u32, Field { setting, snapshot, .. }: &Field, dice: &mut Dice) -> Option<FighterId> {
        let stretch @ [from, to] = [self.flown, self.flown + self.pace];
        let of_each = Side::BOTH.map(|side| self.first_in_the_way(side, stretch, ticks_ago, |_| BODY_RADIUS, snapshot));
        let victim = of_each.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0));
        self.flown = victim.map_or(to, |(flown, _)| flown);
        let is_stopped = is_stopped(setting, self.position(from), self.position(self.flown), dice);
        self.is_spent = is_stopped || victim.is_some() || self.height(to) <= 0.0;
        victim.filter(|_| !is_stopped).map(|(_, id)| id)
    }
}

/// Each with dice of its own, so that the order they are kept in decides nothing.
#[derive(Resource, Default)]
pub struct Missiles(pub Vec<(Missile, Dice)>);

pub fn fly(field: Field, mut events: ResMut<StrideEvents>, mut missiles: ResMut<Missiles>) {
    let Field { setting, clock, snapshot } = &field;
    missiles.0.retain(|(missile, _)| !missile.is_spent);
    // A shooter's missiles stay in the order shot, because the sort is stable.
    missiles.0.sort_by_key(|(missile, _)| missile.shooter);
    for (missile, dice) in &mut missiles.0 {
        missile.flown_before = missile.flown;
        for tick in clock.0..clock.next_stride() {
            if let Some(defender) = missile.fly(clock.next_stride() - tick, &field, dice) {
                let means = Means::Missile(missile.launcher);
                let cover = snapshot.cover(defender, snapshot[defender].at - missile.heading);
                let result = land(means, cover, snapshot[defender].weapon, &setting.estimates, dice);
                let attack = Attack { defender, means, cover, meets_guard: false, result };
                events.push(tick, missile.shooter, Event::Attacked(attack));
            }
            if missile.is_spent {
                break;
            }
        }
    }
}

fn is_stopped(setting: &Setting, start: Vec2, end: Vec2, dice: &mut Dice) -> bool {
    let (ground, estimates) = (&setting.ground, &setting.estimates);
    !ground.can_strike(start, end)
        || (ground.is_in(Terrain::Forest, start.midpoint(end))
            && dice.chance(estimates[Knob::ForestStops] * start.distance(end)))
}
