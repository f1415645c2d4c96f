//! Describes the moves of a run in sentences.

use super::{
    journal::{DiceFaces, Journal, PlayedMove},
    rolls::{Clash, Luck},
    route::Route,
    rules::{DamageRoll, Fight, Pending, RoundPhase, RouteState, Stage, Stages},
    scenario::{Move, Provision, Score, Scores},
};
use crate::text::{Vocabulary, percent};

/// The rounds after which the log of a run is cut short.
pub const MAX_LOGGED_ROUNDS: u32 = 5000;

pub fn verdict(survives: f64, is_exact: bool) -> String {
    format!("The hero survives {} of the time{}.", percent(survives), if is_exact { "" } else { ", by the dice" })
}

impl Journal {
    pub fn opening(&self, route: &Route) -> String {
        let Scores { skill, stamina, luck } = route.heroes[self.hero].start.hero.scores;
        format!("The hero has Skill {skill}, Stamina {stamina} and Luck {luck}.")
    }

    /// The heading for entry `index`, if that entry starts a fight or the events between fights.
    pub fn heading(&self, route: &Route, index: usize) -> Option<String> {
        let (stages, now) = (&route.stages, &self.entries[index].1.before);
        let last = index.checked_sub(1).map(|last| self.entries[last].1.before.stage);
        let since = last.map_or(route.heroes[self.hero].start.stage, |last| last + 1);
        let taken = |stage: &Stage| if let Stage::Provision(it) = stage { Some(format!("A {it}. ")) } else { None };
        let provisions: String = stages.get(since.into()..now.stage.into())?.iter().filter_map(taken).collect();
        let Some(fight) = stages.fight_at(now) else {
            let is_new = !provisions.is_empty() || last.is_none_or(|last| stages[usize::from(last)].fight().is_some());
            return is_new.then(|| format!("{provisions}On the way"));
        };
        let foes = (0..).zip(&fight.foes).map(|(place, foe)| (foe, fight.stamina_of(&now.scene, place)));
        let foes = foes.filter(|&(_, stamina)| stamina > 0);
        let foes: Vec<_> = foes.map(|(foe, stamina)| format!("{} {}/{stamina}", foe.name(), foe.enemy.skill)).collect();
        let ally = fight
            .ally
            .as_ref()
            .map(|ally| format!(", with {} {}/{}", ally.name(), ally.skill, fight.allys_stamina(&now.scene)));
        Some(format!("{provisions}Against {}{}", foes.join(" and "), ally.unwrap_or_default()))
    }

    /// `hero`, `enemy`, or `None` if it was cut short.
    pub fn outcome(&self) -> Option<&'static str> {
        self.end.map(|hero| if hero.is_dead() { "enemy" } else { "hero" })
    }

    pub fn ending(&self) -> String {
        match self.end.map(|hero| hero.scores) {
            Some(Scores { stamina: 0, .. }) => "The hero's adventure ends here.".into(),
            Some(Scores { stamina, luck, .. }) => format!("The hero survives, with Stamina {stamina} and Luck {luck}."),
            None => format!("The fight goes on past the {MAX_LOGGED_ROUNDS} rounds that are told."),
        }
    }
}

impl DiceFaces {
    /// The faces as text, such as `3+4`.
    pub fn sum(&self) -> String {
        self.faces().iter().map(u8::to_string).collect::<Vec<_>>().join("+")
    }

    /// Each side's dice and Attack Strength in an exchange, the enemy's last. `None` for any other roll.
    pub fn sides(&self, stages: &Stages, at: &RouteState) -> Option<[([u8; 2], i32); 2]> {
        let (fight, &[a, b, c, d]) = (stages.fight_at(at)?, self.faces().first_chunk()?);
        let (Pending::Exchange(advantage) | Pending::AllysExchange(advantage)) = stages.due(at) else { return None };
        let theirs = fight.foe(&at.scene).strength();
        Some([([a, b], theirs + advantage + i32::from(a + b)), ([c, d], theirs + i32::from(c + d))])
    }
}

impl PlayedMove {
    /// Whether the move deserves a line. False for a choice that the next line makes obvious, or a stage with no
    /// action.
    pub fn is_worth_logging(&self, stages: &Stages) -> bool {
        match (self.made, stages.at(&self.before)) {
            (Move::Attack(_), Some(Stage::Fight(fight))) => {
                fight.choices(&self.before.scene).filter(|&choice| choice != Move::Escape).count() > 1
            }
            (Move::Escape, _) | (Move::GoOn, Some(Stage::Rest | Stage::Carries(..))) => false,
            _ => true,
        }
    }

    /// Describes the move. Most descriptions are phrased to follow "The hero".
    pub fn text(&self, stages: &Stages) -> String {
        match (self.made, stages.at(&self.before)) {
            (Move::Take(provision), _) | (Move::GoOn, Some(&Stage::Provision(provision))) => {
                format!(
                    "{} a {provision}: {}",
                    if provision == Provision::Meal { "eats" } else { "drinks" },
                    self.changes()
                )
            }
            (Move::Set(..), _) => self.changes(),
            (_, Some(Stage::Fight(fight))) => self.fight_text(fight),
            (made, Some(Stage::Event(event))) => {
                let dice = if self.dice.faces().is_empty() { String::new() } else { format!(" ({})", self.dice.sum()) };
                let result = match made {
                    Move::Passed(has_passed) => format!("{}{dice}, ", if has_passed { "passes" } else { "fails" }),
                    Move::Rolled(total) => format!("rolls {total}{}, ", self.several_dice()),
                    _ => String::new(),
                };
                format!("is told to {event}: {result}{}", self.changes())
            }
            _ => "goes on".into(),
        }
    }

