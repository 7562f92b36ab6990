//! Something that can be run.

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
    /// Stands for everything that made it.
    pub key: String,
    /// `None` if it came from the cache.
    pub compiled_in: Option<Duration>,
    /// The compiler's, which a program from the cache has told before.
    pub warnings: Vec<Warning>,
    pub(super) run: Vec<String>,
    pub(super) entry: Entry,
    pub(super) alias: Option<TempPath>,
}

/// Another name for a program's folder, if its own has what ends an entry of a search path.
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

    /// Lets a program that is a folder find its files in `scratch`, where it runs.
    pub fn lay_out(&self, scratch: &Path) -> Result<()> {
        if self.source.is_scripted || !self.source.companions.is_empty() {
            for file in std::fs::read_dir(&self.entry.folder)?.flatten() {
                // The files of the call itself come first.
                _ = filesystem::link(&file.path(), &scratch.join(file.file_name()));
            }
        }
        Ok(())
    }

    /// The job of running it within `limits`, to which its runtime's own memory is added.
    pub fn job(&self, arguments: &[OsString], limits: Limits) -> Job {
        let folder = self.alias.as_ref().map_or(&*self.entry.folder, |alias| alias);
        let memory_mib = (limits.memory.0 >> 20).max(8);
        let fill = |word: &String| -> OsString {
            match word.as_str() {
                "{program}" => folder.join(program_file()).into(),
                "{source}" => folder.join(&self.source.name).into(),
                _ => word
                    .replace("{memory_mib}", &memory_mib.to_string())
                    .replace("{stack_mib}", &memory_mib.min(MAX_STACK_MIB).to_string())
                    .replace("{class}", &self.source.class)
                    .replace("{source}", &format!("{{dir}}/{}", self.source.name))
                    .replace("{program}", &format!("{{dir}}/{}", program_file()))
                    .replace("{dir}", &folder.to_string_lossy())
                    .into(),
            }
        };
        let memory = self.source.language.memory_within(limits.memory, HOST.start_memory);
        let command = self.run.iter().map(fill).chain(arguments.iter().cloned()).collect();
        Job {
            environment: self.options.profile.environment(),
            ..Job::new(command, Limits { memory, ..limits })
        }
    }
}
