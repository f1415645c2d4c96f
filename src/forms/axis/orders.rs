//! Orders of loss, retreats, and the other choices that change a battle.

use super::stages::COUNTS;
use crate::{
    forms::{Arrangement, Widgets, summary},
    games::axis::{
        edition::Technology,
        force::PieceSet,
        order::{LossPreference, PresetOrder, joined, recounted},
        place::BattleKind,
        scenario::{Retreat, Scenario, limits},
        units::Side,
    },
    text::Vocabulary,
};

/// The chance of winning, in percent, below which the attacker retreats until the user sets another.
const USUAL_LEAST_CHANCE: f32 = 30.0;

pub fn show(ui: &mut impl Widgets, draft: &mut Scenario, place: BattleKind) {
    let is_for_land = place == BattleKind::Land || draft.has_landing();
    ui.group(Arrangement::Card, "Casualties", |ui| {
        for side in Side::BOTH.into_iter().filter(|&side| place != BattleKind::Raid || side == Side::Attacker) {
            order_of_loss(ui, draft, side);
        }
        if is_for_land || draft.keeps_land > 0 {
            ui.count("Keep to the last", "Land units, to take the territory", &mut draft.keeps_land, COUNTS);
        }
    });
    if place != BattleKind::Raid {
        ui.group(Arrangement::Card, "Retreat", |ui| {
            ui.checkbox("When it pays", &mut draft.retreat.when_it_pays);
            if is_for_land || draft.territory_worth > 0 {
                ui.count(
                    "Territory worth",
                    "What a capture adds, in IPCs",
                    &mut draft.territory_worth,
                    0..=limits::WORTH,
                );
            }
            let Retreat { below_percent, strafe_percent, .. } = &mut draft.retreat;
            ui.optional_figure(
                ["When the chance falls too low", "Least chance of winning", "%"],
                below_percent,
                USUAL_LEAST_CHANCE,
                0.1..=100.0,
            );
            if is_for_land || strafe_percent.is_some() {
                let labels = ["Strafe: leave before a capture", "Most risk of a capture in a round", "%"];
                ui.optional_figure(labels, strafe_percent, Retreat::USUAL_STRAFE, 0.0..=99.0);
            }
            retreat_and_submerging(ui, draft, place);
        });
    }
}

/// What every battle shares, and whether this one is under way. `place` is `None` if no battle is open.
pub fn dice(ui: &mut impl Widgets, draft: &mut Scenario, place: Option<BattleKind>) {
    ui.group(Arrangement::Card, "The dice", |ui| {
        ui.checkbox("Low luck", &mut draft.is_low_luck);
        if place.is_some_and(|place| place != BattleKind::Raid) {
            let mut is_under_way = draft.rounds_past > 0;
            ui.checkbox("Under way: no AAA fire or bombardment", &mut is_under_way);
            draft.rounds_past = if is_under_way { draft.rounds_past.max(1) } else { 0 };
        }
        technologies(ui, draft);
    });
}

fn order_of_loss(ui: &mut impl Widgets, draft: &mut Scenario, side: Side) {
    let (force, table) = (draft.everything(side), draft.table(side));
    let (preference, house) = (&mut draft.loses[side], &draft.house);
    let mut options =
        Vec::from_iter(PresetOrder::ALL.iter().map(|order| order.title().trim_end_matches(" first").to_owned()));
    let ready = PresetOrder::ALL.iter().position(|&order| *preference == LossPreference::Ready(order));
    options.extend(ready.is_none().then(|| "Its own order".into()));
    let picked = ui.menu(&format!("{} loses first", side.title()), options, ready.unwrap_or(PresetOrder::ALL.len()));
    if let Some(&order) = picked.and_then(|index| PresetOrder::ALL.get(index)) {
        *preference = LossPreference::Ready(order);
    }
    if *preference == LossPreference::SMARTEST {
        return;
    }
    ui.fold(
        &format!("Rearrange the {side}'s"),
        summary(preference.clauses(house).iter().filter(|_| ready.is_none())),
        |ui| {
            ui.hint("Lower a count, and the rest of that unit go to the end.");
            // A run is some units of one type that are lost one after another.
            let before = preference.runs(side, &table, &force);
            let mut runs = before.clone();
            for (index, &(unit, count)) in before.iter().enumerate() {
                let later: u16 = before[index + 1..].iter().filter(|run| run.0 == unit).map(|run| run.1).sum();
                let mut wanted = count;
                ui.keyed_group(&index.to_string(), Arrangement::Setting, "", |ui| {
                    ui.caption(&house.label(unit), "");
                    if ui.icon_button(&format!("Lose {} sooner", house.plural(unit)), "up", index > 0) {
                        runs.swap(index, index - 1);
                    }
                    ui.stepper(&format!("{} to lose", house.label(unit)), &mut wanted, 1..=count + later);
                });
                if wanted != count {
                    runs = recounted(&before, index, wanted);
                }
            }
            if runs != before {
                *preference = LossPreference::of_runs(&joined(runs));
            }
        },
    );
}

fn retreat_and_submerging(ui: &mut impl Widgets, draft: &mut Scenario, place: BattleKind) {
    let orders = [
        ("After rounds", &mut draft.retreat.after_rounds, limits::ROUNDS),
        ("At units left", &mut draft.retreat.at_units, limits::UNITS),
    ];
    for (title, order, most) in orders {
        let mut figure = order.unwrap_or(0);
        ui.count(title, "0 is never", &mut figure, 0..=most);
        *order = (figure > 0).then_some(figure);
    }
    ui.checkbox("When only air is left", &mut draft.retreat.when_only_air);
    if draft.retreat.when_only_transports || draft.everything(Side::Attacker).kinds().has(PieceSet::TRANSPORTS) {
        ui.checkbox("When only transports are left", &mut draft.retreat.when_only_transports);
    }
    for (side, submerges) in &mut draft.submerges {
        if *submerges || place == BattleKind::Sea {
            ui.checkbox(&format!("{}'s submarines submerge", side.title()), submerges);
        }
    }
}

fn technologies(ui: &mut impl Widgets, draft: &mut Scenario) {
    let offers = draft.rules.table().offers;
    let offered = Vec::from_iter(Technology::ALL.iter().copied().filter(|&technology| offers[technology]));
    for (side, known) in draft.technologies.iter_mut().filter(|_| !offered.is_empty()) {
        let held = summary(offered.iter().filter(|&&technology| known[technology]));
        ui.fold(&format!("{}'s technologies", side.title()), held, |ui| {
            for &technology in &offered {
                ui.checkbox(&technology.title(), &mut known[technology]);
            }
        });
    }
}
