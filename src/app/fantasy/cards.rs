//! The controls of each kind of stop.

use crate::{
    app::shell::prelude::*,
    games::fantasy::{rolls::MOST_DICE, scenario::*},
    text::{Label, LabelKind},
};

/// What stands beside the card's buttons.
pub fn title(ui: &mut Ui, stop: &mut Stop, remarks: &mut Remarks) {
    match stop {
        Stop::Enemy(enemy) => name(ui, "Enemy's name", &mut enemy.name, remarks),
        Stop::Ally(ally) => {
            ui.label("Ally");
            name(ui, "Ally's name", &mut ally.name, remarks);
        }
        Stop::Provision(provision) => drop(ui.label(provision.title())),
        Stop::Carries(Provision::Meal, count) => {
            ui.label("Provisions");
            stepped(ui, count, limits::CARRIED);
        }
        Stop::Carries(potion, count) => {
            ui.add(number(count, limits::CARRIED, "").speed(0.05)).explained("How many are carried");
            menu(ui, ComboBox::from_id_salt("potion"), &potion.title(), |ui| {
                for &kind in Provision::ALL.iter().filter(|&&kind| kind != Provision::Meal) {
                    ui.selectable_value(potion, kind, kind.title());
                }
            });
        }
        Stop::Event(Event { test: Some(tested), changes, .. }) => {
            let title = |score: Score| format!("Test {} or", score.title());
            menu(ui, ComboBox::from_id_salt("test"), &title(*tested), |ui| {
                for score in [Score::Luck, Score::Skill] {
                    ui.selectable_value(tested, score, title(score));
                }
            });
            let mut is_fatal = changes.is_empty();
            if ui.checkbox(&mut is_fatal, "die").changed() {
                *changes = if is_fatal { Vec::new() } else { Event::of(false, Score::Stamina, 2).changes };
            }
        }
        Stop::Event(event) => drop(ui.label(if event.is_a_gain { "A gain" } else { "A loss" })),
        Stop::Then(_) => drop(ui.label("From here on")),
    }
}

pub fn body(ui: &mut Ui, stop: &mut Stop, follows_an_enemy: bool) {
    match stop {
        Stop::Enemy(own) => enemy(ui, own, follows_an_enemy),
        Stop::Ally(ally) => {
            scores(ui, &mut ally.skill, &mut ally.stamina);
            CollapsingHeader::new("Twists")
                .show(ui, |ui| Grid::new("twists").show(ui, |ui| modifiers(ui, &mut ally.attack, &mut ally.damage)));
        }
        Stop::Event(event) => {
            for (place, Change { score, amount }) in event.changes.iter_mut().enumerate() {
                ui.horizontal(|ui| {
                    ui.label(if event.is_a_gain { "Gain" } else { "Lose" });
                    ui.add(number(&mut amount.dice, 0..=MOST_DICE, " d6").speed(0.05)).explained("How many dice");
                    let range = if amount.dice == 0 { 1..=*limits::STAMINA.end() as i32 } else { limits::ATTACK };
                    amount.plus = amount.plus.clamp(*range.start(), *range.end());
                    ui.add(number(&mut amount.plus, range, "").speed(0.1).prefix("+ "));
                    choice(ui, place, 80.0, score);
                });
            }
        }
        Stop::Then(then) => {
            Grid::new("then").show(ui, |ui| {
                optional_number(ui, "Attack bonus", &mut then.attack, 0, limits::ATTACK, "");
                optional_number(ui, "Damage", &mut then.damage, PLAIN_WOUND, limits::DAMAGE, "");
            });
            ui.checkbox(&mut then.picks_targets, "Picks targets");
            // With nothing ticked there would be no statement to keep the card.
            then.attack = then.attack.or((*then == Then::default()).then_some(0));
        }
        Stop::Provision(_) | Stop::Carries(..) => {}
    }
}

/// Two rows of a grid.
pub fn modifiers(ui: &mut Ui, attack: &mut i32, damage: &mut u32) {
    ui.label("Attack bonus");
    ui.add(number(attack, limits::ATTACK, "").speed(0.1));
    ui.end_row();
    ui.label("Damage");
    ui.add(number(damage, limits::DAMAGE, "").speed(0.1));
    ui.end_row();
}

