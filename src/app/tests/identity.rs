//! A squad or a person stays who they are, whatever else is edited.

use std::collections::BTreeMap;

use proptest::{collection::vec, prelude::*, sample::Index};

use super::*;
use crate::{
    app::swordcraft::troop_edits,
    catalog::Checked,
    games::swordcraft::{
        model::{Armour, Gear, Kit},
        scenario::{Army, Squad, Step, Troop, read_steps},
    },
    text::{Label, LabelKind, Vocabulary, Words},
};

fn gold(army: &str) -> App {
    setting_up(&format!("{army}; blue squad 6 shield"))
}

/// Each of Gold's squads as it takes the field: its name, its first kit, and whether it has a plan.
fn fielded(app: &mut App) -> Vec<(String, Kit, bool)> {
    let deployment = &playground(app).scenario.ready;
    let squads = deployment.squads.iter().filter(|unit| unit.side == Side::Gold);
    let kit = |id| deployment.fighter(id).gear.kit;
    squads.map(|unit| (unit.name.clone(), kit(unit.fighters().next().unwrap()), !unit.plan.is_empty())).collect()
}

#[test]
fn a_plan_stays_with_its_squad() {
    let mut app = gold("gold squad 6 shield; gold order Shields, wait 5, flank left");
    pick(&mut app, "Sword and shield", 0, "Pike");
    assert_eq!(fielded(&mut app), [("Shields".into(), Kit::Pike, true)]);

    let two = "gold squad 6 pike; gold squad 4 pike; gold order Pikes 2, charge";
    let mut app = gold(two);
    app.get_all_by_label("Remove this squad").next().unwrap().click();
    app.run_steps(3);
    assert_eq!(fielded(&mut app), [("Pikes 2".into(), Kit::Pike, true)]);
    let mut app = gold(two);
    enter(&mut app, Role::TextInput, 0, "Long");
    assert_eq!(fielded(&mut app), [("Long".into(), Kit::Pike, false), ("Pikes 2".into(), Kit::Pike, true)]);

    let mut app = gold("gold squad 6 sword; gold squad 4 pike; gold order Pikes, charge");
    pick(&mut app, "Sword", 0, "Pike");
    assert_eq!(fielded(&mut app), [("Pikes 2".into(), Kit::Pike, false), ("Pikes".into(), Kit::Pike, true)]);
}

#[test]
fn the_editor_and_the_inspector_follow_a_person_who_changes_places() {
    let mut app = gold("gold fighter Ash, sword, in A; gold fighter Elm, sword, in A");
    click(&mut app, "Ash, sword");
    app.get_all_by_label("Stand further right").next().unwrap().click();
    app.run_steps(3);
    assert_has(&app, "Elm, sword, in A\ngold fighter Ash");
    assert_eq!(app.get_all_by_role(Role::TextInput).nth(1).unwrap().value().unwrap(), "Ash");
    let Playground { view, scenario, .. } = playground(&mut app);
    assert_eq!(scenario.ready.name_of(view.selection.unwrap().fighter.unwrap()), "Ash");
}

#[test]
fn a_squads_controls_stay_when_all_are_named_and_show_who_differs() {
    let mut app =
        gold("gold squad 1 sword, named A; gold fighter Ash, sword, in A; gold fighter Elm, sword, full plate, in A");
    enter(&mut app, Role::TextInput, 1, "Oak");
    pick(&mut app, "No armour", 0, "Half armour");
    assert_has(
        &app,
        "Ash, sword, half armour, in A\ngold fighter Elm, sword, full plate, in A\ngold fighter Oak, sword, half armour",
    );
    app.get_by_label("Elm has gear of their own.");
    let count = app.get_all_by_role(Role::SpinButton).position(|node| node.value().as_deref() == Some("0")).unwrap();
    enter(&mut app, Role::SpinButton, count, "2");
    assert_has(&app, "gold squad 2 sword, half armour, named A");
}

#[test]
fn each_name_takes_one_place_at_a_war_machine() {
    let mut app = gold("gold squad 2 war machine");
    click(&mut app, "Named fighters (0) and plan");
    app.run_steps(3);
    for name in ["Ash", "Elm", "Oak", "Yew"] {
        enter(&mut app, Role::TextInput, 1, name);
        assert_has(&app, name);
        assert_eq!(playground(&mut app).scenario.ready.head_count(Side::Gold), 4);
    }
}

