//! Puts advice into sentences.

use super::{Advice, Decision, Exchange, LuckChoice};
use crate::{
    games::fantasy::{
        rolls::Clash,
        route::Route,
        rules::{DamageRoll, Fight, RoundPhase, Stage},
        scenario::{Move, Provision},
    },
    text::percent,
};

impl Advice {
    /// The advice, in the order in which to act on it.
    pub fn sentences(&self, route: &Route) -> Vec<String> {
        let mut all = Vec::new();
        for decisions in self.decisions.chunk_by(|one, other| one.at.stage == other.at.stage) {
            match route.stages.fight_at(&decisions[0].at) {
                Some(fight) => all.extend(opening(fight, &decisions[0])),
                None => all.push(rest(route, decisions)),
            }
        }
        let escapes = self.decisions.last().is_some_and(|last| last.best() == Move::Escape);
        match (self.escaping.filter(|_| escapes), &self.exchange) {
            (Some(wound), _) => all.push(format!("As you escape, {}.", wound.text())),
            (None, Some(exchange)) => all.extend(exchange.sentences()),
            (None, None) if all.is_empty() => all.push("There is nothing to choose before the next dice.".into()),
            (None, None) => {}
        }
        all
    }

    pub fn outlook(&self) -> String {
        format!("With the best play, you survive the route {} of the time.", percent(self.survives))
    }
}

impl Exchange {
    fn sentences(&self) -> Vec<String> {
        let (won, lost, scene) = (self.now.won.text(), self.now.lost.text(), self.at.scene);
        let result = if let DamageRoll::Due(clash) = scene.damage { Some(clash) } else { scene.rolled };
        match (scene.turn, result) {
            (RoundPhase::Escape(_), _) => vec![format!("As you escape, {lost}.")],
            (_, Some(Clash::Won)) => vec![format!("You won the round: {won}.")],
            (_, Some(_)) => vec![format!("You lost the round: {lost}.")],
            _ if scene.starts_a_round() => {
                vec![format!("If you win the round, {won}."), format!("If you lose it, {lost}.")]
            }
            _ if scene.attacks_made > 0 => vec![format!("You can only parry this attack. If it wounds you, {lost}.")],
            _ => vec![format!("You can only parry this enemy. If it wounds you, {lost}.")],
        }
    }
}

impl LuckChoice {
    pub fn text(self) -> String {
        match self.totals().as_deref() {
            None => {}
            Some([]) => return "do not test, whatever the damage".into(),
            Some(totals) => {
                let span = |run: &[u32]| match run {
                    [first, .., last] => format!("{first} to {last}"),
                    _ => run[0].to_string(),
                };
                let spans = Vec::from_iter(totals.chunk_by(|total, next| total + 1 == *next).map(span));
                return format!("roll the damage, and test your Luck on a roll of {}", spans.join(" or "));
            }
        }
        let Some(tested) = self.tested else { return "you have too little Luck to test".into() };
        let verdict = if self.should_test() { "test your Luck" } else { "do not test" };
        weighed(verdict, self.should_test(), (tested, "with a test"), (self.untested, "without"))
    }
}

/// Formats a recommendation, with the chances of surviving with and without the action.
fn weighed(verdict: &str, is_advised: bool, with: (f64, &str), without: (f64, &str)) -> String {
    let chances = format!("{} {}, {} {}", percent(with.0), with.1, percent(without.0), without.1);
    let points = 100.0 * (with.0 - without.0).abs();
    let amount = if points < 0.05 { "under 0.1".into() } else { format!("{points:.1}") };
    match is_advised {
        true => format!("{verdict}. It gains {amount} points: {chances}"),
        false if points < 1e-9 => format!("{verdict}. It makes no difference"),
        false => format!("{verdict}. It costs {amount} points: {chances}"),
    }
}

/// One sentence on everything to eat or drink at a rest.
fn rest(route: &Route, decisions: &[Decision]) -> String {
    let (first, taken) = (&decisions[0], Vec::from_iter(decisions.iter().map(Decision::best)));
    let (likeliest, with) = first.best_of(|made| made != Move::GoOn);
    let deed = |same: &[Move]| match same[0] {
        Move::Take(provision) => {
            let what = if same.len() == 1 { format!("a {provision}") } else { provision.counted(same.len() as u32) };
            Some(format!("{} {what}", if provision == Provision::Meal { "eat" } else { "drink" }))
        }
        _ => None,
    };
    let deeds: Vec<_> = taken.chunk_by(PartialEq::eq).filter_map(deed).collect();
    let when = match route.stages.get(usize::from(first.at.stage) + 1) {
        Some(Stage::Event(event)) => format!("Before you {event}"),
        _ => "Before the fight".into(),
    };
    let verdict = match deeds.is_empty() {
        true => format!("{when}, do not {}", deed(&[likeliest]).unwrap_or_default()),
        false => format!("{when}, {}", deeds.join(" and ")),
    };
    weighed(&verdict, !deeds.is_empty(), (with, "if you do"), (first.options[0].1, "if not")) + "."
}

fn opening(fight: &Fight, decision: &Decision) -> Vec<String> {
    let (target, staying) = decision.best_of(|made| made != Move::Escape);
    let escapes = decision.best() == Move::Escape;
    let escape = decision.options.iter().find(|&&(made, _)| made == Move::Escape).map(|&(_, chance)| {
        let verdict = if escapes { "Escape now" } else { "Do not escape" };
        weighed(verdict, escapes, (chance, "if you escape"), (staying, "if you stay")) + "."
    });
    let name = |made| if let Move::Attack(foe) = made { Some(fight.foes[usize::from(foe)].name()) } else { None };
    let others = decision.options.iter().filter(|&&(made, _)| made != target);
    let others: Vec<_> =
        others.filter_map(|&(made, chance)| Some(format!("{} for {}", percent(chance), name(made)?))).collect();
    let attack = name(target).filter(|_| !escapes && !others.is_empty());
    escape
        .into_iter()
        .chain(attack.map(|name| format!("Attack {name}: {}, against {}.", percent(staying), others.join(" and "))))
        .collect()
}
