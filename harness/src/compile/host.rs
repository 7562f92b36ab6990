//! The flags that make a compiler on this system build what it would on a judge.

use super::{Compiler, libcxx};
use crate::base::cache::{self, CacheFolder};
use crate::base::language::{CPP_23, CPP_DEFAULT, FILL_VARIABLES, Family};
use crate::base::units::Size;
use crate::process::HOST;
use anyhow::Result;

/// The largest stack to link with. Each thread that Windows starts by itself reserves as much.
const MAX_LINKED_STACK: Size = Size::mib(1024);
const MAX_32_BIT_STACK: Size = Size::mib(256);
/// Apple's linker refuses a larger one for its own processors.
const MAX_APPLE_STACK: Size = Size::mib(512);

/// Adapts a C or C++ command to what this system's compilers support.
pub fn adapt_c(command: &mut Vec<String>) {
    if !HOST.has_sanitizers {
        command.retain(|word| !["-fsanitize=address", "-no-pie"].contains(&word.as_str()));
        if command.iter().any(|word| word.starts_with("-fsanitize=")) {
            command.push("-fsanitize-undefined-trap-on-error".to_string());
        }
    }
    command.extend(HOST.c_flags.iter().map(|flag| flag.to_string()));
}

impl Compiler<'_> {
    /// Adapts a C or C++ command to the compiler that it starts, whatever that one is called: on a
    /// Mac, `g++` is Clang. `identity` is text that changes with the compiler.
    pub(super) fn adapt_to_c_compiler(
        &self,
        command: &mut Vec<String>,
        identity: &str,
    ) -> Result<()> {
        let mut macros = self.predefined_macros(command, identity)?;
        // A compiler that is too old for the judge's standard can still build most sources.
        if macros.is_empty()
            && let Some(standard) = command.iter_mut().find(|word| *word == CPP_23)
        {
            *standard = CPP_DEFAULT.to_string();
            macros = self.predefined_macros(command, identity)?;
        }
        if let Some(tool) = command.first().cloned()
            && command.iter().any(|word| word == FILL_VARIABLES)
            && self
                .ask_once(&[&tool, FILL_VARIABLES, "-dM", "-E", "-x", "c", "-"], identity)?
                .is_empty()
        {
            command.retain(|word| word != FILL_VARIABLES);
        }
        let version = macros.lines().find_map(|line| line.strip_prefix("#define _LIBCPP_VERSION "));
        if let Some(version) = version.and_then(|version| version.trim().parse().ok()) {
            libcxx::adapt(command, version);
        }
        Ok(())
    }

    /// The macros of the C++ compiler and library that `command` chooses, or nothing if it fails.
    fn predefined_macros(&self, command: &[String], identity: &str) -> Result<String> {
        let Some(tool) = command.first().filter(|tool| tool.contains("++")) else {
            return Ok(String::new());
        };
        let mut question = vec![tool.as_str()];
        question.extend(command.iter().map(String::as_str).filter(|word| word.starts_with("-std")));
        question.extend(["-dM", "-E", "-x", "c++", "-include", "cstddef", "-"]);
        self.ask_once(&question, identity)
    }

    /// The linker flag that sets the program's stack, on systems where that cannot be set at start.
    /// `identity` is text that changes with the compiler at `tool`.
    pub(super) fn stack_flag(
        &self,
        family: Family,
        [tool, identity]: [&str; 2],
        stack: Size,
    ) -> Result<Option<String>> {
        let (target_flag, linker_prefix) = match family {
            Family::Rust if HOST.links_stack => ("-vV", "-Clink-arg="),
            Family::C if HOST.links_stack => ("-dumpmachine", ""),
            _ => return Ok(None),
        };
        let target = self.ask_once(&[tool, target_flag], identity)?;
        let option = stack_option(&target, family, stack);
        Ok((!target.is_empty()).then(|| format!("{linker_prefix}{option}")))
    }

    /// What a compiler prints for `command`, or nothing if that fails. The answer is cached for as
    /// long as `identity` stays the same.
    fn ask_once(&self, command: &[&str], identity: &str) -> Result<String> {
        let cache = &self.workspace.cache;
        let key = cache::key(command.iter().chain([&identity]));
        let cached = cache.get(CacheFolder::FACTS, &key).and_then(|entry| entry.read("answer"));
        if let Some(answer) = cached {
            return Ok(answer);
        }
        let answer = self.ask_tool(command).unwrap_or_default();
        self.cancel.check()?;
        cache.put_files(CacheFolder::FACTS, &key, &[("answer", &answer.as_str().into())])?;
        Ok(answer)
    }
}

/// The option that gives a program this `stack`, for the linker of the platform `target`.
fn stack_option(target: &str, family: Family, stack: Size) -> String {
    let stack = stack.max(Size::mib(1));
    if target.contains("-apple-") {
        // The size has to be a whole number of pages, and in hexadecimal.
        return format!("-Wl,-stack_size,{:#x}", stack.min(MAX_APPLE_STACK).0 & !0xffff);
    }
    let option = match (target.contains("-windows-msvc"), family) {
        (true, Family::Rust) => "/STACK:",
        (true, _) => "-Wl,/STACK:",
        (false, _) => "-Wl,--stack,",
    };
    let is_32_bit = target.contains("i686-") || target.starts_with("mingw32");
    let max_stack = if is_32_bit { MAX_32_BIT_STACK } else { MAX_LINKED_STACK };
    format!("{option}{}", stack.min(max_stack).0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_is_given_a_stack_that_it_accepts() {
        for (target, family, stack, expected) in [
            ("arm64-apple-darwin24", Family::C, Size(256_000_000), "-Wl,-stack_size,0xf420000"),
            ("aarch64-apple-darwin", Family::Rust, Size::mib(1024), "-Wl,-stack_size,0x20000000"),
            ("x86_64-pc-windows-msvc", Family::Rust, Size::mib(2), "/STACK:2097152"),
            ("mingw32", Family::C, Size::mib(512), "-Wl,--stack,268435456"),
        ] {
            assert_eq!(stack_option(target, family, stack), expected);
        }
    }
}
