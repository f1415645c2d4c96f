//! Feeds statements to a game's grammar.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Fault, GameName, Header, Lexicon, Problem, Problems, Vocabulary, Words, check_size,
    header::Keyword,
    quoted,
    statements::{Origin, Statement, split},
    strays::{LONGEST_MISS, names_the_battle, near_miss, unread},
};

/// Lines that start with no keyword. Each is tried in dozens of repairs, so a megabyte of them would be slow.
const MOST_STRAYS: usize = 1000;
/// A game is guessed from the forms in so many lines. If none is a statement, it is guessed from the near misses in
/// the first few, so that the errors are in the right game's words.
const FORMS_TRIED: usize = 200;
const GUESSED_FROM: usize = 10;

/// Those that a `game` statement may name, for the errors that list them.
type Games = &'static [GameName];

/// A game's statements. The value is a scenario part-way through being read.
pub trait Grammar: Default {
    const GAME: GameName;
    /// The words that its statements start with.
    type Keyword: Vocabulary;

    fn header(&mut self) -> &mut Header;

    /// Takes the keyword that a statement starts with. One that is also an everyday word may need more to follow it.
    fn keyword(words: &mut Words) -> Option<Self::Keyword> {
        words.take()
    }

    fn statement(&mut self, keyword: Self::Keyword, words: &mut Words, reading: &mut Reading) -> Result<(), Fault>;

    /// Checks what depends on several statements, which may have come in any order.
    fn finish(&mut self, _: &mut Reading) {}

    /// Reads the first of `lines`, and any that go with it, if it is in one of its players' own forms. Every line is
    /// offered here first, so a statement must be left alone.
    fn form(&mut self, _lines: &[Statement], _: &mut Reading) -> Option<Form> {
        None
    }

    fn lexicon() -> &'static Lexicon;

    /// Whether these words before a colon head one of its forms, and are no sender's name.
    fn is_a_label(_words: &str) -> bool {
        false
    }

    /// Whether a unit, a kit or a score comes next, so that its line must not be skipped.
    fn names_a_part(_: &mut Words) -> bool;

    /// Statements that `text`, which starts with no keyword, may have been meant as. Those that read are offered.
    fn guesses(_text: &str) -> Vec<String> {
        Vec::new()
    }
}

/// What came of reading one of the players' forms.
pub struct Form {
    /// How many of the lines it took up.
    pub lines: usize,
    pub outcome: Result<(), Fault>,
}

impl Form {
    pub fn line(outcome: Result<(), Fault>) -> Self {
        Self { lines: 1, outcome }
    }
}

/// What is known about the text so far, beside the scenario itself.
#[derive(Default)]
pub struct Reading {
    pub problems: Problems,
    /// The errors of lines that do not start as statements.
    unread: Vec<Problem>,
    /// The lines that nothing has read.
    gaps: BTreeSet<usize>,
    line: usize,
    settings: BTreeMap<String, usize>,
    /// As the text gives it, if it does.
    pub(super) format: Option<u32>,
    pub(super) games: Games,
}

impl Reading {
    /// The line of the statement being read.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Such a text keeps the meaning that it was stored with, wherever format 2 has another.
    pub fn in_format_1(&self) -> bool {
        self.format == Some(1)
    }

    /// It gives its format, as all that the writer writes does.
    pub fn is_written(&self) -> bool {
        self.format.is_some()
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

    /// Whether every line so far has been read. If not, what seems to be missing may be in one of the others.
    pub fn is_sound(&self) -> bool {
        self.problems.errors.is_empty() && self.unread.is_empty()
    }

    /// Whether talk stands between two lines, as a story does between two fights.
    pub fn is_parted_between(&self, first: usize, last: usize) -> bool {
        self.gaps.range(first..last.max(first)).next().is_some()
    }

    /// Refuses a statement that would silently undo the one that gave `setting`.
    pub fn refuse_a_second(&self, setting: &str, cure: &str) -> Result<(), Fault> {
        match self.line_of(setting).filter(|_| !self.in_format_1()) {
            Some(earlier) => Err(Fault(format!("{} is on line {earlier} already; {cure}", quoted(setting)))),
            None => Ok(()),
        }
    }

    /// Has `read` take all of `text`, which is a part of a form.
    pub fn whole<T>(
        &mut self,
        text: &str,
        read: impl FnOnce(&mut Words, &mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut words = self.words(text);
        let value = read(&mut words, self)?;
        words.finish()?;
        self.take_warnings(words);
        Ok(value)
    }

    /// Reports a line as no part of the battle.
    pub fn leave_out(&mut self, statement: &Statement) {
        let (line, text) = (statement.lines[0], quoted(&statement.text));
        self.problems.leave_out(Some(line), format!("skipped {text}, which is not a statement"));
    }

    fn words<'a>(&self, text: &'a str) -> Words<'a> {
        let mut words = Words::new(text);
        words.in_format_1 = self.in_format_1();
        words
    }

