//! Who is coming, and what each side brings.

use crate::{
    forms::{
        Arrangement, Widgets,
        swordcraft::{army, editing_armies, field, orders, roster, warbands},
    },
    games::swordcraft::{
        model::Side,
        roster::Import,
        scenario::{Army, Person, limits},
        troop_edits,
    },
    session::Session,
    text::Vocabulary,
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
    for side in Side::BOTH {
        ui.group(Arrangement::Card, &side.title(), |ui| {
            editing_armies(ui, session, |ui, draft, remarks| {
                let army = &mut draft.armies[side];
                army::show(ui, army);
                squads(ui, side, army);
                warbands::show(ui, army, side, draft.arena, remarks);
            });
            orders::show(ui, session, side);
        });
    }
    ui.group(Arrangement::Card, "The field", |ui| editing_armies(ui, session, field::show));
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
    army::add_a_squad(ui, &mut army);
    if army != before {
        *written = army;
    }
}
