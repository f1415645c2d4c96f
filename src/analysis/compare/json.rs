//! A comparison's JSON fields. Scripts rely on them: add freely, rename nothing.

use serde_json::{Value, json};

use super::{ComparisonResult, DrawDependence, Sensitivity, Standings, VariantResult, Verdict};

pub(super) fn fields(findings: &ComparisonResult) -> Value {
    let ComparisonResult { comparison, exact, standings, sensitivities, dependences, is_partial } = findings;
    let label = |variant: usize| &comparison.variants.list[variant].label;
    let variant = |standings: &Standings, (variant, row): (usize, &VariantResult)| {
        json!({
            "label": label(variant), "exact": exact[variant], "sampled": row.sampled, "value": row.value,
            "difference": row.difference, "verdict": row.verdict.name(), "sentence": comparison.judgement(standings, row),
            "runs_to_settle": row.runs_to_settle.map(|runs| runs.ceil() as u64), "fighters_worth": row.fighters_worth,
        })
    };
    let variants =
        standings.iter().flat_map(|standings| standings.rows.iter().enumerate().map(|row| variant(standings, row)));
    let matrix =
        standings.as_ref().and_then(|standings| comparison.matrix(standings)).zip(comparison.variants.matrix.as_ref());
    let matrix = matrix.map(|(matrix, lines)| {
        let [rows, columns] = lines.each_ref().map(|line| line.names().collect::<Vec<_>>());
        let answers: Vec<_> = matrix.answers.iter().map(|best| rows[best.variant / matrix.columns]).collect();
        let safest = rows[matrix.safest.variant / matrix.columns];
        json!({ "rows": rows, "columns": columns, "best_answers": answers, "safest": safest })
    });
    let robust = sensitivities.as_ref().map(|(robustness, sensitivities)| {
        let estimate = |sensitivity: &Sensitivity| {
            let [down, up] = sensitivity
                .trials
                .map(|trial| json!({ "value": trial.value, "lead": trial.lead, "verdict": trial.standing.name() }));
            json!({ "estimate": sensitivity.assumption, "down": down, "up": up })
        };
        let drawn = |dependence: &DrawDependence| {
            let [low, high] = dependence.leads;
            json!({ "estimate": dependence.estimate.name, "lead_when_low": low, "lead_when_high": high, "swing": dependence.swing, "clear": dependence.is_clear() })
        };
        json!({
            "winner": label(robustness.winner),
            "rivals": robustness.rivals.iter().map(|&rival| label(rival)).collect::<Vec<_>>(),
            "lead": robustness.usual_lead,
            "survives": Sensitivity::standing(sensitivities).map(|standing| standing == Verdict::Better),
            "depends_most_on": sensitivities.first().map(|sensitivity| sensitivity.assumption),
            "estimates": sensitivities.iter().map(estimate).collect::<Value>(),
            "untried": robustness.untried,
            "drawn": dependences.iter().map(drawn).collect::<Value>(),
            "conclusion": comparison.survival(robustness, sensitivities, dependences),
        })
    });
    json!({
        "partial": is_partial,
        "measure": comparison.measures.name(comparison.measure),
        "higher_is_better": comparison.measures.as_mean(comparison.measure).is_better_high,
        "variants": variants.collect::<Value>(),
        "conclusion": standings.as_ref().map(|standings| comparison.conclusion(standings)),
        "matrix": matrix, "robust": robust,
    })
}
