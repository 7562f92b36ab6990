//! Checkers and interactors: how they are called, and what their exit codes mean.

use super::rule::crash_of;
use super::{Cause, Decision, Ruling, Run, Test, Worker};
use crate::base::blob::Blob;
use crate::base::files::write_in;
use crate::base::language::Family;
use crate::base::paths::name_of;
use crate::base::verdict::Verdict;
use crate::compile::Program;
use crate::process::Exit;
use crate::workspace::{Answer, Protocol, Settings};
use anyhow::Result;
use std::ffi::OsString;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

/// So many characters of a message are kept: more than any report shows.
const SAID_WIDTH: usize = 400;

/// A full score such as a third of 100 is printed rounded.
const ROUNDING: f64 = 1e-5;

impl Protocol {
    /// The exit code for "all is well".
    pub fn accepted(self) -> i32 {
        if self == Protocol::Kattis { 42 } else { 0 }
    }
}

/// Whether a run ended in a panic or an uncaught error. Most languages then exit with 1, which is
/// also testlib's "wrong answer".
pub fn has_thrown(program: &Program, run: &Run) -> bool {
    // Only at the start of a line: its message may quote anything that the solution printed.
    let opens = |start: &str| run.stderr.lines().any(|line| line.starts_with(start));
    let panicked = run.execution.exit == Exit::Code(101) || run.execution.exit.is_abort();
    let signs = [
        (Family::Rust, opens("Error: Os {") || (panicked && opens("thread '"))),
        (Family::Python, opens("Traceback (most recent call last)")),
        (Family::Java, opens("Exception in thread \"")),
    ];
    let family = program.source.language.family;
    !run.execution.succeeded()
        && signs.iter().any(|&(of, has_sign)| has_sign && [of, Family::Other].contains(&family))
}

/// A call of a checker or an interactor, with its files laid out in `folder`.
pub struct Call<'a> {
    pub program: &'a Program,
    pub arguments: Vec<OsString>,
    protocol: Protocol,
    full_score: Option<f64>,
    folder: PathBuf,
}

impl<'a> Call<'a> {
    /// testlib: `INPUT OUTPUT ANSWER`. Kattis: `INPUT ANSWER FEEDBACK/`, and the output on stdin.
    pub fn new(
        program: &'a Program,
        settings: &Settings,
        test: &Test,
        output: &Blob,
        folder: &Path,
    ) -> Result<Call<'a>> {
        let input = write_in(folder, "input", test.input.clone())?.into();
        let answer =
            write_in(folder, "answer", test.cleaned_answer()?.cloned().unwrap_or_default())?.into();
        let mut arguments = match settings.protocol {
            Protocol::Testlib => {
                vec![input, write_in(folder, "output", output.clone())?.into(), answer]
            }
            Protocol::Kattis => {
                std::fs::create_dir(folder.join("feedback"))?;
                vec![input, answer, folder.join("feedback/").into()]
            }
        };
        let grading = settings.grading_of(&test.name);
        arguments.extend(grading.checker_args.iter().map(Into::into));
        Ok(Call {
            program,
            arguments,
            protocol: settings.protocol,
            full_score: grading.full_score,
            folder: folder.to_path_buf(),
        })
    }

    /// What a testlib interactor wrote for the checker.
    pub fn written_output(&self) -> Blob {
        Blob::open(&self.folder.join("output")).unwrap_or_default()
    }

    fn feedback(&self, name: &str) -> Option<String> {
        let start =
            Blob::open(&self.folder.join("feedback").join(name)).ok()?.slice(0, 4096).ok()?;
        Some(String::from_utf8_lossy(&start).trim().to_string())
    }

    pub fn ruling(&self, run: &Run) -> Ruling {
        let sources = [
            self.feedback("judgemessage.txt"),
            self.feedback("teammessage.txt"),
            Some(run.stderr.clone()),
            run.output.slice(0, 4096).ok().map(|start| String::from_utf8_lossy(&start).into()),
        ];
        let said =
            sources.into_iter().flatten().find(|text| !text.trim().is_empty()).unwrap_or_default();
        let words = said.split_whitespace().take(200).collect::<Vec<_>>().join(" ");
        let said: String = words.chars().take(SAID_WIDTH).collect();
        let decision = match (&run.failure, run.execution.exit) {
            (Some(cause), Exit::Signal(_)) => Decision::Failed(cause.clone()),
            (Some(cause), _) if cause.verdict() != Verdict::RuntimeError => {
                Decision::Failed(cause.clone())
            }
            _ => self.decision(run),
        };
        Ruling { program: name_of(&self.program.source.path), said, decision }
    }

    fn decision(&self, run: &Run) -> Decision {
        use Protocol::{Kattis, Testlib};
        let closing = closing_words(&run.stderr);
        match (self.protocol, run.execution.exit) {
            // Partial credit has no code of its own: `_pc(0)` exits as an acceptance does.
            (Testlib, _) if closing.starts_with("partially correct") => Decision::Rejects,
            (Testlib, Exit::Code(0)) => Decision::Accepts,
            (Testlib, Exit::Code(1 | 2 | 4 | 8)) if !has_thrown(self.program, run) => {
                Decision::Rejects
            }
            (Testlib, Exit::Code(7)) => {
                let points =
                    closing.trim_start_matches("points ").split_whitespace().next().and_then(score);
                points.map_or(Decision::Points, |points| self.scored(points))
            }
            (Testlib, Exit::Code(3)) => Decision::BlamesProblem,
            (Kattis, Exit::Code(42)) => self.kattis_acceptance(),
            (Kattis, Exit::Code(43)) => Decision::Rejects,
            (protocol, exit) => Decision::UnknownEnd(
                protocol,
                crash_of(exit, &run.stderr, self.program.source.language.family),
            ),
        }
    }

    fn kattis_acceptance(&self) -> Decision {
        let read = |name: &str| self.feedback(name).map(|text| score(&text));
        match (self.feedback("nextpass.in"), read("score_multiplier.txt"), read("score.txt")) {
            (Some(_), ..) => Decision::WantsAnotherPass,
            // The score counts for nothing here.
            _ if self.full_score == Some(0.0) => Decision::Accepts,
            (_, Some(None), _) | (_, _, Some(None)) => Decision::UnreadableScore,
            (_, Some(Some(share)), _) if share < 1.0 => Decision::Share(share),
            (_, None, Some(Some(score))) => self.scored(score),
            _ => Decision::Accepts,
        }
    }

    fn scored(&self, score: f64) -> Decision {
        match self.full_score {
            // With nothing at stake, a wrong output earns the same.
            Some(0.0) => Decision::Score(score),
            Some(full) if score >= full * (1.0 - ROUNDING) => Decision::Accepts,
            Some(full) => Decision::PartOf { score, full },
            // Under Kattis's protocol, the lowest score may be the best.
            None if score <= 0.0 && self.protocol == Protocol::Testlib => Decision::Points,
            None => Decision::Score(score),
        }
    }
}

