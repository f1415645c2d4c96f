//! Delivers the scenario's mid-battle commands. Each is shouted at its cue, takes a moment to arrive, and then
//! overrides the squad's own choice until it is done or replaced. Each step of an opening plan overrides it too.

use tiny_sort::stable::sort;

use super::{
    Overview, SquadState,
    facts::{AfterGathering, Situation},
    orders::OrderContext,
    transfer::Transfers,
};
use crate::games::swordcraft::sim::world::prelude::*;

/// A squad must have been clear of flankers for this many seconds before "is flanked" can come round again.
const CLEAR_SECONDS: f32 = 10.0;

/// The state of each of the scenario's [`Command`]s, in the same order.
#[derive(Resource, Clone)]
pub struct CommandDeliveries(Vec<Delivery>);

#[derive(Debug, Clone, Copy, Default)]
struct Delivery {
    /// It has been shouted, and is due to be heard on this tick.
    arrives_at: Option<u32>,
    /// The last tick on which its cue was true.
    cued_at: Option<u32>,
}

impl CommandDeliveries {
    pub fn new(deployment: &Deployment) -> Self {
        Self(vec![Delivery::default(); deployment.commands.len()])
    }

    /// Whether a command is certain to arrive, even if nothing else happens.
    pub fn any_is_due(&self, commands: &[Command]) -> bool {
        let is_due = |(delivery, command): (&Delivery, &Command)| {
            delivery.arrives_at.is_some() || (delivery.cued_at.is_none() && matches!(command.cue, Cue::At { .. }))
        };
        self.0.iter().zip(commands).any(is_due)
    }
}

pub fn deliver_commands(
    mut transfers: Transfers,
    mut deliveries: ResMut<CommandDeliveries>,
    situations: Query<(&SquadId, &Situation), Without<FighterId>>,
) {
    let (now, mut heard) = (transfers.clock.0, Vec::new());
    for (index, delivery) in deliveries.0.iter_mut().enumerate() {
        let Transfers { setting, snapshot, overview, board, .. } = &transfers;
        let (cue, spec) = (&setting.scenario.commands[index].cue, &setting.commands[index]);
        let capture = |by: Side, must_be_the_enemys: bool| {
            let mut latest = board.captures.iter().rev().take_while(|capture| capture.tick + THINK_TICKS >= now);
            let is_it = |capture: &&Capture| {
                Some(capture.point) == spec.watched_point
                    && capture.by == by
                    && (capture.is_from_the_enemy || !must_be_the_enemys)
            };
            latest.find(is_it).map(|capture| capture.tick)
        };
        let shouted_at = match *cue {
            Cue::TakesPoint { side, .. } => capture(side, false),
            Cue::LosesPoint { side, .. } => capture(side.enemy(), true),
            Cue::Flanked(_) => {
                let is_flanked = |(&id, situation): (&SquadId, &Situation)| {
                    let is_watched = || snapshot.squad(id).any(|(id, _)| spec.watched.binary_search(&id).is_ok());
                    overview[id].standing > 0
                        && overview[id].fighting > 0
                        && situation.exposure.is_some()
                        && is_watched()
                };
                let is_news = delivery.cued_at.is_none_or(|at| seconds(now - at) > CLEAR_SECONDS);
                let is_so = situations.iter().any(is_flanked);
                delivery.cued_at = is_so.then_some(now).or(delivery.cued_at);
                (is_so && is_news).then_some(now)
            }
            Cue::Respawn => None,
            _ if delivery.cued_at.is_some() => None,
            Cue::At { seconds } => Some(ticks(seconds)).filter(|&at| at <= now),
            Cue::Contact => overview.met_at,
            Cue::Loses { percent, .. } => {
                let down = spec.watched.iter().filter(|&&id| !snapshot[id].is_up()).count();
                (down > 0 && 100.0 * down as f32 >= percent * spec.watched.len() as f32).then_some(now)
            }
        };
        if let Some(at) = shouted_at {
            // An order for the very start was given beforehand, and needs no shouting.
            let delay = if at == 0 { 0 } else { ticks(setting.estimates[TuningParam::ShoutTime]) };
            *delivery = Delivery { arrives_at: Some(at + delay), cued_at: Some(now) };
        }
        // Squads update once a second, so a command is heard at the nearest update.
        heard.extend(delivery.arrives_at.take_if(|at| *at < now + THINK_TICKS / 2).map(|at| (at, index)));
    }
    sort(&mut heard);
    heard.into_iter().for_each(|(_, command)| deliver(command, &mut transfers));
}

/// Gives a command to the people whom it names. Those who are mixed with others are first recalled to their own squads.
fn deliver(command: usize, transfers: &mut Transfers) {
    let (setting, now) = (transfers.setting.clone(), transfers.clock.0);
    let named = &setting.commands[command].squads;
    let is_named = |id: FighterId| named.contains(&setting.fighter(id).squad);
    let is_all_named = |squad: SquadId| {
        setting.squad(squad).is_spare && transfers.snapshot.members(squad).iter().all(|&id| is_named(id))
    };
    let hearers = Vec::from_iter(setting.all_squad_ids().filter(|&id| named.contains(&id) || is_all_named(id)));
    for &home in named {
        let is_elsewhere = |&id: &FighterId| {
            let view = &transfers.snapshot[id];
            view.side == setting.squad(home).side && !hearers.contains(&view.squad)
        };
        let (recalled, was_empty) =
            (Vec::from_iter(setting.squad(home).fighters().filter(is_elsewhere)), transfers.standing(home) == 0);
        let like = recalled.iter().find(|&&id| transfers.snapshot[id].is_up()).map(|&id| transfers.snapshot[id].squad);
        match like.filter(|_| was_empty) {
            Some(like) => transfers.form(home, &recalled, like),
            None => transfers.move_into(home, &recalled),
        }
        if transfers.state(home).job == Job::Gather {
            transfers.give_job(home, Job::Unassigned);
        }
    }
    for id in hearers {
        let (has_members, is_up) = (!transfers.snapshot.members(id).is_empty(), transfers.standing(id) > 0);
        let state = transfers.state_mut(id);
        if state.job == Job::Gather {
            state.after_gathering = AfterGathering::Obey(command);
        } else if has_members && (is_up || setting.scenario.has_respawn()) {
            state.hear(command, &setting, now);
            transfers.board.heard.extend(is_up.then_some((now, id, command)));
            transfers.overview.is_reorganised = true;
        }
    }
}

/// Sets each squad's order: the one commanded, or else its thinker's choice. The thinker keeps choosing under orders,
/// so that a squad can still rout, and has an order ready when the command ends.
pub fn settle_orders(
    setting: Res<BattleConfig>,
    clock: Res<Clock>,
    overview: Res<Overview>,
    mut squads: Query<(&SquadId, &Situation, &mut SquadState)>,
) {
    for (&id, situation, mut state) in squads.iter_mut().filter(|(id, ..)| overview[**id].standing > 0) {
        state.told = state
            .is_under_orders()
            .then(|| OrderContext::new(id, &setting, &overview, situation, &state).told())
            .flatten();
        let order = state.told.filter(|_| state.chosen != Order::Rout).unwrap_or(state.chosen);
        if order != state.order {
            (state.order, state.since, state.began_at) = (order, clock.0, overview[id].march.anchor);
        }
    }
}
