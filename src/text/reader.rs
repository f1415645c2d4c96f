//! Feeds statements to a game's grammar, and tells chatter from near misses.

use std::collections::BTreeMap;

use super::{header::Keyword, statements::*, *};

/// Lines that start with no keyword. Each is tried in dozens of repairs, so a megabyte of them would be slow.
const MOST_STRAYS: usize = 1000;
/// The lines that a game is guessed from when none is a statement, so that the errors are in the right game's words.
const GUESSED_FROM: usize = 10;

/// Those that a `game` statement may name, for the errors that list them.
type Games = &'static [GameName];

/// A game's statements. The value is a scenario part-way through being read.
pub trait Grammar: Default {
    const GAME: GameName;
    /// The words that its statements start with.
    type Keyword: Vocabulary;

    fn header(&mut self) -> &mut Header;

    fn statement(&mut self, keyword: Self::Keyword, words: &mut Words, reading: &mut Reading) -> Result<(), Fault>;

    /// Checks what depends on several statements, which may have come in any order.
    fn finish(&mut self, _: &mut Reading) {}

    /// Statements that `text`, which starts with no keyword, may have been meant as. The first that reads is offered.
    fn guesses(_text: &str) -> Vec<String> {
        Vec::new()
    }
}

/// What is known about the text so far, beside the scenario itself.
#[derive(Default)]
pub struct Reading {
    pub problems: Problems,
    line: usize,
    settings: BTreeMap<String, usize>,
    pub(super) too_new: bool,
    pub(super) games: Games,
}

impl Reading {
    /// The line of the statement being read.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Notes that this statement gives `setting`, with a warning if another already did.
    pub fn set(&mut self, setting: &str) {
        if let Some(earlier) = self.settings.insert(setting.to_lowercase(), self.line) {
            let message = format!("\"{setting}\" was already given on line {earlier}; this one wins");
            self.problems.warn(Some(self.line), message);
        }
    }

    pub fn line_of(&self, setting: &str) -> Option<usize> {
        self.settings.get(&setting.to_lowercase()).copied()
    }
}

/// Applies the statements of `source` to `draft`.
pub fn read<G: Grammar>(source: &str, mut draft: G, games: Games) -> Result<(G, Vec<Problem>), Problems> {
    check_size(source.len())?;
    let mut reading = Reading { games, ..Reading::default() };
    let mut any = false;
    let (mut previous, mut strays) = (None, 0);
    for statement in &split(source, opens::<G>) {
        reading.line = statement.lines[0];
        let mut words = Words::new(&statement.text);
        let outcome = match apply(&mut draft, &mut words, &mut reading) {
            Some(Err(_)) if is_timestamped(&statement.text, &words) => None,
            None if strays == MOST_STRAYS => {
                let message = "over 1,000 lines so far are not statements; keep only the scenario";
                return Err(Problems::only_on(reading.line, message));
            }
            None => {
                strays += 1;
                near_miss::<G>(&statement.text, previous, games).map(Err)
            }
            applied => applied,
        };
        // Trying a long statement again for each line of chatter after it would take too long.
        previous = Some(statement.text.as_str()).filter(|text| matches!(outcome, Some(Ok(()))) && text.len() < 1000);
        if statement.may_be_prose && Words::new(&statement.text).sees::<Keyword>() {
            words.warn("the next line starts with \"And\", so it is read as more of this one".into());
        }
        any |= outcome.is_some();
        match outcome {
            Some(Ok(())) => {}
            // A newer format's statements would only bury the one error that matters.
            Some(Err(Fault(message))) if reading.too_new => return Err(Problems::only_on(reading.line, message)),
            Some(Err(Fault(message))) => reading.problems.error(Some(statement.lines[words.line_index()]), message),
            None => {
                let cure = guess::<G>(&statement.text)
                    .map_or(String::new(), |meant| format!("; did you mean {}?", quoted(&meant)));
                words.warn(format!("skipped {}, which is not a statement{cure}", quoted(&statement.text)));
            }
        }
        for message in words.warnings {
            reading.problems.warn(Some(reading.line), message);
        }
    }
    if any {
        draft.finish(&mut reading);
    } else {
        reading.problems.error(None, "there is no statement here; \"skirmish check\" with a preset's name shows some");
    }
    reading.problems.or(draft)
}

/// How strongly a text looks like a game's. The greatest claim wins.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    is_named: bool,
    statements: usize,
    near_misses: usize,
}

pub fn claim<G: Grammar>(source: &str, games: Games) -> Claim {
    let (mut claim, statements) = (Claim::default(), split(source, opens::<G>));
    for statement in &statements {
        let mut words = Words::new(&statement.text);
        claim.statements += usize::from(words.sees::<G::Keyword>());
        claim.is_named |= words.take() == Some(Keyword::Game) && words.eat(G::GAME.spellings);
    }
    if claim.statements == 0 {
        let short = statements.iter().take(GUESSED_FROM).filter(|statement| statement.text.len() < 200);
        claim.near_misses = short
            .filter(|Statement { text, .. }| near_miss::<G>(text, None, games).is_some() || guess::<G>(text).is_some())
            .count();
    }
    claim
}

