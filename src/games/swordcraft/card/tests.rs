//! Tests of the card's layout, and of the chat message's length and safety.

use resvg::usvg::{Group, Node, Rect};

use super::*;
use crate::batch::{Estimate, Wins};
use crate::{
    catalog::{Checked, Preset},
    report::picture,
};

const ODDS: Measured =
    Measured { chance: Estimate { p: 0.62, low: 0.59, high: 0.65 }, wins: Wins { runs: 1000, won: 620 } };

fn warband(names: impl IntoIterator<Item = String>) -> Checked<Deployment> {
    let kits = ["sword and shield", "spear and shield, left-handed", "pike", "bow", "healer, comes 50%"];
    let people = names.into_iter().zip(kits.iter().cycle()).map(|(name, kit)| format!("gold fighter {name}, {kit}\n"));
    format!("arena 200 by 100; blue squad 9 shield\n{}", people.collect::<String>()).parse().unwrap()
}

fn warbands() -> Vec<Checked<Deployment>> {
    let presets = Preset::of(Deployment::PROFILE.name).map(|preset| preset.text.parse().unwrap());
    let named = |count, name: &'static str| warband((1..=count).map(move |number| format!("{name}{number}")));
    presets
        .chain([named(25, "WWWWWWWWWWWWWWWWWWWWWWWW"), named(60, "Þórbjörg O'Dell "), named(400, "Жанна ")])
        .collect()
}

fn texts(group: &Group) -> Vec<(String, Rect)> {
    let texts_in = |node: &Node| match node {
        Node::Group(group) => texts(group),
        Node::Text(text) => vec![(text.chunks().iter().map(|chunk| chunk.text()).collect(), text.abs_bounding_box())],
        _ => Vec::new(),
    };
    group.children().iter().flat_map(texts_in).collect()
}

#[test]
fn no_words_overlap_or_leave_the_card() {
    for scenario in warbands() {
        let tree = picture::laid_out(&Card::new(&scenario.ready, ODDS).svg());
        let texts = texts(tree.root());
        assert!(texts.len() > 5);
        for (place, (words, bounds)) in texts.iter().enumerate() {
            assert!(
                bounds.left() >= 0.0 && bounds.right() <= WIDTH && bounds.bottom() <= tree.size().height(),
                "{words}"
            );
            for (other, theirs) in &texts[..place] {
                let shared = bounds.intersect(theirs).map_or(0.0, |shared| shared.width().min(shared.height()));
                assert!(shared < 0.5, "{words} and {other}");
            }
        }
    }
}

#[test]
fn everyone_who_may_come_is_on_both() {
    let scenario: Checked<Deployment> = Preset::find("half-known").unwrap().text.parse().unwrap();
    let card = Card::new(&scenario.ready, ODDS);
    for person in &scenario.written().armies[Side::Gold].people {
        let first_word = person.name.split(' ').next().unwrap();
        assert_eq!(
            [card.svg(), card.message()].map(|made| made.contains(first_word)),
            [person.may_come(); 2],
            "{first_word}"
        );
    }
    assert!(card.message().contains("We win 62% (59 to 65)"));
}

#[test]
fn the_message_fits_a_chat_and_no_name_is_markup() {
    for scenario in warbands() {
        assert!(Card::new(&scenario.ready, ODDS).message().encode_utf16().count() < 2000);
    }
    let names = ["@everyone", "<@1234>", "**Bold**", "__Low__", "||Hid||", "`Code`", "~~Out~~", "ash.io", "x<script>"];
    let scenario = warband(names.map(String::from));
    let card = Card::new(&scenario.ready, ODDS);
    assert!(!card.message().contains(['@', '<', '*', '_', '|', '`', '~']) && !card.message().contains("ash.io"));
    assert!(card.message().contains("everyone") && !card.svg().contains("<script"));
}

#[test]
fn it_is_of_our_warband_alone() {
    let scenario: Checked<Deployment> = Preset::find("six-warbands").unwrap().text.parse().unwrap();
    let message = Card::new(&scenario.ready, ODDS).message();
    assert!(message.contains("Ravens") && !message.contains("Foxes"), "{message}");
}

#[test]
fn our_orders_in_mid_battle_are_on_both() {
    let orders = "gold squad 4 pike; blue squad 4 sword; on contact gold Pikes flank left; at 20 blue all charge";
    let scenario: Checked<Deployment> = orders.parse().unwrap();
    let card = Card::new(&scenario.ready, ODDS);
    for made in [card.svg(), card.message()] {
        assert!(made.contains("On contact: Pikes, flank left.") && !made.contains("At 20"), "{made}");
    }
}
