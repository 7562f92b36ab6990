//! The rule that turns the facts of a run into the cause of its failure.

use super::{Cause, Crash, Panic};
use crate::process::{Execution, Exit, Limits, Stop};

/// So many characters of a line of stderr are kept: more than any report shows.
const KEPT_WIDTH: usize = 300;

/// Why a run failed whatever it printed. A broken limit outranks the exit status that it caused.
///
/// `out_of_memory` is what the program's runtime prints when it enforces the limit itself.
pub fn failure_of(
    run: &Execution,
    limits: &Limits,
    stderr: &str,
    out_of_memory: Option<&str>,
) -> Option<Cause> {
    let overflowed_stack = ["has overflowed its stack", "StackOverflowError", "RecursionError"]
        .iter()
        .any(|sign| stderr.contains(sign));
    let hit_its_own_limit =
        run.exit != Exit::Code(0) && out_of_memory.is_some_and(|sign| stderr.contains(sign));
    Some(if run.stopped == Some(Stop::Output) {
        Cause::OutputLimit(limits.output)
    } else if hit_its_own_limit {
        Cause::HeapExhausted
    } else if run.memory > limits.memory {
        let is_stack = overflowed_stack || run.stopped == Some(Stop::Stack);
        Cause::MemoryLimit { limit: limits.memory, is_stack }
    } else if run.cpu > limits.cpu || run.stopped == Some(Stop::Cpu) {
        Cause::CpuLimit(limits.cpu)
    } else if run.stopped == Some(Stop::Idle) {
        Cause::IdleLimit(limits.cpu)
    } else if run.exit == Exit::Code(0) {
        return None;
    } else if overflowed_stack {
        let is_spawned_thread = stderr.contains("thread '") && !stderr.contains("thread 'main'");
        Cause::Crashed(Crash::StackOverflow { is_spawned_thread })
    } else {
        Cause::Crashed(crash_of(run.exit, stderr))
    })
}

/// How a program ended badly, from its exit status and its last words.
pub fn crash_of(exit: Exit, stderr: &str) -> Crash {
    let last_with = |signs: &[&str]| {
        stderr
            .lines()
            .rfind(|line| signs.iter().any(|sign| line.contains(sign)))
            .map(|line| kept(line.trim()))
    };
    if let Some(panic) = panic_in(stderr) {
        Crash::Panic(panic)
    } else if let Some(line) =
        last_with(&["memory allocation of ", "std::bad_alloc", "MemoryError"])
    {
        Crash::Allocation(line)
    } else {
        Crash::Exit(exit, last_with(&["Error: ", "Exception", "what():"]))
    }
}

/// The first Rust panic in `stderr`.
pub fn panic_in(stderr: &str) -> Option<Panic> {
    let mut lines = stderr.split_once(" panicked at ")?.1.lines();
    let place = kept(lines.next()?.trim_end_matches(':'));
    Some(Panic { place, message: kept(lines.next().unwrap_or_default()) })
}

pub fn kept(line: &str) -> String {
    line.chars().take(KEPT_WIDTH).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::units::Size;
    use crate::verdict::Verdict::{self, *};
    use std::time::Duration;

    const SECOND: Duration = Duration::from_secs(1);
    const LIMITS: Limits = Limits { cpu: SECOND, memory: Size::mib(64), ..Limits::TOOL };
    const CLEAN: Execution = Execution {
        exit: Exit::Code(0),
        stopped: None,
        cpu: SECOND,
        wall: SECOND,
        memory: Size::mib(64),
    };
    const KILLED: Execution = Execution { exit: Exit::Signal(9), ..CLEAN };

    fn verdict(run: Execution, stderr: &str) -> Option<Verdict> {
        failure_of(&run, &LIMITS, stderr, Some("OutOfMemory")).map(|cause| cause.verdict())
    }

    #[test]
    fn a_clean_run_at_the_limits_passes_whatever_it_prints() {
        assert_eq!(verdict(CLEAN, "OutOfMemory has overflowed its stack"), None);
    }

    #[test]
    fn a_broken_limit_outranks_the_exit_status_and_later_limits() {
        let slow = Execution { cpu: SECOND * 2, ..KILLED };
        let large = Execution { memory: Size::mib(65), ..slow };
        for (run, expected) in [
            (KILLED, RuntimeError),
            (Execution { stopped: Some(Stop::Idle), ..KILLED }, TimeLimit),
            (Execution { exit: Exit::Code(0), ..slow }, TimeLimit),
            (slow, TimeLimit),
            (large, MemoryLimit),
            (Execution { stopped: Some(Stop::Output), ..large }, OutputLimit),
        ] {
            assert_eq!(verdict(run, ""), Some(expected), "{run:?}");
        }
    }

    #[test]
    fn a_runtime_that_enforces_the_memory_limit_is_believed() {
        assert_eq!(
            verdict(Execution { exit: Exit::Code(1), ..CLEAN }, "OutOfMemory"),
            Some(MemoryLimit)
        );
    }

    #[test]
    fn a_panic_is_read_with_its_place() {
        let stderr = "noise\nthread 'main' (7) panicked at a b.rs:3:5:\nboom\nnote";
        let panic = Panic { place: "a b.rs:3:5".to_string(), message: "boom".to_string() };
        assert_eq!(crash_of(Exit::Code(101), stderr), Crash::Panic(panic));
    }
}
