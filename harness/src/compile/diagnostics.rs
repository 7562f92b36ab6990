//! Asks `rustc` or clippy what it makes of a text, without building it.

use super::run::filled;
use super::{Compiler, Invocation, Options};
use crate::base::files::{entries, write_in};
use crate::base::paths::name_of;
use crate::bundle::{Diagnostic, Links, Source};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// The command for a source, ready for any text in its place.
pub struct Diagnostics<'a> {
    compiler: &'a Compiler<'a>,
    source: Source,
    invocation: Invocation,
}

impl Compiler<'_> {
    /// `None` if the language's command is not `rustc`'s.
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
        // No attribute can undo `-A warnings`.
        if let Some(at) = command.windows(2).position(|pair| pair == ["-A", "warnings"]) {
            command.drain(at..at + 2);
        }
        command.retain(|word| word != "-Awarnings" && word != "-O");
        command.extend(["--emit=metadata", "--error-format=json", "-Aunused"].map(str::to_string));
        Ok(Some(Diagnostics { compiler: self, source: source.clone(), invocation }))
    }
}

impl Diagnostics<'_> {
    /// Changes with anything but the text that may change an answer.
    pub fn identity(&self) -> String {
        self.invocation.command.concat() + &self.invocation.identity
    }

    pub fn ask(&self, text: &str, flags: &[&str]) -> Result<Vec<Diagnostic>> {
        self.ask_tool(self.rustc(), text, flags, "")
    }

    /// What Rust of this version says, if rustup has it. It cannot link crates built by another.
    pub fn ask_version(&self, text: &str, version: &str) -> Result<Option<Vec<Diagnostic>>> {
        let is_meant = |folder: &PathBuf| {
            let name = name_of(folder);
            [version, version.trim_end_matches(".0")]
                .iter()
                .any(|it| name.starts_with(&format!("{it}-")))
        };
        let toolchains = self.rustc().ancestors().nth(3).and_then(|folder| entries(folder).ok());
        let found = toolchains.unwrap_or_default().into_iter().find(is_meant);
        let tool = found.map(|folder| folder.join("bin").join(name_of(self.rustc())));
        let tool =
            tool.filter(|tool| tool.is_file() && self.source.links == Links::Only(Vec::new()));
        tool.map(|tool| self.ask_tool(&tool, text, &[], "")).transpose()
    }

    /// The uses of `std` that this version lacks, if clippy is installed.
    pub fn newer_than(&self, text: &str, version: &str) -> Result<Vec<Diagnostic>> {
        const LINT: &str = "clippy::incompatible_msrv";
        let clippy =
            self.rustc().with_file_name(name_of(self.rustc()).replace("rustc", "clippy-driver"));
        if !clippy.is_file() {
            return Ok(Vec::new());
        }
        let flags = ["-Aclippy::all", "--force-warn", LINT];
        let mut said = self.ask_tool(&clippy, text, &flags, &format!("msrv = {version:?}"))?;
        said.retain(|it| it.code == LINT);
        Ok(said)
    }

    fn rustc(&self) -> &Path {
        Path::new(&self.invocation.command[0])
    }

    fn ask_tool(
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
        let mut command = filled(&self.source, name, &self.invocation.command);
        command[0] = tool.into();
        command.extend(flags.iter().map(Into::into));
        let environment = ["CLIPPY_CONF_DIR=.".to_string()];
        let (execution, errors) =
            self.compiler.run_tool_with(command, &environment, &folder, &mut std::io::sink())?;
        let ends = errors.text();
        let printed = errors.whole().map_or(Ok(ends), |whole| whole.to_text())?;
        let mut said: Vec<_> =
            printed.lines().filter_map(|line| Diagnostic::parse(line, name)).collect();
        if !execution.succeeded() && !said.iter().any(|it| it.is_error) {
            let message = "the compiler failed".to_string();
            said.push(Diagnostic { is_error: true, message, ..Diagnostic::default() });
        }
        Ok(said)
    }
}
