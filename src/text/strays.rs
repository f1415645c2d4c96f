//! The one place that decides on a line which nothing has read: it is a slip, a part of the battle, or only talk.

use super::{
    Fault, GameName, Grammar, Reading, Vocabulary, Words, chat::clock_time, closest, header::Keyword, lexicon::PROSE,
    problem::either, quoted, reader::attempt, tokens::Kind, vocabulary::equally_close,
};

/// Each repair reads the line again, and dozens are tried.
pub const LONGEST_MISS: usize = 200;

/// The fault of a line that a small repair would make a statement, or part of the one before.
pub fn near_miss<G: Grammar>(text: &str, previous: Option<&str>, games: &'static [GameName]) -> Option<Fault> {
    if text.len() > LONGEST_MISS {
        return None;
    }
    let is_valid = |mended: &String| attempt::<G>(mended, games).0;
    let offer = |typed, meant| Fault(format!("{} starts no statement; did you mean {meant}?", quoted(typed)));

    // Every side that it could be of is named, because a guess at one would be taken.
    let unjoined = |keyword| Some(format!("{keyword} {}", text.to_lowercase().strip_prefix(keyword)?));
    let prefixed = own::<G>().map(|keyword| format!("{keyword} {text}")).chain(own::<G>().filter_map(unjoined));
    let mended: Vec<_> = prefixed.filter(is_valid).take(2).collect();
    if !mended.is_empty() {
        return Some(offer(text.split(' ').next().unwrap_or(text), either(mended)));
    }
    let ends = text.match_indices([' ', ':', '=']).map(|(at, _)| at).take(2).chain([text.len()]);
    for (typed, rest) in ends.map(|end| text.split_at(end)) {
        // It may have a second slip further on.
        let fits = |keyword: &&str| matches!(attempt::<G>(&format!("{keyword}{rest}"), games), (true, _) | (_, 3..));
        let keywords = own::<G>().chain(Keyword::ALL.iter().map(|keyword| keyword.name()));
        let meant: Vec<_> = keywords.filter(|keyword| is_slip(typed, keyword)).filter(fits).collect();
        if !meant.is_empty() {
            let close = equally_close(typed, meant);
            let listed = || Fault(format!("{} starts no statement; {}", quoted(typed), how_to_start::<G>()));
            return Some(if close.is_empty() { listed() } else { offer(typed, either(close)) });
        }
    }
    let is_open_to_clauses = |previous: &&str| Words::new(previous).sees::<G::Keyword>();
    let belongs = previous.filter(is_open_to_clauses).is_some_and(|previous| is_valid(&format!("{previous}, {text}")));
    belongs
        .then(|| Fault(format!("{} belongs to the line before; start it with \"and\", or join the two", quoted(text))))
}

/// The fault of a line that would change the odds if it could be read. `None` is talk. `reading` is of the whole text.
pub fn unread<G: Grammar>(text: &str, reading: &Reading) -> Option<Fault> {
    let (said, lexicon) = (without_addresses_and_times(text), G::lexicon());
    let is_mail = Words::new(text.split(':').next()?).left() == 1 && Words::new(text).eat(&PROSE.mail_headers);
    let mut terms = lexicon.terms(&said, reading.in_format_1());
    terms.retain(|term| term.titles.as_ref().is_none_or(|setting| reading.line_of(setting).is_none()));
    let is_in_the_games_words = !terms.is_empty()
        || Words::anywhere(&said, G::names_a_part)
        || (!reading.in_format_1() && lexicon.has_a_rule(&said));
    if !(has_a_count(text) || (is_in_the_games_words && !is_mail) || wants_another_keyword::<G>(text)) {
        return None;
    }
    let guesses = G::guesses(text).into_iter().filter(|guess| attempt::<G>(guess, &[]).0);
    let cures = terms.iter().filter_map(|term| term.cure.as_ref()).flat_map(|cures| cures.split('|'));
    let cures: Vec<_> = guesses.chain(cures.map(str::to_owned)).take(2).collect();
    let cure = if cures.is_empty() { how_to_start::<G>() } else { format!("write it as {}", either(cures)) };
    Some(Fault(format!(
        "{} looks like part of the battle, but cannot be read; {cure}, or put # before it",
        quoted(text)
    )))
}

