//! The `skirmish` binary.

fn main() -> std::process::ExitCode {
    skirmish::run_command_line()
}
