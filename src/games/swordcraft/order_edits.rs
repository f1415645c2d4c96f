//! Keeps mid-battle orders attached to the right squads while a form edits the armies.
//!
//! An order refers to a squad by name, and an automatic name depends on the squad's kit, its warband and the other
//! squads. So before any edit, each squad that an order refers to is given its name explicitly. After that, only
//! renaming the squad changes its name.

use super::{
    deployment::Deployment,
    model::Side,
    scenario::{Army, Command, Cue, Directive, Scenario, SquadSource, Troop, read_kit},
};
use crate::text::{Label, LabelKind, counted, parse_whole};

/// Applies `edit` to a scenario. Orders follow a squad that is renamed, and are removed with their squad or point.
/// Returns a message for the user if any order was removed.
pub fn edit_armies(scenario: &mut Scenario, edit: impl FnOnce(&mut Scenario)) -> Option<String> {
    let edit = |scenario: &mut Scenario| {
        let protected = Side::BOTH.map(|side| protected(&scenario.armies[side]));
        edit(scenario);
        follow_the_protected(scenario, protected);
    };
    if scenario.commands.is_empty() {
        edit(scenario);
        return None;
    }
    let mut before = scenario.clone();
    pin_names(&mut before, false);
    let mut draft = before.clone();
    edit(&mut draft);
    let game = |scenario: &Scenario| {
        let names = Vec::from_iter(scenario.points().map(|(name, _)| name.cloned()));
        (names, scenario.mode, Side::BOTH.map(|side| scenario.respawn(side).is_some()))
    };
    if draft.armies == before.armies && game(&draft) == game(&before) {
        *scenario = Scenario { armies: std::mem::take(&mut scenario.armies), ..draft };
        return None;
    }
    let given = draft.commands.len();
    Side::BOTH.into_iter().for_each(|side| update_orders(side, &before.armies[side], &mut draft));
    for place in Deployment::orders_for_nobody(&draft).into_iter().rev() {
        draft.commands.remove(place);
    }
    let lost = (given - draft.commands.len()) as u64;
    *scenario = draft;
    (lost > 0).then(|| format!("Removed {} that no squad could now follow. Undo goes back", counted(lost, "order")))
}

/// The index among an army's people of the one whom it protects, and how many people it has.
fn protected(army: &Army) -> Option<[usize; 2]> {
    let name = army.protects.as_ref()?;
    Some([army.people.iter().position(|person| person.name.is(name))?, army.people.len()])
}

/// Keeps `protects` on someone who has been renamed, and drops it with someone who has been removed.
fn follow_the_protected(scenario: &mut Scenario, before: [Option<[usize; 2]>; 2]) {
    for (army, before) in scenario.armies.values_mut().zip(before) {
        if let Some([index, count]) = before.filter(|_| army.protects.is_some() && protected(army).is_none()) {
            army.protects = (army.people.len() == count).then(|| army.people[index].name.clone());
        }
    }
}

/// Adds an order, replacing any other with the same recipients and cue. An attack's target is taken as one squad, even
/// if that squad's name is also the name of a kit.
pub fn give(scenario: &mut Scenario, command: Command) {
    let mut others = std::mem::replace(&mut scenario.commands, vec![command.clone()]);
    pin_names(scenario, true);
    others.retain(|earlier| (&earlier.cue, &earlier.to) != (&command.cue, &command.to));
    scenario.commands.splice(..0, others);
}

/// Gives every squad its name explicitly, so that scenarios can be compared. Giving an order names its squad, which
/// changes the text but not the battle.
pub fn with_names_written_out(mut scenario: Scenario) -> Scenario {
    for army in scenario.armies.values_mut() {
        army.troops().iter().for_each(|troop| army.call(troop, troop.label()));
    }
    scenario
}

/// Gives an explicit name to each squad that an order refers to. An attack's target that spells a kit is left as a kit
/// unless `pins_kits` is set.
fn pin_names(scenario: &mut Scenario, pins_kits: bool) {
    for (side, army) in &mut scenario.armies {
        let troops = army.troops();
        for (name, is_a_target) in scenario.commands.iter_mut().flat_map(|command| names_in(command, side)) {
            // `attack healers` means every healer, whatever their squads are called.
            let is_a_kit = is_a_target && !pins_kits && parse_whole(name, read_kit).is_ok();
            if let Some(troop) = Troop::behind(name, &troops).filter(|_| !is_a_kit) {
                army.call(troop, troop.label());
            }
        }
    }
}

/// Updates the orders that refer to `side`'s squads after an edit: renames the squad in them, or drops them if the
/// squad is gone. `before` is the army before the edit.
fn update_orders(side: Side, before: &Army, draft: &mut Scenario) {
    let (army, old) = (&draft.armies[side], before.troops());
    let new = Vec::from_iter(army.troops().into_iter().filter(|troop| has_its_own_name(army, troop)));
    let is_the_same = |was: &Troop, now: &Troop| match (was.source, was.people.first(), now.people.first()) {
        (SquadSource::Statement(_), ..) => was.source == now.source && before.squads.len() <= army.squads.len(),
        (_, Some(&one), Some(&other)) => before.people[one].name == army.people[other].name,
        _ => false,
    };
    let successor = |was: &Troop| {
        let is_renamed = |now: &&Troop| is_the_same(was, now) && old.iter().all(|other| other.name != now.name);
        new.iter().find(|now| now.name == was.name).or_else(|| new.iter().find(is_renamed))
    };
    draft.commands.retain_mut(|command| {
        names_in(command, side).all(|(name, _)| {
            let Some(was) = Troop::behind(name, &old).filter(|troop| has_its_own_name(before, troop)) else {
                return true;
            };
            let wing: String = name.chars().skip(was.name.chars().count()).collect();
            let renamed = successor(was).and_then(|now| Label::new(&format!("{}{wing}", now.name), LabelKind::Name));
            renamed.map(|renamed| *name = renamed).is_some()
        })
    });
}

