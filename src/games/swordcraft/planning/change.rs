//! One change to Gold's plan: what it does to the army as written, and how a commander would say it.

use std::{cmp::Reverse, collections::HashMap};

use super::{free_people, label, our_troops};
use crate::{
    games::swordcraft::{
        deployment::grouped_roster,
        model::{Doctrine, Gear, Hand, Kit, RULES, Role, Tier},
        scenario::{Army, ArmyVariable, Squad, SquadSource, Troop, unused_name},
    },
    text::{Label, Vocabulary, abridged_list, counted},
};

#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    /// Sets one of the army's settings. `None` restores its default.
    Set(ArmyVariable, Option<f32>),
    /// Sets the doctrine or the formation of the named warband.
    Lead(Label, ArmyVariable, Option<f32>),
    /// Each named person brings another kit that they own.
    Bring(Vec<(Label, Kit)>),
    /// The named people form a new squad with that role.
    Send(Vec<Label>, Role),
    /// The named people join that squad.
    Join(Vec<Label>, Label),
    /// Gives the named troop a role.
    Assign(Label, Role),
    /// Removes the named troop's hand-picked position.
    Unplace(Label),
    /// Removes the named troop's opening plan.
    Unplan(Label),
    /// Reorders the line, so that fighters with the trait stand in that section.
    Stand(FighterTrait, LineSection),
}

/// What fighters are sorted by when the line is reordered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FighterTrait {
    Shieldless,
    Armoured,
    Veterans,
    /// Applied last, because a left-hander out of place opens a seam.
    LeftHanders,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LineSection {
    Left,
    Centre,
    Right,
    Ends,
}

impl FighterTrait {
    /// How strongly a fighter has the trait: higher is more.
    pub fn score(self, gear: Gear, hand: Hand) -> u8 {
        match self {
            Self::Shieldless => gear.kit.estimate().shield.is_none().into(),
            Self::Armoured => RULES.hit_points(gear, false),
            Self::Veterans => gear.skill as u8,
            Self::LeftHanders => (hand == Hand::Left).into(),
        }
    }
}

impl Change {
    /// The order in which changes are applied. People are reordered only once their kits and squads are settled.
    pub fn apply_order(&self) -> (u8, Option<FighterTrait>) {
        match *self {
            Self::Set(..) | Self::Lead(..) | Self::Unplace(_) | Self::Unplan(_) | Self::Assign(..) => (0, None),
            Self::Bring(_) => (1, None),
            Self::Send(..) | Self::Join(..) => (2, None),
            Self::Stand(who, _) => (3, Some(who)),
        }
    }

