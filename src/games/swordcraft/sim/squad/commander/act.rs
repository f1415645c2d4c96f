//! Carries out the move that each commander chose: changes a party's job, or divides it.

use tiny_sort::stable::{sort_by, sort_by_key};

use super::decision::{Commander, CommanderDecision, Plan, Who};
use crate::games::swordcraft::sim::{squad::transfer::Transfers, world::prelude::*};

/// Those within this distance (m) of an objective are said to be near it.
const NEAR: f32 = 20.0;
/// A party of fewer than this takes no shooters.
const FEWEST_WITH_SHOOTERS: u16 = 5;

pub fn carry_out(mut transfers: Transfers, objective: Res<Objective>, mut commanders: Query<&mut Commander>) {
    let mut moving = Vec::from_iter(commanders.iter_mut().filter(|commander| commander.chosen != Move::CarryOn));
    sort_by_key(&mut moving, |commander| commander.warband);
    // Allies see what each other does. Where one has just acted, the others think again.
    let mut settled = Vec::new();
    for mut commander in moving {
        let (kind, side) = (commander.chosen, transfers.setting.warbands[commander.warband].side);
        let Some((_, plan @ Plan { from, to, .. })) = commander.options[kind] else { continue };
        let percents = commander.percents();
        commander.options[kind] = None;
        let places =
            [from, to].into_iter().filter(|job| matches!(job, Job::Point(_) | Job::GuardFlag) && kind != Move::Raid);
        let is_stale = transfers.state(plan.party).job != from || transfers.standing(plan.party) == 0;
        if is_stale || places.clone().any(|job| settled.contains(&(side, job))) {
            continue;
        }
        settled.extend(places.map(|job| (side, job)));
        let point = |job| if let Job::Point(index) = job { Some(objective.points()[index]) } else { None };
        let position = |job| match (job, &*objective) {
            (Job::GuardFlag, Objective::Flags(flags)) => flags[side].at,
            (Job::Join(squad), _) => transfers.overview[squad].centre,
            _ => point(job).map_or(transfers.overview[plan.party].centre, |point| point.at),
        };
        let count = |side, job| transfers.snapshot.count(side, position(job), NEAR);
        let odds = [from, to].map(|job| LocalOdds { friends: count(side, job), foes: count(side.enemy(), job) });
        let (holder, ends) = (point(to).and_then(Point::holder), [from, to].map(position));
        let heads = if kind == Move::Raid { raid(plan, &mut transfers) } else { send(plan, ends, &mut transfers) };
        if heads[0] > 0 {
            let tick = transfers.clock.0;
            commander.last = Some(CommanderDecision { tick, kind, plan, heads, odds, holder, percents });
        }
    }
}

/// Returns how many went, and how many stayed. `ends` are where the party is needed now, and where it is to go.
fn send(Plan { party, who, from, to }: Plan, ends: [Vec2; 2], transfers: &mut Transfers) -> [u16; 2] {
    let Transfers { overview, setting, .. } = &*transfers;
    let squads = overview.party(&overview[party]).map(|squad| squad.id);
    // A squad with a plan keeps its party's job, for when the plan is done.
    let has_no_other_job =
        |&id: &SquadId| transfers.state(id).assigned.is_none() && !setting.squad(id).has(Kit::WarMachine);
    let squads = Vec::from_iter(squads.filter(has_no_other_job));
    let free = Vec::from_iter(squads.iter().copied().filter(|&id| transfers.state(id).is_free()));
    let heads = free.iter().map(|&id| transfers.standing(id)).sum::<usize>() as u16;
    let went = match who {
        Who::Few(count) => detach(&free, [count, heads], (to, ends[1]), transfers),
        Who::Squad(id) => {
            transfers.give_job(id, to);
            transfers.standing(id) as u16
        }
        Who::All | Who::AllBut(_) => {
            let staying = if let Who::AllBut(count) = who { count } else { 0 };
            let stayed = detach(&free, [staying, heads], (from, ends[0]), transfers);
            squads.into_iter().for_each(|id| transfers.give_job(id, to));
            heads - stayed
        }
    };
    [went, heads.saturating_sub(went)]
}

