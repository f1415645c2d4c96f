//! Reads battles as forums and TripleA write them: `A vs B`, `Att:` and `Def:`, headings over units, and logs.

use super::{
    BattleDraft, Keyword, WORDS,
    draft::{LOST, Order},
    read_force::{Building, count, sees_force, sees_unit, skip_fillers},
    read_house::sees_a_rule,
    read_orders::sees_technologies,
};
use crate::{
    games::axis::{
        allies::Owner,
        bomb::Facility,
        force::{Force, Mark, PieceSet},
        units::{Side, Unit},
    },
    text::{
        Label, LabelKind, ParseContext, ParseError, ParsedForm, Statement, Vocabulary, Words, cell_is, has_a_count,
        vocabulary,
    },
};

pub const SECOND_BATTLE: &str = "this starts a second battle; put \"battle NAME\" before it, join each side's units in one list, or write \"wave\" for a second attack";

vocabulary! {
    enum SideNoun: "a side" {
        Attacker = "attacker" | "att" | "atk" | "attk" | "offence" | "offense",
        Defender = "defender" | "def" | "defence" | "defense",
    }
}

vocabulary! {
    enum SideVerb: "a side" {
        Attack = "attack" | "attacking",
        Defend = "defend" | "defending",
    }
}

/// The part of a line that describes one side.
#[derive(Default)]
struct Segment<'a> {
    side: Option<Side>,
    units: &'a str,
    /// A word such as `vs` follows, so the next segment belongs to the other side.
    faces_the_next: bool,
}

/// Whether `text` is only the label of a side, such as `Def` or a nation.
pub fn is_a_label(text: &str) -> bool {
    let mut words = Words::new(text);
    let is_a_side = side_word(&mut words).is_some() || words.eat(&["a", "d"]);
    (is_a_side || words.take::<Owner>().is_some_and(|owner| owner != Owner::Player)) && is_empty(words.rest())
}

pub fn sees_label(words: &mut Words) -> bool {
    words.peeking(|words| side_word(words).is_some() && words.follows(':'))
}

/// Takes the keyword that a statement starts with. One that is also an everyday word counts only before what it takes,
/// so `Raid on London` is a title.
pub fn keyword(words: &mut Words) -> Option<Keyword> {
    let sees_battle_term = |words: &mut Words| {
        words.sees_number() || words.sees::<Unit>() || words.sees::<Building>() || words.sees::<Facility>()
    };
    if words.peeking(|words| words.eat(&LOST) && (words.sees_number() || words.eat(&WORDS.nothing))) {
        return Some(Keyword::Result);
    }
    words.trying(|words| {
        let keyword = words.take()?;
        let is_meant = match keyword {
            Keyword::Raid | Keyword::Target | Keyword::Counter | Keyword::Shore => {
                words.left() <= 1 || words.finds(sees_battle_term)
            }
            Keyword::Spare | Keyword::Overland => {
                words.peeking(|words| words.eat(&WORDS.nothing)) || words.finds(sees_battle_term)
            }
            Keyword::Battle => !words.in_format_1 && (words.follows('"') || could_be_a_name(words.rest())),
            Keyword::Unit => sees_a_rule(words),
            Keyword::Result => words.peeking(|words| {
                words.eat(&["swing", "none"])
                    || words.eat(&LOST)
                    || (words.eat(&["for"]) && (words.sees_later("against") || words.rest().ends_with(',')))
            }),
            _ => true,
        };
        is_meant.then_some(keyword)
    })
}

/// Whether what follows `battle` is only a name, and not a whole battle as in `Battle 1: 3 inf vs 2 inf`.
pub fn could_be_a_name(text: &str) -> bool {
    !Words::anywhere(text, sees_a_counted_unit) && !text.split_once(':').is_some_and(|(_, rest)| says_whose(rest))
}

