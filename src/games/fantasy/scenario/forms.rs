//! Fights as the books and their readers give them: adventure sheets, stat lines, blocks over several lines, and tables.

use super::{prose, read::*, stats::*};
use crate::text::{Grammar, Statement, Vocabulary, Words, is_header, is_part_of_a_battle, reads};

/// The boxes of an adventure sheet that change no fight.
const BELONGINGS: [&str; 8] = ["gold", "jewel", "equipment", "item", "treasure", "backpack", "clue", "money"];

const SECOND_HERO: &str = "scores with Luck are the hero's, and there is one already; for an enemy, leave Luck out";

enum Entry {
    AsTyped(Statement),
    /// One hero's or enemy's scores, and the lines that gave them.
    Block(Stats, Vec<Statement>),
}

pub fn reword(statements: Vec<Statement>) -> Vec<Statement> {
    let entries = gather(statements);
    let has_a_hero = entries.iter().any(|entry| match entry {
        Entry::AsTyped(statement) => Words::new(&statement.text).take() == Some(Keyword::Hero),
        Entry::Block(stats, _) => stats.is_the_heros(),
    });
    let is_a_sheet = |all: Vec<Stats>| all[0].is_the_heros() && all[0].is_whole();
    let is_stated = |entry: &&Entry| matches!(entry, Entry::AsTyped(of) if Stats::on(&of.text).is_some_and(is_a_sheet));
    let mut heroes = entries.iter().filter(is_stated).count();
    let mut is_on_a_sheet = false;
    let statements = |entry| match entry {
        // One score alone may be a statement that changes an earlier one, or else is an error.
        Entry::Block(stats, lines) if stats.count() > 0 && (stats.is_whole() || lines.len() > 1) => {
            let mut all = lines[0].clone();
            all.lines = lines.iter().flat_map(|line| line.lines.clone()).collect();
            is_on_a_sheet = stats.is_the_heros() && (lines.len() > 1 || stats.role.is_none());
            heroes += usize::from(stats.is_the_heros() && stats.is_whole());
            let is_second = heroes > 1 && stats.is_the_heros() && stats.role.is_none();
            let text = if is_second { Err(SECOND_HERO) } else { in_the_grammar(&stats, has_a_hero) };
            vec![text.map_or_else(|why| all.refused(why), |text| all.reworded(text))]
        }
        Entry::Block(_, lines) => lines.into_iter().map(prose::reword).collect(),
        Entry::AsTyped(statement) => {
            let keyword = Words::new(&statement.text).take();
            is_on_a_sheet &= matches!(keyword, None | Some(Keyword::Potion | Keyword::Strategy));
            // A sheet's box says what is in the pack. On the route, a potion is drunk where it stands.
            match is_on_a_sheet && keyword == Some(Keyword::Potion) {
                true => vec![statement.reworded(format!("{} {}", Keyword::Carries, statement.text))],
                false => vec![prose::reword(statement)],
            }
        }
    };
    entries.into_iter().flat_map(statements).collect()
}

