//! The route as a list of stops, which can be added to, reordered and removed.

use super::stop;
use crate::{
    forms::{Arrangement, ButtonStyle, Remarks, Widgets},
    games::fantasy::scenario::{
        Ally, Enemy, Event, Provision, Score, Stop, Test, Then,
        reorder::{raise, take_out},
    },
    text::Vocabulary,
};

pub fn show(ui: &mut impl Widgets, stops: &mut Vec<Stop>, remarks: &mut Remarks) {
    let (mut raised, mut removed, mut follows_an_enemy) = (None, None, false);
    for (index, stop) in stops.iter_mut().enumerate() {
        let name = stop::title(stop);
        ui.keyed_group(&format!("stop {index}"), Arrangement::Item, "", |ui| {
            ui.group(Arrangement::Setting, "", |ui| {
                ui.caption(&name, if matches!(stop, Stop::Ally(_)) { "on your side" } else { "" });
                raised = ui.icon_button(&format!("Meet {name} earlier"), "up", index > 0).then_some(index).or(raised);
                removed = ui.icon_button(&format!("Remove {name}"), "remove", true).then_some(index).or(removed);
            });
            stop::show(ui, stop, follows_an_enemy, remarks);
        });
        follows_an_enemy = matches!(stop, Stop::Enemy(_));
    }
    if let Some(index) = raised {
        raise(stops, index);
    }
    if let Some(index) = removed {
        take_out(stops, index);
    }
    if ui.button("Add an enemy", ButtonStyle::Plain) {
        stops.push(Stop::Enemy(Enemy::plain(7, 8)));
    }
    let mut others = additions(stops);
    if let Some(picked) =
        ui.drop_down("Add something else", others.iter().map(|(title, ..)| title.clone()).collect(), None)
    {
        let (_, index, stop) = others.swap_remove(picked);
        stops.insert(index, stop);
    }
}

/// The other kinds of stop, each with its title and the index at which it is likeliest to be wanted.
fn additions(stops: &[Stop]) -> Vec<(String, usize, Stop)> {
    let (end, last_fight) = (stops.len(), stops.iter().rposition(Stop::starts_a_fight).unwrap_or(stops.len()));
    let loss = Event::of(false, Score::Stamina, 2);
    let others = [
        ("Provisions to carry", 0, Stop::Carries(Provision::Meal, 2)),
        ("A potion to carry", 0, Stop::Carries(Provision::Fortune, 1)),
        ("A loss", end, Stop::Event(loss.clone())),
        ("A gain", end, Stop::Event(Event::of(true, Score::Luck, 1))),
        ("A test", end, Stop::Event(Event { test: Some(Test::of(Score::Luck)), ..loss })),
        ("A change of weapon", last_fight, Stop::Then(Then { attack: Some(-1), ..Then::default() })),
        ("An ally", last_fight, Stop::Ally(Ally::plain(8, 10))),
    ];
    let taken = Provision::ALL.iter().map(|&provision| (provision.title(), end, Stop::Provision(provision)));
    others.map(|(title, index, stop)| (title.into(), index, stop)).into_iter().chain(taken).collect()
}
