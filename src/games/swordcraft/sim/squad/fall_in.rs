//! One or two on their own become part of the line that they have reached.

use super::*;

pub fn fall_in(
    roll: Res<Roll>,
    mut snapshot: ResMut<Snapshot>,
    mut squads: Query<(&SquadId, &mut SquadState, &mut Ranks), Without<FighterId>>,
    mut fighters: Query<&mut SquadId, With<FighterId>>,
) {
    let arrived = squads.iter_mut().filter_map(|(&id, mut state, _)| Some((id, state.falls_in.take()?)));
    for (squad, line) in arrived.collect::<Vec<_>>() {
        let newcomers: Vec<_> = snapshot.squad(squad).map(|(id, _)| id).collect();
        for &id in &newcomers {
            *fighters.get_mut(roll.entity(id)).expect("every fighter has a squad") = line;
            snapshot[id].squad = line;
        }
        snapshot.regroup();
        for (&id, mut state, mut ranks) in &mut squads {
            if id == line {
                ranks.widen(newcomers.len());
            } else if id == squad {
                state.joined = Some(line);
            }
        }
    }
}
