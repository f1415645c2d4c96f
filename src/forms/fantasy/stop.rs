//! The controls of each kind of stop on a route.

use std::ops::RangeInclusive;

use super::hero::{self, modifiers};
use crate::{
    forms::{Arrangement, Remarks, Widgets, summary},
    games::fantasy::{
        rolls::MAX_EVENT_DICE,
        scenario::{
            Amount, Change, DEFAULT_DAMAGE, Drain, Enemy, Event, Hazard, Provision, Score, Stop, Test, Then, limits,
        },
    },
    text::{Label, LabelKind, Vocabulary, Writer},
};

/// A fighter's name, or any other stop's statement.
pub fn title(stop: &Stop) -> String {
    match stop {
        Stop::Enemy(enemy) => enemy.name.as_deref().unwrap_or("Enemy").into(),
        Stop::Ally(ally) => ally.name.as_deref().unwrap_or("Ally").into(),
        other => {
            let mut writer = Writer::default();
            other.write(&mut writer);
            let mut statement = writer.finish().trim_end().replace('\n', " ");
            if let Some(initial) = statement.get_mut(..1) {
                initial.make_ascii_uppercase();
            }
            statement
        }
    }
}

pub fn show(ui: &mut impl Widgets, stop: &mut Stop, follows_an_enemy: bool, remarks: &mut Remarks) {
    let title = title(stop);
    match stop {
        Stop::Enemy(enemy) => {
            scores(ui, &title, [&mut enemy.skill, &mut enemy.stamina]);
            ui.fold("Name and twists", summary(enemy.twists()), |ui| {
                name(ui, &mut enemy.name, remarks);
                encounter(ui, enemy, follows_an_enemy);
                twists(ui, enemy);
            });
        }
        Stop::Ally(ally) => {
            scores(ui, &title, [&mut ally.skill, &mut ally.stamina]);
            ui.fold("Name and twists", String::new(), |ui| {
                name(ui, &mut ally.name, remarks);
                modifiers(ui, &mut ally.attack, &mut ally.damage);
            });
        }
        Stop::Carries(provision, count) => ui.fold("Change it", String::new(), |ui| {
            ui.select("Carried", provision, Provision::ALL, Provision::title);
            ui.count("How many", "", count, limits::CARRIED);
        }),
        Stop::Event(own) => ui.fold("Change it", String::new(), |ui| event(ui, own)),
        Stop::Then(then) => ui.fold("Change it", String::new(), |ui| {
            ui.optional_count(["Attack bonus", "Points"], &mut then.attack, 0, limits::ATTACK);
            optional_amount(ui, "Damage", &mut then.damage, DEFAULT_DAMAGE, limits::DAMAGE);
            ui.checkbox("Picks targets", &mut then.picks_targets);
            // With nothing ticked the stop would have no statement, and would vanish.
            then.attack = then.attack.or((*then == Then::default()).then_some(0));
        }),
        Stop::Provision(_) => {}
    }
}

fn scores(ui: &mut impl Widgets, name: &str, values: [&mut u32; 2]) {
    ui.columns(Arrangement::Scores, values.len(), |ui, column| {
        let score = [Score::Skill, Score::Stamina][column];
        ui.group(Arrangement::Stack, "", |ui| {
            ui.hint(score.title());
            ui.stepper(&format!("{name}'s {}", score.title()), values[column], score.range());
        });
    });
}

fn name(ui: &mut impl Widgets, name: &mut Option<Label>, remarks: &mut Remarks) {
    ui.line("Name", name.clone().as_deref().unwrap_or(""), |typed| {
        *name = remarks.label(typed, LabelKind::Name);
        Ok(())
    });
}

/// A gain, a loss or a test between fights.
fn event(ui: &mut impl Widgets, event: &mut Event) {
    if let Some(test) = &mut event.test {
        let mut score = test.score;
        ui.select("Test", &mut score, &[Score::Luck, Score::Skill, Score::Stamina], Score::title);
        if score != test.score {
            *test = Test::of(score);
        }
        ui.count("On dice", "", &mut test.dice, 1..=MAX_EVENT_DICE);
        let mut is_fatal = event.changes.is_empty();
        ui.checkbox("Failing is death", &mut is_fatal);
        if is_fatal != event.changes.is_empty() {
            event.changes = if is_fatal { Vec::new() } else { Event::of(false, Score::Stamina, 2).changes };
        }
    }
    for (index, Change { score, amount }) in event.changes.iter_mut().enumerate() {
        ui.keyed_group(&index.to_string(), Arrangement::Stack, "", |ui| {
            ui.word(if event.is_a_gain { "Gain" } else { "Lose" }, score);
            hero::amount(ui, ["Dice", "Points"], amount, limits::STAMINA);
        });
    }
}

