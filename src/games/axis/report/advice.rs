//! Reports advice: the cheapest sufficient force, or the best purchase.

use serde_json::{Value, json};

use super::units;
use crate::{
    game::Game,
    games::axis::{
        advice::{Advice, CheapestForce, Purchase, RatedForce, advised, advised_force, refusal, with_advised_force},
        exact::Unsolved,
        plan::Plan,
        scenario::Scenario,
        units::Side,
    },
    report::{Action, AdviceGoal, Block, Report, ReportColor, Span, hint, plain, spans, strong, with_headline},
    text::{Vocabulary, counted, percent},
};

/// The IPCs to spend until the user sets a budget.
const DEFAULT_BUDGET: u32 = 30;

pub fn print(
    plan: &Plan,
    brief: AdviceGoal,
    advice: Option<&Result<Advice, Unsolved>>,
) -> Result<Report<'static>, String> {
    let advice = advice.ok_or(refusal(plan, brief).unwrap_or("there is no advice for this battle"))?.as_ref();
    let advice =
        advice.map_err(|why| format!("{why}, and advice needs many solutions; try \"odds\" with fewer units"))?;
    let mut report = Report::from_iter([strong(plan.scenario.header.title(Plan::PROFILE.name))]);
    report.blocks.extend(sentences(advice));
    report
        .warnings
        .extend(is_for_one_wave(plan, brief).then(|| "the advice is for the first wave, fighting alone".into()));
    let part = |rated: &RatedForce| json!({ "units": units(&rated.force), "cost": rated.cost, "chance": rated.chance });
    let parts = match advice {
        Advice::Least(least) => {
            report.set(json!({
                "goal": least.goal.name(), "wanted": least.wanted, "reached": least.is_enough(),
                "complete": least.is_complete, "send": part(&least.send), "whole": part(&least.whole),
            }));
            vec![("send", least.send), ("whole", least.whole)]
        }
        Advice::Purchase(purchase) => {
            let without = RatedForce { force: Default::default(), cost: 0, chance: purchase.without };
            report.set(json!({
                "goal": purchase.goal.name(), "budget": purchase.budget, "complete": purchase.is_complete,
                "buy": part(&purchase.buy), "others": Value::from_iter(purchase.others.iter().map(part)),
                "without": part(&without),
            }));
            let others = purchase.others.iter().map(|&other| ("other", other));
            [("buy", purchase.buy)].into_iter().chain(others).chain([("without", without)]).collect()
        }
    };
    let row = |(name, rated): (&str, RatedForce)| {
        vec![name.into(), rated.force.to_string(), rated.cost.to_string(), rated.chance.to_string()]
    };
    report.set_sheet(&["force", "units", "cost", "chance"], parts.into_iter().map(row));
    report.set(json!({ "text": followed(&plan.scenario, advice).to_string(), "side": advised(brief).name() }));
    Ok(report)
}

pub fn screen(plan: &Plan, brief: AdviceGoal, advice: Option<&Result<Advice, Unsolved>>) -> Report<'static> {
    let choice = |(title, defends, buys): (&'static str, bool, bool)| {
        let asked = AdviceGoal { defends, budget: buys.then(|| brief.budget.unwrap_or(DEFAULT_BUDGET)), ..brief };
        Span::Choice(title, asked == brief, Action::Want(asked))
    };
    let choices = [
        ("Least to send", false, false),
        ("Least to leave", true, false),
        ("Buy to attack", false, true),
        ("Buy to defend", true, true),
    ];
    let mut report = Report::from_iter([Block::line(choices.map(choice).into()), Block::Gap]);
    if let Some(why) = refusal(plan, brief) {
        report.add(format!("{}{}.", why[..1].to_uppercase(), &why[1..]));
        return report;
    }
    report.blocks.extend(match (brief.budget, advised(brief)) {
        (Some(_), side) => {
            spans![format!("The best that the {side} can add to this battle, for so many IPCs:"), Span::Budget(brief)]
        }
        (None, Side::Attacker) => spans![
            format!("The least that the attacker can send, and still have this chance that it {}:", plan.aim()),
            Span::Wanted(brief)
        ],
        (None, Side::Defender) => spans![
            "The least that the defender can leave, and still have this chance that it holds:",
            Span::Wanted(brief)
        ],
    });
    report.blocks.extend(is_for_one_wave(plan, brief).then(|| hint("This is for the first wave, fighting alone.")));
    report.add(Block::Gap);
    match advice {
        None => report.add(Block::Waiting),
        Some(Err(why)) => report.add(plain(format!("No advice: {why}. Try fewer units.")).ink(ReportColor::Warning)),
        Some(Ok(advice)) => {
            report.blocks.extend(with_headline(sentences(advice), 18.0));
            let title = match advice {
                Advice::Purchase(_) => "Add these",
                Advice::Least(_) if brief.defends => "Leave only these",
                Advice::Least(_) => "Send only these",
            };
            let followed = Some(followed(&plan.scenario, advice)).filter(|followed| *followed != plan.scenario);
            report
                .blocks
                .extend(followed.map(|followed| Span::Button(title, Some(Action::Edit(followed.to_string())))));
        }
    }
    report
}

