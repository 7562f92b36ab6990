//! The ways to build one source. Only the first gives the judge's own program.

use crate::bundle::Source;
use crate::language::Family;
use serde::Serialize;

/// Included in a checked C or C++ build. A trap for the sanitizer makes it print the stack.
pub const TRACE_FILE: &str = "harness-trace.h";
pub const TRACE_TEXT: &str = "#include <signal.h>
static void harness_trace(int number) { signal(number, SIG_DFL); __builtin_unreachable(); }
__attribute__((constructor)) static void harness_set_trace(void) {
    signal(SIGABRT, harness_trace);
    signal(SIGSEGV, harness_trace);
}
";

/// With these, what a program does may depend on the optimiser or on its own speed, or it may
/// hide a panic.
const OPTIMISER_MATTERS: [&str; 6] =
    ["unsafe", "powi", "powf", "Instant", "SystemTime", "set_hook"];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    /// The language's command as it stands.
    Judge,
    /// The same, linked statically: it starts a third sooner, and takes an eighth longer to build.
    Static,
    /// Unoptimised and incremental. Any overflow or panic ends it.
    Quick,
    /// With every check that the language has, to explain a failure.
    Checked,
}

impl Profile {
    pub fn suits(self, source: &Source) -> bool {
        let language = &source.language;
        match self {
            Profile::Judge => true,
            Profile::Static => {
                language.is_stock_rust() && cfg!(all(target_os = "linux", target_env = "gnu"))
            }
            Profile::Quick => {
                language.is_stock_rust()
                    && !OPTIMISER_MATTERS.iter().any(|word| source.text.contains(word))
            }
            Profile::Checked => !language.checked.is_empty(),
        }
    }

    pub(super) fn is_incremental(self, source: &Source) -> bool {
        matches!(self, Profile::Quick | Profile::Checked) && source.language.is_stock_rust()
    }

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
                // Fewer objects to link than an incremental build's 256.
                flags.push("-Ccodegen-units=16");
            }
            Profile::Checked => {
                flags.extend(language.checked.iter().map(String::as_str));
                if language.family == Family::C {
                    flags.extend(["-include", TRACE_FILE]);
                }
            }
        }
        if self.is_incremental(source) {
            flags.push("-Cincremental=../incremental");
        }
        command.extend(flags.into_iter().map(str::to_string));
        command
    }
}
