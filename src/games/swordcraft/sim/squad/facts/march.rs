//! A squad's formation: its position, facing and movement.

use crate::games::swordcraft::sim::world::prelude::*;

/// The cosines of the least and the most that a refused end is bent back by: 60° and 120°.
const BENDS: (f32, f32) = (0.5, -0.5);

/// The point at which one end of a line bends back to meet flankers.
#[derive(Debug, Clone, Copy)]
pub struct Hinge {
    pub from_the_middle: f32,
    /// The facing of the fighters beyond the hinge.
    facing: Vec2,
}

/// The position and motion of a squad's formation.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct FormationState {
    /// The middle of the front rank.
    pub anchor: Vec2,
    pub facing: Vec2,
    pub velocity: Vec2,
    /// Where the anchor is heading.
    pub goal: Vec2,
    /// The squad has broken ranks, to get past terrain or to rush, and will have to form up again.
    pub is_filing: bool,
    pub hinges: EnumMap<Wing, Option<Hinge>>,
}

impl FormationState {
    pub fn new(spec: &SquadSpec, misstep: Vec2) -> Self {
        Self { anchor: spec.anchor + misstep, facing: spec.facing, goal: spec.anchor, ..Self::default() }
    }

    /// Converts a field position to metres right of, and ahead of, the anchor.
    pub fn to_local(self, at: Vec2) -> Vec2 {
        Vec2::new((at - self.anchor).dot(right_of(self.facing)), (at - self.anchor).dot(self.facing))
    }

    pub fn to_field(self, local: Vec2) -> Vec2 {
        self.anchor + right_of(self.facing) * local.x + self.facing * local.y
    }

    pub fn place(&self, place: &Place) -> Vec2 {
        let Some((hinge, facing)) = self.bend(place) else { return place.at(self.anchor, self.facing) };
        place.at(self.anchor + (right_of(self.facing) - right_of(facing)) * hinge, facing)
    }

    pub fn is_refused(&self, place: &Place) -> bool {
        self.bend(place).is_some()
    }

    pub fn facing_at(&self, place: &Place) -> Vec2 {
        self.bend(place).map_or(self.facing, |(_, facing)| facing)
    }

    /// For a place beyond a hinge: the hinge's distance (m) right of the middle, and the facing of the bent end.
    fn bend(&self, place: &Place) -> Option<(f32, Vec2)> {
        let wing = Wing::at(place.offset.x);
        let hinge = self.hinges[wing].filter(|hinge| place.offset.x.abs() > hinge.from_the_middle)?;
        Some((hinge.from_the_middle * wing.sign(), hinge.facing))
    }

    /// A hinge that turns the end on `wing` to face `threat`, as nearly as it can.
    pub fn hinge(&self, wing: Wing, from_the_middle: f32, threat: Vec2) -> Hinge {
        let towards = self.to_local(threat) - Vec2::X * from_the_middle * wing.sign();
        let is_behind = towards.x * wing.sign() < 0.0 && towards.y < 0.0;
        let ahead = if is_behind { BENDS.1 } else { towards.normalize_or_zero().y.clamp(BENDS.1, BENDS.0) };
        let outwards = right_of(self.facing) * wing.sign() * (1.0 - ahead * ahead).sqrt();
        Hinge { from_the_middle, facing: self.facing * ahead + outwards }
    }
}
