//! Advice beside a verdict, which it never changes. `report/hint.rs` has the words.

use super::explain::failed_check;
use super::{Cause, Crash, FailedCheck, Judge, Outcome, Panic, Test};
use crate::base::blob::Blob;
use crate::base::units::Size;
use crate::base::verdict::Verdict;
use crate::compare::Slip;
use crate::compile::{Profile, Program};
use crate::description::Invalid;

#[derive(Clone, Debug)]
pub enum Hint {
    Slip(Slip),
    /// Several answers are valid, and nothing here can tell them.
    NeedsChecker,
    /// The problem's input is in the file of this name.
    InputInFile(String),
    /// The case holds NUL bytes, as UTF-16 without its mark does.
    NulBytes,
    /// Containment refused the solution something.
    Denied,
    /// It ran on CPython, where the judge may use PyPy.
    LacksPypy,
    InvalidCase(Invalid),
    FailedCheck(FailedCheck),
    /// The case did not fail, but only because the judge's build has no overflow checks.
    Overflows(Panic),
    /// The case did not fail, but does with that online judge's stack.
    OverflowsThere {
        judge: String,
        stack: Size,
    },
    TooLargeToExplain,
    /// With the error.
    OutputNotKept(String),
}

impl Judge<'_> {
    /// The hints that take no further run.
    pub fn hints(&self, program: &Program, test: &Test, outcome: &Outcome) -> Vec<Hint> {
        let settings = &self.problem.settings;
        let mut hints = Vec::new();
        let difference = outcome.cause.difference();
        let needs_checker = difference.is_some() && settings.several_answers;
        let is_of_order = |slip: &Slip| {
            matches!(slip, Slip::LineOrder | Slip::OuterOrder | Slip::InnerOrder | Slip::BothOrders)
        };
        let slip = difference.and_then(|difference| difference.slip);
        hints.extend(slip.filter(|slip| !needs_checker || !is_of_order(slip)).map(Hint::Slip));
        hints.extend(needs_checker.then_some(Hint::NeedsChecker));
        if outcome.verdict() == Verdict::RuntimeError {
            hints.extend(
                settings.input_file.as_deref().map(|name| Hint::InputInFile(name.to_string())),
            );
        }
        let run = &outcome.run;
        if run.profile == Profile::Debug && outcome.verdict() == Verdict::RuntimeError {
            let is_told = |check: &FailedCheck| matches!(&outcome.cause, Cause::Crashed(Crash::Panic(panic)) if panic.place == check.place());
            let check = failed_check(program, &run.stderr).filter(|check| !is_told(check));
            hints.extend(check.map(Hint::FailedCheck));
        }
        // Landlock's own refusals are not seen, so there the program's words have to do.
        let complains = ["Permission denied", "Operation not permitted"]
            .iter()
            .any(|words| run.stderr.contains(words));
        let has_failed = matches!(outcome.verdict(), Verdict::RuntimeError | Verdict::WrongAnswer);
        if has_failed && (run.execution.was_denied || (run.is_contained && complains)) {
            hints.push(Hint::Denied);
        }
        if program.source.lacks_pypy && matches!(outcome.cause, Cause::CpuLimit(_)) {
            hints.push(Hint::LacksPypy);
        }
        let opens_with_nul = |text: &Blob| text.slice(0, 8).is_ok_and(|start| start.contains(&0));
        if outcome.verdict().is_failure()
            && !settings.raw
            && (opens_with_nul(&test.input)
                || test.answer.as_ref().is_some_and(|answer| opens_with_nul(&answer.saved)))
        {
            hints.push(Hint::NulBytes);
        }
        hints
    }
}
