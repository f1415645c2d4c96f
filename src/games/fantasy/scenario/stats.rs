//! A name and scores as the books print them: `ORC SKILL 6 STAMINA 5`, `Orc (6/5)`, `Stamina: 14/20`, or a table's row.

use enum_map::EnumMap;

use super::{
    Score, WORDS,
    crowd::{counted_name, is_a_body},
    fighters::{GivenScores, is_special_rule},
};
use crate::text::{ParseError, Vocabulary, Words, closest, vocabulary};

vocabulary! {
    pub enum Role: "a side" {
        Hero = "hero" | "me" | "my" | "i" | "i have" | "you" | "your" | "player" | "adventurer" | "character" | "my character"
            | "my hero" | "adventure sheet" | "character sheet" | "my stats" | "héros" | "moi" | "feuille d aventure",
        Enemy = "enemy" | "enemies" | "foe" | "opponent" | "monsters",
        Ally = "ally" | "companion",
    }
}

/// The most words in a name.
const MAX_NAME_WORDS: usize = 5;
/// The highest Skill or Luck in unlabelled scores, so that a date such as `26/12` is not read as an enemy.
const MAX_UNLABELLED_SCORE: u32 = 14;

/// One fighter's name and scores, as read from the text. Any part may be missing.
#[derive(Debug, Clone, Default)]
pub struct StatBlock {
    pub role: Option<Role>,
    pub name: String,
    /// How many enemies share the scores, if the name says.
    pub several: Option<u32>,
    pub now: EnumMap<Score, Option<u32>>,
    pub starting: EnumMap<Score, Option<u32>>,
    /// Whatever follows the scores.
    pub clauses: String,
}

impl StatBlock {
    /// Reads every fighter on a line. A name alone counts. `None` if the line is not a stat line.
    pub fn on(text: &str) -> Option<Vec<Self>> {
        let mut words = Words::new(text);
        let mut all = vec![Self::take(&mut words, None)?];
        while words.next_clause() {
            let is_versus = words.eat(&WORDS.versus);
            words.eat(&["then"]);
            let next = |words: &mut Words| Self::take(words, is_versus.then_some(Role::Enemy)).filter(Self::is_whole);
            let (rest, last) = (words.rest(), all.last_mut()?);
            let Some(next) = words.trying(next) else {
                // Refuse a further score in the clauses, where it would silently replace the first.
                last.clauses = rest.into();
                return (!is_versus && !Words::anywhere(rest, sees_a_score)).then_some(all);
            };
            last.role = last.role.or(is_versus.then_some(Role::Hero));
            all.push(next);
        }
        Some(all)
    }

    /// The scores that a table's header names, in order.
    pub fn columns(text: &str) -> Option<Vec<Score>> {
        let text = cells(text);
        let mut words = Words::new(&text);
        let title = words.pass_until(|words| words.sees::<Score>());
        let columns: Vec<_> = std::iter::from_fn(|| words.take::<Score>()).collect();
        let has_both = columns.contains(&Score::Skill) && columns.contains(&Score::Stamina);
        (has_both && words.is_finished() && title.split_whitespace().count() <= 2).then_some(columns)
    }

    pub fn row(text: &str, columns: &[Score]) -> Option<Self> {
        let text = cells(text);
        let mut words = Words::new(&text);
        let role = role(&mut words);
        let (name, several) = name(words.pass_until(|words| words.left() == columns.len()))?;
        let mut stats = Self { role, name, several, ..Self::default() };
        for &column in columns {
            stats.now[column] = Some(figure(&mut words)?);
        }
        Some(stats)
    }

    pub fn score(&self, score: Score) -> Option<u32> {
        self.now[score].or(self.starting[score])
    }

    pub fn count(&self) -> usize {
        self.now.values().chain(self.starting.values()).flatten().count()
    }

    pub fn is_whole(&self) -> bool {
        self.score(Score::Skill).and(self.score(Score::Stamina)).is_some()
    }

    pub fn belongs_to_hero(&self) -> bool {
        self.role.map_or(self.score(Score::Luck).is_some(), |role| role == Role::Hero)
    }

    /// The scores, after checking that they are in range.
    pub fn given(&self) -> Result<GivenScores, ParseError> {
        let mut given = GivenScores::default();
        for (score, now) in Score::ALL.iter().filter_map(|&score| Some((score, self.score(score)?))) {
            // A magic sword may have taken Skill past its starting value, which then limits nothing.
            let starting = self.starting[score].filter(|&starting| score != Score::Skill || starting > now);
            given[score] = Some(score.checked(now, starting.filter(|_| self.belongs_to_hero()))?);
        }
        Ok(given)
    }

    /// Whether `more` continues this fighter's block, which has `lines` lines so far.
    pub fn is_continued_by(&self, lines: usize, more: &Self) -> bool {
        if self.count() == 0 {
            return more.role.is_none() && (self.name.is_empty() || more.name.is_empty());
        }
        let repeats = |&score: &Score| {
            self.now[score].and(more.now[score]).or(self.starting[score].and(more.starting[score])).is_some()
        };
        let is_closed = !self.clauses.is_empty() || (lines == 1 && self.is_whole() && !self.name.is_empty());
        let is_bare = more.role.is_none() && more.name.is_empty() && more.count() > 0;
        is_bare && !is_closed && !Score::ALL.iter().any(repeats)
    }

