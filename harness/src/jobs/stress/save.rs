//! Saves a failure as a case.

use super::results::Found;
use crate::workspace::{Case, Problem};
use anyhow::Result;

/// The start of the name of every case that `stress` saves.
pub const CASE_PREFIX: &str = "stress-";

impl Found {
    /// If `saves` is `None`, the failure is saved only if it is certain.
    pub fn save(&mut self, problem: &Problem, saves: Option<bool>) {
        self.is_withheld = saves.is_none() && !self.certain;
        if saves.unwrap_or(!self.is_withheld) && !self.is_unchanged {
            // The error is kept for later, so that the failure is still reported.
            match self.add_case(problem) {
                Ok(name) => {
                    self.evidence.input_path = Some(problem.input_path(&name));
                    self.saved_as = Some(name);
                }
                Err(error) => self.saving_error = Some(error),
            }
        }
    }

    /// Returns the name of the case. A case that an earlier run saved is not saved again.
    fn add_case(&self, problem: &Problem) -> Result<String> {
        let is_same = |case: &Case| {
            case.name.starts_with(CASE_PREFIX)
                && case.answers.is_empty() == self.answer.is_none()
                && problem
                    .read(&case.input)
                    .is_ok_and(|known| known.hash().ok() == self.input.hash().ok())
        };
        match problem.cases()?.cases.into_iter().find(is_same) {
            Some(case) => Ok(case.name),
            None => {
                problem.writer().add_numbered_case(CASE_PREFIX, &self.input, self.answer.as_ref())
            }
        }
    }
}