fn name(ui: &mut Ui, prompt: &str, name: &mut Option<Label>, remarks: &mut Remarks) {
    let shown = name.as_deref().unwrap_or("").to_owned();
    text_line(ui, "name", f32::INFINITY, prompt, &shown, |typed| {
        *name = remarks.label(typed, LabelKind::Name);
        Ok(())
    });
}

fn scores(ui: &mut Ui, skill: &mut u32, stamina: &mut u32) {
    Grid::new("scores").show(ui, |ui| {
        for (score, value) in [(Score::Skill, skill), (Score::Stamina, stamina)] {
            ui.label(score.title());
            stepped(ui, value, score.range());
            ui.end_row();
        }
    });
}

fn enemy(ui: &mut Ui, enemy: &mut Enemy, follows_an_enemy: bool) {
    scores(ui, &mut enemy.skill, &mut enemy.stamina);
    let said: Vec<_> = enemy.twists().collect();
    let folded = CollapsingHeader::new("Twists").show(ui, |ui| {
        if follows_an_enemy {
            ui.checkbox(&mut enemy.together, "Together with the enemy before");
        }
        enemy.in_turn &= enemy.together;
        if enemy.together {
            ui.checkbox(&mut enemy.in_turn, "But waits its turn")
                .explained("They are fought one at a time, with no rest between, and an escape is from them all");
        }
        if enemy.may_be_picked {
            ui.checkbox(&mut enemy.may_be_picked, "The hero picks targets in this fight");
        }
        Grid::new("twists").show(ui, |ui| twists(ui, enemy));
    });
    if folded.fully_closed() && !said.is_empty() {
        hint(ui, said.join(", "));
    }
}

/// A twist's finer points are shown only while it is ticked.
fn twists(ui: &mut Ui, enemy: &mut Enemy) {
    modifiers(ui, &mut enemy.attack, &mut enemy.damage);
    optional_number(ui, "Yields at", &mut enemy.yields_at, 1, limits::STAMINA, " Stamina");
    optional_number(ui, "Falls on", &mut enemy.falls_on_hits, 2, limits::COUNT, " hits");
    optional_number(ui, "Leaves after", &mut enemy.leaves_after_rounds, 4, limits::COUNT, " rounds");
    optional_number(ui, "Escape after", &mut enemy.escape_after_rounds, 3, limits::COUNT, " rounds");
    optional_number(ui, "May escape after", &mut enemy.may_escape_after_rounds, 0, 0..=*limits::COUNT.end(), " rounds");
    optional_number(ui, "Kills on", &mut enemy.kills_on_hits, 2, limits::COUNT, " hits");
    enemy.in_a_row &= enemy.kills_on_hits.is_some();
    if enemy.kills_on_hits.is_some() {
        finer_point(ui, |ui| ui.checkbox(&mut enemy.in_a_row, "in a row"));
    }
    for (title, drain) in [("Drains Skill", &mut enemy.drains_skill), ("Drains Luck", &mut enemy.drains_luck)] {
        let (mut points, mut every_hits) = (drain.map(|of| of.points), drain.map_or(1, |of| of.every_hits));
        optional_number(ui, title, &mut points, 1, limits::DRAIN, " points");
        if points.is_some() {
            let hits = if every_hits == 1 { " hit" } else { " hits" };
            finer_point(ui, |ui| ui.add(number(&mut every_hits, limits::COUNT, hits).speed(0.05).prefix("every ")));
        }
        *drain = points.map(|points| Drain { points, every_hits });
    }
    let mut damage = enemy.each_round.map(|hazard| hazard.damage);
    optional_number(ui, "Each round", &mut damage, 1, limits::HAZARD, " damage");
    enemy.each_round = damage.map(|damage| Hazard { damage, ..enemy.each_round.unwrap_or(Hazard::always(damage)) });
    if let Some(Hazard { lowest_face, highest_face, .. }) = &mut enemy.each_round {
        finer_point(ui, |ui| {
            ui.add(number(lowest_face, 1..=*highest_face, "").speed(0.05).prefix("on "));
            ui.add(number(highest_face, *lowest_face..=6, "").speed(0.05).prefix("to "))
        });
    }
}

/// A row with only its second column.
fn finer_point<R>(ui: &mut Ui, controls: impl FnOnce(&mut Ui) -> R) {
    ui.label("");
    ui.horizontal(controls);
    ui.end_row();
}
