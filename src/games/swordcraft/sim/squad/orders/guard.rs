//! Meeting those who come round: `guard flank` and `screen`.

use super::*;

pub const GUARD_FLANK: Tactic = Tactic::new("Guarding the flank", can_guard, score_guard, guard);
pub const SCREEN: Tactic = Tactic::new("Screening", |spec, _| spec.tier().is_melee(), score_screen, screen);

/// A squad of the line leaves it to screen only while its own enemy is further off than this.
const UNTROUBLED: f32 = 15.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Why {
    FlankThreat(Wing, Sighting),
    Protecting(SquadId, Sighting),
}

impl Why {
    pub fn words(self, deployment: &Deployment) -> String {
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

fn score_guard(&Commander { me, it, state, ours, .. }: &Commander) -> Score {
    let Some((wing, foe)) = it.flanker.filter(|(_, foe)| foe.gap > UPON_US) else { return NEVER };
    let want = match me.role {
        Role::Reserve if !state.is_released => 0.78,
        // Only the end of the line turns, and only if there is more line than itself.
        Role::Line if foe.gap < it.gap + 1.0 && ours.line_standing >= 2 * me.standing => 0.64,
        _ => 0.0,
    };
    (want, Why::FlankThreat(wing, foe).into())
}

fn guard(squad @ &Commander { me, it, ours, .. }: &Commander) -> Manoeuvre {
    let wing = it.flanker.map_or(squad.state.wing, |(wing, _)| wing);
    let outwards = right_of(ours.heading) * wing.sign();
    let behind_the_end = ours.beside(wing, 1.0 + me.size.x / 3.0, ours.low.y - JUST_BEHIND);
    let threat = it.flanker.map(|(_, foe)| squad.overview[foe.squad].centre - me.centre);
    let face = threat.unwrap_or(outwards + ours.heading).normalize_or(outwards);
    Manoeuvre { face, ..squad.go(if me.role == Role::Line { me.march.anchor } else { behind_the_end }, Gait::Jog) }
}

fn score_screen(&Commander { me, it, ours, .. }: &Commander) -> Score {
    // The whole line does not turn round for a raid.
    let can_be_spared = ours.melee >= 2 * me.standing && (me.role != Role::Line || it.gap > UNTROUBLED);
    it.ward.map_or(NEVER, |(ward, foe)| only_if(can_be_spared && foe.gap > UPON_US, 0.8, Why::Protecting(ward, foe)))
}

fn screen(squad: &Commander) -> Manoeuvre {
    squad.it.ward.map_or_else(|| reserve::wait(squad), |(_, foe)| squad.rush(Some(foe.squad)))
}
