//! Tells a number that counts fighters from one in a date, a time or an address.

use super::{Words, lexicon::SHARED_WORDS, tokens::TokenKind};

/// Whether `text` has a count, as in `3 dragoons`, `dragoons x3` or `dragoons: 3`, or two scores side by side.
pub fn has_a_count(text: &str) -> bool {
    let text = without_addresses_and_times(text);
    let follows_a_pointer =
        |words: &Words| words.just_took(&SHARED_WORDS.pointers) || words.just_took(&SHARED_WORDS.days);
    let is_counting = |words: &Words| words.peek(0).is_some_and(|next| next.key.starts_with(char::is_alphabetic));
    Words::anywhere(&text, |words| {
        if words
            .peeking(|words| words.spelt_count() > Some(1) && is_counting(words) && !words.eat(&SHARED_WORDS.uncounted))
        {
            return !follows_a_pointer(words);
        }
        let Some(token) = words.peek(0).filter(|token| token.kind == TokenKind::Number) else { return false };
        // Rule out a year, a page number, and part of a telephone number or of a name.
        let before = &text[..token.span.start];
        let is_attached = before.ends_with(char::is_alphabetic) && !words.just_took(&["x"]);
        let is_slashed = words.peek(1).is_some_and(|next| next.key == "/");
        let is_pointed_to = if is_slashed { words.just_took(&SHARED_WORDS.days) } else { follows_a_pointer(words) };
        if token.key.len() > 3 || is_attached || (is_pointed_to && !words.follows(':')) {
            return false;
        }
        let (is_small, is_labelled) = (token.key.len() <= 2, words.follows(':') || words.just_took(&["x"]));
        words.advance(1);
        let is_paired = words.peeking(|words| {
            words.eat(&["/", "|", ","]);
            words.peek(0).is_some_and(|next| next.kind == TokenKind::Number && next.key.len() <= 2)
        });
        let is_counting = is_counting(words);
        (is_small && is_paired) || (is_counting && !words.eat(&SHARED_WORDS.uncounted)) || (is_labelled && !is_counting)
    })
}

/// `text` without its URLs, email addresses, clock times and dates.
pub(super) fn without_addresses_and_times(text: &str) -> String {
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

/// The byte offset of the first time such as `9:14` or `19:02`.
pub(super) fn clock_time(line: &str) -> Option<usize> {
    let digits = |text: &mut dyn Iterator<Item = u8>| text.take(3).take_while(u8::is_ascii_digit).count();
    line.match_indices(':').find_map(|(colon, _)| {
        let (hours, minutes) = (digits(&mut line[..colon].bytes().rev()), digits(&mut line[colon + 1..].bytes()));
        (matches!(hours, 1 | 2) && minutes == 2).then(|| colon - hours)
    })
}
