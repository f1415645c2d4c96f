//! Keeping ground, or giving it: `hold`, `fall back`, `regroup` and `rout`.

use super::*;

pub const HOLD: Tactic = Tactic::new("Holding", |_, _| true, score_hold, hold);
pub const FALL_BACK: Tactic = Tactic::new("Falling back", |spec, _| spec.tier().is_melee(), score_fall_back, fall_back)
    .until(|_, seconds| seconds >= PLANNED_FALL_BACK);
pub const REGROUP: Tactic = Tactic::new("Regrouping", |spec, _| spec.tier().is_melee(), score_regroup, regroup)
    .until(|_, seconds| seconds >= PLANNED_REGROUP);
pub const ROUT: Tactic = Tactic::new("Running", |spec, _| spec.tier().is_melee(), score_rout, rout)
    .until(|squad, seconds| seconds >= squad.estimates[Knob::RallyTime]);

/// Any longer, and a squad that cannot get straight would never move on.
const LONGEST_REGROUP: f32 = 4.0;
/// The seconds that a plan's step lasts if it gives no time.
const PLANNED_FALL_BACK: f32 = 10.0;
const PLANNED_REGROUP: f32 = 5.0;
/// How far back a squad makes for, and how much its friends draw it when the enemy drives it by 1.
const FALL_BACK_BY: f32 = 4.0;
const PULL_OF_HELP: f32 = 0.7;
/// A smaller squad has no line to break, and one that has got this far from the enemy rallies.
const FEWEST_TO_BREAK: u16 = 4;
const CLEAR_AWAY: f32 = 12.0;
/// A squad further than this from its stronghold cannot claim to have it.
const ON_THE_GROUND: f32 = 6.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Why {
    /// With no kind, it is somewhere other than the ground that its doctrine chose.
    GoodGround {
        kind: Option<GroundKind>,
        gap: f32,
    },
    Refusing {
        gap: f32,
    },
    Outnumbered {
        odds: LocalOdds,
        open: Option<Wing>,
    },
    Scattered {
        metres: f32,
        seams: u16,
    },
    TooFew {
        line: Sighting,
    },
    Broken {
        standing: u16,
        started: u16,
        gap: f32,
    },
}

impl Why {
    pub fn words(self, deployment: &Deployment) -> String {
        match self {
            Self::GoodGround { kind, gap } => {
                let ground = match kind {
                    Some(GroundKind::BridgeMouth) => "we have the bridge mouth",
                    Some(GroundKind::Gap) => "we have the gap",
                    Some(GroundKind::Hill) => "we have the hill",
                    Some(GroundKind::Open) => "no ground is better than this",
                    None => "we are to wait where we stand",
                };
                format!("{ground}, and {}", the_enemy(gap))
            }
            Self::Refusing { gap } => format!("the right is in and the left stays back; {}", the_enemy(gap)),
            Self::Outnumbered { odds, open } => with_odds(the_flanks(open), odds),
            Self::Scattered { metres, seams: 0 } => format!("we are {metres:.1} m out of place"),
            Self::Scattered { metres, seams } => {
                format!("we are {metres:.1} m out of place, with {}", counted(seams, "seam"))
            }
            Self::TooFew { line: Sighting { squad, gap, .. } } => {
                format!("we are too few to stand alone, and {} are {}", deployment.squad(squad).name, off(gap))
            }
            Self::Broken { standing, started, gap } => {
                format!("we are down to {standing} of {started}, and {}", the_enemy(gap))
            }
        }
    }
}

