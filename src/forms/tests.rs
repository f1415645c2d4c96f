//! The shared forms, driven by their labels with no window and no browser.

use std::ops::RangeInclusive;

use bevy_math::{Rect, Vec2};

use super::{
    Arrangement, Button, Request, Widgets,
    axis::{AxisForm, TrackerPage},
    fantasy::{FantasyForm, SheetPage},
    share,
    swordcraft::{army, editing_armies, field, orders, roster, warbands},
};
use crate::{
    catalog::{PRESETS, Scenario},
    game::Profile,
    games::swordcraft::{deployment::Deployment, model::Side, roster::Import},
    report::{Action, Block, Medium, Text},
    session::{GestureId, Session},
    text::{Vocabulary, sheets},
};

/// Lists every control by its path, such as `Then land/Tanks`, and uses the first whose path ends as the input's does.
#[derive(Default)]
pub struct Script {
    /// The end of a control's path, and what to set it to.
    input: Option<(String, String)>,
    scope: String,
    paths: Vec<String>,
    words: String,
    pub requests: Vec<Request>,
}

impl Script {
    fn take(&mut self, label: &str) -> Option<String> {
        let path = format!("{}/{label}", self.scope);
        assert!(!self.paths.contains(&path), "two controls are called {path}");
        let input = self.input.take_if(|(end, _)| path.ends_with(&format!("/{end}")));
        self.paths.push(path);
        input.map(|(_, value)| value)
    }

    fn within<T>(&mut self, key: &str, contents: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        if !key.is_empty() {
            self.scope = format!("{outer}/{key}");
        }
        let result = contents(self);
        self.scope = outer;
        result
    }
}

impl Widgets for Script {
    fn keyed_group<T>(&mut self, key: &str, _: Arrangement, _: &str, contents: impl FnOnce(&mut Self) -> T) -> T {
        self.within(key, contents)
    }

    fn columns(&mut self, _: Arrangement, count: usize, mut cell: impl FnMut(&mut Self, usize)) {
        (0..count).for_each(|column| cell(self, column));
    }

    fn fold(&mut self, title: &str, _: String, contents: impl FnOnce(&mut Self)) {
        self.within(title, contents);
    }

    fn text(&mut self, text: Text) {
        self.words += &text.words;
    }

    fn caption(&mut self, _: &str, _: &str) {}

    fn progress(&mut self, _: Option<f64>, _: String) {}

    fn report(&mut self, _: &Profile, _: impl IntoIterator<Item = Block>) -> Option<Action> {
        None
    }

    fn press(&mut self, button: Button) -> bool {
        self.take(button.key).is_some() && button.is_enabled
    }

    fn checkbox(&mut self, label: &str, value: &mut bool) {
        *value ^= self.take(label).is_some();
    }

    fn step(&mut self, label: &str, _: i64, range: RangeInclusive<i64>) -> Option<i64> {
        Some(self.take(label)?.parse().unwrap()).inspect(|figure| assert!(range.contains(figure), "{label}"))
    }

    fn drop_down(&mut self, label: &str, options: Vec<String>, _: Option<usize>) -> Option<usize> {
        let wanted = self.take(label)?;
        Some(options.iter().position(|option| *option == wanted).unwrap_or_else(|| panic!("{wanted} in {options:?}")))
    }

    fn radios(&mut self, label: &str, options: &[&str], chosen: Option<usize>) -> Option<usize> {
        self.drop_down(label, options.iter().map(|&option| option.into()).collect(), chosen)
    }

    fn line(&mut self, label: &str, _: &str, take: impl FnOnce(&str) -> Result<(), String>) {
        self.entry(label, "", take);
    }

    fn entry(&mut self, label: &str, _: &str, take: impl FnOnce(&str) -> Result<(), String>) {
        if let Some(typed) = self.take(label) {
            take(&typed).unwrap();
        }
    }

    fn text_box(&mut self, label: &str, _: &str) -> Option<String> {
        self.take(label)
    }

    fn picture(&mut self, _: &str, _: Vec2, _: &str, spots: &[(String, Rect)]) -> Option<usize> {
        let tapped = self.take("Picture")?;
        spots.iter().position(|(name, _)| *name == tapped)
    }

    fn link_address(&self) -> Option<String> {
        Some("https://example.org/".into())
    }

    fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    fn medium(&self) -> Medium {
        Medium::Screen(400.0)
    }

    fn gesture(&self) -> Option<GestureId> {
        None
    }

    fn fresh_seed(&self) -> u32 {
        1
    }
}

