//! A scenario being read, and the checks that must wait for its last statement.

use std::collections::BTreeMap;

use bevy_math::{Rect, Vec2};
use enum_map::EnumMap;

use super::{
    Command, Directive, Mode, Scenario, SquadPlacement, SquadSource, Troop, Warband, limits, offer,
    places::{Placed, TypedPlace},
};
use crate::{
    games::swordcraft::model::Side,
    text::{Label, LabelKind, ParseContext, Problems, closest, quoted},
};

#[derive(Default)]
pub struct Draft {
    pub scenario: Scenario,
    pub lines: SourceLines,
    /// The text has a `format` statement, as a saved plan does.
    pub is_written: bool,
    /// `(side, squad index, line)` for each squad's `at` clause.
    pub(super) placed: Vec<(Side, usize, usize)>,
    /// `(terrain index, line)` for each piece of terrain.
    pub(super) drawn: Vec<(usize, usize)>,
    /// `(side, name, line)` for each name in a `without` statement, which is applied at the end.
    pub(super) without: Vec<(Side, Label, usize)>,
    /// `(side, name, line)` for each mention of a warband outside its own statement.
    pub(super) mentioned: Vec<(Side, Label, usize)>,
    /// The line of the last named point.
    pub(super) named_point_line: Option<usize>,
    /// `(side, squad index)` for each squad that this text has given a count.
    pub(super) counted: Vec<(Side, usize)>,
    /// `(what, point, line)` for each thing that is placed by a point's name.
    at_points: Vec<((Side, Placed), Label, usize)>,
    /// `(order index, other reading)` for each order whose squad's name could end at either of two words.
    pub(super) longer_names: Vec<(usize, Command)>,
}

/// The line numbers to report errors at when the armies cannot be deployed.
#[derive(Debug, Default, Clone)]
pub struct SourceLines {
    pub arena: Option<usize>,
    /// The last line that changed each army's numbers.
    pub army: EnumMap<Side, Option<usize>>,
    /// The line of each mid-battle order, keyed by its index.
    pub commands: BTreeMap<usize, usize>,
}

impl From<Scenario> for Draft {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, ..Self::default() }
    }
}

impl Draft {
    /// The position to store for now. A point may be named before it is defined, so its position comes at the end.
    pub(super) fn put_at(&mut self, what: (Side, Placed), place: TypedPlace, reading: &ParseContext) -> Vec2 {
        self.at_points.retain(|(earlier, ..)| *earlier != what);
        match place {
            TypedPlace::At(at) => at,
            TypedPlace::Point(name) => {
                self.at_points.push((what, name, reading.line()));
                Vec2::ZERO
            }
        }
    }

    fn move_to_their_points(&mut self, reading: &mut ParseContext) {
        for ((side, placed), name, line) in std::mem::take(&mut self.at_points) {
            let Some((_, at)) = self.scenario.point_called(&name).and_then(|index| self.scenario.points().nth(index))
            else {
                reading.problems.error(Some(line), self.scenario.no_such_point(&name) + ", or give x and y in metres");
                continue;
            };
            let army = &mut self.scenario.armies[side];
            match placed {
                Placed::Squad(index) => army.squads[index].at = Some(at),
                Placed::Warband(index) => army.warbands[index].at = Some(at),
                Placed::Post(index) => army.posts[index].at = at,
                Placed::Spawn => army.spawn = Some(at),
                Placed::Flag => army.flag = Some(at),
            }
        }
    }

    pub(super) fn check(&mut self, reading: &mut ParseContext) {
        (self.lines.arena, self.is_written) = (reading.line_of("arena"), reading.is_written());
        self.settle_the_mode(reading);
        self.leave_out_an_idle_score(reading);
        self.check_respawns(reading);
        if reading.problems.errors.is_empty() {
            self.move_to_their_points(reading);
        }
        self.check_places(reading);
        // A squad whose own line failed would be reported again here, as missing.
        if reading.problems.errors.is_empty() {
            self.settle_the_orders();
            for side in Side::BOTH {
                self.check_warbands(side, reading);
                self.check_names(side, reading);
            }
            for (side, name, line) in std::mem::take(&mut self.without) {
                self.drop_named(side, &name, line, reading);
            }
            Side::BOTH.into_iter().for_each(|side| self.check_the_protected(side, reading));
        }
    }

