//! The hero, their use of Luck, and the route.

use crate::{
    app::shell::prelude::*,
    games::fantasy::scenario::{Enemy, Hero, LuckStrategy, Provision, Scenario, Sheet, Stop, limits},
    text::LabelKind,
};

/// `entered` is the last sheet that the form had, which a rolled hero goes back to.
pub fn show(ui: &mut Ui, draft: &mut Scenario, entered: &mut Sheet, remarks: &mut Remarks) {
    heading(ui, "Hero");
    hero(ui, &mut draft.hero, entered);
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

fn hero(ui: &mut Ui, hero: &mut Hero, sheet: &mut Sheet) {
    let mut is_rolled = hero.sheet.is_none();
    ui.checkbox(&mut is_rolled, "Any hero the dice can roll");
    *sheet = hero.sheet.unwrap_or(*sheet);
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
                    .explained("The starting value");
                ui.end_row();
            }
        }
        modifiers(ui, &mut hero.attack, &mut hero.damage);
    });
    hero.sheet = (!is_rolled).then_some(*sheet);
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
    let mut follows_an_enemy = false;
    for (index, stop) in draft.stops.iter_mut().enumerate() {
        egui::Frame::group(ui.style()).inner_margin(5).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    let raise = ui.add_enabled(index > 0, Button::new("⏶")).on_hover_text("Meet it earlier");
                    raised = raised.or(raise.clicked().then_some(index));
                    removed = removed.or(remover(ui, "🗑", "Remove it").then_some(index));
                    match stop {
                        Stop::Provision(provision) => drop(ui.label(provision.title())),
                        Stop::Enemy(enemy) => {
                            let name = enemy.name.as_deref().unwrap_or("").to_owned();
                            text_line(ui, "name", f32::INFINITY, "Enemy's name", &name, |typed| {
                                enemy.name = remarks.label(typed, LabelKind::Name);
                                Ok(())
                            });
                        }
                    }
                });
                if let Stop::Enemy(own) = stop {
                    enemy(ui, own, follows_an_enemy);
                }
            });
        });
        follows_an_enemy = matches!(stop, Stop::Enemy(_));
    }
    raised.into_iter().for_each(|index| raise(&mut draft.stops, index));
    removed.into_iter().for_each(|index| drop(take_out(&mut draft.stops, index)));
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

fn is_together(stop: &Stop) -> bool {
    matches!(stop, Stop::Enemy(Enemy { together: true, .. }))
}

fn set_together(stop: Option<&mut Stop>, together: bool) {
    if let Some(Stop::Enemy(enemy)) = stop {
        enemy.together = together;
    }
}

/// If it was the first of a fight, the second becomes the first.
fn take_out(stops: &mut Vec<Stop>, index: usize) -> Stop {
    let stop = stops.remove(index);
    if matches!(stop, Stop::Enemy(_)) && !is_together(&stop) {
        set_together(stops.get_mut(index), false);
    }
    stop
}

/// Within a fight two change places. Otherwise a whole fight, or a provision, goes before the whole of what is above.
fn raise(stops: &mut [Stop], index: usize) {
    if is_together(&stops[index]) {
        let joins = is_together(&stops[index - 1]);
        stops.swap(index - 1, index);
        set_together(stops.get_mut(index - 1), joins);
        set_together(stops.get_mut(index), true);
    } else {
        let above = stops[..index].iter().rposition(|stop| !is_together(stop)).unwrap_or(0);
        let length = 1 + stops[index + 1..].iter().take_while(|stop| is_together(stop)).count();
        stops[above..index + length].rotate_right(length);
    }
}

fn enemy(ui: &mut Ui, enemy: &mut Enemy, follows_an_enemy: bool) {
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
        if follows_an_enemy {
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
