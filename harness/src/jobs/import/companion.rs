//! Translates the JSON of the Competitive Companion extension, which CPH also saves.

use super::{Translated, fingerprint};
use crate::base::text::escape::brief;
use crate::base::text::slug;
use crate::base::units::{Size, parse_duration};
use crate::workspace::{Draft, FileName, Note, Workspace, transcript};
use anyhow::{Context, Result, ensure};
use serde_json::Value;

const MAX_PROBLEMS: usize = 200;
const MAX_SAMPLES: usize = 1000;

/// Parses and checks the JSON of one problem, or of an array of problems.
pub fn parse(text: &str) -> Result<Vec<Value>> {
    let expected = "it is no folder, archive or JSON from Competitive Companion";
    // On one of its ports, the extension sends the word `json` first.
    let problems =
        match serde_json::from_str(text.strip_prefix("json").unwrap_or(text)).context(expected)? {
            Value::Array(problems) => problems,
            problem => vec![problem],
        };
    ensure!(
        (1..=MAX_PROBLEMS).contains(&problems.len()),
        "it must hold from 1 to {MAX_PROBLEMS} problems"
    );
    for problem in &problems {
        let tests = problem["tests"]
            .as_array()
            .filter(|_| problem["name"].is_string())
            .with_context(|| format!("{expected}: `name` or `tests` is missing"))?;
        ensure!(tests.len() <= MAX_SAMPLES, "a problem may have at most {MAX_SAMPLES} samples");
        ensure!(
            tests.iter().all(|test| test["input"].is_string()),
            "each of `tests` needs an `input` that is text"
        );
    }
    Ok(problems)
}

/// The id that all the requests from one click have in common.
pub fn batch_of(problems: &[Value]) -> Option<String> {
    Some(problems.first()?["batch"]["id"].as_str()?.to_string())
}

pub fn translate<'a>(workspace: &'a Workspace, problems: &[Value]) -> Result<Vec<Translated<'a>>> {
    problems.iter().map(|problem| translate_one(workspace, problem)).collect()
}

fn translate_one<'a>(workspace: &'a Workspace, problem: &Value) -> Result<Translated<'a>> {
    let mut draft = Draft::new(workspace)?;
    let text = |key: &str| problem[key].as_str().unwrap_or_default().trim();
    let title = text("name");
    let url = Some(text("url")).filter(|url| url.starts_with("http"));
    draft.settings.title = Some(title.to_string());
    draft.settings.source = url.map(str::to_string);
    read_limits(problem, &mut draft);
    if problem["input"]["type"] == "regex" {
        draft.note(Note::RunsAtHome);
    } else {
        draft.settings.input_file = stream_file(&problem["input"], "input", &mut draft);
        draft.settings.output_file = stream_file(&problem["output"], "output", &mut draft);
    }
    if !text("customCheckerPath").is_empty() {
        draft.settings.several_answers = true;
        draft.leave_out(
            format!("CPH's checker {}", brief(text("customCheckerPath"), 200)),
            Some("a right answer may get WA until you rewrite it as the problem's checker"),
        );
    }
    if problem["interactive"] == true {
        draft.mark_interactive();
    }
    add_samples(problem, &mut draft)?;

    let short_name = url.and_then(|url| well_known_name(url, title));
    // One problem can have several addresses, and one address can have several problems.
    let identity = short_name
        .clone()
        .or(url.map(|url| url.trim_end_matches('/').to_string()))
        .map_or_else(|| fingerprint(&draft), Ok)?;
    draft.origin = Some(crate::base::cache::key([identity.as_str(), title]));
    let judge = slug(text("group").split(" - ").next().unwrap_or_default());
    let title_slug =
        Some(slug(title)).filter(|name| !name.is_empty()).unwrap_or("problem".to_string());
    Ok((
        short_name.unwrap_or(format!("{judge}/{title_slug}").trim_start_matches('/').to_string()),
        draft,
    ))
}

