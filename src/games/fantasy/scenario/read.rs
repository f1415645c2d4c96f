//! Reads a Fighting Fantasy scenario's statements.

use std::ops::RangeInclusive;

use super::{Enemy, Provision, Scenario, Sheet, Stop, forms, limits, stats};
use crate::text::{Fault, GameName, Grammar, Header, Reading, Statement, Words, vocabulary};

const HERO: &str = "hero skill 10, stamina 20, luck 9";

vocabulary! {
    pub enum Keyword: "a statement" {
        Hero = "hero",
        Enemy = "enemy",
        Meal = "meal",
        Potion = "potion",
        Strategy = "strategy" | "luck strategy",
    }
}

#[derive(Default)]
pub struct Draft {
    pub scenario: Scenario,
    /// The line of each stop that this text added, which are the last ones.
    lines: Vec<usize>,
    /// A `hero` that changed the hero after a fight, until another fight shows that it stands between two.
    changed_on: Option<usize>,
}

impl From<Scenario> for Draft {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, ..Self::default() }
    }
}

impl Grammar for Draft {
    const GAME: GameName = GameName { spellings: &["fighting-fantasy", "ff"], label: "Fighting Fantasy" };
    type Keyword = Keyword;

    fn header(&mut self) -> &mut Header {
        &mut self.scenario.header
    }

    fn statement(&mut self, keyword: Keyword, words: &mut Words, reading: &mut Reading) -> Result<(), Fault> {
        let stop = match keyword {
            Keyword::Hero => {
                let before = self.scenario.hero;
                self.hero(words)?;
                let is_a_change = before.sheet.is_some() || self.scenario.hero.sheet.is_none();
                self.changed_on = Some(reading.line()).filter(|_| is_a_change && !self.lines.is_empty());
                if self.changed_on.is_none() || before.sheet != self.scenario.hero.sheet {
                    reading.set("hero");
                }
                return Ok(());
            }
            Keyword::Strategy => {
                self.scenario.strategy = words.choose()?;
                reading.set("strategy");
                return Ok(());
            }
            Keyword::Enemy if self.changes_the_enemy(words)? => return Ok(()),
            Keyword::Enemy => Stop::Enemy(enemy(words)?),
            Keyword::Meal => Stop::Provision(Provision::Meal),
            Keyword::Potion if words.eat(&["of strength", "strength"]) => Stop::Provision(Provision::Strength),
            Keyword::Potion if words.eat(&["of fortune", "fortune"]) => Stop::Provision(Provision::Fortune),
            Keyword::Potion => return Err(words.expected("\"of strength\" or \"of fortune\"")),
        };
        let is_enemy = matches!(stop, Stop::Enemy(_));
        let (most, what) =
            if is_enemy { (limits::ENEMIES, "enemies") } else { (limits::PROVISIONS, "meals and potions") };
        if self.scenario.stops.iter().filter(|other| matches!(other, Stop::Enemy(_)) == is_enemy).count() == most {
            return Err(Fault(format!("the limit is {most} {what}; remove some")));
        }
        if let Some(line) = self.changed_on.take_if(|_| is_enemy) {
            let message = "this changes the hero for the whole route, the fights before it too, as there is no \"then\" to \
                start it here; for a change of attack, give each later enemy \"attack N\" instead";
            reading.problems.warn(Some(line), message);
        }
        self.scenario.stops.push(stop);
        self.lines.push(reading.line());
        Ok(())
    }

    fn reword(statements: Vec<Statement>) -> Vec<Statement> {
        forms::reword(statements)
    }

    fn mentions_a_part(words: &mut Words) -> bool {
        const EVENTS: &str = "skill, stamina, damage, provisions, meal, potion, attack strength, attack round, your luck, \
            my luck, test luck, luck point, together, simultaneously, same time";
        let is_scored = |words: &mut Words| {
            let is_a_score = words.take::<stats::Score>().is_some() || words.eat(&["attack"]);
            words.eat(&["and", "is"]);
            is_a_score && words.sees_number()
        };
        words.eat_listed(EVENTS) || is_scored(words)
    }