/// Every shared form, open on one scenario.
#[derive(Default)]
pub struct Forms {
    pub session: Session,
    axis: AxisForm,
    tracker: TrackerPage,
    fantasy: FantasyForm,
    sheet: SheetPage,
    import: Import,
}

impl Forms {
    pub fn on(text: &str) -> Self {
        let mut forms = Self::default();
        forms.session.load(text.parse().unwrap(), 1);
        forms
    }

    pub fn pass(&mut self, input: Option<(String, String)>) -> Script {
        let (mut ui, session) = (Script { input, ..Script::default() }, &mut self.session);
        match session.game().name.name() {
            "axis-allies" => {
                self.axis.forces(&mut ui, session);
                self.axis.orders(&mut ui, session);
                self.tracker.show(&mut ui, session);
            }
            "fighting-fantasy" => {
                self.fantasy.show(&mut ui, session);
                self.sheet.show(&mut ui, session);
            }
            _ => {
                roster::show(&mut ui, session, Side::Gold, &mut self.import);
                editing_armies(&mut ui, session, |ui, draft, remarks| {
                    field::show(ui, draft, remarks);
                    for (side, army) in &mut draft.armies {
                        ui.within(side.name(), |ui| {
                            army::show(ui, army, side);
                            warbands::show(ui, army, side, draft.arena, remarks);
                            army::add_a_squad(ui, army);
                        });
                    }
                });
                orders::show(&mut ui, session, Side::Gold);
            }
        }
        ui.within("Share", |ui| share::show(ui, session));
        assert!(ui.input.is_none(), "there is no {:?} among {:#?}", ui.input, ui.paths);
        ui
    }

    /// Uses controls in turn. Each step is the end of a control's path, and for any but a button or a checkbox `=value`.
    pub fn using(mut self, steps: &[&str]) -> Self {
        for step in steps {
            let (path, value) = step.split_once('=').unwrap_or((step, ""));
            self.pass(Some((path.into(), value.into())));
        }
        self
    }

    #[track_caller]
    pub fn assert_is(self, text: &str) -> Self {
        assert_eq!(*self.session.scenario(), text.parse::<Scenario>().unwrap(), "{:?}", self.session.notice);
        self
    }
}

#[test]
fn no_scenario_is_changed_by_being_shown() {
    let frozen = [
        include_str!("../../tests/frozen/fighting-fantasy-adventure-1.txt"),
        include_str!("../../tests/frozen/axis-allies-landing-1.txt"),
    ];
    for text in PRESETS.iter().map(|preset| preset.text).chain(frozen) {
        let mut forms = Forms::on(text);
        let revision = forms.session.document().revision;
        assert!(!forms.pass(None).paths.is_empty());
        assert_eq!((forms.session.document().revision, forms.session.notice), (revision, None), "{text}");
    }
}

#[test]
fn a_landing_is_built_and_keeps_only_what_its_rules_and_place_allow() {
    let landing = "then land 1 tank; shore 1 infantry";
    Forms::on("attacker 1 cruiser; defender 1 destroyer")
        .using(&["Then land/Tanks=1", "The shore's defenders/Infantry=1", "Add a kamikaze=At cruiser", "At cruiser=2"])
        .assert_is(&format!("attacker 1 transport, 1 cruiser; defender 1 destroyer; {landing}; kamikaze 2 at cruiser"))
        .using(&["Rules=1941"])
        .assert_is(&format!("rules 1941; attacker 1 transport; defender 1 destroyer; {landing}"))
        .using(&["Kind of battle=Land"])
        .assert_is("rules 1941; attacker 1 infantry; defender 1 infantry");
}

#[test]
fn the_rest_of_the_turn_and_the_orders_have_controls() {
    let steps = [
        "Defender's technologies/Radar",
        "Counter-attack/Fighters=1",
        "Wave 2/Artillery=2",
        "Add a nation=UK",
        "UK/Infantry=2",
        "When it pays",
        "After rounds=3",
    ];
    Forms::on("attacker 2 tanks; defender 3 infantry").using(&steps).assert_is(
        "attacker 2 tanks; wave 2 artillery; defender 1 infantry, 2 infantry of UK; counter 1 fighter
        defender has radar; attacker retreats when it pays; attacker retreats after 3 rounds",
    );
}

