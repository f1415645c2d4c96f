//! A turn as a list of battles, each with its chance, and the controls that open, name, add and remove one.

use crate::{
    forms::{Arrangement, Button, ButtonStyle, Remarks, Widgets, fresh_name},
    game::{Game, Solved},
    games::axis::{
        place::{BattleKind, fresh},
        scenario::{Scenario, Turn, numbered_name},
        turn::TurnPlan,
    },
    session::Session,
    text::{LabelKind, percent},
};

/// The index of the battle that the forms are about. `None` if there are several and none is open.
pub fn open_battle(session: &mut Session) -> Option<usize> {
    let count = session.scenario_of::<TurnPlan>().written().battles.len();
    if count == 1 {
        Some(0)
    } else {
        session.document_of(TurnPlan::PROFILE.name).open_part.filter(|&index| index < count)
    }
}

pub fn open(session: &mut Session, battle: Option<usize>) {
    session.document_of(TurnPlan::PROFILE.name).open_part = battle;
}

/// Lists the battles with their chances. Returns the index of one that has just been tapped.
pub fn list(ui: &mut impl Widgets, session: &mut Session) -> Option<usize> {
    let (solving, scenario) = (session.solving::<TurnPlan>(), session.scenario_of::<TurnPlan>());
    let solved = solving.result(scenario).and_then(Solved::exactly);
    let chances = Vec::from_iter(solved.into_iter().flat_map(|odds| scenario.ready.chances(&odds.battles)));
    ui.group(Arrangement::Card, "Battles", |ui| {
        ui.hint("Each one's chance of being won. Tap one to open it.");
        let is_tapped = |&(index, battle): &(usize, &Scenario)| {
            let label = chances
                .get(index)
                .map_or(battle.title().into(), |&chance| format!("{}: {}", battle.title(), percent(chance)));
            ui.press(Button::new(&label, ButtonStyle::Plain).keyed(&index.to_string()))
        };
        scenario.written().battles.iter().enumerate().filter(is_tapped).map(|(index, _)| index).max()
    })
}

/// What the user wants done with the open battle.
pub enum Wish {
    Stay,
    Close,
    Remove,
}

impl Wish {
    /// Returns the battle that is open afterwards.
    pub fn grant(self, turn: &mut Turn, open: usize) -> Option<usize> {
        if let Self::Remove = self {
            turn.retain(|index| index != open);
        }
        matches!(self, Self::Stay).then_some(open)
    }
}

/// The name of the open battle, and the ways out of it. A lone battle that has no name needs neither.
pub fn heading(ui: &mut impl Widgets, turn: &mut Turn, index: usize, remarks: &mut Remarks) -> Wish {
    let Some(name) = turn.battles[index].name.clone() else { return Wish::Stay };
    ui.keyed_group("battle", Arrangement::Card, "", |ui| {
        let buttons = [("All battles", ButtonStyle::Main, true), ("Remove this battle", ButtonStyle::Quiet, true)];
        let pressed = if turn.has_several() { ui.buttons(&buttons) } else { None };
        ui.labelled_line("The battle's name", "Karelia", &name, |typed| {
            let others = turn.battles.iter().map(Scenario::title).filter(|other| !name.is(other));
            let name = fresh_name(remarks.label(typed, LabelKind::Name), others)?;
            turn.rename(index, name);
            Ok(())
        });
        pressed.map_or(Wish::Stay, |index| if index == 0 { Wish::Close } else { Wish::Remove })
    })
}

/// Adds a battle, and returns its index.
pub fn add(turn: &mut Turn) -> usize {
    turn.battles.push(fresh(&turn.battles[0], BattleKind::Land));
    for index in 0..turn.battles.len() {
        if turn.battles[index].name.is_none() {
            turn.battles[index].name =
                numbered_name(index, |name| turn.battles.iter().any(|battle| battle.is_called(name)));
        }
    }
    turn.battles.len() - 1
}
