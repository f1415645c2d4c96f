//! Turns a scenario into fighters standing on a field. Only `draw` is random: if the scenario has no unknowns, all runs
//! share one deployment.

mod commands;
mod crossings;
mod deploy;
mod detach;
mod draw;
mod hands;
mod organise;
mod reshape;
mod spares;
mod spawns;
mod stronghold;
mod warbands;
mod warnings;

use std::{ops::Range, sync::Arc};

use bevy_math::Vec2;
use enum_map::EnumMap;

use super::{
    model::{
        FighterId, FighterView, Gear, Hand, Kit, KitEstimate, RULES, Ranks, Role, Side, Snapshot, SquadId, Tier, Wing,
    },
    scenario::{Army, Scenario, SourceLines, Squad, SquadSource, Step, limits, unused_name},
    terrain::Ground,
};
use crate::text::{Label, LabelKind, Problem, Problems, Quota, Vocabulary};
pub use commands::CommandSpec;
pub use draw::DrawnFactor;
pub use spawns::Spawn;
pub use stronghold::{GroundKind, Stronghold};
pub use warbands::WarbandSpec;

/// A scenario that is ready to fight: every squad and fighter, with their starting positions.
#[derive(Debug, Clone)]
pub struct Deployment {
    pub scenario: Scenario,
    pub ground: Arc<Ground>,
    /// Indexed by [`FighterId`]. A squad's fighters have consecutive ids.
    pub fighters: Vec<FighterSpec>,
    /// The squads that take the field, indexed by [`SquadId`].
    pub squads: Vec<SquadSpec>,
    /// Empty squads, into which commanders move people to form parties. Their ids follow those of `squads`.
    pub spares: Vec<SquadSpec>,
    /// The fighter whose fall loses the battle for each side.
    pub protected: EnumMap<Side, Option<FighterId>>,
    /// Gold's warbands come first. A warband's squads have consecutive ids.
    pub warbands: Vec<WarbandSpec>,
    /// One for each of the scenario's commands, in the same order.
    pub commands: Vec<CommandSpec>,
    /// How many seams each side has as deployed.
    pub seams: EnumMap<Side, u32>,
    /// What each run draws at random. If there is any, `fighters` and `squads` are only those of a typical run.
    pub drawn_factors: Vec<DrawnFactor>,
    /// In a deployment drawn for one run: the level that each of the original's `drawn_factors` came out at.
    pub levels: Vec<usize>,
}

/// A fighter at the start of the battle.
#[derive(Debug, Clone)]
pub struct FighterSpec {
    pub name: Option<Label>,
    pub gear: Gear,
    pub hand: Hand,
    pub side: Side,
    pub squad: SquadId,
    /// The kit's tier, unless the fighter is protected.
    pub tier: Tier,
    pub hit_points: u8,
    pub at: Vec2,
}

/// A squad at the start of the battle, after the army was reshaped and the doctrine made its detachments.
#[derive(Debug, Clone, Default)]
pub struct SquadSpec {
    pub name: String,
    pub side: Side,
    /// An index into [`Deployment::warbands`].
    pub warband: usize,
    /// An index into [`Army::warbands`]. `None` if the squad is in no named warband.
    pub written_warband: Option<usize>,
    pub role: Role,
    /// The end of the line that it belongs to.
    pub wing: Wing,
    /// Metres that it stays behind the rest of the line.
    pub set_back: f32,
    /// The squad was split off or given its role automatically, rather than as written.
    pub is_detached: bool,
    /// The ground that it defends, under a doctrine that holds ground.
    pub stronghold: Option<Stronghold>,
    /// The far end of the bridge or gap that it is to use, if its army uses several.
    pub crossing: Option<Vec2>,
    pub ranks: Ranks,
    /// The middle of its front rank.
    pub anchor: Vec2,
    pub facing: Vec2,
    pub plan: Vec<Step>,
    /// What its `squad` statement says, if it has one.
    pub written: Squad,
    /// The written squad that this is. `None` if its members have since changed.
    pub source: Option<SquadSource>,
    /// The ids of the spare squads of its kind. Squads that have the same spares may be merged.
    pub spares: Range<u16>,
    pub is_spare: bool,
    first: FighterId,
    /// For a spare squad, one of each kit that it may come to have.
    members: Vec<Member>,
}

#[derive(Debug, Clone)]
struct Member {
    name: Option<Label>,
    gear: Gear,
    /// `None` until the army's left-handers are dealt out.
    hand: Option<Hand>,
    is_protected: bool,
}

