//! One change to Gold's plan: what it does to the scenario as written.

use super::{
    enemy::adopt,
    label,
    reorder::{FighterTrait, LineSection, name_the_line, stand},
};
use crate::{
    game::Scope,
    games::swordcraft::{
        briefing::OPENING,
        model::{Doctrine, Kit, Role, Side},
        scenario::{
            Army, ArmyVariable, Command, Cue, Directive, LineUp, Scenario, Squad, SquadSelector, SquadSource, Troop,
            unused_name,
        },
    },
    text::{Label, Vocabulary},
};

#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    /// Sets one of the army's settings. `None` restores its default.
    Set(ArmyVariable, Option<f32>),
    /// Sets the doctrine or the formation of the named warband.
    Lead(Label, ArmyVariable, Option<f32>),
    /// The named person brings another kit that they own.
    Bring(Label, Kit),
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
    /// Asks for `line-up auto`.
    LineUp,
    /// Gives an order, in place of any with the same cue for the same people.
    Order(Command),
    Drop(Command),
    /// Part of a warband goes off at the start, under an order of its own.
    Split(Party, Directive),
    /// A threat: Blue fights by that doctrine.
    Face(Doctrine),
    /// An upgrade or an absence: Gold has that army, which the words describe.
    Become(String, Box<Army>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Party {
    People(Vec<Label>),
    Squad(Label),
    /// That many from the `squad` statement with that index.
    PartOf(usize, u32),
}

impl Change {
    pub fn scope(&self) -> Scope {
        match self {
            Self::Set(ArmyVariable::Doctrine, _) | Self::Lead(_, ArmyVariable::Doctrine, _) | Self::Face(_) => {
                Scope::Sweeping
            }
            Self::Order(order) | Self::Drop(order) if order.cue == OPENING => Scope::Sweeping,
            Self::Bring(..) => Scope::Personal,
            _ => Scope::Partial,
        }
    }

    /// Whether it is a new order that waits for a cue.
    pub fn is_a_standing_order(&self) -> bool {
        matches!(self, Self::Order(order) if order.cue != OPENING)
    }

    /// The order in which changes are applied. People are reordered only once their kits and squads are settled.
    pub fn apply_order(&self) -> (u8, Option<FighterTrait>) {
        match *self {
            Self::Bring(..) => (1, None),
            Self::Send(..) | Self::Join(..) | Self::Split(..) => (2, None),
            Self::Stand(who, _) => (3, Some(who)),
            _ => (0, None),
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
            (Self::Order(one) | Self::Drop(one), Self::Order(other) | Self::Drop(other)) => {
                let is_alike = |cue: &Cue| matches!(cue, Cue::TakesPoint { .. });
                one.to == other.to && (one.cue == other.cue || (is_alike(&one.cue) && is_alike(&other.cue)))
            }
            // A party that goes where the rest go is no split.
            (Self::Split(_, job), Self::Order(order)) | (Self::Order(order), Self::Split(_, job)) => {
                order.cue == OPENING && goal(&order.directive) == goal(job)
            }
            // A second banner adds nothing.
            (Self::Bring(_, Kit::Banner), Self::Bring(_, Kit::Banner))
            | (Self::Stand(..), Self::LineUp)
            | (Self::LineUp, Self::Stand(..))
            | (Self::Split(..), Self::Split(..))
            | (Self::Face(_), Self::Face(_))
            | (Self::Become(..), Self::Become(..)) => true,
            _ => self == other || self.people().iter().any(|name| other.people().contains(name)),
        }
    }

    /// Those whose kit or squad it settles. The people of a split keep their kits open to change.
    fn people(&self) -> &[Label] {
        match self {
            Self::Bring(name, _) => std::slice::from_ref(name),
            Self::Send(names, _) | Self::Join(names, _) => names,
            _ => &[],
        }
    }

    pub fn apply(&self, scenario: &mut Scenario) {
        let ([army, enemy], orders) = (scenario.armies.as_mut_array(), &mut scenario.commands);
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
            Self::Bring(name, kit) => {
                army.people.iter_mut().filter(|person| person.name == *name).for_each(|person| person.take_up(*kit))
            }
            Self::Send(names, role) => _ = form_a_squad(army, names, &role.title(), Some(*role)),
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
            Self::LineUp => army.line_up = LineUp::Auto,
            Self::Order(order) => {
                orders.retain(|other| (&other.cue, &other.to) != (&order.cue, &order.to));
                // The later of two orders wins. An opening overrules one for the whole side, but not a squad's own.
                let is_broader = |other: &Command| other.cue == OPENING && other.to.name.is_none();
                let place = orders.iter().rposition(is_broader).map_or(0, |last| last + 1);
                orders.insert(if order.cue == OPENING { place } else { orders.len() }, order.clone());
            }
            Self::Drop(order) => orders.retain(|other| other != order),
            Self::Split(party, job) => {
                let to = SquadSelector { side: Side::Gold, name: Some(party.form(army)) };
                orders.push(Command { cue: OPENING, to, directive: job.clone() });
            }
            Self::Face(doctrine) => adopt(enemy, *doctrine),
            Self::Become(_, other) => *army = Army::clone(other),
        }
        army.drop_orphaned_plans();
    }
}

impl Party {
    /// Makes the party a squad, and returns its name.
    fn form(&self, army: &mut Army) -> Label {
        const NAME: &str = "Second party";
        match *self {
            Self::People(ref names) => form_a_squad(army, names, NAME, None),
            Self::Squad(ref name) => name.clone(),
            Self::PartOf(index, count) => {
                let name = new_squad_name(army, NAME);
                army.squads[index].count -= count;
                army.squads.push(Squad { name: Some(name.clone()), count, at: None, ..army.squads[index].clone() });
                name
            }
        }
    }
}

/// The point or the ally that an order names.
fn goal(directive: &Directive) -> Option<&Label> {
    if let Directive::Attack(name) | Directive::Hold(name) | Directive::Support(name) = directive {
        Some(name)
    } else {
        None
    }
}

fn new_squad_name(army: &Army, base: &str) -> Label {
    let troops = army.troops();
    label(&unused_name(base, |name| troops.iter().any(|troop| label(name).is(&troop.name))))
}

/// Moves people to a new squad of their warband, and returns its name.
fn form_a_squad(army: &mut Army, names: &[Label], base: &str, role: Option<Role>) -> Label {
    let (name, troops) = (new_squad_name(army, base), army.troops());
    let theirs = troops.iter().find(|troop| troop.people.iter().any(|&at| army.people[at].name == names[0]));
    let warband = theirs.and_then(|troop| army.written_warband(troop));
    army.squads.push(Squad { name: Some(name.clone()), role, warband, ..Squad::default() });
    enrol(army, names, &name);
    name
}

fn enrol(army: &mut Army, names: &[Label], squad: &Label) {
    army.people
        .iter_mut()
        .filter(|person| names.contains(&person.name))
        .for_each(|person| person.squad = Some(squad.clone()));
}
