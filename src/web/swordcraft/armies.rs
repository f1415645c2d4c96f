//! Who is coming, and what each side brings.

use super::people;
use crate::{
    forms::{
        Arrangement, Widgets,
        swordcraft::{army, editing_armies, field, orders, roster, warbands},
    },
    games::swordcraft::{
        model::Side,
        roster::Import,
        scenario::{Army, limits},
        troop_edits,
    },
    session::Session,
    text::Vocabulary,
    web::ui::Ui,
};

pub fn show(ui: &mut Ui, session: &mut Session, import: &mut Import, shown_person: &mut usize) {
    ui.group(Arrangement::Card, "Gold's roster", |ui| {
        roster::show(ui, session, Side::Gold, import);
        people::show(ui, session, shown_person);
    });
    for side in Side::BOTH {
        ui.group(Arrangement::Card, &side.title(), |ui| {
            editing_armies(ui, session, |ui, draft, remarks| {
                let army = &mut draft.armies[side];
                army::show(ui, army, side);
                squads(ui, side, army);
                warbands::show(ui, army, side, draft.arena, remarks);
            });
            orders::show(ui, session, side);
        });
    }
    ui.group(Arrangement::Card, "The field", |ui| editing_armies(ui, session, field::show));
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
