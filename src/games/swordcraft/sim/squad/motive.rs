//! Why an order scored as it did: the consideration that decided it, with its numbers.

use crate::games::swordcraft::{
    deployment::GroundKind,
    model::{SquadId, Wing},
};

/// Standing fighters of each side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LocalOdds {
    pub friends: u16,
    pub foes: u16,
}

/// Every `gap` is in metres, to the nearest enemy or to the squad named.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Motive {
    #[default]
    NothingBetter,
    Planned {
        step: u8,
    },
    Closing {
        gap: f32,
        open: Option<Wing>,
    },
    StandOff {
        seconds: f32,
    },
    UnderFire {
        gap: f32,
    },
    Near {
        gap: f32,
        odds: LocalOdds,
    },
    InContact {
        fighting: u16,
        standing: u16,
        odds: LocalOdds,
    },
    NobodyLeftToHelp {
        gap: f32,
    },
    GoodGround {
        kind: GroundKind,
        gap: f32,
    },
    Refusing {
        gap: f32,
    },
    LastStretch {
        gap: f32,
    },
    Shooters {
        squad: SquadId,
        gap: f32,
    },
    TheirBacks {
        squad: SquadId,
        gap: f32,
    },
    GoingRound {
        wing: Wing,
        gap: f32,
    },
    FlankThreat {
        wing: Wing,
        squad: SquadId,
        standing: u16,
        gap: f32,
    },
    NotNeeded {
        standing: u16,
        started: u16,
    },
    Hole {
        standing: u16,
        started: u16,
    },
    Wavering {
        odds: LocalOdds,
    },
    Locked {
        seconds: f32,
    },
    Outnumbered {
        odds: LocalOdds,
        open: Option<Wing>,
    },
    Scattered {
        metres: f32,
        seams: u16,
    },
    InRange {
        gap: f32,
        shots: u16,
    },
    OutOfRange {
        gap: f32,
        range: f32,
    },
    GivingGround {
        gap: f32,
    },
    Protecting {
        ward: SquadId,
        squad: SquadId,
        gap: f32,
    },
    Prey {
        squad: SquadId,
        standing: u16,
        gap: f32,
    },
    Behind {
        squad: SquadId,
        gap: f32,
    },
    Patients {
        down: u16,
        hurt: u16,
    },
    Point {
        distance: f32,
        held_seconds: f32,
    },
    TheirFlag {
        distance: f32,
    },
    Escort {
        distance: f32,
    },
    OurFlag {
        distance: f32,
    },
}
