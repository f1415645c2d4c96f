//! Reads fights in the layouts that books and players use: adventure sheets, stat lines, multi-line blocks and tables.

use std::borrow::Cow;

use super::{
    Ally, Draft, Enemy, Entry, Provision, Score, Stop, WORDS, crowd, fighters,
    keywords::{Keyword, potion},
    limits,
    paragraph::{Part, Place},
    stats::{Role, StatBlock},
};
use crate::text::{
    Grammar, LabelKind, ParseContext, ParseError, ParsedForm, Statement, Vocabulary, Words, has_a_count,
    mentions_the_battle, quoted, reads,
};

impl Draft {
    pub(super) fn read_form(&mut self, lines: &[Statement], reading: &mut ParseContext) -> Option<ParsedForm> {
        let (columns, is_on_a_sheet) = (self.context.columns.take(), std::mem::take(&mut self.context.is_on_a_sheet));
        if let Some(outcome) = self.is_in_play.then(|| self.scenario.belongings.adjust(&lines[0].text)).flatten() {
            let is_doubtful = lines[0].is_a_sentence() && self.outline.is_after_a_condition;
            let doubt = || {
                ParseError(format!("{} may hang on the \"if\" before it; type it by itself", quoted(&lines[0].text)))
            };
            return Some(ParsedForm::line(if is_doubtful { Err(doubt()) } else { outcome }));
        } else if lines[0].is_a_sentence() {
            return Some(ParsedForm::line(self.read_sentence(&lines[0], reading)));
        }
        self.outline.is_in_a_story = false;
        let text = Some(lines[0].text.as_str()).filter(|_| lines[0].may_be_a_form())?;
        if text.parse::<u32>().is_ok() {
            self.outline.add_break(Place::Story);
            return self.is_in_play.then(|| ParsedForm::line(self.enter(Entry::Paragraph(text), reading)));
        }
        if let Some(row) = columns.as_ref().and_then(|columns| StatBlock::row(text, columns)) {
            self.context.columns = columns;
            return Some(ParsedForm::line(self.add_stat_block(row, reading)));
        }
        let has_a_row =
            |columns: &Vec<_>| lines.get(1).is_some_and(|next| StatBlock::row(&next.text, columns).is_some());
        if let Some(columns) = StatBlock::columns(text).filter(has_a_row) {
            self.context.columns = Some(columns);
            return Some(ParsedForm::line(Ok(())));
        }
        if let Some((_, offer)) = text.split_once(". ").filter(|(first, _)| says_only_in_turn(first))
            && Words::new(offer).take() == Some(Keyword::MayEscape)
        {
            return Some(ParsedForm::line(reading.whole(offer, |words, reading| {
                let keyword = words.choose()?;
                self.statement(keyword, words, reading)
            })));
        }
        if let (Some(attacks), Some(Stop::Enemy(enemy))) =
            (fighters::attacks_alone(text), self.scenario.stops.last_mut())
        {
            enemy.attacks = attacks;
            return Some(ParsedForm::line(Ok(())));
        }
        let (text, taken) = with_its_figures(lines);
        if let Some(outcome) = self.sheet_box(&text, is_on_a_sheet, reading) {
            self.context.is_on_a_sheet = is_on_a_sheet;
            return Some(ParsedForm { lines: taken, outcome });
        }
        if let Some(entry) = sheet_entry(&text).filter(|_| !reading.in_format_1()) {
            self.context.is_on_a_sheet = is_on_a_sheet;
            return Some(ParsedForm { lines: taken, outcome: self.enter(entry, reading) });
        }
        let Some((all, taken)) = block(lines) else {
            self.context.is_on_a_sheet = is_on_a_sheet && Self::keyword(&mut Words::new(&text)).is_none();
            let is_left_out = is_a_belonging(&text) || says_only_in_turn(&text);
            lines[..taken].iter().filter(|_| is_left_out).for_each(|line| reading.leave_out(line));
            return is_left_out.then_some(ParsedForm { lines: taken, outcome: Ok(()) });
        };
        let mut boxes = Ok(());
        for at in 1..taken {
            let (text, _) = with_its_figures(&lines[at..]);
            match sheet_entry(&text).filter(|_| !reading.in_format_1()) {
                Some(entry) => boxes = boxes.and_then(|()| self.enter(entry, reading)),
                None if is_a_belonging(&lines[at].text) => reading.leave_out(&lines[at]),
                None => {}
            }
        }
        self.context.is_on_a_sheet =
            all.last().is_some_and(|last| last.belongs_to_hero() && (taken > 1 || last.role.is_none()));
        Some(ParsedForm {
            lines: taken,
            outcome: all.into_iter().try_for_each(|stats| self.add_stat_block(stats, reading)).and(boxes),
        })
    }

