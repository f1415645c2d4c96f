//! Reports advice: the cheapest sufficient force, the best purchase, or where the spare units go.

use serde_json::{Value, json};

use super::{deal, units};
use crate::{
    games::axis::{
        advice::{
            Advice, CheapestForce, DEFAULT_CHANCE, Purchase, RatedForce, advised, advised_force, deals, refusal,
            with_advised_force,
        },
        exact::Unsolved,
        house::HouseRules,
        scenario::{GAME, Turn},
        turn::TurnPlan,
        units::Side,
    },
    report::{Action, AdviceGoal, Block, Report, ReportColor, Span, hint, plain, spans, strong, with_headline},
    text::{Vocabulary, counted, percent},
};

/// The IPCs to spend until the user sets a budget.
const DEFAULT_BUDGET: u32 = 30;

pub fn print(
    turn: &TurnPlan,
    brief: AdviceGoal,
    advice: Option<&Result<Advice, Unsolved>>,
) -> Result<Report<'static>, String> {
    let advice = advice.ok_or(refusal(turn, brief).unwrap_or("there is no advice for this battle"))?.as_ref();
    let advice =
        advice.map_err(|why| format!("{why}, and advice needs many solutions; try \"odds\" with fewer units"))?;
    let house = turn.plans[0].house();
    let mut report = Report::from_iter([strong(turn.written.header.title(GAME))]);
    report.blocks.extend(sentences(&turn.written, advice));
    let last_fields = json!({ "text": followed(&turn.written, advice), "side": advised(brief).name() });
    report
        .warnings
        .extend(is_for_one_wave(turn, brief).then(|| "the advice is for the first wave, fighting alone".into()));
    let part =
        |rated: &RatedForce| json!({ "units": units(&rated.force, house), "cost": rated.cost, "chance": rated.chance });
    let parts = match advice {
        Advice::Deal(deal) => {
            report.blocks.extend([Block::Gap, deal::table(&turn.written, deal)]);
            return Ok(report.then(deal::figures(&turn.written, deal)).then(Report::of_fields(last_fields)));
        }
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
        vec![name.into(), house.list(rated.force), rated.cost.to_string(), rated.chance.to_string()]
    };
    report.set_sheet(&["force", "units", "cost", "chance"], Vec::from_iter(parts.into_iter().map(row)));
    report.set(last_fields);
    Ok(report)
}

pub fn screen(turn: &TurnPlan, brief: AdviceGoal, advice: Option<&Result<Advice, Unsolved>>) -> Report<'static> {
    let mut report = Report::from_iter([Block::line(questions(turn, brief)), Block::Gap]);
    if let Some(why) = refusal(turn, brief) {
        report.add(format!("{}{}.", why[..1].to_uppercase(), &why[1..]));
        return report;
    }
    let aim = turn.plans[0].aim();
    report.blocks.extend(match (brief.budget, advised(brief)) {
        _ if deals(turn, brief) => spans![format!("Where the spare units go, {}:", purpose_of_a_deal(brief))],
        (Some(_), side) => {
            spans![format!("The best that the {side} can add to this battle, for so many IPCs:"), Span::Budget(brief)]
        }
        (None, Side::Attacker) => spans![
            format!("The least that the attacker can send, and still have this chance that it {aim}:"),
            Span::Wanted(brief)
        ],
        (None, Side::Defender) => spans![
            "The least that the defender can leave, and still have this chance that it holds:",
            Span::Wanted(brief)
        ],
    });
    report.blocks.extend(is_for_one_wave(turn, brief).then(|| hint("This is for the first wave, fighting alone.")));
    report.add(Block::Gap);
    match advice {
        None => report.add(Block::Waiting),
        Some(Err(why)) => report.add(plain(format!("No advice: {why}. Try fewer units.")).ink(ReportColor::Warning)),
        Some(Ok(advice)) => {
            report.blocks.extend(with_headline(sentences(&turn.written, advice), 18.0));
            if let Advice::Deal(deal) = advice {
                report.add(deal::table(&turn.written, deal));
            }
            let title = match advice {
                Advice::Deal(_) => "Deal them so",
                Advice::Purchase(_) => "Add these",
                Advice::Least(_) if brief.defends => "Leave only these",
                Advice::Least(_) => "Send only these",
            };
            let followed =
                Some(followed(&turn.written, advice)).filter(|followed| *followed != turn.written.to_string());
            report.blocks.extend(followed.map(|followed| Span::Button(title, Some(Action::Edit(followed)))));
        }
    }
    report
}

