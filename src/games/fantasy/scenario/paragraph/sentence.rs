//! Works out what one sentence of a book does, from the phrases in it.
//!
//! A rule is a phrase that says when, and one that says what happens. A sentence is read only if nothing in it is left
//! over that could be a rule, or could qualify the one that was found.

use std::ops::RangeInclusive;

use super::wording::{Meaning, Phrase, WORDING};
use crate::games::fantasy::{
    rolls::MAX_EVENT_DICE,
    scenario::{self, Amount, Change, DEFAULT_DAMAGE, Drain, Event, Score, limits},
};

/// A rule for the fight that a paragraph describes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FightRule {
    InTurn,
    Together,
    PicksTargets,
    AsOne,
    /// The hero is hampered, by as much as another rule says.
    Handicap,
    MayEscape {
        after_rounds: u32,
    },
    /// The enemy's lead in Attack Strength grows by this much.
    Attack(i32),
    Attacks(u32),
    Damage(Amount),
    Drains(Score, Drain),
    EachRound(Amount),
    YieldsAt(u32),
    FallsOn(u32),
    LeavesAfter(u32),
    KillsOn {
        hits: u32,
        in_a_row: bool,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    Fight(FightRule),
    Event(Event),
    /// A test, whose outcome another phrase must give.
    Test(scenario::Test),
    /// What is lost if the test fails. No changes is death.
    OnFailing(Vec<Change>),
}

/// How far into its paragraph a sentence is.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Place {
    /// Before any enemy's scores, where the story is.
    #[default]
    Story,
    /// After the scores, where the fight's rules are.
    Fight,
    /// After the fight has been said to be over.
    Aftermath,
}

#[derive(Default)]
pub struct Sentence {
    /// None, if it is narrative.
    pub effects: Vec<Effect>,
    /// It says where to turn.
    pub has_an_exit: bool,
    /// It is about what follows a win.
    pub is_after_a_win: bool,
    /// It has a condition that was not read, which may hold for the next sentence too.
    pub is_conditional: bool,
    /// The words that no phrase accounts for.
    pub rest: String,
}

