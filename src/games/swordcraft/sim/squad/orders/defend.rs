//! The orders that keep or give ground: `hold`, `fall back`, `regroup` and `rout`.

use super::{
    Manoeuvre, NEVER, OrderContext, OrderReason, Score, Tactic, best, off, only_if, support, the_enemy, with_exposure,
    with_odds,
};
use crate::{
    games::swordcraft::sim::{
        squad::facts::{A_HANDFUL, Exposure, SCATTERED, Sighting, SquadSummary},
        world::prelude::*,
    },
    text::counted,
};

pub const HOLD: Tactic = Tactic::new("Holding", |_, _| true, score_hold, hold);
pub const FALL_BACK: Tactic = Tactic::new("Falling back", |spec, _| spec.tier().is_melee(), score_fall_back, fall_back)
    .until(|_, seconds| seconds >= PLANNED_FALL_BACK);
pub const REGROUP: Tactic = Tactic::new("Regrouping", |spec, _| spec.tier().is_melee(), score_regroup, regroup)
    .until(|_, seconds| seconds >= PLANNED_REGROUP);
pub const ROUT: Tactic = Tactic::new("Running", |spec, _| spec.tier().is_melee(), score_rout, rout)
    .until(|squad, seconds| seconds >= squad.estimates[TuningParam::RallyTime]);

/// The most seconds that a squad regroups for, so that one that cannot get straight still moves on.
const LONGEST_REGROUP: f32 = 4.0;
/// The seconds that a planned `fall back` lasts if the plan gives no time.
const PLANNED_FALL_BACK: f32 = 10.0;
/// The seconds that a planned `regroup` lasts if the plan gives no time.
const PLANNED_REGROUP: f32 = 5.0;
/// How far back (m) a squad aims when it falls back.
const FALL_BACK_BY: f32 = 4.0;
/// In the direction of a retreat, the weight of going towards friends. Going away from the enemy has weight 1.
const PULL_OF_HELP: f32 = 0.7;
/// A retreating squad makes for friends who are within this distance (m).
const WITHIN_HELP: f32 = 40.0;
/// A squad that started with fewer fighters than this never routs.
const FEWEST_TO_BREAK: u16 = 4;
/// A routed squad rallies once it is this far (m) from the enemy.
const CLEAR_AWAY: f32 = 12.0;
/// How far (m) a squad that is holding lets a fight carry it.
const TETHER: f32 = 6.0;
/// A squad further than this (m) from its stronghold does not claim to be holding it.
const ON_THE_GROUND: f32 = 6.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reason {
    /// `kind` is `None` when the squad is away from the ground that its doctrine chose.
    GoodGround {
        kind: Option<GroundKind>,
    },
    Refusing,
    Outnumbered {
        odds: LocalOdds,
        exposure: Option<Exposure>,
    },
    Scattered {
        metres: f32,
        seams: u16,
    },
    TooFew {
        line: Sighting,
    },
    NothingToShoot {
        line: Sighting,
    },
    Broken {
        standing: u16,
        started: u16,
    },
}

impl Reason {
    pub fn words(self, deployment: &Deployment, enemy: f32) -> String {
        match self {
            Self::GoodGround { kind } => {
                let ground = match kind {
                    Some(GroundKind::BridgeMouth) => "we have the bridge mouth",
                    Some(GroundKind::Gap) => "we have the gap",
                    Some(GroundKind::Hill) => "we have the hill",
                    Some(GroundKind::Open) => "no ground is better than this",
                    None => "we are to wait where we stand",
                };
                format!("{ground}, and {}", the_enemy(enemy))
            }
            Self::Refusing => format!("the right is in and the left stays back; {}", the_enemy(enemy)),
            Self::Outnumbered { odds, exposure } => {
                with_exposure(with_odds("we are outnumbered".into(), odds), exposure)
            }
            Self::Scattered { metres, seams: 0 } => format!("we are {metres:.1} m out of place"),
            Self::Scattered { metres, seams } => {
                format!("we are {metres:.1} m out of place, with {}", counted(seams, "seam"))
            }
            Self::TooFew { line: Sighting { squad, gap, .. } } => {
                format!("we are too few to stand alone, and {} are {}", deployment.squad(squad).name, off(gap))
            }
            Self::NothingToShoot { line: Sighting { squad, gap, .. } } => {
                format!("we have nothing left to shoot, and {} are {}", deployment.squad(squad).name, off(gap))
            }
            Self::Broken { standing, started } => {
                format!("we are down to {standing} of {started}, and {}", the_enemy(enemy))
            }
        }
    }
}

