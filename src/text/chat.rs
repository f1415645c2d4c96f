//! Strips what a chat program puts round a message: a sender, a time, and a mark that it was edited.

use super::{
    Words,
    counts::{clock_time, has_a_count},
};

/// The longest sender's name or telephone number, in bytes.
const MAX_SENDER_BYTES: usize = 48;

/// `line` without a trailing mark such as `(edited)`.
pub fn unedited(line: &str) -> &str {
    let line = line.trim_end();
    let without = |mark: &str| {
        let (rest, end) = line.split_at_checked(line.len().checked_sub(mark.len())?)?;
        end.eq_ignore_ascii_case(mark).then_some(rest)
    };
    ["(edited)", "[edited]", "<this message was edited>"].into_iter().find_map(without).unwrap_or(line)
}

/// The text after the sender and the time, if the line starts with them. It is empty for a header on its own line.
///
/// A bare `Sam:` could be any label, so it counts as a sender only if `expects_sender`. `is_a_label` recognises the
/// game's own labels, such as `Def`, and `has_keyword` a line that starts with a keyword.
pub fn message(
    line: &str,
    has_keyword: impl Fn(&str) -> bool,
    is_a_label: fn(&str) -> bool,
    expects_sender: bool,
) -> Option<&str> {
    if !line.contains([':', '[', '<'])
        || Words::new(line).eat(&["name", "note", "and"])
        || (has_keyword(line) && Words::new(line).eat(&["at", "resume run"]))
    {
        return None;
    }
    let after_a_sender = |text| split_sender(text).filter(|&(sender, _)| !is_a_label(sender)).map(|(_, said)| said);
    let Some((stamp, after)) = split_timestamp(line) else {
        return after_a_sender(line)
            .filter(|said| line.starts_with('<') || (expects_sender && !has_keyword(line) && has_keyword(said)));
    };
    let has_its_sender = has_keyword(after) || (!stamp.starts_with('[') && stamp.contains(char::is_alphabetic));
    let said =
        after_a_sender(after).filter(|said| said.is_empty() || has_keyword(said) || !has_its_sender).unwrap_or(after);
    (!has_keyword(line) || has_keyword(said) || said.is_empty()).then_some(said)
}

/// Splits `line` at its timestamp, into the stamp or the text before it, and the text after.
fn split_timestamp(line: &str) -> Option<(&str, &str)> {
    let is_a_stamp = |inside: &str| {
        clock_time(inside).is_some() || (inside.bytes().filter(u8::is_ascii_digit).count() >= 3 && !has_a_count(inside))
    };
    let (stamp, after) = match line.split_once(']').filter(|(start, _)| start.starts_with('[') && is_a_stamp(start)) {
        Some(parts) => parts,
        None => {
            let (before, time) = line.split_at(clock_time(line)?);
            let is_a_list = before.contains(',') && !before.contains(|c: char| c.is_ascii_digit() || c == '[');
            let after = time.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':');
            let mut words = Words::new(after);
            let after = if words.eat(&["am", "pm"]) { words.rest() } else { after };
            (!is_a_list && !has_a_count(before)).then_some((before, after))?
        }
    };
    Some((stamp, after.trim_start_matches([' ', ']', ')', '-', ',', ':', '|'])))
}

/// Splits `Sam: text` or `<Sam> text` into the sender and the text.
fn split_sender(text: &str) -> Option<(&str, &str)> {
    let (sender, said) = text.split_once(if text.starts_with('<') { '>' } else { ':' })?;
    let is_a_name = !sender.contains(',') && (sender.starts_with('+') || !has_a_count(sender));
    (sender.len() <= MAX_SENDER_BYTES && is_a_name).then(|| (sender, said.trim_start()))
}
