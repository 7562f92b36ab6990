//! The report of `verify`: one line for each finding.

use super::{Console, Report, paint, style};
use crate::base::paths::shown;
use crate::base::text::count;
use crate::base::text::escape::visible;
use crate::base::verdict::Verdict;
use crate::jobs::verify::{
    Detail, Event, Finding, JudgedCase, Soundness, SubmissionOutcome, VerifyResult,
};
use crate::judge::{Fault, Hint};
use std::fmt::{self, Display, Formatter};

pub fn show(console: &Console, event: Event) {
    match event {
        Event::Started(problem) => console.line(paint(style::BOLD, visible(problem))),
        Event::Found(Finding { subject, status, detail }) => {
            let (word, colour) = match status {
                Soundness::Ok => ("ok", style::GREEN),
                Soundness::Skipped => ("skipped", style::YELLOW),
                Soundness::Failed => ("failed", style::RED),
                Soundness::Error => ("error", style::RED),
            };
            let word = paint(colour.bold(), format!("{word:7}"));
            console
                .line(format!("  {word} {}", paint(style::PLAIN, format!("{subject}: {detail}"))));
        }
    }
}

impl Report for VerifyResult {
    fn show(&self, console: &Console) {
        let sound = self.problems.iter().filter(|problem| problem.is_sound).count();
        let skipped = match self.count(Soundness::Skipped) {
            0 => String::new(),
            skipped => format!("; {} skipped", count(skipped, "check")),
        };
        console
            .say(format!("\n{sound} of {} sound{skipped}.", count(self.problems.len(), "problem")));
    }
}

impl Display for Detail {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        use Detail::*;
        let any_of = |verdicts: &[Verdict]| {
            verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ")
        };
        match self {
            Warning(warning) => warning.fmt(out),
            Unavailable(error) | Error(error) => out.write_str(error),
            ValidInputs(cases) => write!(out, "{} valid", count(*cases, "case")),
            InvalidInput(path, fault @ Fault::Invalid(_)) => {
                write!(out, "{}, {fault}", shown(path))
            }
            InvalidInput(path, fault) => write!(out, "{}: {fault}", shown(path)),
            MoreInvalidInputs(more) => write!(out, "{more} more are invalid"),
            NoValidator { has_description: true } => out.write_str(
                "there is no validator, and a description with a guess or a finishing program \
                 cannot check them",
            ),
            NoValidator { has_description: false } => {
                write!(out, "there is no input description or validator to check them with")
            }
            DoesNotCompile(messages) => {
                write!(
                    out,
                    "CE: {}",
                    messages.lines().find(|line| line.contains("rror")).unwrap_or_default()
                )
            }
            BruteAgrees { agreed, cases } if agreed == cases => {
                write!(out, "agrees on {}", count(*agreed, "case"))
            }
            BruteAgrees { agreed, cases } => {
                write!(out, "agrees on the {agreed} of {cases} cases that it can finish")
            }
            BruteFails(judged) | Undecided(judged) => write!(out, "{judged}: {}", judged.cause),
            BruteFinishesNothing => write!(out, "it finishes no case that has an answer"),
            ReferencePasses(cases) => write!(out, "passes {}", count(*cases, "small case")),
            ReferenceFails(Some((case, verdict))) => write!(out, "gets {verdict} on {case}"),
            ReferenceFails(None) => write!(out, "does not compile"),
            NoExpectation => write!(out, "its folder's name promises no verdict"),
            AsExpected(got) => got.fmt(out),
            Forbidden { wanted, got } => {
                write!(out, "expected {}, got {got}: {}", any_of(wanted), got.cause)?;
                if got.lacks_pypy { write!(out, "; {}", Hint::LacksPypy) } else { Ok(()) }
            }
            Lacking { wanted, got } => write!(out, "expected {}, got {got}", any_of(wanted)),
        }
    }
}

impl Display for JudgedCase {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{} on {}", self.verdict, self.case)
    }
}

impl Display for SubmissionOutcome {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            SubmissionOutcome::Clean(verdict) => verdict.fmt(out),
            SubmissionOutcome::Failure(judged) => judged.fmt(out),
        }
    }
}
