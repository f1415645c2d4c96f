//! How each objective stands for one side: what it is worth, who is committed to it, and who threatens it.

use tiny_sort::stable::sort_by;

use crate::games::swordcraft::sim::{
    squad::{Overview, facts::SquadSummary},
    world::prelude::*,
};

/// An enemy squad further than this (m) from where it is heading is on the march.
const ON_THE_MARCH: f32 = 8.0;
/// Added to an enemy's distance (m) from each point, so that the nearest does not get all of the threat too soon.
const IN_TWO_MINDS: f32 = 8.0;
/// An enemy who stands within the first distance (m) of a point is there for it. From the second, they may go anywhere.
const SETTLED: (f32, f32) = (6.0, 14.0);
/// The threat to an objective that no enemy is making for: so many fighters, plus this fraction of its share of them all.
const SURPRISE: (f32, f32) = (0.7, 0.03);
/// What holding a point already multiplies one's numbers by.
const IN_POSSESSION: f32 = 1.15;
/// A point that stays taken is as safe with nobody on it as with this fraction of the surprise threat.
const STAYS_TAKEN: f32 = 0.6;
/// A squad under orders counts at an objective that it is making for, to within this distance (m).
const THERE_ANYWAY: f32 = 12.0;
/// In capture the flag, the fight's worth. Keeping one's own flag is worth 1.
const FIGHT_FOR_THE_FLAG: f32 = 2.0;
/// How much of a threat to our flag their flankers are, before they have got past.
const RUNNERS: f32 = 0.5;

#[derive(Debug, Clone, Copy)]
pub struct Stake {
    pub job: Job,
    /// `None` for the fight itself, which is wherever the enemy is.
    pub at: Option<Vec2>,
    pub holder: Option<Side>,
    /// How many of the side, of any warband, have it as their job.
    pub committed: f32,
    pub threat: f32,
    worth: f32,
    /// What the side's numbers there are multiplied by, and what is then added.
    advantage: (f32, f32),
}

impl Stake {
    /// What the objective is expected to bring with `more` fighters than it has, which may be negative.
    pub fn value_with(&self, more: f32) -> f32 {
        let ours = (self.committed + more).max(0.0) * self.advantage.0 + self.advantage.1;
        // As in a line fight, a small edge in numbers gives a large edge in chance.
        let (ours, theirs) = (ours * ours * ours, self.threat * self.threat * self.threat);
        self.worth * ours / (ours + theirs)
    }
}

/// Fills `stakes` for `side`. `is_bound` says whether a squad is following orders, whatever its job.
pub fn assess(
    side: Side,
    (objective, overview, setting): (&Objective, &Overview, &BattleConfig),
    is_bound: impl Fn(SquadId) -> bool,
    stakes: &mut Vec<Stake>,
) {
    let stake =
        |job, at, worth| Stake { job, at, worth, holder: None, committed: 0.0, threat: 0.0, advantage: (1.0, 0.0) };
    let foes = || overview.of(side.enemy()).chain(overview.gathering(side.enemy()));
    let heads = |squad: &SquadSummary| f32::from(squad.standing);
    let all: f32 = foes().map(heads).sum();
    stakes.clear();
    match objective {
        Objective::Annihilation => stakes.push(Stake { threat: all, ..stake(Job::Fight, None, 1.0) }),
        Objective::Points { .. } => {
            let points = objective.points().iter().enumerate();
            stakes.extend(points.map(|(index, point)| Stake {
                holder: point.holder(),
                ..stake(Job::Point(index), Some(point.at), 1.0)
            }));
            // Of the plans that get the full score, the first is kept. So each side lists the points from its own right,
            // and the order in which they were written decides nothing.
            let order = |stake: &Stake| stake.at.map(|at| (-at.dot(right_of(side.forward())), at.dot(side.forward())));
            sort_by(stakes, |a, b| order(a).partial_cmp(&order(b)).expect("a point has a place"));
            foes().for_each(|foe| share_threat(foe, stakes));
        }
        Objective::Flags(flags) => {
            let at = flags[side].at;
            let screen = overview.of(side).filter(|squad| squad.job != Job::GuardFlag && squad.role == Role::Line);
            let front = screen.max_by_key(|squad| squad.standing).map_or(0.0, |squad| squad.centre.distance(at));
            let threat = |foe: &SquadSummary| match foe.centre.distance(at) < front && foe.fighting == 0 {
                true => heads(foe),
                false if foe.role == Role::Flankers => RUNNERS * heads(foe),
                false => 0.0,
            };
            let threat: f32 = foes().map(threat).sum();
            stakes.push(Stake { threat: all - threat, ..stake(Job::Fight, None, FIGHT_FOR_THE_FLAG) });
            stakes.push(Stake { threat, ..stake(Job::GuardFlag, Some(at), 1.0) });
        }
    }
    let surprise = SURPRISE.0 + SURPRISE.1 * all / stakes.len() as f32;
    for stake in stakes.iter_mut() {
        let is_there = |squad: &&SquadSummary| match stake.at {
            Some(at) if is_bound(squad.id) => at.distance(squad.march.goal) < THERE_ANYWAY,
            Some(_) => squad.job == stake.job,
            None => matches!(squad.job, Job::Fight | Job::Join(_) | Job::Return),
        };
        stake.committed = overview.of(side).filter(is_there).map(heads).sum();
        stake.threat += surprise;
        if stake.holder == Some(side) {
            stake.advantage =
                (IN_POSSESSION, if setting.scenario.points_stay_taken { STAYS_TAKEN * surprise } else { 0.0 });
        }
    }
}

/// Shares an enemy squad among the points: by the way that it is going or, if it is standing, by how near each is.
fn share_threat(foe: &SquadSummary, stakes: &mut [Stake]) {
    let to = |stake: &Stake| stake.at.unwrap_or(foe.centre) - foe.centre;
    let nearest = stakes.iter().map(|stake| to(stake).length()).fold(f32::INFINITY, f32::min);
    let is_marching =
        foe.fighting == 0 && foe.order == Order::Objective && foe.centre.distance(foe.march.goal) > ON_THE_MARCH;
    let pull = |stake: &Stake| {
        let (far, cubed) = (to(stake).length() + IN_TWO_MINDS, |figure: f32| figure * figure * figure);
        let aim = 0.5 + 0.5 * to(stake).normalize_or_zero().dot((foe.march.goal - foe.centre).normalize_or_zero());
        if is_marching { cubed(cubed(aim)) / far + f32::EPSILON } else { cubed(far).recip() }
    };
    let sure = if is_marching || foe.fighting > 0 {
        1.0
    } else {
        (1.0 - (nearest - SETTLED.0) / (SETTLED.1 - SETTLED.0)).clamp(0.0, 1.0)
    };
    let (total, even) = (stakes.iter().map(pull).sum::<f32>(), 1.0 / stakes.len() as f32);
    for stake in stakes {
        stake.threat += f32::from(foe.standing) * (sure * pull(stake) / total + (1.0 - sure) * even);
    }
}