impl Member {
    fn unnamed(gear: Gear) -> Self {
        Self { name: None, gear, hand: None, is_protected: false }
    }

    fn tier(&self) -> Tier {
        if self.is_protected { Tier::Sheltered } else { self.gear.kit.tier() }
    }
}

impl Deployment {
    pub fn new(scenario: Scenario, lines: SourceLines) -> Result<(Self, Vec<Problem>), Problems> {
        let ground = Ground::shared(scenario.arena, &scenario.terrain)
            .ok_or_else(|| Problems::only("the bridges cut the water into over 2,000 pools; use fewer of either"))?;
        let mut problems = Problems::default();
        let mut blame = |(side, message): (Side, String)| problems.error(lines.army[side].or(lines.arena), message);
        let typical = match Self::deploy_both(scenario.typical(), ground) {
            Ok(typical) => typical,
            Err(faults) => {
                faults.into_iter().for_each(blame);
                return Err(problems);
            }
        };
        let warnings = [typical.route_warnings(), typical.setting_warnings(), typical.gear_warnings()].concat();
        let deployment = Self { drawn_factors: scenario.drawn_factors(), scenario, ..typical };
        if let Some(fault) = deployment.impossible_draw() {
            blame(fault);
        }
        for (command, why) in deployment.impossible_commands() {
            problems.error(lines.commands.get(&command).copied(), why);
        }
        if let Some(ours) =
            deployment.scenario.armies[Side::Gold].ours.as_ref().filter(|_| deployment.our_squads().next().is_none())
        {
            problems.error(
                lines.army[Side::Gold],
                format!("nobody is in {ours}, which is ours; add \"of {ours}\" to a squad"),
            );
        }
        warnings.into_iter().for_each(|warning| problems.warn(None, warning));
        problems.or(deployment)
    }

    /// Deploys both sides, ignoring the scenario's unknowns. The error lists each side that cannot deploy, and why.
    fn deploy_both(scenario: Scenario, ground: Arc<Ground>) -> Result<Self, Vec<(Side, String)>> {
        let (fighters, squads, spares, protected, warbands, commands, seams, drawn_factors, levels) =
            Default::default();
        let (mut deployment, mut spots) = (
            Self {
                scenario,
                ground,
                fighters,
                squads,
                spares,
                protected,
                warbands,
                commands,
                seams,
                drawn_factors,
                levels,
            },
            deploy::OccupiedSpots::default(),
        );
        let faults: Vec<_> = Side::BOTH
            .into_iter()
            .filter_map(|side| Some((side, deployment.deploy_side(side, &mut spots).err()?)))
            .collect();
        if !faults.is_empty() {
            return Err(faults);
        }
        deployment.place_spawns();
        deployment.add_spares();
        deployment.commands = deployment.command_specs();
        let snapshot = deployment.snapshot();
        snapshot.seams().for_each(|seam| deployment.seams[snapshot[seam.left].side] += 1);
        Ok(deployment)
    }

    pub fn fighter(&self, id: FighterId) -> &FighterSpec {
        &self.fighters[id.index()]
    }

    pub fn squad(&self, id: SquadId) -> &SquadSpec {
        self.squads.get(id.index()).unwrap_or_else(|| &self.spares[id.index() - self.squads.len()])
    }

    pub fn fighter_ids(&self) -> impl Iterator<Item = FighterId> + Clone + use<> {
        (0..self.fighters.len() as u16).map(FighterId)
    }

    pub fn squad_ids(&self) -> impl Iterator<Item = SquadId> + use<> {
        (0..self.squads.len() as u16).map(SquadId)
    }

    /// The ids of the deployed squads, and then of the spares.
    pub fn all_squad_ids(&self) -> impl Iterator<Item = SquadId> + use<> {
        (0..(self.squads.len() + self.spares.len()) as u16).map(SquadId)
    }

    pub fn head_count(&self, side: Side) -> usize {
        self.fighters.iter().filter(|fighter| fighter.side == side).count()
    }

    /// A fighter's own name, or else their squad's name and their number in it.
    pub fn name_of(&self, id: FighterId) -> String {
        let squad = self.squad(self.fighter(id).squad);
        let numbered = || format!("{} no. {}", squad.name, id.0 - squad.first.0 + 1);
        self.fighter(id).name.as_ref().map_or_else(numbered, Label::to_string)
    }

