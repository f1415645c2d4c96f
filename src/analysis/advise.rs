//! A game's own advice.

use serde_json::json;

use crate::{
    catalog::{Scenario, games_that, with_game},
    game::Game,
    report::{Medium, Report},
    text::{FORMAT, Problems},
};

/// The report is made as it is read, so it is lent to `show`.
pub fn advise<T>(scenario: &Scenario, chance: Option<f64>, show: impl FnOnce(Report) -> T) -> Result<T, Problems> {
    let game = scenario.game();
    if chance.is_some() && game.advice.is_some() && game.usual_chance.is_none() {
        let games = games_that(|game| game.usual_chance.is_some());
        return Err(Problems::only(format!("--chance is for {games}; leave it out")));
    }
    let wanted = chance.or(game.usual_chance).unwrap_or_default();
    with_game!(scenario, checked => {
        let advice = checked.ready.advise(wanted, &|| false);
        let report = checked.ready.report_advice(wanted, advice.as_ref(), Medium::Print).map_err(Problems::only)?;
        Ok(show(Report::of_fields(json!({ "format": FORMAT, "game": game.name.name() })).then(report)))
    })
}
