//! One solution on all of a problem's cases.

mod recorder;
mod results;

pub use results::{CaseResult, Event, Listener, ProblemResult};

use crate::compile::Built;
use crate::judge::Worker;
use crate::paths::shown;
use crate::process::Cancelled;
use crate::session::Session;
use crate::text::{natural_order, suggestion};
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::{Case, Problem};
use anyhow::{Result, ensure};
use recorder::Recorder;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

/// What to judge, where it differs from the problem's own choices.
#[derive(Clone, Default)]
pub struct Selection {
    pub solution: Option<PathBuf>,
    /// Names of cases, or of folders of cases.
    pub cases: Vec<String>,
    /// Run before the others.
    pub first: Option<String>,
    pub fail_fast: bool,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Size>,
}

impl Session<'_> {
    /// Whatever goes wrong is in the result, so that one broken problem does not stop others.
    pub fn check(
        &self,
        name: &str,
        selection: &Selection,
        listener: &mut Listener,
    ) -> Result<ProblemResult, Cancelled> {
        let mut result = ProblemResult {
            name: name.to_string(),
            title: None,
            verdict: Verdict::JudgeError,
            message: String::new(),
            time_limit: Duration::ZERO,
            compiled_in: None,
            warnings: Vec::new(),
            planned: 0,
            cases: Vec::new(),
        };
        let judged = self.judge_problem(selection, &mut result, listener);
        self.cancel.check()?;
        if let Err(error) = judged {
            (result.verdict, result.message) = (Verdict::JudgeError, format!("{error:#}"));
        }
        listener(Event::Finished(&result));
        Ok(result)
    }

    fn judge_problem(
        &self,
        selection: &Selection,
        result: &mut ProblemResult,
        listener: &mut Listener,
    ) -> Result<()> {
        let mut problem = self.workspace.problem(&result.name)?;
        let settings = &mut problem.settings;
        settings.time_limit = selection.time_limit.unwrap_or(settings.time_limit);
        settings.memory_limit = selection.memory_limit.unwrap_or(settings.memory_limit);
        (result.title, result.time_limit) = (settings.title.clone(), settings.time_limit);

        let found = problem.cases()?;
        result.warnings = found.warnings();
        result.warnings.extend(problem.solution_warning().filter(|_| selection.solution.is_none()));
        self.warm_up(found.cases.len())?;
        let program = match self.build(
            &problem,
            &problem.solution(selection.solution.as_deref())?,
            found.cases.len(),
        )? {
            Built::Program(program) => program,
            Built::Rejected(messages) => {
                (result.verdict, result.message) = (Verdict::CompileError, messages);
                return Ok(());
            }
        };
        let judge = self.judge(&problem)?;
        let (cases, _made) =
            self.make_recipes(&judge, selected(&problem, found.cases, selection)?)?;
        (result.compiled_in, result.planned) = (program.compiled_in, cases.len());
        listener(Event::Started(
            result,
            &cases.iter().map(|case| case.name.as_str()).collect::<Vec<_>>(),
        ));

        let mut recorder = Recorder::new(self, &judge, &program, !selection.cases.is_empty());
        let crowd = self.crowd(cases.len());
        let work = |worker: &mut Worker, index: usize| {
            let tried = judge.judge_case(&crowd, worker, &program, &cases[index]);
            Ok(self.cancel.check().map(|()| tried)?)
        };
        self.in_order(0..cases.len(), work, |worker, index, tried| {
            let case = recorder.record(worker, &cases[index], tried, listener)?;
            let stops = selection.fail_fast && case.verdict.is_failure();
            result.cases.push(case);
            Ok(if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;

        result.cases.sort_by(|a, b| natural_order(&a.name, &b.name));
        let clean = if result.count(Verdict::Accepted) > 0 {
            Verdict::Accepted
        } else {
            Verdict::Unchecked
        };
        result.verdict = result.first_failure().map_or(clean, |case| case.verdict);
        Ok(())
    }
}

fn selected(problem: &Problem, mut cases: Vec<Case>, selection: &Selection) -> Result<Vec<Case>> {
    ensure!(
        !cases.is_empty(),
        "there are no cases\n  help: add one by putting 1.in and 1.out in {}, or with `harness \
         add {}`",
        shown(&problem.tests_folder()),
        crate::text::escape::shell_word(&problem.name)
    );
    let is_meant = |case: &Case, name: &String| {
        let name = name.trim_end_matches('/');
        case.name == name
            || case.name.starts_with(&format!("{name}/"))
            || (name.contains('.') && case.input.ends_with(name))
    };
    for name in &selection.cases {
        let help = || {
            suggestion(
                name,
                cases.iter().map(|case| case.name.as_str()),
                &format!("the first is `{}`", cases[0].name),
            )
        };
        ensure!(
            cases.iter().any(|case| is_meant(case, name)),
            "there is no case named `{name}`\n  help: {}",
            help()
        );
    }
    cases.retain(|case| {
        selection.cases.is_empty() || selection.cases.iter().any(|name| is_meant(case, name))
    });
    cases.sort_by_key(|case| selection.first.as_ref() != Some(&case.name));
    Ok(cases)
}
