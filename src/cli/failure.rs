//! How a command fails: what it says, and its exit status.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use crate::text::{Problems, printable};

/// More than this many messages would scroll the first ones away.
const MOST_SHOWN: usize = 100;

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
    pub fn report(self) -> ExitCode {
        match &self {
            // Whoever was reading has all that they wanted.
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

/// To standard error. If that is closed too, there is nobody left to tell.
pub fn list(label: &str, messages: &[impl Display]) {
    let mut stderr = io::stderr().lock();
    for message in messages.iter().take(MOST_SHOWN) {
        let _ = writeln!(stderr, "{label}: {}", printable(&message.to_string()));
    }
    if messages.len() > MOST_SHOWN {
        let _ = writeln!(stderr, "{label}: and {} more", messages.len() - MOST_SHOWN);
    }
}
