//! Reads the statements about the field and the game.

use super::*;
use crate::text::{Fault, GameName, Grammar, Reading, Vocabulary, Words};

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
        Assume = "assume",
    }
}

impl Grammar for Draft {
    const GAME: GameName = GameName { spellings: &["swordcraft"], label: "Swordcraft" };
    type Keyword = Keyword;

    fn header(&mut self) -> &mut Header {
        &mut self.scenario.header
    }

    fn statement(&mut self, keyword: Keyword, words: &mut Words, reading: &mut Reading) -> Result<(), Fault> {
        let scenario = &mut self.scenario;
        match keyword {
            Keyword::Gold => return self.army_statement(Side::Gold, words, reading),
            Keyword::Blue => return self.army_statement(Side::Blue, words, reading),
            Keyword::Terrain => return self.terrain(words, reading),
            Keyword::Assume => return self.assume(words, reading),
            Keyword::Arena => {
                let width = words.metres("the arena's width in metres", limits::ARENA)?;
                words.expect(&["by", "x", "*"], "arena 60 by 40")?;
                scenario.arena = Vec2::new(width, words.metres("the arena's depth in metres", limits::ARENA)?);
            }
            Keyword::TimeLimit => scenario.time_limit_seconds = words.seconds("the time limit", limits::SECONDS)?,
            Keyword::Mode => scenario.mode = words.choose()?,
            Keyword::Point => {
                words.eat(&["at"]);
                scenario.point = Some(words.point()?);
            }
            Keyword::Respawn if words.eat(&["none", "off", "never"]) => scenario.respawn_seconds = None,
            Keyword::Respawn => {
                words.eat(&["every"]);
                scenario.respawn_seconds = Some(words.seconds("the time between respawns", limits::SECONDS)?);
            }
        }
        reading.set(keyword.name());
        Ok(())
    }

    fn finish(&mut self, reading: &mut Reading) {
        self.check(reading);
    }

    fn guesses(text: &str) -> Vec<String> {
        vec![format!("gold squad {text}"), format!("gold fighter {text}")]
    }
}

impl Draft {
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
        let (name, range) = (assumption.name(), assumption.range());
        let value = match assumption.unit() {
            UnitOfMeasure::Percent => words.percent(name, range)?,
            UnitOfMeasure::Seconds => words.seconds(name, range)?,
            UnitOfMeasure::Metres => words.metres(name, range)?,
            UnitOfMeasure::Count => words.whole(name, *range.start() as u32..=*range.end() as u32)? as f32,
        };
        self.scenario.assume(assumption, value);
        reading.set(&format!("assume {assumption}"));
        Ok(())
    }
}

impl Scenario {
    pub fn assume(&mut self, assumption: Assumption, value: f32) {
        // A free estimate's default may change with the model, and parry's differs by weapon: those stay written.
        let is_format_default = Assumption::FIXED.contains(&assumption)
            && assumption != Assumption::Parry
            && value == ESTIMATES.assumable[assumption];
        self.assumptions[assumption] = (!is_format_default).then_some(value);
    }
}
