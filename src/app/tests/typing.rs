//! What is typed is kept, and a finger scrolls.

use super::*;

#[test]
fn a_number_box_takes_what_the_text_takes_or_says_why_not() {
    let mut app = app(SMALL);
    for (tab, shown, typed, line) in [
        (Tab::Army, "10%", "70%", "gold lefties 70%"),
        (Tab::Army, "70%", "12,5", "gold lefties 12.5%"),
        (Tab::Odds, "40", "1,000,000", "runs 1000000"),
        (Tab::Field, "60 m", "50 m", "arena 50 by 40"),
    ] {
        open(&mut app, tab);
        let nth =
            app.get_all_by_role(Role::SpinButton).position(|node| node.value().as_deref() == Some(shown)).unwrap();
        enter(&mut app, Role::SpinButton, nth, typed);
        assert_has(&app, line);
    }
    for (typed, said) in [("wide", "expected a number"), ("900", "from 10 to 500"), ("50 ft", "\"ft\"")] {
        let nth =
            app.get_all_by_role(Role::SpinButton).position(|node| node.value().as_deref() == Some("50 m")).unwrap();
        enter(&mut app, Role::SpinButton, nth, typed);
        app.get_by_label_contains(said);
        assert_has(&app, "arena 50 by 40");
    }
}

fn unfolded(text: &str) -> App {
    let mut app = setting_up(text);
    click(&mut app, "Named fighters (0) and plan");
    app.run_steps(3);
    app
}

#[test]
fn a_plan_with_a_typo_stays_to_be_mended_and_esc_gives_typing_up() {
    let mut app = unfolded(SMALL);
    enter(&mut app, Role::TextInput, 2, "wait 5, flnak left");
    app.get_by_label_contains("did you mean \"flank\"");
    assert_eq!(app.get_all_by_role(Role::TextInput).nth(2).unwrap().value().unwrap(), "wait 5, flnak left");
    type_in(&mut app, Role::TextInput, 0, "Wall");
    app.press_key(Key::Escape);
    app.run_steps(3);
    assert_eq!(shell(&mut app).document().revision, 0);
    enter(&mut app, Role::TextInput, 2, "wait 5, flank left");
    assert_has(&app, "gold order Shields, wait 5, flank left");
}

#[test]
fn a_box_waits_for_enter_while_the_page_has_the_focus() {
    let mut app = unfolded(SMALL);
    app.get_all_by_role(Role::TextInput).nth(1).unwrap().focus();
    app.run_steps(2);
    app.input_mut().focused = false;
    for key in "Ash, Bo".chars() {
        app.input_mut().events.push(egui::Event::Text(key.into()));
        app.run_steps(2);
    }
    assert_eq!(shell(&mut app).document().revision, 0);
    app.press_key(Key::Enter);
    app.run_steps(3);
    assert_eq!(text(&app).matches("gold fighter").count(), 2);
}

#[test]
fn a_refused_name_does_not_outlast_its_scenario() {
    let two = "gold squad 6 shield, named A; gold squad 2 pike, named B; blue squad 6 shield";
    let mut app = setting_up(two);
    enter(&mut app, Role::TextInput, 0, "B");
    shell(&mut app).open_text("gold squad 3 bow, named A; blue squad 6 shield".into());
    app.run_steps(3);
    assert_eq!(app.get_all_by_role(Role::TextInput).next().unwrap().value().unwrap(), "A");
    assert_has(&app, "named A");
}

#[test]
fn two_named_points_are_two_points() {
    let mut app = setting_up(&format!("{SMALL}; mode hold the point"));
    open(&mut app, Tab::Field);
    click(&mut app, "Mode, respawn and time");
    app.run_steps(10);
    // Each point adds a box for its position above the one for a new name.
    (0..).zip(["Mill", "Ford"]).for_each(|(nth, name)| enter(&mut app, Role::TextInput, nth, name));
    assert_eq!(playground(&mut app).scenario.written().points().count(), 2);
}

#[test]
fn a_click_straight_after_typing_loses_neither() {
    let armies = "gold squad 6 shield, named A; gold fighter Ash, shield, in A; blue squad 6 shield";
    for (is_slow, (label, has_landed)) in [true, false].into_iter().flat_map(|is_slow| {
        let landed: [(_, fn(&mut App) -> bool); 5] = [
            ("L", |app| text(app).contains("Ash, sword and shield, left-handed")),
            ("Blue (6)", |app| playground(app).view.side == Side::Blue),
            ("Field", |app| playground(app).view.tab_of(AppMode::SetUp) == Tab::Field),
            ("Watch", |app| playground(app).view.mode == AppMode::Watch),
            ("Show or fold the panel", |app| shell(app).layout.shows_panel == Some(false)),
        ];
        landed.map(|case| (is_slow, case))
    }) {
        let mut app = setting_up(armies);
        type_in(&mut app, Role::TextInput, 1, "Elm, Oak");
        let at = middle_of(&app.get_by_label(label));
        if is_slow {
            // A slow frame has the press and the release together.
            let button = |pressed| egui::Event::PointerButton {
                pos: at,
                button: egui::PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            };
            app.input_mut().events.extend([egui::Event::PointerMoved(at), button(true), button(false)]);
        } else {
            click_at(&mut app, at);
        }
        app.run_steps(3);
        assert_has(&app, "gold fighter Oak");
        assert!(has_landed(&mut app), "{label}");
    }
}

fn touch(app: &mut App, pos: egui::Pos2, phase: egui::TouchPhase) {
    let (device_id, id) = (egui::TouchDeviceId(0), egui::TouchId(0));
    app.input_mut()
        .events
        .extend([egui::Event::Touch { device_id, id, phase, pos, force: None }, egui::Event::PointerMoved(pos)]);
    match phase {
        egui::TouchPhase::Move => app.step(),
        _ => press(app, pos, phase == egui::TouchPhase::Start),
    }
}

#[test]
fn a_swipe_that_starts_on_a_number_scrolls_and_changes_nothing() {
    let mut app = sized("eastern-front", 390.0, 500.0);
    let number = |app: &App| middle_of(&app.get_all_by_role(Role::SpinButton).nth(4).unwrap());
    let start = number(&app);
    touch(&mut app, start, egui::TouchPhase::Start);
    (1..=6).for_each(|step| touch(&mut app, start - egui::vec2(0.0, 15.0 * step as f32), egui::TouchPhase::Move));
    touch(&mut app, start - egui::vec2(0.0, 90.0), egui::TouchPhase::End);
    app.run_steps(3);
    assert!(shell(&mut app).document().revision == 0 && number(&app).y < start.y - 60.0);
}

#[test]
fn a_tap_shows_what_hovering_would() {
    let mut app = sized("eastern-front", 390.0, 844.0);
    shell(&mut app).layout.shows_panel = Some(false);
    app.run_steps(3);
    click(&mut app, "One battle");
    let at = middle_of(&app.get_by(|node| node.value().as_deref() == Some("Run 1")));
    [egui::TouchPhase::Start, egui::TouchPhase::End].into_iter().for_each(|phase| touch(&mut app, at, phase));
    app.input_mut().events.push(egui::Event::PointerGone);
    app.run_steps(3);
    app.get_by_label("Which battle of the batch this is");
}