    /// An order with two readings is for the squad or warband with the longer name, if there is one.
    fn settle_the_orders(&mut self) {
        for (index, other) in std::mem::take(&mut self.longer_names) {
            let army = &self.scenario.armies[other.to.side];
            let is_known = |name: &Label| {
                let shorter = self.scenario.commands[index].to.name.as_deref().unwrap_or("all");
                let has_the_word = |troop: &Troop| troop.name.len() > shorter.len();
                army.warband(name).is_some() || Troop::behind(name, &army.troops()).is_some_and(has_the_word)
            };
            if other.to.name.as_ref().is_some_and(is_known) {
                self.scenario.commands[index] = other;
            }
        }
    }

    fn check_the_protected(&self, side: Side, reading: &mut ParseContext) {
        let army = &self.scenario.armies[side];
        let Some(name) = &army.protects else { return };
        let message = match army.people.iter().find(|person| person.name.is(name)) {
            Some(person) if person.comes_percent == 100.0 => return,
            Some(_) => {
                format!("{side} protects {name}, who may not come; make them \"comes 100%\", or protect another")
            }
            None => {
                let cure = match closest(name, army.people.iter().map(|person| &*person.name)) {
                    Some(meant) => format!("did you mean {}?", quoted(meant)),
                    None => format!("add them, as in \"{side} fighter {name}, sword\""),
                };
                format!("{side} has no fighter {} to protect; {cure}", quoted(name))
            }
        };
        reading.problems.error(reading.line_of(&format!("{side} protects")), message);
    }

    /// A point, a score or a flag implies its mode, unless a `mode` says otherwise. In format 1 only a named point did.
    fn settle_the_mode(&mut self, reading: &mut ParseContext) {
        let line_of = |settings: [&str; 2]| settings.iter().find_map(|setting| reading.line_of(setting));
        let given = |settings| line_of(settings).filter(|_| !reading.in_format_1());
        let flags = given(["gold flag", "blue flag"]);
        let score = given(["score to win"; 2]).filter(|_| self.scenario.winning_count().is_none() || flags.is_some());
        let points = self.named_point_line.or(given(["point"; 2])).or(score).or(reading.line_of("points stay taken"));
        // The writer gives the mode, and keeps what another mode left behind. `mode annihilation` says that neither counts.
        if reading.line_of("mode").is_some() && (self.is_written || self.scenario.mode == Mode::Annihilation) {
            return;
        }
        let has_no_point = self.scenario.point.is_none() && self.scenario.named_points.is_empty();
        if let Some(line) = score.filter(|_| has_no_point && reading.line_of("mode").is_none()) {
            let said = "with no respawn a score to win counts seconds on a point, so there is now one in the middle of the field";
            reading.problems.warn(
                Some(line),
                format!("{said}; take the score out, or set the mode, as in \"mode hold the point\""),
            );
        }
        let (mode, cure) = (&mut self.scenario.mode, "keep the lines of one, and its \"mode\"");
        match (*mode, points, flags) {
            (Mode::Annihilation, Some(_), None) => *mode = Mode::HoldThePoint,
            (Mode::Annihilation, None, Some(_)) => *mode = Mode::CaptureTheFlag,
            (Mode::Annihilation | Mode::HoldThePoint, _, line @ Some(_))
            | (Mode::CaptureTheFlag, line @ Some(_), _) => {
                reading.problems.error(line, format!("a battle is for points or for flags, and not both; {cure}"));
            }
            _ => {}
        }
    }

