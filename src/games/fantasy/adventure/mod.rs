//! The adventure sheet, which tracks a book as it is played, for any front end.
//!
//! The sheet is always a scenario: the hero now, the stops ahead, and the moves `so far` in the current fight. So it is
//! saved as text, and its advice is what `skirmish advise` gives for that text.

mod notebook;
#[cfg(test)]
mod tests;
mod typed;
mod words;

use self::notebook::{Notebook, Page};
use super::{
    journal::DiceFaces,
    replay::Replay,
    rolls::{Clash, Luck},
    route::Route,
    rules::{DamageRoll, Fight, FightState, Foe, Pending, RouteState, Stage},
    scenario::{Belongings, CombatModifiers, Draft, Hero, Move, Provision, Scenario, Score, Scores, Sheet, Stop},
};
use crate::{
    dice::Dice,
    text::{self, GameName, Grammar, Label, Vocabulary},
};
pub use notebook::NotebookError;

pub struct AdventureSheet {
    notebook: Notebook,
    /// The route of the notebook's last page.
    route: Route,
}

/// Why the sheet was not changed.
pub type Refusal = String;

impl AdventureSheet {
    /// Opens a stored notebook. `None` if it holds no sheet.
    pub fn open(notebook: &str) -> Result<Option<Self>, NotebookError> {
        let notebook = Notebook::read(notebook)?;
        let Some(page) = notebook.pages.last() else { return Ok(None) };
        let route = read(&page.scenario).map_err(NotebookError::Scenario)?;
        Ok(Some(Self { notebook, route }))
    }

    /// Starts a sheet on `scenario`, rolling up its hero if need be. Undo restores any sheet already in `notebook`, and
    /// an unreadable notebook is kept inside the new one.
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

    /// The notebook as text, to store and later pass to [`Self::open`].
    pub fn notebook(&self) -> String {
        self.notebook.to_string()
    }

    /// Notebooks that could not be read when this sheet was begun.
    pub fn set_aside(&self) -> &[String] {
        &self.notebook.set_aside
    }

    /// The current state, as scenario text.
    pub fn text(&self) -> &str {
        self.notebook.pages.last().map_or("", |page| &page.scenario)
    }

    /// The log of what has happened, latest line first.
    pub fn told(&self) -> impl Iterator<Item = &str> {
        self.notebook.pages.iter().flat_map(|page| &page.told).rev().map(String::as_str)
    }

    pub fn now(&self) -> RouteState {
        self.replay().now
    }

    /// The cap on each of the hero's scores.
    pub fn most(&self) -> Scores {
        self.now().hero.most(self.route.heroes[0].starting)
    }

    /// The current fight, or the fight that the hero is resting before.
    pub fn fight(&self) -> Option<(&Fight, FightState)> {
        let (stages, now) = (&self.route.stages, self.now());
        let at = if let Some(Stage::Rest) = stages.at(&now) { stages.enter(now.stage + 1, now.hero) } else { now };
        Some((stages.fight_at(&at)?, at.scene))
    }

