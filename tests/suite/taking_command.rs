//! A commander's commands, and the JSON fields that scripts rely on.

use std::{fs, path::Path};

use serde_json::Value;

use crate::{scenario, skirmish};

const FRIDAY: &str =
    "arena 30 by 24\ngold squad 4 shield\nblue squad 6 shield\nblue size 3 to 9\nblue doctrine hold or charge\n";
const ROSTER: &str = "Name;Kit;Also\nAsh;sword;sword and shield\nElm;sword;sword and shield\n";

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("friday.txt"), FRIDAY).unwrap();
    fs::write(folder.path().join("roster.csv"), ROSTER).unwrap();
    folder
}

/// What it prints and what it warns of. A `+` is a space within an argument.
fn run(folder: impl AsRef<Path>, command: &str) -> (String, String) {
    let output =
        skirmish().current_dir(folder).args(command.split(' ').map(|word| word.replace('+', " "))).output().unwrap();
    let [printed, warned] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command}: {warned}");
    (printed, warned)
}

fn json(folder: impl AsRef<Path>, command: &str) -> Value {
    serde_json::from_str(&run(folder, &format!("{command} --format json")).0).unwrap()
}

fn all(list: &Value, field: &str) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|entry| entry[field].as_f64().unwrap()).collect()
}

#[test]
fn odds_are_given_by_each_unknown_and_with_a_debrief() {
    let (folder, command) = (folder(), "odds friday.txt --roster roster.csv --runs 400");
    let odds = json(&folder, command);
    let size = odds["by_unknown"].as_array().unwrap().iter().find(|unknown| unknown["name"] == "blue size").unwrap();
    let chances = all(&size["levels"], "p");
    assert!(chances[0] > 0.8 && chances[chances.len() - 1] < 0.2 && size["levels"][0]["label"].is_string(), "{size}");
    assert_eq!(all(&size["levels"], "runs").iter().sum::<f64>(), 400.0);
    assert!(run(&folder, command).0.lines().any(|line| line.contains("scout") && line.contains("size")));

    let causes = &odds["debrief"]["causes"];
    assert!((all(causes, "share").iter().sum::<f64>() - 1.0).abs() < 1e-9, "{causes}");
    let example = run(&folder, &format!("play friday.txt --roster roster.csv --run {}", causes[0]["run"])).0;
    assert!(example.contains("Blue wins"), "{example}");
}

#[test]
fn a_roster_becomes_a_plan_and_a_card() {
    let folder = folder();
    assert!(
        run(&folder, "roster roster.csv --side blue").0.starts_with("blue fighter Ash, sword, or sword and shield\n")
    );
    let advice = json(
        &folder,
        "advise friday.txt --roster roster.csv --set gold+doctrine+shield+wall,+fixed --runs 30000 --out plan.txt",
    );
    assert_eq!(
        scenario(advice["text"].as_str().unwrap()),
        scenario(&fs::read_to_string(folder.path().join("plan.txt")).unwrap())
    );
    for figure in [&advice["baseline"], &advice["advised"], &advice["gain"], &advice["changes"][0]["gain"]] {
        assert!(["low", "p", "high"].map(|field| figure[field].as_f64().unwrap()).is_sorted(), "{figure}");
    }
    assert!(advice["changes"][0]["text"].is_string() && advice["battles"].as_u64().unwrap() <= 30000);

    assert!(run(&folder, "card plan.txt --runs 50").0.contains("Ash (sword and shield"));
    for (name, start) in [("plan.png", &b"\x89PNG"[..]), ("plan.SVG", b"<svg")] {
        run(&folder, &format!("card plan.txt --runs 50 --out {name}"));
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start));
    }
    let ranking = json(&folder, "advise plan.txt --upgrades --runs 3000");
    assert!(ranking["upgrades"][0]["verdict"] == "better" && ranking["missed"][0]["verdict"] == "worse", "{ranking}");
}

#[test]
fn the_chance_from_here_is_one_figure_in_odds_compare_and_play() {
    let folder = folder();
    let played = json(&folder, "play the-bridge --run 3 --chances --runs 40");
    let (seconds, chances) = (all(&played["chances"], "seconds"), all(&played["chances"], "p"));
    assert!(seconds[0] == 0.0 && seconds.is_sorted() && [0.0, 1.0].contains(&chances[chances.len() - 1]));
    let from = format!("the-bridge --run 3 --from {} --runs 40", seconds[3]);
    assert_eq!(json(&folder, &format!("odds {from}"))["sampled"]["outcomes"]["gold"]["p"], chances[3]);
    assert!(run(&folder, &format!("odds {from}")).0.lines().next().unwrap().contains(" of run 3"));
    let compared = json(
        &folder,
        &format!("compare {from} --variant note+as+it+is --variant at+{}+gold+all+fall+back", seconds[3]),
    );
    assert_eq!(compared["variants"][0]["value"]["p"], chances[3]);
}

#[test]
fn an_order_that_seldom_comes_into_force_gets_a_warning() {
    let folder = folder();
    let warned = |seconds| run(&folder, &format!("odds friday.txt --runs 30 --set at+{seconds}+gold+all+charge")).1;
    assert!(warned(500).contains("at 500 gold all charge") && !warned(2).contains("charge"), "{}", warned(500));
}

#[test]
fn a_scenario_that_overrules_the_roster_says_of_whom() {
    let folder = folder();
    let plan = format!("{FRIDAY}gold fighter Ash, sword and shield\ngold fighter Elm, sword, comes 0%");
    fs::write(folder.path().join("plan.txt"), plan).unwrap();
    let warned = run(&folder, "check plan.txt --roster roster.csv").1;
    assert!(warned.contains("overrules what the roster says of Elm;"), "{warned}");
}

#[test]
fn a_plan_is_never_saved_over_a_roster() {
    let folder = folder();
    fs::write(folder.path().join("roster.txt"), ROSTER).unwrap();
    for name in ["roster.csv", "roster.txt"] {
        let advise = ["advise", "friday.txt", "--roster", name, "--out", name, "--runs", "50"];
        assert_eq!(skirmish().current_dir(&folder).args(advise).output().unwrap().status.code(), Some(2));
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), ROSTER);
    }
}

#[test]
fn a_gain_from_mid_battle_is_not_put_in_fighters() {
    let compared = json(".", "compare the-bridge --run 1 --from 20 --variant at+20+gold+Reserve+charge --runs 100");
    assert_eq!(compared["variants"][1]["verdict"], "better");
    assert_eq!(compared["variants"][1]["fighters_worth"], Value::Null);
}
