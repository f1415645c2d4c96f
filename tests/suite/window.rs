//! The real window, driven by real mouse and keyboard events. These need a display, `xdotool` and `xclip`:
//! `xvfb-run -a -s '-screen 0 1280x720x24' cargo test --test suite window -- --ignored --test-threads 1`.

use std::{
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use serde_json::Value;

use crate::{scenario, skirmish};

/// Polls of 50 ms before a wait is given up. It is only there so that a failure does not hang.
const PATIENCE: u32 = 2400;

struct Window {
    app: Child,
    screen_text: PathBuf,
}

impl Window {
    fn open(home: &Path) -> Self {
        Self::start(skirmish().env("SKIRMISH_HOME", home), home)
    }

    fn start(command: &mut Command, folder: &Path) -> Self {
        let screen_text = folder.join("screen.json");
        let _ = std::fs::remove_file(&screen_text);
        let app = command.env("SKIRMISH_SCREEN_TEXT", &screen_text).env_remove("WAYLAND_DISPLAY").spawn().unwrap();
        let window = Self { app, screen_text };
        window.find("Swordcraft");
        // With no window manager, nothing else gives it the keyboard.
        window.send("search --sync --name Skirmish windowmove 0 0 windowfocus");
        window
    }

    fn wait_for<T>(&self, what: &str, found: impl Fn(&Value) -> Option<T>) -> T {
        let read = || serde_json::from_slice(&std::fs::read(&self.screen_text).ok()?).ok();
        for _ in 0..PATIENCE {
            match read().as_ref().and_then(&found) {
                Some(value) => return value,
                None => sleep(Duration::from_millis(50)),
            }
        }
        panic!("never saw {what} in {:?}", read().map(|screen: Value| screen.to_string()));
    }

    /// The last text on screen that contains `wanted`, by preference one that is exactly that, and its place.
    fn find(&self, wanted: &str) -> (String, i32, i32) {
        self.wait_for(wanted, |screen| {
            let texts = screen["texts"]
                .as_array()?
                .iter()
                .filter(|text| text["text"].as_str().is_some_and(|text| text.contains(wanted)));
            let text = texts.max_by_key(|text| text["text"] == wanted)?;
            Some((text["text"].as_str()?.to_owned(), text["x"].as_f64()? as i32, text["y"].as_f64()? as i32))
        })
    }

    /// Sends input, and waits for the frames that take it in and show the result.
    fn send(&self, input: &str) {
        assert!(Command::new("xdotool").args(input.split(' ')).status().unwrap().success(), "{input}");
        let sent = self.wait_for("a frame", |screen| screen["frame"].as_u64());
        self.wait_for("more frames", |screen| screen["frame"].as_u64().filter(|&frame| frame >= sent + 3));
    }

    /// Ctrl is held for a frame, because bevy_egui reads it once for all of a frame's keys.
    fn control(&self, key: &str) {
        for input in ["keydown ctrl", &format!("key {key}"), "keyup ctrl"] {
            self.send(input);
        }
    }

    fn click_at(&self, x: i32, y: i32) {
        self.send(&format!("mousemove {x} {y}"));
        self.send("click 1");
    }

    fn click(&self, label: &str) {
        let (_, x, y) = self.find(label);
        self.click_at(x, y);
    }

    fn drag(&self, from: (i32, i32), to: (i32, i32)) {
        for input in [
            &format!("mousemove {} {}", from.0, from.1),
            "mousedown 1",
            &format!("mousemove {} {}", to.0, to.1),
            "mouseup 1",
        ] {
            self.send(input);
        }
    }

    /// The playhead's `m:ss`, and the battle's length.
    fn clock(&self) -> (String, String) {
        let (text, ..) = self.find(" / ");
        text.split_once(" / ").map(|(now, length)| (now.to_owned(), length.to_owned())).unwrap()
    }

    /// The result that the battle on show ends in, and how long it lasts.
    fn ending(&self) -> (String, String) {
        self.wait_for("the whole recording", |screen| (!screen.to_string().contains("/ ...")).then_some(()));
        self.send("key End");
        (self.find(" wins with ").0, self.clock().1)
    }
}

impl Drop for Window {
    /// As a crash would: with no chance to save.
    fn drop(&mut self) {
        let _ = self.app.kill();
        let _ = self.app.wait();
    }
}

fn clipboard() -> String {
    String::from_utf8(Command::new("xclip").args(["-selection", "clipboard", "-o"]).output().unwrap().stdout).unwrap()
}

fn set_clipboard(text: &str) {
    let mut xclip = Command::new("xclip")
        .args(["-selection", "clipboard"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    xclip.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    xclip.wait().unwrap();
}

/// How `skirmish play` says that a run ends.
fn played(text: &str, run: &str) -> (String, String) {
    let told =
        assert_cmd::Command::from_std(skirmish()).args(["play", "-", "--run", run]).write_stdin(text).output().unwrap();
    let told = String::from_utf8(told.stdout).unwrap();
    let (clock, result) = told.lines().last().unwrap().trim().split_once("  ").unwrap();
    (result.to_owned(), clock.to_owned())
}

#[test]
#[ignore = "needs a display"]
fn a_newcomer_sets_up_watches_and_shares_a_battle() {
    let home = tempfile::tempdir().unwrap();
    let window = Window::open(home.path());
    window.click("Try a preset");
    window.click("Wall against charge");
    window.click("Set up");
    window.click("Blue (24)");
    window.click("Add a squad");
    window.click("Pike");
    window.find("Blue (30)");

    window.click("Water");
    window.drag((335, 345), (1275, 325));
    window.find("can never walk to each other");
    window.click("Bridge");
    window.drag((775, 360), (835, 310));
    window.send("key Escape");

    window.send("key space");
    window.wait_for("the clock running", |screen| (!screen.to_string().contains("0:00 / ")).then_some(()));
    let first_ending = window.ending();
    window.click("Account");
    window.send("mousemove 1150 450 click --repeat 20 --delay 20 4");
    let (contact, ..) = window.find("First contact");
    window.click("First contact");
    // It goes to the end of the stride in which that happened, which may be in the next second.
    let [told, shown] = [contact, window.clock().0].map(|clock| clock[2..4].parse::<u8>().unwrap());
    assert!((told..=told + 1).contains(&shown) && window.clock().0.starts_with("0:"), "{told}, {shown}");

    window.click("Decide");
    window.click("Run the odds");
    window.find("battles fought");
    window.click("A typical loss");
    let loss = window.ending();
    assert!(loss.0.starts_with("Blue wins"), "{loss:?}");

    window.click("Share");
    let run = window.find("Run ").0;
    window.click("Copy the text");
    let text = clipboard();
    assert!(["blue squad 6 pike", "terrain water", "terrain bridge"].iter().all(|line| text.contains(line)), "{text}");
    assert_eq!(scenario(&text).warnings(), []);
    assert_eq!(played(&text, "1"), first_ending);
    assert_eq!(played(&text, run.trim_start_matches("Run ")), loss);
    drop(window);

    let window = Window::open(home.path());
    assert_eq!(window.ending(), loss, "the scenario and the run survive a crash");
    window.click("Wall against charge");
    window.click("A duel");
    set_clipboard("gold squad 3 pike\nglod squad 3 pike");
    window.control("v");
    window.find("line 2: \"glod\"");
    window.find("A duel");

    set_clipboard(&text);
    window.click("gold squad 3 pike\nglod");
    window.control("a");
    window.control("v");
    window.click("Load from text");
    assert_eq!(window.ending(), first_ending, "the pasted text is the same battle");
}

#[test]
#[ignore = "needs a display"]
fn a_screenshot_is_saved_and_a_failure_to_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let shoot = |name: &str| {
        skirmish()
            .args(["open", "the-bridge", "--at", "15", "--screenshot"])
            .arg(folder.path().join(name))
            .output()
            .unwrap()
    };
    assert!(shoot("bridge.png").status.success());
    let picture = std::fs::read(folder.path().join("bridge.png")).unwrap();
    assert_eq!(picture[16..24], [0, 0, 5, 0, 0, 0, 2, 208], "1280 by 720");
    assert!(picture.len() > 100_000, "a blank picture would pack smaller than {}", picture.len());
    assert_eq!(shoot("missing/bridge.png").status.code(), Some(1));
}

#[test]
#[ignore = "needs a display"]
fn edits_that_cannot_be_saved_are_printed_whatever_signal_ends_the_app() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = tempfile::tempdir().unwrap();
        let (home, said) = (folder.path().join("home"), folder.path().join("said"));
        std::fs::write(&home, "a file where the folder should be").unwrap();
        // The tests may have been started with a signal ignored, which the app would keep to.
        let mut command = Command::new("env");
        command.arg("--default-signal").arg(skirmish().get_program());
        command.args(["open", "zagor"]).env("SKIRMISH_HOME", home).stderr(std::fs::File::create(&said).unwrap());
        let mut window = Window::start(&mut command, folder.path());
        window.find("Edits cannot be kept");
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", window.app.id())]).status().unwrap();
        let has_ended = |_| {
            sleep(Duration::from_millis(50));
            window.app.try_wait().unwrap().is_some()
        };
        assert!((0..PATIENCE).any(has_ended), "{signal}");
        assert!(std::fs::read_to_string(said).unwrap().contains("game fighting-fantasy"), "{signal}");
    }
}

