//! A property test that any scenario survives being written and read back.

use crate::games::swordcraft::sim::world::prelude::Assumption;
use crate::games::swordcraft::sim::world::prelude::EstimateRange;
use crate::games::swordcraft::sim::world::prelude::Gear;
use crate::games::swordcraft::sim::world::prelude::Order;
use crate::games::swordcraft::sim::world::prelude::UnitOfMeasure;
use proptest::{collection::vec, option, prelude::*, sample::select};

use super::*;
use crate::text::{self, Label, LabelKind, Vocabulary};

fn word<V: Vocabulary + std::fmt::Debug>() -> impl Strategy<Value = V> {
    select(V::ALL)
}

fn figure(range: std::ops::RangeInclusive<f32>) -> impl Strategy<Value = f32> {
    ((range.start() * 1000.0).ceil() as i32..=(range.end() * 1000.0) as i32)
        .prop_map(|thousandths| (f64::from(thousandths) / 1000.0) as f32)
}

/// A position inside the smallest arena.
fn point() -> impl Strategy<Value = Vec2> {
    (figure(0.0..=10.0), figure(0.0..=10.0)).prop_map(Vec2::from)
}

fn label(kind: LabelKind) -> impl Strategy<Value = Label> {
    let typed = prop_oneof![
        "\\PC{1,50}",
        "[a-z0-9 ,.%-]{1,300}",
        "((and|at|named|in|gold|pike|1|2,5|half armour)[ ,.-]{1,2}){1,30}"
    ];
    typed.prop_filter_map("nothing is left of it", move |typed| Label::new(&typed, kind))
}

fn gear() -> impl Strategy<Value = Gear> {
    (word(), word(), word(), word()).prop_map(|(kit, armour, helm, skill)| Gear { kit, armour, helm, skill })
}

prop_compose! {
    fn squad()(
        name in option::of(label(LabelKind::Name)), count in 0..50_u32, gear in gear(), lefties in option::of(figure(0.0..=100.0).prop_map(text::Quota::Percent)),
        at in option::of(point()), facing_degrees in option::of(figure(-360.0..=360.0)), role in option::of(word()), is_fixed in any::<bool>(),
    ) -> Squad {
        let count = count.max(name.is_none().into());
        let mut squad = Squad { name, lefties, at, facing_degrees, role, is_fixed, ..Squad::default() };
        squad.man(count, gear);
        squad
    }
}

prop_compose! {
    fn step()(order in word::<Order>(), wing in option::of(word()), seconds in option::of(figure(limits::SECONDS))) -> Step {
        Step { order, wing: wing.filter(|_| order.takes_a_wing()), seconds }
    }
}

prop_compose! {
    fn person()(
        name in label(LabelKind::Name), gear in gear(), hand in word(), squad in option::of(label(LabelKind::Name)),
        comes in option::of(figure(0.0..=100.0)), also in vec(word(), 0..4), is_fixed in any::<bool>(),
    ) -> Person {
        let mut person = Person { hand, squad, comes_percent: comes.unwrap_or(100.0), is_fixed, ..Person::new(name, gear) };
        also.into_iter().for_each(|kit| person.own(kit));
        person
    }
}

/// A setting, and a range or a choice of it as typed.
fn unknown() -> impl Strategy<Value = (ArmyVariable, String)> {
    (word::<ArmyVariable>(), vec(1..3_u8, 2..12), any::<bool>()).prop_map(|(variable, values, is_a_range)| {
        let values: Vec<_> = values.into_iter().map(|value| variable.spell(&Army::default(), value.into())).collect();
        let range =
            || format!("{} to {}", variable.spell(&Army::default(), 1.0), variable.spell(&Army::default(), 4.0));
        (variable, if is_a_range && variable >= ArmyVariable::Size { range() } else { values.join(" or ") })
    })
}

fn command() -> impl Strategy<Value = Command> {
    let tricky = "((guard|flank|left|attack|go to|hold|1|all|reserve) ){1,4}"
        .prop_map(|typed| Label::new(&typed, LabelKind::Name).unwrap());
    let name =
        prop_oneof![label(LabelKind::Name), tricky].prop_filter("that is everyone", |name| !name.is("all")).boxed();
    let party = (word(), option::of(name.clone())).prop_map(|(side, name)| SquadSelector { side, name }).boxed();
    let loss = (party.clone(), figure(1.0..=100.0)).prop_map(|(party, percent)| Cue::Loses { party, percent });
    let cue = prop_oneof![
        figure(CUE_SECONDS).prop_map(|seconds| Cue::At { seconds }),
        Just(Cue::Contact),
        Just(Cue::Respawn),
        loss,
        party.clone().prop_map(Cue::Flanked)
    ];
    let order = step().prop_map(|step| Directive::Do(step.order, step.wing));
    let directive = prop_oneof![
        order,
        point().prop_map(Directive::GoTo),
        name.clone().prop_map(Directive::Attack),
        name.prop_map(Directive::Support),
        Just(Directive::AsYouWill)
    ];
    (cue, party, directive).prop_map(|(cue, to, directive)| Command { cue, to, directive })
}

prop_compose! {
    fn warband()(name in label(LabelKind::Name), doctrine in option::of(word()), formation in option::of(word()), at in option::of(point()), is_fixed in any::<bool>(), size in option::of(1..99_u32), unknowns in vec(unknown(), 0..3)) -> Warband {
        let mut warband = Warband { doctrine, formation, size, at, is_fixed, ..Warband::new(name) };
        for (variable, typed) in unknowns.into_iter().filter(|(variable, _)| Warband::VARIABLES.contains(variable)) {
            warband.read(variable, &mut text::Words::new(&typed)).unwrap();
        }
        warband
    }
}

