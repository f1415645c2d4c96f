//! Sets aside the empty squads that commanders move people into.
//!
//! A deployed squad only ever holds its own people and a straggler or two, so an order that names it always finds them.
//! People from several squads are mixed in a spare, which is of one kind: a line, shooters, flankers and so on.

use bevy_math::Vec2;
use tiny_sort::stable::sort_by_key;

use super::{Deployment, Member, SquadSpec, Stronghold};
use crate::{
    games::swordcraft::{
        model::{Kit, Role, Side, SquadId, Tier, Wing},
        scenario::{Healing, Mode, Squad, limits, unused_name},
    },
    text::Vocabulary,
};

/// A warband may have this many more parties than the game has objectives: those gathering, and those on their way.
const EXTRA_PARTIES: usize = 4;
/// How many parties may have their own flankers, reserve or held-back wing.
const DETACHMENTS: usize = 3;

/// What two squads must have in common for their people to be mixed.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    warband: usize,
    role: Role,
    wing: Option<Wing>,
    set_back: f32,
    /// In a line fight, long weapons and healers keep their own squads.
    tier: Option<Tier>,
    stronghold: Option<Stronghold>,
    crossing: Option<Vec2>,
}

impl Deployment {
    pub(super) fn add_spares(&mut self) {
        for side in Side::BOTH {
            let (ours, mut kinds) =
                (self.squad_ids().filter(|&id| self.squad(id).side == side), Vec::<(Kind, Vec<SquadId>)>::new());
            for id in ours {
                let kind = self.kind_of(self.squad(id));
                match kinds.iter_mut().find(|(other, _)| *other == kind) {
                    Some((_, squads)) => squads.push(id),
                    None => kinds.push((kind, vec![id])),
                }
            }
            let warbands = Vec::from_iter((0..self.warbands.len()).filter(|&index| self.warbands[index].side == side));
            let deployed: usize = kinds.iter().map(|(_, squads)| squads.len()).sum();
            let mut room = limits::THINKERS - deployed - 2 * warbands.len();
            let wanted = Vec::from_iter(kinds.iter().map(|(kind, squads)| self.spares_wanted(kind, squads)));
            // If there is not room for all, every kind gets its first spare before any gets a second.
            let mut counts = vec![0; kinds.len()];
            for round in 0..wanted.iter().copied().max().unwrap_or(0) {
                for (count, _) in counts.iter_mut().zip(&wanted).filter(|&(_, &wanted)| wanted > round).take(room) {
                    (*count, room) = (*count + 1, room - 1);
                }
            }
            for ((kind, squads), count) in kinds.into_iter().zip(counts) {
                self.add_spares_of(kind, &squads, count);
            }
            if self.has_someone_to_raid(side.enemy()) {
                warbands.into_iter().for_each(|warband| self.add_raiders(warband));
            }
        }
    }

    fn kind_of(&self, squad: &SquadSpec) -> Kind {
        let (has_parties, holds_ground) = (self.scenario.has_parties(), self.scenario.mode != Mode::HoldThePoint);
        // In a party, long weapons and healers stand in the line's own squad, so that they go where it goes.
        let lines = || self.squads.iter().filter(|line| line.warband == squad.warband && line.role == Role::Line);
        let line = lines().find(|line| line.crossing == squad.crossing && line.set_back == 0.0).or(lines().next());
        let squad = line.filter(|_| has_parties && squad.role == Role::Support).unwrap_or(squad);
        Kind {
            warband: squad.warband,
            role: squad.role,
            wing: match squad.role {
                Role::Flankers | Role::Reserve => Some(squad.wing),
                _ => None,
            },
            set_back: squad.set_back,
            tier: (!has_parties && squad.role != Role::Line).then(|| squad.tier()),
            stronghold: squad.stronghold.filter(|_| holds_ground),
            crossing: squad.crossing.filter(|_| holds_ground),
        }
    }