#[test]
#[ignore = "needs a display"]
fn a_file_with_an_unread_line_opens_and_says_that_damaged_state_was_set_aside() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("state.ron"), "(format: 1, gam").unwrap();
    std::fs::write(home.path().join("route.txt"), "hero 9/18/9\nenemy 7/6\nsteal 3 stamina\nenemy 8/8").unwrap();
    let mut command = skirmish();
    command.args(["open", "route.txt"]).current_dir(&home).env("SKIRMISH_HOME", home.path());
    let window = Window::start(&mut command, home.path());
    for said in ["state-set-aside-1.ron", "line 3: \"steal 3 stamina\"", "any odds would be another battle's"] {
        window.find(said);
    }
}

#[test]
#[ignore = "needs a display"]
fn a_squad_is_ordered_from_the_field_and_the_battle_is_the_command_lines() {
    let home = tempfile::tempdir().unwrap();
    let mut command = skirmish();
    command.args(["open", "the-bridge", "--at", "5"]).env("SKIRMISH_HOME", home.path());
    let window = Window::start(&mut command, home.path());
    window.send("key f");
    window.click("Reserve");
    window.send("mousemove 330 400");
    window.send("click 3");
    window.find("With the order at 0:05");
    let ending = window.ending();
    window.click("Share");
    window.click("Copy the text");
    let text = clipboard();
    assert!(text.contains("at 5 gold Reserve go to"), "{text}");
    assert_eq!(played(&text, "1"), ending);
}
