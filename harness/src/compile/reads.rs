//! What a compiler says that it read, apart from the source that it was given.

use super::tools::stamp;
use crate::base::cache;
use crate::base::filesystem::identity;
use crate::base::language::{Family, Language};
use crate::base::paths::real;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Where a compiler lists its reads, from the folder that it builds in.
pub const LIST_FILE: &str = "../reads.d";

/// The variables that compilers and linkers heed without saying so.
const HEEDED: [&str; 16] = [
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

/// Text that changes with the environment, or with a file or a folder that it or the command
/// names. A folder changes when it gains a header, which may hide the one that was read.
pub fn surroundings(command: &[String]) -> String {
    let words = command.iter().map(|word| word.trim_start_matches('@').trim_start_matches("-I"));
    let lists: Vec<_> = HEEDED.iter().filter_map(std::env::var_os).collect();
    let named = words.map(PathBuf::from).chain(lists.iter().flat_map(std::env::split_paths));
    let stamps = named.filter(|path| path.is_absolute()).map(|path| stamp(&path));
    cache::key(stamps.chain(HEEDED.map(variable)))
}

fn variable(name: &str) -> String {
    format!("{:?}", std::env::var_os(name))
}

#[derive(Debug, Default, PartialEq)]
pub struct Reads {
    pub files: BTreeSet<PathBuf>,
    pub variables: BTreeSet<String>,
}

impl Reads {
    /// Adds what a list names: rules for `make`, or a linker's one file to a line.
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
            let escaped = line.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
            let words = escaped.split_whitespace().filter(|word| !word.ends_with(':'));
            for name in words.map(|word| word.replace('\0', " ")).chain([whole.to_string()]) {
                let path = PathBuf::from(name);
                // The folder may be gone by the next look.
                let path = if path.is_absolute() { Ok(path) } else { real(folder.join(path)) };
                self.files.extend(path.ok().filter(|path| path.is_file()));
            }
        }
    }

    /// Leaves out the harness's own files.
    pub fn forget_below(&mut self, folder: &Path) -> std::io::Result<()> {
        let real = real(folder)?;
        self.files.retain(|file| !file.starts_with(&real) && !file.starts_with(folder));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.variables.is_empty()
    }

    /// Text that changes with any of them.
    pub fn state(&self) -> String {
        cache::key(
            self.files
                .iter()
                .map(|file| stamp(file))
                .chain(self.variables.iter().map(|name| variable(name))),
        )
    }

    /// Whether a file changed after `start`, and so perhaps after the compiler read it.
    pub fn changed_since(&self, start: SystemTime) -> bool {
        let now = SystemTime::now();
        let mut files = self.files.iter().flat_map(|file| identity(file));
        files.any(|(.., changed)| (start..=now).contains(&changed))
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
