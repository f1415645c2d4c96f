//! The panels' logic, with real egui input and no window.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Key, Modifiers, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};

use crate::{
    Scenario,
    app::{
        host::Shelf,
        playground::{Document, Playground, Tab, edits},
        storage::Store,
    },
    swordcraft::{ids::SquadId, recording::Beat, scenario::Terrain, side::Side},
    text::GameName,
};

const SMALL: &str = "runs 40; gold squad 6 shield; blue squad 6 shield";

type App = Harness<'static, Playground>;

fn playground(text: &str) -> Playground {
    let mut playground = Playground::default();
    playground.load(Scenario::preset(text).unwrap_or_else(|| text.parse().unwrap()), 1);
    playground.document = Document::new(playground.document.scenario().clone());
    playground.gamebook.document = Document::new(playground.gamebook.document.scenario().clone());
    playground.battleboard.document = Document::new(playground.battleboard.document.scenario().clone());
    playground
}

fn sized(text: &str, width: f32, height: f32) -> App {
    let mut app = Harness::builder().with_size([width, height]).build_state(super::show, playground(text));
    app.run_steps(3);
    app
}

fn app(text: &str) -> App {
    sized(text, 1280.0, 720.0)
}

fn click(app: &mut App, label: &str) {
    app.get_all_by_label(label).last().unwrap().click();
    app.run_steps(3);
}

