//! Reads a whole scenario text, by feeding each of its statements to a game's grammar.

use super::{
    FORMAT, Grammar, ParseContext, ParseError, Problem, Problems, Words, check_size,
    game_name::Games,
    grammar::{apply, has_keyword, is_header},
    statements::{Origin, Statement, split},
    strays::{label_error, mentions_the_battle, near_miss, stray_error},
};

/// The most lines that may start with no keyword. Dozens of repairs are tried on each, which is slow.
pub const MAX_STRAY_LINES: usize = 1000;

/// Applies the statements of `source` to `draft`. Returns the draft and any warnings, or else every problem found.
pub fn read<G: Grammar>(source: &str, draft: G, games: Games) -> Result<(G, Vec<Problem>), Problems> {
    let (draft, mut problems, unread) = apply_all(source, draft, games)?;
    problems.errors.extend(unread);
    problems.or(draft)
}

/// Like [`read`], but drops unreadable lines that do not start as statements. The result may be a different battle from
/// the one that was meant, so callers must not give odds for it.
pub fn read_in_part<G: Grammar>(source: &str, draft: G, games: Games) -> Result<(G, Vec<Problem>), Problems> {
    let (draft, problems, _) = apply_all(source, draft, games)?;
    problems.or(draft)
}

/// Returns the draft, its problems and, separately, the errors that [`read_in_part`] ignores.
fn apply_all<G: Grammar>(source: &str, mut draft: G, games: Games) -> Result<(G, Problems, Vec<Problem>), Problems> {
    check_size(source.len())?;
    let mut statements = split(source, has_keyword::<G>, G::is_a_label, G::passages);
    let (mut reading, all) = (ParseContext::new(games), statements.len());
    draft.read_first(&mut statements, &mut reading);
    let is_a_stray = |statement: &&Statement| statement.is_a_sentence() || !has_keyword::<G>(&statement.text);
    if let Some(excess) = statements.iter().filter(is_a_stray).nth(MAX_STRAY_LINES) {
        let message = "over 1,000 lines so far start with no keyword; keep only the scenario";
        return Err(Problems::only_on(excess.lines[0], message));
    }
    // The header may stand anywhere, even inside a form, and its format decides how the rest is read.
    // A table heading such as `Name, Skill, Stamina` is not a `name` statement.
    let is_header = |text: &str| is_header(text) && !(Words::new(text).eat(&["name"]) && G::is_a_label(text));
    let headers =
        Vec::from_iter(statements.extract_if(.., |statement| !statement.is_a_sentence() && is_header(&statement.text)));
    statements.splice(..0, headers);

    reading.blanks =
        (1..).zip(source.lines()).filter(|(_, line)| line.trim().is_empty()).map(|(line, _)| line).collect();
    let (mut rest, mut strays, mut previous, mut any) = (&statements[..], Vec::new(), None, statements.len() < all);
    while let Some(statement @ Statement { text, lines, origin, .. }) = rest.first() {
        reading.line = lines[0];
        let form = if is_header(text) && !statement.is_a_sentence() { None } else { draft.form(rest, &mut reading) };
        rest = &rest[form.as_ref().map_or(1, |form| form.lines)..];
        let (is_typed, mut words) = (form.is_none() && *origin == Origin::Typed, reading.words(text));
        let outcome = match form {
            Some(form) => Some(form.outcome),
            None if *origin == Origin::ChatHeader => None,
            None => match apply(&mut draft, &mut words, &mut reading) {
                Some(Err(_)) if is_talk::<G>(text, origin, &words) => None,
                None => near_miss::<G>(text, previous, games).map(Err),
                applied => applied,
            },
        };
        // Trying a long statement again for each line of chatter after it would take too long.
        previous = Some(text.as_str()).filter(|text| matches!(outcome, Some(Ok(()))) && text.len() < 1000);
        if statement.may_be_prose && is_header(text) {
            words.warn("the next line starts with \"And\", so it is read as more of this one".into());
        }
        any |= outcome.is_some();
        match outcome {
            Some(Ok(())) => {}
            // A newer format's statements would only bury the one error that matters.
            Some(Err(ParseError(message))) if reading.format > Some(FORMAT) => {
                return Err(Problems::only_on(reading.line, message));
            }
            Some(Err(ParseError(message))) => {
                let errors = if is_typed { &mut reading.problems.errors } else { &mut reading.unread };
                errors.push(Problem::new(Some(lines[words.line_index()]), message));
            }
            None if *origin == Origin::ChatHeader || words.taken() > 0 => reading.leave_out(statement),
            None => {
                reading.gaps.insert(lines[0]);
                strays.push(statement);
            }
        }
        reading.take_warnings(words);
    }
    // Stray lines are judged last, since one may be only the title of a statement further down.
    for stray in strays {
        match stray_error::<G>(&stray.text, &draft, &reading) {
            Some(ParseError(message)) => reading.unread.push(Problem::new(Some(stray.lines[0]), message)),
            None => reading.leave_out(stray),
        }
    }
    for (line, label) in std::mem::take(&mut reading.labels) {
        let error = label_error::<G>(&label, &reading);
        reading.unread.extend(error.map(|ParseError(message)| Problem::new(Some(line), message)));
    }
    if any || !reading.unread.is_empty() {
        draft.finish(&mut reading);
    } else {
        reading.problems.error(None, "there is no statement here; start from a preset, whose text shows some");
    }
    Ok((draft, reading.problems, reading.unread))
}

/// Whether a chat line that failed straight after its keyword is just conversation that starts with that word.
fn is_talk<G: Grammar>(text: &str, origin: &Origin, failed: &Words) -> bool {
    failed.taken() <= 1
        && match origin {
            Origin::Message => !mentions_the_battle::<G>(text),
            Origin::Stamped => !failed.sees_number(),
            _ => false,
        }
}
