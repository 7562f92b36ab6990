//! Translates Polygon packages.

mod cases;
mod keys;

use super::{Translated, fingerprint, inside, named_like};
use crate::base::files::{entries, read_text};
use crate::base::paths::name_of;
use crate::base::text::slug;
use crate::base::text::tex;
use crate::base::units::parse_duration;
use crate::base::verdict::Verdict;
use crate::base::verdict::Verdict::*;
use crate::compare::{Mode, Rules};
use crate::session::Session;
use crate::workspace::{Draft, Expectation, FileName, Note, ProgramSettings};
use anyhow::{Context, Result, bail};
use roxmltree::{Document, Node};
use std::path::{Path, PathBuf};

/// The XML parser is recursive, so the depth is checked before parsing.
const MAX_DEPTH: i32 = 64;

/// A file with one of these names would be mistaken for one of the problem's programs.
const RESERVED_STEMS: [&str; 8] =
    ["main", "brute", "reference", "gen", "finish", "checker", "interactor", "validator"];

struct Package<'a> {
    root: &'a Path,
    problem: Node<'a, 'a>,
}

/// The elements at the end of a path such as `assets/checker`.
fn elements<'a>(from: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![from], |nodes, name| {
        nodes.iter().flat_map(Node::children).filter(|node| node.has_tag_name(name)).collect()
    })
}

fn text_of<'a>(from: Node<'a, 'a>, path: &str) -> Option<&'a str> {
    elements(from, path).first()?.text().map(str::trim)
}

/// Polygon's name for a program's language, such as `cpp.g++17`.
fn language_of<'a>(element: Node<'a, 'a>) -> &'a str {
    elements(element, "source")
        .first()
        .and_then(|source| source.attribute("type"))
        .unwrap_or_default()
}

/// The name of an element's file, with `.py2` for Python 2.
fn program_name(element: Node, file: &Path) -> String {
    let is_python2 = matches!(language_of(element), "python.2" | "python.pypy2");
    name_of(&if is_python2 { file.with_extension("py2") } else { file.to_path_buf() })
}

pub fn translate<'a>(session: &Session<'a>, root: &Path) -> Result<Translated<'a>> {
    let text = read_text(&root.join("problem.xml"))?;
    let mut depth = 0;
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        depth += if tag.starts_with('/') { -1 } else { i32::from(!tag.trim_end().ends_with("/>")) };
        anyhow::ensure!(depth <= MAX_DEPTH, "problem.xml is nested over {MAX_DEPTH} deep");
    }
    let document = Document::parse(&text).context("problem.xml")?;
    let package = Package { root, problem: document.root_element() };
    let mut draft = Draft::new(session.workspace)?;
    keys::account_for(package.problem, "", &mut draft);
    let names = elements(package.problem, "names/name");
    let name = names.iter().min_by_key(|name| name.attribute("language") != Some("english"));
    draft.settings.title = name.and_then(|name| name.attribute("value")).map(str::to_string);
    draft.settings.source = package.problem.attribute("url").map(str::to_string);
    draft.settings.tags = elements(package.problem, "tags/tag")
        .iter()
        .filter_map(|tag| tag.attribute("value"))
        .map(str::to_string)
        .collect();

    // Codeforces defines `ONLINE_JUDGE`, and the jury's solutions may rely on that.
    draft.settings.online_judge = true;

    let testset = package.read_judging(&mut draft)?;
    package.add_programs(&mut draft)?;
    let problem = draft.as_problem()?;
    for program in ["checker", "interactor"].into_iter().filter_map(|role| problem.program(role)) {
        let is_unknown = session.workspace.languages.by_extension(program).is_none();
        if is_unknown {
            draft.note(Note::UnknownLanguage(name_of(program)));
        }
    }
    package.add_statement(
        &mut draft,
        name.and_then(|name| name.attribute("language")).unwrap_or("english"),
    )?;
    package.add_cases(session, testset, &mut draft)?;
    let address = draft.settings.source.as_ref().map(|url| {
        crate::base::cache::key([url, &draft.settings.title.clone().unwrap_or_default()])
    });
    draft.origin = Some(address.map_or_else(|| fingerprint(&draft), Ok)?);
    let name = package.problem.attribute("short-name").or(draft.settings.title.as_deref());
    Ok((slug(name.unwrap_or_default()), draft))
}

impl<'a> Package<'a> {
    /// The file of an element's `source`.
    fn source(&self, element: Node<'a, 'a>) -> Result<Option<PathBuf>> {
        elements(element, "source")
            .first()
            .and_then(|source| source.attribute("path"))
            .map(|path| inside(self.root, path))
            .transpose()
    }

