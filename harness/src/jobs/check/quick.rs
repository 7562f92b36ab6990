//! When `check` tries the quick build first, and the overflow hints that this build gives.

use super::{CaseResult, Event, Listener};
use crate::base::cache::{self, CacheFolder};
use crate::base::units::Size;
use crate::compile::{Built, Profile, Program};
use crate::judge::{
    FailedCheck, Hint, Judge, LITTLE_MEMORY, Panic, SHORT_RUN, Test, Worker, is_in_user_code,
};
use crate::session::Session;
use crate::workspace::Case;
use anyhow::Result;
use std::path::Path;

/// With more cases or more bytes than these, optimising saves more time than it takes.
const FEW_CASES: usize = 30;
const SMALL_CASES: Size = Size(128 << 10);
/// About how many times slower unoptimised code may run.
const SLOWDOWN: u32 = 8;

/// Whether the cases are few and small enough for the quick build.
pub fn suits(cases: &[Case]) -> bool {
    let bytes = |case: &Case| -> u64 {
        case.answers
            .iter()
            .chain([&case.input])
            .flat_map(|path| path.metadata())
            .map(|file| file.len())
            .sum()
    };
    cases.len() <= FEW_CASES
        && !cases.iter().any(Case::is_recipe)
        && cases.iter().map(bytes).sum::<u64>() <= SMALL_CASES.0
}

/// A mark in the cache: this solution ran too long or took too much memory in the quick build.
/// Its next edit will most likely do so too, so `check` then starts with the judge's build.
pub struct TooSlowForQuick<'a> {
    session: &'a Session<'a>,
    key: String,
}

impl<'a> TooSlowForQuick<'a> {
    pub fn of(session: &'a Session, solution: &Path) -> TooSlowForQuick<'a> {
        TooSlowForQuick {
            session,
            key: cache::key([b"outgrown", solution.as_os_str().as_encoded_bytes()]),
        }
    }

    pub fn get(&self) -> bool {
        self.session.workspace.cache.get(CacheFolder::FACTS, &self.key).is_some()
    }

    pub fn set(&self, is_too_slow: bool) {
        let cache = &self.session.workspace.cache;
        if !is_too_slow {
            cache.remove(CacheFolder::FACTS, &self.key);
        } else if !self.get() {
            _ = cache.put_files(CacheFolder::FACTS, &self.key, &[]);
        }
    }
}

/// Tries the quick build again, if the runs of the judge's build have become short, and adds its
/// overflow hints to `results`. Returns whether the solution is still too slow for it.
pub fn try_again(
    session: &Session,
    judge: &Judge,
    path: &Path,
    cases: &[Case],
    results: &mut [CaseResult],
    listener: &mut Listener,
) -> Result<bool> {
    let is_short = |case: &CaseResult| {
        case.figures
            .is_some_and(|run| run.cpu * SLOWDOWN <= SHORT_RUN && run.memory <= LITTLE_MEMORY)
    };
    if !results.iter().all(is_short) {
        return Ok(true);
    }
    let Built::Program(solution) = session.build(judge.problem, path, Profile::Quick)? else {
        return Ok(true);
    };
    session.with_worker(|worker| {
        for (case, result) in cases.iter().zip(results) {
            let test = Test::load(judge.problem, case)?;
            if let Some(panic) = judge.quick_panic(worker, &solution, &test)?
                && !result.verdict.is_failure()
            {
                let hint = Hint::Overflows(traced_to_users_line(
                    session,
                    judge,
                    worker,
                    &solution.first,
                    &test,
                    panic,
                ));
                listener(Event::Hint(Some(&case.name), &hint));
                result.hints.push(hint);
            }
        }
        Ok(solution.is_outgrown())
    })
}

/// If `panic` is inside `std` or the library, tries to find the user's line that led to it.
pub fn traced_to_users_line(
    session: &Session,
    judge: &Judge,
    worker: &mut Worker,
    program: &Program,
    test: &Test,
    panic: Panic,
) -> Panic {
    if !is_in_user_code(program, &panic.place)
        && let Ok(Some(FailedCheck::Panic(traced))) = session.diagnose(judge, worker, program, test)
    {
        return traced;
    }
    panic
}
