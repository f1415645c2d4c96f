//! House rules: changes to the rulebook's units, and new units that are like one of them.

use super::units::{Branch, Unit};
use crate::text::{Vocabulary, Words};

/// The highest face on which a unit may hit. A 6 always misses.
pub const BEST_VALUE: u8 = 5;
pub const MOST_COST: u32 = 99;

/// One `unit` statement. A figure that is `None` is the same as for the unit that it is `like`.
#[derive(Debug, Clone, PartialEq)]
pub struct HouseRule {
    pub unit: Unit,
    /// The rulebook's unit whose abilities this one has. For a changed unit, it is the unit itself.
    pub like: Unit,
    /// In the singular and in lower case.
    pub name: String,
    pub attack: Option<u8>,
    pub defence: Option<u8>,
    pub cost: Option<u32>,
    pub takes_two_hits: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct HouseRules(pub Vec<HouseRule>);

impl HouseRule {
    fn new(unit: Unit, like: Unit, name: &str) -> Self {
        Self { unit, like, name: name.into(), attack: None, defence: None, cost: None, takes_two_hits: None }
    }

    /// The figures that it gives, as the clauses of its statement.
    pub fn clauses(&self) -> Vec<String> {
        let hits =
            self.takes_two_hits.map(|takes_two| if takes_two { "takes 2 hits" } else { "takes 1 hit" }.to_owned());
        let figures =
            [("attacks", self.attack.map(u32::from)), ("defends", self.defence.map(u32::from)), ("costs", self.cost)];
        figures.into_iter().filter_map(|(verb, figure)| Some(format!("{verb} {}", figure?))).chain(hits).collect()
    }
}

impl HouseRules {
    pub fn of(&self, unit: Unit) -> Option<&HouseRule> {
        self.0.iter().find(|rule| rule.unit == unit)
    }

    /// The rule for `unit`. A rulebook's unit that has none gets one that changes nothing yet.
    pub fn change(&mut self, unit: Unit) -> &mut HouseRule {
        let place = self.0.iter().position(|rule| rule.unit == unit).unwrap_or_else(|| {
            self.0.push(HouseRule::new(unit, unit, unit.name()));
            self.0.len() - 1
        });
        &mut self.0[place]
    }

    /// Adds a unit that is `like` one of the rulebook's. An error says why that cannot be done.
    pub fn add(&mut self, name: &str, like: Unit) -> Result<Unit, String> {
        if matches!(like, Unit::Aaa | Unit::Transport) {
            let like = like.name();
            return Err(format!("no new unit can be like the {like}; change that unit, as in \"unit {like} costs 4\""));
        }
        let places = || Unit::EVERY.iter().copied().filter(|unit| unit.is_new() && unit.branch() == like.branch());
        let Some(unit) = places().find(|&unit| self.of(unit).is_none()) else {
            let kind = match like.branch() {
                Branch::Land => "land units",
                Branch::Air => "planes",
                Branch::Sea => "ships",
            };
            return Err(format!("the limit is {} new {kind}; remove one", places().count()));
        };
        self.0.push(HouseRule::new(unit, like, name));
        Ok(unit)
    }

    /// Takes the name of a new unit, unless one of the rulebook's names is a longer match.
    pub fn take_new(&self, words: &mut Words) -> Option<Unit> {
        let length = |rule: &HouseRule| {
            let spellings = [&rule.name[..], &self.plural(rule.unit)];
            words.peeking_at(|words| words.eat(&spellings).then(|| (words.taken(), rule.unit)))
        };
        let (end, unit) = self.0.iter().filter(|rule| rule.unit.is_new()).filter_map(length).max()?;
        let is_longest = !words.peeking(|words| words.take::<Unit>().is_some() && words.taken() > end);
        (is_longest && words.eat(&[self.name(unit), &self.plural(unit)])).then_some(unit)
    }
}
