//! Reads the statements about the field and the game.

use std::sync::LazyLock;

use bevy_math::Vec2;

use super::{CUE_SECONDS, Command, Cue, Draft, Resume, TerrainFeature, limits, read_army::read_respawn, unused_name};
use crate::{
    games::swordcraft::model::{Armour, Assumption, EstimateRange, Helm, Kit, Side, UnitOfMeasure},
    text::{
        GameName, Grammar, Header, Label, LabelKind, Lexicon, MAX_RUNS, ParseContext, ParseError, ParsedForm,
        Statement, Vocabulary, Words, vocabulary, word_lists,
    },
};

/// A time limit below this (s) needs a unit, since the figure could as well be minutes.
pub const LIKELY_TIME_LIMIT: f32 = 60.0;

vocabulary! {
    pub enum Keyword: "a statement" {
        Gold = "gold",
        Blue = "blue",
        Arena = "arena",
        TimeLimit = "time limit",
        Terrain = "terrain",
        Mode = "mode",
        PointsStayTaken = "points stay taken" | "points stay captured",
        Point = "point",
        Respawn = "respawn",
        ScoreToWin = "score to win",
        At = "at",
        OnContact = "on contact",
        OnRespawn = "on respawn",
        When = "when",
        Resume = "resume run",
        Assume = "assume",
        // The keyword is both words, so that chat which starts with "estimates" is still skipped.
        EstimatesMiddle = "estimates middle",
        EstimatesDrawn = "estimates drawn",
    }
}

impl Grammar for Draft {
    const GAME: GameName = GameName { spellings: &["swordcraft"], label: "Swordcraft" };
    type Keyword = Keyword;

    fn header(&mut self) -> &mut Header {
        &mut self.scenario.header
    }

    /// Takes the keyword that starts a statement. "At 7 we meet" and "When do we start?" are chat, and `at 20 10` on a
    /// line of its own is a squad's clause, so none of them has one.
    fn keyword(words: &mut Words) -> Option<Keyword> {
        words.trying(|words| {
            let keyword = words.take()?;
            let names_a_side = |words: &mut Words| words.next_clause() && words.sees::<Side>();
            let is_meant = words.peeking(|words| match keyword {
                Keyword::At => {
                    // An invalid time still makes this an order, so that the error is reported.
                    let is_timed = words.sees_number();
                    drop(words.moment("it", f32::MIN..=f32::MAX));
                    is_timed && names_a_side(words)
                }
                Keyword::OnContact | Keyword::OnRespawn => names_a_side(words),
                Keyword::When => Cue::follows_when(words),
                _ => true,
            });
            is_meant.then_some(keyword)
        })
    }

    fn statement(&mut self, keyword: Keyword, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        let scenario = &mut self.scenario;
        match keyword {
            Keyword::Gold => return self.army_statement(Side::Gold, words, reading),
            Keyword::Blue => return self.army_statement(Side::Blue, words, reading),
            Keyword::Terrain => return self.terrain(words, reading),
            Keyword::Assume => return self.assume(words, reading),
            Keyword::EstimatesMiddle | Keyword::EstimatesDrawn => {
                scenario.assumptions.pins_the_rest = keyword == Keyword::EstimatesMiddle;
                reading.set("estimates");
                return Ok(());
            }
            Keyword::Arena => {
                let width = words.metres("the arena's width in metres", limits::ARENA)?;
                words.expect(&["by", "x", "*"], "arena 60 by 40")?;
                scenario.arena = Vec2::new(width, words.metres("the arena's depth in metres", limits::ARENA)?);
            }
            Keyword::TimeLimit => {
                scenario.time_limit_seconds = words.duration("the time limit", limits::SECONDS, LIKELY_TIME_LIMIT)?
            }
            Keyword::Mode => scenario.mode = words.choose()?,
            Keyword::Point => return self.point(words, reading),
            Keyword::PointsStayTaken => scenario.points_stay_taken = true,
            Keyword::ScoreToWin => scenario.score_to_win = Some(words.whole("the score", limits::SCORES)?),
            Keyword::Respawn => scenario.respawn_seconds = read_respawn(words)?,
            Keyword::At => {
                return self.command(Cue::At { seconds: words.moment("the moment", CUE_SECONDS)? }, words, reading);
            }
            Keyword::OnContact => return self.command(Cue::Contact, words, reading),
            Keyword::OnRespawn => return self.command(Cue::Respawn, words, reading),
            Keyword::When => return self.command(Cue::read_when(words)?, words, reading),
            Keyword::Resume => {
                let run = words.whole("the run", 1..=MAX_RUNS)?;
                words.expect(&["at", "from"], "resume run 7 at 42")?;
                scenario.resume = Some(Resume { run, seconds: words.moment("the moment", CUE_SECONDS)? });
            }
        }
        reading.set(keyword.name());
        Ok(())
    }

    fn finish(&mut self, reading: &mut ParseContext) {
        self.check(reading);
    }

    /// Reads a `fighter` or `order` statement whose clauses are separated by tabs instead of commas.
    fn form(&mut self, lines: &[Statement], reading: &mut ParseContext) -> Option<ParsedForm> {
        let (text, mut words) = (&lines[0].text, Words::new(lines[0].text.contains("  ").then_some(&lines[0].text)?));
        let (side, subject) = (words.take::<Side>()?, words.rest());
        if !words.eat(&["fighter", "order"]) || text.contains([',', '\n']) || !words.rest().contains("  ") {
            return None;
        }
        let fields: Vec<_> = words.rest().split("  ").map(str::trim).filter(|field| !field.is_empty()).collect();
        let clauses = subject[..subject.len() - words.rest().len()].to_owned() + &fields.join(", ");
        Some(ParsedForm::line(reading.whole(&clauses, |words, reading| self.army_statement(side, words, reading))))
    }

