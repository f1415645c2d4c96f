//! The three modes, the room that they leave the field, and a stranger's ways in.

use super::*;
use crate::app::swordcraft::view::Tool;

fn first_launch() -> App {
    let builder = Harness::builder().with_size([1280.0, 720.0]);
    let mut app = builder.build_state(|ctx, rig: &mut Rig| rig.show(ctx), Rig::of(Session::default()));
    app.run_steps(3);
    app
}

#[test]
fn the_field_has_most_of_the_window_while_watching_with_the_squads_in_sight() {
    for (width, height) in [(1280.0, 720.0), (1366.0, 768.0), (1920.0, 1080.0)] {
        for preset in ["warbands", "friday-night"] {
            let mut app = sized(preset, width, height);
            let share = shell(&mut app).layout.middle.area() / (width * height);
            assert!(share >= 0.7, "{preset} at {width}: {share}");
            app.get_by_label_contains("What your squads are doing");
        }
    }
    assert_eq!(shell(&mut sized(SMALL, 390.0, 844.0)).layout.middle.width(), 390.0);
}

#[test]
fn each_mode_shows_only_its_own_controls_and_no_tab_pushes_its_panel_wider() {
    let own = [(AppMode::SetUp, "Erase"), (AppMode::Watch, "Small map"), (AppMode::Decide, "Compare")];
    for preset in ["warbands", "named-warband", "friday-night"] {
        let mut app = app(preset);
        for (mode, edges) in AppMode::ALL.into_iter().zip([330.0..=1280.0, 0.0..=1036.0, 0.0..=860.0]) {
            for &tab in mode.tabs() {
                open(&mut app, tab);
                assert_eq!(shell(&mut app).layout.middle.x_range(), edges.clone(), "{preset}, {tab:?}");
                for (owner, label) in own {
                    assert_eq!(app.query_by_label(label).is_some(), owner == mode, "{label} in {tab:?}");
                }
            }
        }
    }
}

#[test]
fn setting_up_waits_at_the_start_and_going_on_plays() {
    let mut app = app(SMALL);
    playground(&mut app).playback.pause_at(40.0);
    app.press_key(Key::Num1);
    app.run_steps(3);
    assert_eq!((playground(&mut app).playback.tick(), playground(&mut app).playback.is_playing), (0, false));
    click(&mut app, "Wall");
    click(&mut app, "Lay on");
    let Playground { playback, view, .. } = playground(&mut app);
    assert!(playback.is_playing && view.mode == AppMode::Watch && view.tool == Tool::Look);
}

#[test]
fn a_stranger_has_a_battle_playing_and_three_ways_in() {
    let mut app = first_launch();
    assert!(playground(&mut app).playback.is_playing);
    click(&mut app, "Load my warband");
    app.get_by_label("Open a spreadsheet");

    let mut app = first_launch();
    pick(&mut app, "Try a preset", 0, "A duel");
    assert!(text(&app).contains("name A duel") && app.query_by_label("Take command").is_none());

    let mut app = first_launch();
    click(&mut app, "Take command");
    click(&mut app, "Charge");
    assert_has(&app, "at 0 gold Front charge");
}

#[test]
fn a_click_on_the_small_map_sends_the_camera_there() {
    let mut app = app("arena 80 by 40; gold squad 6 shield; blue squad 6 shield");
    let map = app.get_by_label("Small map").raw_bounds().unwrap();
    click_at(&mut app, egui::pos2((map.x0 + map.width() / 4.0) as f32, (map.y0 + map.height() / 4.0) as f32));
    let view = &playground(&mut app).view;
    assert!(
        !view.follows && view.wants_to_see.unwrap().distance(Vec2::new(20.0, 30.0)) < 0.5,
        "{:?}",
        view.wants_to_see
    );
}

#[test]
fn the_scoreboard_never_runs_under_the_switches() {
    for width in (700..1400).step_by(20) {
        let app = sized("hold-the-point", width as f32, 720.0);
        let [modes, gold, blue, undo] = ["Decide", "Gold's score", "Blue's score", "Undo"]
            .map(|label| app.get_all_by_label_contains(label).next().unwrap().raw_bounds().unwrap());
        assert!((modes.x1 < gold.x0 && blue.x1 < undo.x0) || gold.y0 >= undo.y1, "{width}");
        assert!(modes.x1 < undo.x0, "{width}");
    }
}

#[test]
fn what_the_controls_are_told_names_no_statement() {
    let mut app = setting_up(&format!("{SMALL}; gold warband Foxes"));
    let warning = app.get_all_by_label_contains("warband Foxes").next().unwrap().value().unwrap();
    assert_eq!(warning, "Nobody is in gold's warband Foxes; give it a size, or put a squad in it");
    shell(&mut app).edit_with::<Deployment>(None, |draft| edits::set_spawn(draft, Side::Blue, Vec2::new(5.0, 35.0)));
    assert!(shell(&mut app).scenario().warnings().iter().all(|warning| !warning.message.contains("spawn")));
}
