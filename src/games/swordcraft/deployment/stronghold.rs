//! Finds the best defensive ground on a side's own half, for doctrines that hold ground.

use bevy_math::Vec2;

use super::{GroundKind, Stronghold, WarbandSpec, warbands::start_depth};
use crate::games::swordcraft::{
    model::Side,
    scenario::{Mode, Scenario, Terrain, TerrainFeature},
    terrain::Ground,
};

/// An opening wider than this fraction of the arena's width does not count as a gap.
const WIDEST_GAP: f32 = 0.4;
/// How far (m) behind a gap's mouth the line stands, so that more can strike at the mouth than can come out of it.
const BEHIND_THE_MOUTH: f32 = 1.4;
/// An opening with less free width than this (m) for a body's centre is too narrow for a squad.
const NARROWEST_GAP: f32 = 0.5;
/// The step (m) at which the enemy's route is checked for gaps.
const PROBE_STEP: f32 = 0.25;

/// The last narrow place on the enemy's route to a side's start.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// The middle of the end nearer to the defending side.
    pub mouth: Vec2,
    pub width: f32,
    /// The length (m) of the whole route through this gap, from the enemy's start.
    pub walk: f32,
}

fn start(side: Side, ground: &Ground) -> Vec2 {
    side.to_field(ground.arena, 0.0, start_depth(ground.arena))
}

impl Stronghold {
    pub(super) fn choose(side: Side, scenario: &Scenario, ground: &Ground) -> Self {
        let is_ours = |at: Vec2| (at - ground.arena / 2.0).dot(side.forward()) <= -1.0;
        let hills = scenario.terrain.iter().filter(|feature| feature.kind == Terrain::Hill).map(|hill| hill.rect());
        let hill = hills
            .filter(|hill| is_ours(hill.center()) && ground.can_stand(hill.center()))
            .max_by(|a, b| a.size().min_element().total_cmp(&b.size().min_element()))
            .map(|hill| Self { kind: GroundKind::Hill, at: hill.center(), width: ground.arena.x });
        let gap = Gap::before(side, ground).and_then(|gap| Self::behind(gap, side, scenario, ground));
        // Ground away from the point is worth nothing when the point decides the battle.
        let best = gap.or(hill).filter(|_| scenario.mode != Mode::HoldThePoint);
        best.unwrap_or(Self { kind: GroundKind::Open, at: start(side, ground), width: ground.arena.x })
    }

    /// This stronghold, unless the warband has its own start more than a short way off: then, open ground at that
    /// start.
    pub(super) fn near(self, warband: &WarbandSpec) -> Self {
        const CLOSE_BY: f32 = 10.0;
        let elsewhere =
            warband.start.filter(|start| self.kind == GroundKind::Open || start.distance(self.at) > CLOSE_BY);
        elsewhere.map_or(self, |at| Self { kind: GroundKind::Open, at, width: warband.frontage })
    }

    /// The stronghold just behind a gap. `None` unless it is on the side's own half and can be stood on.
    pub(super) fn behind(
        Gap { mouth, width, .. }: Gap,
        side: Side,
        scenario: &Scenario,
        ground: &Ground,
    ) -> Option<Self> {
        let is_bridge =
            |piece: &TerrainFeature| piece.kind == Terrain::Bridge && piece.rect().inflate(1.0).contains(mouth);
        let kind = if scenario.terrain.iter().any(is_bridge) { GroundKind::BridgeMouth } else { GroundKind::Gap };
        let at = mouth - side.forward() * BEHIND_THE_MOUTH;
        ((at - ground.arena / 2.0).dot(side.forward()) <= 0.0 && ground.can_stand(at)).then_some(Self {
            kind,
            at,
            width,
        })
    }
}

impl Gap {
    pub(super) fn before(side: Side, ground: &Ground) -> Option<Self> {
        if ground.is_open() {
            return None;
        }
        let (widest, to) = ((ground.arena.x * WIDEST_GAP).min(30.0), start(side, ground));
        let (mut at, mut walk, mut narrow) = (start(side.enemy(), ground), 0.0, None);
        for _ in 0..((ground.arena.x + ground.arena.y) * 4.0 / PROBE_STEP) as u32 {
            let Some(next) = ground.route(at, to).filter(|_| at.distance(to) > PROBE_STEP) else { break };
            (at, walk) = (at + (next - at).clamp_length_max(PROBE_STEP), walk + PROBE_STEP);
            let (left, right) = (ground.room(at, Vec2::NEG_X, widest), ground.room(at, Vec2::X, widest));
            if (NARROWEST_GAP..widest).contains(&(left + right)) {
                narrow = Some((at + Vec2::X * (right - left) / 2.0, left + right));
            }
        }
        narrow.map(|(mouth, width)| Self { mouth, width, walk })
    }
}