    fn is_a_label(words: &str) -> bool {
        Words::anywhere(words, |words| words.sees::<stats::Score>() && words.left() == 1 && words.rest().len() > 1)
    }

    fn guesses(text: &str) -> Vec<String> {
        let mut words = Words::new(text);
        if words.take::<stats::Score>().is_some() && words.whole("a score", limits::STAMINA).is_ok() {
            return vec![HERO.into(), "enemy skill 7, stamina 6".into()];
        }
        let is_eaten = !text.contains(':') && Words::anywhere(text, |words| words.eat(&["meal", "provisions"]));
        Vec::from_iter(is_eaten.then(|| "meal".into()))
    }
}

impl Draft {
    /// The line that a stop was read from.
    pub fn line_of(&self, stop: usize) -> Option<usize> {
        (stop + self.lines.len()).checked_sub(self.scenario.stops.len()).map(|index| self.lines[index])
    }

    /// Over a finished scenario with one enemy, as in a variant, `enemy skill 8` alone changes that score.
    fn changes_the_enemy(&mut self, words: &mut Words) -> Result<bool, Fault> {
        let stops = self.scenario.stops.iter_mut();
        let mut enemies = stops.filter_map(|stop| if let Stop::Enemy(enemy) = stop { Some(enemy) } else { None });
        let may_change = self.lines.is_empty() && words.left() == 2;
        let (Some(enemy), None, true) = (enemies.next(), enemies.next(), may_change) else { return Ok(false) };
        if words.eat(&["skill"]) {
            enemy.skill = words.whole("Skill", limits::SCORE)?;
        } else if words.eat(&["stamina"]) {
            enemy.stamina = words.whole("Stamina", enemy.yields_at.unwrap_or(0) + 1..=*limits::STAMINA.end())?;
        }
        Ok(words.is_finished())
    }

    /// A second `hero` statement changes only what it mentions.
    fn hero(&mut self, words: &mut Words) -> Result<(), Fault> {
        let mut hero = self.scenario.hero;
        let mut skill = hero.sheet.map(|sheet| sheet.skill);
        let mut stamina = hero.sheet.map(|sheet| (sheet.stamina, sheet.starting_stamina));
        let mut luck = hero.sheet.map(|sheet| (sheet.luck, sheet.starting_luck));
        if words.is_finished() {
            return Err(words.expected(&format!("the hero's scores, as in \"{HERO}\"")));
        } else if words.eat(&["rolled"]) {
            (skill, stamina, luck) = (None, None, None);
        } else if words.sees_number() {
            skill = Some(words.whole("Skill", limits::SCORE)?);
            words.expect(&["/"], "hero 10/20/9")?;
            stamina = Some(score(words, "Stamina", limits::STAMINA, None)?);
            words.expect(&["/"], "hero 10/20/9")?;
            luck = Some(score(words, "Luck", limits::SCORE, None)?);
        }
        while words.next_clause() {
            if words.eat(&["skill"]) {
                skill = Some(words.whole("Skill", limits::SCORE)?);
            } else if words.eat(&["stamina"]) {
                stamina = Some(score(words, "Stamina", limits::STAMINA, stamina)?);
            } else if words.eat(&["luck"]) {
                luck = Some(score(words, "Luck", limits::SCORE, luck)?);
            } else if words.eat(&["/"]) {
                return Err(Fault("give a starting value with \"of\", as in \"stamina 12 of 18\"".into()));
            } else if !modifier(words, &mut hero.attack, &mut hero.damage)? {
                return Err(words.none_of("a hero's clause", "skill, stamina, luck, attack, damage, rolled"));
            }
        }
        hero.sheet = match (skill, stamina, luck) {
            (None, None, None) => None,
            (Some(skill), Some((stamina, starting_stamina)), Some((luck, starting_luck))) => {
                Some(Sheet { skill, stamina, luck, starting_stamina, starting_luck })
            }
            _ => {
                return Err(Fault(format!("a hero needs all three scores, as in \"{HERO}\", or is \"hero rolled\"")));
            }
        };
        self.scenario.hero = hero;
        Ok(())
    }
}

