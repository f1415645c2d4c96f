//! The warbands of a side, each of which deploys as a small army under its own commander.

use bevy_math::Vec2;
use tiny_sort::stable::sort_by_key;

use super::{Deployment, Spawn, SquadSpec};
use crate::{
    games::swordcraft::{
        model::{Doctrine, DoctrineParams, Side, SquadId},
        scenario::{Army, Scenario},
    },
    text::{Label, Vocabulary},
};

/// The greatest distance (m) between the two front ranks at the start.
const LONGEST_APPROACH: f32 = 60.0;

#[derive(Debug, Clone)]
pub struct WarbandSpec {
    /// `None` for the squads in no named warband, which are usually the whole side.
    pub name: Option<Label>,
    pub side: Side,
    /// An index into [`Army::warbands`].
    pub written: Option<usize>,
    pub doctrine: Doctrine,
    /// The middle of its front rank. `None` if it is not placed and has the side's whole front to itself.
    pub start: Option<Vec2>,
    /// The width (m) of its share of the front.
    pub frontage: f32,
    /// `None` if its side has no respawn.
    pub spawn: Option<Spawn>,
    /// The spare squad that is sent for the enemy's healers, if they have any.
    pub raiders: Option<SquadId>,
}

/// Groups a side's squads by warband, in the order written. Squads in no warband come first.
pub fn split_by_warband(mut squads: Vec<SquadSpec>) -> Vec<Vec<SquadSpec>> {
    sort_by_key(&mut squads, |squad| squad.written_warband);
    squads.chunk_by(|a, b| a.written_warband == b.written_warband).map(<[_]>::to_vec).collect()
}

/// An empty army with the settings that apply to one warband: its own, or else the side's.
pub fn settings(army: &Army, warband: Option<usize>) -> Army {
    let own = warband.map(|index| &army.warbands[index]);
    let Army { ranks, spacing, lefty_placement, .. } = *army;
    let doctrine = own.and_then(|own| own.doctrine).unwrap_or(army.doctrine);
    let formation = army.formation_of(warband);
    Army { doctrine, formation, ranks, spacing, lefty_placement, ..Army::default() }
}

/// How far (m) a front rank starts from its own edge of the arena.
pub fn start_depth(arena: Vec2) -> f32 {
    (arena.y / 4.0).max((arena.y - LONGEST_APPROACH) / 2.0)
}

/// One warband for each of `parts`. Unless placed, they share the front from left to right in proportion to their
/// sizes.
pub fn specs(side: Side, scenario: &Scenario, parts: &[Vec<SquadSpec>]) -> Vec<WarbandSpec> {
    let (army, arena) = (&scenario.armies[side], scenario.arena);
    let written = |squads: &[SquadSpec]| squads[0].written_warband.map(|index| &army.warbands[index]);
    let heads = |squads: &[SquadSpec]| squads.iter().map(|squad| squad.members.len()).sum::<usize>() as f32;
    let (all, mut left) = (parts.iter().map(|part| heads(part)).sum::<f32>(), -arena.x / 2.0);
    let spec = |squads: &Vec<SquadSpec>| {
        let (frontage, own) = (arena.x * heads(squads) / all, written(squads));
        left += frontage;
        let lane = (parts.len() > 1).then(|| side.to_field(arena, left - frontage / 2.0, start_depth(arena)));
        let (name, start) = (own.map(|own| own.name.clone()), own.and_then(|own| own.at).or(lane));
        WarbandSpec {
            name,
            side,
            written: squads[0].written_warband,
            doctrine: settings(army, squads[0].written_warband).doctrine,
            start,
            frontage,
            spawn: None,
            raiders: None,
        }
    };
    parts.iter().map(spec).collect()
}

impl WarbandSpec {
    /// The warband's name, or else its side's: "Ravens", or "Gold".
    pub fn title(&self) -> String {
        self.name.as_ref().map_or(self.side.title(), Label::to_string)
    }
}

impl Deployment {
    pub fn warband_of(&self, squad: &SquadSpec) -> &WarbandSpec {
        &self.warbands[squad.warband]
    }

    pub fn squads_in<'a>(&'a self, warband: &'a WarbandSpec) -> impl Iterator<Item = &'a SquadSpec> {
        self.squads.iter().filter(move |squad| std::ptr::eq(self.warband_of(squad), warband))
    }

    pub fn doctrine_params(&self, squad: SquadId) -> &'static DoctrineParams {
        self.warband_of(self.squad(squad)).doctrine.params()
    }

    /// Whether the squad is one that the adviser, the card and the debrief are about: Gold's, and in the `ours` warband
    /// if there is one.
    pub fn is_ours(&self, squad: &SquadSpec) -> bool {
        squad.side == Side::Gold
            && self.scenario.armies[Side::Gold].our_warband().is_none_or(|ours| squad.written_warband == Some(ours))
    }

    pub fn our_squads(&self) -> impl Iterator<Item = &SquadSpec> + Clone {
        self.squads.iter().filter(|squad| self.is_ours(squad))
    }

    /// The name of our warband, or else "Gold".
    pub fn our_name(&self) -> String {
        self.scenario.armies[Side::Gold].ours.as_ref().map_or(Side::Gold.title(), Label::to_string)
    }
}
