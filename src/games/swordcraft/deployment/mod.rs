//! From a scenario to fighters standing on a field. Nothing here is random, so every run shares one muster.

mod deploy;
mod detach;
mod hands;
mod reshape;
mod stronghold;
mod warnings;

use bevy_math::Vec2;
use enum_map::EnumMap;
pub use stronghold::{GroundKind, Stronghold};

use crate::{
    games::swordcraft::{
        model::{
            ESTIMATES, Estimates, FighterId, Formation, Gear, Hand, Kit, RULES, Ranks, Role, Side, SquadId, Tier, Wing,
        },
        scenario::{Army, Lines, Scenario, Squad, SquadSource, Step, limits},
        sim::snapshot::{FighterView, Snapshot},
        terrain::Ground,
    },
    text::{Label, Problem, Problems, Vocabulary},
};

#[derive(Debug)]
pub struct Deployment {
    pub scenario: Scenario,
    pub estimates: Estimates,
    pub ground: Ground,
    /// By [`FighterId`]. A squad's fighters are numbered together.
    pub fighters: Vec<FighterSpec>,
    /// By [`SquadId`].
    pub squads: Vec<SquadSpec>,
    pub strongholds: EnumMap<Side, Option<Stronghold>>,
    pub seams: EnumMap<Side, u32>,
}

#[derive(Debug, Clone)]
pub struct FighterSpec {
    pub name: Option<Label>,
    pub gear: Gear,
    pub hand: Hand,
    pub side: Side,
    pub squad: SquadId,
    pub hit_points: u8,
    pub at: Vec2,
}

/// A squad as it takes the field, after the army was reshaped and the doctrine made its detachments.
#[derive(Debug, Clone)]
pub struct SquadSpec {
    pub name: String,
    pub side: Side,
    pub role: Role,
    /// The end of the line that it belongs to.
    pub wing: Wing,
    /// Metres that it stays behind the rest of the line.
    pub set_back: f32,
    pub ranks: Ranks,
    /// The middle of its front rank.
    pub anchor: Vec2,
    pub facing: Vec2,
    pub plan: Vec<Step>,
    /// What its `squad` statement says, if it has one.
    pub written: Squad,
    /// `None` unless it is exactly the squad that was written.
    pub source: Option<SquadSource>,
    first: FighterId,
    members: Vec<Member>,
}

#[derive(Debug, Clone)]
struct Member {
    name: Option<Label>,
    gear: Gear,
    /// `None` until the army's left-handers are dealt out.
    hand: Option<Hand>,
}

impl Deployment {
    pub fn new(scenario: Scenario, lines: Lines) -> Result<(Self, Vec<Problem>), Problems> {
        let ground = Ground::new(scenario.arena, &scenario.terrain)
            .ok_or_else(|| Problems::only("the bridges cut the water into over 2,000 pools; use fewer of either"))?;
        let mut deployment = Self {
            estimates: ESTIMATES.assuming(&scenario.assumptions),
            scenario,
            ground,
            fighters: Vec::new(),
            squads: Vec::new(),
            strongholds: EnumMap::default(),
            seams: EnumMap::default(),
        };
        let mut problems = Problems::default();
        let mut spots = deploy::Spots::default();
        for side in Side::BOTH {
            if let Err(message) = deployment.raise(side, &mut spots) {
                problems.error(lines.army[side].or(lines.arena), message);
            }
        }
        if problems.errors.is_empty() {
            deployment.warn_of_dead_ends(&mut problems);
            deployment.warn_of_surprises(&mut problems);
            let snapshot = deployment.snapshot();
            for seam in snapshot.seams() {
                deployment.seams[snapshot[seam.left].side] += 1;
            }
        }
        problems.or(deployment)
    }

    pub fn fighter(&self, id: FighterId) -> &FighterSpec {
        &self.fighters[id.index()]
    }

    pub fn squad(&self, id: SquadId) -> &SquadSpec {
        &self.squads[id.index()]
    }

    pub fn fighter_ids(&self) -> impl Iterator<Item = FighterId> + use<> {
        (0..self.fighters.len() as u16).map(FighterId)
    }

    pub fn squad_ids(&self) -> impl Iterator<Item = SquadId> + use<> {
        (0..self.squads.len() as u16).map(SquadId)
    }

    pub fn head_count(&self, side: Side) -> usize {
        self.fighters.iter().filter(|fighter| fighter.side == side).count()
    }

    /// Of both armies.
    pub fn lefty_share(&self) -> f32 {
        self.fighters.iter().filter(|fighter| fighter.hand == Hand::Left).count() as f32 / self.fighters.len() as f32
    }

    /// Their own name, or their number in their squad.
    pub fn name_of(&self, id: FighterId) -> String {
        let squad = self.squad(self.fighter(id).squad);
        let numbered = || format!("{} no. {}", squad.name, id.0 - squad.first.0 + 1);
        self.fighter(id).name.as_ref().map_or_else(numbered, Label::to_string)
    }

