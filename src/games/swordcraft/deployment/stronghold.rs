//! The best ground on a side's own half, for a doctrine that waits on it.

use super::{deploy::start_depth, *};

/// A gap wider than this share of the field narrows nobody's front.
const WIDEST_GAP: f32 = 0.4;
/// Far enough behind a gap that more can strike at its mouth than can come out of it.
const BEHIND_THE_MOUTH: f32 = 1.4;
const STRIDE: f32 = 0.25;

#[derive(Debug, Clone, Copy)]
pub struct Stronghold {
    pub kind: GroundKind,
    /// Where the middle of the line stands.
    pub at: Vec2,
    /// The frontage that the enemy must come through.
    pub width: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GroundKind {
    BridgeMouth,
    Gap,
    Hill,
    Open,
}

impl Stronghold {
    pub(super) fn choose(side: Side, scenario: &Scenario, ground: &Ground) -> Self {
        let start = |side: Side| side.to_field(ground.arena, 0.0, start_depth(ground.arena));
        let is_ours = |at: Vec2, slack: f32| (at - ground.arena / 2.0).dot(side.forward()) <= slack;
        let hills = scenario.terrain.iter().filter(|feature| feature.kind == Terrain::Hill).map(|hill| hill.rect());
        let hill = hills
            .filter(|hill| is_ours(hill.center(), -1.0) && ground.can_stand(hill.center()))
            .max_by(|a, b| a.size().min_element().total_cmp(&b.size().min_element()))
            .map(|hill| Self { kind: GroundKind::Hill, at: hill.center(), width: ground.arena.x });
        let gap = last_gap(ground, start(side.enemy()), start(side)).and_then(|(mouth, width)| {
            let on_bridge =
                |terrain| scenario.terrain.iter().any(|f| f.kind == terrain && f.rect().inflate(1.0).contains(mouth));
            let kind = if on_bridge(Terrain::Bridge) { GroundKind::BridgeMouth } else { GroundKind::Gap };
            let at = mouth - side.forward() * BEHIND_THE_MOUTH;
            (is_ours(at, 0.0) && ground.can_stand(at)).then_some(Self { kind, at, width })
        });
        // Ground away from the point is worth nothing when the point decides the battle.
        let best = gap.or(hill).filter(|_| scenario.mode != Mode::HoldThePoint);
        best.unwrap_or(Self { kind: GroundKind::Open, at: start(side), width: ground.arena.x })
    }
}

/// The middle and the width of the last narrow place on the enemy's way from `from` to `to`.
fn last_gap(ground: &Ground, from: Vec2, to: Vec2) -> Option<(Vec2, f32)> {
    if ground.is_open() {
        return None;
    }
    let widest = (ground.arena.x * WIDEST_GAP).min(30.0);
    let mut mouth = None;
    let mut at = from;
    for _ in 0..((ground.arena.x + ground.arena.y) * 4.0 / STRIDE) as u32 {
        let Some(next) = ground.route(at, to).filter(|_| at.distance(to) > STRIDE) else { break };
        at += (next - at).clamp_length_max(STRIDE);
        let (left, right) = (ground.room(at, Vec2::NEG_X, widest), ground.room(at, Vec2::X, widest));
        if left + right < widest {
            mouth = Some((at + Vec2::X * (right - left) / 2.0, left + right));
        }
    }
    mouth
}
