//! Advice on what to do now: each choice up to the next roll, and whether to test Luck on that roll.

mod words;

use serde::{Deserialize, Serialize};

use super::{
    exact::{self, SolveError, StateSpace, ValueFunction},
    rolls::{Clash, Luck, chance_of_passing, ways},
    route::Route,
    rules::{Fight, HeroState, Pending, RoundPhase, RouteState, Stages},
    scenario::{LuckStrategy, Move, Scores},
    starting::StartingHero,
};
use crate::{batch::Stop, text::Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum AdviceError {
    #[error("advice is for one hero; give their scores, as in \"hero skill 9, stamina 12 of 20, luck 8\"")]
    Rolled,
    #[error("{0}, so there is no advice; try a shorter route")]
    SolveError(#[from] SolveError),
}

/// Every probability here is the chance of surviving the whole route, with the best play from then on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Advice {
    pub survives: f64,
    /// The choices before the next roll. Each assumes that the best option was taken at the one before.
    pub decisions: Vec<Decision>,
    /// Whether to test Luck on the wound from escaping, if the hero may escape.
    pub escaping: Option<LuckChoice>,
    /// The hero's exchange, if that is the next roll. It is against the best target, even if escaping is better still.
    pub exchange: Option<Exchange>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Decision {
    pub at: RouteState,
    pub options: Vec<(Move, f64)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Exchange {
    pub at: RouteState,
    pub now: LuckChoices,
    /// The advice against the target at the current Luck, by the hero's Stamina and then the enemy's, each from 1 to
    /// its current value.
    pub map: Vec<Vec<LuckChoices>>,
}

/// The chance of surviving with and without a test of Luck, after one result of an exchange.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LuckChoice {
    pub untested: f64,
    /// `None` with too little Luck to test, no wound to test it on, or damage that must be rolled first.
    pub tested: Option<f64>,
    /// If the damage must be rolled first: a bit for each total on which to test. `untested` counts those tests.
    pub on_totals: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LuckChoices {
    pub won: LuckChoice,
    pub lost: LuckChoice,
}

impl LuckChoice {
    pub fn should_test(self) -> bool {
        self.tested.is_some_and(|tested| exact::is_better(tested, self.untested))
    }

    /// Whether to test now, or on some total of the damage that is still to be rolled.
    pub fn may_pay(self) -> bool {
        self.should_test() || self.on_totals.is_some_and(|totals| totals != 0)
    }

    /// The totals of [`Self::on_totals`], in order.
    pub fn totals(self) -> Option<Vec<u32>> {
        self.on_totals.map(|bits| (0..u64::BITS).filter(|total| bits >> total & 1 == 1).collect())
    }

    /// The change in the chance of surviving if Luck is tested.
    pub fn test_gain(self) -> f64 {
        self.tested.map_or(0.0, |tested| tested - self.untested)
    }
}

impl Decision {
    pub fn best(&self) -> Move {
        self.best_of(|_| true).0
    }

    /// The best option that passes the filter, and its chance. Panics if none passes.
    fn best_of(&self, is_such: impl Fn(Move) -> bool) -> (Move, f64) {
        let options: Vec<_> = self.options.iter().filter(|&&(made, _)| is_such(made)).collect();
        *options[exact::best(options.iter().map(|&&(_, chance)| chance)).0]
    }
}

impl Advice {
    pub fn new(route: &Route, stop: Stop) -> Result<Self, AdviceError> {
        if route.is_rolled() {
            return Err(AdviceError::Rolled);
        }
        let survey = &StateSpace::all(route, LuckStrategy::Optimal, exact::MAX_STATES)?[0];
        let after_the_fight = survey.legs.iter().take_while(|leg| leg.graph.is_none()).count() + 1;
        let (stages, StartingHero { starting, start, .. }) = (&route.stages, route.heroes[0]);
        let adviser =
            Adviser { stages, starting, outlook: ValueFunction::new(stages, survey, after_the_fight, stop)?.0 };
        let survives = adviser.outlook.value(&start).min(1.0);
        let (mut advice, mut now) = (Self { survives, decisions: Vec::new(), escaping: None, exchange: None }, start);
        loop {
            let made = match stages.due(&now) {
                Pending::Certain(sure) if stages.fight_at(&now).is_none() => sure,
                Pending::Choice => {
                    let decision;
                    (decision, advice.escaping) = adviser.decide(now)?;
                    let (made, _) = decision.best_of(|made| made != Move::Escape);
                    advice.decisions.extend((decision.options.len() > 1).then_some(decision));
                    made
                }
                Pending::Exchange(_) | Pending::Wound(_) | Pending::Amount(_) if now.scene.turn.is_the_heros() => {
                    return Ok(Self { exchange: Some(adviser.exchange(now)?), ..advice });
                }
                _ => return Ok(advice),
            };
            now = adviser.after(&now, made, Luck::Untested);
        }
    }

    /// The advised move in this state, if the hero has a choice there. A test of Luck is returned as lucky.
    pub fn best_at(&self, now: &RouteState) -> Option<Move> {
        let test = self.exchange.as_ref().filter(|exchange| exchange.at == *now).and_then(|exchange| {
            let choice = if now.scene.rolled? == Clash::Won { exchange.now.won } else { exchange.now.lost };
            Some(Move::Luck(if choice.should_test() { Luck::Lucky } else { Luck::Untested }))
        });
        test.or_else(|| self.decisions.iter().find(|decision| decision.at == *now).map(Decision::best))
    }
}

struct Adviser<'a> {
    stages: &'a Stages,
    starting: Scores,
    outlook: ValueFunction<'a>,
}

impl Adviser<'_> {
    fn after(&self, moment: &RouteState, made: Move, luck: Luck) -> RouteState {
        self.stages.after(self.starting, moment, made, luck)
    }

    /// Values each choice in a state, and the test of Luck on an escape if one is offered.
    fn decide(&self, at: RouteState) -> Result<(Decision, Option<LuckChoice>), SolveError> {
        let choices = self.stages.choices(self.starting, &at);
        let ends: Vec<_> = choices.iter().map(|&made| self.after(&at, made, Luck::Untested)).collect();
        self.outlook.in_fight(&at, ends.iter().copied(), |value| {
            let escape = ends.last().filter(|_| choices.last() == Some(&Move::Escape));
            let options = choices.iter().copied().zip(ends.iter().map(value)).collect();
            (Decision { at, options }, escape.map(|escape| self.weigh(escape, Clash::Lost, value)))
        })
    }

    fn exchange(&self, at: RouteState) -> Result<Exchange, SolveError> {
        let fight = self.stages.fight_at(&at).filter(|_| at.scene.is_the_heros_blow());
        let at_each = |fight: &Fight| {
            let staminas = 1..=fight.stamina_of(&at.scene, at.scene.target);
            staminas.map(|theirs| RouteState { scene: fight.with_target_at(at.scene, theirs), ..at }).collect()
        };
        let across: Vec<_> = fight.map(at_each).unwrap_or_default();
        let results = [Clash::Won, Clash::Lost].map(|clash| Luck::ALL.iter().map(move |&luck| (clash, luck)));
        let results: Vec<_> = results.into_iter().flatten().collect();
        let ends = across
            .iter()
            .chain([&at])
            .flat_map(|moment| results.iter().map(|&(clash, luck)| self.after(moment, Move::Clash(clash), luck)));
        self.outlook.in_fight(&at, ends, |value| {
            let choices = |moment: &RouteState| {
                let lost = self.weigh(moment, Clash::Lost, value);
                // An escape cannot be won.
                let is_escaping = matches!(moment.scene.turn, RoundPhase::Escape(_));
                LuckChoices { won: if is_escaping { lost } else { self.weigh(moment, Clash::Won, value) }, lost }
            };
            let row = |stamina| {
                let hero = HeroState { scores: Scores { stamina, ..at.hero.scores }, ..at.hero };
                across.iter().map(|&moment| choices(&RouteState { hero, ..moment })).collect()
            };
            let map = (1..=at.hero.scores.stamina).filter(|_| !across.is_empty()).map(row).collect();
            Exchange { at, now: choices(&at), map }
        })
    }

    fn weigh(&self, moment: &RouteState, clash: Clash, value: &dyn Fn(&RouteState) -> f64) -> LuckChoice {
        let after = |luck| value(&self.after(moment, Move::Clash(clash), luck));
        let next = self.after(moment, Move::Clash(clash), Luck::Untested);
        if self.stages.fight_at(moment).is_some_and(|fight| fight.awaits_damage(&moment.scene, clash)) {
            let pays = |&(total, _): &(u32, u32)| {
                self.weigh(&self.after(&next, Move::Rolled(total), Luck::Untested), clash, value).should_test()
            };
            let totals = ways(self.stages.due(&next).dice() as u32).filter(pays);
            let on_totals = Some(totals.fold(0, |bits, (total, _)| bits | 1 << total));
            return LuckChoice { untested: value(&next), tested: None, on_totals };
        }
        let lucky = chance_of_passing(moment.hero.scores.luck);
        let tested = || lucky * after(Luck::Lucky) + (1.0 - lucky) * after(Luck::Unlucky);
        LuckChoice { untested: value(&next), tested: self.stages.may_test(moment, clash).then(tested), on_totals: None }
    }
}
