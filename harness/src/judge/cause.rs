//! Why a run got its verdict. `report/cause.rs` has the words.

use crate::base::units::Size;
use crate::base::verdict::Verdict;
use crate::compare::Difference;
use crate::process::Exit;
use crate::workspace::Protocol;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Matches {
        breaks_differ: bool,
    },
    Differs(Box<Difference>),
    /// A checker or an interactor decided.
    Ruled(Box<Ruling>),
    /// The solution ended, and the interactor then threw an error.
    EndedEarly(Box<Ruling>),
    /// A LeetCode-style solution left without a result.
    NoReturn,
    NoOutputFile(String),
    NoAnswer,
    CheckerNeedsAnswer,
    /// A checker failed, on a case that has no answer.
    FailedWithoutAnswer(Box<Ruling>),
    CpuLimit(Duration),
    IdleLimit(Duration),
    /// The solution and the interactor each waited for the other.
    Deadlock,
    /// The solution kept talking for longer than a conversation may take.
    EndlessTalk,
    /// The run reached this bound on the clock, without sleeping or getting its CPU time.
    Starved(Duration),
    MemoryLimit {
        limit: Size,
        is_stack: bool,
    },
    /// The language's runtime enforced the memory limit itself.
    HeapExhausted,
    OutputLimit(Size),
    Crashed(Crash),
    /// It crashed as on a full stack, which the shell had capped at this size.
    StackCapped(Crash, Size),
    /// It wrote a file past the shell's cap.
    FileSizeCapped(Size),
    /// Only the build with checks stops.
    FailedCheck(FailedCheck),
    /// With the compiler's messages.
    DoesNotCompile(String),
    /// The harness could not judge.
    Error(String),
}

impl Cause {
    pub fn of_error(error: &anyhow::Error) -> Cause {
        Cause::Error(format!("{error:#}"))
    }

    pub fn verdict(&self) -> Verdict {
        use Cause::*;
        match self {
            Matches { .. } => Verdict::Accepted,
            Ruled(ruling) => ruling.verdict(),
            Differs(_) | EndedEarly(_) | NoReturn | NoOutputFile(_) => Verdict::WrongAnswer,
            NoAnswer | CheckerNeedsAnswer => Verdict::Unchecked,
            CpuLimit(_) | IdleLimit(_) | Deadlock | EndlessTalk => Verdict::TimeLimit,
            MemoryLimit { .. } | HeapExhausted => Verdict::MemoryLimit,
            OutputLimit(_) => Verdict::OutputLimit,
            Crashed(_) | StackCapped(..) | FailedCheck(_) => Verdict::RuntimeError,
            DoesNotCompile(_) => Verdict::CompileError,
            FailedWithoutAnswer(_) | Starved(_) | FileSizeCapped(_) | Error(_) => {
                Verdict::JudgeError
            }
        }
    }

    pub fn difference(&self) -> Option<&Difference> {
        if let Cause::Differs(difference) = self { Some(difference) } else { None }
    }

    /// Whether the input was too much for the program, which may still be right.
    pub fn is_exhaustion(&self) -> bool {
        matches!(self.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit)
            || matches!(
                self,
                Cause::StackCapped(..)
                    | Cause::Crashed(Crash::StackOverflow { .. } | Crash::Allocation(_))
            )
    }
}

/// How a program ended badly by itself.
#[derive(Clone, Debug, PartialEq)]
pub enum Crash {
    StackOverflow {
        is_spawned_thread: bool,
    },
    Panic(Panic),
    /// With the runtime's line about it.
    Allocation(String),
    /// With the line that names an uncaught error, if there is one.
    Exit(Exit, Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Panic {
    /// `file:line:column`.
    pub place: String,
    pub message: String,
}

/// What stops a build with overflow checks, debug assertions or sanitizers.
#[derive(Clone, Debug, PartialEq)]
pub enum FailedCheck {
    Panic(Panic),
    Sanitizer(Panic),
}

impl FailedCheck {
    pub fn place(&self) -> &str {
        let (FailedCheck::Panic(panic) | FailedCheck::Sanitizer(panic)) = self;
        &panic.place
    }
}

/// What came of asking a checker or an interactor.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    /// The name of its file.
    pub program: String,
    /// Its own message.
    pub said: String,
    pub decision: Decision,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    Accepts,
    Rejects,
    /// Partial credit, with nothing to say how much.
    Points,
    /// Less than the whole score.
    Share(f64),
    PartOf {
        score: f64,
        full: f64,
    },
    /// A score, where the full one is unknown.
    Score(f64),
    UnreadableScore,
    BlamesProblem,
    WantsAnotherPass,
    /// It broke a limit, or was killed.
    Failed(Cause),
    /// It ended with a code that means nothing in the protocol.
    UnknownEnd(Protocol, Crash),
}

impl Ruling {
    /// Whether it gives a valid output a score that is not known to be full.
    pub fn is_score(&self) -> bool {
        matches!(self.decision, Decision::Share(_) | Decision::PartOf { .. } | Decision::Score(_))
    }

    pub fn verdict(&self) -> Verdict {
        use Decision::*;
        match self.decision {
            Accepts => Verdict::Accepted,
            Rejects | Points | Share(_) | PartOf { .. } => Verdict::WrongAnswer,
            Score(_) => Verdict::Unchecked,
            UnreadableScore | BlamesProblem | WantsAnotherPass | Failed(_) | UnknownEnd(..) => {
                Verdict::JudgeError
            }
        }
    }
}