/// Makes a new party of about `wanted` of the `heads` in `squads`, with their share of the shields, long weapons,
/// shooters and healers. Those nearest to the job's place go. Returns how many did.
fn detach(squads: &[SquadId], [wanted, heads]: [u16; 2], (job, at): (Job, Vec2), transfers: &mut Transfers) -> u16 {
    let setting = transfers.setting.clone();
    let can_give = |&id: &SquadId| {
        let spec = setting.squad(id);
        let shoots = spec.role == Role::Skirmishers && wanted >= FEWEST_WITH_SHOOTERS;
        (spec.role == Role::Line || shoots) && !spec.is_indivisible()
    };
    let mut sources = Vec::from_iter(squads.iter().copied().filter(can_give));
    // The line comes last, and makes up whatever the shooters do not.
    sort_by_key(&mut sources, |&id| (setting.squad(id).role == Role::Line, transfers.standing(id)));
    let mut left = usize::from(wanted);
    for (index, &source) in sources.iter().enumerate() {
        let is_available = |(id, fighter): &(FighterId, &FighterView)| {
            !fighter.is_engaged && setting.protected[fighter.side] != Some(*id)
        };
        let mut people = Vec::from_iter(transfers.snapshot.squad(source).filter(is_available));
        let share =
            (transfers.standing(source) * usize::from(wanted) + usize::from(heads / 2)) / usize::from(heads.max(1));
        let count = if index + 1 == sources.len() { left } else { share.min(left) }.min(people.len());
        // Specialists are rounded to the nearest whole share, and the front rank makes up the rest.
        let job_of = |fighter: &FighterView| (std::cmp::Reverse(fighter.tier), fighter.gear.kit.estimate().heals);
        sort_by(&mut people, |a, b| {
            job_of(a.1).cmp(&job_of(b.1)).then(a.1.at.distance(at).total_cmp(&b.1.at.distance(at)))
        });
        let (mut picked, mut unseen) = (Vec::new(), people.len());
        for alike in people.chunk_by(|a, b| job_of(a.1) == job_of(b.1)) {
            let share = (alike.len() * (count - picked.len()) + unseen / 2) / unseen;
            picked.extend(alike[..share].iter().map(|&(id, _)| id));
            unseen -= alike.len();
        }
        if let Some(spare) = transfers.free_spare(source, &[]).filter(|_| !picked.is_empty()) {
            transfers.form(spare, &picked, source);
            transfers.give_job(spare, job);
            left -= picked.len();
        }
    }
    wanted - left as u16
}

/// Sends the front-rankers at one end of the line round the enemy's end: the end that is nearer to a way round.
fn raid(Plan { party, who, .. }: Plan, transfers: &mut Transfers) -> [u16; 2] {
    let (line, now) = (transfers.overview[party], transfers.clock.0);
    let (Some(raiders), Who::Few(count)) = (transfers.setting.warbands[line.warband].raiders, who) else {
        return [0; 2];
    };
    let (theirs, ground) = (transfers.overview.theirs(&line), &transfers.setting.ground);
    let overlap = |wing: Wing| {
        let their_end = theirs.beside(wing.opposite(), 2.0, 0.0);
        let blocked = if ground.can_stand(their_end) { 0.0 } else { ground.arena.x };
        -line.march.to_local(their_end).x * wing.sign() - blocked
    };
    let wing = if overlap(Wing::Left) > overlap(Wing::Right) { Wing::Left } else { Wing::Right };
    let inwards = |fighter: &FighterView| -line.march.to_local(fighter.at).x * wing.sign();
    let is_fit =
        |(_, fighter): &(FighterId, &FighterView)| fighter.tier == Tier::Front && fighter.hp * 2 > fighter.max_hp;
    let mut people = Vec::from_iter(transfers.snapshot.squad(party).filter(is_fit));
    sort_by(&mut people, |a, b| inwards(a.1).total_cmp(&inwards(b.1)));
    let picked = Vec::from_iter(people.into_iter().take(count.into()).map(|(id, _)| id));
    if picked.len() < 2 || transfers.standing(raiders) > 0 {
        return [0; 2];
    }
    transfers.form(raiders, &picked, party);
    let state = transfers.state_mut(raiders);
    (state.wing, state.raid_since) = (wing, Some(now));
    [picked.len() as u16, line.standing]
}
