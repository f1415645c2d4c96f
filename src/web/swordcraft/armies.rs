//! Who is coming, and what each side brings.

use crate::{
    forms::{
        Arrangement, Widgets,
        swordcraft::{editing_armies, roster},
    },
    games::swordcraft::{
        model::{Doctrine, Gear, Kit, Side},
        roster::Import,
        scenario::{Army, ArmyVariable, Person, Squad, limits},
        troop_edits,
    },
    session::Session,
    text::{Vocabulary, parse_whole},
    web::ui::Ui,
};

const ANSWERS: [(&str, f32); 3] = [("Yes", 100.0), ("Maybe", 50.0), ("No", 0.0)];
/// The page is laid out again as the odds come in, so an army's worth of names would make it drag.
const MOST_LISTED: usize = 150;

pub fn show(ui: &mut Ui, session: &mut Session, import: &mut Import) {
    ui.group(Arrangement::Card, "Gold's roster", |ui| {
        roster::show(ui, session, Side::Gold, import);
        editing_armies(ui, session, |ui, draft, _| people(ui, &mut draft.armies[Side::Gold].people));
    });
    editing_armies(ui, session, |ui, draft, _| {
        for (side, army) in &mut draft.armies {
            ui.group(Arrangement::Card, &side.title(), |ui| side_of(ui, side, army));
        }
    });
}

fn people(ui: &mut Ui, people: &mut [Person]) {
    for person in people.iter_mut().take(MOST_LISTED) {
        answer(ui, person);
    }
    if people.len() > MOST_LISTED {
        ui.hint(format!("And {} more, who are in the text under Share.", people.len() - MOST_LISTED));
    }
}

fn answer(ui: &mut Ui, person: &mut Person) {
    ui.group(Arrangement::Setting, "", |ui| {
        let listed = ANSWERS.iter().position(|&(_, percent)| percent == person.comes_percent);
        let chance = if listed.is_none() { format!(", comes {}%", person.comes_percent) } else { String::new() };
        ui.caption(&person.name, &format!("{}{chance}", person.gear.kit));
        let picked =
            ui.radios(&format!("{} is coming", person.name), &ANSWERS.map(|(title, _)| title), listed.or(Some(1)));
        person.comes_percent = picked.map_or(person.comes_percent, |place| ANSWERS[place].1);
    });
}

fn side_of(ui: &mut Ui, side: Side, army: &mut Army) {
    let unknown = army.unknowns[ArmyVariable::Doctrine].is_some();
    let mut doctrines = Vec::from_iter(Doctrine::ALL.iter().map(|doctrine| doctrine.title()));
    doctrines.extend(unknown.then(|| "Not known".into()));
    let chosen = if unknown { Doctrine::ALL.len() } else { army.doctrine as usize };
    let picked = ui.menu(&format!("{}'s doctrine", side.title()), doctrines, chosen);
    if let Some(place) = picked.filter(|&place| place < Doctrine::ALL.len()) {
        ArmyVariable::Doctrine.set(army, Some(place as f32));
    }
    if !unknown {
        ui.hint(format!("{}.", army.doctrine.summary()));
    }
    // Whatever else is set or drawn for the whole side is shown, since it overrides the squads below.
    for &variable in ArmyVariable::ALL.iter().filter(|&&variable| unknown || variable != ArmyVariable::Doctrine) {
        let Some(written) = variable.written(army) else { continue };
        ui.line(&format!("{}'s {variable}", side.title()), &written, |typed| {
            let mut edited = army.clone();
            match typed.trim() {
                "" => variable.set(&mut edited, None),
                typed => parse_whole(typed, |words| variable.read(words, &mut edited)).map_err(|fault| fault.0)?,
            }
            *army = edited;
            Ok(())
        });
    }
    squads(ui, side, army);
}

fn squads(ui: &mut Ui, side: Side, written: &mut Army) {
    let troops = written.troops();
    let before = troop_edits::pinned(written, &troops);
    let mut army = before.clone();
    for mut troop in troops {
        let (was, gear) = (troop_edits::unnamed(&before, &troop), troop_edits::usual_gear(&before, &troop));
        if was == 0 {
            continue;
        }
        let (mut count, crew) = (was.div_ceil(gear.kit.crew()), gear.kit.crew());
        ui.group(Arrangement::Setting, "", |ui| {
            ui.caption(&troop.name, &format!("{}, {}", gear.kit, gear.armour));
            ui.stepper(&format!("{}'s {}", side.title(), troop.name), &mut count, 0..=limits::FIGHTERS);
        });
        match count {
            0 if troop.people.is_empty() => troop_edits::disband(&mut army, &troop),
            _ if count != was.div_ceil(crew) => troop_edits::set_unnamed(&mut army, &mut troop, count * crew),
            _ => {}
        }
    }
    if let Some(place) = ui.drop_down(
        &format!("Add a squad to {}", side.title()),
        Kit::ALL.iter().map(|kit| kit.title()).collect(),
        None,
    ) {
        let (mut squad, kit) = (Squad::default(), Kit::ALL[place]);
        squad.man(if kit.tier().is_melee() { 6 } else { 2 }, Gear { kit, ..Gear::default() });
        army.squads.push(squad);
    }
    if army != before {
        *written = army;
    }
}
