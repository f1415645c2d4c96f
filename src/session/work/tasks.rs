//! Every task that runs in the background. A new one must also be listed in `workers.rs`.

use serde::{Deserialize, Serialize};

use super::SamplerSource;
use crate::{
    analysis::{
        self,
        compare::{VariantSampler, VariantSet},
    },
    batch::{Batch, Stop, Task},
    catalog::Checked,
    game::{Advised, Game, Solved},
    report::AdviceGoal,
};

/// Declares a task's struct and its [`Task`] impl, generic over the game `G`, in a function-like syntax.
macro_rules! task {
    ($name:ident<$bound:ident>($($field:ident: $type:ty),+), $stop:ident -> $output:ty $body:block) => {
        #[derive(Serialize, Deserialize)]
        #[serde(bound = "")]
        pub struct $name<G: $bound>($(pub $type),+);

        impl<G: $bound> Task for $name<G> {
            type Output = $output;

            fn run(self, $stop: Stop) -> $output {
                let Self($($field),+) = self;
                $body
            }
        }
    };
}

task!(Solve<Game>(scenario: Checked<G>), stop -> Solved<G::Solution> { scenario.ready.solve(stop) });

task!(AddExtras<Game>(scenario: Checked<G>), stop -> G::Extras {
    scenario.ready.extras(&Solved::NotTried, Batch { runs: G::PROFILE.default_runs, ..scenario.batch(None) }, stop)
});

task!(Advise<Advised>(scenario: Checked<G>, brief: AdviceGoal), stop -> Option<G::Advice> {
    scenario.ready.advise(brief, stop)
});

task!(Play<Game>(scenario: Checked<G>, run: u32), stop -> G::Account { analysis::account(&scenario, run, stop).0 });

impl Task for VariantSet {
    type Output = Vec<Option<f64>>;

    fn run(self, stop: Stop) -> Self::Output {
        self.solve(stop)
    }
}

impl<G: Game> SamplerSource for Checked<G> {
    type Sampler = G::Sampler;

    fn sampler(&self, stop: Stop) -> G::Sampler {
        self.ready.sampler(&self.solved_for_dice(stop))
    }
}

impl SamplerSource for VariantSet {
    type Sampler = VariantSampler;

    fn sampler(&self, stop: Stop) -> VariantSampler {
        self.contest(stop)
    }
}
