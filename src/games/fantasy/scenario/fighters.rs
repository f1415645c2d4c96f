//! Reads the clauses of the hero, an enemy and an ally.

use enum_map::EnumMap;

use super::{
    Ally, Amount, Drain, Enemy, Hazard, Hero, Score, Scores, Sheet, Then,
    keywords::{Keyword, count},
    limits,
};
use crate::text::{ParseError, Vocabulary, Words};

pub const HERO: &str = "hero skill 10, stamina 20, luck 9";
const PICKS: [&str; 4] = ["picks targets", "hero picks targets", "chooses targets", "hero chooses targets"];

/// The scores that a line gives, each as its current value and, if given, its starting value.
pub type GivenScores = EnumMap<Score, Option<(u32, Option<u32>)>>;

/// Reads a `hero` statement, and changes only what the words or `given` mention. `other` is offered each clause that is
/// not recognised here, and returns whether it read the clause.
pub fn hero(
    mut given: GivenScores,
    words: &mut Words,
    mut hero: Hero,
    mut other: impl FnMut(&mut Words) -> Result<bool, ParseError>,
) -> Result<Hero, ParseError> {
    let (mut is_fortunate, mut then) = (hero.sheet.is_some_and(|sheet| sheet.is_fortunate), Then::default());
    if words.is_finished() && given == GivenScores::default() {
        return Err(words.expected(&format!("the hero's scores, as in \"{HERO}\"")));
    } else if words.eat(&["rolled"]) {
        (hero.sheet, is_fortunate) = Default::default();
    } else if words.sees_number() && given == GivenScores::default() {
        for &score in Score::ALL {
            if score != Score::Skill {
                words.expect(&["/"], "hero 10/20/9")?;
            }
            given[score] = Some(score.read(words)?);
        }
    }
    while words.next_clause() {
        if let Some(&score) = Score::ALL.iter().find(|score| words.eat(&[score.name()])) {
            given[score] = Some(score.read(words)?);
        } else if words.eat(&["after a potion of fortune"]) {
            is_fortunate = true;
        } else if words.eat(&["/"]) {
            return Err(ParseError("give a starting value with \"of\", as in \"stamina 12 of 18\"".into()));
        } else if !arms(words, &mut then)? && !other(words)? {
            let known = "skill, stamina, luck, attack, damage, rolled, picks targets, provisions, carries";
            return Err(words.none_of("a hero's clause", known));
        }
    }
    let pairs = given.map(|score, given| {
        let earlier = hero.sheet.map(|sheet| (sheet.now[score], sheet.starting[score]));
        // Keep an earlier starting value if the score had dropped below it.
        let kept = earlier.filter(|(was, starting)| was < starting).map_or(0, |(_, starting)| starting);
        given.map(|(now, starting)| (now, starting.unwrap_or(kept.max(now)))).or(earlier)
    });
    hero.sheet = match pairs.into_array() {
        [None, None, None] if !is_fortunate => None,
        [Some(skill), Some(stamina), Some(luck)] => Some(Sheet {
            now: Scores { skill: skill.0, stamina: stamina.0, luck: luck.0 },
            starting: Scores { skill: skill.1, stamina: stamina.1, luck: luck.1 },
            is_fortunate,
        }),
        _ => return Err(ParseError(format!("a hero needs all three scores, as in \"{HERO}\", or is \"hero rolled\""))),
    };
    Ok(Hero { arms: hero.arms.then(then), ..hero })
}

impl Score {
    /// Reads `9`, or `9 of 20` with the starting value.
    fn read(self, words: &mut Words) -> Result<(u32, Option<u32>), ParseError> {
        let figure = |words: &mut Words| {
            let any = words.trying(|words| words.whole("", 0..=u32::MAX).ok());
            any.map_or_else(|| words.whole(&self.title(), self.range()), Ok)
        };
        let now = figure(words)?;
        self.checked(now, words.eat(&["of"]).then(|| figure(words)).transpose()?)
    }

