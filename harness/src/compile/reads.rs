//! Tracks the files and variables that a compiler read, apart from the source that it was given.

use super::tools::stamp;
use crate::base::cache;
use crate::base::language::{Family, Language};
use crate::base::paths::real;
use crate::workspace::has_changed_since;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The file in which a compiler lists its reads, relative to the folder that it builds in.
pub const LIST_FILE: &str = "../reads.d";

/// The variables that compilers and linkers obey without listing them as reads.
const COMPILER_VARIABLES: [&str; 16] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_RUN_PATH",
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "SOURCE_DATE_EPOCH",
    "SDKROOT",
    "MACOSX_DEPLOYMENT_TARGET",
    "RUSTC_BOOTSTRAP",
    "CLASSPATH",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVAC_OPTIONS",
    "_JAVA_OPTIONS",
    "GOFLAGS",
];

/// The flags that make a compiler list its reads, in [`LIST_FILE`] or on standard output.
pub fn flags(language: &Language) -> Vec<String> {
    match language.family {
        _ if language.compile.is_empty() => Vec::new(),
        Family::Rust if language.is_built_by_rustc() => {
            vec![format!("--emit=link,dep-info={LIST_FILE}")]
        }
        Family::C => ["-MD", "-MF", "-", "-Wl,-t"].map(str::to_string).to_vec(),
        _ => Vec::new(),
    }
}

/// Returns text that changes with the compiler's variables, and with any file or folder that they
/// or the command name. Folders count because a new header in one may hide the header that was
/// read.
pub fn environment_state(command: &[String]) -> String {
    let words = command.iter().map(|word| word.trim_start_matches('@').trim_start_matches("-I"));
    let lists: Vec<_> = COMPILER_VARIABLES.iter().filter_map(std::env::var_os).collect();
    let named = words.map(PathBuf::from).chain(lists.iter().flat_map(std::env::split_paths));
    let stamps = named.filter(|path| path.is_absolute()).map(|path| stamp(&path));
    cache::key(stamps.chain(COMPILER_VARIABLES.map(variable_state)))
}

fn variable_state(name: &str) -> String {
    format!("{:?}", std::env::var_os(name))
}

/// The files and the environment variables that a build depends on.
#[derive(Debug, Default, PartialEq)]
pub struct Reads {
    pub files: BTreeSet<PathBuf>,
    pub variables: BTreeSet<String>,
}

impl Reads {
    /// Adds the reads in `list`, which is either rules for `make` or a linker's list of one file a
    /// line. Relative paths start at `folder`.
    pub fn add_list(&mut self, list: &str, folder: &Path) {
        for line in list.lines() {
            if let Some(setting) = line.strip_prefix("# env-dep:") {
                self.variables.extend(setting.split('=').next().map(str::to_string));
                continue;
            }
            // A linker names a member as `archive(member)`.
            let whole = line
                .strip_suffix(')')
                .and_then(|line| line.rsplit_once('('))
                .map_or(line, |(archive, _)| archive);
            // NUL stands for an escaped space while the line is split into words.
            let escaped = line.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
            let words = escaped.split_whitespace().filter(|word| !word.ends_with(':'));
            for name in words.map(|word| word.replace('\0', " ")).chain([whole.to_string()]) {
                let path = PathBuf::from(name);
                // The path is made absolute, because `folder` may be gone when it is next checked.
                let path = if path.is_absolute() { Ok(path) } else { real(folder.join(path)) };
                self.files.extend(path.ok().filter(|path| path.is_file()));
            }
        }
    }

    /// Removes the files below `folder`, which is one of the harness's own.
    pub fn forget_below(&mut self, folder: &Path) -> std::io::Result<()> {
        let real = real(folder)?;
        self.files.retain(|file| !file.starts_with(&real) && !file.starts_with(folder));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.variables.is_empty()
    }

    /// Returns text that changes whenever one of the files or variables does.
    pub fn state(&self) -> String {
        cache::key(
            self.files
                .iter()
                .map(|file| stamp(file))
                .chain(self.variables.iter().map(|name| variable_state(name))),
        )
    }

    /// Whether a file changed after `start`, and so perhaps after the compiler read it.
    pub fn changed_since(&self, start: SystemTime) -> bool {
        self.files.iter().any(|file| has_changed_since(file, start))
    }

    pub fn to_text(&self) -> String {
        let files = self.files.iter().map(|file| format!("{}\0", file.display()));
        files.chain(self.variables.iter().map(|name| format!("${name}\0"))).collect()
    }

    pub fn from_text(text: &str) -> Reads {
        let mut reads = Reads::default();
        for name in text.split_terminator('\0') {
            match name.strip_prefix('$') {
                Some(variable) => reads.variables.insert(variable.to_string()),
                None => reads.files.insert(name.into()),
            };
        }
        reads
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_gives_the_files_that_exist_and_reads_back() {
        let holder = tempfile::tempdir().unwrap();
        let folder = real(holder.path()).unwrap();
        let files = ["a b.h", "c#$.h", "lib x.a"].map(|name| folder.join(name));
        for name in ["a b.h", "c#$.h", "lib x.a", "target"] {
            std::fs::write(folder.join(name), "").unwrap();
        }
        let mut reads = Reads::default();
        reads.add_list(
            "target: a\\ b.h gone.h \\\n c\\#$$.h\nlib x.a(y.o)\n# env-dep:KEY=a=b\n",
            &folder,
        );
        assert_eq!(reads, Reads { files: files.into(), variables: ["KEY".to_string()].into() });
        assert_eq!(Reads::from_text(&reads.to_text()), reads);
    }
}