    /// Whether a plan can have only one of the two changes.
    pub fn clashes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Set(one, _), Self::Set(other, _)) => one == other,
            (Self::Lead(warband, one, _), Self::Lead(theirs, other, _)) => (warband, one) == (theirs, other),
            (Self::Assign(one, _), Self::Assign(other, _)) => one == other,
            (Self::Stand(who, place), Self::Stand(others, theirs)) => {
                who == others || place == theirs || ![who, others].contains(&&FighterTrait::LeftHanders)
            }
            (Self::Send(_, one), Self::Send(_, other)) if one == other => true,
            _ => self == other || self.people().iter().any(|name| other.people().contains(name)),
        }
    }

    fn people(&self) -> Vec<&Label> {
        match self {
            Self::Bring(kits) => kits.iter().map(|(name, _)| name).collect(),
            Self::Send(names, _) | Self::Join(names, _) => names.iter().collect(),
            _ => Vec::new(),
        }
    }

    pub fn apply(&self, army: &mut Army) {
        let troops = army.troops();
        let called = |name: &Label| troops.iter().find(|troop| name.is(&troop.name));
        match self {
            Self::Set(variable, value) => variable.set(army, *value),
            Self::Lead(name, variable, value) => {
                let mut settings = Army::default();
                variable.set(&mut settings, *value);
                for warband in army.warbands.iter_mut().filter(|warband| warband.name == *name) {
                    match variable {
                        ArmyVariable::Doctrine => {
                            warband.set(ArmyVariable::Doctrine, ArmyVariable::Doctrine.of(&settings))
                        }
                        _ => warband.formation = settings.formation,
                    }
                }
            }
            Self::Bring(kits) => {
                let kits: HashMap<_, _> = kits.iter().map(|(name, kit)| (&**name, *kit)).collect();
                for person in &mut army.people {
                    if let Some(&kit) = kits.get(&*person.name) {
                        person.take_up(kit);
                    }
                }
            }
            Self::Send(names, role) => {
                let name = label(&unused_name(&role.title(), |name| called(&label(name)).is_some()));
                let theirs =
                    troops.iter().find(|troop| troop.people.iter().any(|&at| army.people[at].name == names[0]));
                let warband = theirs.and_then(|troop| army.written_warband(troop));
                army.squads.push(Squad { name: Some(name.clone()), role: Some(*role), warband, ..Squad::default() });
                enrol(army, names, &name);
            }
            Self::Join(names, squad) => {
                name_the_line(army);
                enrol(army, names, squad);
            }
            Self::Assign(name, role) => {
                if let Some(troop) = called(name) {
                    army.statement(&mut troop.clone()).role = Some(*role);
                }
            }
            Self::Unplace(name) => {
                army.posts.retain(|post| post.troop(&troops).is_none_or(|troop| !name.is(&troop.name)));
                if let Some(&Troop { source: SquadSource::Statement(index), .. }) = called(name) {
                    (army.squads[index].at, army.squads[index].facing_degrees) = (None, None);
                }
            }
            Self::Unplan(name) => army.plans.retain(|plan| plan.squad != *name),
            Self::Stand(who, place) => stand(army, *who, *place),
        }
        army.drop_orphaned_plans();
    }

    pub fn words(&self) -> String {
        match self {
            &Self::Set(variable, value) => setting_in_words(variable, value),
            Self::Lead(name, variable, value) => format!("For {name}: {}", setting_in_words(*variable, *value)),
            Self::Bring(kits) => {
                let names = |alike: &[(Label, Kit)]| abridged_list(&Vec::from_iter(alike.iter().map(|(name, _)| name)));
                match Vec::from_iter(kits.chunk_by(|a, b| a.1 == b.1))[..] {
                    [alike] => format!("Have {} bring their {}", names(alike), alike[0].1.as_gear()),
                    ref several => {
                        let groups = several.iter().map(|alike| format!("{} ({})", names(alike), alike[0].1));
                        format!("Have these bring their other kit: {}", groups.collect::<Vec<_>>().join(", "))
                    }
                }
            }
            Self::Send(names, role) => order(&abridged_list(names), *role),
            Self::Join(names, squad) => format!("Put {} in {squad}", abridged_list(names)),
            Self::Assign(name, role) => order(name, *role),
            Self::Unplace(name) => format!("Let {name} form up with the rest, and not where they were placed"),
            Self::Unplan(name) => format!("Drop the opening plan for {name}"),
            Self::Stand(who, place) => {
                let who = match who {
                    FighterTrait::Shieldless => "those with no shield",
                    FighterTrait::Armoured => "the most heavily armoured",
                    FighterTrait::Veterans => "the most experienced",
                    FighterTrait::LeftHanders => "the left-handers",
                };
                let place = match place {
                    LineSection::Left => "on the left",
                    LineSection::Centre => "in the centre",
                    LineSection::Right => "on the right",
                    LineSection::Ends => "at the ends",
                };
                format!("Stand {who} {place} of the line")
            }
        }
    }
}

impl Kit {
    /// The kit's name as it follows "their": "pike", or "healer's kit".
    fn as_gear(self) -> String {
        if matches!(self, Self::Healer | Self::Mage) { format!("{self}'s kit") } else { self.to_string() }
    }
}

fn setting_in_words(variable: ArmyVariable, value: Option<f32>) -> String {
    let Some(value) = value else { return format!("Leave the {variable} to the doctrine") };
    match (variable, variable.spell(&Army::default(), value)) {
        (ArmyVariable::Doctrine, name) => {
            format!("Change doctrine to \"{name}\" ({})", Doctrine::ALL[value as usize].summary().to_lowercase())
        }
        (ArmyVariable::Formation, name) => format!("Form up in {name} order"),
        (ArmyVariable::Ranks, _) => format!("Stand in {}", counted(value as u32, "rank")),
        (ArmyVariable::Spacing, metres) => format!("Stand {metres} m apart"),
        (_, place) => format!("Place the left-handers: {place}"),
    }
}

