//! A program that has been built, and the command that runs it.

use super::{Options, program_file};
use crate::base::cache::Entry;
use crate::base::filesystem::{self, LIST_SEPARATOR};
use crate::base::paths::temp_folder;
use crate::bundle::Source;
use crate::process::{HOST, Job, Limits};
use crate::workspace::Warning;
use anyhow::Result;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempPath;

/// The largest thread stack that the JVM accepts.
const MAX_STACK_MIB: u64 = 1024;

pub struct Program {
    pub source: Arc<Source>,
    pub options: Options,
    /// The cache key, which covers everything that went into the program.
    pub key: String,
    /// How long the build took, or `None` if the program came from the cache.
    pub compiled_in: Option<Duration>,
    /// The compiler's warnings. A cached program has none, since they were shown when it was built.
    pub warnings: Vec<Warning>,
    /// The command, with its placeholders still unfilled.
    pub(super) run: Vec<String>,
    pub(super) entry: Entry,
    /// A link to the entry's folder, from [`alias_for`].
    pub(super) alias: Option<TempPath>,
}

/// Makes a temporary link to a program's folder, if the folder's path contains the separator of
/// search paths. Such a path could not be used in Java's class path, for example.
pub(super) fn alias_for(folder: &Path, run: &[String]) -> io::Result<Option<TempPath>> {
    if !folder.to_string_lossy().contains(LIST_SEPARATOR)
        || !run.iter().any(|word| word.contains("{dir}"))
    {
        return Ok(None);
    }
    let link = tempfile::Builder::new()
        .prefix("harness-")
        .make_in(temp_folder(), |link| filesystem::link(folder, link))?;
    Ok(Some(link.into_temp_path()))
}

impl Program {
    /// The file that runs, unless an interpreter does.
    pub fn executable(&self) -> Option<PathBuf> {
        (self.run == ["{program}"]).then(|| self.entry.folder.join(program_file()))
    }

    /// Links the files of a program that has several into `scratch`, the folder that it runs in.
    pub fn lay_out(&self, scratch: &Path) -> Result<()> {
        if self.source.is_scripted || !self.source.companions.is_empty() {
            for file in std::fs::read_dir(&self.entry.folder)?.flatten() {
                // This fails if the run has a file of that name already, and that file should win.
                _ = filesystem::link(&file.path(), &scratch.join(file.file_name()));
            }
        }
        Ok(())
    }

    /// Makes the job that runs the program within `limits`, plus the memory that its runtime needs.
    pub fn job(&self, arguments: &[OsString], limits: Limits) -> Job {
        let folder = self.alias.as_ref().map_or(&*self.entry.folder, |alias| alias);
        let memory_mib = (limits.memory.0 >> 20).max(8);
        let stack_mib = (limits.stack.0 >> 20).clamp(8, MAX_STACK_MIB);
        let fill = |word: &String| -> OsString {
            match word.as_str() {
                "{program}" => folder.join(program_file()).into(),
                "{source}" => folder.join(&self.source.name).into(),
                _ => word
                    .replace("{memory_mib}", &memory_mib.to_string())
                    .replace("{stack_mib}", &stack_mib.to_string())
                    .replace("{class}", &self.source.class)
                    .replace("{source}", &format!("{{dir}}/{}", self.source.name))
                    .replace("{program}", &format!("{{dir}}/{}", program_file()))
                    .replace("{dir}", &folder.to_string_lossy())
                    .into(),
            }
        };
        let memory = self.source.language.memory_within(limits.memory, HOST.start_memory);
        let command = self.run.iter().map(fill).chain(arguments.iter().cloned()).collect();
        let mut environment = self.options.profile.environment();
        environment.extend(self.source.emptied_search_paths().into_iter().map(Into::into));
        Job { environment, ..Job::new(command, Limits { memory, ..limits }) }
    }
}
