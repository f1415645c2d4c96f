//! House rules: changing a unit's figures, and adding a unit.

use crate::{
    forms::{Arrangement, ButtonStyle, Widgets, summary},
    games::axis::{
        edition::RuleTable,
        force::{Mark, Piece},
        house::{BEST_VALUE, HouseRule, MOST_COST},
        scenario::{Scenario, unit_name},
        units::{Side, Unit},
    },
    report::strong,
    text::Vocabulary,
};

/// What a new unit is called until the user names it: one of these, and its model's name.
const FIRST_NAMES: [&str; 3] = ["new", "special", "elite"];

pub fn show(ui: &mut impl Widgets, draft: &mut Scenario) {
    let (table, house) = (draft.house_table(), &mut draft.house);
    ui.fold("House rules", summary(house.0.iter().map(|rule| &rule.name)), |ui| {
        let mut removed = None;
        for index in 0..house.0.len() {
            let (mut others, rule) = (house.clone(), &mut house.0[index]);
            others.0.remove(index);
            ui.keyed_group(&index.to_string(), Arrangement::Item, "", |ui| {
                if rule.unit.is_new() {
                    ui.labelled_line("The unit's name", "marine", &rule.name.clone(), |typed| {
                        rule.name = unit_name(typed, &others).map_err(|fault| fault.0)?;
                        Ok(())
                    });
                    ui.hint(format!("In all else it is like the {}.", rule.like.name()));
                } else {
                    ui.text(strong(others.label(rule.unit)));
                }
                figures(ui, rule, &table);
                removed = removed.or(ui.button("Remove this rule", ButtonStyle::Quiet).then_some(index));
            });
        }
        if let Some(index) = removed {
            house.0.remove(index);
        }
        let printed = || Unit::ALL.iter().copied().filter(|&unit| table.has(unit));
        let unchanged = Vec::from_iter(printed().filter(|&unit| house.of(unit).is_none()));
        if let Some(index) =
            ui.drop_down("Change a unit", unchanged.iter().map(|&unit| house.label(unit)).collect(), None)
        {
            // A rule that gives no figure would not be written.
            house.change(unchanged[index]).cost = Some(table.stats(unchanged[index]).cost);
        }
        let models = Vec::from_iter(printed().filter(|&unit| house.clone().add("", unit).is_ok()));
        if let Some(index) =
            ui.drop_down("Add a unit that is like", models.iter().map(|&unit| house.label(unit)).collect(), None)
        {
            let names = FIRST_NAMES.map(|first| unit_name(&format!("{first} {}", models[index].name()), house).ok());
            _ = names.into_iter().flatten().next().map(|name| house.add(&name, models[index]));
        }
    });
}

/// A figure is put in the rule only when it is changed, so that the rest go on following the unit's model.
fn figures(ui: &mut impl Widgets, rule: &mut HouseRule, table: &RuleTable) {
    let stats = table.stats(rule.unit);
    for (title, side, figure) in
        [("Attack", Side::Attacker, &mut rule.attack), ("Defence", Side::Defender, &mut rule.defence)]
    {
        let mut value = stats.value(side);
        ui.count(title, "", &mut value, 0..=BEST_VALUE);
        *figure = Some(value).filter(|&value| value != stats.value(side)).or(*figure);
    }
    let (mut cost, mut takes_two_hits) = (stats.cost, stats.takes_two_hits);
    ui.count("Cost", "", &mut cost, 1..=MOST_COST);
    rule.cost = Some(cost).filter(|&cost| cost != stats.cost).or(rule.cost);
    if Piece::marked(rule.unit, Mark::Damaged).is_some() {
        ui.checkbox("Takes two hits", &mut takes_two_hits);
        rule.takes_two_hits =
            Some(takes_two_hits).filter(|&takes| takes != stats.takes_two_hits).or(rule.takes_two_hits);
    }
}
