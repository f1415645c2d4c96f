//! The warbands of a side, each of which deploys as a small army under its own commander.

use super::{deploy::start_depth, *};
use crate::sorting::Arrange;

#[derive(Debug, Clone)]
pub struct WarbandSpec {
    /// `None` for those who are in no warband, which is usually the whole side.
    pub name: Option<Label>,
    pub side: Side,
    /// Its place among those that the side has written.
    pub written: Option<usize>,
    pub doctrine: Doctrine,
    /// The middle of its front rank, unless it has the side's whole front to itself; and the frontage that is its own.
    pub start: Option<Vec2>,
    pub frontage: f32,
}

/// A side's squads by warband, in the order written. Those in none come first.
pub fn parted(mut squads: Vec<SquadSpec>) -> Vec<Vec<SquadSpec>> {
    squads.arrange_by_key(|squad| squad.of);
    squads.chunk_by(|a, b| a.of == b.of).map(<[_]>::to_vec).collect()
}

/// The side's settings as one warband has them, with nobody in it.
pub fn settings(army: &Army, warband: Option<usize>) -> Army {
    let own = warband.map(|index| &army.warbands[index]);
    let Army { ranks, spacing, lefty_placement, .. } = *army;
    let doctrine = own.and_then(|own| own.doctrine).unwrap_or(army.doctrine);
    let formation = own.and_then(|own| own.formation).or(army.formation);
    Army { doctrine, formation, ranks, spacing, lefty_placement, ..Army::default() }
}

/// Those that are not placed share the front from left to right, by their numbers.
pub fn specs(side: Side, scenario: &Scenario, parts: &[Vec<SquadSpec>]) -> Vec<WarbandSpec> {
    let (army, arena) = (&scenario.armies[side], scenario.arena);
    let written = |squads: &[SquadSpec]| squads[0].of.map(|index| &army.warbands[index]);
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
            written: squads[0].of,
            doctrine: settings(army, squads[0].of).doctrine,
            start,
            frontage,
        }
    };
    parts.iter().map(spec).collect()
}

impl WarbandSpec {
    /// "Ravens", or "Gold".
    pub fn title(&self) -> String {
        self.name.as_ref().map_or(self.side.title(), Label::to_string)
    }
}

impl Deployment {
    pub fn warband_of(&self, squad: &SquadSpec) -> &WarbandSpec {
        &self.warbands[squad.warband]
    }

    pub fn drill(&self, squad: SquadId) -> &'static Drill {
        self.warband_of(self.squad(squad)).doctrine.drill()
    }

    /// Whether the adviser, the card and the debrief are about it.
    pub fn is_ours(&self, squad: &SquadSpec) -> bool {
        squad.side == Side::Gold
            && self.scenario.armies[Side::Gold].our_warband().is_none_or(|ours| squad.of == Some(ours))
    }

    pub fn our_squads(&self) -> impl Iterator<Item = &SquadSpec> + Clone {
        self.squads.iter().filter(|squad| self.is_ours(squad))
    }

    /// "Ravens", or "Gold".
    pub fn our_name(&self) -> String {
        self.scenario.armies[Side::Gold].ours.as_ref().map_or(Side::Gold.title(), Label::to_string)
    }
}
