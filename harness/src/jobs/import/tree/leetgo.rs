//! Imports leetgo's folder for a question: `testcases.txt`, a solution and perhaps
//! `question.md`.

use super::Tree;
use crate::base::files::{entries, read_source, read_text};
use crate::base::paths::name_of;
use crate::base::text::slug;
use crate::jobs::create::leetcode_solution;
use crate::jobs::paste::apply_judging_rules;
use crate::leetcode::dialect_for;
use crate::page::{Example, Judging, Page, Reason};
use crate::workspace::{Draft, Note};
use anyhow::Result;
use std::path::Path;

/// The comments between which leetgo keeps the code that is submitted.
const MARKS: [&str; 2] = ["@lc code=begin", "@lc code=end"];

impl Tree<'_, '_> {
    pub(super) fn read_leetgo(&mut self, folder: &Path) -> Result<()> {
        let file = folder.join("testcases.txt");
        let text = if self.is_usable_file(&file) { read_text(&file)? } else { String::new() };
        let cases = cases(&text);
        if cases.is_empty() {
            return Ok(());
        }
        let mut draft = self.draft()?;
        let examples: Vec<Example> =
            cases.iter().cloned().map(|[input, answer]| Example { input, answer }).collect();
        for (number, [input, answer]) in (1..).zip(cases) {
            draft.write(&format!("tests/sample-{number}.in"), input)?;
            if !answer.is_empty() {
                draft.write(&format!("tests/sample-{number}.out"), answer)?;
            }
        }
        let is_solution = |path: &&_| name_of(path).to_lowercase().starts_with("solution.");
        let mut inside = entries(folder)?;
        inside.retain(|path| self.is_usable_file(path));
        let source = inside.iter().map(|path| path.as_path()).find(is_solution);
        let code = source.map(read_source).transpose()?.unwrap_or_default();
        let statement = inside.iter().find(|path| name_of(path) == "question.md");
        let statement = statement.map(|file| read_text(file)).transpose()?;
        take_statement(&mut draft, statement, &code, &examples)?;
        let folder_name = if folder == self.root && name_of(folder) == "spare" {
            self.stem
        } else {
            &name_of(folder)
        };
        let mut name = format!("leetcode/{}", slug(folder_name));
        if let Some(source) = source {
            draft.sources.push(source.to_path_buf());
            let extension = source.extension().unwrap_or_default().to_string_lossy();
            let languages = &self.session.workspace.languages;
            let language =
                languages.by_extension(source).filter(|language| dialect_for(language).is_ok());
            let solution = language
                .map(|language| leetcode_solution(languages, &submitted(&code), Some(language)));
            match solution {
                Some(Ok(solution)) => draft.write(&solution.file_name, solution.text)?,
                refusal => {
                    let other = format!("LeetCode's style is not judged in a .{extension} file");
                    let reason =
                        refusal.and_then(Result::err).map_or(other, |error| error.to_string());
                    draft.refuse_to_judge(reason.lines().next().unwrap_or_default().to_string());
                    draft.copy(&name_of(source), source)?;
                }
            }
            // leetgo has a folder for each language, so one question may come several times.
            name += &format!("-{extension}").replace("-rs", "");
        }
        draft.origin = Some(crate::base::cache::key([&name]));
        self.taken.insert(folder.to_path_buf());
        self.add(name, draft);
        Ok(())
    }
}

/// Each input with its answer. The list is empty if the text is not in leetgo's format.
fn cases(text: &str) -> Vec<[String; 2]> {
    let mut cases = Vec::<[String; 2]>::new();
    let mut side = 0;
    let lines = text.lines().map(str::trim);
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with("target_case:")) {
        match (line, cases.last_mut()) {
            ("input:", _) => {
                cases.push(Default::default());
                side = 0;
            }
            ("output:", _) => side = 1,
            (_, Some(case)) => case[side] += &format!("{line}\n"),
            (_, None) => break,
        }
    }
    cases
}

/// The code between the marks, preceded by the imports from `std` that come before them.
fn submitted(code: &str) -> String {
    let Some((head, rest)) = code.split_once(MARKS[0]) else { return code.to_string() };
    let body = rest
        .split_once(MARKS[1])
        .map_or(rest, |(body, _)| body.trim_end().trim_end_matches(['/', '#']));
    let imports = head.lines().filter(|line| line.starts_with("use std::") && line.ends_with(';'));
    format!("{}\n{}\n", Vec::from_iter(imports).join("\n"), body.trim()).trim_start().to_string()
}

/// Imports the statement, which is either `stated` or a comment in the code after the link.
fn take_statement(
    draft: &mut Draft,
    stated: Option<String>,
    code: &str,
    examples: &[Example],
) -> Result<()> {
    let head = code.split(MARKS[0]).next().unwrap_or_default();
    let comment = head.split_once("/*\n").and_then(|(_, rest)| rest.rsplit_once("*/"));
    let text = stated.or(comment.map(|(comment, _)| format!("# {comment}"))).unwrap_or_default();
    let mut words = head.split_whitespace().chain(text.split_whitespace());
    draft.settings.source =
        words.find(|word| word.starts_with("https://leetcode.")).map(Into::into);
    if text.is_empty() {
        draft.note(Note::NoStatement);
        return Ok(());
    }
    // The heading looks like `# [1. Two Sum][link] (Easy)`.
    let heading = text.lines().next().unwrap_or_default().trim_start_matches(['#', ' ', '[']);
    let title = heading.split("][link]").next().unwrap_or_default();
    draft.settings.title = Some(title.to_string());
    let judging = match Page::read(&text, true) {
        Ok(page) if !page.examples().is_empty() => page.judging,
        _ => Judging::of_function(&text, examples),
    };
    apply_judging_rules(&judging, &mut draft.settings);
    for Reason { key, sentence } in judging.reasons {
        draft.note(Note::RuleFromWording { key, sentence });
    }
    draft.write("statement.md", text)
}
