//! A picture of the real field as the ground.

use super::*;
use crate::{
    app::swordcraft::edits::Landmark,
    games::swordcraft::{card::Card, scenario::Mode},
    report::picture,
};

/// A map twice as wide as it is high, whose left half is red and whose right half is clear.
fn map() -> Vec<u8> {
    let frame = "xmlns='http://www.w3.org/2000/svg' width='400' height='200'";
    picture::png(&format!("<svg {frame}><rect width='200' height='200' fill='#f00'/></svg>")).bytes
}

fn with_a_map() -> App {
    let mut app = app(&format!("{SMALL}; terrain wall from 0 20 to 30 20"));
    shell(&mut app).open_any("map.png", Ok(map()));
    app.run_steps(3);
    app
}

/// Whether the ground is red at its far left, its far right and its near left.
fn reds(app: &mut App) -> Option<[bool; 3]> {
    let Playground { tracing, scenario, .. } = playground(app);
    let pixels = tracing.pixels_of(scenario.written().arena)?;
    Some([(1, 1), (3, 1), (1, 3)].map(|(x, y)| pixels[(x * pixels.width() / 4, y * pixels.height() / 4)].g() < 100))
}

#[test]
fn two_clicks_and_a_distance_give_the_arena_its_size() {
    let mut app = with_a_map();
    assert_has(&app, "arena 60 by 30");
    assert_eq!(reds(&mut app), Some([true, false, true]));
    [10.0, 25.0].into_iter().for_each(|x| playground(&mut app).view.ruler.mark(Vec2::new(x, 5.0)));
    app.run_steps(3);
    for (shown, typed) in [("15 m", "900"), ("900 m", "30")] {
        let nth =
            app.get_all_by_role(Role::SpinButton).position(|node| node.value().as_deref() == Some(shown)).unwrap();
        enter(&mut app, Role::SpinButton, nth, typed);
        click(&mut app, "Set the scale");
        assert_eq!(app.query_by_label_contains("3600 by 1800 m").is_some(), typed == "900");
    }
    assert_has(&app, "arena 120 by 60");
    assert_has(&app, "terrain wall from 0 30 to 60 30");
    click(&mut app, "Turn");
    assert_has(&app, "arena 60 by 120");
    assert_eq!(reds(&mut app), Some([true, true, false]));
    for arena in ["arena 120 by 60", "arena 60 by 30"] {
        click(&mut app, "Undo");
        assert_has(&app, arena);
        assert_eq!(reds(&mut app), Some([true, false, true]), "the picture goes back with the arena");
    }
    click(&mut app, "Remove the picture");
    assert_eq!(reds(&mut app), None);
    click(&mut app, "Put the last picture back");
    assert_eq!(reds(&mut app), Some([true, false, true]));
}

#[test]
fn it_is_on_the_card_but_in_no_link_and_under_no_other_arena() {
    let mut app = with_a_map();
    let card = |app: &mut App| {
        let (backdrop, scenario) = (shell(app).backdrop.clone(), playground(app).scenario.ready.clone());
        Card::new(&scenario, None).on(backdrop.as_deref()).picture(None).svg
    };
    let drawn = picture::stretched(&picture::laid_out(&card(&mut app)), 108, 135);
    assert!(drawn.pixels().iter().filter(|it| it.red() > 100 && it.green() < 40).count() > 500);
    assert!(shell(&mut app).link("").unwrap().len() < 300);

    shell(&mut app).load(Scenario::preset("the-bridge").unwrap(), 1);
    app.run_steps(3);
    assert!(reds(&mut app).is_none() && !card(&mut app).contains("<image"));
    click(&mut app, "Fit the arena to it");
    assert!(reds(&mut app).is_some());
}

#[test]
fn a_bad_picture_is_refused_with_a_cure_and_the_old_one_stays() {
    let mut app = with_a_map();
    let (before, mut huge) = (shell(&mut app).backdrop.clone(), map());
    huge[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    for (bytes, said) in [(map()[..40].to_vec(), "save it again as a PNG"), (huge, "scale it down")] {
        shell(&mut app).open_any("map.png", Ok(bytes));
        app.run_steps(3);
        app.get_by_label_contains(said);
        assert_eq!(shell(&mut app).backdrop, before);
    }
}

#[test]
fn points_are_named_as_they_are_put_down_and_the_last_takes_its_game_with_it() {
    let (mut session, spots) = (session(SMALL), [Vec2::new(10.0, 20.0), Vec2::new(50.0, 20.0)]);
    spots.into_iter().for_each(|at| session.edit_with::<Deployment>(None, |draft| edits::put_down_point(draft, at)));
    assert!(session.scenario().to_string().contains("point at 10 20, named Point A\npoint at 50 20, named Point B"));
    let modes = spots.map(|at| {
        session.edit_with::<Deployment>(None, |draft| Landmark::near(draft, at).unwrap().0.remove(draft));
        session.scenario_of::<Deployment>().written().mode
    });
    assert_eq!(modes, [Mode::HoldThePoint, Mode::Annihilation]);
}

#[test]
fn a_first_sheet_takes_the_place_of_a_presets_army_on_our_own_field_too() {
    let mut app = app("warbands");
    shell(&mut app).open_any("map.png", Ok(map()));
    app.run_steps(3);
    paste(&mut app, "Name\tWeapon\nAsh\tpike\nElm\tbow\n");
    app.run_steps(4);
    assert_eq!(playground(&mut app).scenario.ready.head_count(Side::Gold), 2);
}
