//! Setting a Swordcraft battle up.

use super::*;
use crate::{
    app::swordcraft::field::{lift, pointer::feature_under},
    forms::swordcraft::field,
};

#[test]
fn every_edit_can_be_undone_and_redone() {
    let mut app = setting_up(SMALL);
    let before = text(&app);
    pick(&mut app, "Add a squad", 0, "Pike");
    let after = text(&app);
    assert!(after.contains("gold squad 6 pike") && shell(&mut app).share().text == after);
    click(&mut app, "Undo");
    assert_eq!(text(&app), before);
    app.press_key_modifiers(Modifiers::COMMAND, Key::Y);
    app.run_steps(2);
    assert_eq!(text(&app), after);
}

#[test]
fn one_drag_is_one_undo() {
    let mut session = session(SMALL);
    (2..6).for_each(|seed| session.edit_with::<Deployment>(Some(7), |draft| draft.header.seed = seed));
    session.undo();
    assert_eq!(session.scenario().header().seed, 1);
}

#[test]
fn merely_showing_a_panel_changes_nothing() {
    let odd = "gold squad 3 pike, lefties 33.333%; gold spacing 0.825; gold lefties 12.345%; blue squad 2 mage; assume swing time 1.234; assume guard 33.3% to 41.25%; runs 1000";
    for name in ["warbands", "named-warband", odd] {
        let mut app = setting_up(name);
        click(&mut app, "Ranks, healing and reshaping");
        AppMode::ALL.iter().flat_map(|mode| mode.tabs()).for_each(|&tab| open(&mut app, tab));
        click(&mut app, "Share");
        assert_eq!((shell(&mut app).document().revision, shell(&mut app).notice.take()), (0, None), "{name}");
    }
}

#[test]
fn an_edit_that_leaves_no_battle_is_refused_with_the_reason() {
    let mut app = setting_up(SMALL);
    click(&mut app, "Remove this squad");
    assert_eq!(shell(&mut app).document().revision, 0);
    app.get_by_label("Not changed: gold has no fighters; add a squad.");
}

#[test]
fn typed_names_join_a_squad_and_can_change_places() {
    let mut app = setting_up(SMALL);
    click(&mut app, "Named fighters (0) and plan");
    app.run_steps(3);
    app.get_all_by_role(Role::TextInput).nth(1).unwrap().type_text("Ash, Elm");
    app.run_steps(2);
    app.press_key(Key::Enter);
    app.run_steps(3);
    click(&mut app, "Stand further left");
    let expected = "gold squad 4 sword and shield, named Shields
gold fighter Elm, sword and shield, in Shields
gold fighter Ash, sword and shield, in Shields\n";
    assert!(text(&app).contains(expected), "{}", text(&app));
}

#[test]
fn deploying_one_squad_changes_only_its_place_and_can_be_given_up() {
    for changes in [
        "gold doctrine pincer",
        "gold pikes 40%; gold size 31",
        "gold size 6",
        "gold armour none",
        "gold lefty placement own squad; gold lefties 30%",
    ] {
        let written = Scenario::preset("named-warband").unwrap().with(changes).unwrap().to_string();
        let mut app = setting_up(&written);
        let before = playground(&mut app).scenario.ready.clone();
        let (moved, at) = (before.squad(SquadId(0)), Vec2::new(8.0, 3.0));
        shell(&mut app).edit_with::<Deployment>(None, |draft| edits::deploy(draft, moved, at, Vec2::X));
        app.run_steps(3);
        assert_eq!(text(&app).replace(&format!("gold place {}, at 8 3, facing 90\n", moved.name), ""), written);
        let after = playground(&mut app).scenario.ready.clone();
        assert!(after.squads[0].anchor == at && after.squads[0].facing.abs_diff_eq(Vec2::X, 1e-5), "{changes}");
        for (was, is) in before.fighters.iter().zip(&after.fighters) {
            assert!(
                (was.gear, was.hand) == (is.gear, is.hand) && (was.at == is.at) != (is.squad == SquadId(0)),
                "{changes}"
            );
        }
        click(&mut app, "Deploy by doctrine");
        assert_eq!(text(&app), written);
    }
}

#[test]
fn naming_a_battle_keeps_its_odds_and_an_edit_keeps_the_run() {
    let mut app = setting_up(SMALL);
    open(&mut app, Tab::Odds);
    click(&mut app, "Run the odds");
    wait_for(&mut app, "40 of 40 battles fought");
    playground(&mut app).watch_run(7);
    click(&mut app, "Share");
    enter(&mut app, Role::TextInput, 0, "Friday");
    assert_has(&app, "name Friday");
    assert!(playground(&mut app).odds.is_some());
    open(&mut app, Tab::Army);
    pick(&mut app, "No helm", 0, "Light helm");
    assert!(playground(&mut app).odds.is_none() && playground(&mut app).run() == 7);
}

#[test]
fn erasing_takes_the_bridge_before_its_river_and_resizing_keeps_both() {
    let mut session = session("the-bridge");
    session.edit_with::<Deployment>(None, |draft| field::resize(draft, Vec2::new(30.0, 40.0)));
    let draft = session.scenario_of::<Deployment>().written();
    let kind_at = |x| edits::feature_at(draft, Vec2::new(x, 20.0)).map(|index| draft.terrain[index].kind);
    assert_eq!([15.0, 29.0, 31.0].map(kind_at), [Some(Terrain::Bridge), Some(Terrain::Water), None]);
}

#[test]
fn erasing_takes_a_wall_by_its_top_from_a_low_camera() {
    use bevy::math::{Dir3, Ray3d};

    let mut app = app(&format!("{SMALL}; terrain wall from 20 20 to 40 20"));
    let eye = lift(Vec2::new(30.0, 0.0), 4.0);
    let aimed = [1.7, 0.2, 3.0].map(|height| {
        let direction = Dir3::new(lift(Vec2::new(30.0, 20.0), height) - eye).unwrap();
        feature_under(playground(&mut app), Ray3d::new(eye, direction))
    });
    assert_eq!(aimed, [Some(0), Some(0), None]);
}

#[test]
fn a_roster_is_taken_whole_and_says_which_names_it_changed() {
    let mut app = setting_up(SMALL);
    click(&mut app, "Named fighters (0) and plan");
    app.run_steps(3);
    app.get_all_by_role(Role::TextInput).nth(1).unwrap().type_text("Sam, sam, O*Elm");
    app.run_steps(2);
    app.press_key(Key::Enter);
    app.run_steps(3);
    assert!(["Sam,", "sam 2,", "OElm,"].iter().all(|name| text(&app).contains(name)), "{}", text(&app));
    app.get_by_label_contains("this one is sam 2. \"O*Elm\" became \"OElm\"");
}

#[test]
fn a_squads_own_lefties_and_the_moment_to_fight_on_from_have_controls() {
    let mut app = setting_up(SMALL);
    click(&mut app, "Named fighters (0) and plan");
    app.run_steps(3);
    enter(&mut app, Role::TextInput, 3, "2");
    click(&mut app, "Fixed");
    open(&mut app, Tab::Odds);
    playground(&mut app).playback.simulate_to_end();
    playground(&mut app).playback.pause_at(124.0);
    click(&mut app, "Fight on from one moment");
    let expected = "runs 40; gold squad 6 shield, lefties 2, fixed; blue squad 6 shield; resume run 1 at 12";
    assert_eq!(text(&app), expected.parse::<Scenario>().unwrap().to_string());
}
