//! `skirmish advise`.

use serde_json::json;

use super::{
    Failure,
    arguments::Format,
    failure,
    output::{self, BOLD, Out},
};
use crate::{
    Scenario,
    catalog::{AnyGame, Axis, Fantasy},
    games::{
        axis::{self, advice::Part},
        fantasy::{
            advice::{Advice, Choice, Choices},
            words,
        },
    },
    text::{FORMAT, Vocabulary},
};

/// The text map shows this many Stamina scores each way at most.
const MAP_SIDE: usize = 36;

pub fn advise(scenario: &Scenario, chance: Option<f64>, format: Format, out: Out) -> Result<(), Failure> {
    match &scenario.0 {
        AnyGame::Swordcraft(_) => {
            Err(Failure::Input("advice is for the dice games; for Swordcraft, try \"skirmish compare\"".into()))
        }
        AnyGame::Axis(battle) => {
            cheapest_force(scenario, battle, chance.unwrap_or(axis::advice::DEFAULT_CHANCE), format, out)
        }
        AnyGame::Fantasy(_) if chance.is_some() => {
            Err(Failure::Input("--chance is for Axis & Allies; leave it out".into()))
        }
        AnyGame::Fantasy(fantasy) => luck(scenario, fantasy, format, out),
    }
}

fn cheapest_force(scenario: &Scenario, battle: &Axis, chance: f64, format: Format, out: Out) -> Result<(), Failure> {
    let plan = &battle.ready;
    if plan.waves[0].attackers.is_empty() {
        return Err(Failure::Input("the attacker has nothing to send; list all that could attack".into()));
    }
    let advice = axis::advice::Advice::new(plan, chance, &|| false).map_err(|why| {
        Failure::Input(format!("{why}, and advice needs many solutions; try \"odds\" with fewer units"))
    })?;
    if plan.waves.len() > 1 {
        failure::list("warning", &["the advice is for the first wave, fighting alone"]);
    }
    let (send, whole) = (advice.send, advice.whole);
    match format {
        Format::Text => Ok(writeln!(out, "{BOLD}{}{BOLD:#}\n{}", scenario.title(), advice.sentences().join("\n"))?),
        Format::Json => {
            let part = |part: Part| {
                json!({
                    "units": super::axis::units(&part.force), "cost": part.cost, "chance": part.chance,
                })
            };
            let report = json!({
                "format": FORMAT, "game": scenario.game().name(), "goal": advice.goal.name(), "wanted": chance,
                "reached": advice.is_enough(), "complete": advice.is_complete, "send": part(send), "whole": part(whole),
                "text": axis::advice::sending(&plan.scenario, send.force).to_string(),
            });
            output::json(out, &report)
        }
        Format::Csv => {
            let row = |(name, part): (&str, Part)| {
                vec![name.into(), part.force.to_string(), part.cost.to_string(), part.chance.to_string()]
            };
            output::csv(["force", "units", "cost", "chance"], [("send", send), ("whole", whole)].map(row), out)
        }
    }
}

fn luck(scenario: &Scenario, fantasy: &Fantasy, format: Format, out: Out) -> Result<(), Failure> {
    let advice = Advice::new(&fantasy.ready, &|| false).map_err(|why| Failure::Input(why.to_string()))?;
    let (now, present) = (advice.now, advice.at_present());
    let cells = || {
        (1_u32..)
            .zip(&advice.map)
            .flat_map(|(stamina, row)| (1_u32..).zip(row).map(move |(theirs, &cell)| (stamina, theirs, cell)))
    };
    match format {
        Format::Text => {
            let foe = fantasy.ready.fights[0].foes[0].name();
            writeln!(
                out,
                "{BOLD}{}{BOLD:#}: Stamina {} and Luck {}, against {foe} at Stamina {}\n",
                scenario.title(),
                now.stamina,
                now.luck,
                now.target_stamina
            )?;
            writeln!(
                out,
                "If you win the round, {}.\nIf you lose it, {}.",
                words::advice(present.won),
                words::advice(present.lost)
            )?;
            map(&advice, out)
        }
        Format::Json => {
            let choice = |choice: Choice| {
                json!({
                    "test": choice.should_test(), "tested": choice.tested, "untested": choice.untested,
                })
            };
            let cell = |(stamina, theirs, cell): (u32, u32, Choices)| {
                json!({
                    "stamina": stamina, "enemy_stamina": theirs, "won": choice(cell.won), "lost": choice(cell.lost),
                })
            };
            let report = json!({
                "format": FORMAT, "game": scenario.game().name(), "luck": now.luck,
                "now": cell((now.stamina, now.target_stamina, present)),
            });
            output::json_with_list(out, &report, "map", cells().map(cell))
        }
        Format::Csv => {
            let rows = cells().flat_map(|(stamina, theirs, cell)| {
                [("won", cell.won), ("lost", cell.lost)].map(|(round, choice)| {
                    let tested = choice.tested.map(|chance| chance.to_string()).unwrap_or_default();
                    vec![
                        stamina.to_string(),
                        theirs.to_string(),
                        round.into(),
                        choice.should_test().to_string(),
                        tested,
                        choice.untested.to_string(),
                    ]
                })
            });
            output::csv(["stamina", "enemy_stamina", "round", "test", "tested", "untested"], rows, out)
        }
    }
}

fn map(advice: &Advice, out: Out) -> Result<(), Failure> {
    writeln!(out, "\n{BOLD}When to test, at Luck {}{BOLD:#}: your Stamina down, the enemy's across", advice.now.luck)?;
    writeln!(out, "W after winning a round, L after losing one, B after both")?;
    let skipped = advice.map[0].len().saturating_sub(MAP_SIDE);
    let width = advice.map[0].len().to_string().len().max(2) + 1;
    writeln!(
        out,
        "   {}",
        (skipped + 1..=advice.map[0].len()).map(|theirs| format!("{theirs:width$}")).collect::<String>()
    )?;
    for (stamina, row) in advice.map.iter().enumerate().rev().take(MAP_SIDE) {
        let mark = |cell: &Choices| {
            format!(
                "{:>width$}",
                ["·", "W", "L", "B"][usize::from(cell.won.should_test()) + 2 * usize::from(cell.lost.should_test())]
            )
        };
        writeln!(out, "{:3}{}", stamina + 1, row[skipped..].iter().map(mark).collect::<String>())?;
    }
    Ok(())
}
