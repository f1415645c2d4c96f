//! Tests of the card's layout and words, of its film, and of the chat message's length and safety.

use bevy_math::Vec2;
use resvg::usvg::{Group, Node};

use super::*;
use crate::{
    batch::{Estimate, Measured, Wins},
    catalog::{Checked, Preset},
    game::Game,
    games::swordcraft::{deployment::Deployment, model::Side},
    report::picture::{gif, laid_out},
};

const ODDS: Option<Measured> =
    Some(Measured { chance: Estimate { p: 0.62, low: 0.59, high: 0.65 }, wins: Wins { runs: 1000, won: 620 } });

const NIGHT: &str =
    "arena 100 by 60; respawn every 60; time limit 40 s; point at 20 30, named Mill; point at 80 30, named Ford
    gold warband Foxes, size 9; gold warband Ravens; gold ours Ravens; blue warband Stags, size 12
    gold fighter Ash, shield; gold fighter Elm, shield; gold fighter Oak, shield; gold fighter Yew, pike
    gold fighter Fir, sword, in Runners; gold Ravens attack Mill; gold Runners hold Ford
    when gold loses Ford gold Ravens attack Ford; at 20 blue all charge";

fn checked(text: &str) -> Checked<Deployment> {
    Preset::find(text).map_or(text, |preset| preset.text).parse().unwrap()
}

fn warband(names: impl IntoIterator<Item = String>) -> Checked<Deployment> {
    let kits = ["sword and shield", "spear and shield, left-handed", "shield", "pike", "bow", "healer, comes 50%"];
    let people = names.into_iter().zip(kits.iter().cycle()).map(|(name, kit)| format!("gold fighter {name}, {kit}\n"));
    checked(&format!("arena 200 by 100; blue squad 9 shield\n{}", people.collect::<String>()))
}

fn warbands() -> Vec<Checked<Deployment>> {
    let presets = Preset::of(Deployment::PROFILE.name).map(|preset| checked(preset.text));
    let named = |count, name: &'static str| warband((1..=count).map(move |number| format!("{name}{number}")));
    let many_orders = (1..=30).map(|second| format!("; at {second} gold Ravens attack Stags")).collect::<String>();
    let others =
        [(8, "Ash "), (30, "WWWWWWWWWWWWWWWWWWWWWWWW"), (22, "Þórbjörg O'Dell "), (60, "Ragna "), (400, "Жанна ")];
    presets
        .chain(others.map(|(count, name)| named(count, name)))
        .chain([checked(&(NIGHT.to_owned() + &many_orders))])
        .collect()
}

/// Each piece of text, with the corners of its box, which may be slanted.
fn texts(group: &Group) -> Vec<(String, [Vec2; 4])> {
    let texts_in = |node: &Node| match node {
        Node::Group(group) => texts(group),
        Node::Text(text) => {
            let (area, to) = (text.bounding_box(), text.abs_transform());
            let corners = [
                (area.left(), area.top()),
                (area.right(), area.top()),
                (area.right(), area.bottom()),
                (area.left(), area.bottom()),
            ];
            let placed = corners.map(|(x, y)| Vec2::new(to.sx * x + to.kx * y + to.tx, to.ky * x + to.sy * y + to.ty));
            vec![(text.chunks().iter().map(|chunk| chunk.text()).collect(), placed)]
        }
        _ => Vec::new(),
    };
    group.children().iter().flat_map(texts_in).collect()
}

/// Whether a side of either box has the other wholly beyond it, give or take a pixel.
fn are_apart(one: [Vec2; 4], other: [Vec2; 4]) -> bool {
    let is_beyond = |own: [Vec2; 4], theirs: [Vec2; 4]| {
        let inwards = |side: usize| (own[(side + 1) % 4] - own[side]).perp().normalize();
        (0..4).any(|side| theirs.iter().all(|&corner| (corner - own[side]).dot(inwards(side)) < 1.0))
    };
    is_beyond(one, other) || is_beyond(other, one)
}

#[test]
fn no_words_overlap_or_break_or_leave_a_card_that_fits_a_phone() {
    for scenario in warbands() {
        let card = Card::new(&scenario.ready, ODDS);
        let Picture { svg, size, spots, .. } = card.picture(None);
        let heights = if spots.len() <= 30 { 1350.0..=1350.0 } else { 1350.0..=1920.0 };
        assert!(size.x == 1080.0 && heights.contains(&size.y), "{size}");
        let texts = texts(laid_out(&svg).root());
        for (place, (words, corners)) in texts.iter().enumerate() {
            assert!(corners.iter().all(|at| at.cmpge(Vec2::ZERO).all() && at.cmple(size).all()), "{words}");
            texts[..place]
                .iter()
                .for_each(|(other, theirs)| assert!(are_apart(*corners, *theirs), "{words} and {other}"));
        }
        let is_drawn =
            |word: &str| texts.iter().flat_map(|it| it.0.split(' ')).any(|it| it.trim_end_matches('?') == word);
        assert!(spots.iter().flat_map(|(name, _)| name.split(' ')).all(is_drawn), "{spots:?}");
    }
}

