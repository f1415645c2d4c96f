//! Should I test my Luck now? For the route's first fight, given all that comes after it.

use serde::{Deserialize, Serialize};

use super::{
    exact::{Table, Unsolved},
    *,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum NoAdvice {
    #[error("advice is for one hero; give their scores, as in \"hero skill 9, stamina 12 of 20, luck 8\"")]
    Rolled,
    #[error("{0}, so there is no advice; try a shorter route")]
    Unsolved(#[from] Unsolved),
}

/// The chance of surviving the route after one clash, playing as well as can be from then on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub untested: f64,
    /// `None` with too little Luck to test.
    pub tested: Option<f64>,
}

impl Choice {
    pub fn should_test(self) -> bool {
        self.tested.is_some_and(|tested| Table::is_better(tested, self.untested))
    }

    /// What a test gains, or if negative costs.
    pub fn worth(self) -> f64 {
        self.tested.map_or(0.0, |tested| tested - self.untested)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub won: Choice,
    pub lost: Choice,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Advice {
    /// The first exchange.
    pub now: State,
    /// At the present Luck: by the hero's Stamina, then the enemy's, both from 1 to what they are now.
    pub map: Vec<Vec<Choices>>,
}

impl Advice {
    pub fn new(route: &Route, stop: &dyn Fn() -> bool) -> Result<Self, NoAdvice> {
        if route.is_rolled() {
            return Err(NoAdvice::Rolled);
        }
        exact::size(route, LuckStrategy::Optimal)?;
        let hero = &route.heroes[0].0;
        let now = route.start(hero);
        let mut map = Vec::new();
        exact::optimise(route, hero, stop, |table| {
            let choices = |stamina, target_stamina| {
                let [won, lost] = [Clash::Won, Clash::Lost].map(|clash| {
                    let (untested, tested) = table.options(&State { stamina, target_stamina, ..now }, clash);
                    Choice { untested, tested }
                });
                Choices { won, lost }
            };
            let row = |stamina| (1..=now.target_stamina).map(|theirs| choices(stamina, theirs)).collect();
            map.extend((1..=now.stamina).map(row));
        })?;
        Ok(Self { now, map })
    }

    pub fn at_present(&self) -> Choices {
        self.map[self.now.stamina as usize - 1][self.now.target_stamina as usize - 1]
    }
}
