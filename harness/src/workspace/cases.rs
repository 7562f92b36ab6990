//! Finds the cases in a folder, however their files were named.

use super::fields::TomlFile;
use crate::files::{files_below, relative_name, shown};
use crate::text::natural_order;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

const INPUT_WORDS: [&str; 4] = ["in", "input", "inputs", "inp"];
const ANSWER_WORDS: [&str; 9] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected", "sol", "ok"];
/// Notes that sit beside cases.
const NOTE_EXTENSIONS: [&str; 9] =
    ["md", "desc", "hint", "interaction", "yaml", "png", "jpg", "svg", "pdf"];

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    /// Several files may claim to be the answer; they have to agree.
    pub answers: Box<[PathBuf]>,
}

impl Case {
    pub fn is_recipe(&self) -> bool {
        self.input.extension().is_some_and(|extension| extension == "recipe")
    }
}

/// A case that is made when it is needed.
pub struct Recipe {
    pub seed: u64,
    /// `None` is the largest.
    pub size: Option<u64>,
    /// The solution whose output is the answer, relative to the problem's folder.
    pub answer: Option<String>,
}

impl Recipe {
    pub fn read(path: &Path) -> Result<Recipe> {
        let file = TomlFile::read(path)?;
        let fields = file.root();
        fields.allow_only(&["seed", "size", "answer"], (&[], ""))?;
        let seed = fields.count("seed")?.with_context(|| {
            format!("{}: a recipe needs a line such as `seed = 1`", shown(path))
        })?;
        Ok(Recipe { seed, size: fields.count("size")?, answer: fields.text("answer")? })
    }
}

#[derive(Default)]
pub struct Cases {
    /// In natural order.
    pub cases: Vec<Case>,
    /// Files that are part of no case, each with the reason.
    pub strays: Vec<(PathBuf, &'static str)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Answer,
    /// `01` or `1.txt`: an input if something answers it.
    Unmarked,
}

/// Where a file's name tells its role. If `1.in` and `input1.txt` both exist, like pairs with like.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Extension,
    Word,
    Folder,
}

impl Cases {
    pub fn find(folder: &Path) -> Result<Cases> {
        let (mut found, mut files) = (Cases::default(), Vec::new());
        for path in files_below(folder)? {
            let relative = relative_name(folder, &path);
            let is_note = NOTE_EXTENSIONS
                .iter()
                .any(|note| path.extension().is_some_and(|extension| extension == *note));
            if !is_note && !relative.to_lowercase().starts_with("readme") {
                let (name, role, style) = classify(&relative);
                files.push((name, (role, style, path)));
            }
        }
        files.sort_by(|a, b| a.0.cmp(&b.0));
        let mut files = files.into_iter().peekable();
        while let Some((name, first)) = files.next() {
            let others = std::iter::from_fn(|| files.next_if(|(other, _)| *other == name))
                .map(|(_, file)| file);
            found.pair(folder, &name, [first].into_iter().chain(others).collect());
        }
        found.cases.sort_by(|a, b| natural_order(&a.name, &b.name));
        Ok(found)
    }

