//! A squad as it takes the field, who is in it, and the ground that it holds.

use std::ops::Range;

use bevy_math::Vec2;
use tiny_sort::stable::sort;

use crate::{
    games::swordcraft::{
        model::{FighterId, Gear, Hand, Kit, KitEstimate, Ranks, Role, Side, Tier, Wing},
        scenario::{Army, Squad, SquadSource, Step, unused_name},
    },
    text::{Label, LabelKind, Quota, Vocabulary},
};

/// A squad at the start of the battle, after the army was reshaped and the doctrine made its detachments.
#[derive(Debug, Clone, Default)]
pub struct SquadSpec {
    pub name: String,
    pub side: Side,
    /// An index into `Deployment::warbands`.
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
    pub(super) first: FighterId,
    /// For a spare squad, one of each kit that it may come to have.
    pub(super) members: Vec<Member>,
}

#[derive(Debug, Clone)]
pub(super) struct Member {
    pub name: Option<Label>,
    pub gear: Gear,
    /// `None` until the army's left-handers are dealt out.
    pub hand: Option<Hand>,
    pub is_protected: bool,
    /// They have not come, but keep their place until everyone else has been given theirs.
    pub is_absent: bool,
}

impl Member {
    pub(super) fn unnamed(gear: Gear) -> Self {
        Self { name: None, gear, hand: None, is_protected: false, is_absent: false }
    }

    pub(super) fn tier(&self) -> Tier {
        if self.is_protected { Tier::Sheltered } else { self.gear.kit.tier() }
    }
}

/// The position that a defending warband holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stronghold {
    pub kind: GroundKind,
    /// Where the middle of the line stands.
    pub at: Vec2,
    /// The width (m) that the enemy must come through.
    pub width: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GroundKind {
    BridgeMouth,
    Gap,
    Hill,
    Open,
}

impl Stronghold {
    pub fn is_a_gap(self) -> bool {
        matches!(self.kind, GroundKind::BridgeMouth | GroundKind::Gap)
    }
}

impl SquadSpec {
    pub(super) fn new(name: String, side: Side, members: Vec<Member>) -> Self {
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
    pub(super) fn split_off(&mut self, name: String, mut places: Vec<usize>) -> Self {
        sort(&mut places);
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

    /// Takes the absent out of a squad that has formed its ranks, and closes the gaps.
    pub(super) fn leave_out_the_absent(&mut self) {
        if self.members.iter().any(|member| member.is_absent) {
            let absent = Vec::from_iter((0..self.members.len()).filter(|&index| self.members[index].is_absent));
            self.ranks.close_up(|id| !absent.contains(&id.index()));
            self.ranks.renumber(|id| FighterId(id.0 - absent.partition_point(|&index| index < id.index()) as u16));
            self.members.retain(|member| !member.is_absent);
        }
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

/// One squad for each of the army's troops that has anyone who may come. The absent are enlisted too, so that nobody else
/// changes squad or wing for want of them, unless a size or a quota is to make up for them.
pub(super) fn enlist(side: Side, army: &Army) -> Vec<SquadSpec> {
    let troops = army.troops();
    let squads = army.plans_of(&troops).into_iter().zip(troops).map(|(plan, troop)| {
        let written = match troop.source {
            SquadSource::Statement(index) => army.squads[index].clone(),
            _ => Squad::default(),
        };
        let is_made_up = army.is_reshaped() || troop.warband.is_some_and(|index| army.warbands[index].size.is_some());
        let people = troop.people.iter().map(|&index| &army.people[index]);
        let named =
            people.filter(|person| person.may_come() || (person.is_absent && !is_made_up)).map(|person| Member {
                is_absent: person.is_absent,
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
    let mut squads = Vec::from_iter(squads.filter(|squad| !squad.members.is_empty()));
    let has_come = |squad: &&SquadSpec| squad.members.iter().any(|member| !member.is_absent);
    let fielded = Vec::from_iter(squads.iter().filter(has_come).map(|squad| squad.written_warband));
    squads.retain(|squad| fielded.contains(&squad.written_warband));
    squads
}

/// Whether every squad was placed by hand. Such squads keep the order that they were written in.
pub(super) fn is_all_placed(squads: &[SquadSpec]) -> bool {
    squads.iter().all(|squad| squad.written.at.is_some())
}

/// `base`, numbered if one of `squads` already has that name.
pub(super) fn fresh_name(base: &str, squads: &[SquadSpec]) -> String {
    unused_name(base, |name| squads.iter().any(|squad| squad.name.eq_ignore_ascii_case(name)))
}
