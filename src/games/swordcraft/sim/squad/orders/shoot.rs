//! The `shoot` order: finding a position to shoot from, and giving ground to keep it.

use super::{
    Manoeuvre, NEVER, OrderContext, OrderReason, Score, Tactic, best, context::A_FEW_STEPS, off, only_if, the_enemy,
};
use crate::{
    games::swordcraft::sim::{squad::facts::ARRIVED, world::prelude::*},
    text::counted,
};

pub const SHOOT: Tactic =
    Tactic::new("Shooting", |spec, _| spec.kits().any(|kit| kit.launcher.is_some()), score, shoot);

/// Shooters who were given a position move up only when the enemy is beyond this fraction of their range.
const LONG_RANGE: f32 = 0.9;
/// The nearest (m) that shooters with a line to shelter them go to the enemy.
const NEAREST: f32 = 8.0;
/// Shooters run for shelter only if the cosine between its direction and the enemy's is under this.
const PAST_THE_ENEMY: f32 = 0.3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reason {
    InRange { shots: u16 },
    OutOfRange { range: f32 },
    GivingGround { gap: f32 },
}

impl Reason {
    pub fn words(self, _: &Deployment, enemy: f32) -> String {
        match self {
            Self::InRange { shots } => format!("{}, and we have {} left", the_enemy(enemy), counted(shots, "shot")),
            Self::OutOfRange { range } => {
                format!("looking for a shot; {}, and we reach {range:.0} m", the_enemy(enemy))
            }
            Self::GivingGround { gap } => format!("giving ground to blades {}", off(gap)),
        }
    }
}

fn score(squad @ &OrderContext { me, situation, estimates, .. }: &OrderContext) -> Score {
    if me.shots == 0 || me.tier.is_melee() || situation.quarry.is_none() {
        return NEVER;
    }
    let (keen, gap) = (1.0 - 0.5 * squad.restlessness(), situation.gap);
    let is_pressed = situation.melee_gap < estimates[TuningParam::CloseRange] && me.fighting == 0;
    best([
        (0.55 * keen, Reason::OutOfRange { range: me.range }.into()),
        only_if(gap < me.range && situation.has_line_of_sight, 0.72 * keen, Reason::InRange { shots: me.shots }),
        only_if(
            is_pressed && situation.has_room_behind,
            0.74 * keen,
            Reason::GivingGround { gap: situation.melee_gap },
        ),
    ])
}

fn shoot(squad @ &OrderContext { me, spec, situation, ours, .. }: &OrderContext) -> Manoeuvre {
    let towards = squad.towards_the_enemy();
    let facing_them = Manoeuvre { face: towards, ..squad.stand() };
    if spec.has(Kit::WarMachine) {
        return Manoeuvre { goal: spec.anchor, face: spec.facing, ..facing_them };
    }
    if !situation.has_line_of_sight {
        return squad.go(situation.nearest, Gait::Walk);
    }
    let rightwards = ours.to_local(me.centre).x;
    if matches!(squad.motive, OrderReason::Shoot(Reason::GivingGround { .. })) {
        let shelter =
            ours.to_field(Vec2::new(rightwards * 0.5, ours.low.y - squad.estimates[TuningParam::ShelterDepth]));
        if situation.host.is_some() && (shelter - me.centre).normalize_or_zero().dot(towards) < PAST_THE_ENEMY {
            return squad.pass(shelter);
        }
        let (goal, pace) = (me.march.anchor - towards * A_FEW_STEPS, squad.estimates[TuningParam::GiveGroundPace]);
        return Manoeuvre { goal, pace, stance: Stance::Backing, ..facing_them };
    }
    // From beyond the line's end there is a clear shot, and it is at the enemy's side.
    let on_the_wing = ours.beside(Wing::at(rightwards), A_FEW_STEPS + me.size.x / 2.0, ours.high.y);
    // Those who hold ground stay on it until the enemy is in range, and at a gap after that too.
    let holds = spec.stronghold.is_some_and(|ground| ground.is_a_gap() || situation.gap > me.range);
    let stays = holds || spec.written.at.is_some();
    let from = if situation.host.is_some() && !stays { on_the_wing } else { me.march.anchor };
    let furthest = me.range * if stays { LONG_RANGE } else { squad.estimates[TuningParam::ShootingRange] };
    let nearest = if situation.host.is_some() { furthest.min(NEAREST) } else { 0.0 };
    let goal = situation.nearest + (from - situation.nearest).clamp_length(nearest, furthest);
    let is_there = !goal.is_finite() || goal.distance(me.march.anchor) < ARRIVED;
    if is_there { facing_them } else { Manoeuvre { goal, ..facing_them } }
}
