//! The card's map: the field from above, with Gold facing right and an arrow for each squad that is to move.

use bevy_math::Vec2;

use super::{BLUE, GOLD, WHITE, canvas::Canvas};
use crate::games::swordcraft::{
    deployment::{Deployment, SquadSpec},
    model::{Job, Order, Role, Side, Wing},
    scenario::{Cue, Mode, Terrain},
    sim::POINT_RADIUS,
};

/// The largest size of the map, in SVG units.
const MAX_SIZE: Vec2 = Vec2::new(360.0, 400.0);
/// How far short of the enemy (m) an advance's arrow stops.
const ADVANCE_GAP: f32 = 5.0;
/// How far outside the end of the enemy's line (m) a flanking arrow passes.
const FLANK_CLEARANCE: f32 = 4.0;
/// The colour of Gold fighters who are not in our warband.
const ALLIES: &str = "#94803c";

/// Draws the map with its top left at `corner`, and returns its size.
pub fn draw(canvas: &mut Canvas, deployment: &Deployment, corner: Vec2) -> Vec2 {
    let (scenario, turned) = (&deployment.scenario, |at: Vec2| Vec2::new(at.y, at.x));
    let scale = (MAX_SIZE / turned(scenario.arena)).min_element();
    let (size, place) =
        (turned(scenario.arena) * scale, |at: Vec2| corner + turned(deployment.ground.inside(at)) * scale);
    canvas.rect(corner, size, "#2f4a32");
    let mut terrain = scenario.terrain.clone();
    terrain.sort_by_key(|feature| (feature.kind.is_segment(), feature.kind == Terrain::Bridge));
    for feature in terrain {
        let colour = match feature.kind {
            Terrain::Wall => "#d0d0c8",
            Terrain::Fence | Terrain::Bridge => "#9a7a50",
            Terrain::Water => "#274f78",
            Terrain::Forest => "#17301c",
            Terrain::Mud => "#4d3d2a",
            Terrain::Hill => "#587046",
        };
        match feature.kind.is_segment() {
            true => canvas.line(&[place(feature.from), place(feature.to)], 3.0, colour),
            false => {
                canvas.rect(corner + turned(feature.rect().min) * scale, turned(feature.rect().size()) * scale, colour)
            }
        }
    }
    match scenario.mode {
        Mode::Annihilation => {}
        Mode::HoldThePoint => {
            scenario.points().for_each(|(_, at)| canvas.circle(place(at), POINT_RADIUS * scale, "none", WHITE))
        }
        Mode::CaptureTheFlag => {
            Side::BOTH.into_iter().for_each(|side| canvas.circle(place(scenario.flag(side)), 7.0, colour(side), WHITE))
        }
    }
    for path in deployment.our_squads().filter_map(|squad| arrow_path(deployment, squad)) {
        let path: Vec<_> = path.into_iter().map(place).collect();
        let (tip, back) =
            (path[path.len() - 1], (path[path.len() - 2] - path[path.len() - 1]).normalize_or_zero() * 11.0);
        canvas.line(&path, 3.5, WHITE);
        canvas.line(&[tip + back + back.perp() * 0.7, tip, tip + back - back.perp() * 0.7], 3.5, WHITE);
    }
    for spec in &deployment.fighters {
        canvas.circle(
            place(spec.at),
            (0.4 * scale).clamp(1.2, 5.0),
            if spec.side == Side::Gold && !deployment.is_ours(deployment.squad(spec.squad)) {
                ALLIES
            } else {
                colour(spec.side)
            },
            "none",
        );
    }
    size
}

fn colour(side: Side) -> &'static str {
    if side == Side::Gold { GOLD } else { BLUE }
}

/// The route of a squad's first move, in field coordinates. `None` for a squad that waits or follows another.
fn arrow_path(deployment: &Deployment, squad: &SquadSpec) -> Option<Vec<Vec2>> {
    let (scenario, from) = (&deployment.scenario, squad.anchor + squad.facing * 1.5);
    let blues = || deployment.squads.iter().filter(|squad| squad.side == Side::Blue);
    let nearest = blues().min_by(|a, b| a.anchor.distance(from).total_cmp(&b.anchor.distance(from)))?;
    let main_body = |line: bool| {
        blues().filter(move |squad| squad.warband == nearest.warband && (!line || squad.role == Role::Line))
    };
    let theirs =
        main_body(main_body(true).next().is_some()).flat_map(SquadSpec::fighters).map(|id| deployment.fighter(id).at);
    let (low, high) = theirs.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let planned = squad.plan.iter().map(|step| step.order).find(|order| !matches!(order, Order::Wait | Order::Hold));
    let usual = match squad.role {
        Role::Flankers => Some(Order::Flank),
        Role::Line if squad.stronghold.is_none() && squad.set_back == 0.0 => Some(Order::Advance),
        _ => None,
    };
    let path = match (if squad.plan.is_empty() { usual? } else { planned? }, scenario.mode) {
        (Order::Flank | Order::Raid, mode) => {
            let end = (if squad.wing == Wing::Right { high.x } else { low.x }) + FLANK_CLEARANCE * squad.wing.sign();
            let behind = Vec2::new(end - 2.0 * FLANK_CLEARANCE * squad.wing.sign(), high.y + FLANK_CLEARANCE);
            let goal = if mode == Mode::CaptureTheFlag { scenario.flag(Side::Blue) } else { behind };
            vec![from, Vec2::new(end, low.y - ADVANCE_GAP), Vec2::new(end, high.y + FLANK_CLEARANCE / 2.0), goal]
        }
        (Order::Advance | Order::Engage | Order::Charge | Order::Commit | Order::Objective, mode) => {
            let goal = if mode == Mode::HoldThePoint {
                first_point(deployment, squad)?
            } else {
                Vec2::new(from.x, low.y - ADVANCE_GAP)
            };
            let corners = |&at: &Vec2| {
                deployment.ground.route(at, deployment.ground.inside(goal)).filter(|&next| next.distance(at) > 0.1)
            };
            let start = [from].into_iter().chain(squad.crossing);
            start.chain(std::iter::successors(Some(squad.crossing.unwrap_or(from)), corners).skip(1).take(12)).collect()
        }
        _ => return None,
    };
    Some(path).filter(|path| path.len() > 1)
}

/// The point that a squad is ordered to at the start, or else the nearest, which its commander goes for first.
fn first_point(deployment: &Deployment, squad: &SquadSpec) -> Option<Vec2> {
    let mut points = deployment.scenario.points().map(|(_, at)| at);
    let opening = deployment.scenario.commands.iter().zip(&deployment.commands).rfind(|(command, spec)| {
        command.cue == Cue::At { seconds: 0.0 }
            && spec.squads.iter().any(|&id| std::ptr::eq(deployment.squad(id), squad))
    });
    match opening.and_then(|(_, spec)| spec.job) {
        Some(Job::Point(index)) => points.nth(index),
        _ => points.min_by(|a, b| a.distance(squad.anchor).total_cmp(&b.distance(squad.anchor))),
    }
}
