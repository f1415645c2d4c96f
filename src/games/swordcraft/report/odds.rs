//! The odds report: who wins, who survives, and how each squad, kit and fighter performs.

use super::{debrief, ink, tally::Tally, unknowns};
use crate::{
    batch::{Estimate, Sampled},
    games::swordcraft::{deployment::Deployment, model::Side},
    report::{
        Action, Block, Breakdown, DEFAULT_BAR_WIDTH, Histogram, Medium, Odds, Performance, Report, ReportColor, Scale,
        Span, Table, figure, heading, hint, plain, spans, strong,
    },
    text::{Vocabulary, counted},
};

const DURATION_BARS: u32 = 24;

pub fn report(deployment: &Deployment, odds: &Odds, tally: &Tally, medium: Medium) -> Report<'static> {
    let Some(sampled) = &odds.sampled else { return Report::default() };
    let has_respawn = deployment.scenario.has_respawn();
    let score = protected(deployment, tally).then(tally.score.report(deployment, [tally.runs, tally.ticks], medium));
    let findings = unknowns::report(deployment, tally, medium).then(debrief::report(deployment, tally, medium));
    let warnings = unused_order_warnings(deployment, tally);
    if medium == Medium::Print {
        return Report {
            warnings,
            ..summary(sampled, has_respawn).then(score).then(print(&odds.breakdown, has_respawn)).then(findings)
        };
    }
    let warnings = Report::from_iter(
        warnings.into_iter().map(|warning| plain(format!("Note: {warning}.")).ink(ReportColor::Warning)),
    );
    chances(odds, tally).then(warnings).then(score).then(findings).then(details(odds, sampled, tally, has_respawn))
}

/// How often a battle ended with the fall of someone whom a side protects.
fn protected(deployment: &Deployment, tally: &Tally) -> Report<'static> {
    Report::from_iter(deployment.scenario.armies.iter().filter_map(|(side, army)| {
        let (name, falls) = (army.protects.as_ref()?, tally.protected_falls[side]);
        Some(format!("{name}, whom {} protects, falls in {falls} of {}.", side.title(), counted(tally.runs, "battle")))
    }))
}

/// Warns of orders and plan steps that took effect in under half of the battles, and of a `resume` after the run's end.
fn unused_order_warnings(deployment: &Deployment, tally: &Tally) -> Vec<String> {
    let rarely = |what: String, runs: Option<&u64>, cure: &str| {
        let runs = runs.copied().unwrap_or(0);
        let few = if runs == 0 { "none".into() } else { format!("only {runs}") };
        (2 * runs < tally.runs)
            .then(|| format!("{what} came into force in {few} of {}; {cure}", counted(tally.runs, "battle")))
    };
    let commands = deployment.scenario.commands.iter().enumerate().filter_map(|(place, command)| {
        rarely(format!("\"{command}\""), tally.commands.get(&place), "give it sooner, or on another cue")
    });
    let steps = deployment.squads.iter().filter_map(|squad| {
        squad.plan.iter().enumerate().find_map(|(place, step)| {
            let what = format!("step {} of the plan for {}, \"{step}\",", place + 1, squad.full_name());
            rarely(
                what,
                tally.steps.get(&(squad.side, squad.name.clone(), place)),
                "give the step before it a shorter time",
            )
        })
    });
    let longest = tally.durations.keys().last().map_or(0.0, |&seconds| seconds as f32);
    let late = deployment.scenario.resume.filter(|resume| longest <= resume.seconds && tally.durations.len() == 1);
    let late = late.map(|resume| {
        format!(
            "run {} is over by {longest} s, so there is nothing left to fight; choose an earlier moment",
            resume.run
        )
    });
    commands.chain(steps).chain(late).collect()
}

/// With respawn, who happens to be standing at the end says nothing.
fn summary(sampled: &Sampled, has_respawn: bool) -> Report<'static> {
    let [seconds, gold, blue, gold_seams, blue_seams] = std::array::from_fn(|place| sampled.means[place].1);
    let tenths = |mean: f64| (10.0 * mean).round() / 10.0;
    let survivors =
        if has_respawn { String::new() } else { format!(" and leaves {gold:.1} Gold and {blue:.1} Blue standing") };
    Report::from_iter([
        format!("On average a battle lasts {seconds:.0} s{survivors}."),
        format!("Seams as deployed: Gold {}, Blue {}.", tenths(gold_seams), tenths(blue_seams)),
    ])
}

fn print(by: &Breakdown, has_respawn: bool) -> Report<'static> {
    let (mut report, fate_title) = (Report::default(), if has_respawn { "Falls each" } else { "Survive" });
    let row = |performance: &Performance| {
        let [hits, kills] = [performance.hits, performance.kills].map(|each| format!("{each:.2}"));
        spans![
            performance.side,
            &*performance.name,
            performance.size.to_string(),
            fate(performance, has_respawn),
            hits,
            kills
        ]
    };
    for (title, all) in
        [("Squad", &by.squads), ("Fighter", &by.fighters)].into_iter().filter(|(_, all)| !all.is_empty())
    {
        report.add(Block::Gap);
        report.add(Table::new(&["Side", title, "Size", fate_title, "Hits each", "Kills each"], 2, all.iter().map(row)));
    }
    for (kind, all) in [("squad", &by.squads), ("kit", &by.kits), ("fighter", &by.fighters)] {
        for performance in all {
            let measures = [
                ("size", performance.size as f64),
                ("survives", performance.survives),
                ("hits", performance.hits),
                ("kills", performance.kills),
                ("falls", performance.falls),
            ];
            report.sheet.extend(
                measures.map(|(measure, value)| figure([kind, performance.side, &performance.name, measure], &[value])),
            );
        }
    }
    report
}

