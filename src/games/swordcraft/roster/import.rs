//! A spreadsheet on its way into a form: what came of it, and the question that it may have raised.

use super::{NO_COLUMN, SignUp, sign_up::Refusal};
use crate::{
    games::swordcraft::scenario::Army,
    text::{Problem, Problems, Sheet},
};

#[derive(Default)]
pub struct Import {
    pub problems: Problems,
    /// While it waits to be told which column says who is coming.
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

    /// By its place among the [`Self::choices`].
    pub fn choose(&mut self, choice: usize, army: &mut Army) {
        if let Some((sheets, titles)) = self.waiting.take() {
            *self = Self::read(sheets, Some(titles.get(choice).map_or(NO_COLUMN, String::as_str)), army);
        }
    }

    /// Puts what it left out in place of what an earlier sheet did, if it has been taken in.
    pub fn report_to(&self, left_out: &mut Vec<Problem>) {
        if self.problems.errors.is_empty() && self.waiting.is_none() {
            left_out.retain(|earlier| earlier.line.is_some());
            left_out.extend(self.problems.warnings.iter().filter(|warning| warning.is_left_out).cloned());
        }
    }

    fn read(sheets: Vec<Sheet>, coming: Option<&str>, army: &mut Army) -> Self {
        match SignUp::read(&sheets, coming) {
            Ok(sign_up) => {
                let mut problems = Problems::default();
                if let Some(changes) = sign_up.join(army) {
                    problems.warn(None, changes);
                }
                problems.warnings.extend(sign_up.warnings);
                Self { problems, waiting: None }
            }
            Err(Refusal { problems, choices }) if choices.is_empty() => Self { problems, waiting: None },
            Err(Refusal { choices, .. }) => Self { problems: Problems::default(), waiting: Some((sheets, choices)) },
        }
    }
}
