//! `max` and `min` for figures that are never NaN. The standard ones spend most of their time on NaN, and in a browser
//! they are calls.

use bevy_math::Vec2;

pub trait Bounded: Sized {
    fn at_least(self, least: Self) -> Self;

    fn at_most(self, most: Self) -> Self;
}

impl Bounded for f32 {
    #[inline(always)]
    fn at_least(self, least: Self) -> Self {
        if self > least { self } else { least }
    }

    #[inline(always)]
    fn at_most(self, most: Self) -> Self {
        if self < most { self } else { most }
    }
}

impl Bounded for Vec2 {
    #[inline(always)]
    fn at_least(self, least: Self) -> Self {
        Self::new(self.x.at_least(least.x), self.y.at_least(least.y))
    }

    #[inline(always)]
    fn at_most(self, most: Self) -> Self {
        Self::new(self.x.at_most(most.x), self.y.at_most(most.y))
    }
}
