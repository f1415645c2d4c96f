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
    assert!(shell(&mut app).share().text.contains("strategy optimal"));

    click(&mut app, "Luck advice");
    wait_for(&mut app, "If you win the round, test your Luck");
    click(&mut app, "One fight");
    click(&mut app, "Roll to the end");
    wait_for(&mut app, "The hero");
    click(&mut app, "Undo");
    assert!(!text(&app).contains("strategy"));
    click(&mut app, "Swordcraft");
    assert_eq!(shell(&mut app).share().text, SMALL.parse::<Scenario>().unwrap().to_string());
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
    click(&mut app, "Clear the board");
    assert!(text(&app).ends_with("attacker 1 infantry\ndefender 1 infantry\n"));
}

#[test]
fn the_cheapest_force_can_be_adopted() {
    let mut app = app("attacker 2 tanks, 5 fighters; defender 1 aaa; from round 2");
    click(&mut app, "Advice");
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

#[test]
fn the_second_of_two_fought_together_can_become_the_first() {
    let pair = "enemy 7/6, named A; enemy 8/8, together, named B";
    for (button, nth, expected) in [
        ("Remove A", 0, "enemy 8/8, named B"),
        ("Meet B earlier", 0, "enemy 8/8, named B; enemy 7/6, together, named A"),
    ] {
        let mut app = app(pair);
        app.get_all_by_label(button).nth(nth).unwrap().click();
        app.run_steps(3);
        assert_eq!(*shell(&mut app).scenario(), expected.parse().unwrap());
    }
}

#[test]
fn a_hero_comes_back_from_being_rolled_and_the_chart_follows_the_form() {
    let mut app = app("hero 8/15/7; enemy 9/9");
    click(&mut app, "More about the hero");
    app.run_steps(10);
    (0..2).for_each(|_| click(&mut app, "Any hero the dice can roll"));
    assert_has(&app, "hero skill 8, stamina 15, luck 7");
    click(&mut app, "Skill chart");
    enter(&mut app, Role::SpinButton, 1, "12");
    app.get_by(|node| node.value().as_deref() == Some("Hero's Stamina 12"));
}

#[test]
fn copied_results_paste_back_as_the_same_battle() {
    for text in ["sealion", "attacker 3 inf; defender 2 inf; dice low luck; rules 1942; attacker retreats at 1 unit"] {
        let mut app = app(text);
        wait_for(&mut app, "Copy results");
        while app.query_by_label("Cancel").is_some() {
            app.step();
        }
        app.run_steps(2);
        app.get_by_label("Copy results").click();
        let copied = (0..3).find_map(|_| {
            app.step();
            let text =
                |command: &_| if let egui::OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None };
            app.output().platform_output.commands.iter().find_map(text)
        });
        let (copied, scenario) = (copied.unwrap(), shell(&mut app).scenario().clone());
        let read: Scenario = copied.parse().unwrap();
        assert!(copied.contains("The attacker wins") && read == scenario && read.warnings().is_empty(), "{copied}");
    }
}

#[test]
fn every_button_of_the_battleboard_fits_the_narrowest_phone() {
    for preset in ["sealion", "fleet-action"] {
        let mut app = sized(preset, 320.0, 640.0);
        super::super::shell::layout::set_style(&app.ctx);
        app.run_steps(3);
        assert!(app.get_all_by_label("+").all(|button| button.raw_bounds().unwrap().x1 <= 320.0));
    }
}

#[test]
fn at_the_table_undo_takes_back_a_tap_and_leaves_the_forces() {
    let mut app = app("attacker 2 infantry; defender 1 tank");
    app.get_all_by_label("+").next().unwrap().click();
    app.run_steps(3);
    for label in ["At the table", "3 infantry", "Undo"] {
        click(&mut app, label);
    }
    assert_has(&app, "attacker 3 infantry");
    assert_eq!(shell(&mut app).document().notebook, "");
    click(&mut app, "Redo");
    app.get_by_label("2 infantry");

    let same_forces = text(&app);
    shell(&mut app).open_text(same_forces);
    assert_eq!(shell(&mut app).document().notebook, "", "a new battle has none of the old one's taps");
}
