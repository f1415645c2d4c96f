//! The range that an estimate is drawn from.

/// The range that an estimate is drawn from. Half of the draws fall on each side of `middle`, and their density falls
/// linearly to zero at `low` and `high`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct EstimateRange {
    pub middle: f32,
    pub low: f32,
    pub high: f32,
}

impl EstimateRange {
    pub fn between(low: f32, high: f32) -> Self {
        Self { middle: low.midpoint(high), low, high }
    }

    pub fn exactly(value: f32) -> Self {
        Self::between(value, value)
    }

    pub fn is_pinned(self) -> bool {
        self.low == self.high
    }

    /// The value at `draw`, which runs from -1 (`low`) through 0 (`middle`) to 1 (`high`).
    pub fn at(self, draw: f32) -> f32 {
        self.middle + draw * if draw < 0.0 { self.middle - self.low } else { self.high - self.middle }
    }
}
