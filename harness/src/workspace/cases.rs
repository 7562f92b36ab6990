//! Finds the cases in a folder, however their files were named.

use super::Warning;
use super::fields::TomlFile;
use crate::base::files::files_below;
use crate::base::paths::{relative_name, shown};
use crate::base::text::natural_order;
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
    /// Files that are part of no case, each with its part in one.
    strays: Vec<(PathBuf, Role)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Answer,
    /// `01` or `1.txt`: an input if something answers it.
    Unmarked,
}

/// A way to read a file's path: the name of its case, and its part in it.
type Reading = fn(&str) -> Option<(String, Role)>;

impl Cases {
    pub fn find(folder: &Path) -> Result<Cases> {
        Ok(Cases::among(folder, files_below(folder)?))
    }

    pub fn among(folder: &Path, mut files: Vec<PathBuf>) -> Cases {
        let mut found = Cases::default();
        files.retain(|path| {
            !NOTE_EXTENSIONS
                .iter()
                .any(|note| path.extension().is_some_and(|extension| extension == *note))
        });
        // The plainest readings go first, so that no guess splits `input_big.in` from
        // `input_big.out`.
        for reading in [by_extension, by_folder, by_guess] {
            files = found.pair(folder, files, reading);
        }
        for path in files {
            let relative = relative_name(folder, &path);
            match by_extension(&relative).or_else(|| by_guess(&relative)) {
                Some((name, Role::Input)) => {
                    found.cases.push(Case { name, input: path, answers: Box::default() })
                }
                Some((_, Role::Answer)) => found.strays.push((path, Role::Answer)),
                _ if relative.to_lowercase().starts_with("readme") => {}
                _ => found.strays.push((path, Role::Unmarked)),
            }
        }
        found.cases.sort_by(|a, b| natural_order(&a.name, &b.name));
        // `1.in` and `input1.txt` would both be `1`.
        let namesakes =
            found.cases.chunk_by_mut(|a, b| a.name == b.name).flat_map(|same| &mut same[1..]);
        namesakes.for_each(|case| case.name = relative_name(folder, &case.input));
        found.cases.sort_by(|a, b| natural_order(&a.name, &b.name));
        found
    }

    /// Adds the inputs that have an answer by this reading, and returns the other files.
    fn pair(&mut self, folder: &Path, files: Vec<PathBuf>, reading: Reading) -> Vec<PathBuf> {
        let mut read = Vec::new();
        let mut others = Vec::new();
        for path in files {
            match reading(&relative_name(folder, &path)) {
                Some((name, role)) => read.push((name, role, path)),
                None => others.push(path),
            }
        }
        read.sort_by(|a, b| a.0.cmp(&b.0));
        for group in read.chunk_by_mut(|a, b| a.0 == b.0) {
            let has = |wanted: Role| group.iter().any(|(_, role, _)| *role == wanted);
            let input_role = has(Role::Answer)
                .then_some(if has(Role::Input) { Role::Input } else { Role::Unmarked })
                .filter(|&role| has(role));
            // With cpbooster, `x.out1` beside `x.ans1` is a program's old output.
            let is_numbered = |path: &Path, word: &str| {
                path.extension()
                    .and_then(|end| end.to_str()?.strip_prefix(word)?.parse::<u32>().ok())
                    .is_some()
            };
            let has_ans = group.iter().any(|(.., path)| is_numbered(path, "ans"));
            let answers = group.iter().filter(|(_, role, path)| {
                *role == Role::Answer && !(has_ans && is_numbered(path, "out"))
            });
            let answers: Box<[PathBuf]> = answers.map(|(.., path)| path.clone()).collect();
            for (name, role, path) in group {
                let name = std::mem::take(name);
                let path = std::mem::take(path);
                if Some(*role) == input_role {
                    self.cases.push(Case { name, input: path, answers: answers.clone() });
                } else if input_role.is_none() || *role != Role::Answer {
                    others.push(path);
                }
            }
        }
        others
    }

    pub fn strays(&self) -> impl Iterator<Item = &Path> {
        self.strays.iter().map(|(path, _)| path.as_path())
    }

    pub fn warnings(&self) -> Vec<Warning> {
        const NAMED: usize = 10;
        let named = self.strays.iter().take(NAMED).map(|(path, role)| match role {
            Role::Answer => Warning::LoneAnswer(path.clone()),
            _ => Warning::StrayFile(path.clone()),
        });
        let more = self.strays.len().saturating_sub(NAMED);
        named.chain((more > 0).then_some(Warning::MoreStrayFiles(more))).collect()
    }
}

