//! Gold's plan for the group chat: as a picture, and as one message.

mod canvas;
mod ground;
mod line_up;
mod message;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use bevy_math::Vec2;

use self::canvas::{Canvas, TextStyle};
use super::{
    deployment::{CommandSpec, Deployment, FighterSpec, SquadSpec, WarbandSpec},
    model::{Place, Side},
    scenario::{ArmyVariable, Command, Cue, Mode, Person, Step},
};
use crate::{
    batch::Measured,
    game::Game,
    text::{Vocabulary, counted, listed},
};

/// The card's width, in SVG units. On a phone 360 pixels wide, a unit is half a pixel.
const WIDTH: f32 = 720.0;
const MARGIN: f32 = 20.0;
/// If we have more fighters than this, the card lists squads and not people.
const MOST_NAMES: usize = 60;
const MOST_ORDERS: usize = 8;

const GOLD: &str = "#ffd45a";
const BLUE: &str = "#68a0ff";
const WHITE: &str = "#f4f2ea";
const GREY: &str = "#b4bac4";

/// Gold's plan, ready to be drawn as SVG or written as a chat message.
pub struct Card<'a> {
    deployment: &'a Deployment,
    odds: Measured,
    /// Gold's people, by name.
    people: HashMap<&'a str, &'a Person>,
}

/// One person, or several neighbours with no name and the same kit.
struct ListEntry<'a> {
    first: &'a FighterSpec,
    count: usize,
}

impl<'a> Card<'a> {
    /// `odds` are Gold's.
    pub fn new(deployment: &'a Deployment, odds: Measured) -> Self {
        let people =
            deployment.scenario.armies[Side::Gold].people.iter().map(|person| (&*person.name, person)).collect();
        Self { deployment, odds, people }
    }

    pub fn svg(&self) -> String {
        let (mut canvas, room) = (Canvas::default(), WIDTH - 2.0 * MARGIN);
        let mut top = canvas.paragraph(self.title(), Vec2::splat(MARGIN), room, TextStyle(34.0, WHITE));
        top = canvas.paragraph(&self.chance(), Vec2::new(MARGIN, top + 4.0), room, TextStyle(26.0, GOLD)) + 14.0;
        let map = ground::draw(&mut canvas, self.deployment, Vec2::new(MARGIN, top));
        let (left, (doctrine, summary)) = (MARGIN + map.x + 20.0, self.doctrine());
        let mut write =
            |words: &str, top: f32, style| canvas.paragraph(words, Vec2::new(left, top), WIDTH - MARGIN - left, style);
        let mut below = write(&doctrine, top, TextStyle(30.0, WHITE));
        below = write(&format!("{summary}."), below + 2.0, TextStyle(22.0, GREY));
        below = write(&self.enemy(), below + 14.0, TextStyle(22.0, BLUE));
        below = write(
            "The enemy is to the right, and our left wing at the top. A white bar is a shield.",
            below + 14.0,
            TextStyle(22.0, GREY),
        );
        let mut bottom = line_up::draw(&mut canvas, self, below.max(top + map.y) + 16.0);
        for order in self.game().into_iter().chain(self.orders()) {
            bottom = canvas.paragraph(&order, Vec2::new(MARGIN, bottom + 10.0), room, TextStyle(24.0, WHITE));
        }
        canvas.finish(Vec2::new(WIDTH, bottom + MARGIN), self.title())
    }

    fn title(&self) -> &str {
        self.deployment.scenario.header.title(Deployment::PROFILE.name)
    }

    /// Our doctrine's name and summary. With several warbands: their number, and each warband's doctrine.
    fn doctrine(&self) -> (String, String) {
        let mut ours: Vec<_> = self.deployment.our_squads().map(|squad| self.deployment.warband_of(squad)).collect();
        ours.dedup_by_key(|warband| warband.written);
        match ours[..] {
            [WarbandSpec { name: Some(name), doctrine, .. }] => {
                (format!("{}, for {name}", doctrine.title()), doctrine.summary().into())
            }
            [only] => (only.doctrine.title(), only.doctrine.summary().into()),
            _ => (
                counted(ours.len() as u64, "warband"),
                listed(ours.iter().map(|warband| format!("{} {}", warband.title(), warband.doctrine))),
            ),
        }
    }