/// A score now, and its starting value.
type Score = (u32, u32);

/// `9`, or `9 of 20` with the starting value. One that was given in mid-book before is kept.
fn score(words: &mut Words, name: &str, range: RangeInclusive<u32>, earlier: Option<Score>) -> Result<Score, Fault> {
    let now = words.whole(name, range.clone())?;
    if !words.eat(&["of"]) {
        let mid_book = earlier.filter(|(was, starting)| was < starting);
        return Ok((now, mid_book.map_or(now, |(_, starting)| starting.max(now))));
    }
    // A potion of fortune takes Luck one past its starting value.
    let least = now.saturating_sub(u32::from(name == "Luck"));
    Ok((now, words.whole(&format!("the starting {name}, when it is now {now},"), least..=*range.end())?))
}

fn modifier(words: &mut Words, attack: &mut i32, damage: &mut u32) -> Result<bool, Fault> {
    if words.eat(&["attack", "attack strength"]) {
        *attack = words.signed("attack", limits::ATTACK)?;
    } else if words.eat(&["damage"]) {
        *damage = words.whole("damage", limits::DAMAGE)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

pub fn is_a_twist(words: &mut Words) -> bool {
    let counted =
        ["skill", "stamina", "attack", "damage", "yields at", "falls on", "kills on", "leaves after", "escape after"];
    words.eat(&["together"]) || (words.eat(&counted) && words.sees_number())
}

fn enemy(words: &mut Words) -> Result<Enemy, Fault> {
    let mut enemy = Enemy::plain(0, 0);
    let (mut skill, mut stamina) = (None, None);
    if words.sees_number() {
        skill = Some(words.whole("Skill", limits::SCORE)?);
        words.expect(&["/"], "enemy 7/6")?;
        stamina = Some(words.whole("Stamina", limits::STAMINA)?);
    }
    let count = |words: &mut Words, unit: &str| {
        let count = words.whole(unit, limits::COUNT)?;
        words.eat(&[unit]);
        Ok::<_, Fault>(Some(count))
    };
    while words.next_clause() {
        if words.eat(&["skill"]) {
            skill = Some(words.whole("Skill", limits::SCORE)?);
        } else if words.eat(&["stamina"]) {
            stamina = Some(words.whole("Stamina", limits::STAMINA)?);
        } else if words.eat(&["named", "called"]) {
            enemy.name = Some(words.name(is_a_twist)?);
        } else if words.eat(&["together"]) {
            enemy.together = true;
        } else if words.eat(&["yields at"]) {
            enemy.yields_at = Some(words.whole("the Stamina it yields at", limits::STAMINA)?);
            words.eat(&["stamina"]);
        } else if words.eat(&["falls on"]) {
            enemy.falls_on_hits = count(words, "hits")?;
        } else if words.eat(&["kills on"]) {
            enemy.kills_on_hits = count(words, "hits")?;
            enemy.in_a_row = words.eat(&["in a row"]);
        } else if words.eat(&["leaves after"]) {
            enemy.leaves_after_rounds = count(words, "rounds")?;
        } else if words.eat(&["escape after"]) {
            enemy.escape_after_rounds = count(words, "rounds")?;
        } else if !modifier(words, &mut enemy.attack, &mut enemy.damage)? {
            let known = "skill, stamina, named, together, attack, damage, yields at, falls on, kills on, \
                leaves after, escape after";
            return Err(words.none_of("an enemy's clause", known));
        }
    }
    let (skill, stamina) = skill
        .zip(stamina)
        .ok_or_else(|| Fault("an enemy needs both scores, as in \"enemy skill 7, stamina 6\"".into()))?;
    if enemy.yields_at.is_some_and(|at| at >= stamina) {
        let cure = "give \"yields at\" a lower number";
        return Err(Fault(format!("with Stamina {stamina} it would yield before the fight; {cure}")));
    }
    Ok(Enemy { skill, stamina, ..enemy })
}
