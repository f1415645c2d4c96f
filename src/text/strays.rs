//! Decides what a line that nothing has parsed is: a mistyped statement, an unreadable part of the battle, or talk.

use super::{
    GameName, Grammar, ParseContext, ParseError, Vocabulary, Words, closest,
    counts::{has_a_count, without_addresses_and_times},
    grammar::try_statement,
    header::Keyword,
    lexicon::{SHARED_WORDS, Term},
    problem::either,
    quoted,
    vocabulary::equally_close,
};

/// Longer lines are not repaired, because each of dozens of repairs parses the line again.
pub const MAX_NEAR_MISS_BYTES: usize = 200;

/// The error for a line that a small repair would turn into a statement, or into a clause of `previous`.
pub fn near_miss<G: Grammar>(text: &str, previous: Option<&str>, games: &'static [GameName]) -> Option<ParseError> {
    if text.len() > MAX_NEAR_MISS_BYTES {
        return None;
    }
    let is_valid = |mended: &String| try_statement::<G>(mended, games).0;
    let offer = |typed, meant| ParseError(format!("{} starts no statement; did you mean {meant}?", quoted(typed)));

    // If two keywords fit, such as both sides' names, suggest both: the user would trust a single guess.
    let unjoined = |keyword| Some(format!("{keyword} {}", text.to_lowercase().strip_prefix(keyword)?));
    let prefixed =
        own_keywords::<G>().map(|keyword| format!("{keyword} {text}")).chain(own_keywords::<G>().filter_map(unjoined));
    let mended: Vec<_> = prefixed.filter(is_valid).take(2).collect();
    if !mended.is_empty() {
        return Some(offer(text.split(' ').next().unwrap_or(text), either(mended)));
    }
    let ends = text.match_indices([' ', ':', '=']).map(|(at, _)| at).take(2).chain([text.len()]);
    for (typed, rest) in ends.map(|end| text.split_at(end)) {
        // Three good tokens are enough, since the line may have a second typo further on.
        let fits =
            |keyword: &&str| matches!(try_statement::<G>(&format!("{keyword}{rest}"), games), (true, _) | (_, 3..));
        let own = G::Keyword::ALL.iter().map(|&keyword| (keyword.name(), G::takes_anything(keyword)));
        let shared =
            Keyword::ALL.iter().map(|&keyword| (keyword.name(), matches!(keyword, Keyword::Name | Keyword::Note)));
        let mistyped = own.chain(shared).filter(|&(keyword, takes_anything)| is_typo(typed, keyword, takes_anything));
        let meant: Vec<_> = mistyped.map(|(keyword, _)| keyword).filter(fits).collect();
        if !meant.is_empty() {
            let close = equally_close(typed, meant);
            let listed = || ParseError(format!("{} starts no statement; {}", quoted(typed), how_to_start::<G>()));
            return Some(if close.is_empty() { listed() } else { offer(typed, either(close)) });
        }
    }
    let is_open_to_clauses = |previous: &&str| Words::new(previous).sees::<G::Keyword>();
    let belongs = previous.filter(is_open_to_clauses).is_some_and(|previous| is_valid(&format!("{previous}, {text}")));
    belongs.then(|| {
        ParseError(format!("{} belongs to the line before; start it with \"and\", or join the two", quoted(text)))
    })
}

/// The error for a line that would change the odds if it could be read, or `None` if the line is talk. Call this only
/// after the whole text has been read into `reading`.
pub fn stray_error<G: Grammar>(text: &str, draft: &G, reading: &ParseContext) -> Option<ParseError> {
    let is_worth_a_look = text.len() <= MAX_NEAR_MISS_BYTES && !reading.in_format_1();
    if let Some(meant) = is_worth_a_look.then(|| draft.completed(text)).flatten() {
        return Some(cannot_be_read(text, &format!("write it as {}", quoted(&meant))));
    }
    let (said, lexicon) = (without_addresses_and_times(text), G::lexicon());
    let is_mail = Words::new(text.split(':').next()?).left() == 1 && Words::new(text).eat(&SHARED_WORDS.mail_headers);
    let mut terms = lexicon.terms(&said, reading.in_format_1());
    terms.retain(|term| is_unstated(term, reading));
    let is_in_the_games_words = !terms.is_empty()
        || Words::anywhere(&said, G::sees_battle_term)
        || (!reading.in_format_1() && lexicon.has_a_rule(&said));
    if !(has_a_count(text) || (is_in_the_games_words && !is_mail) || has_wrong_keyword::<G>(text)) {
        return None;
    }
    Some(unreadable::<G>(text, &terms))
}

