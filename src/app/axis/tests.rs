//! The form and the tracker, with real egui input.

use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use crate::app::tests::{App, assert_has, click, pick, shell, sized, text, wait_for};

/// Tall enough for every fold.
fn app(text: &str) -> App {
    sized(text, 1280.0, 2600.0)
}

fn unfold(app: &mut App, title: &str) {
    click(app, title);
    app.run_steps(10);
}

/// Presses the "+" that is nearest in height to the last of the rows called `name`.
fn add(app: &mut App, name: &str) {
    let row = app.get_all_by_label(name).filter_map(|label| label.raw_bounds()).rfind(|at| at.x0 < 100.0).unwrap();
    let distance = |plus: &egui_kittest::kittest::Node| (plus.raw_bounds().unwrap().y0 - row.y0).abs() as u32;
    app.get_all_by_label("+").min_by_key(distance).unwrap().click();
    app.run_steps(3);
}

#[test]
fn no_preset_is_changed_by_being_shown() {
    for preset in ["press-on", "allied-defence", "wonder-weapons", "okinawa", "dead-zone", "the-blitz"] {
        let mut app = app(preset);
        for fold in
            ["Scramble", "Kamikaze", "Then land", "Counter-attack", "Allied defenders", "Rearrange the attacker's"]
        {
            let is_in_the_form = |node: &egui_kittest::kittest::Node| node.role() == Role::Button;
            app.query_all_by_label(fold).filter(is_in_the_form).for_each(|fold| fold.click());
            app.run_steps(10);
        }
        assert_eq!((shell(&mut app).document().revision, shell(&mut app).notice.clone()), (0, None), "{preset}");
    }
}

#[test]
fn a_landing_is_built_with_folds_steppers_and_menus() {
    let mut app = app("attacker 1 cruiser; defender 1 destroyer");
    unfold(&mut app, "Then land");
    add(&mut app, "Tanks");
    unfold(&mut app, "The shore's defenders");
    add(&mut app, "Infantry");
    assert_has(&app, "attacker 1 transport, 1 cruiser\ndefender 1 destroyer\nthen land 1 tank\nshore 1 infantry\n");
    wait_for(&mut app, "Troops get ashore");
    unfold(&mut app, "Kamikaze");
    pick(&mut app, "Add a kamikaze", 0, "At cruiser");
    assert_has(&app, "kamikaze 1 at cruiser\n");
    pick(&mut app, "1940", 0, "1941");
    assert_has(&app, "rules 1941\nattacker 1 transport\ndefender 1 destroyer\nthen land 1 tank\n");
    click(&mut app, "Land");
    assert!(text(&app).ends_with("attacker 1 infantry\ndefender 1 infantry\n"));
}

#[test]
fn the_answers_follow_the_orders() {
    let mut app = app("attacker 3 infantry, 2 tanks; defender 4 infantry");
    assert!(app.query_by_label("Radar").is_none());
    unfold(&mut app, "Defender's technologies");
    click(&mut app, "Radar");
    assert_has(&app, "defender has radar\n");
    pick(&mut app, "Cheapest", 0, "Smartest");
    wait_for(&mut app, "smartest order is \"attacker loses infantry, tanks\"");
}

#[test]
fn the_least_defence_and_a_purchase_can_be_adopted() {
    let mut app = app("attacker 1 infantry; defender 6 infantry");
    click(&mut app, "Advice");
    click(&mut app, "Least to leave");
    wait_for(&mut app, "Leave 2 infantry, for 6 IPCs");
    click(&mut app, "Leave only these");
    assert_has(&app, "defender 2 infantry\n");
    click(&mut app, "Buy to defend");
    wait_for(&mut app, "The defender then holds");
    click(&mut app, "Add these");
    assert!(!text(&app).contains("defender 2 infantry\n"));
}

#[test]
fn casualties_are_tapped_off_and_kept_in_the_notebook() {
    let mut app = app("attacker 1 infantry, 1 tank; defender 2 infantry");
    click(&mut app, "At the table");
    wait_for(&mut app, "The first round is always fought");
    click(&mut app, "1 infantry");
    click(&mut app, "2 infantry");
    wait_for(&mut app, "Leave: staying is worth -0.5 IPCs, and leaving +0.0");
    (0..3).for_each(|_| add(&mut app, "Territory worth"));
    wait_for(&mut app, "Press on: staying is worth +0.8 IPCs");

    let mut restarted = self::app(&text(&app));
    shell(&mut restarted).document().notebook = shell(&mut app).document().notebook.clone();
    click(&mut restarted, "At the table");
    click(&mut restarted, "1 infantry");
    wait_for(&mut restarted, "The attacker captures the territory");
    click(&mut restarted, "Take back");
    wait_for(&mut restarted, "Press on");
    click(&mut restarted, "Start again");
    assert_eq!(shell(&mut restarted).document().notebook, "");
}

#[test]
fn a_turn_is_a_list_of_battles_and_its_spare_planes_are_dealt_out() {
    let mut app = app("three-fronts");
    wait_for(&mut app, "Egypt: 45.3%");
    click(&mut app, "Advice");
    wait_for(&mut app, "Send 1 bomber to Egypt");
    click(&mut app, "Egypt: 45.3%");
    click(&mut app, "Remove this battle");
    assert!(!text(&app).contains("Egypt") && text(&app).contains("battle Karelia"));
}
