//! A fight and its advice, in a reader's words.

use super::{advice::Choice, *};
use crate::text::percent;

/// Rounds after which a watched fight is no longer told.
pub const LONGEST_TOLD: u32 = 5000;

pub fn verdict(survives: f64, is_exact: bool) -> String {
    format!("The hero survives {} of the time{}.", percent(survives), if is_exact { "" } else { ", by the dice" })
}

pub fn advice(choice: Choice) -> String {
    let Some(tested) = choice.tested else { return "you have too little Luck to test".into() };
    let chances = format!("{} with a test, {} without", percent(tested), percent(choice.untested));
    let points = 100.0 * choice.worth().abs();
    let amount = if points < 0.05 { "under 0.1".into() } else { format!("{points:.1}") };
    match choice.should_test() {
        true => format!("test your Luck. It gains {amount} points: {chances}"),
        false if points < 1e-9 => "do not test. It makes no difference".into(),
        false => format!("do not test. It costs {amount} points: {chances}"),
    }
}

impl Journal {
    pub fn opening(&self, route: &Route) -> String {
        let sheet = route.heroes[self.hero].0.sheet;
        format!("The hero has Skill {}, Stamina {} and Luck {}.", sheet.skill, sheet.stamina, sheet.luck)
    }

    /// The heading for exchange `index`, if it starts a fight.
    pub fn heading(&self, route: &Route, index: usize) -> Option<String> {
        let number = self.exchanges[index].fight;
        let fight = Some(&route.fights[number]).filter(|_| index == 0 || self.exchanges[index - 1].fight != number)?;
        let provisions: String = fight.provisions.iter().map(|provision| format!("A {provision}. ")).collect();
        let foes: Vec<_> =
            fight.foes.iter().map(|foe| format!("{} {}/{}", foe.name(), foe.enemy.skill, foe.enemy.stamina)).collect();
        Some(format!("{provisions}Against {}", foes.join(" and ")))
    }

    /// `hero`, `enemy`, or `None` if it was cut short.
    pub fn outcome(&self, route: &Route) -> Option<&'static str> {
        match self.exchanges.last().map(|last| (last.after, last.fight + 1 == route.fights.len()))? {
            (Next::Survived { .. }, true) => Some("hero"),
            (Next::Dead, _) => Some("enemy"),
            _ => None,
        }
    }

    pub fn ending(&self, route: &Route) -> String {
        match (self.outcome(route), self.exchanges.last().map(|last| last.after)) {
            (Some(_), Some(Next::Survived { stamina, luck })) => {
                format!("The hero survives, with Stamina {stamina} and Luck {luck}.")
            }
            (Some(_), _) => "The hero's adventure ends here.".into(),
            (None, _) => format!("The fight goes on past the {LONGEST_TOLD} rounds that are told."),
        }
    }
}

impl Exchange {
    /// The hero's total and the enemy's.
    pub fn totals(&self, route: &Route, hero: usize) -> Option<(i32, i32)> {
        let foe = route.fights[self.fight].foe(&self.before);
        self.dice
            .map(|[a, b, c, d]| (route.heroes[hero].0.strength + i32::from(a + b), foe.strength() + i32::from(c + d)))
    }

    /// What came of the dice.
    pub fn text(&self, route: &Route, hero: usize) -> String {
        let (fight, before) = (&route.fights[self.fight], &self.before);
        let (foe, given) = (fight.foe(before), self.luck.given(route.heroes[hero].0.damage));
        let name = foe.name();
        let fortune = if self.luck == Luck::Lucky { "lucky" } else { "unlucky" };
        let luck = self.luck_dice.map(|[a, b]| format!(", {fortune} ({a}+{b} against Luck {})", before.luck));
        let luck = luck.unwrap_or_default();
        match self.clash {
            Clash::Drawn => format!("a draw with {name}"),
            Clash::Won if before.turn != before.target => format!("parries {name}"),
            Clash::Won if foe.falls(before, given) => format!("wounds {name} for {given}{luck}: beaten"),
            Clash::Won => format!("wounds {name} for {given}{luck}: {} left", before.target_stamina - given),
            Clash::Lost => {
                let wound = self.luck.taken(foe.enemy.damage);
                let left = match before.stamina.saturating_sub(wound) {
                    0 => "dead".into(),
                    _ if self.after == Next::Dead => "the hit that kills".into(),
                    left => format!("{left} left"),
                };
                let verb = if fight.is_escaping(before) { "escapes," } else { "is" };
                format!("{verb} wounded by {name} for {wound}{luck}: {left}")
            }
        }
    }
}