    /// In format 1 a score counted only on a point, so a round with none must not now end at so many downed.
    fn leave_out_an_idle_score(&mut self, reading: &mut ParseContext) {
        if reading.in_format_1() && self.scenario.winning_count().is_some() {
            self.scenario.score_to_win = None;
            let said = "in format 1 a score to win counts only on a point, so it is left out";
            reading
                .problems
                .warn(reading.line_of("score to win"), format!("{said}; to count enemies downed, write \"format 2\""));
        }
    }

    fn check_respawns(&self, reading: &mut ParseContext) {
        for (side, army) in &self.scenario.armies {
            let line_of = |setting: &str| reading.line_of(&format!("{side} {setting}"));
            let is_unsaid = self.scenario.respawn_seconds.is_none() && army.respawn_seconds.is_none();
            if let Some(line) = line_of("lives").or(line_of("tickets")).or(line_of("spawn"))
                && army.expects_a_respawn()
                && is_unsaid
                && reading.line_of("respawn").is_none()
                && !reading.in_format_1()
            {
                let cure = "say how often they come back, as in \"respawn every 60\"";
                reading
                    .problems
                    .error(Some(line), format!("{side} has lives, tickets or a spawn, but no respawn; {cure}"));
            }
        }
    }

    fn check_places(&self, reading: &mut ParseContext) {
        let scenario = &self.scenario;
        let arena = Rect::from_corners(Vec2::ZERO, scenario.arena);
        let mut places = vec![("the point".to_owned(), scenario.point, reading.line_of("point"))];
        for (name, at) in &scenario.named_points {
            places.push((name.to_string(), Some(*at), reading.line_of(&format!("point {name}"))));
        }
        for (index, command) in scenario.commands.iter().enumerate() {
            if let Directive::GoTo(at) = command.directive {
                places.push(("the place to go to".into(), Some(at), self.lines.commands.get(&index).copied()));
            }
        }
        for (side, army) in &scenario.armies {
            places.push((format!("the {side} spawn"), army.spawn, reading.line_of(&format!("{side} spawn"))));
            for Warband { name, at, .. } in &army.warbands {
                places.push((format!("{side} {name}"), *at, reading.line_of(&format!("{side} warband {name}"))));
            }
            places.push((format!("the {side} flag"), army.flag, reading.line_of(&format!("{side} flag"))));
            for SquadPlacement { squad, at, .. } in &army.posts {
                places.push((format!("{side} {squad}"), Some(*at), reading.line_of(&format!("{side} place {squad}"))));
            }
            for (index, squad) in army.squads.iter().enumerate() {
                let line = self.placed.iter().rfind(|placed| (placed.0, placed.1) == (side, index));
                places.push((format!("a {side} squad"), squad.at, line.map(|placed| placed.2)));
            }
        }
        let size = format!("the arena, which is {} by {}", arena.max.x, arena.max.y);
        for (what, place, line) in places {
            if let Some(at) = place.filter(|&at| !arena.contains(at)) {
                let message = format!("{what} at {} {} is outside {size}; move it or enlarge the arena", at.x, at.y);
                reading.problems.error(line.or(self.lines.arena), message);
            }
        }
        for (index, feature) in scenario.terrain.iter().enumerate() {
            let line = self.drawn.iter().find(|drawn| drawn.0 == index).map(|drawn| drawn.1).or(self.lines.arena);
            if let Some(at) = [feature.from, feature.to].into_iter().find(|&at| !arena.contains(at)) {
                let message = format!("the {} reaches {} {}, outside {size}", feature.kind, at.x, at.y);
                reading.problems.error(line, message + "; shorten it or enlarge the arena");
            }
        }
    }