    fn take_warnings(&mut self, words: Words) {
        for message in words.warnings {
            self.problems.warn(Some(self.line), message);
        }
    }
}

/// Applies the statements of `source` to `draft`.
pub fn read<G: Grammar>(source: &str, draft: G, games: Games) -> Result<(G, Vec<Problem>), Problems> {
    let (draft, mut problems, unread) = apply_all(source, draft, games)?;
    problems.errors.extend(unread);
    problems.or(draft)
}

/// The same, but a line that only looks like part of a battle is left out. No odds may be given for what is left.
pub fn read_in_part<G: Grammar>(source: &str, draft: G, games: Games) -> Result<(G, Vec<Problem>), Problems> {
    let (draft, problems, _) = apply_all(source, draft, games)?;
    problems.or(draft)
}

/// The errors of lines that do not start as statements come apart from the rest.
fn apply_all<G: Grammar>(source: &str, mut draft: G, games: Games) -> Result<(G, Problems, Vec<Problem>), Problems> {
    check_size(source.len())?;
    let mut statements = split(source, opens::<G>, G::is_a_label);
    if let Some(excess) = statements.iter().filter(|statement| !opens::<G>(&statement.text)).nth(MOST_STRAYS) {
        let message = "over 1,000 lines so far start with no keyword; keep only the scenario";
        return Err(Problems::only_on(excess.lines[0], message));
    }
    // The header may stand anywhere, even inside a form, and its format decides how the rest is read.
    // `Name, Skill, Stamina` only looks like a part of it.
    let is_header = |text: &str| is_header(text) && !(Words::new(text).eat(&["name"]) && G::is_a_label(text));
    statements.sort_by_cached_key(|statement| !is_header(&statement.text));
    let mut reading = Reading { games, ..Reading::default() };
    let (mut rest, mut strays, mut previous, mut any) = (&statements[..], Vec::new(), None, false);
    while let Some(statement @ Statement { text, lines, origin, .. }) = rest.first() {
        reading.line = lines[0];
        let form = if is_header(text) { None } else { draft.form(rest, &mut reading) };
        rest = &rest[form.as_ref().map_or(1, |form| form.lines)..];
        let (is_typed, mut words) = (form.is_none() && *origin == Origin::Typed, reading.words(text));
        let outcome = match form {
            Some(form) => Some(form.outcome),
            None if *origin == Origin::Aside => None,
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
            Some(Err(Fault(message))) if reading.format > Some(super::FORMAT) => {
                return Err(Problems::only_on(reading.line, message));
            }
            Some(Err(Fault(message))) => {
                let errors = if is_typed { &mut reading.problems.errors } else { &mut reading.unread };
                errors.push(Problem::new(Some(lines[words.line_index()]), message));
            }
            None if *origin == Origin::Aside || words.taken() > 0 => reading.leave_out(statement),
            None => {
                reading.gaps.insert(lines[0]);
                strays.push(statement);
            }
        }
        reading.take_warnings(words);
    }
    // These wait for the end, since a line may only be the title of a statement further down.
    for stray in strays {
        match unread::<G>(&stray.text, &reading) {
            Some(Fault(message)) => reading.unread.push(Problem::new(Some(stray.lines[0]), message)),
            None => reading.leave_out(stray),
        }
    }
    if any || !reading.unread.is_empty() {
        draft.finish(&mut reading);
    } else {
        reading.problems.error(None, "there is no statement here; start from a preset, whose text shows some");
    }
    Ok((draft, reading.problems, reading.unread))
}

