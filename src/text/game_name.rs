//! The names that a game goes by in scenario text and on screen.

/// Every game that a `game` statement may name.
pub(super) type Games = &'static [GameName];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameName {
    /// What a `game` statement accepts, in lower case. The first is the canonical spelling.
    pub spellings: &'static [&'static str],
    /// The name shown to users.
    pub label: &'static str,
}

impl GameName {
    /// The canonical spelling, which the writer uses.
    pub fn name(self) -> &'static str {
        self.spellings[0]
    }
}
