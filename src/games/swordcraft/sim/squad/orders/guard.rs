//! The orders that meet flankers and raiders: `guard flank` and `screen`.

use super::{
    Manoeuvre, NEVER, OrderContext, Score, Tactic,
    context::{JUST_BEHIND, UPON_US},
    off, only_if, reserve, some_of,
};
use crate::games::swordcraft::sim::{squad::facts::Sighting, world::prelude::*};

pub const GUARD_FLANK: Tactic = Tactic::new("Guarding the flank", can_guard, score_guard, guard);
pub const SCREEN: Tactic = Tactic::new("Screening", |spec, _| spec.tier().is_melee(), score_screen, screen);

/// A line squad leaves the line to screen only while its own quarry is further off than this (m).
const UNTROUBLED: f32 = 15.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reason {
    FlankThreat(Wing, Sighting),
    Protecting(SquadId, Sighting),
}

impl Reason {
    pub fn words(self, deployment: &Deployment, _: f32) -> String {
        let name = |id| deployment.squad(id).full_name();
        match self {
            Self::FlankThreat(wing, flankers) => {
                format!("{} coming round the {wing}, {}", some_of(deployment, flankers), off(flankers.gap))
            }
            Self::Protecting(ward, Sighting { squad, gap, .. }) => {
                format!("{} are after our {}, {}", name(squad), deployment.squad(ward).name, off(gap))
            }
        }
    }
}

fn can_guard(spec: &SquadSpec, _: &Scenario) -> bool {
    spec.tier().is_melee() && spec.role != Role::Flankers
}

fn score_guard(&OrderContext { me, situation, state, ours, .. }: &OrderContext) -> Score {
    let Some((wing, foe)) = situation.flanker.filter(|(_, foe)| foe.gap > UPON_US) else { return NEVER };
    let want = match me.role {
        Role::Reserve if !state.is_released => 0.78,
        // A line squad turns only if the flankers are about its nearest enemy, and it is at most half of the line.
        Role::Line if foe.gap < situation.gap + 1.0 && ours.line_standing >= 2 * me.standing => 0.64,
        _ => 0.0,
    };
    (want, Reason::FlankThreat(wing, foe).into())
}

fn guard(squad @ &OrderContext { me, situation, ours, .. }: &OrderContext) -> Manoeuvre {
    let wing = situation.flanker.map_or(squad.state.wing, |(wing, _)| wing);
    let outwards = right_of(ours.heading) * wing.sign();
    let behind_the_end = ours.beside(wing, 1.0 + me.size.x / 3.0, ours.low.y - JUST_BEHIND);
    let threat = situation.flanker.map(|(_, foe)| squad.overview[foe.squad].centre - me.centre);
    let face = threat.unwrap_or(outwards + ours.heading).normalize_or(outwards);
    Manoeuvre { face, ..squad.go(if me.role == Role::Line { me.march.anchor } else { behind_the_end }, Gait::Jog) }
}

fn score_screen(&OrderContext { me, situation, ours, .. }: &OrderContext) -> Score {
    // The whole line does not turn round for a raid.
    let can_be_spared = ours.melee >= 2 * me.standing && (me.role != Role::Line || situation.gap > UNTROUBLED);
    situation
        .friend_in_danger
        .map_or(NEVER, |(ward, foe)| only_if(can_be_spared && foe.gap > UPON_US, 0.8, Reason::Protecting(ward, foe)))
}

fn screen(squad: &OrderContext) -> Manoeuvre {
    squad.situation.friend_in_danger.map_or_else(|| reserve::wait(squad), |(_, foe)| squad.rush(Some(foe.squad)))
}
