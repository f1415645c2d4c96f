//! The real binary: its output, its exit status, and the shape of the JSON that scripts rely on.

use assert_cmd::{Command, assert::Assert};
use serde_json::Value;

use crate::skirmish;

/// Ends at the time limit before anyone can strike, so its output does not move with the model.
const STAND_OFF: &str = "name Stand-off; time limit 1 s; runs 20; gold fighter Ash, pike; blue squad 2 sword";

fn run(arguments: &[&str], input: &str) -> Assert {
    Command::from_std(skirmish())
        .args(arguments)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("CLICOLOR_FORCE")
        .write_stdin(input)
        .assert()
}

fn stdout(arguments: &[&str], input: &str) -> String {
    String::from_utf8(run(arguments, input).success().get_output().stdout.clone()).unwrap()
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&stdout(&[arguments, &["--format", "json"]].concat(), STAND_OFF)).unwrap()
}

fn failure(arguments: &[&str], input: &str, status: i32) -> String {
    String::from_utf8(run(arguments, input).code(status).stdout("").get_output().stderr.clone()).unwrap()
}

#[test]
fn output_snapshots() {
    insta::assert_snapshot!("odds_text", stdout(&["odds", "-"], STAND_OFF));
    insta::assert_snapshot!("odds_csv", stdout(&["odds", "-", "--format", "csv"], STAND_OFF));
    insta::assert_snapshot!("play_text", stdout(&["play", "-"], STAND_OFF));
    let mut odds = json(&["odds", "-"]);
    assert!(odds["timing"]["sampled_seconds"].take().as_f64().unwrap() > 0.0);
    insta::assert_snapshot!("odds_json", format!("{odds:#}"));
    insta::assert_snapshot!("play_json", format!("{:#}", json(&["play", "-"])));
    insta::assert_snapshot!("check_json", format!("{:#}", json(&["check", "-"])));
}

#[test]
fn gamebook_snapshots() {
    let few = "name Few; hero skill 9, stamina 4 of 6, luck 9; enemy 9/4, named Orc; meal; enemy 8/3; strategy optimal; runs 1000";
    for command in ["odds", "play", "advise"] {
        insta::assert_snapshot!(format!("gamebook_{command}_text"), stdout(&[command, "-"], few));
    }
    let mut odds: Value = serde_json::from_str(&stdout(&["odds", "-", "--format", "json"], few)).unwrap();
    odds["timing"].take();
    insta::assert_snapshot!("gamebook_odds_json", format!("{odds:#}"));
    let chart = ["chart", "--hero-stamina", "6", "--enemy-stamina", "4", "--most-skill", "3", "--runs", "100"];
    insta::assert_snapshot!("chart_text", stdout(&chart, ""));
    insta::assert_snapshot!("chart_json", stdout(&[&chart[..], &["--format", "json"]].concat(), ""));
}

#[test]
fn the_method_decides_which_answers_are_given() {
    for (method, exact, sampled) in [("both", true, true), ("exact", true, false), ("sampled", false, true)] {
        let odds = json(&["odds", "zagor", "--method", method]);
        assert_eq!(
            (odds["exact"].is_object(), odds["sampled"].is_object(), &odds["partial"]),
            (exact, sampled, &false.into())
        );
    }
    assert!(failure(&["odds", "duel", "--method", "exact"], "", 2).contains("no exact answer"));
    assert!(failure(&["advise", "balthus-dire"], "", 2).contains("one hero"));
}

#[test]
fn a_seed_gives_the_same_result_on_one_thread_and_on_three() {
    let result = |seed, threads| {
        let mut odds = json(&["odds", "warbands", "--runs", "60", "--seed", seed, "--threads", threads]);
        odds["timing"].take();
        odds["sampled"].to_string()
    };
    assert_eq!(result("5", "1"), result("5", "3"));
    assert_ne!(result("5", "1"), result("6", "1"));
}

#[test]
fn the_runs_that_play_tells_are_the_runs_that_odds_counts() {
    let played: Vec<_> = ["1", "2", "3", "4", "5"].map(|run| json(&["play", "warbands", "--run", run])).into();
    let sampled = &json(&["odds", "warbands", "--runs", "5"])["sampled"];
    for figure in ["seconds", "gold_up", "blue_up"] {
        let mean = played.iter().map(|battle| battle[figure].as_f64().unwrap()).sum::<f64>() / 5.0;
        assert!((mean - sampled["means"][figure].as_f64().unwrap()).abs() < 1e-9, "{figure}");
    }
    assert_eq!(
        sampled["outcomes"]["gold"]["count"],
        played.iter().filter(|battle| battle["outcome"] == "gold").count()
    );
}