fn chances(odds: &Odds, tally: &Tally) -> Report<'static> {
    let chance = |(name, Estimate { p, low, high }): (&str, Estimate)| {
        let (title, ink) =
            side_named(name).map_or(("Draw".into(), ReportColor::Grey(160)), |side| (side.title(), ink(side)));
        let figures = format!("{:.1}%  ({:.0} to {:.0})", 100.0 * p, 100.0 * low, 100.0 * high);
        let bar = Span::Bar { share: p, interval: Some([low, high]), ink, width: DEFAULT_BAR_WIDTH };
        spans![plain(title).ink(ink), bar, figures]
    };
    let examples = [
        ("A typical win", tally.typical_win(Side::Gold)),
        ("A typical loss", tally.typical_win(Side::Blue)),
        ("The biggest upset", tally.biggest_upset()),
    ];
    Report::from_iter([
        Block::Table(Table {
            column_width: 30.0..=f32::INFINITY,
            ..Table::bare(odds.estimates().into_iter().map(chance))
        }),
        hint("In brackets, the 95% interval. It is of the chance over luck and the estimates' ranges together.").into(),
        strong(&odds.verdict).into(),
        "Watch, as Gold sees it:".into(),
        Block::line(examples.map(|(title, run)| Span::Button(title, run.map(|run| Action::Watch { run }))).into()),
    ])
}

fn details(odds: &Odds, sampled: &Sampled, tally: &Tally, has_respawn: bool) -> Report<'static> {
    let mut report = Report::default();
    if !has_respawn {
        report.blocks.extend([heading("The winner's survivors"), survivors(tally)]);
    }
    if tally.durations.len() > 1 {
        let seconds = sampled.mean("seconds").unwrap_or_default();
        report.blocks.extend([heading(format!("Seconds a battle lasts: {seconds:.0} on average")), durations(tally)]);
    }
    let by = &odds.breakdown;
    for (title, all) in [("By squad", &by.squads), ("By kit", &by.kits), ("By named fighter", &by.fighters)] {
        if !all.is_empty() {
            report.add(Block::Folded {
                title,
                is_open: title == "By squad",
                blocks: vec![performances(all, has_respawn).into()],
            });
        }
    }
    report
}

fn survivors(tally: &Tally) -> Block {
    let bars = [(Side::Gold, -1.0), (Side::Blue, 1.0)].into_iter().flat_map(|(side, sign)| {
        let buckets = tally.survivors[side].iter();
        buckets.map(move |(&up, bucket)| (sign * f64::from(up), percent_of(tally, bucket.count), ink(side)))
    });
    Block::Histogram(Histogram { bars: bars.collect(), bar_width: 1.0, scale: Scale::Unsigned })
}

fn durations(tally: &Tally) -> Block {
    let [shortest, longest] =
        [tally.durations.keys().next(), tally.durations.keys().last()].map(|end| end.unwrap_or(&0));
    let width = (longest - shortest) / DURATION_BARS + 1;
    let bars = (shortest / width..=longest / width).map(|bin| {
        let count = tally.durations.range(bin * width..(bin + 1) * width).map(|(_, count)| count).sum();
        ((f64::from(bin) + 0.5) * f64::from(width), percent_of(tally, count), ReportColor::Grey(220))
    });
    Block::Histogram(Histogram { bars: bars.collect(), bar_width: width.into(), scale: Scale::Unsigned })
}

fn performances(all: &[Performance], has_respawn: bool) -> Table {
    let row = |performance: &Performance| {
        let name = plain(if performance.size > 1 {
            format!("{} ({})", performance.name, performance.size)
        } else {
            performance.name.clone()
        });
        let name = name.ink(side_named(performance.side).map(ink));
        spans![
            name,
            fate(performance, has_respawn),
            format!("{:.1}", performance.hits),
            format!("{:.2}", performance.kills)
        ]
    };
    let table =
        Table::new(&["", if has_respawn { "Falls" } else { "Survive" }, "Hits", "Kills"], 1, all.iter().map(row));
    Table { hover: Some("For each fighter, in an average battle"), column_width: 40.0..=130.0, ..table }
}

fn fate(performance: &Performance, has_respawn: bool) -> String {
    if has_respawn { format!("{:.2}", performance.falls) } else { format!("{:.0}%", 100.0 * performance.survives) }
}

fn percent_of(tally: &Tally, count: u64) -> f64 {
    100.0 * count as f64 / tally.runs as f64
}

fn side_named(name: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| side.name() == name)
}
