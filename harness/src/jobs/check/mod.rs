//! One solution on all of a problem's cases.

mod quick;
mod recorder;
mod results;

pub use results::{CaseResult, CheckResult, Event, Listener, ProblemResult};

use crate::base::text::natural_order;
use crate::base::units::Size;
use crate::base::verdict::Verdict;
use crate::compile::{Built, Profile};
use crate::judge::{Cause, LateRejection, Test, Worker};
use crate::process::Cancelled;
use crate::session::{Session, profile_for};
use crate::workspace::{Case, Problem, Settings, Warning};
use anyhow::Result;
use quick::Outgrown;
use recorder::Recorder;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

/// The debug build gets so many times the problem's time, and its memory.
const DEBUG_TIME: u32 = 10;
const DEBUG_MEMORY: u64 = 4;

/// What to judge, where it differs from the problem's own choices.
#[derive(Clone, Default)]
pub struct Selection {
    pub solution: Option<PathBuf>,
    /// Names of cases, or of folders of cases.
    pub cases: Vec<String>,
    /// A problem, and the case of it to run before the others.
    pub first: Option<(String, String)>,
    pub fail_fast: bool,
    /// Never the quick build.
    pub judge_build: bool,
    /// Only the debug build, with wider limits.
    pub is_debug: bool,
    /// Each case's texts are wanted whole.
    pub is_verbose: bool,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Size>,
}

impl Selection {
    /// Whether its verdict is the problem's own.
    fn is_plain(&self) -> bool {
        let has_limits = self.is_debug || self.time_limit.is_some() || self.memory_limit.is_some();
        let has_rules = self.tolerance.is_some() || self.ignores_case;
        self.solution.is_none() && self.cases.is_empty() && !has_limits && !has_rules
    }

    fn apply_to(&self, settings: &mut Settings) {
        if self.is_debug {
            settings.time_limit *= DEBUG_TIME;
            settings.memory_limit.0 = settings.memory_limit.0.saturating_mul(DEBUG_MEMORY);
        }
        settings.time_limit = self.time_limit.unwrap_or(settings.time_limit);
        settings.memory_limit = self.memory_limit.unwrap_or(settings.memory_limit);
        let of_groups = settings.groups.iter_mut().flat_map(|(_, group)| &mut group.compare);
        for rules in of_groups.chain([&mut settings.compare]) {
            rules.ignore_case |= self.ignores_case;
            *rules = self.tolerance.map_or(*rules, |error| rules.within(error));
        }
    }
}

/// Whatever goes wrong is in the result, so that one broken problem does not stop others.
pub fn check(
    session: &Session,
    problems: &[String],
    selection: &Selection,
    listener: &mut Listener,
) -> Result<CheckResult, Cancelled> {
    let mut results = Vec::new();
    for name in problems {
        let mut result = ProblemResult {
            name: name.clone(),
            verdict: Verdict::Unchecked,
            title: None,
            cause: None,
            warnings: Vec::new(),
            cases: Vec::new(),
            was_stopped: false,
            time_limit: Duration::ZERO,
            compiled_in: None,
            planned: 0,
            messages_file: None,
            debug_program: None,
        };
        let stamp = (selection.is_plain() && !session.workspace.is_loose(name))
            .then(|| session.workspace.stamp_of(name));
        let judged = judge_problem(session, selection, &mut result, listener);
        session.cancel.check()?;
        if let Err(error) = judged {
            result.stop(match error.downcast() {
                Ok(LateRejection(messages)) => Cause::DoesNotCompile(messages),
                Err(error) => Cause::of_error(&error),
            });
        }
        if let Some(stamp) = stamp {
            session.workspace.record_check(name, &stamp, result.verdict);
        }
        listener(Event::Finished(&result));
        let stops = selection.fail_fast && result.verdict.is_failure();
        results.push(result);
        if stops {
            break;
        }
    }
    Ok(CheckResult { problems: results })
}

