//! Shares an army among the bridges or gaps between it and the enemy, so that none is unwatched and nobody queues.

use bevy_math::Vec2;
use tiny_sort::stable::sort_by;

use super::{Deployment, SquadSpec, Stronghold, WarbandSpec, fresh_name, is_all_placed, stronghold::Gap};
use crate::games::swordcraft::{
    model::{BODY_RADIUS, Role, Side, Wing, right_of},
    scenario::{Scenario, Terrain, TerrainFeature, limits},
    terrain::Ground,
};

const MOST_CROSSINGS: usize = 4;
/// With more pieces of terrain than this, crossings are not looked for: there would be too many to cover.
const MOST_TERRAIN: usize = 40;
/// The fewest fighters sent to a crossing. A smaller squad would merge back into the line.
const SMALLEST_PARTY: usize = 3;
/// A crossing whose route is this much longer (m) than the shortest gets half the share.
const HALF_SHARE_DETOUR: f32 = 50.0;
/// An attacking army uses a second crossing only if it has more fighters than this per metre of the first's width.
const MAX_FIGHTERS_PER_METRE: f32 = 2.5;

/// Divides a warband's squads among the crossings and gives each its stronghold. Squads with the same stronghold end up
/// adjacent in `squads`.
pub fn share_out(warband: &WarbandSpec, Deployment { scenario, ground, .. }: &Deployment, squads: &mut Vec<SquadSpec>) {
    let (side, holds) = (warband.side, warband.doctrine.params().takes_ground);
    let stronghold = holds.then(|| Stronghold::choose(side, scenario, ground).near(warband));
    squads.iter_mut().for_each(|squad| squad.stronghold = stronghold);
    // A warband with its own part of the front uses whichever crossing is nearest.
    if warband.start.is_some() {
        return;
    }
    let line = free_head_count(squads, Role::Line);
    let mut gaps = gaps(if holds { side } else { side.enemy() }, scenario, ground);
    gaps.retain(|&gap| !holds || Stronghold::behind(gap, side, scenario, ground).is_some());
    gaps.truncate(line / SMALLEST_PARTY);
    let is_needed = match stronghold {
        Some(stronghold) => stronghold.is_a_gap(),
        None => gaps.first().is_some_and(|first| line as f32 > MAX_FIGHTERS_PER_METRE * first.width),
    };
    if gaps.len() < 2 || !is_needed || squads.len() + 2 * gaps.len() > limits::SQUADS {
        return;
    }

    let weight = |gap: &Gap| (gap.width + 1.0) / (1.0 + (gap.walk - gaps[0].walk) / HALF_SHARE_DETOUR);
    let rightwards = |at: Vec2| (at - gaps[0].mouth).dot(right_of(side.forward()));
    let send = |squad: &mut SquadSpec, gap: Gap| {
        squad.stronghold = Stronghold::behind(gap, side, scenario, ground).filter(|_| holds);
        squad.crossing = Some(gap.mouth + side.forward());
    };
    for role in [Role::Line, Role::Support] {
        let all = free_head_count(squads, role);
        for (nth, gap) in gaps.iter().enumerate().skip(1) {
            let least = if role == Role::Line { SMALLEST_PARTY } else { 0 };
            let most = free_head_count(squads, role).saturating_sub(least * (gaps.len() - nth));
            let share = (all as f32 * weight(gap) / gaps.iter().map(weight).sum::<f32>()).round() as usize;
            take(squads, role, [share.max(least).min(most), most], Wing::at(rightwards(gap.mouth)), |squad| {
                send(squad, *gap)
            });
        }
        squads.iter_mut().filter(|squad| is_free(squad, role)).for_each(|squad| send(squad, gaps[0]));
    }
    let across = |squad: &SquadSpec| squad.crossing.map_or(0.0, rightwards);
    if !is_all_placed(squads) {
        sort_by(squads, |a, b| across(a).total_cmp(&across(b)));
    }
}

/// Whether a melee squad of this role can still be sent to a crossing. A placement fixes where a defending squad holds,
/// but only where an attacking squad starts.
fn is_free(squad: &SquadSpec, role: Role) -> bool {
    let is_posted = squad.written.at.is_some() && squad.stronghold.is_some();
    squad.role == role && squad.tier().is_melee() && !is_posted && squad.plan.is_empty() && squad.crossing.is_none()
}

fn free_head_count(squads: &[SquadSpec], role: Role) -> usize {
    squads.iter().filter(|squad| is_free(squad, role)).map(|squad| squad.members.len()).sum()
}

/// The crossings that lead to `side`, shortest route first. Each is found by fencing off the earlier ones.
fn gaps(side: Side, scenario: &Scenario, ground: &Ground) -> Vec<Gap> {
    let (mut gaps, mut terrain) = (Vec::new(), scenario.terrain.clone());
    let mut next = (terrain.len() <= MOST_TERRAIN).then(|| Gap::before(side, ground)).flatten();
    while let Some(gap) = next.filter(|_| gaps.len() < MOST_CROSSINGS) {
        let half = Vec2::X * (gap.width / 2.0 + 2.0 * BODY_RADIUS);
        terrain.push(TerrainFeature { kind: Terrain::Fence, from: gap.mouth - half, to: gap.mouth + half });
        gaps.push(gap);
        next = Ground::new(ground.arena, &terrain).and_then(|fenced| Gap::before(side, &fenced));
    }
    gaps
}

/// Calls `send` on about `wanted` fighters, and at most `most`, from the `wing` end of the line: whole squads where
/// they fit, and then an evenly spaced slice of a squad that was not placed by hand.
fn take(
    squads: &mut Vec<SquadSpec>,
    role: Role,
    [mut wanted, mut most]: [usize; 2],
    wing: Wing,
    send: impl Fn(&mut SquadSpec),
) {
    while wanted > 0 {
        let outwards = |index: usize| {
            let placed = squads[index].written.at.map_or(0.0, |at| at.dot(right_of(squads[index].side.forward())));
            (placed * wing.sign(), index as f32 * wing.sign())
        };
        let free = (0..squads.len()).filter(|&index| is_free(&squads[index], role));
        let Some(mut index) = free.reduce(|end, next| if outwards(next) > outwards(end) { next } else { end }) else {
            return;
        };
        let (size, is_placed) = (squads[index].members.len(), squads[index].written.at.is_some());
        if size > most.min(if is_placed { 2 * wanted } else { wanted + 1 }) {
            if is_placed {
                return;
            }
            let name = fresh_name(&format!("{} {wing}", squads[index].name), squads);
            let party = squads[index].split_off(name, (0..wanted).map(|nth| nth * size / wanted).collect());
            squads.push(party);
            index = squads.len() - 1;
        }
        squads[index].is_detached = true;
        send(&mut squads[index]);
        (wanted, most) = (wanted.saturating_sub(size), most.saturating_sub(size));
    }
}
