//! The systems that a watched battle adds to each stride. They write the [`Recording`] and change nothing else.

use std::sync::Arc;

use bevy::ecs::prelude::{IntoSystemConfigs, Query, Res, ResMut};
use tiny_sort::stable::sort_by_key;

use super::{Activity, Conduct, Decision, DecisionFrame, Frame, Pose, Recording, StoryBeat};
use crate::{
    dice::RunId,
    game::TurningPoint,
    games::swordcraft::{
        deployment::Deployment,
        model::{FighterView, Snapshot, SquadId, ticks},
        sim::{
            AttackCycle, Battle, Healer, Intent, Missiles, Phase, Quiver,
            squad::{Commander, FormationState, Overview, Scores, SquadState},
            world::prelude::{
                BattleConfig, Clock, FighterEntities, Health, Kinematics, Objective, Perception, Scoreboard,
                StrideEvents, THINK_TICKS, WeaponState,
            },
        },
    },
};

impl Battle {
    /// A battle that keeps a [`Recording`] of itself.
    pub fn recorded(deployment: Arc<Deployment>, id: RunId) -> Self {
        let battle = Self::new(deployment, id);
        let recording = Recording::new(battle.deployment().clone(), id);
        // A frame is taken after intents are chosen and before anyone moves.
        let before = (record_frame, record_decisions).chain().after(Phase::Act).before(Phase::Move);
        let is_over = |board: Res<Scoreboard>| board.ending.is_some();
        let after = (record_events, record_frame.run_if(is_over)).chain().after(Phase::Judge);
        let mut battle = battle.watched_by(recording, (before, after));
        battle.step();
        battle
    }

    /// Adds turning points to the recording's story, replacing any earlier ones.
    pub fn mark(&mut self, turns: &[TurningPoint]) {
        let story = &mut self.resource_mut::<Recording>().story;
        story.retain(|(_, beat)| !matches!(beat, StoryBeat::Turned(_)));
        for &turn in turns {
            let end = ticks(turn.seconds[1]).saturating_sub(1);
            story.insert(story.partition_point(|&(tick, _)| tick < end), (end, StoryBeat::Turned(turn)));
        }
    }

    /// # Panics
    /// If the battle was not made by [`Self::recorded`].
    pub fn recording(&self) -> &Recording {
        self.resource()
    }
}

fn record_frame(
    clock: Res<Clock>,
    entities: Res<FighterEntities>,
    objective: Res<Objective>,
    board: Res<Scoreboard>,
    mut recording: ResMut<Recording>,
    fighters: Query<(
        &Kinematics,
        &Health,
        &Perception,
        &WeaponState,
        (&SquadId, &Intent, &AttackCycle),
        Option<&Quiver>,
        Option<&Healer>,
    )>,
) {
    let tick = board.ending.map_or(clock.0, |ending| ending.ticks);
    (recording.latest, recording.ending) = (tick, board.ending);
    if !tick.is_multiple_of(recording.interval) && board.ending.is_none() {
        return;
    }
    let poses = fighters.iter_many(&entities.0).map(
        |(kinematics, health, perception, weapon, (&squad, &intent, cycle), quiver, healer)| {
            let activity = match () {
                () if health.is_lost => Activity::BledOut,
                () if !health.is_up() => Activity::Down,
                () if healer.is_some_and(Healer::is_working) => Activity::Healing,
                () if quiver.is_some_and(Quiver::is_drawing) => Activity::Aiming,
                () if weapon.in_hand != weapon.main => Activity::Sidearm,
                () if quiver.is_some_and(|quiver| quiver.shots == 0 || perception.is_engaged) => Activity::Sidearm,
                () => Activity::Ready,
            };
            let conduct = Conduct::of(if health.is_up() { intent } else { Intent::Lie }, cycle.is_resting(tick));
            Pose::new(kinematics, perception, squad, health.hp, activity, conduct)
        },
    );
    let (poses, standing) = (poses.collect(), board.standing);
    let score = recording.deployment.scenario.has_a_score().then(|| objective.score(board.downed));
    recording.frames.push(Frame {
        tick,
        poses,
        missiles: Box::default(),
        standing,
        objective: objective.clone(),
        score,
    });
}

fn record_decisions(
    (setting, snapshot): (Res<BattleConfig>, Res<Snapshot>),
    commanders: Query<&Commander>,
    overview: Res<Overview>,
    mut recording: ResMut<Recording>,
    squads: Query<(&SquadId, &SquadState, &Scores, &FormationState)>,
) {
    if recording.latest.is_multiple_of(THINK_TICKS) {
        let enemy_gap = |id: SquadId| {
            let me = &overview[id];
            let foes =
                || snapshot.all().take_while(|_| me.standing > 0).filter(|(_, foe)| foe.side != me.side && foe.is_up());
            let to_the_nearest = |foe: &FighterView| {
                snapshot.squad(id).map(|(_, own)| own.at.distance_squared(foe.at)).fold(f32::INFINITY, f32::min)
            };
            // Nobody is nearer to a member than to the squad's box, which is quick to measure.
            let first = foes().map(|(_, foe)| (me.distance_squared(foe.at), foe)).min_by(|a, b| a.0.total_cmp(&b.0));
            let least = first.map_or(f32::INFINITY, |(_, foe)| to_the_nearest(foe));
            foes()
                .fold(
                    least,
                    |least, (_, foe)| {
                        if me.distance_squared(foe.at) < least { least.min(to_the_nearest(foe)) } else { least }
                    },
                )
                .sqrt()
        };
        let joined = |id: SquadId| {
            let mut people =
                setting.squad(id).fighters().map(|id| &snapshot[id]).filter(|_| overview[id].standing == 0);
            people.find(|fighter| fighter.is_up()).map(|fighter| fighter.squad)
        };
        let mut commanders = Vec::from_iter(&commanders);
        sort_by_key(&mut commanders, |commander| commander.warband);
        let commanders = commanders.into_iter().map(|commander| (commander.last, commander.percents())).collect();
        let decisions = squads.iter().sort::<&SquadId>().map(|(&id, state, scores, march)| Decision {
            order: state.order,
            since: state.since,
            motive: scores.motive(state),
            chosen: state.chosen,
            told: state.told,
            percents: scores.0.map(|_, (score, _)| (score * 100.0).round() as u8),
            job: state.job,
            party: overview[id].party,
            assigned: state.assigned.map(|command| command as u8),
            standing: overview[id].standing,
            strength: state.strength,
            enemy_gap: enemy_gap(id),
            centre: overview[id].centre,
            goal: march.goal,
            refused: march.hinges.map(|_, hinge| hinge.is_some()),
            joined: joined(id),
        });
        recording.decision_frames.push(DecisionFrame {
            decisions: decisions.collect(),
            commanders,
            seams: snapshot.seams().collect(),
        });
    }
}

fn record_events(
    events: Res<StrideEvents>,
    missiles: Res<Missiles>,
    board: Res<Scoreboard>,
    mut recording: ResMut<Recording>,
) {
    let began = recording.latest;
    if let Some(frame) = recording.frames.last_mut().filter(|frame| frame.tick == began) {
        frame.missiles = missiles.0.iter().map(|&(missile, _)| missile).collect();
    }
    recording.events.extend(&events.0);
    recording.tell(&events.0, &board);
}
