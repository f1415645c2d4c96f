//! One army's doctrine and settings. Each setting may be a range or a choice, which every battle draws from.

use crate::{
    forms::{Arrangement, ButtonStyle, Widgets},
    games::swordcraft::{
        model::{Doctrine, Gear, Kit, Side},
        scenario::{Army, ArmyVariable, Squad, Unknown, limits},
    },
    text::{Vocabulary, parse_whole},
};

/// The settings that are in sight even at their defaults. Any other is folded away until it is set.
const ALWAYS_SHOWN: [ArmyVariable; 3] = [ArmyVariable::Doctrine, ArmyVariable::Formation, ArmyVariable::Lefties];

pub fn show(ui: &mut impl Widgets, army: &mut Army, side: Side) {
    // The enemy's size is the likeliest thing to be unknown, but warbands have sizes of their own.
    let shows_size = side == Side::Blue && army.warbands.is_empty();
    let is_usual = |variable| ALWAYS_SHOWN.contains(&variable) || (variable == ArmyVariable::Size && shows_size);
    let (shown, folded): (Vec<ArmyVariable>, Vec<ArmyVariable>) =
        ArmyVariable::ALL.iter().partition(|&&variable| is_usual(variable) || variable.written(army).is_some());
    shown.into_iter().for_each(|variable| setting(ui, army, variable));
    ui.fold("Ranks, healing and reshaping", String::new(), |ui| {
        folded.into_iter().for_each(|variable| setting(ui, army, variable));
        ui.hint("If you are not sure, type a range, as in 20 to 30. Each battle draws its own.");
        mark_as_not_known(ui, army);
        for &variable in ArmyVariable::ALL.iter().filter(|variable| variable.is_planned()) {
            ui.checkbox(&format!("The adviser leaves the {variable} alone"), &mut army.fixed[variable]);
        }
    });
    let is_placed = army.squads.iter().any(|squad| squad.at.is_some() || squad.facing_degrees.is_some());
    if (is_placed || !army.posts.is_empty()) && ui.button("Deploy by doctrine", ButtonStyle::Plain) {
        army.squads.iter_mut().for_each(|squad| (squad.at, squad.facing_degrees) = (None, None));
        army.posts.clear();
    }
}

/// A menu that sets a setting to its widest range. Its control, which took one value, is then a box that takes any range.
fn mark_as_not_known(ui: &mut impl Widgets, army: &mut Army) {
    const WIDEST: [(ArmyVariable, &str); 4] = [
        (ArmyVariable::Formation, "any"),
        (ArmyVariable::Lefties, "0% to 30%"),
        (ArmyVariable::LeftyPlacement, "any"),
        (ArmyVariable::Healing, "any"),
    ];
    let titles = WIDEST.iter().map(|(variable, _)| variable.title()).collect();
    if let Some(index) = ui.group(Arrangement::Buttons, "", |ui| ui.drop_down("Mark as not known", titles, None)) {
        let (variable, range) = WIDEST[index];
        parse_whole(range, |words| variable.read(words, army)).expect("each of those settings takes that");
    }
}

fn setting(ui: &mut impl Widgets, army: &mut Army, variable: ArmyVariable) {
    let label = variable.title();
    match variable {
        _ if army.unknowns[variable].is_some() => typed_setting(ui, army, variable),
        ArmyVariable::Doctrine => {
            let options = Doctrine::ALL.iter().map(|doctrine| doctrine.title()).chain(["Not known".into()]);
            match ui.menu(&label, options.collect(), army.doctrine as usize).map(|index| Doctrine::ALL.get(index)) {
                Some(Some(&doctrine)) => army.doctrine = doctrine,
                Some(None) => {
                    variable.set(army, None);
                    army.unknowns[variable] = Some(Unknown::any_of::<Doctrine>());
                }
                None => {}
            }
            ui.hint(format!("{}.", army.doctrine.summary()));
        }
        ArmyVariable::Formation => ui.optional_word(&label, "The doctrine's", &mut army.formation),
        ArmyVariable::LeftyPlacement => ui.word(&label, &mut army.lefty_placement),
        ArmyVariable::Healing => ui.word(&label, &mut army.healing),
        ArmyVariable::Lefties if army.is_counted[variable] => {
            ui.figure("Left-handers", &mut army.lefties, 0.0..=limits::FIGHTERS as f32, " fighters");
            army.lefties = army.lefties.round();
        }
        ArmyVariable::Lefties => ui.figure("Left-handers", &mut army.lefties, 0.0..=100.0, "%"),
        _ => typed_setting(ui, army, variable),
    }
}

/// A box that takes what the statement takes. Emptying it restores the default.
fn typed_setting(ui: &mut impl Widgets, army: &mut Army, variable: ArmyVariable) {
    let example = match variable {
        ArmyVariable::Armour => "half, or none to full",
        ArmyVariable::Spacing => "1.2",
        ArmyVariable::Ranks | ArmyVariable::Healers => "2, or 1 to 3",
        ArmyVariable::Size => "25, or 20 to 30",
        _ => "5, or 10% to 30%",
    };
    ui.labelled_line(&variable.title(), example, &variable.written(army).unwrap_or_default(), |typed| {
        let mut edited = army.clone();
        match typed.trim() {
            "" => variable.set(&mut edited, None),
            typed => parse_whole(typed, |words| variable.read(words, &mut edited)).map_err(|fault| fault.0)?,
        }
        *army = edited;
        Ok(())
    });
}

pub fn add_a_squad(ui: &mut impl Widgets, army: &mut Army) {
    let kits = Kit::ALL.iter().map(|kit| kit.title()).collect();
    if let Some(index) = ui.group(Arrangement::Buttons, "", |ui| ui.drop_down("Add a squad", kits, None)) {
        let (mut squad, kit) = (Squad::default(), Kit::ALL[index]);
        squad.man(if kit.tier().is_melee() { 6 } else { 2 }, Gear { kit, ..Gear::default() });
        army.squads.push(squad);
    }
}
