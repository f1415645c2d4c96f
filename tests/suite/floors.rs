//! Each floor of `docs/architecture.md` uses only those below it, and the games do not know each other.

use std::{fs, path::Path};

const FLOORS: [&[&str]; 5] = [&["text", "dice"], &["batch"], &["games"], &["catalog"], &["app", "cli"]];

/// Without its tests, which may read a scenario by any means.
fn code(path: &Path) -> String {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|stem| stem == "tests") => String::new(),
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs"))
            .unwrap_or_default()
            .split("#[cfg(test)]\nmod tests {")
            .take(1)
            .collect(),
    }
}

/// The first name of each path that starts at `crate::`.
fn modules_used(code: &str) -> Vec<&str> {
    let mut used = Vec::new();
    for path in code.split("crate::").skip(1) {
        let (mut depth, mut is_first) = (0, true);
        for token in path.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            let name = token.trim_end_matches(|c: char| !c.is_alphanumeric());
            if is_first && !name.is_empty() {
                used.push(name);
                is_first = false;
            }
            depth += i32::from(token.ends_with('{')) - i32::from(token.ends_with('}'));
            is_first |= depth == 1 && token.ends_with(',');
            if depth <= 0 {
                break;
            }
        }
    }
    used
}

#[test]
fn no_module_uses_one_beside_or_above_it() {
    for (level, floor) in FLOORS.iter().enumerate() {
        for &module in *floor {
            let code = code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
            let used = modules_used(&code);
            assert!(!code.is_empty() && (level < 2 || used.contains(&"text")), "{module} was not read: {used:?}");
            for other in FLOORS[level..].concat().into_iter().filter(|&other| other != module) {
                // The command line is also what opens the window.
                assert!(!used.contains(&other) || (module, other) == ("cli", "app"), "{module} uses {other}");
            }
        }
    }
}