    /// A snapshot of every fighter at the start of the battle.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::new(self.fighters.iter().map(|spec| spec.view(self.squad(spec.squad).facing)).collect())
    }

    fn deploy_side(&mut self, side: Side, spots: &mut deploy::OccupiedSpots) -> Result<(), String> {
        let army = &self.scenario.armies[side];
        if army.head_count() > limits::FIGHTERS {
            return Err(format!("{side} has {} fighters, and the limit is 2,500 a side", army.head_count()));
        }
        let mut squads = Vec::new();
        for mut part in warbands::split_by_warband(enlist(side, army)) {
            organise::group_the_unattached(&mut part);
            detach::put_in_order(&warbands::settings(army, part[0].written_warband), &self.scenario, &mut part);
            squads.append(&mut part);
        }
        reshape::size_the_warbands(side, army, &mut squads)?;
        reshape::reshape(side, army, &mut squads)?;
        let parts = warbands::split_by_warband(std::mem::take(&mut squads));
        let specs = warbands::specs(side, &self.scenario, &parts);
        let lefties = hands::quotas(army, &parts);
        for (index, (mut part, warband)) in parts.into_iter().zip(&specs).enumerate() {
            self.form_up(warband, lefties[index], &mut part, squads.len())?;
            for mut squad in part {
                (squad.warband, squad.written_warband) = (self.warbands.len() + index, warband.written);
                // Each warband named its detachments without knowing the others' names, so they may clash.
                squad.name = if index == 0 { squad.name } else { fresh_name(&squad.name, &squads) };
                squads.push(squad);
            }
        }
        army.posts.iter().for_each(|post| deploy::post(post, self.scenario.arena, &mut squads));
        let banners: Vec<_> =
            squads.iter().filter(|squad| squad.kits().any(|kit| kit.banner)).map(|squad| squad.warband).collect();
        self.warbands.extend(specs);
        for mut squad in squads {
            let id = SquadId(self.squads.len() as u16);
            squad.first = FighterId(self.fighters.len() as u16);
            squad.ranks.renumber(squad.first);
            if let Some(index) = squad.members.iter().position(|member| member.is_protected) {
                self.protected[side] = Some(FighterId(squad.first.0 + index as u16));
            }
            self.fighters.extend(squad.members.iter().map(|member| FighterSpec {
                name: member.name.clone(),
                gear: member.gear,
                hand: member.hand.unwrap_or_default(),
                side,
                squad: id,
                tier: member.tier(),
                hit_points: RULES.hit_points(member.gear, banners.contains(&squad.warband)),
                at: Vec2::ZERO,
            }));
            for place in squad.ranks.places() {
                self.fighters[place.fighter.index()].at = spots.claim(&self.ground, &squad, place)?;
            }
            self.squads.push(squad);
        }
        Ok(())
    }

    /// Organises and positions one warband's squads. `earlier` is how many squads the side's earlier warbands have.
    fn form_up(
        &self,
        warband: &WarbandSpec,
        lefties: Quota,
        squads: &mut Vec<SquadSpec>,
        earlier: usize,
    ) -> Result<(), String> {
        let (side, army) = (warband.side, &warbands::settings(&self.scenario.armies[warband.side], warband.written));
        organise::free_the_shooters(army, squads);
        detach::assign_roles(army, &self.scenario, squads);
        hands::gather_lefties(army, lefties, squads);
        if earlier + squads.len() > limits::SQUADS {
            let (count, limit) = (earlier + squads.len(), limits::SQUADS);
            return Err(format!("{side} comes to {count} squads, and the limit is {limit}; merge some"));
        }
        crossings::share_out(warband, self, squads);
        for post in squads.chunk_by_mut(|a, b| a.stronghold == b.stronghold) {
            deploy::deploy(warband, army, self, post)?;
        }
        hands::deal(side, army, lefties, squads);
        Ok(())
    }
}

impl FighterSpec {
    /// The fighter's [`Snapshot`] entry at the start of the battle.
    pub fn view(&self, facing: Vec2) -> FighterView {
        let &Self { at, side, squad, hand, gear, tier, hit_points: hp, .. } = self;
        let &KitEstimate { shield, weapon, .. } = gear.kit.estimate();
        let outfitted = FighterView { side, squad, hand, gear, shield, weapon, tier, ..Default::default() };
        FighterView { at, facing, hp, max_hp: hp, ..outfitted }
    }
}

impl SquadSpec {
    fn new(name: String, side: Side, members: Vec<Member>) -> Self {
        Self { name, side, facing: side.forward(), members, ..Self::default() }
    }

    /// The fighters who are deployed in it.
    pub fn fighters(&self) -> impl ExactSizeIterator<Item = FighterId> + Clone + use<> {
        (self.first.0..self.first.0 + if self.is_spare { 0 } else { self.members.len() as u16 }).map(FighterId)
    }