    pub fn absorb(&mut self, more: Self) {
        self.name += &more.name;
        self.several = self.several.or(more.several);
        self.now = self.now.map(|score, now| now.or(more.now[score]));
        self.starting = self.starting.map(|score, starting| starting.or(more.starting[score]));
        self.clauses = more.clauses;
    }

    fn take(words: &mut Words, usual: Option<Role>) -> Option<Self> {
        let role = role(words).or(usual);
        let is_slashed = |words: &mut Words| figure(words).is_some() && words.eat(&["/"]) && words.sees_number();
        let (name, several) = name(words.pass_until(|words| words.peeking(is_slashed) || sees_a_score(words)))?;
        let mut stats = Self { role, name, several, ..Self::default() };
        if !words.sees_number() {
            while words.trying(|words| stats.take_a_score(words)).is_some() {}
            return Some(stats);
        }
        let (is_marked, has_a_comma) = (role.is_some() || words.follows('('), words.follows(','));
        for score in [Score::Skill, Score::Stamina, Score::Luck] {
            stats.now[score] =
                words.trying(|words| (score == Score::Skill || words.eat(&["/"])).then(|| figure(words))?);
        }
        // With nothing to mark them as scores, they must not pass for a date or a sum.
        let is_likely = [Score::Skill, Score::Luck].iter().all(|&score| stats.now[score] <= Some(MAX_UNLABELLED_SCORE));
        let words_in_name = stats.name.split_whitespace().count();
        let capitals = stats.name.split(' ').filter(|word| word.starts_with(char::is_uppercase)).count();
        let is_named = (words_in_name == 1 || (capitals > 0 && 2 * capitals >= words_in_name)) && !has_a_comma;
        let is_a_sheet = stats.now[Score::Luck].is_some() && stats.now[Score::Stamina] > Some(12);
        (is_marked || (is_likely && (is_named || is_a_sheet))).then_some(stats)
    }

    /// Reads `Initial Skill 9`, `stamina 14/20` or `Luck 7 (initial 9)`. `None` if there is no score, or it is a
    /// repeat.
    fn take_a_score(&mut self, words: &mut Words) -> Option<()> {
        while words.eat(&[",", "/", "|", "and"]) {}
        let (score, is_starting) = score_label(words)?;
        let slot = if is_starting { &mut self.starting[score] } else { &mut self.now[score] };
        *slot = Some(figure(words).filter(|_| slot.is_none())?);
        let starting = |words: &mut Words| {
            let is_marked = words.follows('(') | words.eat(&["/", "of", "out of"]) | words.eat(&WORDS.starting);
            is_marked.then(|| figure(words))?
        };
        self.starting[score] = self.starting[score].or_else(|| words.trying(starting));
        Some(())
    }
}

/// Reads a score's name, and whether it refers to the starting value.
fn score_label(words: &mut Words) -> Option<(Score, bool)> {
    let qualifier = |words: &mut Words| !words.eat(&["current", "now"]) && words.eat(&WORDS.starting);
    let (before, score) = (qualifier(words), words.take()?);
    Some((score, before | qualifier(words)))
}

fn sees_a_score(words: &mut Words) -> bool {
    words.peeking(|words| score_label(words).is_some() && words.sees_number())
}

fn figure(words: &mut Words) -> Option<u32> {
    words.whole("a score", 0..=u32::MAX).ok()
}

/// Reads a word that says which side the scores are for. "Your" means the hero before a score, but not in "Your
/// Double".
fn role(words: &mut Words) -> Option<Role> {
    words.trying(|words| {
        let is_a_keyword = words.peeking(|words| words.eat(&["hero", "enemy", "ally", "companion"]));
        let role = words.take()?;
        (is_a_keyword || words.follows(':') || words.is_finished() || words.sees_number() || sees_a_score(words))
            .then_some(role)
    })
}

/// Cleans up a name, and takes any count out of it. `None` for text that is more than a name, such as a sentence or a
/// clause.
fn name(typed: &str) -> Option<(String, Option<u32>)> {
    let name = typed.trim_matches(|c: char| !c.is_alphanumeric()).replace(['*', '_'], " ");
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let counted = counted_name(&name).map(|(count, name)| (name.to_owned(), Some(count)));
    let (name, several) = counted.unwrap_or((name, None));
    let mut words = Words::new(&name);
    let has_a_number = match words.sees_number() {
        true => figure(&mut words).is_some() && !words.eat(&["st", "nd", "rd", "th", "er", "re", "e", "ème", "eme"]),
        false => words.spelt_count() > Some(1) && !is_a_body(words.rest()),
    };
    // Lone Wolf's COMBAT SKILL and ENDURANCE belong to other rules.
    let is_of_another_game = name.to_lowercase().ends_with("combat");
    let says_more = |words: &mut Words| words.eat(&WORDS.not_names) || is_special_rule(words);
    let is_short = name.split(' ').count() <= MAX_NAME_WORDS && !name.contains(',');
    let is_misspelt_role = name.starts_with(char::is_lowercase)
        && closest(&name, ["hero", "enemy", "ally", "helper", "hireling", "sidekick"]).is_some();
    (is_short && !is_misspelt_role && !has_a_number && !is_of_another_game && !Words::anywhere(&name, says_more))
        .then_some((name, several))
}

fn cells(text: &str) -> String {
    text.replace([',', '|'], " ")
}
