//! A point's name where a place can stand, as in `gold squad 6 pike, at Mill`.

use bevy_math::Vec2;

use super::Scenario;
use crate::text::{Label, LabelKind, ParseError, Words, closest, quoted};

/// Something of a side's that can be put at a point. The numbers are indices into the army's lists.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Placed {
    Squad(usize),
    Warband(usize),
    Post(usize),
    Spawn,
    Flag,
}

/// A place as it was typed.
pub enum TypedPlace {
    At(Vec2),
    Point(Label),
}

impl TypedPlace {
    pub fn read(words: &mut Words) -> Result<Self, ParseError> {
        match words.rest().starts_with(char::is_alphabetic) {
            true => words.label(LabelKind::Name).map(Self::Point),
            false => words.point().map(Self::At),
        }
    }
}

impl Scenario {
    /// The index in [`Self::points`] of the point that `name` refers to. The name may have "the" or "point" before it.
    pub fn point_called(&self, name: &str) -> Option<usize> {
        let without = |word| {
            let mut words = Words::new(name);
            words.eat(&[word]).then(|| words.rest())
        };
        let is_the_only = || name.eq_ignore_ascii_case("point") && self.points().count() == 1;
        let is_it = |(own, _): (Option<&Label>, _)| own.map_or(name.eq_ignore_ascii_case("point"), |own| own.is(name));
        let exact = self.points().position(is_it).or_else(|| is_the_only().then_some(0));
        let has_an_article = |(own, _): (Option<&Label>, _)| own.is_some_and(|own| own.is(&format!("the {name}")));
        exact
            .or_else(|| self.points().position(has_an_article))
            .or_else(|| self.point_called(without("the").or(without("point")).filter(|rest| !rest.is_empty())?))
    }

    /// The error for a name that is no point's.
    pub fn no_such_point(&self, name: &Label) -> String {
        let names = self.named_points.iter().map(|(name, _)| &**name);
        let add = format!("add one, as in \"point at 30 20, named {name}\"");
        format!(
            "there is no point {}; {}",
            quoted(name),
            if self.named_points.is_empty() { add } else { offer(name, names) }
        )
    }
}

/// The end of an error about an unknown name: the closest of `names`, or else a list of them.
pub fn offer<'a>(typed: &str, names: impl Iterator<Item = &'a str> + Clone) -> String {
    match closest(typed, names.clone()) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => format!("it has: {}", names.take(12).collect::<Vec<_>>().join(", ")),
    }
}
