//! The `advise` analysis, for the advice that a game works out by its own means.

use serde_json::json;

use crate::{
    catalog::{Scenario, each_dice_game, games_that},
    game::Advised,
    report::{AdviceGoal, Medium, Report},
    text::{FORMAT, Problems},
};

/// The command line's options for advice. [`Self::check`] refuses them for a game that has no use for them.
#[derive(Default, Clone, Copy)]
pub struct Request {
    pub chance: Option<f64>,
    pub defends: bool,
    pub budget: Option<u32>,
    /// Whether `--measure` asks for the swing, if it is given.
    pub by_swing: Option<bool>,
}

impl Request {
    pub fn check(self, scenario: &Scenario) -> Result<(), Problems> {
        let given = [
            ("--chance", self.chance.is_some()),
            ("--defend", self.defends),
            ("--buy", self.budget.is_some()),
            ("--measure", self.by_swing.is_some()),
        ];
        let unsupported = given.into_iter().find(|&(_, is_given)| is_given && scenario.game().usual_chance.is_none());
        let games = games_that(|game| game.usual_chance.is_some());
        unsupported.map_or(Ok(()), |(flag, _)| Err(Problems::only(format!("{flag} is for {games}; leave it out"))))
    }
}

/// Works out the advice and passes its report to `show`. The report is lazy and borrows the advice, so it cannot be
/// returned.
pub fn advise<T>(scenario: &Scenario, request: Request, show: impl FnOnce(Report) -> T) -> Result<T, Problems> {
    let (game, Request { chance, defends, budget, by_swing }) = (scenario.game(), request);
    let brief = AdviceGoal {
        chance: chance.or(game.usual_chance).unwrap_or_default(),
        defends,
        budget,
        by_swing: by_swing == Some(true),
    };
    each_dice_game!(G => if let Some(checked) = scenario.of::<G>() {
        let advice = checked.ready.advise(brief, &|| false);
        let report = checked.ready.report_advice(brief, advice.as_ref(), Medium::Print).map_err(Problems::only)?;
        return Ok(show(Report::of_fields(json!({ "format": FORMAT, "game": game.name.name() })).then(report)));
    });
    Err(Problems::only(format!("{} has no advice of this kind; try \"skirmish compare\"", game.name.label)))
}