    fn spares_wanted(&self, kind: &Kind, squads: &[SquadId]) -> usize {
        let heads: usize = squads.iter().map(|&id| self.squad(id).members.len()).sum();
        let objectives = if self.scenario.mode == Mode::HoldThePoint { self.scenario.points().count() } else { 1 };
        match kind.role {
            // Shooters on two wings would only have to cross the field to merge.
            Role::Skirmishers if !self.scenario.has_parties() => 0,
            _ if !self.scenario.has_parties() => usize::from(squads.len() > 1),
            Role::Line | Role::Skirmishers if kind.set_back == 0.0 => (objectives + EXTRA_PARTIES).min(heads),
            _ => DETACHMENTS.min(heads),
        }
    }

    fn add_spares_of(&mut self, kind: Kind, squads: &[SquadId], count: usize) {
        let first = (self.squads.len() + self.spares.len()) as u16;
        let spares = first..first + count as u16;
        squads.iter().for_each(|id| self.squads[id.index()].spares = spares.clone());
        let free = squads.iter().map(|&id| self.squad(id)).filter(|squad| !squad.has(Kit::WarMachine));
        let mut members =
            Vec::from_iter(free.flat_map(|squad| &squad.members).map(|member| Member { name: None, ..member.clone() }));
        sort_by_key(&mut members, |member| (member.gear.kit, member.is_protected));
        members.dedup_by_key(|member| (member.gear.kit, member.is_protected));
        let model = squads.iter().map(|&id| self.squad(id)).min_by_key(|squad| squad.role).expect("it has a squad");
        let Kind { role, set_back, stronghold, crossing, .. } = kind;
        let spare = SquadSpec { role, set_back, stronghold, crossing, spares, members, ..model.as_a_spare() };
        let title = match role {
            Role::Line if set_back > 0.0 => format!("{} wing", spare.wing.title()),
            Role::Line if self.scenario.has_parties() => "Party".into(),
            Role::Line => "Line".into(),
            Role::Support if spare.tier().is_melee() => "Second rank".into(),
            Role::Support => "Rear".into(),
            Role::Skirmishers => "Shooters".into(),
            Role::Flankers | Role::Reserve => format!("{} {role}", spare.wing.title()),
        };
        (0..count).for_each(|_| self.add_spare(&title, spare.clone()));
    }

    fn has_someone_to_raid(&self, side: Side) -> bool {
        let heals = self.fighters.iter().any(|spec| spec.side == side && spec.gear.kit.estimate().heals);
        (heals && self.scenario.armies[side].healing != Healing::None) || self.protected[side].is_some()
    }

    fn add_raiders(&mut self, warband: usize) {
        let is_a_line =
            |squad: &&SquadSpec| squad.warband == warband && squad.role == Role::Line && squad.tier().is_melee();
        let Some(line) = self.squads.iter().find(is_a_line) else { return };
        let members = Vec::from_iter(line.members.iter().min_by_key(|member| member.tier()).cloned());
        let raiders = SquadSpec {
            role: Role::Flankers,
            set_back: 0.0,
            stronghold: None,
            crossing: None,
            members,
            ..line.as_a_spare()
        };
        self.warbands[warband].raiders = Some(SquadId((self.squads.len() + self.spares.len()) as u16));
        self.add_spare("Raiders", raiders);
    }

    fn add_spare(&mut self, title: &str, spare: SquadSpec) {
        let warband = spare.written_warband.map(|index| &self.scenario.armies[spare.side].warbands[index]);
        let is_taken = |name: &str| {
            let mut ours = self.squads.iter().chain(&self.spares).filter(|squad| squad.side == spare.side);
            ours.any(|squad| squad.name.eq_ignore_ascii_case(name))
        };
        let name = unused_name(&warband.map_or(title.into(), |warband| warband.prefixed(title)), is_taken);
        self.spares.push(SquadSpec { name, ..spare });
    }
}

impl SquadSpec {
    fn as_a_spare(&self) -> Self {
        let (members, plan, ranks, spares) = Default::default();
        let (name, written) = (String::new(), Squad::default());
        Self { name, members, plan, ranks, spares, written, source: None, is_spare: true, is_detached: false, ..*self }
    }
}
