//! The context in which orders are scored, and the basic manoeuvres that they are built from.

use super::OrderReason;
use crate::games::swordcraft::sim::{
    squad::facts::{MainBody, Overview, Situation, SquadState, SquadSummary},
    world::prelude::*,
};

/// An enemy squad nearer than this (m) is fought, not manoeuvred against.
pub const UPON_US: f32 = 2.5;
/// A standing squad turns only for an enemy who is this near (m), and well off its front.
const WORTH_TURNING_FOR: f32 = 12.0;
/// At this distance (m), the quarry's centre and its nearest fighter count equally in which way to face.
const SQUARING_UP: f32 = 8.0;
/// A squad moves up to this far (m) without turning away from the enemy.
pub const A_FEW_STEPS: f32 = 3.0;
/// How far (m) behind its own line a squad passes, on its way to one end.
pub const JUST_BEHIND: f32 = 1.5;

/// What an order asks of a squad's formation until the next update.
#[derive(Debug, Clone, Copy, Default)]
pub struct Manoeuvre {
    /// Where the middle of the front rank should go.
    pub goal: Vec2,
    pub face: Vec2,
    pub gait: Gait,
    /// The multiplier on the gait's speed, which keeps squads in step.
    pub pace: f32,
    pub stance: Stance,
    /// The enemy squad that fighters go for individually when they leave their places.
    pub hunt: Option<SquadId>,
    /// The squad is in contact, so the formation follows the fighters instead of leading them.
    pub is_locked: bool,
    /// Fighters hold their ground rather than step back to keep their distance.
    pub stands_fast: bool,
    /// How far (m) the front rank may leave their slots.
    pub leash: f32,
    /// The most slack (m) that a fighter with nobody in reach may add to the leash.
    pub most_slack: f32,
    /// For a supporting squad, the frontage (m) to open out to.
    pub cover: Option<f32>,
    /// For a supporting squad, the breadth (m) of the fighting line in front.
    pub breadth_ahead: Option<f32>,
}

impl Manoeuvre {
    /// The leash (m) of fighters who stand behind others.
    pub const SHORT_LEASH: f32 = 0.5;
    /// The pace of a squad that is well ahead of its line.
    pub const DAWDLING: f32 = 0.3;
    /// The pace of a squad that is behind its line.
    pub const CATCHING_UP: f32 = 1.15;
}

/// Everything that one squad's orders are scored and carried out from.
#[derive(Clone, Copy)]
pub struct OrderContext<'a> {
    pub me: &'a SquadSummary,
    pub spec: &'a SquadSpec,
    pub situation: &'a Situation,
    pub state: &'a SquadState,
    pub ours: &'a MainBody,
    pub theirs: &'a MainBody,
    pub overview: &'a Overview,
    pub doctrine: &'a DoctrineParams,
    pub estimates: &'a Estimates,
    /// The mid-battle command in force.
    pub directive: Option<&'a Directive>,
    /// Why the current order was chosen. Set only while the order's manoeuvre is being built.
    pub motive: OrderReason,
    /// The tick of this update.
    pub now: u32,
}

impl<'a> OrderContext<'a> {
    pub fn new(
        id: SquadId,
        setting: &'a BattleConfig,
        overview: &'a Overview,
        situation: &'a Situation,
        state: &'a SquadState,
    ) -> Self {
        let (me, spec, estimates) = (&overview[id], setting.squad(id), &setting.estimates);
        let (ours, theirs, doctrine) = (overview.ours(me), overview.theirs(me), setting.doctrine_params(id));
        let directive = state.heard.map(|heard| &setting.scenario.commands[heard.command].directive);
        Self {
            me,
            spec,
            situation,
            state,
            ours,
            theirs,
            overview,
            doctrine,
            estimates,
            directive,
            motive: OrderReason::default(),
            now: overview.tick,
        }
    }

    /// How tired the squad is of a stand-off, from 0 to 1. Always 0 during a timed step of its plan.
    pub fn restlessness(&self) -> f32 {
        let is_timed = self.state.step.is_some_and(|step| step.seconds.is_some());
        if is_timed { 0.0 } else { (self.situation.lull / self.doctrine.patience - 0.5).clamp(0.0, 1.0) }
    }

    /// How tired the squad is of being shot at, from 0 to 1.
    pub fn harassment(&self) -> f32 {
        (self.state.harassed / self.estimates[TuningParam::FireEndured]).min(1.0)
    }

    /// The value of `most` while any of the squad is fighting, and otherwise 0.
    pub fn slack(&self, most: TuningParam) -> f32 {
        if self.me.fighting > 0 { self.estimates[most] } else { 0.0 }
    }

    pub fn quarry(&self) -> Option<SquadId> {
        self.situation.quarry.map(|quarry| quarry.squad)
    }

    /// A direction between the quarry's nearest fighter and its centre, so that a line meets a line squarely.
    pub fn towards_the_enemy(&self) -> Vec2 {
        let (me, facing) = (self.me, self.me.march.facing);
        let Some(quarry) = self.quarry().map(|id| &self.overview[id]) else { return facing };
        let to_middle = (quarry.centre - me.centre).normalize_or(facing);
        let to_nearest = (self.situation.nearest - me.centre).normalize_or(facing);
        (to_nearest + to_middle * (self.situation.gap / SQUARING_UP).min(2.0)).normalize_or(facing)
    }

    /// Stand in ranks. Every other manoeuvre is built on this one, and so defaults to a walk.
    pub fn stand(&self) -> Manoeuvre {
        let (facing, towards) = (self.me.march.facing, self.towards_the_enemy());
        let turns = self.situation.gap < WORTH_TURNING_FOR
            && self.situation.has_clear_path
            && towards.dot(facing) < COS_60_DEGREES;
        let face = if turns { towards } else { facing };
        Manoeuvre { goal: self.me.march.anchor, face, pace: 1.0, leash: self.doctrine.leash, ..Manoeuvre::default() }
    }

    pub fn go(&self, goal: Vec2, gait: Gait) -> Manoeuvre {
        let way = goal - self.me.march.anchor;
        let face = if way.length() > A_FEW_STEPS { way.normalize() } else { self.towards_the_enemy() };
        Manoeuvre { goal, face, gait, ..self.stand() }
    }

    /// Walk to `goal`, still facing the enemy.
    pub fn back_to(&self, goal: Vec2) -> Manoeuvre {
        Manoeuvre { goal, face: self.towards_the_enemy(), gait: Gait::Walk, ..self.stand() }
    }

    /// Break ranks and run at `squad`.
    pub fn rush(&self, squad: Option<SquadId>) -> Manoeuvre {
        let Some(foe) = squad.map(|id| &self.overview[id]) else { return self.stand() };
        Manoeuvre { stance: Stance::Loose, hunt: squad, ..self.go(foe.nearest_to(self.me.centre), Gait::Jog) }
    }

    /// Jog to `goal`, fighting only enemies who are in the way.
    pub fn pass(&self, goal: Vec2) -> Manoeuvre {
        Manoeuvre { stance: Stance::Passing, ..self.go(goal, Gait::Jog) }
    }
}