impl BattleDraft {
    /// Whether the first of `lines` begins another pair of sides, now that this battle has both of its own.
    pub(super) fn is_followed_by_another(&self, lines: &[Statement], reading: &ParseContext) -> bool {
        let (text, line) = (&*lines[0].text, lines[0].lines[0]);
        if !self.has_both_sides() || !lines[0].may_be_a_form() || self.is_amending || reading.in_format_1() {
            return false;
        }
        let (opener, segments) = (self.lists[0], segments(text));
        let has_units = segments.iter().any(|segment| lists_units(segment.units));
        let starts_with = |line: &Statement, phrases: &[&str]| Words::new(&line.text).eat(phrases);
        let is_a_new_paragraph = reading.has_blank_between(self.list_line, line);
        let mut paragraph =
            lines[1..].iter().take(50).take_while(|next| !reading.has_blank_between(line, next.lines[0]));
        if listed_side(text) == Some(opener.enemy())
            && is_a_new_paragraph
            && paragraph.clone().any(|next| listed_side(&next.text) == Some(opener))
        {
            return true;
        } else if listed_side(text) == Some(opener) {
            let rest = lines[1..].iter().take_while(|line| !starts_with(line, &["battle"]));
            let mut rest = rest.filter(|line| line.may_be_a_form());
            // A plain statement adds to its side, unless the other side is then listed again too.
            return segments.len() > 1
                || (opener == Side::Attacker && !self.reads(text))
                || (self.lists.last() != Some(&opener)
                    && (self.scenario.name.is_none() || is_a_new_paragraph)
                    && rest.any(|line| listed_side(&line.text) == Some(opener.enemy())));
        } else if keyword(&mut Words::new(text)).is_some() {
            return false;
        }
        split_title(text, lines.get(1).is_some_and(|next| says_whose(&next.text)))
            .is_some_and(|(_, rest)| is_a_list(rest))
            || nation_as_a_place(lines).is_some()
            || (has_units && segments.iter().any(|segment| segment.faces_the_next))
            || (has_units
                && reading.has_blank_between(line - 1, line)
                && paragraph.any(|next| starts_with(next, &WORDS.versus[..3])))
    }

    /// Whether `text` is a statement that is valid with only the house rules before it.
    fn reads(&self, text: &str) -> bool {
        let (mut alone, mut words) = (Self { scenario: self.scenario.blank(), ..Self::default() }, Words::new(text));
        keyword(&mut words)
            .is_some_and(|keyword| alone.statement(keyword, &mut words, &mut ParseContext::default()).is_ok())
            && !words.next_clause()
    }

    /// Reads an order that is worded as a calculator's option. Returns false if `text` is none.
    pub(super) fn calculator_option(&mut self, text: &str) -> bool {
        let [keeps, retreats] =
            [&WORDS.keeps_a_land_unit, &WORDS.retreats_with_only_air].map(|option| cell_is(text, option));
        self.scenario.keeps_land = if keeps { 1 } else { self.scenario.keeps_land };
        self.scenario.retreat.when_only_air |= retreats;
        keeps || retreats
    }

    pub(super) fn read_form(&mut self, lines: &[Statement], reading: &mut ParseContext) -> Option<ParsedForm> {
        // A heading does not carry over to a new chat message, which may be the other player's.
        let under = self.headings.side.take().filter(|_| !lines[0].is_new_message());
        let text = Some(lines[0].text.as_str()).filter(|_| lines[0].may_be_a_form())?;
        let mut words = Words::new(text);
        words.in_format_1 = reading.in_format_1();
        let keyword = keyword(&mut words);
        let stated = Side::BOTH.into_iter().find(|side| keyword.is_some_and(|keyword| keyword.name() == side.name()));
        let is_of_technology = |words: &mut Words| sees_technologies(words) && !has_a_count(text);
        if keyword.is_some()
            && (stated.is_none() || words.sees::<Order>() || self.reads(text) || is_of_technology(&mut words))
        {
            if let Some(side) = stated.filter(|_| sees_force(&mut words)) {
                self.open_heading(side, words.rest());
                self.headings.open_since = words.follows(':').then(|| reading.line()).or(self.headings.open_since);
            }
            return None;
        }
        let text = text.trim_end_matches(|c: char| !c.is_alphanumeric() && !"):".contains(c));
        if lines.len() == 1 && text.ends_with(" and") && has_a_count(text) {
            return Some(ParsedForm::line(Err(ParseError(
                "the text ends in \"and\", as if it was cut off; add the rest".into(),
            ))));
        }
        if self.lists.is_empty() && self.place.is_none() {
            self.place = nation_as_a_place(lines);
        }
        let text = self.without_landing_mark(text);
        self.option(text, reading).or_else(|| self.lists(text, under, lines, reading)).map(ParsedForm::line)
    }

