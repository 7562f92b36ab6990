//! The verdicts, and the rule that turns the facts of a run into one.

use crate::process::{Execution, Exit, Limits, Stop, signal_name};
use crate::text::escape::brief;
use crate::units::readable_duration;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    Unchecked,
    JudgeError,
}

impl Verdict {
    pub const ALL: [Verdict; 9] = {
        use Verdict::*;
        [
            Accepted,
            WrongAnswer,
            TimeLimit,
            MemoryLimit,
            OutputLimit,
            RuntimeError,
            CompileError,
            Unchecked,
            JudgeError,
        ]
    };

    pub fn code(self) -> &'static str {
        ["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "UNCHECKED", "JE"][self as usize]
    }

    /// Anything but a clean run, whoever is at fault.
    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Accepted | Verdict::Unchecked)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.code())
    }
}

/// The verdict and its reason if a run failed whatever it printed. A broken limit outranks the
/// exit status that it caused.
///
/// `out_of_memory` is what the program's runtime prints when it enforces the limit itself.
pub fn failure_of(
    run: &Execution,
    limits: &Limits,
    stderr: &str,
    out_of_memory: Option<&str>,
) -> Option<(Verdict, String)> {
    let overflowed_stack = ["has overflowed its stack", "StackOverflowError", "RecursionError"]
        .iter()
        .any(|sign| stderr.contains(sign));
    let hit_its_own_limit =
        run.exit != Exit::Code(0) && out_of_memory.is_some_and(|sign| stderr.contains(sign));
    let time_limit = readable_duration(limits.cpu);
    Some(if run.stopped == Some(Stop::Output) {
        (Verdict::OutputLimit, format!("printed more than the limit of {}", limits.output))
    } else if hit_its_own_limit {
        (Verdict::MemoryLimit, "ran out of heap memory".to_string())
    } else if run.memory > limits.memory {
        let cause = if overflowed_stack || run.stopped == Some(Stop::Stack) {
            ": a stack overflow, so look for runaway recursion"
        } else {
            ""
        };
        (Verdict::MemoryLimit, format!("used more than the limit of {}{cause}", limits.memory))
    } else if run.cpu > limits.cpu || run.stopped == Some(Stop::Cpu) {
        (Verdict::TimeLimit, format!("used more than the limit of {time_limit} of CPU time"))
    } else if run.stopped == Some(Stop::Idle) {
        (
            Verdict::TimeLimit,
            format!(
                "was idle for over the limit of {time_limit}: asleep, or waiting for something"
            ),
        )
    } else if run.exit == Exit::Code(0) {
        return None;
    } else if overflowed_stack {
        let is_other_thread = stderr.contains("thread '") && !stderr.contains("thread 'main'");
        let cause = if is_other_thread {
            " in a spawned thread, which has 2 MiB unless `stack_size` says otherwise"
        } else {
            ""
        };
        (Verdict::RuntimeError, format!("stack overflow{cause}"))
    } else {
        (Verdict::RuntimeError, crash_reason(run.exit, stderr))
    })
}

/// Why a program ended badly, from its exit status and its last words.
pub fn crash_reason(exit: Exit, stderr: &str) -> String {
    let last_with =
        |signs: &[&str]| stderr.lines().rfind(|line| signs.iter().any(|sign| line.contains(sign)));
    if let Some((place, message)) = panic_in(stderr) {
        return format!("panicked at {place}: {}", brief(message, 160));
    } else if let Some(line) =
        last_with(&["memory allocation of ", "std::bad_alloc", "MemoryError"])
    {
        return format!("an allocation failed: {}", brief(line.trim(), 100));
    }
    let status = match exit {
        Exit::Code(code) => format!("exited with code {code}"),
        Exit::Signal(signal) => format!("killed by {}", signal_name(signal)),
    };
    last_with(&["Error: ", "Exception", "what():"])
        .map_or(status.clone(), |line| format!("{status}: {}", brief(line.trim(), 120)))
}

/// The place and the message of the first Rust panic in `stderr`.
pub fn panic_in(stderr: &str) -> Option<(&str, &str)> {
    let mut lines = stderr.split_once(" panicked at ")?.1.lines();
    Some((lines.next()?.trim_end_matches(':'), lines.next().unwrap_or_default()))
}
