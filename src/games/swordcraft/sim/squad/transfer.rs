//! Moves people from one squad to another, and forms the ranks that they then stand in.

use bevy::ecs::system::SystemParam;

use super::{
    FormationState, Overview, SquadState,
    facts::{A_HANDFUL, SquadEntities},
};
use crate::games::swordcraft::sim::world::prelude::*;

/// Everything that a change of squads touches. The [`Overview`] is of the last update, before any such change.
#[derive(SystemParam)]
pub struct Transfers<'w, 's> {
    pub setting: Res<'w, BattleConfig>,
    pub clock: Res<'w, Clock>,
    pub snapshot: ResMut<'w, Snapshot>,
    pub overview: ResMut<'w, Overview>,
    pub board: ResMut<'w, Scoreboard>,
    fighter_entities: Res<'w, FighterEntities>,
    squad_entities: Res<'w, SquadEntities>,
    fighters: Query<'w, 's, &'static mut SquadId, With<FighterId>>,
    squads: Query<'w, 's, (&'static mut SquadState, &'static mut Ranks, &'static mut FormationState)>,
}

/// A spare squad of the same kind as `like` that is empty, but for those who are `leaving` it or will never stand again.
pub fn free_spare(like: &SquadSpec, leaving: &[FighterId], snapshot: &Snapshot, board: &Scoreboard) -> Option<SquadId> {
    let is_gone =
        |id: &FighterId| (snapshot[*id].is_lost && !board.can_respawn(*id, like.side)) || leaving.contains(id);
    like.spares.clone().map(SquadId).find(|&spare| snapshot.members(spare).iter().all(is_gone))
}

impl Transfers<'_, '_> {
    pub fn state(&self, id: SquadId) -> &SquadState {
        self.squads.get(self.squad_entities.0[id.index()]).expect("every squad has a state").0
    }

    pub fn state_mut(&mut self, id: SquadId) -> &mut SquadState {
        self.parts(id).0
    }

    fn parts(&mut self, id: SquadId) -> (&mut SquadState, &mut Ranks, &mut FormationState) {
        let (state, ranks, march) =
            self.squads.get_mut(self.squad_entities.0[id.index()]).expect("every squad has them");
        (state.into_inner(), ranks.into_inner(), march.into_inner())
    }

    pub fn standing(&self, id: SquadId) -> usize {
        self.snapshot.squad(id).count()
    }

    pub fn free_spare(&self, like: SquadId, leaving: &[FighterId]) -> Option<SquadId> {
        free_spare(self.setting.squad(like), leaving, &self.snapshot, &self.board)
    }

    pub fn give_job(&mut self, id: SquadId, job: Job) {
        let now = self.clock.0;
        self.state_mut(id).take_job(job, now);
        self.overview.is_reorganised = true;
    }

    /// Moves `people` into a squad, and leaves its ranks to take them in one by one.
    pub fn move_into(&mut self, to: SquadId, people: &[FighterId]) {
        for &id in people {
            let FighterView { squad: from, .. } = self.snapshot[id];
            let counted = u16::from(self.snapshot[id].is_up());
            self.state_mut(from).strength = self.state(from).strength.saturating_sub(counted);
            self.state_mut(to).strength += counted;
            self.board.hurt_at[to.index()] = self.board.hurt_at[to.index()].max(self.board.hurt_at[from.index()]);
            *self.fighters.get_mut(self.fighter_entities.entity(id)).expect("every fighter has a squad") = to;
            self.snapshot.transfer(id, to);
        }
        self.overview.is_reorganised = true;
    }

    /// Adds `people` to a squad that is on the field. A handful fall in at its ends, and for more it forms up again.
    pub fn join(&mut self, to: SquadId, people: &[FighterId]) {
        self.move_into(to, people);
        let newcomers = people.iter().filter(|&&id| self.snapshot[id].is_up()).count();
        if newcomers <= A_HANDFUL.into() {
            self.parts(to).1.widen(newcomers);
        } else {
            let facing = self.parts(to).2.facing;
            *self.parts(to).1 = self.ranks(to, facing);
        }
    }

    /// Makes a new squad of `people` in an empty one, with the job and the orders of `like`, and in its party.
    pub fn form(&mut self, id: SquadId, people: &[FighterId], like: SquadId) {
        let &SquadState { job, job_since, assigned, order, chosen, since, left_the_spawn_at, .. } = self.state(like);
        let fresh = SquadState::new(self.setting.squad(id), &self.setting);
        let state = self.state_mut(id);
        *state = fresh;
        (state.job, state.job_since, state.assigned, state.step, state.strength) = (job, job_since, assigned, None, 0);
        (state.order, state.chosen, state.since, state.left_the_spawn_at) = (order, chosen, since, left_the_spawn_at);
        self.overview.inherit(id, like);
        self.move_into(id, people);
        let facing = self.parts(like).2.facing;
        self.form_up(id, facing);
    }

    /// Forms a squad's ranks afresh, round where its people stand.
    pub fn form_up(&mut self, id: SquadId, facing: Vec2) {
        let ranks = self.ranks(id, facing);
        let front =
            ranks.places().iter().filter(|place| place.is_in_front).map(|place| self.snapshot[place.fighter].at);
        let middle = front.clone().sum::<Vec2>() / front.count().max(1) as f32;
        let anchor = middle + self.overview.misstep[self.setting.squad(id).side];
        let (state, own, march) = self.parts(id);
        state.began_at = anchor;
        (*own, *march) = (ranks, FormationState { anchor, facing, goal: anchor, ..FormationState::default() });
    }

    fn ranks(&self, id: SquadId, facing: Vec2) -> Ranks {
        let members = Vec::from_iter(self.snapshot.squad(id).map(|(id, fighter)| (id, fighter.tier)));
        let mut ranks = self.setting.ranks_for(self.setting.squad(id), &members);
        ranks.reassign_places(facing, self.setting.ground.arena.x, |id| self.snapshot[id].at);
        ranks
    }
}