    /// Takes `(Amphibious)` off either end of a line that has both sides, where it is about the whole attack.
    fn without_landing_mark<'a>(&mut self, text: &'a str) -> &'a str {
        let leading = text.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let trailing = text.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).map(|(rest, mark)| (mark, rest));
        let is_marked = |(mark, rest): &(&str, &str)| cell_is(mark, &WORDS.amphibious) && segments(rest).len() > 1;
        let unmarked = leading.filter(is_marked).or(trailing.filter(is_marked));
        self.headings.is_amphibious |= unmarked.is_some();
        unmarked.map_or(text, |(_, rest)| rest.trim())
    }

    /// Reads a line that sets an option or names the battle. `None` if the line is something else.
    fn option(&mut self, text: &str, reading: &mut ParseContext) -> Option<Result<(), ParseError>> {
        let mut words = Words::new(text);
        // As a keyword, "damaged" would take a damaged battleship out of its list.
        if words.peeking(|words| words.eat(&["damaged"]) && count(words).is_ok() && words.is_finished()) {
            self.lines[Keyword::Target] = Some(reading.line());
            return Some(reading.whole(text, |words, reading| self.target(words, reading)));
        } else if self.calculator_option(text) {
            return Some(Ok(()));
        } else if cell_is(text, &WORDS.amphibious) {
            self.headings.is_amphibious = true;
        } else if !words.eat(&["battle in", "battle for"]) || words.finds(|words| words.sees_mention::<Unit>()) {
            return None;
        } else if self.has_both_sides() {
            return Some(Err(ParseError(SECOND_BATTLE.into())));
        }
        Some(Ok(()))
    }

    /// Reads a line of units, a heading for units, or both. `under` is the side whose heading the previous line left
    /// open. `None` if the line is none of these.
    fn lists(
        &mut self,
        text: &str,
        under: Option<Side>,
        lines: &[Statement],
        reading: &mut ParseContext,
    ) -> Option<Result<(), ParseError>> {
        let next_says_whose = lines.get(1).is_some_and(|next| says_whose(&next.text));
        let (title, text) = split_title(text, next_says_whose).unwrap_or(("", text));
        if !title.is_empty() && self.has_both_sides() && is_a_list(text) {
            return Some(Err(ParseError(SECOND_BATTLE.into())));
        } else if !title.is_empty() && !self.lists.is_empty() {
            // After the first list, what looks like a title could be `Survivors:`.
            return None;
        }
        let (segments, house) = (segments(text), &self.scenario.house);
        let (is_labelled, has_units) = (says_whose(text), segments.iter().any(|segment| lists_units(segment.units)));
        let battles = segments.iter().filter(|segment| segment.faces_the_next).count();
        if !is_a_list(text) {
            return None;
        } else if !has_units && segments[0].side.is_none() && !segments[0].units.is_empty() {
            // A title such as "Germany vs Russia", or a nation as a heading. Another nation ends the open heading.
            self.headings.side = under.filter(|&side| !is_labelled && !self.is_another_nation(side, text));
            return (!is_labelled && under.is_some() && !text.contains('(')).then_some(Ok(()));
        } else if !is_labelled
            && title.is_empty()
            && !sees_force(&mut Words::new(text))
            && !sees_unit(&mut Words::new(text), house)
        {
            return None;
        } else if battles > usize::from(!self.has_both_sides()) {
            return Some(Err(ParseError(SECOND_BATTLE.into())));
        } else if battles == 0 && segments.len() > 1 && !has_units {
            let why = "the sides are in columns; give each its own line, as in \"attacker 3 inf\"";
            return Some(Err(ParseError(why.into())));
        } else if battles > 0 && has_a_count(text) && !Words::anywhere(text, |words| sees_unit(words, house)) {
            // "6 pikes vs 10 swords" belongs to another game.
            return None;
        }
        self.headings.is_amphibious |= WORDS.amphibious.are_in(title);
        reading.labels.extend((!title.is_empty()).then(|| (reading.line(), title.to_owned())));
        self.label = self.label.take().or_else(|| Label::new(title, LabelKind::Title));
        if text.is_empty() {
            return Some(Ok(()));
        }
        let awaits_versus = || lines.iter().take(50).any(|line| Words::new(&line.text).eat(&WORDS.versus[..3]));
        let sides = self.sides_of(&segments, under, self.lists.is_empty() && awaits_versus())?;
        Some(sides.and_then(|sides| {
            segments.iter().zip(sides).try_for_each(|(segment, side)| self.add_segment(segment, side, reading))
        }))
    }

    /// The side of each segment. `None` if any segment's side cannot be inferred.
    fn sides_of(
        &self,
        segments: &[Segment],
        under: Option<Side>,
        awaits_versus: bool,
    ) -> Option<Result<Vec<Side>, ParseError>> {
        let (mut sides, mut faced) = (Vec::new(), None);
        for (index, segment) in segments.iter().enumerate() {
            let is_fresh = segment.units.is_empty() || (under.is_none() && !self.lists.contains(&Side::Attacker));
            let first = ((segment.faces_the_next || awaits_versus) && is_fresh).then_some(Side::Attacker);
            let facing =
                segments.get(index + 1).filter(|_| segment.faces_the_next).and_then(|next| next.side).map(Side::enemy);
            let inherited = under.filter(|&side| index == 0 && !self.is_another_nation(side, segment.units));
            let side = segment.side.or(faced).or(inherited).or(facing).or(first)?;
            if faced.is_some_and(|faced| faced != side) {
                let cure = "mark one \"attacker\" and one \"defender\"";
                return Some(Err(ParseError(format!("both sides here are the {side}; {cure}"))));
            }
            faced = segment.faces_the_next.then(|| side.enemy());
            sides.push(side);
        }
        Some(Ok(sides))
    }

    /// Adds a segment's units to `side`.
    fn add_segment(&mut self, segment: &Segment, side: Side, reading: &mut ParseContext) -> Result<(), ParseError> {
        let is_nothing = cell_is(segment.units, &WORDS.nothing);
        let read = || reading.whole(segment.units, |words, _| self.units(side, words));
        let listed = (!is_nothing && lists_units(segment.units)).then(read).transpose();
        if side == Side::Attacker && segment.side.is_some() && self.has_both_sides() && self.lists[0] == side {
            listed?;
            return Err(ParseError(SECOND_BATTLE.into()));
        }
        self.open_heading(side, segment.units);
        self.headings.open_since = Some(reading.line());
        let Some(listed) = listed.transpose() else {
            return if is_nothing { self.note_a_list(side, reading) } else { Ok(()) };
        };
        self.headings.bare_lists.extend((side == Side::Attacker && segment.side.is_none()).then(|| reading.line()));
        self.note_a_list(side, reading)?;
        self.take_in(side, listed?, reading)
    }

    /// Opens a heading, so that the unlabelled lists that follow belong to `side`.
    fn open_heading(&mut self, side: Side, units: &str) {
        if side == Side::Attacker && !self.lists.contains(&side) {
            self.headings.attacker = self.headings.attacker.or(Words::new(units).take());
        }
        self.headings.side = Some(side);
    }

    pub(super) fn has_both_sides(&self) -> bool {
        Side::BOTH.iter().all(|side| self.lists.contains(side))
    }

    /// Whether `text` starts with a nation that cannot belong to `side`. Allies defend together but attack alone, so a
    /// second nation under the attacker is probably the defender, and the attacker's nation never defends.
    fn is_another_nation(&self, side: Side, text: &str) -> bool {
        let nation = Words::new(text).take::<Owner>();
        let is_the_attacker = nation == self.headings.attacker;
        nation.is_some()
            && if side == Side::Attacker { self.lists.contains(&side) && !is_the_attacker } else { is_the_attacker }
    }

    /// Finishes the forms after the last line: reports a missing side, which was cut off or lost its heading, and sets
    /// up an amphibious attack.
    pub(super) fn finish_forms(&mut self, reading: &mut ParseContext) {
        let scenario = &mut self.scenario;
        let is_missing = |side: &Side| !self.lists.contains(side) && scenario.everything(*side).is_empty();
        let missing = Side::BOTH.into_iter().find(is_missing).filter(|_| !scenario.is_a_raid());
        if let (Some(Side::Defender), [_, .., last]) = (missing, &self.headings.bare_lists[..]) {
            let cure = "put \"attacker\" or \"defender\" before them";
            reading
                .problems
                .error(Some(*last), format!("no defender is given, so these could be either side's; {cure}"));
        } else if let Some((side, line)) = missing.zip(self.headings.open_since)
            && !reading.in_format_1()
            && reading.has_no_errors()
        {
            let cure = format!("add them, or write \"{side} none\" if there are none");
            reading.problems.error(Some(line), format!("the {side} has no units, as if the text was cut off; {cure}"));
        }
        let attackers = &mut scenario.forces[Side::Attacker];
        if self.headings.is_amphibious {
            *attackers = attackers.change_mark(Mark::None, Mark::Landed);
        }
        // Beside troops that land, and with no enemy at sea, warships can only be shelling the coast.
        let (is_ashore, table) =
            (!scenario.forces[Side::Defender].kinds().has(PieceSet::SHIPS), scenario.house_table());
        let attackers = &mut scenario.forces[Side::Attacker];
        if attackers.kinds().has(PieceSet::LANDED) && is_ashore && table.has_bombardment && table.has_special_rules {
            let ships: Force = attackers.only(table.bombarders());
            (*attackers, scenario.bombarding) = (*attackers - ships, scenario.bombarding + ships.unmarked());
        }
        let idle = attackers.only(PieceSet::SHIPS);
        if self.headings.is_amphibious && is_ashore && table.has_special_rules && !idle.is_empty() {
            *attackers = *attackers - idle;
            reading.problems.leave_out(
                self.headings.open_since,
                format!("{} take no part in a battle on land", scenario.house.list(idle)),
            );
        }
    }
}

