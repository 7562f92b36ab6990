//! Adds what a pasted page holds to a problem. Nothing that the user wrote is replaced.

use super::add::{AddResult, Addition, PageContents};
use super::describe::{DescribeResult, sample_inputs};
use crate::derive::Gap;
use crate::leetcode::{self, Signature};
use crate::page::{Example, Judging, Page, Skipped};
use crate::workspace::{Changes, Problem, Settings, Workspace, scaffold, transcript};
use anyhow::Result;
use std::collections::HashSet;

/// A larger case cannot be one of the page's examples, so it is not read to look for repeats.
const LARGEST_EXAMPLE: u64 = 1 << 20;

/// With `takes_whole_page`, adds the statement, limits, comparing rules, description and examples.
/// Without it, adds only the examples, and the rules that let their answers come in any order.
pub fn add_page(
    workspace: &Workspace,
    problem: &Problem,
    signature: Option<&Signature>,
    page: &Page,
    takes_whole_page: bool,
) -> Result<AddResult> {
    let judging = &page.judging;
    let mut wanted = problem.settings.clone();
    wanted.compare.any_order |= judging.any_order;
    wanted.compare.any_inner_order |= judging.any_inner_order;
    let contents = takes_whole_page
        .then(|| add_statement_and_settings(problem, signature, page, &mut wanted))
        .transpose()?;
    let changes = problem.writer().add_settings(&wanted, &problem.settings, &workspace.defaults)?;
    add_examples(problem, signature, page, changes, contents.map(Box::new))
}

/// Saves the statement, and puts the page's title, limits, rules and description into `wanted`.
fn add_statement_and_settings(
    problem: &Problem,
    signature: Option<&Signature>,
    page: &Page,
    wanted: &mut Settings,
) -> Result<PageContents> {
    let judging = &page.judging;
    apply_judging_rules(judging, wanted);
    wanted.title = page.title.clone().or(wanted.title.take());
    let mut description = None;
    if problem.settings.input.is_none() {
        let inputs = if page.examples().is_empty() { sample_inputs(problem)? } else { Vec::new() };
        let result = DescribeResult::new(problem, page.describe(signature, &inputs));
        // A description that no sample confirms is not saved. It is derived again when it is
        // needed.
        wanted.input = result.described().filter(|_| !result.unread.contains(&Gap::NoSample));
        description = Some(result);
    }
    let title =
        problem.settings.title.as_deref().or(page.title.as_deref()).unwrap_or(&problem.name);
    let text = scaffold::statement(title, problem.settings.source.as_deref()) + &page.markdown();
    let is_saved = page.has_statement() && problem.writer().add_statement(problem, &text)?;
    Ok(PageContents {
        title: page.title.clone(),
        statement: is_saved.then(|| problem.folder.join("statement.md")),
        description,
        had_statement: page.has_statement() && !is_saved,
        lacks_limits: judging.time_limit.is_none() && signature.is_none(),
        needs_checker: judging.several_answers && problem.program("checker").is_none(),
        powers: page.powers.clone(),
    })
}

/// Changes `settings` to the limits and comparing rules that a page states.
pub fn apply_judging_rules(judging: &Judging, settings: &mut Settings) {
    settings.time_limit = judging.time_limit.unwrap_or(settings.time_limit);
    settings.memory_limit = judging.memory_limit.unwrap_or(settings.memory_limit);
    settings.interactive |= judging.interactive;
    settings.several_answers |= judging.several_answers;
    let rules = &mut settings.compare;
    rules.any_order |= judging.any_order;
    rules.any_inner_order |= judging.any_inner_order;
    rules.ignore_case |= judging.ignore_case;
    rules.absolute_tolerance = judging.absolute_tolerance.or(rules.absolute_tolerance);
    rules.relative_tolerance = judging.relative_tolerance.or(rules.relative_tolerance);
}

/// Saves each example whose input no case has yet.
fn add_examples(
    problem: &Problem,
    signature: Option<&Signature>,
    page: &Page,
    changes: Changes,
    contents: Option<Box<PageContents>>,
) -> Result<AddResult> {
    // Two inputs are the same if they differ only in white space, or in how values are written.
    let normalised = |input: &str| match signature.map(|signature| signature.arguments(input)) {
        Some(Ok(arguments)) => leetcode::lines(&arguments),
        _ => input.split_whitespace().collect::<Vec<_>>().join(" "),
    };
    let are_transcripts = page.judging.interactive || problem.is_interactive();
    let mut known = HashSet::new();
    for case in problem.cases()?.cases {
        if case.input.metadata().is_ok_and(|file| file.len() <= LARGEST_EXAMPLE) {
            known.insert(normalised(&problem.read(&case.input)?.to_text()?));
        }
    }
    let mut added = Vec::new();
    let mut taken = Vec::new();
    let found = page.examples().len();
    for example in page.examples() {
        let Example { input, answer } = &example;
        let name = if are_transcripts {
            problem.writer().add_transcript(&transcript::of_sides(input, answer))?
        } else if known.insert(normalised(input)) {
            let [input, answer] = [input, answer].map(|text| text.as_str().into());
            Some(problem.writer().add_numbered_case("example-", &input, Some(&answer))?)
        } else {
            None
        };
        if name.is_some() {
            taken.push(example);
        }
        added.extend(name);
    }
    let skipped: Vec<Skipped> = page.samples().filter_map(|sample| sample.clone().err()).collect();
    let what = Addition::Examples {
        already_there: found - taken.len(),
        skipped,
        page: contents,
        folder: problem.tests_folder(),
        taken,
        are_transcripts,
        changes,
    };
    Ok(AddResult { problem: problem.name.clone(), added, what })
}