#[test]
fn an_order_of_loss_is_rearranged_or_left_to_the_solver() {
    let battle = "attacker 3 infantry, 2 tanks; defender 4 infantry";
    Forms::on(battle)
        .using(&["Infantry to lose=1"])
        .assert_is(&format!("{battle}; attacker loses 1 infantry, tanks, infantry"))
        .using(&["Lose tanks sooner"])
        .assert_is(&format!("{battle}; attacker loses tanks, infantry"))
        .using(&["Attacker loses first=Smartest"])
        .assert_is(&format!("{battle}; attacker loses smartest first"));
}

#[test]
fn a_battle_becomes_a_raid_and_back() {
    Forms::on("attacker 2 tanks, 1 fighter; defender 2 infantry; attacker retreats at 1 unit")
        .using(&["Kind of battle=Raid", "Target=Air base", "Raiders: Tactical bombers=1"])
        .assert_is("raid 1 fighter, 1 tactical bomber, 1 bomber; target air base")
        .using(&["Kind of battle=Land"])
        .assert_is("attacker 1 fighter, 1 tactical bomber, 1 bomber; defender 1 infantry");
}

#[test]
fn each_kind_of_stop_is_added_where_it_does_something() {
    let twists = ["The hero may escape", "Drains Skill/Drains Skill", "Harms each round", "Name=Wight"];
    let additions = ["Provisions to carry", "An ally", "A change of weapon", "A test"];
    let additions = additions.map(|addition| format!("Add something else={addition}"));
    Forms::on("hero 9/18/9; enemy 7/6")
        .using(&twists)
        .using(&additions.each_ref().map(String::as_str))
        .using(&["Failing is death"])
        .assert_is(
            "hero 9/18/9; provisions 2; ally 8/10; then hero attack -1
            enemy 7/6, drains 1 skill, each round 1 damage, may escape, named Wight; test luck or die",
        );
}

#[test]
fn a_hero_comes_back_from_being_rolled() {
    Forms::on("hero 8/15/7; enemy 9/9")
        .using(&["Any hero the dice can roll"])
        .assert_is("enemy 9/9")
        .using(&["Any hero the dice can roll"])
        .assert_is("hero 8/15/7; enemy 9/9");
}

#[test]
fn the_sheet_follows_the_taps_and_leaves_the_form_alone() {
    let route = "hero 9/12/7; enemy 9/6";
    let steps =
        ["Begin the adventure", "lost", "End this fight", "What comes next?=Orc 6/5", "scores/Pack/Provisions=2"];
    let mut forms = Forms::on(route).using(&steps).assert_is(route);
    let [Request::Copy { text, .. }] = &forms.pass(Some(("Copy as a scenario".into(), String::new()))).requests[..]
    else {
        panic!("nothing was copied");
    };
    Forms::on(text).assert_is("hero skill 9, stamina 10 of 12, luck 7; provisions 2; enemy 6/5, named Orc");
}

#[test]
fn a_sheet_of_several_dates_waits_for_its_column_to_be_chosen() {
    let armies = "gold squad 1 sword; blue squad 5 sword";
    let mut forms = Forms::on(armies);
    let sheet = sheets(b"Name,Kit,8 Jan,15 Jan\nAl,pike,yes,no\nBo,bow,no,yes").unwrap();
    roster::take_in(&mut forms.session, Side::Gold, &mut forms.import, sheet);
    assert!(forms.pass(None).words.contains("Nothing is taken"));
    forms
        .assert_is(armies)
        .using(&[&format!("{}=15 Jan", Import::QUESTION), "Keep only the roster"])
        .assert_is("gold line-up auto; gold fighter Al, pike, comes 0%; gold fighter Bo, bow; blue squad 5 sword")
        .using(&["Line them up for me"])
        .assert_is(
            "gold line up as written; gold fighter Al, pike, comes 0%; gold fighter Bo, bow; blue squad 5 sword",
        );
}

#[test]
fn a_first_sheet_takes_the_place_of_a_presets_army_and_note_and_undo_brings_them_back() {
    for name in ["warbands", "half-known", "friday-night", "six-warbands"] {
        let preset = Scenario::preset(name).unwrap();
        let mut forms = Forms::on(&preset.to_string());
        roster::take_in(&mut forms.session, Side::Gold, &mut forms.import, sheets(b"Name,Kit\nAl,harp").unwrap());
        assert_eq!(*forms.session.scenario(), preset);
        roster::take_in(
            &mut forms.session,
            Side::Gold,
            &mut forms.import,
            sheets(b"Name,Kit\nAl,pike\nBo,bow").unwrap(),
        );
        let taken = forms.session.scenario_of::<Deployment>().clone();
        assert_eq!(taken.ready.our_squads().map(|squad| squad.fighters().len()).sum::<usize>(), 2, "{name}");
        assert!(taken.header().notes.is_empty(), "{name}");
        forms.session.undo();
        assert_eq!(*forms.session.scenario(), preset);
    }
}