fn opens<G: Grammar>(line: &str) -> bool {
    let mut words = Words::new(line);
    words.take::<G::Keyword>().is_some() || words.take::<Keyword>().is_some()
}

/// `None` if the statement starts with no keyword.
fn apply<G: Grammar>(draft: &mut G, words: &mut Words, reading: &mut Reading) -> Option<Result<(), Fault>> {
    let read = match words.take::<G::Keyword>() {
        Some(keyword) => draft.statement(keyword, words, reading),
        None => draft.header().read(G::GAME, words.take()?, words, reading),
    };
    Some(read.and_then(|()| words.finish()))
}

/// Whether `text` is a statement with nothing doubtful in it, and how many of its words could be read.
fn attempt<G: Grammar>(text: &str, games: Games) -> (bool, usize) {
    let mut words = Words::new(text);
    let reads =
        matches!(apply(&mut G::default(), &mut words, &mut Reading { games, ..Reading::default() }), Some(Ok(())));
    // A share without its sign is doubted, but is no chatter.
    let lacks_only_a_sign = || !text.ends_with('%') && attempt::<G>(&format!("{text}%"), games).0;
    (reads && (words.warnings.is_empty() || lacks_only_a_sign()), words.taken())
}

/// A guess alone makes no error, because text that once opened with such a line must still open.
fn guess<G: Grammar>(text: &str) -> Option<String> {
    G::guesses(text).into_iter().find(|guess| attempt::<G>(guess, &[]).0)
}

/// The fault of a line that a small repair would make a statement, or part of the one before.
fn near_miss<G: Grammar>(text: &str, previous: Option<&str>, games: Games) -> Option<Fault> {
    let is_valid = |mended: &String| attempt::<G>(mended, games).0;
    let own = || G::Keyword::ALL.iter().map(|keyword| keyword.name());
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    let offer =
        |typed, meant: &str| Fault(format!("{} starts no statement; did you mean {}?", quoted(typed), quoted(meant)));

    let unjoined = |keyword| Some(format!("{keyword} {}", text.to_lowercase().strip_prefix(keyword)?));
    let mut prefixed = own().map(|keyword| format!("{keyword} {text}")).chain(own().filter_map(unjoined));
    if let Some(mended) = prefixed.find(is_valid) {
        return Some(offer(first, &mended));
    }
    let ends = text.match_indices([' ', ':', '=']).map(|(at, _)| at).take(2).chain([text.len()]);
    for (typed, rest) in ends.map(|end| text.split_at(end)) {
        let keywords = own().chain(Keyword::ALL.iter().map(|keyword| keyword.name()));
        for keyword in keywords.filter(|keyword| is_slip(typed, keyword)) {
            // It may have a second slip further on.
            if matches!(attempt::<G>(&format!("{keyword}{rest}"), games), (true, _) | (_, 3..)) {
                return Some(offer(typed, keyword));
            }
        }
    }
    let is_open_to_clauses = |previous: &&str| Words::new(previous).sees::<G::Keyword>();
    if previous.filter(is_open_to_clauses).is_some_and(|previous| is_valid(&format!("{previous}, {text}"))) {
        let text = quoted(text);
        return Some(Fault(format!("{text} belongs to the line before; start it with \"and\", or join the two")));
    }

    // Only a line with a number in it: "going without you" would otherwise be one.
    let mut replaced =
        own().map(|keyword| format!("{keyword} {rest}")).filter(|_| rest.contains(|c: char| c.is_ascii_digit()));
    replaced.find(is_valid).map(|mended| offer(first, &guess::<G>(text).unwrap_or(mended)))
}

/// "Blue Fox - Today at 9:14 PM" starts with a keyword, but is a chat program's header.
fn is_timestamped(text: &str, words: &Words) -> bool {
    let is_time = |bytes: &[u8]| bytes[1] == b':' && [0, 2, 3].iter().all(|&at| bytes[at].is_ascii_digit());
    words.taken() <= 1 && !words.sees_number() && text.as_bytes().windows(4).any(is_time)
}

fn is_slip(typed: &str, keyword: &str) -> bool {
    // Any words may follow `name` and `note`, so their everyday neighbours must count as chatter.
    const EVERYDAY: [&str; 12] =
        ["came", "fame", "lame", "nate", "nope", "none", "nose", "not", "noted", "same", "tame", "vote"];
    let takes_anything = matches!(keyword, "name" | "note");
    if takes_anything {
        closest(typed, [keyword]).is_some() && !EVERYDAY.contains(&typed.to_lowercase().as_str())
    } else {
        typed.len() <= keyword.len() + 2 && strsim::osa_distance(&typed.to_lowercase(), keyword) <= 2
    }
}
