//! One fight, roll by roll.

use serde_json::json;

use crate::{
    game::Telling,
    games::fantasy::{route::Route, rules::*, sampled::*},
    report::*,
};

/// A screen shows only the latest exchanges.
const MOST_SHOWN: usize = 200;

pub fn report<'a>(route: &'a Route, journal: &'a Journal, telling: Telling) -> Report<'a> {
    let opening = Report::from_iter([journal.opening(route)]);
    match telling {
        Telling::Rolls(rolled) => opening.then(screen(route, journal, rolled)),
        _ => opening.then(print(route, journal)),
    }
}

fn print<'a>(route: &'a Route, journal: &'a Journal) -> Report<'a> {
    let rolls = |exchange: &Exchange| match exchange.dice.zip(exchange.totals(route, journal.hero)) {
        Some(([a, b, c, d], (hero, enemy))) => [format!("{a}+{b}: {hero}"), format!("{c}+{d}: {enemy}")],
        None => Default::default(),
    };
    let (mut report, told) = (Report::default(), |exchange: &Exchange| exchange.text(route, journal.hero));
    report.blocks.extend(journal.exchanges.iter().enumerate().flat_map(move |(index, exchange)| {
        let columns = |title| [heading(title), "Round  Hero      Enemy     The hero".into()];
        let [hero, enemy] = rolls(exchange);
        let line = format!("{:5}  {hero:8}  {enemy:8}  {}", exchange.round, told(exchange));
        journal.heading(route, index).into_iter().flat_map(columns).chain([line.into()])
    }));
    report.add(heading(journal.ending(route)));
    let row = move |of: &Exchange| [of.round.to_string()].into_iter().chain(rolls(of)).chain([told(of)]).collect();
    report.set_sheet(&["round", "hero", "enemy", "text"], journal.exchanges.iter().map(row));
    report.set(json!({ "outcome": journal.outcome(route), "rounds": journal.exchanges.last().map(|last| last.round) }));
    let entry =
        move |of: &Exchange| json!({ "round": of.round, "dice": of.dice, "luck_dice": of.luck_dice, "text": told(of) });
    Report { list: Some(("account", Stream::of(journal.exchanges.iter().map(entry)))), ..report }
}

fn screen(route: &Route, journal: &Journal, rolled: usize) -> Report<'static> {
    let key = "White dice are the hero's, and red the enemy's. Each pair is followed by its Attack Strength.";
    let mut blocks = vec![hint(key).into()];
    let shown = journal.exchanges.iter().enumerate().take(rolled + 1).skip(rolled.saturating_sub(MOST_SHOWN));
    for (index, exchange) in shown {
        blocks.extend(journal.heading(route, index).map(heading));
        blocks.extend((index < rolled).then(|| with_dice(exchange, route, journal.hero)));
    }
    blocks.extend((rolled >= journal.exchanges.len()).then(|| headline(journal.ending(route), 18.0).into()));
    Report::from_iter(blocks)
}

fn with_dice(exchange: &Exchange, route: &Route, hero: usize) -> Block {
    let mut spans = spans![plain(format!("{:3}", exchange.round)).tone(Tone::Monospace)];
    if let Some(([a, b, c, d], (own, theirs))) = exchange.dice.zip(exchange.totals(route, hero)) {
        let throws = [([a, b], own, Ink::Grey(236), Ink::Grey(0)), ([c, d], theirs, Ink::Crimson, Ink::Grey(255))];
        for (pair, total, body, pips) in throws {
            spans.extend(pair.map(|face| Span::Die { face, body, pips }));
            spans.push(plain(format!("{total:<3}")).tone(Tone::Monospace).into());
        }
    }
    let ink = match exchange.clash {
        Clash::Won => Ink::Good,
        Clash::Drawn => Ink::Grey(220),
        Clash::Lost => Ink::Bad,
    };
    spans.push(plain(exchange.text(route, hero)).ink(ink).into());
    Block::line(spans)
}
