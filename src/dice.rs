//! Seeded random streams that give the same draws on every platform.

use rand::RngExt;
use rand_pcg::Pcg32;

/// Every way that four dice can fall, the first changing fastest. A look-up is far quicker than dividing.
static THROWS: [[u8; 4]; 1296] = {
    let (mut throws, mut way) = ([[0; 4]; 1296], 0);
    while way < 1296 {
        throws[way] = [(way % 6) as u8 + 1, (way / 6 % 6) as u8 + 1, (way / 36 % 6) as u8 + 1, (way / 216) as u8 + 1];
        way += 1;
    }
    throws
};

/// Identifies one battle by its seed and run number. Runs count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct RunId {
    pub seed: u32,
    pub run: u32,
}

impl RunId {
    /// The id for this run as a continuation from part-way through run number `trunk`. Its seed is scrambled, so its
    /// draws are independent of the ordinary runs'.
    pub fn branching_from(self, trunk: u32) -> Self {
        Self { seed: scramble(u64::from(self.seed) << 32 | u64::from(trunk)) as u32, ..self }
    }

    /// The id of one of many runs that are never fought, whose draws are independent of this run's and of each other's.
    pub fn stand_in(self, number: u32) -> Self {
        self.branching_from(!number)
    }
}

/// One of a run's independent random streams.
#[derive(Debug, Clone)]
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(id: RunId, stream: u32) -> Self {
        // PCG streams with similar seeds are correlated, so both the state and the stream selector are scrambled.
        let run = scramble(u64::from(id.seed) << 32 | u64::from(id.run));
        let state = scramble(run ^ scramble(u64::from(stream)));
        Self(Pcg32::new(state, scramble(state)))
    }

    /// A new stream, seeded from this one.
    pub fn fork(&mut self) -> Self {
        let state = scramble(self.0.random());
        Self(Pcg32::new(state, scramble(state)))
    }

    /// True with probability `p`.
    pub fn chance(&mut self, p: f32) -> bool {
        self.0.random::<f32>() < p
    }

    /// A uniform draw between `low` and `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// A whole number from 0 up to, but not including, `count`.
    #[inline(always)]
    pub fn below(&mut self, count: u32) -> u32 {
        self.0.random_range(0..count)
    }

    /// Up to four six-sided dice, from one draw.
    #[inline(always)]
    pub fn roll<const DICE: usize>(&mut self) -> [u8; DICE] {
        *THROWS[self.below(const { 6_u32.pow(DICE as u32) }) as usize].first_chunk().expect("there are at most four")
    }

    /// Rolls `count` six-sided dice and counts those that show `value` or less. It makes the same draws as calling
    /// [`Self::roll`] for four dice at a time.
    #[inline]
    pub fn hits(&mut self, count: u16, value: u8) -> u16 {
        const ONE_PER_BYTE: u32 = 0x0101_0101;
        // Four dice are compared at once, one in each byte. A byte keeps its top bit unless its face exceeds `value`,
        // and the multiplication sums those bits.
        let mut throw = |mask: u32| {
            (((ONE_PER_BYTE * (0x80 + u32::from(value)) - u32::from_le_bytes(self.roll())) >> 7) & mask)
                .wrapping_mul(ONE_PER_BYTE)
                >> 24
        };
        (0..count.div_ceil(4)).map(|thrown| throw(ONE_PER_BYTE >> (32 - 8 * (count - 4 * thrown).min(4)))).sum::<u32>()
            as u16
    }

    /// An approximately standard normal draw: the sum of three uniform draws, which needs no `ln` or `cos`.
    pub fn bell(&mut self) -> f32 {
        self.between(-1.0, 1.0) + self.between(-1.0, 1.0) + self.between(-1.0, 1.0)
    }
}

/// The SplitMix64 finaliser: inputs one bit apart give unrelated outputs.
fn scramble(value: u64) -> u64 {
    let mut bits = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
