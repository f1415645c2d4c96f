//! Turns a scenario into fighters standing on a field. Only `draw` is random: if the scenario has no unknowns, all runs
//! share one deployment.

mod commands;
mod crossings;
mod deploy;
mod detach;
mod draw;
mod hands;
mod line_up;
mod organise;
mod reshape;
mod spares;
mod spawns;
mod squad;
mod stronghold;
mod warbands;
mod warnings;

use std::sync::Arc;

use bevy_math::Vec2;
use enum_map::EnumMap;

use super::{
    model::{FighterId, FighterView, Gear, Hand, KitEstimate, RULES, Side, Snapshot, SquadId, Tier},
    scenario::{Army, LineUp, Scenario, SourceLines, limits},
    terrain::Ground,
};
use crate::text::{Label, Problem, Problems, Quota};
pub use commands::CommandSpec;
pub use draw::DrawnFactor;
pub use spawns::Spawn;
pub use squad::{GroundKind, SquadSpec, Stronghold};
use squad::{Member, enlist, fresh_name, is_all_placed};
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
                format!(
                    "nobody is in {ours}, which is ours; put a squad in it, as in \"gold squad 6 pike, of {ours}\""
                ),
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
        for mut part in warbands::split_by_warband(enlist(side, &line_up::in_order_of_name(army))) {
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
        squads.iter_mut().for_each(SquadSpec::leave_out_the_absent);
        squads.retain(|squad| !squad.members.is_empty());
        let banners: Vec<_> =
            squads.iter().filter(|squad| squad.kits().any(|kit| kit.banner)).map(|squad| squad.warband).collect();
        self.warbands.extend(specs);
        for mut squad in squads {
            let id = SquadId(self.squads.len() as u16);
            squad.first = FighterId(self.fighters.len() as u16);
            squad.ranks.renumber(|id| FighterId(squad.first.0 + id.0));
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
        if self.scenario.armies[side].line_up == LineUp::Auto {
            squads.iter_mut().filter(|squad| !squad.written.is_fixed).for_each(line_up::line_up);
        }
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

/// The squads that a roster falls into before any doctrine splits them: each one's name, and who is in it.
pub fn grouped_roster(army: &Army) -> Vec<(Label, Vec<Label>)> {
    let mut parts = warbands::split_by_warband(enlist(Side::Gold, &line_up::in_order_of_name(army)));
    parts.iter_mut().for_each(organise::group_the_unattached);
    let squads = parts.concat();
    squads
        .iter()
        .map(|squad| (squad.label(), squad.members.iter().filter_map(|member| member.name.clone()).collect()))
        .collect()
}
