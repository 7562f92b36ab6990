//! Runs the quick build, which is unoptimised and has overflow checks, on a few small cases.
//!
//! It never gives a verdict, because it can behave differently from the judge's build. It is made
//! at the same time as that one and is ready sooner, so it has two uses: a provisional result to
//! look at meanwhile, and a hint for a case that overflows.
//!
//! What it found is cached, so a check with nothing changed runs only the judge's build.

use super::Provisional;
use crate::base::cache::{self, CacheFolder};
use crate::base::filesystem::identity;
use crate::base::verdict::Verdict;
use crate::bundle::Source;
use crate::compile::{Profile, Program};
use crate::judge::{Judge, Panic, Test, Worker, panic_in};
use crate::process::Limits;
use crate::session::Session;
use crate::workspace::{Case, Warning};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

/// The verdict waits for these runs, so they are few, on small inputs, and share a time budget.
const MOST_CASES: usize = 30;
const LARGEST_INPUT: u64 = 64 << 10;
const CPU_BUDGET: Duration = Duration::from_millis(200);

const CACHED_FILE: &str = "runs.json";

/// What the quick build did on the cases that it finished.
#[derive(Default, Deserialize, Serialize)]
pub struct QuickRuns {
    /// Each case's name, and the panic that stopped the program, if one did.
    runs: Vec<(String, Option<Panic>)>,
    #[serde(skip)]
    pub provisional: Provisional,
    /// The compiler's warnings, which the judge's build does not report.
    #[serde(skip)]
    pub warnings: Vec<Warning>,
}

/// The cases that the quick build is run on.
pub fn small_cases(cases: &[Case]) -> Vec<Case> {
    let is_small = |case: &&Case| {
        !case.is_recipe() && case.input.metadata().is_ok_and(|file| file.len() <= LARGEST_INPUT)
    };
    cases.iter().filter(is_small).take(MOST_CASES).cloned().collect()
}

impl QuickRuns {
    /// Builds `source` and runs it on `cases`. Any trouble only ends this early, since the judge's
    /// build will meet it too, and report it.
    pub fn make(session: &Session, judge: &Judge, source: &Arc<Source>, cases: &[Case]) -> Self {
        let mut quick = QuickRuns::default();
        if !cases.is_empty()
            && let Ok(Some(program)) = session.quick_build(judge.problem, source)
        {
            quick.warnings = program.warnings.clone();
            _ = session.with_worker(|worker| quick.run(judge, worker, &program, cases));
        }
        quick
    }

    fn run(
        &mut self,
        judge: &Judge,
        worker: &mut Worker,
        program: &Program,
        cases: &[Case],
    ) -> Result<()> {
        let limits = judge.problem.limits();
        let mut cpu_left = CPU_BUDGET;
        for case in cases {
            // In a conversation the solution also waits for the interactor, so it may idle longer.
            let idle = if judge.is_interactive() { limits.idle } else { CPU_BUDGET };
            let test = Test::load(judge.problem, case)?;
            let limits = Limits { cpu: cpu_left, idle, ..limits };
            let outcome = judge.judge(worker, program, &test, limits)?;
            if matches!(outcome.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) {
                break;
            }
            let panic = panic_in(&outcome.run.stderr);
            if panic.is_some() || outcome.run.failure.is_none() {
                self.runs.push((case.name.clone(), panic));
            }
            self.provisional.add(&case.name, &outcome.cause);
            cpu_left = cpu_left.saturating_sub(outcome.run.execution.cpu);
            if cpu_left.is_zero() {
                break;
            }
        }
        Ok(())
    }

    /// Returns the runs that go with `program`, the judge's build. Those are `fresh`, if they were
    /// made beside it. Otherwise they come from the cache, or are made now.
    pub fn for_program(
        session: &Session,
        judge: &Judge,
        program: &Program,
        cases: &[Case],
        fresh: Option<QuickRuns>,
    ) -> Result<QuickRuns> {
        if cases.is_empty() || !Profile::Quick.suits(&program.source) {
            return Ok(QuickRuns::default());
        }
        let settings = judge.problem.folder.join("problem.toml");
        let files = cases.iter().map(|case| &case.input).chain([&settings]);
        let mut stamps: Vec<String> =
            files.map(|file| format!("{file:?} {:?}", identity(file).ok())).collect();
        // `watch` moves the last failing case to the front, which changes nothing here.
        stamps.sort();
        let key = cache::key(stamps.iter().chain([&program.key]));
        let cache = &session.workspace.cache;
        if fresh.is_none()
            && let Some(entry) = cache.get(CacheFolder::PROGRAMS, &key)
            && let Ok(cached) = serde_json::from_str(&entry.read(CACHED_FILE).unwrap_or_default())
        {
            return Ok(cached);
        }
        let quick =
            fresh.unwrap_or_else(|| QuickRuns::make(session, judge, &program.source, cases));
        // Runs that were interrupted are incomplete, and must not be cached.
        session.cancel.check()?;
        let text = serde_json::to_string(&quick)?;
        _ = cache.put_files(CacheFolder::PROGRAMS, &key, &[(CACHED_FILE, &text.into())]);
        Ok(quick)
    }

    /// The panic that stopped the quick build on this case. It is usually an overflow.
    pub fn panic_on(&self, case: &str) -> Option<&Panic> {
        self.runs.iter().find(|(name, _)| name == case)?.1.as_ref()
    }

    /// Whether the quick build ran this case to its end, and so without an overflow.
    pub fn is_clean_on(&self, case: &str) -> bool {
        self.runs.iter().any(|(name, panic)| name == case && panic.is_none())
    }
}