fn role_of(word: &str) -> Option<Role> {
    let is_in = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    is_in(&INPUT_WORDS).then_some(Role::Input).or(is_in(&ANSWER_WORDS).then_some(Role::Answer))
}

fn without_txt(mut name: &str) -> &str {
    while let Some((stem, _)) =
        name.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("txt"))
    {
        name = stem;
    }
    name.trim_end()
}

/// `1.in`, `1.ans`, `1.in.txt`, `01.a`, `x.in1`.
fn by_extension(path: &str) -> Option<(String, Role)> {
    let (stem, extension) = without_txt(path).rsplit_once('.')?;
    let word = extension.trim_end_matches(|c: char| c.is_ascii_digit());
    let role = match word {
        "a" => Role::Answer,
        "recipe" => Role::Input,
        _ => role_of(word)?,
    };
    Some((format!("{stem}{}", &extension[word.len()..]), role))
}

/// `in/1.txt` and `out/1.txt`.
fn by_folder(path: &str) -> Option<(String, Role)> {
    let mut parts: Vec<&str> = without_txt(path).split('/').collect();
    let place = parts[..parts.len() - 1].iter().position(|part| role_of(part).is_some())?;
    let role = role_of(parts.remove(place))?;
    Some((parts.join("/"), role))
}

/// Drops whatever tells a role, from the folders and from the name.
fn by_guess(path: &str) -> Option<(String, Role)> {
    let (path, folder_role) = by_folder(path)
        .map_or((without_txt(path).to_string(), None), |(rest, role)| (rest, Some(role)));
    let (folders, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let (stem, role) = match (file.split_once('.'), by_extension(file)) {
        (Some(("I", number)), None) => (number.to_string(), Role::Input),
        (Some(("O", number)), None) => (number.to_string(), Role::Answer),
        // `input1.in` goes with `output1.out`.
        (_, Some((stem, role))) => (
            by_word(&stem).filter(|(_, other)| *other == role).map_or(stem, |(stem, _)| stem),
            role,
        ),
        _ => by_word(file)
            .filter(|(_, role)| folder_role.is_none_or(|folder| folder == *role))
            .unwrap_or((file.to_string(), folder_role.unwrap_or(Role::Unmarked))),
    };
    let name = format!("{folders}{stem}");
    Some((if name.is_empty() { "input" } else { name.trim_end_matches('/') }.to_string(), role))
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case as `name=input>answers`, and the warnings.
    fn paired(files: &str) -> (String, Vec<Warning>) {
        let found = Cases::among("".as_ref(), files.split(' ').map(PathBuf::from).collect());
        let show = |case: &Case| {
            let answers: Vec<_> = case.answers.iter().map(|path| path.to_string_lossy()).collect();
            format!("{}={}>{}", case.name, case.input.display(), answers.join("+"))
        };
        (found.cases.iter().map(show).collect::<Vec<_>>().join(" "), found.warnings())
    }

    #[test]
    fn files_pair_up_however_they_are_named() {
        for (files, cases) in [
            ("10.in 10.out 2.in 2.ans", "2=2.in>2.ans 10=10.in>10.out"),
            ("1.in 1.ans 1.out", "1=1.in>1.ans+1.out"),
            ("1.in.txt 1.out.txt", "1=1.in.txt>1.out.txt"),
            ("input1.txt output1.txt", "1=input1.txt>output1.txt"),
            ("in/a.txt out/a.txt", "a=in/a.txt>out/a.txt"),
            ("01 01.a", "01=01>01.a"),
            ("I.1 O.1", "1=I.1>O.1"),
            ("x.in1 x.ans1 x.out1", "x1=x.in1>x.ans1"),
            ("input_big.in input_big.out", "input_big=input_big.in>input_big.out"),
            ("big.recipe notes.md README", "big=big.recipe>"),
            ("1.in input1.txt", "1=input1.txt> 1.in=1.in>"),
        ] {
            assert_eq!(paired(files), (cases.to_string(), Vec::new()));
        }
    }

    #[test]
    fn what_is_part_of_no_case_is_named() {
        let warnings =
            vec![Warning::LoneAnswer("2.out".into()), Warning::StrayFile("3.inn".into())];
        assert_eq!(paired("2.out 3.inn"), (String::new(), warnings));
    }
}
