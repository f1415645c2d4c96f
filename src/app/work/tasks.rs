//! Every piece of work that the app hands off. A new one must also be listed in `workers.rs`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Fought, Task};
use crate::{
    batch::Batch,
    catalog::{
        Axis, Fantasy, Swordcraft,
        compare::{Contest, VariantSet},
    },
    games::{
        axis::{self, distribution::OutcomeDistribution, exact::Unsolved, plan::Plan},
        fantasy::{
            self,
            advice::{Advice, NoAdvice},
            chart::{Chart, Duels},
            sampled::{Expedition, Journal},
            scenario::DEFAULT_RUNS,
            study::{Prospect, Solved, Study},
            words::LONGEST_TOLD,
        },
        swordcraft::deployment::Deployment,
    },
};

/// Declares a task as a function would be.
macro_rules! task {
    ($(#[$meta:meta])* $name:ident($($field:ident: $type:ty),+), $stop:ident -> $output:ty $body:block) => {
        $(#[$meta])*
        #[derive(Serialize, Deserialize)]
        pub struct $name($(pub $type),+);

        impl Task for $name {
            type Output = $output;

            fn run(self, $stop: &dyn Fn() -> bool) -> $output {
                let Self($($field),+) = self;
                $body
            }
        }
    };
}

task!(SolveRoute(route: Fantasy), stop -> Solved {
    fantasy::exact::solve(&route.ready, route.ready.scenario.strategy, stop).map(|(solution, _)| solution)
});

task!(WeighStrategies(route: Fantasy), stop -> Vec<Prospect> {
    Study::unsolved(&route.ready, stop).prospects(Batch { runs: DEFAULT_RUNS, ..route.batch(None) }, stop)
});

task!(AdviseOnLuck(route: Fantasy), stop -> Result<Advice, NoAdvice> { Advice::new(&route.ready, stop) });

task!(TellFight(route: Fantasy, run: u32), stop -> Journal { route.game(stop).journal(route.run(run), LONGEST_TOLD) });

task!(
    /// With a seed it is sampled, and without one exact.
    DrawChart(duels: Duels, seed: Option<u32>), stop -> Chart {
        let batch = |seed| Batch { seed, after: 0, runs: DEFAULT_RUNS, threads: None };
        seed.map_or_else(|| duels.exact(stop), |seed| duels.sampled(batch(seed), stop).0)
    }
);

task!(SolveBattle(battle: Axis), stop -> Result<OutcomeDistribution, Unsolved> { axis::exact::solve(&battle.ready, stop) });

task!(FindCheapest(battle: Axis, chance: f64), stop -> Result<axis::advice::Advice, Unsolved> {
    axis::advice::Advice::new(&battle.ready, chance, stop)
});

task!(SolveVariants(variant_set: VariantSet), stop -> Vec<Option<f64>> { variant_set.solve(stop) });

impl Fought for Swordcraft {
    type Game = Arc<Deployment>;

    fn game(&self, _: &dyn Fn() -> bool) -> Self::Game {
        self.ready.clone()
    }
}

impl Fought for Fantasy {
    type Game = Expedition;

    fn game(&self, stop: &dyn Fn() -> bool) -> Self::Game {
        Study::unsolved(&self.ready, stop).expedition
    }
}

impl Fought for Axis {
    type Game = Arc<Plan>;

    fn game(&self, _: &dyn Fn() -> bool) -> Self::Game {
        self.ready.clone()
    }
}

impl Fought for VariantSet {
    type Game = Contest;

    fn game(&self, stop: &dyn Fn() -> bool) -> Self::Game {
        self.contest(stop)
    }
}
