//! The routes that the card's arrows follow, in field coordinates.

use bevy_math::Vec2;

use crate::games::swordcraft::{
    briefing::{Instruction, leader},
    deployment::{Deployment, SquadSpec},
    model::{Order, Role, Side, Wing},
    scenario::{Directive, Mode},
};

/// How far short of the enemy (m) an advance stops.
const ADVANCE_GAP: f32 = 4.0;
/// How far outside the end of the enemy's line (m) flankers pass.
const FLANK_CLEARANCE: f32 = 4.0;
/// The most corners of a way round obstacles that are drawn.
const MOST_CORNERS: usize = 12;

/// A route for each sentence. It is empty if nobody moves, and has one position if they are there already. An order
/// that waits for a cue starts where the first sentence ends, unless it says otherwise.
pub fn of_each(deployment: &Deployment, sentences: &[Instruction]) -> Vec<Vec<Vec2>> {
    let mut routes = Vec::<Vec<Vec2>>::new();
    for Instruction { squads, later, .. } in sentences {
        let lead = leader(squads.iter().copied());
        let first_goal = routes.first().and_then(|first| first.last()).copied();
        let mut route = lead.map_or(Vec::new(), |lead| first_move(deployment, lead).unwrap_or(vec![lead.anchor]));
        route.extend(later.iter().flat_map(|&(from, to)| from.or(first_goal).into_iter().chain([to])));
        route.dedup_by(|a, b| a.distance(*b) < 1.0);
        routes.push(route);
    }
    routes
}

/// `None` for a squad that waits or follows another.
fn first_move(deployment: &Deployment, squad: &SquadSpec) -> Option<Vec<Vec2>> {
    let (scenario, from) = (&deployment.scenario, squad.anchor + squad.facing * 1.5);
    let way_to = |goal: Vec2| {
        let next = |&at: &Vec2| {
            deployment.ground.route(at, deployment.ground.inside(goal)).filter(|&next| next.distance(at) > 0.1)
        };
        let corners = std::iter::successors(Some(squad.crossing.unwrap_or(from)), next).take(MOST_CORNERS);
        [from].into_iter().chain(corners).collect()
    };
    let opening = deployment.opening_order(squad);
    let point = || deployment.point(deployment.first_point(squad)?);
    if let Some(goal) = opening.and_then(|(command, spec)| deployment.destination(command, spec)).or_else(point) {
        return Some(way_to(goal));
    }
    let planned = squad.plan.iter().map(|step| step.order).find(|order| !matches!(order, Order::Wait | Order::Hold));
    let (order, wing) = match (opening.map(|(command, _)| &command.directive), squad.role) {
        (Some(&Directive::Do(order, wing)), _) => (order, wing),
        _ if !squad.plan.is_empty() => (planned?, None),
        (_, Role::Flankers) => (Order::Flank, None),
        (_, Role::Line) if squad.stronghold.is_none() && squad.set_back == 0.0 => (Order::Advance, None),
        _ => return None,
    };
    let ((low, high), wing) = (nearest_enemy_line(deployment, from)?, wing.unwrap_or(squad.wing));
    match order {
        Order::Flank | Order::Raid => {
            let end = (if wing == Wing::Right { high.x } else { low.x }) + FLANK_CLEARANCE * wing.sign();
            let behind = Vec2::new(end - 2.0 * FLANK_CLEARANCE * wing.sign(), high.y + FLANK_CLEARANCE);
            let goal = if scenario.mode == Mode::CaptureTheFlag { scenario.flag(Side::Blue) } else { behind };
            Some(vec![from, Vec2::new(end, low.y - ADVANCE_GAP), Vec2::new(end, high.y + FLANK_CLEARANCE / 2.0), goal])
        }
        Order::Advance | Order::Engage | Order::Charge | Order::Commit | Order::Objective => {
            Some(way_to(Vec2::new(from.x, low.y - ADVANCE_GAP)))
        }
        _ => None,
    }
}

/// Opposite corners of the line of the Blue warband that is nearest to `from`.
fn nearest_enemy_line(deployment: &Deployment, from: Vec2) -> Option<(Vec2, Vec2)> {
    let blues = || deployment.squads.iter().filter(|squad| squad.side == Side::Blue);
    let nearest = blues().min_by(|a, b| a.anchor.distance(from).total_cmp(&b.anchor.distance(from)))?;
    let main_body = |line: bool| {
        blues().filter(move |squad| squad.warband == nearest.warband && (!line || squad.role == Role::Line))
    };
    let theirs =
        main_body(main_body(true).next().is_some()).flat_map(SquadSpec::fighters).map(|id| deployment.fighter(id).at);
    Some(theirs.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at))))
}
