//! What the harness has to know about a language, to judge LeetCode's text in it.

use super::outline::{Entry, Outline};
use super::rare::Callee;
use super::signature::{Function, Signature};
use crate::base::language::Language;
use std::ops::Range;

pub trait Dialect: Sync {
    /// The name of the language in the harness's settings.
    fn language(&self) -> &'static str;

    /// The name of the language in LeetCode's editor.
    fn title(&self) -> &'static str;

    /// Whether sources of this language are read by this dialect.
    fn serves(&self, language: &Language) -> bool {
        language.name == self.language()
    }

    /// Whether a text from the editor looks like this language.
    fn recognises(&self, text: &str) -> bool;

    fn outline(&self, text: &str) -> Outline;

    /// The bytes of `text` that LeetCode would refuse, since it supplies them itself.
    fn left_out(&self, _text: &str, _callee: &Callee) -> Vec<Range<usize>> {
        Vec::new()
    }

    /// The file to save for a text from the editor.
    fn file_for(&self, pasted: &str, _callee: &Callee) -> String {
        pasted.to_string()
    }

    /// Changes the language's commands so that a program fails where it would on LeetCode.
    fn adapt(&self, _language: &mut Language) {}

    /// What makes a program of `text`. It is `None` if the user's library does that.
    fn driver(&self, text: &str, callee: &Callee) -> Option<Driver>;

    /// The kinds of variable that last from one case to the next, in words.
    fn lasting_variables(&self) -> &'static str {
        "a global or `static` variable"
    }

    /// What LeetCode has and this machine lacks, if the `stderr` of a crash shows that.
    fn lacks(&self, _stderr: &str) -> Option<&'static str> {
        None
    }

    /// What explains these errors, if they have to do with how LeetCode builds the text.
    fn help_for(&self, _compile_errors: &str) -> Option<&'static str> {
        None
    }

    /// Whether LeetCode offers a problem of this kind in this language.
    fn offers(&self, _signature: &Signature, _callee: &Callee) -> bool {
        true
    }

    /// The declaration of a function, up to its body. `class` is given for a member of a design,
    /// and the constructor has that name too. It is `None` if the language lacks one of the types.
    fn header(&self, function: &Function, class: Option<&str>) -> Option<String>;

    /// The entry with nothing solved. An empty `class_header` stands for the usual one.
    fn blank(&self, entry: &Entry) -> String;

    /// A checker that compares `found` with `expected`, in the function with this `header`.
    /// If the language cannot compare a result that `has_nodes`, it returns [`UNWRITTEN_CHECKER`].
    fn checker(&self, header: &str, has_nodes: bool) -> String;
}

pub const UNWRITTEN_CHECKER: &str =
    "the checker has no rules yet: write them in its function `check`";

/// The code around a solution. `call` says what it reads and writes.
#[derive(Default)]
pub struct Driver {
    /// Whole lines to put before the solution's text.
    pub before: String,
    pub after: String,
    /// The name and text of each file to put beside it.
    pub files: Vec<(String, String)>,
    /// The name that the solution's file must have, and the class that starts the program, in a
    /// language that has such rules.
    pub names: Option<(String, String)>,
}

/// A table of the adapters in a dialect's folder `supplied`: each one's name, and its text.
macro_rules! adapters {
    ($extension:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("supplied/", $name, ".", $extension)))),*]
    };
    ($extension:literal) => {
        adapters!($extension: "bad_version" "custom_function" "employees" "guess" "list_codec"
            "master" "mountain" "nested_iterator" "nested_parser" "peeking_iterator" "text_codec"
            "tree_codec")
    };
}
pub(super) use adapters;

impl Callee {
    /// The text of its adapter, from a dialect's table. It is empty if there is none.
    pub fn adapter_in(&self, table: &[(&str, &'static str)]) -> &'static str {
        table.iter().find(|(name, _)| Some(*name) == self.adapter).map_or("", |(_, text)| text)
    }
}