    /// Fills in one of the sheet's boxes that change no fight.
    fn enter(&mut self, entry: Entry, reading: &mut ParseContext) -> Result<(), ParseError> {
        if let Entry::Paragraph(_) = entry {
            self.outline.add_break(Place::Story);
        }
        for warning in self.scenario.belongings.enter(entry)? {
            reading.problems.warn(Some(reading.line()), warning);
        }
        Ok(())
    }

    /// Reads `Provisions: 4`, `4 provisions`, or a potion on an adventure sheet, into the pack. `None` for any other
    /// text.
    fn sheet_box(
        &mut self,
        text: &str,
        is_on_a_sheet: bool,
        reading: &mut ParseContext,
    ) -> Option<Result<(), ParseError>> {
        let mut words = Words::new(text);
        let counted = |words: &mut Words, noun| {
            words.trying(|words| {
                words.whole("", 0..=u32::MAX).ok().filter(|_| words.eat(&[noun]) && words.is_finished())
            })
        };
        if let Some(count) = counted(&mut words, "meals") {
            let both = format!("\"meal\" for each that is eaten here, or \"provisions {count}\" if they are carried");
            return Some(Err(ParseError(format!("meals could be eaten or carried; write {both}"))));
        } else if counted(&mut words, "provisions").is_some() {
            return Some(reading.whole(text, |words, reading| self.carry(words, reading)));
        } else if is_on_a_sheet && words.eat(&["potion"]) {
            let potion = reading.whole(words.rest(), |words, _| potion(words));
            return Some(potion.and_then(|potion| self.push(Stop::Carries(potion, 1), reading)));
        }
        // "Provisions" is not a keyword, or any line like `Chapter 4` would be reported as a misspelling of it.
        let is_the_box = words.eat(&["provisions", "rations", "meals", "repas"]);
        words.eat(&["remaining", "left", "x"]);
        (is_the_box && words.sees_number()).then(|| {
            reading.whole(words.rest(), |words, reading| {
                self.push(Stop::Carries(Provision::Meal, words.whole("provisions", limits::CARRIED)?), reading)?;
                words.eat(&["provisions", "rations", "meals"]);
                if words.next_clause() { self.carry(words, reading) } else { Ok(()) }
            })
        })
    }

