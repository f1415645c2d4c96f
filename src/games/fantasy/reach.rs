//! Bounds on the hero's state at each stage, and a dense index for the states within them.

use std::ops::RangeInclusive;

use super::{
    rolls::Luck,
    rules::{Fight, HeroState, MoveCost, RouteState, Stage, Stages},
    scenario::{Move, Provision, Scores},
    starting::StartingHero,
};

#[derive(Debug, Clone, Copy)]
pub struct StateBounds {
    least_skill: u32,
    /// The upper bound. Its pack is everything picked up so far, and `is_fortunate` is set only if that is certain.
    pub most: HeroState,
}

impl StateBounds {
    /// The bounds on entering each stage from where these heroes start, and at the end of the route.
    pub fn along(stages: &Stages, heroes: &[&StartingHero]) -> Vec<Self> {
        let starting = heroes.iter().map(|hero| hero.starting).reduce(highest).unwrap_or_default();
        let start = heroes[0].start;
        let first = Self::around(start.hero, heroes.iter().map(|hero| hero.start.hero.scores));
        let later = (usize::from(start.stage)..stages.len()).scan(first, |bounds, stage| {
            let step = if stage == usize::from(start.stage) { start.step } else { 0 };
            *bounds = bounds.after(stages, starting, RouteState { step, ..stages.enter(stage as u16, bounds.most) });
            Some(*bounds)
        });
        let mut all: Vec<_> = [first].into_iter().chain(later).collect();
        // A hero who has eaten is still in the rest stage, so a rest takes the wider bounds of the next stage.
        for (place, stage) in stages.iter().skip(start.stage.into()).enumerate() {
            all[place] = all[place + usize::from(matches!(stage, Stage::Rest))];
        }
        all
    }

    fn around(like: HeroState, all: impl Iterator<Item = Scores> + Clone) -> Self {
        let least_skill = all.clone().map(|scores| scores.skill).min().unwrap_or(0);
        Self {
            least_skill,
            most: HeroState { scores: all.fold(Scores { stamina: 1, ..Scores::default() }, highest), ..like },
        }
    }

    /// The bounds after a stage. The rules are monotonic, so the best and worst states bound all the others.
    fn after(self, stages: &Stages, starting: Scores, entry: RouteState) -> Self {
        match &stages[usize::from(entry.stage)] {
            Stage::Fight(fight) => self.after_drains(fight),
            Stage::Rest => {
                let mut fed = self.most;
                for (provision, count) in self.most.pack {
                    (0..count).for_each(|_| fed.take(starting, provision));
                }
                Self { most: HeroState { scores: fed.scores, ..self.most }, ..self }
            }
            _ => {
                // Give the lowest-Skill hero ample Stamina, so that a death cannot hide a later change to Skill.
                let weakest = Scores { skill: self.least_skill, stamina: MoveCost::FATAL, ..self.most.scores };
                let ends = |hero| ends(stages, starting, RouteState { hero, ..entry });
                let luckiest = ends(HeroState { is_fortunate: self.may_be_fortunate(), ..self.most });
                let skills = ends(HeroState { scores: weakest, ..self.most }).into_iter().map(|end| end.scores.skill);
                let most = Self::around(ends(self.most)[0], luckiest.iter().map(|end| end.scores)).most;
                Self { least_skill: skills.min().unwrap_or(0).min(most.scores.skill), most }
            }
        }
    }

    fn may_be_fortunate(&self) -> bool {
        self.most.is_fortunate || self.most.pack[Provision::Fortune] > 0
    }

    pub fn after_drains(self, fight: &Fight) -> Self {
        let drains = fight.foes.iter().any(|foe| foe.enemy.drains_skill.is_some());
        Self { least_skill: if drains { 0 } else { self.least_skill }, ..self }
    }

    pub fn skills(&self) -> RangeInclusive<u32> {
        self.least_skill..=self.most.scores.skill
    }

    /// The number of distinct packs that the hero could hold.
    pub fn packs(&self) -> usize {
        self.most.pack.values().map(|&count| usize::from(count) + 1).product()
    }

    /// The number of cells, which are (Luck, Stamina) pairs.
    pub fn cells(&self) -> usize {
        (self.most.scores.luck as usize + 1) * self.most.scores.stamina as usize
    }

    pub fn size(&self) -> u64 {
        self.packs() as u64 * self.skills().count() as u64 * self.cells() as u64
    }

    /// The index of the hero's pack. Using a provision lowers the index.
    #[inline]
    pub fn pack(&self, hero: &HeroState) -> usize {
        let counts = self.most.pack.as_array().iter().zip(hero.pack.as_array());
        counts.fold(0, |all, (&most, &count)| all * (usize::from(most) + 1) + usize::from(count))
    }

    /// The index of a cell. Losing Luck or Stamina lowers the index.
    #[inline]
    pub fn cell(&self, luck: u32, stamina: u32) -> usize {
        (luck * self.most.scores.stamina + stamina - 1) as usize
    }

    /// The index of a living hero's state: by pack, then Skill, then cell.
    pub fn index(&self, hero: &HeroState) -> usize {
        self.index_in(self.pack(hero), hero.scores)
    }

    #[inline]
    pub fn index_in(&self, pack: usize, Scores { skill, stamina, luck }: Scores) -> usize {
        let skills = (self.most.scores.skill - self.least_skill + 1) as usize;
        (pack * skills + (skill - self.least_skill) as usize) * self.cells() + self.cell(luck, stamina)
    }

    #[inline]
    pub fn nearest(&self, Scores { skill, stamina, luck }: Scores) -> Scores {
        let most = self.most.scores;
        Scores {
            skill: skill.clamp(self.least_skill, most.skill),
            stamina: stamina.min(most.stamina),
            luck: luck.min(most.luck),
        }
    }

    /// The best state with the pack of this index.
    pub fn with_pack(&self, mut number: usize) -> HeroState {
        let mut hero = self.most;
        for (_, count) in hero.pack.iter_mut().rev() {
            let kinds = usize::from(*count) + 1;
            (number, *count) = (number / kinds, (number % kinds) as u8);
        }
        hero.is_fortunate |= hero.pack[Provision::Fortune] < self.most.pack[Provision::Fortune];
        hero
    }

    /// Every state with this pack, in index order.
    pub fn conditions(self, pack: usize) -> impl Iterator<Item = HeroState> {
        let (like, most) = (self.with_pack(pack), self.most.scores);
        let pairs = self.skills().flat_map(move |skill| (0..=most.luck).map(move |luck| (skill, luck)));
        pairs.flat_map(move |(skill, luck)| {
            (1..=most.stamina).map(move |stamina| HeroState { scores: Scores { skill, stamina, luck }, ..like })
        })
    }
}

fn highest(one: Scores, other: Scores) -> Scores {
    Scores {
        skill: one.skill.max(other.skill),
        stamina: one.stamina.max(other.stamina),
        luck: one.luck.max(other.luck),
    }
}

/// The hero's states after a stage with no choices, for the highest and lowest result of each roll, however unlikely.
fn ends(stages: &Stages, starting: Scores, moment: RouteState) -> Vec<HeroState> {
    let outcomes = stages.due(&moment).outcomes();
    let onwards = |&(made, _): &(Move, f64)| match stages.after(starting, &moment, made, Luck::Untested) {
        next if next.stage > moment.stage || next.hero.is_dead() => vec![next.hero],
        next => ends(stages, starting, next),
    };
    outcomes.first().into_iter().chain(outcomes.last()).flat_map(onwards).collect()
}
