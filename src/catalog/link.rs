//! A battle as the fragment of a URL, which a browser never sends to the host.
//!
//! `#link=1&model=2&battle=...&run=7`: the battle is the scenario text, packed with zlib and then as URL-safe base64.
//! zlib's checksum tells a link that was cut short or mistyped from a whole one.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};

use super::{MODEL, Scenario};
use crate::text::{MAX_BYTES, MAX_RUNS};

/// A later Skirmish must still read this one.
const LINK_FORMAT: u32 = 1;
/// Browsers take longer ones, but little else does.
const LONGEST: usize = 100_000;

#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub scenario: Scenario,
    pub run: u32,
    /// What it was made under.
    pub model: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadLink {
    #[error("the link is damaged, or was cut short; ask for it again, or for the scenario's text")]
    Damaged,
    #[error("the battle is too large for a link; send it as a file")]
    TooLarge,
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

impl Link {
    /// Whether pasted text is meant as a link, and not as a scenario.
    pub fn is_one(text: &str) -> bool {
        text.contains("#link=") && !text.trim().contains(char::is_whitespace)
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
        let scenario =
            Scenario::from_bytes(&text).map_err(|problems| BadLink::Unreadable(problems.errors[0].to_string()))?;
        Ok(Self { scenario, run: number("run")?, model: number("model")? })
    }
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
        for preset in PRESETS {
            let url = format!("https://example.org/skirmish/{}", fragment(&preset.scenario(), 7).unwrap());
            assert!(url.len() < 1000 && Link::is_one(&url), "{}", preset.name);
            assert_eq!(Link::read(&url), Ok(Link { scenario: preset.scenario(), run: 7, model: MODEL }));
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
