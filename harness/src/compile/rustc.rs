//! Flags that make `rustc` or its programs quicker, and change nothing else.

use super::{Compiler, Options};
use crate::cache::{self, Entry, Shelf};
use crate::process::Cancelled;
use anyhow::Result;

pub fn is_rustc(command: &[String]) -> bool {
    command.first().is_some_and(|tool| tool.ends_with("/rustc"))
}

impl Compiler<'_> {
    /// Calls `attempt` with the quick flags and, if the compiler trips over those, without.
    pub(super) fn with_shortcuts(
        &self,
        work: &Entry,
        options: Options,
        command: &[String],
        attempt: impl Fn(&[String]) -> Result<Option<String>>,
    ) -> Result<Option<String>> {
        let cache = &self.workspace.cache;
        let no_static_libc = cache::key(["no static libc", &command[0]]);
        let mut flags = Vec::new();
        // A static program starts a third sooner, and takes an eighth longer to build.
        if options.is_run_often
            && cfg!(all(target_os = "linux", target_env = "gnu"))
            && cache.get(Shelf::FACTS, &no_static_libc).is_none()
        {
            flags.extend(["-Ctarget-feature=+crt-static", "-Crelocation-model=static"]);
        }
        if options.is_edited_often {
            // rustc trusts its saved object files, so damage to them has to be caught here.
            if !work.is_whole() {
                work.empty_subfolder("incremental")?;
            }
            flags.push("-Cincremental=../incremental");
        }
        match attempt(&flags.into_iter().map(str::to_string).collect::<Vec<_>>()) {
            Err(error) if !error.is::<Cancelled>() => {
                work.empty_subfolder("incremental")?;
                let outcome = attempt(&[])?;
                if [" -lc", " -lm", "library -l"]
                    .iter()
                    .any(|library| error.to_string().contains(library))
                {
                    cache.put_files(Shelf::FACTS, &no_static_libc, &[])?;
                }
                Ok(outcome)
            }
            outcome => outcome,
        }
    }
}
