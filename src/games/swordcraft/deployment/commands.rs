//! Resolves the names in mid-battle orders to squads and fighters, and finds the orders that cannot be carried out.

use super::{Deployment, SquadSpec, stronghold::Gap};
use crate::{
    games::swordcraft::{
        model::{FighterId, Job, Kit, Order, Side, SquadId},
        scenario::{ArmyVariable, Command, Cue, Directive, Mode, Scenario, SquadSelector, Terrain, offer},
        terrain::Ground,
    },
    text::{Label, LabelKind, Vocabulary, Words, cell_is, closest, parse_whole, quoted},
};

/// An order to go within this distance (m) of the mouth of a gap is an order to hold the gap.
const GAP_MOUTH_RADIUS: f32 = 3.0;

/// A [`Command`] with its names resolved. A list is empty if the run fields nobody of that name.
#[derive(Debug, Clone)]
pub struct CommandSpec {
    /// The squads that receive the order.
    pub squads: Vec<SquadId>,
    /// The fighters whose losses, or whose being flanked, trigger the order, sorted by id.
    pub watched: Vec<FighterId>,
    /// The index of the point whose capture triggers the order.
    pub watched_point: Option<usize>,
    /// For an order that names a point or an ally: the job that it gives. Squads do a job by their own judgement.
    pub job: Option<Job>,
    /// The squads to support.
    pub allies: Vec<SquadId>,
    /// The fighters to attack, sorted by id.
    pub targets: Vec<FighterId>,
    /// The order sends the squads to the mouth of a bridge or gap, which they then hold as the doctrine would.
    pub is_to_a_gap: bool,
}

impl Deployment {
    pub(super) fn command_specs(&self) -> Vec<CommandSpec> {
        let spec = |(index, Command { cue, to, directive }): (usize, &Command)| {
            let squads: Vec<_> =
                self.squads_of(to).into_iter().filter(|&id| self.squad(id).can_follow(directive)).collect();
            let mouth = || Gap::before(to.side, &self.ground).map(|gap| gap.mouth);
            let (mut targets, mut allies) = (Vec::new(), Vec::new());
            match directive {
                Directive::Attack(name) => targets = self.targets(to.side.enemy(), name),
                Directive::GoToNamed(name) | Directive::Support(name) => {
                    allies = self.squads_of(&SquadSelector { side: to.side, name: Some(name.clone()) });
                    // "Mill" does not mean a squad called "Mill guard", as "Shields" may mean "Shields left".
                    let is_a_point = matches!(directive, Directive::GoToNamed(_)) && self.point_called(name).is_some();
                    allies.retain(|&id| !squads.contains(&id) && (!is_a_point || self.is_called(id, name)));
                }
                _ => {}
            }
            if let Directive::Attack(name) = directive
                && self.point_called(name).is_some()
            {
                let is_called =
                    |id: FighterId| self.is_called(self.fighter(id).squad, name) || name.is(&self.name_of(id));
                targets.retain(|&id| is_called(id));
            }
            let job = match directive {
                _ if !allies.is_empty() => Some(Job::Support(index)),
                Directive::Attack(_) if !targets.is_empty() => None,
                Directive::GoToNamed(name) | Directive::Hold(name) | Directive::Attack(name) => {
                    self.point_called(name).map(Job::Point)
                }
                _ => None,
            };
            CommandSpec {
                watched: cue.watched().map_or(Vec::new(), |party| self.fighters_of(&self.squads_of(party))),
                watched_point: cue.point().and_then(|name| self.point_called(name)),
                is_to_a_gap: matches!(directive, Directive::GoTo(at) if mouth().is_some_and(|mouth| mouth.distance(*at) < GAP_MOUTH_RADIUS)),
                squads,
                job,
                allies,
                targets,
            }
        };
        self.scenario.commands.iter().enumerate().map(spec).collect()
    }

    /// The index of the point with that name, if the battle is for points.
    pub fn point_called(&self, name: &Label) -> Option<usize> {
        self.scenario.point_called(name).filter(|_| self.scenario.mode == Mode::HoldThePoint)
    }

    /// Whether `name` is the squad's own, or its warband's.
    fn is_called(&self, id: SquadId, name: &Label) -> bool {
        let squad = self.squad(id);
        name.is(&squad.name) || self.warband_of(squad).name.as_ref().is_some_and(|warband| name.is(warband))
    }