/// As bevy_egui sends it.
fn paste(app: &mut App, text: &str) {
    let key = egui::Event::Key {
        key: Key::V,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    app.input_mut().events.extend([key, egui::Event::Text(text.into())]);
}

fn text(app: &App) -> String {
    app.state().scenario().to_string()
}

#[test]
fn every_edit_can_be_undone_and_redone() {
    let mut app = app(SMALL);
    let before = text(&app);
    click(&mut app, "Add a squad");
    click(&mut app, "Pike");
    let after = text(&app);
    assert!(after.contains("gold squad 6 pike") && app.state().share.text == after);
    click(&mut app, "Undo");
    assert_eq!(text(&app), before);
    app.press_key_modifiers(Modifiers::COMMAND, Key::Y);
    app.run_steps(2);
    assert_eq!(text(&app), after);
}

#[test]
fn one_drag_is_one_undo() {
    let mut playground = playground(SMALL);
    for seed in 2..6 {
        let mut draft = playground.document.draft().clone();
        draft.header.seed = seed;
        playground.edit(&draft, Some(egui::Id::new("drag")));
    }
    playground.undo();
    assert_eq!(playground.document.draft().header.seed, 1);
}

#[test]
fn merely_showing_a_panel_changes_nothing() {
    let odd = "gold squad 3 pike, lefties 33.333%; gold spacing 0.825; gold lefties 12.345%; blue squad 2 mage; assume swing time 1.234; runs 1000";
    for name in ["warbands", "named-warband", odd] {
        let mut app = app(name);
        click(&mut app, "Ranks, healing and reshaping");
        for tab in ["Account", "Odds", "Rules", "Share", "Squads"] {
            click(&mut app, tab);
        }
        assert_eq!((app.state().document.revision, &app.state().notice), (0, &None), "{name}");
    }
}

#[test]
fn an_edit_that_leaves_no_battle_is_refused_with_the_reason() {
    let mut app = app(SMALL);
    click(&mut app, "🗑");
    assert_eq!(app.state().document.revision, 0);
    app.get_by_label_contains("gold has no fighters");
}

#[test]
fn a_bad_paste_lists_its_errors_keeps_the_text_and_changes_nothing() {
    let mut app = app(SMALL);
    let (before, pasted) = (text(&app), "glod squad 3 pike\nblue squad 3 pkie");
    paste(&mut app, pasted);
    app.run_steps(3);
    app.get_by_label_contains("line 1: \"glod\"");
    app.get_by_label_contains("line 2: \"pkie\"");
    assert_eq!(text(&app), before);
    click(&mut app, "New seed");
    assert_eq!(app.state().share.text, pasted, "other edits leave the pasted text alone");
}

#[test]
fn odds_fill_in_lead_to_a_battle_and_go_when_the_scenario_changes() {
    let mut app = app(SMALL);
    click(&mut app, "Odds");
    click(&mut app, "Run the odds");
    while app.state().odds.as_ref().unwrap().is_running() {
        std::thread::yield_now();
    }
    app.run_steps(2);
    for (button, winner) in [("A typical win", Side::Gold), ("A typical loss", Side::Blue)] {
        click(&mut app, button);
        app.state_mut().playback.fight_to_the_end();
        assert_eq!(app.state().playback.recording().ending.unwrap().winner, Some(winner));
    }
    click(&mut app, "New seed");
    assert!(app.state().odds.is_none() && app.query_by_label("A typical win").is_none());
}

#[test]
fn a_line_of_the_account_jumps_to_its_moment() {
    let mut app = app(SMALL);
    let playground = app.state_mut();
    playground.playback.fight_to_the_end();
    playground.playback.hold_at(f32::MAX);
    playground.view.tab = Tab::Account;
    app.run_steps(3);
    app.get_by_label_contains("First contact").simulate_click();
    app.run_steps(3);
    let playback = &app.state().playback;
    let contact = playback.recording().story.iter().find(|(_, beat)| matches!(beat, Beat::Contact { .. })).unwrap().0;
    assert_eq!(playback.tick(), contact);
    assert!(app.query_by_label_contains("wins with").is_none(), "the account is rewound too");
}

#[test]
fn typed_names_join_a_squad_and_can_change_places() {
    let mut app = app(SMALL);
    click(&mut app, "Named fighters (0) and plan");
    app.run_steps(3);
    app.get_all_by_role(Role::TextInput).nth(1).unwrap().type_text("Ash, Elm");
    app.run_steps(2);
    app.press_key(Key::Enter);
    app.run_steps(3);
    click(&mut app, "⏶");
    let expected = "gold squad 4 sword and shield, named Shields
gold fighter Elm, sword and shield, in Shields
gold fighter Ash, sword and shield, in Shields\n";
    assert!(text(&app).contains(expected), "{}", text(&app));
}

#[test]
fn nothing_is_clipped_at_1280_by_720_and_a_phone_folds_the_panels() {
    for preset in ["warbands", "named-warband", "friday-night"] {
        let mut app = app(preset);
        for tab in ["Account", "Odds", "Rules", "Share", "Squads"] {
            click(&mut app, tab);
            assert_eq!(
                (app.state().view.field.min.x, app.state().view.field.max.x),
                (296.0, 960.0),
                "{preset}, {tab}: a panel was pushed wider"
            );
        }
    }
    assert_eq!(sized(SMALL, 390.0, 844.0).state().view.field.width(), 390.0);
}

#[test]
fn deploying_one_squad_leaves_the_army_as_it_stood() {
    for changes in
        ["gold doctrine pincer", "gold pikes 40%; gold size 31", "gold lefty placement own squad; gold lefties 30%"]
    {
        let mut playground = playground(
            &Scenario::preset("named-warband")
                .unwrap()
                .with(&format!("gold squad 9 shield; arena 60 by 40; {changes}"))
                .unwrap()
                .to_string(),
        );
        let before = playground.document.scenario().ready.clone();
        playground.edit(&edits::deploy(&before, SquadId(0), Vec2::new(8.0, 5.0), Vec2::X), None);
        let after = &playground.document.scenario().ready;
        assert!(
            after.squads[0].anchor == Vec2::new(8.0, 5.0) && after.squads[0].facing.abs_diff_eq(Vec2::X, 1e-5),
            "{changes}"
        );
        assert_eq!(after.head_count(Side::Gold), before.head_count(Side::Gold), "{changes}");
        for unit in &before.squads[1..] {
            let same = after.squads.iter().find(|other| other.full_name() == unit.full_name()).unwrap();
            assert!(same.anchor.distance(unit.anchor) < 0.1, "{changes}: {}", unit.name);
        }
    }
}

#[test]
fn erasing_takes_the_bridge_before_its_river_and_resizing_keeps_both() {
    let mut playground = playground("the-bridge");
    playground.edit_with(|draft| edits::resize(draft, Vec2::new(30.0, 40.0)));
    let draft = playground.document.draft();
    let kind_at = |x| edits::feature_at(draft, Vec2::new(x, 20.0)).map(|index| draft.terrain[index].kind);
    assert_eq!([15.0, 29.0, 31.0].map(kind_at), [Some(Terrain::Bridge), Some(Terrain::Water), None]);
}

#[test]
fn the_scenario_and_its_undo_survive_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut first = playground(SMALL);
    first.load(Scenario::preset("razaak").unwrap(), 1);
    first.load(Scenario::preset("duel").unwrap(), 1);
    Store::new(Shelf(home.path().into())).save(&first).unwrap();

    let mut second = playground("warbands");
    Store::new(Shelf(home.path().into())).restore(&mut second);
    assert_eq!(second.document.scenario(), first.document.scenario());
    assert_eq!(second.gamebook.document.scenario(), first.gamebook.document.scenario());
    second.undo();
    assert_eq!(*second.document.scenario(), SMALL.parse().unwrap());
}

