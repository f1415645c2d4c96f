//! The odds report: the exact and sampled chance of surviving, each strategy's chance, and the survivor's scores.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{
    game::{Evidence, Game, Solved},
    games::fantasy::{
        route::Route,
        scenario::{LuckStrategy, Scenario},
        strategy::StrategyOdds,
        tally::Tally,
    },
    report::{
        Action, Block, DEFAULT_BAR_WIDTH, Histogram, Medium, Odds, Report, ReportColor, Scale, Span, Table, figure,
        heading, headline, hint, plain, spans,
    },
    text::{Vocabulary, counted, grouped, percent},
};

pub fn report(route: &Route, evidence: &Evidence<Route>, medium: Medium) -> Report<'static> {
    let odds = route.odds(evidence.solved, evidence.tally);
    match (medium, evidence.solved) {
        (Medium::Print, _) => print(route, evidence, &odds),
        (Medium::Glance, solved) => {
            let verdict = if matches!(solved, Solved::NotTried) { "…".into() } else { odds.verdict };
            let played = match route.scenario.strategy {
                LuckStrategy::Optimal => "With the best play, as the advice has it.".into(),
                other => {
                    format!("With Luck tested: {}. The advice is for the best play.", other.label().to_lowercase())
                }
            };
            Report::from_iter([headline(verdict, 18.0), hint(played)])
        }
        (Medium::Screen(_), Solved::NotTried) => Report::from_iter([Block::Waiting]),
        (Medium::Screen(width), _) => screen(route, evidence, &odds, (width - 220.0).clamp(60.0, 420.0)),
    }
}

fn print(route: &Route, evidence: &Evidence<Route>, odds: &Odds) -> Report<'static> {
    let (mut report, how) = (Report::default(), |is_exact| if is_exact { "exact" } else { "p" });
    let row = |name: String, p: f64| {
        spans![name, format!("{:5.1}%", 100.0 * p), Span::bar(p, ReportColor::Good, DEFAULT_BAR_WIDTH)]
    };
    if let [Some(rounds), Some(stamina), Some(luck)] =
        ["rounds", "stamina_left", "luck_left"].map(|name| odds.mean(name))
    {
        report.add(format!(
            "On average it takes {rounds:.1} rounds, and a survivor has {stamina:.1} Stamina and {luck:.1} Luck left."
        ));
    }
    if let Some(prospects) = evidence.extras {
        let mut rows = Vec::new();
        for (prospect, p) in prospects.iter().filter_map(|prospect| Some((prospect, prospect.survives?))) {
            let marks =
                [(!prospect.is_exact, "by the dice"), (prospect.strategy == route.scenario.strategy, "(chosen)")];
            let marks: Vec<_> = marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)).collect();
            rows.push([row(format!("{:12}", prospect.strategy), p), spans![marks.join("  ")]].concat());
            report.sheet.extend([figure(["strategy", "", prospect.strategy.name(), how(prospect.is_exact)], &[p])]);
        }
        report.blocks.extend([heading("By use of Luck"), Table::bare(rows).into()]);
        let entry = |prospect: &StrategyOdds| json!({ "strategy": prospect.strategy.name(), "hero": prospect.survives, "exact": prospect.is_exact });
        report.set(json!({ "strategies": prospects.iter().map(entry).collect::<Value>() }));
    }
    if route.is_rolled() {
        let (by_skill, how) = (by_skill(evidence), how(odds.exact.is_some()));
        let rows = by_skill.iter().map(|(skill, &p)| row(format!("{skill:2}"), p));
        report.blocks.extend([heading("By the Skill rolled"), Table::bare(rows).into()]);
        report.set(json!({ "by_skill": by_skill }));
        let line = move |(skill, p): (u32, f64)| figure(["skill", "", &skill.to_string(), how], &[p]);
        report.sheet.extend(by_skill.into_iter().map(line));
    }
    report
}

fn screen(route: &Route, evidence: &Evidence<Route>, odds: &Odds, bar_width: f32) -> Report<'static> {
    let (tally, mut dice) = (evidence.tally, spans!["With real dice,", Span::Runs(evidence.runs)]);
    if let Some(chance) = odds.sampled.as_ref().and_then(|sampled| sampled.chance("hero")) {
        let so_far = if tally.runs < evidence.runs { format!(" after {}", grouped(tally.runs)) } else { String::new() };
        let (low, high) = (100.0 * chance.low, 100.0 * chance.high);
        dice.push(format!("give {}{so_far} (95% interval {low:.1} to {high:.1})", percent(chance.p)).into());
    }
    dice.extend(evidence.is_running.then_some(Span::Button("Cancel", Some(Action::Cancel))));
    let strategy = |&StrategyOdds { strategy, survives, is_exact }: &StrategyOdds| {
        let (is_chosen, edited) =
            (strategy == route.scenario.strategy, Scenario { strategy, ..route.scenario.clone() });
        spans![
            Span::Choice(strategy.label(), is_chosen, Action::Edit(edited.to_string())),
            Span::bar(
                survives.unwrap_or(0.0),
                if is_chosen { ReportColor::Good } else { ReportColor::Grey(130) },
                bar_width
            ),
            survives.map_or("not solved".into(), |p| percent(p) + if is_exact { "" } else { " by dice" }),
        ]
    };
    let caveat = odds.caveat.as_ref().map(|caveat| plain(format!("Note: {caveat}.")).ink(ReportColor::Warning));
    let mut report = Report::from_iter([
        headline(&odds.verdict, 22.0).into(),
        caveat.unwrap_or(hint("That figure is exact.")).into(),
        Block::line(dice),
        heading("By use of Luck"),
        Table::bare(evidence.extras.into_iter().flatten().map(strategy)).into(),
    ]);
    if route.is_rolled() {
        let row = |(skill, p)| spans![format!("Skill {skill}"), Span::bar(p, ReportColor::Good, bar_width), percent(p)];
        let table = Table::bare(by_skill(evidence).into_iter().map(row));
        report.blocks.extend([heading("By the Skill rolled"), table.into()]);
    }
    report.then(plots(odds, tally))
}

fn plots(odds: &Odds, tally: &Tally) -> Report<'static> {
    let mut report = Report::default();
    let plots = [
        ("Rounds", "rounds", &tally.rounds.counts),
        ("A survivor's Stamina", "stamina_left", &tally.stamina_left.counts),
        ("A survivor's Luck", "luck_left", &tally.luck_left.counts),
    ];
    for (title, name, counts) in plots.into_iter().filter(|(.., counts)| !counts.is_empty()) {
        let (total, seen) = (counts.iter().sum::<u64>() as f64, (0_u32..).zip(counts).filter(|&(_, &count)| count > 0));
        let bars =
            seen.map(|(value, &count)| (value.into(), 100.0 * count as f64 / total, ReportColor::Good)).collect();
        report.add(heading(format!("{title}: {:.1} on average", odds.mean(name).unwrap_or_default())));
        report.add(Block::Histogram(Histogram { bars, bar_width: 0.9, scale: Scale::FromZero }));
    }
    report.add(hint(format!("The plots are of {} with real dice.", counted(tally.runs, "fight"))));
    report
}

/// The chance of surviving for each Skill that was rolled: exact if it can be.
fn by_skill(evidence: &Evidence<Route>) -> BTreeMap<u32, f64> {
    let sampled = evidence.tally.by_skill.iter().map(|(&skill, &(wins, runs))| (skill, wins as f64 / runs as f64));
    evidence.solved.exactly().map_or_else(|| sampled.collect(), |solution| solution.by_skill.clone())
}
