//! Opens the window, for `skirmish` and `skirmish open`.

use super::{arguments::OpenOptions, failure::Failure};

/// What to suggest when no window can be opened.
const NO_WINDOW_HINT: &str =
    "\"skirmish odds SCENARIO\" needs no window, and \"skirmish presets\" lists some scenarios";

#[cfg(not(feature = "gui"))]
pub fn open(_: Option<OpenOptions>) -> Result<(), Failure> {
    Err(Failure::Other(format!("this build has no window, because it lacks the \"gui\" feature; {NO_WINDOW_HINT}")))
}

#[cfg(feature = "gui")]
pub fn open(arguments: Option<OpenOptions>) -> Result<(), Failure> {
    use super::failure;
    use crate::{
        app::{self, LaunchOptions, Opening},
        catalog::Scenario,
    };

    let launch = match arguments {
        Some(OpenOptions { source, run, at, screenshot, close_up, size }) => {
            if screenshot
                .as_ref()
                .is_some_and(|path| path.extension().is_none_or(|end| !end.eq_ignore_ascii_case("png")))
            {
                return Err(Failure::Input("a screenshot is a PNG file; end its name in .png".into()));
            }
            screenshot.as_deref().map(super::output::Output::picture).transpose()?;
            let opening = Opening { at_seconds: at, is_close_up: close_up, is_still: screenshot.is_some() };
            let text = source.text()?;
            let (scenario, unread) = match source.read(&text) {
                Err(Failure::Scenario(problems)) if !source.has_a_roster() => {
                    let part = Scenario::read_in_part(&text, &source.settings()).ok_or_else(|| problems.clone())?;
                    failure::list("warning", &[&problems.errors, part.warnings()].concat());
                    (part, Some(text))
                }
                whole => (whole?, None),
            };
            LaunchOptions { battle: Some((scenario, run)), unread, opening, screenshot, size }
        }
        None => LaunchOptions::default(),
    };
    app::run(launch).map_err(|trouble| match trouble {
        app::LaunchError::Screenshot(_) => Failure::Other(trouble.to_string()),
        _ => Failure::Other(format!("{trouble}; {NO_WINDOW_HINT}")),
    })
}