    pub fn has(&self, kit: Kit) -> bool {
        self.members.iter().any(|member| member.gear.kit == kit)
    }

    pub fn kits(&self) -> impl Iterator<Item = &'static KitEstimate> {
        self.members.iter().map(|member| member.gear.kit.estimate())
    }

    pub fn holds_a_gap(&self) -> bool {
        self.stronghold.is_some_and(Stronghold::is_a_gap)
    }

    /// The tier of its foremost kit.
    pub fn tier(&self) -> Tier {
        self.members.iter().map(Member::tier).min().unwrap_or(Tier::Front)
    }

    /// Whether any of its members keeps out of the fight.
    pub fn shelters_someone(&self) -> bool {
        self.members.iter().any(|member| member.tier() == Tier::Sheltered)
    }

    /// Whether its people stay together whatever their commander needs: it is `fixed`, or works war machines.
    pub fn is_indivisible(&self) -> bool {
        self.written.is_fixed || self.has(Kit::WarMachine)
    }

    /// Moves the members at the indices `places` into a new squad with the same plan.
    fn split_off(&mut self, name: String, mut places: Vec<usize>) -> Self {
        places.sort_unstable();
        let mut members: Vec<_> = places.into_iter().rev().map(|at| self.members.remove(at)).collect();
        members.reverse();
        self.source = None;
        let mut written = Squad { lefties: self.written.lefties, is_fixed: self.written.is_fixed, ..Squad::default() };
        // A head count of left-handers is shared between the two squads.
        if let (Some(Quota::Heads(left)), Some(Quota::Heads(taken))) = (&mut self.written.lefties, &mut written.lefties)
        {
            *taken = *left * members.len() as u32 / (members.len() + self.members.len()) as u32;
            *left -= *taken;
        }
        Self { plan: self.plan.clone(), role: self.role, written, ..Self::new(name, self.side, members) }
    }

    /// Its name as a statement would spell it. The name of a squad that was split off may be cut short to fit.
    pub fn label(&self) -> Label {
        Label::new(&self.name, LabelKind::Name).expect("a squad has a name")
    }

    /// The side and the name, such as "Gold Pikes".
    pub fn full_name(&self) -> String {
        format!("{} {}", self.side.title(), self.name)
    }
}

/// One squad for each of the army's troops that has anyone who may come.
fn enlist(side: Side, army: &Army) -> Vec<SquadSpec> {
    let troops = army.troops();
    let squads = army.plans_of(&troops).into_iter().zip(troops).map(|(plan, troop)| {
        let written = match troop.source {
            SquadSource::Statement(index) => army.squads[index].clone(),
            _ => Squad::default(),
        };
        let people = troop.people.iter().map(|&index| &army.people[index]).filter(|person| person.may_come());
        let named = people.map(|person| Member {
            name: Some(person.name.clone()),
            gear: person.gear,
            hand: Some(person.hand),
            is_protected: army.protects.as_ref().is_some_and(|name| name.is(&person.name)),
        });
        let unnamed = Member::unnamed(written.gear);
        let members = named.chain(std::iter::repeat_n(unnamed, written.unnamed() as usize));
        let plan = plan.map(|plan| plan.steps.clone()).unwrap_or_default();
        SquadSpec {
            plan,
            written_warband: troop.warband,
            source: Some(troop.source),
            written,
            ..SquadSpec::new(troop.name, side, members.collect())
        }
    });
    squads.filter(|squad| !squad.members.is_empty()).collect()
}

/// The squads that a roster falls into before any doctrine splits them: each one's name, and who is in it.
pub fn grouped_roster(army: &Army) -> Vec<(Label, Vec<Label>)> {
    let mut parts = warbands::split_by_warband(enlist(Side::Gold, army));
    parts.iter_mut().for_each(organise::group_the_unattached);
    let squads = parts.concat();
    squads
        .iter()
        .map(|squad| (squad.label(), squad.members.iter().filter_map(|member| member.name.clone()).collect()))
        .collect()
}

/// Whether every squad was placed by hand. Such squads keep the order that they were written in.
fn is_all_placed(squads: &[SquadSpec]) -> bool {
    squads.iter().all(|squad| squad.written.at.is_some())
}

/// `base`, numbered if one of `squads` already has that name.
fn fresh_name(base: &str, squads: &[SquadSpec]) -> String {
    unused_name(base, |name| squads.iter().any(|squad| squad.name.eq_ignore_ascii_case(name)))
}
