//! One battle's odds: who wins, the IPCs lost and the survivors.

use super::{figures, histogram, ink, luck, shares, stages};
use crate::{
    game::Evidence,
    games::axis::{
        distribution::{OutcomeDistribution, UnitsLeft, WaveOdds},
        plan::Plan,
        rules::{Outcome, WavePhase},
        turn::TurnPlan,
        units::Side,
        words,
    },
    report::{Block, Medium, Report, Span, Table, heading, headline, hint, plain, spans, strong},
    text::{Vocabulary, percent},
};

const SURVIVORS_SHOWN: usize = 3;

/// The report of the battle at `index`.
pub fn report(turn: &TurnPlan, index: usize, evidence: &Evidence<TurnPlan>, medium: Medium) -> Report<'static> {
    let (plan, distribution) = (&*turn.plans[index], evidence.battles().get(index));
    let fortune = || evidence.luck(turn)?.battles.swap_remove(index);
    let is_waiting = evidence.is_waiting();
    // The bar is drawn even before there are figures, so that the layout below it does not jump.
    let wins = |winner| distribution.filter(|_| !is_waiting).map(|odds| odds.wins(winner));
    let of_a_raid = |(side, title)| (title, wins(Some(side)), ink(side));
    let shares = Report::from_iter([match plan.is_a_raid() {
        true => {
            Block::Shares([(Side::Attacker, "Bombs fall"), (Side::Defender, "All shot down")].map(of_a_raid).into())
        }
        false => shares(wins),
    }]);
    match medium {
        Medium::Print => {
            let report = |odds| print(plan, odds).then(figures(plan, odds));
            let luck = fortune().map(|fortune| luck::of_a_battle(plan, &fortune, medium));
            luck.unwrap_or_default().then(distribution.map(report).unwrap_or_default())
        }
        Medium::Glance => shares,
        Medium::Screen(_) if is_waiting => shares.then(Report::from_iter([Block::Waiting])),
        Medium::Screen(width) => {
            let details = distribution.map(|odds| details(plan, odds, evidence.tally.battles.get(index), width));
            let fortune = fortune();
            let more = |odds| {
                stages::sentences(plan, odds)
                    .into_iter()
                    .chain(fortune.iter().flat_map(|fortune| luck::sentences(fortune, "battles")))
                    .collect()
            };
            let results = distribution.map(|odds| words::results(plan, odds, evidence.is_exact(), more(odds)));
            let luck = fortune.map(|fortune| luck::of_a_battle(plan, &fortune, medium));
            shares
                .then(evidence.controls(turn, results))
                .then(luck.unwrap_or_default())
                .then(details.unwrap_or_default())
        }
    }
}

/// All the JSON fields and CSV rows that are the game's own.
pub fn figures(plan: &Plan, distribution: &OutcomeDistribution) -> Report<'static> {
    figures::report(plan, distribution).then(stages::figures(plan, distribution))
}

fn print(plan: &Plan, distribution: &OutcomeDistribution) -> Report<'static> {
    let left = figures::units_left(plan, distribution)
        .map(|(side, left)| [spans![side.name(), plan.house().plural(left.unit)], numbers_left(&left, 2)].concat());
    let likeliest = Side::BOTH.into_iter().flat_map(|side| {
        let likeliest = distribution.likeliest_survivors(side, SURVIVORS_SHOWN).into_iter();
        likeliest.map(move |(force, p)| spans![side.name(), format!("{:5.1}%", 100.0 * p), plan.house().list(force)])
    });
    let mut report =
        Report::from_iter([stages::sentences(plan, distribution), words::costs(plan, distribution)].concat());
    if plan.is_a_raid() {
        report.blocks.extend([Block::Gap, stages::damage_table(distribution)]);
    }
    report.blocks.extend(stages::nations(plan, distribution).into_iter().flat_map(|table| [Block::Gap, table]));
    report.blocks.extend([
        Block::Gap,
        Table::new(&["Side", "Unit", "Start", "Left", "After a win"], 2, left).into(),
        heading("Likeliest survivors"),
        Table::bare(likeliest).into(),
    ]);
    if plan.waves.len() > 1 {
        let titles = ["Wave", "Is fought", "Then captures", "Then clears", "Loses IPCs", "Destroys IPCs"];
        report
            .blocks
            .extend([Block::Gap, waves(plan, distribution, &titles, "Wave ", &[Outcome::Captures, Outcome::Clears])]);
    }
    report
}