    fn lexicon() -> &'static Lexicon {
        static LEXICON: LazyLock<Lexicon> =
            LazyLock::new(|| word_lists(include_str!("../../../../assets/swordcraft/words.ron")));
        &LEXICON
    }

    fn sees_battle_term(words: &mut Words) -> bool {
        words.sees_mention::<Kit>() || words.sees_mention::<Armour>() || words.sees::<Helm>()
    }

    fn guesses(text: &str) -> Vec<String> {
        let forms = ["squad", "fighter"].into_iter().flat_map(|form| Side::BOTH.map(|side| (side, form)));
        forms.map(|(side, form)| format!("{side} {form} {}", text.replace("  ", ", "))).collect()
    }

    fn completed(&self, text: &str) -> Option<String> {
        self.order_with_its_side(text)
    }
}

impl Draft {
    pub(super) fn command(&mut self, cue: Cue, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        let (typed, commands) = (words.rest(), &mut self.scenario.commands);
        let mut command = Command::read(cue, words)?;
        if commands.len() == limits::COMMANDS {
            return Err(ParseError(format!("the limit is {} orders; remove some", limits::COMMANDS)));
        }
        self.lines.commands.insert(commands.len(), reading.line());
        match command.with_the_longer_name(typed) {
            Some(other) if reading.in_format_1() => command = other,
            other => self.longer_names.extend(other.map(|other| (commands.len(), other))),
        }
        commands.push(command);
        Ok(())
    }

    /// Reads a `point` statement. The text's first unnamed point replaces the scenario's, so that `--set` can move it.
    /// Later unnamed points are numbered.
    fn point(&mut self, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        words.eat(&["at"]);
        let (at, scenario) = (words.point()?, &mut self.scenario);
        let name = if words.next_clause() && words.eat(&["named", "called"]) {
            words.label(LabelKind::Name)?
        } else if reading.line_of("point").is_some() && !reading.in_format_1() {
            let is_taken =
                |name: &str| name == "Point" || scenario.named_points.iter().any(|(other, _)| other.is(name));
            Label::new(&unused_name("Point", is_taken), LabelKind::Name).expect("it has letters")
        } else {
            reading.set("point");
            scenario.point = Some(at);
            return Ok(());
        };
        reading.refuse_repeat(&format!("point {name}"), "give this one another name")?;
        reading.set(&format!("point {name}"));
        match scenario.named_points.iter().position(|(other, _)| other.is(&name)) {
            Some(place) => scenario.named_points[place].1 = at,
            None if scenario.named_points.len() == limits::POINTS => {
                return Err(ParseError(format!("the limit is {} named points; remove some", limits::POINTS)));
            }
            None => scenario.named_points.push((name, at)),
        }
        self.named_point_line = Some(reading.line());
        Ok(())
    }

    fn terrain(&mut self, words: &mut Words, reading: &ParseContext) -> Result<(), ParseError> {
        const EXAMPLE: &str = "terrain wall from 10 20 to 30 20";
        let kind = words.choose()?;
        words.next_clause();
        words.expect(&["from"], EXAMPLE)?;
        let from = words.point()?;
        words.next_clause();
        words.expect(&["to"], EXAMPLE)?;
        let feature = TerrainFeature { kind, from, to: words.point()? };
        if !feature.has_size() {
            let cure =
                if kind.is_segment() { "its two ends" } else { "opposite corners, which differ in both x and y" };
            return Err(ParseError(format!("this {kind} has no size; give {cure}")));
        }
        let terrain = &mut self.scenario.terrain;
        if terrain.len() == limits::TERRAIN {
            return Err(ParseError("the limit is 1,000 pieces of terrain; join or remove some".into()));
        }
        self.drawn.push((terrain.len(), reading.line()));
        terrain.push(feature);
        Ok(())
    }

    fn assume(&mut self, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
        let assumption: Assumption = words.choose()?;
        let low = figure(assumption, words)?;
        let is_bare = !words.just_took(&["s", "sec", "second", "min", "minute", "m", "metre", "cm"]);
        let high = if words.eat(&["to"]) { figure(assumption, words)? } else { low };
        if is_bare && words.just_took(&["min", "minute", "cm"]) {
            return Err(ParseError(format!("{low} has no unit, and the other figure has; give the unit after both")));
        }
        if high < low {
            return Err(ParseError(format!("the range of {assumption} runs backwards; give the lower figure first")));
        }
        self.scenario.assumptions.assume(assumption, EstimateRange::between(low, high));
        reading.set(&format!("assume {assumption}"));
        Ok(())
    }
}

fn figure(assumption: Assumption, words: &mut Words) -> Result<f32, ParseError> {
    let (name, range) = (assumption.name(), assumption.range());
    match assumption.unit() {
        UnitOfMeasure::Percent => words.percent(name, range),
        UnitOfMeasure::Seconds => words.seconds(name, range),
        UnitOfMeasure::Metres => words.metres(name, range),
        UnitOfMeasure::Count => Ok(words.whole(name, *range.start() as u32..=*range.end() as u32)? as f32),
        UnitOfMeasure::PerSecond | UnitOfMeasure::LogOdds => words.number(name, range),
    }
}
