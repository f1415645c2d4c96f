//! The running adventure sheet, for any front end.
//!
//! The sheet is always a scenario: the hero as they are, what lies ahead, and the moves `so far` in the fight in hand. So
//! it is saved as text, and its advice is whatever `skirmish advise` says of that text.

mod notebook;
#[cfg(test)]
mod tests;
mod typed;
mod words;

pub use notebook::Unreadable;

use self::notebook::{Notebook, Page};
use super::{journal::Throw, replay::Replay, rolls::*, route::Route, rules::*, scenario::*};
use crate::{
    dice::Dice,
    text::{self, GameName, Grammar, Vocabulary},
};

pub struct AdventureSheet {
    notebook: Notebook,
    /// Of the last page.
    route: Route,
}

/// Why the sheet was not changed.
pub type Refusal = String;

impl AdventureSheet {
    /// `None` if the notebook holds no sheet.
    pub fn open(notebook: &str) -> Result<Option<Self>, Unreadable> {
        let notebook = Notebook::read(notebook)?;
        let Some(page) = notebook.pages.last() else { return Ok(None) };
        let route = read(&page.scenario).map_err(Unreadable::Scenario)?;
        Ok(Some(Self { notebook, route }))
    }

    /// Sets out on `scenario`, rolling up its hero if need be. A sheet that is in `notebook` can be had back by an undo,
    /// and a notebook that cannot be read is kept inside the new one.
    pub fn begin(notebook: &str, mut scenario: Scenario, dice: &mut Dice) -> Result<Self, Refusal> {
        let kept = Self::open(notebook)
            .map_or_else(|_| Notebook::keeping(notebook), |old| old.map(|old| old.notebook).unwrap_or_default());
        let mut roll = || {
            let [skill, first, second, luck] = dice.roll().map(u32::from);
            Sheet::fresh(skill + 6, first + second + 12, luck + 6)
        };
        scenario.hero.sheet = Some(scenario.hero.sheet.unwrap_or_else(&mut roll));
        let mut sheet = Self { notebook: kept, route: read(&scenario.to_string())? };
        sheet.notebook.add(Page { scenario: scenario.to_string(), told: vec!["The adventure begins.".into()] });
        Ok(sheet)
    }

    /// To be stored, and opened again.
    pub fn notebook(&self) -> String {
        self.notebook.to_string()
    }

    /// Notebooks that could not be read when this sheet was begun.
    pub fn set_aside(&self) -> &[String] {
        &self.notebook.set_aside
    }

    /// This moment, as a scenario.
    pub fn text(&self) -> &str {
        self.notebook.pages.last().map_or("", |page| &page.scenario)
    }

    /// The latest first.
    pub fn told(&self) -> impl Iterator<Item = &str> {
        self.notebook.pages.iter().flat_map(|page| &page.told).rev().map(String::as_str)
    }

    pub fn now(&self) -> Moment {
        self.replay().now
    }

    /// Where gains stop.
    pub fn most(&self) -> Scores {
        self.now().hero.most(self.route.heroes[0].starting)
    }

    /// The one in hand, or that the hero is resting before.
    pub fn fight(&self) -> Option<(&Fight, Scene)> {
        let (stages, now) = (&self.route.stages, self.now());
        let at = if let Some(Stage::Rest) = stages.at(&now) { stages.enter(now.stage + 1, now.hero) } else { now };
        Some((stages.fight_at(&at)?, at.scene))
    }

    /// What the reader may tap. With only one enemy to attack, that goes without saying.
    pub fn moves(&self) -> Vec<Move> {
        let moves = self.replay().moves();
        match moves[..] {
            [Move::Attack(_), Move::Escape] => {
                Clash::ALL.iter().copied().map(Move::Clash).chain([Move::Escape]).collect()
            }
            _ => moves,
        }
    }

    pub fn play(&mut self, made: Move) -> Result<(), Refusal> {
        self.make(made, None)
    }

    /// The hero is dead, or has come through all that is known of the route.
    pub fn is_over(&self) -> bool {
        self.route.stages.at(&self.now()).is_none()
    }

    /// Lets the dice make the next move. On a wound, they test the hero's Luck.
    pub fn roll(&mut self, dice: &mut Dice) -> Result<(), Refusal> {
        let at = self.ready();
        let due = self.route.stages.due(&at);
        let thrown = Throw::roll(if let Due::Wound(_) = due { 2 } else { due.dice() }, dice);
        let made = match due {
            Due::Wound(_) => Some(Move::Luck(Luck::of(thrown.total(), at.hero.scores.luck))),
            _ => due.read(thrown.faces()),
        };
        let made = made.filter(|_| !thrown.faces().is_empty()).ok_or("there is nothing to roll for now")?;
        self.make(made, Some(self.dice_line(&at, thrown)))
    }

