//! Feeds statements to a game's grammar, and tells chatter from near misses.

use std::collections::BTreeMap;

use super::{
    Fault, Header, Problem, Problems, Vocabulary, Words, closest,
    header::Keyword,
    quoted,
    statements::{Statement, split},
};

/// A game's statements. The value is a scenario part-way through being read.
pub trait Grammar: Default {
    /// What `game` may say.
    type Game: Vocabulary;
    /// The words that its statements start with.
    type Keyword: Vocabulary;

    fn header(&mut self) -> &mut Header;

    fn statement(&mut self, keyword: Self::Keyword, words: &mut Words, reading: &mut Reading) -> Result<(), Fault>;

    /// Checks what depends on several statements, which may have come in any order.
    fn finish(&mut self, reading: &mut Reading);
}

/// What is known about the text so far, beside the scenario itself.
#[derive(Default)]
pub struct Reading {
    pub problems: Problems,
    line: usize,
    settings: BTreeMap<String, usize>,
    pub(super) too_new: bool,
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
pub fn read<G: Grammar>(source: &str, mut draft: G) -> Result<(G, Vec<Problem>), Problems> {
    let mut reading = Reading::default();
    let mut any = false;
    for statement in split(source, opens::<G>) {
        reading.line = statement.lines[0];
        let mut words = Words::new(&statement.text);
        let outcome = apply(&mut draft, &mut words, &mut reading).or_else(|| near_miss::<G>(&statement).map(Err));
        any |= outcome.is_some();
        match outcome {
            Some(Ok(())) => {}
            // A newer format's statements would only bury the one error that matters.
            Some(Err(Fault(message))) if reading.too_new => {
                return Err(Problems { errors: vec![Problem::new(Some(reading.line), message)], warnings: vec![] });
            }
            Some(Err(Fault(message))) => reading.problems.error(Some(statement.lines[words.line_index()]), message),
            None => words.warn(format!("skipped {}, which is not a statement", quoted(&statement.text))),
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

fn opens<G: Grammar>(line: &str) -> bool {
    let mut words = Words::new(line);
    words.take::<G::Keyword>().is_some() || words.take::<Keyword>().is_some()
}

/// `None` if the statement starts with no keyword.
fn apply<G: Grammar>(draft: &mut G, words: &mut Words, reading: &mut Reading) -> Option<Result<(), Fault>> {
    let read = match words.take::<G::Keyword>() {
        Some(keyword) => draft.statement(keyword, words, reading),
        None => draft.header().read::<G::Game>(words.take()?, words, reading),
    };
    Some(read.and_then(|()| words.finish()))
}

/// The fault of a line that mending its first word, or adding one, would make a statement.
fn near_miss<G: Grammar>(statement: &Statement) -> Option<Fault> {
    let text = statement.text.as_str();
    let is_valid = |mended: &str| {
        matches!(apply(&mut G::default(), &mut Words::new(mended), &mut Reading::default()), Some(Ok(())))
    };
    let own = || G::Keyword::ALL.iter().map(|keyword| keyword.name());
    let ends = text.match_indices([' ', ':', '=']).map(|(at, _)| at).take(2);
    for (typed, rest) in ends.map(|end| text.split_at(end)) {
        for keyword in own().chain(Keyword::ALL.iter().map(|keyword| keyword.name())) {
            if is_slip(typed, keyword) && is_valid(&format!("{keyword}{rest}")) {
                return Some(Fault(format!("{} starts no statement; did you mean \"{keyword}\"?", quoted(typed))));
            }
        }
    }
    let (first, rest) = text.split_once(' ')?;
    let mended = own().flat_map(|keyword| [format!("{keyword} {text}"), format!("{keyword} {rest}")]);
    // Only a line with a number in it: "nice order everyone" would otherwise be one.
    let mended = mended.filter(|_| text.contains(|c: char| c.is_ascii_digit())).find(|mended| is_valid(mended))?;
    Some(Fault(format!("{} starts no statement; did you mean {}?", quoted(first), quoted(&mended))))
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
