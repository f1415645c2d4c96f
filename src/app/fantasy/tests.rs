//! The form's rarer controls, and the adventure sheet's page.

use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use crate::{app::tests::*, game::Game, games::fantasy::route::Route};

fn notebook(app: &mut App) -> &mut String {
    &mut shell(app).document_of(Route::PROFILE.name).notebook
}

#[test]
fn showing_a_scenario_changes_nothing_in_it() {
    let presets = Route::PROFILE.presets.iter().map(|preset| preset.text);
    for text in presets.chain([include_str!("../../../tests/frozen/fighting-fantasy-adventure-1.txt")]) {
        let mut app = sized(text, 1280.0, 6000.0);
        app.query_all_by_label("Name and twists").for_each(|folded| folded.click());
        app.run_steps(5);
        assert!(shell(&mut app).document().revision == 0 && shell(&mut app).notice.is_none(), "{text}");
    }
}

#[test]
fn the_sheet_follows_the_taps_advises_and_is_there_after_a_restart() {
    let mut first = app("hero 9/2/7; enemy 9/2, named Orc");
    for label in ["Adventure sheet", "Begin the adventure", "Lost"] {
        click(&mut first, label);
    }
    wait_for(&mut first, "You lost the round: test your Luck. It gains 29.2 points");
    assert_eq!(shell(&mut first).document().revision, 0, "the form's scenario is left alone");

    let mut app = app("zagor");
    *notebook(&mut app) = notebook(&mut first).clone();
    for label in ["Adventure sheet", "Unlucky"] {
        click(&mut app, label);
    }
    app.get_by_label("Your adventure ends here.");
    for label in ["Undo that", "Lucky", "Won", "No test"] {
        click(&mut app, label);
    }
    let line = app.get_all_by_role(Role::TextInput).count() - 1;
    enter(&mut app, Role::TextInput, line, "TROLL SKILL 9 STAMINA 2");
    app.get_by_label("Roll against TROLL.");
    wait_for(&mut app, "you survive the route 50.0% of the time");
    click(&mut app, "Roll for me");
    wait_for(&mut app, "Rolled ");
}

#[test]
fn a_sheet_that_cannot_be_opened_is_said_to_be_and_is_kept() {
    let mut app = app("zagor");
    *notebook(&mut app) = "(format:9)".into();
    click(&mut app, "Adventure sheet");
    app.get_by_label_contains("a newer Skirmish saved it");
    assert_eq!(notebook(&mut app), "(format:9)");
    click(&mut app, "Begin the adventure");
    assert!(notebook(&mut app).contains("(format:9)") && notebook(&mut app).contains("Zagor"));
}