#[test]
fn a_double_click_on_a_bin_removes_one_squad() {
    let mut app = gold("gold squad 6 shield; gold squad 4 pike; gold squad 2 bow");
    let bin = middle_of(&app.get_all_by_label("Remove this squad").next().unwrap());
    (0..2).for_each(|_| click_at(&mut app, bin));
    app.run_steps(3);
    assert_eq!(fielded(&mut app).len(), 2);
}

/// All that there is to say of a troop, but for a name that nothing refers to.
#[derive(Debug, PartialEq)]
struct Standing {
    unnamed: Option<(u32, Gear)>,
    people: BTreeMap<String, Gear>,
    plan: Option<Vec<Step>>,
    is_placed: bool,
}

fn standings(army: &Army) -> Vec<Standing> {
    let troops = army.troops();
    let standing = |(troop, plan): (&Troop, Option<&_>)| Standing {
        unnamed: Some((troop_edits::unnamed(army, troop), troop_edits::usual_gear(army, troop))).filter(|of| of.0 > 0),
        people: troop.people.iter().map(|&at| (army.people[at].name.to_string(), army.people[at].gear)).collect(),
        plan: plan.map(|plan: &crate::games::swordcraft::scenario::Plan| plan.steps.clone()),
        is_placed: army.posts.iter().any(|post| post.squad.is(&troop.name)),
    };
    troops.iter().zip(army.plans_of(&troops)).map(standing).collect()
}

proptest! {
    #![proptest_config(crate::seeded_cases(300))]

    #[test]
    fn an_edit_changes_only_the_squad_that_it_names(edits in vec((0..8_u8, any::<Index>(), any::<Index>()), 1..12)) {
        let mut scenario: Checked<Deployment> = "gold squad 6 sword; gold squad 4 pike; gold squad 5 pike; gold squad 2 war machine
            gold fighter Ash, bow; gold fighter Elm, healer, in Rear; gold fighter Oak, banner, in Rear; blue squad 6 shield
            gold order Pikes 2, charge; gold order archers, wait 9; gold place Swords, at 9 9".parse().unwrap();
        for (number, (edit, which, what)) in edits.into_iter().enumerate() {
            let mut draft = scenario.written().clone();
            let (troops, mut before) = (draft.armies[Side::Gold].troops(), standings(&draft.armies[Side::Gold]));
            let (mut army, mut troop) = (troop_edits::pinned(&draft.armies[Side::Gold], &troops), which.get(&troops).clone());
            let (name, gear) = (Label::new(&format!("New{number}"), LabelKind::Name).unwrap(), troop_edits::usual_gear(&army, &troop));
            let edited = before.remove(which.index(troops.len()));
            // Those in no squad are grouped by their kit, so a change of that does move them.
            let kit = if troop.people.iter().any(|&at| army.people[at].squad.is_none()) { gear.kit } else { *what.get(Kit::ALL) };
            match edit {
                0 => troop_edits::re_equip(&mut army, &mut troop, Gear { kit, ..gear }),
                1 => troop_edits::re_equip(&mut army, &mut troop, Gear { armour: *what.get(Armour::ALL), ..gear }),
                2 => troop_edits::rename(&mut army, &mut troop, &troops, name),
                3 => troop_edits::enrol(&mut army, &mut troop, vec![name]),
                4 => troop_edits::set_unnamed(&mut army, &mut troop, 1 + what.index(9) as u32),
                5 => troop_edits::set_plan(&mut army, &troop, read_steps(&mut Words::new(&format!("wait {}", number + 1))).unwrap()),
                6 if troops.len() > 1 => troop_edits::disband(&mut army, &troop),
                _ => army.squads.push(Squad { count: 3, gear: Gear { kit: *what.get(Kit::ALL), ..gear }, ..Squad::default() }),
            }
            draft.armies[Side::Gold] = army;
            scenario = draft.to_string().parse().unwrap();
            let mut after = standings(&scenario.written().armies[Side::Gold]);
            for other in before {
                let place = after.iter().position(|standing| *standing == other);
                prop_assert!(place.is_some(), "edit {edit} changed {other:?}\n{scenario}");
                after.remove(place.unwrap());
            }
            if edit < 5 {
                prop_assert_eq!((after.len(), &after[0].plan, after[0].is_placed), (1, &edited.plan, edited.is_placed), "{}", scenario);
            }
        }
    }
}