/// In a chat, a line that fails straight after its keyword only happened to start with one.
fn is_talk<G: Grammar>(text: &str, origin: &Origin, failed: &Words) -> bool {
    failed.taken() <= 1
        && match origin {
            Origin::Message => !names_the_battle::<G>(text),
            Origin::Stamped => !failed.sees_number(),
            _ => false,
        }
}

/// How strongly a text looks like a game's. The greatest claim wins.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    is_named: bool,
    /// Its statements, and the other lines that are in its players' forms.
    lines: usize,
    statements: usize,
    near_misses: usize,
}

pub fn claim<G: Grammar>(source: &str, games: Games) -> Claim {
    let (mut claim, mut statements) = (Claim::default(), split(source, opens::<G>, G::is_a_label));
    let mut named = Vec::new();
    let is_stated = |statement: &Statement| {
        !matches!(statement.origin, Origin::Aside | Origin::Stamped)
            && G::keyword(&mut Words::new(&statement.text)).is_some()
    };
    for statement in statements.iter().filter(|statement| !matches!(statement.origin, Origin::Aside | Origin::Stamped))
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
    statements.retain(|statement| !is_header(&statement.text));
    statements.truncate(FORMS_TRIED);
    let (mut draft, mut reading, mut rest) = (G::default(), Reading::default(), &statements[..]);
    claim.lines = claim.statements;
    while let Some(statement) = rest.first() {
        let (form, left_out) = (draft.form(rest, &mut reading), std::mem::take(&mut reading.problems.warnings));
        let taken;
        (taken, rest) = rest.split_at(form.as_ref().map_or(1, |form| form.lines));
        if form.is_some() {
            let left_out = left_out.iter().filter(|warning| warning.is_left_out).count();
            claim.lines += taken.iter().filter(|line| !is_stated(line)).count().saturating_sub(left_out);
        } else {
            // A form may depend on the statements before it.
            apply(&mut draft, &mut Words::new(&statement.text), &mut Reading::default());
        }
    }
    if claim.lines == 0 {
        let short = statements.iter().take(GUESSED_FROM).filter(|statement| statement.text.len() < LONGEST_MISS);
        let is_near = |text: &str| {
            near_miss::<G>(text, None, games).is_some()
                || Words::anywhere(text, G::names_a_part)
                || !G::lexicon().terms(text, false).is_empty()
        };
        claim.near_misses = short.filter(|statement| is_near(&statement.text)).count();
    }
    claim
}

/// Whether it starts as one of the statements that every game has.
fn is_header(text: &str) -> bool {
    Words::new(text).sees::<Keyword>()
}

/// Whether `text` is a statement of the game's own that needs no other before it.
pub fn reads<G: Grammar>(text: &str) -> bool {
    !is_header(text) && matches!(apply(&mut G::default(), &mut Words::new(text), &mut Reading::default()), Some(Ok(())))
}

fn opens<G: Grammar>(line: &str) -> bool {
    let mut words = Words::new(line);
    G::keyword(&mut words).is_some() || words.take::<Keyword>().is_some()
}

/// `None` if the statement starts with no keyword.
fn apply<G: Grammar>(draft: &mut G, words: &mut Words, reading: &mut Reading) -> Option<Result<(), Fault>> {
    let read = match G::keyword(words) {
        Some(keyword) => draft.statement(keyword, words, reading),
        None => draft.header().read(G::GAME, words.take()?, words, reading),
    };
    Some(read.and_then(|()| words.finish()))
}

/// Whether `text` is a statement with nothing doubtful in it, and how many of its words could be read.
pub(super) fn attempt<G: Grammar>(text: &str, games: Games) -> (bool, usize) {
    let mut words = Words::new(text);
    let reads =
        matches!(apply(&mut G::default(), &mut words, &mut Reading { games, ..Reading::default() }), Some(Ok(())));
    (reads && words.warnings.is_empty(), words.taken())
}
