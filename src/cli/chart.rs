//! `skirmish chart`.

use serde_json::json;

use super::{
    Failure,
    arguments::{ChartOptions, Format, Method},
    output::{self, BOLD, Out},
};
use crate::{
    batch::Batch,
    fantasy::chart::{Chart, Duels},
    text::{FORMAT, GameName, Vocabulary, counted},
};

pub fn chart(options: &ChartOptions, out: Out) -> Result<(), Failure> {
    let &ChartOptions { hero_stamina, enemy_stamina, most_skill, method, runs, seed, threads, .. } = options;
    let duels = Duels { hero_stamina, enemy_stamina, most_skill };
    let exact = (method != Method::Sampled).then(|| duels.exact(&|| false));
    let sampled = (method != Method::Exact).then(|| duels.sampled(Batch { after: 0, seed, runs, threads }, &|| false));
    match options.format.format {
        Format::Text => {
            writeln!(
                out,
                "{BOLD}The hero's chance in percent{BOLD:#}, at Stamina {hero_stamina} against {enemy_stamina} and with no Luck"
            )?;
            writeln!(out, "The hero's Skill is down, and the enemy's across.")?;
            for (how, chart) in
                [("Exact".to_owned(), &exact), (format!("{} a cell, seed {seed}", counted(runs, "fight")), &sampled)]
            {
                chart.as_ref().map_or(Ok(()), |chart| text(&how, chart, out))?;
            }
            Ok(())
        }
        Format::Json => {
            let sampled = sampled.map(|chart| json!({ "runs": runs, "seed": seed, "hero": chart }));
            let report = json!({
                "format": FORMAT, "game": GameName::FightingFantasy.name(), "hero_stamina": hero_stamina, "enemy_stamina": enemy_stamina,
                "exact": exact.map(|chart| json!({ "hero": chart })), "sampled": sampled,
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