fn has_its_own_name(army: &Army, troop: &Troop) -> bool {
    match troop.source {
        SquadSource::Statement(index) => army.squads[index].name.is_some(),
        source => source == SquadSource::Roster,
    }
}

/// The names in an order that refer to `side`'s squads, each with whether it is the target of an attack.
fn names_in(Command { cue, to, directive }: &mut Command, side: Side) -> impl Iterator<Item = (&mut Label, bool)> {
    let watched = if let Cue::Loses { party, .. } | Cue::Flanked(party) = cue { Some(party) } else { None };
    let target = match directive {
        Directive::Attack(name) if to.side != side => Some((name, true)),
        Directive::Support(name) if to.side == side => Some((name, false)),
        _ => None,
    };
    let parties = watched.into_iter().chain([to]).filter(move |party| party.side == side);
    parties.filter_map(|party| Some((party.name.as_mut()?, false))).chain(target)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        catalog::Checked,
        games::swordcraft::{
            model::{Gear, Kit},
            scenario::Warband,
            troop_edits,
        },
    };

    fn battle(text: &str) -> Scenario {
        text.parse::<Checked<Deployment>>().unwrap().written().clone()
    }

    fn label(name: &str) -> Label {
        Label::new(name, LabelKind::Name).unwrap()
    }

    /// Edits Gold's squad at index `place`. Returns the message, and each order with how many fighters hear it.
    fn after(text: &str, place: usize, edit: fn(&mut Army, &mut Troop)) -> (Option<String>, Vec<(String, usize)>) {
        let mut scenario = battle(text);
        let remark = edit_armies(&mut scenario, |draft| {
            let army = &mut draft.armies[Side::Gold];
            edit(army, &mut army.troops()[place].clone());
        });
        let ready = scenario.to_string().parse::<Checked<Deployment>>().unwrap().ready;
        let hearers =
            ready.commands.iter().map(|spec| spec.squads.iter().map(|&id| ready.squad(id).fighters().len()).sum());
        (remark, scenario.commands.iter().map(Command::to_string).zip(hearers).collect())
    }

    fn rename(army: &mut Army, troop: &mut Troop) {
        troop_edits::rename(army, troop, &army.troops(), label("Reach"));
    }

    const NAMED: &str = "gold squad 6 shield; gold squad 3 pike, named Long; blue squad 9 sword
        at 5 gold Long charge; at 9 blue all attack Long; at 20 gold all fall back";
    const TWINS: &str =
        "gold squad 4 pike; gold squad 7 pike; blue squad 9 sword; at 5 gold Pikes charge; at 9 gold Pikes 2 hold";

    #[test]
    fn orders_follow_a_renamed_squad() {
        let (remark, orders) = after(NAMED, 1, rename);
        assert_eq!(remark, None);
        assert_eq!(orders[..2], [("at 5 gold Reach charge".into(), 3), ("at 9 blue all attack Reach".into(), 9)]);
    }

    #[test]
    fn orders_go_with_a_disbanded_squad() {
        let (remark, orders) = after(NAMED, 1, |army, troop| troop_edits::disband(army, troop));
        assert!(remark.unwrap().starts_with("Removed 2 orders"));
        assert_eq!(orders, [("at 20 gold all fall back".into(), 6)]);
    }

    #[test]
    fn an_order_never_passes_to_another_squad_of_the_kit() {
        let edits: [fn(&mut Army, &mut Troop); 3] = [
            rename,
            |army, troop| troop_edits::re_equip(army, troop, Gear { kit: Kit::Spear, ..Gear::default() }),
            |army, troop| {
                army.warbands.push(Warband::new(label("Ravens")));
                troop_edits::transfer(army, troop, Some(0));
            },
        ];
        for edit in edits {
            let (remark, orders) = after(TWINS, 0, edit);
            assert_eq!((remark, orders[0].1, orders[1].1), (None, 4, 7));
        }
        let (remark, orders) = after(TWINS, 0, |army, troop| troop_edits::disband(army, troop));
        assert!(remark.is_some());
        assert_eq!(orders, [("at 9 gold Pikes 2 hold".into(), 7)]);
    }

    #[test]
    fn a_wings_order_follows_its_squad() {
        let text = "gold doctrine flank left; gold squad 20 shield; blue squad 9 sword; at 5 gold Shields left charge";
        assert_eq!(after(text, 0, rename).1[0].0, "at 5 gold Reach left charge");
    }

    #[test]
    fn looking_at_the_armies_changes_nothing() {
        let mut scenario = battle(TWINS);
        assert_eq!((edit_armies(&mut scenario, |_| {}), scenario), (None, battle(TWINS)));
    }
}
