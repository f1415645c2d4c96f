//! Swordcraft's reports.

use super::*;

#[test]
fn odds_fill_in_lead_to_a_battle_and_go_when_the_scenario_changes() {
    let mut app = app(SMALL);
    open(&mut app, Tab::Odds);
    click(&mut app, "Run the odds");
    while playground(&mut app).odds.as_ref().unwrap().is_running() {
        std::thread::yield_now();
    }
    app.run_steps(2);
    for (button, winner) in [("A typical win", Side::Gold), ("A typical loss", Side::Blue)] {
        click(&mut app, button);
        playground(&mut app).playback.simulate_to_end();
        assert_eq!(playground(&mut app).playback.recording().ending.unwrap().winner, Some(winner));
    }
    open(&mut app, Tab::Field);
    click(&mut app, "New seed");
    open(&mut app, Tab::Odds);
    assert!(playground(&mut app).odds.is_none() && app.query_by_label("A typical win").is_none());
}

#[test]
fn a_line_of_the_account_jumps_to_its_moment() {
    let mut app = app(SMALL);
    let Playground { playback, view, .. } = playground(&mut app);
    playback.simulate_to_end();
    playback.pause_at(f32::MAX);
    view.open(Tab::Account);
    app.run_steps(3);
    app.get_by_label_contains("First contact").simulate_click();
    app.run_steps(3);
    let playback = &playground(&mut app).playback;
    let contact =
        playback.recording().story.iter().find(|(_, beat)| matches!(beat, StoryBeat::Contact { .. })).unwrap().0;
    assert!((contact + 1..=contact + STRIDE_TICKS).contains(&playback.tick()), "the stride in which it shows");
    assert!(app.query_by_label_contains("wins with").is_none(), "the account is rewound too");
}

#[test]
fn a_variant_can_be_watched_and_adopted() {
    let mut app = app("runs 60; gold squad 6 shield; blue squad 6 shield");
    open(&mut app, Tab::Compare);
    let question = &mut shell(&mut app).document().comparing.question;
    (question.is_written, question.written) = (true, "gold size 12\ngold sise 3".into());
    app.run_steps(3);
    click(&mut app, "Run the comparison");
    wait_for(&mut app, "did you mean \"size\"?");
    shell(&mut app).document().comparing.question.written = "gold size 12".into();
    click(&mut app, "Run the comparison");
    wait_for(&mut app, "Choose \"gold size 12\"");
    click(&mut app, "Test the estimates");
    wait_for(&mut app, "\"gold size 12\" survives");

    let gold_on_the_field = |app: &mut App| playground(app).playback.recording().deployment.head_count(Side::Gold);
    assert!(app.query_by_label("Adopt it").is_none(), "the baseline is the scenario already");
    click(&mut app, "Select gold size 12");
    click(&mut app, "Watch it");
    let run = app.get_all_by_role(Role::SpinButton).position(|node| node.value().as_deref() == Some("Run 1")).unwrap();
    enter(&mut app, Role::SpinButton, run, "2");
    assert_eq!(playground(&mut app).run(), 2);
    assert!(gold_on_the_field(&mut app) == 12 && !text(&app).contains("size"));
    click(&mut app, "Back to the scenario");
    assert_eq!(gold_on_the_field(&mut app), 6);
    click(&mut app, "Adopt it");
    assert!(gold_on_the_field(&mut app) == 12 && text(&app).contains("gold size 12"));
    assert!(shell(&mut app).document().comparing.trial.is_none(), "it was of another scenario");
}

#[test]
fn first_down_shows_that_fall_and_marks_who_fell() {
    let mut app = app("gold squad 600 shield; blue squad 600 shield; arena 200 by 40; time limit 3600");
    playground(&mut app).playback.pause_at(400.0);
    open(&mut app, Tab::Account);
    wait_for(&mut app, "First down");
    app.get_by_label_contains("First down").click();
    app.run_steps(3);
    let Playground { playback, view, .. } = playground(&mut app);
    let fallen = view.selection.unwrap().fighter.unwrap();
    assert!(!playback.recording().frame(playback.tick()).poses[fallen.index()].is_up());
}
