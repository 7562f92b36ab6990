//! Finds out why a case failed, by running it again in other ways. The verdict never changes.

use super::rule::{kept, panic_in};
use super::split::guess_tests;
use super::{Cause, Crash, FailedCheck, Judge, Outcome, Panic, Test, TestNumber, Worker};
use crate::base::blob::Blob;
use crate::base::paths::shown;
use crate::base::units::Size;
use crate::base::verdict::Verdict;
use crate::compare::{Comparison, compare};
use crate::compile::{Profile, Program, TRACE_FILE};
use crate::process::Limits;
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

/// A case with more input or output than this is explained only when it is asked for by name.
pub const LARGE: Size = Size::mib(16);
/// The most CPU time to spend on finding the test that failed.
const BISECTION_BUDGET: Duration = Duration::from_secs(3);

/// Whether a build with checks could say more than the outcome does.
pub fn is_unexplained(program: &Program, outcome: &Outcome) -> bool {
    let could_say_more = match &outcome.cause {
        Cause::Crashed(Crash::StackOverflow { .. }) => false,
        // An index like 18446744073709551615 has wrapped, and the line that did it may be another.
        Cause::Crashed(Crash::Panic(panic)) => {
            !is_users(program, &panic.place) || panic.message.contains("184467440737")
        }
        cause => matches!(cause.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError),
    };
    // The quick build has every check but the debug assertions.
    let was_checked = outcome.run.profile == Profile::Debug
        || outcome.run.profile == Profile::Quick && !program.source.text.contains("debug_assert");
    could_say_more && !was_checked && Profile::Checked.suits(&program.source)
}

/// Whether `place`, as in `file:line:column`, is neither in `std` nor in the library.
pub fn is_users(program: &Program, place: &str) -> bool {
    let is_in = |path: &PathBuf| format!("{place}:").starts_with(&format!("{}:", shown(path)));
    program.source.map.own_files().iter().any(is_in)
}

/// The first complaint of a C or C++ build with checks, at the innermost line that is the user's.
fn sanitizer_stop(checked: &Program, stderr: &str) -> Option<Panic> {
    let complaint = |line: &str| {
        let (place, message) = line
            .split_once(": runtime error: ")
            .or_else(|| Some((line.split(": ").next()?, &line[line.find("Assertion ")?..])))
            .or_else(|| {
                Some(("", line.split_once("ERROR: AddressSanitizer: ")?.1.split(" on ").next()?))
            })?;
        Some(Panic { place: kept(place), message: kept(message) })
    };
    let mut stop = stderr.lines().find_map(complaint)?;
    if stop.place.contains(TRACE_FILE) {
        stop.message = "an invalid memory access, or an abort".to_string();
    }
    if !is_users(checked, &stop.place) {
        let files = checked.source.map.own_files();
        let own_place = |frame: &str| {
            let (start, line) = frame.strip_prefix("    #")?.rsplit_once(':')?;
            // Clang gives a column too.
            let (start, line) = start
                .rsplit_once(':')
                .filter(|(_, line)| line.parse::<u32>().is_ok())
                .unwrap_or((start, line));
            let file = files.iter().map(|file| shown(file)).find(|file| start.ends_with(file))?;
            Some(format!("{file}:{line}"))
        };
        match stderr.lines().find_map(own_place) {
            Some(place) => stop.place = place,
            None if stop.place.is_empty() || stop.place.contains(TRACE_FILE) => return None,
            None => {}
        }
    }
    Some(stop)
}

/// Where the `checked` build stopped, by its own account.
pub(super) fn failed_check(checked: &Program, stderr: &str) -> Option<FailedCheck> {
    let Some(panic) = panic_in(stderr) else {
        return sanitizer_stop(checked, stderr).map(FailedCheck::Sanitizer);
    };
    // An overflow inside `sum` or `abs` is reported in `std`; the user's line is further out.
    let frames = stderr.lines().filter_map(|line| line.trim_start().strip_prefix("at "));
    let own = [&*panic.place].into_iter().chain(frames).find(|place| is_users(checked, place));
    let place = own.unwrap_or(&panic.place).to_string();
    Some(FailedCheck::Panic(Panic { place, ..panic }))
}

impl Judge<'_> {
    /// What stops the `checked` build on this input, if anything does.
    pub fn run_checked(
        &self,
        worker: &mut Worker,
        checked: &Program,
        test: &Test,
    ) -> Result<Option<FailedCheck>> {
        let limits = self.problem.limits();
        let limits = Limits { cpu: limits.cpu * 3, memory: Size(limits.memory.0 * 2), ..limits };
        Ok(failed_check(
            checked,
            &self.run_under(worker, checked, test, self.conditions(limits))?.stderr,
        ))
    }

    /// The tests of an input, and whether they are only guessed, which takes an answer for each.
    fn tests_in(&self, test: &Test, may_guess: bool) -> Option<(Vec<String>, bool)> {
        if let Some(description) = self.problem.description_of_cases() {
            return Some((description.split_tests(&test.input)?, false));
        }
        let answer = test.cleaned_answer().ok()?.filter(|_| may_guess)?.to_text().ok()?;
        let tests = guess_tests(&test.input.to_text().ok()?)?;
        (answer.lines().count() >= tests.len()).then_some((tests, true))
    }

    /// Which of the input's tests failed, and its text.
    pub fn failing_test(
        &self,
        worker: &mut Worker,
        program: &Program,
        (test, outcome): (&Test, &Outcome),
        may_guess: bool,
    ) -> Result<Option<(TestNumber, Blob)>> {
        let rules = self.problem.settings.grading_of(&test.name).compare;
        if !self.compares() || rules.any_order {
            return Ok(None);
        }
        let Some((tests, is_guess)) =
            self.tests_in(test, may_guess).filter(|(tests, _)| tests.len() > 1)
        else {
            return Ok(None);
        };
        let found = |index: usize| {
            let number = TestNumber { number: index + 1, count: tests.len(), is_guess };
            Ok(Some((number, tests[index].trim_start_matches('\n').into())))
        };
        let wrong = test.cleaned_answer()?.zip(outcome.cause.difference());
        if let Some((answer, difference)) = wrong.filter(|(answer, _)| {
            answer.to_text().is_ok_and(|text| text.trim_end().lines().count() == tests.len())
        }) {
            return if difference.in_answer.offset < answer.len() {
                found((difference.in_answer.line as usize).min(tests.len() - 1))
            } else {
                Ok(None)
            };
        }
        let is_affordable = outcome.run.execution.cpu * tests.len().ilog2() <= BISECTION_BUDGET;
        if !is_affordable || (wrong.is_none() && outcome.verdict() != Verdict::RuntimeError) {
            return Ok(None);
        }
        // The first tests alone go well up to some number of them: the next one is to blame.
        let mut goes_well = |count: usize| -> Result<bool> {
            let run = self.run(
                worker,
                program,
                &format!("{count}\n{}", tests[..count].concat()).into(),
                self.problem.limits(),
            )?;
            Ok(run.failure.is_none()
                && match wrong {
                    None => true,
                    Some((answer, _)) => match compare(answer, &run.output, 0, rules)? {
                        Comparison::Different(difference) => difference.is_cut_short(),
                        Comparison::Same { .. } => true,
                    },
                })
        };
        let mut good = 0;
        let mut bad = tests.len();
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            *(if goes_well(middle)? { &mut good } else { &mut bad }) = middle;
        }
        found(good)
    }
}
