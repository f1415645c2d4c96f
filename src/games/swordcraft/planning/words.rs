//! Each change to Gold's plan, as a commander would say it.

use super::{
    change::{Change, Party},
    reorder::{FighterTrait, LineSection},
};
use crate::{
    games::swordcraft::{
        briefing::{OPENING, first_few},
        deployment::Deployment,
        model::{Doctrine, Formation, Kit, Role},
        scenario::{Army, ArmyVariable, Command, LeftyPlacement},
    },
    text::{Label, Vocabulary, capitalised, counted},
};

pub fn of(change: &Change, deployment: &Deployment) -> String {
    let few = |names: &[Label]| first_few(&Vec::from_iter(names));
    match change {
        Change::Lead(name, variable, value) if deployment.our_warbands().len() > 1 => {
            format!("{name}, {}", setting(*variable, *value))
        }
        Change::Set(variable, value) | Change::Lead(_, variable, value) => capitalised(&setting(*variable, *value)),
        Change::Bring(name, kit @ (Kit::Healer | Kit::Mage)) => format!("{name} comes as a {kit}"),
        Change::Bring(name, kit) => format!("{name} brings their {kit}"),
        Change::Send(names, role) => job(&few(names), *role),
        Change::Join(names, squad) => format!("Put {} in {squad}", few(names)),
        Change::Assign(name, role) => job(name, *role),
        Change::Unplace(name) => format!("{name} form up with the rest"),
        Change::Unplan(name) => format!("Drop the opening plan for {name}"),
        Change::LineUp => "Line up with veterans on the ends and left-handers on the left".into(),
        &Change::Stand(who, place) => stand(who, place),
        Change::Order(order) => deployment.order_in_words(order),
        Change::Drop(Command { cue, to, directive }) if *cue == OPENING => {
            let who = to.name.as_ref().filter(|_| !deployment.is_us(to)).map(|name| format!("{name}, "));
            let job = deployment.directive_in_words(directive);
            capitalised(&format!("{}do not {job}: go where you are needed", who.unwrap_or_default()))
        }
        Change::Drop(order) => format!("Forget \"{}\"", deployment.order_in_words(order)),
        Change::Split(party, job) => {
            let who = match party {
                Party::People(names) => few(names),
                Party::Squad(name) => name.to_string(),
                Party::PartOf(..) => "a third of the line".into(),
            };
            format!("Send {who} to {}", deployment.directive_in_words(job))
        }
        Change::Face(doctrine) => format!("They {}", doctrine.params().sign),
        Change::Become(words, _) => words.clone(),
    }
}

fn setting(variable: ArmyVariable, value: Option<f32>) -> String {
    let Some(value) = value else { return format!("leave the {variable} to the doctrine") };
    match (variable, variable.spell(&Army::default(), value)) {
        (ArmyVariable::Doctrine, name) => format!("{} (doctrine {name})", Doctrine::ALL[value as usize].params().shout),
        (ArmyVariable::Formation, _) if Formation::ALL[value as usize] == Formation::Loose => "spread out".into(),
        (ArmyVariable::Formation, name) => format!("form a {name}"),
        (ArmyVariable::Ranks, _) => format!("stand in {}", counted(value as u32, "rank")),
        (ArmyVariable::Spacing, metres) => format!("stand {metres} m apart"),
        (_, place) => match LeftyPlacement::ALL[value as usize] {
            LeftyPlacement::Scattered => "spread the left-handers along the line".into(),
            LeftyPlacement::OwnSquad => "give the left-handers their own squad".into(),
            LeftyPlacement::Centre => "stand the left-handers in the centre".into(),
            _ => format!("stand the left-handers on the {place}"),
        },
    }
}

fn job(who: &str, role: Role) -> String {
    match role {
        Role::Line => format!("Put {who} in the front line"),
        Role::Support => format!("Stand {who} behind the line"),
        Role::Flankers => format!("Send {who} round the flank"),
        Role::Reserve => format!("Keep {who} in reserve"),
        Role::Skirmishers => format!("Put {who} on a wing"),
    }
}

fn stand(who: FighterTrait, place: LineSection) -> String {
    let who = match who {
        FighterTrait::Shieldless => "those with no shield",
        FighterTrait::Armoured => "the most heavily armoured",
        FighterTrait::Veterans => "the most experienced",
        FighterTrait::LeftHanders => "the left-handers",
    };
    let place = match place {
        LineSection::Left => "on the left",
        LineSection::Centre => "in the centre",
        LineSection::Right => "on the right",
        LineSection::Ends => "at the ends",
    };
    format!("Stand {who} {place} of the line")
}
