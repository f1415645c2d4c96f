//! Swordcraft's rules, which are fixed, and the simulator's estimates, which are not.

use crate::{
    app::{shell::prelude::*, swordcraft::prelude::*},
    games::swordcraft::scenario::Scenario,
};

pub fn show(ui: &mut Ui, shell: &mut Shell) {
    heading(ui, "Estimates");
    hint(ui, "This simulator's own guesses, not rules. Change any that you know better.");
    editing::<Deployment>(ui, shell, |ui, draft, _| estimates(ui, draft));
    CollapsingHeader::new("Estimates by weapon").show_unindented(ui, weapons);
    heading(ui, "Rules");
    hint(ui, "Swordcraft: Blood & Gold, 2024. Fixed.");
    hit_points(ui);
    ui.add_space(6.0);
    damage(ui);
}

fn row<const N: usize>(ui: &mut Ui, cells: [&str; N]) {
    cells.into_iter().for_each(|cell| drop(ui.label(cell)));
    ui.end_row();
}

fn estimates(ui: &mut Ui, draft: &mut Scenario) {
    Grid::new("estimates").striped(true).show(ui, |ui| {
        for &assumption in Assumption::ALL {
            let mut value = draft.assumptions[assumption].unwrap_or(ESTIMATES.assumable[assumption]);
            let (suffix, speed) = match assumption.unit() {
                UnitOfMeasure::Percent => ("%", 1.0),
                UnitOfMeasure::Seconds => (" s", 0.1),
                UnitOfMeasure::Metres => (" m", 1.0),
                UnitOfMeasure::Count => ("", 1.0),
            };
            ui.label(assumption.title()).on_hover_text(assumption.meaning());
            let before = value;
            let figure = number(&mut value, assumption.range(), suffix).speed(speed);
            let is_by_weapon = assumption == Assumption::Parry && draft.assumptions[assumption].is_none();
            ui.add(if is_by_weapon { figure.prefix("by weapon, about ") } else { figure })
                .on_hover_text(assumption.meaning());
            if value != before {
                draft.assume(assumption, if assumption.unit() == UnitOfMeasure::Count { value.round() } else { value });
            }
            if draft.assumptions[assumption].is_some() && ui.button("Reset").clicked() {
                draft.assumptions[assumption] = None;
            }
            ui.end_row();
        }
    });
    if ui.add_enabled(draft.assumptions.values().any(Option::is_some), Button::new("Reset all estimates")).clicked() {
        draft.assumptions.clear();
    }
}

fn weapons(ui: &mut Ui) {
    Grid::new("weapons").striped(true).show(ui, |ui| {
        row(ui, ["Weapon", "Reach", "Swing", "Parry"]);
        for (weapon, of) in &ESTIMATES.weapons {
            let (reach, swing) = (format!("{} m", of.reach), format!("× {}", of.swing));
            row(ui, [&weapon.title(), &reach, &swing, &format!("{}%", of.parry)]);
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
                Strike::TwoHanded => "Two-handed melee",
                Strike::Blast => "Fireball, war machine",
            };
            match damage {
                Damage::Points { limb, torso } => row(ui, [name, &limb.to_string(), &torso.to_string()]),
                Damage::Drops => row(ui, [name, "drops", "drops"]),
            }
        }
    });
}
