//! `skirmish chart`.

use serde_json::json;

use super::{
    Failure,
    arguments::{ChartOptions, Format, Method},
    failure,
    output::{self, BOLD, Out},
    progress::{is_interrupted, stop_on_ctrl_c},
};
use crate::{
    batch::Batch,
    games::fantasy::chart::{Chart, Duels},
    text::{FORMAT, GameName, Vocabulary, counted},
};

pub fn chart(options: &ChartOptions, out: Out) -> Result<(), Failure> {
    let &ChartOptions { hero_stamina, enemy_stamina, most_skill, method, runs, seed, threads, .. } = options;
    let duels = Duels { hero_stamina, enemy_stamina, most_skill };
    let exact = (method != Method::Sampled).then(|| duels.exact(&|| false));
    stop_on_ctrl_c();
    let batch = Batch { after: 0, seed, runs, threads };
    let sampled = (method != Method::Exact).then(|| duels.sampled(batch, &is_interrupted));
    let (is_partial, runs) = sampled.as_ref().map_or((false, 0), |&(_, fought)| (fought < runs, fought));
    let sampled = sampled.map(|(chart, _)| chart).filter(|_| runs > 0);
    if is_partial {
        failure::list("warning", &[format!("stopped after {} a cell; the result is partial", counted(runs, "fight"))]);
    }
    match options.format.format {
        Format::Text => {
            writeln!(
                out,
                "{BOLD}The hero's chance in percent{BOLD:#}, at Stamina {hero_stamina} against {enemy_stamina} and with no Luck"
            )?;
            writeln!(out, "The hero's Skill is down, and the enemy's across.")?;
            let dice =
                format!("{} a cell, seed {seed}{}", counted(runs, "fight"), if is_partial { " (partial)" } else { "" });
            for (how, chart) in [("Exact".to_owned(), &exact), (dice, &sampled)] {
                chart.as_ref().map_or(Ok(()), |chart| text(&how, chart, out))?;
            }
            Ok(())
        }
        Format::Json => {
            let sampled = sampled.map(|chart| json!({ "runs": runs, "seed": seed, "hero": chart }));
            let report = json!({
                "format": FORMAT, "game": GameName::FightingFantasy.name(), "hero_stamina": hero_stamina,
                "enemy_stamina": enemy_stamina,
                "exact": exact.map(|chart| json!({ "hero": chart })), "sampled": sampled, "partial": is_partial,
            });
            output::json(out, &report)
        }
        Format::Csv => {
            let skills = || 0..most_skill as usize;
            let row = |hero: usize, enemy: usize| {
                let cell = |chart: &Option<Chart>| {
                    chart.as_ref().map(|chart| chart[hero][enemy].to_string()).unwrap_or_default()
                };
                vec![(hero + 1).to_string(), (enemy + 1).to_string(), cell(&exact), cell(&sampled)]
            };
            output::csv(
                ["hero_skill", "enemy_skill", "exact", "sampled"],
                skills().flat_map(|hero| skills().map(move |enemy| row(hero, enemy))),
                out,
            )
        }
    }
}

fn text(how: &str, chart: &Chart, out: Out) -> Result<(), Failure> {
    writeln!(
        out,
        "\n{how}\n{BOLD}  {}{BOLD:#}",
        (1..=chart.len()).map(|skill| format!("{skill:6}")).collect::<String>()
    )?;
    for (skill, row) in (1..).zip(chart) {
        writeln!(
            out,
            "{BOLD}{skill:2}{BOLD:#}{}",
            row.iter().map(|chance| format!("{:6.1}", 100.0 * chance)).collect::<String>()
        )?;
    }
    Ok(())
}
