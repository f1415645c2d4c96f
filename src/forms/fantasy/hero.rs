//! The hero's scores, weapon and pack.

use std::ops::RangeInclusive;

use crate::{
    forms::{Arrangement, Widgets, summary},
    games::fantasy::{
        rolls::MAX_EVENT_DICE,
        scenario::{Amount, CombatModifiers, DEFAULT_DAMAGE, Hero, Provision, Score, Sheet, limits},
    },
    report::strong,
    text::Vocabulary,
};

/// `entered` has the scores to go back to if the hero stops being a rolled one.
pub fn show(ui: &mut impl Widgets, hero: &mut Hero, entered: Option<Sheet>) {
    match &mut hero.sheet {
        Some(sheet) => {
            ui.columns(Arrangement::Scores, Score::ALL.len(), |ui, column| score(ui, sheet, Score::ALL[column]))
        }
        None => ui.hint("Any hero that the dice can roll."),
    }
    let CombatModifiers { attack, damage, .. } = hero.arms;
    let weapon = (hero.arms != CombatModifiers::default()).then(|| format!("attack {attack:+}, damage {damage}"));
    ui.fold("More about the hero", summary(weapon), |ui| {
        if let Some(Sheet { now, starting, .. }) = &mut hero.sheet {
            for &score in Score::ALL {
                let range = now[score].min(starting[score])..=*score.range().end();
                ui.count(&format!("Starting {}", score.title()), "", &mut starting[score], range);
            }
        }
        modifiers(ui, &mut hero.arms.attack, &mut hero.arms.damage);
        ui.checkbox("Picks targets", &mut hero.arms.picks_targets);
        let mut is_rolled = hero.sheet.is_none();
        ui.checkbox("Any hero the dice can roll", &mut is_rolled);
        hero.sheet = (!is_rolled).then(|| hero.sheet.or(entered).unwrap_or(Sheet::fresh(10, 19, 10)));
    });
}

/// An unhurt hero's starting score follows the present one.
fn score(ui: &mut impl Widgets, sheet: &mut Sheet, score: Score) {
    let (before, starting) = (sheet.now[score], sheet.starting[score]);
    ui.group(Arrangement::Stack, "", |ui| {
        ui.text(strong(score.title()));
        ui.stepper(&score.title(), &mut sheet.now[score], *score.range().start()..=before.max(*score.range().end()));
        if before != starting {
            ui.hint(format!("of {starting}"));
        }
    });
    if sheet.now[score] != before {
        sheet.starting[score] = if before == starting { sheet.now[score] } else { starting.max(sheet.now[score]) };
    }
}

/// What a weapon changes, for the hero, an ally or an enemy.
pub fn modifiers(ui: &mut impl Widgets, attack: &mut i32, damage: &mut Amount) {
    ui.count("Attack bonus", "", attack, limits::ATTACK);
    amount(ui, ["Damage dice", "Damage"], damage, limits::DAMAGE);
}

/// A number of dice, and the points that are added to them. `range` limits the points when there are no dice.
pub fn amount(ui: &mut impl Widgets, [dice, points]: [&str; 2], amount: &mut Amount, range: RangeInclusive<u32>) {
    let was_rolled = amount.is_rolled();
    ui.count(dice, "", &mut amount.dice, 0..=MAX_EVENT_DICE);
    let (detail, range) = match amount.is_rolled() {
        true => ("Added to the dice", limits::ATTACK),
        false => ("", *range.start() as i32..=*range.end() as i32),
    };
    // The first die takes the place of the fixed points, and the last gives way to the usual two.
    if amount.is_rolled() != was_rolled {
        amount.plus = if was_rolled { DEFAULT_DAMAGE.plus } else { 0 };
    }
    ui.count(points, detail, &mut amount.plus, range);
}

/// Returns the count that has just been changed, if one has.
pub fn pack(ui: &mut impl Widgets, carried: impl Fn(Provision) -> u32) -> Option<(Provision, u32)> {
    let held = Provision::ALL.iter().filter(|&&provision| carried(provision) > 0);
    let held = summary(held.map(|&provision| provision.counted(carried(provision))));
    let mut changed = None;
    ui.fold("Pack", if held.is_empty() { "empty".into() } else { held }, |ui| {
        for &provision in Provision::ALL {
            let mut count = carried(provision);
            ui.count(&provision.label(), "", &mut count, limits::CARRIED);
            changed = changed.or((count != carried(provision)).then_some((provision, count)));
        }
    });
    changed
}
