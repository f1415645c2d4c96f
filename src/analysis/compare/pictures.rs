//! A comparison's three plots, each with its legend: a forest plot of differences, a payoff matrix and a tornado plot.

use super::{Comparison, Robustness, Sensitivity, Standings, VariantResult, Verdict};
use crate::report::{Block, IntervalPlot, IntervalPlotRow, Mark, Matrix, Medium, ReportColor, hint};

impl Comparison {
    /// The matrix if there is one, and otherwise the forest plot. Verdicts are coloured only once sampling `is_over`.
    pub fn picture(&self, standings: &Standings, is_over: bool, medium: Medium) -> Vec<Block> {
        self.matrix_picture(standings, medium).unwrap_or_else(|| self.intervals(standings, is_over, medium))
    }

    /// Each variant's difference from the baseline.
    fn intervals(&self, standings: &Standings, is_over: bool, medium: Medium) -> Vec<Block> {
        let track = |(variant, row): (usize, &VariantResult)| {
            let ink = match row.verdict {
                Verdict::Better if is_over => ReportColor::Good,
                Verdict::Worse if is_over => ReportColor::Bad,
                _ => ReportColor::Grey(190),
            };
            let (figure, difference) = (self.figure(row.value.p), self.signed(row.difference));
            let result = format!("{figure:>5}{}", self.interval(row.value));
            IntervalPlotRow {
                name: self.variants.name(variant).into(),
                mark: Mark::Interval(row.difference, ink),
                details: [result, if variant == 0 { String::new() } else { difference.clone() }],
                verdict: self.judgement(standings, row),
                figure,
                hover: difference,
            }
        };
        let setting = if self.variants.setting.is_empty() { "Variant" } else { &self.variants.setting };
        let (heading, ends) = ([setting, "Result", "Difference", "", "Verdict"].map(String::from), standings.extent());
        let tracks = Block::IntervalPlot(IntervalPlot {
            heading,
            ends,
            rows: standings.rows.iter().enumerate().map(track).collect(),
        });
        let [low, high] = ends.map(|end| end * self.scale());
        let lines = if standings.is_exact { "" } else { " The lines all hold together 95% of the time." };
        let key = hint(format!("The difference from the first, from {low:+.0} to {high:+.0}.{lines}"));
        [tracks].into_iter().chain((medium != Medium::Print).then(|| key.into())).collect()
    }

    fn matrix_picture(&self, standings: &Standings, medium: Medium) -> Option<Vec<Block>> {
        let (best, lines @ [down, across]) = self.matrix(standings).zip(self.variants.matrix.as_ref())?;
        let ranked = standings.ranked(0..standings.rows.len());
        let [top, bottom] = [ranked[0], ranked[ranked.len() - 1]].map(|variant| standings.rows[variant].value.p);
        let cell = |(variant, row): (usize, &VariantResult)| {
            let heat = if top == bottom { 0.0 } else { 2.0 * (row.value.p - bottom) / (top - bottom) - 1.0 };
            (row.value.p * self.scale(), heat, best.answers[variant % best.columns].variant == variant)
        };
        let [rows, columns] = lines.each_ref().map(|line| line.names().map(String::from).collect());
        let (cells, safest_row) =
            (standings.rows.iter().enumerate().map(cell).collect(), best.safest.variant / best.columns);
        let matrix = Block::Matrix(Matrix { rows, columns, cells, safest_row });
        let axes = |unnamed| {
            let down = if down.setting.is_empty() { unnamed } else { &*down.setting };
            format!("Down: {down}. Across: {}.", across.setting)
        };
        if medium != Medium::Print {
            let key = format!("{} White marks the best in each column. Click a cell.", axes("your variants"));
            return Some(vec![matrix, hint(key).into()]);
        }
        let widest = standings.rows.iter().map(|row| row.value.half_width() * self.scale()).fold(0.0, f64::max);
        let error =
            if standings.is_exact { String::new() } else { format!(" Each is within {widest:.1} either way (95%).") };
        let key = format!("{} A star marks the best in its column.{error}", axes("the variants"));
        Some(vec![matrix, Block::Gap, key.into()])
    }

    /// A tornado plot of the winner's lead under each perturbed estimate.
    pub fn tornado(&self, robustness: &Robustness, sensitivities: &[Sensitivity], medium: Medium) -> Vec<Block> {
        let (usual, lead) = (robustness.usual_lead, crate::text::signed(robustness.usual_lead * self.scale()));
        let track = |sensitivity: &Sensitivity| {
            let details = sensitivity.trials.map(|trial| format!("{}%: {}", trial.value, self.signed(trial.lead)));
            IntervalPlotRow {
                name: sensitivity.assumption.into(),
                mark: Mark::Swing { usual, to: sensitivity.trials.map(|trial| trial.lead.p) },
                figure: format!("{:.1}", sensitivity.swing() * self.scale()),
                hover: format!("At {}", details.join("\nAt ")),
                details,
                verdict: String::new(),
            }
        };
        let (heading, ends) =
            (["Estimate", "Lower", "Higher", "", ""].map(String::from), robustness.extent(sensitivities));
        let tracks =
            Block::IntervalPlot(IntervalPlot { heading, ends, rows: sensitivities.iter().map(track).collect() });
        let [winner, rival] = [robustness.winner, robustness.rivals[0]].map(|variant| self.variants.choice(variant));
        if medium == Medium::Print {
            let case = if self.variants.matrix.is_some() { ", worst case against worst case," } else { "" };
            let key = format!(
                "The lead of \"{winner}\" over \"{rival}\"{case} is {lead}. On fresh runs, with each contested estimate moved:"
            );
            return vec![Block::Gap, key.into(), Block::Gap, tracks];
        }
        let key = "with an estimate lower (blue) and higher (orange). The red line is no lead.";
        vec![tracks, hint(format!("The lead of {winner} over {rival}, which is {lead}, {key}")).into()]
    }
}