    /// Copies an element's program to `name`, and records its language if the extension does not
    /// give it.
    fn copy_program(
        &self,
        element: Node<'a, 'a>,
        file: &Path,
        name: String,
        draft: &mut Draft,
    ) -> Result<()> {
        draft.copy(&name, file)?;
        let language = match language_of(element) {
            "python.2" | "python.pypy2" if !name.ends_with(".py2") => "python2",
            kind if kind.starts_with("python.pypy3") => "pypy",
            _ => return Ok(()),
        };
        let program = ProgramSettings { language: Some(language.to_string()), entrypoint: None };
        draft.settings.programs.push((name, program));
        Ok(())
    }

    /// Where a solution is kept in the problem's folder, below `submissions/`.
    fn submission_name(&self, solution: Node<'a, 'a>, file: &Path) -> String {
        let (folder, _) = folder_for(solution.attribute("tag").unwrap_or_default());
        format!("{folder}/{}", program_name(solution, file))
    }

    /// Reads the limits and the names of the input and output files. Returns the test set to
    /// import.
    fn read_judging(&self, draft: &mut Draft) -> Result<Node<'a, 'a>> {
        let mut testsets = elements(self.problem, "judging/testset");
        testsets.sort_by_key(|testset| testset.attribute("name") != Some("tests"));
        let (&testset, others) =
            testsets.split_first().context("problem.xml has no <testset> in <judging>")?;
        for other in others {
            draft.leave_out(
                format!("the test set `{}`", other.attribute("name").unwrap_or_default()),
                None,
            );
        }
        let judging = testset.parent().unwrap_or(testset);
        let file = |key: &str| {
            judging
                .attribute(key)
                .filter(|name| !["", "stdin", "stdout"].contains(name))
                .map(FileName::new)
                .transpose()
                .with_context(|| format!("problem.xml: {key}"))
        };
        draft.settings.input_file = file("input-file")?;
        draft.settings.output_file = file("output-file")?;
        if let Some(limit) = text_of(testset, "time-limit") {
            draft.settings.time_limit =
                parse_duration(&format!("{limit}ms")).context("problem.xml: time-limit")?;
        }
        if let Some(limit) = text_of(testset, "memory-limit") {
            draft.settings.memory_limit =
                format!("{limit}B").parse().context("problem.xml: memory-limit")?;
        }
        if judging.attribute("run-count").is_some_and(|count| count != "1") {
            draft.refuse_to_judge(
                "it is a multi-pass problem, which runs the solution twice".to_string(),
            );
        }
        Ok(testset)
    }

    fn add_programs(&self, draft: &mut Draft) -> Result<()> {
        self.add_resources(draft)?;
        self.add_checker_and_interactor(draft)?;
        self.add_validators(draft)?;
        self.add_solutions(draft)
    }

    /// Copies the headers and Python modules that the programs may need.
    fn add_resources(&self, draft: &mut Draft) -> Result<()> {
        for resource in elements(self.problem, "files/resources/file") {
            let path = resource.attribute("path").unwrap_or_default();
            let file = inside(self.root, path)?;
            let name = name_of(Path::new(path));
            let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
            match extension {
                _ if resource.has_attribute("for-types") => {
                    draft.refuse_to_judge(format!("solutions are built together with {path}"))
                }
                "h" | "hpp" => {}
                "py" if file.is_file() && !RESERVED_STEMS.contains(&stem) => {
                    draft.copy(&name, &file)?
                }
                "tex" | "ftl" | "sty" => draft.leave_out_harmless(path.to_string()),
                _ => draft.leave_out(path, Some("a program that needs it will fail")),
            }
        }
        for header in entries(&self.root.join("files"))?.iter().filter(|file| {
            file.extension().is_some_and(|extension| extension == "h" || extension == "hpp")
        }) {
            draft.copy(&name_of(header), header)?;
        }
        Ok(())
    }

    fn add_checker_and_interactor(&self, draft: &mut Draft) -> Result<()> {
        for (path, role) in [("assets/checker", "checker"), ("assets/interactor", "interactor")] {
            for element in elements(self.problem, path) {
                let source = self.source(element)?.filter(|file| file.is_file());
                let stock_rules = element.attribute("name").and_then(stock_checker);
                match (source, stock_rules) {
                    _ if element.attribute("type").is_some_and(|kind| kind != "testlib") => draft
                        .refuse_to_judge(format!("its {role} does not follow testlib's protocol")),
                    (Some(file), _) => {
                        self.copy_program(element, &file, named_like(role, &file), draft)?
                    }
                    (None, Some(rules)) => draft.settings.compare = rules,
                    (None, None) => bail!("the source of its {role} is missing"),
                }
            }
        }
        Ok(())
    }

