//! What triggers a mid-battle order, and how an order names squads.

use std::fmt;

use crate::{
    games::swordcraft::model::Side,
    text::{self, Label, LabelKind, ParseError, Words},
};

const LOSES: &[&str] = &["loses", "has lost"];
const TAKES: &[&str] = &["takes", "has taken", "captures"];
const IS_FLANKED: &[&str] = &["is flanked", "are flanked", "gets flanked", "is outflanked", "are outflanked"];

/// Names some of a side's squads: one squad, a warband, or the squads of a kit. With no name it is `all`.
#[derive(Debug, Clone, PartialEq)]
pub struct SquadSelector {
    pub side: Side,
    pub name: Option<Label>,
}

/// What triggers an order. The first three come once, and the rest every time that they come true.
#[derive(Debug, Clone, PartialEq)]
pub enum Cue {
    At {
        seconds: f32,
    },
    /// The first time that any fighter comes within fighting distance of an enemy.
    Contact,
    Loses {
        party: SquadSelector,
        percent: f32,
    },
    TakesPoint {
        side: Side,
        point: Label,
    },
    /// The other side takes a point that was this side's.
    LosesPoint {
        side: Side,
        point: Label,
    },
    /// Enemies are at the side or the back of a squad that is fighting.
    Flanked(SquadSelector),
    /// The order is for those who have just respawned, once they have gathered.
    Respawn,
}

impl Cue {
    /// Whether the words after `when` are a cue, and not talk.
    pub fn follows_when(words: &mut Words) -> bool {
        let gives_an_order = |words: &mut Words| {
            // After a comma, the order may be on the next line.
            (words.eat(TAKES) || words.eat(IS_FLANKED))
                && (words.rest().ends_with(',') || words.finds(|words| words.sees::<Side>()))
        };
        words.sees::<Side>() && (words.sees_later("lose") || words.sees_later("lost") || words.finds(gives_an_order))
    }

    /// Reads the words after `when`.
    pub fn read_when(words: &mut Words) -> Result<Self, ParseError> {
        let side = words.choose()?;
        let is_a_loss = |words: &mut Words| {
            words.eat(LOSES) && (words.sees_number() || words.eat(&["half"]) && !names_a_point(words))
        };
        let is_a_point = |words: &mut Words| words.eat(LOSES) || words.eat(TAKES);
        let name = match words.finds(is_a_loss) {
            true => words.pass_until(is_a_loss),
            false => words.pass_until(|words| words.eat(IS_FLANKED) || is_a_point(words)),
        };
        let party = SquadSelector::called(side, name, words);
        if words.eat(IS_FLANKED) {
            Ok(Self::Flanked(party))
        } else if words.peeking(is_a_loss) && words.eat(LOSES) {
            Ok(Self::Loses { party, percent: read_loss(words)? })
        } else if party.name.is_some() || !words.peeking(is_a_point) {
            let examples = format!("\"when {party} loses 30%\", or for a point \"when {side} loses Tower\"");
            Err(ParseError(format!("a squad loses people, and a side takes or loses a point; write {examples}")))
        } else if words.eat(TAKES) {
            Ok(Self::TakesPoint { side, point: read_point_name(words)? })
        } else {
            words.eat(LOSES);
            Ok(Self::LosesPoint { side, point: read_point_name(words)? })
        }
    }

    /// The squads that the cue watches.
    pub fn watched(&self) -> Option<&SquadSelector> {
        if let Self::Loses { party, .. } | Self::Flanked(party) = self { Some(party) } else { None }
    }

    /// The name of the point that the cue watches.
    pub fn point(&self) -> Option<&Label> {
        if let Self::TakesPoint { point, .. } | Self::LosesPoint { point, .. } = self { Some(point) } else { None }
    }
}

/// Whether a name goes on after "half", as Half Moon does.
fn names_a_point(words: &mut Words) -> bool {
    words.next_clause() && !words.sees::<Side>() && !words.eat(&["then"])
}

fn read_loss(words: &mut Words) -> Result<f32, ParseError> {
    if words.eat(&["half"]) {
        return Ok(50.0);
    }
    let percent = words.number("the loss", 0.001..=100.0)?;
    let unclear = format!("{percent} could be fighters or a share of them; give a percentage, as in \"loses 30%\"");
    if words.eat(&["%", "percent"]) { Ok(percent) } else { Err(ParseError(unclear)) }
}

/// Reads a name that runs up to the order's side. A name with a side's word in it needs a comma after it.
fn read_point_name(words: &mut Words) -> Result<Label, ParseError> {
    let starts_the_order = |words: &mut Words| {
        words.eat(&["then"]);
        words.sees::<Side>()
    };
    let rest = words.rest();
    let typed = match rest.split_once(',').filter(|(_, after)| {
        let mut after = Words::new(after);
        after.next_clause() && starts_the_order(&mut after)
    }) {
        Some((name, _)) => words.pass_until(|words| words.rest().len() <= rest.len() - name.len()),
        None => words.pass_until(|words| words.rest().len() < rest.len() && starts_the_order(words)),
    };
    Label::new(&typed.replace('\n', " "), LabelKind::Name).ok_or_else(|| words.expected("the name of a point"))
}

impl SquadSelector {
    pub(super) fn called(side: Side, typed: &str, words: &mut Words) -> Self {
        let typed = typed.replace('\n', " ");
        let name = Label::new(&typed, LabelKind::Name).filter(|name| !name.is("all") && !name.is("everyone"));
        let typed_name = typed.trim_end_matches([' ', ',', ':']);
        if let Some(warning) = name.as_ref().and_then(|name| name.warning(typed_name, LabelKind::Name)) {
            words.warn(warning);
        }
        Self { side, name }
    }
}

impl fmt::Display for SquadSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.side, self.name.as_deref().unwrap_or("all"))
    }
}

impl fmt::Display for Cue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At { seconds } => write!(f, "at {}", text::seconds(*seconds, 0.0)),
            Self::Contact => f.write_str("on contact"),
            Self::Loses { party, percent } => write!(f, "when {party} loses {percent}%"),
            Self::TakesPoint { side, point } => write!(f, "when {side} takes {point}"),
            Self::LosesPoint { side, point } => write!(f, "when {side} loses {point}"),
            Self::Flanked(party) => write!(f, "when {party} is flanked"),
            Self::Respawn => f.write_str("on respawn"),
        }
    }
}
