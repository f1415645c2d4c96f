//! The advice report: what to do now, and a map of when to test Luck at each Stamina of the hero and the enemy.

use serde_json::{Value, json};

use crate::{
    game::Game,
    games::fantasy::{
        advice::{Advice, Decision, Exchange, LuckChoice, LuckChoices},
        route::Route,
        rules::RouteState,
    },
    report::{Block, HeatCell, HeatMap, Medium, Report, Stream, heading, headline, hint, spans, strong},
};

/// The most rows or columns in a printed map. The highest Stamina values are shown.
const PRINTED_MAP_SIZE: usize = 36;
/// The most rows or columns in a map on screen.
const SCREEN_MAP_SIZE: u32 = 30;
/// The change in the chance of surviving at which a cell has its strongest colour.
const FULL_COLOUR_GAIN: f64 = 0.15;

pub fn report<'a>(route: &Route, advice: &'a Advice, medium: Medium) -> Report<'a> {
    if medium == Medium::Print { print(route, advice) } else { screen(route, advice) }
}

fn print<'a>(route: &Route, advice: &'a Advice) -> Report<'a> {
    let (title, at) =
        (route.scenario.header.title(Route::PROFILE.name), advice.exchange.as_ref().map(|exchange| &exchange.at));
    // A meal that is advised has not been eaten yet.
    let shown = advice.decisions.first().map(|first| &first.at).or(at).unwrap_or(&route.heroes[0].start);
    let against =
        at.and_then(|at| enemy(route, at)).map(|(name, stamina)| format!(", against {name} at Stamina {stamina}"));
    let scores = format!(
        ": Stamina {} and Luck {}{}",
        shown.hero.scores.stamina,
        shown.hero.scores.luck,
        against.unwrap_or_default()
    );
    let mut report = Report::from_iter([Block::sentence(spans![strong(title), scores]), Block::Gap]);
    report.blocks.extend(advice.sentences(route));
    // A plain exchange has its chances in its own sentences.
    report.blocks.extend((at.is_none() || !advice.decisions.is_empty()).then(|| advice.outlook()));
    let map = advice.exchange.as_ref().map_or(&[][..], |exchange| &exchange.map);
    if let Some((at, across)) = at.zip(map.first().map(Vec::len)) {
        report.blocks.extend(printed_map(map, at.hero.scores.luck, across));
    }

    let rows = (1_u32..).zip(map);
    let cells = rows.flat_map(|(stamina, row)| (1_u32..).zip(row).map(move |(theirs, &cell)| (stamina, theirs, cell)));
    let now = advice
        .exchange
        .as_ref()
        .and_then(|next| Some((next.at.hero.scores.stamina, enemy(route, &next.at)?.1, next.now)));
    let rows = cells.clone().chain(now.filter(|_| map.is_empty())).flat_map(|(stamina, theirs, cell)| {
        [("won", cell.won), ("lost", cell.lost)].map(|(round, choice)| {
            let tested = choice.tested.map(|chance| chance.to_string()).unwrap_or_default();
            let cells: [&dyn ToString; _] = [&stamina, &theirs, &round, &choice.may_pay(), &tested, &choice.untested];
            cells.map(ToString::to_string).into()
        })
    });
    report.set_sheet(&["stamina", "enemy_stamina", "round", "test", "tested", "untested"], rows);
    let choice = |choice: LuckChoice| {
        let mut fields = json!({ "test": choice.may_pay(), "tested": choice.tested, "untested": choice.untested });
        if let Some(totals) = choice.totals() {
            fields["on_rolls"] = totals.into();
        }
        fields
    };
    let entry = move |(stamina, theirs, cell): (u32, u32, LuckChoices)| json!({ "stamina": stamina, "enemy_stamina": theirs, "won": choice(cell.won), "lost": choice(cell.lost) });
    let decision = |decision: &Decision| {
        let options = decision.options.iter().map(|(made, chance)| json!({ "move": made.to_string(), "hero": chance }));
        json!({ "best": decision.best().to_string(), "options": options.collect::<Value>() })
    };
    report.set(json!({
        "luck": at.unwrap_or(shown).hero.scores.luck, "now": now.map(entry), "hero": advice.survives,
        "choices": advice.decisions.iter().map(decision).collect::<Value>(), "escaping": advice.escaping.map(choice),
        "advice": advice.sentences(route),
    }));
    Report { list: Some(("map", Stream::of(cells.map(entry)))), ..report }
}

/// The name and Stamina of the enemy in the current exchange.
fn enemy(route: &Route, at: &RouteState) -> Option<(String, u32)> {
    let fight = route.stages.fight_at(at)?;
    Some((fight.foe(&at.scene).name(), fight.stamina_of(&at.scene, at.scene.turn.foe()?)))
}

fn printed_map(map: &[Vec<LuckChoices>], luck: u32, across: usize) -> Vec<Block> {
    let (skipped, width) = (across.saturating_sub(PRINTED_MAP_SIZE), across.to_string().len().max(2) + 1);
    let mut blocks = vec![
        Block::Gap,
        Block::sentence(spans![
            strong(format!("When to test, at Luck {luck}")),
            ": your Stamina down, the enemy's across"
        ]),
        "W after winning a round, L after losing one, B after both".into(),
        format!("   {}", (skipped + 1..=across).map(|theirs| format!("{theirs:width$}")).collect::<String>()).into(),
    ];
    for (stamina, row) in map.iter().enumerate().rev().take(PRINTED_MAP_SIZE) {
        let mark =
            |cell: &LuckChoices| [["·", "W"], ["L", "B"]][cell.lost.may_pay() as usize][cell.won.may_pay() as usize];
        let marks: String = row[skipped..].iter().map(|cell| format!("{:>width$}", mark(cell))).collect();
        blocks.push(format!("{:3}{marks}", stamina + 1).into());
    }
    blocks
}

fn screen(route: &Route, advice: &Advice) -> Report<'static> {
    let now = Report::from_iter(advice.sentences(route).into_iter().map(|sentence| headline(sentence, 15.0)));
    let Some(Exchange { at, map, .. }) = advice.exchange.as_ref().filter(|exchange| !exchange.map.is_empty()) else {
        return now;
    };
    let clashes: [(&str, fn(LuckChoices) -> LuckChoice); 2] = [("win", |cell| cell.won), ("lose", |cell| cell.lost)];
    let heat_map = |(verb, pick): (&str, fn(LuckChoices) -> LuckChoice)| {
        let shown =
            [map.len(), map[0].len()].map(|most| (most as u32).saturating_sub(SCREEN_MAP_SIZE) + 1..=most as u32);
        let map = HeatMap::new(shown, 20.0, |stamina, theirs| {
            let choice = pick(map[stamina as usize - 1][theirs as usize - 1]);
            let heat = (choice.test_gain().abs() / FULL_COLOUR_GAIN).sqrt().min(1.0);
            let (heat, text) = if choice.may_pay() { (heat.max(0.3), "•") } else { (-heat, "") };
            let hover = format!("Stamina {stamina} against {theirs}: {}", choice.text());
            HeatCell { heat, text: text.into(), hover }
        });
        vec![heading(format!("When you {verb} a round, at Luck {}", at.hero.scores.luck)), Block::HeatMap(map)]
    };
    let name = enemy(route, at).unwrap_or_default().0;
    let key = "Your Stamina is down and the enemy's across. A dot on green means test; orange means that a test would cost you.";
    now.then(Report::from_iter([
        hint(format!("Against {name}, counting all that comes after and the best play from then on.")).into(),
        Block::Columns { room: 560.0, columns: clashes.map(heat_map).into() },
        hint(key).into(),
    ]))
}
