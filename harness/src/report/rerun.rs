//! The command lines that a report suggests for looking at a case again.

use super::Console;
use crate::base::paths::{shown, with_slashes};
use crate::base::text::escape::{shell_word, visible};
use crate::base::units::exact_duration;
use crate::compile::STAND_IN_FOLDER;
use crate::jobs::check::Selection;
use std::path::Path;

/// The options of a check, which a suggested command has to repeat.
#[derive(Clone, Copy)]
pub struct Rerun<'a> {
    pub selection: &'a Selection,
    pub is_contained: bool,
}

impl Rerun<'_> {
    pub fn command(self, console: &Console, problem: &str, case: &str) -> String {
        let Selection { solution, time_limit, memory_limit, .. } = self.selection;
        let mut command = console.command("check", problem);
        command.extend(
            solution.iter().map(|path| format!(" --solution {}", shell_word(&with_slashes(path)))),
        );
        command.extend(time_limit.map(|limit| format!(" --time-limit {}", exact_duration(limit))));
        command.extend(memory_limit.map(|limit| format!(" --memory-limit {}", limit.exact())));
        command.extend(self.selection.tolerance.map(|error| format!(" --tolerance {error:e}")));
        let flags = [
            (self.selection.ignores_case, " --ignore-case"),
            (self.selection.judge_build, " --judge-build"),
            (self.selection.is_debug, " --debug"),
            (!self.is_contained, " --no-sandbox"),
        ];
        command.extend(flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag));
        command += if case.starts_with('-') { " --case=" } else { " --case " };
        visible(command + &shell_word(case))
    }
}

/// How to open `program` in a debugger. The source that it was built from is in the same folder.
pub fn debugger_command(program: &Path) -> String {
    // Microsoft's linker leaves its symbols in a file that gdb does not read.
    if program.with_extension("pdb").is_file() {
        let [program, source] = [program, program.parent().unwrap_or(program)].map(shown);
        return format!(
            "To step through it: {program} in a debugger for Windows, with the source in {source}"
        );
    }
    // A Mac's symbols and the types of libc++ are for lldb.
    let is_for_lldb =
        program.with_extension("dSYM").exists() || program.with_file_name(STAND_IN_FOLDER).exists();
    let [folder, program] =
        [program.parent().unwrap_or(program), program].map(|path| shell_word(&shown(path)));
    if is_for_lldb {
        let setting = shell_word(&format!("settings set target.source-map . {folder}"));
        return format!("To step through it: lldb {program} -o {setting}");
    }
    format!("To step through it: gdb {program} -d {folder}")
}