fn order(who: &str, role: Role) -> String {
    match role {
        Role::Line => format!("Put {who} in the front line"),
        Role::Support => format!("Stand {who} behind the line"),
        Role::Flankers => format!("Send {who} round the flank"),
        Role::Reserve => format!("Keep {who} in reserve"),
        Role::Skirmishers => format!("Put {who} on a wing"),
    }
}

fn enrol(army: &mut Army, names: &[Label], squad: &Label) {
    army.people
        .iter_mut()
        .filter(|person| names.contains(&person.name))
        .for_each(|person| person.squad = Some(squad.clone()));
}

/// Puts front-rankers who have no squad explicitly into the squad that they deploy in. Only within a named squad does
/// the order of people decide where they stand.
fn name_the_line(army: &mut Army) {
    let grouped = grouped_roster(army);
    let places: HashMap<_, _> =
        grouped.iter().flat_map(|(squad, names)| names.iter().map(move |name| (&**name, squad))).collect();
    let in_front = |troop: &Troop| matches!(troop.source, SquadSource::Kit(kit) if kit.tier() == Tier::Front);
    for at in our_troops(army).into_iter().filter(in_front).flat_map(|troop| troop.people) {
        army.people[at].squad = places.get(&*army.people[at].name).map(|&squad| squad.clone());
    }
}

fn stand(army: &mut Army, who: FighterTrait, place: LineSection) {
    name_the_line(army);
    let (troops, free) = (our_troops(army), free_people(army));
    for troop in &troops {
        let in_front = |&at: &usize| free.binary_search(&at).is_ok() && army.people[at].gear.kit.tier() == Tier::Front;
        let places: Vec<_> = troop.people.iter().copied().filter(in_front).collect();
        rearrange(&mut army.people, &places, place, |person| who.score(person.gear, person.hand));
    }
    // Automatic squad names depend on the squads' order, and a plan or a placement may refer to such a name.
    let is_movable = |squad: &Squad| squad.name.is_some() || (army.plans.is_empty() && army.posts.is_empty());
    let in_line = |squad: &Squad| squad.count > 0 && squad.role.unwrap_or(squad.gear.kit.estimate().role) == Role::Line;
    let is_free = |squad: &Squad| in_line(squad) && is_movable(squad) && !squad.is_fixed && squad.at.is_none();
    let is_ours = |at| troops.iter().any(|troop| troop.source == SquadSource::Statement(at));
    let places: Vec<_> = (0..army.squads.len()).filter(|&at| is_ours(at) && is_free(&army.squads[at])).collect();
    rearrange(&mut army.squads, &places, place, |squad| who.score(squad.gear, Hand::Right));
}

/// Permutes the items at the indices `places`, so that the highest scores are nearest to `best`. Items with equal
/// scores keep their order, so that one change need not undo another.
fn rearrange<T: Clone>(items: &mut [T], places: &[usize], best: LineSection, score: impl Fn(&T) -> u8) {
    let (mut movers, mut spots) = (places.to_vec(), Vec::from_iter(0..places.len()));
    movers.sort_by_key(|&at| Reverse(score(&items[at])));
    let from_the_middle = |spot: usize| (2 * spot + 1).abs_diff(places.len()) as isize;
    spots.sort_by_key(|&spot| match best {
        LineSection::Left => spot as isize,
        LineSection::Right => -(spot as isize),
        LineSection::Centre => from_the_middle(spot),
        LineSection::Ends => -from_the_middle(spot),
    });
    let (before, mut spots) = (items.to_vec(), &mut spots[..]);
    for equals in movers.chunk_by(|&a, &b| score(&before[a]) == score(&before[b])) {
        let theirs = spots.split_off_mut(..equals.len()).expect("there is a spot for each");
        theirs.sort_unstable();
        equals.iter().zip(theirs).for_each(|(&from, spot)| items[places[*spot]] = before[from].clone());
    }
}