    /// For what the book does to a score and the route does not tell of.
    pub fn correct(&mut self, score: Score, value: u32) -> Result<(), Refusal> {
        let (mut scenario, was) = (self.route.scenario.clone(), self.now().hero.scores[score]);
        match (scenario.so_far.last_mut(), &mut scenario.hero.sheet) {
            (None, Some(sheet)) => {
                sheet.is_fortunate |= sheet.now.luck > sheet.starting.luck;
                sheet.now[score] = value;
            }
            (Some(Move::Set(last, earlier)), _) if *last == score => *earlier = value,
            _ => scenario.so_far.push(Move::Set(score, value)),
        }
        self.turn_to(&scenario, vec![format!("{} {was} to {value}.", score.title())])
    }

    /// The same for an enemy of the [`Self::fight`], by its place there. It must be left standing.
    pub fn correct_enemy(&mut self, foe: u8, stamina: u32) -> Result<(), Refusal> {
        let Some((fight, scene)) = self.fight() else { return Err("there is no fight".into()) };
        let (mut scenario, was) = (self.route.scenario.clone(), fight.stamina_of(&scene, foe));
        let stop = self.route.stops[usize::from(self.now().stage)] + usize::from(foe);
        let name = fight.foes.get(usize::from(foe)).map(Foe::name).unwrap_or_default();
        match scenario.stops.get_mut(stop) {
            // The moves so far are played again, and take the same from it.
            Some(Stop::Enemy(enemy)) if was > 0 && stamina > enemy.yields_at.unwrap_or(0) => {
                enemy.stamina = enemy.stamina - was + stamina
            }
            _ => return Err("that would leave it beaten; end the fight instead".into()),
        }
        self.turn_to(&scenario, vec![format!("{name}'s Stamina {was} to {stamina}.")])
    }

    /// As when a spell or the book ends it. The hero keeps the scores that they have.
    pub fn end_fight(&mut self) -> Result<(), Refusal> {
        self.fight().ok_or("there is no fight")?;
        self.in_one_step(|sheet| {
            let fight = sheet.now().stage + u16::from(sheet.route.stages.fight_at(&sheet.now()).is_none());
            let fights = sheet.route.stages.fights().count();
            // A wound that was waiting for its test of Luck is taken as it is, and may end the fight by itself.
            if sheet.now().scene.rolled.is_some() {
                sheet.play(Move::Luck(Luck::Untested))?;
            }
            let (stages, now) = (&sheet.route.stages, sheet.now());
            if now.hero.is_dead() || stages.fights().count() < fights || now.stage > fight {
                return Ok(());
            }
            sheet.turn_to(&sheet.onwards_from(&stages.enter(fight + 1, now.hero)), vec!["The fight ends.".into()])
        })
    }

    /// How many of each the hero carries now.
    pub fn carried(&self, provision: Provision) -> u32 {
        self.now().hero.pack[provision].into()
    }

    pub fn set_carried(&mut self, provision: Provision, count: u32) -> Result<(), Refusal> {
        let (mut scenario, had) = (self.route.scenario.clone(), self.carried(provision));
        // What the moves so far have taken from the pack must still be there for them.
        let at_first = scenario.pack(provision);
        scenario.set_pack(provision, (at_first + count).saturating_sub(had));
        self.turn_to(&scenario, vec![format!("The pack has {}.", provision.counted(count))])
    }

    /// The stops that nothing has been played of, and so may be changed.
    pub fn ahead(&self) -> &[Stop] {
        &self.route.scenario.stops[self.begun()..]
    }

    pub fn set_ahead(&mut self, stops: Vec<Stop>) -> Result<(), Refusal> {
        let mut scenario = self.route.scenario.clone();
        scenario.stops.splice(self.begun().., stops);
        self.turn_to(&scenario, Vec::new())
    }

    /// Makes them one step to undo, as the changes of one drag should be.
    pub fn merge_the_last_two(&mut self) {
        self.notebook.merge_the_last_two();
    }

    pub fn can_undo(&self) -> bool {
        self.notebook.pages.len() > 1
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        let [.., earlier, _] = &self.notebook.pages[..] else { return Err("there is nothing to undo".into()) };
        self.route = read(&earlier.scenario)?;
        self.notebook.pages.pop();
        Ok(())
    }