    fn add_validators(&self, draft: &mut Draft) -> Result<()> {
        for validator in elements(self.problem, "assets/validators/validator") {
            if let Some(file) = self.source(validator)? {
                self.copy_program(
                    validator,
                    &file,
                    format!("validators/{}", name_of(&file)),
                    draft,
                )?;
            }
        }
        Ok(())
    }

    fn add_solutions(&self, draft: &mut Draft) -> Result<()> {
        for solution in elements(self.problem, "assets/solutions/solution") {
            let Some(file) = self.source(solution)? else { continue };
            let tag = solution.attribute("tag").unwrap_or_default();
            let (folder, expectation) = folder_for(tag);
            let name = self.submission_name(solution, &file);
            self.copy_program(solution, &file, format!("submissions/{name}"), draft)?;
            if folder == "other" {
                draft.note(Note::NoExpectation(format!("{}, tagged `{tag}`,", name_of(&file))));
            }
            draft.settings.submissions.extend(expectation.map(|expectation| (name, expectation)));
        }
        Ok(())
    }

    fn add_statement(&self, draft: &mut Draft, language: &str) -> Result<()> {
        let part = |path: String| {
            Ok::<_, anyhow::Error>(
                read_text(&inside(self.root, &path)?).ok().filter(|text| !text.trim().is_empty()),
            )
        };
        let mut sections = String::new();
        for (file, heading) in [
            ("legend", ""),
            ("input", "Input"),
            ("output", "Output"),
            ("interaction", "Interaction"),
            ("scoring", "Scoring"),
            ("notes", "Notes"),
        ] {
            if let Some(text) = part(format!("statement-sections/{language}/{file}.tex"))? {
                sections += &if heading.is_empty() {
                    text
                } else {
                    format!("\n\\section{{{heading}}}\n{text}")
                };
            }
        }
        let pdf = inside(self.root, &format!("statements/.pdf/{language}/problem.pdf"))?;
        if pdf.is_file() {
            draft.copy("statement.pdf", &pdf)?;
        }
        let whole = part(format!("statements/{language}/problem.tex"))?.map(|text| {
            ["Input", "Output"].iter().fold(text, |text, word| {
                text.replace(&format!("\\{word}File"), &format!("\\section{{{word}}}"))
            })
        });
        match Some(sections).filter(|text| !text.is_empty()).or(whole) {
            Some(text) => {
                let title = draft.settings.title.as_deref().unwrap_or_default();
                let heading = crate::workspace::scaffold::statement(title, None);
                draft.write("statement.md", heading + "\n" + &tex::to_markdown(&text))?
            }
            None => draft.note(Note::NoStatement),
        }
        Ok(())
    }
}

/// The folder for a solution with this tag, and what is expected if the folder does not say.
fn folder_for(tag: &str) -> (&'static str, Option<Expectation>) {
    let expect = |required: &[Verdict], permitted: &[Verdict]| {
        Some(Expectation { required: required.to_vec(), permitted: permitted.to_vec() })
    };
    match tag {
        "main" | "accepted" => ("accepted", None),
        "wrong-answer" | "presentation-error" => ("wrong_answer", None),
        "time-limit-exceeded" => ("time_limit_exceeded", None),
        "memory-limit-exceeded" => ("memory_limit_exceeded", None),
        "time-limit-exceeded-or-accepted" => {
            ("time_limit_exceeded", expect(&[], &[Accepted, TimeLimit]))
        }
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            ("time_limit_exceeded", expect(&[TimeLimit, MemoryLimit], &[Accepted]))
        }
        "rejected" => ("rejected", None),
        _ => ("other", None),
    }
}

/// The rules that replace one of testlib's standard checkers, if the package lacks its source.
fn stock_checker(name: &str) -> Option<Rules> {
    let within = |error: f64| Rules::default().within(error);
    Some(match name.strip_prefix("std::")?.trim_end_matches(".cpp") {
        "wcmp" | "ncmp" | "icmp" | "hcmp" => Rules::default(),
        "lcmp" => Rules { mode: Mode::Lines, ..Rules::default() },
        "yesno" | "nyesno" => Rules { ignore_case: true, ..Rules::default() },
        "rcmp4" => within(1e-4),
        "rcmp6" | "dcmp" => within(1e-6),
        "rcmp9" => within(1e-9),
        _ => return None,
    })
}
