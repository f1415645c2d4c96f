//! Battles as the forums and TripleA give them: `A vs B`, `Att:` and `Def:`, headings with units under them, and logs.

use super::{read::*, read_force::*, read_orders::sees_technologies, *};
use crate::text::*;

const VERSUS: [&str; 5] = ["vs", "v", "versus", "against", "into"];

vocabulary! {
    enum Noun: "a side" {
        Attacker = "attacker" | "att" | "atk" | "attk" | "offence" | "offense",
        Defender = "defender" | "def" | "defence" | "defense",
    }
}

vocabulary! {
    enum Verb: "a side" {
        Attack = "attack" | "attacking",
        Defend = "defend" | "defending",
    }
}

/// One side's stretch of a line.
#[derive(Default)]
struct Part<'a> {
    side: Option<Side>,
    units: &'a str,
    /// The next part is the other side's.
    faces_the_next: bool,
}

/// What the lines so far have said about those to come.
#[derive(Default)]
struct Sorter {
    /// Whose any bare list of units is.
    side: Option<Side>,
    has_units: BySide<bool>,
    /// The nation that the attacker's lines started with.
    attacker: Option<Owner>,
    lists_under_attacker: usize,
    /// A line that starts with `vs` is still to come.
    awaits_versus: bool,
}

pub fn reword(statements: Vec<Statement>) -> Vec<Statement> {
    let is_versus = |statement: &Statement| Words::new(&statement.text).eat(&VERSUS[..3]);
    let mut sorter = Sorter { awaits_versus: statements.iter().any(is_versus), ..Sorter::default() };
    let has_rules = statements.iter().any(|statement| Words::new(&statement.text).take() == Some(Keyword::Rules));
    let only_titles_them = |text: &str| {
        has_rules
            && Words::anywhere(text, sees_an_edition)
            && !lists_units(text)
            && !is_header(text)
            && !Words::new(text).sees::<Keyword>()
    };
    let mut reworded = Vec::new();
    for statement in statements {
        // The next message may be the other player's.
        sorter.side.take_if(|_| statement.is_new_message());
        if only_starts_like_a_statement(&statement.text) || only_titles_them(&statement.text) {
            sorter.side = None;
            reworded.push(statement.set_aside());
            continue;
        }
        match statement.may_be_a_form().then(|| sorter.sort(&statement.text)).flatten() {
            None => reworded.push(statement),
            Some(Ok(lists)) => reworded.extend(lists.into_iter().map(|list| statement.reworded(list))),
            Some(Err(why)) => reworded.push(statement.refused(why)),
        }
    }
    // The defender's heading may have been lost, and its units taken for more of the attacker's.
    if let Some(last) = reworded.iter_mut().rfind(|of| of.text.starts_with("attacker with"))
        && sorter.lists_under_attacker > 1
        && !sorter.has_units[Side::Defender]
    {
        *last = last.refused(
            "no defender is given, so these could be either side's; put \"attacker\" or \"defender\" before them",
        );
    }
    reworded
}

/// A title such as `Raid on London`, or talk: some statements start with everyday words.
fn only_starts_like_a_statement(text: &str) -> bool {
    let mut words = Words::new(text);
    let is_everyday = matches!(words.take(), Some(Keyword::Raid | Keyword::Target | Keyword::Counter | Keyword::Shore));
    let names_a_part = |words: &mut Words| words.sees_number() || words.sees::<Unit>() || words.sees::<Building>();
    is_everyday && words.left() > 1 && !Words::anywhere(words.rest(), names_a_part) && !reads::<Draft>(text)
}

/// A year alone may be part of a title.
pub fn sees_an_edition(words: &mut Words) -> bool {
    const EDITIONS: &str = "1941 rules, 1942 rules, allies 1941, allies 1942, 1942 online, 1942 2nd, 1942 second, \
        anniversary edition, anniversary rules, play anniversary, playing anniversary, allies anniversary";
    words.peeking(|words| words.eat_listed(EDITIONS))
}

/// `Def`, or a nation.
pub fn is_a_label(text: &str) -> bool {
    let mut words = Words::new(text);
    let is_a_side = side_word(&mut words).is_some() || words.eat(&["a", "d"]);
    (is_a_side || words.take::<Owner>().is_some_and(|owner| owner != Owner::Player)) && is_empty(words.rest())
}

pub fn sees_label(words: &mut Words) -> bool {
    words.peeking(|words| side_word(words).is_some() && words.follows(':'))
}

