//! Reads the clauses that give a kit, armour, a helm or a skill.

use crate::{
    games::swordcraft::model::{Armour, Gear, Helm, Kit, Skill},
    text::{ParseError, Vocabulary, Words},
};

/// The gear that one statement mentions. A statement that names someone again leaves their other gear as it was.
#[derive(Default, PartialEq)]
pub struct GearChanges {
    pub kit: Option<Kit>,
    armour: Option<Armour>,
    helm: Option<Helm>,
    skill: Option<Skill>,
}

impl GearChanges {
    /// Reads an armour, a helm, a skill, or the `shield` of `spear, shield` (which is one kit). Returns whether it did.
    pub fn take(&mut self, words: &mut Words) -> Result<bool, ParseError> {
        let shielded = self.kit.and_then(|kit| words.trying(|words| with_what_follows(kit, words)));
        self.kit = shielded.or(self.kit);
        Ok(shielded.is_some()
            || take_into(&mut self.armour, words)?
            || take_into(&mut self.helm, words)?
            || take_into(&mut self.skill, words)?)
    }

    pub fn take_kit(&mut self, words: &mut Words) -> Result<(), ParseError> {
        let kit = words.choose()?;
        set(&mut self.kit, kit, words)
    }

    pub fn to(&self, gear: Gear) -> Gear {
        Gear {
            kit: self.kit.unwrap_or(gear.kit),
            armour: self.armour.unwrap_or(gear.armour),
            helm: self.helm.unwrap_or(gear.helm),
            skill: self.skill.unwrap_or(gear.skill),
        }
    }
}

/// Reads a kit, together with any shield that follows it.
pub fn read_kit(words: &mut Words) -> Result<Kit, ParseError> {
    let kit = words.choose()?;
    Ok(words.trying(|words| words.next_clause().then(|| with_what_follows(kit, words))?).unwrap_or(kit))
}

/// If a shield comes next, the kit that it makes together with `kit`.
fn with_what_follows(kit: Kit, words: &mut Words) -> Option<Kit> {
    words.eat(&["with", "with a", "n", "/"]);
    // A second weapon may start the name of a whole kit, as in `spear, sword and shield`.
    let is_a_shield =
        words.peeking(|words| words.eat(&["shield", "board", "round", "kite", "tower", "heater", "buckler"]));
    match words.take().filter(|_| is_a_shield)? {
        Kit::SwordAndShield => kit.estimate().with_a_shield,
        Kit::SwordAndBuckler if kit == Kit::Sword => Some(Kit::SwordAndBuckler),
        _ => None,
    }
}

fn take_into<V: Vocabulary>(slot: &mut Option<V>, words: &mut Words) -> Result<bool, ParseError> {
    words.take().map_or(Ok(false), |value| set(slot, value, words).map(|()| true))
}

/// Fills `slot`. A second, different value is an error, except in format 1, where the later wins with a warning.
fn set<V: Vocabulary>(slot: &mut Option<V>, later: V, words: &mut Words) -> Result<(), ParseError> {
    let Some(earlier) = slot.replace(later).filter(|&earlier| earlier != later) else { return Ok(()) };
    let both = format!("both \"{}\" and \"{}\" are given", earlier.name(), later.name());
    if !words.in_format_1 {
        return Err(ParseError(format!("{both}; keep one, or put \"or\" before a fighter's second kit")));
    }
    words.warn(format!("{both}; the later wins"));
    Ok(())
}

/// Reads an armour with or without the word "armour", as in `gold armour half`.
pub fn bare_armour(words: &mut Words) -> Result<Armour, ParseError> {
    let bare = words.take().or_else(|| Armour::ALL.iter().copied().find(|&armour| words.eat(&[bare_name(armour)])));
    bare.ok_or_else(|| {
        let names: Vec<_> = Armour::ALL.iter().map(|&armour| bare_name(armour)).collect();
        words.unknown(Armour::WHAT, &names, &names.join(", "))
    })
}

/// An armour's name without the word "armour".
pub fn bare_name(armour: Armour) -> &'static str {
    if armour == Armour::None { "none" } else { armour.name().trim_end_matches(" armour") }
}
