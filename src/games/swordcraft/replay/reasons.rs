//! Why a squad is doing what it does, from the motive behind its best score.

use crate::{
    games::swordcraft::{
        deployment::{Deployment, GroundKind},
        model::{SquadId, Wing},
        replay::Decision,
        sim::squad::{LocalOdds, Motive},
    },
    text::counted,
};

/// What follows the order's name: "4 against 11 here, and the right flank is open".
pub fn reason(deployment: &Deployment, squad: SquadId, decision: &Decision) -> String {
    let name = |id| deployment.squad(id).full_name();
    let against = |odds: LocalOdds| format!("{} against {}", odds.friends, odds.foes);
    let flanks =
        |open: Option<Wing>| open.map_or("both flanks are safe".into(), |wing| format!("the {wing} flank is open"));
    let enemy = |gap: f32| match gap {
        ..1.5 => "the enemy is at hand".into(),
        f32::INFINITY => "no enemy is standing".into(),
        _ => format!("the enemy is {gap:.0} m off"),
    };
    let why = match decision.motive {
        Motive::NothingBetter => "no other order scores higher".into(),
        Motive::Planned { step } => {
            let plan = &deployment.squad(squad).plan;
            format!("step {} of {} in the plan is \"{}\"", step + 1, plan.len(), plan[usize::from(step)])
        }
        Motive::Closing { gap, open } => format!("{}, and {}", enemy(gap), flanks(open)),
        Motive::StandOff { seconds } => format!("nobody has been hurt for {seconds:.0} s, and someone has to close"),
        Motive::UnderFire { gap } => format!("under fire that we cannot answer, and {}", enemy(gap)),
        Motive::Near { gap, odds } => format!("{}, {} here", enemy(gap), against(odds)),
        Motive::InContact { fighting, standing, odds } => {
            format!("{fighting} of {standing} in reach, {} here", against(odds))
        }
        Motive::NobodyLeftToHelp { gap } => format!("nobody is left to stand behind, and {}", enemy(gap)),
        Motive::GoodGround { kind, gap } => {
            let ground = match kind {
                GroundKind::BridgeMouth => "we have the bridge mouth",
                GroundKind::Gap => "we have the gap",
                GroundKind::Hill => "we have the hill",
                GroundKind::Open => "no ground is better than this",
            };
            format!("{ground}, and {}", enemy(gap))
        }
        Motive::Refusing { gap } => format!("the right is in and the left stays back; {}", enemy(gap)),
        Motive::LastStretch { gap } => format!("{gap:.0} m of clear ground is left"),
        Motive::Shooters { squad, gap } => format!("{} are unscreened, {gap:.0} m off", name(squad)),
        Motive::TheirBacks { squad, gap } => format!("{} are facing away, {gap:.0} m off", name(squad)),
        Motive::GoingRound { wing, gap } => format!("going round the {wing} while the line pins them; {}", enemy(gap)),
        Motive::FlankThreat { wing, squad, standing, gap } => {
            format!("{standing} of {} are coming round the {wing}, {gap:.0} m off", name(squad))
        }
        Motive::NotNeeded { standing, started } => {
            format!("the line has {standing} of {started} standing and does not need us yet")
        }
        Motive::Hole { standing, started } => format!("the line is down to {standing} of {started}"),
        Motive::Wavering { odds } => format!("the enemy is wavering, {}", against(odds)),
        Motive::Locked { seconds } => format!("the lines have been locked for {seconds:.0} s"),
        Motive::Outnumbered { odds, open } => format!("{} here, and {}", against(odds), flanks(open)),
        Motive::Scattered { metres, seams } => {
            format!("we are {metres:.1} m out of place, with {}", counted(seams, "seam"))
        }
        Motive::InRange { gap, shots } => format!("{}, and we have {} left", enemy(gap), counted(shots, "shot")),
        Motive::OutOfRange { gap, range } => format!("looking for a shot; {}, and we reach {range:.0} m", enemy(gap)),
        Motive::GivingGround { gap } => format!("giving ground to blades {gap:.0} m off"),
        Motive::Protecting { ward, squad, gap } => {
            format!("{} are after our {}, {gap:.0} m from us", name(squad), deployment.squad(ward).name)
        }
        Motive::Prey { squad, standing, gap } => format!("{standing} of {} are {gap:.0} m off", name(squad)),
        Motive::Behind { squad, gap } => {
            format!("our place is behind {}, and {}", deployment.squad(squad).name, enemy(gap))
        }
        Motive::Patients { down, hurt } => format!("{down} down and {hurt} badly hurt"),
        Motive::Point { distance, held_seconds } => {
            format!("the point is {distance:.0} m off, and we have held it for {held_seconds:.0} s")
        }
        Motive::TheirFlag { distance } => format!("their flag is {distance:.0} m off"),
        Motive::Escort { distance } => format!("we have their flag, {distance:.0} m from home"),
        Motive::OurFlag { distance } => format!("they have our flag, {distance:.0} m off"),
    };
    match decision.overruled {
        Some(planned) => format!("{why}; that overrules the plan to {planned}"),
        None => why,
    }
}
