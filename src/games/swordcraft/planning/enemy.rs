//! The doctrines that an enemy who is half known might have.

use crate::games::swordcraft::{
    model::Doctrine,
    scenario::{Army, ArmyVariable, Unknown},
};

/// Whether any part of the army might have `doctrine`. If none has a choice, they all might.
pub fn might_adopt(army: &Army, doctrine: Doctrine) -> bool {
    choices(army).next().is_none() || choices(army).any(|choice| allows(choice, doctrine))
}

/// Gives `doctrine` to every part of the army that might have it.
pub fn adopt(army: &mut Army, doctrine: Doctrine) {
    let (is_known, value) = (choices(army).next().is_none(), Some(f32::from(doctrine as u8)));
    let might = |choice: &Option<Unknown>| is_known || choice.as_ref().is_some_and(|choice| allows(choice, doctrine));
    if might(&army.unknowns[ArmyVariable::Doctrine]) {
        ArmyVariable::Doctrine.set(army, value);
    }
    for warband in army.warbands.iter_mut().filter(|warband| might(&warband.unknowns[ArmyVariable::Doctrine])) {
        warband.set(ArmyVariable::Doctrine, value);
    }
}

/// The choices of doctrine that the army and its warbands have.
fn choices(army: &Army) -> impl Iterator<Item = &Unknown> {
    let all = army.warbands.iter().map(|warband| &warband.unknowns).chain([&army.unknowns]);
    all.filter_map(|unknowns| unknowns[ArmyVariable::Doctrine].as_ref())
}

fn allows(choice: &Unknown, doctrine: Doctrine) -> bool {
    choice.extremes().contains(&f32::from(doctrine as u8))
}
