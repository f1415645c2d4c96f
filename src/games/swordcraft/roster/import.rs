//! Imports a spreadsheet into a form's army, asking the user which column gives attendance if that is unclear.

use super::{NO_COLUMN, SignUp, join::Unlisted, sign_up::SignUpError};
use crate::{
    games::swordcraft::scenario::Army,
    text::{Problem, Problems, Sheet},
};

/// The state of one import: its problems, or the question that it is waiting on.
#[derive(Default)]
pub struct Import {
    pub problems: Problems,
    /// The sheets and the candidate columns' titles, while the user is being asked which says who is coming.
    waiting: Option<(Vec<Sheet>, Vec<String>)>,
}

impl Import {
    pub const QUESTION: &str = "Which column says who is coming?";

    pub fn begin(sheets: Vec<Sheet>, army: &mut Army) -> Self {
        Self::read(sheets, None, army)
    }

    /// The answers to the [`Self::QUESTION`], if it is being asked.
    pub fn choices(&self) -> Option<Vec<String>> {
        let (_, titles) = self.waiting.as_ref()?;
        Some(titles.iter().cloned().chain(["None of them: everyone comes".into()]).collect())
    }

    /// Answers the question with an index into [`Self::choices`], and finishes the import.
    pub fn choose(&mut self, choice: usize, army: &mut Army) {
        if let Some((sheets, titles)) = self.waiting.take() {
            *self = Self::read(sheets, Some(titles.get(choice).map_or(NO_COLUMN, String::as_str)), army);
        }
    }

    pub fn has_succeeded(&self) -> bool {
        self.problems.errors.is_empty() && self.waiting.is_none()
    }

    /// If the import succeeded, replaces an earlier sheet's entries in `left_out` with what this sheet left out.
    pub fn report_to(&self, left_out: &mut Vec<Problem>) {
        if self.has_succeeded() {
            left_out.retain(|earlier| earlier.line.is_some());
            left_out.extend(self.problems.warnings.iter().filter(|warning| warning.is_left_out).cloned());
        }
    }

    fn read(sheets: Vec<Sheet>, coming: Option<&str>, army: &mut Army) -> Self {
        match SignUp::read(&sheets, coming) {
            Ok(sign_up) => {
                let mut problems = Problems::default();
                if let Some(changes) = sign_up.join(army, Unlisted::Removed) {
                    problems.warn(None, changes);
                }
                problems.warnings.extend(sign_up.warnings);
                Self { problems, waiting: None }
            }
            Err(SignUpError { problems, choices }) if choices.is_empty() => Self { problems, waiting: None },
            Err(SignUpError { choices, .. }) => {
                Self { problems: Problems::default(), waiting: Some((sheets, choices)) }
            }
        }
    }
}
