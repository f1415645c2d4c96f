//! Gold's chance at each level of each drawn factor, and which of Blue's factors is most worth scouting.

use serde_json::{Value, json};

use super::tally::Tally;
use crate::{
    batch::Wins,
    games::swordcraft::{
        deployment::{Deployment, DrawnFactor},
        model::Side,
    },
    report::{Block, Medium, Report, ReportColor, Span, Table, figure, heading, plain, spans},
    text::{counted, percent},
};

/// Gold's wins, split by the levels of one drawn factor.
struct FactorSplit {
    factor: DrawnFactor,
    name: String,
    /// The label and wins of each level that any run drew.
    levels: Vec<(String, Wins)>,
}

impl FactorSplit {
    /// The variance of winning that the levels explain, less the amount expected by chance.
    fn explained_variance(&self, all: Wins) -> f64 {
        let p = all.chance().p;
        let between: f64 = self.levels.iter().map(|(_, wins)| wins.runs as f64 * (wins.chance().p - p).powi(2)).sum();
        (between - (self.levels.len() - 1) as f64 * p * (1.0 - p)) / all.runs as f64
    }

    /// The best and worst levels for Gold, if they differ significantly. The test allows for comparing every pair of
    /// levels of `factors` factors.
    fn clear_ends(&self, factors: usize) -> Option<[&(String, Wins); 2]> {
        let best = self.levels.iter().max_by(|a, b| a.1.chance().low.total_cmp(&b.1.chance().low))?;
        let worst = self.levels.iter().min_by(|a, b| a.1.chance().high.total_cmp(&b.1.chance().high))?;
        let pairs = self.levels.len() * (self.levels.len() - 1) / 2;
        best.1.estimate().clearly_differs(worst.1.estimate(), factors * pairs).then_some([best, worst])
    }
}

pub fn report(deployment: &Deployment, tally: &Tally, medium: Medium) -> Report<'static> {
    let split = |(place, &factor): (usize, &DrawnFactor)| {
        let levels = factor.levels(&deployment.scenario).into_iter().enumerate();
        FactorSplit {
            factor,
            name: factor.name(&deployment.scenario),
            levels: levels.filter_map(|(level, label)| Some((label, *tally.by_doubt.get(&(place, level))?))).collect(),
        }
    };
    let splits: Vec<_> =
        deployment.drawn_factors.iter().enumerate().map(split).filter(|split| !split.levels.is_empty()).collect();
    if splits.is_empty() {
        return Report::default();
    }
    let (all, theirs) = (tally.gold_wins().wins, || splits.iter().filter(|split| split.factor.side() == Side::Blue));
    let clear = theirs().filter_map(|split| Some((split, split.clear_ends(theirs().count())?)));
    let scout = clear.max_by(|a, b| a.0.explained_variance(all).total_cmp(&b.0.explained_variance(all)));
    let advice = match scout {
        Some((split, ends)) => {
            let [best, worst] = ends.map(|(label, wins)| format!("{} against {label}", percent(wins.chance().p)));
            format!("Most worth scouting: {}. Gold wins {best}, and {worst}.", split.name)
        }
        None => {
            "Nothing unknown about Blue clearly moves the chance in these runs, so none is yet worth scouting.".into()
        }
    };
    let mut report = Report::from_iter([heading("Gold's chance by what is not known")]);
    report.blocks.extend(theirs().next().map(|_| plain(advice)));
    for split in &splits {
        report.blocks.extend([Block::Gap, table(split, medium).into()]);
        let row = |(label, wins): &(String, Wins)| {
            let chance = wins.chance();
            figure(
                ["unknown", split.factor.side().to_string().as_str(), &format!("{} {label}", split.name), "p"],
                &[chance.p, chance.low, chance.high],
            )
        };
        report.sheet.extend(split.levels.iter().map(row).collect::<Vec<_>>());
    }
    let by_unknown: Value = splits.iter().map(fields).collect();
    report.set(json!({ "by_unknown": by_unknown, "scout": scout.map(|(split, _)| &split.name) }));
    report
}

fn table(FactorSplit { name, levels, .. }: &FactorSplit, medium: Medium) -> Table {
    let row = |(label, wins): &(String, Wins)| {
        let (chance, runs) = (wins.chance(), counted(wins.runs, "run"));
        let bar = Span::Bar {
            share: chance.p,
            interval: Some([chance.low, chance.high]),
            ink: ReportColor::Yellow,
            width: 110.0,
        };
        let interval = format!("{:.0} to {:.0}, {runs}", 100.0 * chance.low, 100.0 * chance.high);
        let mut row = spans![&**label, plain(format!("{:3.0}%", 100.0 * chance.p)).hover(&interval), bar];
        row.extend((medium == Medium::Print).then(|| interval.into()));
        row
    };
    Table::new(&[name], usize::MAX, levels.iter().map(row))
}

fn fields(FactorSplit { name, levels, .. }: &FactorSplit) -> Value {
    let level = |(label, wins): &(String, Wins)| {
        let chance = wins.chance();
        json!({ "label": label, "runs": wins.runs, "p": chance.p, "low": chance.low, "high": chance.high })
    };
    json!({ "name": name, "levels": levels.iter().map(level).collect::<Value>() })
}
