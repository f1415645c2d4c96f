//! The report of every estimate, with its range.

use serde_json::{Value, json};

use crate::{
    games::swordcraft::model::{Assumptions, Estimate, EstimateRange},
    report::{Report, Table, heading, spans},
};

impl EstimateRange {
    /// The range as text: `6 to 20`, or `pinned`.
    pub fn range_in_words(self) -> String {
        if self.is_pinned() { "pinned".into() } else { format!("{} to {}", self.low, self.high) }
    }
}

pub fn report(assumptions: &Assumptions) -> Report<'static> {
    let all: Vec<_> = assumptions.all().into_iter().collect();
    let is_assumable = |estimate| matches!(estimate, Estimate::Assumable(_));
    let table = |assumable: bool| {
        let rows =
            all.iter().filter(|&&(estimate, _)| is_assumable(estimate) == assumable).map(|&(estimate, guess)| {
                spans![
                    estimate.name(),
                    guess.middle.to_string(),
                    guess.range_in_words(),
                    estimate.unit(),
                    estimate.meaning()
                ]
            });
        Table::new(&["Estimate", "Middle", "Range", "Unit", "Meaning"], 5, rows).into()
    };
    let mut report = Report::from_iter([
        "These are judgement, not measurements. Each battle draws its own from the ranges.".into(),
        heading("Set with \"assume NAME VALUE\" or \"assume NAME A to B\""),
        table(true),
        heading("The model's own, which \"estimates middle\" pins with the rest"),
        table(false),
    ]);
    let entry = |&(estimate, EstimateRange { middle, low, high }): &(Estimate, EstimateRange)| {
        // Convert by way of text, so that 0.4 does not become 0.4000000059604645.
        let [middle, low, high] = [middle, low, high].map(|figure| figure.to_string().parse::<f64>().ok());
        json!({
            "name": estimate.name(), "middle": middle, "low": low, "high": high, "unit": estimate.unit(),
            "assumable": is_assumable(estimate), "meaning": estimate.meaning(),
        })
    };
    report.set(json!({ "estimates": all.iter().map(entry).collect::<Value>() }));
    let rows = all.into_iter().map(move |(estimate, EstimateRange { middle, low, high })| {
        let [middle, low, high] = [middle, low, high].map(|figure| figure.to_string());
        let (unit, assumable) = (estimate.unit().into(), is_assumable(estimate).to_string());
        vec![estimate.name(), middle, low, high, unit, assumable, estimate.meaning().into()]
    });
    report.set_sheet(&["name", "middle", "low", "high", "unit", "assumable", "meaning"], rows);
    report
}