    /// Adds a stat block to the draft, as the hero, an ally or an enemy.
    fn add_stat_block(&mut self, stats: StatBlock, reading: &mut ParseContext) -> Result<(), ParseError> {
        if stats.several.is_some() && (stats.belongs_to_hero() || stats.role == Some(Role::Ally)) {
            return Err(ParseError("only enemies may share a set of scores; leave out the number, or the Luck".into()));
        } else if reading.in_format_1()
            && Words::anywhere(&stats.clauses, |words| words.eat(&["attack"]) && words.just_took_a_plural())
        {
            return Err(ParseError("format 1 has no number of attacks; remove the line \"format 1\"".into()));
        }
        if stats.belongs_to_hero() {
            if stats.role.is_none() && stats.is_whole() && self.hero_line.is_some() {
                return Err(second_hero());
            }
            self.context.sheet_line = stats.role.is_none().then(|| reading.line());
            let given = stats.given()?;
            return reading.whole(&stats.clauses, |words, reading| self.hero(given, words, reading));
        }
        let (given, kind) = (stats.given()?.map(|_, given| given.map(|(now, _)| now)), stats.role);
        if given[Score::Luck].is_some() {
            return Err(ParseError("only the hero has Luck; leave it out of these scores".into()));
        }
        let name =
            (!stats.name.is_empty()).then(|| reading.whole(&stats.name, |words, _| words.label(LabelKind::Name)));
        let (name, scores) = (name.transpose()?, [given[Score::Skill], given[Score::Stamina]]);
        let several = stats.several;
        let mut clauses = Words::new(&stats.clauses);
        let is_each = several.is_some() && !clauses.sees::<Keyword>() && clauses.eat(&["each", "chacun", "chacune"]);
        let stop = reading.whole(if is_each { clauses.rest() } else { &stats.clauses }, |words, _| match kind {
            Some(Role::Ally) => {
                fighters::ally(scores, words).map(|ally| Stop::Ally(Ally { name: ally.name.or(name), ..ally }))
            }
            _ => fighters::enemy(scores, words).map(|enemy| Stop::Enemy(Enemy { name: enemy.name.or(name), ..enemy })),
        })?;
        let is_the_books_offer =
            Words::anywhere(&stats.clauses, |words| words.eat(&["you may escape", "you can escape"]));
        self.context.unmarked.extend((kind.is_none() && several.is_none()).then(|| (reading.line(), stats)));
        match (&stop, several) {
            (Stop::Enemy(enemy), Some(count)) => {
                if count > crowd::LARGEST_LIKELY {
                    let said =
                        format!("this is read as {count} enemies; if {count} is the paragraph's number, delete it");
                    reading.problems.warn(Some(reading.line()), said);
                }
                crowd::copies(enemy, count).try_for_each(|enemy| self.meet(enemy, reading))?
            }
            (Stop::Enemy(enemy), None) => self.meet(enemy.clone(), reading)?,
            _ => self.push(stop, reading)?,
        }
        if is_the_books_offer && !reading.in_format_1() { self.extend_the_escape(reading) } else { Ok(()) }
    }

    /// Adds an enemy that the sentences round it may give rules for.
    fn meet(&mut self, enemy: Enemy, reading: &mut ParseContext) -> Result<(), ParseError> {
        let index = self.scenario.stops.iter().filter_map(Stop::enemy).count();
        self.push(Stop::Enemy(enemy), reading)?;
        self.outline.parts.push(Part::Enemy(index));
        (self.outline.place, self.outline.is_after_a_condition) = (Place::Fight, false);
        Ok(())
    }

    /// Reports an error if no hero was given and some scores without Luck could be the hero's.
    pub(super) fn finish_forms(&self, reading: &mut ParseContext) {
        let unmarked = &self.context.unmarked;
        let is_in_capitals =
            |stats: &StatBlock| stats.name.split(' ').any(|word| word.len() > 1 && word == word.to_uppercase());
        let could_be_the_hero = |&(place, (_, stats)): &(usize, &(usize, StatBlock))| {
            let is_rollable = stats.score(Score::Skill) >= Some(7) && stats.score(Score::Stamina) >= Some(14);
            let leads = place == 0 && unmarked.len() > 1;
            // A book prints its enemies' names in capitals.
            let stands_out = match is_in_capitals(stats) {
                true => leads && is_rollable,
                false => is_rollable || (leads && is_in_capitals(&unmarked[1].1)),
            };
            stats.name.is_empty() || (stands_out && !reading.in_format_1())
        };
        let doubtful = unmarked.iter().enumerate().find(could_be_the_hero).map(|(_, &(line, _))| line);
        if doubtful.is_some() && self.hero_line.is_none() && !self.is_amending {
            let fix = "add the hero's Luck, or put \"enemy\" before them";
            reading.problems.error(doubtful, format!("these scores could be the hero's or an enemy's; {fix}"));
        }
    }
}

