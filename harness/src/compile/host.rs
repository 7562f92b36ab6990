//! The flags that make a compiler on this system build what it would on a judge.

use super::Compiler;
use crate::base::cache::{self, CacheFolder};
use crate::base::language::Family;
use crate::base::units::Size;
use crate::process::HOST;
use anyhow::Result;

/// Each thread that Windows starts by itself reserves as much.
const MAX_LINKED_STACK: Size = Size::mib(1024);
const MAX_32_BIT_STACK: Size = Size::mib(256);

/// Fits a C or C++ command to what this system's compilers have.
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
    /// What gives the program its stack, where that is not set as it starts. `identity` stands for
    /// the compiler at `tool`.
    pub(super) fn stack_flag(
        &self,
        family: Family,
        [tool, identity]: [&str; 2],
        stack: Size,
    ) -> Result<Option<String>> {
        let (question, for_linker) = match family {
            Family::Rust if HOST.links_stack => ("-vV", "-Clink-arg="),
            Family::C if HOST.links_stack => ("-dumpmachine", ""),
            _ => return Ok(None),
        };
        let cache = &self.workspace.cache;
        let key = cache::key([question, identity]);
        let target =
            match cache.get(CacheFolder::FACTS, &key).and_then(|entry| entry.read("target")) {
                Some(target) => target,
                None => {
                    let answer = self.ask_tool(&[tool, question]).unwrap_or_default();
                    self.cancel.check()?;
                    cache.put_files(
                        CacheFolder::FACTS,
                        &key,
                        &[("target", &answer.as_str().into())],
                    )?;
                    answer
                }
            };
        let option = match (target.contains("-windows-msvc"), family) {
            (true, Family::Rust) => "/STACK:",
            (true, _) => "-Wl,/STACK:",
            (false, _) => "-Wl,--stack,",
        };
        let is_32_bit = target.contains("i686-") || target.starts_with("mingw32");
        let most = if is_32_bit { MAX_32_BIT_STACK } else { MAX_LINKED_STACK };
        let bytes = stack.min(most).max(Size::mib(1)).0;
        Ok((!target.is_empty()).then(|| format!("{for_linker}{option}{bytes}")))
    }
}