/// What testlib's `quit` printed, without what the checker had printed before it.
fn closing_words(stderr: &str) -> &str {
    let starts = ["partially correct (", "points ", "ok ", "wrong answer "];
    let last = |at_line_start: bool, starts: &[&str]| {
        let places = starts.iter().flat_map(|start| stderr.match_indices(start)).map(|(at, _)| at);
        places.filter(|&at| !at_line_start || at == 0 || stderr[..at].ends_with('\n')).max()
    };
    stderr[last(true, &starts).or(last(false, &starts[..2])).unwrap_or(0)..].trim_start()
}

fn score(text: &str) -> Option<f64> {
    text.parse().ok().filter(|score: &f64| score.is_finite())
}

impl Worker {
    /// Asks the checker about `output`.
    pub(super) fn consult(
        &mut self,
        checker: &Program,
        settings: &Settings,
        test: &Test,
        output: &Blob,
    ) -> Result<Cause> {
        let mut ask = |test: &Test| -> Result<Ruling> {
            self.runner.empty_scratch()?;
            let call = Call::new(checker, settings, test, output, self.runner.scratch())?;
            Ok(call.ruling(&self.run(
                checker,
                &call.arguments,
                settings.checker_limits(),
                Some(output),
            )?))
        };
        let ruling = Box::new(ask(test)?);
        if test.answer.is_some() {
            return Ok(Cause::Ruled(ruling));
        }
        // A checker that needs no answer rules the same on an empty one and on any other. One that
        // looks at the answer only to refute "there is none" needs other stand-ins to show it.
        let opening = String::from_utf8_lossy(&output.slice(0, 1 << 16)?).to_lowercase();
        let denies =
            opening.split_whitespace().any(|word| ["no", "impossible", "-1"].contains(&word));
        let stand_ins = ["918273645\n", "YES\n", "Yes\n", "POSSIBLE\n", "1\n"];
        let gist = |ruling: &Ruling| {
            (discriminant(&ruling.decision), ruling.said.replace(|c: char| c.is_ascii_digit(), ""))
        };
        for &stand_in in &stand_ins[..if denies { stand_ins.len() } else { 1 }] {
            let answer = Some(Answer::as_it_is(stand_in.into()));
            if gist(&ruling) != gist(&ask(&Test { answer, ..test.clone() })?) {
                return Ok(Cause::CheckerNeedsAnswer);
            }
        }
        Ok(match ruling.verdict() {
            Verdict::JudgeError => Cause::FailedWithoutAnswer(ruling),
            _ => Cause::Ruled(ruling),
        })
    }
}