fn is_for_one_wave(plan: &Plan, brief: AdviceGoal) -> bool {
    !plan.scenario.later_waves.is_empty() && !brief.defends && brief.budget.is_none()
}

/// The scenario with the advice applied.
fn followed(scenario: &Scenario, advice: &Advice) -> Scenario {
    match advice {
        Advice::Least(least) => with_advised_force(scenario, least.side, least.send.force),
        Advice::Purchase(Purchase { side, buy, .. }) => {
            with_advised_force(scenario, *side, advised_force(scenario, *side) + buy.force)
        }
    }
}

fn sentences(advice: &Advice) -> Vec<String> {
    match advice {
        Advice::Least(least) => cheapest_force_sentences(least),
        Advice::Purchase(purchase) => purchase_sentences(purchase),
    }
}

fn cheapest_force_sentences(least: &CheapestForce) -> Vec<String> {
    let (send, goal, wanted) = (least.send, least.goal, format!("{}%", (1e4 * least.wanted).round() / 100.0));
    let does = format!("for {} IPCs. It {goal} {} of the time.", send.cost, percent(send.chance));
    let verb = if least.side == Side::Attacker { "Send" } else { "Leave" };
    let mut sentences = vec![match least.is_enough() {
        true => format!("{verb} {}, {does}", send.force),
        false => format!("No part of this force {goal} {wanted} of the time. The best is {}, {does}", send.force),
    }];
    if send.force != least.whole.force {
        let (spare, worth) = (least.whole.force - send.force, least.whole.cost - send.cost);
        let whole = format!("The whole force {goal} {} of the time.", percent(least.whole.chance));
        sentences.push(format!("That frees {spare}, worth {worth} IPCs. {whole}"));
    }
    if let Some(chance) = least.keeping_land {
        let cure = "Keep a land unit to the last (\"attacker keeps 1 land\")";
        sentences.push(format!("{cure}, and the whole force {goal} {}.", percent(chance)));
    }
    if !least.is_complete {
        sentences.push("There were too many parts to try them all, so a cheaper one may exist.".into());
    }
    sentences
}

fn purchase_sentences(
    &Purchase { side, goal, budget, buy, ref others, without, is_complete }: &Purchase,
) -> Vec<String> {
    let (chance, without) = (percent(buy.chance), percent(without));
    if buy.force.is_empty() {
        let budget = counted(budget, "IPC");
        return vec![format!("Buy nothing: {budget} cannot better the odds. The {side} {goal} {chance} of the time.")];
    }
    let mut sentences = vec![
        format!("Buy {}, for {} IPCs.", buy.force, buy.cost),
        format!("The {side} then {goal} {chance} of the time, against {without} without them."),
    ];
    let other = |other: &RatedForce| format!("Or {}, for {} IPCs: {}.", other.force, other.cost, percent(other.chance));
    sentences.extend(others.iter().filter(|other| !other.force.is_empty()).map(other));
    sentences.extend(
        (!is_complete).then(|| "There were too many purchases to try them all, so a better one may exist.".into()),
    );
    sentences
}
