//! Keeps the cheapest of the things that it is offered.

use std::hint::select_unpredictable;

use super::Bounded;

#[derive(Clone, Copy)]
pub struct Least<T> {
    pub cost: f32,
    pub item: Option<T>,
}

impl<T> Default for Least<T> {
    fn default() -> Self {
        Self::under(f32::INFINITY)
    }
}

impl<T> Least<T> {
    /// Takes only what costs less than `cost`.
    pub fn under(cost: f32) -> Self {
        Self { cost, item: None }
    }

    /// Of equals, the first is kept. It has no branch, since which is cheaper cannot be foreseen.
    #[inline(always)]
    pub fn offer(&mut self, cost: f32, item: T) {
        self.item = select_unpredictable(cost < self.cost, Some(item), self.item.take());
        self.cost = cost.at_most(self.cost);
    }
}