    /// The moves to offer as buttons. If there is only one enemy to attack, the exchange's results replace that choice.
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
        let thrown = DiceFaces::roll(if let Pending::Wound(_) = due { 2 } else { due.dice() }, dice);
        let made = match due {
            Pending::Wound(_) => Some(Move::Luck(Luck::of(thrown.total(), at.hero.scores.luck))),
            _ => due.read(thrown.faces()),
        };
        let made = made.filter(|_| !thrown.faces().is_empty()).ok_or("there is nothing to roll for now")?;
        self.make(made, Some(self.dice_line(&at, thrown)))
    }

    /// Sets one of the hero's scores, for an effect in the book that the route does not describe.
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
        self.add_page(&scenario, vec![format!("{} {was} to {value}.", score.title())])
    }

    /// Sets the Stamina of an enemy, by its index in [`Self::fight`]. Fails if that would leave the enemy beaten.
    pub fn correct_enemy(&mut self, foe: u8, stamina: u32) -> Result<(), Refusal> {
        let Some((fight, scene)) = self.fight() else { return Err("there is no fight".into()) };
        let (mut scenario, was) = (self.route.scenario.clone(), fight.stamina_of(&scene, foe));
        let stop = self.route.stops[usize::from(self.now().stage)] + usize::from(foe);
        let name = fight.foes.get(usize::from(foe)).map(Foe::name).unwrap_or_default();
        match scenario.stops.get_mut(stop) {
            // The `so far` moves are replayed and deal the same damage, so adjust the starting Stamina.
            Some(Stop::Enemy(enemy)) if was > 0 && stamina > enemy.yields_at.unwrap_or(0) => {
                enemy.stamina = enemy.stamina - was + stamina
            }
            _ => return Err("that would leave it beaten; end the fight instead".into()),
        }
        self.add_page(&scenario, vec![format!("{name}'s Stamina {was} to {stamina}.")])
    }

    /// Ends the fight early, as when a spell or the book says so. The hero keeps their current scores.
    pub fn end_fight(&mut self) -> Result<(), Refusal> {
        self.fight().ok_or("there is no fight")?;
        if self.now().scene.damage == DamageRoll::Due(Clash::Lost) {
            return Err("a wound is waiting for its damage; give that roll first".into());
        }
        self.as_one_undo_step(|sheet| {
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
            sheet.add_page(&sheet.onwards_from(&stages.enter(fight + 1, now.hero)), vec!["The fight ends.".into()])
        })
    }

    /// How many of this provision the hero carries now.
    pub fn carried(&self, provision: Provision) -> u32 {
        self.now().hero.pack[provision].into()
    }

    pub fn set_carried(&mut self, provision: Provision, count: u32) -> Result<(), Refusal> {
        let (mut scenario, had) = (self.route.scenario.clone(), self.carried(provision));
        // Adjust the starting pack, which must still hold whatever the `so far` moves use.
        let at_first = scenario.pack(provision);
        scenario.set_pack(provision, (at_first + count).saturating_sub(had));
        self.add_page(&scenario, vec![format!("The pack has {}.", provision.counted(count))])
    }

    /// The boxes that change no fight, and the reader's notes.
    pub fn belongings(&self) -> (Belongings, Vec<Label>) {
        (self.route.scenario.belongings.clone(), self.route.scenario.header.notes.clone())
    }

    pub fn set_belongings(&mut self, belongings: Belongings, notes: Vec<Label>) -> Result<(), Refusal> {
        let told = belongings.changes_since(&self.route.scenario.belongings);
        let mut scenario = Scenario { belongings, ..self.route.scenario.clone() };
        scenario.header.notes = notes;
        self.add_page(&scenario, told)
    }

    /// The stops that have not been started, and so may be edited.
    pub fn ahead(&self) -> &[Stop] {
        &self.route.scenario.stops[self.begun()..]
    }

    pub fn set_ahead(&mut self, stops: Vec<Stop>) -> Result<(), Refusal> {
        let mut scenario = self.route.scenario.clone();
        scenario.stops.splice(self.begun().., stops);
        self.add_page(&scenario, Vec::new())
    }

    /// Merges the last two changes into one undo step, as for the changes of a single drag.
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
    fn as_one_undo_step(&mut self, changes: impl FnOnce(&mut Self) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let mut trial = Self { notebook: Notebook::default(), route: self.route.clone() };
        changes(&mut trial)?;
        self.add_page(&trial.route.scenario, trial.notebook.pages.into_iter().flat_map(|page| page.told).collect())
    }

    fn replay(&self) -> Replay<'_> {
        let mut replay = self.route.replay();
        replay.settle();
        replay.happened.clear();
        replay
    }

    /// The state in which the next dice are rolled, unless there is a choice to make first.
    fn ready(&self) -> RouteState {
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
        let news = replay.happened.iter().filter(|played| played.is_worth_logging(stages));
        let told = dice.into_iter().chain(news.map(|played| words::sentence(played, stages))).collect();
        let mut scenario = self.route.scenario.clone();
        scenario.so_far.push(made);
        self.add_page(&if self.is_a_fresh_start(&replay.now) { self.onwards_from(&replay.now) } else { scenario }, told)
    }

    /// Whether a new scenario could start from this state: no stage is half done, and no rest would be repeated.
    fn is_a_fresh_start(&self, now: &RouteState) -> bool {
        let (stages, starting) = (&self.route.stages, self.route.heroes[0].starting);
        let has_rested = now.stage.checked_sub(1).is_some_and(|last| matches!(stages[usize::from(last)], Stage::Rest));
        !now.hero.is_dead()
            && *now == stages.enter(now.stage, now.hero)
            && !(has_rested && now.hero.useful(starting).next().is_some())
    }

    /// The scenario from the start of `now`'s stage onwards, with the hero as they are in `now`.
    fn onwards_from(&self, now: &RouteState) -> Scenario {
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
            hero: Hero { sheet: Some(sheet), arms: changes.fold(scenario.hero.arms, CombatModifiers::then) },
            stops: pack
                .map(|(kind, count)| Stop::Carries(kind, count.into()))
                .chain(ally.into_iter().chain(ahead).cloned())
                .collect(),
            so_far: Vec::new(),
            ..scenario.clone()
        }
    }

    /// Adds a page for `scenario`. It is written and read back, so that the sheet holds nothing that could not be
    /// saved.
    fn add_page(&mut self, scenario: &Scenario, told: Vec<String>) -> Result<(), Refusal> {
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
