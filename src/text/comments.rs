//! Carries a user's comments over to a rewritten scenario text.

use std::collections::HashSet;

use super::{Problem, statements::uncommented};

/// `written`, with the comments of `earlier` added. Lines that `warnings` report as skipped become comments too.
///
/// Each comment goes above the line most like the one it was with. If that line is gone, the comment goes at the end,
/// with a note of the line.
pub fn with_comments_of(earlier: &str, warnings: &[Problem], written: &str) -> String {
    let left_out: HashSet<_> =
        warnings.iter().filter(|warning| warning.is_left_out).filter_map(|warning| warning.line).collect();
    let (lines, already): (Vec<_>, HashSet<_>) = (written.lines().collect(), written.lines().collect());
    let openings = Vec::from_iter(lines.iter().map(|line| opening(line)));
    let (mut over, mut waiting, mut is_at_the_top) = (vec![String::new(); lines.len() + 1], String::new(), true);
    for (number, line) in (1..).zip(earlier.replace("\r\n", "\n").split(['\n', '\r'])) {
        let said = if left_out.contains(&number) { "" } else { uncommented(line.trim()) };
        let comment = match &line.trim()[said.len()..] {
            "" => String::new(),
            comment if comment.starts_with(['#', '/']) => comment.to_owned(),
            talk => format!("# {talk}"),
        };
        if !said.trim().is_empty() {
            over[0] += &if std::mem::take(&mut is_at_the_top) { std::mem::take(&mut waiting) } else { String::new() };
        }
        if !comment.is_empty() && !already.contains(&*comment) {
            waiting = waiting + &comment + "\n";
        }
        if !said.trim().is_empty() && !waiting.is_empty() {
            let own = opening(said);
            // Find the line that starts most like this one. Two words must match, or one if it has at most two.
            let likeness =
                |place: &usize| openings[*place].iter().zip(&own).take_while(|(one, other)| one == other).count();
            let place = (0..lines.len()).rev().max_by_key(likeness);
            let place = place
                .filter(|place| likeness(place) >= own.len().clamp(2, 3) - 1 && !lines[*place].starts_with("and "));
            over[place.unwrap_or(lines.len())] += &std::mem::take(&mut waiting);
            over[lines.len()] += &place.map_or(format!("#   was at: {}\n", said.trim()), |_| String::new());
        }
    }
    over[lines.len()] += &waiting;
    let ends = lines.iter().map(|line| format!("{line}\n")).chain([String::new()]);
    over.into_iter().zip(ends).map(|(comments, line)| comments + &line).collect()
}

/// A line's first four words, in lower case.
fn opening(line: &str) -> Vec<String> {
    line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).take(4).map(str::to_lowercase).collect()
}
