//! Reads every page in a folder, and prints one line for each: its id, its outcome and a digest of
//! all that was read. A change to a rule then shows as a diff. docs/testing.md has the method.

use anyhow::{Context, Result, bail};
use harness::base::files::read_text;
use harness::derive::{Derived, Gap, Obstacle};
use harness::leetcode::Editor;
use harness::page::Paste;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// What became of one page.
struct Reading {
    outcome: String,
    /// All that was read. It holds text of the page, so only its digest may be committed.
    details: Value,
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let shows_details = arguments.iter().any(|argument| argument == "--details");
    let folder = arguments.iter().find(|argument| !argument.starts_with("--"));
    let folder = Path::new(folder.context("name a folder of pages")?);
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    let mut times: Vec<Duration> = Vec::new();
    for path in pages_in(folder)? {
        let start = Instant::now();
        let Reading { outcome, details } = read(&path).unwrap_or_else(|error| Reading {
            outcome: "refused".into(),
            details: json!(error.to_string()),
        });
        times.push(start.elapsed());
        let id = path.file_stem().unwrap_or_default().to_string_lossy();
        if shows_details {
            println!("{}", json!({ "id": id, "outcome": outcome, "details": details }));
        } else {
            let digest = xxhash_rust::xxh3::xxh3_64(details.to_string().as_bytes()) as u32;
            println!("{id} {outcome} {digest:08x}");
        }
        *counts.entry(outcome).or_default() += 1;
    }
    times.sort();
    let count = |outcome: &str| counts.get(outcome).copied().unwrap_or(0);
    let batch_pages = times.len() - count("interactive");
    eprintln!(
        "{:.1}% of {batch_pages} read completely; median {:.1?}, slowest {:.1?}; {counts:?}",
        100.0 * count("complete") as f64 / batch_pages as f64,
        times.get(times.len() / 2).context("the folder has no page")?,
        times[times.len() - 1],
    );
    Ok(())
}

/// Every file is a page, except LeetCode's starting code, which lies beside its page as `ID.rs`.
fn pages_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir().with_context(|| folder.display().to_string())? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension != "rs"));
    paths.sort();
    Ok(paths)
}

fn read(path: &Path) -> Result<Reading> {
    let code = path.with_extension("rs");
    let editor = code.exists().then(|| Editor::parse(&read_text(&code)?)).transpose()?;
    let Paste { pages, failures } = Paste::read(&read_text(path)?, editor.is_some())?;
    let ([page], []) = (&pages[..], &failures[..]) else { bail!("it is not one problem's page") };
    let derived = page.describe(editor.as_ref().map(|editor| &editor.signature), &[]);
    let outcome = match &derived {
        Ok(Derived { gaps, .. }) if gaps.is_empty() => "complete",
        Ok(Derived { gaps, .. }) if gaps.iter().all(|gap| matches!(gap, Gap::Unread(_))) => {
            "unread"
        }
        Ok(_) => "guessed",
        Err(Obstacle::Interactive) => "interactive",
        Err(_) => "no-description",
    };
    let samples: Vec<Value> = page
        .samples()
        .map(|sample| json!(sample.as_ref().ok().map(|example| [&example.input, &example.answer])))
        .collect();
    let gaps: Vec<String> = match &derived {
        Ok(derived) => derived.gaps.iter().map(|gap| format!("{gap:?}")).collect(),
        Err(obstacle) => vec![format!("{obstacle:?}")],
    };
    let details = json!({
        "title": page.title,
        "samples": samples,
        "judging": format!("{:?}", page.judging),
        "input": derived.as_ref().ok().map(|derived| &derived.input),
        "gaps": gaps,
    });
    Ok(Reading { outcome: outcome.to_string(), details })
}