    fn pair(&mut self, folder: &Path, name: &str, mut files: Vec<(Role, Style, PathBuf)>) {
        // With cpbooster, `x.out1` beside `x.ans1` is a program's old output.
        let has_numbered = |path: &Path, word: &str| {
            path.extension().is_some_and(|end| {
                end.len() > word.len()
                    && end.to_string_lossy().trim_end_matches(|c: char| c.is_ascii_digit()) == word
            })
        };
        if files.iter().any(|(.., path)| has_numbered(path, "ans")) {
            files.retain(|(.., path)| !has_numbered(path, "out"));
        }
        let has = |wanted: Role| files.iter().any(|(role, ..)| *role == wanted);
        let input_role =
            if has(Role::Answer) && !has(Role::Input) { Role::Unmarked } else { Role::Input };
        let inputs: Vec<&(Role, Style, PathBuf)> =
            files.iter().filter(|(role, ..)| *role == input_role).collect();
        let first = self.cases.len();
        for (_, style, input) in &inputs {
            let answers = files.iter().filter(|(role, other, _)| {
                *role == Role::Answer && (inputs.len() == 1 || other == style)
            });
            let name =
                if inputs.len() == 1 { name.to_string() } else { relative_name(folder, input) };
            self.cases.push(Case {
                name,
                input: input.clone(),
                answers: answers.map(|(.., path)| path.clone()).collect(),
            });
        }
        for (role, _, path) in &files {
            if !self.cases[first..]
                .iter()
                .any(|case| case.input == *path || case.answers.contains(path))
            {
                let reason = if *role == Role::Answer {
                    "it is an answer with no input beside it"
                } else {
                    "a case is NAME.in with NAME.out"
                };
                self.strays.push((path.clone(), reason));
            }
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        const SHOWN: usize = 10;
        let mut warnings: Vec<String> = self
            .strays
            .iter()
            .take(SHOWN)
            .map(|(path, reason)| format!("{} is not used: {reason}", shown(path)))
            .collect();
        warnings.extend(
            (self.strays.len() > SHOWN)
                .then(|| format!("{} more files are not used", self.strays.len() - SHOWN)),
        );
        warnings
    }
}

fn role_of(word: &str) -> Option<Role> {
    let is_in = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    is_in(&INPUT_WORDS).then_some(Role::Input).or(is_in(&ANSWER_WORDS).then_some(Role::Answer))
}

/// The name of the case that a file would belong to, and its part in it.
fn classify(relative: &str) -> (String, Role, Style) {
    let (folders, file) = relative.rsplit_once('/').unwrap_or(("", relative));
    let folder_role = folders.rsplit('/').find_map(role_of);
    let mut file = file.trim();
    while let Some((stem, _)) =
        file.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("txt"))
    {
        file = stem;
    }
    let (stem, role, style) = match (by_extension(file), by_word(file), folder_role) {
        (Some((stem, role)), ..) => (stem, role, Style::Extension),
        (None, Some((stem, role)), folder) if folder.is_none_or(|folder| folder == role) => {
            (stem, role, Style::Word)
        }
        (.., Some(role)) => (file.to_string(), role, Style::Folder),
        _ => (file.to_string(), Role::Unmarked, Style::Extension),
    };
    let parts =
        folders.split('/').filter(|folder| role_of(folder).is_none()).chain([stem.as_str()]);
    let name = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
    (if name.is_empty() { "input".to_string() } else { name }, role, style)
}

fn by_extension(file: &str) -> Option<(String, Role)> {
    let (stem, extension) = file.rsplit_once('.')?;
    let word = extension.trim_end_matches(|c: char| c.is_ascii_digit());
    let role = match (stem, word) {
        ("I", "") => return Some((extension.to_string(), Role::Input)),
        ("O", "") => return Some((extension.to_string(), Role::Answer)),
        (_, "a") => Role::Answer,
        (_, "recipe") => Role::Input,
        _ => role_of(word)?,
    };
    // `input1.in` goes with `output1.out`, but `plug-in.in` with `plug-in.out`.
    let stem = by_word(stem)
        .filter(|_| ["input", "output"].iter().any(|word| stem.to_lowercase().starts_with(word)))
        .map_or(stem.to_string(), |(stem, _)| stem);
    Some((format!("{stem}{}", &extension[word.len()..]), role))
}

/// `input1`, `a_output0`, `sampleInput`, `1-in`.
fn by_word(file: &str) -> Option<(String, Role)> {
    let is_separator = |c: char| "-_ .".contains(c);
    let mut end = file.len();
    for run in file.rsplit(|c: char| !c.is_ascii_alphabetic()) {
        let tail = run.rfind(|c: char| c.is_ascii_uppercase()).map_or(run, |at| &run[at..]);
        if let Some((word, role)) =
            [run, tail].into_iter().find_map(|word| Some((word, role_of(word)?)))
        {
            let before = file[..end - word.len()].trim_end_matches(is_separator);
            let before =
                before.strip_suffix("expected").unwrap_or(before).trim_end_matches(is_separator);
            let parts = [before, file[end..].trim_start_matches(is_separator)];
            return Some((
                parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-"),
                role,
            ));
        }
        end -= run.len();
        end -= file[..end].chars().next_back().map_or(0, char::len_utf8);
    }
    None
}