fn score_hold(squad @ &Commander { me, it, spec, .. }: &Commander) -> Score {
    let calm = 1.0 - 0.6 * squad.restlessness().max(squad.harassment());
    let want = if me.fighting > 0 { 0.55 } else { 0.42 } * calm;
    let is_line = me.role == Role::Line || (me.tier == Tier::Shooter && it.gap > me.range);
    let is_mopping_up = squad.theirs.melee * 2 < squad.ours.melee && it.joined.is_some();
    let stays = is_line && !squad.state.is_released && !is_mopping_up && !it.is_left_out && it.objective.is_none();
    let is_early = it.joined.is_some_and(|seconds| seconds < squad.estimates[Knob::RefusalTime]);
    best([
        (0.1, Motive::NothingBetter),
        spec.stronghold.map_or(NEVER, |ground| {
            let is_on_it = me.nearest_to(ground.at).distance(ground.at) < ON_THE_GROUND;
            only_if(stays, want, Why::GoodGround { kind: is_on_it.then_some(ground.kind), gap: it.gap })
        }),
        only_if(spec.set_back > 0.0 && me.fighting == 0 && is_early, 0.72, Why::Refusing { gap: it.gap }),
    ])
}

fn hold(squad: &Commander) -> Manoeuvre {
    Manoeuvre { stands_fast: squad.spec.holds_a_gap(), most_slack: squad.slack(Knob::HoldingSlack), ..squad.stand() }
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
fn way_back(squad @ &Commander { me, .. }: &Commander) -> Vec2 {
    let friends = squad.overview.of(me.side).filter(|friend| friend.id != me.id && friend.tier.is_melee());
    let help =
        friends.max_by_key(|friend| friend.standing).map(|friend| (friend.centre - me.centre).normalize_or_zero());
    (help.unwrap_or_default() * PULL_OF_HELP - squad.towards_the_enemy()).normalize_or_zero()
}

fn fall_back(squad: &Commander) -> Manoeuvre {
    let (goal, pace) = (squad.me.march.anchor + way_back(squad) * FALL_BACK_BY, squad.estimates[Knob::FallBackPace]);
    Manoeuvre { goal, face: squad.towards_the_enemy(), pace, stance: Stance::Backing, ..squad.stand() }
}

fn score_regroup(&Commander { me, it, state, estimates, .. }: &Commander) -> Score {
    let has_time = it.gap > estimates[Knob::CloseRange] && state.regrouped < LONGEST_REGROUP && !it.is_under_fire;
    let want = (0.25 + 0.12 * it.scatter + 0.02 * f32::from(it.seams)).min(0.65);
    best([
        only_if(has_time && it.scatter > SCATTERED, want, Why::Scattered { metres: it.scatter, seams: it.seams }),
        it.line_to_join.map_or(NEVER, |line| only_if(me.fighting == 0, 0.8, Why::TooFew { line })),
    ])
}

fn regroup(squad @ &Commander { me, .. }: &Commander) -> Manoeuvre {
    match squad.it.line_to_join {
        Some(line) => squad.pass(squad.overview[line.squad].nearest_to(me.centre)),
        None => Manoeuvre { goal: me.centre, pace: 3.0, ..squad.stand() },
    }
}

/// A squad that is cornered, or has got clear, or is out of breath, rallies.
fn score_rout(&Commander { me, spec, it, state, estimates, .. }: &Commander) -> Score {
    let (standing, started) = (me.standing, spec.fighters().len() as u16);
    let is_shattered =
        started >= FEWEST_TO_BREAK && f32::from(standing) <= estimates[Knob::BreakingPoint] * f32::from(started);
    let runs = match state.order {
        Order::Rout => state.routed < estimates[Knob::RallyTime] && it.gap < CLEAR_AWAY,
        _ => is_shattered && state.routed == 0.0 && me.fighting > 0 && it.odds.foes >= 2 * it.odds.friends,
    };
    only_if(runs && it.has_room_behind, 1.0, Why::Broken { standing, started, gap: it.gap })
}

fn rout(squad: &Commander) -> Manoeuvre {
    let (goal, face) = (squad.me.centre + way_back(squad) * CLEAR_AWAY, squad.towards_the_enemy());
    Manoeuvre { goal, face, gait: Gait::Sprint, stance: Stance::Fleeing, ..squad.stand() }
}
