//! The controls for rolled damage, several attacks, tests and the sheet's own boxes.

use crate::forms::{Request, tests::Forms};

/// The adventure sheet's present moment, opened in the form.
fn moment(mut forms: Forms) -> Forms {
    match &forms.pass(Some(("Copy as a scenario".into(), String::new()))).requests[..] {
        [Request::Copy { text, .. }] => Forms::on(text),
        _ => panic!("nothing was copied"),
    }
}

#[test]
fn damage_is_rolled_and_fixed_again_and_an_enemy_has_several_attacks() {
    Forms::on("hero 9/18/9; enemy 7/6")
        .using(&["More about the hero/Damage dice=1", "More about the hero/Damage=1", "Name and twists/Damage dice=2"])
        .using(&["Attacks=3", "Harms each round", "Harms each round: Dice=1"])
        .assert_is("hero 9/18/9, damage 1d6+1; enemy 7/6, damage 2d6, attacks 3, each round 1d6 damage")
        .using(&["More about the hero/Damage dice=0", "Name and twists/Damage dice=0", "Harms each round"])
        .assert_is("hero 9/18/9; enemy 7/6, attacks 3");
}

#[test]
fn a_test_is_of_any_score_on_any_dice() {
    Forms::on("hero 9/18/9; test luck or die")
        .using(&["Test=Stamina"])
        .assert_is("hero 9/18/9; test stamina or die")
        .using(&["On dice=3"])
        .assert_is("hero 9/18/9; test stamina on 3 dice or die");
}

#[test]
fn the_form_sets_every_box_of_a_sheet() {
    Forms::on("hero 9/18/9; enemy 7/6")
        .using(&[
            "Paragraph=212",
            "Gold=20",
            "Add equipment=rope, brass key",
            "Remove rope",
            "Add a note=The key is 66",
        ])
        .using(&["Add a score=Fear 0 of 9", "Add a score=Honour", "Fear=3", "Remove Honour"])
        .assert_is(
            "note The key is 66; hero 9/18/9; paragraph 212; gold 20; item brass key; score Fear 3 of 9; enemy 7/6",
        );
}

#[test]
fn the_sheet_keeps_its_boxes_through_a_fight_and_takes_a_paragraph_whole() {
    let boxes = "scores/Gold, equipment and notes";
    let paragraph =
        "What comes next?=57 A ghost drifts in. Add 2 FEAR points. GHOST SKILL 8 STAMINA 4 If you win, turn to 9.";
    let forms = Forms::on("hero 9/18/0; gold 5; enemy 7/2")
        .using(&[
            "Begin the adventure",
            &format!("{boxes}/Add a score=Fear 1 of 9"),
            &format!("{boxes}/Add equipment=lamp"),
        ])
        .using(&["lost", "won", "What comes next?=gain 3 gold", paragraph, &format!("{boxes}/Gold=99"), "Undo that"])
        .assert_is("hero 9/18/0; gold 5; enemy 7/2");
    moment(forms).assert_is(
        "hero skill 9, stamina 16 of 18, luck 0; paragraph 57; gold 8; score Fear 3 of 9; item lamp; enemy 8/4, named GHOST",
    );
}

#[test]
fn the_sheet_asks_for_the_damage_and_then_for_luck() {
    let forms =
        Forms::on("hero 9/18/9; enemy 7/6, damage 1d6").using(&["Begin the adventure", "lost", "rolled 5", "lucky"]);
    moment(forms).assert_is("hero skill 9, stamina 14 of 18, luck 8 of 9; enemy 7/6, damage 1d6");
}