/// It has a count, or one of the words that are never anything but the game's.
pub fn names_the_battle<G: Grammar>(text: &str) -> bool {
    let said = without_addresses_and_times(text);
    has_a_count(text) || Words::anywhere(&said, G::names_a_part) || !G::lexicon().terms(&said, true).is_empty()
}

/// `3 dragoons`, `dragoons x3`, `dragoons: 3`, or two scores side by side.
pub fn has_a_count(text: &str) -> bool {
    let text = without_addresses_and_times(text);
    let follows_a_pointer = |words: &Words| words.just_took(&PROSE.pointers) || words.just_took(&PROSE.days);
    let is_counting = |words: &Words| words.peek(0).is_some_and(|next| next.key.starts_with(char::is_alphabetic));
    Words::anywhere(&text, |words| {
        if words.peeking(|words| words.spelt_count() > Some(1) && is_counting(words) && !words.eat(&PROSE.uncounted)) {
            return !follows_a_pointer(words);
        }
        let Some(token) = words.peek(0).filter(|token| token.kind == Kind::Number) else { return false };
        // A year, or part of a telephone number or of a name.
        let before = &text[..token.span.start];
        let is_attached = before.ends_with(char::is_alphabetic) && !words.just_took(&["x"]);
        let is_slashed = words.peek(1).is_some_and(|next| next.key == "/");
        let is_pointed_to = if is_slashed { words.just_took(&PROSE.days) } else { follows_a_pointer(words) };
        if token.key.len() > 3 || is_attached || (is_pointed_to && !words.follows(':')) {
            return false;
        }
        let (is_small, is_labelled) = (token.key.len() <= 2, words.follows(':') || words.just_took(&["x"]));
        words.advance(1);
        let is_paired = words.peeking(|words| {
            words.eat(&["/", "|", ","]);
            words.peek(0).is_some_and(|next| next.kind == Kind::Number && next.key.len() <= 2)
        });
        let is_counting = is_counting(words);
        (is_small && is_paired) || (is_counting && !words.eat(&PROSE.uncounted)) || (is_labelled && !is_counting)
    })
}

fn without_addresses_and_times(text: &str) -> String {
    let is_a_date = |word: &str| {
        let figures: Vec<_> = word.trim_matches(|c: char| !c.is_alphanumeric()).split(['/', '.', '-']).collect();
        let is_whole = figures.len() == 3 && figures.iter().all(|figure| figure.parse::<u16>().is_ok());
        // A hero's three scores never have a leading nought, and seldom a Skill or a Luck past 14.
        let is_a_score = |figure: &&str| !figure.starts_with('0') && figure.parse().is_ok_and(|score: u16| score <= 14);
        is_whole && !(word.contains('/') && figures.iter().step_by(2).all(is_a_score))
    };
    let is_kept =
        |word: &&str| !word.contains("://") && !word.contains('@') && clock_time(word).is_none() && !is_a_date(word);
    text.split(' ').filter(is_kept).collect::<Vec<_>>().join(" ")
}

/// `red doctrine mob`: all but its first word is right.
fn wants_another_keyword<G: Grammar>(text: &str) -> bool {
    let Some((_, rest)) = text.split_once(' ').filter(|_| text.len() <= LONGEST_MISS) else { return false };
    let fitting = own::<G>().filter(|keyword| attempt::<G>(&format!("{keyword} {rest}"), &[]).0).count();
    let has_no_pointer = ![&PROSE.pointers, &PROSE.days].iter().any(|list| Words::new(text).eat(list));
    // With no number it must be what either side could say, and not "going without you".
    if rest.contains(|c: char| c.is_ascii_digit()) {
        fitting > 0 && has_no_pointer
    } else {
        fitting > 1 && !Words::new(rest).eat(&["without"])
    }
}

fn own<G: Grammar>() -> impl Iterator<Item = &'static str> {
    G::Keyword::ALL.iter().map(|keyword| keyword.name())
}

fn how_to_start<G: Grammar>() -> String {
    format!("start it with one of: {}", own::<G>().collect::<Vec<_>>().join(", "))
}

fn is_slip(typed: &str, keyword: &str) -> bool {
    let takes_anything = matches!(keyword, "name" | "note");
    if takes_anything {
        closest(typed, [keyword]).is_some() && !PROSE.everyday_words.contains(&typed.to_lowercase().as_str())
    } else {
        typed.len() <= keyword.len() + 2 && strsim::osa_distance(&typed.to_lowercase(), keyword) <= 2
    }
}
