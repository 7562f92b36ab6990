//! One solution on all of a problem's cases.

use super::explain::{LARGE, is_unexplained};
use super::{
    Bench, CaseResult, Event, Evidence, Judge, Jury, Listener, Outcome, ProblemResult, Test,
};
use crate::cache::{self, Entry, Shelf};
use crate::compile::{Built, Program};
use crate::files::{self, shown};
use crate::process::Cancelled;
use crate::text::{natural_order, slug, suggestion};
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::{Case, Problem};
use anyhow::{Result, ensure};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

/// Of one problem's cases, so many keep their evidence and output, up to so much output.
const DETAILED_CASES: usize = 50;
const KEPT_OUTPUT: Size = Size::mib(256);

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

impl Judge<'_> {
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
        let jury = self.jury(&problem)?;
        let (cases, _made) = self.cook(&jury, selected(&problem, found.cases, selection)?)?;
        (result.compiled_in, result.planned) = (program.compiled_in, cases.len());
        listener(Event::Started(
            result,
            &cases.iter().map(|case| case.name.as_str()).collect::<Vec<_>>(),
        ));

        let mut clerk = Clerk {
            judge: self,
            jury: &jury,
            program: &program,
            is_asked_for: !selection.cases.is_empty(),
            detailed: 0,
            failures: 0,
            kept: Size(0),
            drawer: None,
        };
        let crowd = self.crowd(cases.len());
        let work = |bench: &mut Bench, index: usize| {
            let tried = jury.judge_case(&crowd, bench, &program, &cases[index]);
            Ok(self.cancel.check().map(|()| tried)?)
        };
        self.in_order(0..cases.len(), work, |bench, index, tried| {
            let case = clerk.record(bench, &cases[index], tried, listener)?;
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
        "there are no cases\n  help: add one by putting 1.in and 1.out in {}, or with `harness add {}`",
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
            "there is no case named `{name}`{}",
            help()
        );
    }
    cases.retain(|case| {
        selection.cases.is_empty() || selection.cases.iter().any(|name| is_meant(case, name))
    });
    cases.sort_by_key(|case| selection.first.as_ref() != Some(&case.name));
    Ok(cases)
}

/// Turns outcomes into results, with as much detail as anyone will read.
struct Clerk<'a> {
    judge: &'a Judge<'a>,
    jury: &'a Jury<'a>,
    program: &'a Program,
    /// The user named the cases, and wants all that there is to say.
    is_asked_for: bool,
    detailed: usize,
    failures: usize,
    kept: Size,
    drawer: Option<Entry>,
}

impl Clerk<'_> {
    fn record(
        &mut self,
        bench: &mut Bench,
        case: &Case,
        tried: Result<(Outcome, Test)>,
        listener: &mut Listener,
    ) -> Result<CaseResult> {
        let mut result = CaseResult {
            name: case.name.clone(),
            verdict: Verdict::JudgeError,
            message: String::new(),
            hints: Vec::new(),
            execution: None,
            evidence: None,
        };
        let (outcome, test) = match tried {
            Ok(tried) => tried,
            Err(error) => {
                result.message = format!("{error:#}");
                result.evidence = Some(Box::new(Evidence {
                    input_path: Some(case.input.clone()),
                    ..Evidence::default()
                }));
                listener(Event::Case(&result));
                return Ok(result);
            }
        };
        (result.verdict, result.message, result.execution) =
            (outcome.verdict, outcome.message.clone(), Some(outcome.run.execution));
        result
            .hints
            .extend(outcome.difference.as_ref().and_then(|difference| difference.hint.clone()));
        let input_file = self
            .jury
            .problem
            .settings
            .input_file
            .as_ref()
            .filter(|_| outcome.verdict == Verdict::RuntimeError);
        result.hints.extend(
            input_file
                .map(|name| format!("this problem's input is in the file {name}, not on stdin")),
        );
        self.failures += usize::from(outcome.verdict.is_failure());
        let is_first_failure = outcome.verdict.is_failure() && self.failures == 1;
        let is_large =
            test.input.len().max(outcome.run.output.len()) > LARGE.0 && !self.is_asked_for;

        let has_prints = !outcome.run.printed.is_empty()
            || (!outcome.run.stderr.is_empty()
                && (self.is_asked_for || self.program.source.leetcode.is_some()));
        if is_first_failure
            || (self.detailed < DETAILED_CASES
                && (outcome.verdict != Verdict::Accepted || has_prints))
        {
            self.detailed += 1;
            let mut evidence = match outcome.verdict {
                Verdict::Accepted => Evidence::of_prints(&outcome)?,
                _ => Evidence {
                    input_path: Some(case.input.clone()),
                    ..Evidence::of(self.program, &test, &outcome)?
                },
            };
            if outcome.verdict != Verdict::Accepted {
                match self.keep_output(&test, &outcome) {
                    Ok(path) => evidence.output_path = path,
                    Err(error) => result.hints.push(format!("the output is not kept: {error:#}")),
                }
            }
            if outcome.verdict.is_failure() && !is_large {
                result.hints.extend(self.invalidity(&test));
            }
            if let Some((index, count, input)) = (is_first_failure && !is_large)
                .then(|| self.jury.failing_test(bench, self.program, &test, &outcome))
                .transpose()?
                .flatten()
            {
                (evidence.test, evidence.input) =
                    (Some((index + 1, count)), Some(crate::compare::Excerpt::head(&input)?));
            }
            result.evidence = Some(Box::new(evidence));
        }
        listener(Event::Case(&result));

        if is_first_failure
            && is_unexplained(self.program, &outcome)
            && !self.program.source.language.checked.is_empty()
        {
            let hint = if is_large {
                Some("this case is large, so it is rerun with overflow checks only when named with --case".to_string())
            } else {
                self.judge.diagnose(self.jury, bench, self.program, &test).unwrap_or(None)
            };
            hint.iter().for_each(|hint| listener(Event::Hint(hint)));
            result.hints.extend(hint);
        }
        Ok(result)
    }

    fn invalidity(&self, test: &Test) -> Option<String> {
        let signature = self.program.source.leetcode.as_ref().map(|editor| &editor.signature);
        let invalid = self
            .jury
            .problem
            .settings
            .input
            .as_ref()?
            .validate(&test.input.to_text().ok()?, signature)
            .ok()??;
        Some(format!("this case is itself invalid by the input description: {invalid}"))
    }

    fn keep_output(&mut self, test: &Test, outcome: &Outcome) -> Result<Option<PathBuf>> {
        let output = &outcome.run.output;
        if output.is_empty() || self.kept > KEPT_OUTPUT {
            return Ok(None);
        }
        self.kept.0 += output.len();
        let source = cache::key([self.program.source.path.as_os_str().as_encoded_bytes()]);
        let drawer = match &mut self.drawer {
            Some(drawer) => drawer,
            none => none.insert(self.judge.workspace.cache.drawer(
                Shelf::OUTPUTS,
                &format!("{}-{}", slug(&self.jury.problem.name), &source[..4]),
            )?),
        };
        let path = drawer.folder.join(format!("{}.out", test.name));
        files::replace_derived(&path, output).map(|()| Some(path))
    }
}
