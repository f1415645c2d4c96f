//! One bomb, and the damage that it does to a facility.

/// The facility that is being bombed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RaidTarget {
    /// The damage that it can still take.
    pub room: u16,
}

impl RaidTarget {
    /// The total damage once `bomb` has rolled `face`, capped at what the target can take.
    pub fn after(self, damage: u16, bomb: Bomb, face: u8) -> u16 {
        (damage + u16::from(face) + bomb.bonus).min(self.room)
    }
}

/// One bomber's damage: a die roll plus `bonus`.
#[derive(Debug, Clone, Copy)]
pub struct Bomb {
    pub is_best_of_two: bool,
    pub bonus: u16,
}

impl Bomb {
    /// The chance of rolling `face`, in 36ths.
    pub fn chance_in_36ths(self, face: u8) -> u8 {
        if self.is_best_of_two { 2 * face - 1 } else { 6 }
    }
}
