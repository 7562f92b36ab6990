//! `check` for a person: quiet when all is well, and on a failure all that is needed to mend it.

use super::paint;
use super::{Console, evidence_lines, style};
use crate::check::{CaseResult, Event, ProblemResult};
use crate::process::Execution;
use crate::text::count;
use crate::text::escape::{brief, padded, shell_word, visible};
use crate::units::readable_duration;
use crate::verdict::Verdict;
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

/// With more cases than this, the accepted ones share a line.
const LISTED_PASSES: usize = 12;
const LISTED_FAILURES: usize = 6;
/// Outputs of unchecked cases, and debug prints of accepted ones.
const LISTED_PRINTS: usize = 5;
const COMPILER_LINES: usize = 40;
const NAME_WIDTH: usize = 30;

pub struct Human<'a> {
    console: &'a Console,
    /// How the harness was called, and the flags that a rerun needs.
    rerun: (&'a str, String),
    is_one_problem: bool,
    state: State,
}

#[derive(Default)]
struct State {
    has_started: bool,
    planned: usize,
    seen: usize,
    failures: usize,
    prints: usize,
    name_width: usize,
    /// The accepted cases that have no line of their own.
    unlisted: Vec<Execution>,
}

impl<'a> Human<'a> {
    pub fn new(
        console: &'a Console,
        program: &'a str,
        flags: String,
        is_one_problem: bool,
    ) -> Human<'a> {
        Human { console, rerun: (program, flags), is_one_problem, state: State::default() }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Started(problem, names) => {
                self.heading(problem);
                let widest = names.iter().map(|name| name.width()).max().unwrap_or(0);
                self.state = State {
                    has_started: true,
                    planned: names.len(),
                    name_width: widest.min(NAME_WIDTH),
                    ..State::default()
                };
            }
            Event::Case(case) => self.case(case),
            Event::Hint(hint) => self.hint(hint),
            Event::Finished(problem) => {
                self.finish(problem);
                self.state = State::default();
            }
        }
    }

    fn heading(&self, problem: &ProblemResult) {
        let console = self.console;
        let title = problem
            .title
            .as_ref()
            .filter(|title| **title != problem.name)
            .map(|title| format!("  {}", brief(title, 60)));
        let compiled = problem
            .compiled_in
            .map(|time| paint(style::DIM, format!("   compiled in {}", readable_duration(time))));
        console.line(format!(
            "{}{}{}",
            paint(style::BOLD, visible(&problem.name)),
            title.unwrap_or_default(),
            compiled.unwrap_or_default()
        ));
        problem.warnings.iter().for_each(|warning| console.warn(warning));
    }

    fn row(&self, verdict: Verdict, name: &str, execution: Option<Execution>, message: &str) {
        let (console, width) = (self.console, self.state.name_width);
        let figures = execution.map(|run| {
            format!(
                "{:>7}  {:>7} wall  {:>8}",
                readable_duration(run.cpu),
                readable_duration(run.wall),
                run.memory
            )
        });
        let (code, figures) = (
            paint(style::of(verdict), format!("{verdict:3}")),
            paint(style::DIM, figures.unwrap_or_default()),
        );
        console.line(
            format!(
                "  {code} {}  {figures}   {}",
                padded(&visible(name), width),
                paint(Style::new(), message)
            )
            .trim_end(),
        );
    }

    fn case(&mut self, case: &CaseResult) {
        let state = &mut self.state;
        state.seen += 1;
        state.failures += usize::from(case.verdict.is_failure());
        state.prints += usize::from(!case.verdict.is_failure() && case.evidence.is_some());
        let (is_listed, is_detailed) = match case.verdict {
            Verdict::Accepted | Verdict::Unchecked
                if case.evidence.is_some()
                    && state.prints <= LISTED_PRINTS
                    && state.failures == 0 =>
            {
                (true, true)
            }
            Verdict::Accepted => (
                (self.is_one_problem && state.planned <= LISTED_PASSES)
                    || (!case.message.is_empty() && state.seen <= 1),
                false,
            ),
            Verdict::Unchecked => (state.prints <= LISTED_PASSES, state.prints <= 1),
            _ => (state.failures <= LISTED_FAILURES, state.failures == 1),
        };
        if is_listed {
            self.row(case.verdict, &case.name, case.execution, &case.message);
        } else if case.verdict == Verdict::Accepted {
            state.unlisted.extend(case.execution);
        }
        if is_detailed {
            for line in case.evidence.iter().flat_map(|evidence| evidence_lines(evidence)) {
                self.console.line(format!("      {line}").trim_end());
            }
        }
        // Each failure shows that its own case is invalid; other hints would only repeat.
        case.hints
            .iter()
            .filter(|hint| is_detailed || (is_listed && hint.contains("invalid")))
            .for_each(|hint| self.hint(hint));
        let State { seen, planned, .. } = self.state;
        self.console.progress(|| {
            format!("  [{:<24}] {seen} of {planned}", "#".repeat(24 * seen / planned))
        });
    }

    fn hint(&self, hint: &str) {
        self.console.line(format!(
            "      {} {}",
            paint(style::YELLOW, "hint:"),
            paint(Style::new(), hint)
        ));
    }

    fn finish(&self, problem: &ProblemResult) {
        let (console, state) = (self.console, &self.state);
        if !state.has_started && (problem.verdict == Verdict::CompileError || !self.is_one_problem)
        {
            self.heading(problem);
        } else if !state.has_started {
            problem.warnings.iter().for_each(|warning| console.warn(warning));
        }
        if let Some(worst) = state.unlisted.iter().copied().reduce(|a, b| Execution {
            cpu: a.cpu.max(b.cpu),
            wall: a.wall.max(b.wall),
            memory: a.memory.max(b.memory),
            ..a
        }) {
            self.row(
                Verdict::Accepted,
                &count(state.unlisted.len(), "case"),
                Some(worst),
                if state.unlisted.len() > 1 { "at most" } else { "" },
            );
        }
        if state.failures > LISTED_FAILURES {
            console
                .line(format!("      and {} more that failed", state.failures - LISTED_FAILURES));
        }
        if problem.verdict == Verdict::CompileError {
            self.compiler_messages(&problem.message);
        } else if !problem.message.is_empty() {
            if !self.is_one_problem {
                self.row(Verdict::JudgeError, "could not be judged", None, "");
            }
            console.error(format!("{}: {}", problem.name, problem.message));
        } else if self.is_one_problem || problem.verdict != Verdict::Accepted {
            console.line(format!(
                "\n{}{}",
                self.summary(problem),
                if self.is_one_problem { "" } else { "\n" }
            ));
        }
    }

    fn compiler_messages(&self, messages: &str) {
        self.row(Verdict::CompileError, "it does not compile", None, "");
        for line in messages.trim_end().lines().take(COMPILER_LINES) {
            let style = if line.starts_with("error") { style::RED.bold() } else { Style::new() };
            self.console.line(paint(style, brief(line.replace('\t', "    "), 300)));
        }
        if let Some(more @ 1..) = messages.trim_end().lines().count().checked_sub(COMPILER_LINES) {
            self.console.line(format!("… and {} more", count(more, "line")));
        }
    }

    fn summary(&self, problem: &ProblemResult) -> String {
        let mut summary =
            format!("{} of {} accepted", problem.count(Verdict::Accepted), problem.planned);
        for (number, what) in [
            (problem.count(Verdict::Unchecked), "unchecked"),
            (problem.planned - problem.cases.len(), "not run"),
        ] {
            summary += &if number > 0 { format!(", {number} {what}") } else { String::new() };
        }
        let (program, flags) = &self.rerun;
        match problem.first_failure() {
            Some(case) => {
                let flag = if case.name.starts_with('-') { "--case=" } else { "--case " };
                summary
                    + &visible(format!(
                        ". Run it again: {program} check {}{flags} {flag}{}",
                        shell_word(&problem.name),
                        shell_word(&case.name)
                    ))
            }
            None if problem.cases.iter().all(|case| {
                case.verdict == Verdict::Unchecked && !case.message.starts_with("scored")
            }) =>
            {
                summary + ". No case has an answer: put NAME.out beside NAME.in."
            }
            None => summary + ".",
        }
    }

    /// The last line of a run over several problems.
    pub fn total(&self, problems: &[ProblemResult]) {
        if !self.is_one_problem {
            let others: Vec<String> = problems
                .iter()
                .filter(|problem| problem.verdict != Verdict::Accepted)
                .map(|problem| format!("{} ({})", visible(&problem.name), problem.verdict))
                .collect();
            let listed = if others.is_empty() {
                String::new()
            } else {
                format!(" Not: {}", brief(others.join(", "), 300))
            };
            self.console.line(format!(
                "\n{} of {} accepted.{listed}",
                problems.len() - others.len(),
                count(problems.len(), "problem")
            ));
        }
    }
}