    pub(super) fn checked(self, now: u32, starting: Option<u32>) -> Result<(u32, Option<u32>), ParseError> {
        // A potion of fortune takes Luck one past its starting value, even past the highest.
        let (name, (least, most)) = (self.title(), self.range().into_inner());
        let over = u32::from(self == Self::Luck && starting.is_some());
        let wrong = |what: &str, least, most, figure| {
            Err(ParseError(format!("{what} must be a whole number from {least} to {most}, not \"{figure}\"")))
        };
        match starting {
            _ if !(least..=most + over).contains(&now) => wrong(&name, least, most + over, now),
            Some(starting) if !(now.saturating_sub(over)..=most).contains(&starting) => {
                wrong(&format!("the starting {name}, when it is now {now},"), now.saturating_sub(over), most, starting)
            }
            _ => Ok((now, starting)),
        }
    }
}

/// Reads the words after `then hero`.
pub fn then(words: &mut Words) -> Result<Then, ParseError> {
    let mut then = Then::default();
    while words.next_clause() || then == Then::default() {
        if words.sees::<Score>() || words.sees_number() {
            return Err(ParseError(
                "a score is changed on the way by \"lose\" or \"gain\", as in \"lose 1 skill\"".into(),
            ));
        } else if !arms(words, &mut then)? {
            return Err(words.none_of("a change to the hero", "attack, damage, picks targets"));
        }
    }
    Ok(then)
}

fn arms(words: &mut Words, then: &mut Then) -> Result<bool, ParseError> {
    if words.eat(&PICKS) {
        then.picks_targets = true;
        return Ok(true);
    }
    modifier(words, &mut then.attack, &mut then.damage)
}