fn details(
    plan: &Plan,
    distribution: &OutcomeDistribution,
    dice: Option<&OutcomeDistribution>,
    width: f32,
) -> Report<'static> {
    let mut report = Report::default();
    if plan.is_a_raid() {
        let verdict = headline(words::verdict(plan, distribution, true), 17.0);
        report.blocks.extend([
            verdict.into(),
            hint("The damage done").into(),
            stages::damage_histogram(plan, distribution),
        ]);
    } else {
        report.add(outcomes(plan, distribution, dice, width));
    }
    report.blocks.extend(stages::sentences(plan, distribution));
    if plan.waves.len() > 1 {
        let titles = ["", "Is fought", "Then is won", "IPCs lost", "Destroyed"];
        report.blocks.extend([heading("Each battle"), waves(plan, distribution, &titles, "", &[])]);
    }
    report.blocks.extend([heading("What it costs"), words::costs(plan, distribution).join(" ").into()]);
    report.blocks.extend(stages::nations(plan, distribution));
    let swing = "The swing in IPCs: the defender's loss less the attacker's";
    if !plan.is_a_raid() {
        report.blocks.extend(spread(distribution, None, swing.into()));
    }
    let losses = Side::BOTH.map(|side| spread(distribution, Some(side), format!("The {side}'s loss in IPCs")));
    report.add(Block::Columns { room: 0.0, columns: losses.into() });
    let left = Side::BOTH.map(|side| survivors(plan, distribution, side));
    report.add(Block::Columns { room: 600.0, columns: left.into() });
    report
}

fn outcomes(plan: &Plan, distribution: &OutcomeDistribution, dice: Option<&OutcomeDistribution>, width: f32) -> Table {
    let (sampled, is_wide) = (dice.and_then(|dice| dice.as_sampled(plan)), width > 480.0);
    let bar_width = (width - if is_wide { 350.0 } else { 260.0 }).max(40.0);
    Table::bare(Outcome::ALL.iter().map(|&outcome| {
        let (name, p) = (plain(outcome.label()).hover(outcome.sentence()), distribution.chance(outcome));
        let mut row = spans![name, Span::bar(p, ink(outcome.winner()), bar_width), strong(percent(p))];
        if let Some(chance) = sampled.as_ref().and_then(|sampled| sampled.chance(outcome.name())) {
            let interval = format!(" ({:.1} to {:.1})", 100.0 * chance.low, 100.0 * chance.high);
            let rolled = hint(format!("dice {}{}", percent(chance.p), if is_wide { &interval } else { "" }));
            row.push(rolled.hover(format!("95% interval{interval}")).into());
        }
        row
    }))
}

/// A row for each battle of the attack: its title without `title_prefix`, the chance that it is fought, the chance of
/// each of `outcomes` (if that is empty, of the attacker's goal), and the IPC losses of the scenario's attacker and
/// defender.
fn waves(
    plan: &Plan,
    distribution: &OutcomeDistribution,
    titles: &[&str],
    title_prefix: &str,
    outcomes: &[Outcome],
) -> Block {
    let row = |(number, odds): (usize, WaveOdds)| {
        let place = plan.waves.iter().position(|wave| wave.number == number).unwrap_or_default();
        let aim = match plan.waves[place].phase {
            WavePhase::Sea => Outcome::Clears,
            _ => plan.aim(),
        };
        let outcomes = outcomes.iter().copied().chain(outcomes.is_empty().then_some(aim));
        let chances = [odds.fought].into_iter().chain(outcomes.map(|outcome| odds.outcomes[outcome])).map(percent);
        let losses = odds.ipc_lost.into_values().map(|lost| format!("{lost:.1}"));
        let title = plan.title_of(place).unwrap_or_default().trim_start_matches(title_prefix).to_owned();
        [title].into_iter().chain(chances).chain(losses).map(Span::from).collect()
    };
    Table::new(titles, 1, distribution.waves().enumerate().map(row)).into()
}

/// A histogram of a side's IPC loss, or of the swing for `None`.
fn spread(distribution: &OutcomeDistribution, side: Option<Side>, title: String) -> Vec<Block> {
    let likely: Vec<_> = distribution.spread(side).filter(|&(_, chance)| chance > 1e-5).collect();
    let gainer = |swing: f64| if swing < 0.0 { Side::Defender } else { Side::Attacker };
    [hint(title).into()].into_iter().chain(histogram(&likely, &|middle| ink(side.unwrap_or(gainer(middle))))).collect()
}

fn survivors(plan: &Plan, distribution: &OutcomeDistribution, side: Side) -> Vec<Block> {
    let rows = distribution
        .units_left(plan, side)
        .map(|left| [spans![plan.house().label(left.unit)], numbers_left(&left, 1)].concat());
    let table = Table::new(&["", "Start", "On average", "After a win"], 1, rows);
    let likeliest = distribution.likeliest_survivors(side, SURVIVORS_SHOWN).into_iter();
    let likeliest =
        likeliest.map(|(force, p)| hint(format!("{} of the time: {}", percent(p), plan.house().list(force))).into());
    [heading(format!("What the {side} has left")), table.into()].into_iter().chain(likeliest).collect()
}

fn numbers_left(left: &UnitsLeft, places: usize) -> Vec<Span> {
    let mean = |mean: f64| format!("{mean:.places$}");
    spans![left.at_first.to_string(), mean(left.mean), left.after_a_win.map_or("-".into(), mean)]
}