/// Whether there are enemies beside or behind the squad, or on their way round its end.
fn is_outflanked(&OrderContext { situation, .. }: &OrderContext) -> bool {
    situation.exposure.is_some() || situation.round_the_end.values().any(Option::is_some)
}

fn score_hold(squad @ &OrderContext { me, situation, spec, .. }: &OrderContext) -> Score {
    let calm = 1.0 - 0.6 * squad.restlessness().max(squad.harassment());
    let want = if me.fighting > 0 { 0.55 } else { 0.42 } * calm;
    let is_line = me.role == Role::Line || (me.tier == Tier::Shooter && situation.gap > me.range);
    let is_mopping_up = squad.theirs.melee * 2 < squad.ours.melee && situation.joined.is_some();
    // Open ground is only somewhere to receive the enemy. Once they have come to its front, it is a fight like any other.
    let has_received_them = spec.stronghold.is_some_and(|ground| ground.kind == GroundKind::Open)
        && situation.joined.is_some()
        && !is_outflanked(squad)
        && situation.gap < squad.estimates[TuningParam::CloseRange];
    let stays = is_line
        && !has_received_them
        && !squad.state.is_released
        && !is_mopping_up
        && !situation.is_left_out
        && situation.objective.is_none();
    let is_early = situation.joined.is_some_and(|seconds| seconds < squad.estimates[TuningParam::RefusalTime]);
    best([
        (0.1, OrderReason::NothingBetter),
        spec.stronghold.map_or(NEVER, |ground| {
            let is_on_it = me.nearest_to(ground.at).distance(ground.at) < ON_THE_GROUND;
            only_if(stays, want, Reason::GoodGround { kind: is_on_it.then_some(ground.kind) })
        }),
        only_if(spec.set_back > 0.0 && me.fighting == 0 && is_early, 0.72, Reason::Refusing),
    ])
}

/// In the open, a line that is attacked fights as any other does, but does not follow the fight far from its ground.
/// With an enemy on its flank or behind it, it dares not swing its ends in.
fn hold(squad @ &OrderContext { me, situation, state, .. }: &OrderContext) -> Manoeuvre {
    let (stands_fast, astray) = (squad.spec.holds_a_gap(), me.march.anchor.distance(state.began_at));
    let is_backing_a_fight =
        situation.host.is_some_and(|host| squad.overview[host.squad].fighting > 0 && host.gap < TETHER);
    match me.role {
        _ if stands_fast || !me.tier.is_melee() => {}
        Role::Support if is_backing_a_fight => return support::support(squad),
        _ if me.fighting > 0 && astray < TETHER && !is_outflanked(squad) => {
            let most_slack = squad.slack(TuningParam::EngagedSlack);
            return Manoeuvre { is_locked: true, hunt: squad.quarry(), most_slack, ..squad.stand() };
        }
        _ => {}
    }
    Manoeuvre { stands_fast, most_slack: squad.slack(TuningParam::HoldingSlack), ..squad.stand() }
}