/// Reads an `attack` or `damage` clause into a number or an `Option` of one. Returns whether there was such a clause.
fn modifier<A: From<i32>, D: From<Amount>>(
    words: &mut Words,
    attack: &mut A,
    damage: &mut D,
) -> Result<bool, ParseError> {
    if words.peeking(eats_attacks) {
        return Err(ParseError("only an enemy has several attacks; for a bonus, write \"attack 2\"".into()));
    } else if words.eat(&["attack", "attack strength"]) {
        *attack = words.signed("attack", limits::ATTACK)?.into();
    } else if words.eat(&["damage"]) {
        *damage = Amount::read(words, "damage", limits::DAMAGE)?.into();
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// Takes the word of `attacks 2`, which counts them. `attack 2` and `attacks +2` are a bonus, as all were in format 1.
fn eats_attacks(words: &mut Words) -> bool {
    let is_a_count = |words: &mut Words| {
        let is_plural = words.eat(&["attack", "attaque"]) && words.just_took_a_plural();
        let is_signed = words.rest().starts_with(['+', '-']) || words.follows('-');
        (is_plural && !is_signed && !words.in_format_1).then_some(())
    };
    words.trying(is_a_count).is_some()
}

/// Reads `2 attacks`.
fn counted_attacks(words: &mut Words) -> Option<u32> {
    words.trying(|words| {
        count(words, "", limits::ATTACKS).ok().filter(|_| words.eat(&["attack", "attaque"]) && !words.sees_number())
    })
}

/// Reads `ATTACKS 2` or `2 Attacks`, as a line under an enemy's scores.
pub fn attacks_alone(text: &str) -> Option<u32> {
    let mut words = Words::new(text);
    let attacks = if eats_attacks(&mut words) {
        count(&mut words, "", limits::ATTACKS).ok()
    } else {
        counted_attacks(&mut words)
    };
    attacks.filter(|_| words.is_finished())
}

pub fn is_special_rule(words: &mut Words) -> bool {
    const COUNTED: [&str; 11] = [
        "skill",
        "stamina",
        "attack",
        "damage",
        "yields at",
        "falls on",
        "kills on",
        "leaves after",
        "escape after",
        "drains",
        "each round",
    ];
    words.eat(&["together", "in turn"])
        || words.eat(Keyword::MayEscape.spellings())
        || words.eat(&PICKS)
        || counted_attacks(words).is_some()
        || (words.eat(&COUNTED) && words.sees_number())
}

/// Reads Skill and Stamina, as `7/6` or as clauses, starting from any already given. `other` reads every other clause.
fn scores(
    [mut skill, mut stamina]: [Option<u32>; 2],
    words: &mut Words,
    keyword: &str,
    mut other: impl FnMut(&mut Words) -> Result<(), ParseError>,
) -> Result<(u32, u32), ParseError> {
    if words.sees_number() && skill.is_none() {
        skill = Some(words.whole("Skill", limits::SCORE)?);
        words.expect(&["/"], &format!("{keyword} 7/6"))?;
        stamina = Some(words.whole("Stamina", limits::STAMINA)?);
    }
    while words.next_clause() {
        if words.eat(&["skill"]) {
            skill = Some(words.whole("Skill", limits::SCORE)?);
        } else if words.eat(&["stamina"]) {
            stamina = Some(words.whole("Stamina", limits::STAMINA)?);
        } else {
            other(words)?;
        }
    }
    let lacking = || ParseError(format!("an {keyword} needs both scores, as in \"{keyword} skill 7, stamina 6\""));
    skill.zip(stamina).ok_or_else(lacking)
}

pub fn ally(given: [Option<u32>; 2], words: &mut Words) -> Result<Ally, ParseError> {
    let mut ally = Ally::plain(0, 0);
    let (skill, stamina) = scores(given, words, "ally", |words| {
        if words.eat(&["named", "called"]) {
            ally.name = Some(words.name(is_special_rule)?);
        } else if words.eat(&["luck", "/"]) {
            return Err(ParseError("an ally has no Luck; give only Skill and Stamina, as in \"ally 8/10\"".into()));
        } else if !modifier(words, &mut ally.attack, &mut ally.damage)? {
            return Err(words.none_of("an ally's clause", "skill, stamina, named, attack, damage"));
        }
        Ok(())
    })?;
    Ok(Ally { skill, stamina, ..ally })
}

pub fn enemy(given: [Option<u32>; 2], words: &mut Words) -> Result<Enemy, ParseError> {
    let mut enemy = Enemy::plain(0, 0);
    let (skill, stamina) = scores(given, words, "enemy", |words| enemy.clause(words))?;
    let enemy = Enemy { skill, stamina, ..enemy };
    enemy.check().map(|()| enemy)
}

impl Enemy {
    /// Reads one of an enemy's clauses, other than Skill and Stamina.
    pub(super) fn clause(&mut self, words: &mut Words) -> Result<(), ParseError> {
        if words.eat(&["named", "called"]) {
            self.name = Some(words.name(is_special_rule)?);
        } else if words.eat(&["together"]) {
            (self.together, self.in_turn) = (true, false);
        } else if words.eat(&["in turn"]) {
            (self.together, self.in_turn) = (true, true);
        } else if words.eat(&PICKS) {
            self.may_be_picked = true;
        } else if eats_attacks(words) {
            self.attacks = count(words, "attacks", limits::ATTACKS)?;
        } else if let Some(attacks) = counted_attacks(words) {
            self.attacks = attacks;
        } else if words.eat(&["yields at"]) {
            self.yields_at = Some(words.whole("the Stamina it yields at", limits::STAMINA)?);
            words.eat(&["stamina"]);
        } else if words.eat(&["falls on"]) {
            self.falls_on_hits = Some(hits(words)?);
        } else if words.eat(&["kills on"]) {
            self.kills_on_hits = Some(hits(words)?);
            self.in_a_row = words.eat(&["in a row"]);
        } else if words.eat(&["leaves after"]) {
            self.leaves_after_rounds = Some(rounds(words, 1)?);
        } else if words.eat(&["escape after"]) {
            self.escape_after_rounds = Some(rounds(words, 1)?);
        } else if words.eat(Keyword::MayEscape.spellings()) {
            self.may_escape(words)?;
        } else if words.eat(&["drains"]) {
            self.drains(words)?;
        } else if words.eat(Keyword::EachRound.spellings()) {
            self.each_round(words)?;
        } else if !modifier(words, &mut self.attack, &mut self.damage)? {
            let known = "skill, stamina, named, together, in turn, attack, attacks, damage, yields at, falls on, \
                kills on, leaves after, escape after, may escape, drains, each round, hero picks targets";
            return Err(words.none_of("an enemy's clause", known));
        }
        Ok(())
    }

    pub(super) fn may_escape(&mut self, words: &mut Words) -> Result<(), ParseError> {
        self.may_escape_after_rounds = Some(if words.eat(&["after"]) { rounds(words, 0)? } else { 0 });
        // A book goes on to say where to turn.
        words.trying(|words| {
            words.next_clause();
            words.eat(&["by turning to", "turn to"]).then(|| words.whole("a paragraph", 1..=u32::MAX).ok())?
        });
        Ok(())
    }

    pub(super) fn drains(&mut self, words: &mut Words) -> Result<(), ParseError> {
        let points = count(words, "the points drained", limits::DRAIN)?;
        let (score, drain) = match words.take() {
            Some(Score::Skill) => ("Skill", &mut self.drains_skill),
            Some(Score::Luck) => ("Luck", &mut self.drains_luck),
            Some(Score::Stamina) => {
                return Err(ParseError("a wound's Stamina is its damage, as in \"damage 3\"".into()));
            }
            None => return Err(words.none_of("a score to drain", "skill, luck")),
        };
        words.eat(&["point"]);
        let every_hits = match () {
            () if words.eat(&["every other hit", "every other wound"]) => 2,
            () if !words.eat(&["every"]) || words.eat(&["hit", "wound"]) => 1,
            () => hits(words)?,
        };
        if drain.replace(Drain { points, every_hits }).is_some() {
            return Err(ParseError(format!("this enemy already drains {score}; keep one of the two")));
        }
        // `drains 1 skill and 1 luck`.
        let goes_on = words.trying(|words| (words.eat(&["and"]) && words.sees_number()).then_some(()));
        goes_on.map_or(Ok(()), |()| self.drains(words))
    }

    pub(super) fn each_round(&mut self, words: &mut Words) -> Result<(), ParseError> {
        const EXAMPLE: &str = "each round 1 damage on 1 to 2";
        let mut hazard = Hazard::always(Amount::read(words, "the damage of each round", limits::HAZARD)?);
        words.expect(&["damage", "stamina"], EXAMPLE)?;
        if words.eat(&["on", "on a"]) {
            let lowest = words.whole("a face of the die", limits::FACES)?;
            let highest = if words.eat(&["or more"]) || words.trying(plus_sign).is_some() {
                6
            } else if words.eat(&["to"]) || (words.sees_number() && words.follows('-')) {
                words.whole("the highest face", lowest..=6)?
            } else if words.eat(&["or"]) {
                let fix = |_| ParseError(format!("give faces that are next to each other, as in \"{EXAMPLE}\""));
                words.whole("a face", lowest + 1..=(lowest + 1).min(6)).map_err(fix)?
            } else {
                lowest
            };
            (hazard.lowest_face, hazard.highest_face) = (lowest, highest);
        }
        match self.each_round.replace(hazard) {
            Some(_) => Err(ParseError("this enemy already does damage each round; keep one of the two".into())),
            None => Ok(()),
        }
    }

    /// Fails if the enemy's clauses contradict each other.
    pub(super) fn check(&self) -> Result<(), ParseError> {
        if self.yields_at.is_some_and(|at| at >= self.stamina) {
            let fix = "give \"yields at\" a lower number";
            return Err(ParseError(format!("with Stamina {} it would yield before the fight; {fix}", self.stamina)));
        }
        let last_round = self.leaves_after_rounds.into_iter().chain(self.escape_after_rounds).min();
        if self.may_escape_after_rounds.zip(last_round).is_some_and(|(first, last)| first >= last) {
            let fix = "give \"may escape after\" a lower number";
            return Err(ParseError(format!("its fight would be over before the hero may escape; {fix}")));
        }
        Ok(())
    }
}

/// Reads a `+`, which the tokeniser turns into "and".
fn plus_sign(words: &mut Words) -> Option<()> {
    (words.eat(&["and"]) && words.follows('+')).then_some(())
}

fn hits(words: &mut Words) -> Result<u32, ParseError> {
    let hits = words.ordinal(limits::COUNT).map_or_else(|| count(words, "hits", limits::COUNT), Ok)?;
    words.eat(&["hits", "wounds"]);
    Ok(hits)
}

fn rounds(words: &mut Words, least: u32) -> Result<u32, ParseError> {
    let range = least..=*limits::COUNT.end();
    let rounds = words.ordinal(range.clone()).map_or_else(|| count(words, "rounds", range), Ok)?;
    words.eat(&["rounds", "attack rounds"]);
    Ok(rounds)
}