/// A checkbox, and while it is ticked an amount of Stamina, which starts from `usual`.
fn optional_amount(
    ui: &mut impl Widgets,
    label: &str,
    value: &mut Option<Amount>,
    usual: Amount,
    range: RangeInclusive<u32>,
) {
    let mut is_set = value.is_some();
    ui.checkbox(label, &mut is_set);
    *value = is_set.then(|| value.unwrap_or(usual));
    if let Some(amount) = value {
        hero::amount(ui, [&format!("{label}: Dice"), &format!("{label}: Stamina")], amount, range);
    }
}

/// How an enemy is joined to the fight before.
fn encounter(ui: &mut impl Widgets, enemy: &mut Enemy, follows_an_enemy: bool) {
    if follows_an_enemy {
        ui.checkbox("Together with the enemy before", &mut enemy.together);
    }
    enemy.in_turn &= enemy.together;
    if enemy.together {
        ui.checkbox("But waits its turn", &mut enemy.in_turn);
    }
    if enemy.may_be_picked {
        ui.checkbox("The hero picks targets in this fight", &mut enemy.may_be_picked);
    }
}

/// An enemy's special rules. The details of each are shown only while it is ticked.
fn twists(ui: &mut impl Widgets, enemy: &mut Enemy) {
    modifiers(ui, &mut enemy.attack, &mut enemy.damage);
    ui.count("Attacks", "In each round", &mut enemy.attacks, limits::ATTACKS);
    ui.optional_count(["Yields", "At Stamina"], &mut enemy.yields_at, 1, limits::STAMINA);
    ui.optional_count(["Falls to a few hits", "Hits"], &mut enemy.falls_on_hits, 2, limits::COUNT);
    ui.optional_count(["Leaves", "After rounds"], &mut enemy.leaves_after_rounds, 4, limits::COUNT);
    ui.optional_count(["The hero must escape", "After rounds"], &mut enemy.escape_after_rounds, 3, limits::COUNT);
    let rounds = 0..=*limits::COUNT.end();
    ui.optional_count(["The hero may escape", "After rounds"], &mut enemy.may_escape_after_rounds, 0, rounds);
    ui.optional_count(["Kills with a few hits", "Hits"], &mut enemy.kills_on_hits, 2, limits::COUNT);
    enemy.in_a_row &= enemy.kills_on_hits.is_some();
    if enemy.kills_on_hits.is_some() {
        ui.checkbox("Only in a row", &mut enemy.in_a_row);
    }
    for (title, drain) in [("Drains Skill", &mut enemy.drains_skill), ("Drains Luck", &mut enemy.drains_luck)] {
        let (mut points, mut every_hits) = (drain.map(|drain| drain.points), drain.map_or(1, |drain| drain.every_hits));
        ui.keyed_group(title, Arrangement::Stack, "", |ui| {
            ui.optional_count([title, "Points"], &mut points, 1, limits::DRAIN);
            if points.is_some() {
                ui.count("Every", "So many hits", &mut every_hits, limits::COUNT);
            }
        });
        *drain = points.map(|points| Drain { points, every_hits });
    }
    let mut damage = enemy.each_round.map(|hazard| hazard.damage);
    optional_amount(ui, "Harms each round", &mut damage, Amount::fixed(1), limits::HAZARD);
    enemy.each_round = damage.map(|damage| Hazard { damage, ..enemy.each_round.unwrap_or(Hazard::always(damage)) });
    if let Some(Hazard { lowest_face, highest_face, .. }) = &mut enemy.each_round {
        ui.count("On a roll from", "", lowest_face, 1..=*highest_face);
        ui.count("Up to", "", highest_face, *lowest_face..=6);
    }
}