/// A sentence gives a rule that cannot be read. This is a statement for a rule of its kind, or several with `|` between.
pub struct Unread(pub &'static str);

impl Sentence {
    pub fn read(text: &str, place: Place) -> Result<Self, Unread> {
        let (phrases, rest) = WORDING.find(text);
        let found = Found { phrases, rest, place };
        if found.has(Meaning::Unreadable) {
            return Err(Unread("then hero damage 3"));
        } else if let Some(cure) = WORDING.cure_for(&found.rest) {
            return Err(Unread(cure));
        }
        // A way out names the kind of rule better than when it comes does.
        let escapes = found.has(Meaning::Escape).then_some("enemy 7/6, may escape after 3 rounds");
        let cure = escapes.or_else(|| found.phrases.iter().find_map(|phrase| cure_for(phrase.meaning)));
        let effects = found.effects().ok_or(Unread(cure.unwrap_or("lose 2 stamina")))?;
        let (has_an_exit, is_after_a_win) = (found.has(Meaning::Exit), found.has(Meaning::Won));
        let is_conditional = found.is_conditional() && !has_an_exit;
        Ok(Self { effects, has_an_exit, is_after_a_win, is_conditional, rest: found.rest })
    }
}

/// The phrases of a sentence, the words left over, and where it stands. A method gives `None` for what cannot be read.
struct Found {
    phrases: Vec<Phrase>,
    rest: String,
    place: Place,
}

impl Found {
    fn has(&self, meaning: Meaning) -> bool {
        self.phrases.iter().any(|phrase| phrase.meaning == meaning)
    }

    fn is_conditional(&self) -> bool {
        self.has(Meaning::Choice) || WORDING.conditions.is_match(&self.rest)
    }

    fn is_a_melee(&self) -> bool {
        self.has(Meaning::Together) || self.has(Meaning::Picks)
    }

    fn effects(&self) -> Option<Vec<Effect>> {
        use Meaning::*;
        let triggers = self.triggers();
        let deeds = deeds(&self.phrases, self.place, triggers.is_empty())?;
        if self.is_a_melee() && (!deeds.is_empty() || self.is_conditional() || WORDING.denials.is_match(&self.rest)) {
            return None;
        }
        // What is left has an underscore for each phrase that was found.
        if self.has(InTurn) && ["not _", "never _", "n t _"].iter().any(|denial| self.rest.contains(denial)) {
            return None;
        }
        let whole_rules = [
            (InTurn, FightRule::InTurn),
            (AsOne, FightRule::AsOne),
            (Together, FightRule::Together),
            (Picks, FightRule::PicksTargets),
            (Handicap, FightRule::Handicap),
        ];
        let whole_rules = whole_rules.into_iter().filter(|&(meaning, _)| self.has(meaning));
        let others = if deeds.is_empty() { self.endings(&triggers)? } else { self.doings(deeds, &triggers)? };
        Some(whole_rules.map(|(_, rule)| Effect::Fight(rule)).chain(others).collect())
    }

    /// The phrases that say when, without those that another phrase implies.
    fn triggers(&self) -> Vec<Phrase> {
        use Meaning::*;
        let is_implied = |meaning| match meaning {
            EachRound => self.is_a_melee() || self.has(Attacks),
            ThisFight => self.phrases.iter().any(|other| other.meaning.is_a_trigger() && other.meaning != ThisFight),
            _ => false,
        };
        self.phrases
            .iter()
            .copied()
            .filter(|phrase| phrase.meaning.is_a_trigger() && !is_implied(phrase.meaning))
            .collect()
    }

    /// The rules of a sentence in which nothing happens but perhaps a turn to another paragraph, which ends the fight.
    fn endings(&self, triggers: &[Phrase]) -> Option<Vec<Effect>> {
        use Meaning::*;
        // After the scores, a way out on some other condition may cut the fight short.
        let may_end_it = self.place != Place::Story && self.has(Exit) && triggers.is_empty() && self.is_conditional();
        if may_end_it || self.has(Instead) || self.has(OnTop) {
            return None;
        }
        let mut effects = Vec::new();
        for trigger in triggers {
            let count = || figure(trigger, limits::COUNT).filter(|_| self.has(Exit) && !self.is_conditional());
            effects.push(Effect::Fight(match trigger.meaning {
                Won | Lost | ThisFight | Choice => continue,
                // Whoever passes and turns elsewhere may miss the fight.
                Passed if !self.has(Exit) => continue,
                ReducedTo if figure(trigger, 0..=0).is_some() => continue,
                ReducedTo => FightRule::YieldsAt(count()?),
                HeroHits => FightRule::FallsOn(count()?),
                AfterRounds => FightRule::LeavesAfter(count()?),
                _ => return None,
            }));
        }
        Some(effects)
    }

    /// The effects of a sentence in which something happens, on one trigger at most.
    fn doings(&self, deeds: Vec<Deed>, triggers: &[Phrase]) -> Option<Vec<Effect>> {
        use Meaning::*;
        // In the story, a bare "you can escape" may be only a thought.
        let is_an_offer = deeds.len() == 1 && (self.place != Place::Story || self.has(Exit) || !triggers.is_empty());
        let is_unclear = triggers.len() > 1
            || WORDING.qualifiers.is_match(&self.rest)
            || (self.has(Damage) && WORDING.the_hero.is_match(&self.rest))
            || (self.has(Escape) && !is_an_offer);
        if is_unclear {
            return None;
        }
        let wound = match (self.has(OnTop), self.has(Instead)) {
            (true, _) => WoundWording::OnTop,
            (_, true) => WoundWording::Instead,
            _ => WoundWording::Plain,
        };
        let effects = deeds.into_iter().map(|deed| deed.effects(triggers.first(), wound));
        Some(effects.collect::<Option<Vec<_>>>()?.concat())
    }
}

/// A statement for the kind of rule that has this phrase in it.
fn cure_for(meaning: Meaning) -> Option<&'static str> {
    use Meaning::*;
    Some(match meaning {
        ReducedTo => "enemy 7/6, yields at 2",
        HeroHits => "enemy 7/6, falls on 2 hits",
        AfterRounds => "enemy 7/6, leaves after 3 rounds",
        EveryHits => "enemy 7/6, drains 1 skill every 3 hits",
        HitsInARow => "enemy 7/6, kills on 2 hits in a row",
        Hits | Death => "enemy 7/6, kills on 1 hit",
        Failed | Passed | Test => "test luck or lose 2 stamina",
        EachRound => "enemy 7/6, each round 1 damage",
        Gain => "gain 4 stamina",
        Penalty | Bonus | EnemyBonus => "enemy 7/6, attack 2",
        Damage | Instead | OnTop => "enemy 7/6, damage 3|then hero damage 1",
        Picks | Together => "enemy 7/6, together",
        _ => return None,
    })
}

/// A phrase's figure, if it has no dice and is in range.
fn figure(phrase: &Phrase, range: RangeInclusive<u32>) -> Option<u32> {
    points(phrase.amount?, range)
}

fn points(amount: Amount, range: RangeInclusive<u32>) -> Option<u32> {
    Some(amount.least()).filter(|points| !amount.is_rolled() && range.contains(points))
}

/// How a sentence sets a loss of Stamina beside a wound's usual damage.
#[derive(Clone, Copy, PartialEq)]
enum WoundWording {
    Plain,
    Instead,
    OnTop,
}

/// A phrase that says what happens, with all the changes of a loss or a gain.
struct Deed {
    phrase: Phrase,
    changes: Vec<Change>,
}