/// The error for a battle's label that gives a rule, which the text does not also give as a statement.
pub fn label_error<G: Grammar>(label: &str, reading: &ParseContext) -> Option<ParseError> {
    let mut terms = G::lexicon().terms_in_label(label);
    terms.retain(|term| is_unstated(term, reading));
    let cure = terms.first()?.cure.as_ref().map_or("give it as a statement".into(), |cure| format!("add \"{cure}\""));
    Some(ParseError(format!(
        "the label {} seems to give a rule; {cure}, and take the rule out of the label",
        quoted(label)
    )))
}

/// False if the text also gives the setting that a term is about.
fn is_unstated(term: &Term, reading: &ParseContext) -> bool {
    term.titles.as_ref().is_none_or(|setting| reading.line_of(setting).is_none())
}

fn unreadable<G: Grammar>(text: &str, terms: &[&Term]) -> ParseError {
    let guesses = G::guesses(text).into_iter().filter(|guess| try_statement::<G>(guess, &[]).0);
    let cures = terms.iter().filter_map(|term| term.cure.as_ref()).flat_map(|cures| cures.split('|'));
    let cures: Vec<_> = guesses.chain(cures.map(str::to_owned)).take(2).collect();
    let cure = if cures.is_empty() { how_to_start::<G>() } else { format!("write it as {}", either(cures)) };
    cannot_be_read(text, &cure)
}

fn cannot_be_read(text: &str, cure: &str) -> ParseError {
    ParseError(format!(
        "{} looks like part of the battle, but cannot be read; {cure}, or put # before it",
        quoted(text)
    ))
}

/// Whether `text` has a count, or a word that is only ever used of the game.
pub fn mentions_the_battle<G: Grammar>(text: &str) -> bool {
    let said = without_addresses_and_times(text);
    has_a_count(text) || Words::anywhere(&said, G::sees_battle_term) || !G::lexicon().terms(&said, true).is_empty()
}

/// Whether `text` mentions the battle, or has the words of a rule.
pub fn may_give_a_rule<G: Grammar>(text: &str) -> bool {
    mentions_the_battle::<G>(text) || !G::lexicon().terms(text, false).is_empty() || G::lexicon().has_a_rule(text)
}

/// Whether `text` would be a statement with a different first word, as `red doctrine mob` would.
fn has_wrong_keyword<G: Grammar>(text: &str) -> bool {
    let Some((_, rest)) = text.split_once(' ').filter(|_| text.len() <= MAX_NEAR_MISS_BYTES) else { return false };
    let fitting = own_keywords::<G>().filter(|keyword| try_statement::<G>(&format!("{keyword} {rest}"), &[]).0).count();
    let has_no_pointer = ![&SHARED_WORDS.pointers, &SHARED_WORDS.days].iter().any(|list| Words::new(text).eat(list));
    // With no number, the rest must suit at least two keywords, and not be the likes of "going without you".
    if rest.contains(|c: char| c.is_ascii_digit()) {
        fitting > 0 && has_no_pointer
    } else {
        fitting > 1 && !Words::new(rest).eat(&["without"])
    }
}

/// The keywords that a line may have lost.
fn own_keywords<G: Grammar>() -> impl Iterator<Item = &'static str> {
    G::Keyword::ALL.iter().filter(|&&keyword| !G::takes_anything(keyword)).map(|keyword| keyword.name())
}

fn how_to_start<G: Grammar>() -> String {
    format!("start it with one of: {}", Vec::from_iter(G::Keyword::ALL.iter().map(|keyword| keyword.name())).join(", "))
}

/// Whether `typed` is plausibly a misspelling of `keyword`.
fn is_typo(typed: &str, keyword: &str, takes_anything: bool) -> bool {
    if takes_anything {
        closest(typed, [keyword]).is_some() && !SHARED_WORDS.everyday_words.contains(&typed.to_lowercase().as_str())
    } else {
        typed.len() <= keyword.len() + 2 && strsim::osa_distance(&typed.to_lowercase(), keyword) <= 2
    }
}
