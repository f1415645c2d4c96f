//! A battle as the fragment of a URL, which a browser never sends to the host.
//!
//! `#link=1&model=2&battle=...&run=7`: the battle is the scenario text, packed with zlib and then as URL-safe base64.
//! `view=card` after the model opens the plan card.
//! zlib's checksum tells a link that was cut short or mistyped from a whole one.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};

use super::{MODEL, Scenario};
use crate::text::{MAX_BYTES, MAX_RUNS, MAX_TYPED_BYTES, Problem, decode};

/// A later Skirmish must still read this one.
const LINK_FORMAT: u32 = 1;
/// Browsers take longer ones, but little else does.
const LONGEST: usize = 100_000;
/// So many lines round a link are checked for more of a battle. Each deploys the armies again.
const MOST_LINES: usize = 100;

#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub scenario: Scenario,
    pub run: u32,
    /// What it was made under.
    pub model: u32,
    pub is_to_the_card: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadLink {
    #[error("the link is damaged, or was cut short; ask for it again, or for the scenario's text")]
    Damaged,
    #[error("the battle is too large for a link; send it as a file")]
    TooLarge,
    #[error("there is a link here, and lines of a battle beside it; give one or the other")]
    NotAlone,
    #[error("a newer Skirmish made the link; reload the page, or update the app")]
    TooNew,
    #[error("the link's scenario cannot be read ({0}); ask for it again")]
    Unreadable(String),
}

pub fn fragment(scenario: &Scenario, run: u32) -> Result<String, BadLink> {
    let battle = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(scenario.to_string().as_bytes(), 9));
    // Chat programs leave a closing `-` or `_` out of a link, so a digit ends it.
    Some(format!("#link={LINK_FORMAT}&model={MODEL}&battle={battle}&run={run}"))
        .filter(|all| all.len() <= LONGEST)
        .ok_or(BadLink::TooLarge)
}

/// A link that opens the plan card, on the page at `address`.
pub fn to_the_card(address: &str, scenario: &Scenario) -> Result<String, BadLink> {
    Ok(format!("{address}{}", fragment(scenario, 1)?.replacen("&battle=", "&view=card&battle=", 1)))
}

impl Link {
    /// The link that `text` is about. `None` if it has none, or is a scenario that only says where it came from.
    pub fn in_place_of_text(text: &str) -> Option<Result<Self, BadLink>> {
        if text.len() > MAX_TYPED_BYTES {
            return None;
        }
        let link = Self::find(text)?;
        if let Ok(written) = Scenario::read_text(text, &[]) {
            let line_of = |warning: &Problem| text.lines().nth(warning.line? - 1);
            let was_skipped = written.warnings().iter().filter_map(line_of).any(Self::is_in);
            let is_another = was_skipped && link.is_ok_and(|link| !link.scenario.fights_as(&written));
            return is_another.then_some(Err(BadLink::NotAlone));
        }
        // A piece of a wrapped link has no spaces.
        let mut others = text.lines().filter(|line| {
            line.trim_matches([' ', '>']).contains(' ') && !line.contains("link=") && !Self::is_in(line)
        });
        Some(link.and_then(|link| {
            let is_part = |line: &str| link.scenario.with(line).err().is_none_or(|why| why.errors[0].line.is_some());
            if others.by_ref().take(MOST_LINES).any(is_part) { Err(BadLink::NotAlone) } else { Ok(link) }
        }))
    }

    pub fn is_in(text: &str) -> bool {
        unwrapped(text).contains("#link=")
    }

    /// The first link in `text`, which may stand in a sentence or be wrapped over lines. `None` if it has none.
    pub fn find(text: &str) -> Option<Result<Self, BadLink>> {
        let text = unwrapped(text);
        let pieces = text.split_whitespace().map(|piece| piece.trim_start_matches('>'));
        let (mut joined, mut has_run) = (String::new(), false);
        for piece in pieces {
            // The run comes last. Only more digits can belong to it.
            let is_digits =
                piece.trim_end_matches(|c: char| c.is_ascii_punctuation()).bytes().all(|byte| byte.is_ascii_digit());
            if has_run && !is_digits {
                break;
            }
            joined += piece;
            let tail = joined.trim_end_matches(|c: char| c.is_ascii_digit());
            has_run = tail.len() < joined.len() && tail.ends_with("&run=");
        }
        let fragment = &joined[joined.find("#link=")?..];
        let end = fragment[1..].find(|c: char| !c.is_ascii_alphanumeric() && !"&=-_".contains(c));
        Some(Self::read(&fragment[..end.map_or(fragment.len(), |end| end + 1)]))
    }

    /// From a whole URL, or only its fragment.
    pub fn read(url: &str) -> Result<Self, BadLink> {
        let fragment = url.trim().split_once('#').ok_or(BadLink::Damaged)?.1;
        if fragment.len() > LONGEST {
            return Err(BadLink::TooLarge);
        }
        let field = |name| {
            fragment.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).ok_or(BadLink::Damaged)
        };
        let number =
            |name| field(name)?.parse().ok().filter(|number| (1..=MAX_RUNS).contains(number)).ok_or(BadLink::Damaged);
        if number("link")? > LINK_FORMAT {
            return Err(BadLink::TooNew);
        }
        let packed = URL_SAFE_NO_PAD.decode(field("battle")?).map_err(|_| BadLink::Damaged)?;
        let text = decompress_to_vec_zlib_with_limit(&packed, MAX_BYTES).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput { BadLink::TooLarge } else { BadLink::Damaged }
        })?;
        let scenario = decode(&text).and_then(|text| Scenario::read_text(&text, &[]));
        let scenario = scenario.map_err(|problems| BadLink::Unreadable(problems.errors[0].to_string()))?;
        Ok(Self { scenario, run: number("run")?, model: number("model")?, is_to_the_card: field("view") == Ok("card") })
    }
}

