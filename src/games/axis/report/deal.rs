//! Reports where the spare units go.

use serde_json::{Value, json};

use super::units;
use crate::{
    games::axis::{
        advice::{Deal, DealtBattle, Rating},
        force::PieceSet,
        scenario::{Scenario, Turn},
        units::Side,
    },
    report::{Block, Report, Table, spans, strong},
    text::{listed, percent, signed},
};

impl Deal {
    /// The name of what the deal makes the most of.
    fn measure(&self) -> &'static str {
        match self.side {
            _ if self.by_swing => "swing",
            Side::Attacker => "all_won",
            Side::Defender => "weakest",
        }
    }

    /// That measure with no spare unit sent, and as dealt.
    fn figures(&self) -> [f64; 2] {
        let ratings: [fn(&DealtBattle) -> Rating; 2] = [|battle| battle.before, |battle| battle.after];
        ratings.map(|rating| {
            let ratings = self.battles.iter().map(rating);
            match self.side {
                _ if self.by_swing => ratings.map(|rating| rating.worth).sum(),
                Side::Attacker => ratings.map(|rating| rating.chance).product(),
                Side::Defender => ratings.map(|rating| rating.chance).fold(1.0, f64::min),
            }
        })
    }
}

/// What to do, then what it gains.
pub fn sentences(turn: &Turn, deal: &Deal) -> Vec<String> {
    let (house, battles) = (&turn.battles[0].house, || turn.battles.iter().zip(&deal.battles));
    let send = |(battle, dealt): (&Scenario, &DealtBattle)| {
        let at_sea = (dealt.sent - dealt.ashore).only(PieceSet::PLANES);
        let split = match battle.has_landing() && !dealt.sent.only(PieceSet::PLANES).is_empty() {
            true if at_sea.is_empty() => ", to fight for the shore".into(),
            true => format!(", with {} at sea", listed(house.phrases(at_sea))),
            false => String::new(),
        };
        format!("{} to {}{split}", listed(house.phrases(dealt.sent)), battle.name.as_deref().unwrap_or("the battle"))
    };
    let sent = Vec::from_iter(battles().filter(|(_, dealt)| !dealt.sent.is_empty()).map(send));
    let off = Vec::from_iter(
        battles()
            .filter(|(_, dealt)| dealt.is_called_off)
            .map(|(battle, _)| battle.name.as_deref().unwrap_or("the attack")),
    );
    let mut sentences = Vec::from_iter((!sent.is_empty()).then(|| format!("Send {}.", sent.join("; "))));
    sentences.extend((!off.is_empty()).then(|| format!("Call off {}.", listed(off))));
    if sentences.is_empty() {
        sentences.push("Leave the battles as they are.".into());
    }
    let [before, after] = deal.figures().map(if deal.by_swing { signed } else { percent });
    sentences.push(match deal.side {
        side if deal.by_swing => {
            format!("The turn is then worth {after} IPCs to the {side}, against {before} as it stands.")
        }
        Side::Attacker => format!("Every attack is then won {after} of the time, against {before} as it stands."),
        Side::Defender => {
            format!("The weakest territory then holds {after} of the time, against {before} as it stands.")
        }
    });
    sentences.extend(
        (!deal.kept.is_empty())
            .then(|| format!("Keep back {}, which would not help.", listed(house.phrases(deal.kept)))),
    );
    sentences.extend(
        (!deal.is_complete).then(|| "Not every deal could be solved in full, so a better one may exist.".into()),
    );
    sentences
}

pub fn table(turn: &Turn, deal: &Deal) -> Block {
    let figure = |rating: Rating| if deal.by_swing { signed(rating.worth) } else { percent(rating.chance) };
    let row = |(battle, dealt): (&Scenario, &DealtBattle)| {
        let gets = if dealt.is_called_off { "called off".into() } else { battle.house.list(dealt.sent) };
        spans![battle.title(), gets, figure(dealt.before), strong(figure(dealt.after))]
    };
    let now = if deal.by_swing {
        "Is worth"
    } else if deal.side == Side::Attacker {
        "Is won"
    } else {
        "Holds"
    };
    Table::new(&["Battle", "Gets", now, "Then"], 2, turn.battles.iter().zip(&deal.battles).map(row)).into()
}

/// The JSON fields and the CSV rows.
pub fn figures(turn: &Turn, deal: &Deal) -> Report<'static> {
    let (house, battles) = (&turn.battles[0].house, || turn.battles.iter().zip(&deal.battles));
    let entry = |(battle, dealt): (&Scenario, &DealtBattle)| {
        json!({
            "name": battle.name.as_deref(), "send": units(&dealt.sent, house), "ashore": units(&dealt.ashore, house),
            "called_off": dealt.is_called_off, "before": dealt.before, "after": dealt.after,
        })
    };
    let [before, after] = deal.figures();
    let mut report = Report::of_fields(json!({
        "measure": deal.measure(), "before": before, "after": after, "complete": deal.is_complete,
        "battles": Value::from_iter(battles().map(entry)), "kept": units(&deal.kept, house),
    }));
    let row = |(battle, &DealtBattle { sent, is_called_off, before, after, .. }): (&Scenario, &DealtBattle)| {
        let figures = [before.chance, after.chance, before.worth, after.worth].map(|figure| (figure + 0.0).to_string());
        [battle.title().into(), house.list(sent), is_called_off.to_string()].into_iter().chain(figures).collect()
    };
    let titles = ["battle", "send", "called_off", "chance_before", "chance", "worth_before", "worth"];
    report.set_sheet(&titles, Vec::from_iter(battles().map(row)));
    report
}