/// Splits a line such as `SZ 110: 2 subs vs 1 bb` into its title and the rest. A title on a line of its own needs a
/// colon, and a next line that names a side.
fn split_title(text: &str, next_says_whose: bool) -> Option<(&str, &str)> {
    let mut words = Words::new(text);
    let is_a_zone = words.eat(&["sz", "sea zone"]) && count(&mut words).is_ok() && words.sees_number();
    let at_marks = [":", " - "].into_iter().flat_map(|mark| text.match_indices(mark));
    let splits = at_marks.map(|(at, mark)| (&text[..at], text[at + mark.len()..].trim_start()));
    let zone = is_a_zone.then(|| (words.text_taken().trim_end_matches([' ', ':', '-']), words.rest()));
    let is_a_title = |&(title, rest): &(&str, &str)| {
        let is_a_name = |part: &str| !is_a_label(part) && label(&mut Words::new(&format!("{part}:"))).is_none();
        !lists_units(title)
            && title.split(':').all(is_a_name)
            && label(&mut Words::new(text)).is_none()
            && if rest.is_empty() { next_says_whose } else { says_whose(rest) }
    };
    // `G1: SZ 110:` is one title.
    splits.chain(zone).filter(is_a_title).max_by_key(|(title, _)| title.len())
}

/// The nation in `France: 3 inf vs 2 inf`, or over `Att:`. Among several battles it says where this one is.
fn nation_as_a_place(lines: &[Statement]) -> Option<Label> {
    let (nation, rest) = lines[0].text.split_once(':')?;
    let heads_a_battle = match rest.trim() {
        "" => lines.get(1).is_some_and(|next| next.may_be_a_form() && listed_side(&next.text) == Some(Side::Attacker)),
        _ => !rest.contains(':') && segments(rest).len() > 1,
    };
    Label::new(nation, LabelKind::Name)
        .filter(|_| heads_a_battle && is_a_label(nation) && Words::new(nation).sees::<Owner>())
}

