//! A comparison for people: tables, with plots made of characters.

use super::Findings;
use crate::{
    Scenario,
    catalog::compare::{Comparison, Matrix, Report, Robustness, Row, Shaken},
    cli::{
        Failure,
        output::{BOLD, Out, Table},
    },
    text::counted,
};

/// How many characters wide the plots are.
const PLOT: usize = 24;

pub(super) fn text(base: &Scenario, findings: &Findings, out: Out) -> Result<(), Failure> {
    let (comparison, partial) = (&findings.comparison, if findings.is_partial { " (partial)" } else { "" });
    let Some(report) = &findings.report else { return Ok(writeln!(out, "No run has finished.")?) };
    let method = match report.is_exact {
        true => "exact".to_owned(),
        false => format!("{} each, seed {}", counted(report.runs, "run"), comparison.seed()),
    };
    writeln!(out, "{BOLD}{}{BOLD:#}: {method}{partial}\n{}\n", base.title(), comparison.subject())?;
    match comparison.matrix(report) {
        Some(matrix) => grid(comparison, report, &matrix, out)?,
        None => list(comparison, report, out)?,
    }
    say(&comparison.conclusion(report), out)?;
    let Some((robustness, shaken)) = findings.shaken.as_ref().filter(|(_, shaken)| !shaken.is_empty()) else {
        return Ok(());
    };
    tornado(comparison, robustness, shaken, out)?;
    say(&comparison.survival(robustness, shaken), out)
}

fn say(sentences: &[String], out: Out) -> Result<(), Failure> {
    writeln!(out, "\n{BOLD}{}{BOLD:#}", sentences[0])?;
    Ok(sentences[1..].iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?)
}

/// A line of a plot from `ends[0]` to `ends[1]`, with a stroke over `span` and then the `marks`.
fn plotted(ends: [f64; 2], span: [f64; 2], stroke: char, marks: &[(f64, char)]) -> String {
    let place = |value: f64| {
        (((value - ends[0]) / (ends[1] - ends[0]).max(1e-9) * (PLOT - 1) as f64).round() as usize).min(PLOT - 1)
    };
    let mut line = ['·'; PLOT];
    line[place(span[0].min(span[1]))..=place(span[0].max(span[1]))].fill(stroke);
    marks.iter().for_each(|&(value, mark)| line[place(value)] = mark);
    line.iter().collect()
}

fn list(comparison: &Comparison, report: &Report, out: Out) -> Result<(), Failure> {
    let ends = report.extent();
    let cells = |(variant, row): (usize, &Row)| {
        let (interval, difference) = (comparison.interval(row.value), row.difference);
        vec![
            comparison.variants.name(variant).to_owned(),
            format!("{:>5}{interval}", comparison.figure(row.value.p)),
            if variant == 0 { String::new() } else { comparison.signed(difference) },
            plotted(ends, [difference.low, difference.high], '─', &[(0.0, '│'), (difference.p, '●')]),
            comparison.judgement(report, row),
        ]
    };
    let setting = if comparison.variants.setting.is_empty() { "Variant" } else { &comparison.variants.setting };
    Table::new([setting, "Result", "Difference", "", "Verdict"], report.rows.iter().enumerate().map(cells)).text(out, 5)
}

fn grid(comparison: &Comparison, report: &Report, matrix: &Matrix, out: Out) -> Result<(), Failure> {
    let Some([rows, columns]) = &comparison.variants.matrix else { return Ok(()) };
    let cell = |variant: usize| {
        let mark = if matrix.answers[variant % matrix.columns].variant == variant { "*" } else { "" };
        format!("{mark}{:.1}", comparison.scale() * report.rows[variant].value.p)
    };
    let cells = |(row, name): (usize, &str)| {
        [name.to_owned()]
            .into_iter()
            .chain((0..matrix.columns).map(|column| cell(row * matrix.columns + column)))
            .collect()
    };
    Table::new([""].into_iter().chain(columns.names()), rows.names().enumerate().map(cells)).text(out, 1)?;
    let widest = report.rows.iter().map(|row| row.value.reach() * comparison.scale()).fold(0.0, f64::max);
    let error = if report.is_exact { String::new() } else { format!(" Each is within {widest:.1} either way (95%).") };
    let down = if rows.setting.is_empty() { "the variants" } else { &rows.setting };
    Ok(writeln!(out, "\nDown: {down}. Across: {}. A star marks the best in its column.{error}", columns.setting)?)
}

fn tornado(comparison: &Comparison, robustness: &Robustness, shaken: &[Shaken], out: Out) -> Result<(), Failure> {
    let [winner, rival] = [robustness.winner, robustness.rivals[0]].map(|variant| comparison.variants.name(variant));
    let usual = robustness.usual_lead;
    writeln!(
        out,
        "\nThe lead of \"{winner}\" over \"{rival}\" is {:+.1}. With each estimate moved:\n",
        usual * comparison.scale()
    )?;
    let ends = robustness.extent(shaken);
    let cells = |of: &Shaken| {
        let [down, up] = of.trials.map(|trial| format!("{}%: {}", trial.value, comparison.signed(trial.lead)));
        let plot = plotted(ends, of.trials.map(|trial| trial.lead.p), '█', &[(0.0, '0'), (usual, '│')]);
        vec![of.assumption.to_string(), down, up, plot]
    };
    Table::new(["Estimate", "Lower", "Higher", ""], shaken.iter().map(cells)).text(out, 4)
}
