//! Finds the prose in pasted text, joins its wrapped lines, and cuts it into sentences and the enemies' scores.

use std::ops::Range;

use super::{Draft, Entry, Score, fighters::is_special_rule, keywords::Keyword, stats::StatBlock};
use crate::text::{MAX_STRAY_LINES, Passage, Statement, Words, has_keyword, reads, typed_line, unquoted_line};

/// The longest text in which prose is looked for, which is slow. A longer one is read as statements and talk.
const MAX_BOOK_BYTES: usize = 100_000;
/// A line of this many words is prose even if it does not end a sentence.
const PROSE_WORDS: usize = 6;
/// The longest line that is tried as a statement or as scores.
const MAX_FORM_BYTES: usize = 1000;
/// The most words before a pair of scores that are all taken for a name.
const NAME_WORDS: usize = 5;
const EXITS: [&str; 4] = ["turn to", "turning to", "rendez-vous au", "rendant au"];
const CLOSERS: [char; 9] = ['"', '\'', '”', '’', '»', ')', '_', '*', ' '];

/// The prose in `source`. There is none unless the text is from a book, since talk is judged more strictly than a story.
pub fn passages(source: &[String]) -> Vec<Passage> {
    if source.iter().map(String::len).sum::<usize>() > MAX_BOOK_BYTES
        || !source.iter().any(|line| may_be_from_a_book(line))
    {
        return Vec::new();
    }
    let lines = Vec::from_iter(source.iter().map(|line| typed_line::<Draft>(line)));
    if !lines.iter().any(|line| is_from_a_book(line)) || lines.iter().any(|line| line.eq_ignore_ascii_case("format 1"))
    {
        return Vec::new();
    }
    let (mut passages, mut next, mut room) = (Vec::new(), 0, MAX_STRAY_LINES + 1);
    while next < lines.len() && room > 0 {
        let first = next;
        next += 1;
        if !starts_prose(lines[first], lines.get(next).unwrap_or(&"")) {
            continue;
        }
        let (mut text, mut starts) = (lines[first].to_owned(), vec![0]);
        while lines.get(next).is_some_and(|line| is_unfinished(lines[next - 1]) && continues(line, &source[next])) {
            match text.strip_suffix('-').filter(|word| word.ends_with(char::is_alphabetic)) {
                Some(word) => text.truncate(word.len()),
                None => text.push(' '),
            }
            starts.push(text.len());
            // What looks like a list's number is here the end of "turn to".
            text += unquoted_line(&source[next]);
            next += 1;
        }
        let statement = |(range, is_a_sentence): (Range<usize>, bool)| {
            let line = first + starts.partition_point(|&start| start <= range.start);
            Statement::from_prose(text[range].trim_end(), line, is_a_sentence)
        };
        let statements = Vec::from_iter(pieces(&text).into_iter().take(room).map(statement));
        room -= statements.len();
        passages.push(Passage { lines: first..next, statements });
    }
    passages
}

/// A quick test that spares other games' text the slower ones.
fn may_be_from_a_book(line: &str) -> bool {
    let line = line.to_lowercase();
    ["stamina", "endurance", "turn to", "rendez"].iter().any(|word| line.contains(word))
}

/// Whether a line says where to turn, or has scores as a book prints them.
fn is_from_a_book(line: &str) -> bool {
    let is_printed = line.contains("STAMINA") || line.contains("ENDURANCE") || Words::anywhere(line, eats_scores);
    may_be_from_a_book(line)
        && !(line.starts_with(char::is_lowercase) && has_keyword::<Draft>(line))
        && (is_printed || Words::anywhere(line, |words| words.eat(&EXITS) && words.sees_number()))
}

fn eats_figure(words: &mut Words) -> bool {
    words.whole("", 0..=u32::MAX).is_ok()
}

fn eats_scores(words: &mut Words) -> bool {
    let score = |words: &mut Words, score| words.take() == Some(score) && eats_figure(words);
    let has_skill = score(words, Score::Skill);
    words.eat(&[",", "/", "|"]);
    has_skill && score(words, Score::Stamina)
}

fn eats_table_heading(words: &mut Words) -> bool {
    words.take() == Some(Score::Skill) && words.take() == Some(Score::Stamina)
}

fn word_count(text: &str) -> usize {
    text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count()
}

fn ends_a_sentence(text: &str) -> bool {
    text.trim_end_matches(CLOSERS).ends_with(['.', '!', '?', '…'])
}

fn is_unfinished(line: &str) -> bool {
    let ends_in_an_exit = |words: &mut Words| words.eat(&EXITS) && eats_figure(words) && words.is_finished();
    !ends_a_sentence(line) && (line.ends_with(',') || !Words::anywhere(line, ends_in_an_exit))
}

