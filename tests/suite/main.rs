//! Tests through the library's public items and the real binary. They are one crate, because each links Bevy.

mod as_written;
mod command_line;
mod commander;
#[cfg(target_os = "linux")]
mod faults;
mod frozen;
mod layers;
mod manual;
mod misreads;
mod out_files;
mod saved_and_pasted;
mod scenario_text;
mod taking_command;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;

use skirmish::Scenario;

#[track_caller]
fn scenario(text: &str) -> Scenario {
    text.parse().unwrap_or_else(|problems| panic!("{problems}\nin\n{text}"))
}

fn skirmish() -> std::process::Command {
    std::process::Command::new(env!("CARGO_BIN_EXE_skirmish"))
}

fn preset_names() -> Vec<String> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap();
    files.map(|file| file.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned()).collect()
}