fn judge_problem(
    session: &Session,
    selection: &Selection,
    result: &mut ProblemResult,
    listener: &mut Listener,
) -> Result<()> {
    let mut problem = session.workspace.problem(&result.name)?;
    selection.apply_to(&mut problem.settings);
    result.title = problem.settings.title.clone();
    result.time_limit = problem.settings.time_limit;

    let found = problem.cases()?;
    result.warnings = found.warnings();
    result.warnings.extend(session.workspace.unknown_crates(&problem)?);
    if selection.solution.is_none() {
        result.warnings.extend(problem.solution_warning());
    }
    let cases = selected(&problem, found.cases, selection);
    // That the solution does not compile comes before what is wrong with the cases.
    let to_run = cases.as_deref().unwrap_or_default();
    session.warm_up(to_run.len())?;
    let path = problem.solution(selection.solution.as_deref())?;
    let outgrown = Outgrown::of(session, &path);
    let could_be_quick = !selection.judge_build && !selection.is_debug && quick::suits(to_run);
    let was_outgrown = could_be_quick && outgrown.get();
    let first = match () {
        () if selection.is_debug => Profile::Debug,
        () if selection.judge_build => Profile::Judge,
        () if could_be_quick && !was_outgrown => Profile::Quick,
        () => profile_for(to_run.len()),
    };
    let solution = match session.build(&problem, &path, first)? {
        Built::Program(solution) => solution,
        Built::Rejected(messages) => {
            let mut artifacts = session.artifacts(&problem, &path);
            result.messages_file = artifacts.keep("compiler.txt", &messages.as_str().into()).ok();
            result.stop(Cause::DoesNotCompile(messages));
            return Ok(());
        }
    };
    result.warnings.extend(solution.first.warnings.iter().cloned());
    if let Some(there) = session.workspace.judge_for(&problem, &solution.first.source)
        && there.online_judge
        && !problem.settings.online_judge
        && solution.first.source.own_text().contains("ONLINE_JUDGE")
    {
        result.warnings.push(Warning::DefinedThere(there.name.clone()));
    }
    let judge = session.judge(&problem)?;
    if !judge.compares() && (selection.tolerance.is_some() || selection.ignores_case) {
        result.warnings.push(Warning::RulesUnused);
    }
    result.debug_program = solution.first.executable().filter(|_| selection.is_debug);
    let (cases, _made) = session.make_recipes(&judge, cases?)?;
    result.compiled_in = solution.first.compiled_in;
    result.planned = cases.len();
    let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
    listener(Event::Started(result, &names));

    let mut recorder = Recorder::new(session, &judge, &solution, selection);
    let contention = session.contention(cases.len());
    let work = |worker: &mut Worker, index: usize| {
        let tried = Test::load(&problem, &cases[index]).and_then(|test| {
            Ok((judge.judge_in_parallel(&contention, worker, &solution, &test)?, test))
        });
        session.cancel.check()?;
        match tried {
            Err(error) if error.is::<LateRejection>() => Err(error),
            tried => Ok(tried),
        }
    };
    session.in_order(0..cases.len(), work, |worker, index, tried| {
        let case = recorder.record(worker, &cases[index], tried, listener)?;
        let stops = selection.fail_fast && case.verdict.is_failure();
        result.cases.push(case);
        Ok(if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;

    if was_outgrown {
        // The verdicts stand, whatever comes of this.
        let again = quick::try_again(session, &judge, &path, &cases, &mut result.cases, listener);
        outgrown.set(again.unwrap_or(true));
    } else if solution.first.options.profile == Profile::Quick && solution.is_outgrown() {
        outgrown.set(true);
    }

    result.cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    if let Some(cause) = result.first_failure().map(|case| case.cause.clone()) {
        result.verdict = cause.verdict();
        result.cause = Some(cause);
    } else if result.count(Verdict::Accepted) > 0 {
        result.verdict = Verdict::Accepted;
    }
    Ok(())
}

fn selected(problem: &Problem, mut cases: Vec<Case>, selection: &Selection) -> Result<Vec<Case>> {
    cases = problem.cases_named(cases, &selection.cases)?;
    if let Some((name, first)) = &selection.first
        && *name == problem.name
        && let Some(place) = cases.iter().position(|case| case.name == *first)
    {
        cases[..=place].rotate_right(1);
    }
    Ok(cases)
}
