//! The layout of a squad's ranks, and how they close up when a fighter drops.

use bevy::ecs::prelude::Component;
use bevy_math::Vec2;
use tiny_sort::stable::sort_by_key;

use super::{FighterId, Formation, Tier, right_of};

/// The distance between ranks (m): close enough for a spear to strike past the rank in front.
pub const RANK_DEPTH: f32 = 0.9;
/// How far a wedge's sides trail, per metre from its point.
const WEDGE_SWEEP: f32 = 0.6;
/// The widest spacing (m) that a rank opens out to, to cover the frontage.
const WIDEST_SPACING: f32 = 2.4;
/// How far (m) a fighter will step up to relieve someone in the front rank.
const RELIEF: f32 = 2.5;

/// One fighter's position in the ranks.
#[derive(Debug, Clone, Copy)]
pub struct Place {
    pub fighter: FighterId,
    pub tier: Tier,
    /// The rank's number within its tier, from 0.
    rank: u16,
    /// Metres to the right of, and behind, the middle of the front rank.
    pub offset: Vec2,
    pub is_in_front: bool,
}

/// The layout of a squad's standing fighters, relative to the middle of its front rank.
#[derive(Component, Debug, Clone, Default)]
pub struct Ranks {
    /// Front to back, and left to right within a rank.
    places: Vec<Place>,
    files: usize,
    most_files: usize,
    shape: Formation,
    spacing: f32,
    /// The frontage (m) that narrower ranks open out to cover.
    cover: f32,
    size: Vec2,
}

impl Ranks {
    /// Lays out `members` in the order given, in ranks of `files`, with each tier behind the one before.
    pub fn new(members: impl Iterator<Item = (FighterId, Tier)>, files: usize, shape: Formation, spacing: f32) -> Self {
        let place = |(fighter, tier)| Place { fighter, tier, rank: 0, offset: Vec2::ZERO, is_in_front: false };
        let mut places: Vec<_> = members.map(place).collect();
        sort_by_key(&mut places, |place| place.tier);
        let files = files.max(1);
        let mut ranks = Self { places, files, most_files: files, shape, spacing, ..Self::default() };
        ranks.number();
        ranks.lay_out();
        ranks
    }

    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Metres from the leftmost fighter's centre to the rightmost's.
    pub fn width(&self) -> f32 {
        self.size.x
    }

    pub fn depth(&self) -> f32 {
        self.size.y
    }

    pub fn spacing(&self) -> f32 {
        self.spacing
    }

    pub fn cover(&mut self, frontage: f32) {
        // Laying the ranks out again for a small change would only make the fighters shuffle.
        if (frontage - self.cover).abs() > 0.3 {
            self.cover = frontage;
            self.lay_out();
        }
    }

    pub fn renumber(&mut self, new_id: impl Fn(FighterId) -> FighterId) {
        for place in &mut self.places {
            place.fighter = new_id(place.fighter);
        }
    }

    /// Removes fighters who are not standing. The nearest fighter behind fills each hole, or else the rank closes.
    pub fn close_up(&mut self, is_standing: impl Fn(FighterId) -> bool) {
        let before = self.places.len();
        let mut from = 0;
        while let Some(found) = self.places[from..].iter().position(|place| !is_standing(place.fighter)) {
            from += found;
            let hole = self.places[from];
            let can_step_up =
                |place: &Place| place.tier == hole.tier && place.rank > hole.rank && is_standing(place.fighter);
            let behind = self.places.iter().enumerate().skip(from).filter(|(_, place)| can_step_up(place));
            let walk = |place: &Place| place.offset.distance_squared(hole.offset);
            match behind.min_by(|a, b| walk(a.1).total_cmp(&walk(b.1))) {
                Some((index, next)) => {
                    self.places[from].fighter = next.fighter;
                    self.places[index].fighter = hole.fighter;
                }
                None => drop(self.places.remove(from)),
            }
        }
        if self.places.len() < before {
            self.lay_out();
        }
    }

    /// Swaps each wary fighter in the front rank with the nearest fighter behind who is not wary.
    pub fn relieve(&mut self, is_wary: impl Fn(FighterId) -> bool) {
        for index in 0..self.places.partition_point(|place| place.is_in_front) {
            let front = self.places[index];
            if !is_wary(front.fighter) {
                continue;
            }
            let walk = |index: usize| self.places[index].offset.distance_squared(front.offset);
            let is_fresh = |place: &Place| place.tier == front.tier && !place.is_in_front && !is_wary(place.fighter);
            let behind =
                (index..self.places.len()).filter(|&at| walk(at) < RELIEF * RELIEF && is_fresh(&self.places[at]));
            if let Some(relief) = behind.min_by(|&a, &b| walk(a).total_cmp(&walk(b))) {
                self.places[index].fighter = std::mem::replace(&mut self.places[relief].fighter, front.fighter);
            }
        }
    }