    /// Makes all of `changes` or none, and leaves one step to undo.
    fn in_one_step(&mut self, changes: impl FnOnce(&mut Self) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let mut trial = Self { notebook: Notebook::default(), route: self.route.clone() };
        changes(&mut trial)?;
        self.turn_to(&trial.route.scenario, trial.notebook.pages.into_iter().flat_map(|page| page.told).collect())
    }

    fn replay(&self) -> Replay<'_> {
        let mut replay = self.route.replay();
        replay.settle();
        replay.happened.clear();
        replay
    }

    /// The moment at which the next dice are rolled, unless there is a choice to make first.
    fn ready(&self) -> Moment {
        let mut replay = self.replay();
        if let [attack @ Move::Attack(_), Move::Escape] = replay.moves()[..] {
            replay.play(attack).ok();
        }
        replay.now
    }

    /// How many stops have been played, or are being.
    fn begun(&self) -> usize {
        let (scenario, stage) = (&self.route.scenario, usize::from(self.now().stage));
        match self.route.stops.get(stage) {
            _ if scenario.so_far.is_empty() => 0,
            Some(first) => first + self.route.stages[stage].fight().map_or(1, |fight| fight.foes.len()),
            None => scenario.stops.len(),
        }
    }

    fn make(&mut self, made: Move, dice: Option<String>) -> Result<(), Refusal> {
        let (mut replay, stages) = (self.replay(), &self.route.stages);
        replay.play(made)?;
        let news = replay.happened.iter().filter(|happening| happening.is_news(stages));
        let told = dice.into_iter().chain(news.map(|happening| words::sentence(happening, stages))).collect();
        let mut scenario = self.route.scenario.clone();
        scenario.so_far.push(made);
        self.turn_to(&if self.is_a_fresh_start(&replay.now) { self.onwards_from(&replay.now) } else { scenario }, told)
    }

    /// Whether setting out from here would be no different: nothing is half done, and no rest would come a second time.
    fn is_a_fresh_start(&self, now: &Moment) -> bool {
        let (stages, starting) = (&self.route.stages, self.route.heroes[0].starting);
        let has_rested = now.stage.checked_sub(1).is_some_and(|last| matches!(stages[usize::from(last)], Stage::Rest));
        !now.hero.is_dead()
            && *now == stages.enter(now.stage, now.hero)
            && !(has_rested && now.hero.useful(starting).next().is_some())
    }

    /// The scenario without what is behind a moment at the start of a stage.
    fn onwards_from(&self, now: &Moment) -> Scenario {
        let Route { scenario, stops, heroes, .. } = &self.route;
        let (behind, ahead) =
            scenario.stops.split_at(*stops.get(usize::from(now.stage)).unwrap_or(&scenario.stops.len()));
        let changes = behind.iter().filter_map(|stop| if let Stop::Then(then) = stop { Some(*then) } else { None });
        let (starting, scores) = (heroes[0].starting, now.hero.scores);
        let sheet =
            Sheet { now: scores, starting, is_fortunate: now.hero.is_fortunate && scores.luck <= starting.luck };
        let pack = now.hero.pack.into_iter().filter(|&(_, count)| count > 0);
        let ally =
            behind.iter().rev().take_while(|stop| stop.enemy().is_none()).find(|stop| matches!(stop, Stop::Ally(_)));
        Scenario {
            hero: Hero { sheet: Some(sheet), arms: changes.fold(scenario.hero.arms, Arms::then) },
            stops: pack
                .map(|(kind, count)| Stop::Carries(kind, count.into()))
                .chain(ally.into_iter().chain(ahead).cloned())
                .collect(),
            so_far: Vec::new(),
            ..scenario.clone()
        }
    }

    /// Through the text, so that the sheet can hold nothing that could not be saved.
    fn turn_to(&mut self, scenario: &Scenario, told: Vec<String>) -> Result<(), Refusal> {
        let scenario = scenario.to_string();
        self.route = read(&scenario)?;
        self.notebook.add(Page { scenario, told });
        Ok(())
    }
}

const GAMES: &[GameName] = &[Draft::GAME];

fn first_error(problems: text::Problems) -> Refusal {
    problems.errors[0].message.clone()
}

fn read(text: &str) -> Result<Route, Refusal> {
    let (draft, _) = text::read(text, Draft::default(), GAMES).map_err(first_error)?;
    let route = Route::in_play(&draft).map_err(first_error)?;
    if route.is_rolled() { Err("the sheet is for one hero; give their scores".into()) } else { Ok(route) }
}
