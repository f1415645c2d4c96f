//! The dice games' tabs.

use super::*;

#[test]
fn the_gamebook_tab_answers_as_its_form_changes() {
    let mut app = app(SMALL);
    click(&mut app, "Fighting Fantasy");
    wait_for(&mut app, "survives 57.9% of the time");
    wait_for(&mut app, "Optimal");
    assert_eq!(shell(&mut app).document().revision, 0);
    click(&mut app, "Optimal");
    assert!(app.query_by_label_contains("survives 57.9%").is_none(), "an old answer is never left on show");
    wait_for(&mut app, "survives 79.4% of the time");
    assert!(shell(&mut app).share.text.contains("strategy optimal"));

    click(&mut app, "Luck advice");
    wait_for(&mut app, "If you win the round, test your Luck");
    click(&mut app, "One fight");
    click(&mut app, "Roll to the end");
    wait_for(&mut app, "The hero");
    click(&mut app, "Undo");
    assert!(!text(&app).contains("strategy"));
    click(&mut app, "Swordcraft");
    assert_eq!(shell(&mut app).share.text, SMALL.parse::<Scenario>().unwrap().to_string());
}

#[test]
fn the_battleboard_answers_as_its_counts_change() {
    let mut app = app("attacker 1 infantry; defender 1 infantry");
    wait_for(&mut app, "62.5%");
    assert_eq!(shell(&mut app).document().revision, 0);
    app.get_all_by_label("+").next().unwrap().click();
    app.run_steps(3);
    assert!(text(&app).contains("attacker 2 infantry"));
    assert!(app.query_all_by_label_contains("62.5%").next().is_none(), "an old answer is never left on show");
    wait_for(&mut app, "67.7%");
    click(&mut app, "One battle");
    click(&mut app, "Roll to the end");
    wait_for(&mut app, "The attacker lost");

    click(&mut app, "Sea");
    assert!(text(&app).contains("attacker 1 destroyer"));
    assert!(shell(&mut app).notice.as_ref().unwrap().contains("3 infantry"));
    click(&mut app, "Undo");
    assert!(text(&app).contains("attacker 2 infantry"));
    app.get_by_label("Tanks");
    click(&mut app, "Clear");
    assert!(text(&app).ends_with("attacker 1 infantry\ndefender 1 infantry\n"));
}

#[test]
fn the_cheapest_force_can_be_adopted() {
    let mut app = app("attacker 2 tanks, 5 fighters; defender 1 aaa; from round 2");
    click(&mut app, "Cheapest force");
    wait_for(&mut app, "Send 1 tank, for 6 IPCs");
    click(&mut app, "Send only these");
    assert!(text(&app).contains("attacker 1 tank\n"));
}

#[test]
fn a_dice_game_is_compared_exactly() {
    let mut app = app("iron-cyclops");
    click(&mut app, "Compare");
    click(&mut app, "Run the comparison");
    wait_for(&mut app, "Choose \"optimal\": against \"never\" it is better by 21.5 points");
}