/// A redirect, such as Facebook's, has the link percent-encoded in its own address. One redirect may wrap another.
fn unwrapped(text: &str) -> String {
    let decoded = |text: &str| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    decoded(&decoded(text))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::catalog::PRESETS;

    fn duel() -> String {
        fragment(&Scenario::preset("duel").unwrap(), 7).unwrap()
    }

    #[test]
    fn every_preset_comes_back_from_a_link_that_fits_a_chat_message() {
        for preset in &*PRESETS {
            let url = format!("https://example.org/skirmish/{}", fragment(&preset.scenario(), 7).unwrap());
            assert!(url.len() < 1000, "{}", preset.name);
            assert_eq!(
                Link::read(&url),
                Ok(Link { scenario: preset.scenario(), run: 7, model: MODEL, is_to_the_card: false })
            );
            assert!(
                Link::read(&to_the_card("https://example.org/", &preset.scenario()).unwrap()).unwrap().is_to_the_card
            );
        }
    }

    #[test]
    fn a_link_is_found_however_a_chat_or_a_mail_passes_it_on() {
        let url = format!("https://example.org/{}", duel());
        let wrapped = |width: usize, joint: &str| {
            url.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join(joint)
        };
        let mut texts = vec![
            format!("Have a look at {url}."),
            format!("<{url}>"),
            format!(
                "https://l.facebook.com/l.php?u={}&h=AT0x-y_z&s=1",
                url.replace('#', "%23").replace('=', "%3D").replace('&', "%26")
            ),
            url.replace('#', "?fbclid=IwAR0#"),
            format!("this one ({url}), with 3 pikes"),
            format!("[the duel]({url}) (edited)"),
            format!("[19:02] Sam: {url}\n19:05 Jo: thanks"),
        ];
        texts.extend((20..80).flat_map(|width| [wrapped(width, "\r\n"), wrapped(width, "\n> ") + "\nCheers"]));
        for text in texts {
            assert_eq!(Link::find(&text), Some(Link::read(&url)), "{text}");
            assert_eq!(text.parse().ok(), Scenario::preset("duel"), "{text}");
        }
        let duel = Scenario::preset("duel").unwrap();
        assert_eq!(format!("{duel}{url}").parse(), Ok(duel));
        assert_eq!(format!("hero 9/9/9; enemy 7/6 # from {url}").parse(), "hero 9/9/9; enemy 7/6".parse::<Scenario>());
        for more in ["gold doctrine mob", "plus 2 pikes", "hero 9/9/9; enemy 7/6"] {
            assert_eq!(Link::in_place_of_text(&format!("{url}\n{more}")), Some(Err(BadLink::NotAlone)));
        }
    }

    #[test]
    fn a_link_of_the_first_format_still_opens() {
        let link = Link::read(include_str!("../../tests/frozen/link-1.txt")).unwrap();
        assert_eq!(
            (link.scenario, link.run),
            ("name Old; gold squad 3 pike; blue squad 4 sword; seed 9".parse().unwrap(), 5)
        );
    }

    #[test]
    fn a_link_of_each_game_opens_as_its_text_does() {
        macro_rules! frozen {
            ($name:literal) => {
                include_str!(concat!("../../tests/frozen/", $name, ".txt"))
            };
        }
        for (link, text) in [
            (frozen!("link-1-night"), frozen!("swordcraft-night-1")),
            (frozen!("link-1-roster"), frozen!("swordcraft-roster-1")),
            (frozen!("link-1-landing"), frozen!("axis-allies-landing-1")),
            (frozen!("link-1-adventure"), frozen!("fighting-fantasy-adventure-1")),
        ] {
            assert_eq!(Link::read(link).unwrap().scenario, text.parse().unwrap());
        }
    }

    #[test]
    fn what_is_too_large_or_too_new_is_refused_by_name() {
        let bomb = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&vec![b' '; 20_000_000], 9));
        assert_eq!(Link::read(&format!("#link=1&model=1&battle={bomb}&run=1")), Err(BadLink::TooLarge));
        assert_eq!(Link::read(&format!("#link=1&battle={}", "A".repeat(LONGEST))), Err(BadLink::TooLarge));
        assert_eq!(Link::read(&duel().replace("link=1", "link=2")), Err(BadLink::TooNew));
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(2000))]

        #[test]
        fn a_mangled_link_is_never_another_scenario(from in 0..400_usize, length in 0..400_usize, stray in ".{0,3}") {
            let mut link = duel();
            let from = from.min(link.len());
            link.replace_range(from..(from + length).min(link.len()), &stray);
            prop_assert!(Link::read(&link).ok().is_none_or(|link| Some(link.scenario) == Scenario::preset("duel")));
        }
    }
}