impl Sorter {
    /// The statements that a line stands for, or `None` to leave it as it is.
    fn sort(&mut self, text: &str) -> Option<Result<Vec<String>, String>> {
        const SECOND: &str = "this starts a second battle; keep one, or write \"wave\" for a second attack";
        if is_header(text) {
            return None;
        }
        let (mut words, under) = (Words::new(text), self.side.take());
        let (keyword, is_complete) = (words.take::<Keyword>(), self.has_units.values().all(|&has| has));
        let stated = Side::BOTH.into_iter().find(|side| keyword.is_some_and(|keyword| keyword.name() == side.name()));
        let is_of_technology = |words: &mut Words| sees_technologies(words) && !has_a_count(text);
        if keyword.is_some()
            && (stated.is_none() || words.sees::<Order>() || reads::<Draft>(text) || is_of_technology(&mut words))
        {
            self.side = stated.filter(|_| sees_force(&mut words));
            self.side.into_iter().for_each(|side| self.note(side, words.rest(), false));
            return None;
        }
        // As a keyword, "damaged" would take a damaged battleship out of its list.
        if words.peeking(|words| words.eat(&["damaged"]) && count(words).is_ok() && words.is_finished()) {
            return Some(Ok(vec![format!("target {text}")]));
        }
        if words.eat(&["battle in", "battle for"]) && !Words::anywhere(text, |words| words.sees_mention::<Unit>()) {
            return Some(if is_complete { Err(SECOND.into()) } else { Ok(Vec::new()) });
        }

        let parts = parts(self.untitled(text.trim_end_matches(|c: char| !c.is_alphanumeric() && !"):".contains(c))));
        let is_labelled = parts.len() > 1 || parts[0].side.is_some();
        if parts.iter().any(|part| !lists_units(part.units) && !is_empty(part.units)) {
            return None;
        }
        if !parts.iter().any(|part| lists_units(part.units)) && parts[0].side.is_none() && !parts[0].units.is_empty() {
            // A title such as "Germany vs Russia", or a nation as a heading, which is no more of the attacker's.
            self.side = under.filter(|&side| !is_labelled && !self.is_another_nation(side, text));
            return (!is_labelled && under.is_some() && !text.contains('(')).then(|| Ok(Vec::new()));
        }
        if !is_labelled && !sees_force(&mut Words::new(text)) {
            return None;
        }
        let battles = parts.iter().filter(|part| part.faces_the_next).count();
        if battles > usize::from(!is_complete) {
            return Some(Err(SECOND.into()));
        }
        if battles == 0 && parts.len() > 1 && !parts.iter().any(|part| lists_units(part.units)) {
            return Some(Err("the sides are in columns; give each its own line, as in \"attacker 3 inf\"".into()));
        }
        // "6 pikes vs 10 swords" is another game's.
        let has_a_unit = Words::anywhere(text, |words| words.sees::<Unit>());
        if battles > 0 && has_a_count(text) && !has_a_unit {
            return None;
        }
        self.assign(&parts, under)
    }

    fn assign(&mut self, parts: &[Part], under: Option<Side>) -> Option<Result<Vec<String>, String>> {
        let (mut lists, mut faced) = (Vec::new(), None);
        for (index, part) in parts.iter().enumerate() {
            let first = (part.faces_the_next || self.awaits_versus).then_some(Side::Attacker);
            let facing =
                parts.get(index + 1).filter(|_| part.faces_the_next).and_then(|next| next.side).map(Side::enemy);
            let inherited = under.filter(|&side| index == 0 && !self.is_another_nation(side, part.units));
            let is_fresh = under.is_none() && !self.has_units[Side::Attacker];
            let side =
                part.side.or(faced).or(inherited).or(facing).or(first.filter(|_| is_fresh || part.units.is_empty()))?;
            if faced.is_some_and(|faced| faced != side) {
                return Some(Err(format!(
                    "both sides here are the {side}; mark one \"attacker\" and one \"defender\""
                )));
            }
            if lists_units(part.units) {
                self.note(side, part.units, part.side.is_none());
                lists.push(format!("{side} with {}", part.units));
            } else if side == Side::Attacker {
                self.attacker = self.attacker.or(Words::new(part.units).take());
            }
            (self.side, faced) = (Some(side), part.faces_the_next.then(|| side.enemy()));
            self.awaits_versus &= !part.faces_the_next;
        }
        Some(Ok(lists))
    }

    fn note(&mut self, side: Side, units: &str, is_bare: bool) {
        if side == Side::Attacker && !self.has_units[side] {
            self.attacker = self.attacker.or(Words::new(units).take());
        }
        self.has_units[side] = true;
        self.lists_under_attacker += usize::from(side == Side::Attacker && is_bare);
    }