#[test]
fn everyone_who_may_come_is_on_both_and_the_chance_can_be_left_off() {
    let scenario = checked("half-known");
    let made = |card: Card| [card.picture(None).svg, card.message(None)];
    let with_the_chance = made(Card::new(&scenario.ready, ODDS));
    for person in &scenario.written().armies[Side::Gold].people {
        let first_word = person.name.split(' ').next().unwrap();
        assert_eq!(
            with_the_chance.each_ref().map(|made| made.contains(first_word)),
            [person.may_come(); 2],
            "{first_word}"
        );
    }
    assert!(with_the_chance.iter().all(|made| made.contains("62%")));
    assert!(made(Card::new(&scenario.ready, None)).iter().all(|made| !made.contains("We win")));
}

#[test]
fn the_message_fits_a_chat_and_no_name_is_markup() {
    let link = format!("https://example.org/#{}", "a".repeat(1000));
    for scenario in warbands() {
        let message = Card::new(&scenario.ready, ODDS).message(Some(&link));
        assert!(message.encode_utf16().count() < 2000 && message.ends_with(&link) && message.contains("\n1. "));
    }
    let names = ["@everyone", "<@1234>", "**Bold**", "__Low__", "||Hid||", "`Code`", "~~Out~~", "ash.io", "x<script>"];
    let scenario = warband(names.map(String::from));
    let card = Card::new(&scenario.ready, ODDS);
    let message = card.message(None);
    assert!(!message.contains(['@', '<', '*', '_', '|', '`', '~']) && !message.contains("ash.io"));
    assert!(message.contains("everyone") && !card.picture(None).svg.contains("<script"));
}

#[test]
fn the_plan_is_our_warbands_alone_and_leads_with_where_to_go() {
    let scenario = checked(NIGHT);
    let card = Card::new(&scenario.ready, ODDS);
    let sentences = Vec::from_iter(card.sentences.iter().map(|sentence| &*sentence.words));
    let plan = [
        "Take the Mill with the Foxes",
        "Lock shields and walk in together",
        "Fir, hold the Ford",
        "If we lose the Ford, take it back",
    ];
    assert_eq!(sentences, plan);
    for made in [card.picture(None).svg, card.message(None)] {
        assert!(plan.iter().all(|sentence| made.contains(sentence)) && !made.contains("Foxes Shields"), "{made}");
    }
}

#[test]
fn the_headline_is_what_the_line_does_and_no_sentence_contradicts_an_order() {
    let sentences = |orders: &str| {
        let armies = "gold squad 8 shield, named Wall; gold squad 2 bow; gold doctrine charge; blue squad 9 shield";
        let scenario = checked(&format!("{armies}; {orders}"));
        Vec::from_iter(scenario.ready.briefing().into_iter().map(|sentence| sentence.words))
    };
    assert_eq!(sentences("at 0 gold all hold"), ["Stand your ground"]);
    assert_eq!(sentences("gold formation wedge"), ["Walk up, then charge, in wedge order"]);
    let points = "point at 9 20, named Dave's Hill; point at 40 20, named Ford; gold Wall hold Dave's Hill";
    assert_eq!(sentences(points), ["Wall, hold Dave's Hill", "The rest, make for the Ford"]);
}

#[test]
fn every_point_of_nine_is_named() {
    let point = |at: u32| format!("point at {} {}, named Watchtower {at}\n", 15 + at % 3 * 15, 12 + at / 3 * 8);
    let scenario =
        checked(&format!("gold squad 9 shield; blue squad 9 shield\n{}", String::from_iter((0..9).map(point))));
    let texts = texts(laid_out(&Card::new(&scenario.ready, None).picture(None).svg).root());
    assert!((0..9).all(|at| texts.iter().any(|(words, _)| *words == format!("Watchtower {at}"))));
}

#[test]
fn our_side_is_at_the_bottom_and_our_left_on_the_left() {
    let scenario = checked(NIGHT);
    let texts = texts(laid_out(&Card::new(&scenario.ready, ODDS).picture(None).svg).root());
    let at = |words: &str| texts.iter().find(|(text, _)| text == words).unwrap_or_else(|| panic!("{words}")).1[0];
    assert!(at("Stags").y < at("Mill").y && at("Mill").y < at("Ravens").y && at("Ravens").y < at("Spawn").y);
    assert!(at("Mill").x < at("Ford").x && at("Foxes").x < at("Ravens").x);
    assert!(at("Ash").x < at("Elm").x && at("Elm").x < at("Oak").x && at("Elm").y < at("Yew").y);
}

#[test]
fn a_persons_place_has_their_neighbours_and_their_job() {
    let scenario = checked(NIGHT);
    let card = Card::new(&scenario.ready, ODDS);
    let place = card.place_of("Elm").join(" ");
    for part in ["front rank", "Ash on your left; Oak on your right", "Take the Mill with the Foxes"] {
        assert!(place.contains(part), "{place}");
    }
    assert_eq!(card.place_of("Fir").last().unwrap(), "Your job: Hold the Ford.");
    assert!(card.place_of("Nobody").is_empty());
}

#[test]
fn the_film_is_a_gif_of_about_ten_seconds_in_which_people_move() {
    let bytes = gif(&film(&checked(NIGHT).ready, ODDS, None, &|| false).unwrap()).bytes;
    let frames = Vec::from_iter(::gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap));
    assert!((900..1100).contains(&frames.iter().map(|frame| frame.delay).sum::<u16>()) && bytes.len() < 8_000_000);
    assert_eq!((frames[0].width, frames[0].height), (720, 900));
    assert!(frames.iter().filter(|frame| frame.height > 50).count() > frames.len() / 2);
}