    /// Everyone, as deployed.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::new(
            self.fighters
                .iter()
                .map(|fighter| FighterView::deployed(fighter, self.squad(fighter.squad).facing))
                .collect(),
        )
    }

    fn raise(&mut self, side: Side, spots: &mut deploy::Spots) -> Result<(), String> {
        let army = &self.scenario.armies[side];
        if army.head_count() > limits::FIGHTERS {
            return Err(format!("{side} has {} fighters, and the limit is 2,500 a side", army.head_count()));
        }
        let mut units = enlist(side, army);
        reshape::reshape(side, army, &mut units)?;
        detach::assign_roles(army, &self.scenario, &mut units);
        hands::gather_lefties(army, &mut units);
        if units.len() > limits::SQUADS {
            return Err(format!(
                "{side} comes to {} squads, and the limit is {}; merge some",
                units.len(),
                limits::SQUADS
            ));
        }
        let takes_ground = army.doctrine.drill().takes_ground;
        self.strongholds[side] = takes_ground.then(|| Stronghold::choose(side, &self.scenario, &self.ground));
        deploy::deploy(side, army, &self.ground, self.strongholds[side], &mut units)?;
        hands::deal(side, army, &mut units);

        let has_banner = units.iter().flat_map(|unit| &unit.members).any(|member| member.gear.kit == Kit::Banner);
        for mut unit in units {
            let squad = SquadId(self.squads.len() as u16);
            unit.first = FighterId(self.fighters.len() as u16);
            unit.ranks.renumber(unit.first);
            self.fighters.extend(unit.members.iter().map(|member| FighterSpec {
                name: member.name.clone(),
                gear: member.gear,
                hand: member.hand.unwrap_or_default(),
                side,
                squad,
                hit_points: RULES.hit_points(member.gear, has_banner),
                at: Vec2::ZERO,
            }));
            for place in unit.ranks.places() {
                self.fighters[place.fighter.index()].at = spots.claim(&self.ground, &unit, place)?;
            }
            self.squads.push(unit);
        }
        Ok(())
    }
}

impl SquadSpec {
    fn new(name: String, side: Side, members: Vec<Member>) -> Self {
        Self {
            name,
            side,
            role: Role::Line,
            wing: Wing::Right,
            set_back: 0.0,
            ranks: Ranks::new([], 1, Formation::Line, 1.0),
            anchor: Vec2::ZERO,
            facing: side.forward(),
            plan: Vec::new(),
            written: Squad::default(),
            source: None,
            first: FighterId::default(),
            members,
        }
    }

    pub fn fighters(&self) -> impl ExactSizeIterator<Item = FighterId> + Clone + use<> {
        (self.first.0..self.first.0 + self.members.len() as u16).map(FighterId)
    }

    pub fn has(&self, kit: Kit) -> bool {
        self.members.iter().any(|member| member.gear.kit == kit)
    }

    /// That of its foremost kit.
    pub fn tier(&self) -> Tier {
        self.members.iter().map(|member| member.gear.kit.tier()).min().unwrap_or(Tier::Front)
    }

    /// "Gold Pikes".
    pub fn full_name(&self) -> String {
        format!("{} {}", self.side.title(), self.name)
    }
}

fn enlist(side: Side, army: &Army) -> Vec<SquadSpec> {
    let planned: Vec<_> = army.plans.iter().map(|plan| (army.troops_called(&plan.squad), &plan.steps)).collect();
    let units = army.troops().into_iter().map(|troop| {
        let written = match troop.source {
            SquadSource::Statement(index) => army.squads[index].clone(),
            _ => Squad::default(),
        };
        let people = troop.people.iter().map(|&index| &army.people[index]);
        let named =
            people.map(|person| Member { name: Some(person.name.clone()), gear: person.gear, hand: Some(person.hand) });
        let unnamed = Member { name: None, gear: written.gear, hand: None };
        let members = named.chain(std::iter::repeat_n(unnamed, (written.count * written.gear.kit.crew()) as usize));
        let plan = planned.iter().rfind(|(troops, _)| troops.iter().any(|other| other.name == troop.name));
        let plan = plan.map(|(_, steps)| steps.to_vec()).unwrap_or_default();
        SquadSpec { plan, source: Some(troop.source), written, ..SquadSpec::new(troop.name, side, members.collect()) }
    });
    units.filter(|unit| !unit.members.is_empty()).collect()
}

/// `base`, numbered if one of `units` already has that name.
fn fresh_name(base: &str, units: &[SquadSpec]) -> String {
    crate::games::swordcraft::scenario::unused_name(base, |name| {
        units.iter().any(|unit| unit.name.eq_ignore_ascii_case(name))
    })
}

/// `percent` of `count`, to the nearest whole fighter.
fn share_of(count: usize, percent: f32) -> usize {
    (count as f64 * f64::from(percent) / 100.0).round() as usize
}
