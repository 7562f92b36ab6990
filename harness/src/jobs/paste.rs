//! Adds what a pasted page holds to a problem. Nothing that the user wrote is replaced.

use super::add::{AddResult, Addition, PageContents};
use super::describe::{DescribeResult, sample_inputs};
use crate::derive::Gap;
use crate::leetcode::{Signature, Type, Value, normalised};
use crate::page::{Example, Judging, Page, Skipped, is_same_title};
use crate::workspace::{Changes, FileName, Problem, Settings, Workspace, scaffold, transcript};
use anyhow::Result;
use std::collections::HashSet;

/// A larger case cannot be one of the page's examples, so it is not read to look for repeats.
const LARGEST_EXAMPLE: u64 = 1 << 20;

/// Whether the page and the problem both have a title, and the two differ.
pub fn is_of_another_problem(problem: &Problem, page: &Page) -> bool {
    let titles = page.title.as_ref().zip(problem.settings.title.as_ref());
    titles.is_some_and(|(pasted, stated)| !is_same_title(pasted, stated))
}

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
    wanted.source = wanted.source.take().or(page.link.clone());
    if wanted.tags.is_empty() {
        wanted.tags = page.tags.clone();
    }
    let [input_file, output_file] =
        page.files.each_ref().map(|name| FileName::new(name.as_ref()?).ok());
    wanted.input_file = input_file.or(wanted.input_file.take());
    wanted.output_file = output_file.or(wanted.output_file.take());
    let mut description = None;
    if problem.settings.input.is_none() {
        let inputs = if page.examples().is_empty() { sample_inputs(problem)? } else { Vec::new() };
        let result = DescribeResult::of_page(problem, page, signature, &inputs);
        // A description that no sample confirms is not saved. It is derived again when it is
        // needed.
        wanted.input = result.described().filter(|_| !result.unread.contains(&Gap::NoSample));
        description = Some(result);
    }
    let title =
        problem.settings.title.as_deref().or(page.title.as_deref()).unwrap_or(&problem.name);
    let text = scaffold::statement(title, wanted.source.as_deref()) + &page.markdown();
    let is_saved = page.has_statement() && problem.writer().add_statement(problem, &text)?;
    Ok(PageContents {
        title: page.title.clone(),
        statement: is_saved.then(|| problem.folder.join("statement.md")),
        description,
        had_statement: page.has_statement() && !is_saved,
        lacks_limits: judging.time_limit.is_none() && signature.is_none(),
        needs_checker: judging.several_answers && problem.program("checker").is_none(),
        has_solution: page.has_solution && problem.program("reference").is_none(),
        powers: page.powers.all.clone(),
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

/// Whether the function shortens a list in place, and the answer gives only the new length.
fn lacks_list(signature: &Signature, answer: &str) -> bool {
    let Signature::Function(function) = signature else { return false };
    let changes_list = function
        .parameters
        .iter()
        .any(|parameter| parameter.is_in_place && matches!(parameter.kind, Type::Vec(_)));
    changes_list
        && signature.answer(answer).is_ok_and(|values| matches!(values[..], [Value::Int(_)]))
}

/// Saves each example whose input no case has yet.
fn add_examples(
    problem: &Problem,
    signature: Option<&Signature>,
    page: &Page,
    changes: Changes,
    contents: Option<Box<PageContents>>,
) -> Result<AddResult> {
    let are_transcripts = page.judging.interactive || problem.is_interactive();
    let mut known = HashSet::new();
    for case in problem.cases()?.cases {
        if case.input.metadata().is_ok_and(|file| file.len() <= LARGEST_EXAMPLE) {
            known.insert(normalised(&problem.read(&case.input)?.to_text()?, signature));
        }
    }
    let mut added = Vec::new();
    let mut taken = Vec::new();
    let found = page.examples().len();
    for example in page.examples() {
        let Example { input, answer } = &example;
        let name = if are_transcripts {
            problem.writer().add_transcript(&transcript::of_sides(input, answer))?
        } else if known.insert(normalised(input, signature)) {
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
    let mut reasons = page.judging.reasons.clone();
    let keys = || changes.made.iter().chain(&changes.refused).map(|(key, _)| key);
    reasons.retain(|reason| keys().any(|key| key.ends_with(reason.key)));
    let what = Addition::Examples {
        already_there: found - taken.len(),
        skipped,
        failures: Vec::new(),
        lacks_lists: signature.is_some_and(|signature| {
            taken.iter().any(|example| lacks_list(signature, &example.answer))
        }),
        page: contents,
        folder: problem.tests_folder(),
        taken,
        are_transcripts,
        changes,
        reasons,
    };
    Ok(AddResult { problem: problem.name.clone(), added, what })
}