fn score_fall_back(squad @ &OrderContext { me, situation, estimates, .. }: &OrderContext) -> Score {
    let has_friends_to_join = squad.ours.melee > situation.odds.friends;
    let has_time = squad.state.fallen_back < estimates[TuningParam::FallBackTime];
    // Flankers are always outnumbered on their way past.
    let is_passing = situation.quarry_is_turned || me.role == Role::Flankers;
    let can = me.tier.is_melee() && situation.has_room_behind && has_friends_to_join && has_time && !is_passing;
    let ratio = f32::from(situation.odds.friends) / f32::from(situation.odds.foes.max(1));
    let exposure = if situation.exposure.is_some() { 0.08 } else { 0.0 };
    let pinned = 0.3 * f32::from(me.fighting) / f32::from(me.standing);
    let want = (0.35 + (1.0 - ratio) + exposure - pinned) * (1.0 - squad.restlessness());
    only_if(
        can && ratio < estimates[TuningParam::FallBackOdds],
        want,
        Reason::Outnumbered { odds: situation.odds, exposure: situation.exposure },
    )
}

/// The direction to retreat in: away from the enemy, and towards the largest squad that could help.
fn way_back(squad @ &OrderContext { me, .. }: &OrderContext) -> Vec2 {
    let is_help =
        |friend: &&SquadSummary| friend.id != me.id && friend.tier.is_melee() && me.is_within(WITHIN_HELP, friend);
    let friends = squad.overview.of(me.side).filter(is_help);
    let help =
        friends.max_by_key(|friend| friend.standing).map(|friend| (friend.centre - me.centre).normalize_or_zero());
    (help.unwrap_or_default() * PULL_OF_HELP - squad.towards_the_enemy()).normalize_or_zero()
}

fn fall_back(squad: &OrderContext) -> Manoeuvre {
    let (goal, pace) =
        (squad.me.march.anchor + way_back(squad) * FALL_BACK_BY, squad.estimates[TuningParam::FallBackPace]);
    Manoeuvre { goal, face: squad.towards_the_enemy(), pace, stance: Stance::Backing, ..squad.stand() }
}

fn score_regroup(&OrderContext { me, situation, state, estimates, .. }: &OrderContext) -> Score {
    let has_time = situation.gap > estimates[TuningParam::CloseRange]
        && state.regrouped < LONGEST_REGROUP
        && !situation.is_under_fire;
    let want = (0.25 + 0.12 * situation.scatter + 0.02 * f32::from(situation.seams)).min(0.65);
    best([
        only_if(
            has_time && situation.scatter > SCATTERED,
            want,
            Reason::Scattered { metres: situation.scatter, seams: situation.seams },
        ),
        situation.line_to_join.map_or(NEVER, |line| {
            let why = if me.role == Role::Line && me.standing <= A_HANDFUL {
                Reason::TooFew { line }
            } else {
                Reason::NothingToShoot { line }
            };
            only_if(me.fighting == 0, 0.8, why)
        }),
    ])
}

fn regroup(squad @ &OrderContext { me, .. }: &OrderContext) -> Manoeuvre {
    match squad.situation.line_to_join {
        Some(line) => squad.pass(squad.overview[line.squad].nearest_to(me.centre)),
        None => Manoeuvre { goal: me.centre, pace: 3.0, ..squad.stand() },
    }
}

/// A shattered, outnumbered squad routs. It rallies when it is cornered, has got clear, or has run for long enough.
fn score_rout(&OrderContext { me, situation, state, estimates, .. }: &OrderContext) -> Score {
    let (standing, started) = (me.standing, state.strength);
    let is_shattered =
        started >= FEWEST_TO_BREAK && f32::from(standing) <= estimates[TuningParam::BreakingPoint] * f32::from(started);
    let runs = match state.order {
        Order::Rout => state.routed < estimates[TuningParam::RallyTime] && situation.gap < CLEAR_AWAY,
        _ => {
            is_shattered && state.routed == 0.0 && me.fighting > 0 && situation.odds.foes >= 2 * situation.odds.friends
        }
    };
    only_if(runs && situation.has_room_behind, 1.0, Reason::Broken { standing, started })
}

fn rout(squad: &OrderContext) -> Manoeuvre {
    let (goal, face) = (squad.me.centre + way_back(squad) * CLEAR_AWAY, squad.towards_the_enemy());
    Manoeuvre { goal, face, gait: Gait::Sprint, stance: Stance::Fleeing, ..squad.stand() }
}
