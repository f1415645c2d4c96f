//! Tests of what the adviser may and may not change.

use super::*;
use crate::{
    catalog::{Checked, Preset},
    games::swordcraft::{
        model::{Doctrine, Gear, Kit},
        scenario::Person,
    },
};

fn checked(text: &str) -> Checked<Deployment> {
    let text = Preset::find(text).map_or(text, |preset| preset.text);
    text.parse().unwrap_or_else(|problems| panic!("{problems}\nin\n{text}"))
}

/// Every fighter with all the gear that they own, sorted so that no plan changes the list.
fn inventory(army: &Army) -> Vec<String> {
    let person = |person: &Person| {
        let mut kits = [&[person.gear.kit][..], &person.also].concat();
        kits.sort();
        let Gear { armour, helm, skill, .. } = person.gear;
        format!("{} {kits:?} {armour} {helm} {skill} {} {}", person.name, person.hand, person.comes_percent)
    };
    let unnamed = army.squads.iter().flat_map(|squad| vec![format!("{:?}", squad.gear); squad.unnamed() as usize]);
    let mut all: Vec<_> = army.people.iter().map(person).chain(unnamed).collect();
    all.sort();
    all
}

/// The scenario with each change alone, and with a sample of the pairs of changes that do not clash.
fn plans(base: &Deployment) -> Vec<Scenario> {
    let changes = base.changes();
    let pairs = changes.iter().enumerate().flat_map(|(place, one)| {
        let others = changes.iter().skip(place + 1).step_by(7).filter(move |other| !one.clashes_with(other));
        others.map(move |other| vec![one.clone(), other.clone()]).chain([vec![one.clone()]])
    });
    pairs.map(|changes| base.changed(&changes)).collect()
}

#[test]
fn no_plan_invents_a_person_or_gear_or_touches_blue_or_the_ground() {
    for name in ["half-known", "named-warband", "warbands", "the-bridge", "six-warbands", "friday-night"] {
        let base = checked(name).ready;
        let plans = plans(&base);
        assert!(plans.len() > 10, "{name}");
        for mut plan in plans {
            assert_eq!(inventory(&plan.armies[Side::Gold]), inventory(base.gold()), "{plan}");
            let blues =
                |it: &Scenario| Vec::from_iter(it.commands.iter().filter(|it| it.to.side == Side::Blue).cloned());
            assert_eq!(blues(&plan), blues(&base.scenario));
            (plan.armies[Side::Gold], plan.commands) = (base.gold().clone(), base.scenario.commands.clone());
            assert_eq!(plan, base.scenario);
        }
    }
}

#[test]
fn what_is_fixed_stays() {
    let base = checked(
        "gold doctrine hold, fixed; gold fighter Ash, sword, left-handed, or pike, fixed; gold fighter Elm, sword, or pike
        gold squad 8 shield; gold squad 4 two-hander, as reserve, at 5 5, named Old guard, fixed; blue squad 9 shield",
    );
    let plans = plans(&base.ready);
    let guard = |army: &Army| army.squads.iter().find(|squad| squad.is_fixed).cloned();
    for army in plans.iter().map(|plan| &plan.armies[Side::Gold]) {
        assert_eq!(
            (army.doctrine, army.people[0].gear.kit, guard(army)),
            (Doctrine::Hold, Kit::Sword, guard(base.ready.gold()))
        );
    }
    assert!(plans.iter().any(|plan| plan.armies[Side::Gold].people[1].gear.kit == Kit::Pike));
}

#[test]
fn only_our_warband_is_planned_for() {
    let base = checked("six-warbands").ready;
    let allies = |army: &Army| {
        let is_ours = |name: &Label| name.is("Ravens");
        let squads = army.squads.iter().filter(|squad| !squad.warband.as_ref().is_some_and(is_ours));
        let warbands = army.warbands.iter().filter(|warband| !is_ours(&warband.name));
        (Vec::from_iter(squads.cloned()), Vec::from_iter(warbands.cloned()), army.doctrine, army.ranks)
    };
    let others = [base.upgrades(), base.absences()].concat().into_iter().map(|change| base.changed(&[change]));
    for plan in plans(&base).into_iter().chain(others) {
        assert_eq!(allies(&plan.armies[Side::Gold]), allies(base.gold()), "{plan}");
        let fielded = checked(&plan.to_string()).ready;
        let mut hearers = fielded.commands.iter().flat_map(|order| &order.squads);
        assert!(hearers.all(|&id| fielded.is_ours(fielded.squad(id))), "{plan}");
    }
}