/// What happens in a sentence. `None` if a figure is out of range, or a score is changed twice.
fn deeds(phrases: &[Phrase], place: Place, is_untriggered: bool) -> Option<Vec<Deed>> {
    use Meaning::*;
    let is_a_deed = |phrase: &&Phrase| match phrase.meaning {
        // A threat in the story, or the end of a fight that is lost.
        Death => !(is_untriggered && place == Place::Story) && phrases.iter().all(|other| other.meaning != Lost),
        meaning => meaning.is_a_deed(),
    };
    let mut deeds = Vec::<Deed>::new();
    for &phrase in phrases.iter().filter(is_a_deed) {
        let is_in_range = |Amount { dice, plus }| match dice {
            0 => limits::STAMINA.contains(&(plus as u32)),
            _ => dice <= MAX_EVENT_DICE && limits::ATTACK.contains(&plus),
        };
        phrase.amount.is_none_or(is_in_range).then_some(())?;
        let change = phrase.score.zip(phrase.amount).map(|(score, amount)| Change { score, amount });
        match (phrase.meaning, &mut deeds[..]) {
            (More, [only])
                if !only.changes.is_empty() && only.changes.iter().all(|other| Some(other.score) != phrase.score) =>
            {
                only.changes.extend(change)
            }
            (More, _) => return None,
            _ => deeds.push(Deed { phrase, changes: Vec::from_iter(change) }),
        }
    }
    // A test comes before what follows from it.
    let test = deeds.iter().position(|deed| deed.phrase.meaning == Test).unwrap_or(0);
    deeds.rotate_left(test);
    Some(deeds)
}

impl Deed {
    /// `None` if this deed on this trigger is no rule that Skirmish has.
    fn effects(self, trigger: Option<&Phrase>, wound: WoundWording) -> Option<Vec<Effect>> {
        use Meaning::*;
        let (when, count) = (trigger.map(|when| when.meaning), trigger.and_then(|when| figure(when, limits::COUNT)));
        let lead = || figure(&self.phrase, limits::DRAIN).map(|points| points as i32);
        let is_on_every_hit = when == Some(Hits) && trigger.is_some_and(|when| when.amount.is_none());
        let rule = match (when, self.phrase.meaning) {
            (None | Some(Failed), Test) => return Some(vec![Effect::Test(scenario::Test::of(self.phrase.score?))]),
            (Some(Failed), Loss | Death) => return Some(vec![Effect::OnFailing(self.changes)]),
            (None | Some(Won), Loss | Gain) if wound == WoundWording::Plain => {
                let is_a_gain = self.phrase.meaning == Gain;
                return Some(vec![Effect::Event(Event { test: None, is_a_gain, changes: self.changes })]);
            }
            (Some(Hits | EveryHits), Loss | FurtherLoss) if is_on_every_hit || when == Some(EveryHits) => {
                let wound = if self.phrase.meaning == FurtherLoss { WoundWording::OnTop } else { wound };
                let every_hits = if is_on_every_hit { 1 } else { count? };
                return self
                    .changes
                    .iter()
                    .map(|&change| on_a_hit(change, every_hits, wound).map(Effect::Fight))
                    .collect();
            }
            (Some(Hits), Damage) if is_on_every_hit => {
                on_a_hit(Change { score: Score::Stamina, amount: self.phrase.amount? }, 1, wound)?
            }
            (None | Some(ThisFight), Damage) if wound == WoundWording::Instead => {
                FightRule::Damage(self.phrase.amount?)
            }
            (Some(Hits), Death) if is_on_every_hit => FightRule::KillsOn { hits: 1, in_a_row: false },
            (Some(Hits | HitsInARow), Death) => FightRule::KillsOn { hits: count?, in_a_row: when == Some(HitsInARow) },
            (None | Some(ThisFight | EachRound), Penalty | EnemyBonus) => FightRule::Attack(lead()?),
            (None | Some(ThisFight | EachRound), Bonus) => FightRule::Attack(-lead()?),
            (Some(ThisFight | EachRound), Loss | Gain) => match (&self.changes[..], when?, self.phrase.meaning) {
                ([Change { score: Score::Skill, .. }], ThisFight, Loss) => FightRule::Attack(lead()?),
                ([Change { score: Score::Skill, .. }], ThisFight, _) => FightRule::Attack(-lead()?),
                (&[Change { score: Score::Stamina, amount }], EachRound, Loss) if wound != WoundWording::Instead => {
                    FightRule::EachRound(amount)
                }
                _ => return None,
            },
            (None | Some(ThisFight), Escape) => FightRule::MayEscape { after_rounds: 0 },
            (Some(AfterRounds), Escape) => FightRule::MayEscape { after_rounds: count? },
            (None | Some(ThisFight), Attacks) => FightRule::Attacks(figure(&self.phrase, limits::ATTACKS)?),
            _ => return None,
        };
        Some(vec![Effect::Fight(rule)])
    }
}

/// The rule for a loss that comes with an enemy's wounds.
fn on_a_hit(Change { score, amount }: Change, every_hits: u32, wound: WoundWording) -> Option<FightRule> {
    match score {
        Score::Stamina if every_hits > 1 => None,
        Score::Stamina if wound == WoundWording::OnTop => {
            let amount = Amount { plus: amount.plus + DEFAULT_DAMAGE.plus, ..amount };
            limits::ATTACK.contains(&amount.plus).then_some(FightRule::Damage(amount))
        }
        Score::Stamina => Some(FightRule::Damage(amount)),
        _ if wound == WoundWording::Instead => None,
        _ => Some(FightRule::Drains(score, Drain { points: points(amount, limits::DRAIN)?, every_hits })),
    }
}