fn starts_prose(line: &str, next: &str) -> bool {
    let is_capitalised = line.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(char::is_uppercase);
    let is_wrapped = || {
        let goes_on = next.starts_with(char::is_lowercase) && !has_keyword::<Draft>(next);
        goes_on && word_count(line) >= 3 && !has_keyword::<Draft>(line) && !Words::new(next).sees::<Score>()
    };
    let may_be_typed = || !is_capitalised && (has_keyword::<Draft>(line) || line.starts_with("and "));
    let has_an_exit =
        || may_be_from_a_book(line) && Words::anywhere(line, |words| words.eat(&EXITS)) && !may_be_typed();
    let reads_as_prose = is_capitalised && (ends_a_sentence(line) || word_count(line) >= PROSE_WORDS || is_wrapped());
    (reads_as_prose || has_an_exit()) && !stands_alone(line)
}

/// Whether `line` goes on from an unfinished one. `source` is the line before it lost any list number.
fn continues(line: &str, source: &str) -> bool {
    let is_typed = has_keyword::<Draft>(line) && !line.contains(['.', '!', '?']) && word_count(line) < PROSE_WORDS;
    let is_a_number = unquoted_line(source).starts_with(|c: char| c.is_ascii_digit());
    let is_an_ending = ends_a_sentence(line) && line.starts_with(char::is_lowercase);
    (is_a_number || !line.is_empty()) && !is_typed && (is_an_ending || !stands_alone(line))
}

/// Whether a line is a statement, a box of an adventure sheet, or scores with no prose round them.
fn stands_alone(line: &str) -> bool {
    let is_plain = |stats: &StatBlock| {
        let mut clauses = Words::new(&stats.clauses);
        let are_clauses = clauses.is_finished() || sees_a_clause(&mut clauses);
        stats.count() > 0 && are_clauses && !stats.name.contains(['.', '!', '?'])
    };
    let is_a_row = || {
        let is_a_figure = |cell: &str| cell.trim_matches('|').chars().all(|c| c.is_ascii_digit());
        word_count(line) <= NAME_WORDS + 3
            && !line.contains("STAMINA")
            && line.split_whitespace().rev().take(2).all(is_a_figure)
    };
    let is_a_statement = || match Words::new(line).take() {
        // In a book these may hang on the sentence before, or be about a list of enemies.
        Some(Keyword::Lose | Keyword::Gain | Keyword::MayEscape) if line.starts_with(char::is_uppercase) => false,
        Some(Keyword::MayEscape | Keyword::Drains | Keyword::EachRound) => {
            reads::<Draft>(&format!("enemy 9/9, {line}"))
        }
        _ => reads::<Draft>(line),
    };
    line.len() < MAX_FORM_BYTES
        && (is_a_statement()
            || Entry::read(line).is_some()
            || StatBlock::columns(line).is_some()
            || is_a_row()
            || StatBlock::on(line).is_some_and(|all| all.iter().all(is_plain)))
}

/// Whether what follows some scores is a clause of theirs, and not a sentence. "You may escape" is a sentence.
fn sees_a_clause(words: &mut Words) -> bool {
    let is_each = |words: &mut Words| {
        words.eat(&["each", "chacun"]) && !words.rest().starts_with(char::is_lowercase) && !words.eat(&["attack round"])
    };
    words.peeking(|words| {
        words.next_clause() && (words.peeking(is_each) || (!words.eat(&["you"]) && is_special_rule(words)))
    })
}