#[test]
fn a_damaged_save_is_set_aside_whole() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("state.ron"), "(format: 1, scenario: \"gold squ").unwrap();
    let (mut store, mut playground) = (Store::new(Shelf(home.path().into())), playground(SMALL));
    store.restore(&mut playground);
    store.save(&playground).unwrap();
    assert!(playground.notice.unwrap().contains("state-set-aside-1.ron"));
    assert_eq!(
        std::fs::read_to_string(home.path().join("state-set-aside-1.ron")).unwrap(),
        "(format: 1, scenario: \"gold squ"
    );
}

#[test]
fn a_saved_file_opens_again_and_a_failed_save_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let (mut playground, duel) = (playground(SMALL), Scenario::preset("duel").unwrap());
    playground.save_file(&folder.path().join("duel.txt"), &duel.to_string());
    playground.open_file(&folder.path().join("duel.txt"));
    assert_eq!(playground.scenario(), duel);
    playground.save_file(&folder.path().join("missing/duel.txt"), "");
    assert!(playground.notice.unwrap().starts_with("Could not save"));
}

/// Steps until work off the frame has put `label` on screen.
fn wait_for(app: &mut App, label: &str) {
    for _ in 0..6000 {
        if app.query_all_by_label_contains(label).next().is_some() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
        app.state_mut().advance(std::time::Duration::ZERO);
        app.step();
    }
    panic!("never saw {label}");
}

#[test]
fn the_gamebook_tab_answers_as_its_form_changes() {
    let mut app = app(SMALL);
    click(&mut app, "Fighting Fantasy");
    wait_for(&mut app, "survives 57.9% of the time");
    wait_for(&mut app, "Optimal");
    assert_eq!(app.state().gamebook.document.revision, 0);
    click(&mut app, "Optimal");
    assert!(app.query_by_label_contains("survives 57.9%").is_none(), "an old answer is never left on show");
    wait_for(&mut app, "survives 79.4% of the time");
    assert!(app.state().share.text.contains("strategy optimal"));

    click(&mut app, "Luck advice");
    wait_for(&mut app, "If you win the round, test your Luck");
    click(&mut app, "One fight");
    click(&mut app, "Roll to the end");
    wait_for(&mut app, "The hero");
    click(&mut app, "Undo");
    assert!(!text(&app).contains("strategy"));
    click(&mut app, "Swordcraft");
    assert_eq!(app.state().share.text, SMALL.parse::<Scenario>().unwrap().to_string());
}

#[test]
fn pasted_text_opens_in_its_own_games_tab() {
    let mut app = app(SMALL);
    paste(&mut app, "hero 9/24/12; enemy 9/24");
    wait_for(&mut app, "survives 50.0% of the time");
}

