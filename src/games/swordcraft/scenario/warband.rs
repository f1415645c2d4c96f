//! The clauses of a `warband` statement. Its size and doctrine may be half known, as a side's may.

use super::{Army, ArmyVariable, Warband, places::TypedPlace};
use crate::{
    games::swordcraft::model::{Doctrine, Formation},
    text::{ParseError, Vocabulary, Words, parse_whole},
};

const CLAUSES: [&str; 5] = ["size", "doctrine", "formation", "at", "fixed"];

impl Warband {
    /// The settings that may be a range or a choice.
    pub const VARIABLES: [ArmyVariable; 2] = [ArmyVariable::Size, ArmyVariable::Doctrine];

    /// Reads the clauses after the name. Returns the place that they give, if any.
    pub(super) fn read_clauses(&mut self, words: &mut Words) -> Result<Option<TypedPlace>, ParseError> {
        let mut place = None;
        while words.next_clause() {
            let variable = Self::VARIABLES.into_iter().find(|variable| words.eat(&[variable.name()]));
            if let Some(variable) = variable.or(words.sees::<Doctrine>().then_some(ArmyVariable::Doctrine)) {
                // A list of choices has commas of its own, so the value runs up to the next clause.
                let start = words.left();
                let typed = words.pass_until(|words| {
                    let is_parted = words.left() < start && words.next_clause();
                    is_parted && (words.eat(&CLAUSES) || words.sees::<Formation>())
                });
                parse_whole(typed, |words| self.read(variable, words))?;
            } else if words.eat(&["formation"]) || words.sees::<Formation>() {
                self.formation = Some(words.choose()?);
            } else if words.eat(&["at"]) {
                place = Some(TypedPlace::read(words)?);
            } else if words.eat(&["fixed"]) {
                self.is_fixed = true;
            } else {
                return Err(words.none_of("a warband's clause", &CLAUSES.join(", ")));
            }
        }
        Ok(place)
    }

    /// Reads the value of one of [`Self::VARIABLES`].
    pub fn read(&mut self, variable: ArmyVariable, words: &mut Words) -> Result<(), ParseError> {
        let mut read = Army::default();
        variable.read(words, &mut read)?;
        let unknown = read.unknowns[variable].take();
        self.set(variable, variable.of(&read).filter(|_| unknown.is_none()));
        self.unknowns[variable] = unknown;
        Ok(())
    }

    /// Sets one of [`Self::VARIABLES`], and clears any range or choice. `None` restores the default.
    pub fn set(&mut self, variable: ArmyVariable, value: Option<f32>) {
        let mut set = Army::default();
        variable.set(&mut set, value);
        match variable {
            ArmyVariable::Size => self.size = set.size,
            _ => self.doctrine = value.map(|_| set.doctrine),
        }
        self.unknowns[variable] = None;
    }

    /// The value of one of [`Self::VARIABLES`] as text. `None` if the warband does not set it.
    pub fn written(&self, variable: ArmyVariable) -> Option<String> {
        match variable {
            _ if self.unknowns[variable].is_some() => {
                variable.written(&Army { unknowns: self.unknowns.clone(), ..Army::default() })
            }
            ArmyVariable::Size => self.size.map(|size| size.to_string()),
            _ => self.doctrine.map(|doctrine| doctrine.to_string()),
        }
    }
}
