//! Reads a scenario from whatever a user gives: its text, or a link to it.

use std::str::FromStr;

use super::{Scenario, link::Link};
use crate::text::{self, Problems};

impl Scenario {
    /// Reads a file's contents, in any encoding that editors save.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Problems> {
        text::decode(bytes)?.parse()
    }

    /// Reads a text as the game that it looks most like, or from the link that is in it.
    pub(crate) fn read(source: &str, settings: &[String]) -> Result<Self, Problems> {
        match Link::in_place_of_text(source) {
            Some(Ok(link)) => Self::read_as(link.scenario.game().name, &link.scenario.to_string(), settings),
            Some(Err(why)) => Err(Problems::only(why.to_string())),
            None => Self::read_text(source, settings),
        }
    }
}

impl FromStr for Scenario {
    type Err = Problems;

    fn from_str(source: &str) -> Result<Self, Problems> {
        Self::read(source, &[])
    }
}
