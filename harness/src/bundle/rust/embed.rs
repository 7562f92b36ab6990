//! Expands `include!`, `include_str!`, `include_bytes!` and `env!`, because a judge has neither the
//! user's files nor cargo's variables.

use crate::base::paths::real;
use crate::base::rust_syntax::Syntax;
use std::fs;
use std::path::{Path, PathBuf};

/// No judge accepts a source of this size, so a larger file is left to the compiler.
const MAX_BYTES: u64 = 4 << 20;
const MAX_NESTING: usize = 8;

/// What one of these macros expands to.
pub enum Embedded {
    Literal(String),
    /// A literal, and the file that it was read from.
    Data(String, PathBuf),
    /// The code in this file.
    Code(PathBuf),
}

/// Expands the macro calls in the file at `path`.
pub struct MacroExpander<'a> {
    pub syntax: &'a Syntax,
    pub path: &'a Path,
    pub environment: &'a [(String, String)],
}

impl MacroExpander<'_> {
    /// Expands the call whose name is at `index`. `None` leaves the call to the compiler.
    pub fn expand(&self, index: usize) -> Option<Embedded> {
        let file = || {
            let path = self.path.with_file_name("").join(self.text(index + 3, 0)?);
            let file = fs::metadata(&path).ok()?;
            (file.is_file() && file.len() <= MAX_BYTES).then(|| real(&path).ok())?
        };
        if !self.syntax.is_call(index) {
            return None;
        }
        Some(match self.syntax.at(index) {
            "include" => Embedded::Code(file()?),
            "include_str" => {
                Embedded::Data(format!("{:?}", fs::read_to_string(file()?).ok()?), file()?)
            }
            "include_bytes" => {
                Embedded::Data(format!("b\"{}\"", fs::read(file()?).ok()?.escape_ascii()), file()?)
            }
            "env" => Embedded::Literal(format!("{:?}", self.text(index, 0)?)),
            "option_env" => Embedded::Literal(format!("Some({:?})", self.variable(index + 3)?)),
            _ => return None,
        })
    }

    /// The value of the variable that the string literal at `index` names.
    fn variable(&self, index: usize) -> Option<String> {
        let wanted = self.syntax.string(index)?;
        self.environment.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.clone())
    }

    /// The text of a literal, an `env!` or a `concat!` of those.
    fn text(&self, index: usize, depth: usize) -> Option<String> {
        match self.syntax.at(index) {
            "env" => self.variable(index + 3),
            "concat" if depth < MAX_NESTING => {
                let parts = self.syntax.separated(self.syntax.inside(index + 2));
                parts.into_iter().map(|part| self.text(part.start, depth + 1)).collect()
            }
            _ => self.syntax.string(index),
        }
    }
}
