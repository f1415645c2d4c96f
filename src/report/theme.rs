//! The colours that the window, the plan card and the light page's dark parts share.

/// Behind everything, and in a well such as a text box or the timeline.
pub const GROUND: &str = "#0e1117";
/// A panel or a bar.
pub const NIGHT: &str = "#171b24";
/// A card on a panel.
pub const CARD: &str = "#1f2430";
/// A control at rest.
pub const WELL: &str = "#2b3140";
/// A control that is chosen, or is under the pointer.
pub const CHOSEN: &str = "#363f55";
/// A line between two parts.
pub const RULE: &str = "#333a4a";
/// An outline that must be seen.
pub const EDGE: &str = "#778096";
pub const TEXT: &str = "#f1efe9";
pub const FAINT: &str = "#aab1c0";
/// The one thing on screen to do next, and the page that is open. Words on it are [`NIGHT`].
pub const ACCENT: &str = "#fac428";
pub const GOOD: &str = "#72dcb0";
pub const BAD: &str = "#ff8c80";
pub const WARNING: &str = "#ffb85c";
pub const YELLOW: &str = "#ffd45a";
pub const BLUE: &str = "#7fb0ff";

/// The red, green and blue of one of these colours.
pub const fn rgb(colour: &str) -> [u8; 3] {
    let Ok(number) = u32::from_str_radix(colour.split_at(1).1, 16) else { panic!("a colour is written as #rrggbb") };
    let [_, red, green, blue] = number.to_be_bytes();
    [red, green, blue]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The contrast ratio as WCAG 2 defines it.
    fn contrast(one: &str, other: &str) -> f64 {
        let linear = |part: f64| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) };
        let [one, other] = [one, other].map(|colour| {
            let [red, green, blue] = rgb(colour).map(|part| linear(f64::from(part) / 255.0));
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        one.max(other) / one.min(other)
    }

    #[test]
    fn every_ink_passes_wcag_aa_on_every_ground() {
        assert!((contrast("#000000", "#ffffff") - 21.0).abs() < 1e-9);
        for ink in [TEXT, FAINT, ACCENT, GOOD, BAD, WARNING, YELLOW, BLUE] {
            for ground in [GROUND, NIGHT, CARD, WELL, CHOSEN] {
                assert!(contrast(ink, ground) >= 4.5, "{ink} on {ground}: {}", contrast(ink, ground));
            }
        }
    }

    #[test]
    fn the_light_page_has_the_same_colours() {
        let sheet = include_str!("../../web/light/style/base.css");
        let night = sheet.split(".night {").nth(1).unwrap().split('}').next().unwrap();
        let names =
            ["card", "well", "rule", "edge", "text", "faint", "accent", "good", "bad", "warning", "yellow", "blue"];
        let colours = [CARD, WELL, RULE, EDGE, TEXT, FAINT, ACCENT, GOOD, BAD, WARNING, YELLOW, BLUE];
        for (name, colour) in names.into_iter().zip(colours) {
            assert!(night.contains(&format!("--{name}: {colour};")), "{name}");
        }
        assert!(sheet.contains(&format!("--night: {NIGHT};")) && sheet.contains(&format!("--ground: {GROUND};")));
    }
}
