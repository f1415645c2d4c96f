//! The order in which the solver visits one side's armies.

use super::spread::ArmyId;
use crate::games::axis::{
    force::{Force, Piece, PieceSet},
    units::Unit,
};

/// An index into [`Families`].
pub type FamilyId = usize;

/// Armies that fight with the same pieces, apart from their submarines.
struct Family {
    /// The pieces that they share.
    core: Force,
    /// The first army that was added.
    eldest: ArmyId,
    /// Each with its [`strength`], from the strongest down.
    members: Vec<(ArmyId, usize)>,
}

/// Any change to an army makes it a later member of its family, or moves it to a weaker family.
#[derive(Default)]
pub struct Families {
    all: Vec<Family>,
    /// Grouped by the [`strength`] of the core.
    pub by_strength: Vec<Vec<FamilyId>>,
}

impl Families {
    /// Returns the first army that was added to the same family.
    pub fn add(&mut self, army: ArmyId, force: &Force, submarines: PieceSet) -> ArmyId {
        let core = force.without(submarines);
        self.by_strength.resize(self.by_strength.len().max(strength(&core) + 1), Vec::new());
        let equals = &mut self.by_strength[strength(&core)];
        let family = equals.iter().copied().find(|&family| self.all[family].core == core).unwrap_or_else(|| {
            equals.push(self.all.len());
            self.all.push(Family { core, eldest: army, members: Vec::new() });
            self.all.len() - 1
        });
        let (members, strength) = (&mut self.all[family].members, strength(force));
        members.insert(members.partition_point(|&(_, other)| other >= strength), (army, strength));
        self.all[family].eldest
    }

    pub fn eldest(&self, family: FamilyId) -> ArmyId {
        self.all[family].eldest
    }

    /// The member at `place`. A family may gain members while it is being visited, so it cannot lend an iterator.
    #[inline]
    pub fn member(&self, family: FamilyId, place: usize) -> Option<ArmyId> {
        self.all[family].members.get(place).map(|&(army, _)| army)
    }

    pub fn members(&self, family: FamilyId) -> impl ExactSizeIterator<Item = ArmyId> {
        self.all[family].members.iter().map(|&(army, _)| army)
    }
}

/// A measure that falls with every hit, retreat and submersion.
fn strength(force: &Force) -> usize {
    let undamaged = [Unit::Carrier, Unit::Battleship, Unit::NewShip1, Unit::NewShip2].map(Piece::plain);
    force.size() as usize + undamaged.into_iter().map(|ship| usize::from(force[ship])).sum::<usize>()
}
