//! The plan as one chat message.

use super::{Card, ListEntry};
use crate::{
    games::swordcraft::{deployment::SquadSpec, model::Hand},
    text::Vocabulary,
};

/// Discord's limit on a message, in UTF-16 code units.
const MAX_LENGTH: usize = 2000;

/// How much the message says about each squad's people, from most to least.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Kits,
    Names,
    Counts,
}

impl Card<'_> {
    /// The most detailed message that fits the limit. No name can mention a user or start markup: names have no such
    /// characters, and never start a line.
    pub fn message(&self) -> String {
        let ((doctrine, summary), squads) = (self.doctrine(), Vec::from_iter(self.deployment.our_squads()));
        let opening = format!(
            "Plan: {}\n{}.\nDoctrine: {}.\n{}\nEach rank is from our left to our right.",
            unlinked(self.title()),
            self.chance(),
            unlinked(&format!("{doctrine}. {summary}")),
            self.enemy()
        );
        let message = |(detail, shown): (Detail, usize)| {
            let more = (shown < squads.len()).then(|| format!("And {} more squads.", squads.len() - shown));
            let lines = squads[..shown].iter().map(|squad| self.squad_line(squad, detail));
            [opening.clone()]
                .into_iter()
                .chain(lines)
                .chain(more)
                .chain(self.game().into_iter().chain(self.orders()).map(|order| unlinked(&order)))
                .collect::<Vec<_>>()
                .join("\n")
        };
        let shorter = (0..=squads.len()).rev().map(|shown| (Detail::Counts, shown));
        let mut messages =
            [Detail::Kits, Detail::Names].map(|detail| (detail, squads.len())).into_iter().chain(shorter).map(message);
        messages.find(|message| message.encode_utf16().count() + 1 < MAX_LENGTH).unwrap_or(opening)
    }

    fn squad_line(&self, squad: &SquadSpec, detail: Detail) -> String {
        let names = detail < Detail::Counts;
        let describe = |ListEntry { first, count }: ListEntry| {
            let Some(name) = first.name.as_deref().filter(|_| names) else {
                return format!("{count} {}", first.gear.kit);
            };
            let notes = [
                (detail == Detail::Kits, first.gear.kit.name()),
                (first.hand == Hand::Left, "lefty"),
                (self.is_a_maybe(first), "maybe"),
            ];
            let notes: Vec<_> = notes.into_iter().filter(|&(is_so, _)| is_so).map(|(_, note)| note).collect();
            unlinked(name) + &if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) }
        };
        let has_names = names && squad.fighters().any(|id| self.deployment.fighter(id).name.is_some());
        let ranks = squad.ranks.places().chunk_by(|a, b| !has_names || (a.tier == b.tier && a.offset.x < b.offset.x));
        let ranks =
            ranks.map(|rank| self.entries(rank, names).into_iter().map(describe).collect::<Vec<_>>().join(", "));
        format!(
            "• {}, {}: {}.",
            unlinked(&squad.name),
            self.task(squad),
            ranks.collect::<Vec<_>>().join(". Behind them: ")
        )
    }
}

/// Replaces the dot in the likes of `ash.io` with a lookalike, so that chat programs do not make it a link.
fn unlinked(name: &str) -> String {
    let joins = |at: usize| name[at + 1..].chars().take(2).filter(|c| c.is_alphanumeric()).count() == 2;
    name.char_indices().map(|(at, c)| if c == '.' && joins(at) { '\u{2024}' } else { c }).collect()
}