    /// The indices of the orders that can never be carried out. Empty if the scenario cannot be deployed at all.
    pub fn orders_for_nobody(scenario: &Scenario) -> Vec<usize> {
        let ground = Ground::shared(scenario.arena, &scenario.terrain);
        let deployment = ground.and_then(|ground| Self::deploy_both(scenario.typical(), ground).ok());
        let deployment = deployment.map(|typical| Self { scenario: scenario.clone(), ..typical });
        deployment.iter().flat_map(Self::impossible_commands).map(|(place, _)| place).collect()
    }

    /// Each order that can never be carried out: its index, and the reason.
    pub(super) fn impossible_commands(&self) -> Vec<(usize, String)> {
        let missing = |side: Side, what: &str, name: &Label| {
            let army = &self.scenario.armies[side];
            let squads = self.squads.iter().filter(move |squad| squad.side == side).map(|squad| &*squad.name);
            let cure = match army.people.iter().any(|person| person.name.is(name)) && what == "squad" {
                true => {
                    format!("give them a squad of their own, as in \"{side} fighter {name}, in Guard\", and order that")
                }
                false => offer(name, army.warbands.iter().map(|warband| &*warband.name).chain(squads)),
            };
            format!("{side} fields no {what} {}; {cure}", quoted(name))
        };
        let unknown = |party: &SquadSelector| {
            party
                .name
                .as_ref()
                .filter(|name| self.squads_of(party).is_empty() && !self.may_field(party.side, name))
                .map(|name| missing(party.side, "squad", name))
        };
        let fault = |(Command { cue, to, directive }, spec): (&Command, &CommandSpec)| {
            let no_point = |name: &Label| match self.scenario.point_called(name) {
                Some(_) => format!("{name} counts only if the mode is hold the point; change the mode, or the order"),
                None => self.scenario.no_such_point(name),
            };
            let watched =
                cue.watched().and_then(unknown).or(cue.point().filter(|_| spec.watched_point.is_none()).map(no_point));
            watched.or_else(|| unknown(to)).or_else(|| match directive {
                _ if *cue == Cue::Respawn && self.scenario.respawn(to.side).is_none() => {
                    Some(format!("{} never respawns; add a respawn, as in \"respawn every 60\"", to.side))
                }
                _ if spec.job.is_some() => None,
                Directive::Support(name) | Directive::GoToNamed(name)
                    if self.may_field(to.side, name)
                        && self.squads_of(&SquadSelector { side: to.side, name: Some(name.clone()) }).is_empty() =>
                {
                    None
                }
                Directive::Support(name) => Some(
                    unknown(&SquadSelector { side: to.side, name: Some(name.clone()) })
                        .unwrap_or_else(|| format!("{name} cannot support themselves; give the order to others")),
                ),
                Directive::GoToNamed(name) | Directive::Hold(name) => Some(no_point(name)),
                Directive::Attack(name)
                    if spec.targets.is_empty()
                        && closest(name, self.scenario.named_points.iter().map(|(name, _)| &**name)).is_some() =>
                {
                    Some(no_point(name))
                }
                Directive::Do(Order::Objective, _) if self.scenario.mode == Mode::Annihilation => {
                    Some("this battle has no point or flag to go for; give it a mode, or use \"go to X Y\"".into())
                }
                Directive::Do(order, _) if spec.squads.is_empty() && !self.squads_of(to).is_empty() => {
                    let who = to.name.as_ref().map_or(to.side.title(), Label::to_string);
                    Some(format!("nobody in {who} can {order}; give the order to another squad"))
                }
                Directive::Attack(name) if spec.targets.is_empty() && !self.may_field(to.side.enemy(), name) => {
                    Some(missing(to.side.enemy(), "squad, kit or fighter", name))
                }
                &Directive::GoTo(at) if self.ground.is_in(Terrain::Water, at) => {
                    Some(format!("{} {} is in the water; choose dry ground", at.x, at.y))
                }
                _ => None,
            })
        };
        let faults = self.scenario.commands.iter().zip(&self.commands).map(fault);
        faults.enumerate().filter_map(|(place, why)| Some((place, why?))).collect()
    }

