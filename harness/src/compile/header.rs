//! Precompiles `bits/stdc++.h`, which takes three quarters of a contest program's build time.
//!
//! The precompiled header is only offered. GCC decides whether it suits a source, and otherwise
//! reads the real one. It is made on first use, once for each set of flags.

use super::reads::Reads;
use super::{Compiler, READS_FILE, TRACE_FILE, libcxx};
use crate::base::cache::{self, CacheFolder, Entry};
use crate::base::files::write_in;
use crate::base::language::Family;
use crate::base::paths::name_of;
use crate::bundle::Source;
use anyhow::Result;
use std::ffi::OsString;
use std::time::SystemTime;

const HEADER: &str = "bits/stdc++.h";
/// Holds the [`Reads::state`] for which the precompiled header is valid.
const STATE_FILE: &str = ".state";

/// A folder to search before the system's, and the files that went into it.
pub struct Precompiled {
    pub entry: Entry,
    pub reads: Reads,
}

impl Compiler<'_> {
    /// Finds or makes the header, if `source` can use it. `identity` is text that changes with the
    /// compiler and its environment.
    pub(super) fn precompiled(
        &self,
        source: &Source,
        command: &[String],
        identity: &str,
    ) -> Result<Option<Precompiled>> {
        let tool = command.first().map(|tool| name_of(tool.as_ref())).unwrap_or_default();
        let is_gcc =
            tool.contains("g++") && !tool.contains("clang") && !libcxx::is_used_by(command);
        if source.language.family != Family::C || !is_gcc || !source.text.contains(HEADER) {
            return Ok(None);
        }
        let cache = &self.workspace.cache;
        let key = cache::key(command.iter().map(String::as_str).chain([identity]));
        if let Some(entry) = cache.get(CacheFolder::HEADERS, &key) {
            let reads = Reads::from_text(&entry.read(READS_FILE).unwrap_or_default());
            if entry.read(STATE_FILE) == Some(reads.state()) {
                return Ok(Some(Precompiled { entry, reads }));
            }
            cache.remove(CacheFolder::HEADERS, &key);
        }
        // Whatever goes wrong here, the source can still be built without it.
        let result = self.precompile(command, &key);
        self.cancel.check()?;
        Ok(result.ok())
    }

    fn precompile(&self, command: &[String], key: &str) -> Result<Precompiled> {
        let cache = &self.workspace.cache;
        let work = cache.build_folder("header")?;
        let folder = work.empty_subfolder("made")?;
        write_in(&folder, "all.h", format!("#include <{HEADER}>\n"))?;
        // This forwards to the real header. GCC reads it for a second `#include`, and for a source
        // that the precompiled header does not suit.
        write_in(
            &folder,
            HEADER,
            format!("#pragma GCC system_header\n#include_next <{HEADER}>\n"),
        )?;
        let target = format!("{HEADER}.gch");
        let fill = |word: &String| -> Vec<OsString> {
            match word.as_str() {
                "{source}" => ["-c", "-x", "c++-header", "all.h"].map(Into::into).into(),
                "{program}" => vec![(&target).into()],
                TRACE_FILE => Vec::new(),
                other => vec![other.into()],
            }
        };
        let start = SystemTime::now();
        let mut printed = Vec::new();
        let (execution, _) =
            self.run_tool(command.iter().flat_map(fill).collect(), &folder, &mut printed)?;
        if !execution.succeeded() {
            // The entry is still stored, so that the failure is not repeated for every build.
            _ = std::fs::remove_file(folder.join(&target));
        }
        let mut reads = Reads::default();
        reads.add_list(&String::from_utf8_lossy(&printed), &folder);
        reads.forget_below(&folder)?;
        anyhow::ensure!(!reads.changed_since(start), "a header changed meanwhile");
        write_in(&folder, READS_FILE, reads.to_text())?;
        write_in(&folder, STATE_FILE, reads.state())?;
        Ok(Precompiled { entry: cache.put(CacheFolder::HEADERS, key, &folder)?, reads })
    }
}
