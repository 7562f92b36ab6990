//! Asks `rustc` or clippy for its errors and warnings about a text, without building a program.

use super::run::fill_placeholders;
use super::{Compiler, Invocation, Options};
use crate::base::files::{entries, write_in};
use crate::base::paths::name_of;
use crate::bundle::{Diagnostic, Links, Source};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Checks any text with the flags and crates of one source.
pub struct Diagnostics<'a> {
    compiler: &'a Compiler<'a>,
    source: Source,
    invocation: Invocation,
}

impl Compiler<'_> {
    /// Prepares to check texts. Returns `None` if the language's compiler is not `rustc`.
    pub(super) fn diagnostics(
        &self,
        source: &Source,
        online_judge: bool,
    ) -> Result<Option<Diagnostics<'_>>> {
        if !source.language.is_built_by_rustc() {
            return Ok(None);
        }
        let mut invocation = self.invocation(source, Options::to_prove(online_judge))?;
        let command = &mut invocation.command;
        // `-A warnings` has to go, because no attribute in the text can undo it.
        if let Some(at) = command.windows(2).position(|pair| pair == ["-A", "warnings"]) {
            command.drain(at..at + 2);
        }
        command.retain(|word| word != "-Awarnings" && word != "-O");
        command.extend(["--emit=metadata", "--error-format=json", "-Aunused"].map(str::to_string));
        Ok(Some(Diagnostics { compiler: self, source: source.clone(), invocation }))
    }
}

impl Diagnostics<'_> {
    /// Text that changes with everything that can change an answer, except the checked text.
    pub fn identity(&self) -> String {
        self.invocation.command.concat() + &self.invocation.identity
    }

    pub fn check(&self, text: &str, flags: &[&str]) -> Result<Vec<Diagnostic>> {
        self.check_with_tool(self.rustc(), text, flags, "")
    }

    /// Checks `text` with this version of Rust. Returns `None` if rustup lacks that version, or if
    /// the source links crates: those were built by another compiler, which this one cannot read.
    pub fn check_with_version(&self, text: &str, version: &str) -> Result<Option<Vec<Diagnostic>>> {
        let has_version = |folder: &PathBuf| {
            let name = name_of(folder);
            [version, version.trim_end_matches(".0")]
                .iter()
                .any(|prefix| name.starts_with(&format!("{prefix}-")))
        };
        let toolchains = self.rustc().ancestors().nth(3).and_then(|folder| entries(folder).ok());
        let found = toolchains.unwrap_or_default().into_iter().find(has_version);
        let tool = found.map(|folder| folder.join("bin").join(name_of(self.rustc())));
        let tool =
            tool.filter(|tool| tool.is_file() && self.source.links == Links::Only(Vec::new()));
        tool.map(|tool| self.check_with_tool(&tool, text, &[], "")).transpose()
    }

    /// Finds the uses of `std` that this version of Rust lacks. It finds none without clippy.
    pub fn newer_than(&self, text: &str, version: &str) -> Result<Vec<Diagnostic>> {
        const LINT: &str = "clippy::incompatible_msrv";
        let clippy =
            self.rustc().with_file_name(name_of(self.rustc()).replace("rustc", "clippy-driver"));
        if !clippy.is_file() {
            return Ok(Vec::new());
        }
        let flags = ["-Aclippy::all", "--force-warn", LINT];
        let mut diagnostics =
            self.check_with_tool(&clippy, text, &flags, &format!("msrv = {version:?}"))?;
        diagnostics.retain(|diagnostic| diagnostic.code == LINT);
        Ok(diagnostics)
    }

    fn rustc(&self) -> &Path {
        Path::new(&self.invocation.command[0])
    }

    fn check_with_tool(
        &self,
        tool: &Path,
        text: &str,
        flags: &[&str],
        clippy_toml: &str,
    ) -> Result<Vec<Diagnostic>> {
        let work = self.compiler.workspace.cache.build_folder("plain")?;
        let folder = work.empty_subfolder("made")?;
        let name = &self.source.name;
        write_in(&folder, name, text)?;
        write_in(&folder, "clippy.toml", clippy_toml)?;
        let mut command = fill_placeholders(&self.source, name, &self.invocation.command);
        command[0] = tool.into();
        command.extend(flags.iter().map(Into::into));
        let environment = ["CLIPPY_CONF_DIR=.".to_string()];
        let (execution, errors) =
            self.compiler.run_tool_with(command, &environment, &folder, &mut std::io::sink())?;
        let shortened = errors.text();
        let printed = errors.whole().map_or(Ok(shortened), |whole| whole.to_text())?;
        let mut diagnostics: Vec<_> =
            printed.lines().filter_map(|line| Diagnostic::parse(line, name)).collect();
        if !execution.succeeded() && !diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
            let message = "the compiler failed".to_string();
            diagnostics.push(Diagnostic { is_error: true, message, ..Diagnostic::default() });
        }
        Ok(diagnostics)
    }
}
