//! The flags that make a compiler on this system build what it would on a judge.

use super::Compiler;
use crate::base::cache::{self, CacheFolder};
use crate::base::language::Family;
use crate::base::units::Size;
use crate::process::HOST;
use anyhow::Result;

/// The largest stack to link with. Each thread that Windows starts by itself reserves as much.
const MAX_LINKED_STACK: Size = Size::mib(1024);
const MAX_32_BIT_STACK: Size = Size::mib(256);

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
        let target = self.compiler_target([tool, identity], target_flag)?;
        let option = match (target.contains("-windows-msvc"), family) {
            (true, Family::Rust) => "/STACK:",
            (true, _) => "-Wl,/STACK:",
            (false, _) => "-Wl,--stack,",
        };
        let is_32_bit = target.contains("i686-") || target.starts_with("mingw32");
        let max_stack = if is_32_bit { MAX_32_BIT_STACK } else { MAX_LINKED_STACK };
        let bytes = stack.min(max_stack).max(Size::mib(1)).0;
        Ok((!target.is_empty()).then(|| format!("{linker_prefix}{option}{bytes}")))
    }

    /// What the compiler prints when `flag` asks for its target, or nothing if that fails.
    fn compiler_target(&self, [tool, identity]: [&str; 2], flag: &str) -> Result<String> {
        let cache = &self.workspace.cache;
        let key = cache::key([flag, identity]);
        let cached = cache.get(CacheFolder::FACTS, &key).and_then(|entry| entry.read("target"));
        if let Some(target) = cached {
            return Ok(target);
        }
        let target = self.ask_tool(&[tool, flag]).unwrap_or_default();
        self.cancel.check()?;
        cache.put_files(CacheFolder::FACTS, &key, &[("target", &target.as_str().into())])?;
        Ok(target)
    }
}