fn gather(statements: Vec<Statement>) -> Vec<Entry> {
    let (mut entries, mut columns) = (Vec::new(), None::<Vec<Score>>);
    // These stand anywhere, even between the lines of a block.
    let mut headers = Vec::new();
    let mut statements = statements.into_iter().peekable();
    while let Some(statement) = statements.next() {
        let text = if statement.may_be_a_form() { &statement.text } else { "" };
        if let Some(row) = columns.as_ref().and_then(|columns| Stats::row(text, columns)) {
            entries.push(Entry::Block(row, vec![statement]));
            continue;
        }
        let has_a_row =
            |columns: &Vec<Score>| statements.peek().is_some_and(|next| Stats::row(&next.text, columns).is_some());
        columns = Stats::columns(text).filter(has_a_row);
        if columns.is_some() {
            continue;
        }
        let mut words = Words::new(text);
        let is_a_belonging = words.peeking(|words| {
            let _count = words.whole("a count", 0..=u32::MAX);
            words.eat(&BELONGINGS)
        }) && !Words::anywhere(text, Draft::mentions_a_part);
        let is_settled =
            matches!(words.take(), Some(Keyword::Meal | Keyword::Potion | Keyword::Strategy | Keyword::SoFar));
        match Stats::on(text).filter(|all| is_a_form(text, all) && !is_settled) {
            _ if is_header(text) => headers.push(Entry::AsTyped(statement)),
            Some(all) if all[0].is_whole() || !is_a_belonging => {
                all.into_iter().for_each(|stats| add(&mut entries, stats, statement.clone()));
            }
            _ if is_a_belonging => headers.push(Entry::AsTyped(statement.set_aside())),
            _ => entries.push(Entry::AsTyped(statement)),
        }
    }
    headers.extend(entries);
    headers
}

/// With no scores, it must be a heading or a name.
fn is_a_form(text: &str, all: &[Stats]) -> bool {
    let is_a_name = || !text.is_empty() && !text.ends_with(['.', '!', '?', ',']) && !is_part_of_a_battle::<Draft>(text);
    !reads::<Draft>(text) && (all[0].count() > 0 || is_a_name())
}

fn add(entries: &mut Vec<Entry>, more: Stats, statement: Statement) {
    match entries.last_mut() {
        Some(Entry::Block(stats, lines)) if continues(stats, lines.len(), &more) => {
            stats.role = stats.role.or(more.role);
            stats.name += &more.name;
            stats.clauses = more.clauses;
            stats.now = stats.now.map(|score, now| now.or(more.now[score]));
            stats.starting = stats.starting.map(|score, starting| starting.or(more.starting[score]));
            lines.push(statement);
        }
        _ => entries.push(Entry::Block(more, vec![statement])),
    }
}

/// Whether `more` is about the same one as the `lines` before it.
fn continues(stats: &Stats, lines: usize, more: &Stats) -> bool {
    if stats.count() == 0 {
        return more.role.is_none() && (stats.name.is_empty() || more.name.is_empty());
    }
    let repeats = |&score: &Score| {
        stats.now[score].and(more.now[score]).or(stats.starting[score].and(more.starting[score])).is_some()
    };
    let is_closed = !stats.clauses.is_empty() || (lines == 1 && stats.is_whole() && !stats.name.is_empty());
    let is_bare = more.role.is_none() && more.name.is_empty() && more.count() > 0;
    is_bare && !is_closed && !Score::ALL.iter().any(repeats)
}

fn in_the_grammar(stats: &Stats, has_a_hero: bool) -> Result<String, &'static str> {
    let is_hero = stats.is_the_heros();
    if !is_hero && !has_a_hero && stats.role.is_none() && stats.name.is_empty() {
        return Err(
            "these scores could be the hero's or an enemy's; add the hero's Luck, or put \"enemy\" before them",
        );
    }
    let score = |&score: &Score| {
        // A magic sword may have taken Skill past its starting value, which then limits nothing.
        let is_a_limit = |&starting: &u32| score != Score::Skill || Some(starting) > stats.now[score];
        let starting = stats.starting[score].filter(|_| is_hero).filter(is_a_limit);
        Some(format!("{score} {}{}", stats.score(score)?, starting.map_or(String::new(), |of| format!(" of {of}"))))
    };
    let name = (!is_hero && !stats.name.is_empty()).then(|| format!("named {}", stats.name));
    let clauses: Vec<_> = Score::ALL.iter().filter_map(score).chain(name).chain([stats.clauses.clone()]).collect();
    let other = if stats.role == Some(Role::Ally) { Keyword::Ally } else { Keyword::Enemy };
    Ok(format!("{} {}", if is_hero { Keyword::Hero } else { other }, clauses.join(", ")))
}
