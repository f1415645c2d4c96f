//! Missiles in flight. Writes the [`Missiles`] and [`TickEvents`].

use super::*;

const LOOSED_AT: f32 = 1.5;
const AIMED_AT: f32 = 1.1;
const HEAD_HEIGHT: f32 = 1.8;
/// The furthest that anyone runs from where the snapshot's grid has them.
const DRIFT: f32 = 1.2;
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
    pub stride: f32,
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

    /// The first fighter within their `berth` of a stretch of the flight, and low enough to be hit. The berth may
    /// depend on who they are and on the metres flown, and is never over `widest`.
    pub(super) fn first_in_the_way(
        &self,
        [from, to]: [f32; 2],
        widest: f32,
        berth: impl Fn(Side, f32) -> f32,
        snapshot: &Snapshot,
    ) -> Option<FighterId> {
        let (start, end) = (self.position(from), self.position(to));
        // A circle round the whole of a long flight would take in most of an army.
        let circles = ((to - from) / LONGEST_SEARCH) as u32 + 1;
        let apart = (to - from) / circles as f32;
        let mut first = None::<(f32, FighterId)>;
        for circle in 0..circles {
            snapshot.near(self.position(from + apart * (circle as f32 + 0.5)), apart / 2.0 + widest + DRIFT, |near| {
                let at = snapshot[near.id].at;
                let flown = (at - self.from).dot(self.heading);
                let berth = berth(near.side, flown);
                let is_hit = (at - self.from).perp_dot(self.heading).abs() < 2.0 * berth
                    && snapshot[near.id].is_up()
                    && flown > 2.0 * BODY_RADIUS
                    && nearest_on(start, end, at).distance_squared(at) < berth * berth
                    && (0.0..HEAD_HEIGHT).contains(&self.height(flown));
                if is_hit && near.id != self.shooter && first.is_none_or(|(nearest, _)| flown < nearest) {
                    first = Some((flown, near.id));
                }
            });
            if first.is_some_and(|(flown, _)| flown < from + apart * (circle + 1) as f32) {
                break;
            }
        }
        first.map(|(_, id)| id)
    }
}

/// Each with dice of its own, so that the order they are kept in decides nothing.
#[derive(Resource, Default)]
pub struct Missiles(pub Vec<(Missile, Dice)>);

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
        let victim = missile.first_in_the_way([from, to], BODY_RADIUS, |_, _| BODY_RADIUS, &snapshot);
        let end = victim.map_or(missile.position(to), |victim| snapshot[victim].at);
        if is_stopped(&setting, start, end, dice) {
            return false;
        }
        if let Some(defender) = victim {
            let means = Means::Missile(missile.launcher);
            let cover = snapshot.cover(defender, snapshot[defender].at - missile.heading);
            let result = land(means, cover, snapshot[defender].weapon, &setting.estimates, dice);
            events
                .push(missile.shooter, Event::Attacked(Attack { defender, means, cover, meets_guard: false, result }));
        }
        victim.is_none() && missile.height(to) > 0.0
    });
}

fn is_stopped(setting: &Setting, start: Vec2, end: Vec2, dice: &mut Dice) -> bool {
    let (ground, estimates) = (&setting.ground, &setting.estimates);
    !ground.can_strike(start, end)
        || (ground.is_in(Terrain::Forest, start.midpoint(end))
            && dice.chance(estimates[Knob::ForestStops] * start.distance(end)))
}
