//! Scores how much a text looks like a game's, so that the game can be detected when the text does not name it.

use super::{
    Grammar, ParseContext, Words,
    game_name::Games,
    grammar::{apply, has_keyword, is_header},
    header::Keyword,
    statements::{Origin, Statement, split},
    strays::{MAX_NEAR_MISS_BYTES, near_miss},
};

/// How many lines are tried as the game's forms.
const MAX_FORM_LINES: usize = 200;
/// How many lines are searched for near misses if none parses, so that errors use the right game's words.
const NEAR_MISS_LINES: usize = 10;

/// How strongly a text looks like one game's. Fields compare in order, and the greatest claim wins.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    /// A `game` statement names this game.
    is_named: bool,
    /// The number of its statements, plus the other lines that are in its players' forms.
    lines: usize,
    statements: usize,
}

pub fn claim<G: Grammar>(source: &str, games: Games) -> Claim {
    let (mut claim, mut statements) = (Claim::default(), split(source, has_keyword::<G>, G::is_a_label, G::passages));
    // Any game's text may have a sentence or two of talk.
    statements.retain(|statement| !statement.is_a_sentence());
    let mut named = Vec::new();
    let is_stated = |statement: &Statement| {
        !matches!(statement.origin, Origin::ChatHeader | Origin::Stamped)
            && G::keyword(&mut Words::new(&statement.text)).is_some()
    };
    for statement in
        statements.iter().filter(|statement| !matches!(statement.origin, Origin::ChatHeader | Origin::Stamped))
    {
        claim.statements += usize::from(is_stated(statement));
        let mut words = Words::new(&statement.text);
        if words.take() == Some(Keyword::Game) {
            named.extend(games.iter().find(|game| words.eat(game.spellings)));
        }
    }
    if !named.is_empty() {
        return Claim { is_named: named.contains(&&G::GAME), ..claim };
    }
    let (mut draft, mut reading, all) = (G::default(), ParseContext::default(), statements.len());
    draft.read_first(&mut statements, &mut reading);
    claim.lines = claim.statements + all - statements.len();
    reading.problems.warnings.clear();
    statements.retain(|statement| !is_header(&statement.text));
    statements.truncate(MAX_FORM_LINES);
    let mut rest = &statements[..];
    while let Some(statement) = rest.first() {
        let (form, left_out) = (draft.form(rest, &mut reading), std::mem::take(&mut reading.problems.warnings));
        let taken;
        (taken, rest) = rest.split_at(form.as_ref().map_or(1, |form| form.lines));
        if form.is_some() {
            let left_out = left_out.iter().filter(|warning| warning.is_left_out).count();
            claim.lines += taken.iter().filter(|line| !is_stated(line)).count().saturating_sub(left_out);
        } else {
            // A form may depend on the statements before it.
            apply(&mut draft, &mut Words::new(&statement.text), &mut ParseContext::default());
        }
    }
    claim
}

impl Claim {
    /// Whether nothing in the text is this game's.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// How many of a text's first lines are nearly this game's. It tries dozens of repairs of each, so it is only for a text
/// that no game claims.
pub fn near_misses<G: Grammar>(source: &str, games: Games) -> usize {
    let is_near = |text: &str| {
        near_miss::<G>(text, None, games).is_some()
            || Words::anywhere(text, G::sees_battle_term)
            || !G::lexicon().terms(text, false).is_empty()
    };
    let statements = split(source, has_keyword::<G>, G::is_a_label, G::passages);
    let has_prose = statements.iter().any(Statement::is_a_sentence);
    let lines = statements.iter().map(|statement| &statement.text).filter(|text| !is_header(text));
    lines.take(NEAR_MISS_LINES).filter(|text| text.len() < MAX_NEAR_MISS_BYTES && is_near(text)).count()
        + usize::from(has_prose)
}
