//! Merges a squad's last one or two fighters into a line that they have reached, until their squad gets a new command.

use super::SquadState;
use crate::games::swordcraft::sim::world::prelude::*;

pub fn merge_stragglers(
    setting: Res<BattleConfig>,
    entities: Res<FighterEntities>,
    mut snapshot: ResMut<Snapshot>,
    mut squads: Query<(&SquadId, &mut SquadState, &mut Ranks), Without<FighterId>>,
    mut fighters: Query<&mut SquadId, With<FighterId>>,
) {
    let mut transfer = |snapshot: &mut Snapshot, people: &[FighterId], to: SquadId| {
        for &id in people {
            *fighters.get_mut(entities.entity(id)).expect("every fighter has a squad") = to;
            snapshot[id].squad = to;
        }
        snapshot.regroup();
    };
    let arrived = squads.iter_mut().filter_map(|(&id, mut state, _)| Some((id, state.falls_in.take()?)));
    for (squad, line) in arrived.collect::<Vec<_>>() {
        let newcomers: Vec<_> = snapshot.squad(squad).map(|(id, _)| id).collect();
        transfer(&mut snapshot, &newcomers, line);
        for (&id, mut state, mut ranks) in &mut squads {
            if id == line {
                ranks.widen(newcomers.len());
            } else if id == squad {
                state.joined = Some(line);
            }
        }
    }
    for (&squad, ..) in squads.iter().filter(|(_, state, _)| state.recalled_by.is_some()) {
        let recalled = Vec::from_iter(fallen_in(squad, &setting, &snapshot));
        transfer(&mut snapshot, &recalled, squad);
    }
}

/// The fighters deployed in `squad` who now belong to another squad of the same side.
pub fn fallen_in(squad: SquadId, setting: &BattleConfig, snapshot: &Snapshot) -> impl Iterator<Item = FighterId> {
    let spec = setting.squad(squad);
    spec.fighters().filter(move |&id| snapshot[id].squad != squad && snapshot[id].side == spec.side)
}
