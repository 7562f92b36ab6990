//! Solutions that are kept with the verdict they must get.

use super::Problem;
use super::keys::innermost;
use crate::base::files::entries;
use crate::base::paths::name_of;
use crate::base::verdict::Verdict;
use crate::base::verdict::Verdict::*;
use anyhow::Result;
use std::path::PathBuf;

/// The verdicts that a submission must get. At least one case must get a `required` verdict, and
/// every case must get a `required` or a `permitted` one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expectation {
    pub required: Vec<Verdict>,
    pub permitted: Vec<Verdict>,
}

impl Expectation {
    /// The expectation that goes with the name of a folder in `submissions/`.
    pub fn of_folder(name: &str) -> Option<Expectation> {
        let (required, permitted): (&[Verdict], &[Verdict]) = match name {
            "accepted" => (&[Accepted], &[]),
            "wrong_answer" => (&[WrongAnswer], &[Accepted]),
            "time_limit_exceeded" => (&[TimeLimit], &[Accepted, WrongAnswer]),
            "memory_limit_exceeded" => (&[MemoryLimit], &[Accepted, WrongAnswer]),
            "output_limit_exceeded" => (&[OutputLimit], &[Accepted, WrongAnswer]),
            "run_time_error" => {
                (&[RuntimeError, MemoryLimit], &[Accepted, WrongAnswer, TimeLimit, OutputLimit])
            }
            "brute_force" => (&[TimeLimit, RuntimeError, MemoryLimit], &[Accepted]),
            "rejected" | "partially_accepted" => {
                (&[WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError], &[Accepted])
            }
            _ => return None,
        };
        Some(Expectation { required: required.to_vec(), permitted: permitted.to_vec() })
    }

    /// Whether the two expectations are equivalent, however they list their verdicts.
    pub fn means(&self, other: &Expectation) -> bool {
        Verdict::ALL.iter().all(|verdict| {
            self.allows(*verdict) == other.allows(*verdict)
                && self.required.contains(verdict) == other.required.contains(verdict)
        })
    }

    pub fn allows(&self, verdict: Verdict) -> bool {
        verdict == Unchecked
            || self.required.contains(&verdict)
            || self.permitted.contains(&verdict)
    }
}

pub struct Submission {
    /// Its path below `submissions/`.
    pub name: String,
    pub path: PathBuf,
    /// `None` if neither the settings nor the folder's name give one.
    pub expectation: Option<Expectation>,
}

impl Problem {
    pub fn submissions(&self) -> Result<Vec<Submission>> {
        let mut submissions = Vec::new();
        for folder in entries(&self.folder.join("submissions"))? {
            for path in entries(&folder)? {
                let name = format!("{}/{}", name_of(&folder), name_of(&path));
                let stated = innermost(&self.settings.submissions, &name).cloned();
                submissions.push(Submission {
                    name,
                    path,
                    expectation: stated.or(Expectation::of_folder(&name_of(&folder))),
                });
            }
        }
        Ok(submissions)
    }
}
