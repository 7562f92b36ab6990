//! Checkers and interactors: how they are called, and what their exit codes mean.

use super::worker::write_file;
use super::{Run, Test, Worker};
use crate::blob::Blob;
use crate::compile::Program;
use crate::paths::name_of;
use crate::process::{Exit, Limits};
use crate::text::escape::brief;
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::{Answer, Protocol, Settings};
use anyhow::Result;
use std::ffi::OsString;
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

/// A verdict and what its giver said.
pub type Ruling = (Verdict, String);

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
        let name = name_of(&self.program.source.path);
        let sources = [
            self.feedback("judgemessage.txt"),
            self.feedback("teammessage.txt"),
            Some(run.stderr.clone()),
            run.output.slice(0, 4096).ok().map(|start| String::from_utf8_lossy(&start).into()),
        ];
        let said =
            sources.into_iter().flatten().find(|text| !text.trim().is_empty()).unwrap_or_default();
        let said = brief(said.split_whitespace().take(200).collect::<Vec<_>>().join(" "), 300);
        let or_else = |otherwise: &str| {
            if said.is_empty() { format!("{name} {otherwise}") } else { said.clone() }
        };
        let code = match (run.execution.exit, &run.failure) {
            (Exit::Code(code), None | Some((Verdict::RuntimeError, _))) => code,
            (_, failure) => {
                return (
                    Verdict::JudgeError,
                    format!("{name} failed: {}", failure.as_ref().map_or("", |(_, reason)| reason)),
                );
            }
        };

        match (self.protocol, code) {
            (Protocol::Testlib, 0) => (Verdict::Accepted, said),
            (Protocol::Testlib, 1 | 2 | 4 | 8) if !has_thrown(run) => {
                (Verdict::WrongAnswer, or_else("rejected the output"))
            }
            (Protocol::Testlib, 7) => (Verdict::WrongAnswer, format!("partial credit: {said}")),
            (Protocol::Testlib, _) if said.starts_with("partially correct") => {
                (Verdict::WrongAnswer, said)
            }
            (Protocol::Testlib, 3) => {
                (Verdict::JudgeError, format!("{name} found the problem at fault: {said}"))
            }
            (Protocol::Kattis, 42) => self.kattis_acceptance(said),
            (Protocol::Kattis, 43) => (Verdict::WrongAnswer, or_else("rejected the output")),
            _ => {
                let convention = if self.protocol == Protocol::Kattis {
                    "42 accepts and 43 rejects"
                } else {
                    "0 accepts and 1 rejects"
                };
                (
                    Verdict::JudgeError,
                    format!(
                        "{name} failed: {} ({convention})",
                        crate::verdict::crash_reason(run.execution.exit, &run.stderr)
                    ),
                )
            }
        }
    }

    fn kattis_acceptance(&self, said: String) -> Ruling {
        let share = self.feedback("score_multiplier.txt").map(|text| text.parse().unwrap_or(0.0));
        match (self.feedback("nextpass.in"), share, self.feedback("score.txt")) {
            (Some(_), ..) => (
                Verdict::JudgeError,
                "the checker asks for another pass, which the harness cannot run".to_string(),
            ),
            (_, Some(share), _) if share < 1.0 => {
                (Verdict::WrongAnswer, format!("partial credit: {share} of the score. {said}"))
            }
            (_, None, Some(score)) => (
                Verdict::Unchecked,
                format!("scored {}, which may be only partial credit. {said}", brief(score, 20)),
            ),
            _ => (Verdict::Accepted, said),
        }
    }
}

impl Worker {
    /// Asks the checker about `output`.
    pub fn consult(
        &mut self,
        checker: &Program,
        settings: &Settings,
        test: &Test,
        output: &Blob,
    ) -> Result<Ruling> {
        let mut ask = |test: &Test| -> Result<Ruling> {
            self.runner.empty_scratch()?;
            let call = Call::new(checker, settings, test, output, self.runner.scratch())?;
            Ok(call.ruling(&self.run(checker, &call.arguments, LIMITS, Some(output))?))
        };
        let ruling = ask(test)?;
        if test.answer.is_some() {
            return Ok(ruling);
        }
        // A checker that needs no answer rules the same on an empty one and on any other. One that
        // looks at the answer only to refute "there is none" needs other stand-ins to show it.
        let opening = String::from_utf8_lossy(&output.slice(0, 1 << 16)?).to_lowercase();
        let denies =
            opening.split_whitespace().any(|word| ["no", "impossible", "-1"].contains(&word));
        let stand_ins = ["918273645\n", "YES\n", "Yes\n", "POSSIBLE\n", "1\n"];
        let without_digits =
            |(verdict, said): &Ruling| (*verdict, said.replace(|c: char| c.is_ascii_digit(), ""));
        let mut needs_answer = false;
        for stand_in in &stand_ins[..if denies { stand_ins.len() } else { 1 }] {
            needs_answer = needs_answer
                || without_digits(&ruling)
                    != without_digits(&ask(&Test {
                        answer: Some(Answer::as_it_is((*stand_in).into())),
                        ..test.clone()
                    })?);
        }
        Ok(match ruling {
            _ if needs_answer => (
                Verdict::Unchecked,
                "the checker needs an answer file, and this case has none".to_string(),
            ),
            (Verdict::JudgeError, said) => {
                (Verdict::JudgeError, format!("{said}; this case has no answer file"))
            }
            ruling => ruling,
        })
    }
}
