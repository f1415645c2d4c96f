//! Giving orders, and what the timeline makes of them.

use super::*;
use crate::app::swordcraft::{outlook, view::Selection};

fn paused_with_a_squad(text: &str, tick: f32) -> App {
    let mut app = app(text);
    playground(&mut app).playback.simulate_to_end();
    playground(&mut app).playback.pause_at(tick);
    playground(&mut app).view.selection = Some(Selection::of_squad(SquadId(0)));
    app.run_steps(3);
    app
}

#[test]
fn an_order_is_written_at_the_playhead_and_can_be_moved_removed_and_undone() {
    let mut app = paused_with_a_squad(SMALL, 43.0);
    click(&mut app, "Fall back");
    assert_has(&app, "at 5 gold Shields fall back");
    assert!(playground(&mut app).playback.is_playing && playground(&mut app).playback.tick() >= 43);

    playground(&mut app).playback.simulate_to_end();
    playground(&mut app).playback.pause_at(90.0);
    app.run_steps(3);
    app.get_by_label_contains("Ordered: fall back");
    let pennant = middle_of(&app.get_by_label("at 5 gold Shields fall back"));
    press(&mut app, pennant, true);
    app.input_mut().events.push(egui::Event::PointerMoved(egui::pos2(640.0, pennant.y)));
    app.run_steps(2);
    press(&mut app, egui::pos2(640.0, pennant.y), false);
    app.run_steps(2);
    let moved = text(&app).lines().find(|line| line.starts_with("at ")).unwrap().to_owned();
    assert!(!moved.starts_with("at 5 ") && playground(&mut app).playback.tick() == 90, "{moved}");

    click(&mut app, &moved);
    click(&mut app, "Remove the order");
    assert!(!text(&app).contains("fall back"));
    (0..2).for_each(|_| click(&mut app, "Undo"));
    assert_has(&app, "at 5 gold Shields fall back");
}

#[test]
fn an_order_follows_its_squad_and_goes_with_it() {
    let mut app =
        setting_up(&format!("{SMALL}; gold squad 3 pike; at 4 gold Shields charge; at 6 blue all attack Shields"));
    enter(&mut app, Role::TextInput, 0, "Wall");
    assert_has(&app, "at 4 gold Wall charge\nat 6 blue all attack Wall");
    app.get_all_by_label("Remove this squad").next().unwrap().click();
    app.run_steps(3);
    assert!(!text(&app).contains("Wall"));
    app.get_by_label_contains("Removed 2 orders");
}

#[test]
fn the_timeline_says_what_an_order_was_worth_and_the_account_marks_a_turn() {
    let mut app = app("arena 30 by 24; gold squad 6 shield; blue squad 6 shield; at 2 gold Shields hold");
    app.state_mut().app.add_plugins(outlook::plugin);
    playground(&mut app).playback.simulate_to_end();
    wait_for(&mut app, "With the order at 0:02");
    wait_for(&mut app, "Gold's chance from");
    open(&mut app, Tab::Account);
    playground(&mut app).playback.pause_at(1e6);
    wait_for(&mut app, "A turning point");
}

#[test]
fn the_squads_are_grouped_by_warband_and_a_warband_takes_one_order() {
    let mut app = app("six-warbands");
    playground(&mut app).playback.pause_at(0.0);
    app.run_steps(2);
    app.get_by_label("Ravens (70 of 70), shield wall");
    playground(&mut app).view.selection = Some(Selection::of_squad(SquadId(0)));
    app.run_steps(3);
    click(&mut app, "all of Foxes");
    click(&mut app, "Charge");
    assert_has(&app, "at 0 gold Foxes charge");
}

#[test]
fn an_order_for_the_whole_army_ends_with_the_selection() {
    let mut app = paused_with_a_squad("gold squad 6 shield; gold squad 6 pike; blue squad 12 shield", 20.0);
    click(&mut app, "all of Gold");
    app.press_key(Key::Escape);
    app.run_steps(3);
    playground(&mut app).view.selection = Some(Selection::of_squad(SquadId(1)));
    app.run_steps(3);
    click(&mut app, "Charge");
    assert_has(&app, "gold Pikes charge");
}
