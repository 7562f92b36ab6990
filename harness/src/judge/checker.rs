//! Checkers and interactors: how they are called, and what their exit codes mean.

use super::rule::crash_of;
use super::worker::write_file;
use super::{Cause, Decision, Ruling, Run, Test, Worker};
use crate::blob::Blob;
use crate::compile::Program;
use crate::paths::name_of;
use crate::process::{Exit, Limits};
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::{Answer, Protocol, Settings};
use anyhow::Result;
use std::ffi::OsString;
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// For checkers, interactors, validators and generators.
pub const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(10),
    idle: Duration::from_secs(3),
    memory: Size::mib(2048),
    stack: Size::mib(512),
    output: Size::mib(256),
};

/// So many characters of a message are kept: more than any report shows.
const SAID_WIDTH: usize = 400;

impl Protocol {
    /// The exit code for "all is well".
    pub fn accepted(self) -> i32 {
        if self == Protocol::Kattis { 42 } else { 0 }
    }
}

/// Whether a run ended in a panic or an uncaught error. Most languages then exit with 1, which is
/// also testlib's "wrong answer".
pub fn has_thrown(run: &Run) -> bool {
    const SIGNS: [&str; 4] = [
        " panicked at ",
        "Error: Os {",
        "Traceback (most recent call last)",
        "Exception in thread \"",
    ];
    !run.execution.succeeded() && SIGNS.iter().any(|sign| run.stderr.contains(sign))
}

/// A call of a checker or an interactor, with its files laid out in `folder`.
pub struct Call<'a> {
    pub program: &'a Program,
    pub arguments: Vec<OsString>,
    protocol: Protocol,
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
        let (input, answer) = (
            write_file(folder, "input", &test.input)?,
            write_file(folder, "answer", &test.cleaned_answer()?.cloned().unwrap_or_default())?,
        );
        let mut arguments = match settings.protocol {
            Protocol::Testlib => vec![input, write_file(folder, "output", output)?, answer],
            Protocol::Kattis => {
                std::fs::create_dir(folder.join("feedback"))?;
                vec![input, answer, folder.join("feedback/").into()]
            }
        };
        arguments.extend(settings.grading_of(&test.name).checker_args.iter().map(Into::into));
        Ok(Call { program, arguments, protocol: settings.protocol, folder: folder.to_path_buf() })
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
            _ => self.decision(run, &said),
        };
        Ruling { program: name_of(&self.program.source.path), said, decision }
    }

    fn decision(&self, run: &Run, said: &str) -> Decision {
        use Protocol::{Kattis, Testlib};
        match (self.protocol, run.execution.exit) {
            (Testlib, Exit::Code(0)) => Decision::Accepts,
            (Testlib, Exit::Code(1 | 2 | 4 | 8)) if !has_thrown(run) => Decision::Rejects,
            (Testlib, Exit::Code(7)) => Decision::Points,
            // testlib's partial credit has no code of its own.
            (Testlib, _) if said.starts_with("partially correct") => Decision::Rejects,
            (Testlib, Exit::Code(3)) => Decision::BlamesProblem,
            (Kattis, Exit::Code(42)) => self.kattis_acceptance(),
            (Kattis, Exit::Code(43)) => Decision::Rejects,
            (protocol, exit) => Decision::UnknownEnd(protocol, crash_of(exit, &run.stderr)),
        }
    }

    fn kattis_acceptance(&self) -> Decision {
        let share = self.feedback("score_multiplier.txt").map(|text| text.parse().unwrap_or(0.0));
        match (self.feedback("nextpass.in"), share, self.feedback("score.txt")) {
            (Some(_), ..) => Decision::WantsAnotherPass,
            (_, Some(share), _) if share < 1.0 => Decision::Share(share),
            (_, None, Some(score)) => Decision::Score(score),
            _ => Decision::Accepts,
        }
    }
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
            Ok(call.ruling(&self.run(checker, &call.arguments, LIMITS, Some(output))?))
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
