//! The stored form of an adventure sheet and its undo history. Every later release must be able to read it.

use std::fmt;

use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
/// How many steps can be undone.
const MAX_PAGES: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NotebookError {
    #[error("a newer Skirmish saved it")]
    Newer,
    #[error("it is damaged")]
    Damaged,
    #[error("{0}")]
    Scenario(String),
}

#[derive(Serialize, Deserialize)]
pub struct Notebook {
    format: u32,
    /// The last page is the current state, and the others are the undo history.
    pub pages: Vec<Page>,
    /// Earlier notebooks that could not be read, kept verbatim.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set_aside: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Page {
    pub scenario: String,
    /// The log lines that led here from the previous page.
    pub told: Vec<String>,
}

impl Default for Notebook {
    fn default() -> Self {
        Self { format: FORMAT, pages: Vec::new(), set_aside: Vec::new() }
    }
}

impl Notebook {
    pub fn read(text: &str) -> Result<Self, NotebookError> {
        /// The only field that every later format is sure to have.
        #[derive(Deserialize)]
        struct FormatHeader {
            format: u32,
        }
        match ron::from_str(text) {
            _ if text.is_empty() => Ok(Self::default()),
            Ok(FormatHeader { format }) if format > FORMAT => Err(NotebookError::Newer),
            _ => ron::from_str(text).map_err(|_| NotebookError::Damaged),
        }
    }

    pub fn keeping(unreadable: &str) -> Self {
        Self { set_aside: vec![unreadable.into()], ..Self::default() }
    }

    pub fn add(&mut self, page: Page) {
        self.pages.push(page);
        self.pages.drain(..self.pages.len().saturating_sub(MAX_PAGES));
    }

    pub fn merge_the_last_two(&mut self) {
        if let [_, .., earlier, last] = &mut self.pages[..] {
            earlier.scenario = std::mem::take(&mut last.scenario);
            earlier.told.append(&mut last.told);
            self.pages.pop();
        }
    }
}

impl fmt::Display for Notebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ron::to_string(self).map_err(|_| fmt::Error)?)
    }
}
