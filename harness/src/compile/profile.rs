//! The ways to build one source. Only [`Profile::Judge`] gives the program that a judge would run.

use super::host;
use super::lints::RUST_FLAGS;
use crate::base::language::Family;
use crate::bundle::Source;
use crate::process::HOST;
use serde::Serialize;
use std::ffi::OsString;

/// This file is linked into a checked C or C++ build. Its signal handler trips the sanitizer on
/// purpose, which then prints the stack.
pub const TRACE_FILE: &str = "harness-trace.c";
pub const TRACE_TEXT: &str = "#include <signal.h>
static void harness_trace(int number) { signal(number, SIG_DFL); __builtin_unreachable(); }
__attribute__((constructor)) static void harness_set_trace(void) {
    signal(SIGABRT, harness_trace);
    signal(SIGSEGV, harness_trace);
}
";

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    /// The language's command, unchanged. For Rust that is `rustc -O`, with overflow checks off.
    Judge,
    /// The same, linked statically. It starts a third sooner, and takes an eighth longer to build.
    Static,
    /// Unoptimised and incremental. Any overflow or panic aborts the program. It gives no verdicts.
    Quick,
    /// With every check that the language has, to explain a failure.
    Checked,
    /// The judge's program, with what a backtrace needs.
    Traced,
    /// Checked and unoptimised, with `LOCAL` defined and all that a debugger needs.
    Debug,
}

impl Profile {
    /// Whether `source` can be built with this profile.
    pub fn suits(self, source: &Source) -> bool {
        let language = &source.language;
        match self {
            Profile::Judge | Profile::Debug => true,
            Profile::Traced => language.family == Family::Rust,
            Profile::Static => language.is_stock_rust() && HOST.links_statically,
            Profile::Quick => language.is_stock_rust(),
            Profile::Checked => !language.checked.is_empty(),
        }
    }

    /// The variables that are set for a program with this profile.
    pub(super) fn environment(self) -> Vec<OsString> {
        let wants_full = std::env::var_os("RUST_BACKTRACE").is_some_and(|style| style == "full");
        let backtrace = if wants_full { "RUST_BACKTRACE=full" } else { "RUST_BACKTRACE=1" };
        let stack = "UBSAN_OPTIONS=print_stacktrace=1";
        let settings: &[&str] = match self {
            Profile::Judge | Profile::Static | Profile::Quick => &[],
            Profile::Checked => &["RUST_BACKTRACE=1", stack],
            Profile::Traced => &[backtrace],
            // Leaks are not reported, because contest programs do not free their memory.
            Profile::Debug => {
                &[backtrace, stack, "ASAN_OPTIONS=detect_leaks=0:handle_abort=1", "LOCAL=1"]
            }
        };
        settings.iter().map(Into::into).collect()
    }

    pub(super) fn is_incremental(self, source: &Source) -> bool {
        matches!(self, Profile::Quick | Profile::Checked) && source.language.is_stock_rust()
    }

    /// The compiler's command, with its placeholders still unfilled.
    pub(super) fn command(self, source: &Source) -> Vec<String> {
        let language = &source.language;
        let mut command = language.compile.clone();
        let mut flags = Vec::new();
        match self {
            Profile::Judge => {}
            Profile::Static => flags.push("-Ctarget-feature=+crt-static"),
            Profile::Quick => {
                command.retain(|word| word != "-O");
                flags.extend(["-Coverflow-checks=on", "-Cdebug-assertions=off", "-Cpanic=abort"]);
                // An incremental build has 256 units by default, which take longer to link.
                flags.push("-Ccodegen-units=16");
            }
            Profile::Traced => flags.extend(["-Cdebuginfo=line-tables-only", "-Cstrip=none"]),
            Profile::Checked | Profile::Debug => {
                flags.extend(language.checked.iter().map(String::as_str));
                if self == Profile::Debug {
                    command.retain(|word| !word.starts_with("-O"));
                    flags.extend(language.debug.iter().map(String::as_str));
                } else if language.family == Family::C && HOST.has_sanitizers {
                    flags.push(TRACE_FILE);
                }
            }
        }
        if matches!(self, Profile::Quick | Profile::Debug) && language.is_stock_rust() {
            flags.extend(RUST_FLAGS);
        }
        if self.is_incremental(source) {
            flags.push("-Cincremental=../incremental");
        }
        command.extend(flags.into_iter().map(str::to_string));
        if language.family == Family::C {
            host::adapt_c(&mut command);
        }
        command
    }
}
