//! What other squads can see of a squad.

use super::{FormationState, SquadState};
use crate::games::swordcraft::sim::world::prelude::*;

/// A squad with a fighter this far (m) beyond its ranks is scattered.
const SCATTERED_BY: f32 = 8.0;
/// The spacing (m) from which another rank fits between the files.
const OPEN_ORDER: f32 = 2.0;

#[derive(Debug, Clone, Copy, Default)]
pub struct SquadSummary {
    pub id: SquadId,
    pub side: Side,
    pub warband: usize,
    /// The squad that leads its party.
    pub party: SquadId,
    pub job: Job,
    pub role: Role,
    pub order: Order,
    pub(super) has_their_flank: bool,
    pub(super) command: Option<usize>,
    /// The foremost tier among its standing fighters.
    pub tier: Tier,
    pub standing: u16,
    /// How many it had at the start of this fight.
    pub strength: u16,
    /// How many of its standing fighters are healers, banners or protected.
    pub sheltered: u16,
    /// How many of its fighters are at measure with an enemy, or nearer.
    pub fighting: u16,
    /// The mean reach (m) of the front rank's main weapons.
    pub reach: f32,
    pub shots: u16,
    pub range: f32,
    pub centre: Vec2,
    pub march: FormationState,
    /// The width and depth of its ranks (m).
    pub size: Vec2,
    /// There is room to walk between its files.
    pub is_in_open_order: bool,
    /// The box round its fighters, as metres right of and ahead of the anchor.
    low: Vec2,
    high: Vec2,
    /// No fighter is further than this (m) from `centre`.
    radius: f32,
    pub is_far_from_the_enemy: bool,
}

impl SquadSummary {
    pub(super) fn empty(id: SquadId, side: Side, party: SquadId) -> Self {
        Self { id, side, party, ..Self::default() }
    }

    pub(super) fn under(self, id: SquadId) -> Self {
        Self { id, ..self }
    }

    pub(super) fn in_party(self, party: SquadId) -> Self {
        Self { party, ..self }
    }

    pub(super) fn of(
        id: SquadId,
        spec: &SquadSpec,
        ranks: &Ranks,
        march: FormationState,
        state: &SquadState,
        snapshot: &Snapshot,
    ) -> Self {
        let mut summary = Self {
            id,
            side: spec.side,
            warband: spec.warband,
            job: state.job,
            strength: state.strength,
            role: spec.role,
            order: state.order,
            has_their_flank: state.has_their_flank,
            command: state.heard.filter(|_| state.is_obeying()).map(|heard| heard.command),
            tier: Tier::Sheltered,
            standing: ranks.places().len() as u16,
            march,
            size: Vec2::new(ranks.width(), ranks.depth()),
            is_in_open_order: ranks.spacing() >= OPEN_ORDER,
            low: Vec2::MAX,
            high: Vec2::MIN,
            ..Self::default()
        };
        for fighter in ranks.places().iter().map(|place| &snapshot[place.fighter]) {
            let local = march.to_local(fighter.at);
            (summary.low, summary.high) = (summary.low.at_most(local), summary.high.at_least(local));
            summary.centre += fighter.at;
            summary.tier = summary.tier.min(fighter.tier);
            summary.sheltered += u16::from(fighter.tier == Tier::Sheltered);
            summary.fighting += u16::from(fighter.is_engaged);
        }
        let front = ranks.places().iter().take_while(|place| place.is_in_front);
        let reach = |place: &Place| ESTIMATES.weapons[snapshot[place.fighter].gear.kit.estimate().weapon].reach;
        summary.reach = front.clone().map(reach).sum::<f32>() / front.count().max(1) as f32;
        summary.centre /= f32::from(summary.standing.max(1));
        let middle = march.to_local(summary.centre);
        summary.radius = (summary.high - middle).at_least(middle - summary.low).length();
        summary
    }

    /// Whether the gap to `other` is under `metres`. Quick for squads that are far apart.
    pub fn is_within(&self, metres: f32, other: &Self) -> bool {
        self.may_be_within(metres, other) && self.gap_to(other) < metres
    }

    /// False only if the gap to `other` is surely over `metres`.
    pub fn may_be_within(&self, metres: f32, other: &Self) -> bool {
        let most = metres + self.radius + other.radius;
        self.centre.distance_squared(other.centre) < most * most
    }

    /// The squad's actual frontage (m), which is less than its ranks' once a bridge or a fight has bunched it.
    pub fn breadth(&self) -> f32 {
        (self.high.x - self.low.x).at_most(self.size.x)
    }

    /// Whether its fighters are spread over much more ground than its ranks take.
    pub fn is_scattered(&self) -> bool {
        self.radius > self.size.x / 2.0 + SCATTERED_BY
    }

    /// Whether more than half of the squad is fighting.
    pub fn is_tied_down(&self) -> bool {
        self.fighting * 2 > self.standing
    }

    /// The point of the squad's bounding box that is nearest to `to`.
    pub fn nearest_to(&self, to: Vec2) -> Vec2 {
        self.march.to_field(self.march.to_local(to).at_least(self.low).at_most(self.high))
    }

    pub fn distance_squared(&self, to: Vec2) -> f32 {
        let local = self.march.to_local(to);
        local.distance_squared(local.at_least(self.low).at_most(self.high))
    }

    /// The approximate distance (m) between two squads' bounding boxes.
    pub fn gap_to(&self, other: &Self) -> f32 {
        other.distance_squared(self.nearest_to(other.nearest_to(self.centre))).sqrt()
    }

    pub(super) fn corners(&self) -> [Vec2; 4] {
        let (low, high) = (self.low, self.high);
        [low, high, Vec2::new(low.x, high.y), Vec2::new(high.x, low.y)].map(|corner| self.march.to_field(corner))
    }
}
