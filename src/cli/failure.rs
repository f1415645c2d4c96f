//! A command's errors, with their messages and exit statuses.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use crate::text::{Problems, printable};

/// More than this many messages would scroll the first ones away.
const MAX_MESSAGES: usize = 100;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Scenario(#[from] Problems),
    #[error("{0}")]
    Input(String),
    #[error("cannot write the result: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Other(String),
}

impl Failure {
    /// Prints the failure, and returns the exit status: 2 for bad input, 0 for a closed pipe, and otherwise 1.
    pub fn report(self) -> ExitCode {
        match &self {
            // The reader, such as `head`, closed the pipe because it had enough.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Scenario(problems) => {
                list("warning", &problems.warnings);
                list("error", &problems.errors);
            }
            other => list("error", &[other]),
        }
        ExitCode::from(if matches!(self, Self::Scenario(_) | Self::Input(_)) { 2 } else { 1 })
    }
}

/// Prints each message to standard error as `label: message`. A failure to print is ignored.
pub fn list(label: &str, messages: &[impl Display]) {
    let mut stderr = io::stderr().lock();
    for message in messages.iter().take(MAX_MESSAGES) {
        let _ = writeln!(stderr, "{label}: {}", printable(&message.to_string()));
    }
    if messages.len() > MAX_MESSAGES {
        let _ = writeln!(stderr, "{label}: and {} more", messages.len() - MAX_MESSAGES);
    }
}