    /// The faces in brackets, if there are several to add up.
    fn several_dice(&self) -> String {
        if self.dice.faces().len() > 1 { format!(" ({})", self.dice.sum()) } else { String::new() }
    }

    /// The changes to the hero's scores, such as `Stamina 14 to 10, Luck 8 to 7`.
    fn changes(&self) -> String {
        let [before, after] = [self.before, self.after].map(|moment| moment.hero.scores);
        let changed = Score::ALL.iter().filter(|&&score| before[score] != after[score]);
        let all: Vec<_> =
            changed.map(|&score| format!("{} {} to {}", score.title(), before[score], after[score])).collect();
        match all[..] {
            _ if self.after.hero.is_dead() => "dead".into(),
            [] => "no change".into(),
            _ => all.join(", "),
        }
    }

    fn fight_text(&self, fight: &Fight) -> String {
        let (scene, hero) = (&self.before.scene, self.before.hero.scores);
        let (foe, given) = (fight.foe(scene), self.luck.given(fight.points(scene, Clash::Won)));
        let (name, left) =
            (foe.name(), |stamina: u32| if stamina == 0 { "dead".into() } else { format!("{stamina} left") });
        let luck = match (self.luck, self.luck_dice.faces()) {
            (Luck::Untested, _) => String::new(),
            (luck, []) => format!(", {luck}"),
            (luck, _) => format!(", {luck} ({} against Luck {})", self.luck_dice.sum(), hero.luck),
        };
        let wounds = |wound: u32, is_beaten: bool| match is_beaten {
            true => format!("wounds {name} for {wound}{luck}: beaten"),
            false => format!("wounds {name} for {wound}{luck}: {} left", foe.stamina(scene) - wound),
        };
        let die = if self.dice.faces().is_empty() { String::new() } else { format!(" (rolled {})", self.dice.sum()) };
        // The roll of an ally's or a round's damage is told as the wound itself, since no test of Luck can follow.
        let (made, scene) = match (self.made, scene.damage) {
            (Move::Rolled(total), DamageRoll::Due(clash)) => {
                let mut known = *scene;
                known.damage = DamageRoll::Total(total as u8);
                match scene.turn {
                    RoundPhase::Ally(_) => (Move::Ally(clash), known),
                    RoundPhase::Hazard(_) => (Move::Struck(true), known),
                    _ => (self.made, known),
                }
            }
            _ => (self.made, *scene),
        };
        let scene = &scene;
        let is_unrolled = self.after.scene.turn == scene.turn && matches!(self.after.scene.damage, DamageRoll::Due(_));
        match (made, &fight.ally) {
            (Move::Rolled(total), _) => format!("rolls {total}{} for the damage", self.several_dice()),
            (Move::Clash(Clash::Won), _) if is_unrolled => format!("hits {name}"),
            (Move::Clash(Clash::Lost), _) if is_unrolled => format!("is hit by {name}"),
            (Move::Ally(Clash::Won), Some(ally)) if is_unrolled => format!("{} hits {name}", ally.name()),
            (Move::Ally(Clash::Lost), Some(ally)) if is_unrolled => format!("{} is hit by {name}", ally.name()),
            (Move::Struck(true), _) if is_unrolled => format!("is struck by {name}{die}"),
            (Move::Attack(target), _) => format!("attacks {}", fight.foes[usize::from(target)].name()),
            (Move::Clash(Clash::Drawn), _) => format!("a draw with {name}"),
            (Move::Clash(Clash::Won), _) if !scene.is_the_heros_blow() => format!("parries {name}"),
            (Move::Clash(Clash::Won), _) => wounds(given, foe.falls(scene, given)),
            (Move::Clash(Clash::Lost), _) => {
                let (wound, after) = (self.luck.taken(fight.points(scene, Clash::Lost)), self.after.hero.scores);
                let verb = if matches!(scene.turn, RoundPhase::Escape(_)) { "escapes," } else { "is" };
                let left = if after.stamina == 0 && wound < hero.stamina {
                    "the hit that kills".into()
                } else {
                    left(after.stamina)
                };
                let tested = Scores { luck: hero.luck - u32::from(self.luck != Luck::Untested), ..hero };
                let drained = [Score::Skill, Score::Luck]
                    .into_iter()
                    .filter(|&score| after.stamina > 0 && after[score] < tested[score]);
                let drains: String =
                    drained.map(|score| format!(", {} drained to {}", score.title(), after[score])).collect();
                format!("{verb} wounded by {name} for {wound}{luck}: {left}{drains}")
            }
            (Move::Ally(Clash::Won), Some(ally)) => {
                let wound = fight.points(scene, Clash::Won);
                format!("{} {}", ally.name(), wounds(wound, foe.yields(scene, wound)))
            }
            (Move::Ally(Clash::Drawn), Some(ally)) => format!("{} draws with {name}", ally.name()),
            (Move::Ally(Clash::Lost), Some(ally)) => {
                let (wound, stamina) = (fight.points(scene, Clash::Lost), fight.allys_stamina(scene));
                format!("{} is wounded by {name} for {wound}: {}", ally.name(), left(stamina.saturating_sub(wound)))
            }
            (Move::Struck(true), _) => {
                let damage = fight.points(scene, Clash::Lost);
                format!("takes {damage} more from {name}{die}: {}", left(self.after.hero.scores.stamina))
            }
            _ => format!("takes no more from {name}{die}"),
        }
    }
}
