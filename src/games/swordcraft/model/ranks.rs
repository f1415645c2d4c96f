//! Who stands where in a squad, and how the ranks close when someone drops.

use super::*;

/// Close enough for a spear to strike past the rank in front.
pub const RANK_DEPTH: f32 = 0.9;
/// How far a wedge's sides trail, per metre from its point.
const WEDGE_SWEEP: f32 = 0.6;
/// The most that a rear rank opens out to cover the front.
const WIDEST_SPACING: f32 = 2.4;
/// The furthest that someone steps up from, to relieve the front rank.
const RELIEF: f32 = 2.5;

#[derive(Debug, Clone, Copy)]
pub struct Place {
    pub fighter: FighterId,
    pub tier: Tier,
    /// Counted within the tier.
    rank: u16,
    /// Metres to the right of, and behind, the middle of the front rank.
    pub offset: Vec2,
    pub is_in_front: bool,
}

#[derive(Component, Debug, Clone, Default)]
pub struct Ranks {
    /// Front to back, and left to right within a rank.
    places: Vec<Place>,
    files: usize,
    most_files: usize,
    shape: Formation,
    spacing: f32,
    /// The frontage that its ranks open out to cover, if they are narrower.
    cover: f32,
    size: Vec2,
}

impl Ranks {
    /// Each tier stands behind the last, in ranks of `files`, in the order given.
    pub fn new(members: impl Iterator<Item = (FighterId, Tier)>, files: usize, shape: Formation, spacing: f32) -> Self {
        let place = |(fighter, tier)| Place { fighter, tier, rank: 0, offset: Vec2::ZERO, is_in_front: false };
        let mut places: Vec<_> = members.map(place).collect();
        places.sort_by_key(|place| place.tier);
        let files = files.max(1);
        let mut ranks = Self { places, files, most_files: files, shape, spacing, ..Self::default() };
        ranks.number();
        ranks.lay_out();
        ranks
    }

    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// From the leftmost fighter's centre to the rightmost's.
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
        // Dressing the ranks again for a hand's breadth would only make them shuffle.
        if (frontage - self.cover).abs() > 0.3 {
            self.cover = frontage;
            self.lay_out();
        }
    }

    pub fn renumber(&mut self, first: FighterId) {
        for place in &mut self.places {
            place.fighter.0 += first.0;
        }
    }

    /// Drops those who are no longer standing. The nearest behind each steps up; with nobody behind, the rank closes.
    pub fn close_up(&mut self, is_standing: impl Fn(FighterId) -> bool) {
        let before = self.places.len();
        let mut from = 0;
        while let Some(found) = self.places[from..].iter().position(|place| !is_standing(place.fighter)) {
            from += found;
            let hole = self.places[from];
            let can_step_up = |it: &Place| it.tier == hole.tier && it.rank > hole.rank && is_standing(it.fighter);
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

    /// Someone in the front rank who is hanging back changes places with the nearest behind who is not.
    pub fn relieve(&mut self, is_wary: impl Fn(FighterId) -> bool) {
        for index in 0..self.places.partition_point(|place| place.is_in_front) {
            let front = self.places[index];
            if !is_wary(front.fighter) {
                continue;
            }
            let walk = |index: usize| self.places[index].offset.distance_squared(front.offset);
            let is_fresh = |it: &Place| it.tier == front.tier && !it.is_in_front && !is_wary(it.fighter);
            let behind =
                (index..self.places.len()).filter(|&at| walk(at) < RELIEF * RELIEF && is_fresh(&self.places[at]));
            if let Some(relief) = behind.min_by(|&a, &b| walk(a).total_cmp(&walk(b))) {
                self.places[index].fighter = std::mem::replace(&mut self.places[relief].fighter, front.fighter);
            }
        }
    }

    /// The front rank closes on its middle, and those who are hanging back go to its ends.
    pub fn close_on_the_middle(&mut self, is_wary: impl Fn(FighterId) -> bool) {
        let mut front: Vec<_> = self.places.iter().take_while(|place| place.is_in_front).copied().collect();
        front.sort_by_key(|place| if is_wary(place.fighter) { place.offset.x.signum() as i8 } else { 0 });
        self.places.iter_mut().zip(front).for_each(|(place, from)| place.fighter = from.fighter);
    }

    /// Makes room in the front rank for newcomers, unless the squad is already in several.
    pub fn widen(&mut self, files: usize) {
        if self.places.iter().all(|place| place.rank == 0) {
            (self.files, self.most_files) = (self.files + files, self.most_files + files);
        }
    }

    /// Takes someone back into the last rank of their tier, `rightwards` metres along it.
    pub fn rejoin(&mut self, fighter: FighterId, tier: Tier, rightwards: f32) {
        let last = self.places.iter().rfind(|place| place.tier == tier).map_or(0, |place| place.rank);
        let is_full = self.places.iter().filter(|place| (place.tier, place.rank) == (tier, last)).count() >= self.files;
        let rank = last + u16::from(is_full);
        let index =
            self.places.partition_point(|place| (place.tier, place.rank, place.offset.x) < (tier, rank, rightwards));
        self.places.insert(index, Place { fighter, tier, rank, offset: Vec2::ZERO, is_in_front: false });
        self.lay_out();
    }

    /// Gives everyone the place that suits where they are now, so that nobody crosses the squad to reach theirs.
    /// The ranks are no wider than `frontage`, nor than they were deployed.
    pub fn redeal(&mut self, facing: Vec2, frontage: f32, position: impl Fn(FighterId) -> Vec2) {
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
    /// Where it is on the field when the middle of the front rank is at `anchor`.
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
