//! Gold's plan in the words that a commander would shout, for the adviser and the card.

use std::cmp::Reverse;

use bevy_math::Vec2;

use super::{
    deployment::{CommandSpec, Deployment, SquadSpec, WarbandSpec},
    model::{Formation, Job, Order, Role, Side, ticks},
    replay::clock,
    scenario::{Command, Cue, Directive, Mode, SquadSelector, Step},
};
use crate::text::{Label, capitalised, list_of_at_most, listed};

/// The cue of an order that is given before the battle.
pub const OPENING: Cue = Cue::At { seconds: 0.0 };
/// The most people whom a sentence names. It counts the rest.
const MOST_NAMED: usize = 4;

/// One sentence of the plan.
pub struct Instruction<'a> {
    pub words: String,
    /// The squads that it sends somewhere at the start.
    pub squads: Vec<&'a SquadSpec>,
    /// For an order that waits for a cue: the point that it sends people on from, if it says, and where to.
    pub later: Option<(Option<Vec2>, Vec2)>,
}

impl Deployment {
    /// Our plan, sentence by sentence. There is at least one, and the first is the main thing.
    pub fn briefing(&self) -> Vec<Instruction<'_>> {
        let (ours, mut sentences) = (self.our_warbands(), Vec::new());
        for &warband in &ours {
            sentences.extend(self.instructions_for(warband, ours.len() == 1));
        }
        for (command, spec) in self.our_orders().filter(|(command, _)| command.cue != OPENING) {
            let taken = spec.watched_point.filter(|_| matches!(command.cue, Cue::TakesPoint { side: Side::Gold, .. }));
            let later = self.destination(command, spec).map(|to| (taken.and_then(|index| self.point(index)), to));
            sentences.push(Instruction { words: self.order_in_words(command), squads: Vec::new(), later });
        }
        sentences
    }

    /// Where a warband goes at the start, how it fights, and what each squad does that goes apart from the rest.
    fn instructions_for<'a>(&'a self, warband: &'a WarbandSpec, is_our_only: bool) -> Vec<Instruction<'a>> {
        let instruction = |words: String, squads| Instruction { words: capitalised(&words), squads, later: None };
        let (main, apart): (Vec<_>, Vec<_>) = self.squads_in(warband).partition(|squad| self.own_task(squad).is_none());
        let own = |&squad: &&'a SquadSpec| {
            instruction(format!("{}, {}", self.who_is_in(squad), self.own_task(squad).unwrap_or_default()), vec![squad])
        };
        let (mut sentences, lead) = (Vec::from_iter(apart.iter().map(own)), leader(main.iter().copied()));
        let Some(lead) = lead else { return sentences };
        let formation = self.formation_of(warband).filter(|&it| it != warband.doctrine.params().formation);
        let formation = formation.map(|formation| format!(", in {formation} order")).unwrap_or_default();
        let (opening, shout) = (self.opening(lead), warband.doctrine.params().shout.clone() + &formation);
        // An order such as "charge" says how to fight, in the doctrine's place.
        let says_how = self.opening_order(lead).is_some_and(|(order, _)| matches!(order.directive, Directive::Do(..)));
        let how = (is_our_only && opening.is_some() && !says_how).then(|| instruction(shout.clone(), Vec::new()));
        let words = opening.unwrap_or(shout);
        if lead.role == Role::Line || apart.is_empty() {
            let words = if is_our_only { words } else { format!("{}, {words}", warband.title()) };
            sentences.splice(..0, [instruction(words, main)].into_iter().chain(how));
        } else {
            sentences.push(instruction(format!("the rest, {words}"), main));
        }
        sentences
    }

    fn formation_of(&self, warband: &WarbandSpec) -> Option<Formation> {
        self.scenario.armies[warband.side].formation_of(warband.written)
    }

    pub fn point(&self, index: usize) -> Option<Vec2> {
        self.scenario.points().nth(index).map(|(_, at)| at)
    }

    pub fn our_warbands(&self) -> Vec<&WarbandSpec> {
        let mut ours = Vec::from_iter(self.our_squads().map(|squad| self.warband_of(squad)));
        ours.dedup_by_key(|warband| warband.written);
        ours
    }

    /// The orders that any of our squads is to hear.
    pub fn our_orders(&self) -> impl Iterator<Item = (&Command, &CommandSpec)> {
        let orders = self.scenario.commands.iter().zip(&self.commands);
        orders.filter(|(_, spec)| spec.squads.iter().any(|&id| self.is_ours(self.squad(id))))
    }

    /// The order that a squad follows from the start, if it has one.
    pub fn opening_order(&self, squad: &SquadSpec) -> Option<(&Command, &CommandSpec)> {
        let is_for_it = |spec: &CommandSpec| spec.squads.iter().any(|&id| std::ptr::eq(self.squad(id), squad));
        let mut orders = self.scenario.commands.iter().zip(&self.commands);
        orders.rfind(|(command, spec)| command.cue == OPENING && is_for_it(spec))
    }

    /// The point that a squad is ordered to at the start, or else the nearest, which its commander goes for first.
    pub fn first_point(&self, squad: &SquadSpec) -> Option<usize> {
        let distance = |(_, at): (_, Vec2)| at.distance(squad.anchor);
        let nearest = self.scenario.points().map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?.0;
        match self.opening_order(squad).map(|(command, spec)| (&command.directive, spec.job)) {
            _ if self.scenario.mode != Mode::HoldThePoint => None,
            Some((_, Some(Job::Point(index)))) => Some(index),
            None | Some((Directive::AsYouWill | Directive::Do(Order::Objective, _), _)) => Some(nearest),
            Some(_) => None,
        }
    }

    /// The position that an order sends people to, if it names a place, an ally or an enemy.
    pub fn destination(&self, command: &Command, spec: &CommandSpec) -> Option<Vec2> {
        let mean = |all: Vec<Vec2>| (!all.is_empty()).then(|| all.iter().sum::<Vec2>() / all.len() as f32);
        match (&command.directive, spec.job) {
            (&Directive::GoTo(at), _) => Some(at),
            (_, Some(Job::Point(index))) => self.point(index),
            (_, Some(_)) => {
                let allies = leader(spec.allies.iter().map(|&id| self.squad(id)))?;
                self.first_point(allies).and_then(|index| self.point(index)).or(Some(allies.anchor))
            }
            _ => mean(spec.targets.iter().map(|&id| self.fighter(id).at).collect()),
        }
    }

    /// What a squad is to do apart from the rest of its warband, if anything.
    pub fn own_task(&self, squad: &SquadSpec) -> Option<String> {
        let steps = squad.plan.iter().take(4).map(Step::to_string).reduce(|said, next| format!("{said}, then {next}"));
        let order = self.opening_order(squad).map(|(command, _)| command);
        let own_order = order.filter(|command| !self.is_a_whole_warband(&command.to));
        // With objectives, the commander forms parties at once, whatever the squads' roles.
        let goes_apart = matches!(squad.role, Role::Flankers | Role::Reserve) || squad.set_back > 0.0;
        let role = (goes_apart && order.is_none() && self.scenario.mode != Mode::HoldThePoint).then(|| squad.job());
        own_order.map(|command| self.directive_in_words(&command.directive)).or(steps).or(role)
    }

    /// Where a warband's leading squad is bound, such as "take the Mill with the Foxes".
    fn opening(&self, lead: &SquadSpec) -> Option<String> {
        let point = self.first_point(lead);
        let words = match self.opening_order(lead) {
            Some((command, _)) => self.directive_in_words(&command.directive),
            None => format!("make for {}", with_the(&self.scenario.point_name(point?))),
        };
        let is_alongside = |ally: &&WarbandSpec| {
            let lead = leader(self.squads_in(ally)).filter(|lead| !self.is_ours(lead));
            ally.side == Side::Gold && point.is_some() && lead.and_then(|lead| self.first_point(lead)) == point
        };
        let allies = self.warbands.iter().filter(is_alongside).filter_map(|ally| Some(with_the(ally.name.as_ref()?)));
        Some(
            Some(listed(allies))
                .filter(|all| !all.is_empty())
                .map_or(words.clone(), |all| format!("{words} with {all}")),
        )
    }

    /// An order as a sentence, such as "If we lose the Mill, take the Ford".
    pub fn order_in_words(&self, command: &Command) -> String {
        capitalised(&match self.cue_in_words(&command.cue) {
            Some(cue) => format!("{cue}, {}", self.order_without_its_cue(command)),
            None => self.order_without_its_cue(command),
        })
    }

    pub fn order_without_its_cue(&self, Command { cue, to, directive }: &Command) -> String {
        let words = match (cue, directive) {
            (Cue::LosesPoint { side: Side::Gold, point }, Directive::Attack(name)) if point.is(name) => {
                "take it back".into()
            }
            _ => self.directive_in_words(directive),
        };
        match to.name.as_ref().filter(|_| !self.is_us(to)) {
            Some(name) => format!("{name} {words}"),
            None => words,
        }
    }

    pub fn directive_in_words(&self, directive: &Directive) -> String {
        match directive {
            Directive::Attack(name) if self.point_called(name).is_some() => format!("take {}", with_the(name)),
            Directive::Attack(name) if name.is("healers") => "go for their healers".into(),
            Directive::Hold(name) | Directive::GoToNamed(name) if self.point_called(name).is_some() => {
                format!("hold {}", with_the(name))
            }
            Directive::Support(name) | Directive::GoToNamed(name) => format!("stay with {}", with_the(name)),
            Directive::Do(Order::Hold, _) => "stand your ground".into(),
            Directive::Do(Order::Engage, _) => "press in".into(),
            Directive::Do(Order::Commit, _) => "go in".into(),
            Directive::Do(Order::Objective, _) => "go for the objective".into(),
            Directive::Do(Order::Flank, Some(wing)) => format!("go round the {wing}"),
            other => other.to_string(),
        }
    }

    /// `None` for the start of the battle.
    pub fn cue_in_words(&self, cue: &Cue) -> Option<String> {
        let whom = |party: &SquadSelector| match &party.name {
            _ if self.is_us(party) => "us".into(),
            Some(name) => with_the(name),
            None => "them".into(),
        };
        Some(match cue {
            cue if *cue == OPENING => return None,
            Cue::At { seconds } => format!("at {}", clock(ticks(*seconds))),
            Cue::Contact => "on contact".into(),
            Cue::Loses { party, percent: 50.0 } => format!("if half of {} are down", whom(party)),
            Cue::Loses { party, percent: 25.0 } => format!("if a quarter of {} are down", whom(party)),
            Cue::Loses { party, percent } => format!("if {percent}% of {} are down", whom(party)),
            Cue::TakesPoint { side: Side::Gold, point } => format!("once we have {}", with_the(point)),
            Cue::TakesPoint { point, .. } => format!("if they take {}", with_the(point)),
            Cue::LosesPoint { side: Side::Gold, point } => format!("if we lose {}", with_the(point)),
            Cue::LosesPoint { point, .. } => format!("once they lose {}", with_the(point)),
            Cue::Flanked(party) if party.side == Side::Gold => format!("if they get round {}", whom(party)),
            Cue::Flanked(party) => format!("once we are round {}", whom(party)),
            Cue::Respawn => "after each respawn".into(),
        })
    }

    /// Whether the squads are all of ours, and so need no name.
    pub fn is_us(&self, party: &SquadSelector) -> bool {
        let is_our_only_warband = |name: &Label| matches!(self.our_warbands()[..], [only] if name.is(&only.title()));
        party.side == Side::Gold && party.name.as_ref().is_none_or(is_our_only_warband)
    }

    fn is_a_whole_warband(&self, party: &SquadSelector) -> bool {
        party.name.as_ref().is_none_or(|name| self.scenario.armies[party.side].warband(name).is_some())
    }

    /// A squad's people by name if they are few, and otherwise the squad's own name.
    fn who_is_in(&self, squad: &SquadSpec) -> String {
        let names = squad.fighters().map(|id| self.fighter(id).name.as_ref()).collect::<Option<Vec<_>>>();
        names.map_or_else(|| squad.name.clone(), |names| first_few(&names))
    }
}

/// The squad that others go by: the largest of those with the foremost role.
pub fn leader<'a>(squads: impl Iterator<Item = &'a SquadSpec>) -> Option<&'a SquadSpec> {
    squads.min_by_key(|squad| (squad.role, Reverse(squad.fighters().len())))
}

/// "Ash, Elm, Oak and 4 more".
pub fn first_few(names: &[&Label]) -> String {
    list_of_at_most(MOST_NAMED, names)
}

/// A place's or a warband's name as it stands in a sentence: "the Mill", but "Point 2" and "Dave's Hill".
fn with_the(name: &str) -> String {
    let first = name.split(' ').next().unwrap_or_default().to_lowercase();
    let is_someones = first.ends_with("'s") || first.ends_with("’s");
    let stands_alone =
        is_someones || first == "the" || (first == "point" && name.contains(' ')) || name.chars().count() == 1;
    if stands_alone { name.into() } else { format!("the {name}") }
}
