//! One side's orders. Each is three menus: when it is given, to whom, and what it says.

use crate::{
    forms::{Arrangement, ButtonStyle, Widgets, editing},
    games::swordcraft::{
        deployment::Deployment,
        model::{Order, Side, Wing},
        scenario::{CUE_SECONDS, Command, Cue, Directive, Mode, SquadSelector},
    },
    session::Session,
    text::{Label, LabelKind, Vocabulary, counted},
};

/// With more orders than this, the rest are only in the scenario's text.
const MOST_LISTED: usize = 20;

pub fn show(ui: &mut impl Widgets, session: &mut Session, side: Side) {
    let deployment = session.scenario_of::<Deployment>().ready.clone();
    let ours = Vec::from_iter(
        (0..deployment.commands.len()).filter(|&index| deployment.scenario.commands[index].to.side == side),
    );
    let summary = if ours.is_empty() { String::new() } else { counted(ours.len() as u32, "order") };
    ui.fold("Orders", summary, |ui| {
        editing::<Deployment, _>(ui, session, |ui, draft, _| {
            let is_removed = |&(number, &index): &(usize, &usize)| {
                let key = format!("Order {}", number + 1);
                ui.keyed_group(&key, Arrangement::Item, "", |ui| order(ui, &mut draft.commands[index], &deployment))
            };
            if let Some((_, &index)) = ours.iter().enumerate().take(MOST_LISTED).filter(is_removed).max() {
                draft.commands.remove(index);
            }
            if ours.len() > MOST_LISTED {
                ui.hint(format!("And {} more, which are in the text under Share.", ours.len() - MOST_LISTED));
            } else if ours.len() < MOST_LISTED && ui.button("Add an order", ButtonStyle::Plain) {
                let to = SquadSelector { side, name: None };
                draft.commands.push(Command { cue: Cue::At { seconds: 0.0 }, to, directive: Directive::AsYouWill });
            }
        });
    });
}

/// Returns whether the order is to be removed.
fn order(ui: &mut impl Widgets, command: &mut Command, deployment: &Deployment) -> bool {
    let Command { cue, to, directive } = command;
    let cue_title = |cue: &Cue| match cue {
        Cue::At { .. } => "at a time".into(),
        Cue::Loses { party, .. } => format!("when {party} takes losses"),
        cue => cue.to_string(),
    };
    let cues = cues(to, deployment);
    choose(ui, "When", cue, cues, cue_title);
    match cue {
        Cue::At { seconds } => ui.figure("At", seconds, CUE_SECONDS, " s"),
        Cue::Loses { percent, .. } => ui.figure("Losses", percent, 1.0..=100.0, "%"),
        _ => {}
    }
    let parties = [None].into_iter().chain(names(to.side, deployment).map(Some));
    choose(ui, "Who", &mut to.name, parties.collect(), |name| name.as_deref().unwrap_or("all").into());
    choose(ui, "What", directive, directives(to, deployment), Directive::to_string);
    ui.icon_button("Remove this order", "remove", true)
}

/// A menu of `options`, to which the present value is added if it is not among them.
fn choose<V>(ui: &mut impl Widgets, label: &str, value: &mut V, mut options: Vec<V>, title: impl Fn(&V) -> String) {
    let mut titles = Vec::from_iter(options.iter().map(&title));
    let chosen = titles.iter().position(|option| *option == title(value)).unwrap_or_else(|| {
        titles.push(title(value));
        options.len()
    });
    if let Some(picked) = ui.menu(label, titles, chosen).filter(|&picked| picked != chosen) {
        *value = options.swap_remove(picked);
    }
}

/// A side's warbands, and then its squads.
fn names(side: Side, deployment: &Deployment) -> impl Iterator<Item = Label> {
    let warbands = deployment.warbands.iter().filter(move |warband| warband.side == side);
    let squads = deployment.squads.iter().filter(move |squad| squad.side == side);
    warbands.filter_map(|warband| warband.name.clone()).chain(squads.map(|squad| squad.label()))
}

/// The names of the points, each spelt so that it cannot be taken for a squad's.
pub fn point_names(deployment: &Deployment) -> Vec<Label> {
    let count = if deployment.scenario.mode == Mode::HoldThePoint { deployment.scenario.points().count() } else { 0 };
    let name = |index| {
        let name = deployment.scenario.point_name(index);
        let is_taken = Side::BOTH.into_iter().flat_map(|side| names(side, deployment)).any(|other| other.is(&name));
        let needs_the_word = is_taken || name.starts_with(char::is_numeric);
        Label::new(&if needs_the_word { format!("point {name}") } else { name }, LabelKind::Name)
    };
    (0..count).filter_map(name).collect()
}

fn cues(to: &SquadSelector, deployment: &Deployment) -> Vec<Cue> {
    let (side, mut cues) = (to.side, vec![Cue::At { seconds: 0.0 }, Cue::Contact]);
    cues.extend(deployment.scenario.respawn(side).map(|_| Cue::Respawn));
    for point in point_names(deployment) {
        cues.extend([Cue::TakesPoint { side, point: point.clone() }, Cue::LosesPoint { side, point }]);
    }
    for name in [None].into_iter().chain(names(side, deployment).map(Some)) {
        let party = SquadSelector { side, name };
        cues.extend([Cue::Flanked(party.clone()), Cue::Loses { party, percent: 30.0 }]);
    }
    cues
}

/// Every order that could be given to those squads.
pub fn directives(to: &SquadSelector, deployment: &Deployment) -> Vec<Directive> {
    let mut all = vec![Directive::AsYouWill];
    for point in point_names(deployment) {
        all.extend([Directive::Hold(point.clone()), Directive::Attack(point)]);
    }
    all.extend(
        names(to.side, deployment)
            .filter(|name| to.name.as_ref().is_some_and(|own| own != name))
            .map(Directive::Support),
    );
    for &order in Order::ALL.iter().filter(|&&order| order != Order::Rout) {
        match order.takes_a_wing() {
            true => all.extend([Wing::Left, Wing::Right].map(|wing| Directive::Do(order, Some(wing)))),
            false => all.push(Directive::Do(order, None)),
        }
    }
    all.extend(names(to.side.enemy(), deployment).map(Directive::Attack));
    all
}