fn read_limits(problem: &Value, draft: &mut Draft) {
    // Tools that pass the JSON on may write a number as text.
    let amount = |key: &str, default: f64| match &problem[key] {
        Value::Null => Ok(default),
        stated => {
            let from_text = stated.as_str().and_then(|text| text.trim().parse().ok());
            stated.as_f64().or(from_text).with_context(|| {
                format!("`{key}` is {}, which is no number", brief(stated.to_string(), 40))
            })
        }
    };
    match amount("timeLimit", 1000.0).and_then(|ms| parse_duration(&format!("{}ms", ms.ceil()))) {
        Ok(limit) => draft.settings.time_limit = limit,
        Err(error) => draft.note(Note::DefaultLimit { limit: "time", error: error.to_string() }),
    }
    match amount("memoryLimit", 1024.0).and_then(|mib| format!("{mib}MiB").parse::<Size>()) {
        Ok(limit) => draft.settings.memory_limit = limit,
        Err(error) => draft.note(Note::DefaultLimit { limit: "memory", error: error.to_string() }),
    }
}

fn add_samples(problem: &Value, draft: &mut Draft) -> Result<()> {
    let samples = problem["tests"].as_array().map_or(&[][..], Vec::as_slice);
    for (number, sample) in (1..).zip(samples) {
        if draft.settings.interactive {
            let [read, written] = ["input", "output"]
                .map(|key| with_blank_lines(sample[key].as_str().unwrap_or_default()));
            let name = format!("tests/sample-{number}.{}", transcript::EXTENSION);
            draft.write(&name, transcript::of_sides(&read, &written))?;
            continue;
        }
        for (key, extension) in [("input", "in"), ("output", "out")] {
            if let Some(text) = sample[key].as_str() {
                draft
                    .write(&format!("tests/sample-{number}.{extension}"), with_blank_lines(text))?;
            }
        }
    }
    if samples.is_empty() {
        draft.note(Note::NoSamples);
    }
    Ok(())
}

/// Old versions of the extension send a page's `&nbsp;` in place of an empty line.
fn with_blank_lines(text: &str) -> String {
    let without_nbsp = |line: &str| match line.trim() {
        "&nbsp;" => line.replace("&nbsp;", ""),
        _ => line.to_string(),
    };
    text.split_inclusive('\n').map(without_nbsp).collect()
}

/// The file that the solution uses in place of standard input or output, if there is one.
fn stream_file(stream: &Value, which: &'static str, draft: &mut Draft) -> Option<FileName> {
    let name = stream["fileName"].as_str().and_then(|name| FileName::new(name).ok());
    let kind = stream["type"].as_str().filter(|kind| !kind.starts_with("std"))?;
    if name.is_none() {
        draft.note(Note::NamelessStream { stream: which, kind: kind.to_string() });
    }
    name
}

/// A short name such as `cf1234/a` or `abc300/a`, for the judges whose links name the contest.
fn well_known_name(url: &str, title: &str) -> Option<String> {
    let path: Vec<&str> =
        url.split(['?', '#']).next()?.split('/').filter(|part| !part.is_empty()).skip(1).collect();
    let (host, path) = path.split_first()?;
    let letter =
        title.split_once(['.', ' ']).map(|(letter, _)| letter).filter(|letter| letter.len() <= 3);
    let (group, problem) = match path {
        ["problemset", "problem", contest, problem]
        | [.., "contest" | "gym", contest, "problem", problem]
            if host.contains("codeforces") =>
        {
            (format!("cf{contest}"), *problem)
        }
        [.., "contest" | "gym", contest, _] if host.contains("codeforces") => {
            (format!("cf{contest}"), letter?)
        }
        ["contests", contest, "tasks", task] if host.contains("atcoder") => {
            (contest.to_string(), letter.or(task.rsplit('_').next())?)
        }
        [contest, "problems", problem] if host.contains("codechef") => {
            (contest.to_string(), *problem)
        }
        [.., "problems" | "problems-old", problem] if host.contains("codechef") => {
            ("codechef".to_string(), *problem)
        }
        _ => return None,
    };
    let [group, problem] = [group.as_str(), problem].map(slug);
    (!group.is_empty() && !problem.is_empty()).then(|| format!("{group}/{problem}"))
}
