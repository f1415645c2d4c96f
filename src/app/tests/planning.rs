//! From a spreadsheet to a plan.

use super::*;

fn wait_for_long(app: &mut App, label: &str) {
    while playground(app).is_working() {
        std::thread::sleep(std::time::Duration::from_millis(10));
        app.step();
    }
    wait_for(app, label);
}

#[test]
fn pasted_cells_join_the_roster_and_a_bad_one_loses_nothing() {
    let mut app = app(SMALL);
    paste(&mut app, "Name\tWeapon\tComing\nAsh\tpike\tyes\nElm\tbow\tmaybe\n");
    app.run_steps(4);
    assert_has(&app, "gold fighter Ash, pike\ngold fighter Elm, bow, comes 50%");
    app.get_by_label_contains("2 on the roster");

    let before = text(&app);
    paste(&mut app, "Name\tWeapon\nOak\tspear\nYew\tlightsabre\n");
    app.run_steps(4);
    app.get_by_label_contains("row 3");
    assert_eq!(text(&app), before);
    click(&mut app, "Keep only the roster");
    assert!(!text(&app).contains("gold squad"));
}

#[test]
fn the_advice_can_be_watched_adopted_and_undone() {
    let mut app =
        app("arena 20 by 16; gold fighter Ash, sword, or sword and shield; blue squad 1 shield; time limit 60");
    let before = text(&app);
    open(&mut app, Tab::Plan);
    click(&mut app, "Find a better plan");
    wait_for_long(&mut app, "This plan wins");
    app.get_all_by_label("Watch it").next().unwrap().click();
    app.run_steps(3);
    assert!(playground(&mut app).variant.is_some() && text(&app) == before);
    app.get_all_by_label("Adopt it").next().unwrap().click();
    app.run_steps(3);
    assert_has(&app, "gold fighter Ash, sword and shield, or sword");
    click(&mut app, "Undo");
    assert_eq!(text(&app), before);
    app.get_by_label_contains("Ash brings their sword and shield");

    shell(&mut app).edit_with::<Deployment>(None, |draft| draft.time_limit_seconds = 90.0);
    app.run_steps(3);
    click(&mut app, "Adopt it");
    assert_has(&app, "time limit 90");
    click(&mut app, "Go back to that battle");
    assert_eq!(text(&app), before);
}

#[test]
fn a_bout_is_logged_and_one_is_too_few_to_learn_from() {
    let mut app = app("arena 20 by 16; gold squad 2 shield; blue squad 2 shield");
    for label in
        ["Decide", "Plan", "Learn from real bouts", "Log this bout", "A draw", "Log this bout", "Fit to 1 bout"]
    {
        click(&mut app, label);
    }
    wait_for_long(&mut app, "too small to learn from");
    assert_eq!(shell(&mut app).document().notebook.lines().count(), 2);
}
