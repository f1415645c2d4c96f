//! What air hits and submarine hits leave of one army. They are limited in what they can destroy, so they do not follow
//! its decline.

use std::ops::Range;

use enum_map::enum_map;

use super::spread::Decline;
use crate::games::axis::volley::{HitKind, Hits};

/// Mixes of limited hits that differ only in the count of one kind.
#[derive(Clone, Copy)]
pub struct Series(usize);

impl Series {
    /// Any number of submarine hits, and no air hit.
    pub const SUBMARINES: Self = Self(0);

    /// Any number of air hits, with so many submarine hits.
    pub fn air_with(submarine_hits: usize) -> Self {
        Self(submarine_hits + 1)
    }

    /// The kind of its hits, unless it has both.
    pub fn only_kind(self) -> Option<HitKind> {
        [HitKind::Submarine, HitKind::Air].get(self.0).copied()
    }

    pub fn hits(self, count: usize) -> Hits {
        if self.0 == 0 { limited_hits(0, count as u16) } else { limited_hits(count as u16, self.0 as u16 - 1) }
    }
}

pub fn limited_hits(air: u16, submarine: u16) -> Hits {
    enum_map! { HitKind::Air => air, HitKind::Submarine => submarine, HitKind::Other => 0 }
}

/// The declines of what each count of a series, from `least` up, leaves of an army.
#[derive(Default)]
pub struct KnownCounts {
    pub least: usize,
    pub declines: Vec<Decline>,
}

/// The counts of each series that have been needed so far.
#[derive(Default)]
pub struct Casualties {
    /// The two series that have one kind of hit, which are all that most armies need.
    plain: [KnownCounts; 2],
    mixed: Vec<KnownCounts>,
}

impl Casualties {
    /// `None` unless all of `counts` are known.
    #[inline]
    pub fn get(&self, series: Series, counts: Range<usize>) -> Option<&[Decline]> {
        let KnownCounts { least, declines } = self.plain.get(series.0).or_else(|| self.mixed.get(series.0 - 2))?;
        declines.get(counts.start.wrapping_sub(*least)..counts.end.wrapping_sub(*least))
    }

    pub fn of(&mut self, series: Series) -> &mut KnownCounts {
        let Some(place) = series.0.checked_sub(2) else { return &mut self.plain[series.0] };
        self.mixed.resize_with(self.mixed.len().max(place + 1), KnownCounts::default);
        &mut self.mixed[place]
    }
}
