//! The Rules tab: Swordcraft's fixed rules, and the simulator's estimates, some of which the user can edit.

use bevy_egui::egui::{Button, CollapsingHeader, Grid, Ui};

use crate::{
    app::shell::{
        Shell,
        entry::number,
        widgets::{Explained, heading, hint},
    },
    forms::editing,
    games::swordcraft::{
        deployment::Deployment,
        model::{Assumption, Assumptions, Damage, ESTIMATES, Estimate, EstimateRange, RULES, Strike, UnitOfMeasure},
    },
    text::Vocabulary,
};

pub fn show(ui: &mut Ui, shell: &mut Shell) {
    heading(ui, "Estimates");
    hint(ui, "Judgement, not rules. Each battle draws its own from these ranges. Change any that you know better.");
    editing::<Deployment, _>(ui, shell, |ui, draft, _| estimates(ui, &mut draft.assumptions));
    let assumptions = &shell.scenario_of::<Deployment>().written().assumptions;
    CollapsingHeader::new("Estimates of behaviour").show_unindented(ui, |ui| behaviour(ui, assumptions));
    CollapsingHeader::new("Estimates by weapon").show_unindented(ui, weapons);
    heading(ui, "Rules");
    hint(ui, "Swordcraft: Blood & Gold, 2024. Fixed.");
    hit_points(ui);
    ui.add_space(6.0);
    damage(ui);
}

fn row<const N: usize>(ui: &mut Ui, cells: [&str; N]) {
    for cell in cells {
        ui.label(cell);
    }
    ui.end_row();
}

fn estimates(ui: &mut Ui, assumptions: &mut Assumptions) {
    ui.checkbox(&mut assumptions.pins_the_rest, "Use the middle of every range that is not set here");
    Grid::new("estimates").striped(true).min_col_width(20.0).show(ui, |ui| {
        row(ui, ["", "Middle", "From", "To"]);
        Assumption::ALL.iter().for_each(|&assumption| estimate(ui, assumptions, assumption));
    });
    if ui.add_enabled(*assumptions != Assumptions::default(), Button::new("Reset all estimates")).clicked() {
        *assumptions = Assumptions::default();
    }
}

/// Draws one estimate's row. Editing the middle fixes the estimate at that value; editing an end makes it a range.
fn estimate(ui: &mut Ui, assumptions: &mut Assumptions, assumption: Assumption) {
    let (before, is_given) =
        (assumptions.guess(Estimate::Assumable(assumption)), assumptions.given[assumption].is_some());
    let (suffix, speed) = match assumption.unit() {
        UnitOfMeasure::Percent => ("%", 1.0),
        UnitOfMeasure::Seconds => (" s", 0.1),
        UnitOfMeasure::Metres => (" m", if before.middle < 3.0 { 0.02 } else { 1.0 }),
        UnitOfMeasure::Count => ("", 1.0),
        UnitOfMeasure::PerSecond | UnitOfMeasure::LogOdds => ("", 0.02),
    };
    ui.horizontal(|ui| {
        ui.label(assumption.title()).explained(assumption.meaning());
        assumptions.given[assumption].take_if(|_| ui.small_button("Reset").clicked());
    });
    let mut figure = |mut value: f32, prefix: &str| {
        let (was, field) = (value, number(&mut value, assumption.range(), suffix).speed(speed).prefix(prefix));
        ui.add(field).explained(assumption.meaning());
        (value != was).then(|| if assumption.unit() == UnitOfMeasure::Count { value.round() } else { value })
    };
    let middle = figure(before.middle, if assumption == Assumption::Parry && !is_given { "about " } else { "" });
    let low = figure(before.low, "").map(|low| EstimateRange::between(low, low.max(before.high)));
    let high = figure(before.high, "").map(|high| EstimateRange::between(high.min(before.low), high));
    if let Some(guess) = middle.map(EstimateRange::exactly).or(low).or(high) {
        assumptions.assume(assumption, guess);
    }
    ui.end_row();
}

fn behaviour(ui: &mut Ui, assumptions: &Assumptions) {
    Grid::new("behaviour").striped(true).show(ui, |ui| {
        row(ui, ["", "Middle", "Range"]);
        for (estimate, guess) in
            assumptions.all().into_iter().filter(|(estimate, _)| matches!(estimate, Estimate::Tuned(_)))
        {
            ui.label(estimate.name()).explained(estimate.meaning());
            row(ui, [&estimate.with_unit(guess.middle), &guess.range_in_words()]);
        }
    });
}

fn weapons(ui: &mut Ui) {
    Grid::new("weapons").striped(true).show(ui, |ui| {
        row(ui, ["Weapon", "Reach", "Swing", "Parry"]);
        for (weapon, stats) in &ESTIMATES.weapons {
            let (reach, swing) = (format!("{} m", stats.reach), format!("× {}", stats.swing));
            row(ui, [&weapon.title(), &reach, &swing, &format!("{}%", stats.parry)]);
        }
    });
}

fn hit_points(ui: &mut Ui) {
    Grid::new("hit points").striped(true).min_col_width(80.0).show(ui, |ui| {
        row(ui, ["Everyone", &format!("{} HP", RULES.hit_points)]);
        let armour = RULES.armour.iter().map(|(armour, &bonus)| (armour.title(), bonus));
        let helms = RULES.helm.iter().map(|(helm, &bonus)| (helm.title(), bonus));
        let banner = [
            ("A banner, for its side".into(), RULES.banner.side),
            ("and again for its bearer".into(), RULES.banner.bearer),
        ];
        for (name, bonus) in armour.chain(helms).chain(banner).filter(|&(_, bonus)| bonus > 0) {
            row(ui, [&name, &format!("+{bonus}")]);
        }
    });
}

fn damage(ui: &mut Ui) {
    Grid::new("damage").striped(true).show(ui, |ui| {
        row(ui, ["Damage", "Limb", "Torso"]);
        for (strike, damage) in &RULES.damage {
            let name = match strike {
                Strike::OneHanded => "One-handed melee",
                Strike::Thrust => "Spear or pike thrust",
                Strike::Shot => "Bow, crossbow, band gun",
                Strike::TwoHanded => "Two-hander, polearm",
                Strike::Blast => "Fireball, war machine",
            };
            match damage {
                Damage::Points { limb, torso } => row(ui, [name, &limb.to_string(), &torso.to_string()]),
                Damage::Drops => row(ui, [name, "drops", "drops"]),
            }
        }
    });
}
