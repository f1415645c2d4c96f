//! The report of one run, roll by roll.

use serde_json::json;

use crate::{
    game::Narration,
    games::fantasy::{
        journal::{Journal, PlayedMove},
        rolls::Clash,
        route::Route,
        scenario::Move,
    },
    report::{Block, Report, ReportColor, Span, Stream, Tone, heading, headline, hint, plain, spans},
};

/// How many of the latest log entries a screen shows.
const MAX_ENTRIES_SHOWN: usize = 200;

pub fn report<'a>(route: &'a Route, journal: &'a Journal, telling: Narration) -> Report<'a> {
    let opening = Report::from_iter([journal.opening(route)]);
    match telling {
        Narration::Rolls(rolled) => opening.then(screen(route, journal, rolled)),
        _ => opening.then(print(route, journal)),
    }
}

fn print<'a>(route: &'a Route, journal: &'a Journal) -> Report<'a> {
    let rolls = |played: &PlayedMove| {
        let sides = played.dice.sides(&route.stages, &played.before);
        sides.map(|sides| sides.map(|([a, b], total)| format!("{a}+{b}: {total}"))).unwrap_or_default()
    };
    let (mut report, told) = (Report::default(), |played: &PlayedMove| played.text(&route.stages));
    report.blocks.extend(journal.entries.iter().enumerate().flat_map(move |(index, (round, played))| {
        let is_in_a_fight = route.stages.fight_at(&played.before).is_some();
        let columns = is_in_a_fight.then(|| "Round  Hero      Enemy     The hero".into());
        let [hero, enemy] = rolls(played);
        let line = match is_in_a_fight {
            true => format!("{round:5}  {hero:8}  {enemy:8}  {}", told(played)),
            false => format!("The hero {}", told(played)),
        };
        let top = journal.heading(route, index).map(|title| [heading(title)].into_iter().chain(columns));
        top.into_iter().flatten().chain([line.into()])
    }));
    report.add(heading(journal.ending()));
    let row = move |(round, played): &(u32, _)| {
        [round.to_string()].into_iter().chain(rolls(played)).chain([told(played)]).collect()
    };
    report.set_sheet(&["round", "hero", "enemy", "text"], journal.entries.iter().map(row));
    report.set(json!({ "outcome": journal.outcome(), "rounds": journal.entries.last().map(|(round, _)| round) }));
    let entry = move |(round, played): &(u32, PlayedMove)| {
        let [dice, luck_dice] =
            [&played.dice, &played.luck_dice].map(|throw| Some(throw.faces()).filter(|all| !all.is_empty()));
        json!({ "round": round, "dice": dice, "luck_dice": luck_dice, "text": told(played) })
    };
    Report { list: Some(("account", Stream::of(journal.entries.iter().map(entry)))), ..report }
}

fn screen(route: &Route, journal: &Journal, rolled: usize) -> Report<'static> {
    let key = "White dice are the hero's, and red the enemy's. Each pair is followed by its Attack Strength.";
    let mut blocks = vec![hint(key).into()];
    let shown = journal.entries.iter().enumerate().take(rolled + 1).skip(rolled.saturating_sub(MAX_ENTRIES_SHOWN));
    for (index, (round, played)) in shown {
        blocks.extend(journal.heading(route, index).map(heading));
        blocks.extend((index < rolled).then(|| with_dice(*round, played, route)));
    }
    blocks.extend((rolled >= journal.entries.len()).then(|| headline(journal.ending(), 18.0).into()));
    Report::from_iter(blocks)
}

fn with_dice(round: u32, played: &PlayedMove, route: &Route) -> Block {
    let round = route.stages.fight_at(&played.before).map_or(String::new(), |_| round.to_string());
    let mut spans = spans![plain(format!("{round:>3}")).tone(Tone::Monospace)];
    let inks = [(ReportColor::Grey(236), ReportColor::Grey(0)), (ReportColor::Crimson, ReportColor::Grey(255))];
    for ((pair, total), (body, pips)) in
        played.dice.sides(&route.stages, &played.before).into_iter().flatten().zip(inks)
    {
        spans.extend(pair.map(|face| Span::Die { face, body, pips }));
        spans.push(plain(format!("{total:<3}")).tone(Tone::Monospace).into());
    }
    let is_hurt = played.after.hero.scores.stamina < played.before.hero.scores.stamina;
    let ink = match played.made {
        Move::Clash(Clash::Won) | Move::Ally(Clash::Won) | Move::Passed(true) => ReportColor::Good,
        Move::Clash(Clash::Lost) | Move::Ally(Clash::Lost) | Move::Passed(false) => ReportColor::Bad,
        _ if is_hurt => ReportColor::Bad,
        _ => ReportColor::Grey(220),
    };
    spans.push(plain(played.text(&route.stages)).ink(ink).into());
    Block::line(spans)
}
