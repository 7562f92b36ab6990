//! `stress` for a person.

use super::check::Rerun;
use super::{Console, Report, evidence, hint, paint, style};
use crate::input::Invalid;
use crate::judge::Fault;
use crate::paths::shown;
use crate::stress::{BruteFailure, Note, Progress, StressResult};
use crate::text::count;
use crate::text::escape::visible;
use crate::units::Size;
use std::fmt::{self, Display, Formatter};

pub fn show_progress(console: &Console, progress: Progress) {
    console.progress(|| match progress {
        Progress::Searching(tally) => {
            format!("  {} tried, up to size {}", count(tally.judged, "input"), tally.largest_size)
        }
        Progress::Shrinking { tries, bytes } => {
            format!("  found a failure; shrinking it: {} after {tries} tries", Size(bytes))
        }
    });
}

impl Report for StressResult {
    fn show(&self, console: &Console) {
        let StressResult { problem, seed, tally, .. } = self;
        let Some(found) = &self.failure else {
            let inputs = count(tally.judged, "input");
            console.say(format!(
                "No failure in {inputs}, up to size {} (seed {seed}).",
                tally.largest_size
            ));
            tally.notes.iter().for_each(|note| console.say(format!("  note: {note}")));
            if !self.knows_answers {
                console.say(
                    "  note: with no brute.rs, only crashes, overflows and timeouts can be found",
                );
            }
            return;
        };
        console.line(format!(
            "{}  found a failure on input {} (seed {seed}), and shrunk it{}",
            paint(style::BOLD, visible(problem)),
            tally.rounds,
            if found.was_interrupted { " until interrupted" } else { "" }
        ));
        let verdict = paint(style::of(found.verdict), found.verdict);
        console.line(format!("  {verdict}  {}", paint(style::PLAIN, &found.cause)));
        evidence::show(console, &found.evidence);
        found.hints.iter().for_each(|hint| console.line(hint::line(hint)));
    }
}

/// Says where the failure was saved, if it was.
pub fn show_saved(console: &Console, result: &StressResult, rerun: Rerun) {
    if let Some(found) = &result.failure
        && let (Some(case), Some(path)) = (&found.saved_as, &found.evidence.input_path)
    {
        let command = rerun.command(console, &result.problem, case);
        console.line(format!("\nSaved as {}. Run it again: {command}", visible(shown(path))));
    }
}

impl Display for Note {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Note::SkippedValidator(error) => out.write_str(error),
            Note::StoppedGrowing(Some(failure)) => write!(out, "inputs stopped growing: {failure}"),
            Note::StoppedGrowing(None) => {
                write!(out, "inputs stopped growing: the brute force got too slow")
            }
            Note::InvalidInput(Fault::Invalid(Invalid { line, message })) => {
                write!(
                    out,
                    "invalid inputs were left out: line {line} of gen.rs's output: {message}"
                )
            }
            Note::InvalidInput(fault) => write!(out, "invalid inputs were left out: {fault}"),
            Note::NothingNew => write!(out, "it ended early: no new input turned up any more"),
            Note::LargestNotReached => {
                write!(out, "the largest size was not reached: `scale` tries that")
            }
        }
    }
}

impl Display for BruteFailure {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{} fails on the input `{}`: {}", self.program, self.input, self.cause)
    }
}