#[test]
fn presets_are_all_listed_and_a_file_goes_before_one() {
    assert_eq!(json(&["presets"])["presets"].as_array().unwrap().len(), crate::preset_names().len());
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("duel"), STAND_OFF).unwrap();
    let checked = skirmish().current_dir(&folder).args(["check", "duel", "--set", "seed 9"]).output().unwrap();
    assert!(String::from_utf8(checked.stdout).unwrap().contains("name Stand-off\nseed 9\n"));
}

#[test]
fn bad_input_is_status_2_and_says_what_to_do() {
    assert!(failure(&["odds", "the-brige"], "", 2).contains("did you mean \"the-bridge\""));
    assert!(failure(&["odds", "-"], "seed 1\nglod squad 3 pike", 2).contains("error: line 2: \"glod\""));
    assert!(failure(&["odds", "duel", "--set", "gold doctrine mbo"], "", 2).contains("--set \"gold doctrine mbo\""));
    assert!(failure(&["odds", "duel", "--runs", "0"], "", 2).contains("--runs"));
    assert!(failure(&["check", "."], "", 2).contains("cannot read"));
    assert!(!failure(&["check", "\u{1b}[2J"], "", 2).contains('\u{1b}'));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_odds() {
    assert!(failure(&[], "", 1).contains("skirmish odds"));
}

/// The output with its timing taken out.
fn steady_json(arguments: &[&str], input: &str) -> String {
    let mut report: Value = serde_json::from_str(&stdout(&[arguments, &["--format", "json"]].concat(), input)).unwrap();
    report.get_mut("timing").map(Value::take);
    format!("{report:#}")
}

#[test]
fn axis_snapshots() {
    let few = "name Few; attacker 1 tank, 1 fighter; wave 1 tank; defender 1 infantry, 1 aaa; runs 1000";
    for command in ["odds", "play", "advise"] {
        insta::assert_snapshot!(format!("axis_{command}_text"), stdout(&[command, "-"], few));
        insta::assert_snapshot!(format!("axis_{command}_json"), steady_json(&[command, "-"], few));
    }
    assert!(stdout(&["advise", "-", "--chance", "40%"], few).contains("Send 1 tank, for 6 IPCs"));
    assert!(failure(&["advise", "zagor", "--chance", "40%"], "", 2).contains("for Axis & Allies"));
}

#[test]
fn compare_snapshots() {
    let (few, luck) = ("hero 9/6/9; enemy 9/6; runs 200", ["compare", "-", "--vary", "strategy=never,optimal"]);
    insta::assert_snapshot!("compare_exact_text", stdout(&luck, few));
    insta::assert_snapshot!("compare_json", steady_json(&luck, few));
    insta::assert_snapshot!("compare_sampled_text", stdout(&[&luck[..], &["--method", "sampled"]].concat(), few));
    insta::assert_snapshot!("compare_csv", stdout(&[&luck[..], &["--format", "csv"]].concat(), few));
    let matrix = [&luck[..], &["--vary", "hero skill=8,10", "--method", "exact"]].concat();
    insta::assert_snapshot!("compare_matrix_text", stdout(&matrix, few));
    insta::assert_snapshot!("compare_matrix_json", steady_json(&matrix, few));
    let robust = ["compare", "-", "--variant", "gold fighter Ash, bow", "--robust"];
    insta::assert_snapshot!("compare_robust_json", steady_json(&robust, STAND_OFF));
}

#[test]
fn a_comparison_is_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let arguments = ["compare", "-", "--vary", "gold ranks=1,2", "--precision", "15%", "--threads", threads];
        steady_json(&arguments, "gold squad 4 shield; blue squad 4 sword")
    };
    assert_eq!(on("1"), on("3"));
}

