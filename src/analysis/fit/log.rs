//! Reads a spreadsheet of real bouts' results.

use std::collections::HashMap;

use crate::{
    catalog::{Checked, Scenario},
    game::Fitted,
    text::{ColumnKind, ParseError, Problem, Problems, Sheet, SheetTable, cell_is, parse_whole, quoted, vocabulary},
};

pub const LOG_HEADING: [&str; 4] = ["scenario", "winner", "minutes", "survivors"];
const MAX_BOUTS: usize = 1000;
const MAX_SCENARIOS: usize = 100;

vocabulary! {
    enum Column: "a column" {
        Scenario = "scenario" | "scenario file" | "file" | "battle" | "link",
        Winner = "winner" | "won by" | "won" | "victor" | "result" | "outcome",
        Minutes = "minutes" | "mins" | "duration" | "length",
        Survivors = "survivors" | "standing" | "left standing" | "left",
    }
}

impl ColumnKind for Column {}

/// One real bout, from a row of the log.
pub struct LoggedBout<G> {
    /// Bouts of the same scenario share one `Arc`, by which the fit groups them.
    pub scenario: Checked<G>,
    /// An index into the game's outcomes.
    pub outcome: usize,
    pub seconds: Option<f64>,
    /// How many of the winning side were left standing.
    pub survivors: Option<f64>,
}

/// Reads the bouts and any warnings. `open` loads the scenario that a cell names, or says why it cannot.
pub fn read_log<G: Fitted>(
    sheets: &[Sheet],
    open: impl Fn(&str) -> Result<Scenario, String>,
) -> Result<(Vec<LoggedBout<G>>, Vec<Problem>), Problems> {
    let listing = SheetTable::find(sheets, &[Column::Scenario], |listing| listing.column(Column::Winner).is_some());
    let listing =
        listing.or_else(|| SheetTable::headless(sheets, |first| outcome::<G>(first.cell(Column::Winner)).is_ok()));
    let mut listing = listing.ok_or_else(|| {
        Problems::only(format!("no row has columns for a scenario and a winner; head them {}", LOG_HEADING.join(", ")))
    })?;
    let (mut problems, mut scenarios, mut bouts) =
        (listing.settle(Column::Scenario), HashMap::new(), Vec::<LoggedBout<G>>::new());
    match listing.records(Column::Scenario).count() {
        0 => problems.error(None, "the log has no bouts; give each a row"),
        1..=MAX_BOUTS => {}
        _ => return Err(Problems::only("the limit is 1,000 bouts; keep the latest")),
    }
    for record in listing.records(Column::Scenario) {
        let name = record.cell(Column::Scenario);
        if scenarios.len() == MAX_SCENARIOS && !scenarios.contains_key(name) {
            return Err(Problems::only(format!("the limit is {MAX_SCENARIOS} different scenarios; keep the latest")));
        }
        let open_for_this_game = |name: &str| {
            open(name)
                .map_err(ParseError)?
                .of::<G>()
                .cloned()
                .ok_or_else(|| ParseError(format!("{} is not a battle of {}", quoted(name), G::PROFILE.name.label)))
        };
        let scenario = scenarios.entry(name).or_insert_with(|| {
            let opened = record.need(Column::Scenario, &mut problems, open_for_this_game)?;
            // One scenario may go by two names, such as `Duel` and `duel`.
            Some(bouts.iter().map(|bout| &bout.scenario).find(|known| **known == opened).cloned().unwrap_or(opened))
        });
        let scenario = scenario.clone();
        let outcome = record.need(Column::Winner, &mut problems, outcome::<G>);
        let seconds = record.read(Column::Minutes, &mut problems, seconds);
        let Some((scenario, outcome)) = scenario.zip(outcome) else { continue };
        let most = scenario.ready.most_survivors(outcome);
        let survivors = record.read(Column::Survivors, &mut problems, |cell| {
            parse_whole(cell, |words| words.whole("the winner's survivors", 0..=most))
        });
        bouts.push(LoggedBout { scenario, outcome, seconds, survivors: survivors.map(f64::from) });
    }
    problems.or(bouts)
}

fn outcome<G: Fitted>(cell: &str) -> Result<usize, ParseError> {
    let outcomes = G::PROFILE.measures.outcomes;
    let others: [&[&str]; 3] = [&["us", "win", "won"], &["them", "loss", "lost"], &["tie", "drawn", "nobody"]];
    let found = outcomes.iter().zip(others).position(|(name, others)| cell_is(cell, &[name]) || cell_is(cell, others));
    found.ok_or_else(|| ParseError(format!("{} is not a winner; choose from: {}", quoted(cell), outcomes.join(", "))))
}

/// Parses minutes written as `2.5` or `2:30`, and returns seconds. A spreadsheet takes `2:30` for a time of day, and
/// may add `:00`.
fn seconds(cell: &str) -> Result<f64, ParseError> {
    let minutes = match cell.split(':').map(str::parse::<u8>).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok([minutes, seconds] | [0, minutes, seconds] | [minutes, seconds, 0]) => {
            (f32::from(*minutes) + f32::from(*seconds) / 60.0).to_string()
        }
        _ => cell.to_owned(),
    };
    let read =
        parse_whole(&minutes, |words| (words.number("the minutes", 0.05..=60.0), words.eat(&["m", "min", "minute"])).0);
    Ok(60.0 * f64::from(read?))
}
