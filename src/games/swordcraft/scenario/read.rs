//! Reads the statements about the field and the game.

use super::*;
use crate::text::{Fault, GameName, Grammar, LabelKind, MAX_RUNS, Reading, Statement, Vocabulary, Words};

vocabulary! {
    pub enum Keyword: "a statement" {
        Gold = "gold",
        Blue = "blue",
        Arena = "arena",
        TimeLimit = "time limit",
        Terrain = "terrain",
        Mode = "mode",
        Point = "point",
        Respawn = "respawn",
        ScoreToWin = "score to win",
        At = "at",
        OnContact = "on contact",
        When = "when",
        Resume = "resume run",
        Assume = "assume",
        // Both words, so that chatter which starts with the first is still skipped.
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

    /// "At 7 we meet" and "When do we start?" are talk, and `at 20 10` on a line of its own is a squad's clause.
    fn keyword(words: &mut Words) -> Option<Keyword> {
        words.trying(|words| {
            let keyword = words.take()?;
            let names_a_side = |words: &mut Words| words.next_clause() && words.sees::<Side>();
            let is_meant = words.peeking(|words| match keyword {
                Keyword::At => {
                    // A time that is wrong still makes it an order, whose fault is then told.
                    let is_timed = words.sees_number();
                    drop(words.moment("it", f32::MIN..=f32::MAX));
                    is_timed && names_a_side(words)
                }
                Keyword::OnContact => names_a_side(words),
                Keyword::When => words.sees::<Side>() && (words.sees_later("lose") || words.sees_later("lost")),
                _ => true,
            });
            is_meant.then_some(keyword)
        })
    }

    fn statement(&mut self, keyword: Keyword, words: &mut Words, reading: &mut Reading) -> Result<(), Fault> {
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
            Keyword::TimeLimit => scenario.time_limit_seconds = words.seconds("the time limit", limits::SECONDS)?,
            Keyword::Mode => scenario.mode = words.choose()?,
            Keyword::Point => return self.point(words, reading),
            Keyword::ScoreToWin => scenario.score_to_win = Some(words.whole("the score", limits::SCORES)?),
            Keyword::Respawn => scenario.respawn_seconds = read_respawn(words)?,
            Keyword::At => {
                return self.command(Cue::At { seconds: words.moment("the moment", MOMENTS)? }, words, reading);
            }
            Keyword::OnContact => return self.command(Cue::Contact, words, reading),
            Keyword::When => return self.command(Cue::read_loss(words)?, words, reading),
            Keyword::Resume => {
                let run = words.whole("the run", 1..=MAX_RUNS)?;
                words.expect(&["at", "from"], "resume run 7 at 42")?;
                scenario.resume = Some(Resume { run, seconds: words.moment("the moment", MOMENTS)? });
            }
        }
        reading.set(keyword.name());
        Ok(())
    }

    fn finish(&mut self, reading: &mut Reading) {
        self.check(reading);
    }

    /// Tabs part the fields of a `fighter` or an `order` that has no commas.
    fn reword(statements: Vec<Statement>) -> Vec<Statement> {
        let with_commas = |statement: Statement| {
            let mut words = Words::new(&statement.text);
            let has_a_name = words.take::<Side>().is_some() && words.eat(&["fighter", "order"]);
            if !has_a_name || statement.text.contains([',', '\n']) || !words.rest().contains("  ") {
                return statement;
            }
            let (start, rest) = statement.text.split_at(statement.text.len() - words.rest().len());
            let fields: Vec<_> = rest.split("  ").map(str::trim).filter(|field| !field.is_empty()).collect();
            statement.reworded(format!("{start}{}", fields.join(", ")))
        };
        statements.into_iter().map(with_commas).collect()
    }

    fn mentions_a_part(words: &mut Words) -> bool {
        words.sees_mention::<Kit>()
            || words.sees_mention::<Armour>()
            || words.sees::<Helm>()
            || words.eat(&["doctrine", "veteran", "novice", "flank left", "flank right"])
    }

    fn guesses(text: &str) -> Vec<String> {
        let forms = ["squad", "fighter"].into_iter().flat_map(|form| Side::BOTH.map(|side| (side, form)));
        forms.map(|(side, form)| format!("{side} {form} {}", text.replace("  ", ", "))).collect()
    }
}

