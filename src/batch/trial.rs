//! The results of single battles, kept so that a study can set any of them against any others.

use serde::{Deserialize, Serialize};

use super::{ALPHA, Controls, CriticalValue, Estimate, Measure, Observation, Products, Sums};

/// One variant's battle in one run.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct KeptBattle {
    pub variant: usize,
    pub observation: Observation,
    pub luck: Controls,
}

/// The battles of a batch, by run number. The battles of one run share its draws.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial(pub std::collections::BTreeMap<u32, Vec<KeptBattle>>);

impl Trial {
    pub fn runs(&self) -> u64 {
        self.0.len() as u64
    }

    /// One variant's chance or mean, with its luck taken out and its 95% interval. It must have fought every run.
    pub fn level(&self, measure: Measure, variant: usize) -> Estimate {
        let products = self.products(measure, &|other| (other == variant).into());
        match measure {
            Measure::Outcome(_) => Estimate::of_a_chance(&products, self.runs()),
            Measure::Mean(_) => self.interval(measure, products.adjusted(), 1),
        }
    }

    /// The mean over the runs of the measure's sum, each battle counting for its variant's `weight`. The weights in a
    /// run must add up to 0. The interval is one of `claims` that all hold together 95% of the time.
    pub fn contrast(&self, measure: Measure, weight: &dyn Fn(usize) -> i32, claims: usize) -> Estimate {
        self.interval(measure, self.products(measure, weight).adjusted(), claims)
    }

    fn products(&self, measure: Measure, weight: &dyn Fn(usize) -> i32) -> Products {
        let mut products = Products::default();
        for (&run, battles) in &self.0 {
            let luck = Controls::weighted_sum(battles.iter().map(|battle| (weight(battle.variant), battle.luck)));
            let result = battles.iter().map(|battle| weight(battle.variant) * battle.observation.value(measure)).sum();
            products.merge(&Products::of(run, luck.with_result(result), luck.with_result(result)));
        }
        products
    }

    fn interval(&self, measure: Measure, sums: Sums, claims: usize) -> Estimate {
        let critical = CriticalValue::bonferroni(ALPHA, claims);
        match measure {
            Measure::Mean(_) => critical.mean_interval(sums, self.runs()),
            Measure::Outcome(_) => {
                let Estimate { p, low, high } = critical.paired_interval(sums, self.runs());
                let [p, low, high] = [p, low, high].map(|difference| difference.clamp(-1.0, 1.0));
                Estimate { p, low, high }
            }
        }
    }
}
