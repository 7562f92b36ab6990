//! Something that can be run.

use super::{PROGRAM_FILE, Profile};
use crate::bundle::Source;
use crate::cache::Entry;
use crate::process::{Job, Limits};
use crate::units::Size;
use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

/// The largest thread stack that the JVM accepts.
const MAX_STACK_MIB: u64 = 1024;

pub struct Program {
    pub source: Arc<Source>,
    pub profile: Profile,
    /// Stands for everything that made it.
    pub key: String,
    /// `None` if it came from the cache.
    pub compiled_in: Option<Duration>,
    pub(super) run: Vec<String>,
    pub(super) entry: Entry,
}

impl Program {
    /// The job of running it within `limits`, to which its runtime's own memory is added.
    pub fn job(&self, arguments: &[OsString], limits: Limits) -> Job {
        let folder = &self.entry.folder;
        let memory_mib = (limits.memory.0 >> 20).max(8);
        let fill = |word: &String| -> OsString {
            match word.as_str() {
                "{program}" => folder.join(PROGRAM_FILE).into(),
                "{source}" => folder.join(&self.source.name).into(),
                _ => word
                    .replace("{memory_mib}", &memory_mib.to_string())
                    .replace("{stack_mib}", &memory_mib.min(MAX_STACK_MIB).to_string())
                    .replace("{class}", &self.source.class)
                    .replace("{source}", &format!("{{dir}}/{}", self.source.name))
                    .replace("{program}", &format!("{{dir}}/{PROGRAM_FILE}"))
                    .replace("{dir}", &folder.to_string_lossy())
                    .into(),
            }
        };
        let memory = Size(limits.memory.0.saturating_add(self.source.language.extra_memory.0));
        Job::new(
            self.run.iter().map(fill).chain(arguments.iter().cloned()).collect(),
            Limits { memory, ..limits },
        )
    }
}
