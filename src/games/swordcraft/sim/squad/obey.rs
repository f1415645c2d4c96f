//! Orders from the commander. Each is shouted at its cue, takes a moment to arrive, and then overrules the squad's own
//! judgement until it is done or replaced. So does each step of an opening plan.

use super::*;

/// By [`Command`].
#[derive(Resource)]
pub struct Shouts(pub Vec<Shout>);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shout {
    AwaitsItsCue,
    /// It is heard on this tick.
    OnItsWay(u32),
    Heard,
}

impl Shouts {
    /// Whether one is sure to come, however still the field.
    pub fn any_is_due(&self, commands: &[Command]) -> bool {
        let is_due = |(shout, command): (&Shout, &Command)| match shout {
            Shout::AwaitsItsCue => matches!(command.cue, Cue::At { .. }),
            shout => *shout != Shout::Heard,
        };
        self.0.iter().zip(commands).any(is_due)
    }
}

pub fn relay(
    Field { setting, clock, snapshot }: Field,
    overview: Res<Overview>,
    mut shouts: ResMut<Shouts>,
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
            _ if shouts.0[place] != Shout::AwaitsItsCue => None,
            Cue::At { seconds } => Some(ticks(seconds)).filter(|&at| at <= now),
            Cue::Contact => overview.met_at,
            Cue::Loses { percent, .. } => has_lost(percent).then_some(now),
        };
        if let Some(at) = shouted_at {
            shouts.0[place] = Shout::OnItsWay(at + ticks(setting.estimates[Knob::ShoutTime]));
        }
        // Squads think once a second, so it is taken in at the nearest thought.
        if let Shout::OnItsWay(at) = shouts.0[place]
            && at < now + THINK_TICKS / 2
        {
            shouts.0[place] = Shout::Heard;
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
        // An order that their new line hears too is obeyed from within it.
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

/// The thinker goes on choosing meanwhile, which is how a squad breaks, and how it takes up its own judgement again.
pub fn settle_orders(
    setting: Res<Setting>,
    clock: Res<Clock>,
    overview: Res<Overview>,
    mut squads: Query<(&SquadId, &Situation, &mut SquadState)>,
) {
    for (&id, situation, mut state) in &mut squads {
        state.told = state
            .is_under_orders()
            .then(|| Commander::new(id, &setting, &overview, situation, &state).told())
            .flatten();
        let order = state.told.filter(|_| state.chosen != Order::Rout).unwrap_or(state.chosen);
        if order != state.order {
            (state.order, state.since) = (order, clock.0);
        }
    }
}
