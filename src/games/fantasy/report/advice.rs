//! When to test Luck: now, and at every Stamina that the fight could come to.

use serde_json::json;

use crate::{
    game::Game,
    games::fantasy::{advice::*, route::Route, words},
    report::*,
};

/// A map shows the highest this many Stamina scores each way.
const PRINTED_SIDE: usize = 36;
const SCREEN_SIDE: u32 = 30;
/// A test that gains or costs this much has the strongest colour.
const HOTTEST: f64 = 0.15;

pub fn report<'a>(route: &Route, advice: &'a Advice, medium: Medium) -> Report<'a> {
    if medium == Medium::Print { print(route, advice) } else { screen(advice) }
}

fn print<'a>(route: &Route, advice: &'a Advice) -> Report<'a> {
    let (now, present, foe) = (advice.now, advice.at_present(), route.fights[0].foes[0].name());
    let (across, title) = (advice.map[0].len(), route.scenario.header.title(Route::PROFILE.name));
    let (skipped, width) = (across.saturating_sub(PRINTED_SIDE), across.to_string().len().max(2) + 1);
    let scores =
        format!(": Stamina {} and Luck {}, against {foe} at Stamina {}", now.stamina, now.luck, now.target_stamina);
    let when = format!("When to test, at Luck {}", now.luck);
    let mut report = Report::from_iter([
        Block::sentence(spans![strong(title), scores]),
        Block::Gap,
        format!("If you win the round, {}.", words::advice(present.won)).into(),
        format!("If you lose it, {}.", words::advice(present.lost)).into(),
        Block::Gap,
        Block::sentence(spans![strong(when), ": your Stamina down, the enemy's across"]),
        "W after winning a round, L after losing one, B after both".into(),
        format!("   {}", (skipped + 1..=across).map(|theirs| format!("{theirs:width$}")).collect::<String>()).into(),
    ]);
    for (stamina, row) in advice.map.iter().enumerate().rev().take(PRINTED_SIDE) {
        let mark =
            |of: &Choices| [["·", "W"], ["L", "B"]][of.lost.should_test() as usize][of.won.should_test() as usize];
        let marks: String = row[skipped..].iter().map(|cell| format!("{:>width$}", mark(cell))).collect();
        report.add(format!("{:3}{marks}", stamina + 1));
    }

    let rows = (1_u32..).zip(&advice.map);
    let cells = rows.flat_map(|(stamina, row)| (1_u32..).zip(row).map(move |(theirs, &cell)| (stamina, theirs, cell)));
    let rows = cells.clone().flat_map(|(stamina, theirs, cell)| {
        [("won", cell.won), ("lost", cell.lost)].map(|(round, of)| {
            let tested = of.tested.map(|chance| chance.to_string()).unwrap_or_default();
            let cells: [&dyn ToString; _] = [&stamina, &theirs, &round, &of.should_test(), &tested, &of.untested];
            cells.map(ToString::to_string).into()
        })
    });
    report.set_sheet(&["stamina", "enemy_stamina", "round", "test", "tested", "untested"], rows);
    let entry = |(stamina, theirs, cell): (u32, u32, Choices)| {
        let choice = |of: Choice| json!({ "test": of.should_test(), "tested": of.tested, "untested": of.untested });
        json!({ "stamina": stamina, "enemy_stamina": theirs, "won": choice(cell.won), "lost": choice(cell.lost) })
    };
    report.set(json!({ "luck": now.luck, "now": entry((now.stamina, now.target_stamina, present)) }));
    Report { list: Some(("map", Stream::of(cells.map(entry)))), ..report }
}

fn screen(advice: &Advice) -> Report<'static> {
    let clashes: [(&str, fn(Choices) -> Choice); 2] = [("win", |of| of.won), ("lose", |of| of.lost)];
    let map = |(verb, pick): (&str, fn(Choices) -> Choice)| {
        let shown =
            [advice.now.stamina, advice.now.target_stamina].map(|most| most.saturating_sub(SCREEN_SIDE) + 1..=most);
        let map = HeatMap::new(shown, 20.0, |stamina, theirs| {
            let choice = pick(advice.map[stamina as usize - 1][theirs as usize - 1]);
            let heat = (choice.worth().abs() / HOTTEST).sqrt().min(1.0);
            let (heat, text) = if choice.should_test() { (heat.max(0.3), "•") } else { (-heat, "") };
            let hover = format!("Stamina {stamina} against {theirs}: {}", words::advice(choice));
            HeatCell { heat, text: text.into(), hover }
        });
        vec![heading(format!("When you {verb} a round, at Luck {}", advice.now.luck)), Block::HeatMap(map)]
    };
    let now =
        clashes.map(|(verb, pick)| format!("If you {verb} the round, {}.", words::advice(pick(advice.at_present()))));
    let key = "Your Stamina is down and the enemy's across. A dot on green means test; orange means that a test would cost you.";
    Report::from_iter(now.map(|sentence| headline(sentence, 15.0))).then(Report::from_iter([
        hint("For the first enemy, counting all that comes after and the best use of Luck from then on.").into(),
        Block::Columns { room: 560.0, columns: clashes.map(map).into() },
        hint(key).into(),
    ]))
}
