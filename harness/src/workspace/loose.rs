//! A *loose* file: a source outside any problem, which is judged on the cases that lie near it.

use super::{Case, Cases, Workspace, current_folder, scaffold};
use crate::base::blob::Blob;
use crate::base::files::entries;
use crate::base::language::Languages;
use crate::base::paths::{name_of, real, user_cache};
use anyhow::{Result, anyhow};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const CASE_FOLDERS: [&str; 2] = ["test", "tests"];
/// A case that starts with one of these words is not taken to be named after such a source.
const GENERIC_STEMS: [&str; 11] = [
    "test", "sample", "example", "case", "in", "input", "data", "gen", "brute", "stress", "random",
];
/// The first bytes of ELF, Mach-O and Windows executables. `a.out` is often one, and not an answer.
const EXECUTABLE_MAGIC: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ\x90\0"];

impl Workspace {
    /// Finds the workspace for a command whose arguments may be source files. That is the first
    /// file's workspace, or else the current folder's, or else one in the user's cache.
    pub fn find_for(arguments: &[String]) -> Result<Workspace> {
        let here = current_folder()?;
        let as_file = |name: &String| real(here.join(name)).ok().filter(|path| path.is_file());
        let Some(file) = arguments.iter().find_map(as_file) else {
            let is_source =
                |name: &&String| Languages::default().by_extension(Path::new(name)).is_some();
            return Workspace::find().map_err(|error| match arguments.iter().find(is_source) {
                Some(name) => anyhow!("there is no file {name}"),
                None => error,
            });
        };
        let mut workspace = match Workspace::enclosing(&here, &here)? {
            Some(workspace) if file.starts_with(&workspace.root) => workspace,
            current => match Workspace::enclosing(&file, &here)?.or(current) {
                Some(workspace) => workspace,
                None => Workspace::in_user_cache(&here)?,
            },
        };
        let is_loose = |name: &&String| {
            as_file(name).is_some_and(|path| workspace.problem_at(&path).is_none())
                && !workspace.problems_folder().join(name).is_dir()
        };
        workspace.loose_files = arguments.iter().filter(is_loose).cloned().collect();
        Ok(workspace)
    }

    /// The workspace in which loose files are built if they are in no other. It is made on demand.
    fn in_user_cache(here: &Path) -> Result<Workspace> {
        let root = user_cache().join(format!("loose-{}", &scaffold::version()[..8]));
        if let Some(workspace) = Workspace::load(&root, here)? {
            return Ok(workspace);
        }
        // Another harness may be making it at the same time, so a failure here is not yet an error.
        let made = scaffold::workspace(&root, None);
        Workspace::load(&root, here)?.ok_or_else(|| {
            let reason = made.err().map(|error| format!(": {error:#}")).unwrap_or_default();
            anyhow!(
                "cannot make a folder to build in{reason}\n  \
                 help: set XDG_CACHE_HOME to one that you may write in"
            )
        })
    }

    pub fn is_loose(&self, name: &str) -> bool {
        self.loose_files.iter().any(|file| file == name)
    }
}

#[derive(Clone)]
pub struct LooseFile {
    pub path: PathBuf,
    /// The files beside it that are neither sources nor executables, and so may be cases.
    data: Vec<PathBuf>,
    /// The names of the sources beside it, without their extensions.
    stems: HashSet<String>,
}

impl LooseFile {
    pub(super) fn new(path: &Path, languages: &Languages) -> Result<LooseFile> {
        let mut files = entries(path.parent().unwrap_or(path))?;
        files.retain(|file| file.is_file());
        let (sources, mut data): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| languages.by_extension(file).is_some());
        data.retain(|file| !is_program(file));
        Ok(LooseFile {
            path: path.to_path_buf(),
            data,
            stems: sources.iter().map(|file| stem_of(file)).collect(),
        })
    }

    pub fn case_folders(&self) -> [PathBuf; 2] {
        CASE_FOLDERS.map(|name| self.path.with_file_name(name))
    }

    /// The cases beside the file and in its case folders, except those named after another source.
    pub(super) fn cases(&self) -> Result<Cases> {
        // Each place has the prefix that its cases get if there are cases in several places.
        let folder = self.path.parent().unwrap_or(&self.path);
        let mut places = vec![(String::new(), Cases::beside_sources(folder, self.data.clone()))];
        for folder in self.case_folders() {
            places.push((name_of(&folder) + "/", Cases::find(&folder)?));
        }
        let stem = stem_of(&self.path);
        let is_of_other_source =
            |case: &Case| owner(&case.name, &self.stems).is_some_and(|owner| *owner != stem);
        places.iter_mut().for_each(|(_, place)| place.leave_out(is_of_other_source));
        let needs_prefix = places.iter().filter(|(_, place)| !place.cases.is_empty()).count() > 1;
        let mut found = Cases::default();
        for (prefix, place) in places {
            found.add(if needs_prefix { &prefix } else { "" }, place);
        }
        Ok(found)
    }
}

/// The file's name without its extension, in lower case.
pub fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether the file is a compiled program whose name could be mistaken for a case's.
pub fn is_program(path: &Path) -> bool {
    let start = || Blob::open(path).ok()?.slice(0, 4).ok();
    path.extension().is_none_or(|end| end == "out" || end == "bin" || end == "exe")
        && start().is_some_and(|start| EXECUTABLE_MAGIC.contains(&&*start))
}

/// The stem of the source that a case is named after. `a` owns the cases `a`, `a1`, `a-big` and
/// `a/1`, but not `ab`.
pub fn owner<'a>(case: &str, stems: &'a HashSet<String>) -> Option<&'a String> {
    let case = case.to_lowercase();
    let is_named_for = |stem: &&String| {
        let ends_in_digit = stem.ends_with(|c: char| c.is_ascii_digit());
        let continues_word =
            |next: char| next.is_alphabetic() || (ends_in_digit && next.is_ascii_digit());
        !GENERIC_STEMS.contains(&stem.as_str())
            && case.strip_prefix(*stem).is_some_and(|rest| !rest.starts_with(continues_word))
    };
    (1..=case.len()).rev().filter_map(|end| stems.get(case.get(..end)?)).find(is_named_for)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_case_belongs_to_the_source_with_the_longest_name_that_starts_it() {
        let stems = ["a", "c1", "c", "test"].map(str::to_string).into();
        for (case, owner) in [
            ("a", "a"),
            ("A2", "a"),
            ("a/1", "a"),
            ("a-big", "a"),
            ("c1-2", "c1"),
            ("c12", "c"),
            ("ab", ""),
            ("test1", ""),
            ("1", ""),
        ] {
            assert_eq!(super::owner(case, &stems).map_or("", String::as_str), owner, "{case}");
        }
    }
}