/// Whether `text` assigns units to a side, by a label or by a word such as `vs`.
fn says_whose(text: &str) -> bool {
    let segments = segments(text);
    segments.len() > 1 || segments[0].side.is_some()
}

fn lists_units(text: &str) -> bool {
    has_a_count(text) || Words::anywhere(text, |words| words.sees_mention::<Unit>() || sees_a_counted_unit(words))
}

fn sees_a_counted_unit(words: &mut Words) -> bool {
    (count(words).is_ok() || words.spelt_count().is_some()) && words.sees::<Unit>()
}

/// The side whose units `text` starts by listing, or heads. `None` for an order.
fn listed_side(text: &str) -> Option<Side> {
    let mut words = Words::new(text);
    let is_an_order = words.take::<Side>().is_some()
        && (words.sees::<Order>() || sees_technologies(&mut words) || words.eat(&["spare", "lost"]));
    segments(text)[0].side.filter(|_| !is_an_order && is_a_list(text))
}

/// Whether `text` has nothing but sides and their units.
fn is_a_list(text: &str) -> bool {
    segments(text).iter().all(|segment| lists_units(segment.units) || is_empty(segment.units))
}

/// Whether `units` holds only nations, a player's name in brackets, or a word for nothing.
fn is_empty(units: &str) -> bool {
    let mut words = Words::new(units);
    skip_fillers(&mut words);
    !words.next_clause()
        || cell_is(words.rest(), &WORDS.nothing)
        || words.rest().trim_end_matches([' ', ':']).ends_with(')')
}

