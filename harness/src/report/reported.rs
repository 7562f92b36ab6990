//! What `add` says of the failures in a judge's report.

use super::Console;
use crate::base::paths::shown;
use crate::base::text::count;
use crate::base::text::escape::brief;
use crate::jobs::reported::{AddedFailure, Part, ReportedCase, Unusable};
use std::fmt::{self, Display, Formatter};

fn name_of(failure: &AddedFailure) -> String {
    failure.number.map_or("the judge's test".into(), |number| format!("the judge's test {number}"))
}

pub(super) fn show(console: &Console, failure: &AddedFailure) {
    let name = name_of(failure);
    if let Some(test) = failure.failed_test {
        let holds_test = |case: &ReportedCase| match case.part {
            Part::FirstTests(tests) => test <= tests,
            Part::All | Part::FailedTest => true,
        };
        let end = match failure.cases.iter().any(holds_test) {
            true => ".",
            false => ", which the report has cut off. `stress` may find one like it.",
        };
        console.say(format!("In {name}, the output is wrong on test case {test}{end}"));
    }
    for case in &failure.cases {
        let what = match case.part {
            Part::All => name.clone(),
            Part::FailedTest => "that test case alone".to_string(),
            Part::FirstTests(tests) => {
                format!("what is whole of {name}, its first {},", count(tests, "test case"))
            }
        };
        let path = shown(&case.path);
        console.say(match (&case.answer, &case.answered_by) {
            _ if !case.is_new => format!("The problem has {what} already, as {path}."),
            (None, _) => format!(
                "Added {what} as {path}. The report has no whole answer to it and no brute force \
                 gave one, so it will be UNCHECKED."
            ),
            (_, Some(program)) => {
                format!("Added {what} as {path}, with the answer of {}.", shown(program))
            }
            _ => format!("Added {what} as {path}, with the judge's answer."),
        });
        let answer = case.answer.as_deref().unwrap_or("?").trim_end();
        console.say(format!("  {}  →  {}", brief(case.input.trim_end(), 40), brief(answer, 60)));
    }
}

pub(super) fn warn(console: &Console, failure: &AddedFailure) {
    if let Some(reason) = &failure.skipped {
        console.warn(format!("skipped {}: {reason}", name_of(failure)));
    }
    for case in &failure.cases {
        case.errors.iter().for_each(|error| console.warn(format!("{error:#}")));
        if let Some(invalid) = &case.invalid {
            console.warn(format!(
                "{} does not fit the input description: {invalid}",
                shown(&case.path)
            ));
        }
        if let Some(path) = case.contradicted.as_ref().filter(|_| case.is_new) {
            console.warn(format!(
                "{} has another answer to the input of {}; remove it if it is wrong",
                shown(path),
                case.name
            ));
        }
    }
}

impl Display for Unusable {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let by_hand = "if you have the whole input, add it with `add --input`";
        match self {
            Unusable::Ambiguous => write!(
                out,
                "a label such as `Output` stands twice in it; delete the line that is no label"
            ),
            Unusable::NoFunction => {
                write!(out, "it is from LeetCode, but this problem reads standard input")
            }
            Unusable::NoInput => write!(out, "it shows no input"),
            Unusable::Cut => write!(out, "its input is cut short; {by_hand}"),
            Unusable::NoWholeTest => {
                write!(out, "its input is cut short, and no test case of it is whole; {by_hand}")
            }
            Unusable::WrongArguments(error) => write!(out, "it is not this function's: {error}"),
        }
    }
}