    /// Allies defend together but attack alone, so another nation under the attacker's units is probably the defender.
    /// Nor is the attacker's nation among the defenders.
    fn is_another_nation(&self, side: Side, text: &str) -> bool {
        let nation = Words::new(text).take::<Owner>();
        let is_the_attacker = nation == self.attacker;
        nation.is_some()
            && if side == Side::Attacker { self.has_units[side] && !is_the_attacker } else { is_the_attacker }
    }

    /// Without the `Ukraine:` of `Ukraine: 3 inf vs 2 inf`. Further down, such a word could be `Survivors:`.
    fn untitled<'a>(&self, text: &'a str) -> &'a str {
        let is_a_title = |&(title, rest): &(&str, &str)| {
            let says_whose = parts(rest).iter().any(|part| part.side.is_some() || part.faces_the_next);
            let is_plain = !title.contains(|c: char| c.is_ascii_digit()) && !lists_units(title);
            says_whose && is_plain && label(&mut Words::new(text)).is_none() && !self.has_units.values().any(|&has| has)
        };
        text.split_once(':').filter(is_a_title).map_or(text, |(_, rest)| rest)
    }
}

fn lists_units(text: &str) -> bool {
    let is_counted =
        |words: &mut Words| (count(words).is_ok() || words.spelt_count().is_some()) && words.sees::<Unit>();
    has_a_count(text) || Words::anywhere(text, |words| words.sees_mention::<Unit>() || is_counted(words))
}

/// It has only nations, or a player's name in brackets.
fn is_empty(units: &str) -> bool {
    let mut words = Words::new(units);
    skip_fillers(&mut words);
    !words.next_clause() || words.rest().trim_end_matches([' ', ':']).ends_with(')')
}

/// Never none.
fn parts(text: &str) -> Vec<Part<'_>> {
    let (mut words, mut parts) = (Words::new(text), Vec::new());
    loop {
        let mut part = Part { side: label(&mut words), ..Part::default() };
        let start = words.left();
        let units = words.pass_until(|words| {
            let has_begun = words.left() < start;
            words.eat(&VERSUS) || (has_begun && (words.sees::<Noun>() || words.sees::<Verb>() || heads_a_part(words)))
        });
        part.units = units.trim_matches([' ', ',', '/', '|', '-', '(', '\n']);
        // "3 inf attack 2 inf" and "3 inf (attacker) vs 2 inf" say whose the units before them are.
        let closes = |words: &mut Words| {
            let (is_a_verb, side) = (words.sees::<Verb>(), side_word(words)?);
            let ends = words.is_finished() || words.peeking(|words| words.eat(&VERSUS) || words.eat(&[","]));
            let heads_the_next = words.follows(':') || words.peeking(|words| words.eat(&["with"]));
            (ends || (is_a_verb && !heads_the_next)).then_some(side)
        };
        let closing = if part.side.is_none() && lists_units(units) { words.trying(closes) } else { None };
        words.next_clause();
        part.side = part.side.or(closing);
        part.faces_the_next = words.eat(&VERSUS) || (closing.is_some() && !words.is_finished());
        let is_last = words.is_finished() && !part.faces_the_next;
        parts.push(part);
        if is_last {
            return parts;
        }
    }
}

/// `D:` does, but a nation before a label is left with the units before it, where it does no harm.
fn heads_a_part(words: &mut Words) -> bool {
    words.eat(&["a", "d"]) && words.follows(':')
}

fn side_word(words: &mut Words) -> Option<Side> {
    let noun = words.take::<Noun>().map(|noun| noun as usize);
    noun.or_else(|| words.take::<Verb>().map(|verb| verb as usize)).map(|place| Side::BOTH[place])
}

/// Takes `Att:`, `A:`, `the defender` or `Germans attack Ukraine with`. In `Germany attacks 3 inf` the units are the
/// defender's, so that is none.
fn label(words: &mut Words) -> Option<Side> {
    words.trying(|words| {
        let left = words.left();
        if let Some(place) = ["a", "d"].into_iter().position(|letter| words.eat(&[letter])) {
            return words.follows(':').then_some(Side::BOTH[place]);
        }
        skip_fillers(words);
        let (is_first, is_a_verb, side) = (words.left() == left, words.sees::<Verb>(), side_word(words)?);
        let leads_to_with = |words: &mut Words| {
            let place = words.pass_until(|words| words.eat(&["with"]));
            (!lists_units(place) && words.eat(&["with"])).then_some(())
        };
        let is_a_heading = !is_a_verb || words.follows(':');
        (is_a_heading || words.trying(leads_to_with).is_some() || is_first).then_some(side)
    })
}