#[test]
fn the_battleboard_answers_as_its_counts_change() {
    let mut app = app("attacker 1 infantry; defender 1 infantry");
    wait_for(&mut app, "62.5%");
    assert_eq!(app.state().battleboard.document.revision, 0);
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
    assert!(app.state().notice.as_ref().unwrap().contains("3 infantry"));
    click(&mut app, "Undo");
    assert!(text(&app).contains("attacker 2 infantry") && !app.state().battleboard.is_at_sea);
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
fn a_save_from_before_the_battleboard_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("state.ron"), include_str!("../../../tests/frozen/state-1.ron")).unwrap();
    let mut playground = Playground::default();
    Store::new(Shelf(home.path().into())).restore(&mut playground);
    assert_eq!(playground.notice, None);
    assert_eq!(playground.scenario().title(), "Friday night");
    assert_eq!(playground.gamebook.document.draft().header.name.as_deref(), Some("The Iron Cyclops"));
    assert_eq!(playground.document.earlier().len(), 1);
}

#[test]
fn a_variant_can_be_watched_and_adopted() {
    let mut app = app("runs 60; gold squad 6 shield; blue squad 6 shield");
    click(&mut app, "Compare");
    let question = &mut app.state_mut().comparing[GameName::Swordcraft].question;
    (question.is_written, question.written) = (true, "gold size 12\ngold sise 3".into());
    app.run_steps(3);
    click(&mut app, "Run the comparison");
    wait_for(&mut app, "did you mean \"size\"?");
    app.state_mut().comparing[GameName::Swordcraft].question.written = "gold size 12".into();
    click(&mut app, "Run the comparison");
    wait_for(&mut app, "Choose \"gold size 12\"");
    click(&mut app, "Test the estimates");
    wait_for(&mut app, "\"gold size 12\" survives");

    let gold_on_the_field = |app: &App| app.state().playback.recording().muster.head_count(Side::Gold);
    click(&mut app, "Select gold size 12");
    click(&mut app, "Watch it");
    assert!(gold_on_the_field(&app) == 12 && !text(&app).contains("size"));
    click(&mut app, "Back to the scenario");
    assert_eq!(gold_on_the_field(&app), 6);
    click(&mut app, "Adopt it");
    assert!(gold_on_the_field(&app) == 12 && text(&app).contains("gold size 12"));
    assert!(app.state().comparing[GameName::Swordcraft].trial.is_none(), "it was of another scenario");
}

#[test]
fn a_dice_game_is_compared_exactly() {
    let mut app = app("iron-cyclops");
    click(&mut app, "Compare");
    click(&mut app, "Run the comparison");
    wait_for(&mut app, "Choose \"optimal\": against \"never\" it is better by 21.5 points");
}

#[test]
fn a_pasted_link_opens_its_run_and_a_bad_one_changes_nothing() {
    let (mut app, duel) = (app(SMALL), Scenario::preset("duel").unwrap());
    let link = format!("https://example.org/{}", crate::catalog::link::fragment(&duel, 7).unwrap());
    paste(&mut app, &link[..link.len() - 20]);
    wait_for(&mut app, "the link is damaged");
    assert_eq!(app.state().scenario(), SMALL.parse().unwrap());
    paste(&mut app, &link.replace("model=", "model=9"));
    wait_for(&mut app, "may go differently");
    assert_eq!((app.state().scenario(), app.state().run()), (duel, 7));
}

#[test]
fn a_paste_does_not_overwrite_typing() {
    let mut playground = playground(SMALL);
    (playground.share.text, playground.share.is_edited, playground.share.is_typed) = ("gold squ".into(), true, true);
    playground.open_text("attacker 2 infantyr".into());
    assert!(playground.notice.as_ref().unwrap().contains("did you mean"));
    playground.open_text("attacker 2 tanks".into());
    assert!(playground.game() == GameName::AxisAllies && playground.share.text == "gold squ");
}
