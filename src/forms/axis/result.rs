//! How a battle really ended, which the odds then set beside what was expected.

use crate::{
    forms::{Arrangement, Widgets},
    games::axis::{
        place::label,
        scenario::{RealResult, Scenario, limits},
        units::{BySide, Side},
    },
    report::strong,
    text::{Label, LabelKind, Vocabulary},
};

pub fn show(ui: &mut impl Widgets, draft: &mut Scenario) {
    let swing = draft.real_swing();
    ui.fold("How it really went", swing.map_or(String::new(), |swing| format!("a swing of {swing:+}")), |ui| {
        ui.hint("Say what was lost, and the odds say who was diced.");
        let known = draft.result.map_or(0, |result| if let RealResult::Casualties(_) = result { 1 } else { 2 });
        if let Some(index) = ui
            .radios("What is known", &["Not fought", "Casualties", "The swing"], Some(known))
            .filter(|&index| index != known)
        {
            draft.result =
                [None, Some(RealResult::Casualties(BySide::default())), Some(RealResult::Swing(swing.unwrap_or(0)))]
                    [index];
            draft.powers = draft.powers.take().filter(|_| index > 0);
        }
        let had = BySide::from_fn(|side| draft.everything(side).unmarked());
        match &mut draft.result {
            None => return,
            Some(RealResult::Swing(swing)) => ui.count(
                "Swing",
                "The defender's loss less the attacker's, in IPCs",
                swing,
                -limits::SWING..=limits::SWING,
            ),
            Some(RealResult::Casualties(lost)) => {
                for (side, lost) in lost {
                    ui.group(Arrangement::Item, &format!("{} lost", side.title()), |ui| {
                        ui.text(strong(format!("The {side} lost")));
                        for (piece, count) in had[side].iter() {
                            ui.count(&label(piece, &draft.house), "", &mut lost[piece], 0..=count);
                        }
                    });
                }
            }
        }
        powers(ui, &mut draft.powers);
    });
}

/// Naming one power gives the other its side's name, and emptying either box takes both away.
fn powers(ui: &mut impl Widgets, powers: &mut Option<BySide<Label>>) {
    for side in Side::BOTH {
        let name = powers.as_ref().map_or(String::new(), |powers| powers[side].to_string());
        ui.labelled_line(&format!("{}'s power", side.title()), "Germany", &name, |typed| {
            let other = powers
                .take()
                .map(|powers| powers[side.enemy()].clone())
                .or_else(|| Label::new(&side.enemy().title(), LabelKind::Name));
            let both = Label::new(typed, LabelKind::Name).zip(other);
            *powers =
                both.map(|(own, other)| BySide::from_fn(|each| if each == side { own.clone() } else { other.clone() }));
            Ok(())
        });
    }
}