pub(super) fn read_respawn(words: &mut Words) -> Result<Option<f32>, Fault> {
    if words.eat(&["none", "off", "never"]) {
        return Ok(None);
    }
    words.eat(&["every"]);
    words.seconds("the time between respawns", limits::SECONDS).map(Some)
}

impl Draft {
    fn command(&mut self, cue: Cue, words: &mut Words, reading: &Reading) -> Result<(), Fault> {
        let (command, commands) = (Command::read(cue, words)?, &mut self.scenario.commands);
        if commands.len() == limits::COMMANDS {
            return Err(Fault(format!("the limit is {} orders; remove some", limits::COMMANDS)));
        }
        self.lines.commands.insert(commands.len(), reading.line());
        commands.push(command);
        Ok(())
    }

    /// One with no name takes the place of another with none, so that `--set` can move it.
    fn point(&mut self, words: &mut Words, reading: &mut Reading) -> Result<(), Fault> {
        words.eat(&["at"]);
        let (at, scenario) = (words.point()?, &mut self.scenario);
        if !(words.next_clause() && words.eat(&["named", "called"])) {
            if reading.line_of("point").is_some() {
                words.warn("to have several points, name them, as in \"point at 30 20, named Tower\"".into());
            }
            reading.set("point");
            scenario.point = Some(at);
            return Ok(());
        }
        let name = words.label(LabelKind::Name)?;
        reading.set(&format!("point {name}"));
        match scenario.named_points.iter().position(|(other, _)| other.is(&name)) {
            Some(place) => scenario.named_points[place].1 = at,
            None if scenario.named_points.len() == limits::POINTS => {
                return Err(Fault(format!("the limit is {} named points; remove some", limits::POINTS)));
            }
            None => scenario.named_points.push((name, at)),
        }
        if scenario.mode == Mode::Annihilation && reading.line_of("mode").is_none() {
            scenario.mode = Mode::HoldThePoint;
        }
        Ok(())
    }

    fn terrain(&mut self, words: &mut Words, reading: &Reading) -> Result<(), Fault> {
        const EXAMPLE: &str = "terrain wall from 10 20 to 30 20";
        let kind = words.choose()?;
        words.next_clause();
        words.expect(&["from"], EXAMPLE)?;
        let from = words.point()?;
        words.next_clause();
        words.expect(&["to"], EXAMPLE)?;
        let feature = Feature { kind, from, to: words.point()? };
        if !feature.has_size() {
            let cure =
                if kind.is_segment() { "its two ends" } else { "opposite corners, which differ in both x and y" };
            return Err(Fault(format!("this {kind} has no size; give {cure}")));
        }
        let terrain = &mut self.scenario.terrain;
        if terrain.len() == limits::TERRAIN {
            return Err(Fault("the limit is 1,000 pieces of terrain; join or remove some".into()));
        }
        self.drawn.push((terrain.len(), reading.line()));
        terrain.push(feature);
        Ok(())
    }

    fn assume(&mut self, words: &mut Words, reading: &mut Reading) -> Result<(), Fault> {
        let assumption: Assumption = words.choose()?;
        let low = figure(assumption, words)?;
        let is_bare = !words.just_took(&["s", "sec", "second", "min", "minute", "m", "metre", "cm"]);
        let high = if words.eat(&["to"]) { figure(assumption, words)? } else { low };
        if is_bare && words.just_took(&["min", "minute", "cm"]) {
            return Err(Fault(format!("{low} has no unit, and the other figure has; give the unit after both")));
        }
        if high < low {
            return Err(Fault(format!("the range of {assumption} runs backwards; give the lower figure first")));
        }
        self.scenario.assumptions.assume(assumption, Guess::between(low, high));
        reading.set(&format!("assume {assumption}"));
        Ok(())
    }
}

fn figure(assumption: Assumption, words: &mut Words) -> Result<f32, Fault> {
    let (name, range) = (assumption.name(), assumption.range());
    match assumption.unit() {
        UnitOfMeasure::Percent => words.percent(name, range),
        UnitOfMeasure::Seconds => words.seconds(name, range),
        UnitOfMeasure::Metres => words.metres(name, range),
        UnitOfMeasure::Count => Ok(words.whole(name, *range.start() as u32..=*range.end() as u32)? as f32),
        UnitOfMeasure::PerSecond | UnitOfMeasure::LogOdds => words.number(name, range),
    }
}
