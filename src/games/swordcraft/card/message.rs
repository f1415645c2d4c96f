//! The plan as one chat message.

use super::{
    Card,
    rows::{Entry, entries, ranks},
};
use crate::{
    games::swordcraft::{deployment::SquadSpec, model::Hand},
    text::Vocabulary,
};

/// Discord's limit on a message, in UTF-16 code units.
const MAX_LENGTH: usize = 2000;

/// The most sentences of the plan that it gives.
const MOST_SENTENCES: usize = 10;
/// A longer link would leave too little room for the plan.
const LONGEST_LINK: usize = 1200;

/// How much the message says about each squad's people, from most to least.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Kits,
    Names,
    Counts,
}

impl Card<'_> {
    /// The most detailed message that fits the limit, ending with `link` if there is room. No name can mention a user
    /// or start markup: names have no such characters, and never start a line.
    pub fn message(&self, link: Option<&str>) -> String {
        let squads = Vec::from_iter(self.deployment.our_squads());
        let link = link.filter(|link| link.len() <= LONGEST_LINK).map(|link| format!("Find your place: {link}"));
        let and_more = |count: usize, what: &str| (count > 0).then(|| format!("And {count} more {what}."));
        let message = |(detail, sentences, shown): (Detail, usize, usize)| {
            let plan = (1..).zip(&self.sentences[..sentences]).map(|(number, it)| format!("{number}. {}.", it.words));
            let lines = [format!("Plan: {}", self.title())]
                .into_iter()
                .chain(plan)
                .chain(and_more(self.sentences.len() - sentences, "orders"))
                .chain([self.game(), "Each rank is from our left to our right.".into()])
                .chain(squads[..shown].iter().map(|squad| self.squad_line(squad, detail)))
                .chain(and_more(squads.len() - shown, "squads"))
                .chain(self.reasons().filter(|_| detail == Detail::Kits))
                .chain(self.chance());
            Vec::from_iter(lines.map(|line| unlinked(&line)).chain(link.clone())).join("\n")
        };
        let sentences = self.sentences.len().min(MOST_SENTENCES);
        let fullest = [Detail::Kits, Detail::Names].map(|detail| (detail, sentences, squads.len()));
        let fewer_squads = (0..=squads.len()).rev().map(|shown| (Detail::Counts, sentences, shown));
        let fewer_sentences = (0..sentences).rev().map(|sentences| (Detail::Counts, sentences, 0));
        let mut messages = fullest.into_iter().chain(fewer_squads).chain(fewer_sentences).map(message);
        messages.find(|message| message.encode_utf16().count() + 1 < MAX_LENGTH).unwrap_or_else(|| self.title())
    }

    fn squad_line(&self, squad: &SquadSpec, detail: Detail) -> String {
        let describe = |Entry { first, name, count, .. }: Entry| {
            let Some(name) = name else { return format!("{count} {}", first.gear.kit) };
            let notes = [
                (detail == Detail::Kits, first.gear.kit.name()),
                (first.hand == Hand::Left, "lefty"),
                (self.is_a_maybe(name), "maybe"),
            ];
            let notes: Vec<_> = notes.into_iter().filter(|&(is_so, _)| is_so).map(|(_, note)| note).collect();
            if notes.is_empty() { name.into() } else { format!("{name} ({})", notes.join(", ")) }
        };
        let names = detail < Detail::Counts;
        let rank = |rank| Vec::from_iter(entries(self.deployment, rank, names).into_iter().map(describe)).join(", ");
        let task = self.deployment.own_task(squad).unwrap_or_else(|| squad.job());
        let ranks = Vec::from_iter(ranks(self.deployment, squad, names).map(rank));
        format!("• {}, {task}: {}.", squad.name, ranks.join(". Behind them: "))
    }
}

/// Replaces the dot in the likes of `ash.io` with a lookalike, so that chat programs do not make it a link.
fn unlinked(name: &str) -> String {
    let joins = |at: usize| name[at + 1..].chars().take(2).filter(|c| c.is_alphanumeric()).count() == 2;
    name.char_indices().map(|(at, c)| if c == '.' && joins(at) { '\u{2024}' } else { c }).collect()
}
