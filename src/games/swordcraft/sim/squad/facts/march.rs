//! Where a squad's formation stands and is going.

use super::*;

#[derive(Component, Debug, Clone, Copy, Default)]
pub struct March {
    /// The middle of the front rank.
    pub anchor: Vec2,
    pub facing: Vec2,
    pub velocity: Vec2,
    /// Where it is making for.
    pub goal: Vec2,
    /// It has broken ranks, to get past terrain or to rush, and will have to form up again.
    pub is_filing: bool,
}

impl March {
    pub fn new(spec: &SquadSpec) -> Self {
        Self { anchor: spec.anchor, facing: spec.facing, goal: spec.anchor, ..Self::default() }
    }

    /// As metres right of, and ahead of, the anchor.
    pub fn to_local(self, at: Vec2) -> Vec2 {
        Vec2::new((at - self.anchor).dot(right_of(self.facing)), (at - self.anchor).dot(self.facing))
    }

    pub fn to_field(self, local: Vec2) -> Vec2 {
        self.anchor + right_of(self.facing) * local.x + self.facing * local.y
    }

    pub fn place(&self, place: &Place) -> Vec2 {
        place.at(self.anchor, self.facing)
    }
}
