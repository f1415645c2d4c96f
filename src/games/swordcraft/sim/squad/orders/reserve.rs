//! The reserve's orders: `wait` and `commit`.

use super::{
    Manoeuvre, NEVER, OrderContext, Score, Tactic, best,
    context::{A_FEW_STEPS, JUST_BEHIND},
    only_if, with_odds,
};
use crate::games::swordcraft::sim::world::prelude::*;

pub const WAIT: Tactic = Tactic::new("Waiting", |spec, _| spec.role == Role::Reserve, score_wait, wait);
pub const COMMIT: Tactic = Tactic::new("Committing", |spec, _| spec.role == Role::Reserve, score_commit, commit);

/// A line with more metres than this to each fighter has a hole in it.
const THIN: f32 = 1.4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reason {
    NotNeeded { standing: u16, started: u16 },
    Hole { standing: u16, started: u16 },
    Wavering { odds: LocalOdds },
    Locked { seconds: f32 },
}

impl Reason {
    pub fn words(self, _: &Deployment, _: f32) -> String {
        match self {
            Self::NotNeeded { standing, started } => {
                format!("the line has {standing} of {started} standing and does not need us yet")
            }
            Self::Hole { standing, started } => format!("the line is down to {standing} of {started}"),
            Self::Wavering { odds } => with_odds("the enemy is wavering".into(), odds),
            Self::Locked { seconds: ..1.0 } => "the lines have met".into(),
            Self::Locked { seconds } => format!("the lines have been locked for {seconds:.0} s"),
        }
    }
}

fn score_wait(&OrderContext { me, state, ours, .. }: &OrderContext) -> Score {
    let why = Reason::NotNeeded { standing: ours.line_standing, started: ours.line_started };
    only_if(me.role == Role::Reserve && !state.is_released && ours.melee > me.standing, 0.65, why)
}

/// A reserve follows the line. Anyone else told to wait stands still.
pub fn wait(squad @ &OrderContext { me, ours, estimates, .. }: &OrderContext) -> Manoeuvre {
    if me.role != Role::Reserve || squad.state.is_under_orders() {
        return squad.stand();
    }
    let goal =
        ours.to_field(Vec2::new(ours.to_local(me.march.anchor).x, ours.low.y - estimates[TuningParam::ReserveDepth]));
    Manoeuvre { face: ours.heading, pace: Manoeuvre::CATCHING_UP, ..squad.go(goal, Gait::Walk) }
}

fn score_commit(&OrderContext { me, situation, state, ours, theirs, .. }: &OrderContext) -> Score {
    let is_going_in = me.fighting == 0 && (!state.is_released || state.order == Order::Commit);
    let Some(seconds) = situation.joined.filter(|_| is_going_in) else { return NEVER };
    let (standing, started) = (ours.line_standing, ours.line_started);
    let odds = LocalOdds { friends: ours.standing, foes: theirs.standing };
    best([
        only_if(standing * 8 <= started * 7, 0.78, Reason::Hole { standing, started }),
        only_if(odds.foes * 4 <= odds.friends * 3, 0.76, Reason::Wavering { odds }),
        ((0.64 + 0.03 * seconds).min(0.75), Reason::Locked { seconds }.into()),
    ])
}

/// Behind an unbroken line a reserve would only queue, so it goes in at a hole, or else at the worse end.
fn commit(squad @ &OrderContext { me, ours, theirs, .. }: &OrderContext) -> Manoeuvre {
    let local = ours.to_local(me.centre);
    let is_holed = f32::from(ours.line_standing) * THIN < ours.high.x - ours.low.x;
    let overlap = |wing: Wing| {
        let their_end = theirs.to_field(Vec2::X * theirs.end(wing.opposite()));
        (ours.to_local(their_end).x - ours.end(wing) + local.x) * wing.sign()
    };
    let wing = if overlap(Wing::Left) > overlap(Wing::Right) { Wing::Left } else { Wing::Right };
    let is_clear = is_holed || (local.x - ours.end(wing)) * wing.sign() > 0.0;
    if is_clear {
        squad.rush(squad.quarry())
    } else {
        squad.pass(ours.beside(wing, A_FEW_STEPS, ours.low.y - JUST_BEHIND))
    }
}