prop_compose! {
    fn army()(
        mut squads in vec(squad(), 0..4),
        people in vec(person(), 0..4),
        (unknowns, fixed, veterans) in (vec(unknown(), 0..3), vec(word::<ArmyVariable>(), 0..3), option::of(figure(0.0..=100.0))),
        steps in vec(step(), 0..12),
        (warband, spawn, respawn_seconds, lives) in (option::of(warband()), option::of(point()), option::of(option::of(figure(limits::SECONDS))), option::of(limits::LIVES)),
        post in option::of((label(LabelKind::Name), point(), figure(-360.0..=360.0))),
        (line_up, doctrine, formation, lefty_placement, healing, armour) in (word(), word(), option::of(word()), word(), word(), option::of(word())),
        (ranks, size, healers) in (option::of(limits::RANKS), option::of(1..=limits::FIGHTERS), option::of(0..99_u32)),
        (spacing, flag, tickets) in (option::of(figure(limits::SPACING)), option::of(point()), option::of(limits::TICKETS)),
        (lefties, pikes, archers) in (figure(0.0..=100.0), option::of(figure(0.0..=100.0)), option::of(figure(0.0..=100.0))),
    ) -> Army {
        let mut names = std::collections::BTreeSet::new();
        squads.retain(|squad| squad.name.as_ref().is_none_or(|name| names.insert(name.key())));
        let people = people.into_iter().filter(|person| names.insert(person.name.key())).collect();
        let planned = squads.iter().find_map(|squad| squad.name.clone()).filter(|_| !steps.is_empty());
        let plans = planned.map(|squad| Plan { squad, steps }).into_iter().collect();
        let posts = Vec::from_iter(post.map(|(squad, at, facing_degrees)| SquadPlacement { squad, at, facing_degrees }));
        let mut army = Army {
            squads, people, plans, posts, doctrine, formation, ranks, spacing, lefties, lefty_placement, line_up, healing, flag, size, armour,
            pikes, archers, healers, veterans, warbands: Vec::from_iter(warband), spawn, respawn_seconds, lives, tickets, ..Army::default()
        };
        let warband_name = army.warbands.first().map(|warband| warband.name.clone());
        army.squads.iter_mut().step_by(2).for_each(|squad| squad.warband = warband_name.clone());
        army.people.iter_mut().step_by(2).for_each(|person| person.warband = warband_name.clone());
        for (variable, typed) in unknowns {
            variable.read(&mut text::Words::new(&typed), &mut army).unwrap();
        }
        fixed.into_iter().for_each(|variable| army.fixed[variable] = variable.is_planned());
        army
    }
}

prop_compose! {
    fn scenario()(
        (name, notes, seed, runs) in (option::of(label(LabelKind::Title)), vec(label(LabelKind::Note), 0..3), any::<u32>(), option::of(1..=text::MAX_RUNS)),
        arena in (figure(limits::ARENA), figure(limits::ARENA)),
        (time_limit_seconds, respawn_seconds) in (figure(limits::SECONDS), option::of(figure(limits::SECONDS))),
        (mode, point, points_stay_taken) in (word(), option::of(point()), any::<bool>()),
        armies in [army(), army()],
        terrain in vec((word(), point(), point()), 0..4),
        assumed in vec(word::<Assumption>().prop_flat_map(|assumption| (Just(assumption), vec(figure(assumption.range()), 1..3))), 0..4),
        (pins_the_rest, named_point, score_to_win) in (any::<bool>(), option::of((label(LabelKind::Name), point())), option::of(limits::SCORES)),
        (commands, resume) in (vec(command(), 0..4), option::of((1..=text::MAX_RUNS, figure(CUE_SECONDS)))),
    ) -> Scenario {
        let terrain = terrain.into_iter().map(|(kind, from, to)| TerrainFeature { kind, from, to }).filter(TerrainFeature::has_size).collect();
        let mut scenario = Scenario {
            header: Header { name, notes, seed, runs }, arena: arena.into(), time_limit_seconds, mode, point, points_stay_taken, respawn_seconds,
            armies: EnumMap::from_array(armies), terrain, assumptions: Assumptions { pins_the_rest, ..Assumptions::default() },
            named_points: Vec::from_iter(named_point), score_to_win, commands, resume: resume.map(|(run, seconds)| Resume { run, seconds }),
        };
        for (assumption, mut ends) in assumed {
            ends.iter_mut().filter(|_| assumption.unit() == UnitOfMeasure::Count).for_each(|end| *end = end.round());
            ends.sort_by(f32::total_cmp);
            scenario.assumptions.assume(assumption, EstimateRange::between(ends[0], ends[ends.len() - 1]));
        }
        scenario
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(1500))]

    #[test]
    fn any_scenario_survives_writing_and_reading(scenario in scenario()) {
        let written = scenario.to_string();
        let (read, _) = text::read(&written, Draft::default(), crate::catalog::NAMES).map_err(|problems| TestCaseError::fail(format!("{problems}\n{written}")))?;
        prop_assert_eq!(&read.scenario, &scenario, "{}", written);
        prop_assert_eq!(&read.scenario.to_string(), &written);
        for line in written.lines() {
            prop_assert!(line.chars().count() <= 72 && line.starts_with(|c: char| c.is_ascii_lowercase()), "{line}");
            prop_assert!(line.chars().all(|c| LabelKind::Note.allows(c) || c == '"'), "{line}");
        }
    }
}