#[test]
fn every_upgrade_and_absence_can_be_fought() {
    for name in ["half-known", "warbands", "six-warbands"] {
        let base = checked(name).ready;
        assert!(base.upgrades().len() >= 4, "{name}");
        let fought = |change: Change| checked(&base.changed(&[change]).to_string()).ready;
        for absence in base.absences() {
            assert_eq!(fought(absence).head_count(Side::Gold) + 1, base.head_count(Side::Gold), "{name}");
        }
        base.upgrades().into_iter().for_each(|upgrade| assert_ne!(fought(upgrade).scenario, base.scenario));
    }
}

#[test]
fn on_a_night_it_can_choose_a_point_an_ally_a_split_and_orders_all_of_which_can_be_saved() {
    let people: String = ('A'..='L').map(|name| format!("gold fighter {name}1, shield\n")).collect();
    let rest = "point at 15 20, named Mill; point at 45 20; respawn every 60; blue squad 20 shield
        gold warband Foxes, size 8; gold warband Ravens; gold ours Ravens";
    let forces = [&people, "gold warband Ravens, size 12", "gold squad 12 shield, of Ravens"];
    for base in forces.map(|ours| checked(&format!("{rest}\n{ours}")).ready) {
        let words = Vec::from_iter(base.changes().iter().map(|change| base.describe(change))).join("\n");
        for idea in
            ["Hold the Mill", "Take the point", "Stay with the Foxes", " to hold the Mill", "If we lose the Mill"]
        {
            assert!(words.contains(idea), "{idea} in {words}");
        }
        for change in base.changes().into_iter().chain(base.threats().into_iter().map(|threat| threat.change)) {
            assert_eq!(checked(&base.changed(&[change]).to_string()).ready.fighters.len(), base.fighters.len());
        }
    }
}

#[test]
fn a_threat_is_only_what_the_enemy_might_do() {
    let base = checked(
        "gold squad 9 shield; blue warband A, size 5, doctrine hold; blue warband B, size 5, doctrine mob or charge",
    )
    .ready;
    let doctrines = |threat: Threat<Change>| {
        Vec::from_iter(base.changed(&[threat.change]).armies[Side::Blue].warbands.iter().map(|it| it.doctrine.unwrap()))
    };
    let all = Vec::from_iter(base.threats().into_iter().map(doctrines));
    assert_eq!(all, [[Doctrine::Hold, Doctrine::Mob], [Doctrine::Hold, Doctrine::Charge]]);
}

#[test]
fn a_fixed_warband_is_left_alone() {
    let base = checked(
        "point at 9 9, named Mill; point at 50 9, named Ford; gold warband Ravens, fixed; gold ours Ravens; blue squad 4 sword
        gold fighter Ash, sword, or pike; gold fighter Elm, sword, or shield; gold Ravens hold Mill",
    );
    assert_eq!(base.ready.changes(), []);
}

#[test]
fn an_opening_overrules_the_whole_sides_but_not_a_squads_own() {
    let base = checked(
        "point at 9 9, named Mill; point at 50 9, named Ford; gold warband Ravens; gold ours Ravens; blue squad 4 sword
        gold squad 5 shield, of Ravens; gold squad 2 pike, named Guard, of Ravens; gold all hold Mill; gold Guard hold Mill",
    )
    .ready;
    let opening = base.changes().into_iter().find(|change| base.describe(change) == "Take the Ford").unwrap();
    let planned = checked(&base.changed(&[opening]).to_string()).ready;
    assert_eq!(Vec::from_iter(planned.our_squads().map(|squad| planned.first_point(squad))), [Some(1), Some(0)]);
}