pub fn second_hero() -> ParseError {
    ParseError("scores with Luck are the hero's, and there are two sets; for an enemy, leave Luck out".into())
}

/// The first line, joined to the next if they are a bare label such as `SKILL` and its number. Also returns how many
/// lines were used.
fn with_its_figures(lines: &[Statement]) -> (Cow<'_, str>, usize) {
    let is_a_figure = |line: &&Statement| !line.text.contains(char::is_alphabetic);
    let is_a_label = !lines[0].text.contains(|c: char| c.is_ascii_digit() || ".!?".contains(c));
    match lines.get(1).filter(is_a_figure).filter(|_| is_a_label) {
        Some(figure) => (format!("{} {}", lines[0].text, figure.text).into(), 2),
        None => (lines[0].text.as_str().into(), 1),
    }
}

/// The stat blocks that start on the first line, and how many lines they span. A lone score does not count: it is
/// either a statement that changes an earlier score, or an error.
fn block(lines: &[Statement]) -> Option<(Vec<StatBlock>, usize)> {
    let (mut all, mut taken) = stats_on(lines)?;
    let (mut parts, mut next) = (1, taken);
    while let (Some(last), Some(_)) = (all.last_mut(), lines.get(next)) {
        let (text, length) = with_its_figures(&lines[next..]);
        match stats_on(&lines[next..]).filter(|(more, _)| last.is_continued_by(parts, &more[0])) {
            Some((mut more, _)) => {
                last.absorb(more.remove(0));
                (parts, taken) = (if more.is_empty() { parts + 1 } else { 1 }, next + length);
                all.extend(more);
            }
            None if !lines[next].is_a_sentence() && (is_a_belonging(&text) || sheet_entry(&text).is_some()) => {}
            None => break,
        }
        next += length;
    }
    (all[0].count() > 0 && (all[0].is_whole() || parts > 1)).then_some((all, taken))
}

/// The scores, the name or the heading on the first line, unless it is a statement.
fn stats_on(lines: &[Statement]) -> Option<(Vec<StatBlock>, usize)> {
    let (text, length) = with_its_figures(lines);
    let keyword = Words::new(&text).take();
    let is_settled = matches!(keyword, Some(Keyword::Meal | Keyword::Potion | Keyword::Strategy | Keyword::SoFar));
    let all = StatBlock::on(&text).filter(|_| {
        lines[0].may_be_a_form() && !is_settled && sheet_entry(&text).is_none() && !reads::<Draft>(&text)
    })?;
    let is_a_name = || {
        !text.ends_with(['.', '!', '?', ','])
            && !mentions_the_battle::<Draft>(if all[0].several.is_some() { &all[0].name } else { &text })
    };
    let is_a_form = (all[0].count() > 0 || is_a_name()) && (all[0].is_whole() || !is_a_belonging(&text));
    is_a_form.then_some((all, length))
}

/// A box of the sheet that changes no fight. A list of equipment with a potion or a score in it may change one.
fn sheet_entry(text: &str) -> Option<Entry<'_>> {
    Entry::read(text)
        .filter(|entry| !matches!(entry, Entry::Equipment(list) if !is_a_belonging(&format!("equipment {list}"))))
}

/// Whether the text lists possessions that affect no fight, such as `Gold: 20` or `2 jewels`.
fn is_a_belonging(text: &str) -> bool {
    let mut words = Words::new(text);
    let _count = words.whole("a count", 0..=u32::MAX);
    words.eat(&WORDS.belongings)
        && !mentions_the_battle::<Draft>(&text.replace(|c: char| c.is_ascii_digit(), ""))
        && !words.finds(|words| Score::ALL.iter().any(|score| words.eat(&[score.name()])))
}

/// Whether the text says no more than `Fight them one at a time`, which is the default.
fn says_only_in_turn(text: &str) -> bool {
    Words::new(text).eat(&["fight", "you must fight", "you fight"])
        && WORDS.in_turn.are_in(text)
        && !has_a_count(text)
        && !mentions_the_battle::<Draft>(text)
}
