//! When `check` starts with the quick build, and what that build tells besides a verdict.

use super::{CaseResult, Event, Listener};
use crate::base::cache::{self, CacheFolder};
use crate::base::units::Size;
use crate::compile::{Built, Profile, Program};
use crate::judge::{
    FailedCheck, Hint, Judge, LITTLE_MEMORY, Panic, SHORT_RUN, Test, Worker, is_users,
};
use crate::session::Session;
use crate::workspace::Case;
use anyhow::Result;
use std::path::Path;

/// With more cases or more bytes than these, the judge's build soon repays its time.
const FEW_CASES: usize = 30;
const SMALL_CASES: Size = Size(128 << 10);
/// About so many times as slow may unoptimised code be.
const SLOWDOWN: u32 = 8;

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

/// Whether a solution outgrew the quick build last time. Its next edit most likely does too.
pub struct Outgrown<'a> {
    session: &'a Session<'a>,
    key: String,
}

impl<'a> Outgrown<'a> {
    pub fn of(session: &'a Session, solution: &Path) -> Outgrown<'a> {
        Outgrown {
            session,
            key: cache::key([b"outgrown", solution.as_os_str().as_encoded_bytes()]),
        }
    }

    pub fn get(&self) -> bool {
        self.session.workspace.cache.get(CacheFolder::FACTS, &self.key).is_some()
    }

    pub fn set(&self, is_outgrown: bool) {
        let cache = &self.session.workspace.cache;
        if !is_outgrown {
            cache.remove(CacheFolder::FACTS, &self.key);
        } else if !self.get() {
            _ = cache.put_files(CacheFolder::FACTS, &self.key, &[]);
        }
    }
}

/// After the judge's build, tries the quick one again if the runs have become short. That brings
/// back its hints, and tells whether the solution still outgrows it.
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
                let hint = Hint::Overflows(in_own_line(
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

/// A panic inside `std` or the library, traced to the user's line if that can be done.
pub fn in_own_line(
    session: &Session,
    judge: &Judge,
    worker: &mut Worker,
    program: &Program,
    test: &Test,
    panic: Panic,
) -> Panic {
    if !is_users(program, &panic.place)
        && let Ok(Some(FailedCheck::Panic(traced))) = session.diagnose(judge, worker, program, test)
    {
        return traced;
    }
    panic
}
