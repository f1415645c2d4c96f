//! Missiles in flight. Writes the [`Missiles`] and [`StrideEvents`].

use super::Defence;
use crate::games::swordcraft::sim::world::prelude::*;

/// The height (m) at which a missile is released.
const RELEASE_HEIGHT: f32 = 1.5;
/// The height (m) that a missile is aimed at.
const AIM_HEIGHT: f32 = 1.1;
const HEAD_HEIGHT: f32 = 1.8;
/// The furthest (m) that a fighter moves in a tick.
const MAX_MOVE_PER_TICK: f32 = 0.5;
/// The longest stretch of a flight (m) that one grid search covers.
const LONGEST_SEARCH: f32 = 7.0;

#[derive(Debug, Clone, Copy)]
pub struct Missile {
    pub launcher: Launcher,
    pub shooter: FighterId,
    pub from: Vec2,
    pub heading: Vec2,
    /// Metres from `from` to the point aimed at.
    pub(super) length: f32,
    /// The height (m) of the arc above the straight line.
    rise: f32,
    /// Metres flown so far.
    pub flown: f32,
    /// Metres flown each tick.
    pub pace: f32,
    /// The missile has landed, and is kept until the next stride only for the recording.
    is_spent: bool,
    /// Metres flown when this stride began.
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
        RELEASE_HEIGHT + (AIM_HEIGHT - RELEASE_HEIGHT) * share + 4.0 * self.rise * share * (1.0 - share)
    }

    /// The first fighter of `side` in the missile's path between `from` and `to` metres along the flight, with the
    /// metres flown to them. Fighters are taken where they stood `ticks_ago`. `berth` gives the path's half-width (m)
    /// at each distance flown.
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
        let radius = apart / 2.0 + berth(to) + MAX_MOVE_PER_TICK * ticks_ago as f32;
        let mut first = None::<(f32, FighterId)>;
        for circle in 0..circles {
            for near in snapshot.near(side, self.position(from + apart * (circle as f32 + 0.5)), radius) {
                let offset = snapshot[near.id].at_before(ticks_ago) - self.from;
                let (flown, aside) = (offset.dot(self.heading), offset.perp_dot(self.heading));
                let beyond = flown - flown.clamp(from, to);
                let is_hit = aside * aside + beyond * beyond < berth(flown) * berth(flown)
                    && flown > 2.0 * BODY_RADIUS
                    && (0.0..HEAD_HEIGHT).contains(&self.height(flown));
                if is_hit && near.id != self.shooter && first.is_none_or(|(nearest, _)| flown < nearest) {
                    first = Some((flown, near.id));
                }
            }
            if first.is_some_and(|(flown, _)| flown < from + apart * (circle + 1) as f32) {
                break;
            }
        }
        first
    }

    /// Advances the flight by one tick, which is `ticks_ago` before the end of the stride. Returns the fighter struck.
    fn fly(
        &mut self,
        ticks_ago: u32,
        BattleView { setting, snapshot, .. }: &BattleView,
        dice: &mut Dice,
    ) -> Option<FighterId> {
        let stretch @ [from, to] = [self.flown, self.flown + self.pace];
        let of_each = Side::BOTH.map(|side| self.first_in_the_way(side, stretch, ticks_ago, |_| BODY_RADIUS, snapshot));
        let victim = of_each.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0));
        self.flown = victim.map_or(to, |(flown, _)| flown);
        let is_stopped = is_stopped(setting, self.position(from), self.position(self.flown), dice);
        self.is_spent = is_stopped || victim.is_some() || self.height(to) <= 0.0;
        victim.filter(|_| !is_stopped).map(|(_, id)| id)
    }
}

/// The missiles in flight. Each has its own dice, so that their order in the list decides nothing.
#[derive(Resource, Clone, Default)]
pub struct Missiles(pub Vec<(Missile, Dice)>);

pub fn move_missiles(
    field: BattleView,
    (mut events, mut luck): (ResMut<StrideEvents>, ResMut<Luck>),
    mut missiles: ResMut<Missiles>,
) {
    let BattleView { setting, clock, snapshot } = &field;
    missiles.0.retain(|(missile, _)| !missile.is_spent);
    // A shooter's missiles stay in the order shot, because the sort is stable.
    missiles.0.sort_by_key(|(missile, _)| missile.shooter);
    for (missile, dice) in &mut missiles.0 {
        missile.flown_before = missile.flown;
        for tick in clock.0..clock.next_stride() {
            if let Some(defender) = missile.fly(clock.next_stride() - tick, &field, dice) {
                let (means, foe) = (AttackMethod::Missile(missile.launcher), &snapshot[defender]);
                let cover = snapshot.cover(defender, foe.at - missile.heading);
                let defence = Defence::against(means, cover, foe.weapon, &setting.estimates);
                let result = defence.roll(dice);
                luck.note(foe.side, defence.expected_loss(foe) - result.loss_to(foe));
                let attack = Attack { defender, means, cover, meets_guard: false, result };
                events.push(tick, missile.shooter, Event::Attacked(attack));
            }
            if missile.is_spent {
                break;
            }
        }
    }
}

fn is_stopped(setting: &BattleConfig, start: Vec2, end: Vec2, dice: &mut Dice) -> bool {
    let (ground, estimates) = (&setting.ground, &setting.estimates);
    !ground.can_strike(start, end)
        || (ground.is_in(Terrain::Forest, start.midpoint(end))
            && dice.chance(estimates[TuningParam::ForestStops] * start.distance(end)))
}
