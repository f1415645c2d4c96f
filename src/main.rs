//! The `skirmish` binary.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    skirmish::run_command_line()
}

/// The page and its workers call what the library exports, each what it needs.
#[cfg(target_family = "wasm")]
fn main() {
    use skirmish as _;
}
