//! The hero, their use of Luck, and the route.

use crate::{
    app::shell::prelude::*,
    games::fantasy::scenario::{Enemy, Hero, LuckStrategy, Provision, Scenario, Sheet, Stop, limits},
    text::LabelKind,
};

pub fn show(ui: &mut Ui, draft: &mut Scenario, remarks: &mut Remarks) {
    heading(ui, "Hero");
    hero(ui, &mut draft.hero);
    ui.horizontal(|ui| {
        ui.label("Test Luck");
        ComboBox::from_id_salt("strategy").width(150.0).selected_text(draft.strategy.label()).show_ui(ui, |ui| {
            for &strategy in LuckStrategy::ALL {
                ui.selectable_value(&mut draft.strategy, strategy, strategy.label());
            }
        });
    });
    heading(ui, "Route");
    route(ui, draft, remarks);
}

fn hero(ui: &mut Ui, hero: &mut Hero) {
    let mut is_rolled = hero.sheet.is_none();
    ui.checkbox(&mut is_rolled, "Any hero the dice can roll");
    let mut sheet = hero.sheet.unwrap_or(Sheet::fresh(10, 19, 10));
    Grid::new("hero").show(ui, |ui| {
        if !is_rolled {
            ui.label("Skill");
            stepped(ui, &mut sheet.skill, limits::SCORE);
            ui.end_row();
            let scores = [
                ("Stamina", &mut sheet.stamina, &mut sheet.starting_stamina, limits::STAMINA, 0),
                ("Luck", &mut sheet.luck, &mut sheet.starting_luck, limits::SCORE, 1),
            ];
            for (name, now, starting, range, allowance) in scores {
                ui.label(name);
                let before = *now;
                stepped(ui, now, range.clone());
                *starting = if *now == before { *starting } else { (*starting).max(*now) };
                ui.add(number(starting, now.saturating_sub(allowance)..=*range.end(), "").prefix("of "))
                    .on_hover_text("The starting value");
                ui.end_row();
            }
        }
        modifiers(ui, &mut hero.attack, &mut hero.damage);
    });
    hero.sheet = (!is_rolled).then_some(sheet);
}

fn modifiers(ui: &mut Ui, attack: &mut i32, damage: &mut u32) {
    ui.label("Attack bonus");
    ui.add(number(attack, limits::ATTACK, "").speed(0.1));
    ui.end_row();
    ui.label("Damage");
    ui.add(number(damage, limits::DAMAGE, "").speed(0.1));
    ui.end_row();
}

fn route(ui: &mut Ui, draft: &mut Scenario, remarks: &mut Remarks) {
    let (mut raised, mut removed) = (None, None);
    for (index, stop) in draft.stops.iter_mut().enumerate() {
        egui::Frame::group(ui.style()).inner_margin(5).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    let raise = ui.add_enabled(index > 0, Button::new("⏶")).on_hover_text("Meet it earlier");
                    raised = raised.or(raise.clicked().then_some(index));
                    removed = removed.or(ui.button("🗑").on_hover_text("Remove it").clicked().then_some(index));
                    match stop {
                        Stop::Provision(provision) => drop(ui.label(provision.title())),
                        Stop::Enemy(enemy) => {
                            let name = enemy.name.as_deref().unwrap_or("");
                            if let Some(typed) = text_line(ui, "name", f32::INFINITY, "Enemy's name", name) {
                                enemy.name = remarks.label(&typed, LabelKind::Name);
                            }
                        }
                    }
                });
                if let Stop::Enemy(own) = stop {
                    enemy(ui, own, index == 0);
                }
            });
        });
    }
    raised.into_iter().for_each(|index| draft.stops.swap(index - 1, index));
    removed.into_iter().for_each(|index| drop(draft.stops.remove(index)));
    ui.horizontal(|ui| {
        if ui.button("Add an enemy").clicked() {
            draft.stops.push(Stop::Enemy(Enemy::plain(7, 8)));
        }
        ui.menu_button("Add a meal or potion", |ui| {
            for &provision in Provision::ALL {
                if ui.button(provision.title()).clicked() {
                    draft.stops.push(Stop::Provision(provision));
                    ui.close_menu();
                }
            }
        });
    });
}

fn enemy(ui: &mut Ui, enemy: &mut Enemy, is_first: bool) {
    Grid::new("scores").show(ui, |ui| {
        for (name, score, range) in
            [("Skill", &mut enemy.skill, limits::SCORE), ("Stamina", &mut enemy.stamina, limits::STAMINA)]
        {
            ui.label(name);
            stepped(ui, score, range);
            ui.end_row();
        }
    });
    let twists: Vec<_> = enemy.twists().collect();
    let folded = CollapsingHeader::new("Twists").show(ui, |ui| {
        if !is_first {
            ui.checkbox(&mut enemy.together, "Together with the enemy before");
        }
        Grid::new("twists").show(ui, |ui| {
            modifiers(ui, &mut enemy.attack, &mut enemy.damage);
            optional_number(ui, "Yields at", &mut enemy.yields_at, 1, limits::STAMINA, " Stamina");
            optional_number(ui, "Falls on", &mut enemy.falls_on_hits, 2, limits::COUNT, " hits");
            optional_number(ui, "Leaves after", &mut enemy.leaves_after_rounds, 4, limits::COUNT, " rounds");
            optional_number(ui, "Escape after", &mut enemy.escape_after_rounds, 3, limits::COUNT, " rounds");
            optional_number(ui, "Kills on", &mut enemy.kills_on_hits, 2, limits::COUNT, " hits");
        });
        enemy.in_a_row &= enemy.kills_on_hits.is_some();
        ui.add_enabled_ui(enemy.kills_on_hits.is_some(), |ui| ui.checkbox(&mut enemy.in_a_row, "in a row"));
    });
    if folded.fully_closed() && !twists.is_empty() {
        hint(ui, twists.join(", "));
    }
}