    /// Whether some run could field a squad of that name, even if the typical run does not.
    fn may_field(&self, side: Side, name: &Label) -> bool {
        let army = &self.scenario.armies[side];
        let drawn =
            [(ArmyVariable::Pikes, Kit::Pike), (ArmyVariable::Archers, Kit::Bow), (ArmyVariable::Healers, Kit::Healer)];
        drawn.into_iter().any(|(variable, kit)| army.unknowns[variable].is_some() && kit_called(name) == Some(kit))
            || !army.troops_called(name).is_empty()
    }

    /// The squads that a name refers to. The first of these to match counts: a squad's name, a warband's, a kit, a
    /// role, a written squad that was split, or a spare squad's name. With no name, all of the side's deployed squads.
    pub fn squads_of(&self, SquadSelector { side, name }: &SquadSelector) -> Vec<SquadId> {
        let matching = |test: &dyn Fn(&SquadSpec) -> bool| {
            Vec::from_iter(self.squad_ids().filter(|&id| self.squad(id).side == *side && test(self.squad(id))))
        };
        let Some(name) = name else { return matching(&|_| true) };
        let (name, kit) = (&without_the(name), kit_called(name));
        let is_split_from =
            |squad: &SquadSpec| squad.name.to_lowercase().starts_with(&format!("{} ", name.to_lowercase()));
        let tests: [&dyn Fn(&SquadSpec) -> bool; 6] = [
            &|squad| name.is(&squad.label()) || name.is(&without_the(&squad.label())),
            &|squad| self.warband_of(squad).name.as_ref().is_some_and(|warband| name.is(&without_the(warband))),
            &|squad| kit.is_some_and(|kit| squad.has(kit) && kit.tier() == squad.tier()),
            &|squad| kit.is_some_and(|kit| squad.has(kit)),
            &|squad| cell_is(name, squad.role.spellings()),
            &is_split_from,
        ];
        let is_the_spare = |&id: &SquadId| self.squad(id).side == *side && name.is(&self.squad(id).label());
        let spare = || Vec::from_iter(self.all_squad_ids().find(is_the_spare));
        tests.into_iter().map(matching).find(|squads| !squads.is_empty()).unwrap_or_else(spare)
    }

    fn fighters_of(&self, squads: &[SquadId]) -> Vec<FighterId> {
        squads.iter().flat_map(|&id| self.squad(id).fighters()).collect()
    }

    /// The fighters whom `attack NAME` refers to. A kit means everyone who has it, whatever their squads are called.
    fn targets(&self, side: Side, name: &Label) -> Vec<FighterId> {
        let matching = |test: &dyn Fn(FighterId) -> bool| {
            Vec::from_iter(self.fighter_ids().filter(|&id| self.fighter(id).side == side && test(id)))
        };
        let (kit, squads) = (kit_called(name), self.squads_of(&SquadSelector { side, name: Some(name.clone()) }));
        let is_given =
            self.scenario.armies[side].squads.iter().any(|squad| squad.name.as_ref().is_some_and(|own| own.is(name)));
        let named = matching(&|id| self.fighter(id).name.as_ref().is_some_and(|own| own.is(name)));
        let with_the_kit = matching(&|id| !is_given && Some(self.fighter(id).gear.kit) == kit);
        let found = [named, with_the_kit, self.fighters_of(&squads)].into_iter().find(|found| !found.is_empty());
        let mut words = Words::new(name);
        match Label::new(if words.take() == Some(side) { words.rest() } else { "" }, LabelKind::Name) {
            Some(after_the_side) if found.is_none() => self.targets(side, &after_the_side),
            _ => found.unwrap_or_else(|| matching(&|id| name.is(&self.name_of(id)))),
        }
    }
}

impl SquadSpec {
    fn can_follow(&self, directive: &Directive) -> bool {
        match directive {
            Directive::Do(Order::Heal, _) => self.kits().any(|kit| kit.heals),
            Directive::Do(Order::Shoot, _) => self.kits().any(|kit| kit.launcher.is_some()),
            _ => true,
        }
    }
}

fn without_the(name: &Label) -> Label {
    let mut words = Words::new(name);
    Some(words.eat(&["the"]))
        .filter(|&has| has)
        .and_then(|_| Label::new(words.rest(), LabelKind::Name))
        .unwrap_or(name.clone())
}

fn kit_called(name: &Label) -> Option<Kit> {
    parse_whole(&without_the(name), |words| words.choose()).ok()
}