#[test]
fn a_bad_comparison_is_refused_before_any_battle() {
    let refusal = |more: &[&str]| failure(&[&["compare", "friday-night", "--runs", "1000000"], more].concat(), "", 2);
    assert!(refusal(&["--vary", "gold doctrine=hold,chrage"]).contains("did you mean \"charge\"?"));
    assert!(refusal(&["--vary", "gold doctrine", "--measure", "glod"]).contains("did you mean \"gold\"?"));
    assert!(refusal(&[]).contains("nothing is varied"));
}

#[test]
fn a_matrix_cannot_vary_one_setting_under_two_spellings() {
    for [preset, one, other] in [
        ["eastern-front", "attacker tanks=2,4", "attacker tank=6,8"],
        ["eastern-front", "attacker arm=2,4", "Attacker  armour=6,8"],
        ["warbands", "gold lefties=0%,20%", "gold left-handers=30%,40%"],
    ] {
        assert!(failure(&["compare", preset, "--vary", one, "--vary", other], "", 2).contains("one setting"), "{one}");
    }
    stdout(&["compare", "eastern-front", "--vary", "attacker tanks=2,4", "--vary", "defender tanks=6,8"], "");
}

#[test]
fn a_warning_is_given_once_and_an_option_is_refused_in_a_sentence() {
    let roster = "gold squad 2 pike, named Front; gold fighter Ash, pike, in Fornt; blue squad 1 pike";
    let said = run(&["check", "-", "--runs", "300", "--seed", "2"], roster).get_output().stderr.clone();
    assert_eq!(String::from_utf8(said).unwrap().matches("did you mean").count(), 1);
    let said = failure(&["advise", "sealion", "--chance", "0%"], "", 2);
    assert!(said.contains("the figure must be a percentage from 0.01% to 100%"), "{said}");
}

#[test]
fn robust_finds_a_planted_dependence_and_works_on_a_matrix() {
    let compare = |more: &[&str], input: &str| -> Value {
        serde_json::from_str(&steady_json(&[&["compare", "-", "--robust"], more].concat(), input)).unwrap()
    };
    let duel = "gold fighter Ash, sword; blue squad 1 sword; assume covered block 0% to 100%; runs 1000";
    let robust = &compare(&["--variant", "gold fighter Ash, sword and shield"], duel)["robust"];
    let clear: Vec<_> =
        robust["drawn"].as_array().unwrap().iter().filter(|estimate| estimate["clear"] == true).collect();
    assert!(clear.len() == 1 && clear[0]["estimate"] == "covered block", "{clear:?}");

    let matrix = ["--vary", "gold size=2,3,4,8", "--vary", "blue size=2,3"];
    let robust = &compare(&matrix, "gold squad 2 shield; blue squad 2 shield; estimates middle; runs 200")["robust"];
    assert!(robust["winner"].as_str().unwrap().starts_with("gold size 8") && robust["untried"] == 1, "{robust}");
    assert!(
        robust["drawn"] == Value::Array(Vec::new())
            && robust["conclusion"][0].as_str().unwrap().contains("One other was not")
    );
}

#[test]
fn estimates_lists_the_ranges_that_a_scenario_draws_from() {
    let guard = |arguments: &[&str]| {
        let all = json(&[&["estimates"], arguments].concat())["estimates"].take();
        let guard = all.as_array().unwrap().iter().find(|estimate| estimate["name"] == "guard").unwrap();
        ["low", "middle", "high"].map(|end| guard[end].as_f64().unwrap())
    };
    assert_eq!(guard(&[]), [30.0, 40.0, 60.0]);
    assert_eq!(guard(&["duel", "--set", "estimates middle"]), [40.0; 3]);
    assert_eq!(guard(&["duel", "--set", "assume guard 20% to 50%"]), [20.0, 35.0, 50.0]);
    assert!(failure(&["estimates", "zagor"], "", 2).contains("no estimates"));
}

#[test]
fn check_says_who_is_detached_apart_from_the_scenario() {
    let output = skirmish().args(["check", "pincer"]).output().unwrap();
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("note: Blue Shields left go round the left: 6 sword and shield")
    );
    assert_eq!(String::from_utf8(output.stdout).unwrap(), skirmish::Scenario::preset("pincer").unwrap().to_string());
    assert_eq!(json(&["check", "pincer"])["notes"].as_array().unwrap().len(), 4);
}

#[test]
fn completions_know_the_commands() {
    assert!(["bash", "zsh", "fish"].iter().all(|shell| stdout(&["completions", shell], "").contains("precision")));
}
