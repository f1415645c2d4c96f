//! Shares squads among several points. Each warband has a home point, and spares squads for a point in trouble.

use super::{ORDER_TICKS, Overview, SquadState, facts::SquadSummary};
use crate::games::swordcraft::sim::world::prelude::*;

/// Enemies within this distance (m) of a point threaten it.
const THREATENING: f32 = 22.0;
/// The fighters that a side wants at a point: so many per threatening enemy, plus so many more.
const WANTED: (f32, f32) = (1.2, 3.0);
/// The ticks between reassignments, each of one squad a side, so that squads do not march back and forth.
const RESHUFFLE_TICKS: u32 = 3 * ORDER_TICKS;

/// Each warband's home point: the nearest among those that its side has sent the fewest warbands to.
pub fn homes(deployment: &Deployment) -> Vec<usize> {
    let points: Vec<_> = deployment.scenario.points().map(|(_, at)| at).collect();
    let mut homes = vec![0; deployment.warbands.len()];
    let walk = |warband: usize, point: usize| {
        let squads = deployment.squads.iter().filter(|squad| squad.warband == warband);
        squads.clone().map(|squad| squad.anchor.distance_squared(points[point])).sum::<f32>() / squads.count() as f32
    };
    for side in Side::BOTH.into_iter().filter(|_| points.len() > 1) {
        let mut waiting: Vec<_> =
            (0..homes.len()).filter(|&warband| deployment.warbands[warband].side == side).collect();
        let mut sent = vec![0; points.len()];
        while let Some((warband, point)) =
            (waiting.iter().flat_map(|&warband| (0..points.len()).map(move |point| (warband, point))))
                .min_by(|a, b| sent[a.1].cmp(&sent[b.1]).then(walk(a.0, a.1).total_cmp(&walk(b.0, b.1))))
        {
            (homes[warband], sent[point]) = (point, sent[point] + 1);
            waiting.retain(|&other| other != warband);
        }
    }
    homes
}

pub fn assign_points(
    clock: Res<Clock>,
    overview: Res<Overview>,
    objective: Res<Objective>,
    mut squads: Query<(&SquadId, &mut SquadState)>,
) {
    let points = objective.points();
    if points.len() < 2 || !clock.0.is_multiple_of(RESHUFFLE_TICKS) {
        return;
    }
    let mut states: Vec<_> = squads.iter_mut().sort::<&SquadId>().map(|(_, state)| state).collect();
    for side in Side::BOTH {
        let fighters = |side| overview.of(side).filter(|squad| squad.tier.is_melee());
        // Support goes where its line does.
        let holders = || fighters(side).filter(|squad| squad.role != Role::Support);
        let heads = |squads: &mut dyn Iterator<Item = &SquadSummary>| {
            squads.map(|squad| f32::from(squad.standing)).sum::<f32>()
        };
        let lack = |place: usize| {
            let foes = heads(
                &mut fighters(side.enemy())
                    .filter(|foe| foe.role != Role::Support && foe.centre.distance(points[place].at) < THREATENING),
            );
            WANTED.0 * foes + WANTED.1 - heads(&mut holders().filter(|squad| states[squad.id.index()].point == place))
        };
        let lacks: Vec<_> = (0..points.len()).map(lack).collect();
        let can_be_spared = |squad: &&SquadSummary| {
            let state = &states[squad.id.index()];
            squad.fighting == 0 && !state.is_under_orders() && lacks[state.point] + f32::from(squad.standing) <= 0.0
        };
        let needy = (0..points.len()).filter(|&place| lacks[place] > 0.0);
        let errands = needy.flat_map(|place| {
            holders().filter(can_be_spared).map(move |squad| (squad.centre.distance(points[place].at), squad.id, place))
        });
        if let Some((_, id, place)) = errands.min_by(|a, b| a.0.total_cmp(&b.0)) {
            let state = &mut states[id.index()];
            (state.point, state.is_helping) = (place, true);
        }
    }
}