#[test]
fn a_link_is_to_what_is_on_show() {
    let mut forms = Forms::on("gold squad 3 pike; blue squad 3 sword; blue doctrine not known");
    let variant = forms.session.scenario().with("gold doctrine mob").unwrap();
    forms.session.document().variant_on_show = Some(variant.clone());
    assert_eq!(forms.session.link("https://example.org/").unwrap().parse(), Ok(variant));
}

#[test]
fn a_swordcraft_field_and_army_have_controls() {
    let steps = [
        "Arena's width=80 m",
        "Mode=Hold the point",
        "Add a point, by name=Mill",
        "Mill/Mill=20 25",
        "Respawn",
        "Every=45",
        "blue/Doctrine=Not known",
        "blue/Size=20 to 30",
        "gold/Add a squad=Pike",
        "Add a warband, by name=Ravens",
        "Ravens/Ours: the advice is about it alone",
        "Ravens/Doctrine=Hold",
    ];
    Forms::on("gold squad 6 shield; blue squad 6 shield").using(&steps).assert_is(
        "arena 80 by 40; point at 20 25, named Mill; respawn every 45; blue doctrine any; blue size 20 to 30
        gold squad 6 shield; gold squad 6 pike; blue squad 6 shield; gold warband Ravens, doctrine hold; gold ours Ravens",
    );
}

#[test]
fn the_rarer_swordcraft_statements_have_controls_too() {
    let steps = [
        "blue/Ranks, healing and reshaping/Mark as not known=Formation",
        "blue/Ranks, healing and reshaping/Mark as not known=Lefties",
        "blue/Lefties=3",
        "blue/Ranks, healing and reshaping/Mark as not known=Lefty placement",
        "blue/Ranks, healing and reshaping/Mark as not known=Healing",
        "The adviser leaves the doctrine alone",
        "Ravens/Starts at=12 6",
        "Ravens/The adviser leaves it alone",
        "This side never respawns",
        "Note 2=Rain is forecast",
        "Note 1=",
    ];
    let armies = "respawn every 60; gold warband Ravens, size 8; blue squad 6 shield";
    Forms::on(&format!("note Old; {armies}")).using(&steps).assert_is(&format!(
        "note Rain is forecast; {armies}; blue formation any; blue lefties 3; blue lefty placement any; blue healing any
        gold doctrine shield wall, fixed; gold warband Ravens, at 12 6, fixed; gold respawn none"
    ));
}

#[test]
fn typed_text_is_loaded_and_shared() {
    let text = "attacker 2 tanks; defender 1 infantry";
    let typing = format!("Scenario text={text}");
    let mut forms = Forms::on("hero 9/9/9; enemy 7/6").using(&[&typing, "Load from text"]).assert_is(text);
    let requests = forms.pass(Some(("Copy link".into(), String::new()))).requests;
    assert!(matches!(&requests[..], [Request::Copy { text, .. }] if text.starts_with("https://example.org/#link=1")));
}

#[test]
fn everything_that_a_night_has_is_within_reach_of_the_controls() {
    let night = "point at 15 20, named Mill; respawn every 60; gold fighter Ash, pike; gold squad 6 shield; blue squad 6 shield";
    let steps = [
        "Points stay taken",
        "gold/Warbands, lives and spawn/Tickets",
        "gold/Warbands, lives and spawn/Protects=Ash",
        "blue/Warbands, lives and spawn/Add a warband, by name=Stags",
        "Stags/Size=10 to 14",
        "Stags/Doctrine=Not known",
        "Add an order",
        "When=when gold loses Mill",
        "Who=Shields",
        "What=attack Mill",
        "Add an order",
        "Order 2/When=on respawn",
        "Order 2/Who=Pikes",
        "Order 2/What=support Shields",
    ];
    let rules = format!(
        "{night}; points stay taken; gold tickets 50; gold protects Ash; blue warband Stags, size 10 to 14, doctrine any"
    );
    Forms::on(night)
        .using(&steps)
        .assert_is(&format!(
            "{rules}; when gold loses Mill gold Shields attack Mill; on respawn gold Pikes support Shields"
        ))
        .using(&["Order 1/Remove this order"])
        .assert_is(&format!("{rules}; on respawn gold Pikes support Shields"));
}
