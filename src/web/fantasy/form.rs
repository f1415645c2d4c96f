//! The hero, their strategy, and the route.

use crate::{
    games::fantasy::scenario::{reorder::*, *},
    report::strong,
    text::{Vocabulary, Writer},
    web::ui::{Arrangement, Look, Ui},
};

pub fn show(ui: &mut Ui, draft: &mut Scenario, entered: &mut Option<Sheet>) {
    *entered = draft.hero.sheet.or(*entered);
    ui.group(Arrangement::Card, "Hero", |ui| {
        hero(ui, &mut draft.hero, *entered);
        if let Some((provision, count)) = pack(ui, |provision| draft.pack(provision)) {
            draft.set_pack(provision, count);
        }
        let chosen = LuckStrategy::ALL.iter().position(|&strategy| strategy == draft.strategy).unwrap_or_default();
        let picked = ui.menu("Test Luck", LuckStrategy::ALL.iter().map(|of| of.label().into()).collect(), chosen);
        draft.strategy = picked.map_or(draft.strategy, |place| LuckStrategy::ALL[place]);
    });
    ui.group(Arrangement::Card, "Route", |ui| {
        if !draft.so_far.is_empty() {
            ui.hint(format!("So far: {}.", Vec::from_iter(draft.so_far.iter().map(Move::to_string)).join(", ")));
            ui.button("Start from the beginning", Look::Plain).then(|| draft.so_far.clear());
        }
        route(ui, &mut draft.stops);
    });
}

/// Gives the count that has been changed, if one has.
pub fn pack(ui: &mut Ui, carried: impl Fn(Provision) -> u32) -> Option<(Provision, u32)> {
    let some = Provision::ALL.iter().filter(|&&provision| carried(provision) > 0);
    let holds = Vec::from_iter(some.map(|&provision| provision.counted(carried(provision)))).join(", ");
    let mut changed = None;
    ui.fold("Pack", if holds.is_empty() { "empty".into() } else { holds }, |ui| {
        for &provision in Provision::ALL {
            let mut count = carried(provision);
            ui.count(&provision.label(), "", &mut count, limits::CARRIED);
            changed = changed.or((count != carried(provision)).then_some((provision, count)));
        }
    });
    changed
}

fn hero(ui: &mut Ui, hero: &mut Hero, entered: Option<Sheet>) {
    if let Some(sheet) = &mut hero.sheet {
        ui.group(Arrangement::Scores, "", |ui| Score::ALL.iter().for_each(|&score| self::score(ui, sheet, score)));
    } else {
        ui.hint("Any hero that the dice can roll.");
    }
    let Arms { attack, damage, .. } = hero.arms;
    let holds =
        if hero.arms == Arms::default() { String::new() } else { format!("attack {attack:+}, damage {damage}") };
    ui.fold("More about the hero", holds, |ui| {
        if let Some(Sheet { now, starting, .. }) = &mut hero.sheet {
            for &score in Score::ALL {
                let least = now[score].min(starting[score]);
                ui.count(
                    &format!("Starting {}", score.title()),
                    "",
                    &mut starting[score],
                    least..=*score.range().end(),
                );
            }
        }
        ui.count("Attack bonus", "", &mut hero.arms.attack, limits::ATTACK);
        ui.count("Damage", "", &mut hero.arms.damage, limits::DAMAGE);
        ui.tick("Picks targets", &mut hero.arms.picks_targets);
        let mut is_rolled = hero.sheet.is_none();
        ui.tick("Any hero the dice can roll", &mut is_rolled);
        hero.sheet = (!is_rolled).then(|| hero.sheet.or(entered).unwrap_or(Sheet::fresh(10, 19, 10)));
    });
}

/// A fresh hero's starting score follows the present one.
fn score(ui: &mut Ui, sheet: &mut Sheet, score: Score) {
    let (before, starting) = (sheet.now[score], sheet.starting[score]);
    ui.group(Arrangement::Stack, "", |ui| {
        ui.text(strong(score.title()));
        ui.stepper(&score.title(), &mut sheet.now[score], *score.range().start()..=before.max(*score.range().end()));
        (before != starting).then(|| ui.hint(format!("of {starting}")));
    });
    if sheet.now[score] != before {
        sheet.starting[score] = if before == starting { sheet.now[score] } else { starting.max(sheet.now[score]) };
    }
}

pub fn route(ui: &mut Ui, stops: &mut Vec<Stop>) {
    let (mut raised, mut removed) = (None, None);
    for (index, stop) in stops.iter_mut().enumerate() {
        let (name, more) = words(stop);
        ui.group_of(&format!("stop {index}"), Arrangement::Item, "", |ui| {
            ui.group(Arrangement::Setting, "", |ui| {
                ui.caption(&name, more);
                raised = ui.icon_button(&format!("Meet {name} earlier"), "up", index > 0).then_some(index).or(raised);
                removed = ui.icon_button(&format!("Remove {name}"), "remove", true).then_some(index).or(removed);
            });
            if let Stop::Enemy(Enemy { skill, stamina, .. }) | Stop::Ally(Ally { skill, stamina, .. }) = stop {
                ui.group(Arrangement::Scores, "", |ui| {
                    for (score, value) in [(Score::Skill, skill), (Score::Stamina, stamina)] {
                        ui.group(Arrangement::Stack, "", |ui| {
                            ui.hint(score.title());
                            ui.stepper(&format!("{name}'s {}", score.title()), value, score.range());
                        });
                    }
                });
            }
        });
    }
    raised.into_iter().for_each(|index| raise(stops, index));
    removed.into_iter().for_each(|index| drop(take_out(stops, index)));
    ui.button("Add an enemy", Look::Plain).then(|| stops.push(Stop::Enemy(Enemy::plain(7, 8))));
}

/// What it is called, and whatever more there is to say of it.
fn words(stop: &Stop) -> (String, String) {
    match stop {
        Stop::Enemy(enemy) => {
            (enemy.name.as_deref().unwrap_or("Enemy").into(), Vec::from_iter(enemy.twists()).join(", "))
        }
        Stop::Ally(ally) => (ally.name.as_deref().unwrap_or("Ally").into(), "on your side".into()),
        other => {
            let mut out = Writer::default();
            other.write(&mut out);
            let mut statement = out.finish().trim_end().replace('\n', " ");
            statement.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            (statement, String::new())
        }
    }
}