    /// Moves the front rank's wary fighters to its ends, and closes the rest on the middle.
    pub fn close_on_the_middle(&mut self, is_wary: impl Fn(FighterId) -> bool) {
        let mut front: Vec<_> = self.places.iter().take_while(|place| place.is_in_front).copied().collect();
        sort_by_key(&mut front, |place| if is_wary(place.fighter) { place.offset.x.signum() as i8 } else { 0 });
        self.places.iter_mut().zip(front).for_each(|(place, from)| place.fighter = from.fighter);
    }

    /// Makes room in the front rank for `files` newcomers, unless a tier already has several ranks.
    pub fn widen(&mut self, files: usize) {
        if self.places.iter().all(|place| place.rank == 0) {
            (self.files, self.most_files) = (self.files + files, self.most_files + files);
        }
    }

    /// Adds a fighter to the last rank of their tier, about `rightwards` metres right of the middle.
    pub fn rejoin(&mut self, fighter: FighterId, tier: Tier, rightwards: f32) {
        let last = self.places.iter().rfind(|place| place.tier == tier).map_or(0, |place| place.rank);
        let is_full = self.places.iter().filter(|place| (place.tier, place.rank) == (tier, last)).count() >= self.files;
        let rank = last + u16::from(is_full);
        let index =
            self.places.partition_point(|place| (place.tier, place.rank, place.offset.x) < (tier, rank, rightwards));
        self.places.insert(index, Place { fighter, tier, rank, offset: Vec2::ZERO, is_in_front: false });
        self.lay_out();
    }

    /// Reassigns places by where the fighters are now, so that nobody has to cross the squad. The ranks become no wider
    /// than `frontage`, and no wider than they were deployed.
    pub fn reassign_places(&mut self, facing: Vec2, frontage: f32, position: impl Fn(FighterId) -> Vec2) {
        self.files = ((frontage / self.spacing) as usize + 1).min(self.most_files);
        let along = |axis: Vec2, a: &Place, b: &Place| {
            position(a.fighter).dot(axis).total_cmp(&position(b.fighter).dot(axis)).then(a.fighter.cmp(&b.fighter))
        };
        self.places.sort_unstable_by(|a, b| a.tier.cmp(&b.tier).then_with(|| along(-facing, a, b)));
        self.number();
        for rank in self.places.chunk_by_mut(same_rank) {
            rank.sort_unstable_by(|a, b| along(right_of(facing), a, b));
        }
        self.lay_out();
    }

    fn number(&mut self) {
        for tier in self.places.chunk_by_mut(|a, b| a.tier == b.tier) {
            for (index, place) in tier.iter_mut().enumerate() {
                place.rank = (index / self.files) as u16;
            }
        }
    }

    fn lay_out(&mut self) {
        let rank_depth = if self.shape == Formation::Loose { self.spacing * 0.8 } else { RANK_DEPTH };
        let mut frontage = self.cover;
        let mut behind = 0.0;
        self.size = Vec2::ZERO;
        for (row, rank) in self.places.chunk_by_mut(same_rank).enumerate() {
            let count = rank.len() as f32;
            let spacing = (frontage / count).min(WIDEST_SPACING).max(self.spacing);
            frontage = frontage.max(spacing * count);
            if row > 0 {
                let shelters = rank[0].tier == Tier::Sheltered && rank[0].rank == 0;
                behind += if shelters { rank_depth + 1.2 } else { rank_depth };
            }
            for (file, place) in rank.iter_mut().enumerate() {
                let right = (file as f32 - (count - 1.0) / 2.0) * spacing;
                let sweep = if self.shape == Formation::Wedge { right.abs() * WEDGE_SWEEP } else { 0.0 };
                place.offset = Vec2::new(right, behind + sweep);
                place.is_in_front = row == 0;
                self.size = self.size.max(Vec2::new(2.0 * right.abs(), behind + sweep));
            }
        }
    }
}

fn same_rank(a: &Place, b: &Place) -> bool {
    (a.tier, a.rank) == (b.tier, b.rank)
}

impl Place {
    /// This place's position on the field when the middle of the front rank is at `anchor`.
    pub fn at(&self, anchor: Vec2, facing: Vec2) -> Vec2 {
        anchor + right_of(facing) * self.offset.x - facing * self.offset.y
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranks(count: u16, files: usize) -> Ranks {
        Ranks::new((0..count).map(|id| (FighterId(id), Tier::Front)), files, Formation::Line, 0.8)
    }

    fn order(ranks: &Ranks) -> Vec<u16> {
        ranks.places().iter().map(|place| place.fighter.0).collect()
    }

    #[test]
    fn the_one_behind_steps_up() {
        let mut ranks = ranks(6, 3);
        ranks.close_up(|id| id.0 != 2);
        assert_eq!(order(&ranks), [0, 1, 5, 3, 4]);
    }

    #[test]
    fn a_single_rank_closes_and_opens_again() {
        let mut ranks = ranks(4, 4);
        ranks.close_up(|id| id.0 != 1);
        assert_eq!((order(&ranks), ranks.width()), (vec![0, 2, 3], 1.6));
        ranks.rejoin(FighterId(1), Tier::Front, -0.4);
        assert_eq!(order(&ranks), [0, 1, 2, 3]);
    }
}
