//! What one squad can see: everything that its orders are scored from.

use bevy::ecs::prelude::*;
use bevy_math::Vec2;

use super::{LocalOdds, Motive, Overview, SquadState, assess::Assessor, overview::Front};
use crate::games::swordcraft::{
    deployment::Stronghold,
    model::{Doctrine, Drill, Kit, Order, Ranks, Role, SquadId, Tier, Wing, seconds, ticks},
    sim::{Clock, Objective, Patients, Scoreboard, Setting, snapshot::Snapshot},
};

#[derive(Component, Debug, Default)]
pub struct Situation {
    pub doctrine: Doctrine,
    pub role: Option<Role>,
    pub is_melee: bool,
    pub is_sheltered: bool,
    pub standing: u16,
    pub fighting: u16,
    pub shots: u16,
    pub range: f32,
    /// The enemy squad that it has most to do with, that squad's nearest fighter, and how far off they are.
    pub quarry: Option<Sighting>,
    pub nearest: Vec2,
    pub gap: f32,
    pub is_in_plain_way: bool,
    pub is_in_plain_sight: bool,
    /// The quarry shoots, or has its back or side to this squad.
    pub quarry_shoots: bool,
    pub quarry_is_turned: bool,
    /// How far off the nearest enemy who fights hand to hand is.
    pub melee_gap: f32,
    pub odds: LocalOdds,
    pub ours: Front,
    pub theirs: Front,
    pub open_flank: Option<Wing>,
    /// Mean metres between its fighters and their places, and the seams in its front rank.
    pub scatter: f32,
    pub seams: u16,
    /// Seconds since anyone on the field was hurt, and since this side's line met the enemy.
    pub lull: f32,
    pub joined: Option<f32>,
    pub is_under_fire: bool,
    pub can_answer: bool,
    pub has_room_behind: bool,
    pub is_set_back: bool,
    pub is_past_their_end: bool,
    /// Terrain leaves no way round the end that it is making for.
    pub is_balked: bool,
    pub stronghold: Option<Stronghold>,
    /// The squad that it stands behind.
    pub host: Option<Sighting>,
    /// An enemy squad that is getting round one of the line's ends.
    pub flanker: Option<(Wing, Sighting)>,
    /// A friendly squad that cannot defend itself, and the enemy about to reach it.
    pub ward: Option<(SquadId, Sighting)>,
    /// The enemy's healers, or else their shooters.
    pub prey: Option<Sighting>,
    pub patients: (u16, u16),
    pub objective: Option<Goal>,
}

/// Another squad.
#[derive(Debug, Clone, Copy)]
pub struct Sighting {
    pub squad: SquadId,
    pub standing: u16,
    pub gap: f32,
}

/// What the mode asks of a squad.
#[derive(Debug, Clone, Copy)]
pub struct Goal {
    pub at: Vec2,
    pub urgency: f32,
    pub motive: Motive,
}

impl Situation {
    pub fn drill(&self) -> &'static Drill {
        self.doctrine.drill()
    }
}

pub fn assess(
    setting: Res<Setting>,
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    overview: Res<Overview>,
    board: Res<Scoreboard>,
    objective: Res<Objective>,
    patients: Res<Patients>,
    mut squads: Query<(&SquadId, &Ranks, &mut Situation, &mut SquadState)>,
) {
    let now = clock.0;
    for (&id, ranks, mut situation, mut state) in &mut squads {
        let (me, unit) = (&overview[id], setting.squad(id));
        if me.standing == 0 {
            situation.standing = 0;
            continue;
        }
        let assess = Assessor { me, overview: &overview, deployment: &setting };
        let ours = overview.fronts[me.side];
        let goal = assess
            .goal(&objective, &snapshot)
            .filter(|goal| setting.ground.route(me.march.anchor, setting.ground.inside(goal.at)).is_some());
        let is_contesting_the_point = goal.is_some() && matches!(*objective, Objective::Point { .. });
        let behind = me.centre - me.march.facing * (me.size.y + 2.5);
        *situation = Situation {
            doctrine: setting.scenario.armies[me.side].doctrine,
            role: Some(me.role),
            is_melee: me.tier.is_melee(),
            is_sheltered: me.tier == Tier::Sheltered,
            standing: me.standing,
            fighting: me.fighting,
            shots: me.shots,
            range: me.range,
            ours,
            theirs: overview.fronts[me.side.enemy()],
            lull: if is_contesting_the_point { 0.0 } else { seconds(now - board.hurt_at) },
            joined: ours.joined_at.map(|at| seconds(now - at)),
            is_under_fire: board.shot_at[id.index()].is_some_and(|at| now < at + ticks(4.0)),
            has_room_behind: setting.ground.can_stand(behind) && setting.ground.can_walk(me.centre, behind),
            is_set_back: unit.set_back > 0.0,
            stronghold: setting.strongholds[me.side],
            objective: goal,
            ..Situation::default()
        };
        assess.size_up_the_enemy(&mut situation, &snapshot);
        assess.look_to_friends(&mut situation, &state);

        if situation.fighting == 0 && situation.drill().weight(Order::Regroup) > 0.0 && !me.march.is_filing {
            let astray = |place: &_| me.march.place(place).distance(snapshot[place.fighter].at).min(6.0);
            situation.scatter = ranks.places().iter().map(astray).sum::<f32>() / f32::from(me.standing);
            if situation.scatter > 1.0 {
                situation.seams =
                    ranks.places().iter().filter_map(|place| snapshot.seam_right_of(place.fighter)).count() as u16;
            }
        }
        if unit.has(Kit::Healer) {
            for body in patients.iter().map(|id| &snapshot[id]).filter(|body| body.side == me.side) {
                *(if body.is_up() { &mut situation.patients.1 } else { &mut situation.patients.0 }) += 1;
            }
        }
        state.remember(unit, &situation, now);
    }
}
