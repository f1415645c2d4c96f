//! What a warband's commander can decide, and the jobs that they give to parties.

use super::SquadId;
use crate::text::vocabulary;

/// What a party is there to do. Squads of one warband that stand together and have the same job are a party.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Job {
    /// Beat the enemy and, if there is one, bring back their flag.
    #[default]
    Fight,
    /// The party is waiting for its commander's word, and fights meanwhile.
    Unassigned,
    /// Form up at the spawn, where nobody can be hurt.
    Gather,
    /// Walk to that squad, and take its job.
    Join(SquadId),
    /// Walk back to the ground that the doctrine holds.
    Return,
    /// Take and hold the point with that index.
    Point(usize),
    GuardFlag,
    /// Stay with the allies named by the mid-battle command with that index.
    Support(usize),
}

vocabulary! {
    /// A kind of decision. A commander scores the best of each kind, and takes the highest.
    #[derive(Default)]
    pub enum Move: "a commander's move" {
        #[default]
        CarryOn = "carry on",
        Send = "send a party",
        Reinforce = "reinforce",
        LeaveSentry = "leave a sentry",
        GiveUp = "give up a point",
        Merge = "merge",
        Raid = "raid their healers",
    }
}