    fn chance(&self) -> String {
        let chance = self.odds.chance;
        let [p, low, high] = [chance.p, chance.low, chance.high].map(|share| 100.0 * share);
        format!("We win {p:.0}% ({low:.0} to {high:.0}) of {}", counted(self.odds.wins.runs, "simulated battle"))
    }

    fn enemy(&self) -> String {
        let army = &self.deployment.scenario.armies[Side::Blue];
        let unknown = |variable: ArmyVariable| army.unknowns[variable].as_ref().and_then(|_| variable.written(army));
        let size = unknown(ArmyVariable::Size).unwrap_or_else(|| self.deployment.head_count(Side::Blue).to_string());
        match army.warbands.len() {
            0 => format!(
                "Against {size}; their doctrine: {}.",
                unknown(ArmyVariable::Doctrine).unwrap_or_else(|| army.doctrine.to_string())
            ),
            warbands => format!("Against {size}, in {}.", counted(warbands as u64, "warband")),
        }
    }

    /// What a night is played for, beyond downing the enemy.
    fn game(&self) -> Option<String> {
        let scenario = &self.deployment.scenario;
        let (ours, theirs) = (&scenario.armies[Side::Gold], &scenario.armies[Side::Blue]);
        let points = listed((0..scenario.points().count()).map(|index| scenario.point_name(index)));
        let stay = if scenario.points_stay_taken { " Points stay taken." } else { "" };
        let rules = [
            (scenario.mode == Mode::HoldThePoint).then(|| format!("We play for {points}.{stay}")),
            ours.tickets.map(|tickets| format!("We have {}.", counted(tickets, "ticket"))),
            ours.protects.as_ref().map(|name| format!("We lose if {name} falls.")),
            theirs.protects.as_ref().map(|name| format!("We win if {name} falls.")),
        ];
        rules.into_iter().flatten().reduce(|said, more| format!("{said} {more}"))
    }

    /// The mid-battle orders that any of our squads is to hear, in words.
    fn orders(&self) -> Vec<String> {
        let deployment = self.deployment;
        let is_for_us = |spec: &CommandSpec| spec.squads.iter().any(|&id| deployment.is_ours(deployment.squad(id)));
        let ours = deployment.scenario.commands.iter().zip(&deployment.commands).filter(|(_, spec)| is_for_us(spec));
        let describe = |(Command { cue, to, directive }, _): (&Command, _)| {
            let cue = match cue {
                Cue::At { seconds } => format!("At {seconds} s"),
                Cue::Contact => "On contact".into(),
                Cue::Respawn => "On respawn".into(),
                cue => cue.to_string().replacen("when", "When", 1),
            };
            format!("{cue}: {}, {directive}.", to.name.as_deref().unwrap_or("everyone"))
        };
        let mut orders: Vec<_> = ours.map(describe).collect();
        if orders.len() > MOST_ORDERS {
            let more = orders.split_off(MOST_ORDERS - 1).len();
            orders.push(format!("And {more} more orders."));
        }
        orders
    }

    fn has_room_for_names(&self) -> bool {
        self.deployment.our_squads().map(|squad| squad.fighters().len()).sum::<usize>() <= MOST_NAMES
    }

    /// What a squad is to do: the first steps of its plan, or else the job of its role.
    fn task(&self, squad: &SquadSpec) -> String {
        let steps =
            squad.plan.iter().take(4).map(Step::to_string).reduce(|first, next| format!("{first}, then {next}"));
        steps.unwrap_or_else(|| squad.job())
    }

    /// Lists the fighters at `places` from left to right. Without `names`, all who have the same kit are one entry.
    fn entries(&self, places: &[Place], names: bool) -> Vec<ListEntry<'a>> {
        let (mut entries, is_named) = (Vec::<ListEntry>::new(), |spec: &FighterSpec| names && spec.name.is_some());
        for spec in places.iter().map(|place| self.deployment.fighter(place.fighter)) {
            let is_alike = |entry: &&mut ListEntry| {
                !is_named(spec) && !is_named(entry.first) && entry.first.gear.kit == spec.gear.kit
            };
            match entries.iter_mut().find(is_alike) {
                Some(entry) => entry.count += 1,
                None => entries.push(ListEntry { first: spec, count: 1 }),
            }
        }
        entries
    }

    fn is_a_maybe(&self, spec: &FighterSpec) -> bool {
        spec.name.as_deref().and_then(|name| self.people.get(name)).is_some_and(|person| person.is_a_maybe())
    }
}