/// Splits a line into a segment for each side that it describes. Returns at least one.
fn segments(text: &str) -> Vec<Segment<'_>> {
    let (mut words, mut segments) = (Words::new(text), Vec::new());
    loop {
        let mut segment = Segment { side: label(&mut words), ..Segment::default() };
        let start = words.left();
        let units = words.pass_until(|words| {
            let has_begun = words.left() < start;
            words.eat(&WORDS.versus)
                || (has_begun && (words.sees::<SideNoun>() || words.sees::<SideVerb>() || starts_a_segment(words)))
        });
        segment.units = units.trim_matches([' ', ',', '/', '|', '-', '(', '\n']);
        // "3 inf attack 2 inf" and "3 inf (attacker) vs 2 inf" say whose the units before them are.
        let closes = |words: &mut Words| {
            let (is_a_verb, side) = (words.sees::<SideVerb>(), side_word(words)?);
            let ends = words.is_finished() || words.peeking(|words| words.eat(&WORDS.versus) || words.eat(&[","]));
            let heads_the_next = words.follows(':') || words.peeking(|words| words.eat(&["with"]));
            (ends || (is_a_verb && !heads_the_next)).then_some(side)
        };
        let closing = if segment.side.is_none() && lists_units(units) { words.trying(closes) } else { None };
        words.next_clause();
        segment.side = segment.side.or(closing);
        segment.faces_the_next = words.eat(&WORDS.versus) || (closing.is_some() && !words.is_finished());
        let is_last = words.is_finished() && !segment.faces_the_next;
        segments.push(segment);
        if is_last {
            return segments;
        }
    }
}

/// Whether `A:` or `D:` starts a new segment here. A nation before a label stays in the previous segment, where it does
/// no harm.
fn starts_a_segment(words: &mut Words) -> bool {
    words.eat(&["a", "d"]) && words.follows(':')
}

fn side_word(words: &mut Words) -> Option<Side> {
    let noun = words.take::<SideNoun>().map(|noun| noun as usize);
    noun.or_else(|| words.take::<SideVerb>().map(|verb| verb as usize)).map(|place| Side::BOTH[place])
}

/// Takes a side's label: `Att:`, `A:`, `the defender` or `Germans attack Ukraine with`. `Germany attacks 3 inf` has no
/// label, since the units that follow are the defender's.
fn label(words: &mut Words) -> Option<Side> {
    words.trying(|words| {
        let left = words.left();
        if let Some(place) = ["a", "d"].into_iter().position(|letter| words.eat(&[letter])) {
            return words.follows(':').then_some(Side::BOTH[place]);
        }
        skip_fillers(words);
        let (is_first, is_a_verb, side) = (words.left() == left, words.sees::<SideVerb>(), side_word(words)?);
        let leads_to_with = |words: &mut Words| {
            let place = words.pass_until(|words| words.eat(&["with"]));
            (!lists_units(place) && words.eat(&["with"])).then_some(())
        };
        let is_a_heading = !is_a_verb || words.follows(':');
        (is_a_heading || words.trying(leads_to_with).is_some() || is_first).then_some(side)
    })
}
