//! Keeping ground, or giving it: `hold`, `fall back` and `regroup`.

use super::*;

pub const HOLD: Tactic = Tactic::new("Holding", |_, _| true, score_hold, hold);
pub const FALL_BACK: Tactic = Tactic::new("Falling back", |spec, _| spec.tier().is_melee(), score_fall_back, fall_back)
    .until(|_, seconds| seconds >= PLANNED_FALL_BACK);
pub const REGROUP: Tactic = Tactic::new("Regrouping", |spec, _| spec.tier().is_melee(), score_regroup, regroup)
    .until(|_, seconds| seconds >= PLANNED_REGROUP);

/// Any longer, and a squad that cannot get straight would never move on.
const LONGEST_REGROUP: f32 = 4.0;
/// The seconds that a plan's step lasts if it gives no time.
const PLANNED_FALL_BACK: f32 = 10.0;
const PLANNED_REGROUP: f32 = 5.0;
/// How far back a squad makes for, and how much its friends draw it when the enemy drives it by 1.
const FALL_BACK_BY: f32 = 4.0;
const PULL_OF_HELP: f32 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Why {
    GoodGround { kind: GroundKind, gap: f32 },
    Refusing { gap: f32 },
    Outnumbered { odds: LocalOdds, open: Option<Wing> },
    Scattered { metres: f32, seams: u16 },
}

impl Why {
    pub fn words(self, _: &Deployment) -> String {
        match self {
            Self::GoodGround { kind, gap } => {
                let ground = match kind {
                    GroundKind::BridgeMouth => "we have the bridge mouth",
                    GroundKind::Gap => "we have the gap",
                    GroundKind::Hill => "we have the hill",
                    GroundKind::Open => "no ground is better than this",
                };
                format!("{ground}, and {}", the_enemy(gap))
            }
            Self::Refusing { gap } => format!("the right is in and the left stays back; {}", the_enemy(gap)),
            Self::Outnumbered { odds, open } => format!("{odds} here, and {}", the_flanks(open)),
            Self::Scattered { metres, seams } => {
                format!("we are {metres:.1} m out of place, with {}", counted(seams, "seam"))
            }
        }
    }
}

fn score_hold(squad @ &Commander { me, it, spec, .. }: &Commander) -> Score {
    let calm = 1.0 - 0.6 * squad.restlessness().max(squad.harassment());
    let want = if me.fighting > 0 { 0.55 } else { 0.42 } * calm;
    let is_line = me.role == Role::Line || (me.tier == Tier::Shooter && it.gap > me.range);
    let is_mopping_up = squad.theirs.melee * 2 < squad.ours.melee && it.joined.is_some();
    let stays = is_line && !squad.state.is_released && !is_mopping_up && it.objective.is_none();
    let is_early = it.joined.is_some_and(|seconds| seconds < squad.estimates[Knob::RefusalTime]);
    best([
        (0.1, Motive::NothingBetter),
        squad
            .stronghold
            .map_or(NEVER, |ground| only_if(stays, want, Why::GoodGround { kind: ground.kind, gap: it.gap })),
        only_if(spec.set_back > 0.0 && me.fighting == 0 && is_early, 0.72, Why::Refusing { gap: it.gap }),
    ])
}

fn hold(squad: &Commander) -> Manoeuvre {
    Manoeuvre { most_slack: squad.slack(Knob::HoldingSlack), ..squad.stand() }
}

fn score_fall_back(squad @ &Commander { me, it, estimates, .. }: &Commander) -> Score {
    let has_friends_to_join = squad.ours.melee > it.odds.friends;
    let has_time = squad.state.fallen_back < estimates[Knob::FallBackTime];
    // Flankers are always outnumbered on their way past.
    let is_passing = it.quarry_is_turned || me.role == Role::Flankers;
    let can = me.tier.is_melee() && it.has_room_behind && has_friends_to_join && has_time && !is_passing;
    let ratio = f32::from(it.odds.friends) / f32::from(it.odds.foes.max(1));
    let exposure = if it.open_flank.is_some() { 0.08 } else { 0.0 };
    let pinned = 0.3 * f32::from(me.fighting) / f32::from(me.standing);
    let want = (0.35 + (1.0 - ratio) + exposure - pinned) * (1.0 - squad.restlessness());
    only_if(can && ratio < estimates[Knob::FallBackOdds], want, Why::Outnumbered { odds: it.odds, open: it.open_flank })
}

/// Away from the enemy, and towards the largest squad that could help.
fn fall_back(squad @ &Commander { me, .. }: &Commander) -> Manoeuvre {
    let face = squad.towards_the_enemy();
    let friends = squad.overview.of(me.side).filter(|friend| friend.id != me.id && friend.tier.is_melee());
    let help =
        friends.max_by_key(|friend| friend.standing).map(|friend| (friend.centre - me.centre).normalize_or_zero());
    let way = (help.unwrap_or_default() * PULL_OF_HELP - face).normalize_or_zero();
    let (goal, pace) = (me.march.anchor + way * FALL_BACK_BY, squad.estimates[Knob::FallBackPace]);
    Manoeuvre { goal, face, pace, stance: Stance::Backing, ..squad.stand() }
}

fn score_regroup(&Commander { it, state, estimates, .. }: &Commander) -> Score {
    let has_time = it.gap > estimates[Knob::CloseRange] && state.regrouped < LONGEST_REGROUP && !it.is_under_fire;
    let want = (0.25 + 0.12 * it.scatter + 0.02 * f32::from(it.seams)).min(0.65);
    only_if(has_time && it.scatter > SCATTERED, want, Why::Scattered { metres: it.scatter, seams: it.seams })
}

fn regroup(squad: &Commander) -> Manoeuvre {
    Manoeuvre { goal: squad.me.centre, pace: 3.0, ..squad.stand() }
}
