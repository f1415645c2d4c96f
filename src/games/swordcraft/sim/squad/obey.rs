//! Delivers the scenario's mid-battle commands. Each is shouted at its cue, takes a moment to arrive, and then
//! overrides the squad's own choice until it is done or replaced. Each step of an opening plan overrides it too.

use super::{Overview, SquadState, facts::Situation, fall_in, orders::OrderContext};
use crate::games::swordcraft::sim::world::prelude::*;

/// The state of each of the scenario's [`Command`]s, in the same order.
#[derive(Resource)]
pub struct CommandDeliveries(pub Vec<Delivery>);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Delivery {
    AwaitsItsCue,
    /// Shouted, and due to be heard on this tick.
    OnItsWay(u32),
    Heard,
}

impl CommandDeliveries {
    /// Whether a command is certain to arrive, even if nothing else happens.
    pub fn any_is_due(&self, commands: &[Command]) -> bool {
        let is_due = |(delivery, command): (&Delivery, &Command)| match delivery {
            Delivery::AwaitsItsCue => matches!(command.cue, Cue::At { .. }),
            delivery => *delivery != Delivery::Heard,
        };
        self.0.iter().zip(commands).any(is_due)
    }
}

pub fn deliver_commands(
    BattleView { setting, clock, snapshot }: BattleView,
    overview: Res<Overview>,
    mut deliveries: ResMut<CommandDeliveries>,
    mut board: ResMut<Scoreboard>,
    mut squads: Query<(&SquadId, &mut SquadState)>,
) {
    let (now, mut heard) = (clock.0, Vec::new());
    for (place, (command, spec)) in setting.scenario.commands.iter().zip(&setting.commands).enumerate() {
        let has_lost = |percent: f32| {
            let down = spec.watched.iter().filter(|&&id| !snapshot[id].is_up()).count();
            down > 0 && 100.0 * down as f32 >= percent * spec.watched.len() as f32
        };
        let shouted_at = match command.cue {
            _ if deliveries.0[place] != Delivery::AwaitsItsCue => None,
            Cue::At { seconds } => Some(ticks(seconds)).filter(|&at| at <= now),
            Cue::Contact => overview.met_at,
            Cue::Loses { percent, .. } => has_lost(percent).then_some(now),
        };
        if let Some(at) = shouted_at {
            deliveries.0[place] = Delivery::OnItsWay(at + ticks(setting.estimates[TuningParam::ShoutTime]));
        }
        // Squads update once a second, so a command is heard at the nearest update.
        if let Delivery::OnItsWay(at) = deliveries.0[place]
            && at < now + THINK_TICKS / 2
        {
            deliveries.0[place] = Delivery::Heard;
            heard.push((at, place));
        }
    }
    heard.sort_unstable();
    let mut recalled: Vec<_> =
        squads.iter_mut().filter_map(|(&id, mut state)| Some((state.recalled_by.take()?, id))).collect();
    recalled.sort_unstable();
    let hearings =
        heard.iter().flat_map(|&(_, place)| setting.commands[place].squads.iter().map(move |&id| (place, id)));
    for (place, squad) in recalled.into_iter().chain(hearings) {
        let Some((_, mut state)) = squads.iter_mut().find(|(id, _)| **id == squad) else { continue };
        // Fighters who have joined another line are recalled first, unless that line gets the command too.
        let is_out_of_reach =
            |id| snapshot[id].is_up() && !setting.commands[place].squads.contains(&snapshot[id].squad);
        if fall_in::fallen_in(squad, &setting, &snapshot).any(is_out_of_reach) {
            state.recalled_by = Some(place);
        } else if overview[squad].standing > 0 {
            board.heard.push((now, squad, place));
            state.hear(place, &setting, now);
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
    for (&id, situation, mut state) in &mut squads {
        state.told = state
            .is_under_orders()
            .then(|| OrderContext::new(id, &setting, &overview, situation, &state).told())
            .flatten();
        let order = state.told.filter(|_| state.chosen != Order::Rout).unwrap_or(state.chosen);
        if order != state.order {
            (state.order, state.since) = (order, clock.0);
        }
    }
}
