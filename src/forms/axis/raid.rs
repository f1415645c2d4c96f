//! A raid's targets: what each is, the damage that it has, and the bombers that are meant for it.

use crate::{
    forms::{Arrangement, ButtonStyle, Widgets},
    games::axis::{
        bomb::Facility,
        force::{Force, Piece},
        place::label,
        scenario::{Scenario, Target, limits},
        units::{Side, Unit},
    },
    text::Vocabulary,
};

pub fn targets(ui: &mut impl Widgets, draft: &mut Scenario) {
    let table = draft.house_table();
    let Some(rules) = table.raids.filter(|_| draft.is_a_raid()) else { return };
    if !rules.has_bases {
        let detail = "The factory takes up to twice this in damage";
        ui.count("Territory worth", detail, &mut draft.territory_worth, 1..=limits::FACTORY_WORTH);
    }
    let (before, raiders, mut removed) = (draft.targets.clone(), draft.forces[Side::Attacker], None);
    // A territory has one factory and one of each base.
    let free = |except: usize| {
        let others = || {
            before.iter().enumerate().filter(move |&(index, _)| index != except).filter_map(|(_, other)| other.facility)
        };
        Vec::from_iter(
            Facility::under(rules).iter().copied().filter(|&facility| !others().any(|other| other.excludes(facility))),
        )
    };
    for (index, target) in draft.targets.iter_mut().enumerate() {
        ui.keyed_group(
            &format!("target {index}"),
            if before.len() > 1 { Arrangement::Item } else { Arrangement::Stack },
            "",
            |ui| {
                let mut facility = target.facility.unwrap_or(Facility::MajorFactory);
                ui.select("Target", &mut facility, &free(index), Facility::title);
                let most = facility.most_damage(draft.territory_worth);
                (target.facility, target.damaged) = (Some(facility), target.damaged.min(most));
                ui.count("Damage", "What it has taken already", &mut target.damaged, 0..=most);
                if before.len() > 1 || !target.bombers.is_empty() {
                    for (piece, count) in raiders.only(table.bombers()).iter() {
                        let title = format!("{} sent", label(piece, &draft.house));
                        ui.count(&title, "With none, it gets the rest", &mut target.bombers[piece], 0..=count);
                    }
                }
                removed = removed
                    .or((before.len() > 1 && ui.button("Remove this target", ButtonStyle::Quiet)).then_some(index));
            },
        );
    }
    if let Some(index) = removed {
        draft.targets.remove(index);
        draft
            .targets
            .iter_mut()
            .for_each(|target| target.bombers = if before.len() == 2 { Force::default() } else { target.bombers });
    }
    let more = free(before.len());
    if !more.is_empty()
        && let Some(index) = ui.drop_down("Add a target", more.iter().map(|more| more.title()).collect(), None)
    {
        // It comes with a bomber of its own, so that the other targets keep theirs.
        let bombers = Force::of(Piece::plain(Unit::Bomber), 1);
        draft.forces[Side::Attacker] = raiders + bombers;
        draft.targets.push(Target { facility: Some(more[index]), damaged: 0, bombers });
    }
}
