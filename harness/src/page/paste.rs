//! Finds what a paste holds: one page or several, a judge's report, or a page and then a report.

use super::contents::Page;
use super::failure::{self, Failure};
use super::markdown::markdown_of;
use super::several;
use super::tags::is_document;
use anyhow::{Result, ensure};

/// A judge has fewer tests than this.
const MAX_FAILURES: usize = 500;

pub struct Paste {
    /// One for each problem. A report alone has one page, which is empty.
    pub pages: Vec<Page>,
    pub failures: Vec<Failure>,
}

impl Paste {
    /// `has_signature` says that the problem is known to be in LeetCode's style.
    pub fn read(pasted: &str, has_signature: bool) -> Result<Paste> {
        let text = markdown_of(pasted)?;
        // Markup in a report that was copied as text is data.
        let in_text = || failure::find(pasted, has_signature).filter(|_| !is_document(pasted));
        let Some((before, failures)) = in_text().or_else(|| failure::find(&text, has_signature))
        else {
            let read = |piece: &str| Page::of_markdown(piece, pasted, has_signature);
            let pages = several::pieces(&text)?.into_iter().map(read).collect::<Result<_>>()?;
            return Ok(Paste { pages, failures: Vec::new() });
        };
        ensure!(
            !failures.is_empty(),
            "every test in that report passed\n  help: copy it down to the test that failed"
        );
        ensure!(failures.len() <= MAX_FAILURES, "it has over {MAX_FAILURES} failures, the limit");
        // What stands above a report is most often the solution's code.
        let page = match Page::read(&before, has_signature) {
            Ok(page) if !page.examples().is_empty() => page,
            _ => Page::read("", has_signature)?,
        };
        Ok(Paste { pages: vec![page], failures })
    }
}
