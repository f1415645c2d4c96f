//! The `--format` option, and parsers for the values of options.

use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};

use crate::text::{MAX_RUNS, Words, parse_whole};

#[derive(Args)]
pub struct FormatOption {
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

/// Parses a run's number or a count of runs as scenario text does, so `10,000` is accepted.
pub fn run_number(typed: &str) -> Result<u32, String> {
    let mut words = Words::new(typed);
    let number = words.whole("the number", 1..=MAX_RUNS).map_err(|fault| fault.0)?;
    if words.is_finished() { Ok(number) } else { Err("give a whole number".into()) }
}

/// Parses a percentage such as `90%` into a fraction.
pub fn share(typed: &str) -> Result<f64, String> {
    let mut words = Words::new(typed);
    let percent = words.percent("the figure", 0.01..=100.0).map_err(|fault| fault.0)?;
    // Round again to the parser's three decimal places, which an `f32` holds only approximately.
    if words.is_finished() {
        Ok((f64::from(percent) * 1e3).round() / 1e5)
    } else {
        Err("give a percentage, such as 90%".into())
    }
}

pub fn thread_count(typed: &str) -> Result<NonZeroUsize, &'static str> {
    typed.parse().ok().filter(|count: &NonZeroUsize| count.get() <= 1024).ok_or("give a whole number from 1 to 1024")
}

/// Parses a time into a battle, such as `90` or `1:30`, as seconds.
pub fn moment(typed: &str) -> Result<f32, String> {
    parse_whole(typed, |words| words.moment("the moment", 0.0..=3600.0)).map_err(|fault| fault.0)
}

pub fn window_size(typed: &str) -> Result<(u16, u16), &'static str> {
    let pixels = |side: &str| side.parse().ok().filter(|pixels| (320..=8192).contains(pixels));
    let size = typed.split_once('x').and_then(|(width, height)| pixels(width).zip(pixels(height)));
    size.ok_or("give a width and a height from 320 to 8192, as in 1920x1080")
}
