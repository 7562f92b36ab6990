//! The verdicts that a kept submission must get.

use crate::base::verdict::Verdict;
use crate::base::verdict::Verdict::*;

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