    fn check_warbands(&self, side: Side, reading: &mut ParseContext) {
        let army = &self.scenario.armies[side];
        for (_, name, line) in
            self.mentioned.iter().filter(|(owner, name, _)| *owner == side && army.warband(name).is_none())
        {
            let cure = match closest(name, army.warbands.iter().map(|warband| &*warband.name)) {
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None => format!("add it, as in \"{side} warband {name}\""),
            };
            reading.problems.error(Some(*line), format!("{side} has no warband {}; {cure}", quoted(name)));
        }
        for troop in army.troops().iter().filter(|_| !army.warbands.is_empty()) {
            for person in troop.people.iter().map(|&person| &army.people[person]) {
                if let Some(own) = person
                    .warband
                    .as_ref()
                    .filter(|own| army.warband(own).is_some_and(|own| Some(own) != troop.warband))
                {
                    let message = format!(
                        "{} is of {own}, but their squad {} is not; change one of the two",
                        person.name, troop.name
                    );
                    reading.problems.error(reading.line_of(&format!("{side} fighter {}", person.name)), message);
                }
            }
        }
    }

    fn check_names(&self, side: Side, reading: &mut ParseContext) {
        let army = &self.scenario.armies[side];
        let troops = army.troops();
        if troops.len() > limits::SQUADS {
            let message =
                format!("{side} has {} squads, and the limit is {}; merge some", troops.len(), limits::SQUADS);
            return reading.problems.error(self.lines.army[side], message);
        }
        let names = || troops.iter().map(|troop| troop.name.as_str());
        for plan in army.plans.iter().filter(|plan| army.troops_called(&plan.squad).is_empty()) {
            let message = format!("{side} has no squad {}; {}", quoted(&plan.squad), offer(&plan.squad, names()));
            reading.problems.error(reading.line_of(&format!("{side} order {}", plan.squad)), message);
        }
        // A typo in `in SQUAD` would otherwise silently create a squad of one.
        for troop in troops.iter().filter(|troop| troop.source == SquadSource::Roster && troop.people.len() == 1) {
            let differs_in_letters = |name: &&str| !letters(name).eq(letters(&troop.name));
            if let Some(meant) = closest(&troop.name, names().filter(differs_in_letters)) {
                let person = &army.people[troop.people[0]].name;
                let cure = format!(
                    "did you mean {}? If not, make it a squad, as in \"{side} squad named {}\"",
                    quoted(meant),
                    troop.name
                );
                let message = format!("{person} is alone in {}; {cure}", quoted(&troop.name));
                let line = reading.line_of(&format!("{side} fighter {person}"));
                // Saved text has been checked before, or was made with the form's controls, so only warn.
                let report = if reading.is_written() || line.is_none() { Problems::warn } else { Problems::error };
                report(&mut reading.problems, line, message);
            }
        }
    }

    fn drop_named(&mut self, side: Side, name: &Label, line: usize, reading: &mut ParseContext) {
        let army = &mut self.scenario.armies[side];
        let troops = army.troops_called(name);
        if let Some(person) = army.people.iter().position(|person| person.name.is(name)) {
            army.people.remove(person);
            army.drop_orphaned_plans();
        } else if !troops.is_empty() {
            army.remove(&troops);
        } else if let Some(warband) = army.warband(name) {
            army.disband(warband);
        } else if let Some((first, second)) = name.rsplit_once(" and ") {
            for name in [first, second].into_iter().filter_map(|name| Label::new(name, LabelKind::Name)) {
                self.drop_named(side, &name, line, reading);
            }
        } else {
            let troops = army.troops();
            let names =
                troops.iter().map(|troop| troop.name.as_str()).chain(army.people.iter().map(|person| &*person.name));
            let message = format!("{side} has no fighter or squad {}; {}", quoted(name), offer(name, names));
            reading.problems.error(Some(line), message);
        }
    }
}

/// A name's letters, without the digits and single letters that tell `Line 1` from `Line 2`, or `Line A` from `Line B`.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.split(' ').filter(|word| word.chars().count() > 1).flat_map(str::chars).filter(|c| c.is_alphabetic())
}