fn purpose_of_a_deal(brief: AdviceGoal) -> &'static str {
    match advised(brief) {
        _ if brief.by_swing => "and which attacks to call off, for the most IPCs with each territory's worth",
        Side::Attacker => "for the best chance of winning every battle",
        Side::Defender => "to make the weakest territory strongest",
    }
}

/// A button for each question that can be asked of this turn.
fn questions(turn: &TurnPlan, brief: AdviceGoal) -> Vec<Span> {
    let is_dealt = |side| turn.alone().is_none() || turn.written.spares_of(side).next().is_some();
    let least = |defends| AdviceGoal { defends, budget: None, by_swing: false, ..brief };
    let buy = |defends| AdviceGoal { budget: Some(brief.budget.unwrap_or(DEFAULT_BUDGET)), ..least(defends) };
    let deal = |defends, by_swing| AdviceGoal { chance: DEFAULT_CHANCE, defends, budget: None, by_swing };
    let questions = [
        ("Win them all", deal(false, false), is_dealt(Side::Attacker)),
        ("Gain the most", deal(false, true), is_dealt(Side::Attacker)),
        ("Hold them all", deal(true, false), is_dealt(Side::Defender)),
        ("Least to send", least(false), !is_dealt(Side::Attacker)),
        ("Least to leave", least(true), !is_dealt(Side::Defender)),
        ("Buy to attack", buy(false), turn.alone().is_some()),
        ("Buy to defend", buy(true), turn.alone().is_some()),
    ];
    let offered = questions.into_iter().filter(|&(_, _, is_offered)| is_offered);
    offered.map(|(title, asked, _)| Span::Choice(title, asked == brief, Action::Want(asked))).collect()
}

fn is_for_one_wave(turn: &TurnPlan, brief: AdviceGoal) -> bool {
    !deals(turn, brief) && !turn.written.battles[0].later_waves.is_empty() && !brief.defends && brief.budget.is_none()
}

/// The scenario's text with the advice applied.
fn followed(turn: &Turn, advice: &Advice) -> String {
    let battle = &turn.battles[0];
    let followed = match advice {
        Advice::Deal(deal) => return deal.text.clone(),
        Advice::Least(least) => with_advised_force(battle, least.side, least.send.force),
        Advice::Purchase(Purchase { side, buy, .. }) => {
            with_advised_force(battle, *side, advised_force(battle, *side) + buy.force)
        }
    };
    Turn { battles: vec![followed], ..turn.clone() }.to_string()
}

fn sentences(turn: &Turn, advice: &Advice) -> Vec<String> {
    match advice {
        Advice::Least(least) => cheapest_force_sentences(least, &turn.battles[0].house),
        Advice::Purchase(purchase) => purchase_sentences(purchase, &turn.battles[0].house),
        Advice::Deal(deal) => deal::sentences(turn, deal),
    }
}

fn cheapest_force_sentences(least: &CheapestForce, house: &HouseRules) -> Vec<String> {
    let (send, goal, wanted) = (least.send, least.goal, format!("{}%", (1e4 * least.wanted).round() / 100.0));
    let does = format!("for {} IPCs. It {goal} {} of the time.", send.cost, percent(send.chance));
    let verb = if least.side == Side::Attacker { "Send" } else { "Leave" };
    let mut sentences = vec![match least.is_enough() {
        true => format!("{verb} {}, {does}", house.list(send.force)),
        false => {
            format!("No part of this force {goal} {wanted} of the time. The best is {}, {does}", house.list(send.force))
        }
    }];
    if send.force != least.whole.force {
        let (spare, worth) = (house.list(least.whole.force - send.force), least.whole.cost - send.cost);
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
    house: &HouseRules,
) -> Vec<String> {
    let (chance, without) = (percent(buy.chance), percent(without));
    if buy.force.is_empty() {
        let budget = counted(budget, "IPC");
        return vec![format!("Buy nothing: {budget} cannot better the odds. The {side} {goal} {chance} of the time.")];
    }
    let mut sentences = vec![
        format!("Buy {}, for {} IPCs.", house.list(buy.force), buy.cost),
        format!("The {side} then {goal} {chance} of the time, against {without} without them."),
    ];
    let other = |other: &RatedForce| {
        format!("Or {}, for {} IPCs: {}.", house.list(other.force), other.cost, percent(other.chance))
    };
    sentences.extend(others.iter().filter(|other| !other.force.is_empty()).map(other));
    sentences.extend(
        (!is_complete).then(|| "There were too many purchases to try them all, so a better one may exist.".into()),
    );
    sentences
}