/// Cuts prose into sentences (`true`) and what the forms read (`false`): scores, a table's lines, a paragraph's number.
fn pieces(text: &str) -> Vec<(Range<usize>, bool)> {
    let (mut words, mut pieces, mut from) = (Words::new(text), Vec::new(), 0);
    let offset = |words: &Words| words.text_taken().len();
    // The end of the last word taken, without the punctuation after it.
    let end = |words: &Words| words.text_taken().trim_end_matches(|c: char| !c.is_alphanumeric()).len();
    if let Some((number, rest)) = text.split_once(' ').filter(|(number, _)| number.parse::<u16>().is_ok()) {
        // "212 The door opens" starts with its paragraph's number, but "2 ORCS" and "3 Trolls" with a count.
        let first = rest.split(' ').next().unwrap_or(rest);
        let is_counted =
            (first.len() > 1 && first == first.to_uppercase()) || (first.len() > 4 && first.ends_with('s'));
        if first.starts_with(char::is_uppercase) && !is_counted {
            pieces.push((0..number.len(), false));
            from = number.len();
        }
    }
    while !words.is_finished() && pieces.len() <= MAX_STRAY_LINES {
        words.pass_until(|words| words.peeking(eats_scores) || (words.peeking(eats_table_heading) && has_a_row(words)));
        let (at, is_a_table) = (offset(&words), words.peeking(eats_table_heading));
        let start = if is_a_table || words.is_finished() { at } else { from + name_start(&text[from..at]) };
        pieces.extend(sentences(text, from..start).map(|sentence| (sentence, true)));
        if words.is_finished() {
            break;
        } else if is_a_table {
            eats_table_heading(&mut words);
            pieces.push((start..end(&words), false));
            while let (row, Some(())) = (offset(&words), words.trying(eats_row)) {
                pieces.push((row..end(&words), false));
            }
        } else if eats_scores(&mut words) {
            let is_more = |words: &mut Words| {
                words.eat(&[","]);
                let is_labelled =
                    (words.eat(&["attacks", "attaques"]) || words.take() == Some(Score::Luck)) && eats_figure(words);
                is_labelled.then_some(())
            };
            while words.trying(is_more).is_some() {}
            if sees_a_clause(&mut words) {
                let stop = offset(&words) + words.rest().find(". ").unwrap_or(words.rest().len());
                words.pass_until(|words| offset(words) >= stop);
            }
            pieces.push((start..end(&words), false));
        }
        from = offset(&words);
    }
    pieces
}

fn has_a_row(words: &mut Words) -> bool {
    words.peeking(|words| eats_table_heading(words) && eats_row(words).is_some())
}

/// Takes a name and two figures, from a table that has lost its line breaks.
fn eats_row(words: &mut Words) -> Option<()> {
    let start = words.taken();
    let name = words.pass_until(|words| words.sees_number() || words.taken() > start + 2 * NAME_WORDS);
    (!name.is_empty() && !name.contains([',', '.']) && eats_figure(words) && eats_figure(words)).then_some(())
}

/// Where the enemy's name starts in the text before its scores: after the last sentence, or else at its capitals.
fn name_start(before: &str) -> usize {
    let start = before
        .rfind(['.', '!', '?', '…', ';'])
        .map_or(0, |stop| stop + before[stop..].chars().next().map_or(1, char::len_utf8));
    let name = before[start..].trim_end_matches(|c: char| !c.is_alphanumeric());
    let is_of_the_name = |word: &&str| !word.ends_with([',', ':']) && !word.contains(char::is_lowercase);
    let mut capitals: usize = name.rsplit(' ').take_while(is_of_the_name).map(|word| word.len() + 1).sum();
    // In "turn to 12 GUARDS", which has lost a full stop, the number is a paragraph's and counts nobody.
    let (lead, rest) = name.split_at(name.len().saturating_sub(capitals));
    let number = rest.split_whitespace().next().filter(|word| word.parse::<u32>().is_ok());
    if let Some(number) = number.filter(|_| EXITS.iter().any(|exit| lead.to_lowercase().ends_with(exit))) {
        capitals -= number.len() + 1;
    }
    // "First ORC" and "Giant Rat" are names, but "You fight the ORC" has a sentence before its name.
    let lead = name[..name.len().saturating_sub(capitals)].trim();
    let is_all_a_name = word_count(lead) <= 1 || (capitals == 0 && word_count(lead) <= NAME_WORDS);
    if is_all_a_name && !lead.contains([',', ':']) { start } else { start + name.len().saturating_sub(capitals) }
}

/// The sentences in a part of `text`. One also ends before a capital "If" or "You", where a full stop has been lost.
fn sentences(text: &str, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let is_a_break = move |&space: &usize| {
        let (before, after) = (&text[..space], &text[space + 1..]);
        let opens_a_condition = ["if ", "If ", "si ", "Si "].iter().any(|word| after.starts_with(word));
        let is_capitalised = after
            .trim_start_matches(['"', '\'', '“', '‘', '(', '_', '«', ' '])
            .starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit());
        // Trimming only a few closers keeps a long run of spaces from taking quadratic time.
        let tail = &before[before.floor_char_boundary(space.saturating_sub(8))..];
        (is_capitalised && ends_a_sentence(tail))
            || (opens_a_condition && before.ends_with(';'))
            || (before.ends_with(char::is_alphanumeric)
                && ["If ", "Si ", "You ", "Vous "].iter().any(|word| after.starts_with(word)))
    };
    let spaces = text[part.clone()].match_indices(' ').map(move |(at, _)| part.start + at);
    let ends = spaces.filter(is_a_break).chain([part.end]);
    let all = ends.scan(part.start, |start, end| Some(std::mem::replace(start, end)..end));
    let trimmed = all.map(|range| range.end - text[range.clone()].trim_start().len()..range.end);
    trimmed.filter(|range| text[range.clone()].contains(char::is_alphanumeric))
}
