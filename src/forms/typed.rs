//! Reads what is typed into a form's boxes.

use crate::text::{Label, ParseError, Words};

/// Reads a typed figure. The box's prefix and suffix, in `around`, may be typed with it.
pub fn read_figure(typed: &str, [low, high]: [f64; 2], is_whole: bool, around: [&str; 2]) -> Result<f64, ParseError> {
    const WHAT: &str = "the figure";
    let (mut words, range) = (Words::new(typed), low as f32..=high as f32);
    let [prefix, suffix] = around.map(str::to_lowercase);
    let skip = |words: &mut Words, said: &str| said.split_whitespace().for_each(|word| _ = words.eat(&[word]));
    skip(&mut words, &prefix);
    let figure = match suffix.split_whitespace().next() {
        _ if is_whole && low < 0.0 => words.signed(WHAT, low as i32..=high as i32)?.into(),
        _ if is_whole => words.whole(WHAT, low as u32..=high as u32)?.into(),
        Some("s") if typed.contains(':') => words.moment(WHAT, range)?.into(),
        Some("s") => words.seconds(WHAT, range)?.into(),
        Some("m") => words.metres(WHAT, range)?.into(),
        _ => f64::from(words.number(WHAT, range)?),
    };
    skip(&mut words, &suffix.replace('%', "% percent"));
    if words.is_finished() { Ok(figure) } else { Err(words.expected("only a number")) }
}

/// Returns `name`, or a message for the user if it is missing or is already among `others`.
pub fn fresh_name<'a>(name: Option<Label>, mut others: impl Iterator<Item = &'a str>) -> Result<Label, String> {
    let name = name.ok_or("a name needs a letter or a digit")?;
    if others.any(|other| name.is(other)) { Err(format!("{name} is taken; choose another name")) } else { Ok(name) }
}

#[test]
fn a_box_of_seconds_takes_a_time_on_a_clock_as_well() {
    for (typed, seconds) in [("1:30", 90.0), ("2 minutes", 120.0), ("1.25", 1.25), ("45 s", 45.0)] {
        assert_eq!(read_figure(typed, [0.0, 3600.0], false, ["", " s"]).ok(), Some(seconds), "{typed}");
    }
}
